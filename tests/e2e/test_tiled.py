"""Every trap in Tiled's formats, on maps of our own."""
import base64
import gzip
import json
import os
import random
import shutil
import struct
import subprocess
import unittest
import zlib

from harness import ROOT, Case, is_near, main, need, squad_in

Image = need("PIL.Image")
zstandard = need("zstandard")

MAPS = ROOT / "tests" / "maps"
KIT = ROOT / "docs" / "tiled-kit"
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
EVERYTHING = "####.=..\n..#.....\n...#..#.\n...#....\n......##\n###...##\n"
SOLID = '<tile id="{}"><properties><property name="solid" value="true"/></properties></tile>'


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def tmx(body, width=4, height=1, more=""):
    return (
        f'<map width="{width}" height="{height}" tilewidth="10" tileheight="10" {more}>\n'
        f'<tileset firstgid="1" tilewidth="10" tileheight="10"/>\n{body}</map>'
    )


def tmj(*layers, **more):
    return json.dumps(
        {
            "width": 4,
            "height": 1,
            "tilewidth": 10,
            "tileheight": 10,
            "tilesets": [{"firstgid": 1}],
            "layers": layers,
            **more,
        }
    )


def layer(name, csv, inside="", more=""):
    return f'<layer name="{name}" {more}>{inside}<data encoding="csv">{csv}</data></layer>'


def objects(body, name="Objects", more=""):
    return f'<objectgroup name="{name}" {more}>{body}</objectgroup>'


def properties(**values):
    return "<properties>%s</properties>" % "".join(
        f'<property name="{k}" value="{v}"/>' for k, v in values.items()
    )


class MapCase(Case):
    def path_of(self, map_):
        return self.write("m.any", map_) if isinstance(map_, (str, bytes)) else map_

    def grid(self, map_):
        return self.run_program("map", "grid", self.path_of(map_)).stdout

    def info(self, map_):
        return json.loads(self.run_program("map", "info", self.path_of(map_), "--json").stdout)

    def check(self, map_, rows, rule=None):
        self.assertEqual(self.grid(map_).split(), rows.split(), map_)
        if rule:
            self.assertEqual(self.info(map_)["wall_rule"], rule)

    def refuse(self, map_, words):
        self.assert_refused(words, "map", "grid", self.path_of(map_))

    def places(self, map_):
        return [(item["type"], item["x"], item["y"]) for item in self.info(map_)["objects"]]


class DrawnAsInTiled(MapCase):
    TREE = (
        '<tileset firstgid="2" tilewidth="30" tileheight="20"><tile id="0"><objectgroup>'
        '<object x="20" y="0" width="10" height="10"/></objectgroup></tile></tileset>'
    )

    def test_the_cases(self):
        self.assertEqual(self.grid(MAPS / "thin-wall.tmj").split()[1:5], ["#.....#....#"] * 4)
        self.assertEqual(self.grid(MAPS / "large-tile.tmj").split()[4:7], ["#..####....#"] * 3)
        self.check(MAPS / "layer-class.tmx", "#..... " * 4, "layer+tile-property")
        self.check(MAPS / "foreign-property.tmx", "#..... " * 4)
        self.check(MAPS / "tile-offset.tmx", "..#... " * 4)
        self.assertEqual(self.places(MAPS / "tile-offset.tmx"), [("chest", 3.5, 0.5)])

    def test_players_start_in_the_room_and_not_in_the_void(self):
        view = self.bridge(self.serve("--map", MAPS / "void.tmj").address).expect("view")
        self.assertLess(max(max(soldier["x"], soldier["y"]) for soldier in squad_in(view)), 8)

    def test_a_thin_shape_bars_the_way_at_any_angle(self):
        chance = random.Random(1)
        for number in range(60):
            x, turn = chance.uniform(45, 75), chance.uniform(-15, 15)
            shape = (
                f'<object x="{x}" y="-9" width="{chance.uniform(0.1, 9)}" height="150" '
                f'rotation="{turn}"/>'
                if number % 2
                else f'<object x="{x}" y="0"><polygon points="0,0 1,0 21,60 {turn + 1},120 '
                f'{turn},120 20,60"/></object>'
            )
            rows = self.grid(tmx(objects(shape, "Collision"), 12, 12)).split()
            walls = [{x for x, tile in enumerate(row) if tile == "#"} for row in rows]
            for above, below in zip(walls, walls[1:]):
                self.assertTrue(any(abs(a - b) <= 1 for a in above for b in below), shape)
        self.check(tmx(objects('<object x="6" y="6" width="3" height="3"/>', "Collision")), "....")

    def test_shapes_are_flipped_and_stretched_with_their_tiles(self):
        for gid, rows in [(2, "..# ..."), (2 | 1 << 31, "#.. ..."), (2 | 1 << 30, "... ..#")]:
            self.check(tmx(self.TREE + layer("L", f"0,0,0,{gid},0,0"), 3, 2), rows)
        tree = objects('<object gid="2" x="0" y="20" width="60" height="20"/>')
        self.check(tmx(self.TREE + tree, 6, 2), "....## ......")
        self.check(tmx(self.TREE + tree.replace("gid", 'type="chest" gid'), 6, 2), "...... " * 2)
        walls = layer("Walls", "1,0,0,0,0,0,0,0,0,0,0,0")
        self.check(tmx(self.TREE + walls + tree, 6, 2), "#...## ......")

    def test_an_object_reference_will_do_for_a_name(self):
        refer = '<properties><property name="{}" type="object" value="{}"/></properties>'.format
        body = objects(
            '<object id="1" type="spawn" x="15" y="15"/>'
            '<object id="2" type="spawn" name="far" x="95" y="15"/>'
            f'<object id="3" type="portal" x="35" y="15">{refer("arrival", 2)}</object>'
            '<object id="4" type="route" x="395" y="15"><polyline points="0,0 -9,0"/></object>'
            f'<object id="5" type="hostile" x="395" y="15">{refer("route", 4)}</object>'
            f'<object id="6" type="hostile" x="375" y="15">{refer("route", 0)}</object>'
        )
        world = self.write("w/m.tmx", tmx(body, 40, 3)).parent
        self.run_program("map", "check", world)
        player = self.bridge(self.serve("--world", world).address)
        player.send(order="move", to=[3.5, 1.5])
        player.expect("travelled")
        player.expect("view", lambda view: is_near(squad_in(view)[0], 9.5, 1.5))


class WallRule(MapCase):
    def test_layer_names_split_into_words(self):
        for name in ["Collision", "myCollisions2", "solid_ground", "BLOCKED", "no fun, collider"]:
            self.check(tmx(layer(name, "1,0,0,1", more='visible="0"')), "#..#", "layer")
        for name in ["noCollision", "non-solid", "Not Blocking", "consolidated", "wallpaper"]:
            self.check(tmx(layer(name, "1,0,0,1")), "....", "none")
        self.assertIn(
            "no walls were found", self.run_program("map", "grid", self.folder / "m.any").stderr
        )

    def test_true_has_three_spellings_and_false_clears_nothing(self):
        for value, rows in [
            (True, "#..."),
            ("true", "#..."),
            (1, "#..."),
            (False, "...."),
            (2, "...."),
            ("no", "...."),
        ]:
            self.check(
                tmj({"data": [1, 0, 0, 0], "properties": [{"name": "GE_Collide", "value": value}]}),
                rows,
            )
        inner = layer("Collision", "0,1,0,0", properties(collides="false"))
        self.check(
            tmx(
                "<group>"
                f'{properties(wall=1)}{layer("a", "1,0,0,0", properties(wall=0))}</group>{inner}'
            ),
            "##..",
        )

    def test_weak_layers_count_only_when_nothing_else_marks(self):
        walls = layer("Walls", "1,0,0,0") + objects(
            '<object x="10" width="10" height="10"/>', "obstacles"
        )
        self.check(tmx(walls + layer("Collision", "0,0,0,0")), "##..", "weak-layer")
        self.check(tmx(walls + layer("Collision", "0,0,0,1")), "...#", "layer")
        self.assertEqual(self.places(self.folder / "m.any"), [("", 1.5, 0.5)])

    def test_wall_layers_names_them_outright(self):
        body = layer("Collision", "1,0,0,0") + layer("Big rocks", "0,1,0,0") + layer("b", "0,0,1,0")
        self.check(tmx(properties(wall_layers=" big rocks,b") + body), ".##.", "wall_layers")
        self.refuse(tmx(properties(wall_layers="rocks") + body), "wall_layers names 'rocks'")

    def test_which_shapes_mark_which_tiles(self):
        box = 'x="5" y="5" width="20" height="10"'  # its edges run through tile centres
        for inside, rows in [
            ("", "##.. ...."),
            ("<capsule/>", "##.. ...."),
            ("<point/>", ".... ...."),
            ("<text>a</text>", ".... ...."),
            ('<polyline points="0,0 30,0 30,20"/>', ".... ...."),
            ('<polygon points="0,0 3.1e1,0 31,11"/>', "#### ...#"),
        ]:
            self.check(tmx(objects(f"<object {box}>{inside}</object>", "Collision"), 4, 2), rows)
        ring = objects('<object name="wall" x="0" y="0" width="40" height="40"><ellipse/></object>')
        self.check(tmx(ring, 4, 4), ".##. #### #### .##.", "object")
        self.check(tmx(objects(f'<object type="Chest" {box}/>', "Collision"), 4, 2), ".... ....")

    def test_low_stairs_height_and_tile_size(self):
        body = layer("a", "1,0,0,0", properties(low="true")) + layer(
            "b", "0,1,1,0", properties(stairs=1, height=-0.5)
        )
        path = self.path_of(
            tmx(properties(tile_size=0.1) + body + objects('<object type="npc" x="35" y="5"/>'))
        )
        self.check(path, "=...")
        info = self.info(path)
        self.assertEqual(
            [info[key] for key in ["tile_size", "low", "stairs", "heights"]], [0.1, 1, 2, [-0.5, 0]]
        )
        self.assertEqual(self.places(path), [("npc", 0.35, 0.05)])
        self.refuse(tmx(properties(tile_size="0,5")), "tile_size is '0,5'")


class Traps(MapCase):
    def test_encodings(self):
        gids = [1, 0, 0xE0000001, 0xF0000000]
        for compression in PACKERS:
            data = packed(gids, compression)
            self.check(
                tmx(
                    f'<layer name="solid"><data encoding="base64" compression="{compression}">'
                    f"\n {data}\n</data></layer>"
                ),
                "#.#.",
            )
            self.check(
                tmj(
                    {
                        "name": "solid",
                        "encoding": "base64",
                        "compression": compression,
                        "data": data,
                    }
                ),
                "#.#.",
            )
        self.check(tmj({"name": "solid", "data": gids}), "#.#.")
        self.check(
            tmx(
                '<layer name="solid"><data>\n<tile gid="1"/> <tile/>'
                '<tile gid="3758096385"/><tile gid="0"/>\n</data></layer>'
            ),
            "#.#.",
        )

    def test_text_that_comes_in_pieces_and_escaped_slashes(self):
        gids = random.Random(1).choices([0, 0x0FFFFFFF], k=600 * 600)
        expected = "".join("#" if gid else "." for gid in gids)
        self.assertEqual(
            self.grid(tmx(layer("solid", ",\n".join(map(str, gids))), 600, 600)).replace("\n", ""),
            expected,
        )
        text = tmj(
            {"name": "solid", "encoding": "base64", "data": packed(gids, "")}, width=600, height=600
        )
        self.assertEqual(self.grid(text.replace("/", "\\/")).replace("\n", ""), expected)

    def test_tilesets_out_of_order_with_gaps_and_ids_past_the_count(self):
        sets = (
            '<tileset firstgid="500" tilecount="1"><image source="gone.png"/>'
            f"{SOLID.format(90)}{SOLID.format(0)}</tileset>"
            f'<tileset firstgid="7" tilecount="2">{SOLID.format(492)}{SOLID.format(494)}</tileset>'
        )
        self.check(tmx(sets + layer("a", "590,499,501,2147484148")), "##.#", "tile-property")

    def test_a_tiles_objectgroup_is_a_collision_shape_and_not_a_layer(self):
        tile = (
            '<tile id="0"><objectgroup name="Collision">'
            '<object type="wall" width="40" height="9"/></objectgroup></tile>'
        )
        path = self.path_of(
            tmx(
                f'<tileset firstgid="5">{tile}<tile id="1"><objectgroup/></tile></tileset>'
                + layer("a", "0,5,6,0")
            )
        )
        self.check(path, ".#..", "tile-shape")
        self.assertEqual(self.places(path), [])

    def test_external_files_templates_groups_offsets_and_rotation(self):
        self.assertEqual(self.grid(MAPS / "everything.tmx"), EVERYTHING)
        found = self.info(MAPS / "everything.tmx")["objects"]
        self.assertEqual(
            [(item["key"], item["name"], item["x"], item["y"]) for item in found],
            [
                ("everything/spawn@0,2", "gate", 0.5, 2.5),
                ("everything/chest@1,3", "box", 1.5, 3.5),
                ("everything/route@4,5", "", 4.5, 5.5),
                ("everything/lamp@5,3", "", 5.5, 3.5),
            ],
        )
        self.assertEqual(
            found[1]["properties"],
            {"from": "tile", "loot": "template", "owner": "object", "note": "two\nlines"},
        )

    def test_an_infinite_json_map_with_backslashes_and_nested_values(self):
        self.check(MAPS / "everything.tmj", "..=.... ....... ....#.. ....... .....## .......")
        info = self.info(MAPS / "everything.tmj")
        self.assertEqual(info["origin"], [-4, -2])
        self.assertEqual(
            [(item["key"], item["x"], item["y"]) for item in info["objects"]],
            [("everything/target@-1,1", 1, 2), ("everything/chest@0,-1", 2.25, 0.75)],
        )
        self.assertEqual(info["objects"][1]["properties"]["lock.keys.0"], "3")

    def test_growing_an_infinite_map_moves_objects_but_changes_no_key(self):
        for left in [0, -37]:
            chunks = "".join(
                f'<chunk x="{x}" y="3" width="3" height="1">{packed([0, 1, 0], "zstd")}</chunk>'
                for x in [left, 8]
            )
            body = (
                '<layer name="solid"><data encoding="base64" compression="zstd">'
                f"{chunks}</data></layer>"
            )
            body += '<layer name="empty"><data encoding="csv"/></layer>' + objects(
                '<object type="chest" x="55" y="35"/>'
            )
            info = self.info(tmx(body, more='infinite="1"'))
            chest = info["objects"][0]
            self.assertEqual(
                (info["width"], info["height"], chest["key"], chest["x"]),
                (9 - left, 1, "m/chest@5,3", 4.5 - left),
            )

    def test_class_has_two_spellings(self):
        body = (
            '<object class=" Spawn "/><object type="TARGET" x="10"/>'
            '<object name="chest" x="20"/><object name="wall" type="door"/>'
        )
        self.assertEqual(
            [place[0] for place in self.places(tmx(objects(body)))],
            ["spawn", "target", "chest", "door"],
        )

    def test_tile_objects_are_anchored_as_their_tileset_says(self):
        for alignment, centre in [
            ("", (3, 1)),
            ("unspecified", (3, 1)),
            ("topleft", (3, 3)),
            ("center", (2, 2)),
            ("bottom", (2, 1)),
            ("right", (1, 2)),
        ]:
            tileset = (
                f'<tileset firstgid="9" tilewidth="20" tileheight="20" '
                f'objectalignment="{alignment}">'
                '<tile id="0" class="npc"/></tileset>'
            )
            body = objects('<object gid="2147483657" x="20" y="20"/>')  # flipped, and with no size
            self.assertEqual(self.places(tmx(tileset + body, 4, 4)), [("npc", *centre)])
        turned = objects(
            '<object type="npc" gid="1" x="20" y="10" width="10" height="20" rotation="-270"/>',
            more='offsetx="-2.5e0"',
        )
        self.assertEqual(self.places(tmx(turned, 4, 4)), [("npc", 2.75, 1.5)])

    def test_old_json(self):
        tileset = {
            "firstgid": 1,
            "tileproperties": {"1": {"collides": True}},
            "tiles": {"2": {"objectgroup": {"objects": [{}]}}},
        }
        layers = [
            {"type": "tilelayer", "data": [1, 2, 3, 0]},
            {"type": "tilelayer", "data": [0, 0, 0, 1], "properties": {"solid": "true"}},
        ]
        self.check(
            tmj(*layers, version=1, tilesets=[tileset], properties={"tile_size": 1}),
            ".###",
            "layer+tile-property+tile-shape",
        )

    def test_a_member_of_a_class_is_not_a_property_and_unknown_elements_are_ignored(self):
        nested = (
            '<properties><property name="physics" type="class">'
            f'{properties(solid="true")}</property></properties>'
        )
        self.check(
            tmx(layer("a", "1,1,1,1", nested) + f'<future>{layer("solid", "1,1,1,1")}</future>'),
            "....",
        )
        self.check(
            tmj(
                {"data": [1] * 4, "properties": [{"name": "physics", "value": {"solid": True}}]},
                {"type": "future"},
            ),
            "....",
        )

    def test_the_most_objects_allowed_load_with_their_properties(self):
        chest = {"type": "chest", "x": 5, "y": 5, "properties": [{"name": "a", "value": 1}] * 4}
        inside = properties(a=1, b=2, c=3, d=4)
        for map_ in [
            tmj({"objects": [chest] * 65536}),
            tmx(objects(f'<object type="chest" x="5" y="5">{inside}</object>' * 65536)),
        ]:
            self.assertIn(
                "objects  65536", self.run_program("map", "info", self.path_of(map_)).stdout
            )
        self.refuse(tmj({"objects": [chest] * 65537}), "limit of 65536 objects")

    def test_objects_keep_their_lines_and_their_encoding(self):
        self.refuse(tmx(objects('\n<object/>\n<object y="?"/>')), "line 5: object: y is '?'")
        self.refuse(
            tmj({"objects": [{}, {"x": 1}]}).replace('"x": 1', '\n\n"x" 1'), "line 3: not valid"
        )
        latin = '<?xml version="1.0" encoding="ISO-8859-1"?>' + tmx(objects('<object name="é"/>'))
        self.assertEqual(self.info(latin.encode("latin-1"))["objects"][0]["name"], "é")
        self.check(tmx("<objectgroup/>" + layer("solid", "1.0,0,0,0")), "#...")


class Refusals(MapCase):
    def test_errors_name_the_file_the_place_and_the_cause(self):
        self.write("loop.tsx", '<tileset source="loop.tsx"/>')
        self.write("loop.tx", '<template><object template="loop.tx"/></template>')
        os.mkfifo(self.folder / "pipe.tsx")
        for map_, words in [
            (tmx("", more='orientation="isometric"'), "m.any: the orientation is isometric"),
            (
                tmx('<tileset firstgid="2" source="gone.tsx"/>'),
                "line 3: tileset: " + f"{self.folder}/gone.tsx: No such file",
            ),
            (tmx('<tileset firstgid="2" source="pipe.tsx"/>'), "not a regular file"),
            (tmx('<tileset firstgid="2" source="loop.tsx"/>'), "cycle"),
            (tmx('<tileset firstgid="2" source="m.any"/>'), "not a Tiled tileset but a 'map'"),
            (
                tmx(objects('<object id="7" template="loop.tx"/>')),
                "object 7: " + f"{self.folder}/loop.tx: a template cannot",
            ),
            (tmx(layer("Floor", "1,2,3")), "line 3: layer 'Floor': its data holds 3 tiles"),
            (tmx(layer("Floor", "1,2,3,4,5")), "more tiles than its size of 4x1"),
            (tmx(layer("Floor", "1,2 3,4")), "tile number 2 is not"),
            (tmj({"name": "Floor", "data": [1, -2, 3, 4]}), "layer 'Floor': tile number 2"),
            (tmj({"data": [1, 2, 3, 2**32]}), "tile number 4"),
            (tmj({"encoding": "base64", "data": "A?=="}), "not valid base64"),
            (tmj({"encoding": "base64", "compression": "lzma", "data": ""}), "'lzma'"),
            (tmx(objects('<object x="1,5"/>')), "x is '1,5'"),
            (tmx("", 2049), "the limit is 2048x2048"),
            (tmx(layer("a", "", more='width="99999" height="99999"')), "the limit is 2048x2048"),
            (tmx(layer("a", "") * 33, 2048, 2048), "the layers together"),
            (tmx("<group>" * 65 + "</group>" * 65), "nesting"),
            ('{"layers":' + "[" * 9999, "nesting"),
            (tmx(objects("<object/>" * 65537)), "limit of 65536 objects"),
            ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
            ('{"type": "tileset"}', "not a Tiled map but a 'tileset'"),
        ]:
            self.refuse(map_, words)
        self.check(tmx("<group>" * 64 + layer("solid", "1,0,0,0") + "</group>" * 64), "#...")

    def test_a_layer_that_inflates_past_its_size(self):
        for compression in ["zlib", "gzip", "zstd"]:
            bomb = base64.b64encode(PACKERS[compression](bytes(20_000_000))).decode()
            self.refuse(
                tmj({"encoding": "base64", "compression": compression, "data": bomb}),
                "more tiles than",
            )

    def test_a_file_cut_anywhere_or_too_large(self):
        shutil.copytree(MAPS / "parts", self.folder / "parts")
        for name in ["everything.tmx", "everything.tmj"]:
            text = (MAPS / name).read_text().rstrip()
            for size in range(1, len(text), 53):
                self.refuse(text[:size], "cut short")
        os.truncate(self.folder / "m.any", (64 << 20) + 1)
        self.refuse(self.folder / "m.any", "the limit is 67108864")


class Authors(MapCase):
    def assert_same(self, a, b):
        self.assertEqual(self.grid(a), self.grid(b))
        self.assertEqual(self.info(a)["objects"], self.info(b)["objects"])

    def test_a_bom_crlf_and_an_awkward_path_change_nothing(self):
        folder = shutil.copytree(MAPS, self.folder / "mes cartes" / "été à l'eau")
        for path in folder.rglob("*.t*"):
            path.write_bytes(
                b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n\r\n"
            )
        for name in ["everything.tmx", "everything.tmj"]:
            self.assert_same(MAPS / name, folder / name)

    @unittest.skipUnless(shutil.which("tiled"), "it needs Tiled")
    def test_what_the_real_tiled_exports_reads_the_same(self):
        env = {**self.env, "QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder)}
        for source in [MAPS / "everything.tmx", KIT / "outpost.tmx"]:
            for options in [[], ["--embed-tilesets", "--detach-templates"]]:
                for format_ in ["tmx", "json"]:
                    copy = self.folder / f"{source.stem}.{format_}"
                    subprocess.run(
                        ["tiled", *options, "--export-map", format_, source, copy],
                        env=env,
                        check=True,
                        capture_output=True,
                    )
                    self.assert_same(source, copy)

    def test_the_kit_is_current_and_plays(self):
        self.run_program("map", "project", self.folder / "kit")
        for made in (self.folder / "kit").iterdir():
            self.assertEqual(made.read_bytes(), (KIT / made.name).read_bytes(),
                             f"delete {made.name}, and run sortie-map project docs/tiled-kit")
        self.assertEqual(self.run_program("map", "info", KIT / "outpost.tmx").stderr, "")
        player = self.bridge(self.serve("--map", KIT / "outpost.tmx").address)
        player.send(order="attack", at=[20, 3])
        player.expect("killed")

    def test_with_no_spawn_squads_start_in_the_largest_region(self):
        server = self.serve(
            "--map", self.path_of(tmx(layer("solid", ",".join(["0,0,0,0,0,0,0,1,0,0"] * 5)), 10, 5))
        )
        self.assertIn("no spawn, so squads start in the largest free region", server.errors())
        self.assertTrue(
            all(
                soldier["x"] < 7 for soldier in squad_in(self.bridge(server.address).expect("view"))
            )
        )

    def test_the_largest_map_reaches_a_player(self):
        gids = [byte < 40 for byte in random.Random(1).randbytes(2048 * 2048)]
        gids[-1] = 0
        data = (
            '<layer name="solid"><data encoding="base64" compression="zstd">'
            f'{packed(gids, "zstd")}</data></layer>'
        )
        server = self.serve(
            "--map",
            self.path_of(
                tmx(data + objects('<object type="spawn" x="20475" y="20475"/>'), 2048, 2048)
            ),
        )
        self.assertTrue(
            is_near(squad_in(self.bridge(server.address).expect("view"))[0], 2047.5, 2047.5)
        )

    def test_render(self):
        self.run_program("map", "render", MAPS / "everything.tmx", self.folder / "m.png")
        picture = Image.open(self.folder / "m.png")
        self.assertEqual(picture.size, (8 * 32, 6 * 32))
        wall, floor, low, spawn = (
            picture.getpixel((32 * x + 16, 32 * y + 16))
            for x, y in [(0, 0), (4, 0), (5, 0), (0, 2)]
        )
        self.assertEqual(len({wall, floor, low, spawn}), 4)
        self.assertEqual(picture.getpixel((7 * 32 + 16, 5 * 32 + 16)), wall)


if __name__ == "__main__":
    main()
