"""Command lines, and the programs that need no server."""
import json
import socket
import zlib

from harness import Case, main

PROGRAMS = ["server", "bot", "sim", "map", "client"]


class CommandLines(Case):
    def test_help_has_an_example_and_version_a_number(self):
        for program in PROGRAMS:
            self.assertIn(
                f"Example:\n  sortie-{program}", self.run_program(program, "--help").stdout
            )
            self.assertRegex(self.run_program(program, "--version").stdout, r" \d+\.\d+\.\d+\n$")
            self.assert_refused("unknown option '--nonsense'", program, "--nonsense")

    def test_bad_values_are_named(self):
        self.assert_refused("--port takes a whole number", "server", "--port", "70000")
        self.assert_refused("--loss takes a number from 0 to 1", "bot", "--loss", "nan")
        self.assert_refused("--count needs a value", "bot", "--count")
        self.assert_refused("unexpected argument 'b'", "bot", "a", "b")
        self.assert_refused("the port in '127.0.0.1:x'", "bot", "127.0.0.1:x")
        self.assert_refused("control characters", "bot", "--stdio", "--name", "a\nb")
        self.assert_refused("nowhere.txt: No such file", "server", "--map", "nowhere.txt")
        self.assert_refused("not a regular file", "map", "grid", self.folder)
        self.assert_refused("expected: run SCENARIO", "sim", "walk")
        self.assert_refused("not a Sortie recording", "sim", "verify", self.write("a", "text"))
        self.assert_refused(
            "no floor",
            "server",
            "--bind",
            "127.0.0.1",
            "--port",
            0,
            "--map",
            self.write("solid.txt", "##"),
        )

    def test_a_port_in_use_and_a_server_that_is_not_there(self):
        silent = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        self.assert_refused("in use", "server", "--bind", "127.0.0.1", "--port", port, status=1)
        runs = [
            self.start("bot", f":{port}", "--count", 3),
            self.start("bot", f":{port}", "--stdio"),
        ]
        self.assert_refused("no display", "client", f":{port}", status=1)
        self.assert_refused("no answer", "client", f":{port}", "--screenshot", "x.png", status=1)
        for process in runs:
            self.finish(process, status=1)
            self.assertRegex(process.errors(), rf"^[^\n]*127.0.0.1:{port}: no answer[^\n]*\n$")


class Tools(Case):
    def test_grid(self):
        grid = self.run_program("map", "grid", self.write("m", "#S=\r\nT")).stdout
        self.assertEqual(grid, "#.=\n.##\n")
        arena = self.run_program("map", "grid", "arena").stdout
        again = self.run_program("map", "grid", self.write("copy", arena)).stdout
        self.assertEqual(
            (len(arena), zlib.crc32(again.encode())), (48 * 49, zlib.crc32(arena.encode()))
        )

    def test_path(self):
        tiles = self.write("m.map", "type octile\nheight 2\nwidth 5\nmap\n...@.\n.@.@.\n")
        queries = self.write(
            "m.scen", "0 m 0 1 2 1 4\n0 m 0 0 4 0 0\n0 m 9 9 0 0 0\n0 m 0 0 0 0 0\n"
        )
        lengths = self.run_program("map", "path", tiles, "--scen", queries).stdout
        self.assertEqual(lengths.split(), ["4.0000", "none", "none", "0.0000"])

    def test_a_trace_has_the_promised_shape(self):
        self.write("maps/yard.txt", "#######\n#....T#\n#######\n")
        scenario = self.write(
            "s.json",
            json.dumps(
                {
                    "map": "maps/yard.txt",
                    "seconds": 12,
                    "squads": [{"soldiers": [{"at": [1.5, 1.5]}]}],
                    "orders": [{"at_s": 0, "squad": 0, "order": "hold"}],
                }
            ),
        )
        output = self.run_program("sim", "run", scenario, "--trace", "-").stdout
        *trace, summary = map(json.loads, output.splitlines())
        self.assertEqual([line["tick"] for line in trace], list(range(1, 361)))
        self.assertEqual(summary, json.loads(self.run_program("sim", "run", scenario).stdout))
        self.assertEqual((summary["ticks"], trace[0]["map"]), (360, "yard"))
        soldier = {"id": 1, "squad": 0, "x": 1.5, "y": 1.5, "hp": 100}
        self.assertLessEqual(soldier.items(), trace[0]["soldiers"][0].items())
        self.assertEqual(trace[300]["targets"], [{"id": 2, "x": 5.5, "y": 1.5, "hp": 0}])
        events = {event["type"]: event for line in trace for event in line["events"]}
        self.assertEqual(
            events,
            {
                "shot": {"type": "shot", "by": 1, "from": [1.5, 1.5], "dir": [1, 0], "at": 2},
                "hit": {"type": "hit", "by": 1, "on": 2, "damage": 12, "weapon": "rifle"},
                "killed": {"type": "killed", "id": 2, "by": 1},
                "respawned": {"type": "respawned", "id": 2},
            },
        )

    def test_an_expectation_that_does_not_hold_fails_the_run(self):
        for expect, words in [
            ({"event": "killed"}, "there were 0 killed events"),
            ({"id": 1, "near": [9, 9]}, "not within 0.1 of [9, 9]"),
            ({"id": 1, "hp": 5}, "has 100 hp, not 5"),
        ]:
            scenario = {
                "map": "arena",
                "seconds": 1,
                "squads": [{"at": [4, 4]}],
                "expect": [expect],
            }
            self.assert_refused(
                words, "sim", "run", self.write("s", json.dumps(scenario)), status=1
            )


if __name__ == "__main__":
    main()
