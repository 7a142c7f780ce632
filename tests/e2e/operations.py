"""Minds for the operations world, which know their way about its base, and a copy of that world in
which a test decides how each mission goes."""
import json
import re
import shutil

from evening import CONTENT, TICKS_A_SECOND
from harness import squad_in
from minds import Walker, gap
from raiders import Raider

OPERATIONS = CONTENT / "operations"
YARD, OFFICER = [13, 12], [13.5, 4.5]
GOALS = "clear seize sabotage hold ambush hunt rescue defuse recover finale".split()
SITES = "flats docks farm bank bunker".split()


def widgets(widget):
    inner = [each for child in (widget or {}).get("children", []) for each in widgets(child)]
    return [widget, *inner] if widget else []


class Screen:
    """A panel. `controls` has what can be pressed, by id, and `figures` its numbers, by label."""

    def __init__(self, panel):
        self.title, every = panel and panel["text"], widgets(panel)
        self.controls = {w["id"]: w for w in every if w.get("pressable") and not w.get("disabled")}
        self.figures = {w["text"]: w.get("number") for w in every if w["type"] == "figure"}
        self.text = "\n".join(w["text"] for w in every if w.get("text"))

    def inside(self, control):
        return Screen({**self.controls[control], "text": ""}).text


class AtBase:
    """Put it before a mind that plays missions. It goes on `missions` of them, or until the war
    has an `ending`, and keeps each debrief's Screen. One that `leads` chooses them, and the rest
    follow. An `errand` is a list of ids to press, which comes first. To change what it does,
    override `outfit`, `pick_goal` and `pick_entry`."""

    def __init__(self, *more, missions=0, leads=False, difficulty="normal", **keys):
        super().__init__(*more, **keys)
        self.missions, self.leads, self.difficulty = missions, leads, difficulty
        self.debriefs, self.goals, self.errand, self.ending = [], [], [], None
        self.screen, self.routine, self.captives = Screen(None), None, 0

    def outfit(self):
        """It takes the first of each two perks, and has wounds treated."""
        yield from self.press("roster")
        self.captives = self.screen.text.count("Captured")
        for name in [name for name in self.screen.controls if name.startswith("soldier ")]:
            yield from self.press(name)
            while wanted := [c for c in ("perk 1", "treat") if c in self.screen.controls]:
                yield from self.press(wanted[0])

    def pick_goal(self, offers):
        """`offers` has each card's words, by goal. It rescues its own, if two are held, and
        otherwise takes the dearest of the most urgent."""
        return max(offers, key=lambda goal: (
            goal == "recover" and self.captives > 1, "Do it now" in offers[goal],
            re.findall(r"\+(\d+)", offers[goal])))

    def pick_entry(self, entries):
        return entries[0]

    def press(self, name, **more):
        """It waits for that to be on offer, and then for the panel to follow."""
        while name not in self.screen.controls:
            yield [] if self.screen.title else self.give(order="interact", at=OFFICER)
        before, self.last = self.view["panel"], None
        yield [{"order": "press", "id": name, **more}]
        for _ in range(3):
            if self.view["panel"] == before:
                yield []

    def is_ordered(self):
        return "transport" in (self.view["objective"] or {}).get("text", "")

    def choose(self):
        offers = {goal: self.screen.inside(goal) for goal in GOALS if goal in self.screen.controls}
        self.goals.append(self.pick_goal(offers))
        for name in self.goals[-1], self.difficulty, "choose":
            yield from self.press(name)

    def set_out(self):
        yield from self.outfit()
        while not (self.leads or self.is_ordered() or "over" in self.view["objective"]["text"]):
            yield []
        yield from self.press("war")
        if "new war" in self.screen.controls:
            self.ending, self.missions = "won" if "is won" in self.screen.text else "lost", 0
            return
        if "back" not in self.screen.controls:
            yield from self.choose()
        while "set out" not in self.screen.controls:
            yield []
        entries = [name for name in self.screen.controls if name.startswith("entry ")]
        yield from self.press(self.pick_entry(entries))
        yield from self.press("set out")
        for _ in range(20):  # if it is still here after that, it starts again
            yield []

    def run_errand(self, errand):
        while errand:
            yield from self.press(errand[0])
            errand.pop(0)

    def be_debriefed(self):
        self.debriefs.append(self.screen)
        while "dismissed" in self.screen.controls:
            yield from self.press("dismissed")

    def think(self, view):
        self.screen = Screen(view["panel"])
        if view["map"] != "base":
            self.routine = None
            return super().think(view)
        self.view, self.now, self.talk = view, view["tick"] / TICKS_A_SECOND, None
        self.standing = squad_in(view)
        is_news = "dismissed" in self.screen.controls
        if is_news and getattr(self.routine, "__name__", "") != "be_debriefed":
            self.routine = self.be_debriefed()
        elif not self.routine and (self.errand or len(self.debriefs) < self.missions):
            self.routine = self.run_errand(self.errand) if self.errand else self.set_out()
        orders = next(self.routine, None) if self.routine else None
        self.routine = None if orders is None else self.routine
        return orders or []

    def answer(self, talk):
        return 0  # which is to start beside friends, and not to withdraw


class Player(AtBase, Raider):
    """It arms its soldiers for its style, and goes in where the main building is nearest."""

    def outfit(self):
        yield from super().outfit()
        for place, role in enumerate(self.style.roles, 1):
            yield from self.press(f"soldier {place}")
            if role in self.screen.controls:
                yield from self.press(role)
        if self.style.takes_care:
            yield from self.shop()

    def shop(self):
        yield from self.press("kit")
        for item, most in ("flash", 6), ("medkit", 2), ("thunderflash", 3):
            for _ in range(most - self.has(item)):
                if item in self.screen.controls and self.has("gold") > 60:
                    yield from self.press(item)

    def pick_entry(self, entries):
        walls = [w["at"] for w in widgets(self.view["panel"])
                 if w["type"] == "line" and w.get("colour") == "orange"]
        return min(entries, key=lambda entry: sum(
            gap(self.screen.controls[entry]["at"], wall) for wall in walls))


class Idler(AtBase, Walker):
    """On a mission it does only what the test gives it to."""

    def act(self):
        return []


class Plain(Idler):
    """It leaves its soldiers as they are, and goes for the goal that the test `wants`."""

    wants, codes = None, 0

    def hear(self, line):
        super().hear(line)
        self.codes += line["type"] == "go" and line["squad"] == self.view["squad"]

    def outfit(self):
        yield from ()

    def pick_goal(self, offers):
        return self.wants if self.wants in offers else super().pick_goal(offers)


WIN, LOSE, WOUND, FIGHT = ({"order": "go", "code": code} for code in "abcd")
DRILL = """local stars = require "missions.stars"
return { title = "Drill", about = "Ring.", won = "Rung.",
  stars = { stars.unhurt, stars.within(20) },
  write = function(town)
    local room = town.room {}
    town.step { text = "Ring", done = "rung", room = room,
      object = town.thing(room, { type = "bell", name = "bell", use_time = 2, sets = "rung" }) }
  end }
"""
SMALL_SITE = """return { title = "Yard", about = "Quick to make.", size = { 28, 22 },
  draw = function(plan)
    plan.ground("yard", 1, 1, 26, 20)
    plan.house { main = true, { 17, 4, 8, 6, "office", 4 } }
    plan.house { { 19, 13, 5, 5, "store" } }
    plan.entry("North", 3, 3)
    plan.entry("South", 3, 19)
    plan.entry("Middle", 12, 11)
    plan.road(2, 11, 26, 11)
  end }
"""
GO_CODES = """
sortie.on("go", function(event)
  local squad = sortie.squad(event.squad)
  if event.code == "a" then
    sortie.set "rung"
  elseif event.code == "b" then
    require("missions.play").fail "Lost."
  elseif event.code == "c" and squad.standing > 0 then
    sortie.hurt(sortie.soldiers { squad = event.squad }[1].id, 100)
  elseif event.code == "d" then
    sortie.spawn { at = squad.at, units = "dummy:4" }
  end
end)
"""


def copy_world(folder, *edits):
    """Each edit is a file, some of its text, and what is to take the place of that."""
    world = shutil.copytree(OPERATIONS, folder / "operations", dirs_exist_ok=True)
    for name, old, new in edits:
        text = (world / name).read_text()
        assert old in text, (name, old)
        (world / name).write_text(text.replace(old, new))
    return world


def drill_world(folder, *edits):
    """Its hostiles are harmless, and nobody raises the fallen. Any squad can WIN or LOSE the
    mission, WOUND its first soldier by 100, or FIGHT four hostiles who fall at a touch."""
    dummy = '"dummy": {"hp": 1, "sight": 0, "speed": 0.5, "weapon": "feather"}, '
    world = copy_world(
        folder, ("units.json", '"units": {', '"units": {' + dummy),
        ("units.json", '"weapons": {', '"weapons": {"feather": {"damage": 1, "range": 0.2}, '),
        ("world.json", '"revive_time": 4', '"revive_time": 0'),
        ("mission.lua", "LEAVING_SECONDS = 6", "LEAVING_SECONDS = 0.5"), *edits)
    duties = "guards patrols lookouts reserves bosses targets hostages".split()
    recipe = {"squads": 6, **{duty: ["dummy:1"] for duty in duties}}
    (world / "mission.recipe.json").write_text(json.dumps(recipe))
    for kind, names, lua in ("goals", GOALS, DRILL), ("sites", SITES, SMALL_SITE):
        (world / "missions" / kind).mkdir(parents=True, exist_ok=True)
        for name in names:
            (world / f"missions/{kind}/{name}.lua").write_text(lua)
    with open(world / "mission.lua", "a") as script:
        script.write(GO_CODES)
    return world
