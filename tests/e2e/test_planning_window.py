"""Two friends plan an entry by night, each with a window, a mouse and keys."""
import json

from harness import main, squad_in
from screen import ENEMY, FRIEND, OWN, WindowCase, pixel_of

ROWS = [
    "########################",
    "#......#.........#.....#",
    "#......#.........#.....#",
    "#..S...+.........%.....#",
    "#......#.........#.....#",
    "#......#.........#.....#",
    "#......###########.....#",
    "#......................#",
    "#......................#",
    "########################",
]
DOOR, WALL, ALARM = (7.5, 3.5), (17.5, 3.5), (640, 50)
WORLD = {
    "rules": {"alarm_lasts": 60, "alarm_time": 0.1, "hearing_range": 20},
    "objects": {
        "house": [
            {"type": "dark", "at": [1, 1]},
            {"type": "lamp", "at": [12.5, 1.5], "light": 6},
            {"type": "pickup", "at": [3.5, 3.5], "loot": "flash:1"},
            {"type": "pickup", "at": [5.5, 8], "loot": "charge:1"},
            {"type": "hostile", "at": [12.5, 5], "units": "dummy:1", "facing": "south"},
        ]
    },
}
UNITS = {
    "weapons": {"paint": {"damage": 1}},
    "units": {"dummy": {"weapon": "paint", "hp": 900}},
    "squad": ["rifle", "rifle"],
}


def pixel(point):
    """The whole map fits, so the camera stands still."""
    return pixel_of(point, {"x": 0, "y": 0}, (len(ROWS[0]), len(ROWS)))


def drag(client, *points):
    moves = [word for point in points[1:] for word in ("mousemove", *pixel(point))]
    client.xdotool("mousemove", *pixel(points[0]), "mousedown", 1, *moves, "mouseup", 1)


class Planning(WindowCase):
    def wait_for_plan(self, squad, *wanted):
        def orders(view):
            plans = [plan for plan in view.get("plans", []) if plan["squad"] == squad]
            return [(o["order"], o.get("item"), o.get("wait")) for p in plans for o in p["orders"]]

        self.eye.expect("view", lambda view: orders(view) == list(wanted))

    def choose(self, client, point, row, *keys):
        """Clicks there, and takes that row of the menu."""
        client.xdotool("mousemove", *pixel(point), "click", 1)
        client.xdotool("key", *keys, *["Down"] * row, "Return")

    def test_two_squads_go_in_by_a_door_and_a_wall_on_one_go(self):
        self.write("world/house.txt", "\n".join(ROWS))
        self.write("world/units.json", json.dumps(UNITS))
        world = self.write("world/world.json", json.dumps(WORLD)).parent
        recording = self.folder / "entry.rec"
        server = self.serve("--world", world, "--record", recording)
        alpha = self.open_window(server, "alpha")
        bravo = self.open_window(server, "bravo")
        self.eye = self.bridge(server.address, "--name", "eye")
        self.eye.send(plans=True)
        self.eye.send(order="move", to=[1.5, 1.5])
        self.eye.expect("view")
        self.wait_to_see(alpha, FRIEND, ALARM, 1)

        self.choose(alpha, DOOR, 3, "l")
        alpha.xdotool("mousemove", *pixel((15, 2)), *"keydown shift click 3 keyup shift".split())
        self.wait_for_plan(0, ("breach", "flash", "a"), ("move", None, None))
        self.wait_to_see(bravo, OWN, pixel((15, 2)), 0.3, least=8)

        drag(bravo, (0.5, 6.5), (7, 0.5))
        leader = squad_in(self.eye.view, 1)[0]
        bravo.xdotool("key", "l", "l")
        drag(bravo, (leader["x"], leader["y"]), (5.5, 8), (15, 8))
        self.wait_to_see(alpha, FRIEND, pixel((15, 8)), 0.3, least=8)
        self.wait_to_see(bravo, FRIEND, pixel((15, 8)), 0.3, least=8)
        drag(bravo, (15, 8), (20, 7.5))
        self.wait_to_see(alpha, FRIEND, pixel((20, 7.5)), 0.3, least=8)
        alpha.grab().save(alpha.picture.with_name("planned.png"))
        alpha.xdotool("key", "F6")
        self.eye.expect("view", lambda view: all(s["x"] > 17 for s in squad_in(view, 1)))
        self.choose(bravo, WALL, 0, "l")
        self.wait_for_plan(1, ("breach", "charge", "a"))
        self.eye.expect("view", lambda view: all(s["y"] < 6 for s in squad_in(view, 1)))
        self.assertTrue(all(s["x"] < 7 for s in squad_in(self.eye.view, 0)))

        bravo.xdotool("key", "o")
        for squad in (0, 1):
            self.eye.expect("view", lambda v: all(8 < s["x"] < 17 for s in squad_in(v, squad)))
        self.wait_to_see(alpha, ENEMY, ALARM, 1)
        self.close_window(alpha)
        self.close_window(bravo)
        self.finish(server, stop=True)

        replay = self.launch("replay", "--replay", recording)
        self.wait_to_see(replay, FRIEND, ALARM, 1)
        replay.xdotool("key", "p", *["period"] * 30)
        self.wait_to_see(replay, ENEMY, ALARM, 1)
        self.close_window(replay)


if __name__ == "__main__":
    main()
