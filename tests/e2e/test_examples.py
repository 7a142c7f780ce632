"""The worlds in docs/examples, played in lock-step."""
import json

from harness import ROOT, is_near, main, squad_in
from scripted import ScriptCase

EXAMPLES = ROOT / "docs/examples"


class ExampleCase(ScriptCase):
    def begin(self, name, *squads):
        self.game = self.open(self.scenario(world=str(EXAMPLES / name), squads=squads))
        self.game.step(6)
        return self.game

    def until(self, is_done, seconds=60, **order):
        if order:
            self.game.send(**order)
        for _ in range(5 * seconds):
            self.game.step(6)
            if is_done():
                return self.assertEqual(self.game.complaints(), [])
        self.fail((self.game.said(), self.game.complaints(), self.game.of("refused")))

    def hear(self, words, **order):
        count = self.game.said().count(words)
        self.until(lambda: self.game.said().count(words) > count, **order)

    def walk(self, x, y):
        self.until(lambda: is_near(squad_in(self.game.view)[0], x, y, 0.3), order="move", to=[x, y])

    def ending(self):
        return [(event["winner"], event["text"]) for event in self.game.of("ended")]


class Files(ScriptCase):
    def test_each_is_short_and_passes_the_check(self):
        for name in "flags", "heist", "towers":
            lua = "".join(path.read_text() for path in (EXAMPLES / name).glob("*.lua"))
            self.assertLess(lua.count("\n"), 120)
            done = self.run_program("map", "check", EXAMPLES / name, "--json")
            self.assertEqual((json.loads(done.stdout)["warnings"], done.stderr), ([], ""))


class Flags(ExampleCase):
    def begin_with_blue_at(self, place):
        red = {"team": 0, "soldiers": [{"at": [2.5, 2.5]}]}
        self.begin("flags", red, {"team": 1, "soldiers": [{"at": place}]})
        self.game.send(squad=1, order="fire", mode="hold")
        self.game.send(order="fire", mode="hold")

    def test_three_captures_win_and_a_new_round_begins(self):
        self.begin_with_blue_at([37.5, 11.5])
        for _ in range(3):
            self.hear("The blue flag is taken", order="move", to=[35.5, 6.5])
            self.game.do(30, order="move", to=[4.5, 6.5])
            flag, own = self.game.object("blue_flag"), squad_in(self.game.view)[0]
            self.assertEqual((flag["carrier"], flag["x"]), (own["id"], own["x"]))
            self.hear("A capture for red")
        self.assertEqual((self.ending(), self.game.of("shot")), ([(0, "Three flags")], []))
        self.until(lambda: self.game.view["scores"][0]["value"] == "0", 12)

    def test_the_flag_falls_with_its_carrier_and_its_owners_take_it_back(self):
        self.begin_with_blue_at([26.5, 1.5])
        self.hear("The blue flag is taken", order="move", to=[35.5, 6.5])
        self.walk(26.5, 6.5)
        self.hear("A flag is down", squad=1, order="fire", mode="free")
        self.assertEqual({hit["on"] for hit in self.game.of("hit")}, {1})
        fell_at = self.game.of("dropped")[0]["at"]
        self.hear("The blue flag is back", squad=1, order="move", to=fell_at)
        self.assertTrue(is_near(self.game.object("blue_flag", squad=1), 35.5, 6.5))

    def test_the_servers_squad_captures_too(self):
        self.begin("flags", {"team": 0, "soldiers": [{"at": [38.5, 1.5]}]})
        self.hear("A capture for blue", order="fire", mode="hold")


class Heist(ExampleCase):
    def break_in(self):
        self.begin("heist", {"at": [2.5, 5.5]})
        self.until(lambda: "frag" in self.game.view["inventory"], order="move", to=[2.5, 9.5])

    def rob(self):
        self.walk(16.5, 5.5)
        self.until(lambda: self.game.tiles[0], order="throw", item="frag", at=[20.6, 4.5])
        self.assertEqual(self.game.tiles[0], {(21, row): "." for row in (3, 4, 5)})
        self.until(lambda: self.game.object("gold"), order="interact", at=[27.5, 3.5])
        self.until(lambda: "carrier" in self.game.object("gold"))
        self.until(self.ending, order="move", to=[2.5, 9.5])
        self.game.step(3)

    def test_cutting_the_camera_off_makes_a_clean_job(self):
        self.break_in()
        self.game.send(order="fire", mode="hold")
        self.hear("The camera is blind", order="interact", at=[8.5, 10.5])
        self.game.send(order="fire", mode="free")
        self.rob()
        self.assertEqual(self.ending(), [(0, "A clean job")])
        self.assertEqual(self.game.view["inventory"]["gold"], 200)

    def test_the_camera_stays_on_its_wall_and_calls_the_guards(self):
        self.break_in()
        self.game.send(order="fire", mode="hold")
        self.hear("The camera has seen you", order="move", to=[17.5, 5.5])
        self.until(lambda: self.game.of("hit"))
        self.assertTrue(is_near(self.game.object("camera"), 20.5, 1.5))
        self.assertEqual({hit["weapon"] for hit in self.game.of("hit")}, {"rifle"})

    def test_a_decoy_draws_the_watchman_out(self):
        self.break_in()
        self.until(lambda: "decoy" in self.game.view["inventory"], order="move", to=[4.5, 2.5])
        self.walk(9.5, 9.5)
        self.until(lambda: len(self.game.of("door")) == 2,
                   order="use", item="decoy", at=[19.5, 9.5])


class Towers(ExampleCase):
    def build(self, item, x, y):
        count = len(self.game.of("used"))
        self.until(lambda: len(self.game.of("used")) > count, 2, order="use", item=item, at=[x, y])
        self.game.step(30)

    def test_what_is_built_beats_five_waves_with_no_shot_from_the_player(self):
        self.begin("towers", {"at": [6.5, 5.5]})
        self.game.send(order="fire", mode="hold")
        places = [(x + 0.5, y + 0.5) for x in (9, 8) for y in (2, 8, 3, 7, 1)]
        for wave in range(1, 6):
            self.until(lambda: self.game.view["inventory"].get("turret") == 2)
            self.build("turret", *places.pop(0))
            self.build("turret", *places.pop(0))
            self.build("mine", 12.5, 5.5)
            self.hear(f"Wave {wave} of 5")
        self.until(self.ending)
        self.assertEqual(self.ending(), [(0, "The reactor stands")])
        self.assertIn("frag", [hit["weapon"] for hit in self.game.of("hit")])

    def test_attackers_cut_through_barricades_and_destroy_the_reactor(self):
        self.begin("towers", {"soldiers": [{"at": [9.5, 5.5]}], "inventory": {"barricade": 1}})
        for row in 4.5, 5.5, 6.5:
            self.build("barricade", 12.5, row)
        self.game.send(order="fire", mode="hold")
        self.game.send(order="move", to=[11.5, 1.5])
        self.until(self.ending, 120)
        self.assertEqual(self.ending(), [(None, "The reactor is lost")])
        self.assertGreater(len(self.game.of("destroyed")), 1)
        self.until(lambda: self.game.object("reactor"), 20)


if __name__ == "__main__":
    main()
