"""Ten waves over real sockets. `./run games waves` runs this."""
from contests import Defender
from evening import EveningCase
from harness import main


class OverSockets(EveningCase):
    def finish_as(self, count):
        minds = [Defender(number, ["level 1"]) for number in range(count)]
        save = self.play_over_sockets("waves", minds,
                                      lambda: minds[0].gauge("wave") == 5 and minds[0].enemies,
                                      lambda: all(mind.endings for mind in minds), 2400)
        self.assertIn("fort/held", save["flags"])
        self.assertEqual((save["saved"]["games"], save["saved"]["best1.waves"]), (1, 10))

    def test_alone(self):
        self.finish_as(1)

    def test_as_four(self):
        self.finish_as(4)


if __name__ == "__main__":
    main()
