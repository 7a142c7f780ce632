"""The long runs of the operations world. `./run games operations` runs this."""
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

from evening import EveningCase
from fighters import STYLES
from harness import main
from operations import GOALS, OPERATIONS, YARD, Player
from trials import SUITED, goal_of, try_seed

SECONDS = 900  # for one mission
SEEDS = range(1, 201)


def party(style, count, missions):
    return [Player(style, side=i % 2 if count > 1 else None, missions=missions, leads=i == 0)
            for i in range(count)]


class Balance(EveningCase):
    def test_care_wins_and_each_style_has_its_goals(self):
        with ProcessPoolExecutor() as pool:
            trials = dict(zip(SEEDS, pool.map(partial(try_seed, styles=list(STYLES)), SEEDS)))
        wins = {style: sum(stars[style] > 0 for stars in trials.values()) for style in STYLES}
        print(f"\nWins of {len(SEEDS)}: {wins}")
        leaders = []
        for goal in GOALS[:-1]:
            means = {style: mean(trials[seed][style] for seed in SEEDS if goal_of(seed) == goal)
                     for style in STYLES}
            print(goal, *(f"{style} {stars:.2f}" for style, stars in means.items()))
            second, first = sorted(means, key=means.get)[-2:]
            leaders += [first] if means[first] > means[second] else []
        self.assertLess(wins["careless"], 0.1 * len(SEEDS))
        self.assertGreater(max(wins.values()), 0.8 * len(SEEDS))
        for style in SUITED:
            self.assertGreaterEqual(leaders.count(style), 2, style)


class WholeWars(EveningCase):
    def assert_ends(self, ending, style, count):
        minds = party(style, count, missions=99)
        game = self.lockstep(OPERATIONS, minds, YARD)
        self.assertTrue(game.play_until(lambda: minds[0].ending, 15 * SECONDS), minds[0].goals)
        stars = [debrief.figures["Stars"] for debrief in minds[0].debriefs]
        print(f"{minds[0].ending} in {game.seconds / 60:.0f} minutes, with stars {stars}")
        self.assertEqual((minds[0].ending, game.process.errors()), (ending, ""))

    def test_good_play_wins_alone(self):
        self.assert_ends("won", "breaching", 1)

    def test_good_play_wins_as_four(self):
        self.assert_ends("won", "breaching", 4)

    def test_careless_play_loses_alone(self):
        self.assert_ends("lost", "careless", 1)

    def test_careless_play_loses_as_four(self):
        self.assert_ends("lost", "careless", 4)


class OverSockets(EveningCase):
    def finish_as(self, count):
        minds = party("breaching", count, missions=1)
        minds[0].pick_goal = lambda offers: "clear"

        def is_halfway():
            aim = minds[0].view and minds[0].view["objective"]
            return aim and aim.get("progress", 0) >= 1

        save = self.play_over_sockets(
            "operations", minds, is_halfway, lambda: all(mind.debriefs for mind in minds), SECONDS
        )
        self.assertEqual(save["saved"]["war"]["turn"], 2)
        for mind, player in zip(minds, sorted(save["players"], key=lambda one: one["name"])):
            (debrief,) = mind.debriefs
            self.assertEqual(debrief.title, "Mission accomplished")
            self.assertEqual((player["map"], player["saved"]["missions"]), ("base", 1))
            self.assertEqual(player["inventory"].get("gold", 0), debrief.figures["Pay"])

    def test_alone(self):
        self.finish_as(1)

    def test_as_four(self):
        self.finish_as(4)


if __name__ == "__main__":
    main()
