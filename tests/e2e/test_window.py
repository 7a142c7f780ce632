"""Real windows under Xvfb, driven by real input: orders, and what other players see."""
import random
import time

from harness import Tap, is_near, main, squad_in
from screen import (
    CENTRE,
    OWN,
    TARGET,
    THIRD,
    TRACK,
    UNIT,
    WARNING,
    Image,
    WindowCase,
    count_colour,
    pixel_of,
)


class Windows(WindowCase):
    def test_a_click_moves_one_squad_and_the_other_player_sees_it(self):
        rows = ["." * 30] * 12 + ["S".center(29, ".") + "."] + ["." * 30] * 8 + ["T" + "." * 29]
        server = self.serve("--map", self.write("field.txt", "\n".join(rows)))
        mover = self.open_window(server, "mover")
        watcher = self.open_window(server, "watcher")
        observer = self.bridge(server.address)
        observer.send(order="move", to=[14, 2])
        view = observer.expect("view", lambda view: is_near(squad_in(view)[0], 14, 2))
        start, eye = squad_in(view, 0)[0], squad_in(view, 1)[0]
        goal = (start["x"] + 11, start["y"] - 3)
        mover.xdotool("mousemove", *pixel_of(goal, start, (30, 22)), "click", 3)
        observer.expect("view", lambda view: is_near(squad_in(view, 0)[0], *goal, within=0.3))
        time.sleep(1)
        eye = squad_in(observer.view, 1)[0]
        there = pixel_of(goal, eye, (30, 22))
        picture = self.close_window(watcher)
        self.assertGreater(count_colour(picture, OWN, there, 3), 600)
        self.assertEqual(count_colour(picture, OWN, CENTRE, 4), 0)
        there = pixel_of(goal, dict(zip("xy", goal)), (30, 22))
        self.assertGreater(count_colour(self.close_window(mover), OWN, there, 3), 600)

    def test_two_windows_and_bots_in_the_arena(self):
        server = self.serve("--map", "arena")
        first = self.open_window(server, "first")
        observer = self.bridge(server.address)
        observer.send(order="move", to=[24, 38])

        def leader_passes(condition):
            return observer.expect("view", lambda view: condition(squad_in(view, 0)[0]))

        first.xdotool("mousemove", *CENTRE, "key", "g")
        leader_passes(lambda leader: leader["hp"] > 0)
        first.xdotool("keydown", "d")
        leader_passes(lambda leader: leader["x"] > 29)
        first.xdotool("keyup", "d")
        second = self.open_window(server, "second")
        bots = self.start("bot", server.address, "--count", 4, "--seconds", 60)
        self.wait_until(lambda: "4 of 4" in bots.errors(), "the bots")
        first.xdotool(
            "key",
            "F3",
            "key",
            "f",
            "mousemove",
            CENTRE[0],
            CENTRE[1] - 8 * UNIT,
            "click",
            3,
            "click",
            5,
        )
        leader_passes(lambda leader: leader["y"] < 22)
        self.assertGreater(count_colour(self.close_window(first), OWN, CENTRE, 4), 300)
        self.assertGreater(count_colour(self.close_window(second), THIRD, CENTRE, 9), 300)
        self.finish(bots, stop=True)

    def test_a_selection_takes_queued_orders_and_an_attack(self):
        rows = ["." * 30] * 9 + ["...S" + "." * 14 + "T" + "." * 11] + ["." * 30] * 9
        server = self.serve("--map", self.write("field.txt", "\n".join(rows)))
        client = self.open_window(server, "picker")
        observer = self.bridge(server.address)
        observer.send(order="fire", mode="hold")
        observer.send(order="move", to=[12, 17])
        before = squad_in(
            observer.expect("view", lambda view: is_near(squad_in(view)[0], 12, 17)), 0
        )
        start, first, then = (
            pixel_of(point, before[0], (30, 19)) for point in [(3.5, 9.5), (3.5, 3.5), (8.5, 3.5)]
        )
        client.xdotool("mousemove", *start, "click", 1, "mousemove", *first, "click", 3)
        client.xdotool("keydown", "shift", "mousemove", *then, "click", 3, "keyup", "shift")
        observer.expect("view", lambda view: is_near(squad_in(view, 0)[0], 3.5, 3.5, within=1))
        view = observer.expect(
            "view", lambda view: is_near(squad_in(view, 0)[0], 8.5, 3.5, within=1)
        )
        self.assertEqual(squad_in(view, 0)[1:], before[1:])
        time.sleep(2)  # for the camera to settle
        leader = squad_in(observer.view, 0)[0]
        target = pixel_of((18.5, 9.5), leader, (30, 19))
        client.xdotool(
            "mousemove",
            900,
            100,
            "mousedown",
            1,
            "mousemove",
            100,
            700,
            "mouseup",
            1,
            "mousemove",
            *target,
            "click",
            3,
        )
        shooters = set()
        while len(shooters) < 4:
            shooters.add(observer.expect("shot")["by"])

    def test_the_window_shows_a_map_coming_and_a_connection_being_mended(self):
        chance = random.Random(1)
        rows = ["".join(chance.choices("..#", k=1024)) for _ in range(1024)]
        server = self.serve("--map", self.write("large.txt", "\n".join(rows)))
        tap = Tap(self, server)
        tap.meddle = lambda datagram: [datagram] * (sum(map(len, tap.captured)) < 80_000)
        client = self.open_window(server, "loading", address=tap.address)
        self.wait_until(lambda: sum(map(len, tap.captured)) >= 80_000, "half of the map")
        picture = self.close_window(client)
        self.assertGreater(count_colour(picture, OWN, CENTRE, 6), 200)  # the bar, part filled
        self.assertGreater(count_colour(picture, TRACK, CENTRE, 6), 200)

        server = self.serve("--map", "arena")
        client = self.open_window(server, "mending")
        self.finish(server, stop=True)
        time.sleep(1)
        self.assertGreater(count_colour(self.close_window(client), WARNING, CENTRE, 6), 20)

    def test_a_screenshot_needs_no_display(self):
        picture = self.folder / "shot.png"
        server = self.serve("--map", "arena")
        self.run_program("client", server.address, "--seconds", 1, "--screenshot", picture)
        self.assertGreater(count_colour(Image.open(picture).convert("RGB"), TARGET, CENTRE, 8), 300)


if __name__ == "__main__":
    main()
