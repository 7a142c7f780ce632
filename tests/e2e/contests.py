"""Minds for the waves and versus worlds."""
from evening import CONTENT
from harness import squad_in
from minds import Careful, gap, place

WAVES, VERSUS = CONTENT / "waves", CONTENT / "versus"
SQUARE = [28.5, 24.5]
DEPOTS = [4, 20.5], [51, 20.5]


class Contestant(Careful):
    def __init__(self):
        super().__init__()
        self.endings = []

    def hear(self, line):
        super().hear(line)
        if line["type"] == "ended":
            self.endings.append(line)

    def score(self, label):
        rows = self.view["scores"] if self.view else []
        return next((row["value"] for row in rows if row["label"] == label), "")

    def aim(self):
        return (self.view["objective"] or {}).get("text", "")


class Defender(Contestant):
    """It keeps to the square, and between waves it buys kit and then soldiers."""

    KIT = [("Medkit", "medkit"), ("Flash", "flash"), ("Frag", "frag")]
    HIRES = ["Marksman", "Breacher", "Body armour", "Marksman", "Gunner"]

    def __init__(self, number=0, level=None):
        super().__init__()
        self.post = [SQUARE[0] + (0, 0, -2.5, 2.5)[number], SQUARE[1] + (0, -4, -2, -2)[number]]
        self.level, self.errands, self.shopped_for = level, [], None

    def wishes(self, counter):
        if counter == "Quartermaster":
            is_damaged = int(self.score("Radio").rstrip("%")) <= 75
            stock = 1 + int(self.score("Wave").split("/")[0]) // 2
            kit = [words for words, item in self.KIT if self.has(item) < stock]
            spares = ["Medkit"] * (self.score("Wave") in ("9/10", "10/10"))
            return ["Mend"] * is_damaged + kit + spares
        if counter == "Drill sergeant":
            done = len(self.standing) - 5 + self.standing[0]["unit"].endswith("veteran")
            return self.HIRES[done:done + 1] if self.has("medkit") or self.has("gold") > 160 else []
        is_set = not self.level or f"Difficulty: {self.level}" in self.heard[-1]
        return ["We are ready" if is_set else f"Play on {self.level}"]

    def answer(self, talk):
        options = talk["options"]
        wishes = self.wishes(talk["name"])
        found = [i for words in wishes for i, text in enumerate(options) if text.startswith(words)]
        if not found and self.errands[:1] == [talk["name"]]:
            self.errands.pop(0)
        self.last_given = self.now
        return found[0] if found else len(options) - 1

    def act(self):
        if not self.aim().startswith("Next:"):
            return [] if "Use the radio" in self.aim() and self.is_ready() else super().act()
        return self.prepare()

    def is_ready(self):
        return self.last and self.last["order"] == "interact" and not self.errands

    def prepare(self):
        if self.shopped_for != self.score("Wave"):
            self.shopped_for, self.errands = self.score("Wave"), ["Drill sergeant", "Quartermaster"]
        name = (self.errands + ["Radio"])[0]
        found = [thing for thing in self.view["objects"] if thing["name"] == name]
        return self.give(order="interact", at=place(found[0])) if found else self.go_to(self.post)

    def advance(self):
        if "Use the radio" in self.aim():
            return self.prepare()
        snipers = [enemy for enemy in self.enemies if enemy["unit"] == "sniper"]
        if self.aim().startswith("Finish off") and not self.threats():
            return self.give(order="attack_move", to=[round(value) for value in self.marker()])
        marksmen = [soldier["id"] for soldier in self.standing if "marksman" in soldier["unit"]]
        if snipers and marksmen and not self.threats():
            return self.give(order="attack", id=snipers[0]["id"], soldiers=marksmen)
        if any(gap(soldier, self.post) > 7 for soldier in self.standing):
            return self.give(order="move", to=self.post)
        return []


class Idler(Contestant):
    """It calls each wave, and does nothing else."""

    def act(self):
        return self.go_to(self.marker()) if self.aim().startswith("Next:") else []


class Rival(Contestant):
    """It chooses a squad, and makes for the ground."""

    def __init__(self, outfit=0):
        super().__init__()
        self.outfit = outfit

    @property
    def team(self):
        return squad_in(self.view)[0]["team"]

    def answer(self, talk):
        return self.outfit

    def rounds_won(self):
        gauges = self.view["gauges"] if self.view else []
        return [gauge["value"] for gauge in gauges if gauge["id"].startswith("rounds.")]

    def act(self):
        return [] if self.aim().startswith("Choose") else super().act()

    def advance(self):
        goal = self.marker()
        if not goal or all(gap(soldier, goal) < 3.5 for soldier in self.standing):
            return []
        return self.give(order="attack_move", to=goal)
