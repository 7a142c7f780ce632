"""An author's slips are named, and a save follows what is renamed."""
import json

from halls import HALL, SaveCase
from harness import ROOT, main, squad_in


class Slips(SaveCase):
    def warnings(self, path):
        done = self.run_program("map", "check", path, "--json", status=None)
        found = json.loads(done.stdout)["warnings"]
        for warning in found:
            self.assertIn(warning["what"].removeprefix(warning["place"]), done.stderr)
        return [(warning["place"], warning.get("nearest")) for warning in found]

    def test_properties_and_classes(self):
        for properties, nearest in [
            ({"type": "portal", "arrival": "in", "require": "key"}, "requires"),
            ({"type": "chest", "loots": "gold:1"}, "loot"),
            ({"type": "npc", "dialog": "d"}, "dialogue"),
            ({"type": "hostile", "hp": 500}, None),
            ({"type": "sign", "loot": "gold:1"}, None),
            ({"type": "", "loot": "gold:1"}, "chest"),
            ({"type": "chset"}, "chest"),
            ({"type": "chest", "loot": "Medkit:1"}, "medkit"),
        ]:
            world = self.make_world(a=[{"at": [4.5, 2.5], **properties}])
            self.assertEqual(self.warnings(world), [(f"a/{properties['type']}@4,2", nearest)])

    def test_files_and_folders(self):
        for number, (name, nearest) in enumerate(
            [
                ("World.json", "world.json"),
                ("world.json.txt", "world.json"),
                ("loots.json", "loot.json"),
                ("dialog/a.json", "dialogue"),
                ("Lang/fr.json", "lang"),
            ]
        ):
            self.write(f"{number}/{name}", "{}")
            world = self.write(f"{number}/a.txt", HALL).parent
            self.assertEqual(self.warnings(world), [(name.split("/")[0], nearest)])

    def test_items_and_markers(self):
        world = self.make_world(a=[{"type": "chest", "at": [4.5, 2.5], "loot": "gold:1,Gold:2"}])
        answer = {"text": "Here", "takes": "glod:10"}
        self.write(
            "world/dialogue/d.json",
            json.dumps({"nodes": {"n": {"text": "Pay", "answers": [answer]}}}),
        )
        settings = json.loads((world / "world.json").read_text())
        settings["objectives"] = [{"text": "Go", "map": "a", "at": [40, 2]}]
        self.write("world/world.json", json.dumps(settings))
        self.assertEqual(
            self.warnings(world),
            [("a/chest@4,2", "gold"), ("dialogue 'd': node 'n'", "gold"), ("objective 1", None)],
        )

    def test_another_games_map_is_told_only_of_near_misses(self):
        objects = [
            {"type": "npc", "properties": {"mood": "sad"}},
            {"type": "roof"},
            {"type": "barrel", "properties": {"loot": "ale"}},
            {"type": "chset"},
        ]
        layers = [
            {"name": "solid", "data": [1] + [0] * 15},
            {"objects": [{"x": 25, "y": 25, **each} for each in objects]},
        ]
        size = {"width": 4, "height": 4, "tilewidth": 10, "tileheight": 10}
        text = json.dumps({**size, "tilesets": [{"firstgid": 1}], "layers": layers})
        self.assertEqual(self.warnings(self.write("m.tmj", text)), [("m/chset@2,2", "chest")])

    def test_the_campaign_has_none(self):
        self.assertEqual(self.warnings(ROOT / "server/content/campaign"), [])


class Renames(SaveCase):
    def setUp(self):
        super().setUp()
        self.world = self.make_halls()
        self.options = ["--world", self.world, "--save", self.save]
        server = self.serve(*self.options)
        player = self.bridge(server.address, "--name", "A")
        self.loot(player, 4.5, 2.5)
        player.process.kill()
        self.admin("flags", "set", "a/lever")
        self.finish(server, stop=True)

    def edit(self, **changes):
        path = self.world / "world.json"
        path.write_text(json.dumps({**json.loads(path.read_text()), **changes}))

    def test_a_renamed_map_is_warned_of_until_the_world_says_so(self):
        (self.world / "a.txt").rename(self.world / "c.txt")
        self.edit(objects={"c": [{"type": "chest", "at": [4.5, 2.5]}]}, start="b")
        server = self.serve(*self.options)
        self.assertIn("'a/chest@4,2' matches nothing", server.errors())
        self.edit(renamed={"a": "c"})
        self.assert_refused("takes a restart", "admin", "reload", status=1)
        self.finish(server, stop=True)
        server = self.serve(*self.options)
        self.assertEqual(self.admin("flags"), ["c/chest@4,2", "c/lever"])
        view = self.bridge(server.address, "--name", "A").expect("view")
        self.assertEqual((view["map"], len(squad_in(view))), ("c", 5))
        self.assertNotIn("chest@4,2", server.errors())

    def test_a_new_chest_in_a_moved_ones_cell_pays_once(self):
        self.edit(renamed={"a/chest@4,2": "a/chest@4,5", "a/lever": None})
        server = self.serve(*self.options)
        self.assertEqual(self.admin("flags"), ["a/chest@4,5"])
        player = self.bridge(server.address, "--name", "A")
        self.assertEqual(self.loot(player, 4.5, 2.5)["gold"], 20)
        self.finish(server, stop=True)
        self.serve(*self.options)
        self.assertEqual(self.admin("flags"), ["a/chest@4,2", "a/chest@4,5"])

    def test_a_unit_that_is_renamed_to_none_is_a_slip(self):
        self.edit(renamed={"unit.archer": "unit.rifle", "unit.knight": "unit.blde"})
        report = json.loads(self.run_program("map", "check", self.world, "--json").stdout)
        (slip,) = report["warnings"]
        self.assertIn("the world has no 'unit.blde'", slip["what"])

    def test_a_bad_rename_is_refused(self):
        for renamed in [{"a": None}, {"a": "b/c"}, {"a/x": "b"}, {"a/x": 3}, ["a"]]:
            self.edit(renamed=renamed)
            self.assert_refused('"renamed"', "map", "check", self.world)


if __name__ == "__main__":
    main()
