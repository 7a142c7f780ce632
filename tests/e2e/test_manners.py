"""A real window among friends, and its settings: pausing, notices, teams, keys and the debrief."""
import json
import time

from harness import is_near, main, squad_in
from screen import (
    ENEMY,
    FIRE,
    FRIEND,
    LIT_BUTTON,
    NOTICES,
    WARNING,
    WindowCase,
    count_colour,
    pixel_of,
)

ROWS = ["." * 20] * 4 + ["...S" + "." * 16] + ["." * 20] * 5
EXTENT = (20, 10)
PAUSE_FRAME = (0xCC, 0xAC, 0x51)


def pixel(x, y):
    return pixel_of((x, y), {"x": 0, "y": 0}, EXTENT)


class Manners(WindowCase):
    def serve_world(self, **world):
        self.write("world/field.txt", "\n".join(ROWS))
        return self.serve("--world", self.write("world/world.json", json.dumps(world)).parent)

    def test_alone_it_pauses_at_once_and_friends_must_agree(self):
        chest = {"type": "chest", "at": [12.5, 1.5], "loot": "gold:3", "sets": "rich"}
        server = self.serve_world(
            objects={"field": [chest]},
            objectives=[{"text": "Get rich.", "done": "field/rich"}, {"text": "The end."}],
        )
        client = self.open_window(server, "first")
        client.xdotool("key", "p")
        self.wait_to_see(client, PAUSE_FRAME)
        client.xdotool("mousemove", *pixel(15, 8), "click", 3, "sleep", 1)
        still = client.grab().crop((*pixel(0, 2), *pixel(20, 10)))
        time.sleep(1)
        self.assertEqual(client.grab().crop((*pixel(0, 2), *pixel(20, 10))), still)

        friend = self.bridge(server.address, "--name", "second")  # who does not want a pause
        self.wait_to_see(client, FRIEND, (NOTICES[0], NOTICES[1] + 30), 2, least=10)
        friend.expect("view", lambda view: is_near(squad_in(view, 0)[0], 15, 8, within=0.3))
        self.assertEqual(count_colour(client.grab(), PAUSE_FRAME), 0)
        client.xdotool("key", "p")
        self.wait_to_see(client, FIRE, (640, 30), 2, least=10)  # one of two asks
        friend.send(order="interact", at=[12.5, 1.5])
        self.wait_to_see(client, LIT_BUTTON, least=2000)  # the debrief
        self.close_window(client)

    def test_a_player_chooses_a_team_and_the_others_are_enemies(self):
        spawns = [
            {"type": "spawn", "name": "west", "at": [2.5, 5]},
            {"type": "spawn", "name": "east", "at": [16.5, 5]},
        ]
        teams = [{"name": "West", "spawn": "west"}, {"name": "East", "spawn": "east"}]
        server = self.serve_world(objects={"field": spawns}, teams=teams)
        client = self.open_window(server, "easterner", "--team", "East")
        foe = self.bridge(server.address, "--name", "westerner")
        self.wait_to_see(client, ENEMY, pixel(2.5, 5), 3, least=300)
        self.assertEqual(count_colour(client.grab(), ENEMY, pixel(16.5, 5), 3), 0)
        for key, words in ("j", "secret"), ("Return", "hello"):
            client.xdotool("key", key, "sleep", 0.5, "type", words)
            client.xdotool("key", "Return", "sleep", 0.3)
        self.assertEqual(foe.expect("chat")["text"], "hello")
        self.close_window(client)

    def test_settings_hold_at_once_and_are_kept(self):
        server = self.serve_world()
        friend = self.bridge(server.address)
        friend.expect("view")
        client = self.open_window(server, "tinkerer", size="640x480", address=server.address)
        self.wait_to_see(client, FRIEND, (60, 450), 1, least=20)

        def press(*keys):
            client.xdotool("key", "--delay", 150, *keys)

        client.xdotool("mousemove", 320, 5)
        press("Escape", "Down", "Return", "Left", "Left", "Down", "Right", "Down", "Down", "Left")
        press("Down", "Down", "Return", *["Down"] * 3, "Return", "i", *["Escape"] * 3)
        start = squad_in(friend.view, 1)[0]["x"]
        client.xdotool("keydown", "i")
        friend.expect("view", lambda view: any(s["x"] > start + 2 for s in squad_in(view, 1)))
        lines = (self.folder / "config/sortie/client.ini").read_text().splitlines()
        self.assertEqual(
            [line for line in lines if line[:1].isalpha()],
            ["language = fr", "volume = 80", "screen_shake = 75", "right = I", "ability = "],
        )

    def test_a_failure_is_told_in_the_players_language_with_no_noise(self):
        server = self.serve("--password-file", self.write("password", "secret"))
        client = self.launch("refused", server.address, "--lang", "ru", SDL_AUDIODRIVER="alsa")
        self.finish(client, status=1)
        self.assertIn("пароль", client.errors())
        self.assertNotIn("ALSA", client.errors())

        client = self.launch("mistyped", "--lang", "fr")
        self.wait_to_see(client, LIT_BUTTON)
        client.xdotool("key", "--delay", 150, "Down", "Down", "Return", "type", "a:b:c")
        client.xdotool("key", "Return")
        self.wait_to_see(client, WARNING, least=20)

    def test_paste_follows_the_layout(self):
        """On Dvorak, V is where QWERTY has the full stop, and K is where it has V."""
        server = self.serve_world()
        friend = self.bridge(server.address)
        for layout, pastes, does_not in (["us", "dvorak"], 60, 55), (["ru"], 55, 60):
            client = self.launch(layout[0], server.address, layout=layout, has_gamepad=True)
            self.wait_for_game(client)
            client.work("clipboard 1")
            client.xdotool("key", "Return", "sleep", 0.5)
            client.xdotool("keydown", 37, "key", does_not, "keyup", 37, "sleep", 0.3)
            client.work("clipboard 2")
            client.xdotool("sleep", 0.5, "keydown", 37, "key", pastes, "keyup", 37, "key", "Return")
            self.assertEqual(friend.expect("chat")["text"], "2")
            self.close_window(client)


if __name__ == "__main__":
    main()
