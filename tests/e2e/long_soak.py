"""Saved bots come and go in the four games, through a kill and a reload. `./run hour` runs this."""
import json
import os
import re
import shutil
import time
from pathlib import Path

from evening import CONTENT
from games_crowds import CALLS_WAVES, SETS_OUT
from harness import Case, main

MINUTES = int(os.environ.get("SORTIE_MINUTES", 60))
BOTS = {"campaign": 60, "operations": 60, "waves": 50, "versus": 30}
DRIVERS = {"waves/fort.lua": CALLS_WAVES, "operations/base.lua": SETS_OUT}
STAY = 120  # seconds, on average
# Memory would start afresh after a later kill, which would hide a leak.
KILL_MINUTE, SETTLED_MINUTE, RELOAD_MINUTE = 2, 10, (10 + MINUTES) // 2


def resident_mib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


class Soak(Case):
    def host(self, game, port=0):
        place = self.folder / game
        return self.serve("--world", place, "--save", f"{place}.sqlite", "--admin-socket",
                          f"{place}.socket", "--seconds", 70 * MINUTES, port=port)

    def ask(self, game, *words):
        return self.admin("--socket", self.folder / f"{game}.socket", *words)

    def watch_a_minute(self, servers):
        """Maps come and go with their players, so a server's memory is its mean."""
        memory = dict.fromkeys(servers, 0)
        for _ in range(60):
            time.sleep(1)
            for game, server in servers.items():
                self.assertIsNone(server.poll(), server.errors())
                memory[game] += resident_mib(server) / 60
        return memory

    def test_nothing_goes_wrong_and_memory_stays_level(self):
        for game in BOTS:
            shutil.copytree(CONTENT / game, self.folder / game)
        for name, lua in DRIVERS.items():
            with open(self.folder / name, "a") as script:
                script.write(lua)
        servers = {game: self.host(game) for game in BOTS}
        self.ask("operations", "flags", "set", "base/go")
        options = "--saved", "--stay", STAY, "--come-back", "--json", "--seconds", 70 * MINUTES
        crowds = {game: self.start("bot", servers[game].address, "--count", count, *options)
                  for game, count in BOTS.items()}
        memory = {}
        for minute in range(1, MINUTES + 1):
            each = self.watch_a_minute(servers)
            memory[minute] = sum(each.values())
            print(f"minute {minute}:", *(f"{game} {each[game]:.1f}" for game in each), flush=True)
            for game, server in servers.items():
                self.assertEqual(self.ask(game, "status")["stopped_scripts"], [])
                self.assertNotIn(".lua", server.errors())
                if minute == KILL_MINUTE:
                    server.kill()
                    server.wait()
                    servers[game] = self.host(game, server.port)
                elif minute == RELOAD_MINUTE:
                    self.ask(game, "reload")
        for game, crowd in crowds.items():
            self.finish(crowd, stop=True)
            print(game, report := json.load(crowd.stdout))
            self.assertEqual(report["violations"], 0)
            self.assertGreater(report["replaced"], BOTS[game] * MINUTES * 60 / STAY / 2)
            self.finish(servers[game], stop=True)
        self.assertLessEqual(memory[MINUTES], 1.05 * memory[SETTLED_MINUTE])


if __name__ == "__main__":
    main()
