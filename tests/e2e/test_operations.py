"""The war of the operations world, in lock-step. test_operations_saved.py has what needs a server,
and games_operations.py the long runs."""
import json
import re

from evening import EveningCase
from harness import ROOT, main, squad_in
from minds import gap, place
from operations import (FIGHT, GOALS, LOSE, OPERATIONS, WIN, WOUND, YARD, Idler, Plain, Player,
                        copy_world, drill_world)

ISSUE = {"medkit": 4, "flash": 12, "smoke": 2, "charge": 2, "frag": 2}


def units_of(mind):
    return [soldier["unit"] for soldier in squad_in(mind.view)]


def health_of(mind):
    return [soldier["hp"] for soldier in squad_in(mind.view)]


def gold_of(mind):
    return mind.view["inventory"].get("gold", 0)


def grip_of(mind):
    return mind.view["gauges"][0]["value"]


class OperationsCase(EveningCase):
    def begin(self, *minds, world=None, seed=1, **inventory):
        squads = [{"at": YARD, "inventory": inventory} for _ in minds]
        world = world or drill_world(self.folder)
        self.game = self.lockstep(world, minds, YARD, seed, squads=squads)
        self.pause(1)

    def wait(self, is_done, seconds=90):
        is_met = self.game.play_until(is_done, seconds)
        self.assertEqual(self.game.process.errors(), "")
        self.assertTrue(is_met, [(m.errand, m.screen.text, m.heard) for m in self.game.minds])

    def pause(self, seconds):
        end = self.game.seconds + seconds
        self.wait(lambda: self.game.seconds >= end, seconds + 1)

    def visit(self, mind, *names):
        """Returns the words of the screen that this leads to."""
        mind.errand = list(names)
        self.wait(lambda: not mind.errand)
        return mind.screen.text

    def tell(self, mind, *orders):
        for order in orders:
            self.game.send(**order, squad=self.game.minds.index(mind))
            self.pause(3 if order is FIGHT else 0.5)

    def set_out(self, *minds):
        for mind in minds:
            mind.missions = len(mind.debriefs) + 1
        self.wait(lambda: all(mind.view["map"] == "mission" for mind in minds))
        self.pause(1)

    def come_home(self, *minds):
        self.wait(lambda: all(len(m.debriefs) == m.missions and not m.routine for m in minds))
        return minds[0].debriefs[-1]

    def play(self, mind, *orders):
        self.set_out(mind)
        self.tell(mind, *orders)
        return self.come_home(mind)


class AtTheBase(OperationsCase):
    def test_pay_buys_kit_weapons_and_recruits(self):
        ann = Plain()
        self.begin(ann, gold=400)
        self.visit(ann, "kit", "medkit")
        self.assertEqual(ann.view["inventory"], {"gold": 375, "medkit": 1})
        self.visit(ann, "roster", "hire", "breacher", "soldier 3", "commando")
        self.assertEqual(units_of(ann), "breacher breacher commando gunner rifle rifle".split())
        self.assertEqual(gold_of(ann), 165)
        self.visit(ann, "soldier 4", "rifle", "soldier 6", "gunner")  # which is locked, but its own
        self.assertEqual((units_of(ann)[3:], gold_of(ann)), (["rifle", "rifle", "gunner"], 165))

    def test_the_figures_are_the_worlds_own(self):
        ann = Plain()
        edits = ('"damage": 8,', '"damage": 10,'), ('"heal": 110', '"heal": 99')
        self.begin(ann, world=copy_world(self.folder, *(("units.json", *edit) for edit in edits)))
        self.assertIn("Health 160\nDamage 25\nRange 7.5\nNoise 10", self.visit(ann, "roster"))
        self.assertIn("Heals 99", self.visit(ann, "kit"))
        self.assertIn("Health 650", self.visit(ann, "enemy"))

    def test_a_mission_can_be_changed_until_somebody_sets_out(self):
        ann, bob = Plain(leads=True), Plain()
        self.begin(ann, bob)
        self.visit(ann, "war")
        first, second, _ = [goal for goal in GOALS if goal in ann.screen.controls]
        self.visit(ann, first, "hard", "choose")
        self.visit(bob, "war", "back", second, "easy", "choose")
        self.assertEqual(re.findall(r"\((\w+)\)", "".join(ann.heard)), ["Hard", "Easy"])
        self.set_out(bob)
        self.assertIn("Another is under way", self.visit(ann, "war", "back", first))
        self.assertNotIn("choose", ann.screen.controls)

    def test_each_squad_goes_in_where_it_chose_on_the_plan(self):
        ann, bob, ways = Plain(leads=True), Plain(), {}

        def picking(mind, name):
            mind.pick_entry = lambda _: ways.setdefault(mind, mind.screen.controls[name])["id"]

        picking(ann, "entry 2")
        picking(bob, "entry 1")
        self.begin(ann, bob)
        self.set_out(ann, bob)
        for mind, pin in ways.items():
            self.assertLess(gap(mind.standing[0], pin["at"]), 4)
        self.assertGreater(gap(ann.standing[0], bob.standing[0]), 12)

    def test_a_wars_number_gives_the_same_offers_anywhere(self):
        offers = []
        for seed in 1, 2:
            ann = Plain()
            self.begin(ann, seed=seed)
            offers.append(self.visit(ann, "war"))
            self.tell(ann, {"order": "press", "id": "seed", "text": "424242"})
            offers.append(self.visit(ann, "reseed"))
        self.assertEqual((len(set(offers)), offers[1]), (3, offers[3]))


class Soldiers(OperationsCase):
    def test_a_win_pays_by_its_stars_promotes_and_unlocks(self):
        ann = Plain(leads=True)
        self.begin(ann)
        self.assertIn("After win no. 1\n", self.visit(ann, "roster"))
        debrief = self.play(ann, FIGHT, WIN)
        self.assertEqual(list(debrief.figures.values()), [3, 4, None, 220])
        self.assertEqual((gold_of(ann), debrief.text.count("Promoted: Corporal")), (220, 5))
        self.assertIn("New at the base: Gunner", debrief.text)
        self.visit(ann, "perk 1", "gunner", "soldier 2", "perk 2")
        self.assertNotIn("perk 1", ann.screen.controls)
        self.assertEqual(ann.screen.figures["Speed"], 4)
        first = ann.charts["mission"].tiles
        self.set_out(ann)
        self.assertEqual((units_of(ann)[0], health_of(ann)), ("gunner", [196, 198, 176, 176, 176]))
        self.assertNotEqual(ann.charts["mission"].tiles, first)

    def test_a_promotion_does_not_hide_a_wound(self):
        ann = Plain(leads=True)
        self.begin(ann)
        debrief = self.play(ann, FIGHT, WOUND, WOUND, WIN)
        self.assertIn("Promoted: Corporal\nCarried home", debrief.text)

    def test_wounds_go_on_the_next_mission_until_a_win_or_treatment(self):
        ann = Plain(leads=True)
        self.begin(ann, gold=40)
        debrief = self.play(ann, WOUND, WOUND, WOUND, LOSE)
        self.assertRegex(debrief.text, r"(?s)Carried home.*Wounded")
        self.set_out(ann)
        self.tell(ann, {"order": "use", "item": "medkit"}, FIGHT)
        self.assertEqual(health_of(ann), [112, 153, 160, 160, 160])
        self.tell(ann, WIN)
        self.come_home(ann)
        self.assertEqual(health_of(ann), [149, 198, 176, 176, 176])
        before = gold_of(ann)
        self.visit(ann, "roster", "treat")
        self.assertEqual((health_of(ann)[0], gold_of(ann)), (176, before - 20))

    def test_a_defeat_kills_nobody_who_has_not_bled_out_and_takes_no_gold(self):
        ann = Plain(leads=True)
        self.begin(ann, gold=100)
        self.play(ann, FIGHT, WIN)
        self.set_out(ann)
        self.tell(ann, WOUND, WOUND)
        self.pause(46)
        self.tell(ann, LOSE)
        names = re.findall(r"Corporal \w+", self.come_home(ann).text)
        self.assertEqual((ann.debriefs[1].text.count("Bled out"), gold_of(ann)), (1, 320))
        roster = self.visit(ann, "roster")
        self.assertEqual(set(re.findall(r"Corporal \w+", roster)), set(names) - {names[0]})
        self.assertRegex(roster, r"Private \w+\nRaw recruit")
        self.assertEqual(health_of(ann), [112, 198, 176, 176, 176])

    def test_those_left_lying_are_held_until_a_rescue(self):
        ann = Plain(leads=True)
        self.begin(ann)
        self.play(ann, FIGHT, WIN)
        debrief = self.play(ann, *[WOUND] * 10)
        self.assertEqual([debrief.text.count(word) for word in ("Captured", "Promoted")], [5, 0])
        self.assertEqual(health_of(ann), [112, 126, 112, 112, 112])
        self.assertEqual(self.play(ann, FIGHT, WIN).text.count("Stand-in"), 10)  # and its portrait
        ann.wants = "recover"
        self.play(ann, FIGHT, WIN)
        roster = self.visit(ann, "roster")
        self.assertEqual((roster.count("Corporal"), "Captured" in roster), (5, False))
        self.assertEqual(health_of(ann), [123, 138, 123, 123, 123])
        self.visit(ann, "war")
        self.assertNotIn("recover", ann.screen.controls)

    def test_the_issue_is_lent_and_is_used_first(self):
        ann = Plain(leads=True)
        self.begin(ann, frag=2, smoke=1)
        self.set_out(ann)
        self.assertEqual(ann.view["inventory"], {**ISSUE, "frag": 4, "smoke": 3})
        for _ in range(3):
            self.tell(ann, {"order": "throw", "item": "smoke", "at": place(ann.standing[0])})
            self.pause(2)
        self.tell(ann, LOSE)
        self.come_home(ann)
        self.assertEqual(ann.view["inventory"], {"frag": 2})


class TheWar(OperationsCase):
    def fight(self, mind, *orders):
        """Until the war ends. Returns how many missions that took."""
        while "over" not in mind.view["objective"]["text"]:
            self.play(mind, *orders)
            self.assertLess(len(mind.debriefs), 14)
        return len(mind.debriefs)

    def test_twelve_wins_lead_to_the_finale_and_the_veterans_go_on(self):
        ann = Idler(leads=True)
        self.begin(ann)
        self.assertEqual((self.fight(ann, FIGHT, WIN), ann.goals[-1]), (13, "finale"))
        self.assertGreaterEqual(len(set(ann.goals)), 7)
        self.assertIn("The war is won", self.visit(ann, "war"))
        veterans = self.visit(ann, "roster"), gold_of(ann)
        self.assertNotIn("After win", veterans[0])
        self.visit(ann, "war", "new war")
        self.assertEqual((grip_of(ann), ann.screen.figures["Their strength"]), (20, 2))
        self.assertEqual((self.visit(ann, "roster"), gold_of(ann)), veterans)
        self.assertIn("Lieutenant", veterans[0])

    def test_defeats_lose_it(self):
        ann = Plain(leads=True)
        self.begin(ann)
        self.play(ann, *[WOUND] * 10)
        self.assertIn(self.fight(ann, LOSE), range(4, 9))
        self.assertIn("The war is lost", self.visit(ann, "war"))
        self.assertEqual((ann.screen.figures["Wars lost"], grip_of(ann)), (1, 100))
        self.assertIn("Captured", self.visit(ann, "roster"))
        self.assertNotIn("Captured", self.visit(ann, "war", "new war", "roster"))

    def test_what_is_left_undone_costs_what_its_card_said(self):
        ann = Plain(leads=True)
        self.begin(ann)
        costs = 0
        for _ in range(3):
            self.visit(ann, "war")
            cards = {name: ann.screen.inside(name) for name in ann.screen.controls}
            ann.wants = min((name for name in cards if "grip +" in cards[name] and name != "clear"),
                            key=lambda name: "Do it now" in cards[name])
            cards.pop(ann.wants)
            cost = sum(map(int, re.findall(r"now, or grip \+(\d+)", "".join(cards.values()))))
            grip, costs = grip_of(ann), costs + cost
            self.play(ann, FIGHT, WIN)
            self.assertEqual(grip_of(ann), max(grip - 9, 0) + cost)
        self.assertGreater(costs, 0)

    def test_a_win_changes_the_next_three_missions(self):
        ann = Plain(leads=True)
        tell = "sortie.after(0.3, function() sortie.announce(tostring(mission.facts.cut_off)) end)"
        edit = "mission.lua", "mission.begin(", tell + " mission.begin("
        self.begin(ann, world=drill_world(self.folder, edit))
        ann.wants = "hold"
        while "hold" not in ann.goals:
            self.play(ann, FIGHT, WIN)
        ann.pick_goal = lambda offers: next(goal for goal in offers if goal != "hold")
        for _ in range(4):
            self.play(ann, FIGHT, WIN)
        said = [text for text in ann.heard if text in ("true", "false")]
        self.assertEqual(said[-5:], ["false", "true", "true", "true", "false"])


class Friends(OperationsCase):
    def test_pay_follows_the_part_that_each_took(self):
        minds = ann, late, idle, last = Plain(leads=True), Plain(), Plain(), Plain()
        late.pick_entry = lambda entries: entries[1]
        idle.pick_entry = lambda entries: entries[2]
        self.begin(*minds)
        self.set_out(ann, idle)
        self.tell(idle, {"order": "fire", "mode": "hold"})
        self.tell(ann, FIGHT)
        self.pause(60)
        self.set_out(late)
        self.assertEqual(late.view["inventory"], ISSUE)
        self.tell(late, FIGHT)
        self.pause(20)
        self.set_out(last)
        self.tell(last, FIGHT, WIN)
        self.come_home(*minds)
        self.assertEqual([gold_of(mind) for mind in (idle, last)], [0, 0])
        self.assertTrue(0.3 < gold_of(late) / gold_of(ann) < 0.7, late.debriefs[0].text)
        self.tell(ann, {"order": "give", "to": 3, "item": "gold", "count": 50})
        self.assertEqual(gold_of(last), 50)

    def test_one_of_two_cannot_throw_the_war_and_both_can_lose_it(self):
        ann, bob, stranger = Plain(leads=True), Plain(), Plain(leads=True)
        bob.pick_entry = lambda entries: entries[1]
        self.begin(ann, bob, stranger)
        self.assertIn("Too few", self.play(stranger, LOSE).text)
        stranger.leads = False
        self.set_out(ann, bob)
        self.tell(bob, FIGHT)
        self.tell(ann, FIGHT, WIN)
        self.assertEqual(self.come_home(ann, bob).figures["Pay"], 242)
        grip = grip_of(ann)
        self.set_out(ann, stranger)
        self.tell(ann, LOSE)
        self.assertIn("Too few", self.come_home(ann, stranger).text)
        self.assertEqual(grip_of(bob), grip)
        self.set_out(ann, bob)
        self.tell(ann, LOSE)
        self.come_home(ann, bob)
        self.assertGreater(grip_of(bob), grip + 8)


class InEarnest(OperationsCase):
    def test_a_real_mission_is_won_and_two_squads_meet_more_enemies(self):
        """Their soldiers cannot lose a fight."""
        world = copy_world(self.folder, ("units.json", '"rifle": {"hp": 160}',
                                         '"rifle": {"hp": 30000, "weapon": "cannon"}'))
        kills = []
        for count in 1, 2:
            minds = [Player("fast", missions=1, leads=i == 0, difficulty="easy")
                     for i in range(count)]
            minds[0].pick_goal = lambda offers: "clear"
            self.begin(*minds, world=world)
            self.wait(lambda: all(mind.debriefs for mind in minds), 900)
            for mind in minds:
                self.assertEqual(mind.debriefs[0].title, "Mission accomplished")
                self.assertGreaterEqual(mind.debriefs[0].figures["Pay"], 60)
            kills.append(sum(mind.debriefs[0].figures["Put down"] for mind in minds))
        self.assertGreater(kills[1], 1.2 * kills[0])


class Files(EveningCase):
    def test_it_passes_the_check(self):
        report = json.loads(self.run_program("map", "check", OPERATIONS, "--json").stdout)
        self.assertEqual((report["warnings"], report["proof"]["proved"]), ([], True))

    def test_all_that_players_read_is_in_each_language(self):
        sources = [*OPERATIONS.rglob("*.lua"), OPERATIONS / "base.plan.json"]
        sources += (ROOT / "server/generator/missions").rglob("*.lua")
        code = re.sub(r'"about": .*|-- .*', "", "".join(path.read_text() for path in sources))
        texts = set(re.findall(r'"((?:[A-Z]|\+?\{\d\})[^"\n]*)"', code)) - {"{1}", "{1} {2}"}
        tables = json.loads((OPERATIONS / "units.json").read_text())
        names = set(json.loads((OPERATIONS / "lang/en.json").read_text()))
        self.assertLessEqual({f"unit.{unit}" for unit in tables["units"]}, names)
        self.assertLessEqual({f"item.{one}" for one in tables["weapons"] | tables["items"]}, names)
        for language in "fr", "ru":
            words = json.loads((OPERATIONS / f"lang/{language}.json").read_text())
            self.assertEqual(set(words), texts | names)
            for text in texts:
                self.assertEqual(*(set(re.findall(r"\{\d\}", t)) for t in (text, words[text])))


if __name__ == "__main__":
    main()
