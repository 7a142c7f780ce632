"""A match over real sockets. `./run games versus` runs this."""
from contests import Rival
from evening import EveningCase
from harness import main


class OverSockets(EveningCase):
    def finish_as(self, count):
        minds = [Rival(number) for number in range(count)]
        save = self.play_over_sockets("versus", minds, lambda: 2 in minds[0].rounds_won(),
                                      lambda: all(mind.endings for mind in minds), 1500)
        self.assertEqual(save["saved"]["matches"], 1)
        players = sorted(save["players"], key=lambda player: player["name"])
        wins = [player["saved"].get("wins", 0) for player in players]
        self.assertEqual(wins, [int(m.team == m.endings[0]["winner"]) for m in minds])

    def test_alone(self):
        self.finish_as(1)

    def test_as_four(self):
        self.finish_as(4)


if __name__ == "__main__":
    main()
