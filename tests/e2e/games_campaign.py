"""The campaign over real sockets. `./run games campaign` runs this."""
from campaign import Recruit
from evening import EveningCase
from harness import main


class OverSockets(EveningCase):
    def finish_as(self, count):
        minds = [Recruit() for _ in range(count)]
        save = self.play_over_sockets("campaign", minds, lambda: minds[0].aim()["done"] >= 6,
                                      lambda: all(mind.has_finished() for mind in minds), 2400)
        self.assertIn("story/ending", save["flags"])

    def test_alone(self):
        self.finish_as(1)

    def test_as_four(self):
        self.finish_as(4)


if __name__ == "__main__":
    main()
