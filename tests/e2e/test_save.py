"""The save, through real servers that are stopped, killed and given a failing disk.

SORTIE_KILLS sets how many times the server is killed.
"""
import os
import queue
import random
import shutil
import sqlite3
import time
from contextlib import closing

from halls import SaveCase
from harness import ROOT, failing_disk, is_near, main, squad_in


class Saves(SaveCase):
    def test_a_restart_feels_like_lag(self):
        options = ["--world", self.make_halls(), "--save", self.save]
        server = self.serve(*options)
        player = self.bridge(server.address, "--name", "Robert'); DROP TABLE flags;--")
        self.assertEqual(self.loot(player, 4.5, 2.5), {"gold": 10, "medkit": 1})
        player.send(order="move", to=[7.5, 2.5])
        self.assertEqual(player.expect("travelled")["map"], "b")
        player.send(order="move", to=[5.5, 4.5])
        player.expect(
            "view",
            lambda view: all(s["state"] == "idle" for s in squad_in(view))
            and is_near(squad_in(view)[0], 5.5, 4.5),
        )
        before = player.view
        self.finish(server, stop=True)
        saved = self.dump()
        self.assertEqual(saved["flags"], ["a/chest@4,2"])
        self.assertEqual(
            [(p["name"], p["map"], p["inventory"]) for p in saved["players"]],
            [("Robert'); DROP TABLE flags;--", "b", before["inventory"])],
        )
        player.expect("reconnecting")
        self.serve(*options, port=server.port)
        after = player.expect("view")
        self.assertEqual((after["map"], after["inventory"]), ("b", before["inventory"]))
        for was, now in zip(squad_in(before), squad_in(after), strict=True):
            self.assertTrue(is_near(now, was["x"], was["y"]))

    def test_version_1_opens_whole_and_flags_of_missing_maps_are_kept(self):
        world = self.make_halls()
        shutil.copy(ROOT / "tests/golden/save-1.sqlite", self.save)
        server = self.serve("--world", world, "--save", self.save)
        key = self.write("scout.key", "11" * 32)
        key.chmod(0o600)
        player = self.bridge(server.address, "--name", "scout", "--identity", key)
        view = player.expect("view")
        self.assertEqual((view["map"], view["inventory"]), ("a", {"gold": 10, "medkit": 1}))
        self.assertEqual([o["key"] for o in view["objects"] if o.get("used")], ["a/chest@4,2"])
        self.assertEqual(self.loot(player, 4.5, 5.5)["gold"], 15)
        self.assertEqual(self.dump()["flags"], ["a/chest@4,2", "a/chest@4,5", "gone/lever"])
        self.assert_refused(
            "belongs to",
            "bot",
            server.address,
            "--stdio",
            "--name",
            "Scout",
            "--seconds",
            5,
            status=1,
            stdin='{"order":"hold"}',
        )

    def test_a_file_that_is_not_ours_to_use_is_refused_and_untouched(self):
        golden = (ROOT / "tests/golden/save-1.sqlite").read_bytes()
        newer = self.write("newer/save", golden)
        foreign = self.write("foreign/save", b"")
        for path, sql in [(newer, "PRAGMA user_version = 99"), (foreign, "CREATE TABLE t (x)")]:
            with closing(sqlite3.connect(path)) as database:
                database.execute(sql)
        for path, words in [
            (newer, "newer Sortie"),
            (foreign, "some other program's"),
            (self.write("text/save", "shopping list"), "not a Sortie save"),
            (self.write("cut/save", golden[:10000]), "corrupt"),
            (self.write("torn/save", golden[:8192] + b"\x55" * 4096 + golden[12288:]), "corrupt"),
        ]:
            before = path.read_bytes()
            self.assert_refused(words, "server", "--bind", "127.0.0.1", "--port", 0, "--save", path)
            self.assert_refused(words, "admin", "dump", path)
            self.assertEqual((path.read_bytes(), list(path.parent.iterdir())), (before, [path]))

    def test_worlds_have_their_own_saves_and_new_game_keeps_the_old(self):
        first, second = self.make_halls("one/world"), self.make_halls("two/world")
        servers = [self.serve("--world", world) for world in (first, second)]
        self.loot(self.bridge(servers[0].address), 4.5, 2.5)
        for more in [], ["--new-game"]:
            self.assert_refused(
                "another server",
                "server",
                "--bind",
                "127.0.0.1",
                "--port",
                0,
                "--world",
                first,
                *more,
            )
        servers[0].kill()
        servers[0].wait()
        self.serve("--world", first, "--new-game")
        saves = self.folder / "data/sortie/saves"
        self.assertEqual([self.dump(path)["flags"] for path in saves.glob("*.sqlite")], [[], []])
        self.assertEqual(
            [self.dump(path)["flags"] for path in saves.glob("*.old1")], [["a/chest@4,2"]]
        )

    def test_a_failing_disk_pays_nothing_and_play_goes_on(self):
        world = self.make_halls()
        for kind, words in [("WRITES", "disk is full"), ("SYNCS", "I/O error")]:
            self.save, switch = self.folder / f"{kind}.sqlite", self.folder / f"{kind}.fail"
            faults = failing_disk(**{f"fail_{kind}": switch})
            server = self.serve("--world", world, "--save", self.save, **faults)
            player = self.bridge(server.address)
            self.loot(player, 4.5, 5.5)
            switch.touch()
            player.send(order="interact", at=[4.5, 2.5])
            self.assertEqual(player.expect("refused")["why"], "not_saved")
            view = player.expect("view")
            self.assertEqual(
                (view["inventory"], view["prompt"]["key"]), ({"gold": 5}, "prompt.open")
            )
            self.assertRegex(server.errors(), f"cannot save: .*{words}")
            switch.unlink()
            self.assertEqual(self.loot(player, 4.5, 2.5), {"gold": 15, "medkit": 1})
            server.kill()
            server.wait()
            self.assertEqual(self.dump()["players"][0]["inventory"], {"gold": 15, "medkit": 1})


class Kills(SaveCase):
    """Each chest holds an item named after it, so that every item can be traced."""

    SPOTS = [(x, y) for x in (2, 4, 6, 8) for y in (2, 5)]

    def check_save(self, heard):
        saved = self.dump()
        held = sorted(
            (item, player["name"], count)
            for player in saved["players"]
            for item, count in player["inventory"].items()
        )
        opened = sorted(flag.split("@")[1].replace(",", "_") for flag in saved["flags"])
        self.assertEqual([(item, count) for item, _, count in held], [(f"c{c}", 1) for c in opened])
        self.assertLessEqual(heard, {(item, name) for item, name, _ in held})
        with closing(sqlite3.connect(f"file:{self.save}?mode=ro", uri=True)) as database:
            self.assertEqual(database.execute("PRAGMA integrity_check").fetchall(), [("ok",)])
        return len(opened)

    def play_and_kill(self, world, chance, heard):
        server = self.serve("--world", world, "--save", self.save)
        players = {name: self.bridge(server.address, "--name", name) for name in ("p", "q", "r")}
        for player in players.values():
            view = player.expect("view")
            leader = squad_in(view)[0]
            shut = [o for o in view["objects"] if o["type"] == "chest" and not o.get("used")]
            shut.sort(key=lambda o: abs(o["x"] - leader["x"]) + abs(o["y"] - leader["y"]))
            for chest in shut:
                player.send(order="interact", at=[chest["x"], chest["y"]], queue=True)
        if chance.random() < 0.5:  # just as the log grows, which is in the middle of a commit
            log = self.save.with_name(self.save.name + "-wal")
            time.sleep(chance.uniform(0, 0.5))
            stamp, deadline = log.stat().st_mtime_ns, time.monotonic() + 2
            while log.stat().st_mtime_ns == stamp and time.monotonic() < deadline:
                pass
        else:
            time.sleep(chance.uniform(0, 1.2))
        server.kill()
        server.wait()
        time.sleep(0.05)
        for name, player in players.items():
            player.process.kill()
            try:
                while line := player.lines.get(timeout=0.02):
                    heard |= {(item, name) for item in line.get("inventory", {})}
                    heard |= {(line["item"], name)} if line["type"] == "gained" else set()
            except queue.Empty:
                pass

    def test_loot_survives_being_killed_at_any_moment(self):
        chests = [
            {"type": "chest", "at": [x + 0.5, y + 0.5], "loot": f"c{x}_{y}:1"}
            for x, y in self.SPOTS
        ]
        world = self.make_world(a=chests)
        chance, heard, total = random.Random(6), set(), 0
        rounds = int(os.environ.get("SORTIE_KILLS", 10))
        for kills in range(1, 4 * rounds):  # a busy machine opens fewer chests between kills
            self.play_and_kill(world, chance, heard)
            opened = self.check_save(heard)
            if kills >= rounds and total + opened >= rounds // 2:
                break
            if opened == len(chests):
                self.save, heard, total = self.folder / f"{kills}.sqlite", set(), total + opened
        else:
            self.fail("too few chests were opened to show anything")
        print(f"{kills} kills, {total + opened} chests opened")


if __name__ == "__main__":
    main()
