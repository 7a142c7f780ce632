"""Maps that other people drew for other games, where they are at hand."""
import csv
import json
import re
import unittest
import zlib

from harness import SHARED_DATA, Case, main

FOLDER = SHARED_DATA / "tiled"
# Walls from thin shapes, large tiles and tile objects, which the table leaves out.
MORE_WALLS = {
    "orthogonal-infinite": 2,
    "level1": 6,
    "map": 3,
    "ultimate_test_v1.9": 15,
}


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
                if more := MORE_WALLS.get((FOLDER / row["file"]).stem):
                    found["walls"] -= more
                    del found["grid_crc32"]  # test_release.py holds that no wall has gone
                self.assertEqual(
                    {key: str(found[key]) for key in found}, {key: row[key] for key in found}
                )

    def test_none_is_nagged_about(self):
        for row in self.rows:
            done = self.run_program("map", "check", FOLDER / row["file"], "--json", "--step", 0.4,
                                    status=None)
            warnings = [warning["what"] for warning in json.loads(done.stdout)["warnings"]]
            true = r"no walls|an image is left out: .*No such file"  # the data has no images
            self.assertEqual([words for words in warnings if not re.search(true, words)], [])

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
