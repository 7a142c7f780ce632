"""The shipped Nomad job, with three servers and 200 bots. For ./run cluster, which gives it a
network of its own. It reports times and the database's load, and fails if a bot is lost."""
import json
import os
import signal
import statistics
import subprocess
import time
import urllib.request
from collections import Counter
from pathlib import Path

from database import PASSWORD, not_as_root
from harness import ROOT, main, squad_in
from sharing import SharingCase

BOTS, MAPS, MEASURED_SECONDS = 200, "abcdef", 30
FIELD = "\n".join(["#" * 40, *["#" + "." * 38 + "#"] * 38, "#" * 40])
PORTALS = [[x + 0.5, y + 0.5] for x in (10, 29) for y in (10, 29)]
WAGES = """
sortie.every(1, function()
  for _, squad in ipairs(sortie.players()) do
    if math.random(30) == 1 then sortie.give(squad, "gold:1") end
  end
end)
"""
# All that Nomad would look for outside itself is turned off.
AGENT = """
data_dir = "%s"
bind_addr = "127.0.0.1"
disable_update_check = true
advertise {
  http = "127.0.0.1"
  rpc = "127.0.0.1"
  serf = "127.0.0.1"
}
server {
  enabled = true
  bootstrap_expect = 1
}
client {
  enabled = true
  network_interface = "lo"
  cpu_total_compute = 8000
  options = {
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
    "driver.allowlist" = "raw_exec"
  }
}
consul {
  auto_advertise = false
  server_auto_join = false
  client_auto_join = false
}
plugin "raw_exec" {
  config {
    enabled = true
  }
}
"""


class UnderNomad(SharingCase):
    def nomad(self, *words, check=True):
        done = subprocess.run(["nomad", *map(str, words)], capture_output=True, text=True)
        self.assertFalse(check and done.returncode, done.stdout + done.stderr)
        return done.stdout

    def start_nomad(self):
        config = self.write("agent.hcl", AGENT % (self.folder / "n"))
        log = self.enterContext(open(self.folder / "nomad.log", "w"))
        agent = self.enterContext(subprocess.Popen(not_as_root("nomad", "agent", "-config", config),
                                                   stdout=log, stderr=log))
        self.addCleanup(agent.terminate)
        self.wait_until(lambda: " ready" in self.nomad("node", "status", check=False), "Nomad")
        self.nomad("var", "put", "nomad/jobs/sortie", f"password={PASSWORD}")
        self.addCleanup(self.stop_job)

    def stop_job(self):
        self.nomad("job", "stop", "sortie", check=False)
        self.wait_until(lambda: not self.servers(), "the servers to stop")

    def run_job(self, release):
        """Returns once every server has been started, or replaced, and is healthy."""
        values = {"save": self.save.replace(f":{PASSWORD}", ""), "world": self.world, "port": 0,
                  "program": self.programs / "sortie-server", "user": "", "release": release}
        self.nomad("job", "run", *(f"-var={name}={value}" for name, value in values.items()),
                   ROOT / "server/package/sortie.nomad.hcl")

    def servers(self):
        """Each one's options, by its process: those of this test's Nomad alone."""
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            try:
                words = (process / "cmdline").read_text().split("\0")
            except OSError:
                continue
            options = dict(zip(words[1::2], words[2::2]))
            if options.get("--admin-socket", "").startswith(f"{self.folder}/"):
                found[int(process.name)] = options
        return found

    def players_on(self, options):
        listed = self.admin("--socket", options["--admin-socket"], "players")
        return {one["name"] for one in listed if "server" not in one and one["connected"]}

    def metrics(self):
        total = Counter()
        for options in self.servers().values():
            with urllib.request.urlopen(f"http://{options['--metrics']}/metrics") as page:
                rows = [line.split() for line in page.read().decode().splitlines()]
            total.update({row[0].removeprefix("sortie_"): float(row[1])
                          for row in rows if len(row) == 2})
        return total

    def make_fields(self):
        objects = {
            name: [*({"type": "spawn", "at": [x, y]} for x in (6, 20, 34) for y in (6, 20, 34)),
                   *({"type": "portal", "at": at, "map": MAPS[(i + 1 + j) % len(MAPS)]}
                     for j, at in enumerate(PORTALS))]
            for i, name in enumerate(MAPS)
        }
        self.world = self.make_world(**objects)
        for name in MAPS:
            self.write(f"world/{name}.txt", FIELD)
            self.write(f"world/{name}.lua", WAGES)

    def read_load(self):
        pid = self.database.process.pid
        family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        runs = [Path(f"/proc/{each}/schedstat").read_text().split()[0] for each in family]
        written = self.database.ask(self.name, "SELECT pg_current_wal_lsn() - '0/0'")
        return self.metrics() + Counter(cpu=sum(map(int, runs)) / 1e9, log=int(written))

    def report_load(self, what):
        before = self.read_load()
        time.sleep(MEASURED_SECONDS)
        used = self.read_load() - before
        turns = used["commit_duration_seconds_count"]
        print(f"{what}: {100 * used['cpu'] / MEASURED_SECONDS:.1f}% of a core, "
              f"{used['log'] / MEASURED_SECONDS / 1000:.1f} kB of log a second, "
              f"{turns / MEASURED_SECONDS:.0f} transactions a second of "
              f"{1000 * used['commit_duration_seconds_sum'] / turns:.1f} ms each, "
              f"{used['handovers_total'] / MEASURED_SECONDS:.1f} handovers a second")

    def cross_once(self, scout):
        """From the last view of one map to the first of the next, if that is another server's."""
        view = scout.expect("view", lambda view: view is scout.view)
        leader = squad_in(view)[0]
        goal = min(PORTALS, key=lambda at: abs(at[0] - leader["x"]) + abs(at[1] - leader["y"]))
        scout.send(order="interact", at=goal)
        last = time.monotonic()
        while (now := scout.expect("view"))["map"] == view["map"]:
            last = time.monotonic()
        took = time.monotonic() - last
        owners = self.database.ask(self.name, "SELECT count(DISTINCT epoch) FROM sortie.maps "
                                   f"WHERE name IN ('{view['map']}', '{now['map']}')")
        return [took] if owners == "2" else []

    def report_crossings(self, address):
        scout, times = self.bridge(address, "--name", "scout"), []
        while len(times) < 15:
            times += self.cross_once(scout)
        print(f"a crossing between servers: median {1000 * statistics.median(times):.0f} ms, "
              f"slowest {1000 * max(times):.0f} ms")
        scout.process.stdin.close()
        self.finish(scout.process)

    def count_playing(self):
        return int(self.database.ask(self.name, "SELECT count(*) FROM sortie.holds JOIN "
                                     "sortie.ready USING (epoch) WHERE presence = 1"))

    def report_a_kill(self):
        servers = self.servers()
        pid = max(servers, key=lambda pid: len(self.players_on(servers[pid])))
        count, began = len(self.players_on(servers[pid])), time.monotonic()
        os.kill(pid, signal.SIGKILL)
        self.wait_until(lambda: self.count_playing() < BOTS - count / 2, "its lease to grow stale")
        self.wait_until(lambda: self.count_playing() == BOTS, "the bots")
        print(f"a killed server's {count} players: all back in {time.monotonic() - began:.1f} s")

    def test_a_kill_and_a_rolling_update_lose_no_bot(self):
        self.make_fields()
        self.start_nomad()
        self.run_job(release=1)
        self.report_load("three servers, empty")
        address = next(iter(self.servers().values()))["--advertise"]
        bots = self.start("bot", address, "--count", BOTS, "--saved", "--seconds", 900, "--json")
        self.wait_until(lambda: self.count_playing() == BOTS, "the bots")
        time.sleep(MEASURED_SECONDS)  # for them to spread out
        self.report_load(f"with {BOTS} players")
        self.report_crossings(address)
        self.report_a_kill()
        self.wait_until(lambda: len(self.servers()) == 3, "Nomad to start another")
        old = set(self.servers())
        self.run_job(release=2)
        self.assertEqual((len(self.servers()), old & set(self.servers())), (3, set()))
        self.wait_until(lambda: self.count_playing() == BOTS, "the bots")
        self.finish(bots, stop=True)
        report = json.loads(bots.stdout.read())
        print(f"after a rolling update: {report}")
        self.assertEqual((report["connected"], report["lost"], report["violations"]), (BOTS, 0, 0))


if __name__ == "__main__":
    main()
