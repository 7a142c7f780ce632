"""Clients in real windows under Xvfb. SORTIE_PICTURES names a folder to keep their pictures in."""
import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from harness import BUILD, Case, need, squad_in

Image = need("PIL.Image")
ImageGrab = need("PIL.ImageGrab")

OWN, FRIEND, TARGET = (0x4F, 0xC3, 0xF7), (0x7B, 0xD8, 0x8F), (0xE8, 0x56, 0x4A)
TRACK, WARNING, FIRE = (0x34, 0x3E, 0x4E), (0xFF, 0xA9, 0x4D), (0xFF, 0xD8, 0x66)
NPC, LIT_BUTTON, BUTTON = (0xD7, 0xA8, 0xF0), (0x2F, 0x4A, 0x63), (0x22, 0x2B, 0x38)
THIRD = 0x96, 0x78, 0xF0  # the first two players are blue and green
CENTRE = (640, 360)
UNIT = 36  # pixels, at the usual zoom
ENEMY, SQUAD_PANEL, NOTICES = (0xFF, 0x6B, 0x5E), (110, 675), (120, 60)


def pixel_of(point, leader, extent):
    """Where a window that follows `leader` shows a point."""
    least = [min(0.7 * CENTRE[i] / UNIT, extent[i] / 2) for i in (0, 1)]
    eye = [min(max(leader["xy"[i]], least[i]), extent[i] - least[i]) for i in (0, 1)]
    return tuple(CENTRE[i] + int((point[i] - eye[i]) * UNIT) for i in (0, 1))


def count_colour(picture, colour, centre=CENTRE, units=20):
    reach = int(units * UNIT)
    box = picture.crop((centre[0] - reach, centre[1] - reach, centre[0] + reach, centre[1] + reach))
    return dict(map(reversed, box.getcolors(1 << 22))).get(colour, 0)


@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"), "it needs Xvfb and xdotool")
class WindowCase(Case):
    def launch(
        self, name, *arguments, size="1280x720", has_gamepad=False, layout=(), program="client",
        **env
    ):
        """Each has a display of its own, so that input can go to only one."""
        screen = subprocess.Popen(
            # Without -noreset it restarts after each grab, and may turn the client away.
            f"Xvfb -displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset".split(),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.enterContext(screen)
        self.addCleanup(screen.terminate)
        display = ":" + screen.stdout.readline().strip()
        if layout:
            subprocess.run(["setxkbmap", "-display", display, *layout], check=True)
        picture = Path(os.environ.get("SORTIE_PICTURES", self.folder)) / f"{name}.png"
        usual = dict(
            SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0", SDL_AUDIODRIVER="none"
        )
        if has_gamepad:
            usual.update(
                LD_PRELOAD=str(BUILD / "tests/libvirtual_gamepad.so"),
                SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1",
            )
        client = self.start(
            program, *arguments, "--screenshot", picture, DISPLAY=display, **{**usual, **env}
        )
        client.picture = picture
        client.work = lambda *lines: print(*lines, sep="\n", file=client.stdin, flush=True)
        client.press = lambda *buttons: client.work(*(f"{b} {v}" for b in buttons for v in (1, 0)))
        client.grab = lambda: ImageGrab.grab(xdisplay=display).convert("RGB")
        client.xdotool = lambda *words: subprocess.run(
            ["xdotool", *map(str, words)], check=True, env={**self.env, "DISPLAY": display}
        )
        return client

    def wait_to_see(self, client, colour, centre=CENTRE, units=20, least=50):
        self.wait_until(
            lambda: count_colour(client.grab(), colour, centre, units) >= least,
            f"{colour} {client.errors()}",
        )

    def wait_not_to_see(self, client, colour, centre=CENTRE, units=20):
        self.wait_until(lambda: not count_colour(client.grab(), colour, centre, units), "it to go")

    def wait_for_game(self, client):
        self.wait_to_see(client, FRIEND, SQUAD_PANEL, 2)

    def open_window(self, server, name, *arguments, address=None, **more):
        client = self.launch(name, address or server.address, "--name", name, *arguments, **more)
        self.wait_until(lambda: f"{name} joined" in server.errors(), f"{name} to join")
        if not address:
            self.wait_for_game(client)
        time.sleep(0.5)  # for the camera to settle
        return client

    def leader_of(self, observer):
        """Once it, and so the camera, has come to rest."""

        def resting():
            before = squad_in(observer.view, 1)[:1]
            time.sleep(1)
            return before == squad_in(observer.view, 1)[:1] and before

        return self.wait_until(resting, "the leader to rest")[0]

    def close_window(self, client):
        self.finish(client, stop=True)
        return Image.open(client.picture).convert("RGB")
