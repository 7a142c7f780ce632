"""Minds for the waves and versus worlds."""
from evening import CONTENT
from harness import squad_in
from minds import Careful, gap, place

WAVES, VERSUS = CONTENT / "waves", CONTENT / "versus"
SQUARE = [28.5, 24.5]
DEPOTS = [4, 20.5], [51, 20.5]


def controls(panel):
    found = {panel["id"]: panel} if panel and "id" in panel else {}
    for child in panel.get("children", []) if panel else []:
        found |= controls(child)
    return found


class Contestant(Careful):
    """In a lobby it presses `votes`, and says that it is ready. With None it knows of no lobby."""

    def __init__(self, votes=None):
        super().__init__()
        self.endings, self.votes, self.pressed = [], votes, []

    def hear(self, line):
        super().hear(line)
        if line["type"] == "ended":
            self.endings.append(line)

    def think(self, view):
        orders = super().think(view)
        if self.votes is None or "ready" not in controls(view["panel"]):
            self.pressed = []
            return orders
        left = [name for name in [*self.votes, "ready"] if name not in self.pressed]
        self.pressed += left
        return [{"order": "press", "id": name} for name in left]

    def gauge(self, name):
        gauges = self.view["gauges"] if self.view else []
        return next((gauge["value"] for gauge in gauges if gauge.get("id") == name), None)

    def aim(self):
        return (self.view["objective"] or {}).get("text", "")

    def find(self, name):
        return next((thing for thing in self.view["objects"] if thing["name"] == name), None)


class Defender(Contestant):
    """It keeps by the radio. Between waves it buys kit, then soldiers, and then builds round it."""

    HIRES = ["marksman", "breacher", "armour", "marksman", "gunner"]
    POSTS = (0, 2), (0, -2), (-2.5, 0), (2.5, 0)
    SITES = [(x, y) for x in (-2, 2, -4, 4, -1, 1, -3, 3) for y in (-1, 1, -4, 4)]

    def __init__(self, number=0, votes=()):
        super().__init__(votes)
        self.number, self.shopped_for, self.sites_tried = number, None, 7 * number
        self.radio = None

    def near_radio(self, offset):
        return [self.radio["x"] + offset[0], self.radio["y"] + offset[1]]

    def wishes(self):
        wave = self.gauge("wave")
        done = len(self.standing) - 5 + (self.standing[0]["hp"] > 160)
        hires = self.HIRES[done:done + 1] if self.has("medkit") or self.has("gold") > 160 else []
        kit = [item for item in ("medkit", "flash", "frag") if self.has(item) < 1 + wave // 2]
        return [*hires, *["mend"] * (self.gauge("radio") <= 75), *kit, *["medkit"] * (wave >= 9),
                *["turret"] * (done >= 3)]

    def shop(self, offers):
        wanted = [name for name in self.wishes() if not offers[name].get("disabled")]
        self.shopped_for = self.shopped_for if wanted else self.gauge("wave")
        return [{"order": "press", "id": wanted[0] if wanted else "close"}]

    def act(self):
        self.radio = self.find("Radio") or self.radio
        if "turret" in controls(self.view["panel"]):
            return self.shop(controls(self.view["panel"]))
        if not self.radio or self.gauge("wave") is None:
            return []
        return self.prepare() if "Use the radio" in self.aim() else super().act()

    def prepare(self):
        errands = [aim for aim in self.view["objectives"] if aim["id"] == "prepare"]
        to_build = [item for item in ("turret", "mine") if self.has(item)]
        if errands and "supplies" in errands[0]["text"]:
            return self.give(order="move", to=errands[0]["at"])
        if errands and self.shopped_for != self.gauge("wave"):
            return self.give(order="interact", at=errands[0]["at"])
        if to_build and gap(self.standing[0], self.radio) < 4:
            self.sites_tried += 1
            site = self.near_radio(self.SITES[self.sites_tried % len(self.SITES)])
            return [{"order": "use", "item": to_build[0], "at": site}]
        if to_build:
            return self.give(order="move", to=self.near_radio(self.POSTS[self.number]))
        return self.give(order="interact", at=place(self.radio))

    def advance(self):
        post = self.near_radio(self.POSTS[self.number])
        snipers = [enemy for enemy in self.enemies if enemy["unit"] == "sniper"]
        if self.aim().startswith("Finish off") and not self.threats():
            return self.give(order="attack_move", to=[round(value) for value in self.marker()])
        marksmen = [soldier["id"] for soldier in self.standing if soldier["unit"] == "marksman"]
        if snipers and marksmen and not self.threats():
            return self.give(order="attack", id=snipers[0]["id"], soldiers=marksmen)
        if any(gap(soldier, post) > 7 for soldier in self.standing):
            return self.give(order="move", to=post)
        return []


class Bystander(Contestant):
    """It answers, and leaves the rest to the test."""

    def act(self):
        return []


class Idler(Contestant):
    """It calls each wave, and does nothing else."""

    def act(self):
        return self.go_to(self.marker()) if self.aim().startswith("Next:") else []


class Rival(Contestant):
    """It chooses a squad, and makes for the marker."""

    def __init__(self, outfit=0, votes=None):
        super().__init__(votes)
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
        near = 1 if "flag" in self.aim() else 3.5
        if not goal or all(gap(soldier, goal) < near for soldier in self.standing):
            return []
        return self.give(order="attack_move", to=goal)
