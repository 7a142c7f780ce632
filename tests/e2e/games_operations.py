"""The long runs of the operations world. `./run games operations` runs this."""
import statistics

from evening import EveningCase
from harness import main
from operations import OPERATIONS, YARD, Professional, Rusher, seed_of

SECONDS = 900
NUMBERS = range(1000, 1100)  # of seeds; the world was tuned on those under 100


class TacticsMatter(EveningCase):
    def count_wins(self, kind):
        times = []
        for number in NUMBERS:
            mind = kind(seed_of(number))
            game = self.lockstep(OPERATIONS, [mind], YARD, number)
            self.assertTrue(game.play_until(lambda: mind.debriefs, SECONDS), mind.seed)
            self.assertEqual(game.process.errors(), "")
            game.close()
            times += [game.seconds] if "accomplished" in mind.debriefs[0] else []
        print(f"{kind.__name__}: {len(times)} of {len(NUMBERS)} won")
        if times:
            print(f"in {min(times):.0f} to {max(times):.0f} s; median {statistics.median(times)}")
        return len(times)

    def test_attack_moving_to_the_marker_loses(self):
        self.assertLess(self.count_wins(Rusher), 30)

    def test_breaching_throwing_and_healing_wins(self):
        self.assertGreater(self.count_wins(Professional), 80)


class OverSockets(EveningCase):
    def finish_as(self, count, seed):
        minds = [Professional(seed), *(Professional() for _ in range(count - 1))]

        def is_halfway():
            aim = minds[0].view and minds[0].view["objective"]
            return aim and aim["done"] >= 1

        save = self.play_over_sockets(
            "operations", minds, is_halfway, lambda: all(mind.debriefs for mind in minds), SECONDS
        )
        for mind in minds:
            self.assertEqual(len(mind.debriefs), 1)
            self.assertIn(f"Mission {seed} accomplished", mind.debriefs[0])
        self.assertEqual([player["map"] for player in save["players"]], ["base"] * count)
        for player in save["players"]:
            self.assertEqual(player["saved"]["missions"], 1)
            self.assertGreater(player["inventory"]["gold"], 160)

    def test_alone(self):
        self.finish_as(1, seed_of(2))

    def test_as_four(self):
        self.finish_as(4, seed_of(1))


if __name__ == "__main__":
    main()
