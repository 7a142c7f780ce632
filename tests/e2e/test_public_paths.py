"""The Moving AI benchmarks, where they are at hand."""
import unittest

from harness import SHARED_DATA, Case, main

FOLDER = SHARED_DATA / "movingai"


@unittest.skipUnless(FOLDER.is_dir(), f"{FOLDER} is absent")
class PublicPaths(Case):
    def test_every_length_is_the_optimal_one(self):
        files = sorted(FOLDER.glob("*.scen"))
        self.assertTrue(files)
        for queries in files:
            optimal = [
                float(row.split()[-1]) for row in queries.read_text().splitlines()[1:] if row
            ]
            found = self.run_program("map", "path", queries.with_suffix(""), "--scen", queries)
            for length, wanted in zip(found.stdout.split(), optimal, strict=True):
                self.assertAlmostEqual(float(length), wanted, delta=0.01)


if __name__ == "__main__":
    main()
