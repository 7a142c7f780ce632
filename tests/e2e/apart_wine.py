"""The zip, under Wine. For ./run wine."""
import json
import re
import shutil
import subprocess
import time
from urllib.request import urlopen

import test_save
from halls import SaveCase
from harness import ROOT, main, squad_in
from screen import FRIEND, OWN, WindowCase
from wine import UNZIPPED, OnWindows, start_wine

setUpModule = start_wine


class UnitTests(OnWindows, SaveCase):
    def test_each(self):
        programs = sorted(ROOT.glob("build-windows/tests/test_unit_*.exe"))
        self.assertGreater(len(programs), 20)
        env = {**self.env, "WINEPATH": str(UNZIPPED / "bin")}
        for program in programs:
            with self.subTest(program.name):
                done = subprocess.run(["wine", program], capture_output=True, text=True, env=env)
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertIn("PASSED", done.stderr)


class Kills(OnWindows, test_save.Kills):
    pass


class Files(OnWindows, SaveCase):
    def test_a_save_and_keys_move_to_linux_and_back(self):
        world, name = self.make_halls("мой мир"), "Пётр"
        server = self.serve("--world", world, "--save", self.save)
        player = self.bridge(server.address, "--name", name)
        self.assertEqual(self.loot(player, 4.5, 5.5)["gold"], 5)
        self.assertEqual([player["name"] for player in self.admin("players")], [name])
        self.admin("backup", "копия.sqlite")
        self.assertEqual(self.dump(self.folder / "копия.sqlite")["flags"], ["a/chest@4,5"])
        self.assert_refused("another server", "server", "--port", 0, "--bind", "127.0.0.1",
                            "--save", self.save)
        self.finish(server, stop=True)
        player.process.kill()  # or it would come back, and take the squad from the Linux client
        self.assertNotIn("warning", server.errors())

        keys = sorted(self.app_data.rglob("*.key"))
        self.assertEqual([key.name for key in keys], [f"{name}.key", "server.key"])
        # Wine gives the Unix group whatever an access list gives the user.
        self.assertEqual([key.stat().st_mode & 0o007 for key in keys], [0, 0])
        shutil.copytree(self.app_data / "Sortie", self.folder / "data/sortie")
        for key in (self.folder / "data").rglob("*.key"):
            key.chmod(0o600)  # as the manual says to
        options = ["--bind", "127.0.0.1", "--port", server.port, "--world", world]
        linux = self.start("linux-server", *options, "--save", self.save, "--seconds", 120)
        linux.stdout.readline()
        player = self.bridge_of("linux-bot", server.address, "--name", name)
        self.assertEqual(self.loot(player, 4.5, 2.5)["gold"], 15)
        self.finish(linux, stop=True)
        player.process.kill()

        server = self.serve("--world", world, "--save", self.save)
        view = self.bridge(server.address, "--name", name).expect("view")
        self.assertEqual(view["inventory"], {"gold": 15, "medkit": 1})
        self.admin("stop")
        self.finish(server)
        self.serve("--world", world, "--save", self.save, "--new-game")
        self.assertEqual(self.dump()["flags"], [])
        self.assertEqual(len(self.dump(self.folder / "save.sqlite.old1")["flags"]), 2)

    def test_a_port_in_use_metrics_and_a_name_that_is_a_devices(self):
        server = self.serve("--map", "arena", "--metrics", "127.0.0.1:0")
        options = ["--bind", "127.0.0.1", "--port", server.port]
        self.assert_refused("already in use", "server", *options, status=1)
        self.bridge(server.address, "--name", "Con").expect("view")
        self.assertTrue((self.app_data / "Sortie/players/%63%6F%6E.key").exists())
        page = re.search(r"http://\S+", server.errors())[0]
        self.wait_until(lambda: b"sortie_players 1" in urlopen(page).read(), "a player to count")

    def test_each_system_finds_the_others_game(self):
        for line in ["link add near type veth peer name far", "address add 10.7.0.1/24 dev near",
                     "link set far up", "link set near up"]:
            subprocess.run(["ip", *line.split()], check=True)
        self.addCleanup(subprocess.run, "ip link delete near".split())
        for host, asker in [("server", "linux-bot"), ("linux-server", "bot")]:
            server = self.start(host, "--announce", "--bind", "10.7.0.1", "--name", "У Петра",
                                "--seconds", 120)
            server.stdout.readline()
            game = json.loads(self.run_program(asker, "--find", "--seconds", 3).stdout)
            self.assertEqual((game["name"], game["address"]), ("У Петра", "10.7.0.1:27750"))
            link = re.search(r"sortie://\S+", server.errors())[0]
            self.bridge_of(asker, link, "--name", "finder").expect("view")
            self.finish(server, stop=True)
            for known in self.folder.rglob("known_servers"):
                known.unlink()


class Playing(OnWindows, WindowCase):
    def test_with_a_linux_client_on_a_linux_server(self):
        options = ["--bind", "127.0.0.1", "--port", 0, "--seconds", 200]
        server = self.start("linux-server", *options)
        address = server.stdout.readline().split()[-1]
        observer = self.bridge_of("linux-bot", address, "--name", "observer")
        observer.expect("view")
        windows = self.launch("windows", address, "--name", "Пётр", program="launcher")
        self.wait_until(lambda: "Пётр joined" in server.errors(), "it to join")
        linux = self.launch("linux", address, "--name", "ann", program="linux-client")
        for client in windows, linux:
            self.wait_to_see(client, OWN)
            self.wait_to_see(client, FRIEND)
        before = self.leader_of(observer)
        windows.xdotool("mousemove", 800, 360, "click", 3)
        self.wait_until(lambda: squad_in(observer.view, 1)[0]["x"] > before["x"] + 2, "it to walk")
        for client in windows, linux:
            client.grab().save(client.picture)

    def test_alone_from_a_double_click(self):
        client = self.launch("alone", program="launcher")
        log = self.app_data / "Sortie/server.log"

        def has_joined():
            client.xdotool("mousemove", 5, 5, "click", 1, "key", "Return")
            time.sleep(2)
            return log.exists() and "joined" in log.read_text()

        self.wait_until(has_joined, "its own server to be joined")
        self.wait_to_see(client, OWN)
        client.grab().save(client.picture)
        self.assertTrue((self.app_data / "Sortie/saves/campaign.sqlite").exists())


if __name__ == "__main__":
    main()
