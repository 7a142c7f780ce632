"""What the releases stored still opens, and what they printed keeps its shape.

In tests/golden, each release's archive has files that it made or shipped, and its JSON has what it
said of them.
"""
import hashlib
import json
import re
import shutil
import subprocess
import tarfile
import tempfile

from database import Database, url_of
from halls import SaveCase
from harness import CAMPAIGN, ROOT, SHARED_DATA, is_near, main, squad_in
from screen import OWN, Image, count_colour

GOLDEN = ROOT / "tests/golden"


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


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class ReleaseCase(SaveCase):
    def setUp(self):
        super().setUp()
        self.old = self.folder / "old"
        self.said = json.loads((GOLDEN / f"release-{self.version}.json").read_text())
        with tarfile.open(GOLDEN / f"release-{self.version}.tar.xz") as archive:
            archive.extractall(self.old)
        shutil.copytree(self.old / "data", self.folder / "data/sortie")

    def ask(self, program, *arguments):
        return json.loads(self.run_program(program, *arguments).stdout)

    def assert_opens_whole(self, name):
        before = self.said["dumps"][name]
        self.assertEqual(self.dump(), before)
        server = self.serve("--world", self.old / "halls", "--save", self.save)
        known = (self.old / "data/known_servers").read_text().splitlines()[-1]
        self.write("data/sortie/known_servers", re.sub(r"[\d.]+:\d+", server.address, known))
        view = self.bridge(server.address, "--name", "Anne").expect("view")
        self.assertEqual((view["map"], view["inventory"]), ("b", {"gold": 10, "medkit": 1}))
        self.assertEqual(len(squad_in(view)), 5)
        self.assertTrue(is_near(squad_in(view)[0], *before["players"][0]["at"]))
        self.assertEqual(self.admin("flags"), ["a/chest@4,2"])
        self.assertEqual([ban["key"] for ban in self.admin("ban")], ["ab" * 32])
        self.finish(server, stop=True)


class EachRelease:
    def test_a_save_and_its_keys_open_whole_after_a_stop_and_after_a_crash(self):
        for name in "stopped", "crashed":
            self.save = self.old / f"{name}.sqlite"
            self.assert_opens_whole(name)

    def test_settings_mean_what_they_meant(self):
        path = self.old / "settings.ini"
        again = self.run_program("server", "--config", path, "--print-config").stdout
        texts = path.read_text(), again
        old, new = (set(re.findall(r"^\w+ = .*$", text, re.M)) for text in texts)
        self.assertGreater(len(old), 30)
        self.assertEqual(old - new, set())

    def test_maps_keep_their_walls_and_keys(self):
        for name, was in self.said["maps"].items():
            path = name if name == "arena" else self.old / name
            keys = " ".join(o["key"] for o in self.ask("map", "info", path, "--json")["objects"])
            grid = digest(self.run_program("map", "grid", path).stdout)
            self.assertEqual({"grid": grid, "keys": keys}, was, name)

    def test_its_worlds_and_their_scripts_play(self):
        for world in (self.old / "content").iterdir():
            self.run_program("map", "check", world)
            server = self.serve("--world", world)
            self.soak(server.address, "--count", 2, "--seconds", 2, "--saved")
            self.finish(server, stop=True)
            self.assertNotIn("warning", server.errors().replace("warning: running late", ""))

    def test_scenarios_still_hold(self):
        for name, was in self.said["traces"].items():
            trace = self.run_program("sim", "run", self.old / "scenarios" / name, "--trace", "-",
                                     status=int(name == "reckoning.json"))  # it has a runaway
            self.assertEqual(json.loads(trace.stdout.splitlines()[-1]).get("failed", 0), 0)
            self.assertEqual(len(trace.stdout.splitlines()), was["lines"], name)

    def test_no_flag_or_command_is_gone(self):
        for program, words in self.said["words"].items():
            text = self.run_program(program, "--help").stdout
            now = re.findall(r"--[\w-]+|(?<=^  )[a-z]+\b", text, re.M)
            self.assertLessEqual({*words.split()}, {*now})

    def test_no_json_key_is_gone(self):
        server = self.serve("--map", "arena")
        player = self.bridge(server.address)
        now = {kind: player.expect(kind) for kind in ("view", "map")}
        player.send(order="attack", at=[24.5, 20.5])
        now |= {kind: player.expect(kind) for kind in ("shot", "hit", "killed")}
        campaign, skirmish = self.old / "content/campaign", self.old / "scenarios/skirmish.json"
        trace = self.run_program("sim", "run", skirmish, "--trace", "-").stdout.splitlines()
        now |= dict(bot=self.soak(server.address, "--seconds", 1),
                    players=self.admin("players"), status=self.admin("status"),
                    info=self.ask("map", "info", campaign / "village.tmx", "--json"),
                    check=self.ask("map", "check", campaign, "--json"),
                    first_tick=json.loads(trace[0]), result=json.loads(trace[-1]))
        self.assertEqual(missing(self.said["shapes"], now), [])
        self.assertEqual(missing({"a": [{"b": 1, "c": 1}]}, {"a": [{"b": "1"}]}), [".a.b", "c"])

    def test_its_recording_plays_in_the_client(self):
        picture = self.folder / "seen.png"
        self.run_program("client", "--replay", GOLDEN / self.recording, "--seconds", 1,
                         "--screenshot", picture)
        self.assertGreater(count_colour(Image.open(picture).convert("RGB"), OWN), 50)


class First(EachRelease, ReleaseCase):
    version, recording = "0.1", "recording-1-door.rec"

    def test_a_save_is_copied_before_it_is_migrated(self):
        name = "crashed"
        self.save = self.old / f"{name}.sqlite"
        self.finish(self.serve("--world", self.old / "halls", "--save", self.save), stop=True)
        kept = self.save.with_name(self.save.name + ".old1")
        self.assertEqual([path.read_bytes()[63] for path in (kept, self.save)], [1, 3])  # versions
        self.assertEqual(self.dump(kept), self.said["dumps"][name])

    def test_a_chest_that_a_tile_offset_now_moves_stays_opened(self):
        save = self.old / "tile-offset.sqlite"
        for _ in range(2):
            server = self.serve("--map", ROOT / "tests/maps/tile-offset.tmx", "--save", save)
            (chest,) = self.bridge(server.address).expect("view")["objects"]
            self.assertEqual((chest["x"], chest["used"]), (3.5, True))
            self.finish(server, stop=True)

    def test_every_chest_and_trigger_of_the_campaign_is_where_it_was(self):
        def keys(path):
            objects = self.ask("map", "info", path, "--json")["objects"]
            return {o["key"] for o in objects if o["type"] in ("chest", "trigger", "npc")}

        old = self.old / "content/campaign"
        for path in *old.glob("*.tmx"), *old.glob("*.plan.json"):
            self.assertLessEqual(keys(path), keys(CAMPAIGN / path.name))

    def test_a_save_from_any_point_of_the_campaign_goes_on_from_there(self):
        old, new = (json.loads((folder / "world.json").read_text())["objectives"]
                    for folder in (self.old / "content/campaign", CAMPAIGN))
        for number, due in enumerate(old[1:]):
            save = self.old / f"campaign-{number}.sqlite"
            flags = self.dump(save)["flags"]
            server = self.serve("--save", save)
            player = self.bridge(server.address)
            text = player.expect("view", lambda view: view["objective"])["objective"]["text"]
            shown = next(objective for objective in new if objective["text"] == text)
            self.assertEqual(*(set(o.get("done", "").split(" & "))
                               for o in (shown, due if number != 1 else new[2])))
            self.finish(server, stop=True)
            player.process.kill()
            self.assertNotIn("warning", server.errors())
            self.assertEqual(self.dump(save)["flags"], flags)
            self.assertGreater(len(flags), number)


class Second(EachRelease, ReleaseCase):
    version, recording = "0.2", "recording-1-art.rec"

    def test_a_save_in_postgresql_opens_whole(self):
        database = self.enterContext(Database(self.enterContext(tempfile.TemporaryDirectory())))
        self.save = url_of(database.port, database.create())
        subprocess.run(database.command("psql", "-Xq", "-v", "ON_ERROR_STOP=1", self.save),
                       input=(self.old / "postgres.sql").read_bytes(), check=True,
                       stdout=subprocess.DEVNULL)
        (self.folder / "data/sortie/server.key").unlink()  # the database has it
        self.assert_opens_whole("postgres")

    def test_a_team_in_postgresql_is_the_same_before_and_after_the_migration(self):
        database = self.enterContext(Database(self.enterContext(tempfile.TemporaryDirectory())))
        self.save = url_of(database.port, database.create())
        team = b"INSERT INTO sortie.notes VALUES (1, '#team', 0, 'red');"
        subprocess.run(database.command("psql", "-Xq", "-v", "ON_ERROR_STOP=1", self.save),
                       input=(self.old / "postgres.sql").read_bytes() + team, check=True,
                       stdout=subprocess.DEVNULL)
        before = self.dump()
        self.assertEqual(before["players"][0]["team"], "red")
        self.finish(self.serve("--world", self.old / "halls", "--save", self.save), stop=True)
        self.assertEqual(self.dump(), before)

    def test_every_wall_of_a_public_map_is_still_one(self):
        if not SHARED_DATA.exists():
            self.skipTest("the public maps are not here")
        self.assertGreater(len(self.said["public_maps"]), 10)
        for name, was in self.said["public_maps"].items():
            grid = self.run_program("map", "grid", SHARED_DATA / name).stdout
            self.assertEqual(digest(grid), was, name)


class GamesOfTheSecond(SaveCase):
    """Saves that 0.2 made as a bot played its games."""

    def go_on(self, world, name, is_settled):
        with tarfile.open(GOLDEN / "games-0.2.tar.xz") as archive:
            archive.extractall(self.folder)
        self.save = self.folder / f"{name}.sqlite"
        self.server = self.serve("--world", world, "--save", self.save)
        self.anne = self.bridge(self.server.address, "--name", "Anne",
                                "--identity", self.folder / "anne.key")
        view = self.anne.expect("view", is_settled)
        self.gauges = {gauge["id"]: gauge.get("value") for gauge in view["gauges"]}
        self.assertNotIn(".lua", self.server.errors())
        return view

    def test_one_in_the_drill_house_is_there_still_and_goes_on_to_the_village(self):
        view = self.go_on("campaign", "campaign", lambda view: view["objective"])
        self.assertEqual((view["map"], view["inventory"], view["objective"]["text"]),
                         ("drill", {"flash": 2, "frag": 2, "medkit": 2},
                          "Find the warden of Millbrook."))
        self.assertTrue(is_near(squad_in(view)[0], 15.7, 5.5, within=1))
        self.anne.send(order="move", to=view["objective"]["at"])
        self.assertEqual(self.anne.expect("travelled")["map"], "village")

    def test_waves_go_on_with_their_gold_armour_and_sentry(self):
        view = self.go_on("waves", "waves", lambda view: view["gauges"] and view["objectives"])
        self.assertEqual(self.gauges, {"wave": 4, "radio": 89, "score": 1556, "best": 0})
        self.assertEqual(view["inventory"], {"gold": 110})
        self.assertEqual([soldier["hp"] for soldier in squad_in(view)], [200, 225, 200, 200, 200])
        self.assertEqual([thing["type"] for thing in view["objects"]].count("turret"), 1)

    def test_the_best_scores_of_waves_are_the_forts(self):
        self.go_on("waves", "records", lambda view: view["panel"])
        self.anne.send(order="press", id="start")
        self.anne.expect("gained")
        self.anne.send(order="interact", at=[33.5, 17.5])
        view = self.anne.expect("view", lambda view: "Best scores" in str(view["panel"]))
        self.assertRegex(str(view["panel"]), "The fort.*Anne.*normal.*1556.*The mill")

    def test_a_match_of_versus_goes_on_with_its_rounds_wins_and_squads(self):
        view = self.go_on("versus", "versus", lambda view: view["inventory"] == {"frag": 2})
        self.assertEqual([soldier["unit"] for soldier in squad_in(view)].count("marksman"), 2)
        gauges = self.anne.expect("view", lambda view: view["gauges"])["gauges"]
        self.assertEqual([one["value"] for one in gauges if "rounds" in one["id"]], [1, 0])
        self.assertEqual(self.dump()["players"][0]["saved"]["wins"], 1)


if __name__ == "__main__":
    main()
