"""Keys, names, passwords and a badly behaved client, against the real server."""
import contextlib
import json
import random
import re
import socket
import subprocess
import sys
from pathlib import Path

from harness import ROOT, Case, Tap, main, need

sys.path.append(str(ROOT / "docs" / "examples"))
example = need("client")

HELLO, ORDER, SAY, WELCOME = 1, 3, 5, 32


def connect(server, shake=True, hello=True):
    connection = example.Connection(30)
    # While it keeps its port, no later one can be sent the hang-up that was meant for it.
    vars(server).setdefault("callers", []).append(connection)
    connection.connect("127.0.0.1", server.port)
    if shake:
        connection.handshake()
    if shake and hello:
        connection.send([HELLO, example.VERSION, "raw", True])
        while connection.receive()[0] != WELCOME:
            pass
    return connection


def wait_for_hang_up(connection):
    with contextlib.suppress(example.ClientError):
        while True:
            connection.receive()


def resident_kib(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


class Identity(Case):
    def join(self, server, *arguments):
        self.run_program("bot", server.address, "--stdio", *arguments)

    def assert_turned_away(self, words, server, *arguments):
        self.assert_refused(words, "bot", server.address, "--stdio", *arguments, status=1)

    def test_keys_are_private_files_and_own_their_names(self):
        server = self.serve()
        self.join(server, "--name", "../a b")
        self.join(server, "--name", "../a b")
        keys = sorted((self.folder / "data" / "sortie").rglob("*.key"))
        self.assertEqual([key.name for key in keys], ["%2E%2E%2Fa%20b.key", "server.key"])
        self.assertEqual([key.stat().st_mode & 0o777 for key in keys], [0o600, 0o600])
        self.assert_turned_away(
            "another player", server, "--name", "../a b", "--identity", self.folder / "other.key"
        )
        keys[0].chmod(0o644)
        joined = self.run_program("bot", server.address, "--stdio", "--name", "../a b")
        self.assertIn("chmod 600", joined.stderr)
        damaged = self.write("damaged.key", "1234")
        self.assert_refused(
            "not a key file", "bot", server.address, "--stdio", "--identity", damaged
        )
        self.assertEqual(damaged.read_text(), "1234")

    def test_nameless_clients_get_names_of_their_own_and_a_second_login_takes_over(self):
        server = self.serve()
        first = self.bridge(server.address)
        squad = first.expect("view")["squad"]
        self.assertNotEqual(self.bridge(server.address).expect("view")["squad"], squad)
        self.assertRegex(server.errors(), r"tester joined[^\0]*tester-2 joined")
        self.assertEqual(
            self.bridge(server.address, "--name", "tester").expect("view")["squad"], squad
        )
        self.finish(first.process, status=1)
        self.assertIn("logged in from somewhere else", first.process.errors())

    def test_a_changed_server_key_is_refused_with_what_to_do(self):
        server = self.serve()
        self.join(server)
        self.finish(server, stop=True)
        server = self.serve(port=server.port, XDG_DATA_HOME=str(self.folder / "elsewhere"))
        known = self.folder / "data" / "sortie" / "known_servers"
        self.assert_turned_away(f"delete the line for {server.address} from {known}", server)
        self.assertNotIn("joined", server.errors())
        known.write_text("")
        self.join(server)

    def test_refusals_say_why(self):
        right = self.write("right", "\ufeffopen sesame\r\n")
        server = self.serve("--password-file", self.write("set", "open sesame"), "--max-clients", 1)
        self.assert_turned_away("needs a password", server)
        self.assert_turned_away(
            "wrong password", server, "--password-file", self.write("wrong", "x")
        )
        self.bridge(server.address, "--name", "a", "--password-file", right).expect("view")
        self.assert_turned_away("full", server, "--name", "b", "--password-file", right)
        key = re.search(r"squad 0, key (\w+)", server.errors())[1]
        self.finish(server, stop=True)
        server = self.serve("--ban-file", self.write("bans", f"# a list\n{key}  # a\n"))
        self.assert_turned_away("banned", server, "--name", "a")

    def test_a_client_of_protocol_1_is_told_to_update(self):
        for options in [], ["--password-file", self.write("set", "open sesame")]:
            server = self.serve(*options)
            connection = connect(server, hello=False)
            connection.send([HELLO, 1, "old", "open sesame", False, "en", False, 1, ""])
            words = "the client speaks protocol version 1 and the server version 2"
            self.assertEqual(connection.receive(), [33, 1, f"{words}; update the client"])
            self.finish(server, stop=True)


class Wire(Case):
    def test_the_example_client_kills_a_target(self):
        password = self.write("password", "é" * 64 + "\n")
        server = self.serve("--map", "arena", "--password-file", password)
        done = subprocess.run(
            [
                sys.executable,
                ROOT / "docs/examples/client.py",
                server.address,
                "--password-file",
                password,
            ],
            capture_output=True,
            text=True,
        )
        self.assertRegex(
            done.stdout, r"killed target \d+ after \d+ snapshots, [1-9]\d* of", done.stderr
        )
        self.assertEqual(done.returncode, 0)

    def test_a_capture_shows_no_name_password_or_chat(self):
        password = self.write("password", "SECRET-PASSWORD")
        server = self.serve("--password-file", password)
        taps = [Tap(self, server), Tap(self, server)]
        players = [
            self.bridge(tap.address, "--name", f"SECRET-NAME-{number}", "--password-file", password)
            for number, tap in enumerate(taps)
        ]
        players[1].expect("view")
        players[0].send(order="say", text="SECRET-CHAT")
        self.assertEqual(players[1].expect("chat")["text"], "SECRET-CHAT")
        for tap in taps:
            self.assertGreater(len(tap.captured), 8)
            self.assertNotIn(b"SECRET", b"".join(tap.captured))

    def test_tampered_truncated_and_replayed_packets_are_dropped(self):
        server = self.serve()
        listener = self.bridge(server.address)
        listener.expect("view")
        connection = connect(server)
        once, spoiled, last = (
            connection.seal(b"\x92\x05\xa1" + text) for text in [b"1", b"2", b"3"]
        )
        tampered = spoiled[:11] + bytes([spoiled[11] ^ 4]) + spoiled[12:]
        for packet in [once, once, tampered, spoiled[:-1], spoiled[:9], b"\x92\x05\xa15", last]:
            connection.send_packet(packet)
        connection.send_packet(spoiled, channel=2)
        connection.deadline -= 29.5
        wait_for_hang_up(connection)
        self.assertEqual([listener.expect("chat")["text"] for _ in range(2)], ["1", "3"])

    def misbehave(self, server, chance):
        raw = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        for size in [0, 1, 52, 1400, 5000] * 10:
            raw.sendto(
                chance.choice([b"\x8f\xff", b""]) + chance.randbytes(size),
                ("127.0.0.1", server.port),
            )
        for _ in range(3):
            connect(server, shake=False).send_packet(
                chance.randbytes(32)
            )  # and is never heard again
        connection = connect(server, shake=False)
        connection.send_packet(chance.randbytes(900))
        wait_for_hang_up(connection)
        for message in [b"\xdd\x7f\xff\xff\xff", b"\xdc\xff\xff" * 300, chance.randbytes(200)]:
            connection = connect(server)
            connection.send_packet(connection.seal(message))
            connection.send_packet(connection.seal(b"\xc1"))
            wait_for_hang_up(connection)
        connect(server).send_packet(bytes(100000), channel=2)
        connection = connect(server)
        for _ in range(1500):
            connection.send([ORDER, 0, chance.uniform(0, 48), chance.choice([9, float("nan")])])
        wait_for_hang_up(connection)

    def test_others_play_on_and_memory_stays_flat_while_one_client_misbehaves(self):
        # The sanitizer otherwise holds freed memory back, which would look like growth.
        server = self.serve(ASAN_OPTIONS="quarantine_size_mb=0:thread_local_quarantine_size_kb=0")
        bots = self.start("bot", server.address, "--count", 8, "--seconds", 200, "--json")
        chance = random.Random(1)
        sizes = []
        for _ in range(10):
            self.misbehave(server, chance)
            sizes.append(resident_kib(server))
        self.finish(bots, stop=True)
        report = json.loads(bots.stdout.read())
        self.assertEqual((report["connected"], report["dropped"], report["violations"]), (8, 0, 0))
        self.assertLess(sizes[-1] - sizes[2], 1024, sizes)
        self.assertIn("too many messages", server.errors())
        self.finish(server, stop=True)


if __name__ == "__main__":
    main()
