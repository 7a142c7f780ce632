"""Bad lines and odd hosts. Whatever needs more than one address has a network namespace."""
import subprocess
import time
import unittest

from harness import Case, Tap, can_unshare, main


class BadLines(Case):
    def test_a_bot_whose_first_try_is_lost_tries_again(self):
        """The line goes dead in the handshake, for longer than a first join is given."""
        tap = Tap(self, self.serve("--map", "arena"))
        mended = time.monotonic() + 32
        tap.meddle = lambda datagram: [datagram] * (
            len(tap.captured) <= 4 or time.monotonic() > mended
        )
        self.assertEqual(self.soak(tap.address, "--seconds", 45)["connected"], 1)


@unittest.skipUnless(can_unshare("--net"), "it needs a network namespace")
class OwnNetwork(Case):
    def setUp(self):
        super().setUp()
        command = ["unshare", "--net", "sh", "-c", "echo; read -r _"]
        keeper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.enterContext(keeper).stdout.readline()
        self.prefix_words = ["nsenter", f"--net=/proc/{keeper.pid}/ns/net"]
        self.ip("link set lo up")

    def ip(self, words):
        subprocess.run([*self.prefix_words, "ip", *words.split()], check=True)

    def serve_everywhere(self):
        server = self.start("server", "--map", "arena", "--port", 27750, "--seconds", 120)
        self.assertIn("listening", server.stdout.readline())

    def test_a_hosts_second_address_can_be_joined(self):
        self.serve_everywhere()
        self.assertEqual(self.soak("127.0.0.2", "--seconds", 2)["connected"], 1)


if __name__ == "__main__":
    main()
