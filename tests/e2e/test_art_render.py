"""sortie-map render --art draws what Tiled's own rasteriser does."""
import gzip
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from drawings import Image, image_layer, layer, noise, objects, plain, png, tileset, tmx
from harness import Case, main, need

ImageChops = need("PIL.ImageChops")

EXAMPLES = Path("/usr/share/doc/tiled/examples")
FLIPS = [flips << 29 for flips in range(8)]
SHEET = tileset(1, "sheet.png")
FULL = layer(range(1, 13))


class Rendering(Case):
    def setUp(self):
        super().setUp()
        self.write("sheet.png", png(noise((64, 64))))

    def render(self, path, *options):
        self.done = self.run_program(
            "map", "render", path, self.folder / "a.png", "--art", *options
        )
        return Image.open(self.folder / "a.png").copy()


@unittest.skipUnless(shutil.which("tmxrasterizer"), "it needs Tiled")
class AsTiledDoes(Rendering):
    def assert_same(self, path, time_ms=0):
        ours = self.render(path, "--time-ms", time_ms)
        subprocess.run(
            ["tmxrasterizer", "--advance-animations", str(time_ms), path, self.folder / "b.png"],
            env={**self.env, "QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(self.folder)},
            check=True,
            capture_output=True,
        )
        theirs = Image.open(self.folder / "b.png").convert("RGBA")
        self.assertEqual((ours.mode, ours.size), ("RGBA", theirs.size))
        worst = max(high for _, high in ImageChops.difference(ours, theirs).getextrema())
        self.assertLessEqual(worst, 0.02 * 255)
        return ours

    def assert_drawn(self, *parts, time_ms=0, **more):
        picture = self.assert_same(self.write("m.tmx", tmx(*parts, **more)), time_ms)
        self.assertIsNotNone(picture.getbbox())
        return picture

    @unittest.skipUnless(EXAMPLES.exists(), "Tiled's examples are not installed")
    def test_the_tile_layers_of_every_finite_orthogonal_example(self):
        examples = shutil.copytree(EXAMPLES, self.folder / "examples")
        for packed in examples.rglob("*.gz"):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        count = 0
        for path in sorted(examples.rglob("*.tmx")):
            text = path.read_text()
            if 'orientation="orthogonal"' in text and 'infinite="1"' not in text:
                # The rasteriser would outline the shapes among the objects.
                path.write_text(re.sub("<objectgroup[^>]*", '<objectgroup visible="0"', text))
                count += 1
                with self.subTest(path.name):
                    self.assert_same(path)
        self.assertGreaterEqual(count, 15)

    def test_margins_spacing_and_cells_that_are_not_square(self):
        spaced = tileset(1, "sheet.png", (12, 9), margin=3, spacing=2)
        self.assert_drawn(spaced, layer(range(5, 17)), tile=(12, 9))

    def test_large_tiles_with_every_flip_in_every_order(self):
        large = tileset(1, "sheet.png", (21, 32), '<tileoffset x="-3" y="5"/>')
        gids = [1 + i % 6 | flips for i, flips in enumerate(FLIPS + FLIPS[:4])]
        orders = ["right-down", "right-up", "left-down", "left-up"]
        pictures = [self.assert_drawn(large, layer(gids), renderorder=order) for order in orders]
        self.assertEqual(len({picture.tobytes() for picture in pictures}), 4)

    def test_a_collection_of_every_sort_of_png(self):
        sorts = [noise((10, 20), 2).convert(mode) for mode in ["P", "L", "1", "LA", "RGBA"]]
        tiles = ""
        for i, picture in enumerate(sorts):
            self.write(f"art/{i}.png", png(picture, **({"transparency": 0} if i == 0 else {})))
            tiles += f'<tile id="{3 * i}"><image source="{i}.png"/></tile>'
        head = '<tileset name="all" tilewidth="10" tileheight="20" columns="0">'
        self.write("art/all.tsx", f"{head}{tiles}</tileset>")
        self.assert_drawn(
            '<tileset firstgid="1" source="art/all.tsx"/>', layer([0, 0, 0, 1, 4, 7, 10, 13])
        )

    def test_groups_hand_down_offsets_opacity_tint_and_being_hidden(self):
        self.write("veil.png", png(noise((32, 32), 3, "RGBA")))
        inner = layer([17, 18, 0, 19, 20], offsetx=-9, opacity=0.8, tintcolor="#80ff40")
        self.assert_drawn(
            SHEET,
            tileset(17, "veil.png"),
            layer(range(1, 13), offsetx=-5, offsety=3, tintcolor="#ffc0c0"),
            f'<group offsetx="4" offsety="3" opacity="0.7" tintcolor="#c0ffe0ff">{inner}</group>',
            f'<group visible="0">{layer([5] * 12, offsety=-7)}</group>',
        )

    def test_half_clear_pixels_on_a_clear_ground(self):
        self.write("sheet.png", png(noise((64, 64), 4, "RGBA")))
        self.assert_drawn(SHEET, FULL)

    def test_a_colour_key(self):
        keyed = noise((16, 16))
        keyed.paste((255, 0, 255), (2, 2, 9, 9))
        self.write("keyed.png", png(keyed))
        picture = self.assert_drawn(tileset(1, "keyed.png", trans="ff00ff"), layer([1]))
        self.assertEqual(picture.getpixel((4, 4))[3], 0)

    def test_animation(self):
        frames = '<frame tileid="4" duration="100"/><frame tileid="9" duration="250"/>'
        moving = tileset(
            1, "sheet.png", inside=f'<tile id="0"><animation>{frames}</animation></tile>'
        )
        seen = [self.assert_drawn(moving, FULL, time_ms=ms).tobytes() for ms in [0, 200, 400]]
        self.assertEqual([picture == seen[0] for picture in seen], [True, False, True])

    def test_tile_objects_in_both_orders(self):
        items = [
            dict(gid=1, x=10, y=30),
            dict(gid=2 | FLIPS[4], x=4, y=24, width=16, height=16),
            dict(gid=3 | FLIPS[2], x=30, y=20, width=16, height=16, rotation=90),
            dict(gid=4, x=20, y=40, visible=0),
            dict(gid=18, x=44, y=30, width=16, height=16, type="hostile"),
        ]
        centred = tileset(
            17, "sheet.png", inside='<tileoffset x="2" y="1"/>', objectalignment="center"
        )
        pictures = [
            self.assert_drawn(SHEET, centred, objects(*items, draworder=order, offsetx=2))
            for order in ["topdown", "index"]
        ]
        self.assertNotEqual(pictures[0].tobytes(), pictures[1].tobytes())

    def test_a_stretched_tile_object(self):
        self.write("soft.png", png(noise((2, 2)).resize((16, 16), Image.Resampling.BILINEAR)))
        stretched = objects(dict(gid=1, x=3, y=44, width=48, height=32))
        self.assert_drawn(tileset(1, "soft.png"), stretched)

    def test_image_layers(self):
        self.write("small.png", png(noise((10, 7), 5)))
        self.assert_drawn(
            image_layer("small.png", repeatx=1, repeaty=1, offsetx=-3, offsety=4),
            image_layer("sheet.png", offsetx=20, offsety=30, opacity=0.5),
            image_layer("small.png", repeatx=1, offsetx=0, offsety=12, tintcolor="#4080ff"),
            image_layer("small.png", x=5, y=2, offsety=12),  # with no offsetx, the old form
        )

    def test_the_same_from_json(self):
        moving = '<tile id="0"><animation><frame tileid="4" duration="9"/></animation></tile>'
        picture = self.assert_drawn(
            tileset(1, "sheet.png", inside=moving, margin=1, trans="00ff00"),
            layer(range(1, 10), tintcolor="#ff8080"),
            layer([2] * 12, visible=0),
            image_layer("sheet.png", offsetx=40, opacity=0.5),
            objects(dict(gid=2, x=5, y=40), dict(gid=3, x=9, y=30, visible=0)),
        )
        subprocess.run(
            ["tiled", "--export-map", "json", self.folder / "m.tmx", self.folder / "m.tmj"],
            env={**self.env, "QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(self.folder)},
            check=True,
            capture_output=True,
        )
        self.assertEqual(self.render(self.folder / "m.tmj").tobytes(), picture.tobytes())

    def test_jpeg_gif_and_bmp(self):
        picture = noise((8, 8)).resize((64, 64), Image.BICUBIC)
        for name in "sheet.jpg", "sheet.gif", "sheet.bmp":
            picture.save(self.folder / name)
            self.assert_drawn(tileset(1, name), FULL)


class Faults(Rendering):
    def test_what_later_versions_of_tiled_added(self):
        part = '<tile id="0" x="8" y="16" width="32" height="16"><image source="red.png"/></tile>'
        head = 'firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit"'
        self.write("red.png", plain("red", (64, 64)))
        path = self.write("m.tmx", tmx(f"<tileset {head}>{part}</tileset>", layer([0, 1])))
        self.assertEqual(self.render(path).getbbox(), (16, 4, 32, 12))

    def test_a_half_clear_tint_on_a_solid_image(self):
        """Tiled 1.8 cuts a hole in what is under it, so it is no judge of this."""
        self.write("red.png", plain("red"))
        self.write("blue.png", plain("blue"))
        sets = tileset(1, "red.png"), tileset(2, "blue.png")
        path = self.write("m.tmx", tmx(*sets, layer([1]), layer([2], tintcolor="#40ffffff")))
        self.assertEqual(self.render(path).getpixel((4, 4)), (191, 0, 64, 255))

    def test_an_image_that_cannot_be_used_is_a_warning(self):
        self.write("text.png", "a secret")
        self.write("cut.png", png(noise((64, 64)))[:500])
        self.write("wide.png", plain("red", (8193, 1)))
        for name, words in [
            ("shet.png", "did you mean 'sheet.png'?"),
            ("text.png", "not a PNG"),
            ("cut.png", "cut short"),
            ("wide.png", "the limit is 8192 a side"),
        ]:
            path = self.write("m.tmx", tmx(SHEET, tileset(17, name), layer([1, 17, 17])))
            self.assertEqual(self.render(path).getbbox(), (0, 0, 16, 16))
            self.assertEqual(self.done.stderr.count(words), 1, self.done.stderr)

    def test_only_a_tiled_map_of_a_sensible_size_is_drawn(self):
        out = self.folder / "a.png"
        self.assert_refused("only a Tiled map", "map", "render", "arena", out, "--art")
        huge = self.write(
            "m.tmx", tmx(SHEET, layer([1], inside="", name="solid"), tile=(8000, 8000))
        )
        self.assert_refused("32000x24000 pixels", "map", "render", huge, out, "--art")


class NewerTiled(Rendering):
    def test_an_objects_opacity_is_drawn(self):
        things = [{"gid": 1, "x": 16 * i, "y": 16, "width": 16, "height": 16, "opacity": opacity}
                  for i, opacity in enumerate([1, 0.5, 1])]
        picture = self.render(self.write("m.tmx", tmx(SHEET, objects(*things))))
        self.assertEqual([picture.getpixel((x, 8))[3] for x in (8, 24, 40)], [255, 128, 255])

    def test_what_the_picture_leaves_out_is_said(self):
        self.render(self.write("m.tmx", tmx(SHEET, layer([1], mode="multiply"),
                                            backgroundcolor="#102030")))
        self.assertIn("blend mode 'multiply'", self.done.stderr)
        self.assertIn("players see its backgroundcolor", self.done.stderr)


if __name__ == "__main__":
    main()
