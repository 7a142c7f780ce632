"""A run repeats bit for bit under gcc and clang, unoptimised and optimised."""
import json
import shutil
import subprocess
import unittest

from harness import BUILD, ROOT, Case, main
from other_builds import other_build


@unittest.skipUnless(shutil.which("gcc") and shutil.which("clang"), "it needs gcc and clang")
class Builds(Case):
    def test_scenarios_and_a_recording_of_64_bots_come_out_the_same(self):
        recording = self.folder / "soak.rec"
        server = self.serve("--record", recording)
        report = self.soak(server.address, "--count", 64, "--seconds", 8)
        self.assertEqual(report["connected"], 64)
        self.assertGreater(min(report["kills"], report["respawns"]), 0)
        self.finish(server, stop=True)

        jobs = [["run", path] for path in sorted(ROOT.glob("tests/scenarios/*.json"))]
        jobs.append(["verify", recording])
        expected = [json.loads(self.run_program("sim", *job).stdout) for job in jobs]
        self.assertEqual(len({result["hash"] for result in expected}), len(jobs))
        for compiler in ["gcc", "clang"]:
            for level in ["-O0", "-O2"]:
                program = other_build(compiler, level, "sim") / "sortie-sim"
                results = [json.loads(subprocess.check_output([program, *job])) for job in jobs]
                self.assertEqual(results, expected, f"{compiler} {level}")


@unittest.skipUnless(shutil.which("clang-19"), "it needs clang 19")
class NewerCompiler(unittest.TestCase):
    def test_it_has_no_warning_for_any_source(self):
        folder = BUILD / "other-builds" / "clang-19"
        client = (BUILD / "bin/sortie-client").exists()
        options = ["-DSORTIE_WERROR=ON", "-DSORTIE_TESTS=OFF", f"-DSORTIE_CLIENT={client}"]
        options += ["-DCMAKE_C_COMPILER=clang-19", "-DCMAKE_BUILD_TYPE=None"]
        for command in [["-S", ROOT, "-B", folder, *options], ["--build", folder]]:
            subprocess.run(["cmake", *command], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main()
