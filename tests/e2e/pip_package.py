"""pip installs the last commit from its git URL, into a new environment. `./run python` runs this.

That borrows its packages from the Python that runs this, which needs numpy, gymnasium and
scikit-build-core. Without pettingzoo, that part is skipped.
"""
import importlib.util
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, main

GYMNASIUM = """
import gymnasium, sortie
from gymnasium.utils.env_checker import check_env
for task in sortie.TASKS:
    for squad in 0, 1:
        check_env(gymnasium.make(f"sortie.gym:sortie/{task}-v0", squad=squad).unwrapped)
"""

VECTOR = """
import gymnasium, numpy, sortie.gym
many = gymnasium.make_vec("sortie/duel-v0", 1)
assert isinstance(many, sortie.gym.SquadVectorEnv)
plain = gymnasium.make_vec("sortie/duel-v0", 1, "sync")
assert (many.reset(seed=1)[0] == plain.reset(seed=1)[0]).all()
endings = 0
for _ in range(200):
    actions = many.action_space.sample()
    ours, theirs = many.step(actions), plain.step(actions)
    assert all(numpy.array_equal(a, b) for a, b in zip(ours[:4], theirs[:4])), (ours, theirs)
    assert ours[0] in many.observation_space
    endings += ours[2][0]
assert endings > 2
"""

PETTINGZOO = """
import sortie.zoo
from pettingzoo.test import parallel_api_test, parallel_seed_test
for task in sortie.TASKS:
    for squads in [0], [1], [0, 1]:
        parallel_api_test(sortie.zoo.parallel_env(task, squads))
parallel_seed_test(sortie.zoo.parallel_env)
"""

EXAMPLE = """
import sortie_env
from gymnasium.utils.env_checker import check_env
for task in "duel", "outnumbered", "room":
    with sortie_env.SortieEnv(task) as env:
        check_env(env, skip_render_check=True)
        total = sortie_env.mean_return(env, sortie_env.on_the_weakest, 1)
        ours, theirs = env.health
        assert min(ours, theirs) == 0
        assert abs(total - (1 - theirs - (1 - ours) / 2 + (ours > 0))) < 1e-5
seen, info = sortie_env.SortieEnv("room").reset(seed=1)
assert list(seen[:, 0]) == [1] * 4 + [0] * 4 and not info["action_mask"][0][5:9].any()
"""


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([sys.executable, "-m", "venv", "--system-site-packages", folder], check=True)
        cls.python = folder / "bin/python"
        subprocess.run([cls.python, "-m", "pip", "install", "--quiet", "--no-index",
                        "--no-build-isolation", f"git+{ROOT.as_uri()}"], check=True)

    def check(self, program):
        done = subprocess.run([self.python, "-B", "-W", "error::UserWarning", "-c", program],
                              cwd=ROOT / "docs/examples", capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_gymnasiums_own_check(self):
        self.check(GYMNASIUM)

    def test_the_vector_is_as_gymnasium_would_make_it(self):
        self.check(VECTOR)

    @unittest.skipUnless(importlib.util.find_spec("pettingzoo"), "there is no pettingzoo")
    def test_pettingzoos_own_check(self):
        self.check(PETTINGZOO)

    def test_the_example_with_one_observation_for_the_squad(self):
        self.check(EXAMPLE)


if __name__ == "__main__":
    main()
