"""Units, doors and grenades through the real programs: the bridge, the save and recordings."""
import json
import re

from halls import SaveCase
from harness import ROOT, is_near, main, squad_in

# The spawn's yard, and a room with a door to the west and one to the south.
HOUSE = [
    "####################",
    "#........#.........#",
    "#........#.........#",
    "#...S....+.........#",
    "#........#.........#",
    "#........#.........#",
    "#........#####+#####",
    "#.=................#",
    "#..................#",
    "####################",
]
WEST, SOUTH, ROOM = [9.5, 3.5], [14.5, 6.5], [15, 3]
CHEST = {"type": "chest", "at": [4.5, 1.5], "loot": "gold:5,frag:2,flash:2,smoke:1"}
GUARDS = {"type": "hostile", "at": [14.5, 2.5], "size": 2, "sets": "cleared"}
UNITS = {
    "weapons": {"carbine": {"damage": 9, "magazine": 4, "magazine_reload": 1.5}},
    "units": {"scout": {"weapon": "carbine", "hp": 80}},
    "squad": ["scout", "rifle"],
}


def door_in(view, at):
    (door,) = [each for each in view["objects"] if is_near(each, *at, within=0.3)]
    return door


def enemies_in(view):
    return [each for each in view["soldiers"] if each["team"] != 0 and each["hp"] > 0]


class HouseCase(SaveCase):
    def build(self, *objects, units=UNITS):
        self.write("world/house.txt", "\n".join(HOUSE))
        self.write("world/units.json", json.dumps(units))
        settings = json.dumps({"objects": {"house": [CHEST, *objects]}})
        self.world = self.write("world/world.json", settings).parent
        self.save = self.folder / "save"

    def begin(self, *more):
        self.server = self.serve("--world", self.world, "--save", self.save, *more)

    def join(self, name="Anne"):
        return self.bridge(self.server.address, "--name", name)

    def join_armed(self):
        player = self.join()
        self.loot(player, *CHEST["at"])
        return player

    def restart(self, *players):
        for player in players:
            player.process.kill()
        self.finish(self.server, stop=True)
        self.begin()


class Bridge(HouseCase):
    def test_it_is_told_the_tiles_and_the_figures(self):
        self.build()
        self.begin()
        line = self.join().expect("map")
        self.assertEqual(line["tiles"], [re.sub("[S+]", ".", row) for row in HOUSE])
        self.assertEqual([line[key] for key in ("map", "width", "tile_size")], ["house", 20, 1])
        self.assertEqual(set(line["units"]), {"rifle", "blade", "scout"})
        for group, name in [("units", "scout"), ("weapons", "carbine")]:
            self.assertLessEqual(UNITS[group][name].items(), line[group][name].items())
        self.assertEqual(line["weapons"]["carbine"]["range"], 7.2)
        self.assertEqual(line["items"]["frag"]["radius"], 2.5)

    def test_facing_an_attack_by_id_and_a_change_of_magazine(self):
        self.build({"type": "target", "at": [7.5, 1.5]}, {"type": "target", "at": [17.5, 8.5]})
        self.begin()
        player = self.join()
        player.send(order="fire", mode="hold")
        player.send(order="face", dir=[-1, 0])
        view = player.expect("view", lambda view: squad_in(view)[0]["facing"] == [-1, 0])
        far = view["targets"][1]["id"]
        player.send(order="move", to=[12, 8])
        player.send(order="fire", mode="free", queue=True)
        player.send(order="attack", id=far, queue=True)
        player.expect("hit", lambda hit: (hit["on"], hit["weapon"]) == (far, "carbine"))
        scout = squad_in(player.expect("view", lambda view: "reloading" in squad_in(view)[0]))[0]
        self.assertEqual((scout["unit"], scout["loaded"], scout["rounds"]), ("scout", False, 0))
        self.assertGreater(scout["facing"][0], 0.9)
        player.expect("view", lambda view: squad_in(view)[0]["rounds"] in (3, 4))

    def test_a_rejection_says_which_order_it_was(self):
        self.build()
        self.begin()
        player = self.join()
        player.send(order="attack", id=999, ref=77)
        player.send(order="hold", soldiers=[999])
        errors = [player.expect("error") for _ in range(2)]
        named = [(error["order"], error["ref"]) for error in errors]
        self.assertEqual(named, [("attack", 77), ("hold", 2)])

    def test_a_throw_is_paid_for_and_its_cloud_is_seen(self):
        self.build()
        self.begin()
        player = self.join_armed()
        player.send(order="throw", item="smoke", at=[4.5, 7.5])
        self.assertEqual(player.expect("blast")["at"], [4.5, 7.5])
        view = player.expect("view", lambda view: view["clouds"])
        cloud = {"id": view["clouds"][0]["id"], "item": "smoke", "x": 4.5, "y": 7.5, "radius": 2.5}
        self.assertEqual(view["clouds"], [cloud])
        self.assertNotIn("smoke", self.dump()["players"][0]["inventory"])
        player.send(order="throw", item="smoke", at=[4.5, 7.5])
        self.assertEqual(player.expect("refused")["why"], "no_item")

    def test_two_players_breach_on_one_go_and_the_recording_verifies(self):
        self.build(GUARDS)
        recording = self.folder / "game.rec"
        self.begin("--record", recording)
        anne, bert = self.join_armed(), self.join("Bert")
        anne.send(order="breach", at=WEST, item="flash", wait="b")
        bert.send(order="breach", at=SOUTH, wait="b")
        for player in (anne, bert):
            view = player.expect("view", lambda view: squad_in(view)[1].get("awaits") == "b")
        self.assertFalse(enemies_in(view) or door_in(view, WEST)["open"])
        bert.send(order="go", code="b")
        self.assertEqual(anne.expect("go")["code"], "b")
        view = anne.expect("view", lambda view: door_in(view, WEST)["open"])
        self.assertTrue(door_in(view, SOUTH)["open"])
        anne.expect("view", lambda view: any(each.get("stunned") for each in enemies_in(view)))
        self.wait_until(lambda: "house/cleared" in self.admin("flags"), "the room to be cleared")
        anne.send(order="throw", item="frag", at=[18.5, 8.5])
        anne.expect("blast", lambda blast: blast["item"] == "frag")
        self.finish(self.server, stop=True)
        verdict = json.loads(self.run_program("sim", "verify", recording).stdout)
        self.assertGreater(verdict["ticks"], 150)


class Kept(HouseCase):
    def test_a_gift_and_a_blown_door_outlast_a_crash(self):
        self.build()
        self.begin()
        anne, bert = self.join_armed(), self.join("Bert")
        anne.send(order="give", to=bert.expect("view")["squad"], item="gold", count=2)
        gift = bert.expect("gained")
        self.assertEqual((gift["item"], gift["count"]), ("gold", 2))
        self.assertEqual(bert.expect("view")["inventory"], {"gold": 2})
        anne.send(order="throw", item="frag", at=[8.7, 3.5])
        self.assertTrue(bert.expect("door")["blown"])
        self.wait_until(lambda: "house/door@9,3" in self.dump()["flags"], "the door to be saved")
        for process in (self.server, anne.process, bert.process):
            process.kill()
            process.wait()
        gold = {player["name"]: player["inventory"]["gold"] for player in self.dump()["players"]}
        self.assertEqual(gold, {"Anne": 3, "Bert": 2})
        self.begin()
        view = self.join("Bert").expect("view")
        self.assertEqual([door_in(view, at)["open"] for at in (WEST, SOUTH)], [True, False])
        self.assertTrue(door_in(view, WEST)["used"])

    def test_a_unit_that_leaves_the_world_is_stood_in_for_until_it_is_back(self):
        self.build()
        self.begin()
        player = self.join_armed()
        self.build(units={})
        self.restart(player)
        self.assertIn("'scout', which the world lacks; 'rifle' takes its", self.server.errors())
        player = self.join()
        news = player.expect("replaced")
        self.assertEqual((news["unit"], news["with"]), ("scout", "rifle"))
        self.assertEqual([each["unit"] for each in squad_in(player.expect("view"))], ["rifle"] * 2)
        player.send(order="move", to=[2, 5])
        player.expect("view", lambda view: is_near(squad_in(view)[0], 2, 5))
        self.build()
        self.restart(player)
        self.assertEqual(squad_in(self.join().expect("view"))[0]["unit"], "scout")

    def test_reload_brings_new_units_and_refuses_wrong_ones(self):
        self.build()
        recording = self.folder / "game.rec"
        self.begin("--record", recording)
        player = self.join()
        player.expect("map")
        self.build(units={"units": {"scout": {"weapon": "rifel"}}})
        errors = self.run_program("admin", "reload", status=1).stderr
        self.assertRegex(errors, r"units\.json: units\.scout: there is no weapon 'rifel'.*'rifle'")
        self.build(units={"units": {"ogre": {"radius": 0.6}, "scout": {"hp": 300}}})
        self.admin("reload")
        self.assertEqual(player.expect("map")["units"]["ogre"]["radius"], 0.6)
        scout = squad_in(player.expect("view"))[0]
        self.assertEqual((scout["unit"], scout["weapon"], scout["hp"]), ("scout", "rifle", 300))
        self.build(units={})
        self.admin("reload")
        self.assertEqual(player.expect("replaced")["unit"], "scout")
        self.finish(self.server, stop=True)
        self.run_program("sim", "verify", recording)


class Authors(HouseCase):
    def plan(self, *doors, **more):
        rooms = [{"rect": [1 + 4 * column, 1, 4, 4]} for column in range(4)]
        return self.write("flat.plan.json", json.dumps({"rooms": rooms, "doors": doors, **more}))

    def doors_of(self, path):
        objects = json.loads(self.run_program("map", "info", path, "--json").stdout)["objects"]
        return [each["x"] for each in objects if each["type"] == "door"]

    def test_which_doors_of_a_plan_have_leaves(self):
        doors = [{"at": [5, 3]}, {"at": [9, 3], "leaf": False}, {"at": [13, 3], "open": True}]
        self.assertEqual(self.doors_of(self.plan(*doors)), [13])
        self.assertEqual(self.doors_of(self.plan(*doors, leaves=True)), [5, 13])
        plan = self.plan({"at": [5, 3], "leaf": False, "needs": "key"})
        self.assert_refused("doors[0]: with no leaf it can have only", "map", "info", plan)

    def test_a_plans_leaves_open_on_the_way_unless_they_are_locked(self):
        doors = [{"at": [5, 3]}, {"at": [9, 2], "width": 1.6}, {"at": [13, 3], "needs": "key"}]
        for inventory, opened, room in [({}, 2, 2), ({"key": 1}, 3, 3)]:
            scenario = {
                "map": self.plan(*doors, leaves=True).name,
                "seconds": 12,
                "squads": [{"at": [3, 3], "inventory": inventory}],
                "orders": [{"order": "move", "to": [15, 3]}],
                "expect": [
                    {"event": "door", "count": opened},
                    {"event": "refused", "count": 3 - opened},
                    {"id": 1, "near": [3 + 4 * room, 3], "within": 1.9},
                ],
            }
            self.run_program("sim", "run", self.write("walk.json", json.dumps(scenario)))

    def test_a_breach_from_a_hall_too_small_to_stack_in_keeps_the_door_clear(self):
        rects = [[1, 1, 2.4, 3.4], [3.4, 1, 3.6, 3.4], [0, 4.4, 12, 2]]
        doors = [{"at": [3.4, 2.65], "leaf": True}, {"at": [2.15, 4.4]}]
        plan = {"rooms": [{"rect": rect} for rect in rects], "doors": doors}
        scenario = {
            "map": self.write("hall.plan.json", json.dumps(plan)).name,
            "seconds": 12,
            "squads": [{"at": [1.5, 5.4]}],
            "orders": [{"order": "breach", "at": [3.4, 2.65], "wait": "a"}],
        }
        path = self.write("stack.json", json.dumps(scenario))
        last = json.loads(self.run_program("sim", "run", path, "--trace", "-").stdout.split()[-2])
        self.assertEqual([each.get("awaits") for each in last["soldiers"]], ["a"] * 5)
        (opener,) = [each for each in last["soldiers"] if is_near(each, 2.95, 2.65, within=0.4)]
        self.assertEqual(opener["weapon"], "rifle")

    def test_a_door_in_a_wall_or_in_anothers_cell_is_warned_of(self):
        for at, words in [([9.5, 1.5], "door@9,1 is in a wall"), (WEST, "share the key")]:
            self.build({"type": "door", "at": at})
            self.assertIn(words, self.run_program("map", "check", self.world, status=None).stderr)
        self.build()
        self.assertNotIn("warning", self.run_program("map", "check", self.world).stderr)

    def test_the_manuals_gun_and_boss(self):
        page = (ROOT / "docs/authors/units.md").read_text()
        units, boss = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.S)[:2])
        self.build(boss, units=units)
        scenario = {
            "world": "world",
            "seconds": 40,
            "squads": [{"at": [4, 3], "inventory": {"flash": 1}}],
            "orders": [{"order": "breach", "at": WEST, "item": "flash"}],
        }
        path = self.write("fight.json", json.dumps(scenario))
        done = self.run_program("sim", "run", path, "--trace", "-")
        self.assertEqual(done.stderr, "")
        ticks = [json.loads(line) for line in done.stdout.splitlines()[:-1]]
        events = [event for tick in ticks for event in tick["events"]]
        (warlord,) = [each for each in ticks[0]["soldiers"] if each["unit"] == "warlord"]
        self.assertEqual(warlord["hp"], 900)
        hits = {(hit["weapon"], hit["damage"]) for hit in events if hit.get("on") == warlord["id"]}
        self.assertLessEqual({("rifle", 12 - 6), ("shotgun", 11 - 6)}, hits)
        self.assertIn("crown", [event["item"] for event in events if event["type"] == "gained"])


if __name__ == "__main__":
    main()
