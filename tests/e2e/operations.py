"""Minds for the operations world, which know their way about its base."""
import random

from evening import CONTENT
from minds import Careful, Walker, gap

OPERATIONS = CONTENT / "operations"
YARD = [13, 12]


def seed_of(number):
    """Six digits from 1 to 8, which take the four goals in turn."""
    choose = random.Random(number).choices
    while (seed := int("".join(choose("12345678", k=6)))) % 4 != number % 4:
        pass
    return seed


class AtBase:
    """With a seed, it asks the officer for that mission. Without, it waits for a friend to. While
    it dawdles it only runs its `errand`: where someone stands, and how each answer begins."""

    def __init__(self, seed=None, difficulty="Normal"):
        super().__init__()
        self.seed, self.difficulty, self.debriefs = seed, difficulty, []
        self.page, self.dawdles, self.errand = None, False, None

    def hear(self, line):
        super().hear(line)
        if line["type"] == "dialogue" and line["text"]:
            self.page = line
        if line["type"] == "dialogue" and line["name"] == "Debrief":
            self.debriefs.append(line["text"])

    def think(self, view):
        if self.talk and self.dawdles and not (self.errand and self.errand[1]):
            self.talk = self.errand = None
        return super().think(view)

    def answer(self, talk):
        options = talk["options"]
        if self.errand:
            word = self.errand[1].pop(0)
            self.errand = self.errand if self.errand[1] else None
            return next(i for i, text in enumerate(options) if text.startswith(word))
        if options[0] == "1":
            return options.index(str(self.seed)[-talk["text"].count("_")])
        wanted = "I have a seed", self.difficulty, "Start beside", "Stay", "Dismissed", "Leave"
        return next(i for word in wanted for i, text in enumerate(options) if text.startswith(word))

    def act(self):
        if self.view["map"] != "base":
            return super().act()
        if self.errand:
            return self.give(order="interact", at=self.errand[0])
        is_chosen = "transport" in (self.view["objective"] or {}).get("text", "")
        has_work = (self.seed or is_chosen) and not (self.debriefs or self.dawdles)
        return Walker.act(self) if has_work else []

    def is_near(self, name, thing, within):
        return any(o["name"] == name and gap(o, thing) < within for o in self.view["objects"])


class Rusher(AtBase, Walker):
    pass


class Professional(AtBase, Careful):
    pass
