"""Hosts on one bridge, each in a network namespace from which nothing can leave."""
import subprocess
from contextlib import contextmanager


class Street:
    def __init__(self, case):
        self.case = case
        self.count = 0
        self.hub = self.make_namespace()
        self.ip(self.hub, "link add street type bridge", "link set street up")

    def make_namespace(self):
        command = ["unshare", "--net", "sh", "-c", "echo; read -r _"]
        keeper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.case.enterContext(keeper).stdout.readline()
        return keeper.pid

    def entry(self, host):
        return ["nsenter", f"--net=/proc/{host}/ns/net"]

    def ip(self, host, *lines):
        command = [*self.entry(host), "ip", "-batch", "-"]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)

    def add_host(self, *addresses):
        host = self.make_namespace()
        self.count += 1
        port = f"port{self.count}"
        self.ip(
            self.hub,
            f"link add {port} type veth peer name door netns {host}",
            f"link set {port} master street up",
        )
        added = [f"address add {address} dev door" for address in addresses]
        self.ip(host, "link set lo up", *added, "link set door up")
        state = [*self.entry(host), "ip", "link", "show", "door"]
        self.case.wait_until(lambda: b"state UP" in subprocess.check_output(state), "its link")
        return host

    @contextmanager
    def on(self, host):
        """The case's programs start there, with that host's own files."""
        case, usual = self.case, (self.case.prefix_words, self.case.env)
        home = {f"XDG_{kind}_HOME": str(case.folder / f"{host}") for kind in ["DATA", "CONFIG"]}
        case.prefix_words, case.env = self.entry(host), {**case.env, **home}
        try:
            yield
        finally:
            case.prefix_words, case.env = usual
