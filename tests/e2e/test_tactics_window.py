"""Doors, throws, breaches, go-codes and gifts, through a real window."""
import json
import time

from harness import is_near, main, squad_in
from screen import ENEMY, FIRE, WindowCase, count_colour, pixel_of

DOOR, STEEL = (0xD3, 0x9A, 0x52), (0x9A, 0xA7, 0xB4)
ROWS = [
    "################",
    "#........#.....#",
    "#........#.....#",
    "#...S....+.....#",
    "#........#.....#",
    "#........#.....#",
    "#........#######",
    "#..............#",
    "################",
]
OBJECTS = [
    {"type": "chest", "at": [4.5, 1.5], "loot": "gold:5,bandage:1,frag:2,flash:2"},
    {"type": "door", "at": [11.5, 7.5], "needs": "key"},
]
UNITS = {"items": {"bandage": {"kind": "healing", "heal": 10}}, "squad": ["rifle", "rifle"]}


class Tactics(WindowCase):
    def begin(self, **more):
        """The window's squad is number 1, and stands by the chest."""
        self.write("world/house.txt", "\n".join(ROWS))
        self.write("world/units.json", json.dumps(UNITS))
        world = self.write("world/world.json", json.dumps({"objects": {"house": OBJECTS}})).parent
        self.server = self.serve("--world", world, "--save", self.folder / "save")
        self.friend = self.bridge(self.server.address, "--name", "friend")
        self.friend.send(order="move", to=[2, 6.5])
        self.friend.expect("view", lambda view: is_near(squad_in(view)[0], 2, 6.5, within=0.3))
        self.client = self.open_window(self.server, "scout", **more)

    def pixel(self, x, y):
        return pixel_of((x, y), squad_in(self.friend.view, 1)[0], (len(ROWS[0]), len(ROWS)))

    def point_at(self, x, y, *then):
        self.client.xdotool("mousemove", *self.pixel(x, y), *then)

    def saved_goods(self, name):
        saved = json.loads(self.run_program("admin", "dump", self.folder / "save").stdout)
        return {player["name"]: player["inventory"] for player in saved["players"]}.get(name)

    def wait_for_loot(self):
        self.wait_until(lambda: self.saved_goods("scout"), "the chest to be opened")
        time.sleep(1)  # for the camera to settle

    def wait_for_stack(self):
        def is_stacked(view):
            return all(8 < soldier["x"] < 9 for soldier in squad_in(view, 1))

        self.friend.expect("view", is_stacked)
        time.sleep(1.5)
        self.assertTrue(is_stacked(self.friend.view), "it went in without the go")

    def test_by_mouse_and_keys(self):
        self.begin()
        client, friend = self.client, self.friend
        self.wait_to_see(client, DOOR, self.pixel(9.5, 3.5), 0.3, least=20)
        self.wait_to_see(client, STEEL, self.pixel(11.5, 7.5), 0.5, least=10)
        self.point_at(4.5, 1.5, "click", 3)
        self.wait_for_loot()

        self.point_at(2, 6.5, "key", "u", "click", 1, "key", "u")
        self.wait_until(lambda: self.saved_goods("friend") == {"gold": 1}, "the gift")
        client.xdotool("key", "Escape")

        self.point_at(3, 6, "key", "y")  # a frag, beside the friend
        self.wait_to_see(client, ENEMY, self.pixel(3, 6), 2.6, least=200)
        self.point_at(8.5, 5.5)
        self.wait_to_see(client, FIRE, self.pixel(7, 5.5), 1.5, least=60)
        self.assertEqual(count_colour(client.grab(), ENEMY), 0)
        client.xdotool("click", 1)
        blast = friend.expect("blast")
        self.assertEqual(blast["item"], "frag")
        self.assertTrue(is_near(dict(zip("xy", blast["at"])), 8.5, 5.5, within=0.5), blast)

        self.point_at(9.5, 3.5, "key", "l", "l", "b", "b", "b", "click", 1)
        self.wait_for_stack()
        client.xdotool("key", "o")
        self.assertTrue(friend.expect("door")["open"])
        friend.expect("view", lambda view: all(s["x"] > 10 for s in squad_in(view, 1)))
        self.leader_of(friend)
        self.point_at(9.5, 3.5, "click", 3)
        self.assertFalse(friend.expect("door")["open"])

    def test_by_gamepad(self):
        self.begin(has_gamepad=True)

        work, press = self.client.work, self.client.press
        self.point_at(4.5, 1.5, "click", 3)
        self.wait_for_loot()
        press("rightstick", "a", "dpright")  # to throw: the second thing that can be
        work("righttrigger 32000", "righttrigger -32768")
        self.assertEqual(self.friend.expect("blast")["item"], "flash")
        press("rightstick", *["dpright"] * 3, "a", "a")  # the next order waits for go B
        work("righttrigger 32000", "righttrigger -32768")
        press("rightstick", "dpleft", "a")
        self.assertEqual(self.friend.expect("go")["code"], "b")
        work("righty 20000")
        time.sleep(0.4)
        work("righty 0")
        press("a", "dpdown", "dpdown", "a")  # what can be done there: watch that way
        self.friend.expect("view", lambda view: all(s.get("watching") for s in squad_in(view, 1)))


if __name__ == "__main__":
    main()
