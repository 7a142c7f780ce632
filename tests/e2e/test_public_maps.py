"""Maps that other people drew for other games, where they are at hand."""
import csv
import json
import unittest
import zlib

from harness import SHARED_DATA, Case, main

FOLDER = SHARED_DATA / "tiled"


@unittest.skipUnless(FOLDER.is_dir(), f"{FOLDER} is absent")
class PublicMaps(Case):
    def setUp(self):
        super().setUp()
        with open(FOLDER / "EXPECTED.tsv") as table:
            self.rows = list(csv.DictReader(table, delimiter="\t"))
        self.assertGreaterEqual(len(self.rows), 14)

    def test_each_has_the_expected_walls(self):
        for row in self.rows:
            with self.subTest(row["file"]):
                info = json.loads(
                    self.run_program("map", "info", FOLDER / row["file"], "--json").stdout
                )
                grid = self.run_program("map", "grid", FOLDER / row["file"]).stdout
                found = {
                    "width": info["width"],
                    "height": info["height"],
                    "walls": info["walls"],
                    "rule": info["wall_rule"],
                    "objects": len(info["objects"]) + info["ground_shapes"],
                    "origin_x": info["origin"][0],
                    "origin_y": info["origin"][1],
                    "grid_crc32": f"{zlib.crc32(grid.encode()):08x}",
                }
                self.assertEqual(
                    {key: str(found[key]) for key in found}, {key: row[key] for key in found}
                )

    def test_bots_play_on_each(self):
        servers = [self.serve("--map", FOLDER / row["file"]) for row in self.rows]
        runs = [
            self.start("bot", server.address, "--count", 3, "--seconds", 6, "--json")
            for server in servers
        ]
        for server, bots in zip(servers, runs):
            self.finish(bots)
            self.assertGreater(json.loads(bots.stdout.read())["snapshots"], 100)
            self.finish(server, stop=True)


if __name__ == "__main__":
    main()
