"""One world on two servers and a real PostgreSQL."""
import json
import shutil
import time
import urllib.request
from pathlib import Path

import test_save
from database import PASSWORD, free_port, url_of
from harness import ROOT, is_near, main, squad_in
from sharing import PORTAL, SharingCase

LOOPBACK = "--bind", "127.0.0.1", "--port", 0


class TwoServers(SharingCase):
    def setUp(self):
        super().setUp()
        self.make_ring(b=[{"type": "chest", "at": [3.5, 4.5], "loot": "gold:1",
                           "requires": "a/chest@3,2"}])
        self.metrics = f"127.0.0.1:{free_port()}"
        self.a, self.b = self.join("a", "--metrics", self.metrics), self.join("b")

    def wait_for_metric(self, line):
        def is_there():
            with urllib.request.urlopen(f"http://{self.metrics}/metrics") as page:
                return line in page.read().decode().splitlines()

        self.wait_until(is_there, line)

    def test_a_player_is_sent_to_the_right_server_and_a_portal_hands_the_squad_over(self):
        ann = self.enter(self.b, "ann")
        self.assertEqual((self.names_on(self.a), self.names_on(self.b)), ({"ann"}, set()))
        self.assertEqual(self.loot(ann, 3.5, 2.5), {"gem": 1})
        view = self.cross(ann, "b")
        self.assertEqual((view["inventory"], len(squad_in(view))), ({"gem": 1}, 5))
        self.assertTrue(is_near(squad_in(view)[0], 5.5, 2.5, 2))
        self.assertEqual((self.names_on(self.a), self.names_on(self.b)), (set(), {"ann"}))
        self.assertEqual(self.loot(ann, 3.5, 4.5), {"gem": 1, "gold": 1})  # by the other's flag
        self.wait_until(lambda: self.database.ask(self.name, "SELECT name FROM sortie.maps") == "b",
                        "the empty map to be given up")
        self.wait_for_metric("sortie_handovers_total 1")

    def test_a_portal_says_travelled_and_not_reconnecting(self):
        ann = self.enter(self.a, "ann")
        ann.send(order="move", to=PORTAL)
        kinds = []
        while (line := ann.lines.get(timeout=60)).get("map") != "b" or line["type"] != "view":
            kinds.append(line["type"])
        self.assertEqual((kinds.count("travelled"), kinds.count("reconnecting")), (1, 0))

    def test_names_chat_players_kicks_and_bans_are_world_wide(self):
        ann, bob = self.enter(self.a, "ann"), self.enter(self.a, "bob")
        self.cross(bob, "b")
        ann.send(order="say", text="it's ünicode; --")
        chat = bob.expect("chat")
        self.assertEqual((chat["name"], chat["text"]), ("ann", "it's ünicode; --"))
        self.tell(self.b, "say", "closing soon")
        ann.expect("chat", lambda line: line["text"] == "closing soon")
        self.wait_until(lambda: {(p["name"], p["map"]) for p in self.tell(self.a, "players")}
                        == {("ann", "a"), ("bob", "b")}, "the list of players")
        self.assert_refused("belongs to", "bot", self.a.address, "--stdio", "--name", "BOB",
                            "--identity", self.folder / "other.key", "--seconds", 9, status=1,
                            stdin='{"order":"hold"}')
        self.tell(self.b, "kick", "ann")
        self.finish(ann.process, status=1)
        self.tell(self.a, "ban", "bob")
        self.finish(bob.process, status=1)
        self.assert_refused("banned", "bot", self.b.address, "--stdio", "--name", "bob",
                            "--seconds", 9, status=1, stdin='{"order":"hold"}')

    def test_a_key_that_logs_in_twice_has_one_squad(self):
        first = self.enter(self.a, "ann")
        self.cross(first, "b")
        second = self.enter(self.a, "ann")
        self.finish(first.process, status=1)
        self.assertEqual((second.view["map"], len(second.view["soldiers"])), ("b", 5))
        self.assertEqual((self.names_on(self.a), self.names_on(self.b)), (set(), {"ann"}))

    def test_a_server_that_stops_hands_its_players_to_the_other(self):
        ann = self.enter(self.a, "ann")
        self.loot(ann, 3.5, 2.5)
        self.finish(self.a, stop=True)
        self.wait_until(lambda: self.names_on(self.b) == {"ann"}, "the other to take her")
        self.assertEqual(self.cross(ann, "b")["inventory"], {"gem": 1})
        self.assertNotIn("lease has run out", self.a.errors() + self.b.errors())

    def test_a_player_who_waits_to_be_let_in_hears_of_a_new_server(self):
        self.finish(self.b, stop=True)
        time.sleep(0.5)  # for the one that is left to hear of it
        self.a.wire.is_cut = True
        ann = self.bridge(self.a.address, "--name", "ann")
        time.sleep(0.5)  # for her to say hello
        late = self.join("c")
        time.sleep(0.3)  # for it to be ready
        self.a.wire.is_cut = False
        ann.expect("view")
        self.wait_for_metric("sortie_servers 2")
        time.sleep(0.3)  # for the list to reach her
        self.a.kill()
        self.wait_until(lambda: self.names_on(late) == {"ann"}, "her to find the other")

    def test_while_the_database_is_away_play_goes_on_and_loot_is_refused(self):
        ann = self.enter(self.a, "ann")
        self.database.stop()
        ann.send(order="interact", at=[3.5, 2.5])
        why = ann.expect("refused")["why"]
        self.database.start()
        self.assertEqual(why, "not_saved")
        self.wait_until(lambda: "2" == self.database.ask(
            self.name, "SELECT count(*) FROM sortie.ready"), "both to be back")
        self.assertEqual(self.cross(ann, "b")["inventory"], {})
        self.assertEqual(self.loot(ann, 3.5, 2.5), {"gem": 1})

    def test_servers_with_other_files_refuse_to_mix(self):
        other = shutil.copytree(self.world, self.folder / "other")
        for world in other, self.world:
            (world / "c.txt").write_text((world / "c.txt").read_text().replace("#.", "##", 1))
        self.assert_refused("differ from those of the server at", "server", *LOOPBACK,
                            "--world", other, "--save", self.save)
        self.wait_for_metric("sortie_servers 2")
        refusal = self.run_program("admin", "--socket", self.a.socket, "reload", status=1)
        self.assertIn("other servers are playing the old files", refusal.stderr)


class Saves(SharingCase):
    test_a_restart_feels_like_lag = test_save.Saves.test_a_restart_feels_like_lag

    def test_a_save_is_copied_whole_both_ways_and_never_over_another(self):
        file, back = self.folder / "first.sqlite", self.folder / "back.sqlite"
        shutil.copy(ROOT / "tests/golden/save-1.sqlite", file)
        options = "--world", "operations", "--admin-socket", self.folder / "admin"
        server = self.serve(*options, "--save", file)
        self.bridge(server.address, "--name", "Пётр").expect("view", lambda view: view["gauges"])
        self.wait_until(lambda: "saved" in self.dump(file)["players"][-1], "his soldiers")
        self.admin("--socket", options[3], "ban", "scout")
        self.finish(server, stop=True)
        url = self.new_save()
        self.admin("copy", file, url)
        self.admin("copy", url, back)
        self.assertTrue(self.dump(file)["players"][1]["saved"])
        self.assertEqual([self.dump(url), self.dump(back)], [self.dump(file)] * 2)
        for taken in url, back:
            self.assert_refused("already", "admin", "copy", file, taken)
        server = self.serve(*options, "--save", url)
        view = self.bridge(server.address, "--name", "Пётр").expect("view")
        self.assertEqual(view["inventory"], self.dump(file)["players"][1]["inventory"])
        self.assertEqual(self.database.ask(self.name, "SELECT count(*) FROM sortie.bans"), "1")

    def test_new_game_and_restore_keep_the_old_save(self):
        options = "--world", self.make_halls(), "--admin-socket", self.folder / "admin"
        server = self.serve(*options, "--save", self.save)
        self.loot(self.bridge(server.address), 4.5, 2.5)
        self.admin("--socket", options[3], "backup", self.folder / "backup")
        self.assert_refused("another server", "admin", "restore", self.folder / "backup", self.save)
        self.finish(server, stop=True)
        self.finish(self.serve(*options, "--save", self.save, "--new-game"), stop=True)
        self.assertEqual(self.dump()["flags"], [])
        self.assertEqual(self.database.ask(self.name, "TABLE sortie_old1.flags"), "a/chest@4,2")
        self.admin("restore", self.folder / "backup", self.save)
        self.assertEqual(self.dump()["flags"], ["a/chest@4,2"])

    def test_renames_are_carried_out_once(self):
        server = self.serve("--world", self.make_halls(), "--save", self.save)
        self.loot(self.bridge(server.address), 4.5, 2.5)
        self.finish(server, stop=True)
        path = self.folder / "world/world.json"
        swap = {"a/chest@4,2": "a/chest@4,5", "a/chest@4,5": "a/chest@4,2"}
        path.write_text(json.dumps({**json.loads(path.read_text()), "renamed": swap}))
        for _ in range(2):
            self.finish(self.serve("--world", path.parent, "--save", self.save), stop=True)
            self.assertEqual(self.dump()["flags"], ["a/chest@4,5"])

    def test_passwords_stay_out_of_logs_and_process_lists(self):
        server = self.serve("--world", self.make_halls(), "--save", self.save)
        said = [Path(f"/proc/{server.pid}/cmdline").read_text()]
        self.finish(server, stop=True)
        said.append(server.errors())
        for wrong, status in [
            (self.save.replace("game:", "nobody:"), 1),
            (url_of(free_port(), "x"), 1),
            (self.save.replace("game:", "game:a@b/"), 2),
            (self.save + "&nonsense", 2),
        ]:
            for words in ("server", *LOOPBACK, "--save"), ("admin", "dump"):
                said.append(self.run_program(*words, wrong, status=status).stderr)
        for text in said:
            self.assertIn("postgresql://", text)
            self.assertNotIn(PASSWORD, text)


if __name__ == "__main__":
    main()
