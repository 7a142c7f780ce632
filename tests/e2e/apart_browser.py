"""The page, played in Chromium with real clicks. For ./run browser."""
import functools
import gzip
import http.server
import json
import math
import shutil
import subprocess
import threading
import time

from chromium import DAEMONS, Chromium, Tab, count
from harness import BUILD, ROOT, is_near, main, squad_in
from screen import FIRE, WARNING, WindowCase
from sharing import PORTAL, SharingCase
from web_player import make_certificate, read_web_line, serve_web

SITE = ROOT / "build/web"
ROOMS = "\n".join(["#" * 20, *["#" + "." * 9 + c + "." * 8 + "#" for c in "####..##"], "#" * 20])
MISSION = {
    "title": "Two rooms",
    "objects": {
        "rooms": [
            {"type": "spawn", "at": [3.5, 2.5]},
            {"type": "hostile", "at": [12.5, 1.5], "units": "rifle:1", "sets": "cleared"},
            {"type": "chest", "at": [17.5, 2.5], "loot": "gold:10", "sets": "opened"},
            {"type": "chest", "at": [3.5, 6.5], "loot": "gold:1", "sets": "first"},
            {"type": "chest", "at": [6.5, 1.5], "loot": "gold:2", "sets": "second"},
        ]
    },
    "objectives": [
        {"text": "Clear the far room", "done": "rooms/cleared"},
        {"text": "Open the chest", "done": "rooms/opened"},
        {"text": "Well done"},
    ],
}
ESCAPE, ENTER = ("Escape", 27), ("Enter", 13)
# As on a network, where a browser offers a page less than it does on loopback.
FAR = "192.0.2.1"
LISTENING = """const Usual = AudioContext;
    window.AudioContext = function () { return window.sound = new Usual(); };"""

# All that the browser keeps, as text. There, a flag is its map and its name run together.
STORED = """new Promise(give => indexedDB.open('sortie').onsuccess = opened => {
    const all = opened.target.result.transaction('files').objectStore('files').getAll();
    all.onsuccess = () => give(all.result.map(file => new TextDecoder().decode(file.bytes)).join());
})"""


def setUpModule():
    subprocess.run(["ip", "address", "add", f"{FAR}/32", "dev", "lo"], check=True)


def pixel(x, y, size=(20, 10)):
    """A map that fits is in the middle of the page."""
    return 400 + (x - size[0] / 2) * 24, 240 + (y - size[1] / 2) * 24


def named(link, name):
    return link.replace("#", f"?name={name}#")


class PageCase(WindowCase):
    def make_mission(self):
        self.write("mission/rooms.txt", ROOMS)
        return self.write("mission/world.json", json.dumps(MISSION)).parent

    def serve_mission(self, *more, web=f"{FAR}:0", **where):
        return serve_web(self, "--world", self.make_mission(), *more, web=web, **where)

    def watch(self, server):
        """Takes squad 0, so that the page's is squad 1."""
        watcher = self.bridge(server.address, "--name", "watcher")
        watcher.expect("view")
        return watcher

    def wait_to_arrive(self, tab, watcher, x, y):
        tab.wait(lambda: any(is_near(s, x, y, 1) for s in squad_in(watcher.view, 1)), "the squad")

    def host_statically(self, folder=SITE):
        class Quiet(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass

        handler = functools.partial(Quiet, directory=folder.parent)
        host = self.enterContext(http.server.ThreadingHTTPServer((FAR, 0), handler))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        self.addCleanup(host.shutdown)
        return f"http://{FAR}:{host.server_port}/{folder.name}/"


class Joining(PageCase):
    def test_by_link_beside_a_native_client_to_the_end_of_a_mission(self):
        server = self.serve_mission("--password-file", self.write("password", "sword fish"))
        options = ["--password-file", self.folder / "password"]
        native = self.open_window(server, "ann", *options)
        tab = Tab(Chromium(self), server.link, script=LISTENING)
        tab.button(3)
        self.assertEqual(tab.run("sound.state"), "suspended")
        tab.click(tab.button(0))
        tab.type("bob")
        tab.run("""addEventListener('copy', event => {
            event.clipboardData.setData('text', 'sword fish'); event.preventDefault(); })""")
        tab.call("Runtime.evaluate", expression="document.execCommand('copy')", userGesture=True)
        tab.click(tab.button(1))
        tab.press("KeyV", 86, key="v", modifiers=2)
        tab.grab("join")
        tab.press(*ENTER)
        tab.wait_for_game()
        self.assertIn(f"bob joined from {FAR}:", server.errors())
        tab.wait(lambda: tab.run("sound.state") == "running", "sound")

        tab.click(pixel(14.5, 4.5), "right")
        tab.wait(lambda: "rooms/cleared" in self.admin("flags"), "the fight")
        tab.grab("fight")
        tab.click(pixel(17.5, 2.5), "right")
        tab.wait(lambda: "rooms/opened" in self.admin("flags"), "the chest")
        tab.button(0)
        tab.grab("debrief")
        self.close_window(native)
        tab.press("F11", 122)
        tab.wait(lambda: tab.run("!!document.fullscreenElement"), "full screen")

    def test_a_minute_hidden_and_a_restart(self):
        server = self.serve_mission()
        browser = Chromium(self)
        tab = Tab(browser, named(server.link, "bob"))
        tab.wait_for_game()
        other = browser.call("Target.createTarget", url="about:blank")["targetId"]
        tab.wait(lambda: tab.run("document.hidden"), "it to be hidden")
        tab.run("requestAnimationFrame(() => window.hasDrawn = true)")
        time.sleep(62)
        self.assertFalse(tab.run("window.hasDrawn"))
        self.assertNotRegex(server.errors(), "lost the connection|is back")
        browser.call("Target.closeTarget", targetId=other)
        tab.call("Page.bringToFront")

        self.finish(server, stop=True)
        tab.wait_to_see(WARNING, least=3)
        tab.grab("stopped")
        server = self.serve_mission(web=f"{FAR}:{server.web_port}")
        tab.wait(lambda: "bob joined" in server.errors(), "it to come back")
        tab.wait(lambda: not count(tab.grab(), WARNING), "the game")
        watcher = self.watch(server)
        tab.click(pixel(7.5, 7.5), "right")
        tab.wait(lambda: any(is_near(s, 7.5, 7.5, 1) for s in squad_in(watcher.view, 0)), "it")

    def test_through_nginx_with_https_as_the_manual_sets_it_up(self):
        server = self.serve_mission("--web-proxy", "127.0.0.1", web="127.0.0.1:8080")
        certificate, key = make_certificate(self.folder, f"IP:{FAR}")
        place = (ROOT / "docs/hosts/browsers.md").read_text().split("```nginx")[1].split("```")[0]
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        settings = f"""daemon off; user root; master_process off; pid pid; events {{}}
            http {{ access_log off; {"".join(f"{kind}_temp_path .;" for kind in kinds)}
                server {{ listen {FAR}:443 ssl; ssl_certificate {certificate};
                    ssl_certificate_key {key}; {place} }} }}"""
        words = ["-p", self.folder, "-e", "stderr", "-c", self.write("nginx.conf", settings)]
        self.addCleanup(self.enterContext(subprocess.Popen([DAEMONS / "nginx", *words])).kill)
        watcher = self.watch(server)
        link = f"https://{FAR}/sortie/?name=bob#{server.link[-64:]}"
        tab = Tab(Chromium(self, "--ignore-certificate-errors"), link, scale=2)
        tab.wait_for_game()
        self.assertIn(f"bob joined from {FAR}:0", server.errors())
        self.assertEqual(tab.run("canvas.width"), 1600)
        tab.click(pixel(7.5, 7.5), "right")
        self.wait_to_arrive(tab, watcher, 7.5, 7.5)
        tab.grab("nginx")

    def test_on_a_tablet(self):
        server = self.serve_mission()
        watcher = self.watch(server)
        tab = Tab(Chromium(self), server.link)
        tab.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)

        def type_and_finish():
            tab.button(50)
            tab.touch([tab.button(12)])
            tab.grab("keypad")
            tab.touch([tab.button(-1)])

        tab.touch([tab.button(0)])
        type_and_finish()
        tab.touch([tab.button(3)])
        tab.wait_for_game()
        self.assertIn("q joined", server.errors())
        tab.touch([pixel(7.5, 7.5)])
        self.wait_to_arrive(tab, watcher, 7.5, 7.5)
        tab.touch([pixel(4, 4), pixel(6, 4)])
        self.assertLess(math.dist(watcher.expect("ping")["at"], (5, 4)), 0.3)

        tab.touch([pixel(2.5, 7.5)], [pixel(2.5, 6)], [pixel(2.5, 4)], hold=0.6)
        self.wait_to_arrive(tab, watcher, 2.5, 7.5)
        tab.touch([(747, 355)])
        tab.grab("commands")
        chat = 18
        tab.touch([tab.button(chat)])
        type_and_finish()
        self.assertEqual(watcher.expect("chat")["text"], "q")
        tab.touch(*([(400 - apart, 240), (400 + apart, 240)] for apart in range(30, 90, 10)))
        tab.grab("pinched")

    def test_a_friend_gets_their_name_back_from_the_hosts_menu(self):
        host = self.launch("ada", size="800x480", LOGNAME="ada")
        host.xdotool("sleep", 3, "key", "Down", "Return", "sleep", 1)
        host.xdotool("key", *["Down"] * 5, "Return", "sleep", 1, "key", *["Up"] * 5, "Return")
        log = self.folder / "data/sortie/server.log"
        self.wait_until(lambda: log.exists() and "ada joined" in log.read_text(), "the host")
        key = log.read_text().split("key is ")[1][:64]
        browser = Chromium(self)
        old = Tab(browser, f"http://127.0.0.1:27750/?name=bob#{key}")
        old.wait_for_game()
        browser.call("Target.closeTarget", targetId=old.target)

        new = Tab(browser, f"http://{FAR}:27750/?name=bob#{key}")
        new.wait(lambda: self.admin("requests"), "the request")
        new.wait_to_see(WARNING, least=3)
        new.grab("name-refused")
        host.xdotool("key", "Escape", "sleep", 3, "key", "Escape", "sleep", 2)
        host.xdotool("key", "Down", "Down", "sleep", 1, "key", "Return")
        self.wait_until(lambda: not self.admin("requests"), "the host to grant it")
        new.click(new.button(3))
        new.wait_for_game()
        self.close_window(host)


class Cluster(SharingCase):
    def test_a_browser_follows_its_squad_to_another_server(self):
        self.new_save()
        self.make_ring()
        first, second = [read_web_line(self, self.join(name, "--web", ":0")) for name in "ab"]
        tab = Tab(Chromium(self), named(first.link, "bob"))
        tab.wait_for_game()
        tab.click(pixel(*PORTAL, size=(12, 8)), "right")
        tab.wait(lambda: self.names_on(second) == {"bob"}, "the handover")
        self.finish(first, stop=True)
        tab.wait_for_game()
        self.assertEqual(self.names_on(second), {"bob"})


class Alone(PageCase):
    def export(self, tab, place, pattern):
        tab.click(place)
        [path] = tab.wait(lambda: list(tab.browser.downloads.glob(pattern)), pattern)
        return path

    def loot(self, tab, flag, x, y):
        tab.wait_for_game()
        tab.click(pixel(x, y), "right")
        tab.wait(lambda: tab.run(f"{STORED}.then(all => all.includes('rooms{flag}'))"), flag)

    def test_the_campaign(self):
        tab = Tab(Chromium(self), self.host_statically())
        tab.button(0)
        tab.grab("start")
        tab.click(tab.button(0))
        tab.click(tab.button(0))
        tab.wait_for_game()
        tab.grab("alone")

    def test_a_dropped_world_goes_on_after_a_reload_and_in_another_browser(self):
        world = shutil.make_archive(self.folder / "mission", "zip", self.make_mission())
        url = self.host_statically()
        tab = Tab(Chromium(self), url)
        tab.button(0)
        tab.drop(world)
        tab.press(*ENTER)
        self.loot(tab, "first", 3.5, 6.5)
        overtaken = Tab(tab.browser, url)
        overtaken.button(0)

        tab.open(url)
        tab.click(tab.button(0))
        self.loot(tab, "second", 6.5, 1.5)
        tab.open(url)
        tab.click(tab.button(4))
        tab.grab("keys-and-saves")
        key = self.export(tab, tab.button(0), "*.key")
        save = self.export(tab, tab.button(1), "*.sqlite")
        [player] = self.admin("dump", save)["players"]
        self.assertEqual(player["inventory"], {"gold": 3})

        overtaken.call("Page.bringToFront")
        overtaken.click(overtaken.button(0))
        overtaken.wait(lambda: "another tab" in overtaken.run("document.body.innerText"), "it")
        overtaken.grab("overtaken")
        self.assertIn("roomssecond", overtaken.run(STORED))

        other = Tab(Chromium(self), url)
        other.button(0)
        for file in [world, key.rename(key.with_name("player (1).key")), save]:
            other.drop(file)
        other.grab("imported")
        other.press(*ESCAPE)
        other.click(other.button(0))
        other.wait_for_game()
        other.wait(lambda: "roomssecond" in other.run(STORED), "the save")

    def test_a_recording_that_is_dropped(self):
        recording = self.folder / "game.rec"
        server = self.serve("--map", "arena", "--record", recording)
        self.soak(server.address, "--count", 2, "--seconds", 3)
        self.finish(server, stop=True)
        tab = Tab(Chromium(self), self.host_statically())
        tab.button(0)
        tab.drop(self.write("notes.txt", "not a recording"))
        tab.wait_to_see(FIRE, least=3)
        tab.grab("not-a-recording")
        tab.drop(recording)
        tab.wait_for_game()
        tab.grab("recording")

    def test_a_plain_message_where_there_is_no_webgl(self):
        tab = Tab(Chromium(self, "--disable-3d-apis"), self.host_statically())
        tab.wait(lambda: "needs WebGL" in (tab.run("document.body?.innerText") or ""), "it")
        tab.grab("no-webgl")


class Costs(PageCase):
    def test_the_download(self):
        names = ["index.html", "sortie.js", "sortie.wasm", "sortie.svg"]
        size = sum(len(gzip.compress((SITE / name).read_bytes())) for name in names)
        print(f"the download is {size / 1e6:.2f} MB")
        self.assertLessEqual(size, 4e6)

    def test_a_frame(self):
        for name in ["frame.js", "frame.wasm"]:
            self.write(f"frame/{name}", (ROOT / "build-web/bin" / name).read_bytes())
        page = "<script>var Module = {print: text => window.cost = +text}</script>"
        self.write("frame/index.html", page + "<script src=frame.js></script>")
        url, browser, turns = self.host_statically(self.folder / "frame"), Chromium(self), []
        for _ in range(3):
            native = float(subprocess.check_output(BUILD / "bin/frame"))
            tab = Tab(browser, url)
            turns.append((tab.wait(lambda: tab.run("window.cost"), "the frames"), native))
        web, native = sorted(turns, key=lambda turn: turn[0] / turn[1])[1]
        print(f"a frame takes {web:.2f} ms, beside {native:.2f} ms: {web / native:.2f} times")
        self.assertLessEqual(web, 3 * native)


if __name__ == "__main__":
    main()
