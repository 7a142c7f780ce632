"""Minds play a world: in lock-step, as fast as it goes, or over real sockets in real time.

A mind knows only what its player would. `hear(line)` gives it each line of the bridge that is no
view, and `think(view)`, about twice a second of the game's time, returns a list of orders.
"""
import json
import queue
import time

from harness import ROOT, Case

CONTENT = ROOT / "server" / "content"
THINKING_TICKS = 15
TICKS_A_SECOND = 30
EVERYONE = 2**32 - 1
TOLD = {"announced", "ended", "dialogue", "refused", "travelled", "interacted", "gained", "spent"}


class Lockstep:
    """One squad for each mind. `events` has all that has happened, with no fog, for the test."""

    def __init__(self, process, minds):
        self.process, self.minds = process, minds
        self.events, self.views, self.seconds = [], [], 0

    def send(self, **line):
        print(json.dumps(line), file=self.process.stdin)

    def step(self, ticks=THINKING_TICKS):
        self.send(step=ticks)
        self.process.stdin.flush()
        answer = json.loads(self.process.stdout.readline() or "{}")
        assert "views" in answer, (answer, self.process.errors())
        self.events += answer["events"]
        self.views, self.seconds = answer["views"], answer["tick"] / TICKS_A_SECOND
        told = [event for event in answer["events"] if event["type"] in TOLD]
        for squad, (mind, view) in enumerate(zip(self.minds, self.views)):
            for line in answer["maps"] + told:
                if line.get("squad", squad) in (squad, EVERYONE):
                    mind.hear(line)
            for order in mind.think(view):
                self.send(**order, squad=squad)
        self.process.stdin.flush()  # or closing it fails, once the test has ended the program

    def play_until(self, is_done, seconds):
        """False if that much of the game's time was not enough."""
        end = self.seconds + seconds
        while not (self.views and is_done()) and self.seconds < end:
            self.step()
        return bool(is_done())


class Seat:
    """A mind at a bridge."""

    def __init__(self, bridge, mind):
        self.bridge, self.mind, self.returns, self.is_away = bridge, mind, 0, False

    def take_turn(self):
        view = None
        try:
            while line := self.bridge.lines.get_nowait():
                if line["type"] == "view":
                    self.returns += self.is_away
                    view, self.is_away = line, False
                    continue
                if line["type"] == "reconnecting":
                    view, self.is_away = None, True
                self.mind.hear(line)
        except queue.Empty:
            pass
        for order in self.mind.think(view) if view else []:
            self.bridge.send(**order)


class EveningCase(Case):
    def lockstep(self, world, minds, at, seed=1, **more):
        squads = [{"at": at} for _ in minds]
        scenario = {"world": str(world), "seconds": 86400, "seed": seed, "squads": squads, **more}
        path = self.write(f"evening-{seed}.json", json.dumps(scenario))
        return Lockstep(self.start("sim", "play", path), minds)

    def host(self, world, seconds, port=0):
        options = "--world", world, "--save", self.folder / "evening.sqlite", "--snapshot-rate", 6
        return self.serve(*options, "--seconds", seconds + 60, port=port)

    def play_over_sockets(self, world, minds, is_halfway, is_done, seconds):
        """The server is killed, and started again, as soon as `is_halfway()`. Each player must come
        back by itself, and no script may fail. Returns `sortie-admin dump` of the save."""
        began = time.monotonic()
        servers = [self.host(world, seconds)]
        seats = [
            Seat(self.bridge(servers[0].address, "--name", f"bot{i + 1}"), mind)
            for i, mind in enumerate(minds)
        ]
        while len(servers) < 2 or not all(seat.returns for seat in seats) or not is_done():
            self.assertLess(time.monotonic() - began, seconds, servers[-1].errors())
            for seat in seats:
                self.assertIsNone(seat.bridge.process.poll(), seat.bridge.process.errors())
                seat.take_turn()
            if len(servers) < 2 and is_halfway():
                servers[0].kill()
                servers[0].wait()
                servers.append(self.host(world, seconds, servers[0].port))
            time.sleep(THINKING_TICKS / TICKS_A_SECOND)
        self.finish(servers[1], stop=True)
        for server in servers:
            self.assertNotIn(".lua", server.errors())
        print(f"{world}, as {len(minds)}: {time.monotonic() - began:.0f} s")
        return self.admin("dump", self.folder / "evening.sqlite")
