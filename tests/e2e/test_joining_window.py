"""Hosting, finding and joining in real windows, and why a first connection failed."""
import json
import re
import socket
import unittest

from harness import ROOT, can_unshare, main
from screen import FIRE, FRIEND, LIT_BUTTON, WARNING, WindowCase
from street import Street

# In a window of 640x480.
HOST, JOIN = (150, 190), (150, 220)
START, TITLE, PASSWORD, ANNOUNCE = (150, 160), (150, 227), (150, 257), (150, 287)
LOOK, FIRST_GAME, SQUAD = (450, 84), (450, 118), (90, 450)


def click(client, *places):
    for place in places:
        client.xdotool("mousemove", *place, "click", 1)


@unittest.skipUnless(can_unshare("--net"), "it needs network namespaces")
class OnOneBridge(WindowCase):
    def setUp(self):
        super().setUp()
        self.street = Street(self)
        self.hosts = [self.street.add_host(f"10.7.0.{i}/24") for i in (1, 2, 3)]

    def open_on(self, host, name, *arguments):
        with self.street.on(host):
            client = self.launch(name, *arguments, size="640x480", LOGNAME=name, USER=name)
        self.wait_to_see(client, LIT_BUTTON if not arguments else WARNING, (320, 240), least=5)
        return client

    def log_of(self, host):
        path = self.folder / f"{host}/sortie/server.log"
        return path.read_text() if path.exists() else ""

    def find_from(self, host):
        with self.street.on(host):
            lines = self.run_program("bot", "--find", "--seconds", 1.2).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def click_on_first_game(self, client):
        click(client, LOOK)
        self.wait_to_see(client, FRIEND, FIRST_GAME, 5, least=1)  # its count of players
        click(client, FIRST_GAME)

    def row_of_first_address(self, client):
        """Its first button has the focus."""

        def lit_rows():
            shown = client.grab()
            return [y for y in range(480) if shown.getpixel((400, y)) == LIT_BUTTON]

        return self.wait_until(lit_rows, "the invitation")[10]

    def test_one_hosts_and_two_find_it_and_join_with_the_mouse_alone(self):
        first, *others = self.hosts
        host = self.open_on(first, "ada")
        click(host, HOST, ANNOUNCE, START)
        row = self.row_of_first_address(host)
        for place, name in zip(others, ["bob", "cyd"]):
            guest = self.open_on(place, name)
            click(guest, JOIN)
            self.click_on_first_game(guest)
            self.wait_until(lambda: f"{name} joined" in self.log_of(first), f"{name} to join")
            self.wait_to_see(guest, FRIEND, SQUAD, 2)
            self.close_window(guest)
            memory = json.loads((self.folder / f"{place}/sortie/client.json").read_text())
            self.assertEqual(memory["recent"], ["10.7.0.1:27750"])

        # What the buttons copy is seen by pasting it into the chat.
        with self.street.on(others[0]):
            listener = self.bridge("10.7.0.1", "--name", "listener")
        listener.expect("view")
        [link] = re.findall("friends can join by (.*)", self.log_of(first))
        click(host, (480, row), (20, 240))
        host.xdotool("key", "Return", "ctrl+v", "Return")
        self.assertEqual(listener.expect("chat")["text"], link)
        host.xdotool("key", "Escape", "Down", "Return", "Return", "Escape")
        host.xdotool("key", "Return", "ctrl+v", "Return")
        self.assertEqual(listener.expect("chat")["text"], "10.7.0.1:27750")

    def test_a_title_a_password_and_a_link_that_is_not_the_hosts(self):
        first, second, _ = self.hosts
        host = self.open_on(first, "ada")
        click(host, HOST, TITLE)
        host.xdotool("type", "--", "--night\tsword fish ")
        click(host, ANNOUNCE, START)
        self.row_of_first_address(host)
        [game] = self.find_from(second)
        self.assertEqual((game["name"], game["password"]), ("--night", True))
        stored = [path for path in (self.folder / f"{first}").rglob("*") if path.is_file()]
        self.assertEqual([path for path in stored if b"sword fish" in path.read_bytes()], [])

        guest = self.open_on(second, "bob", f"sortie://10.7.0.1/{'ab' * 32}")
        self.assertIn("not the link's", guest.errors())
        self.click_on_first_game(guest)
        self.wait_to_see(guest, FIRE, FIRST_GAME, 5, least=1)  # "password"
        guest.xdotool("type", "sword fish")
        guest.xdotool("key", "Return")
        self.wait_until(lambda: "bob joined" in self.log_of(first), "the guest")

    def test_a_name_with_no_address_is_told_in_the_players_language(self):
        with self.street.on(self.hosts[0]):
            errors = self.run_program("client", "nowhere.invalid", "--lang", "ru", status=1).stderr
        self.assertIn(in_russian("host", "nowhere.invalid"), errors)


def in_russian(trouble, subject):
    words = json.loads((ROOT / "client/ui/lang/ru.json").read_text())
    return words[f"trouble.{trouble}"].split("{1}")[0].replace("{0}", subject)


class Failures(WindowCase):
    def test_each_is_told_in_the_players_language(self):
        def join(address, name):
            options = ["--name", name, "--lang", "ru", "--seconds", 30]
            return self.start("client", address, *options, "--screenshot", self.folder / "no.png")

        deaf = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        deaf.bind(("127.0.0.1", 0))
        silent = f"127.0.0.1:{deaf.getsockname()[1]}"
        full = self.serve("--map", "arena", "--max-clients", 1)
        self.bridge(full.address).expect("view")
        changed = full.address.replace("127.0.0.1", "localhost")
        with open(self.folder / "data/sortie/known_servers", "a") as known:
            print(changed, "ab" * 32, file=known)
        cases = dict(no_answer=silent, full=full.address, key=changed)
        for trouble, client in [(name, join(address, name)) for name, address in cases.items()]:
            self.finish(client, status=1)
            self.assertIn(in_russian(trouble, cases[trouble]), client.errors())


if __name__ == "__main__":
    main()
