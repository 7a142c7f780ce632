"""The server's port for browsers, over loopback. ./run browser tries the page itself."""
import gzip
import http.client
import shutil
import socket
import time
import unittest

from harness import BUILD, Case, main
from sharing import SharingCase
from web_player import ACCEPT, BINARY, PING, TEXT, WebPlayer, client, frame, make_certificate
from web_player import read_web_line, serve_web

SAY = 5
FILES = ["index.html", "sortie.js", "sortie.wasm", "sortie.svg", "licences.txt"]


def has_ipv6():
    try:
        return bool(socket.create_server(("::1", 0), family=socket.AF_INET6).close() or True)
    except OSError:
        return False


class WebCase(Case):
    def serve_arena(self, *arguments, **more):
        return serve_web(self, "--map", "arena", *arguments, **more)

    def get(self, server, path, method="GET", **headers):
        line = http.client.HTTPConnection("127.0.0.1", server.web_port)
        self.addCleanup(line.close)
        line.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
        answer = line.getresponse()
        return answer.status, answer.read(), answer.headers

    def addresses(self):
        return {player["name"]: player["address"] for player in self.admin("players")}

    def assert_hangs_up(self, line, within):
        line.settimeout(within)
        try:
            while line.recv(1 << 16):
                pass
        except ConnectionResetError:
            pass


class Page(WebCase):
    def test_it_serves_its_own_files_and_nothing_else_and_an_upgrade_renews_them(self):
        self.programs = self.folder / "bin"
        self.programs.mkdir()
        shutil.copy(BUILD / "bin/sortie-server", self.programs)
        server = self.serve_arena()
        self.assertIn("./run web", server.errors())
        self.assertEqual(self.get(server, "/")[0], 503)
        self.assertIn(b"./run web", self.get(server, "/")[1])
        self.finish(server, stop=True)

        for name in [*FILES, "secret.txt"]:
            self.write(f"share/sortie-web/{name}", f"old {name}")
        self.write("share/sortie-web/sortie.wasm.gz", gzip.compress(b"old sortie.wasm"))
        server = self.serve_arena()
        self.assertEqual(self.get(server, "/?name=ann")[:2], (200, b"old index.html"))
        _, body, headers = self.get(server, "/sortie.wasm", Accept_Encoding="br, gzip")
        self.assertEqual(gzip.decompress(body), b"old sortie.wasm")
        self.assertEqual(headers["Content-Type"], "application/wasm")
        _, body, _ = self.get(server, "/sortie.wasm", Accept_Encoding="gzip;q=0")
        self.assertEqual(body, b"old sortie.wasm")
        known = dict(If_None_Match=headers["ETag"])
        self.assertEqual(self.get(server, "/sortie.wasm", **known)[:2], (304, b""))
        for path in ["/secret.txt", "/../sortie-web/index.html", "/%2e%2e/", "//index.html", "*"]:
            self.assertEqual(self.get(server, path)[0], 404, path)
        self.assertEqual(self.get(server, "/", "POST", Content_Length="999999999")[0], 405)
        self.assertEqual(self.get(server, "/play")[0], 400)
        self.finish(server, stop=True)

        self.write("share/sortie-web/sortie.wasm", "new")
        self.assertEqual(self.get(self.serve_arena(), "/sortie.wasm", **known)[:2], (200, b"new"))

    def test_bad_settings_are_refused_by_name(self):
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        junk = self.write("junk.pem", "junk")
        for words, status, *options in [
            ("needs a port", 2, "--web", "127.0.0.1"),
            ("needs brackets", 2, "--web", "::1:80"),
            ("already in use", 1, "--web", f":{taken}"),
            ("need --web", 2, "--web-proxy", "127.0.0.1"),
            ("not an address in numbers", 2, "--web", ":0", "--web-proxy", "nginx"),
            ("--web-url is like", 2, "--web", ":0", "--web-url", "example.org"),
            ("not a certificate", 2, "--web", ":0", "--web-certificate", junk),
            ("no router can reach", 2, "--open-port"),
        ]:
            usual = ["--bind", "127.0.0.1", "--port", 0, "--map", "arena", "--seconds", 1]
            self.assert_refused(words, "server", *usual, *options, status=status)


class Players(WebCase):
    def test_a_browser_plays_beside_a_native_client_under_the_same_bans(self):
        server = self.serve_arena()
        native = self.bridge(server.address, "--name", "ann")
        native.expect("view")
        player = WebPlayer(self, server.web_port)
        self.assertIn(ACCEPT, player.head)
        self.assertEqual(player.join("bob")[0], client.SNAPSHOT)
        player.send([SAY, "hello", False])
        self.assertEqual(native.expect("chat")["text"], "hello")
        self.admin("ban", "bob")
        self.assertIn("banned", player.expect(client.GOODBYE)[2])
        self.finish(server, stop=True)

    def test_a_name_is_given_back_to_a_new_key(self):
        server = self.serve_arena()
        WebPlayer(self, server.web_port).join("bob")
        refusal = WebPlayer(self, server.web_port).join("BOB")[2]
        [request] = self.admin("requests")
        self.assertEqual((request["name"], request["key"]), ("bob", refusal[-64:]))
        self.admin("rekey", "bob", request["key"])
        self.assertEqual(self.admin("requests"), [])

    @unittest.skipUnless(has_ipv6(), "it needs IPv6")
    def test_ipv6(self):
        server = self.serve_arena(web="[::1]:0")
        WebPlayer(self, server.web_port, "::1").join("bob")
        self.assertRegex(self.addresses()["bob"], r"^\[::1\]:\d+$")

    def test_https(self):
        certificate, key = make_certificate(self.folder)
        server = self.serve_arena("--web-certificate", certificate, "--web-key", key)
        self.assertTrue(server.link.startswith("https://"))
        player = WebPlayer(self, server.web_port, certificate=certificate)
        self.assertEqual(player.join("bob")[0], client.SNAPSHOT)
        self.finish(server, stop=True)
        self.assertIn("stopping", player.expect(client.GOODBYE)[2])

    def test_only_a_trusted_proxy_is_believed_and_its_players_are_limited_as_themselves(self):
        def join(name, forwarded):
            return WebPlayer(self, server.web_port, X_Forwarded_For=forwarded).join(name)

        server = self.serve_arena()
        join("liar", "192.0.2.1")
        self.assertRegex(self.addresses()["liar"], "^127.0.0.1:")
        self.assertIn("--web-proxy", server.errors())
        self.assertEqual(WebPlayer(self, server.web_port, Origin="http://other").status, 403)
        self.finish(server, stop=True)

        server = self.serve_arena("--web-proxy", "10.0.0.9, 127.0.0.1", "--max-per-address", 1)
        join("ann", "198.51.100.1, 192.0.2.1, 10.0.0.9")
        join("bob", "2001:db8::1")
        join("cyd", "2001:db8:0:1::1")
        expected = dict(ann="192.0.2.1:0", bob="[2001:db8::1]:0", cyd="[2001:db8:0:1::1]:0")
        self.assertEqual(self.addresses(), expected)
        for neighbour in ["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::2"]:
            self.assertIn("its limit", join("dan", neighbour)[2])
        statuses = [
            WebPlayer(self, server.web_port, X_Forwarded_For=forwarded).status
            for forwarded in ["192.0.2.7, junk", *["192.0.2.7"] * 80, "192.0.2.8"]
        ]
        self.assertEqual(statuses[:33] + statuses[-1:], [400] + [101] * 33)
        self.assertIn(429, statuses)

    def test_bad_callers_are_cut_off_and_a_slow_reader_gets_no_stale_snapshots(self):
        def call(request):
            line = self.enterContext(socket.create_connection(("127.0.0.1", server.web_port)))
            line.sendall(request)
            return line

        server = self.serve_arena()
        slow = call(b"GET / HTTP/1.1\r\n")
        for request in [b"\1\2 junk\r\n\r\n", b"GET / HTTP/1.1\r\nA: " + b"a" * 40000]:
            self.assert_hangs_up(call(request), 4)
        huge = b"\x82\xff" + (1 << 40).to_bytes(8, "big") + bytes(5)
        unmasked, flood = b"\x82\x01\0", frame(PING, b"") * 3000
        for bad in [frame(TEXT, b"a"), frame(BINARY, b"\x09a"), huge, unmasked, flood]:
            line = WebPlayer(self, server.web_port).socket
            line.sendall(bad)
            self.assert_hangs_up(line, 6)

        sleeper = WebPlayer(self, server.web_port)
        sleeper.join("bob")
        with self.assertRaises(OSError):
            for _ in range(60):
                slow.sendall(b"A: a\r\n")
                time.sleep(0.15)
        woke, stale = self.admin("status")["tick"], 0
        while sleeper.expect(client.SNAPSHOT)[1] < woke:
            stale += 1
        self.assertLess(stale, 30)


class Cluster(SharingCase):
    def test_a_browser_is_told_where_the_other_servers_pages_are(self):
        self.new_save()
        self.make_ring()
        first = read_web_line(self, self.join("a", "--web", ":0"))
        self.enter(first, "ann")
        second = self.join("b", "--web", ":0", "--web-url", "https://b.example/sortie")
        player = WebPlayer(self, read_web_line(self, second).web_port, Origin="http://first")
        self.assertEqual(player.join("bob")[2], first.address)
        self.assertEqual(
            player.notice.split(),
            [first.address, first.link.split("#")[0], second.address, "https://b.example/sortie/"],
        )
        self.assertEqual(WebPlayer(self, first.web_port).join("cyd")[0], client.SNAPSHOT)


if __name__ == "__main__":
    main()
