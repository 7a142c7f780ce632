"""Tactics through the real programs: the bridge, scripts, floor plans, the save and recordings."""
import json

from harness import main, squad_in
from scripted import YARD, ScriptCase

# A weak wall runs down the yard.
DIVIDED = "\n".join(row[:8] + "%" + row[9:] if "." in row else row for row in YARD.split("\n"))
SPAWN = {"type": "spawn", "at": [2.5, 2.5]}
PAIR = {"soldiers": [{"at": [2.5, 2.5]}, {"at": [3.5, 2.5]}, {"at": [2.5, 3.5]}]}


class Served(ScriptCase):
    def host(self, *more):
        self.server = self.serve("--world", self.world, "--save", self.folder / "save", *more)
        return self.bridge(self.server.address, "--name", "ann")

    def test_a_friend_sees_a_plan_that_is_made_in_a_pause(self):
        self.world = self.make_world("", [SPAWN])
        ann = self.host()
        bob = self.bridge(self.server.address, "--name", "bob")
        bob.send(plans=True)
        squad = ann.expect("view")["squad"]
        bob.expect("view", lambda view: view.get("plans") == [])
        for player in (ann, bob):
            player.send(pause=True)
        ann.expect("paused", lambda votes: votes["wanting"] == 2)
        steps = [{"order": "move", "to": [9, 4], "facing": [0, 1], "wait": "b"},
                 {"order": "watch", "at": [20, 4], "arc": 45}]
        for step in steps:
            ann.send(**step, queue=True)
        ann.send(pause=False)
        view = bob.expect("view", lambda view: sum(len(p["orders"]) for p in view["plans"]) == 2)
        ids = [each["id"] for each in squad_in(view, squad)]
        self.assertEqual(view["plans"], [{"squad": squad, "orders": [
            {**step, "queue": True, "soldiers": ids} for step in steps]}])
        ann.send(order="stop")
        bob.expect("view", lambda view: view["plans"] == [])

    def test_a_charge_the_alarm_a_lamp_and_the_bleeding_outlast_a_restart(self):
        lua = """sortie.on("entered", function(e)
          if sortie.state.begun then return end
          sortie.state.begun = true
          sortie.give(e.squad, "charge:1") sortie.set_alarm(true)
          sortie.hurt(sortie.squad(e.squad).soldiers[5].id)
        end)"""
        things = [SPAWN, {"type": "prop", "name": "lamp", "at": [5.5, 1.5], "light": 5},
                  {"type": "hostile", "at": [12.2, 9.2], "size": 2}]
        rules = {"alarm_lasts": 600, "bleed_out": 200, "revive_time": 0, "talk_noise": 30}
        self.world = self.make_world(lua, things, {"m.txt": DIVIDED}, rules=rules)
        ann = self.host("--record", self.folder / "game.rec")
        ann.expect("gained")
        ann.send(order="pace", mode="quiet")
        ann.send(order="interact", at=[5.5, 1.5])
        self.assertFalse(ann.expect("switched")["on"])
        ann.send(order="plant", item="charge", at=[8.5, 2.5], wait="a")
        ann.expect("spent")
        view = ann.expect("view", lambda view: view["heard"])
        self.assertEqual({(mark["what"], mark["x"] % 2) for mark in view["heard"]}, {("voice", 1)})
        left = squad_in(view)[4]["bleeding"]
        self.finish(self.server, stop=True)
        ann.process.kill()
        self.run_program("sim", "verify", self.folder / "game.rec")

        ann = self.host()
        view = ann.expect("view", lambda view: view.get("alarm") == "raised" and view["grenades"])
        self.assertLessEqual(squad_in(view)[4]["bleeding"], left)
        self.assertTrue(squad_in(view)[0]["quiet"])
        self.assertEqual([each["on"] for each in view["objects"] if "light" in each], [False])
        ann.send(order="go", code="a")
        ann.expect("view", lambda _: ann.tiles == {(8, 2): "."})


class Scripted(ScriptCase):
    def test_a_script_learns_who_was_brought_home_and_who_was_left(self):
        lua = """sortie.after(0.1, function() sortie.hurt(2) sortie.hurt(3) end)
          for _, fate in ipairs{"died", "rescued"} do
            sortie.on(fate, function(e) sortie.save(fate, e.rank) end)
          end"""
        arrival = """sortie.on("entered", function(e) sortie.after(0.5, function()
          local all = sortie.squad(e.squad).soldiers
          sortie.announce{"{1} {2} {3} {4}", sortie.saved("rescued"), sortie.saved("died"),
                          tostring(all[2].dead), tostring(all[3].dead)}
        end) end)"""
        play = self.play(lua, [PAIR], ticks=6, files={"n.txt": "S...", "n.lua": arrival},
                         objects=[{"type": "portal", "at": [9.5, 2.5], "map": "n"}],
                         rules={"bleed_out": 60, "revive_time": 0})
        play.do(order="carry", id=2)
        play.do(300, order="move", to=[9.5, 2.5], queue=True)
        self.assertEqual((play.said(), play.complaints()), (["2 3 false true"], []))

    def test_a_plan_has_weak_walls_and_windows_and_the_check_does_not_count_on_them(self):
        rooms = [{"rect": [4 * i, 0, 4, 4]} for i in range(3)]
        plan = {"rooms": rooms, "weak": True, "windows": [{"at": [8, 2], "breaks": True}]}
        path = self.write("flat.plan.json", json.dumps(plan))
        self.run_program("map", "check", path, status=1)
        squad = {"soldiers": [{"at": [1, 1]}], "inventory": {"charge": 1}}
        play = self.open(self.scenario(map=path.name, squads=[squad]))
        play.do(240, order="breach", item="charge", at=[4, 3])
        walls = [each for each in play.view["objects"] if each.get("by") == "charge"]
        self.assertEqual([round(each["x"]) for each in walls], [4, 8, 8])
        play.do(240, order="breach", at=[8, 2])
        self.assertGreater(squad_in(play.view)[0]["x"], 8)
        self.assertEqual([len(play.of(kind)) for kind in ("blast", "smashed")], [1, 1])

    def test_the_check_counts_on_a_weak_wall_only_with_a_charge(self):
        for loot, status in [("charge:1", 0), ("frag:1", 1)]:
            things = [SPAWN, {"type": "chest", "at": [3.5, 5.5], "loot": loot},
                      {"type": "chest", "at": [20.5, 5.5], "sets": "found"},
                      {"type": "objective", "at": [1, 1], "text": "Find it", "done": "found"}]
            world = self.make_world("", things, {"m.txt": DIVIDED})
            self.run_program("map", "check", world, status=status)


if __name__ == "__main__":
    main()
