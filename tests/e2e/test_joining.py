"""Finding a game on the local network, links, and what a first failed connection says."""
import json
import re
import unittest

from harness import Case, can_unshare, main
from street import Street


@unittest.skipUnless(can_unshare("--net"), "it needs network namespaces")
class OnOneBridge(Case):
    def setUp(self):
        super().setUp()
        self.street = Street(self)

    def host_on(self, host, *options):
        with self.street.on(host):
            server = self.start("server", "--map", "arena", "--seconds", 120, *options)
        self.assertIn("listening", server.stdout.readline(), server.errors())
        return server

    def find_from(self, host):
        with self.street.on(host):
            lines = self.run_program("bot", "--find", "--seconds", 2.5).stdout.splitlines()
        return sorted(map(json.loads, lines), key=lambda game: game["address"])

    def test_one_hosts_and_two_find_it_and_join(self):
        first, second, third = [self.street.add_host(f"10.7.0.{i}/24") for i in (1, 2, 3)]
        password = ["--password-file", self.write("password", "swordfish")]
        self.host_on(third)  # which is not announced
        server = self.host_on(first, "--announce", "--name", "У Петра", *password)
        for count, host in enumerate([second, third]):
            [game] = self.find_from(host)
            self.assertIn(game.pop("ping_ms"), range(1000))
            about = dict(name="У Петра", world="arena", max_players=128, password=True, version=2)
            self.assertEqual(game, {"address": "10.7.0.1:27750", "players": count, **about})
            with self.street.on(host):
                self.bridge(game["address"], "--name", f"p{count}", *password).expect("view")
        self.assertEqual(len(self.find_from(first)), 1)  # though it is heard on loopback too
        [link] = re.findall("friends can join by (.*)", server.errors())
        self.assertRegex(link, "^sortie://10.7.0.1:27750/[0-9a-f]{64}$")
        with self.street.on(second):
            self.bridge(link, "--name", "linked", *password).expect("view")

    def test_a_game_is_told_only_to_the_network_that_it_listens_on(self):
        host = self.street.add_host("10.7.0.1/24", "10.7.0.9/24", "10.8.0.1/24")
        near, far = self.street.add_host("10.7.0.2/24"), self.street.add_host("10.8.0.2/24")
        for port, address in enumerate(["10.7.0.9", "0.0.0.0", "127.0.0.1"], 5000):
            save = self.folder / f"{port}.sqlite"
            self.host_on(host, "--announce", "--bind", address, "--port", port, "--save", save)
        found = [[game["address"] for game in self.find_from(asker)] for asker in (near, far)]
        self.assertEqual(found, [["10.7.0.1:5001", "10.7.0.9:5000"], ["10.8.0.1:5001"]])

    def test_a_name_with_no_address(self):
        with self.street.on(self.street.add_host("10.7.0.1/24")):
            errors = self.run_program("bot", "sortie://nowhere.invalid", status=1).stderr
        self.assertIn("cannot find an IPv4 address for 'nowhere.invalid'", errors)


class Links(Case):
    def test_a_first_connection_is_checked_and_a_remembered_key_is_not_overruled(self):
        server = self.serve("--map", "arena")
        key = re.search("key is (.*)", server.errors())[1]
        right, wrong = [f"sortie://{server.address}/{digits}" for digits in (key, "ab" * 32)]
        known = self.folder / "data/sortie/known_servers"
        staying = ["--stdio", "--seconds", 30]
        order = '{"order": "hold"}'
        self.assert_refused("not the link's", "bot", wrong, *staying, stdin=order, status=1)
        self.assertFalse(known.exists())
        self.assertNotIn("joined", server.errors())
        self.bridge(right).expect("view")
        self.assertEqual(known.read_text(), f"{server.address} {key}\n")
        self.assert_refused("has changed to abab", "bot", wrong, *staying)
        self.assert_refused("was all of it copied?", "bot", right[:-1])

    def test_a_bad_name_for_the_game_is_refused(self):
        options = ["--bind", "127.0.0.1", "--port", 0, "--map", "arena", "--name"]
        for name in ["", "a\nb", "я" * 32]:
            self.assert_refused("1 to 63 bytes", "server", *options, name)


if __name__ == "__main__":
    main()
