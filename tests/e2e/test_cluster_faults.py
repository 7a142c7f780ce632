"""Seeded faults while players loot and cross between three servers, checked against a ledger.

SORTIE_FAULTS says how many, and SORTIE_SEED which. `./run faults` runs 500.
"""
import json
import os
import queue
import random
import signal
import subprocess
import tempfile
import threading
import time
from collections import Counter

from database import free_port, url_of
from harness import is_near, main, squad_in
from sharing import MAPS, PORTAL, SharingCase

CHESTS = [[x + 0.5, y + 0.5] for x in range(1, 11) for y in (5, 6)]
FAULTS_A_WORLD = 10  # and then its chests are running out
PAST_THE_LEASE, PAST_IDLE_TIME = 9.5, 3
BACK_WITHIN = 15  # seconds
SPREADINGS, SPREAD_FOR = 10, 8
PAYER = """
sortie.every(0.2, function()
  local number, players = sortie.saved("MAP") + 1, sortie.players()
  if #players == 0 then return end
  while sortie.flag("r" .. number) do number = number + 1 end -- a refused deal leaves a gap
  sortie.deal{to = players[number % #players + 1], once = "r" .. number, gives = "gold:1",
              adds = {rewards = 1}, world_adds = {MAP = 1}}
end)
"""
# What the database hears, in the transaction that:
PAYS, LETS_GO, TAKES_IN = b"INSERT INTO items", b"WITH going AS", b"WITH used AS"


class Looter:
    """Opens a chest on each map, and goes on to the next."""

    def __init__(self, bridge):
        self.bridge, self.most, self.losses = bridge, Counter(), []
        self.map, self.has_looted, self.ordered_at, self.crossings = None, False, 0, 0
        self.stays_on = None

    def take_turn(self):
        view = None
        try:
            while line := self.bridge.lines.get_nowait():
                self.has_looted |= line["type"] == "interacted"
                view = self.note(line) if line["type"] == "view" else view
        except queue.Empty:
            pass
        if view and self.map != self.stays_on and time.monotonic() > self.ordered_at + 1:
            self.ordered_at = time.monotonic()
            shut = [o for o in view["objects"] if o["type"] == "chest" and not o.get("used")]
            if shut and not self.has_looted:
                chest = min(shut, key=lambda o: (o["y"], abs(o["x"] - 5)))
                self.bridge.send(order="interact", at=[chest["x"], chest["y"]])
            else:  # one that has come back on the portal must step off it to be taken
                is_on_it = is_near(squad_in(view)[0], *PORTAL, 0.2)
                self.bridge.send(order="move", to=[6.5, 1.5] if is_on_it else PORTAL)

    def note(self, view):
        held = Counter(view["inventory"])
        if self.most - held or len(squad_in(view)) != 5:
            self.losses.append((dict(self.most), view))
        self.most |= held
        if view["map"] != self.map:
            self.map, self.has_looted, self.ordered_at = view["map"], False, 0
            self.crossings += 1
        return view


class Faults(SharingCase):
    def url_by(self, wire):
        """With a second host, at which there is a database only during a failover."""
        return super().url_by(wire).replace("@", f"@127.0.0.1:{self.spare_port},")

    def open_world(self):
        self.spare_port = free_port()
        self.make_ring(CHESTS)
        for name in MAPS:
            self.write(f"world/{name}.lua", PAYER.replace("MAP", name))
        self.servers = [self.host(name) for name in MAPS]
        self.looters = {name: Looter(self.enter(self.servers[i % 3], name))
                        for i, name in enumerate("pqrs")}
        self.stopped, self.logs, self.looked_at = None, [], 0

    def host(self, prefers, **more):
        return self.join(prefers, "--snapshot-rate", 10, "--seconds", 1200, **more)

    def who_is_on(self, server):
        if server is self.stopped:
            return set()
        words = self.command("admin", ["--socket", server.socket, "players"])
        answer = subprocess.run(words, capture_output=True).stdout
        return {player["name"] for player in json.loads(answer or "[]") if "server" not in player}

    def look_for_doubles(self):
        """One who is on a server before and after being seen on another was on both."""
        before, between, after = ([*map(self.who_is_on, self.servers)] for _ in range(3))
        for i, j in ((i, j) for i in range(3) for j in range(3) if i != j):
            self.assertEqual(before[i] & between[j] & after[i], set())

    def play_until(self, condition, what):
        def has_come():
            for looter in self.looters.values():
                self.assertIsNone(looter.bridge.process.poll(), looter.bridge.process.errors())
                looter.take_turn()
            if time.monotonic() > self.looked_at + 1:
                self.look_for_doubles()
                self.looked_at = time.monotonic()
            return condition()

        self.wait_until(has_come, what)

    def play_for(self, seconds):
        end = time.monotonic() + seconds
        self.play_until(lambda: time.monotonic() > end, "time to pass")

    def wait_for_all_to_be_paid(self):
        self.play_for(0.3)
        had = {name: looter.most["gold"] for name, looter in self.looters.items()}
        self.play_until(lambda: all(self.looters[name].most["gold"] > had[name] for name in had),
                        "everyone to be paid again")

    def spread_the_maps(self):
        """A server that has taken over every map hands nobody over, until one has stood empty."""
        if sum(bool(self.who_is_on(server)) for server in self.servers) > 1:
            return
        looters = self.looters.values()
        for looter in looters:
            looter.stays_on = MAPS[0]
        self.play_until(lambda: all(looter.map == MAPS[0] for looter in looters), "all to gather")
        self.play_for(PAST_IDLE_TIME)
        for looter in looters:
            looter.stays_on = None

    def play_across_servers(self, condition, what):
        """One server can come to have every map at any time, so they are spread again and again."""
        for _ in range(SPREADINGS):
            self.spread_the_maps()
            end = time.monotonic() + SPREAD_FOR
            self.play_until(lambda: condition() or time.monotonic() > end, what)
            if condition():
                return
        self.fail("\n".join([f"waited in vain for {what}", *(s.errors() for s in self.servers)]))

    def spring_a_trap(self, words, chance, action=lambda server: None):
        """On whichever server first does that. Returns it."""
        self.spread_the_maps()
        commits, first = chance.random() < 0.5, threading.Lock()
        victims = []

        def act_once(server):
            if first.acquire(blocking=False):
                action(server)
                victims.append(server)

        for server in self.servers:
            server.wire.set_trap(words, commits, lambda server=server: act_once(server))
        self.play_across_servers(lambda: victims, f"a transaction with {words}")
        for server in self.servers:
            server.wire.trap = None
        return victims[0]

    def kill_in_mid_handover(self, chance):
        server = self.spring_a_trap(chance.choice([LETS_GO, TAKES_IN]), chance, lambda s: s.kill())
        began = time.monotonic()
        server.wait()
        self.time_recovery("a kill", began)
        self.logs.append(server.errors())
        self.servers[self.servers.index(server)] = self.host(server.prefers, port=server.port,
                                                             wire=server.wire)

    def time_recovery(self, fault, began):
        self.wait_for_all_to_be_paid()
        self.recoveries[fault] = max(self.recoveries[fault], time.monotonic() - began)

    def cut_in_mid_statement(self, chance):
        """While it has the lock. The others must take over, though it stays away."""
        self.spread_the_maps()
        first = threading.Lock()
        words = chance.choice([PAYS, LETS_GO])
        for server in self.servers:
            server.wire.sever(words, lambda: first.acquire(blocking=False))
        self.play_across_servers(first.locked, "a statement to cut")
        self.time_recovery("a cut", time.monotonic())
        for server in self.servers:
            server.wire.severs, server.wire.is_cut = None, False

    def fail_over(self, chance):
        """The standby is the first in the URL, and for a while is all that answers."""
        old = self.database
        standby = old.clone(self.enterContext(tempfile.TemporaryDirectory()), self.spare_port)
        self.addCleanup(standby.stop)
        self.play_for(1)
        old.stop()
        began = time.monotonic()
        self.play_for(chance.uniform(0, 3))
        standby.ask("postgres", "SELECT pg_promote()")
        self.time_recovery("a failover", began)
        standby.stop()  # and back behind the wires, for the next fault
        standby.port = free_port()
        standby.start()
        self.database, self.save = standby, url_of(standby.port, self.name)
        for server in self.servers:
            server.wire.database = standby

    def busy_server(self, chance):
        return chance.choice([s for s in self.servers if self.who_is_on(s)] or self.servers)

    def stop_past_the_lease(self, chance):
        self.stopped = self.busy_server(chance)
        self.stopped.send_signal(signal.SIGSTOP)
        self.play_for(PAST_THE_LEASE + chance.uniform(0, 2))
        self.stopped.send_signal(signal.SIGCONT)
        self.stopped = None

    def partition(self, chance):
        wire = self.busy_server(chance).wire
        wire.is_cut = True
        self.play_for(chance.uniform(1, 12))
        wire.is_cut = False

    def lose_an_answer(self, chance):
        self.spring_a_trap(chance.choice([PAYS, PAYS, LETS_GO, TAKES_IN]), chance)

    def restart_the_database(self, chance):
        self.database.stop()
        self.play_for(chance.choice([0, 1, 3, PAST_THE_LEASE]))
        self.database.start()

    def close_world(self):
        """Returns the save, once it agrees with itself and with all that the players saw."""
        self.play_until(lambda: all(s.errors().count("error: this server's lease has run out")
                                    == s.errors().count("has a new lease") for s in self.servers),
                        "every server to have a lease")
        for looter in self.looters.values():
            looter.bridge.process.kill()
        for server in self.servers:
            self.finish(server, stop=True)
        self.assertNotIn(".lua", "".join(self.logs + [s.errors() for s in self.servers]))
        save = self.dump()
        held = sum((Counter(player["inventory"]) for player in save["players"]), Counter())
        due = [flag for flag in save["flags"] if "@" not in flag]
        self.assertEqual(Counter(flag[0] for flag in due), Counter(save["saved"]))
        self.assertEqual(held, Counter(gold=len(due), gem=len(save["flags"]) - len(due)))
        self.assertEqual(len(save["players"]), len(self.looters))
        for player in save["players"]:
            looter = self.looters[player["name"]]
            self.assertEqual(player["saved"]["rewards"], player["inventory"]["gold"])
            self.assertEqual((looter.losses[:1], looter.most - Counter(player["inventory"])),
                             ([], Counter()))
        return held + Counter(crossings=sum(one.crossings - 1 for one in self.looters.values()))

    def test_a_server_that_is_cut_off_while_deals_wait_joins_again(self):
        self.open_world()
        self.wait_for_all_to_be_paid()
        for server in self.servers:
            server.wire.is_cut = True
        self.play_until(lambda: all("run out" in s.errors() for s in self.servers), "no leases")
        for server in self.servers:
            server.wire.is_cut = False
        self.wait_for_all_to_be_paid()
        self.close_world()

    def test_nothing_is_lost_or_doubled_and_no_squad_is_in_two_places(self):
        kinds = [self.kill_in_mid_handover, self.stop_past_the_lease, self.partition,
                 self.lose_an_answer, self.restart_the_database, self.cut_in_mid_statement,
                 self.fail_over]
        chance = random.Random(int(os.environ.get("SORTIE_SEED", 1)))
        count = int(os.environ.get("SORTIE_FAULTS", len(kinds)))
        total, self.recoveries = Counter(), Counter()
        faults = [fault for _ in range(count) for fault in chance.sample(kinds, len(kinds))][:count]
        for first in range(0, count, FAULTS_A_WORLD):
            self.open_world()
            for fault in faults[first:first + FAULTS_A_WORLD]:
                self.play_for(chance.uniform(0, 1))
                fault(chance)
                self.wait_for_all_to_be_paid()
            total += self.close_world()
        print(f"{count} faults; {total['gem']} chests, {total['gold']} rewards, "
              f"{total['crossings']} crossings; all were being paid again within",
              ", ".join(f"{most:.1f} s of {fault}" for fault, most in self.recoveries.items()))
        if "SORTIE_FAULTS" in os.environ:  # in the suite, it shares the machine
            self.assertLess(max(self.recoveries.values()), BACK_WITHIN)
        self.assertGreater(min(total["gem"], total["crossings"]), count)


if __name__ == "__main__":
    main()
