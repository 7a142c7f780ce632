"""The two promises: programs made for the release still work, and what it stored still opens."""
import json
import re
import subprocess
import sys

from halls import SaveCase
from harness import ROOT, SHARED_DATA, is_near, main, need, squad_in
from release import PROGRAMS, SOURCE, ReleaseCase
from screen import OWN, TARGET, Image, count_colour

need("dissononce")
need("enet")


def missing(old, new, place=""):
    """The keys of `old` that `new` lacks or gives another type, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            lost
            for key in old
            for lost in (missing(old[key], new[key], f"{place}.{key}") if key in new else [key])
        ]
    if isinstance(old, list) and isinstance(new, list):
        return missing(old[0], new[0], place) if old and new else []
    numbers = {type(old), type(new)} <= {int, float}
    return [] if numbers or type(old) is type(new) else [place]


class Playing(ReleaseCase):
    def assert_shows_a_fight(self, *arguments, units=20):
        picture = self.folder / "seen.png"
        self.run_program("client", *arguments, "--seconds", 2, "--screenshot", picture)
        seen = Image.open(picture).convert("RGB")
        self.assertGreater(count_colour(seen, TARGET, units=units), 50)
        return seen

    def play_across(self, server_is_released):
        with self.released(server_is_released):
            server = self.serve("--map", "arena")
        example = (ROOT if server_is_released else SOURCE) / "docs/examples/client.py"
        said = subprocess.check_output([sys.executable, "-B", example, server.address], text=True)
        self.assertIn("killed target", said)
        with self.released(not server_is_released):
            report = self.soak(server.address, "--count", 8, "--seconds", 4)
            self.assertEqual(report["connected"], 8)
            self.assertGreater(report["kills"], 0)
            self.assertEqual(self.admin("say", "hello"), {"done": "said"})
            self.assertGreater(count_colour(self.assert_shows_a_fight(server.address), OWN), 50)

    def test_released_clients_play_on_todays_server(self):
        self.play_across(False)

    def test_todays_clients_play_on_the_released_server(self):
        self.play_across(True)

    def test_a_released_bot_plays_todays_campaign(self):
        server = self.serve()
        with self.released():
            self.assertEqual(self.soak(server.address, "--count", 4, "--seconds", 3)["lost"], 0)

    def test_recordings_play_in_the_other_client(self):
        for is_released in [True, False]:
            recording = self.folder / f"{is_released}.rec"
            with self.released(is_released):
                server = self.serve("--map", "arena", "--record", recording)
                self.soak(server.address, "--count", 2, "--seconds", 3)
                self.finish(server, stop=True)
            with self.released(not is_released):
                self.assert_shows_a_fight("--replay", recording)
        verdict = subprocess.run(
            self.command("sim", ["verify", self.folder / "True.rec"]), capture_output=True
        )
        self.assertRegex(verdict.stdout + verdict.stderr, rb'"ticks"|made by version 1 of')


class Stored(ReleaseCase, SaveCase):
    def test_a_save_and_its_keys_open_whole_after_a_stop_and_after_a_crash(self):
        world = self.make_halls()
        for name, crashes in [("stopped", False), ("crashed", True)]:
            self.save = self.folder / name
            with self.released():
                server = self.serve("--world", world, "--save", self.save)
                player = self.bridge(server.address, "--name", "Anne")
                goods = self.loot(player, 4.5, 2.5)
                player.send(order="move", to=[7.5, 2.5])
                player.expect("travelled")
                self.admin("ban", "ab" * 32)
                player.process.kill()
                server.kill() if crashes else server.terminate()
                server.wait()
                before = self.dump()
            self.assertEqual(self.dump(), before)
            server = self.serve("--world", world, "--save", self.save, port=server.port)
            view = self.bridge(server.address, "--name", "Anne").expect("view")
            self.assertEqual((view["map"], view["inventory"]), ("b", goods))
            self.assertEqual(len(squad_in(view)), 5)
            self.assertTrue(is_near(squad_in(view)[0], *before["players"][0]["at"]))
            self.assertEqual(self.admin("flags"), ["a/chest@4,2"])
            self.assertEqual([ban["key"] for ban in self.admin("ban")], ["ab" * 32])
            self.finish(server, stop=True)

    def test_settings_mean_what_they_meant(self):
        flags = ["--port", 5, "--save", "/a b/it's #1", "--limit-loopback", "--max-clients", 9]
        with self.released():
            printed = self.run_program("server", "--print-config", *flags).stdout
        path = self.write("old.ini", printed)
        again = self.run_program("server", "--config", path, "--print-config").stdout
        old, new = (set(re.findall(r"^\w+ = .*$", text, re.M)) for text in (printed, again))
        self.assertGreater(len(old), 30)
        self.assertEqual(old - new, set())

    def both(self, program, *arguments):
        with self.released():
            old = self.run_program(program, *arguments).stdout
        return old, self.run_program(program, *arguments).stdout

    def test_worlds_keep_their_walls_and_keys(self):
        campaign = SOURCE / "server/content/campaign"
        maps = [*campaign.glob("*.tmx"), *campaign.glob("*.plan.json")]
        self.assertEqual(len(maps), 4)
        for path in [*maps, SOURCE / "docs/tiled-kit/outpost.tmx", "arena"]:
            self.assertEqual(*self.both("map", "grid", path))
            old, new = map(json.loads, self.both("map", "info", path, "--json"))
            self.assertEqual(missing(old, new), [])
            self.assertEqual(*([o["key"] for o in info["objects"]] for info in (old, new)))
        old, new = map(json.loads, self.both("map", "check", campaign, "--json"))
        self.assertEqual(missing(old, new), [])
        server = self.serve("--world", campaign)
        self.assertEqual(self.bridge(server.address).expect("view")["map"], "arena")
        self.assertNotIn("warning", server.errors().replace("warning: running late", ""))

    def test_scenarios_still_hold_and_their_traces_keep_their_shape(self):
        scenarios = sorted(SOURCE.glob("tests/scenarios/*.json"))
        self.assertEqual(len(scenarios), 2)
        for path in scenarios:
            old, new = (text.splitlines() for text in self.both("sim", "run", path, "--trace", "-"))
            self.assertEqual(len(old), len(new))
            for line in [0, -1]:
                self.assertEqual(missing(json.loads(old[line]), json.loads(new[line])), [])


class Interfaces(ReleaseCase):
    def test_no_flag_or_command_is_gone(self):
        for program in [path.name.removeprefix("sortie-") for path in PROGRAMS.iterdir()]:
            with self.released():
                old = self.run_program(program, "--help").stdout
            new = self.run_program(program, "--help").stdout
            names = r"--[\w-]+|(?<=^  )[a-z]+\b"
            self.assertLessEqual({*re.findall(names, old, re.M)}, {*re.findall(names, new, re.M)})

    def test_no_json_key_is_gone(self):
        answers = []
        for is_released in [True, False]:
            with self.released(is_released):
                server = self.serve("--map", "arena")
                view = self.bridge(server.address).expect("view")
                report = self.soak(server.address, "--seconds", 1)
                players = self.admin("players")
                answers.append(dict(view=view, bot=report, who=players, how=self.admin("status")))
                self.finish(server, stop=True)
        self.assertEqual(missing(*answers), [])
        self.assertEqual(missing({"a": [{"b": 1, "c": 1}]}, {"a": [{"b": "1"}]}), [".a.b", "c"])


class Corrections(ReleaseCase):
    def test_every_wall_of_a_public_map_is_still_one(self):
        for path in [*SHARED_DATA.glob("tiled/**/*.tm[xj]"), *SHARED_DATA.glob("tiled/*/*.json")]:
            with self.released():
                old = subprocess.run(self.command("map", ["grid", path]), capture_output=True)
            if old.returncode == 0:
                new = self.run_program("map", "grid", path).stdout
                tiles = zip(old.stdout.decode(), new, strict=True)
                self.assertEqual(sum(was == "#" != now for was, now in tiles), 0, path)

    def test_a_chest_that_a_tile_offset_now_moves_stays_opened(self):
        options = ["--map", ROOT / "tests/maps/tile-offset.tmx", "--save", self.folder / "save"]
        with self.released():
            server = self.serve(*options)
            self.admin("flags", "set", "tile-offset/chest@1,0")
            self.finish(server, stop=True)
        for _ in range(2):
            server = self.serve(*options)
            (chest,) = self.bridge(server.address).expect("view")["objects"]
            self.assertEqual((chest["x"], chest["used"]), (3.5, True))
            self.finish(server, stop=True)


if __name__ == "__main__":
    main()
