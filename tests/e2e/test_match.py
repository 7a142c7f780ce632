"""Matches between bots, recordings made with no server, and what the bridge tells a bot."""
import json
import shlex
import subprocess
import sys

from harness import ROOT, Case, main

EXAMPLE = f"{sys.executable} {shlex.quote(str(ROOT / 'docs/examples/bot.py'))}"
DONE = """echo '{"done":true}'"""
IDLER = f"""while read -r line; do case $line in '{{"type":"view"'*) {DONE};; esac done"""
RUNNER = """echo '{"order":"move","to":[9.5,1.5]}'; """ + IDLER

WORLD = {
    "teams": [{"name": "left", "spawn": "left"}, {"name": "right", "spawn": "right"}],
    "objects": {"m": [
        {"type": "spawn", "name": "left", "at": [2.5, 5.5]},
        {"type": "spawn", "name": "right", "at": [16.5, 5.5]},
        {"type": "room", "name": "goal", "at": [9.5, 1.5], "size": [3, 2]},
        {"type": "prop", "at": [4.5, 3.5], "radius": 0.4},
        {"type": "route", "at": [2, 2], "points": [[1, 2], [3, 2.5]]}]}}
SCRIPT = """sortie.on_enter("goal", function(squad)
  sortie.hurt(sortie.squad(squad).soldiers[2].id)
  sortie.win(sortie.squad(squad).team)
end)"""


class Matches(Case):
    def setUp(self):
        super().setUp()
        self.write("w/m.txt", ("." * 19 + "\n") * 3 + (("." * 8 + "###" + "." * 8 + "\n") * 5))
        self.write("w/m.lua", SCRIPT)
        self.world = self.write("w/world.json", json.dumps(WORLD)).parent

    def match(self, first, second, *more, world=None):
        done = self.run_program("sim", "match", world or self.world, "--bot", first,
                                "--bot", second, "--seconds", 20, *more)
        return json.loads(done.stdout), done.stderr

    def spy(self, bot):
        return f"tee -a {self.folder}/heard | ({bot})"

    def heard(self):
        return [json.loads(line) for line in (self.folder / "heard").read_text().splitlines()]

    def test_wins_go_by_bot_while_sides_are_swapped_and_each_has_its_own_fog(self):
        result, errors = self.match(IDLER, self.spy(RUNNER), "--games", 3)
        self.assertEqual(result, {"games": 3, "draws": 0, "wins": [0, 3], "forfeits": [0, 0]})
        self.assertEqual(errors, "")
        lines = self.heard()
        starts = [i for i, line in enumerate(lines) if line["type"] == "map"]
        self.assertEqual([lines[i]["team"] for i in starts], [1, 0, 1])
        self.assertEqual([{s["team"] for s in lines[i - 1]["soldiers"]} for i in starts],
                         [{1}, {0}, {1}])
        self.assertEqual([line["winner"] for line in lines if line["type"] == "ended"], [1, 0, 1])

    def test_a_game_that_nobody_wins_is_drawn_and_its_world_may_be_a_zip(self):
        self.run_program("map", "pack", self.world, self.folder / "w.zip")
        result, _ = self.match(IDLER, IDLER, "--seconds", 1, world=self.folder / "w.zip")
        self.assertEqual((result["draws"], result["wins"]), (2, [0, 0]))

    def test_a_bot_that_crashes_hangs_or_floods_forfeits_and_is_ended(self):
        for words, bot in [("ended", "exit 3"), ("ended", "no-such-program"),
                           ("late", f"sleep 300 & echo $! >{self.folder}/id; {DONE}; wait"),
                           ("256 lines", """yes '{"order":"hold"}'"""),
                           ("64 KiB", "cat /dev/zero"), ("late", """yes '{"done":true}'""")]:
            result, errors = self.match(bot, IDLER, "--games", 1, "--seconds", 99)
            self.assertEqual((result["wins"], result["forfeits"]), ([0, 1], [1, 0]), bot)
            self.assertRegex(errors, f"bot 1 forfeits: .*{words}")
        sleeper = ["ps", "-o", "stat=", (self.folder / "id").read_text().strip()]
        self.wait_until(lambda: b"S" not in subprocess.run(sleeper, capture_output=True).stdout,
                        "the end of what it started")

    def test_a_bot_hears_what_the_real_bridge_would_tell_it(self):
        orders = ['{"order":"move","to":[9.5,6.5],"ref":7}', '{"order":"hold","soldiers":[99]}',
                  '{"order":"hold","squad":1}', '{"done":true}',
                  '{"order":"move","to":[9.5,1.5],"queue":true}']
        self.match(self.spy("printf '%s\\n' " + shlex.join(orders) + "; " + IDLER), IDLER,
                   "--games", 1)
        bridge = self.bridge(self.serve("--world", self.world).address)
        bridge.send_text("\n".join(orders))
        live = [bridge.lines.get()]
        while live[-1]["type"] != "ended":
            live.append(bridge.lines.get(timeout=60))

        def first(lines, kind):
            return next(line for line in lines if line["type"] == kind)

        for lines in live, self.heard():
            objects = {thing["type"]: thing for thing in first(lines, "view")["objects"]}
            self.assertEqual(objects["room"]["size"], [3, 2])
            self.assertEqual(objects["prop"]["size"], [0.8, 0.8])
            self.assertEqual(objects["route"]["points"], [[1, 2], [3, 2.5]])
            self.assertEqual(first(lines, "unreachable"),
                             {"type": "unreachable", "squad": 0, "order": "move", "ref": 7})
            self.assertEqual(first(lines, "killed")["team"], 0)
            refs = [line.get("ref", 0) for line in lines if line["type"] == "error"]
            self.assertEqual(sorted(refs), [0, 2])
        for kind in "map", "ended":
            self.assertEqual(first(live, kind), first(self.heard(), kind))

    def test_what_cannot_be_a_match_is_refused(self):
        bots = "--bot", "true", "--bot", "true"
        self.assert_refused("--bot twice", "sim", "match", self.world, *bots[:2])
        self.assert_refused("at most 2 times", "sim", "match", self.world, *bots, *bots)
        self.assert_refused("two teams", "sim", "match", "waves", *bots)
        self.assert_refused("nowhere", "sim", "match", "nowhere", *bots)
        self.assert_refused("expected", "sim", "run", "s.json", "--games", 3)

    def test_the_example_takes_the_square_in_a_match(self):
        result, errors = self.match(self.spy(EXAMPLE + " 3"), EXAMPLE, "--games", 1,
                                    "--seconds", 30, world="versus")
        self.assertEqual((result["forfeits"], errors), ([0, 0], ""))
        self.assertTrue(any(map(has_marksman_in_the_square, self.heard())))
        self.assertNotIn("error", [line["type"] for line in self.heard()])

    def assert_plays(self, recording, summary=None):
        verified = json.loads(self.run_program("sim", "verify", recording).stdout)
        self.assertEqual(verified, {**verified, **(summary or {})})
        picture = self.folder / "seen.png"
        self.run_program("client", "--replay", recording, "--seconds", 0.3, "--screenshot", picture)

    def test_run_play_and_match_record_what_verifies_and_what_the_client_plays(self):
        file, task = self.folder / "a.rec", ROOT / "server/python/sortie/tasks/flag.json"
        plain = self.run_program("sim", "run", task).stdout
        self.assertEqual(self.run_program("sim", "run", task, "--record", file).stdout, plain)
        self.assert_plays(file, json.loads(plain))
        self.run_program("sim", "play", task, "--record", file, stdin="""
            {"step": 20}
            {"reset": 4}
            {"squad": 1, "order": "move", "to": [9, 9]}
            {"step": 30}""")
        self.assert_plays(file, {"ticks": 50})
        self.match(IDLER, RUNNER, "--record", file)
        self.assert_plays(file)
        self.assert_refused("not a recording", "sim", "run", task, "--record", self.world / "m.lua")


def has_marksman_in_the_square(line):
    return any(s["squad"] == line["squad"] and s["unit"] == "marksman" and s["x"] > 15
               for s in line.get("soldiers", []))


if __name__ == "__main__":
    main()
