"""Scripts and teams on a real server."""
import json
import os
import queue
import random
import re
import time

from harness import ROOT, main, squad_in
from scripted import ScriptCase

# Each reward is an item named after its flag, and a coin and a count for all who were there.
PAYER = """
sortie.every(0.1, function()
  local number, players = sortie.saved("paid") + 1, sortie.players()
  if #players == 0 then return end
  sortie.deal({to = players[number % #players + 1], once = "r" .. number,
               gives = {["r" .. number] = 1, gold = 1}, adds = {rewards = 1},
               world_adds = {paid = 1}},
              function(saved) if saved then sortie.announce("r" .. number) end end)
end)
"""
TEAMS = [{"name": "red", "spawn": "west"}, {"name": "blue", "spawn": "east"}]
SPAWNS = [{"type": "spawn", "name": "west", "at": [2.5, 5.5]},
          {"type": "spawn", "name": "east", "at": [29.5, 5.5]}]


def lines_left(player):
    try:
        while True:
            yield player.lines.get(timeout=0.02)
    except queue.Empty:
        pass


class ServerCase(ScriptCase):
    def host(self, world, *more):
        return self.serve("--world", world, "--save", self.folder / "save.sqlite", *more)

    def saved(self):
        return self.admin("dump", self.folder / "save.sqlite")


class Kills(ServerCase):
    def play_and_kill(self, world, chance):
        """Returns the rewards that a player was told of."""
        server = self.host(world)
        players = [self.bridge(server.address, "--name", name) for name in "pq"]
        for player in players:
            player.expect("view")
        time.sleep(chance.uniform(0, 0.4))
        if chance.random() < 0.5:  # just as the log grows, which is in the middle of a commit
            log = self.folder / "save.sqlite-wal"
            stamp, deadline = log.stat().st_mtime_ns, time.monotonic() + 2
            while log.stat().st_mtime_ns == stamp and time.monotonic() < deadline:
                pass
        server.kill()
        server.wait()
        self.assertNotIn(".lua", server.errors())
        heard = set()
        for player in players:
            player.process.kill()
            for line in lines_left(player):
                heard |= {*line.get("inventory", {}), line.get("text"), line.get("item")}
        return heard - {None, "gold"}

    def test_rewards_are_neither_lost_nor_doubled(self):
        world, chance, heard = self.make_world(PAYER), random.Random(17), set()
        rounds = int(os.environ.get("SORTIE_KILLS", 8))
        for _ in range(rounds):
            heard |= self.play_and_kill(world, chance)
            save = self.saved()
            due = sorted(f"r{n + 1}" for n in range(save["saved"].get("paid", 0)))
            self.assertEqual(sorted(flag.removeprefix("m/") for flag in save["flags"]), due)
            held = []
            for player in save["players"]:
                gold = player["inventory"].pop("gold", 0)
                self.assertEqual((len(player["inventory"]), player["saved"].get("rewards", 0)),
                                 (gold, gold))
                held += player["inventory"].items()
            self.assertEqual(sorted(held), [(item, 1) for item in due])
            self.assertLessEqual(heard, set(due))
        print(f"{rounds} kills, {len(due)} rewards paid, {len(heard)} heard of")
        self.assertGreater(len(heard), rounds // 2)


class Operating(ServerCase):
    def test_reload_takes_a_script_in_and_the_recording_verifies(self):
        script = """sortie.every(0.2, function()
          sortie.announce("%s")
          sortie.remove(sortie.spawn{at = {math.random(20, 29), 5}, units = "rifle"})
          sortie.give(sortie.players(), "gold:1")
        end)"""
        socket, recording = self.folder / "admin", self.folder / "game.rec"
        server = self.host(self.make_world(script % "one"), "--admin-socket", socket,
                           "--record", recording)
        player = self.bridge(server.address)
        player.expect("announced", lambda line: line["text"] == "one")
        self.write("world/m.lua", "\nsortie.every(")
        refusal = self.run_program("admin", "--socket", socket, "reload", status=1)
        self.assertIn("m.lua:2", refusal.stderr)
        self.write("world/m.lua", script % "two")
        self.run_program("admin", "--socket", socket, "reload")
        player.expect("announced", lambda line: line["text"] == "two")
        player.expect("gained")
        self.finish(server, stop=True)
        self.run_program("sim", "verify", recording)

    def test_a_failure_reaches_the_operator_and_play_goes_on(self):
        server = self.host(self.make_world(
            "sortie.on('entered', function()\nwhile true do end\nend)\n"
            "sortie.on('entered', function() sortie.announce('still here') end)"))
        self.assertEqual(self.bridge(server.address).expect("announced")["text"], "still here")
        self.wait_until(lambda: "m.lua:2" in server.errors(), "the log's line")


class TeamCase(ServerCase):
    def setUp(self):
        super().setUp()
        self.world = self.make_world("", SPAWNS, teams=TEAMS)
        self.server = self.host(self.world)

    def join(self, name, *more):
        player = self.bridge(self.server.address, "--name", name, *more)
        player.team = squad_in(player.expect("view"))[0]["team"]
        return player


class Teams(TeamCase):
    def test_players_are_balanced_or_choose_and_keep_their_team(self):
        players = [self.join("a", "--team", "blue"), self.join("b", "--team", "blue"),
                   self.join("c"), self.join("d")]
        self.assertEqual([player.team for player in players], [1, 1, 0, 0])
        self.assertGreater(squad_in(players[0].view)[0]["x"], 24)
        self.assert_refused("team", "bot", self.server.address, "--stdio", "--name", "e",
                            "--team", "green", status=1)
        self.finish(self.server, stop=True)
        for player in players:
            player.process.kill()
        self.server = self.host(self.world)
        self.assertEqual([self.join(name).team for name in "ab"], [1, 1])

    def test_team_chat_reaches_only_allies_and_enemies_fight(self):
        ann, bob, foe = (self.join(name, "--team", team)
                         for name, team in (("ann", "red"), ("bob", "red"), ("foe", "blue")))
        ann.send(order="say", text="secret", team=True)
        ann.send(order="say", text="hello")
        self.assertEqual((bob.expect("chat")["text"], foe.expect("chat")["text"]),
                         ("secret", "hello"))
        foe.send(order="attack_move", to=[2.5, 5.5])
        ann.expect("killed")

    def test_the_game_stops_only_while_everyone_wants_it_to(self):
        ann, bob = self.join("ann"), self.join("bob")
        ann.send(pause=True)
        self.assertEqual(bob.expect("paused"), {"type": "paused", "wanting": 1, "players": 2})
        bob.expect("view")
        bob.send(pause=True)
        bob.expect("paused", lambda line: line["wanting"] == 2)
        tick = bob.view["tick"]
        time.sleep(1)
        self.assertLessEqual(bob.view["tick"], tick + 1)
        ann.send(pause=False)
        bob.expect("view", lambda view: view["tick"] > tick + 5)


class Tutorial(ScriptCase):
    def setUp(self):
        super().setUp()
        page = (ROOT / "docs/authors/tutorial.md").read_text()
        self.files = dict(re.findall(r"^`([\w.]+)`\n\n```\w+\n(.*?)```", page, re.M | re.S))
        for name, text in self.files.items():
            self.write(f"fort/{name}", text)

    def fort(self, soldiers):
        return self.open(self.scenario(world="fort", squads=[{"soldiers": soldiers}]))

    def play_to_the_end(self, play):
        while not play.step(30)["done"]:
            pass
        self.assertEqual(play.complaints(), [])
        return play.of("ended")

    def test_it_is_short_and_passes_the_check(self):
        self.assertLess(len(self.files["fort.lua"].splitlines()), 60)
        report = self.run_program("map", "check", self.folder / "fort", "--json").stdout
        self.assertEqual(json.loads(report)["warnings"], [])

    def test_a_strong_squad_wins_and_shops(self):
        play = self.fort([{"at": [12.5 + i, 6.5]} for i in range(8)])
        self.assertEqual([end["winner"] for end in self.play_to_the_end(play)], [0])
        self.assertEqual(play.said(), [f"Wave {n} of 5" for n in range(1, 6)])
        play.do(90, order="interact", at=[15.5, 4.5])
        play.do(order="choose", option=1)
        self.assertEqual(play.view["inventory"], {"gold": 125, "medkit": 1})

    def test_a_lone_soldier_is_overrun_and_the_game_starts_again(self):
        play = self.fort([{"at": [16.5, 6.5]}])
        self.assertIn("Overrun in wave", self.play_to_the_end(play)[0]["text"])
        play.step(270)
        self.assertEqual(play.said()[-1], "Wave 1 of 5")
        self.assertEqual(squad_in(play.view)[0]["hp"], 100)


if __name__ == "__main__":
    main()
