"""The Windows build does not rot. ./run wine tries it in full."""
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, Case, main
from test_layers import compiled_modules

COMPILER = "x86_64-w64-mingw32-gcc-posix"
HEADERS = ["enet", "ini.h", "libpng/png.h", "libpng/pngconf.h", "libpng/pnglibconf.h", "jansson.h",
           "jansson_config.h", "utf8proc.h", "sndfile.h", "zip.h", "zipconf.h", "vorbis", "ogg"]
FOLDERS = ["client", "common", "protocol", "server"]
# In place of the installed one, which describes Linux.
SDL_CONFIG = "#define STDC_HEADERS 1\n#define HAVE_STDINT_H 1\n#define SDL_DISABLE_IMMINTRIN_H\n"


def names(*arguments):
    return set(subprocess.check_output([*map(str, arguments)], text=True).split())


@unittest.skipUnless(shutil.which(COMPILER), "it needs MinGW")
class WindowsFiles(Case):
    def test_they_compile_with_no_warning(self):
        for header in HEADERS:
            (self.folder / Path(header).name).symlink_to(f"/usr/include/{header}")
        self.write("SDL2/_real_SDL_config.h", SDL_CONFIG)
        warnings = re.findall(r"(?<= )-W[\w=-]+", (ROOT / "CMakeLists.txt").read_text())
        flags = ["-std=c17", "-D_GNU_SOURCE", '-DSORTIE_VERSION=""', *warnings, "-Werror"]
        flags += ["-I", ROOT, "-isystem", self.folder, "-isystem", "/usr/include/SDL2"]

        def run(*arguments):
            subprocess.run([COMPILER, *flags, *arguments], cwd=self.folder, check=True)

        shared = [*ROOT.glob("common/os/*.c"), ROOT / "common/net/local.c"]
        run("-include", "common/os/windows/libc.h", "-c", *shared)

        own = [path for top in FOLDERS for path in ROOT.glob(f"{top}/**/windows/*.c")]
        posix = [path.relative_to(ROOT) for path in ROOT.glob("common/**/posix/*.c")]
        self.assertTrue(posix)
        for path in posix:
            self.assertIn(ROOT / path.parent.with_name("windows") / path.name, own)
        own += [ROOT / "cross/launcher.c", ROOT / "common/net/address.c"]
        # Reading the system's headers takes a second, so it is done once.
        headers = ["common/os/windows/libc.h", "common/os/windows/win32.h"]
        run(self.write("system.h", "".join(f'#include "{name}"\n' for name in headers)))
        run("-include", "system.h", "-Winvalid-pch", "-c", *own, ROOT / "common/net/datagram.c")

    def test_the_rest_includes_no_header_of_the_c_library_that_windows_lacks(self):
        included = set()
        for path in [path for top in FOLDERS for path in ROOT.glob(f"{top}/**/*.[ch]")]:
            if not {"posix", "web"} & set(path.parts) and path != ROOT / "common/net/sockets.h":
                included |= set(re.findall(r"#include <(.*)>", path.read_text()))
        files = names("dpkg-query", "--listfiles", "libc6-dev")
        linux = {re.sub(r"/usr/include/([\w-]+-linux-gnu/)?", "", name) for name in files}
        self.assertLessEqual({"stdio.h", "sys/stat.h"}, included & linux)
        windows = Path("/usr/x86_64-w64-mingw32/include")
        self.assertEqual([name for name in included & linux if not (windows / name).exists()], [])

    def test_the_rest_uses_nothing_of_the_c_library_that_windows_lacks(self):
        def library(compiler, name):
            return subprocess.check_output([compiler, f"-print-file-name={name}"],
                                           text=True).strip()

        objects = [path for module, path in compiled_modules() if "/posix/" not in module]
        linux = names("nm", "-Dj", "--without-symbol-versions", library("gcc", "libc.so.6"))
        used = {name for name in names("nm", "-uj", *objects) & linux if name[0] != "_"}
        archives = [library(COMPILER, f"lib{name}.a") for name in ["msvcrt", "mingwex", "pthread"]]
        windows = names("x86_64-w64-mingw32-nm", "-gj", "--defined-only", *archives)
        windows |= set(re.findall(r"(\w+)\(", (ROOT / "common/os/windows/libc.h").read_text()))
        self.assertIn("memmem", used)
        in_headers = {"stdin", "stdout", "stderr", "gmtime_r", "bcmp"}
        sockets = {"getaddrinfo", "freeaddrinfo", "gai_strerror", "getsockopt", "setsockopt"}
        sockets |= {"htonl", "htons", "ntohl", "ntohs", "inet_ntop", "inet_pton"}
        sockets |= {"recv", "send", "shutdown"}
        self.assertEqual(used - windows - in_headers - sockets, set())


if __name__ == "__main__":
    main()
