"""A player of generated missions, in any of the styles. It goes by its views and the map alone."""
import math

from fighters import Fighter, is_in, rounded
from minds import USED_BY_HAND, gap, place

LONGEST_WORK = 9  # seconds
LEG = 24  # points of a way that one order covers
PAIRS = "generator", "lock", "bomb"


def axis_through(door):
    return door["size"].index(min(door["size"]))


def before(door, near):
    """A place in front of it, on the side of that point."""
    point, axis = list(place(door)), axis_through(door)
    point[axis] += math.copysign(1.2, near[axis] - point[axis])
    return point


class Raider(Fighter):
    """`side` is 0 or 1 for one of a party, which splits when there are two things to do at once."""

    def __init__(self, style="fast", side=None):
        super().__init__(style)
        self.side = side

    def forget(self):
        super().forget()
        self.aim, self.searched, self.tries, self.route = {}, set(), {}, (None, [])

    def act(self):
        self.look()
        self.searched.update(room["id"] for room in self.rooms if self.range_to(room) < 12
                             and any(is_in(room, at, -0.3) for at in self.places))
        self.aim, self.wants_quiet = self.choose_aim(), False
        cares = (self.fight, self.rally) if self.style.takes_care else ()
        decisions = (decide() for decide in (self.carry_on, self.heal, *cares, self.advance))
        orders = next((orders for orders in decisions if orders is not None), [])
        old, self.pace = self.pace, "quiet" if self.wants_quiet and self.is_creeping else "run"
        return orders + [{"order": "pace", "mode": self.pace}] * (self.pace != old)

    def is_at_stairs(self, aim):
        """That is where a marker shows when what it marks is on another storey."""
        return any(gap(stairs, aim["at"]) < 0.3 for stairs in self.of_type("portal"))

    def choose_aim(self):
        first = self.view["objective"] or {}
        second = next((aim for aim in self.view["objectives"] if aim["id"] == "beside"), None)
        self.is_split = second and self.side is not None and any(map(second["text"].count, PAIRS))
        if self.is_split:
            return (first, second)[self.side]
        if not second or not self.style.takes_care or second["text"].startswith(("He ", "They ")):
            return first
        if "break in" in first["text"]:
            can_break_in = self.has("charge") or any(d.get("used") for d in self.of_type("door"))
            return second if can_break_in and not self.is_creeping else first
        return min(first, second, key=lambda aim: (
            gap(aim["at"], self.here) + 60 * self.is_at_stairs(aim)
            - 12 * (aim["at"] == self.aim.get("at")) - 5 * ("radius" not in aim)))

    def is_shut(self, door):
        return not self.things[door["id"]]["open"]

    def behind(self, door, outside):
        """The enemies who are known to be in the room that it leads to."""
        rooms = [r for r in self.rooms if is_in(r, place(door), 0.6) and not is_in(r, outside)]
        return [e for e in self.seen.values() if any(is_in(room, place(e), 0.2) for room in rooms)]

    def place_for_a_charge(self, door, held):
        """The door, or the wall beside it, if a blast there would catch them all."""
        axis = axis_through(door)
        walls = [wall for wall in self.of_type("breakable") if wall["by"] == "charge"
                 and place(wall)[axis] == place(door)[axis] and gap(wall, door) < 3
                 and not wall.get("used")]
        caught, at = max((sum(gap(enemy, way) < 4.2 for enemy in held), place(way))
                         for way in [door, *walls])
        has_captives = any(s.get("neutral") and gap(s, door) < 8 for s in self.view["soldiers"])
        return caught >= max(2, len(held)) and not has_captives and at

    def way_in(self, door, outside):
        """Where to breach, and with what."""
        held = self.behind(door, outside)
        blasts = self.style.blasts and self.tries[door["id"]] < 4  # some doors take no charge
        at = place(door) if door.get("locked") else (
            blasts and self.has("charge") and self.place_for_a_charge(door, held))
        if at:
            return {"at": at, "item": "charge"}
        is_heard = not self.style.peeks and any(
            gap(mark, door) < min(5, gap(mark, outside)) for mark in self.view["heard"])
        health = sum(enemy["hp"] for enemy in held) + 300 * is_heard
        item = "thunderflash" if self.has("thunderflash") and health > 380 else "flash"
        throws = health >= 200 and self.has(item) and not self.is_creeping
        return {"at": place(door), **({"item": item} if throws else {})}

    def wait_quietly(self, is_done, seconds):
        for orders in self.until(is_done, seconds):
            self.wants_quiet = True
            yield orders

    def go_through(self, door, outside):
        def is_needless():
            return self.threats() or not self.is_shut(door)

        self.tries[door["id"]] = self.tries.get(door["id"], 0) + 1
        if self.style.peeks and self.seconds_left() > 25 and not self.behind(door, outside):
            yield [{"order": "move", "to": rounded(outside)}, {"order": "peek", "at": place(door)}]
            yield from self.wait_quietly(
                lambda: is_needless() or any(s.get("peeking") for s in self.standing), 7)
        if is_needless():
            return
        way, self.wants_quiet = self.way_in(door, outside), True
        if "item" in way or self.behind(door, outside):
            yield from self.breach(door, way)
        else:
            inside = [2 * at - out for at, out in zip(place(door), outside)]
            yield [{"order": "move", "to": rounded(inside)}]
            yield from self.until(is_needless, 3)

    def breach(self, door, way):
        def is_open():
            return not self.is_shut(door) or self.chart.floor != floor

        floor = self.chart.floor
        yield [{"order": "breach", **way}]
        yield from self.wait_quietly(
            lambda: is_open() or any(not enemy.get("unaware") for enemy in self.threats()), 9)
        if is_open():
            self.times["throw"] = self.now
            yield from self.until(lambda: False, 1 if self.is_creeping else 2)

    def find_way(self, goals):
        can_blow = self.has("charge") and not self.is_creeping
        locks = [door for door in self.doors
                 if door.get("locked") and not (can_blow and self.tries.get(door["id"], 0) < 3)]
        watchers = [enemy for enemy in self.seen.values() if self.is_creeping
                    and not any(is_in(room, place(enemy)) for room in self.rooms)]
        chart = self.chart
        avoided = chart.around(map(place, self.doors), 0.5) | chart.around(map(place, watchers), 9)
        barred = chart.around(map(place, locks), 0.8)
        return chart.way(self.here, chart.beside(goals), barred, avoided)

    def way_to(self, goals):
        """By the stairs if need be. It is kept for a while, since finding one is dear."""
        old_goals, way = self.route
        if goals != old_goals or self.is_due("way", 2) or way and self.range_to(way[0]) > 8:
            way = self.find_way(goals) or self.find_way(list(map(place, self.of_type("portal"))))
        nearest = min(range(len(way[:14])), key=lambda step: gap(way[step], self.here), default=0)
        self.route = goals, way[nearest:]
        return way[nearest:]

    def travel(self, goals):
        """It goes a leg at a time, and stops at each shut door."""
        way, order = self.way_to(goals), "attack_move" if self.style.peeks else "move"
        self.wants_quiet = any(self.range_to(enemy) < 11 for enemy in self.seen.values())
        doors = [door for door in self.doors if gap(door, self.here) < LEG / 2 + 2]
        for step, point in enumerate(way[:LEG]):
            for door in (door for door in doors if math.dist(place(door), point) < 0.55):
                outside = before(door, way[max(0, step - 2)] if step else self.here)
                return (self.begin(self.go_through(door, outside)) if step < 9
                        else self.give(order=order, to=rounded(outside)))
        if len(way) > LEG:
            old = (self.last or {}).get("to", self.here)
            is_under_way = gap(old, way[LEG]) < 4 < gap(old, self.here)
            return self.give(order=order, to=old if is_under_way else way[LEG])
        goal = min(goals, key=lambda goal: gap(goal, way[-1] if way else self.here))
        is_upstairs = len(way) > 4 and gap(goal, way[-1]) > 2
        return self.give(order=order, to=rounded(way[-1] if is_upstairs else goal))

    def rooms_to_search(self):
        """Those of the marker's area that it has not been in, and first any that are guarded."""
        at, radius = self.aim["at"], self.aim.get("radius")
        if not radius or self.aim_says("courier", "in wait"):
            return []
        rooms = [room for room in self.rooms if room["id"] not in self.searched
                 and gap(room, at) < radius + 1 and min(room["size"]) > 3.2]
        held = [room for room in rooms if any(is_in(room, place(e)) for e in self.seen.values())]
        return list(map(place, held or rooms))

    def work(self, thing):
        """Of a party, each side gives its go-code once it is ready, and waits for the other's."""
        waits, aim = self.is_split and self.seconds_left() > 15, self.aim
        code = {"wait": "ba"[self.side]} if waits else {}
        yield [{"order": "interact", "at": place(thing), **code}]
        for _ in self.until(lambda: self.aim != aim, LONGEST_WORK * (2 if waits else 1)):
            if self.style.takes_care and any(not e.get("stunned") for e in self.threats()):
                return
            yield [{"order": "go", "code": "ab"[self.side]}] if waits else []

    def is_waiting(self):
        """For the enemy to come; or, though not for ever, for whoever it is leading."""
        at, own = self.aim["at"], self.standing[0]
        if self.aim_says("Defend", "in wait"):
            return gap(at, self.here) < 3.5 and self.chart.is_clear(self.here, at)
        led = [s for s in self.view["soldiers"] if s["hp"] > 0 and s["squad"] != own["squad"]
               and (s.get("neutral") or s["team"] == own["team"] and self.side is None)]
        return self.aim_says("way out") and self.now % 6 < 4 and any(
            8 < gap(s, self.here) < 16 and gap(s, at) > gap(self.here, at) for s in led)

    def advance(self):
        at = self.aim.get("at")
        if not at or self.is_waiting():
            return self.give(order="stop")
        for thing in [] if self.aim_says("Defend") else self.view["objects"]:
            is_usable = thing["type"] in USED_BY_HAND or "usable" in thing and "light" not in thing
            if is_usable and gap(thing, at) < 0.2 and self.is_in_line(thing, 3.5):
                return self.begin(self.work(thing))
        if not self.style.takes_care:
            return self.give(order="attack_move", to=rounded(at))
        return self.travel(self.rooms_to_search() or [tuple(at)])
