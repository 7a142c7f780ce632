"""What a player of generated missions knows, and how it fights. raiders.py says where it goes."""
import math
from dataclasses import dataclass

from minds import Walker, gap, place


@dataclass(frozen=True)
class Style:
    roles: tuple = ()  # for its first soldiers
    takes_care: bool = True  # it searches, throws, picks its targets and goes back for the fallen
    peeks: bool = False
    creeps: bool = False  # and throws nothing, until the alarm is up
    blasts: bool = False  # into held rooms, while it has charges
    runs_on: bool = False  # past those whom it has stunned
    fights_within: float = 11


STYLES = {
    "careless": Style(takes_care=False),
    "quiet": Style(roles=("blade",) * 5, peeks=True, creeps=True),
    "breaching": Style(roles=("blade", "breacher", "blade"), peeks=True, blasts=True),
    "fast": Style(roles=("blade",) * 4, runs_on=True, fights_within=7),
}
QUARRY = "paymaster"
MEMORY = 20  # seconds, for which a calm enemy is taken to be where it was


def rounded(point):
    return [round(value, 1) for value in point]


def is_in(room, at, margin=0):
    return (abs(at[0] - room["x"]) < room["size"][0] / 2 + margin
            and abs(at[1] - room["y"]) < room["size"][1] / 2 + margin)


class Fighter(Walker):
    """A decision is a list of orders, which is empty to go on as before, or else None. One that
    takes time is a task: a generator, which gives a list at each turn."""

    def __init__(self, style):
        super().__init__()
        self.style, self.known, self.task = STYLES[style], None, None

    def hear(self, line):
        super().hear(line)
        if line["type"] in ("refused", "reconnecting"):
            self.task = None

    def forget(self):
        self.known, self.task, self.pace = self.chart, None, None
        self.things, self.seen, self.full_health, self.times = {}, {}, {}, {}

    def look(self):
        if self.known is not self.chart:
            self.forget()
        if "ground" in self.view:
            self.chart.change(self.view["ground"])
        self.things.update((thing["id"], thing) for thing in self.view["objects"])
        self.rooms = [room for room in self.of_type("room") if "ground" not in room["name"]]
        self.doors = [door for door in self.of_type("door") if not door["open"]]
        self.places = [place(soldier) for soldier in self.standing]
        self.here = min(self.places, key=lambda at: sum(math.dist(at, to) for to in self.places))
        self.enemies = [enemy for enemy in self.enemies if not enemy.get("neutral")]
        self.is_creeping = self.style.creeps and self.view.get("alarm") != "raised"
        self.seen = {number: enemy for number, enemy in self.seen.items()
                     if enemy.get("unaware") and self.now < enemy["time"] + MEMORY}
        for soldier in self.view["soldiers"]:
            number = soldier["id"]
            self.seen.pop(number, None)
            self.full_health[number] = max(soldier["hp"], self.full_health.get(number, 0))
        self.seen.update((enemy["id"], {**enemy, "time": self.now}) for enemy in self.enemies)

    def has(self, item):
        return self.view["inventory"].get(item, 0)

    def of_type(self, name):
        return [thing for thing in self.things.values() if thing["type"] == name]

    def range_to(self, thing):
        at = place(thing) if isinstance(thing, dict) else thing
        return min(math.dist(own, at) for own in self.places)

    def is_in_line(self, thing, reach):
        at = place(thing)
        near = [own for own in self.places if math.dist(own, at) < reach]
        doors = [place(door) for door in self.doors if gap(door, at) < reach] if near else []
        return any(self.chart.is_clear(own, at) and not any(
            math.dist(own, door) + math.dist(door, at) < math.dist(own, at) + 0.3 for door in doors
        ) for own in near)

    def aim_says(self, *words):
        return any(word in self.aim.get("text", "") for word in words)

    def seconds_left(self):
        return min((gauge["seconds"] for gauge in self.view["gauges"]
                    if gauge["type"] == "clock" and gauge["id"] != "column"), default=math.inf)

    def since(self, deed):
        return abs(self.now - self.times.get(deed, -math.inf))  # a restart may turn the clock back

    def is_due(self, deed, seconds):
        """True at most once in that long."""
        is_due = self.since(deed) >= seconds
        self.times[deed] = self.now if is_due else self.times[deed]
        return is_due

    def begin(self, task):
        self.task, self.last = task, None
        return self.carry_on()

    def carry_on(self):
        orders = next(self.task, None) if self.task else None
        self.task = None if orders is None else self.task
        return orders

    def until(self, is_done, seconds):
        start = self.now
        while not is_done() and start <= self.now < start + seconds:
            yield []

    def heal(self):
        dose = self.chart.items["medkit"]["heal"]
        good = sum(min(self.full_health[s["id"]] - s["hp"], dose) for s in self.standing)
        is_urgent = any(soldier["hp"] < 50 for soldier in self.standing)
        if good < (0.2 if is_urgent else 0.4) * dose * len(self.standing) or not self.has("medkit"):
            return None
        is_busy = self.seconds_left() < 15 or self.threats() and (self.is_creeping or not is_urgent)
        return self.begin(self.take_medkit()) if not is_busy and self.is_due("heal", 5) else None

    def take_medkit(self):
        """Any other order would break it off."""
        count = self.has("medkit")
        yield [{"order": "use", "item": "medkit"}]
        yield from self.until(lambda: self.has("medkit") < count, 3)

    def is_in_the_way(self, enemy):
        at = self.aim.get("at")
        return at and not self.aim_says("way out", "Get out") and (
            gap(enemy, at) < 6 + self.aim.get("radius", 0) or self.range_to(at) < 8)

    def reach_for(self, enemy):
        """How near it must be, to be worth a fight."""
        usual = max(self.style.fights_within, self.chart.weapons[enemy["weapon"]]["range"] - 2)
        if enemy["unit"] == QUARRY:
            return 10
        if self.aim_says("Defend") and gap(enemy, self.aim["at"]) > 10:
            return 4
        if self.style.runs_on and enemy.get("stunned") and not self.is_in_the_way(enemy):
            return 0
        if not enemy.get("unaware") or enemy.get("calling") or enemy.get("stunned"):
            return 16 if self.is_creeping else usual
        if enemy.get("suspicion", 0) > 0.4:
            return usual
        is_apart = any(is_in(room, place(enemy)) and not is_in(room, self.here, 1.5)
                       for room in self.rooms)
        return 0 if is_apart else 5 if self.is_creeping else min(usual, 8)

    def threats(self):
        return [enemy for enemy in self.enemies if self.is_in_line(enemy, self.reach_for(enemy))]

    def best_throw(self, item, among, least_health):
        if not self.has(item):
            return []
        figures, team, aims = self.chart.items[item], self.standing[0]["team"], []
        friends = [s for s in self.view["soldiers"] if s["team"] == team or s.get("neutral")]
        for enemy in among:
            health = sum(e["hp"] for e in among if gap(e, enemy) < figures["radius"] - 0.6)
            is_safe = "damage" not in figures or all(
                gap(friend, enemy) > figures["radius"] + 1 for friend in friends)
            if health >= least_health and is_safe and self.is_in_line(enemy, figures["range"]):
                aims.append((health, place(enemy)))
        return aims and [{"order": "throw", "item": item, "at": rounded(max(aims)[1])}]

    def throw(self):
        awake = [enemy for enemy in self.enemies if not enemy.get("stunned")]
        least = 200 if self.has("flash") > 4 else 280 if self.has("flash") > 1 else 380
        orders = (self.best_throw("thunderflash", awake, 380)
                  or self.best_throw("flash", awake, least)
                  or self.best_throw("frag", self.enemies, 380))
        return orders if orders and self.is_due("throw", 1.6) else []

    def urgency(self, enemy):
        gun = self.chart.weapons[enemy["weapon"]]
        harm = gun["damage"] * gun.get("pellets", 1) * gun.get("burst", 1) / gun["reload"]
        toughness = enemy["hp"] * (1 + self.chart.units[enemy["unit"]]["armour"] / 4)
        reasons = [
            (20, enemy["unit"] == QUARRY or self.is_creeping and enemy.get("calling")),
            (4, self.aim_says("Defend") and gap(enemy, self.aim["at"]) < 8),
            (1.5, self.last == {"order": "attack", "id": enemy["id"]}),
            (0.3, enemy.get("stunned")),
        ]
        weight = math.prod(factor for factor, holds in reasons if holds)
        return weight * harm / toughness / max(4, self.range_to(enemy)) ** 2

    def attack(self, target):
        """Blades would hang back behind guns that had the same order."""
        groups = [[s["id"] for s in self.standing if (s["weapon"] == "blade") == are_blades]
                  for are_blades in (True, False)]
        return [{**order, "soldiers": ids} for order in self.give(order="attack", id=target["id"])
                for ids in groups if ids]

    def follow_up(self):
        """An attack goes on for a while after its target has gone out of sight."""
        target = (self.last or {}).get("id")
        in_sight = [soldier["id"] for soldier in self.view["soldiers"]]
        is_lost = target in self.full_health and target not in in_sight
        return [] if is_lost and not self.style.runs_on and self.now < self.last_given + 3 else None

    def hush(self):
        """It goes for any camera, and for whoever it hears calling."""
        for camera in self.view["objects"]:
            if camera["type"] == "camera" and camera.get("sight") and self.is_in_line(camera, 7.5):
                return self.attack(camera)
        voices = [place(mark) for mark in self.view["heard"] if mark["what"] == "voice"]
        if self.view.get("alarm") == "calling" and voices:
            return self.give(order="attack_move", to=min(voices, key=self.range_to))
        return self.follow_up()

    def fight(self):
        threats = self.threats()
        if not threats:
            return self.hush() if self.is_creeping else self.follow_up()
        if self.since("throw") < 0.9:
            return []
        self.wants_quiet = all(e.get("unaware") and self.range_to(e) > 4 for e in threats)
        orders = self.attack(max(threats, key=self.urgency))
        return orders if self.is_creeping else orders + self.throw()

    def rally(self):
        fallen = [s for s in self.view["soldiers"] if s["squad"] == self.view["squad"]
                  and s.get("bleeding", 0) > 4 and self.range_to(s) < 20]
        if not fallen or self.seconds_left() < 20:
            return None
        nearest = min(fallen, key=self.range_to)
        if self.is_in_line(nearest, 3):
            return self.give(order="stop")
        return self.give(order="attack_move", to=rounded(place(nearest)))
