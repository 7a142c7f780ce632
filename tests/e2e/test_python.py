"""The Python package and its tasks, on this build's library. pip_package.py installs it."""
import json
import os
import re
import subprocess
import sys

from harness import BUILD, ROOT, Case, main, need, sanitizers

if sanitizers() and "LD_PRELOAD" not in os.environ:
    asan = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
    os.execve(sys.executable, sys.orig_argv,
              {**os.environ, "LD_PRELOAD": asan, "ASAN_OPTIONS": "detect_leaks=0"})

os.environ.update(SORTIE_LIBRARY=str(BUILD / "lib/libsortie.so"),
                  PYTHONPATH=str(ROOT / "server/python"))
sys.path.append(os.environ["PYTHONPATH"])
np, sortie, policies = need("numpy"), need("sortie"), need("sortie.policies")

WALLED = {"map": ["....#...", "....#...", "........"], "seconds": 5, "squads": [
    {"soldiers": [{"at": [2.5, 0.5]}, {"at": [2.5, 2.5]}]},
    {"team": 1, "soldiers": [{"at": [6.5, 2.5]}, {"at": [5.5, 0.5]}]}]}


class Tasks(Case):
    def test_doing_nothing_never_wins_and_a_simple_rule_sometimes_does(self):
        for task in sortie.TASKS:
            self.assertEqual(policies.score(task, policies.nothing, 3), 0, task)
        for task in "duel", "room", "building", "flag":
            self.assertGreater(policies.score(task, policies.scripted, 6), 0, task)

    def test_starts_and_units_vary_by_seed_and_repeat_with_it(self):
        for task in sortie.TASKS:
            with sortie.Batch(task, 9, squads=(0, 1)) as batch:
                batch.reset([*range(8), 0])
                self.assertEqual(batch.warnings, [])
                starts = [batch.run(i).trace()["soldiers"] for i in range(9)]
                self.assertEqual(starts[0], starts[8])
                self.assertEqual(len({(s[0]["x"], s[-1]["x"]) for s in starts}), 8, task)
                self.assertGreater(len({str([one["unit"] for one in s]) for s in starts}), 2, task)
                self.assertLessEqual(abs(batch.observations).max(), 1)

    def test_each_soldier_observes_only_what_it_can_see(self):
        with sortie.Batch(WALLED) as batch:
            batch.reset([0])
            self.assertEqual(policies.enemies_of(batch)[0, :, 0, policies.SEEN].tolist(), [0, 1])
            self.assertFalse(policies.enemies_of(batch)[0, :, 1].any())
            self.assertEqual(batch.masks[0].tolist(),
                             [[1, 0, 0, 1, 1, 0, 0], [1, 1, 1, 0, 1, 1, 0]])
            walls = batch.observations[0, 0, 8:16:2] * 8
            self.assertEqual(walls.round(2).tolist(), [0.5, 1.5, 2.5, 2.5])

    def test_the_rewards_of_a_fight_add_up_to_its_result(self):
        with sortie.Batch("duel", 6) as batch:
            returns = policies.play(batch, policies.scripted, np.arange(6))
            for i, total in enumerate(returns):
                soldiers = batch.run(i).trace()["soldiers"]
                ours, theirs = (sum(s["hp"] for s in soldiers if s["squad"] == n) / 300
                                for n in (0, 1))
                self.assertAlmostEqual(total, 1 - theirs - (1 - ours) / 2 + (ours > 0), 5)

    def test_a_squad_under_control_ignores_the_scenarios_orders(self):
        for squads, moved in ([0], [0, 1]), ([1], [1, 0]), ([0, 1], [0, 0]):
            with sortie.Batch("duel", squads=squads) as batch:
                batch.reset([0])
                batch.step(policies.nothing(batch))
                first, last = (batch.run(0).trace()["soldiers"][i] for i in (0, -1))
                self.assertEqual([first["state"] == "moving", last["state"] == "moving"], moved)

    def test_the_example_learns(self):
        output = subprocess.check_output(
            [sys.executable, "-B", ROOT / "docs/examples/train.py", "room", "--updates", "40",
             "--episodes", "10", "--record", self.folder / "a.rec"], text=True)
        self.assertGreater(float(output.split()[-1].rstrip("%")), 70)
        self.run_program("sim", "verify", self.folder / "a.rec")


class Runs(Case):
    def test_it_gives_the_hash_that_the_program_does(self):
        scenario = sortie.TASKS["flag"]
        with sortie.Run(scenario) as run:
            run.reset(7)
            run.step(100)
            with run.clone() as clone:
                while clone.step(30):
                    pass
                wanted = json.loads(self.run_program("sim", "run", scenario, "--seed", 7).stdout)
                self.assertEqual((clone.hash, run.status.tick), (wanted["hash"], 100))

    def test_mistakes_raise(self):
        batch = sortie.Batch("duel")
        run = batch.run(0)
        for words, mistake in [("no squad 5", lambda: run.view(5)),
                               ("shape", lambda: batch.step([0, 0, 0])),
                               ("float", lambda: batch.step([[0.5, 0, 0]])),
                               ("two squads", lambda: sortie.Batch({**WALLED, "squads": []})),
                               ("closed", lambda: batch.close() or run.step())]:
            self.assertRaisesRegex(sortie.Error, words, mistake)

    def test_a_slip_in_a_tasks_variety_or_actions_is_refused(self):
        for words, more in [("did you mean 'rifle'", {"units": ["rifel"]}),
                            ("needs a", {"units": []}), ("scatter", {"scatter": 2}),
                            (r"actions\[0\]", {"actions": [{"order": "hold", "soldiers": [1]}]})]:
            scenario = {**WALLED, "squads": [{**WALLED["squads"][0], **more}]}
            self.assertRaisesRegex(sortie.Error, words, sortie.Run, scenario)

    def test_what_scripts_print_and_get_wrong_is_kept_and_not_printed(self):
        self.write("m.txt", "\n".join(WALLED["map"]))
        self.write("m.lua", "print('hello', 0.5) error('oh dear')")
        path = self.write("s.json", json.dumps({
            **WALLED, "map": "m.txt", "objects": [{"type": "chets", "at": [1, 1]}]}))
        program = f"import sortie; run = sortie.Run('{path}'); run.step(3); print(run.log())"
        done = subprocess.run([sys.executable, "-Bc", program], capture_output=True, text=True)
        self.assertEqual((done.stderr, done.stdout.count("\n")), ("", 1))
        self.assertRegex(done.stdout, "chets.*hello.*0.5.*m.lua:1: oh dear")
        with sortie.Batch(path) as batch:
            batch.reset([0])
            self.assertRaisesRegex(sortie.Error, "(?s)failed.*oh dear", batch.step, [[0, 0]])

    def test_the_package_has_the_projects_version(self):
        (version,) = re.findall(r"sortie VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
        self.assertIn(f'version = "{version}"', (ROOT / "pyproject.toml").read_text())


if __name__ == "__main__":
    main()
