"""The Gymnasium example. It is skipped where this Python lacks Gymnasium, as Debian's does."""
import importlib.util
import sys
import warnings

from harness import ROOT, Case, main

if not importlib.util.find_spec("gymnasium"):
    print("skipped: there is no gymnasium")
    sys.exit(77)

sys.path.append(str(ROOT / "docs/examples"))
example = importlib.import_module("sortie_env")
check_env = importlib.import_module("gymnasium.utils.env_checker").check_env


class Tasks(Case):
    def each(self):
        for task in example.TASKS:
            with example.SortieEnv(task, self.programs / "sortie-sim") as env:
                yield env

    def test_gymnasiums_own_check(self):
        for env in self.each():
            with warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(env, skip_render_check=True)

    def test_the_rewards_of_a_fight_add_up_to_its_result(self):
        for env in self.each():
            total = example.mean_return(env, example.on_the_weakest, 1)
            ours, theirs = env.health
            self.assertEqual(min(ours, theirs), 0)
            self.assertAlmostEqual(total, 1 - theirs - (1 - ours) / 2 + (ours > 0))

    def test_an_enemy_behind_a_wall_is_neither_seen_nor_open_to_attack(self):
        with example.SortieEnv("room", self.programs / "sortie-sim") as env:
            seen, info = env.reset(seed=1)
            self.assertEqual(list(seen[:, 0]), [1] * 5 + [0, 0])
            self.assertEqual(list(info["action_mask"][0]), [1] * 5 + [0, 0])


if __name__ == "__main__":
    main()
