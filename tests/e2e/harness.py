"""Runs the real programs, on loopback, each test with data folders of its own."""
import importlib
import json
import os
import queue
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SORTIE_BUILD", ROOT / "build"))
CAMPAIGN = ROOT / "server" / "content" / "campaign"
SHARED_DATA = ROOT.parent / "shared" / "data"
PATIENCE = 60  # seconds; only a test that is failing waits this long


def need(module):
    """Skips the whole file where a module is missing, except in CI, which must install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        print(f"skipped: {error}")
        sys.exit(1 if os.environ.get("CI") else 77)


def sanitizers():
    """The flags that a program needs in order to link with this build's library."""
    is_sanitized = "SORTIE_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
    return ["-fsanitize=address,undefined"] * is_sanitized


def failing_disk(**switches):
    """The environment for failing_disk.c, which says what the switches are."""
    return {
        "LD_PRELOAD": str(BUILD / "tests/libfailing_disk.so"),
        "ASAN_OPTIONS": "verify_asan_link_order=0",
        **{f"SORTIE_{name.upper()}": str(path) for name, path in switches.items()},
    }


def can_unshare(*flags):
    return subprocess.run(["unshare", *flags, "true"], capture_output=True).returncode == 0


def main():
    """Exits with ctest's code for "skipped" if nothing could run."""
    result = unittest.main(exit=False, verbosity=2).result
    all_skipped = len(result.skipped) == result.testsRun
    sys.exit(1 if not result.wasSuccessful() else 77 if all_skipped else 0)


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.programs = BUILD / "bin"
        self.spawning = {}  # more for Popen
        self.prefix_words = []  # a program that runs the program
        self.env = {
            key: value
            for key, value in os.environ.items()
            if key not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
        }
        self.env.update(
            XDG_DATA_HOME=str(self.folder / "data"),
            XDG_CONFIG_HOME=str(self.folder / "config"),
            XDG_CACHE_HOME=str(self.folder / "cache"),
            LOGNAME="tester",
            LANGUAGE="en",
            LC_ALL="C.UTF-8",
        )

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def command(self, program, arguments):
        path = self.programs / f"sortie-{program}"
        if program == "client" and not path.exists():
            self.skipTest("the client was not built")
        return [*map(str, [*self.prefix_words, path, *arguments])]

    def environment(self, program, **extra):
        # The system's X11, D-Bus and font libraries keep memory until the process ends.
        leaks = (
            {"ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0"}
            if program == "client"
            else {}
        )
        return {**self.env, **leaks, **extra}

    def run_program(self, program, *arguments, status=0, stdin="", **env):
        done = subprocess.run(
            self.command(program, arguments),
            input=stdin,
            capture_output=True,
            text=True,
            env=self.environment(program, **env),
            timeout=2 * PATIENCE,
            **self.spawning,
        )
        self.assertIn(done.returncode, [0, 1] if status is None else [status], done.stderr)
        return done

    def assert_refused(self, words, program, *arguments, status=2, **more):
        """It must say why in one line."""
        errors = self.run_program(program, *arguments, status=status, **more).stderr
        greeting = ("this server's key", "the save is /")
        lines = [line for line in errors.splitlines() if not any(map(line.count, greeting))]
        self.assertEqual(len(lines), 1, errors)
        self.assertIn(words, lines[0])

    def start(self, program, *arguments, **env):
        errors = self.enterContext(tempfile.TemporaryFile("w+"))
        process = subprocess.Popen(
            self.command(program, arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            env=self.environment(program, **env),
            **self.spawning,
        )
        process.errors = lambda: os.pread(errors.fileno(), 1 << 20, 0).decode()
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0, stop=False):
        if stop:
            process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(2 * PATIENCE), status, process.errors())

    def serve(self, *arguments, port=0, **env):
        server = self.start(
            "server", "--bind", "127.0.0.1", "--port", port, "--seconds", 300, *arguments, **env
        )
        line = server.stdout.readline()
        self.assertRegex(line, r"^listening on 127\.0\.0\.1:\d+\n$", server.errors())
        server.address = line.split()[-1]
        server.port = int(line.split(":")[-1])
        return server

    def soak(self, address, *arguments):
        report = json.loads(self.run_program("bot", address, "--json", *arguments).stdout)
        self.assertEqual((report["dropped"], report["violations"]), (0, 0))
        return report

    def admin(self, *words):
        return json.loads(self.run_program("admin", *words).stdout)

    def bridge(self, address, *arguments):
        return self.bridge_of("bot", address, *arguments)

    def bridge_of(self, program, address, *arguments):
        return Bridge(self.start(program, address, "--stdio", *arguments))

    def wait_until(self, condition, what, patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, f"waited in vain for {what}")
            time.sleep(0.05)
        return result


class Bridge:
    """A player, through sortie-bot --stdio."""

    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        self.view = None  # the newest
        self.tiles = {}  # all that views have said of the ground
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        try:
            for text in self.process.stdout:
                line = json.loads(text)
                self.view = line if line["type"] == "view" else self.view
                self.tiles.update({(x, y): tile for x, y, tile in line.get("ground", [])})
                self.lines.put(line)
        except ValueError:  # the pipe was closed at the end of the test
            pass

    def send(self, **order):
        self.send_text(json.dumps(order))

    def send_text(self, text):
        print(text, file=self.process.stdin, flush=True)

    def expect(self, kind, condition=lambda line: True):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            line = self.lines.get(timeout=PATIENCE)
            if line["type"] == kind and condition(line):
                return line
        raise AssertionError(f"no such {kind} came; {self.process.errors()}")


def squad_in(view, number=None):
    number = view["squad"] if number is None else number
    return [soldier for soldier in view["soldiers"] if soldier["squad"] == number]


def is_near(entity, x, y, within=0.1):
    return (entity["x"] - x) ** 2 + (entity["y"] - y) ** 2 <= within**2


class Tap:
    """A loopback port in front of a server, for one client. It keeps every datagram, and passes on
    whatever `meddle` makes of each."""

    def __init__(self, case, server):
        self.socket = case.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        self.socket.bind(("127.0.0.1", 0))
        self.socket.settimeout(0.05)
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"
        self.server = ("127.0.0.1", server.port)
        self.captured = []
        self.meddle = lambda datagram: [datagram]
        self.stopping = threading.Event()
        thread = threading.Thread(target=self._forward, daemon=True)
        thread.start()
        case.addCleanup(thread.join)
        case.addCleanup(self.stopping.set)

    def _forward(self):
        client = None
        while not self.stopping.is_set():
            try:
                datagram, sender = self.socket.recvfrom(4096)
            except TimeoutError:
                continue
            client = client if sender == self.server else sender
            self.captured.append(datagram)
            for copy in self.meddle(datagram):
                self.socket.sendto(copy, client if sender == self.server else self.server)
