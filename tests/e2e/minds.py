"""Two ways to follow the marker, for any world. Both go only by the bridge's lines."""
import math

from charts import Chart
from evening import TICKS_A_SECOND
from harness import squad_in

USED_BY_HAND = {"chest", "npc", "sign"}
KEPT_BACK = 3  # flashes, for whatever is behind a lock


def place(thing):
    return thing["x"], thing["y"]


def gap(a, b):
    return math.dist(*(place(p) if isinstance(p, dict) else p for p in (a, b)))


class Walker:
    """It attack-moves to the marker, and uses whatever is there."""

    def __init__(self):
        self.charts, self.talk, self.view, self.heard = {}, None, None, []
        self.last, self.last_given, self.now = None, 0, 0

    def hear(self, line):
        if line["type"] == "map":
            self.charts[line["map"]] = Chart(line)
        elif line["type"] == "dialogue":
            self.talk = line if line["text"] else None
        elif line["type"] in ("travelled", "reconnecting"):
            self.last = None
            self.talk = None if line["type"] == "reconnecting" else self.talk
        if line["type"] in ("announced", "dialogue", "ended"):
            self.heard.append(line.get("text") or "")

    def think(self, view):
        self.view, self.now = view, view["tick"] / TICKS_A_SECOND
        self.chart = self.charts.get(view["map"])
        self.standing = [soldier for soldier in squad_in(view) if soldier["hp"] > 0]
        if not self.chart or not self.standing:
            return []
        team = self.standing[0]["team"]
        self.enemies = [s for s in view["soldiers"] if s["team"] != team and s["hp"] > 0]
        if self.talk:
            talk, self.talk = self.talk, None
            return [{"order": "choose", "option": self.answer(talk)}] if talk["options"] else []
        return self.act()

    def answer(self, talk):
        return 0

    def marker(self):
        return (self.view["objective"] or {}).get("at")

    def act(self):
        return self.go_to(self.marker()) if self.marker() else []

    def is_idle(self):
        return all(soldier["state"] in ("idle", "stuck") for soldier in self.standing)

    def give(self, **order):
        """The same order is given again only once the squad has come to a stop, or after long."""
        waited = abs(self.now - self.last_given)
        if order == self.last and waited < (2 if self.is_idle() else 20):
            return []
        self.last, self.last_given = order, self.now
        return [order]

    def go_to(self, goal):
        usable = any(o["type"] in USED_BY_HAND and gap(o, goal) < 0.3 for o in self.view["objects"])
        is_there = any(
            gap(soldier, goal) < 3 and self.chart.is_clear(place(soldier), goal)
            for soldier in self.standing
        )
        is_using = self.last == {"order": "interact", "at": goal}
        # Left to stand, a squad goes back for its fallen, and might never be idle just there.
        is_called_away = any(soldier["state"] == "positioning" for soldier in self.standing)
        is_free = self.is_idle() or is_called_away and not self.enemies
        if usable and (is_using or is_there and is_free):
            return self.give(order="interact", at=goal)
        return self.give(order="attack_move", to=goal)


class Careful(Walker):
    """It also breaches the doors on its way, throws at what it meets, and heals."""

    def __init__(self):
        super().__init__()
        self.threw = self.healed = self.fought = -math.inf
        self.breach, self.strongrooms = None, set()

    def has(self, item):
        return self.view["inventory"].get(item, 0)

    def act(self):
        if self.now < max(self.threw, self.healed, self.fought):  # the server has started again
            self.threw = self.healed = self.fought = -math.inf
        return self.heal() + self.throw() + self.advance()

    def threats(self):
        return [e for e in self.enemies if any(gap(e, s) < 9 for s in self.standing)]

    def heal(self):
        dose = self.chart.items["medkit"]["heal"]
        wounds = [self.chart.units[s["unit"]]["hp"] - s["hp"] for s in self.standing]
        worth = sum(min(wound, dose) for wound in wounds) / dose
        is_urgent = self.threats() and any(s["hp"] < 40 for s in self.standing)
        if self.has("medkit") and self.now > self.healed + 1 and worth >= (1.5 if is_urgent else 3):
            self.healed = self.now
            return [{"order": "use", "item": "medkit"}]
        return []

    def can_throw_at(self, enemy, item):
        return any(
            gap(soldier, enemy) < self.chart.items[item]["range"]
            and self.chart.is_clear(place(soldier), place(enemy))
            for soldier in self.standing
        )

    def is_safe_to_blast(self, enemy):
        team, reach = self.standing[0]["team"], self.chart.items["frag"]["radius"] + 1.2
        return all(gap(s, enemy) > reach for s in self.view["soldiers"] if s["team"] == team)

    def throw(self):
        if self.now < self.threw + 2:
            return []
        awake = [enemy for enemy in self.enemies if not enemy.get("stunned")]
        worth_a_flash = 260 if self.has("flash") > KEPT_BACK else 450
        for item, among, least in ("frag", self.enemies, 300), ("flash", awake, worth_a_flash):
            reach = self.chart.items[item]["radius"] - 0.5
            aims = [
                (sum(other["hp"] for other in among if gap(other, enemy) < reach), place(enemy))
                for enemy in among
                if self.has(item) and self.can_throw_at(enemy, item)
                and (item == "flash" or self.is_safe_to_blast(enemy))
            ]
            if aims and max(aims)[0] >= least:
                self.threw = self.now
                return [{"order": "throw", "item": item, "at": max(aims)[1]}]
        return []

    def door_ahead(self, goal):
        doors = [o for o in self.view["objects"] if o["type"] == "door" and not o["open"]]
        locked = [door for door in doors if door.get("locked")]
        self.strongrooms |= {door["key"] for door in locked}
        way = self.chart.way(place(self.standing[0]), self.chart.beside([goal]),
                             self.chart.around(map(place, locked), 0.8))
        return next((d for point in way[:20] for d in doors if gap(d, point) < 0.6), None)

    def is_breaching(self):
        return self.breach and abs(self.now - self.last_given) < (1.5 if self.is_idle() else 14)

    def advance(self):
        goal = self.marker()
        if not goal or self.is_breaching():
            return []
        self.breach = None
        if any(soldier["state"] == "fighting" for soldier in self.standing):
            self.fought = self.now
        fallen = [soldier for soldier in squad_in(self.view)
                  if soldier["hp"] == 0 and not soldier.get("dead")]
        if self.now < self.fought + 1.5:
            return self.give(order="stop") if self.last != {"order": "stop"} else []
        if fallen and gap(fallen[0], self.standing[0]) < 12:
            return self.give(order="attack_move", to=place(fallen[0]))
        self.breach = self.door_ahead(goal)
        if not self.breach:
            return self.go_to(goal)
        is_near_goal = gap(self.breach, goal) < 6
        is_suspect = is_near_goal or any(gap(self.breach, enemy) < 5 for enemy in self.enemies)
        is_worst = is_near_goal and self.breach["key"] in self.strongrooms
        uses_flash = self.has("flash") > (0 if is_worst else KEPT_BACK if is_suspect else 8)
        flash = {"item": "flash"} if uses_flash else {}
        self.last = None
        return self.give(order="breach", at=place(self.breach), **flash)
