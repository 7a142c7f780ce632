"""Each goal of a generated mission, won and lost in lock-step."""
import json
import os

from evening import EveningCase
from harness import ROOT, main
from minds import Walker, gap
from raiders import Raider

# What is tested is the goal, so the players cannot lose a fight.
UNITS = {
    "weapons": {"ray": {"damage": 200, "reload": 0.2, "range": 8, "noise": 0}},
    "units": {"hero": {"weapon": "ray", "hp": 60000, "speed": 5}, "pawn": {"hp": 60000}},
}
RULES = {"notice_time": 1.2, "alarm_time": 4, "alarm_lasts": 600, "bleed_out": 45}
SCRIPT = """--- sets: squads*
local mission = require "missions.play"
mission.begin(function(outcome)
  sortie.announce { "{1} {2} {3}", outcome.stars, outcome.bonus, outcome.reason }
  sortie.win()
end)
"""
ALARM = "sortie.after(1, mission.raise_alarm)"
EMPTY = """for _, squad in ipairs(sortie.squads { team = "hostile" }) do
  sortie.remove(squad)
end"""
EXAMPLE = ROOT / "docs/examples/missions"


class Idler(Walker):
    def act(self):
        return []


class MissionCase(EveningCase):
    def open(self, world, minds, name="mission.recipe.json"):
        info = self.run_program("map", "info", world / name, "--json").stdout
        start = json.loads(info)["objects"][0]
        squads = [{"soldiers": [{"at": [start["x"] + i - 0.5, start["y"] + j], "unit": "hero"}
                                for i in range(2)], "inventory": {"charge": 1}}
                  for j in range(len(minds))]
        self.game = self.lockstep(world, minds, None, squads=squads)
        self.addCleanup(self.game.close)

    def begin(self, goal, *minds, script=SCRIPT, **recipe):
        recipe = {"goal": goal, "seed": int(os.environ.get("SORTIE_SEED", 1)), "night": False,
                  "hostages": ["pawn:1"], "difficulty": "easy", **recipe}
        self.write("world/mission.recipe.json", json.dumps(recipe))
        self.write("world/units.json", json.dumps(UNITS))
        if script:
            self.write("world/mission.lua", script)
        self.open(self.write("world/world.json", json.dumps({"rules": RULES})).parent, minds)

    def take_over(self, mind):
        mind.charts, self.game.minds = self.game.minds[0].charts, [mind]

    def said(self):
        return [event["text"] for event in self.game.events if event["type"] == "announced"]

    def wait(self, is_done, seconds=420):
        end = self.game.seconds + seconds
        ticks = 60 if all(type(mind) is Idler for mind in self.game.minds) else 20
        while not (is_met := self.game.views and is_done()) and self.game.seconds < end:
            self.game.step(ticks)
        self.assertNotRegex(self.game.process.errors(), "warning|error|nothing|lua")
        self.assertTrue(is_met, (self.game.views[0]["objective"], self.said()))

    def outcome(self):
        """Its stars, its bonus and its reason."""
        self.wait(lambda: any(event["type"] == "ended" for event in self.game.events))
        stars, bonus, reason = self.said()[-1].split(" ", 2)
        return int(stars), int(bonus), reason

    def assert_won(self, goal, reason, site, *minds):
        self.begin(goal, *(minds or [Raider()]), site=site)
        stars, _, why = self.outcome()
        self.assertEqual(why, reason)
        self.assertIn(stars, (1, 2, 3))

    def assert_lost(self, goal, reason, seconds, more=""):
        self.begin(goal, Idler(), script=SCRIPT + more, site="farm", cut_off=True)
        self.assertEqual(self.outcome(), (0, 0, reason))
        self.assertLess(abs(self.game.seconds - seconds), seconds / 4)


class Winning(MissionCase):
    def test_clear(self):
        self.assert_won("clear", "The building is clear.", "flats")

    def test_rescue_ends_when_the_hostages_are_out(self):
        self.assert_won("rescue", "The hostages are safe.", "farm")
        view = self.game.views[0]
        exits = [o for o in view["objects"] if o["name"] == "exit"]
        hostages = [soldier for soldier in view["soldiers"] if soldier["unit"] == "pawn"]
        self.assertEqual([min(gap(one, e) for e in exits) < 6 for one in hostages], [True] * 3)

    def test_hostages_go_the_last_of_the_way_by_themselves(self):
        self.begin("rescue", Idler(), site="farm", script=SCRIPT + EMPTY + """
            sortie.set(sortie.objects("objective")[1].properties.done)
            sortie.after(1, function()
              local exit, door = sortie.object("entry1").at, mission.facts.door
              local part = 8.5 / mission.distance(exit, door)
              for _, squad in ipairs { 0, table.unpack(sortie.squads { team = "neutral" }) } do
                sortie.place(squad, { exit[1] + part * (door[1] - exit[1]),
                  exit[2] + part * (door[2] - exit[2]) })
              end
            end)""")
        self.assertEqual(self.outcome()[2], "The hostages are safe.")

    def test_seize_pays_double_only_unseen(self):
        self.begin("seize", Raider(), site="bank", script=SCRIPT + 'sortie.destroy("camera")')
        self.assertEqual(self.outcome()[1:], (100, "You have their papers."))
        late = 'sortie.when("seized", mission.raise_alarm)'
        self.begin("seize", Raider(), site="bank", script=SCRIPT + late)
        self.assertEqual(self.outcome()[1:], (0, "You have their papers."))

    def test_hold(self):
        self.assert_won("hold", "The message is sent.", "docks")

    def test_defuse_hides_the_bomb_in_an_area(self):
        self.begin("defuse", Raider(), site="bunker")
        self.wait(lambda: self.game.seconds > 1)
        area = self.game.views[0]["objective"]

        def bombs():
            return [o for o in self.game.views[0]["objects"] if o["type"] == "bomb"]

        self.wait(lambda: gap(self.game.minds[0].standing[0], area["at"]) < 15)
        self.assertEqual(bombs(), [])
        self.wait(bombs)
        self.assertLess(gap(bombs()[0], area["at"]), area["radius"])
        self.assertEqual(self.outcome(), (3, 0, "The bomb is defused."))

    def test_hunt(self):
        self.assert_won("hunt", "Their paymaster is down.", "bank")

    def test_ambush(self):
        self.assert_won("ambush", "You have the courier's case.", "farm")

    def test_recover(self):
        self.assert_won("recover", "Your soldier is home.", "docks")

    def test_sabotage(self):
        self.assert_won("sabotage", "Both generators are wrecked.", "farm")

    def test_finale(self):
        self.assert_won("finale", "The warlord is down, and the war is over.", "bunker")


class Markers(MissionCase):
    def test_no_step_is_marked_out_of_its_turn(self):
        self.begin("finale", Idler(), site="bunker",
                   script=SCRIPT + 'sortie.after(5, function() sortie.set "lock2" end)')
        for seconds, texts in (2, ["Open the second lock"]), (8, []):
            self.wait(lambda: self.game.seconds >= seconds)
            aims = self.game.views[0]["objectives"]
            self.assertEqual([aim["text"] for aim in aims if aim["id"] == "beside"], texts)

    def test_one_who_has_fallen_on_another_storey_does_not_move_it(self):
        self.write("world/a.txt", "S....#.....\n" + ".....#.....\n" * 2)
        self.write("world/a.lua", """sortie.objective { text = "Go", at = { 9.5, 1.5 } }
            sortie.after(3, function() sortie.hurt(1) end)""")
        objects = [{"type": "spawn", "name": "up", "at": [7.5, 2.5]},
                   {"type": "portal", "arrival": "up", "at": [4.5, 0.5]}]
        self.game = self.lockstep(self.folder / "world", [Idler()], None, objects=objects, squads=[
            {"soldiers": [{"at": [8.5, 1.5]}, {"at": [1.5, 1.5]}]}])
        for seconds, marker in (1, [9.5, 1.5]), (4, [4.5, 0.5]):
            self.wait(lambda: self.game.seconds >= seconds)
            self.assertEqual(self.game.views[0]["objective"]["at"], marker)


class Losing(MissionCase):
    def test_the_bomb_goes_off(self):
        self.assert_lost("defuse", "The bomb has gone off.", 210)

    def test_hostages_are_shot_after_the_alarm(self):
        self.assert_lost("rescue", "Too many hostages have died.", 31, ALARM)

    def test_the_papers_burn(self):
        self.assert_lost("seize", "They have burnt the papers.", 71, ALARM)

    def test_the_prisoner_is_moved(self):
        self.assert_lost("recover", "They have taken your soldier away.", 91, ALARM)

    def test_the_target_runs(self):
        self.assert_lost("hunt", "He has got away.", 29, ALARM)


class WaysIn(MissionCase):
    def reach(self, goal, site, is_wanted):
        """Puts the squad, with nobody else about, beside the first such object, and gives that."""
        self.begin(goal, Idler(), site=site, script=SCRIPT + EMPTY)
        info = self.run_program("map", "info", self.folder / "world/mission.recipe.json", "--json")
        thing = next(o for o in json.loads(info.stdout)["objects"] if is_wanted(o["properties"]))
        self.at = [thing["x"], thing["y"]]
        self.game.send(order="move", to=self.at, squad=0)
        self.wait(lambda: gap(self.game.minds[0].standing[0], self.at) < 4, 60)

    def test_a_charge_does_for_the_key(self):
        self.reach("seize", "bank", lambda properties: properties.get("requires") == "key")
        self.assertEqual(self.game.views[0]["objective"]["text"], "Find the key, or break in")
        self.game.send(order="breach", at=self.at, item="charge", squad=0)
        self.wait(lambda: self.game.views[0]["objective"]["text"] == "Crack the safe", 30)

    def test_windows_and_inside_walls_give_way(self):
        for site, by, order in [("flats", "hand", {"order": "smash"}),
                                ("bunker", "charge", {"order": "plant", "item": "charge"})]:
            self.reach("defuse", site, lambda properties: properties.get("by") == by)
            self.game.send(**order, at=self.at, squad=0)
            self.wait(lambda: self.game.views[0].get("ground"), 30)


class Alarms(MissionCase):
    def test_a_camera_raises_it_and_reserves_come(self):
        self.begin("seize", Idler(), site="bank", script=SCRIPT + EMPTY + """
            sortie.after(1, function()
              local camera = sortie.object("camera")
              local way = camera.properties._rests * math.pi / 180
              sortie.order(0, { order = "fire", mode = "hold" })
              sortie.place(0, { camera.at[1] + 3 * math.cos(way),
                camera.at[2] + 3 * math.sin(way) })
            end)""")
        self.wait(lambda: self.game.views[0]["alarm"] == "raised", 20)
        self.assertIn("A camera has seen you. Shoot it, quickly.", self.said())
        self.wait(lambda: self.game.minds[0].enemies, 60)

    def test_nobody_is_seen_at_a_way_in(self):
        for site in "flats", "docks", "farm", "bank", "bunker":
            self.begin("clear", Idler(), site=site, difficulty="hard", script=SCRIPT + """
                local entry = 0
                sortie.every(10, function()
                  entry = entry + 1
                  sortie.place(0, sortie.object("entry" .. entry) and "entry" .. entry or "entry1")
                end)""")
            self.wait(lambda: self.game.seconds > 50)
            self.assertEqual([e for e in self.game.events if e["type"] in ("alert", "shot")], [])


class Resuming(MissionCase):
    def test_a_bombs_clock_goes_on_after_a_kill(self):
        self.write("world/mission.lua", SCRIPT)
        world = self.write("world/mission.recipe.json", '{"goal": "defuse"}').parent
        options = "--world", world, "--save", self.folder / "save"

        def left(view):
            return next((one["seconds"] for one in view["gauges"] if one["id"] == "bomb"), 999)

        server = self.serve(*options)
        self.bridge(server.address, "--name", "ann").expect("view", lambda view: left(view) < 146)
        server.kill()
        server.wait()
        server = self.serve(*options)
        ann = self.bridge(server.address, "--name", "ann")
        self.assertLess(left(ann.expect("view", lambda view: left(view) < 999)), 148)
        self.assertNotIn(".lua", server.errors())


class TwoSquads(MissionCase):
    def test_one_squad_cannot_do_for_both(self):
        self.begin("sabotage", Raider(), Idler(), site="farm")
        self.wait(lambda: any(text.startswith("Too far apart") for text in self.said()))

    def test_together_they_can(self):
        ann, bob = Raider(side=0), Raider(side=1)
        self.assert_won("sabotage", "Both generators are wrecked.", "farm", ann, bob)
        self.assertFalse(any(text.startswith("Too far apart") for text in self.said()))

    def test_the_second_bomb_goes_off_if_only_one_is_defused(self):
        self.begin("defuse", Raider(), Idler(), site="docks")
        self.assertEqual(self.outcome()[2], "The bomb has gone off.")
        self.assertLess(self.game.seconds, 150)


class Authors(MissionCase):
    def test_with_no_listener_it_cannot_be_lost_and_sets_done(self):
        script = 'sortie.when("done", function() sortie.announce "Done" end)'
        self.begin("rescue", Idler(), script=script + "\nsortie.set('alarm')", site="flats")
        self.wait(lambda: self.said().count("They have shot a hostage.") == 2)
        self.take_over(Raider())
        self.wait(lambda: "Done" in self.said())

    def test_the_manuals_site_and_goal(self):
        manual = (ROOT / "docs/authors/missions.md").read_text()
        for path in EXAMPLE.rglob("*.*"):
            self.write(f"world/{path.relative_to(EXAMPLE)}", path.read_text())
            self.assertTrue(path.suffix != ".lua" or path.read_text() in manual, path)
        world = self.write("world/units.json", json.dumps(UNITS)).parent
        report = json.loads(self.run_program("map", "check", world, "--json").stdout)
        self.assertEqual((report["warnings"], report["proof"]["proved"]), ([], True))
        self.run_program("map", "pack", world, self.folder / "chapel.zip")
        self.run_program("map", "check", self.folder / "chapel.zip")
        self.open(world, [Raider()])
        self.wait(lambda: any(event["type"] == "ended" for event in self.game.events))
        self.assertRegex(self.game.minds[0].heard[-1], "[123] stars")

    def test_a_briefing_has_the_ways_in_that_the_map_has(self):
        for site in "flats", "docks", "farm", "bank", "bunker":
            self.begin("hold", Idler(), site=site, seed=123456, script=SCRIPT + """
                local plan = require("missions.briefing").plan(123456, mission.facts.site)
                for i, entry in ipairs(plan.entries) do
                  assert(mission.distance(entry.at, sortie.object("entry" .. i).at) < 3)
                end
                sortie.announce(#plan.entries > 2 and #plan.lines < 150 and "Good" or "Bad")""")
            self.wait(lambda: self.said() == ["Good"], 3)

    def test_mistakes_are_named(self):
        recipe = self.write("m.recipe.json", '{"goal": "rescu"}')
        self.assert_refused("did you mean 'rescue'", "map", "grid", recipe)
        self.write("m.recipe.json", '{"goal": "own"}')
        for words, lua in [
            ("own.lua:2:", "return { write = function(town)\n town.rom {} end }"),
            ("own.lua:1:", "return {"),
            ("over the limit", "while true do end"),
            ("nothing sets", "return { write = function(town)"
             " town.step { text = 'Wait', done = 'never', at = { 2, 2 } } end }"),
        ]:
            self.write("missions/goals/own.lua", lua)
            self.assert_refused(words, "map", "grid", recipe)

    def test_a_generated_world_that_is_lost_begins_again_and_can_be_won(self):
        world = self.folder / "world"
        self.run_program("map", "generate", world, "--goal", "hunt", "--site", "farm")
        self.write("world/units.json", json.dumps(UNITS))
        self.open(world, [Idler()], "mission.tmj")

        def endings():
            return [event["winner"] for event in self.game.events if event["type"] == "ended"]

        self.wait(endings)
        self.wait(lambda: self.game.views[0]["objective"]["text"].startswith("Find"), 10)
        self.take_over(Raider())
        self.wait(lambda: endings() == [None, 0])

    def test_seeds_take_every_goal_and_site_in_turn(self):
        made = [json.loads(self.run_program("map", "generate", self.folder / "a", "--seed", seed,
                                            "--json").stdout) for seed in range(9)]
        self.assertEqual([len({one[key] for one in made}) for key in ("goal", "site", "night")],
                         [9, 5, 2])


if __name__ == "__main__":
    main()
