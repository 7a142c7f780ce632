"""A match over real sockets. `./run games versus` runs this."""
import json
import subprocess
import sys

from contests import Rival
from evening import EveningCase
from harness import ROOT, main, squad_in


class OverSockets(EveningCase):
    def finish_as(self, count):
        minds = [Rival(number) for number in range(count)]
        save = self.play_over_sockets("versus", minds, lambda: 2 in minds[0].rounds_won(),
                                      lambda: all(mind.endings for mind in minds), 1500)
        self.assertEqual(save["saved"]["matches"], 1)
        players = sorted(save["players"], key=lambda player: player["name"])
        wins = [player["saved"].get("wins", 0) for player in players]
        self.assertEqual(wins, [int(m.team == m.endings[0]["winner"]) for m in minds])

    def test_the_example_bot_plays_a_match_to_its_end(self):
        bridge = self.start("bot", self.serve("--world", "versus", "--seconds", 1500).address,
                            "--stdio")
        bot = self.enterContext(subprocess.Popen(
            [sys.executable, ROOT / "docs/examples/bot.py"], text=True,
            stdin=subprocess.PIPE, stdout=bridge.stdin))
        kills, own = 0, []
        for text in bridge.stdout:
            line = json.loads(text)
            self.assertNotEqual(line["type"], "error", line)
            own = squad_in(line) if line["type"] == "view" else own
            kills += line["type"] == "killed" and line["by"] in [soldier["id"] for soldier in own]
            if line["type"] == "ended":
                break
            print(text, end="", file=bot.stdin, flush=True)
        self.assertEqual(line["type"], "ended")
        self.assertGreater(kills, 5)

    def test_alone(self):
        self.finish_as(1)

    def test_as_four(self):
        self.finish_as(4)


if __name__ == "__main__":
    main()
