"""The campaign, waves and versus, in lock-step. The games_*.py files play them over sockets."""
import json
import re

from campaign import PARADE_GROUND, Recruit
from contests import DEPOTS, SQUARE, VERSUS, WAVES, Defender, Idler, Rival
from evening import CONTENT, EveningCase
from harness import CAMPAIGN, main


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
        game = self.lockstep(CAMPAIGN, [mind], PARADE_GROUND)
        self.play(game, mind.has_finished, 1800)
        self.assertIn("The end", mind.aim()["text"])
        self.assertLessEqual({"door", "blast"}, {event["type"] for event in game.events})


class Waves(GameCase):
    def test_shopping_and_holding_the_square_wins_and_is_kept(self):
        mind = Defender(level="easy")
        game = self.lockstep(WAVES, [mind], SQUARE)
        self.play(game, lambda: mind.endings, 1800)
        self.assertEqual(mind.endings[0]["winner"], 0)
        best = mind.score("Score")
        self.play(game, lambda: mind.score("Wave") == "1/10", 30)
        self.assertEqual((mind.score("Best"), mind.score("Score")), (best, "0"))

    def test_doing_nothing_loses(self):
        mind = Idler()
        self.play(self.lockstep(WAVES, [mind], SQUARE), lambda: mind.endings, 900)
        self.assertIsNone(mind.endings[0]["winner"])


class Versus(GameCase):
    def test_the_servers_squads_fill_both_teams_and_a_match_ends(self):
        mind = Rival()
        game = self.lockstep(VERSUS, [mind], DEPOTS[0])
        squads, rounds = set(), set()

        def has_ended():
            squads.update((s["team"], s["squad"]) for s in mind.view["soldiers"])
            rounds.update(mind.rounds_won())
            return mind.endings

        self.play(game, has_ended, 1200)
        self.assertEqual(rounds, {0, 1, 2})
        self.assertEqual(sorted(team for team, _ in squads), [0, 0, 1, 1])

    def test_one_who_stays_at_home_loses(self):
        mind = Idler()
        self.play(self.lockstep(VERSUS, [mind], DEPOTS[0]), lambda: mind.endings, 1200)
        self.assertEqual(mind.endings[0]["winner"], 1)


if __name__ == "__main__":
    main()
