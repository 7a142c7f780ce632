"""What is installed works from anywhere, for an ordinary user."""
import json
import os
import re
import shutil
import subprocess
import unittest

from harness import BUILD, ROOT, Case, main, sanitizers

PROGRAMS = sorted({path.name for path in BUILD.glob("bin/sortie-*")} - {"sortie-bench"})


def output_of(*command, **more):
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


class Installed(Case):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "a prefix"
        output_of("cmake", "--install", BUILD, "--prefix", self.prefix)

    def test_the_campaign_is_played_from_another_folder_by_another_user(self):
        links = [path for path in self.prefix.rglob("*") if path.is_symlink()]
        self.assertEqual([path for path in links if "/" in os.readlink(path)], [])
        self.programs = self.prefix.rename(self.folder / "moved") / "bin"
        self.folder.chmod(0o777)
        self.spawning = {"cwd": "/", **({"user": "nobody"} if os.geteuid() == 0 else {})}
        server = self.serve()
        world = self.admin("status")["world"]
        self.assertTrue(os.path.samefile(world, self.folder / "moved/share/sortie/campaign"))
        self.assertEqual(self.soak(server.address, "--count", 4, "--seconds", 2)["connected"], 4)
        if "sortie-client" in PROGRAMS:
            picture = self.folder / "seen.png"
            self.run_program("client", server.address, "--seconds", 3, "--screenshot", picture)
            self.assertEqual(picture.read_bytes()[1:4], b"PNG")
        self.finish(server, stop=True)

    def test_the_example_embeds_the_library_as_c_and_cpp_by_pkg_config_and_cmake(self):
        prefix = self.prefix.rename(self.folder / "moved")
        source = prefix / "share/doc/sortie/docs/examples/embed.c"
        flags = output_of("pkg-config", "--cflags", "--libs", "sortie",
                          env={**self.env, "PKG_CONFIG_PATH": prefix / "lib/pkgconfig"}).split()
        strict = ["-Wall", "-Wextra", "-pedantic", "-Werror", *sanitizers()]
        output_of("cc", "-std=c99", source, *strict, *flags, "-o", self.folder / "by_c")
        output_of("c++", "-xc++", source, *strict, *flags, "-o", self.folder / "by_cpp")
        shutil.copy(source, self.folder / "embed.cpp")
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.25)
            project(outside C CXX)
            find_package(sortie 0.3 REQUIRED)
            link_libraries(sortie::sortie {" ".join(sanitizers())})
            add_executable(by_c {source})
            add_executable(by_cpp embed.cpp)""")
        output_of("cmake", "-S", self.folder, "-B", self.folder / "b", f"-Dsortie_ROOT={prefix}")
        output_of("cmake", "--build", self.folder / "b")
        scenario = ROOT / "tests/scenarios/skirmish.json"
        wanted = json.loads(self.run_program("sim", "run", scenario).stdout)["hash"]
        for program in "by_c", "by_cpp", "b/by_c", "b/by_cpp":
            self.assertEqual(output_of(self.folder / program, scenario), wanted + "\n")

    def test_the_library_exports_what_its_header_declares_and_no_more(self):
        declared = re.findall(r"(sortie_\w+)\(", (self.prefix / "include/sortie.h").read_text())
        exported = output_of("nm", "-Dj", "--defined-only", self.prefix / "lib/libsortie.so")
        self.assertEqual(sorted(exported.split()), sorted(declared))

    @unittest.skipUnless(shutil.which("man"), "it needs man")
    def test_each_program_has_a_manual_page_with_all_its_options(self):
        for name in PROGRAMS:
            page = self.prefix / f"share/man/man6/{name}.6"
            text = output_of("man", "--warnings", "-l", page, env={**self.env, "MANWIDTH": "200"})
            self.assertNotIn("warning:", text)
            for word in output_of(BUILD / "bin" / name, "--help").split():
                self.assertIn(word.lower().rstrip(":").replace("usage", ""), text.lower())

    @unittest.skipUnless(shutil.which("systemd-analyze"), "it needs systemd")
    def test_systemd_accepts_the_unit(self):
        text = (self.prefix / "lib/systemd/system/sortie-server.service").read_text()
        unit = self.write("a.service", text.replace("=sortie-", f"={BUILD}/bin/sortie-"))
        self.assertNotIn("a.service", output_of("systemd-analyze", "verify", "--man=no", unit))

    def test_the_unit_lets_the_server_list_its_addresses(self):
        text = (self.prefix / "lib/systemd/system/sortie-server.service").read_text()
        self.assertRegex(text, "(?m)^RestrictAddressFamilies=.*AF_NETLINK")

    @unittest.skipUnless(shutil.which("desktop-file-validate"), "it needs desktop-file-utils")
    @unittest.skipUnless("sortie-client" in PROGRAMS, "the client was not built")
    def test_the_desktop_entry_is_valid(self):
        entry = self.prefix / "share/applications/sortie.desktop"
        self.assertEqual(output_of("desktop-file-validate", entry), "")


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "it needs Debian's tools")
class Packages(Case):
    def test_the_servers_package_has_the_campaign_and_needs_no_sdl(self):
        output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("sortie-server_*.deb")
        needs = output_of("dpkg-deb", "--field", package, "Depends")
        self.assertIn("libenet", needs)
        self.assertNotRegex(needs, "sdl|font")
        files = output_of("dpkg-deb", "--contents", package)
        self.assertIn("./usr/share/sortie/campaign/world.json", files)
        self.assertNotIn("sortie-client", files)


if __name__ == "__main__":
    main()
