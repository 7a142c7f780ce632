"""Bad lines and odd hosts. Whatever needs more than one address has a network namespace."""
import json
import os
import subprocess
import time
import unittest

from harness import Case, Tap, can_unshare, failing_disk, main

BOTS = int(os.environ.get("SORTIE_BOTS", 60))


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

    def test_a_link_with_room_to_spare_loses_nothing_to_the_send_buffer(self):
        self.assertEqual(self.send_over_a_link(times_its_need=4)[1], 0)

    def test_nor_does_it_when_a_ticks_datagrams_overflow_the_buffer(self):
        small = failing_disk(send_buffer=BOTS * 400)
        self.assertEqual(self.send_over_a_link(times_its_need=4, **small)[1], 0)

    def test_what_too_slow_a_link_loses_is_counted_and_logged(self):
        small = failing_disk(send_buffer=BOTS * 400)
        server, failures = self.send_over_a_link(times_its_need=0.25, **small)
        self.assertGreater(failures, 0)
        self.assertIn("could not be sent: the link is too slow", server.errors())

    def send_over_a_link(self, times_its_need, **env):
        server = self.serve("--map", "arena", "--max-clients", BOTS, "--snapshot-rate", 15,
                            "--metrics", "127.0.0.1:9000", port=27750, **env)

        def metric(name):
            ask = ("import urllib.request as web;"
                   "print(web.urlopen('http://127.0.0.1:9000/metrics').read())")
            page = subprocess.check_output([*self.prefix_words, "python3", "-c", ask], text=True)
            return float(page.split(f"\\nsortie_{name} ")[1].split("\\n")[0])

        def shape(bits):
            for words in ["qdisc replace dev lo root handle 1: htb direct_qlen 100000",
                          f"class add dev lo parent 1: classid 1:1 htb rate {bits} quantum 1500",
                          "qdisc add dev lo parent 1:1 pfifo limit 100000",
                          "filter add dev lo parent 1: u32 match ip sport 27750 0xffff flowid 1:1"]:
                subprocess.run([*self.prefix_words, "tc", *words.split()], check=True)

        bots = self.start("bot", server.address, "--count", BOTS, "--seconds", 200)
        self.wait_until(lambda: metric("players") == BOTS, "the bots")
        before, began = metric("sent_bytes_total"), time.monotonic()
        time.sleep(3)
        need = 8 * (metric("sent_bytes_total") - before) / (time.monotonic() - began)
        shape(round(times_its_need * need))
        time.sleep(BOTS / 25)
        failures = metric("send_failures_total")
        print(json.dumps({"bots": BOTS, "need_mbit": round(need / 1e6, 1), "failures": failures}))
        bots.kill()
        return server, failures


if __name__ == "__main__":
    main()
