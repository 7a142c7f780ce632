"""Nothing that an operator had is lost by a restart, a move or an upgrade."""
import json
import sqlite3
from contextlib import closing

from halls import SaveCase
from harness import main

BRIEFLY = "--bind", "127.0.0.1", "--port", 0, "--seconds", 0.1


class Losses(SaveCase):
    def test_a_crashs_recording_is_kept_and_a_live_one_is_not_touched(self):
        path = self.folder / "run.rec"
        server = self.serve("--map", "arena", "--record", path)
        self.assert_refused("another server is recording", "server", *BRIEFLY, "--map", "arena",
                            "--save", self.folder / "other", "--record", path)
        self.bridge(server.address).expect("view", lambda view: view["tick"] > 70)
        server.kill()
        server.wait()
        crashed = path.read_bytes()
        for _ in range(2):
            self.run_program("server", *BRIEFLY, "--map", "arena", "--record", path)
        self.assertEqual((self.folder / "run.old1.rec").read_bytes(), crashed)
        for name in "run.rec", "run.old1.rec", "run.old2.rec":
            self.run_program("sim", "verify", self.folder / name)

    def ban_ann_from(self, world):
        server = self.serve("--world", world)
        self.bridge(server.address, "--name", "ann").expect("view")
        self.admin("ban", "ann")
        self.finish(server, stop=True)

    def banned_from(self, world, *more):
        server = self.serve("--world", world, *more)
        names = [ban["name"] for ban in self.admin("ban")]
        self.finish(server, stop=True)
        return names

    def test_a_world_that_is_moved_or_renamed_keeps_its_save(self):
        world = self.make_halls()
        self.ban_ann_from(world)
        (self.folder / "elsewhere").mkdir()
        world = world.rename(self.folder / "elsewhere/world")
        self.assertEqual(self.banned_from(world), ["ann"])
        world = world.rename(self.folder / "renamed")
        self.assertEqual(self.banned_from(world), ["ann"])
        self.assertEqual(self.banned_from(self.make_halls()), [])
        self.assertEqual(self.banned_from(world), ["ann"])

    def test_a_link_to_where_it_has_gone_is_the_same_world(self):
        world = self.make_halls()
        self.ban_ann_from(world)
        world.symlink_to(world.rename(self.folder / "big"))
        self.write("big/loot.json", "{}")
        self.assertEqual(self.banned_from(world), ["ann"])

    def test_a_world_that_is_only_like_one_that_has_gone_must_be_asked_about(self):
        world = self.make_halls("ann/world")
        self.ban_ann_from(world)
        world = world.rename(self.folder / "ann/castle")
        for name in "bob/world", "bob/keep":
            other = self.make_halls(name)
            self.write(f"{name}/loot.json", "{}")
            self.assert_refused("may be one that was moved", "server", *BRIEFLY, "--world", other)
            self.assertEqual(self.banned_from(other, "--new-game"), [])
        self.assertEqual(self.banned_from(world), ["ann"])

    def test_one_that_may_have_moved_from_an_older_sortie_is_not_started_empty(self):
        world = self.make_halls("old/world")
        self.ban_ann_from(world)
        next(self.folder.glob("data/sortie/saves/*.world")).unlink()
        world = world.rename(self.folder / "world")
        self.assert_refused("may be one that was moved", "server", *BRIEFLY, "--world", world)
        self.assertEqual(self.banned_from(world, "--new-game"), [])

    def test_a_full_save_says_so_and_a_name_can_be_forgotten_to_make_room(self):
        options = "--world", self.make_halls(), "--save", self.save
        server = self.serve(*options)
        self.loot(self.bridge(server.address, "--name", "ann"), 4.5, 2.5)
        self.assert_refused("kick them first", "admin", "forget", "ann", status=1)
        self.finish(server, stop=True)
        with closing(sqlite3.connect(self.save)) as save, save:
            save.executemany("INSERT INTO players VALUES (?, ?, ?, '', '{}')",
                             [(n, n.to_bytes(32), f"n{n}") for n in range(2, 65537)])
        server = self.serve(*options)
        self.assert_refused("limit of 65536 names", "bot", server.address, "--stdio", "--name",
                            "bob", status=1)
        self.wait_until(lambda: "sortie-admin forget" in server.errors(), "the warning")
        self.admin("forget", "ann")
        view = self.bridge(server.address, "--name", "bob").expect("view")
        self.finish(server, stop=True)
        players = self.dump()["players"]
        self.assertEqual((len(players), players[0]["name"], players[0]["inventory"],
                          view["inventory"]), (65536, "bob", {}, {}), json.dumps(players[0]))


if __name__ == "__main__":
    main()
