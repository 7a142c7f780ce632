"""A script changes a Tiled map's objects, ground and layers, in a real window and a recording."""
import json

from drawings import layer, objects, plain, switch, tileset, tmx
from harness import main
from screen import FRIEND, WindowCase, pixel_of
from scripted import ScriptCase

SIZE = (16, 8)
COLOURS = FLOOR, WALL, RUBBLE, IDOL, RUG, SECRET, TOWER = (
    (0, 200, 0), (200, 0, 0), (0, 0, 200), (200, 0, 200), (0, 200, 200), (200, 200, 200),
    (200, 200, 0),
)
SCRIPT = """
sortie.on("entered", function(event) sortie.give(event.squad, "tower:1") end)
sortie.on("used", function(event)
  sortie.create{type = "tower", at = event.at, solid = true, hp = 50, team = 0}
  sortie.set_tile({7.5, 1.5}, "floor")
  sortie.set_tile({1.5, 1.5}, "wall")
  sortie.set_tile({7.5, 2.5}, "floor")
  sortie.set_tile({1.5, 2.5}, "low")
  sortie.show_layer("Rubble")
  sortie.show_layer("furnishings", false)
  sortie.change("idol", {at = {5.5, 6.5}, facing = 45})
  sortie.change("ghost", {hidden = false})
end)
"""


def pixel(x, y):
    return pixel_of((x, y), {"x": 0, "y": 0}, SIZE)


def cells(gid, *places):
    return [gid * ((x, y) in places) for y in range(SIZE[1]) for x in range(SIZE[0])]


class Things(WindowCase, ScriptCase):
    def write_world(self, lua):
        for gid, colour in enumerate(COLOURS, 1):
            self.write(f"world/{gid}.png", plain(colour))
        tile = dict(gid=4, width=16, height=16)
        self.write("world/m.tmx", tmx(
            *(tileset(gid, f"{gid}.png") for gid in range(1, 7)),
            layer([1] * SIZE[0] * SIZE[1], SIZE, name="floor"),
            layer(cells(2, (7, 0), (7, 1), (7, 2), (7, 3)), SIZE, name="collision"),
            layer(cells(3, (7, 2)), SIZE, name="rubble", visible=0),
            layer(cells(6, (3, 1)), SIZE, name="notes", visible=0),
            f'<group name="furnishings">{layer(cells(5, (3, 6)), SIZE, name="rug")}</group>',
            objects(dict(type="spawn", x=64, y=64), dict(tile, name="idol", x=16, y=112)),
            '<objectgroup><object name="ghost" gid="4" x="80" y="16" width="16" height="16">'
            f'{switch("hidden", "true")}</object></objectgroup>',
            size=SIZE,
        ))
        self.write("world/m.lua", lua)
        tower = {"kind": "ability", "aim": "place", "cooldown": 30}
        self.write("world/units.json", json.dumps({"items": {"tower": tower}}))
        self.write("world/art.json", json.dumps({"objects": {"tower": {"sprite": "7.png"}}}))
        return self.write("world/world.json", json.dumps({"start": "m"})).parent

    def see(self, client, *sights):
        """Fog dims a colour, so only which of its channels are lit counts."""
        def seen():
            picture = client.grab()
            return all(
                it == tuple(200 * (channel > 60) for channel in picture.getpixel(pixel(x, y)))
                for it, x, y in sights
            )

        self.wait_until(seen, f"{sights} {client.errors()}")

    def test_the_picture_follows_what_an_ability_does(self):
        before = (WALL, 7.5, 1.5), (IDOL, 1.5, 6.5), (RUG, 3.5, 6.5), (FLOOR, 5.5, 0.5)
        after = (
            (FLOOR, 7.5, 1.5), (WALL, 1.5, 1.5), (RUBBLE, 7.5, 2.5), (FLOOR, 3.5, 6.5),
            (FLOOR, 1.5, 6.5), (IDOL, 5.5, 6.5), (IDOL, 5.5, 0.5), (TOWER, 8.5, 5.5),
            (FLOOR, 3.5, 1.5),
        )
        server = self.serve("--world", self.write_world(SCRIPT), "--record", self.folder / "a.rec")
        client = self.open_window(server, "builder")
        self.see(client, *before)
        client.xdotool("mousemove", *pixel(8.3, 5.7), "key", "i")
        self.wait_to_see(client, FRIEND, pixel(8.5, 5.5), 0.6)
        client.xdotool("click", 1)
        self.see(client, *after)
        self.close_window(client)
        self.finish(server, stop=True)
        self.assertNotIn("warning", server.errors())

        replay = self.launch("built", "--replay", self.folder / "a.rec")
        self.see(replay, *after)
        replay.xdotool("mousemove", 640, 100, "key", "p", "comma")
        self.see(replay, (FLOOR, 1.5, 1.5), (IDOL, 1.5, 6.5), (RUG, 3.5, 6.5))
        replay.xdotool("key", "period")
        self.see(replay, *after)
        self.run_program("sim", "verify", self.folder / "a.rec")

    def test_a_layer_that_cannot_be_shown_is_an_error_in_a_scenario(self):
        for name, words in {
            '"rubbel"': "m.lua:1: sortie.show_layer: the map has no layer 'rubbel'; "
                        "did you mean 'rubble'?",
            '"no" .. "tes"': "'notes' is hidden, so the script must have its whole name in quotes",
        }.items():
            world = self.write_world(f"sortie.show_layer({name})")
            play = self.open(self.scenario(world=world.name))
            play.step()
            self.assertIn(words, "\n".join(play.complaints()))


if __name__ == "__main__":
    main()
