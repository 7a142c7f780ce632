"""A run repeats bit for bit under gcc and clang, unoptimised and optimised."""
import json
import shutil
import subprocess
import unittest

from harness import ROOT, Case, main
from other_builds import other_build


@unittest.skipUnless(all(map(shutil.which, ["gcc", "clang", "clang-19"])), "it needs the compilers")
class Builds(Case):
    def test_scenarios_and_a_recording_of_64_bots_come_out_the_same(self):
        recording = self.folder / "soak.rec"
        server = self.serve("--map", "arena", "--record", recording)
        report = self.soak(server.address, "--count", 64, "--seconds", 8)
        self.assertEqual(report["connected"], 64)
        self.assertGreater(min(report["kills"], report["respawns"]), 0)
        self.finish(server, stop=True)

        jobs = [["run", path] for path in sorted(ROOT.glob("tests/scenarios/*.json"))]
        jobs.append(["verify", recording])
        expected = [json.loads(self.run_program("sim", *job).stdout) for job in jobs]
        self.assertEqual(len({result["hash"] for result in expected}), len(jobs))
        # The newest compiler builds every program, since it has warnings that the others lack.
        for way in [("gcc", "-O0", "sim"), ("gcc", "-O2 -flto", "sim"), ("clang-19", "-O0"),
                    ("clang", "-O2", "sim")]:
            program = other_build(*way) / "sortie-sim"
            results = [json.loads(subprocess.check_output([program, *job])) for job in jobs]
            self.assertEqual(results, expected, way)


if __name__ == "__main__":
    main()
