"""The campaign, waves and versus, in lock-step. The games_*.py files play them over sockets."""
import json
import re

from campaign import LANE, Recruit
from contests import DEPOTS, SQUARE, VERSUS, WAVES, Bystander, Defender, Idler, Rival, controls
from evening import CONTENT, EveningCase
from harness import CAMPAIGN, main, squad_in
from minds import place


class GameCase(EveningCase):
    def play(self, game, is_done, seconds):
        self.assertTrue(game.play_until(is_done, seconds), [m.heard[-5:] for m in game.minds])
        self.assertEqual(game.process.errors().count(".lua"), 0, game.process.errors())
        print(f"{game.seconds:.0f} s of the game's time")


class Files(GameCase):
    def test_each_is_proved_with_no_warning(self):
        for world in CAMPAIGN, WAVES, VERSUS:
            report = json.loads(self.run_program("map", "check", world, "--json").stdout)
            self.assertEqual((report["warnings"], report["proof"]["proved"]), ([], True))

    def test_each_has_the_same_words_in_french_and_russian(self):
        for world in CONTENT.iterdir():
            french, russian = (json.loads((world / f"lang/{code}.json").read_text())
                               for code in ("fr", "ru"))
            self.assertEqual(set(french), set(russian))
            code = "".join(path.read_text() for path in world.glob("*.lua"))
            texts = set(re.findall(r'"([A-Z][^"\n]*)"', code))
            self.assertEqual(texts - set(french), set(), world)
            for text in texts:
                holes = [set(re.findall(r"\{\d\}", t)) for t in (text, french[text], russian[text])]
                self.assertEqual(holes, holes[:1] * 3)


class Campaign(GameCase):
    def test_doing_as_it_says_finishes_it(self):
        mind = Recruit()
        game = self.lockstep(CAMPAIGN, [mind], LANE)
        self.play(game, lambda: any(event["type"] == "shot" for event in game.events), 10)
        first = [e["type"] for e in game.events if e["type"] in ("door", "blast", "shot")]
        self.assertEqual(first[:3], ["door", "blast", "shot"])
        self.play(game, lambda: mind.view["map"] == "village", 120)
        blasts = [event["item"] for event in game.events if event["type"] == "blast"]
        self.assertEqual(blasts, ["flash", "charge"])
        self.play(game, mind.has_finished, 1800)
        self.assertIn("The end", mind.aim()["text"])
        self.assertEqual(sum("Press Q" in text for text in mind.heard), 1)

    def test_one_who_bleeds_to_death_is_replaced_at_the_next_place(self):
        mind, door = Bystander(), {"type": "portal", "at": [18.5, 13.5], "map": "village"}
        squad = {"soldiers": [{"at": LANE}, {"at": [30.5, 12]}]}
        game = self.lockstep(CAMPAIGN, [mind], LANE, squads=[squad], objects=[door],
                             rules={"bleed_out": 2, "engage_leash": 0, "revive_time": 0})
        self.play(game, lambda: any("recruit" in text for text in mind.heard), 30)
        game.send(order="move", to=door["at"])
        self.play(game, lambda: mind.view["map"] == "village", 10)
        self.assertEqual([soldier["hp"] for soldier in squad_in(mind.view)], [160, 40])

    def test_nobody_shoots_unasked_at_the_start(self):
        game = self.lockstep(CAMPAIGN, [Bystander()], LANE)
        game.step(30 * 20)
        self.assertNotIn("shot", [event["type"] for event in game.events])


class Waves(GameCase):
    def test_shopping_building_and_guarding_the_radio_wins_and_is_kept(self):
        mind = Defender(votes=["field 2", "level 1"])
        game = self.lockstep(WAVES, [mind], SQUARE)
        self.play(game, lambda: mind.endings, 1800)
        self.assertEqual((mind.endings[0]["winner"], mind.view["map"]), (0, "mill"))
        self.assertIn("mine", [event["item"] for event in game.events if event["type"] == "used"])
        best = next(row["number"] for row in mind.view["scores"] if row["label"] == "Score")
        self.play(game, lambda: mind.gauge("wave") == 1, 30)
        self.assertEqual((mind.gauge("best"), mind.gauge("score")), (best, 0))
        self.assertEqual([thing for thing in mind.view["objects"] if thing["type"] == "mine"], [])

    def test_doing_nothing_loses(self):
        for votes, name in (None, "fort"), (["field 3"], "station"):
            mind = Idler(votes)
            self.play(self.lockstep(WAVES, [mind], SQUARE), lambda: mind.endings, 900)
            self.assertEqual((mind.endings[0]["winner"], mind.view["map"]), (None, name))

    def test_the_radio_is_shot_to_pieces_if_nobody_is_by_it(self):
        mind = Idler([])
        game = self.lockstep(WAVES, [mind], SQUARE)
        self.play(game, lambda: mind.aim().startswith("Guard"), 30)
        game.send(order="move", to=[3, 42])
        self.play(game, lambda: mind.endings, 120)
        self.assertEqual(mind.endings[0]["text"], "The radio was wrecked in wave 1.")

    def test_what_is_built_goes_back_to_its_builder_and_the_shop_has_true_figures(self):
        minds = [Bystander([]), Bystander([])]
        game = self.lockstep(WAVES, minds, SQUARE)

        def do(squad, ticks=150, **order):
            game.send(squad=squad, **order)
            game.step(ticks)
            return game.views[squad]

        self.play(game, lambda: minds[0].find("Supplies"), 10)
        do(0, order="move", to=place(minds[0].find("Supplies")))
        do(0, 9, order="use", item="barricade", at=[28.5, 20.5])
        self.assertEqual(game.views[0]["inventory"]["barricade"], 3)
        do(1, order="interact", at=[28.5, 20.5])
        self.assertEqual([view["inventory"].get("barricade") for view in game.views], [4, None])

        shop = do(0, order="interact", at=place(minds[0].find("Quartermaster")))["panel"]
        units = json.loads((WAVES / "units.json").read_text())
        for card in shop["children"][1]["children"][2]["children"][1]["children"][:-1]:
            unit = minds[0].chart.units[next(iter(controls(card)))]
            weapon = {"range": 0.45, "pellets": 1, **units["weapons"][unit["weapon"]]}
            rate = round(weapon["damage"] * weapon["pellets"] / weapon["reload"] + 0.01)
            shown = [round(bar["value"], 2) for bar in card["children"] if bar["type"] == "bar"]
            self.assertEqual(shown, [unit["hp"], rate, weapon["range"]])


class Versus(GameCase):
    def test_one_who_knows_of_no_lobby_soon_has_a_match_with_the_servers_squads(self):
        mind = Rival()
        game = self.lockstep(VERSUS, [mind], DEPOTS[0])
        squads, rounds = set(), set()

        def has_ended():
            squads.update((s["team"], s["squad"]) for s in mind.view["soldiers"])
            rounds.update(mind.rounds_won())
            return mind.endings

        self.play(game, lambda: "goal" in mind.view["objective"], 24)
        self.play(game, has_ended, 1200)
        self.assertEqual(rounds, {0, 1, 2})
        self.assertEqual(sorted(team for team, _ in squads), [0, 0, 1, 1])
        self.play(game, lambda: "ready" in controls(mind.view["panel"]), 20)

    def test_one_who_stays_at_home_loses(self):
        mind = Idler(["map 2"])
        self.play(self.lockstep(VERSUS, [mind], DEPOTS[0]), lambda: mind.endings, 1200)
        self.assertEqual((mind.endings[0]["winner"], mind.view["map"]), (1, "harbour"))

    def test_a_flag_that_is_carried_home_wins_the_round(self):
        mind = Rival(votes=["map 3", "mode 2"])
        game = self.lockstep(VERSUS, [mind], DEPOTS[0])
        self.play(game, lambda: mind.gauge("west") or mind.gauge("east"), 900)
        winner, loser = ("west", "east") if mind.gauge("west") else ("east", "west")
        self.play(game, lambda: mind.gauge(f"rounds.{winner}"), 3)
        self.assertIn(f"{winner.title()} wins the round.", mind.heard)
        news = "You have their flag!" if winner == "west" else "They have your flag!"
        self.assertIn(news, mind.heard)
        self.assertEqual((mind.view["map"], mind.gauge(loser)), ("works", 0))

    def test_it_takes_every_player_to_stop_a_match(self):
        minds = [Bystander([]), Bystander([])]
        game = self.lockstep(VERSUS, minds, DEPOTS[0])
        for squad, mind in enumerate(minds):
            self.play(game, lambda: mind.gauge("west") == 0, 10)
            game.step(60)
            self.assertIsNone(mind.view["panel"])
            game.send(squad=squad, order="interact", at=place(mind.find("Referee")))
            self.play(game, lambda: any(f"{squad + 1} of 2" in text for text in mind.heard), 10)
        self.play(game, lambda: "ready" in controls(minds[0].view["panel"]), 3)


if __name__ == "__main__":
    main()
