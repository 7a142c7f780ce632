"""A world's own art in a real window, which is given nothing but the server's address."""
import array
import json
import shutil
import time
import unittest
from pathlib import Path

from drawings import layer, noise, plain, png, tileset, tmx, wav
from harness import ROOT, Tap, main
from screen import OWN, SQUAD_PANEL, TRACK, UNIT, Image, WindowCase, count_colour, pixel_of

EXAMPLES = Path("/usr/share/doc/tiled/examples")
ROWS = ["#" * 16] + ["#..............#"] * 3 + ["#...S..........#", "#" * 16]
SOLDIER, CHEST, OPENED = (255, 0, 255), (0, 255, 255), (0, 0, 255)
FACE, APPLE = (255, 255, 0), (255, 0, 0)


class ArtInTheWindow(WindowCase):
    @unittest.skipUnless(EXAMPLES.exists(), "Tiled's examples are not installed")
    def test_one_of_tileds_maps_is_shown_as_it_is_drawn(self):
        for name in "desert.tmx", "desert.tsx", "tmw_desert_spacing.png":
            shutil.copy(EXAMPLES / name, self.folder)
        drawn = self.folder / "drawn.png"
        self.run_program("map", "render", self.folder / "desert.tmx", drawn, "--art")
        server = self.serve("--map", self.folder / "desert.tmx")
        observer = self.bridge(server.address)
        observer.expect("view")
        client = self.open_window(server, "desert")
        leader = self.leader_of(observer)
        whole = Image.open(drawn).convert("RGB").resize((40 * UNIT, 40 * UNIT), Image.NEAREST)
        left, top = pixel_of((0, 0), leader, (40, 40))
        points = [(x, y) for x in range(400, 880, 7) for y in range(100, 600, 7)]

        def share_that_matches():
            shown = client.grab()
            return sum(
                any(
                    shown.getpixel((x, y)) == whole.getpixel((x - left + dx, y - top + dy))
                    for dx in (-1, 0, 1)
                    for dy in (-1, 0, 1)
                )
                for x, y in points
            ) / len(points)

        # The rest is under soldiers and their shadows.
        self.wait_until(lambda: share_that_matches() > 0.85, "the desert")
        self.close_window(client)

    def test_a_maps_background_colour_shows_where_it_has_no_tiles(self):
        self.write("sheet.png", plain(SOLDIER))
        path = self.write("m.tmx", tmx(tileset(1, "sheet.png"), layer([1], size=(12, 9)),
                                       size=(12, 9), backgroundcolor="#00ffff"))
        client = self.open_window(self.serve("--map", path), "painter")
        self.wait_until(lambda: count_colour(client.grab(), CHEST) > 50 * UNIT**2, "the colour")
        self.close_window(client)

    def write_world(self):
        looks = {
            "units": {"rifle": {"sprite": "soldier.png", "size": 0.5}},
            "items": {"apple": {"sprite": "apple.png"}},
            "objects": {
                "chest": {"sprite": "chest.png", "used": "opened.png", "sound": "creak.wav"},
                "sign": {"sprite": "large.png"},
            },
            "speakers": {"Ada": {"portrait": "face.png"}},
        }
        colours = dict(soldier=SOLDIER, chest=CHEST, opened=OPENED, face=FACE, apple=APPLE)
        for name, colour in colours.items():
            self.write(f"world/{name}.png", plain(colour))
        self.write("world/large.png", png(noise((300, 300))))
        self.write("world/creak.wav", wav(array.array("h", [8192] * 11025).tobytes()))
        self.write("world/art.json", json.dumps(looks))
        self.write("world/room.txt", "\n".join(ROWS))
        self.write("world/dialogue/d.json", json.dumps({"nodes": {"hello": {"text": "Well?"}}}))
        objects = [
            {"type": "chest", "at": [8.5, 1.5], "loot": "apple:2"},
            {"type": "npc", "name": "Ada", "at": [11.5, 1.5], "dialogue": "d"},
        ]
        return self.write("world/world.json", json.dumps({"objects": {"room": objects}})).parent

    def test_sprites_portraits_and_sounds_come_while_the_game_is_played(self):
        server = self.serve("--world", self.write_world(), "--record", self.folder / "game.rec")
        tap, sound = Tap(self, server), self.folder / "sound.raw"
        tap.meddle = lambda datagram: [datagram] * (len(datagram) < 900 or len(tap.captured) < 60)
        client = self.open_window(
            server, "art", address=tap.address, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(sound)
        )
        self.wait_for_game(client)
        self.wait_to_see(client, TRACK, (1250, 633), 1.5)  # the bar of its progress
        tap.meddle = lambda datagram: [datagram]
        self.wait_to_see(client, SOLDIER, units=8, least=600)
        self.wait_to_see(client, SOLDIER, SQUAD_PANEL, 3)
        self.wait_not_to_see(client, TRACK, (1250, 633), 1.5)
        self.assertGreater(count_colour(client.grab(), OWN, units=8), 100)  # the rings of its side

        def pixel(x, y):
            return pixel_of((x, y), {"x": 0, "y": 0}, (16, len(ROWS)))

        self.wait_to_see(client, CHEST, pixel(8.5, 1.5), 0.6)
        client.xdotool("mousemove", *pixel(8.5, 1.5), "click", 3)
        self.wait_to_see(client, OPENED, pixel(8.5, 1.5), 0.6)
        self.wait_to_see(client, APPLE, (1090, 130), 2)
        client.xdotool("mousemove", *pixel(11.5, 1.5), "click", 3)
        self.wait_to_see(client, FACE, (450, 640), 3, least=5000)
        time.sleep(0.5)
        samples = array.array("f", sound.read_bytes()[: sound.stat().st_size // 8 * 8])
        self.assertGreater(sum(abs(sample - 0.2449) < 0.001 for sample in samples), 5000)
        self.close_window(client)
        self.finish(server, stop=True)

        replay = self.launch("art_replay", "--replay", self.folder / "game.rec")
        self.wait_to_see(replay, SOLDIER, units=8, least=600)

    def test_a_script_plays_a_loop_shows_its_picture_and_moves_the_camera(self):
        self.write("world/field.txt", "\n".join(["S" + "." * 79] + ["." * 80] * 2))
        self.write("world/tone.ogg", (ROOT / "tests/maps/parts/tone.ogg").read_bytes())
        self.write("world/face.png", plain(FACE))
        looks = {"loops": {"hum": {"sound": "tone.ogg"}},
                 "pictures": {"me": {"sprite": "face.png"}}}
        self.write("world/art.json", json.dumps(looks))
        world = self.write("world/field.lua", """
            local ui = sortie.ui
            sortie.music("hum")
            sortie.on("entered", function(event)
              sortie.panel(event.squad, {ui.icon{"me", width = 8}, closed = function()
                sortie.camera({70, 1}, 30)
              end})
            end)""").parent
        sound = self.folder / "sound.raw"
        server = self.serve("--world", world)
        client = self.launch(
            "staged", server.address, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(sound)
        )
        self.wait_to_see(client, FACE, least=20000)

        def peak():
            heard = sound.read_bytes()[: sound.stat().st_size // 8 * 8]
            return max(array.array("f", heard[-8000:]))

        self.wait_until(lambda: 0.17 < peak() < 0.23, "the loop, at half its volume")
        client.xdotool("key", "Escape")
        self.wait_not_to_see(client, FACE)
        self.wait_not_to_see(client, OWN, (200, 360), 5)
        client.xdotool("key", "space")
        self.wait_to_see(client, OWN, (200, 360), 5)


if __name__ == "__main__":
    main()
