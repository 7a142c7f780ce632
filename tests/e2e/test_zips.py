"""Worlds as zips: packed, zipped by hand, installed, and from a stranger."""
import io
import json
import os
import random
import shutil
import struct
import unicodedata
import warnings
import zipfile

from harness import CAMPAIGN, Case, main, need

Image = need("PIL.Image")

GRID = "#######\n#S....#\n#######\n"
TILESET = ('<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">'
           '<image source="{}" width="8" height="8"/></tileset>')
MAP = ('<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">'
       '<tileset firstgid="1" source="{}"/><layer name="floor" width="3" height="1">'
       '<data encoding="csv">1,1,1</data></layer><objectgroup>'
       '<object id="1" type="spawn" x="4" y="4"/>{}</objectgroup></map>')
TEMPLATE = '<template><object type="marker"/></template>'


def picture(seed):
    output = io.BytesIO()
    Image.frombytes("RGB", (8, 8), random.Random(seed).randbytes(192)).save(output, "PNG")
    return output.getvalue()


def sprite(path):
    return json.dumps({"units": {"rifle": {"sprite": str(path)}}})


class Zips(Case):
    def zip(self, files, name="w.zip", method=zipfile.ZIP_DEFLATED):
        path = self.write(name, "")
        with zipfile.ZipFile(path, "w", method) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for entry, contents in files.items() if isinstance(files, dict) else files:
                archive.writestr(entry, contents)
        return path

    def check(self, world):
        return json.loads(self.run_program("map", "check", world, "--json").stdout)

    def recorded(self, world):
        """All that players can be sent is in a recording."""
        path = self.folder / "game.rec"
        path.unlink(missing_ok=True)
        self.run_program("server", "--bind", "127.0.0.1", "--port", 0, "--seconds", 0.01,
                         "--world", world, "--record", path, "--new-game")
        return path.read_bytes()

    def test_the_zipped_campaign_runs_as_its_folder_does(self):
        files = {str(p.relative_to(CAMPAIGN)): p.read_bytes() for p in CAMPAIGN.rglob("*.*")}
        runs = []
        for world in CAMPAIGN, self.zip(files):
            squads = [{"soldiers": [{"at": [20.5, 13.5]}]}]
            scenario = {"world": str(world), "seconds": 1, "squads": squads}
            done = self.run_program("sim", "run", self.write("s.json", json.dumps(scenario)))
            runs.append(json.loads(done.stdout)["hash"])
        self.assertEqual(runs[0], runs[1])

    def test_however_it_was_zipped_by_hand(self):
        files = {"café.tmx": MAP.format("décor/t.tsx", ""), "décor/t.tsx": TILESET.format("я.png"),
                 "décor/я.png": picture(1), "café.lua": "require 'lib.kit'", "lib/kit.lua": "",
                 "world.json": '{"start": "café"}', "lang/fr.json": "{}"}
        for name, contents in files.items():
            self.write(f"w/{name}", contents)
        expected = self.check(self.folder / "w")
        self.assertEqual([slip["what"][:14] for slip in expected["warnings"]], ["café: no walls"])
        litter = {"__MACOSX/w/._café.tmx": "\0\5", ".DS_Store": "\0", "w/": "", "README.txt": "Hi"}
        for spell, more, method in [
            (str, {}, zipfile.ZIP_STORED),
            ("./{}".format, {"._café.tmx": GRID, "café.tmx~": GRID}, zipfile.ZIP_DEFLATED),
            (lambda name: unicodedata.normalize("NFD", f"w/{name}"), litter, zipfile.ZIP_DEFLATED),
            (lambda name: f"Мир/w/{name}".replace("/", "\\"), {"Мир\\": ""}, zipfile.ZIP_STORED),
        ]:
            world = self.zip({**more, **{spell(n): c for n, c in files.items()}}, "W.ZIP", method)
            self.assertEqual(self.check(world), expected, spell("x"))
        self.assertIn(picture(1), self.recorded(world))

    def test_a_bad_zip_is_refused_with_the_cause(self):
        link = zipfile.ZipInfo("m.lua")
        link.external_attr = 0o120777 << 16
        good = self.zip({"m.txt": GRID}).read_bytes()
        entry = good.index(b"PK\1\2")

        def patched(offset, form, value):
            changed = bytearray(good)
            struct.pack_into(form, changed, entry + offset, value)
            return bytes(changed)

        escapes = ["../x", "a/../../x", "/x", "..\\x", "C:\\x"]
        for world, words in [
            *(([(name, "")], "leads outside the zip") for name in escapes),
            ([(link, "../secret")], "m.lua: it is a symbolic link"),
            ([("m.txt", GRID)], "m.txt: it is in the zip twice"),
            ([("./m.txt", GRID)], "m.txt: it is in the zip twice"),
            ([(str(i), "") for i in range(16384)], "limit of 16384 entries"),
            (patched(8, "<H", 1), "m.txt: it is encrypted"),
            (patched(10, "<H", 9), "compressed by method 9"),
            (patched(24, "<I", (256 << 20) + 1), "unpack to over the limit of 256 MiB"),
            (patched(24, "<I", 8), "size or the checksum is wrong"),
            (patched(16, "<I", 0), "size or the checksum is wrong"),
            (good[:-30], "not a zip, or is cut short"),
            (b"", "not a zip"),
        ]:
            with self.subTest(words):
                path = (self.write("w.zip", world) if isinstance(world, bytes)
                        else self.zip([("m.txt", GRID), *world]))
                self.assert_refused(words, "map", "check", path)

    def test_one_large_file_cannot_be_unpacked_without_end(self):
        looks = {f"o{i}": {"sound": "./" * i + "a.wav"} for i in range(65)}
        world = self.zip({"m.txt": GRID, "a.wav": bytes(16 << 20),
                          "art.json": json.dumps({"objects": looks})}, method=zipfile.ZIP_STORED)
        self.assertIn("over the limit of 1024 MiB", self.run_program("map", "check", world).stderr)

    def test_a_strangers_world_reaches_nothing_outside_itself(self):
        worlds = self.folder / "data/sortie/worlds"
        secret = self.write(worlds / "secret.png", picture(2))
        self.write(worlds / "t.tsx", TILESET.format("secret.png"))
        self.write(worlds / "o.tx", TEMPLATE)
        inside = {"m.tmx": MAP.format("t.tsx", ""), "t.tsx": TILESET.format("a.png"),
                  "a.png": picture(3)}
        for change, is_fatal in [
            ({"t.tsx": TILESET.format("../secret.png")}, False),
            ({"t.tsx": TILESET.format("x\\..\\..\\secret.png")}, False),
            ({"art.json": sprite(secret)}, False),
            ({"m.tmx": MAP.format("../t.tsx", "")}, True),
            ({"m.tmx": MAP.format("t.tsx", '<object id="2" template="../o.tx"/>')}, True),
        ]:
            shutil.rmtree(worlds / "w", ignore_errors=True)
            for name, contents in {**inside, **change}.items():
                self.write(worlds / "w" / name, contents)
            for world in worlds / "w", self.zip({**inside, **change}, worlds / "z.zip"):
                done = self.run_program("map", "check", world, status=2 if is_fatal else 0)
                self.assertIn("it is outside the world", done.stderr)
            if "art.json" in change:
                for name in "w", "z":
                    sent = self.recorded(name)
                    self.assertEqual((picture(3) in sent, picture(2) in sent), (True, False))
        self.write(worlds / "w/m.tmx", inside["m.tmx"])
        for name, target in [("m.lua", "../o.tx"), ("lang", ".."), ("a.png", secret)]:
            (worlds / "w" / name).unlink(missing_ok=True)
            os.symlink(target, worlds / "w" / name)
            done = self.run_program("map", "check", worlds / "w", status=2)
            self.assertIn(f"{name}: it is outside the world", done.stderr)
            (worlds / "w" / name).unlink()

    def test_pack_takes_all_that_is_used_from_anywhere_and_no_more(self):
        world = self.folder / "mine/w"
        self.write("mine/tiles/t.tsx", TILESET.format("../../art/a.png"))
        self.write("mine/tiles/o.tx", TEMPLATE)
        self.write("art/a.png", picture(1))
        templated = '<object id="2" template="../tiles/o.tx"/>'
        self.write(world / "m.tmx", MAP.format("../tiles/t.tsx", templated))
        looks = {"sprite": str(self.write(world / "b.png", picture(2))), "portrait": "link.png",
                 "down": "../key"}
        self.write(world / "art.json", json.dumps({"units": {"rifle": looks}}))
        os.symlink(self.write("c.png", picture(3)), world / "link.png")
        os.symlink(self.write("mine/key", "private"), world / "README")
        self.write(world / "password", "private")
        self.write(world / "LICENSE.txt", "Do as you like")
        self.assertIn("art/a.png, from outside", self.run_program("map", "check", world).stderr)
        packed = self.folder / "w.zip"
        self.run_program("map", "pack", world, packed)
        first = packed.read_bytes()
        os.utime(world / "m.tmx", (1e9, 1e9))
        self.run_program("map", "pack", f"{world}/", packed)
        self.assertEqual(packed.read_bytes(), first)
        with zipfile.ZipFile(packed) as archive:
            self.assertIn("LICENSE.txt", archive.namelist())
            self.assertNotIn(b"private", [archive.read(name) for name in archive.namelist()])
            archive.extractall(self.folder / "unzipped")
        for gone in "mine", "art":
            shutil.rmtree(self.folder / gone)
        (self.folder / "c.png").unlink()
        for copy in packed, self.folder / "unzipped":
            sent = self.recorded(copy)
            self.assertTrue(all(picture(seed) in sent for seed in (1, 2, 3)), copy)

    def test_a_world_that_fails_the_check_is_not_packed(self):
        self.write("w/m.txt", "#######\n#S.#.C#\n#######\n")
        old = self.write("w.zip", "old")
        done = self.run_program("map", "pack", self.folder / "w", old, status=1)
        self.assertIn("not packed", done.stderr)
        self.assertEqual(old.read_text(), "old")
        self.assert_refused("ends in .zip", "map", "pack", self.folder / "w", self.folder / "m.txt")

    def test_made_packed_installed_hosted_and_updated(self):
        world, packed = self.folder / "fort", self.folder / "data/sortie/worlds/fort.zip"
        packed.parent.mkdir(parents=True)
        self.run_program("map", "new", world)
        self.assert_refused("has files in it", "map", "new", world)
        self.assertEqual(self.check(world)["warnings"], [])
        self.run_program("map", "pack", world, packed)
        self.assert_refused(f"or in {packed.parent}", "server", "--world", "forts")
        settings = self.write("etc/server.ini", "[server]\nworld = fort\n")
        server = self.serve("--config", settings, "--record", self.folder / "r.rec")
        player = self.bridge(server.address)
        player.expect("view")
        self.admin("flags", "set", "fort/kept")
        self.write(world / "fort.lua", 'print("second edition")')
        self.run_program("map", "pack", world, packed)
        self.admin("reload")
        self.wait_until(lambda: "second edition" in server.errors(), "the new script")
        self.finish(server, stop=True)
        self.run_program("sim", "verify", self.folder / "r.rec")
        for place in packed, self.folder / "moved.zip":
            server = self.serve("--world", packed.rename(place))
            self.assertIn("fort/kept", self.admin("flags"))
            self.finish(server, stop=True)


if __name__ == "__main__":
    main()
