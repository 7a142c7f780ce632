"""A real PostgreSQL of the test's own, and a wire to it that can be made to fail."""
import os
import selectors
import socket
import subprocess
import threading
import time
import unittest
from pathlib import Path

PASSWORD = "correct-horse"


def find_programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        raise unittest.SkipTest("it needs Debian's postgresql")
    return found[-1].parent


def not_as_root(*words):
    """PostgreSQL refuses to run as root, and Nomad would take over cgroups."""
    disguise = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
    return [*disguise, *map(str, words)]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def url_of(port, name):
    return f"postgresql://game:{PASSWORD}@127.0.0.1:{port}/{name}?sslmode=disable"


class Database:
    """Use it in a `with`. It listens on loopback alone."""

    def __init__(self, folder):
        self.folder, self.port, self.programs = Path(folder), free_port(), find_programs()
        self.process, self.made = None, 0

    def command(self, program, *words):
        return not_as_root(self.programs / program, *words)

    def __enter__(self):
        (self.folder / "password").write_text(PASSWORD)
        words = ["-D", self.folder / "pg", "-U", "game", "-E", "UTF8", "--locale=C", "--no-sync"]
        words += ["-A", "scram-sha-256", "--pwfile", self.folder / "password"]
        subprocess.run(self.command("initdb", *words), check=True, stdout=subprocess.DEVNULL)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        words = "-D", self.folder / "pg", "-h", "127.0.0.1", "-p", self.port, "-k", ""
        with open(self.folder / "pg.log", "a") as log:
            self.process = subprocess.Popen(self.command("postgres", *words), stderr=log)
        ask = self.command("pg_isready", "-q", "-h", "127.0.0.1", "-p", self.port)
        deadline = time.monotonic() + 60
        while subprocess.run(ask).returncode != 0:
            assert self.process.poll() is None and time.monotonic() < deadline, self.log()
            time.sleep(0.05)

    def stop(self):
        """As a crash does, so that it must replay its log."""
        self.process.send_signal(3)
        self.process.wait()

    def clone(self, folder, port):
        """A standby that has every commit by the time that it is answered."""
        standby = Database(folder)
        standby.port = port
        words = "-D", standby.folder / "pg", "-d", url_of(self.port, "postgres"), "-R", "-c", "fast"
        subprocess.run(self.command("pg_basebackup", *words, "--no-sync"), check=True)
        (standby.folder / "pg/postgresql.auto.conf").write_text(
            f"primary_conninfo = '{url_of(self.port, 'postgres')}'")
        standby.start()
        self.set("synchronous_standby_names", "*")
        while self.ask("postgres", "SELECT sync_state FROM pg_stat_replication") != "sync":
            time.sleep(0.05)
        standby.made = self.made
        return standby

    def set(self, name, value):
        self.ask("postgres", f"ALTER SYSTEM SET {name} = '{value}'")
        self.ask("postgres", "SELECT pg_reload_conf()")

    def log(self):
        return (self.folder / "pg.log").read_text()

    def ask(self, name, statement):
        words = "-XAtq", url_of(self.port, name), "-c", statement
        return subprocess.check_output(self.command("psql", *words), text=True).strip()

    def create(self):
        """Returns the name of a new, empty database."""
        self.made += 1
        self.ask("postgres", f"CREATE DATABASE world{self.made}")
        return f"world{self.made}"


class Wire:
    """A loopback port in front of the database, for one server. Use it in a `with`."""

    def __init__(self, database):
        self.database = database
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.is_cut = self.is_closing = False  # when cut, nothing passes and neither end is told
        self.trap, self.sprung = None, threading.Event()
        self.severs, self.severed = None, []
        self.selector = selectors.DefaultSelector()
        self.selector.register(self.listener, selectors.EVENT_READ)
        self.thread = threading.Thread(target=self.carry, daemon=True)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.is_closing = True
        self.thread.join()
        for end in [key.fileobj for key in self.selector.get_map().values()] + self.severed:
            end.close()
        self.selector.close()

    def set_trap(self, words, commits, action=lambda: None):
        """The next transaction that has those words is cut off at its COMMIT, which gets through
        only if `commits`. No answer comes back, and `action` is called."""
        self.sprung.clear()
        self.trap = {"words": words, "commits": commits, "action": action, "is_seen": False}

    def sever(self, words, may=lambda: True):
        """Half of the next statement that has those words gets through, and then the wire is cut.
        The database never hears of that connection again, even when the wire is mended."""
        self.severs = words, may

    def carry(self):
        while not self.is_closing:
            ready = self.selector.select(0.05)
            if self.is_cut:
                time.sleep(0.05)
                continue
            for key, _ in ready:
                if key.fileobj is self.listener:
                    self.accept()
                elif key.fileobj.fileno() >= 0 and key.fileobj not in self.severed:
                    self.pass_on(key.fileobj, *key.data)

    def accept(self):
        near, _ = self.listener.accept()
        try:
            far = socket.create_connection(("127.0.0.1", self.database.port))
        except OSError:
            return near.close()
        for end, other in (near, far), (far, near):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.selector.register(end, selectors.EVENT_READ, (other, end is near))

    def pass_on(self, source, target, is_question):
        try:
            data = source.recv(1 << 16)
            if is_question and (severs := self.severs) and severs[0] in data and severs[1]():
                target.sendall(data[:len(data) // 2])
                self.severs, self.is_cut = None, True
                self.severed += [self.selector.unregister(end).fileobj for end in (source, target)]
                return
            if data and not (is_question and self.springs_trap(data, target)):
                return target.sendall(data)
        except OSError:
            pass
        for end in source, target:
            self.selector.unregister(end)
            end.close()

    def springs_trap(self, data, target):
        trap = self.trap
        if trap:
            trap["is_seen"] = trap["words"] in data or trap["is_seen"] and b"BEGIN" not in data
        if not (trap and trap["is_seen"] and b"COMMIT\0" in data):
            return False
        self.trap = None
        if trap["commits"]:
            target.sendall(data)
            target.recv(1 << 16)
        trap["action"]()
        self.sprung.set()
        return True
