"""The operations world, in lock-step. games_operations.py has the long runs."""
import json
import re

from evening import EveningCase
from harness import main, squad_in
from minds import gap
from operations import OPERATIONS, YARD, Professional, Rusher, seed_of

OFFICER, QUARTERMASTER, SERGEANT = [13.5, 4.5], [5.5, 4.5], [21.5, 4.5]


def units_of(mind):
    return [soldier["unit"] for soldier in squad_in(mind.view)]


def gold_of(mind):
    return mind.view["inventory"].get("gold", 0)


class OperationsCase(EveningCase):
    def begin(self, *minds, gold=0):
        squads = [{"at": YARD, "inventory": {"gold": gold} if gold else {}} for _ in minds]
        self.game = self.lockstep(OPERATIONS, minds, YARD, squads=squads)

        self.wait(lambda: self.game.seconds > 1)

    def wait(self, is_done, seconds=600):
        self.assertTrue(self.game.play_until(is_done, seconds), [m.heard for m in self.game.minds])
        self.assertEqual(self.game.process.errors(), "")

    def visit(self, mind, at, *answers):
        """Returns the last page that was shown."""
        mind.dawdles, mind.errand = True, (at, list(answers))
        self.wait(lambda: not mind.errand, 60)
        end = self.game.seconds + 1
        self.wait(lambda: self.game.seconds >= end)
        return mind.page

    def put_down(self, count):
        return sum(event["type"] == "killed" for event in self.game.events) >= count


class AtTheBase(OperationsCase):
    def test_pay_buys_kit_weapons_and_recruits(self):
        ann = Rusher()
        self.begin(ann, gold=400)
        self.visit(ann, QUARTERMASTER, "medkit", "close")
        self.assertEqual((gold_of(ann), ann.view["inventory"]["medkit"]), (435, 5))
        self.visit(ann, SERGEANT, "Hire", "Private", "Long rifle", "Leave")
        self.assertEqual(units_of(ann), "marksman breacher rifle gunner rifle rifle".split())
        self.assertEqual(gold_of(ann), 185)
        self.visit(ann, SERGEANT, "Private", "Rifle", "Private", "Long rifle", "Private", "Rifle")
        self.assertEqual((units_of(ann)[0], gold_of(ann)), ("rifle", 185))

    def test_a_mission_that_nobody_has_tried_can_be_changed(self):
        ann = Rusher()
        self.begin(ann)
        self.visit(ann, OFFICER, "Rescue", "Hard")
        self.assertEqual(ann.view["objective"]["text"], "Board the transport")
        self.visit(ann, OFFICER, "Choose another", "Seize", "Easy")
        self.assertIn("Seize their papers (Easy)", self.visit(ann, OFFICER)["text"])
        self.assertEqual((ann.debriefs, gold_of(ann)), ([], 60))


class OnAMission(OperationsCase):
    def test_a_rescue_pays_promotes_and_leads_to_the_next(self):
        ann = Professional(seed_of(5), "Easy")
        self.begin(ann)
        self.wait(lambda: "hostage" in [s["unit"] for s in ann.view["soldiers"]])
        self.wait(lambda: any(event["type"] == "ended" for event in self.game.events))
        hostage = next(s for s in ann.view["soldiers"] if s["unit"] == "hostage")
        self.assertTrue(hostage["hp"] > 0 and ann.is_near("exit", hostage, 8))
        found = gold_of(ann)
        self.wait(lambda: ann.debriefs)
        self.assertRegex(ann.debriefs[0], rf"Mission {ann.seed} accomplished.* Pay: 80 gold")
        self.assertRegex(json.dumps(ann.report), r"Corporal \w+: \d+ down. Promoted!")
        self.assertEqual(gold_of(ann), found + 80)

        first = ann.charts["mission"].tiles
        ann.seed, ann.debriefs = seed_of(6), []
        self.wait(lambda: ann.view["map"] == "mission")
        self.assertNotEqual(ann.charts["mission"].tiles, first)
        self.assertEqual(ann.view["objective"]["done"], 0)
        self.assertGreaterEqual(ann.view["inventory"]["flash"], 8)

    def test_failing_costs_a_soldier_and_a_quarter_of_the_gold(self):
        ann = Rusher(seed_of(2), "Hard")
        ann.dawdles = True
        self.begin(ann, gold=290)
        self.visit(ann, SERGEANT, "Hire", "Leave")
        self.assertEqual(len(units_of(ann)), 6)
        ann.dawdles = False
        self.wait(lambda: ann.debriefs)
        self.assertRegex(ann.debriefs[0], "failed.* 50 gold")
        self.assertEqual((gold_of(ann), len(units_of(ann))), (150, 5))
        self.assertEqual(json.dumps(ann.report).count("Did not come back"), 1)

    def test_a_late_friend_joins_them_brings_more_enemies_and_is_paid(self):
        ann, bob = Professional(seed_of(18), "Easy"), Professional()
        bob.dawdles = True
        self.begin(ann, bob)
        self.wait(lambda: self.put_down(2))
        bob.dawdles = False
        self.wait(lambda: "Your friends have gone ahead." in bob.heard, 15)
        self.assertGreater(gap(ann.standing[0], bob.standing[0]), 12)
        self.wait(lambda: gap(ann.standing[0], bob.standing[0]) < 5, 1)
        self.assertTrue(any("Follow the marker" in text for text in bob.heard))
        self.wait(lambda: ann.debriefs and bob.debriefs)
        for mind in ann, bob:
            self.assertIn("Pay: 92 gold", mind.debriefs[0])

        def enemies_down(*minds):
            return sum(int(re.search(r"down: (\d+)", mind.debriefs[0])[1]) for mind in minds)

        self.game.close()
        alone = Professional(seed_of(18), "Easy")
        self.begin(alone)
        self.wait(lambda: alone.debriefs)
        self.assertGreater(enemies_down(ann, bob), 1.2 * enemies_down(alone))


class Files(EveningCase):
    def test_it_passes_the_check(self):
        report = json.loads(self.run_program("map", "check", OPERATIONS, "--json").stdout)
        self.assertEqual((report["warnings"], report["proof"]["proved"]), ([], True))

    def test_all_that_players_read_is_in_each_language(self):
        sources = [*OPERATIONS.glob("*.lua"), OPERATIONS / "base.plan.json"]
        sources.append(OPERATIONS.parents[1] / "generator/plot.c")
        code = re.sub(r'"about": .*', "", "".join(path.read_text() for path in sources))
        texts = set(re.findall(r'"((?:[A-Z]|\{\d\})[^"\n]*)"', code))
        units = json.loads((OPERATIONS / "units.json").read_text())["units"]
        names = set(json.loads((OPERATIONS / "lang/en.json").read_text()))
        self.assertLessEqual({f"unit.{unit}" for unit in units}, names)
        for language in "fr", "ru":
            words = json.loads((OPERATIONS / f"lang/{language}.json").read_text())
            self.assertEqual(set(words), (texts | names) - {"{1} {2}"})
            for text in texts & set(words):
                self.assertEqual(*(set(re.findall(r"\{\d\}", t)) for t in (text, words[text])))


if __name__ == "__main__":
    main()
