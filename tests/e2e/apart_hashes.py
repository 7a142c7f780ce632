"""Runs come out the same on Linux x86-64, on Windows and on arm64. For ./run hashes."""
import json
import subprocess

from harness import ROOT, Case, main
from wine import OnWindows, start_wine

setUpModule = start_wine


class Hashes(OnWindows, Case):
    def test_every_scenario_and_a_recording_from_each_server(self):
        jobs = [["run", path] for path in sorted(ROOT.glob("tests/scenarios/*.json"))]
        for program in ["linux-server", "server"]:
            recording = self.folder / f"{program}.rec"
            options = ["--bind", "127.0.0.1", "--port", 0, "--seconds", 120, "--record", recording]
            server = self.start(program, *options)
            address = server.stdout.readline().split()[-1]
            self.run_program("linux-bot", address, "--count", 16, "--seconds", 8)
            self.finish(server, stop=True)
            jobs.append(["verify", recording])
        for job in jobs:
            with self.subTest(job[1].name):
                linux = json.loads(self.run_program("linux-sim", *job).stdout)
                windows = json.loads(self.run_program("sim", *job).stdout)
                arm = ["qemu-aarch64", ROOT / "build-arm64/bin/sortie-sim", *job]
                self.assertEqual([windows, json.loads(subprocess.check_output(arm))], [linux] * 2)
                print(linux["hash"], job[1].name)


if __name__ == "__main__":
    main()
