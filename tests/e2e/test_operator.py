"""Settings, sortie-admin, metrics and logs, on real servers."""
import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
import unittest
import urllib.error
import urllib.request
from contextlib import closing

from harness import Case, failing_disk, is_near, main, need, squad_in
from halls import HALL, SaveCase

parser = need("prometheus_client.parser")


class Settings(Case):
    def settings(self, text, *flags):
        path = self.write("conf/server.ini", text)
        printed = self.run_program("server", "--config", path, "--print-config", *flags).stdout
        return dict(re.findall(r"^(\w+) = (.*)$", printed, re.M))

    def test_what_is_printed_reads_back_the_same(self):
        printed = self.run_program("server", "--print-config", "--port", 5).stdout
        path = self.write("server.ini", printed)
        self.assertEqual(
            self.run_program("server", "--config", path, "--print-config").stdout, printed
        )
        self.assertIn("\nport = 5\n", printed)

    def test_any_path_that_is_printed_is_read_back_as_the_same_file(self):
        self.spawning = {"cwd": self.folder}
        for name in ["game #2", "a ;b", "it's ", 'say "when"', "no\u00a0break"]:
            printed = self.run_program("server", "--print-config", "--save", name).stdout
            path = self.write("conf/a.ini", printed)
            self.finish(self.serve("--config", path), stop=True)
            self.assertTrue((self.folder / name).exists(), name)
        for name in ["'\"", "x" * 200]:
            self.assert_refused("cannot go in a file", "server", "--print-config", "--save", name)

    def test_files_are_taken_as_people_type_them_and_flags_win(self):
        text = (
            "\ufeff# mine\r\n[ Server ]\r\n  Max-Clients=  9 ; few\r\n\tPORT =\u00a01\r\n"
            "limit_loopback = On\r\nsave = 'my save.sqlite' # here\r\nmap = arena\r\n"
            '[RULES]\r\nweapon range = "6.5"'
        )
        got = self.settings(text, "--port", 2, "--world", "/w")
        wanted = {
            "max_clients": "9",
            "port": "2",
            "limit_loopback": "yes",
            "save": f"{self.folder}/conf/my save.sqlite",
            "world": "/w",
            "map": None,
            "weapon_range": "6.5",
        }
        self.assertEqual({key: got.get(key) for key in wanted}, wanted)

    def test_a_quote_within_a_value_is_a_letter_and_a_heading_may_share_a_line(self):
        for line, key, value in [
            ("save = /srv/bob's.sqlite ; it's mine", "save", "/srv/bob's.sqlite"),
            ('save = /srv/5".sqlite # 5" disk', "save", '/srv/5".sqlite'),
            ("save = '/srv/a ;b' ; it's mine", "save", "/srv/a ;b"),
            ("[server] port = 1234", "port", "1234"),
            ("[server] ; port = 1234", "port", "27750"),
        ]:
            self.assertEqual(self.settings(line)[key].strip("'\""), value, line)

    def test_a_mistake_is_named_with_its_line(self):
        for line, words in [
            ("weapon_range = 7,2", "not '7,2'"),
            ("port = 7,2", "7,2"),
            ("port = 7.2", "7.2"),
            ("port = 70000", "65535"),
            ("weapon_range = 9000", "it must be from"),
            ("max_client = 3", "did you mean max_clients?"),
            ("wepon_range = 3", "did you mean weapon_range?"),
            ("limit_loopback = maybe", "yes or no"),
            ("log_level = loud", "info, warning or error"),
            ("log_format = xml", "text or json"),
            ("new_game = yes", "command line only"),
            ("port", "key = value"),
        ]:
            path = self.write("bad.ini", f"[server]\n\n{line}\n")
            self.assert_refused(words, "server", "--config", path, "--print-config")
            self.assert_refused("bad.ini: line 3: ", "server", "--config", path, "--print-config")

    def test_rules_reach_the_game(self):
        server = self.serve("--config", self.write("a.ini", "map = Arena\nsoldier_hp = 40"))
        self.assertEqual(squad_in(self.bridge(server.address).expect("view"))[0]["hp"], 40)


class Admin(SaveCase):
    def setUp(self):
        super().setUp()
        self.world = self.make_halls()
        self.options = ["--world", self.world, "--save", self.save]
        self.server = self.serve(*self.options)

    def join(self, name, *options):
        player = self.bridge(self.server.address, "--name", name, *options)
        player.expect("view")
        return player

    def assert_kept_out(self, words, name, *options):
        arguments = ["bot", self.server.address, "--stdio", "--name", name, *options]
        errors = self.run_program(*arguments, status=1).stderr
        self.assertIn(words, errors)
        return errors

    def test_status_players_say_and_kick(self):
        player = self.join("Anne")
        self.assertEqual([self.admin("status")[key] for key in ["players", "entities"]], [1, 5])
        self.assertEqual([(p["name"], p["map"]) for p in self.admin("players")], [("Anne", "a")])
        self.admin("say", "back", 'in "5"')
        self.assertEqual(
            player.expect("chat"), {"type": "chat", "name": "[server]", "text": 'back in "5"'}
        )
        self.assert_kept_out("name", "[Server]")
        self.admin("kick", "anne")
        self.finish(player.process, status=1)
        self.assertIn("sent you away", player.process.errors())
        self.assert_refused("is not here", "admin", "kick", "anne", status=1)
        self.assert_refused("no such command", "admin", "kick")
        self.join("Anne")

    def test_a_ban_outlasts_a_crash(self):
        player = self.join("Anne")
        self.admin("ban", "Anne")
        self.finish(player.process, status=1)
        self.server.kill()
        self.server.wait()
        self.server = self.serve(*self.options)
        self.assert_kept_out("banned", "Anne")
        (ban,) = self.admin("ban")
        self.admin("unban", ban["key"])
        self.finish(self.server, stop=True)
        self.server = self.serve(*self.options)
        self.join("Anne")

    def test_a_lost_key_is_replaced_and_progress_comes_back(self):
        goods = self.loot(self.join("Anne"), 4.5, 2.5)
        new = ["--identity", self.folder / "new.key"]
        key = re.search(r"[0-9a-f]{64}|[\w+/-]{43}=?", self.assert_kept_out("key", "Anne", *new))[0]
        self.admin("rekey", "Anne", key)
        self.assertEqual(self.join("Anne", *new).view["inventory"], goods)
        self.assert_kept_out("key", "Anne")
        self.assertEqual([p["key"] for p in self.dump()["players"] if p["name"] == "Anne"], [key])

    def test_flags_are_listed_set_and_cleared(self):
        player = self.join("Anne")
        self.loot(player, 4.5, 2.5)
        self.admin("flags", "set", "b/lever")
        self.assertEqual(self.admin("flags"), ["a/chest@4,2", "b/lever"])
        self.assertEqual(self.admin("flags", "list", "b/"), ["b/lever"])
        self.admin("flags", "clear", "a/chest@4,2")
        self.assertEqual(self.dump()["flags"], ["b/lever"])
        self.assertEqual(self.loot(player, 4.5, 2.5)["gold"], 20)
        self.assert_refused("MAP/NAME", "admin", "flags", "set", "lever")

    def test_a_reload_keeps_flags_and_leaves_nobody_in_a_new_wall(self):
        self.finish(self.server, stop=True)
        self.server = self.serve(*self.options, "--record", self.folder / "game.rec")
        player = self.join("Anne")
        goods = self.loot(player, 4.5, 2.5)
        self.write("world/b.txt", HALL.replace("#.", "#?", 1))
        self.assert_refused("the old world is kept: ", "admin", "reload", status=1)
        self.write("world/b.txt", HALL)
        rows = ["#" * 12, *["####" + "." * 7 + "#"] * 6, "#" * 12]
        self.assertLess(min(soldier["x"] for soldier in squad_in(player.view)), 4)
        self.write("world/a.txt", "\n".join(rows))
        self.assertEqual(self.admin("reload")["maps"], 2)
        tick = self.admin("status")["tick"]
        view = player.expect("view", lambda view: view["tick"] > tick)
        self.assertEqual(len(squad_in(view)), 5)
        self.assertGreaterEqual(min(soldier["x"] for soldier in squad_in(view)), 4.24)
        self.assertEqual((view["inventory"], self.admin("flags")), (goods, ["a/chest@4,2"]))
        self.assertEqual(self.loot(player, 4.5, 5.5)["gold"], 15)
        self.assertEqual(self.admin("stop"), {"done": "stopping"})
        self.finish(self.server)
        verdict = json.loads(self.run_program("sim", "verify", self.folder / "game.rec").stdout)
        self.assertGreater(verdict["ticks"], tick)

    def test_a_bot_that_is_stopped_between_maps_is_not_lost(self):
        bot = self.start("bot", self.server.address, "--count", 1, "--delay-ms", 300)
        self.wait_until(lambda: "1 of 1 playing" in bot.errors(), "the bot to play")
        self.write("world/a.txt", HALL.replace(".#", "##", 1))
        self.admin("reload")
        time.sleep(0.6)  # it has heard of the new map, and its answer is on the way
        self.finish(bot, stop=True)

    def test_a_squad_that_a_reload_walls_in_is_let_out(self):
        player = self.join("Anne")
        player.send(order="move", to=[2.5, 5.5])
        player.expect("view", lambda view: is_near(squad_in(view)[0], 2.5, 5.5))
        rows = [
            "#" * 12,
            *["#" + "." * 10 + "#"] * 2,
            *["####.......#"] * 2,
            "##.#.......#",
            "#" * 12,
        ]
        self.write("world/a.txt", "\n".join(rows))
        self.admin("reload")
        tick = self.admin("status")["tick"]
        player.expect("view", lambda view: view["tick"] > tick)
        self.assertEqual(self.loot(player, 4.5, 5.5), {"gold": 5})

    def test_a_reload_ends_a_dialogue_and_keeps_the_locks_of_a_save_beside_the_maps(self):
        self.finish(self.server, stop=True)
        world = self.make_world(
            os.fsdecode(b"caf\xe9"), a=[{"type": "npc", "at": [4.5, 2.5], "dialogue": "d"}]
        )
        (world / "dialogue").mkdir()
        (world / "dialogue/d.json").write_text(
            '{"nodes": {"n": {"text": "Hi", "answers": [{"text": "Bye"}]}}}'
        )
        self.server = self.serve("--world", world, "--save", world / "save")
        player = self.join("Anne")
        player.send(order="interact", at=[4.5, 2.5])
        self.assertEqual(player.expect("dialogue")["text"], "Hi")
        self.admin("reload")
        self.assertFalse(player.expect("dialogue")["text"])
        with closing(sqlite3.connect(world / "save")) as reader:  # the last one out deletes the log
            reader.execute("SELECT * FROM flags")
        self.assertTrue((world / "save-wal").exists())
        self.assertIn("/caf", self.admin("status")["world"])

    def test_a_failing_disk_shows_in_the_status(self):
        self.finish(self.server, stop=True)
        switch = self.folder / "fail"
        self.server = self.serve(*self.options, **failing_disk(fail_writes=switch))
        for flag in ["a/one", "a/two"]:
            switch.touch()
            self.assert_refused("disk is full", "admin", "flags", "set", flag, status=1)
            self.assertFalse(self.admin("status")["saving"])
            switch.unlink()
            self.admin("flags", "set", flag)
            self.assertTrue(self.admin("status")["saving"])

    def test_a_ban_in_the_file_is_not_lifted_and_a_name_left_keyless_is_told(self):
        self.finish(self.server, stop=True)
        self.server = self.serve(*self.options, "--ban-file", self.write("bans", "ab" * 32))
        self.assert_refused("in the ban file", "admin", "unban", "ab" * 32, status=1)
        self.join("Anne")
        self.join("Bob")
        self.assertEqual(self.admin("rekey", "Anne", "Bob")["left_without_a_key"], "Bob")

    def test_a_cleared_camps_flag_can_be_cleared(self):
        self.finish(self.server, stop=True)
        camp = {"type": "hostile", "at": [7.5, 2.5], "size": 1, "sets": "won"}
        world = self.make_world("camp", a=[{"type": "spawn", "at": [2.5, 2.5]}, camp])
        self.server = self.serve("--world", world)
        player = self.join("Anne")
        self.wait_until(lambda: self.admin("flags") == ["a/won"], "the flag")
        self.admin("flags", "clear", "a/won")
        tick = self.admin("status")["tick"]
        player.expect("view", lambda view: view["tick"] > tick + 70)
        self.assertEqual(self.admin("flags"), [])

    @unittest.skipUnless(os.geteuid() == 0, "it needs to become another user")
    def test_another_user_cannot_use_the_socket_even_if_its_mode_allows(self):
        path = self.folder / "data/sortie/admin.sock"
        self.assertEqual(path.stat().st_mode & 0o777, 0o600)
        shutil.copy(self.programs / "sortie-admin", self.folder)
        for folder in [self.folder, *path.parents[:2]]:
            folder.chmod(0o755)
        self.programs, self.spawning = self.folder, {"user": "nobody"}
        self.assert_refused("Permission denied", "admin", "stop", status=1)
        path.chmod(0o666)
        self.assert_refused("only its owner", "admin", "stop", status=1)
        self.spawning = {}
        self.assertEqual(self.admin("status")["players"], 0)

    def test_a_caller_that_says_nothing_or_nonsense_holds_nobody_up_for_long(self):
        for text in [b"", b"\xff[\n", b'{"a": 1}\n', b"[]\n", b"x" * 100000]:
            caller = self.enterContext(socket.socket(socket.AF_UNIX))
            caller.connect(str(self.folder / "data/sortie/admin.sock"))
            caller.send(text)
        self.join("Anne")
        self.assertEqual(self.admin("status")["players"], 1)


class Backups(SaveCase):
    def test_one_taken_in_a_soak_of_64_opens_and_plays(self):
        objects = {"arena": [{"type": "chest", "at": [5.5, 5.5], "loot": "gold:7"}]}
        world = self.write(
            "w/world.json", json.dumps({"start": "arena", "objects": objects})
        ).parent
        server = self.serve("--world", world)
        self.loot(self.bridge(server.address, "--name", "Anne"), 5.5, 5.5)
        bots = self.start("bot", server.address, "--count", 64, "--seconds", 120)
        self.wait_until(lambda: self.admin("status")["players"] == 65, "the bots")
        copy = self.folder / "it's a copy.sqlite"
        self.admin("backup", copy)
        self.assert_refused(str(copy), "admin", "backup", copy, status=1)
        self.finish(bots, stop=True)
        self.finish(server, stop=True)
        server = self.serve("--world", world, "--save", copy)
        view = self.bridge(server.address, "--name", "Anne").expect("view")
        self.assertEqual(
            (view["inventory"], self.admin("flags")), ({"gold": 7}, ["arena/chest@5,5"])
        )


class Watching(Case):
    def serve_metrics(self, *options, **env):
        server = self.serve("--metrics", "127.0.0.1:0", *options, **env)
        self.site = re.search(r"http://[\d.:]+", server.errors())[0]
        return server

    def fetch(self, page):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(self.site + page, timeout=10) as answer:
                return answer.status, answer.read().decode()
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read().decode()

    def metrics(self):
        families = parser.text_string_to_metric_families(self.fetch("/metrics")[1])
        samples = [sample for family in families for sample in family.samples]
        return {
            " ".join([s.name.removeprefix("sortie_"), *s.labels.values()]): s.value for s in samples
        }

    def test_metrics_count_what_happens(self):
        server = self.serve_metrics("--map", "arena", "--max-clients", 1)
        self.bridge(server.address).expect("view")
        self.run_program("bot", server.address, "--seconds", 1, status=1)
        self.wait_until(lambda: self.metrics()["refusals_total full"] == 1, "the refusal")
        self.wait_until(lambda: self.metrics()["commit_duration_seconds_count"], "a commit")
        metrics = self.metrics()
        self.assertEqual([metrics[name] for name in ["players", "entities", "maps"]], [1, 17, 1])
        for name in ["tick_duration_seconds_count", "sent_bytes_total", "received_bytes_total"]:
            self.assertGreater(metrics[name], 0)
        self.assertEqual(self.fetch("/other")[0], 404)

    def test_the_loss_is_what_the_line_loses(self):
        server = self.serve_metrics("--map", "arena")
        self.start("bot", server.address, "--count", 8, "--loss", 0.3, "--seconds", 60)
        self.wait_until(lambda: self.metrics()["players"] == 8, "the bots")
        self.wait_until(lambda: 0.22 < self.metrics()["packet_loss_ratio"] < 0.38, "the loss")

    @unittest.skipUnless(shutil.which("promtool"), "it needs promtool")
    def test_promtool_accepts_them(self):
        self.serve_metrics()
        page = self.fetch("/metrics")[1]
        subprocess.run(["promtool", "check", "metrics"], input=page, text=True, check=True)

    def test_health_fails_while_the_tick_is_stalled(self):
        switch = self.folder / "stall"
        self.serve_metrics(**failing_disk(stall=switch))
        self.assertEqual(self.fetch("/healthz"), (200, "ok\n"))
        switch.touch()
        self.wait_until(lambda: self.fetch("/healthz")[0] == 503, "the stall")
        switch.unlink()
        self.wait_until(lambda: self.fetch("/healthz")[0] == 200, "recovery")

    def test_logs_are_json_with_levels_and_times_and_a_signal_tells_the_players(self):
        server = self.serve("--log-format", "json")
        player = self.bridge(server.address, "--name", 'a"b\\c')
        player.expect("view")
        server.send_signal(signal.SIGINT)
        began = time.monotonic()
        player.expect("reconnecting")
        self.finish(server)
        print(f"stopped in {time.monotonic() - began:.2f} s")
        lines = [json.loads(line) for line in server.errors().splitlines()]
        self.assertTrue(any('a"b\\c' in line["message"] for line in lines))
        for line in lines:
            self.assertEqual(line["level"], "info")
            self.assertRegex(line["time"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$")
        quiet = self.serve("--log-level", "warning")
        self.finish(quiet, stop=True)
        self.assertEqual(quiet.errors(), "")


if __name__ == "__main__":
    main()
