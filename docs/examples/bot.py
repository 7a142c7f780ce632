#!/usr/bin/env python3
"""A bot for Versus. It reads the stdio bridge's lines, and writes orders.

In a match:   sortie-sim match versus --bot "python3 bot.py" --bot "python3 bot.py 2"
On a server:  mkfifo orders; sortie-bot HOST --stdio <orders | python3 bot.py >orders

The number is the squad that it asks the armourer for, from 0 to 4.
"""

import json
import math
import sys
from typing import Any

Json = dict[str, Any]

THINKING_TICKS = 30  # a server sends views far more often than it is worth giving orders


def place(thing: Json) -> list[float]:
    return [thing["x"], thing["y"]]


class Bot:
    def __init__(self, outfit: int) -> None:
        self.outfit = outfit
        self.next_thought = 0
        self.health: dict[str, int] = {}  # by unit

    def hear(self, line: Json) -> list[Json]:
        if line["type"] == "map":
            self.health = {name: unit["hp"] for name, unit in line["units"].items()}
        elif line["type"] == "dialogue" and line["options"]:
            return [{"order": "choose", "option": self.outfit}]
        elif line["type"] == "view":
            return [*self.think(line), {"done": True}]
        return []

    def think(self, view: Json) -> list[Json]:
        standing = [soldier for soldier in view["soldiers"] if soldier["hp"] > 0]
        own = [soldier for soldier in standing if soldier["squad"] == view["squad"]]
        objective = view["objective"] or {}
        if view["tick"] < self.next_thought or not own or "goal" not in objective:
            return []  # between rounds, there are no points to score
        self.next_thought = view["tick"] + THINKING_TICKS
        enemies = [place(soldier) for soldier in standing if soldier["team"] != own[0]["team"]]
        wounds = sum(self.health.get(soldier["unit"], 0) - soldier["hp"] for soldier in own)
        if view["inventory"].get("medkit") and wounds > 60 * len(own):
            return [{"order": "use", "item": "medkit"}]
        for enemy in enemies if view["inventory"].get("frag") else []:
            is_crowded = sum(math.dist(enemy, other) < 2 for other in enemies) >= 3
            if is_crowded and 4 < math.dist(enemy, place(own[0])) < 8:
                return [{"order": "throw", "item": "frag", "at": enemy}]
        if any(math.dist(place(soldier), objective["at"]) > 3.5 for soldier in own):
            return [{"order": "attack_move", "to": objective["at"]}]
        return []


def main() -> None:
    bot = Bot(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
    for text in sys.stdin:
        for line in bot.hear(json.loads(text)):
            print(json.dumps(line), flush=True)


if __name__ == "__main__":
    main()
