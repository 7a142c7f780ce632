"""The Windows programs, from their zip alone, under Wine."""
import os
import signal
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from harness import BUILD, ROOT

if Path("/proc/net/route").read_text().splitlines()[1:]:
    sys.exit("this must have a network of its own: see ./run --help")

WINE_ENV = dict(
    WINEPREFIX=str(ROOT / "build-windows/wine"),
    WINEDEBUG="-all",
    WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",  # no downloads, and no menu entries
    LC_ALL="C.UTF-8",
)
UNZIPPED = Path(tempfile.gettempdir(), f"sortie-{os.getpid()}", "Мои игры", "Sortie")


def start_wine():
    """For setUpModule. Wine's own server is kept running, so that programs start quickly."""
    env = {**os.environ, **WINE_ENV, "DISPLAY": ""}
    quiet = dict(env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    Path(env["WINEPREFIX"]).mkdir(exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"], **quiet)
    subprocess.run(["wine", "wineboot"], check=True, timeout=600, **quiet)
    unittest.addModuleCleanup(subprocess.run, ["rm", "-r", UNZIPPED.parents[1]])
    zipfile.ZipFile(BUILD / "sortie-windows.zip").extractall(UNZIPPED.parent)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class OnWindows:
    """Makes a Case run Windows' programs, but for those whose names are given as "linux-NAME"."""

    def setUp(self):
        super().setUp()
        self.env.update(WINE_ENV)
        self.app_data = self.folder / "Пётр Ильич" / "Roaming"
        self.app_data.mkdir(parents=True)
        self.spawning = {"cwd": self.folder}
        for name in "APPDATA", "LOCALAPPDATA":  # Wine takes these from its registry alone
            words = ["add", r"HKCU\Volatile Environment", "/v", name, "/f"]
            subprocess.run(["wine", "reg", *words, "/d", windows_path(self.app_data)],
                           env=self.env, check=True, stdout=subprocess.DEVNULL)

    def command(self, program, arguments):
        if program.startswith("linux-"):
            return super().command(program.removeprefix("linux-"), arguments)
        name = "Sortie.exe" if program == "launcher" else f"bin/sortie-{program}.exe"
        words = [windows_path(word) if isinstance(word, Path) else word for word in arguments]
        return ["wine", *map(str, [UNZIPPED / name, *words])]

    def finish(self, process, status=0, stop=False):
        if stop:
            process.send_signal(signal.SIGINT)  # which Wine takes for Ctrl-C
        super().finish(process, status)
