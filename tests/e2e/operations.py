"""Minds for the operations world, which know their way about its base."""
import random

from evening import CONTENT, TICKS_A_SECOND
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
        self.report = None
        self.page, self.dawdles, self.errand = None, False, None

    def hear(self, line):
        super().hear(line)
        if line["type"] == "dialogue" and line["text"]:
            self.page = line

    def use_panel(self, panel):
        if panel["text"] == "Debrief" and panel != self.report:
            self.report = panel
            self.debriefs.append(panel["children"][0]["text"])
        if self.errand:
            names, self.errand = self.errand[1], None
            return [{"order": "press", "id": name} for name in names]
        if panel["text"].startswith("I have a seed"):
            is_typed = "disabled" not in panel["children"][0]["children"][1]
            return self.give(order="press", **({"id": "Go on"} if is_typed else
                                               {"id": "seed", "text": str(self.seed)}))
        return self.give(order="press", id="close")

    def think(self, view):
        if view["panel"]:
            self.view, self.now = view, view["tick"] / TICKS_A_SECOND
            return self.use_panel(view["panel"])
        if self.talk and self.dawdles and not (self.errand and self.errand[1]):
            self.talk = self.errand = None
        return super().think(view)

    def answer(self, talk):
        options = talk["options"]
        if self.errand:
            word = self.errand[1].pop(0)
            self.errand = self.errand if self.errand[1] else None
            return next(i for i, text in enumerate(options) if text.startswith(word))
        wanted = "I have a seed", self.difficulty, "Start beside", "Stay", "Leave"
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
