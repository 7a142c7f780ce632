"""Minds for the operations world, which know their way about its base."""
import random

from evening import CONTENT
from minds import Careful, Walker

OPERATIONS = CONTENT / "operations"
YARD = [13, 12]


def seed_of(number):
    """Six digits from 1 to 8, which take the four goals in turn."""
    choose = random.Random(number).choices
    while (seed := int("".join(choose("12345678", k=6)))) % 4 != number % 4:
        pass
    return seed


class AtBase:
    """With a seed, it asks the officer for that mission. Without, it waits for a friend to."""

    def __init__(self, seed=None, difficulty="Normal"):
        super().__init__()
        self.seed, self.difficulty, self.debriefs = seed, difficulty, []

    def hear(self, line):
        super().hear(line)
        if line["type"] == "dialogue" and line["name"] == "Debrief":
            self.debriefs.append(line["text"])

    def answer(self, talk):
        options = talk["options"]
        if options[0] == "1":
            return options.index(str(self.seed)[-talk["text"].count("_")])
        wanted = "I have a seed", self.difficulty, "Start beside", "Stay", "Dismissed", "Leave"
        return next(i for word in wanted for i, text in enumerate(options) if text.startswith(word))

    def act(self):
        if self.view["map"] != "base":
            return super().act()
        is_chosen = "transport" in (self.view["objective"] or {}).get("text", "")
        return Walker.act(self) if not self.debriefs and (self.seed or is_chosen) else []


class Rusher(AtBase, Walker):
    pass


class Professional(AtBase, Careful):
    pass
