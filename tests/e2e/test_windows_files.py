"""The Windows build does not rot. ./run wine tries it in full."""
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, Case, main
from test_layers import compiled_modules

COMPILER = "x86_64-w64-mingw32-gcc-posix"
HEADERS = ["enet", "ini.h", "libpng/png.h", "libpng/pngconf.h", "libpng/pnglibconf.h"]


def names(*arguments):
    return set(subprocess.check_output([*map(str, arguments)], text=True).split())


@unittest.skipUnless(shutil.which(COMPILER), "it needs MinGW")
class WindowsFiles(Case):
    def test_they_compile_with_no_warning(self):
        for header in HEADERS:
            (self.folder / Path(header).name).symlink_to(f"/usr/include/{header}")
        warnings = re.findall(r"(?<= )-W[\w=-]+", (ROOT / "CMakeLists.txt").read_text())
        flags = ["-std=c17", "-D_GNU_SOURCE", '-DSORTIE_VERSION=""', *warnings, "-Werror"]
        flags += ["-I", ROOT, "-isystem", self.folder, "-include", "common/os/windows/libc.h"]
        shared = ["os/*.c", "net/address.c", "net/datagram.c", "net/local.c"]
        sources = [ROOT / "cross/launcher.c"]
        for pattern in ["*/windows/*.c", *shared]:
            sources += (ROOT / "common").glob(pattern)
        self.assertGreater(len(sources), 25)
        subprocess.run([COMPILER, *flags, "-c", *sources], cwd=self.folder, check=True)

    def test_the_rest_uses_nothing_of_the_c_library_that_windows_lacks(self):
        def library(compiler, name):
            return subprocess.check_output([compiler, f"-print-file-name={name}"], text=True).strip()

        objects = [path for module, path in compiled_modules() if "/posix/" not in module]
        linux = names("nm", "-Dj", "--without-symbol-versions", library("gcc", "libc.so.6"))
        used = {name for name in names("nm", "-uj", *objects) & linux if name[0] != "_"}
        archives = [library(COMPILER, f"lib{name}.a") for name in ["msvcrt", "mingwex", "pthread"]]
        windows = names("x86_64-w64-mingw32-nm", "-gj", "--defined-only", *archives)
        windows |= set(re.findall(r"(\w+)\(", (ROOT / "common/os/windows/libc.h").read_text()))
        self.assertIn("memmem", used)
        in_headers = {"stdin", "stdout", "stderr", "gmtime_r", "bcmp"}
        sockets = {"getaddrinfo", "freeaddrinfo", "gai_strerror", "getsockopt", "setsockopt"}
        sockets |= {"htonl", "htons", "ntohl"}
        self.assertEqual(used - windows - in_headers - sockets, set())


if __name__ == "__main__":
    main()
