"""Runs come out the same on Linux x86-64, on Windows, on arm64 and in WebAssembly.
For ./run hashes."""
import json

from harness import ROOT, Case, main
from wine import OnWindows, start_wine

setUpModule = start_wine
SYSTEMS = ["linux-", "", "arm64-", "wasm-"]


class Hashes(OnWindows, Case):
    def command(self, program, arguments):
        if program.startswith("wasm-"):
            path = ROOT / "build-web/bin" / f"{program.replace('wasm', 'sortie')}.js"
            return ["node", "--no-experimental-fetch", path, *map(str, arguments)]
        if not program.startswith("arm64-"):
            return super().command(program, arguments)
        path = ROOT / "build-arm64/bin" / program.replace("arm64", "sortie")
        return ["qemu-aarch64", path, *map(str, arguments)]

    def assert_all_agree(self, verb, path, *more):
        linux, *others = [
            self.run_program(f"{system}sim", verb, path, *more).stdout.splitlines()
            for system in SYSTEMS
        ]
        for system, lines in zip(["Windows", "arm64", "WebAssembly"], others):
            for ours, theirs in zip(linux, lines, strict=True):
                self.assertEqual(ours, theirs, system)
        print(json.loads(linux[-1])["hash"], path.name)

    def test_every_scenario_and_its_trace(self):
        for path in sorted(ROOT.glob("tests/scenarios/*.json")):
            with self.subTest(path.name):
                self.assert_all_agree("run", path, "--trace", "-")

    def test_recordings_from_each_server(self):
        for program in ["linux-server", "server"]:
            for world in ["campaign", "operations"]:
                recording = self.folder / f"{program}-{world}.rec"
                options = ["--bind", "127.0.0.1", "--port", 0, "--seconds", 120, "--world", world]
                server = self.start(program, *options, "--record", recording)
                address = server.stdout.readline().split()[-1]
                self.run_program("linux-bot", address, "--count", 16, "--seconds", 8)
                self.finish(server, stop=True)
                with self.subTest(recording.name):
                    self.assert_all_agree("verify", recording)

    def test_generated_missions(self):
        for seed in range(1, 6):
            worlds = []
            for system in SYSTEMS:
                folder = self.folder / f"{system}{seed}" / "mission"
                folder.parent.mkdir()
                self.run_program(f"{system}map", "generate", folder, "--seed", seed)
                worlds.append({path.name: path.read_bytes() for path in folder.iterdir()})
            self.assertTrue(worlds[0] and all(world == worlds[0] for world in worlds), seed)


if __name__ == "__main__":
    main()
