"""A sample of the trials in games_operations.py: one goal for each style."""
from harness import Case, main
from trials import goal_of, style_for, try_seed


class Sample(Case):
    def test_the_style_that_suits_a_goal_earns_stars_and_carelessness_does_not(self):
        seeds = 6, 9, 14
        self.assertEqual(list(map(goal_of, seeds)), ["rescue", "clear", "hunt"])
        trials = [try_seed(seed, [style_for(seed), "careless"]) for seed in seeds]
        careless = [stars.pop("careless") for stars in trials]
        self.assertGreaterEqual(careless.count(0), 2, careless)
        self.assertGreaterEqual(sum(sum(stars.values()) for stars in trials), 5, trials)


if __name__ == "__main__":
    main()
