"""A host and a friend, each behind a home router of their own. For ./run routers."""
import subprocess

from chromium import DAEMONS, Chromium, Tab
from harness import main
from screen import FIRE, LIT_BUTTON, WindowCase
from street import Street

# The street is the internet. miniupnpd refuses the addresses that are kept for examples, so these
# are real ones, as labels only: nothing can leave.
HOME, AWAY = "11.0.0.1", "11.0.0.2"
RULES = """table inet home {
    chain miniupnpd {}
    chain mapped {}
    chain mapped_out {}
    chain arriving { type nat hook prerouting priority -100; jump mapped; }
    chain leaving { type nat hook postrouting priority 100; oifname door masquerade; }
    chain passing {
        type filter hook forward priority 0; policy drop;
        iifname lan accept; ct state established accept; jump miniupnpd;
    }
}"""
SETTINGS = """ext_ifname=door
listening_ip=lan
secure_mode=yes
upnp_table_name=home
upnp_nat_table_name=home
upnp_forward_chain=miniupnpd
upnp_nat_chain=mapped
upnp_nat_postrouting_chain=mapped_out
uuid=00000000-0000-0000-0000-000000000001
"""


class Routers(WindowCase):
    def setUp(self):
        super().setUp()
        self.street = Street(self)
        self.router, self.host = self.add_home(HOME)
        self.friend = self.add_home(AWAY)[1]

    def run_on(self, host, *words, **more):
        return subprocess.check_output([*self.street.entry(host), *words], text=True, **more)

    def add_home(self, address):
        street = self.street
        router, inside = street.add_host(f"{address}/24"), street.make_namespace()
        wire = f"link add lan type veth peer name door netns {inside}"
        street.ip(router, wire, "address add 192.168.1.1/24 dev lan", "link set lan up")
        street.ip(inside, "link set lo up", "address add 192.168.1.20/24 dev door")
        street.ip(inside, "link set door up", "route add default via 192.168.1.1")
        self.run_on(router, "sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward")
        self.run_on(router, "nft", "-f", "-", input=RULES)
        state = "ip", "link", "show", "door"
        self.wait_until(lambda: "state UP" in self.run_on(inside, *state), "its link")
        return router, inside

    def start_router(self, pmp="no", upnp="no", rule="allow"):
        rules = f"enable_natpmp={pmp}\nenable_upnp={upnp}\n{rule} 0-65535 0.0.0.0/0 0-65535\n"
        words = ["-d", "-f", self.write("router.conf", SETTINGS + rules), "-P", self.folder / "pid"]
        command = [*self.street.entry(self.router), DAEMONS / "miniupnpd", *words]
        daemon = self.enterContext(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        self.addCleanup(daemon.kill)
        self.wait_until(lambda: ":1900" in (ports := self.run_on(self.router, "ss", "-lun"))
                        or ":5351" in ports, "the router")
        return daemon

    def mappings(self):
        return self.run_on(self.router, "nft", "list chain inet home mapped").count("dnat")

    def start_host(self, *options):
        with self.street.on(self.host):
            server = self.start("server", "--map", "arena", "--web", "0.0.0.0:27750", *options)
        self.assertIn("listening on", server.stdout.readline())
        return server

    def invite(self):
        with self.street.on(self.host):
            return self.wait_until(
                lambda: (answer := self.admin("invite"))["router"] != "asking" and answer, "news"
            )

    def join_by_each_link(self, server, name):
        public = self.invite()["invitations"][0]
        self.assertEqual((public["public"], public["address"]), (True, f"{HOME}:27750"))
        self.assertIn(f"anywhere can play in a browser at {public['page']} (plain", server.errors())
        with self.street.on(self.friend):
            self.bridge(public["link"], "--name", "native").expect("view")
            tab = Tab(Chromium(self), public["page"].replace("#", "?name=browser#"))
        tab.wait_for_game()
        tab.grab(name)
        for friend in ["native", "browser"]:
            self.assertIn(f"{friend} joined from {AWAY}:", server.errors())
        self.assertEqual(self.mappings(), 2)
        self.finish(server, stop=True)
        self.assertEqual(self.mappings(), 0)

    def test_by_nat_pmp(self):
        self.start_router(pmp="yes")
        self.join_by_each_link(self.start_host("--open-port"), "through-pmp")

    def test_by_upnp(self):
        self.start_router(upnp="yes")
        self.join_by_each_link(self.start_host("--open-port"), "through-upnp")

    def test_a_game_that_is_opened_from_the_menu_has_a_password(self):
        self.start_router(pmp="yes")
        with self.street.on(self.host):
            host = self.launch("opened", size="800x480")
        self.wait_to_see(host, LIT_BUTTON, least=5)
        host.xdotool("key", "Down", "Return", "sleep", 2, "key", *["Down"] * 5, "Return")
        host.xdotool("key", "Down", "Return", "sleep", 1, "key", *["Up"] * 6, "Return")
        self.wait_until(lambda: self.mappings() == 2, "the ports")
        with self.street.on(self.friend):
            refusal = self.run_program("bot", HOME, "--stdio", status=1).stderr
        self.assertIn("needs a password", refusal)
        self.run_on(self.host, "bash", "-c", ": </dev/tcp/::1/27750")
        self.wait_to_see(host, FIRE, (400, 240), 5, least=3)
        self.close_window(host)
        self.assertEqual(self.mappings(), 0)

    def test_a_router_that_has_restarted_is_asked_again(self):
        daemon = self.start_router(pmp="yes")
        self.start_host("--open-port")
        self.assertEqual(self.invite()["router"], "open")
        daemon.kill()
        daemon.wait()
        self.run_on(self.router, "nft", "flush", "chain", "inet", "home", "mapped")
        self.start_router(pmp="yes")
        self.assertEqual(self.mappings(), 0)
        with self.street.on(self.friend):
            self.run_program("bot", HOME, "--seconds", 1, status=1)
        self.wait_until(lambda: self.mappings() == 2, "the renewal")

    def test_nothing_is_opened_unasked_and_each_failure_says_what_to_do(self):
        def try_to_open(state, advice, *options):
            server = self.start_host(*options)
            self.assertEqual((self.invite()["router"], self.mappings()), (state, 0))
            self.finish(server, stop=True)
            self.assertIn(advice, server.errors())

        try_to_open("silent", "forward UDP port 27750 and TCP port 27750", "--open-port")
        daemon = self.start_router("yes", "yes", rule="deny")
        try_to_open("refused", "the router refuses", "--open-port")
        daemon.kill()
        daemon.wait()
        daemon = self.start_router("yes", "yes")
        try_to_open("off", "friends can join by sortie://192.168.1.20:27750/")
        daemon.kill()
        daemon.wait()
        self.street.ip(self.router, "address flush dev door", "address add 100.64.0.9/24 dev door")
        self.start_router("yes", "yes")
        try_to_open("not_public", "no public address", "--open-port")


if __name__ == "__main__":
    main()
