"""A player of generated missions, in four styles. It goes by its views and the map, and no more."""
import math
from dataclasses import dataclass

from minds import USED_BY_HAND, Walker, gap, place

LONGEST_WORK = 9  # seconds
LEG = 24  # points of a way that one order covers


@dataclass(frozen=True)
class Style:
    roles: tuple = ()  # that it gives its soldiers at the base
    takes_care: bool = True  # it searches, throws, picks its targets and goes back for the fallen
    peeks: bool = False
    creeps: bool = False  # until the alarm is up
    blasts: bool = False  # into held rooms, while it has charges
    runs_on: bool = False  # past those whom it has stunned
    fights_within: float = 11


STYLES = {
    "careless": Style(takes_care=False),
    "quiet": Style(roles=("blade",) * 5, peeks=True, creeps=True),
    "breaching": Style(roles=("blade", "breacher", "blade"), peeks=True, blasts=True),
    "fast": Style(roles=("blade",) * 4, runs_on=True, fights_within=7),
}


def rounded(point):
    return [round(value, 1) for value in point]


class Raider(Walker):
    """`side` is 0 or 1 for one of a party, which splits when there are two things to do at once."""

    def __init__(self, style="careless", side=None):
        super().__init__()
        self.style, self.side, self.known, self.task = STYLES[style], side, None, None

    def hear(self, line):
        super().hear(line)
        if line["type"] in ("refused", "reconnecting"):
            self.task = None

    def forget(self):
        self.known, self.things, self.seen, self.full = self.chart, {}, {}, {}
        self.rooms, self.searched, self.tried, self.times = {}, set(), {}, {}
        self.task, self.pace, self.route = None, "run", (None, [])

    def is_due(self, name, seconds):
        """True at most once in that long."""
        if abs(self.now - self.times.get(name, -math.inf)) < seconds:
            return False
        self.times[name] = self.now
        return True

    def has(self, item):
        return self.view["inventory"].get(item, 0)

    def range_to(self, thing):
        at = place(thing) if isinstance(thing, dict) else thing
        return min(math.dist(own, at) for own in self.places)

    def of_type(self, name):
        return [thing for thing in self.things.values() if thing["type"] == name]

    def look(self):
        if self.known is not self.chart:
            self.forget()
        if "ground" in self.view:
            self.chart.change(self.view["ground"])
        self.things.update((thing["id"], thing) for thing in self.view["objects"])
        self.places = [place(soldier) for soldier in self.standing]
        self.here = min(self.places, key=lambda at: sum(math.dist(at, to) for to in self.places))
        self.enemies = [enemy for enemy in self.enemies if not enemy.get("neutral")]
        self.is_creeping = self.style.creeps and self.view.get("alarm") != "raised"
        self.seen = {s["id"]: s for s in self.seen.values()
                     if s.get("unaware") and self.now < s["time"] + 20}
        for soldier in self.view["soldiers"]:
            self.seen.pop(soldier["id"], None)
            self.full[soldier["id"]] = max(soldier["hp"], self.full.get(soldier["id"], 0))
        self.seen.update((enemy["id"], {**enemy, "time": self.now}) for enemy in self.enemies)
        for room in self.of_type("room"):
            if room["id"] not in self.rooms and "ground" not in room["name"]:
                self.rooms[room["id"]] = place(room), tuple(side / 2 for side in room["size"])
        self.searched.update(room for room in self.rooms.values()
                             if any(is_in(room, at, -0.3) for at in self.places))

    def act(self):
        """The first to decide has its way. None is no decision, and an empty list is to go on."""
        self.look()
        self.wants_quiet = False
        decisions = (decide() for decide in (
            self.carry_on, self.heal, self.fight, self.rally, self.advance))
        orders = next((orders for orders in decisions if orders is not None), [])
        pace, old = "quiet" if self.wants_quiet and self.is_creeping else "run", self.pace
        self.pace = pace
        return orders + [{"order": "pace", "mode": pace}] * (pace != old)

    def begin(self, task):
        self.task, self.last = task, None
        return self.carry_on()

    def carry_on(self):
        orders = next(self.task, None) if self.task else None
        self.task = None if orders is None else self.task
        return orders

    def until(self, is_done, seconds):
        end = self.now + seconds
        while not is_done() and end - seconds <= self.now < end:
            yield []

    # Fighting

    def heal(self):
        """Any other order would break it off."""
        dose = self.chart.items["medkit"]["heal"]
        worth = sum(min(self.full[s["id"]] - s["hp"], dose) for s in self.standing) / dose
        is_urgent = any(soldier["hp"] < 50 for soldier in self.standing)
        is_wanted = worth >= (0.2 if is_urgent else 0.4) * len(self.standing)
        can_wait = self.seconds_left() < 15 or self.threats() and (self.is_creeping or not is_urgent)
        if is_wanted and not can_wait and self.has("medkit") and self.is_due("heal", 5):
            return self.begin(self.take_medkit(self.has("medkit")))

    def take_medkit(self, count):
        yield [{"order": "use", "item": "medkit"}]
        for _ in self.until(lambda: self.has("medkit") < count, 3):
            yield []

    def is_in_line(self, enemy, reach):
        at = place(enemy)
        shut = [place(door) for door in self.shut_doors() if gap(door, at) < reach]
        return any(math.dist(own, at) < reach and self.chart.is_clear(own, at)
                   and not any(math.dist(own, door) + math.dist(door, at) < math.dist(own, at) + 0.3
                               for door in shut) for own in self.places)

    def is_threat(self, enemy):
        reach = max(self.style.fights_within, self.chart.weapons[enemy["weapon"]]["range"] - 2)
        if enemy["unit"] == "paymaster":
            reach = 10
        elif self.style.runs_on and enemy.get("stunned") and not self.is_in_the_way(enemy):
            return False
        elif enemy.get("unaware") and not enemy.get("calling") and not enemy.get("stunned"):
            is_roused = enemy.get("suspicion", 0) > 0.4
            is_shut_in = any(is_in(room, place(enemy), 0) and not is_in(room, self.here, 1.5)
                             for room in self.rooms.values())
            if not is_roused:
                reach = 0 if is_shut_in else 5 if self.is_creeping else min(reach, 8)
        elif self.is_creeping:
            reach = 16
        aim = self.aim()
        if "Defend" in aim.get("text", "") and gap(enemy, aim["at"]) > 10:
            reach = min(reach, 4)
        return self.is_in_line(enemy, reach)

    def is_in_the_way(self, enemy):
        aim = self.aim()
        return "at" in aim and "way out" not in aim["text"] and "Get out" not in aim["text"] and (
            gap(enemy, aim["at"]) < 6 + aim.get("radius", 0) or self.range_to(aim["at"]) < 8)

    def threats(self):
        return [enemy for enemy in self.enemies if self.is_threat(enemy)]

    def best_throw(self, item, among, least):
        if not self.has(item):
            return []
        reach, aims = self.chart.items[item]["radius"] - 0.6, []
        team = self.standing[0]["team"]
        friends = [s for s in self.view["soldiers"] if s["team"] == team or s.get("neutral")]
        for enemy in among:
            worth = sum(other["hp"] for other in among if gap(other, enemy) < reach)
            is_safe = "damage" not in self.chart.items[item] or all(
                gap(friend, enemy) > reach + 1.6 for friend in friends)
            if worth >= least and is_safe and self.is_in_line(enemy, self.chart.items[item]["range"]):
                aims.append((worth, place(enemy)))
        return aims and [{"order": "throw", "item": item, "at": rounded(max(aims)[1])}]

    def throw(self):
        awake = [enemy for enemy in self.enemies if not enemy.get("stunned")]
        least = 200 if self.has("flash") > 4 else 280 if self.has("flash") > 1 else 380
        orders = (self.best_throw("thunderflash", awake, 380) or self.best_throw("flash", awake, least)
                  or self.best_throw("frag", self.enemies, 380))
        return orders if orders and self.is_due("throw", 1.6) else []

    def urgency(self, enemy):
        weapon = self.chart.weapons[enemy["weapon"]]
        harm = weapon["damage"] * weapon.get("pellets", 1) * weapon.get("burst", 1) / weapon["reload"]
        toughness = enemy["hp"] * (1 + self.chart.units[enemy["unit"]]["armour"] / 4)
        is_last = self.last and self.last.get("id") == enemy["id"]
        is_first = self.is_creeping and enemy.get("calling") or enemy["unit"] == "paymaster"
        aim = self.aim()
        harm *= 4 if "Defend" in aim.get("text", "") and gap(enemy, aim["at"]) < 8 else 1
        return (harm / toughness * (0.3 if enemy.get("stunned") else 1) * (1.5 if is_last else 1)
                * (20 if is_first else 1) / max(4, self.range_to(enemy)) ** 2)

    def attack(self, target):
        """Blades would hang back behind guns that had the same order."""
        groups = ([s["id"] for s in self.standing if (s["weapon"] == "blade") == are_blades]
                  for are_blades in (True, False))
        return [{**order, "soldiers": ids} for order in self.give(order="attack", id=target["id"])
                for ids in groups if ids]

    def follow_up(self):
        """An attack goes on for a while after its target has gone out of sight."""
        target = self.last and self.last["order"] == "attack" and self.last["id"]
        is_lost = target in self.full and all(s["id"] != target for s in self.view["soldiers"])
        return [] if is_lost and not self.style.runs_on and self.now < self.last_given + 3 else None

    def hush(self):
        """It goes for any camera, and for whoever it hears calling."""
        for camera in self.view["objects"]:
            if camera["type"] == "camera" and camera.get("sight") and self.is_in_line(camera, 7.5):
                return self.attack(camera)
        voices = [place(mark) for mark in self.view["heard"] if mark["what"] == "voice"]
        if self.view["alarm"] == "calling" and voices:
            return self.give(order="attack_move", to=min(voices, key=self.range_to))
        return self.follow_up()

    def fight(self):
        threats = self.threats() if self.style.takes_care else []
        if not threats:
            return self.hush() if self.is_creeping else self.follow_up()
        if abs(self.now - self.times.get("throw", -9)) < 0.9:
            return []
        orders = self.attack(max(threats, key=self.urgency))
        if self.is_creeping:
            self.wants_quiet = all(e.get("unaware") and self.range_to(e) > 4 for e in threats)
            return orders
        return orders + self.throw()

    def rally(self):
        fallen = [s for s in self.view["soldiers"] if s["squad"] == self.view["squad"]
                  and s["hp"] == 0 and s.get("bleeding", 0) > 4 and self.range_to(s) < 20]
        if not fallen or not self.style.takes_care or self.seconds_left() < 20:
            return None
        nearest = min(fallen, key=self.range_to)
        if self.is_in_line(nearest, 3):
            return self.give(order="stop")
        return self.give(order="attack_move", to=rounded(place(nearest)))

    # Doors

    def shut_doors(self):
        return [door for door in self.of_type("door") if not door["open"]]

    def is_shut(self, door):
        return not self.things[door["id"]]["open"]

    def behind(self, door, outside):
        """The enemies who are known to be in the room that it leads to."""
        rooms = [room for room in self.rooms.values()
                 if is_in(room, place(door), 0.6) and not is_in(room, outside, 0)]
        return [enemy for enemy in self.seen.values()
                if any(is_in(room, place(enemy), 0.2) for room in rooms)]

    def walls_beside(self, door):
        axis = "xy"[door["size"].index(min(door["size"]))]
        return [wall for wall in self.of_type("breakable") if wall["by"] == "charge"
                and wall[axis] == door[axis] and gap(wall, door) < 3 and not wall.get("used")]

    def way_in(self, door, outside):
        """Where to breach, and with what."""
        held = self.behind(door, outside)
        strength = sum(enemy["hp"] for enemy in held)
        has_captives = any(s.get("neutral") and gap(s, door) < 8 for s in self.view["soldiers"])
        if door.get("locked"):
            return {"at": place(door), "item": "charge"}
        if self.style.blasts and self.has("charge") and not has_captives:
            caught, at = max((sum(gap(enemy, way) < 4.2 for enemy in held), place(way))
                             for way in [door, *self.walls_beside(door)])
            if caught >= max(2, len(held)):
                return {"at": at, "item": "charge"}
        if not self.style.peeks:
            strength += 300 * any(gap(mark, door) < 5 and gap(mark, door) < gap(mark, outside)
                                  for mark in self.view["heard"])
        item = "thunderflash" if self.has("thunderflash") and strength > 380 else "flash"
        is_worth_it = strength >= 200 and self.has(item) and not self.is_creeping
        return {"at": place(door), **({"item": item} if is_worth_it else {})}

    def peek(self, door, outside):
        yield [{"order": "move", "to": rounded(outside)}, {"order": "peek", "at": place(door)}]
        for _ in self.until(lambda: any(s.get("peeking") for s in self.standing), 7):
            if self.threats() or not self.is_shut(door):
                return
            self.wants_quiet = True
            yield []

    def go_through(self, door, outside):
        self.tried[door["id"]] = self.tried.get(door["id"], 0) + 1
        if self.style.peeks and self.seconds_left() > 25 and not self.behind(door, outside):
            yield from self.peek(door, outside)
        if self.threats() or not self.is_shut(door):
            return
        way = self.way_in(door, outside)
        if "item" not in way and not self.behind(door, outside):
            self.wants_quiet = True
            yield [{"order": "move", "to": rounded([2 * a - b for a, b in zip(place(door), outside)])}]
            yield from self.until(lambda: not self.is_shut(door) or self.threats(), 3)
            return
        self.wants_quiet = True
        yield [{"order": "breach", **way}]
        floor = self.chart.floor
        for _ in self.until(lambda: not self.is_shut(door) or self.chart.floor != floor, 9):
            if any(not enemy.get("unaware") for enemy in self.threats()):
                return
            self.wants_quiet = True
            yield []
        self.times["throw"] = self.now
        yield from self.until(lambda: False, 1 if self.is_creeping else 2)

    # Objectives

    def seconds_left(self):
        clocks = [g for g in self.view["gauges"] if g["type"] == "clock" and g["id"] != "column"]
        return min((clock["seconds"] for clock in clocks), default=math.inf)

    def aim(self):
        first = self.view["objective"] or {}
        second = next((aim for aim in self.view["objectives"] if aim["id"] == "beside"), None)
        self.is_paired = bool(second) and any(
            word in second["text"] for word in ("generator", "lock", "bomb"))
        if self.is_paired and self.side is not None:
            return (first, second)[self.side]
        if not second or not self.style.takes_care or "here" in second["text"].split()[-1:] \
                and "Search" not in second["text"]:
            return first
        if "break in" in first["text"]:
            is_open = any(door.get("used") for door in self.of_type("door"))
            return second if (self.has("charge") or is_open) and not self.is_creeping else first
        return min(first, second, key=lambda aim: gap(aim["at"], self.here)
                   - 12 * (aim["at"] == self.times.get("aim")) - 5 * ("radius" not in aim)
                   + 60 * self.is_at_stairs(aim))

    def is_at_stairs(self, aim):
        """That is where a marker shows when what it marks is on another storey."""
        return any(gap(stairs, aim["at"]) < 0.3 for stairs in self.of_type("portal"))

    def rooms_to_search(self, aim):
        rooms = [room for room in self.rooms.values() if room not in self.searched
                 and all(abs(a - b) < half + aim["radius"] - 1.5 for a, b, half in
                         zip(aim["at"], *room)) and gap(room[0], aim["at"]) < aim["radius"] + 1
                 and min(room[1]) > 1.6]
        held = [room for room in rooms if any(is_in(room, place(e), 0) for e in self.seen.values())]
        return [room[0] for room in held or rooms]

    def find_way(self, goals):
        doors = self.shut_doors()
        barred = [place(door) for door in doors if door.get("locked")
                  and (not self.has("charge") or self.is_creeping or self.tried.get(door["id"], 0) > 2)]
        avoided = self.chart.around(map(place, doors), 0.5)
        if self.is_creeping:
            watchers = [enemy for enemy in self.seen.values()
                        if not any(is_in(room, place(enemy), 0) for room in self.rooms.values())]
            avoided |= self.chart.around(map(place, watchers), 9)
        return self.chart.way(self.here, self.chart.beside(goals),
                              self.chart.around(barred, 0.8), avoided)

    def way_to(self, goals):
        """By the stairs if need be. It is kept for a while, since finding one is dear."""
        key, way = self.route
        if key != goals or self.is_due("way", 2) or way and self.range_to(way[0]) > 8:
            way = self.find_way(goals) or self.find_way([place(p) for p in self.of_type("portal")])
        nearest = min(range(min(len(way), 14)), key=lambda i: gap(way[i], self.here), default=0)
        self.route = goals, way[nearest:]
        return way[nearest:]

    def travel(self, goals):
        way, order = self.way_to(goals), "attack_move" if self.style.peeks else "move"
        self.wants_quiet = any(self.range_to(enemy) < 11 for enemy in self.seen.values())
        doors = [door for door in self.shut_doors() if self.range_to(door) < LEG / 2 + 2]
        for step, point in enumerate(way[:LEG]):
            door = next((door for door in doors if gap(door, point) < 0.55), None)
            if door:
                outside = before(door, way[max(0, step - 2)] if step else self.here)
                if step < 9:
                    return self.begin(self.go_through(door, outside))
                return self.give(order=order, to=rounded(outside))
        if len(way) > LEG:
            old = (self.last or {}).get("to", self.here)
            is_under_way = gap(old, way[LEG]) < 4 < gap(old, self.here)
            return self.give(**self.last) if is_under_way else self.give(order=order, to=way[LEG])
        goal = min(goals, key=lambda goal: gap(goal, way[-1] if way else self.here))
        if way and gap(goal, way[-1]) > 2 and len(way) > 4:
            goal = way[-1]
        return self.give(order=order, to=rounded(goal))

    def work(self, thing, aim):
        """Of a pair, each side gives its go-code once it is ready, and waits for the other's."""
        is_pair = self.is_paired and self.side is not None and self.seconds_left() > 15
        codes = [{"order": "go", "code": "ab"[self.side]}] if is_pair else []
        wait = {"wait": "ba"[self.side]} if is_pair else {}
        yield [{"order": "interact", "at": place(thing), **wait}]
        for _ in self.until(lambda: self.aim() != aim, LONGEST_WORK * (1 + is_pair)):
            if self.style.takes_care and any(not e.get("stunned") for e in self.threats()):
                return
            yield codes

    def is_waiting(self, aim):
        """For the enemy to come, or for whoever it is leading."""
        if "Defend" in aim["text"] or "in wait" in aim["text"]:
            return gap(aim["at"], self.here) < 3.5 and self.chart.is_clear(self.here, aim["at"])
        led = [s for s in self.view["soldiers"] if s["hp"] > 0 and s["squad"] != self.view["squad"]
               and (s.get("neutral") or s["team"] == self.standing[0]["team"] and self.side is None)]
        return "way out" in aim["text"] and any(
            8 < gap(s, self.here) < 16 and gap(s, aim["at"]) > gap(self.here, aim["at"]) for s in led
        ) and int(self.now) % 6 < 4

    def advance(self):
        aim = self.aim()
        if not aim.get("at"):
            return []
        self.times["aim"] = aim["at"]
        if self.is_waiting(aim):
            return self.give(order="stop")
        thing = next((o for o in self.view["objects"] if (o.get("usable") or o["type"] in USED_BY_HAND)
                      and gap(o, aim["at"]) < 0.2 and o["type"] != "lamp"), None)
        if thing and "Defend" not in aim["text"] and self.is_in_line(thing, 3.5):
            return self.begin(self.work(thing, aim))
        if not self.style.takes_care:
            return self.give(order="attack_move", to=rounded(aim["at"]))
        is_area = "radius" in aim and "courier" not in aim["text"] and "in wait" not in aim["text"]
        is_area = is_area and not self.is_at_stairs(aim)
        return self.travel(is_area and self.rooms_to_search(aim) or [tuple(aim["at"])])


def is_in(room, at, margin):
    middle, reach = room
    return abs(at[0] - middle[0]) < reach[0] + margin and abs(at[1] - middle[1]) < reach[1] + margin


def before(door, near):
    """A place in front of it, on the side of that point."""
    axis = door["size"].index(min(door["size"]))
    point = list(place(door))
    point[axis] += math.copysign(1.2, near[axis] - point[axis])
    return point
