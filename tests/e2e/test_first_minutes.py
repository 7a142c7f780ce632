"""From the start screen into the campaign, by mouse and keys and by gamepad."""
import json
import re
import time

from harness import CAMPAIGN, ROOT, is_near, main, squad_in
from screen import (
    BUTTON,
    CENTRE,
    FIRE,
    FRIEND,
    LIT_BUTTON,
    NPC,
    OWN,
    SQUAD_PANEL,
    WARNING,
    WindowCase,
    count_colour,
    pixel_of,
)

MINIMAP = (1082, 18, 180)  # its left, top and width
DIALOGUE = (640, 640)


class FirstMinutes(WindowCase):
    def shortened_campaign(self):
        """The shipped world, with less walking: the chest and the gate are by the start."""
        world = self.folder / "world"
        for path in CAMPAIGN.rglob("*.*"):
            self.write(world / path.relative_to(CAMPAIGN), path.read_bytes())
        text = (world / "world.json").read_text()
        for far, near in [("3.5, 42.5", "24.5, 29.5"), ("31.5, 2.5", "20.5, 29.5")]:
            text = text.replace(far, near)
        self.write(world / "world.json", text)
        return ["--world", world, "--save", self.folder / "save"]

    def saved(self):
        return json.loads(self.run_program("admin", "dump", self.folder / "save").stdout)

    def wait_for_flag(self, flag):
        self.wait_until(lambda: flag in self.saved()["flags"], flag)

    def reconnect(self, client, server, options, inventory):
        self.wait_for_flag("story/arrived")
        self.finish(server, stop=True)
        self.wait_to_see(client, WARNING, units=6, least=20)
        server = self.serve(*options, port=server.port)
        self.wait_until(lambda: "scout joined" in server.errors(), "the client to be back")
        self.wait_for_game(client)
        player = self.saved()["players"][1]
        self.assertEqual(
            (player["name"], player["map"], player["inventory"]), ("scout", "village", inventory)
        )

    def test_by_mouse_and_keys(self):
        options = self.shortened_campaign()
        server = self.serve(*options, "--password-file", self.write("password", "open sesame"))
        observer = self.bridge(
            server.address, "--name", "observer", "--password-file", self.folder / "password"
        )
        observer.send(order="fire", mode="hold")
        observer.send(order="move", to=[35, 43])
        self.write("config/sortie/client.ini", "\ufeff[Keys]\r\n  Hold-Fire = 'K'\r\n")
        client = self.launch("keys")
        self.wait_to_see(client, LIT_BUTTON)
        client.xdotool("mousemove", 200, 335, "click", 1, "sleep", 0.5)

        def enter(text):
            client.xdotool("type", text)
            client.xdotool("key", "Return")

        enter(f"{server.address}\tscout\twrong")
        self.wait_to_see(client, WARNING, least=5)  # the refusal, in words
        client.xdotool("key", "Tab", "Tab", *["BackSpace"] * 5)
        enter("open sesame")
        observer.expect("hit")
        self.wait_for_game(client)
        client.xdotool("key", "k", "key", "Return", "sleep", 0.5)
        enter("hello there")
        self.assertEqual(observer.expect("chat")["text"], "hello there")

        def click(x, y, *then):
            at = pixel_of((x, y), self.leader_of(observer), (48, 48))
            client.xdotool("mousemove", *at, *(then or ("click", 3)))

        click(27, 27, "mousedown", 3, "mousemove_relative", 0, 60, "mouseup", 3, "key", "t")
        self.assertEqual(observer.expect("ping")["name"], "scout")
        self.assertTrue(is_near(self.leader_of(observer), 27, 27, within=0.2))
        observer.expect("view", lambda view: all(s["y"] < 26.5 for s in squad_in(view, 1)[1:]))
        client.xdotool("key", "3", "ctrl+7", "Escape", "7")
        before = squad_in(observer.view, 1)
        client.xdotool(
            "mousemove",
            MINIMAP[0] + MINIMAP[2] * 31 // 48,
            MINIMAP[1] + MINIMAP[2] * 22 // 48,
            "click",
            3,
        )
        view = observer.expect(
            "view", lambda view: is_near(squad_in(view, 1)[2], 31, 22, within=0.5)
        )
        self.assertTrue(is_near(squad_in(view, 1)[0], before[0]["x"], before[0]["y"], within=0))
        client.xdotool("key", "Escape")
        click(24.5, 29.5)
        self.wait_for_flag("story/kitted")
        click(18.5, 25.5)
        self.wait_to_see(client, BUTTON, DIALOGUE, 3)
        client.xdotool("key", "Escape")  # closes the dialogue, and opens no menu
        self.wait_not_to_see(client, BUTTON)
        click(18.5, 25.5)
        self.wait_to_see(client, BUTTON, DIALOGUE, 3)
        client.xdotool("key", "1")
        self.wait_for_flag("story/briefed")
        click(20.5, 29.5)
        self.reconnect(
            client, server, [*options, "--password-file", self.folder / "password"], {"medkit": 2}
        )
        recent = json.loads((self.folder / "data/sortie/client.json").read_text())["recent"]
        self.assertEqual(recent, [server.address])

    def test_by_gamepad(self):
        """The map is a cross, so that whatever is driven at is met head on."""
        rows = ["####...####"] * 5 + ["C....S....."] + ["####...####"] * 5
        rows[:3] = [
            row + room for row, room in zip(rows, ["#...", "#.S.", "#..."])
        ]  # the observer's
        self.write("world/a.txt", "\n".join(rows))
        self.write("world/village.txt", "S..\n...\n...")
        talk = {"text": "Well?", "answers": [{"text": "No"}, {"text": "Yes", "sets": "yes"}]}
        self.write("world/dialogue/d.json", json.dumps({"nodes": {"hello": talk}}))
        objects = {
            "a": [
                {"type": "npc", "at": [10.5, 5.5], "dialogue": "d"},
                {"type": "portal", "at": [5.5, 0.5], "size": [3, 1], "map": "village"},
            ],
            "village": [{"type": "trigger", "at": [0.5, 0.5], "sets": "story/arrived"}],
        }
        world = self.write("world/world.json", json.dumps({"objects": objects})).parent
        options = ["--world", world, "--save", self.folder / "save"]
        server = self.serve(*options)
        self.write(
            "data/sortie/client.json", json.dumps({"name": "scouж", "recent": [server.address]})
        )
        observer = self.bridge(server.address, "--name", "observer")
        observer.expect("view")
        client = self.launch("gamepad", has_gamepad=True)

        work, press = client.work, client.press

        def drive(lean, until):
            work(f"leftx {lean * 32000}")
            observer.expect("view", lambda view: until(squad_in(view, 1)[0]["x"]))
            work("leftx 0")
            self.leader_of(observer)

        self.wait_to_see(client, LIT_BUTTON)
        press("dpdown", "dpdown", "a", "dpdown", "a")  # to join, and to mend the name's last letter
        press("x", "dpdown", *["dpright"] * 4, "a", "start", *["dpdown"] * 5, "a")
        self.wait_for_game(client)
        press("start", "dpdown", "a", "a")  # to chat
        press("leftshoulder", "dpdown", "a", "y", "rightshoulder", "dpleft", "a", "start")
        self.assertEqual(observer.expect("chat")["text"], "Q Ъ")
        press("dpleft", "rightshoulder")
        self.wait_to_see(client, WARNING, SQUAD_PANEL, 5, least=5)  # "holding fire"
        drive(-1, lambda x: x < 1.6)
        press("a")
        self.wait_for_flag("a/chest@0,5")
        drive(1, lambda x: x > 9.4)
        press("a")
        self.wait_to_see(client, BUTTON, DIALOGUE, 3)
        press("dpdown", "a")
        self.wait_for_flag("a/yes")
        drive(-1, lambda x: x < 6.9)
        work("righty -32000")
        time.sleep(1)
        work("righty 0", "lefttrigger 32000", "lefttrigger -32768")
        self.reconnect(client, server, options, {"gold": 10})

    def test_solo_and_hosting_start_a_server_that_ends_with_the_game(self):
        self.write("config/sortie/client.ini", "[client]\nhost_bind = 127.0.0.1\nhost_port = 0\n")
        sound, log = self.folder / "sound.raw", self.folder / "data/sortie/server.log"
        client = self.launch("solo", SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(sound))
        solo, go_on = ["Return", "Return"], ["Return"]
        host_anew = ["Down", "Down", "Return", "Down", "Return"]
        for keys in solo, go_on, host_anew:
            self.wait_to_see(client, LIT_BUTTON, (200, 250), 2)
            client.xdotool("mousemove", *CENTRE, "key", "--delay", 200, *keys)
            if keys is host_anew:
                self.wait_to_see(client, LIT_BUTTON, (900, 400), 1)  # the invitation
                client.xdotool("key", "Return")
            self.wait_to_see(client, FIRE, (442, 315), 1, least=10)  # the objective's marker
            self.assertIn("tester joined", log.read_text())
            self.assertEqual("the old save is kept" in log.read_text(), keys is host_anew)
            heard = sound.stat().st_size
            self.wait_until(lambda: sound.stat().st_size > heard + 500_000, "some sound")
            self.assertEqual(any(sound.read_bytes()[-350_000:]), keys is not go_on)
            client.xdotool("key", "m", "Escape", "sleep", 0.5, "key", "Up", "Return")
            self.wait_until(lambda: "tester left" in log.read_text(), "the game to end")
        self.wait_to_see(client, LIT_BUTTON, (200, 250), 2)
        self.assertEqual(count_colour(client.grab(), WARNING), 0)
        self.serve()  # on the same save, which is free again
        client.xdotool("key", "Return")
        self.wait_to_see(client, WARNING, least=20)
        self.assertIn("another server is using this save", client.errors())

    def test_a_spectator_follows_a_player_to_another_map(self):
        server = self.serve(*self.shortened_campaign())
        player = self.bridge(server.address)
        client = self.launch("spectator", server.address, "--spectate")
        self.wait_to_see(client, OWN, units=2)
        self.assertEqual(len(player.view["soldiers"]), 5)
        player.send(order="interact", at=[18.5, 25.5])
        player.expect("dialogue")
        player.send(order="choose", option=0)
        player.send(order="interact", at=[24.5, 29.5])
        player.expect("gained")
        player.send(order="interact", at=[20.5, 29.5])
        player.expect("travelled")
        player.send(order="move", to=[30, 17])
        self.wait_until(lambda: is_near(squad_in(player.view)[0], 30, 17), "the miller")
        self.wait_to_see(client, NPC, (CENTRE[0] + 90, CENTRE[1] + 18), 1)

    def test_a_spectator_who_comes_first_follows_whoever_comes_next(self):
        server = self.serve(*self.shortened_campaign())
        client = self.launch("early_spectator", server.address, "--spectate")
        self.wait_until(lambda: " joined" in server.errors(), "the spectator")
        time.sleep(1)
        self.bridge(server.address)
        self.wait_to_see(client, FRIEND, units=2)  # the second player's colour

    def test_a_recording_plays_pauses_and_seeks(self):
        client = self.launch("replay", "--replay", ROOT / "tests/golden/recording-1.rec")

        def played():
            return count_colour(client.grab().crop((330, 684, 950, 704)), OWN)

        self.wait_to_see(client, OWN, units=2)
        client.xdotool("mousemove", *CENTRE, "key", "p", "mousemove", 900, 693, "click", 1)
        late = self.wait_until(lambda: played() > 4500 and played(), "the seek")
        time.sleep(0.5)
        self.assertEqual(played(), late)
        client.xdotool("key", "comma")
        self.wait_until(lambda: played() < late - 1000, "the rewind")
        client.xdotool("key", "bracketright", "bracketright", "p")
        self.wait_until(lambda: played() > late, "it to play on")
        self.assert_refused("not a Sortie recording", "client", "--replay", ROOT / "README.md")

    def test_a_mistake_in_the_settings_names_its_line(self):
        for text, words in [
            ("[keys]\n\nfolow = K", "line 3: there is no action 'folow'; did you mean follow?"),
            ("[keys]\nuse = Any", "line 2: 'Any'"),
            ("[client]\nvolume = 101", "line 2: volume is from 0 to 100, not '101'"),
        ]:
            self.write("config/sortie/client.ini", text)
            self.assert_refused(words, "client")

    def test_no_catalogue_lacks_a_key(self):
        def read(folder, language):
            return json.loads((folder / f"{language}.json").read_text())

        english = read(ROOT / "client/ui/lang", "en")
        source = "".join(path.read_text() for path in (ROOT / "client/ui").rglob("*.c"))
        groups = "|".join({key.split(".")[0] for key in english})
        used = set(re.findall(rf'"((?:{groups})\.\w+)"', source))
        used |= {f"action.{name}" for name in re.findall(r'(?:KEYS|GESTURE)\("(\w+)"', source)}
        self.assertGreater(len(used), 80)
        self.assertEqual(used - set(english), set())
        world = "".join(
            p.read_text()
            for p in CAMPAIGN.rglob("*.*")
            if p.suffix in (".json", ".tmx") and p.parent.name != "lang"
        )
        found = re.findall(r'"(?:text|locked|speaker|title)"(?:: | value=)"(.*?)"', world)
        texts = {text.replace(r"\n", "\n") for text in found}
        for language in "fr", "ru":
            own = read(ROOT / "client/ui/lang", language)
            self.assertEqual(
                {k: set(re.findall(r"\{.\}", v)) for k, v in own.items()},
                {k: set(re.findall(r"\{.\}", v)) for k, v in english.items()},
            )
            self.assertEqual(texts - set(read(CAMPAIGN / "lang", language)), set())
            self.assertIn("model-written", own["about"])


if __name__ == "__main__":
    main()
