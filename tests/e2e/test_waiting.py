"""The tick waits for nobody: not for a reader of its log, its recording or its answers."""
import json
import os
import socket
import sqlite3
import subprocess
from contextlib import closing

from halls import SaveCase
from harness import PATIENCE, ROOT, main


class Waiting(SaveCase):
    def call(self, text):
        caller = self.enterContext(socket.socket(socket.AF_UNIX))
        caller.connect(str(self.folder / "data/sortie/admin.sock"))
        caller.send(text)
        return caller

    def make_full_pipe(self):
        path = self.folder / "pipe"
        os.mkfifo(path)
        self.pipe = self.enterContext(open(os.open(path, os.O_RDWR | os.O_NONBLOCK), "wb", 0))
        while self.pipe.write(b"." * 4096):
            pass
        return path

    def assert_it_plays(self, address):
        player = self.bridge(address)
        first = player.expect("view")["tick"]
        player.expect("view", lambda view: view["tick"] > first + 15)

    def test_a_log_that_nobody_reads_stops_neither_play_nor_stopping(self):
        log = self.enterContext(open(self.make_full_pipe(), "wb"))
        command = self.command("server", ["--bind", "127.0.0.1", "--port", 0, "--seconds", 120])
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env=self.env, text=True)
        )
        self.addCleanup(server.kill)
        self.assert_it_plays(server.stdout.readline().split()[-1])
        server.terminate()
        self.assertEqual(server.wait(PATIENCE), 0)

    def test_a_recording_that_nobody_reads(self):
        os.mkfifo(self.folder / "lonely")
        options = ["--bind", "127.0.0.1", "--port", 0, "--seconds", 1]
        self.assert_refused("lonely", "server", *options, "--record", self.folder / "lonely")
        pipe = self.make_full_pipe()
        self.assert_refused("pipe", "server", *options, "--record", pipe, status=1)
        os.read(self.pipe.fileno(), 4096)
        server = self.serve("--record", pipe)
        while self.pipe.write(b"."):
            pass
        self.assert_it_plays(server.address)
        server.terminate()
        server.wait(PATIENCE)
        self.assertIn("recording", server.errors())

    def test_silent_callers_are_still_waiting_when_the_next_has_been_answered(self):
        self.serve("--map", "arena")
        callers = [self.call(text) for text in [b"", b'["sta', b""]]
        self.assertEqual(self.admin("status")["players"], 0)
        callers[1].send(b'tus"]\n')
        self.assertIn("result", json.loads(callers[1].makefile().read()))

    def test_ticks_pass_while_many_flags_are_listed(self):
        options = ["--world", self.make_halls(), "--save", self.save]
        self.finish(self.serve(*options), stop=True)
        names = [f"f{number}" for number in range(200_000)]
        with closing(sqlite3.connect(self.save)) as database, database:
            database.executemany("INSERT INTO flags VALUES ('a', ?)", zip(names))
        self.serve(*options)
        listing = self.call(b'["flags"]\n')
        ticks = {self.admin("status")["tick"] for _ in range(3)}
        self.assertEqual(len(ticks), 3)
        self.assertEqual(
            json.loads(listing.makefile().read())["result"], sorted(f"a/{name}" for name in names)
        )


class Service(SaveCase):
    def test_it_reports_ready_once_it_can_be_spoken_to(self):
        supervisor = self.enterContext(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        supervisor.bind(str(self.folder / "notify"))
        supervisor.settimeout(PATIENCE)
        options = ["--bind", "127.0.0.1", "--port", 0, "--seconds", 120]
        self.start("server", *options, NOTIFY_SOCKET=str(self.folder / "notify"))
        self.assertEqual(supervisor.recv(99), b"READY=1")
        self.admin("stop")
        self.assertEqual(supervisor.recv(99), b"STOPPING=1")
        self.assertIn("Type=notify", (ROOT / "server/package/sortie-server.service").read_text())

    def test_an_upgrade_restarts_it(self):
        calls = self.folder / "calls"
        self.write("bin/systemctl", f'#!/bin/sh\necho "$@" >>{calls}\n').chmod(0o755)
        path = {"PATH": f"{self.folder}/bin"}
        subprocess.run([ROOT / "server/package/postinst", "configure"], env=path, check=True)
        self.assertEqual(calls.read_text(), "daemon-reload\ntry-restart sortie-server.service\n")


if __name__ == "__main__":
    main()
