"""Bots finish an operation over real sockets. `./run games operations` runs this."""
from evening import EveningCase
from harness import main
from operations import Professional, seed_of

SECONDS = 900


class Operations(EveningCase):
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
            self.assertEqual(player["values"]["missions"], 1)
            self.assertGreater(player["inventory"]["gold"], 160)

    def test_alone(self):
        self.finish_as(1, seed_of(2))

    def test_as_four(self):
        self.finish_as(4, seed_of(1))


if __name__ == "__main__":
    main()
