"""The tick on several threads, under ThreadSanitizer, gives what it gives on one."""
import json
import shutil
import unittest

from halls import SaveCase
from harness import main
from other_builds import other_build

MAPS = "abc"
BOTS = 66  # enough for their acknowledgements to be read during the step
FIELD = "\n".join(["#" * 24, *["#" + "." * 22 + "#"] * 22, "#" * 24])
SCRIPT = "sortie.every(1, function() sortie.give(sortie.players(), 'gold:1') end)"


class Threads(SaveCase):
    def make_busy_world(self):
        world = self.make_world(**{
            name: [
                {"type": "spawn", "at": [11.5, 11.5]},
                {"type": "hostile", "at": [3.5, 3.5], "size": 8},
                {"type": "target", "at": [19.5, 4.5]},
                {"type": "door", "at": [4.5, 19.5]},
                *({"type": "portal", "at": [9.5 + 5 * i, 14.5], "map": other}
                  for i, other in enumerate(MAPS.replace(name, ""))),
            ]
            for name in MAPS
        })
        for name in MAPS:
            self.write(f"world/{name}.txt", FIELD)
            self.write(f"world/{name}.lua", SCRIPT)
        return world

    @unittest.skipUnless(shutil.which("gcc") and shutil.which("setarch"), "it needs gcc")
    def test_there_is_no_race_and_one_thread_gives_the_same_hash_in_every_tick(self):
        usual, recording = self.programs, self.folder / "game.rec"
        self.programs = other_build("gcc", "-Og -fsanitize=thread", "server")
        self.prefix_words = ["setarch", "-R"]  # it cannot cope with addresses that are very random
        server = self.serve("--world", self.make_busy_world(), "--save", self.save, "--threads", 4,
                            "--max-clients", 80, "--record", recording,
                            TSAN_OPTIONS="halt_on_error=1")
        self.programs, self.prefix_words = usual, []
        watcher = self.bridge(server.address, "--name", "watcher")
        bots = self.start("bot", server.address, "--count", BOTS, "--saved", "--seconds", 200,
                          "--json")
        self.wait_until(lambda: server.poll() is not None or
                        {player["map"] for player in self.dump()["players"]} >= set(MAPS),
                        "every map to be in play")
        tick = watcher.expect("view", lambda view: view is watcher.view)["tick"]
        watcher.expect("view", lambda view: view["tick"] > tick + 150)
        self.finish(bots, stop=True)
        self.finish(server, stop=True)
        report = json.loads(bots.stdout.read())
        self.assertEqual((report["connected"], report["violations"]), (BOTS, 0))
        self.assertGreater(report["kills"], 0)
        self.assertGreater(json.loads(self.run_program("sim", "verify", recording).stdout)["ticks"],
                           150)


if __name__ == "__main__":
    main()
