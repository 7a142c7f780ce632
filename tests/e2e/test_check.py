"""sortie-map check, repair and walk, and floor plans."""
import json
import shutil

from harness import CAMPAIGN, Case, main, need

Image = need("PIL.Image")

LANDING = {"name": "landing", "rect": [1, 1, 10, 2]}
SPAWN = {"type": "spawn", "at": [6, 2]}


def room(name, *rect, **more):
    return {"name": name, "zone": "flat" + name[0], "rect": rect, **more}


def doors(*places):
    return [{"at": [x, y], "width": width} for x, y, width in places]


class CheckCase(Case):
    def plan(self, rooms, cuts=(), objects=(), name="storey", **more):
        plan = {"rooms": [LANDING, *rooms], "doors": doors(*cuts), "objects": [SPAWN, *objects]}
        return self.write(f"{name}.plan.json", json.dumps({**plan, **more}))

    def report(self, path, *options, verb="check", status=0):
        return json.loads(
            self.run_program("map", verb, path, "--json", *options, status=status).stdout
        )

    def faults(self, path, *options):
        """By name. The text must name them too."""
        faults = {f.get("name"): f for f in self.report(path, *options, status=1)["faults"]}
        text = self.run_program("map", "check", path, *options, status=1).stdout
        for name in filter(None, faults):
            self.assertIn(f"fault: {name} ", text)
        return faults

    def tiles(self, path):
        return self.run_program("map", "grid", path).stdout.splitlines()


class Faults(CheckCase):
    def test_a_door_is_judged_by_the_body(self):
        hall = [room("1/hall", 1, 3, 3, 3)]
        faults = self.faults(self.plan(hall, [(2, 3, 0.4)]))
        self.assertEqual((list(faults), faults["1/hall"]["widest_radius"]), (["1/hall"], 0.2))
        path = self.plan(hall, [(2, 3, 0.7)])
        self.assertEqual([r["share"] for r in self.report(path)["rooms"]], [1, 1])
        self.assertEqual(self.faults(path, "--radius", 0.4)["1/hall"]["widest_radius"], 0.35)
        self.assertIn("marginal", self.report(self.plan(hall, [(2, 3, 0.5)]))["notes"][0]["what"])

    def test_a_door_onto_a_cross_wall(self):
        path = self.plan([room("1/a", 1, 3, 3, 3), room("1/b", 4, 3, 3, 3)], [(4, 3, 0.8)])
        self.assertEqual(self.report(path, status=1)["unreachable"], ["1/a", "1/b"])
        self.assertEqual(
            [row[35:45] for row in self.tiles(path)[29:32]], ["#........#"] * 2 + ["....##...."]
        )

    def test_a_crate_in_a_corridor(self):
        self.write("w/m.txt", "#########\n#S.....C#\n#########")
        self.report(self.folder / "w")
        self.write("w/world.json", '{"objects": {"m": [{"type": "prop", "at": [4.5, 1.5]}]}}')
        self.assertEqual(self.report(self.folder / "w", status=1)["unreachable"], ["m/chest@7,1"])

    def test_zones(self):
        flats = [
            room("1/hall", 1, 3, 3, 3, role="hall"),
            room("1/kitchen", 4, 3, 3, 3),
            room("2/hall", 7, 3, 3, 3),
        ]
        for cuts, name, words in [
            ([(2, 3, 0.8), (4, 4.5, 0.8), (7, 4.5, 0.8)], "2/hall", "no entrance"),
            ([(2, 3, 0.8), (8, 3, 0.8), (7, 4.5, 0.8)], "1/kitchen", "has an entrance"),
            ([(2, 3, 0.8), (8, 3, 0.8), (5, 3, 0.8)], "1/kitchen", "out and back in"),
            ([(2, 3, 0.8), (8, 3, 0.8)], "1/kitchen", "locked, though its zone has an entrance"),
        ]:
            faults = self.faults(self.plan(flats, cuts))
            self.assertEqual(list(faults), [name])
            self.assertIn(words, faults[name]["what"])

    def test_a_rise_is_a_step_or_a_ledge(self):
        for rise, unreachable in (0.4, []), (0.45, []), (0.5, ["m/chest@4,0"]):
            height = [{"name": "height", "type": "float", "value": rise}]
            layers = [
                {"name": "terrace", "data": [0, 0, 0, 1, 1], "properties": height},
                {
                    "type": "objectgroup",
                    "objects": [
                        {"type": "spawn", "x": 4, "y": 4},
                        {"type": "chest", "x": 36, "y": 4},
                    ],
                },
            ]
            path = self.write(
                "m.tmj",
                json.dumps(dict(width=5, height=1, tilewidth=8, tileheight=8, layers=layers)),
            )
            self.assertEqual(self.report(path, status=len(unreachable))["unreachable"], unreachable)

    def test_a_path_that_joins_no_street_and_one_that_a_walker_must_leave(self):
        street = {"type": "route", "name": "street", "points": [[2, 1.5], [10, 1.5]]}
        for start, strays in (1.6, []), (2.3, ["yard"]):
            yard = {"type": "route", "name": "yard", "points": [[4, start], [4, 2.6]]}
            report = self.report(self.plan([], objects=[street, yard]), status=len(strays))
            self.assertEqual([fault["name"] for fault in report["faults"]], strays)
        crate = {"type": "prop", "at": [8, 1.5]}
        blocked = {"type": "route", "name": "in", "points": [[2, 2], [2, 5]]}
        path = self.plan([room("1/a", 1, 3, 3, 3)], objects=[street, crate, blocked])
        routes = self.report(path, "--seconds", 20, verb="walk", status=1)["routes"]
        self.assertEqual([route["not_reached"] for route in routes], [None, [2, 5]])
        self.assertGreater(routes[0]["stray"], 0.5)

    def test_a_world(self):
        for name in "abc":
            self.write(f"w/{name}.txt", "#######\n#...#.#\n#######")
        objects = {
            "a": [
                {
                    "type": "portal",
                    "at": [1.5, 1.5],
                    "map": "b",
                    "arrival": "in",
                    "requires": "key",
                },
                {"type": "portal", "at": [3.5, 1.5], "map": "d"},
                {"type": "portal", "at": [5.5, 1.5], "map": "c"},
            ],
            "b": [{"type": "spawn", "name": "in", "at": [2.5, 1.1]}],
        }
        path = self.write("w/world.json", json.dumps({"start": "a", "objects": objects})).parent
        text = self.run_program("map", "check", path, status=1).stdout
        for words in [
            "map 'c' is unreachable",
            "a/portal@5,1",
            "no map 'd'",
            "does not fit",
            "nothing sets",
        ]:
            self.assertIn(words, text)

    def test_the_pictures_and_the_numbers_agree(self):
        path, picture = self.write("m.txt", "#######\n#S.#..#\n#######"), self.folder / "p.png"
        report = self.report(path, "--png", picture)
        rows = self.run_program("map", "check", path, "--ascii").stdout.splitlines()[:30]
        self.assertEqual((report["free"], report["reached"]), (2 * 16 * 6, 16 * 6))
        self.assertEqual(rows[15], "#" * 12 + "+" * 16 + "#" * 14 + "." * 16 + "#" * 12)
        self.assertEqual(
            self.report(path, "--from", "4.5,1.5", status=1)["unreachable"], ["m/spawn@1,1"]
        )
        image = Image.open(picture)
        self.assertEqual(
            [image.getpixel((x * 14, 210)) for x in (20, 50)], [(63, 157, 107), (232, 86, 74)]
        )
        self.assert_refused("--from", "map", "check", path, "--from", "4;1")
        self.assert_refused("does not take --radius", "map", "walk", path, "--radius", 1)
        self.assert_refused(
            "larger --step",
            "map",
            "check",
            self.write("big", ("." * 200 + "\n") * 200),
            "--step",
            0.005,
        )


class Plans(CheckCase):
    def test_walls_windows_and_welds(self):
        rooms = [
            room("1/a", 1, 3.3, 3, 3),
            {"name": "L", "role": "stairs", "rects": [[4, 3, 2, 2], [4, 5, 4, 2]]},
        ]
        windows = doors((1, 4.5, 1.2), (4, 4.5, 1), (2, 1, 1))
        path = self.plan(rooms, [(2, 3.15, 0.7), (2, 1, 1), (9, 9, 1)], windows=windows)
        tiles = self.tiles(path)
        self.assertEqual("".join(row[30] for row in tiles[27:34]), "..##...")
        self.assertEqual(tiles[30][10:30].count("."), 7)
        self.assertEqual(("".join(tiles).count("="), tiles[45][8:12]), (24, "#==."))
        self.assertEqual(tiles[50][42:58], "." * 16)
        info = self.run_program("map", "info", path)
        self.assertRegex(info.stdout, r"name +storey\n(.*\n)*stairs +1044")
        self.assertRegex(
            info.stderr,
            "window at .4, 4.5. is in an inside wall(.*\n.*)door at .9, 9. is in no wall",
        )

    def test_bad_plans_name_the_cause(self):
        for words, more in [
            ("rooms[1]: a rect is", {"rooms": [LANDING, room("a", 1, 1, 0, 1)]}),
            ("either", {"rooms": [{"name": "a"}]}),
            ("doors[0]", {"doors": [{"at": [1], "width": 1}]}),
            ("the limit is 2048x2048", {"rooms": [room("a", 1, 1, 300, 1)]}),
            ("window", {"window": []}),
        ]:
            path = self.write("p.plan.json", json.dumps({"rooms": [LANDING], **more}))
            self.assert_refused(words, "map", "check", path)

    def test_repair_goes_round_crates_and_reports_the_impossible(self):
        rooms = [
            room("1/hall", 1, 3, 2, 3, role="hall"),
            room("1/store", 3, 3, 4, 3),
            room("2/far", 1, 6, 4, 3),
        ]
        crates = [{"type": "prop", "at": [3.4, y], "radius": 0.3} for y in (4.5, 5.3)]
        path = self.plan(rooms, objects=crates)
        report = self.report(path, verb="repair", status=1)
        self.assertEqual(report["unreachable"], ["2/far"])
        self.assertEqual(
            [(o["at"][0] == 3, o["at"][1] < 3.8) for o in report["openings"]],
            [(False, True), (True, True)],
        )
        saved = self.folder / "storey.plan.json.openings.json"
        self.assertEqual(json.loads(saved.read_text()), {"openings": report["openings"]})
        stamp = saved.stat().st_mtime_ns
        self.report(path, verb="repair", status=1)
        self.assertEqual(saved.stat().st_mtime_ns, stamp)
        saved.write_text('{"openings": [{"at": [2, 6], "width": 1}]}')  # between two flats
        self.assertIn("run repair again", self.run_program("map", "info", path).stderr)
        self.assertEqual(self.tiles(path)[60][15:25], "#" * 10)

    def test_repair_works_on_a_tiled_map(self):
        walls = [int(tile == "#") for tile in "#######" "#..#..#" "#..#..#" "#######"]
        rooms = [dict(type="room", name=f"r{x}", x=x, y=8, width=16, height=16) for x in (8, 32)]
        layers = [{"name": "collision", "data": walls}, {"type": "objectgroup", "objects": rooms}]
        path = self.write(
            "m.tmj", json.dumps(dict(width=7, height=4, tilewidth=8, tileheight=8, layers=layers))
        )
        self.report(path, status=1)
        self.assertEqual(
            self.report(path, verb="repair")["openings"], [{"at": [3.5, 1.5], "width": 1}]
        )
        self.report(path)
        self.assert_refused("no `room` objects", "map", "repair", "arena")


class Shipped(CheckCase):
    def test_every_shipped_map_is_sound(self):
        report = self.report(CAMPAIGN)
        self.assertEqual((len(report["maps"]), report["notes"]), (7, []))
        self.report(CAMPAIGN.parents[2] / "docs/tiled-kit/outpost.tmx")
        self.assertGreater(len(self.report(CAMPAIGN, "--seconds", 60, verb="walk")["routes"]), 10)

    def test_the_building_has_the_doors_that_repair_finds_and_walkers_get_about_it(self):
        for storey in "ground", "upper":
            path = shutil.copy(CAMPAIGN / f"{storey}.plan.json", self.folder)
            saved = json.loads((CAMPAIGN / f"{storey}.plan.json.openings.json").read_text())
            self.assertEqual(self.report(path, verb="repair")["openings"], saved["openings"])
        report = self.report(path, "--walkers", 16, "--seconds", 2400, verb="walk")
        print({key: report[key] for key in ("trips", "arrived", "crossings")})
        self.assertGreaterEqual(report["trips"], 2000)
        self.assertGreaterEqual(report["arrived"], 0.995 * report["trips"])
        self.assertGreater(report["crossings"], 500)


if __name__ == "__main__":
    main()
