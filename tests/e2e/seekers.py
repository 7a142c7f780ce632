"""A mind that does what a generated mission's objectives say, going only by its view."""
from minds import USED_BY_HAND, Walker, gap, place

LONGEST_WORK = 8  # seconds


class Seeker(Walker):
    """It searches the rooms of an area, and uses what is at a marker. With `beside`, it follows the
    second marker when there is one."""

    def __init__(self, beside=False):
        super().__init__()
        self.beside, self.searched, self.busy_until, self.since = beside, set(), 0, {}

    def aim(self):
        second = [aim for aim in self.view["objectives"] if aim["id"] == "beside"]
        return second[0] if self.beside and second else self.view["objective"] or {}

    def thing_at(self, at):
        return next((o for o in self.view["objects"]
                     if (o.get("usable") or o["type"] in USED_BY_HAND) and gap(o, at) < 0.2), None)

    def search(self, aim):
        rooms = [place(o) for o in self.view["objects"] if o["type"] == "room"
                 and "ground" not in o["name"] and gap(o, aim["at"]) < aim["radius"] + 2]
        for room in rooms:
            is_seen = any(gap(soldier, room) < 1.5 for soldier in self.standing)
            if is_seen or self.now > self.since.get(room, self.now) + 15:
                self.searched.add(room)
        left = [room for room in rooms if room not in self.searched]
        if not left or gap(self.standing[0], aim["at"]) > 2 * aim["radius"]:
            return aim["at"]
        room = min(left, key=lambda room: (room not in self.since, gap(self.standing[0], room)))
        self.since.setdefault(room, self.now)
        return room

    def work(self, thing):
        self.busy_until, self.last = self.now + LONGEST_WORK, None
        return [{"order": "interact", "at": place(thing)}]

    def act(self):
        aim = self.aim()
        thing = aim.get("at") and self.thing_at(aim["at"])
        if not aim.get("at") or thing and self.now < self.busy_until:
            return []
        if thing and "Defend" not in aim["text"] and gap(self.standing[0], thing) < 3:
            return self.work(thing)
        goal = self.search(aim) if "radius" in aim else aim["at"]
        is_upstairs = abs(goal[1] - self.standing[0]["y"]) > 12
        is_near = any(gap(enemy, self.standing[0]) < 7 for enemy in self.enemies)
        return self.give(order="move" if is_upstairs and not is_near else "attack_move",
                         to=[round(goal[0], 1), round(goal[1], 1)])
