"""Operations on a real server: players who quit, come back and take new names, and an old save."""
import os
import random
import shutil
import tarfile
import time

from evening import EveningCase, Seat
from harness import PATIENCE, ROOT, failing_disk, main, squad_in
from operations import FIGHT, LOSE, OPERATIONS, WIN, WOUND, Plain, drill_world

PRICES = {"gold": 1, "medkit": 25, "flash": 10, "smoke": 10, "charge": 25, "frag": 20}
HASTE = (("mission.lua", "RECORD_SECONDS = 10", "RECORD_SECONDS = 1"),
         ("screens/officer.lua", "DESERTED_SECONDS = 30", "DESERTED_SECONDS = 3"))


def health_of(mind):
    return [soldier["hp"] for soldier in squad_in(mind.view)]


class ServerCase(EveningCase):
    def open(self, world, **env):
        self.save, self.seats = self.folder / "operations.sqlite", {}
        options = "--world", world, "--save", self.save, "--snapshot-rate", 10
        self.server = self.serve(*options, **env)

    def join(self, name, **keys):
        bridge = self.bridge(self.server.address, "--name", name)
        mind = Plain(**keys)
        mind.name, mind.send, self.seats[name] = name, bridge.send, Seat(bridge, mind)
        self.wait(lambda: mind.view and squad_in(mind.view))
        return mind

    def quit(self, mind):
        process = self.seats.pop(mind.name).bridge.process
        process.stdin.close()
        self.finish(process)

    def wait(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            self.assertNotIn(".lua", self.server.errors())
            self.assertLess(time.monotonic(), deadline,
                            [(name, seat.mind.screen.text) for name, seat in self.seats.items()])
            for seat in self.seats.values():
                seat.take_turn()
            time.sleep(0.1)

    def set_out(self, *minds):
        for mind in minds:
            mind.missions = len(mind.debriefs) + 1
        self.wait(lambda: all(m.view["map"] == "mission" and m.view["inventory"].get("charge")
                              for m in minds))
        for mind in minds:
            mind.missions = 0

    def tell(self, mind, order):
        """It waits for the go-code to be heard."""
        before = mind.codes
        mind.send(**order)
        self.wait(lambda: mind.codes > before)

    def fight(self, mind):
        before = self.kills(mind)
        self.tell(mind, FIGHT)
        self.wait(lambda: self.kills(mind) >= before + 4)

    def saved(self, name=None):
        save = self.admin("dump", self.save)
        return next(one for one in save["players"] if one["name"] == name) if name else save

    def kills(self, mind):
        return self.saved(mind.name)["saved"]["tour"].get("deeds", 0)


class Quitting(ServerCase):
    def test_it_blocks_nothing_and_calling_off_costs_the_war_nothing(self):
        self.open(drill_world(self.folder, *HASTE))
        ann, bob = self.join("ann", leads=True), self.join("bob")
        self.set_out(ann)
        bob.errand, began = ["war"], time.monotonic()
        self.wait(lambda: time.monotonic() > began + 4 and not bob.errand)
        self.assertNotIn("call off", bob.screen.controls)  # while she is there
        self.tell(ann, WOUND)
        self.quit(ann)
        before = self.saved()["saved"]["war"]
        bob.errand = ["call off"]
        self.wait(lambda: not bob.errand and not bob.is_ordered())
        after = self.saved()["saved"]["war"]
        self.assertEqual((after["turn"], after["grip"]), (1, before["grip"]))
        bob.leads = True
        self.set_out(bob)
        ann = self.join("ann")
        self.wait(lambda: ann.debriefs)
        self.assertRegex(ann.debriefs[0].text, "(?s)called off.*Wounded")
        self.assertEqual(ann.view["inventory"], {})

    def test_it_saves_no_soldier_and_no_war(self):
        self.open(drill_world(self.folder, *HASTE))
        ann = self.join("ann", leads=True)
        self.set_out(ann)
        for _ in range(6):
            self.tell(ann, WOUND)
        self.wait(lambda: self.saved()["saved"].get("beaten"))
        self.quit(ann)
        alias = self.join("alias")
        alias.errand = ["call off"]
        self.wait(lambda: not alias.errand and not alias.is_ordered())
        self.assertEqual(self.saved()["saved"]["lost"], 1)
        ann = self.join("ann")
        self.wait(lambda: ann.debriefs)
        self.assertEqual(ann.debriefs[0].text.count("Captured"), 3)


class FullDisk(ServerCase):
    def test_a_homecoming_that_could_not_be_saved_is_made_again(self):
        full = self.folder / "full"
        leaving = "mission.lua", "LEAVING_SECONDS = 0.5", "LEAVING_SECONDS = 2"
        self.open(drill_world(self.folder, leaving), **failing_disk(fail_writes=full))
        ann = self.join("ann", leads=True)
        self.set_out(ann)
        self.tell(ann, WOUND)
        self.fight(ann)
        self.tell(ann, WIN)
        self.wait(lambda: "Rung." in ann.heard)
        full.touch()
        self.wait(lambda: ann.view["map"] == "base")
        end = ann.view["tick"] + 45
        self.wait(lambda: ann.view["tick"] > end)
        self.assertEqual((ann.debriefs, ann.view["inventory"]["flash"]), ([], 12))
        full.unlink()
        self.wait(lambda: ann.debriefs and "gold" in ann.view["inventory"])
        self.assertEqual(self.saved("ann")["saved"]["soldiers"][0]["wounds"], 1)
        self.assertEqual(self.saved("ann")["inventory"], {"gold": 220})


class Tricks(ServerCase):
    """Ann plays honestly. Eve fights just as well, and meanwhile tries whatever the seed says with
    names of which only the first ever fights. SORTIE_SEED and SORTIE_ROUNDS try more."""

    def rename(self):
        if len(self.aliases) > 1:
            self.quit(self.aliases.pop(0))
        name = self.dice.choice([f"eve{i}" for i in range(6) if f"eve{i}" not in self.seats])
        self.aliases.append(self.settled(self.join(name)))
        self.bring(self.aliases[-1])

    def settled(self, mind):
        """By when the script has dealt with its arrival."""
        end = mind.view["tick"] + 20
        self.wait(lambda: mind.view["tick"] > end)
        return mind

    def bring(self, alias):
        if self.eve.view["map"] == "mission" and alias.view["map"] == "base":
            self.set_out(alias)
        alias.send(order="fire", mode="hold")
        alias.send(order="move", to=[self.eve.standing[0]["x"], self.eve.standing[0]["y"]])

    def give(self):
        for alias in self.aliases:
            self.bring(alias)
            for item, count in alias.view["inventory"].items():
                alias.send(order="give", to=self.eve.view["squad"], item=item, count=count)
        if self.eve.view["map"] == "mission" and self.aliases:
            self.wait(lambda: self.eve.view["inventory"]["charge"] > 2)

    def rejoin(self):
        before = self.eve.view
        self.quit(self.eve)
        self.eve = self.settled(self.join("eve"))
        for now, then in zip(health_of(self.eve), squad_in(before)):
            self.assertLessEqual(now, then["hp"])
        self.assertEqual(self.eve.view["map"], before["map"])

    def wound(self):
        if self.eve.view["map"] == "mission" and len(self.eve.standing) > 2:
            before = sum(health_of(self.eve))
            self.tell(self.eve, WOUND)
            self.wait(lambda: sum(health_of(self.eve)) < before)

    def try_tricks(self):
        for trick in self.dice.sample([self.rename, self.give, self.rejoin, self.wound] * 2, 7):
            trick()

    def play_a_round(self, ann):
        self.set_out(ann, self.eve)
        for mind in ann, self.eve:
            self.fight(mind)
        full = health_of(self.eve)
        self.wound()
        self.rename()
        self.try_tricks()
        self.give()
        health, quits, debriefs = health_of(self.eve), self.dice.random() < 0.5, len(ann.debriefs)
        if quits:
            self.quit(self.eve)
        self.tell(ann, self.dice.choice([WIN, WIN, LOSE]) if debriefs else WIN)
        self.wait(lambda: len(ann.debriefs) > debriefs)
        self.eve = self.join("eve") if quits else self.eve
        self.wait(lambda: "tour" not in self.saved("eve")["saved"])
        for hp, most, soldier in zip(health, full, self.saved("eve")["saved"]["soldiers"]):
            self.assertGreaterEqual(soldier["wounds"], 2 if hp == 0 else int(2 * hp < most))
        self.wait(lambda: all(seat.mind.view["map"] == "base" for seat in self.seats.values()))
        self.rename()
        self.give()

    def test_no_mixture_of_them_pays(self):
        self.dice = random.Random(int(os.environ.get("SORTIE_SEED", 1)))
        self.open(drill_world(self.folder))
        ann, self.eve, self.aliases = self.join("ann", leads=True), self.join("eve"), []
        ann.pick_entry = lambda entries: entries[1]
        for _ in range(int(os.environ.get("SORTIE_ROUNDS", 1))):
            self.play_a_round(ann)
            worth = {one["name"]: sum(PRICES[item] * n for item, n in one["inventory"].items())
                     for one in self.saved()["players"] if "tour" not in one.get("saved", {})}
            honest = worth.pop("ann")
            self.assertGreater(honest, 0)
            self.assertLessEqual(sum(worth.values()), honest)


class Upgrading(ServerCase):
    """Release 0.2 made this save. Anne and Boris won three missions, though Boris quit before the
    end of the third. She then hired a recruit, bought a long rifle, and was on a fourth."""

    def test_soldiers_ranks_goods_and_records_are_kept(self):
        with tarfile.open(ROOT / "tests/golden/operations-0.2.tar.xz") as archive:
            archive.extractall(self.folder)
        shutil.copytree(self.folder / "data", self.folder / "data/sortie")
        self.open(OPERATIONS)
        anne = self.join("Anne", leads=True)
        self.wait(lambda: anne.view["map"] == "base" and health_of(anne)[0] == 150)
        self.assertEqual([(s["unit"], s["hp"]) for s in squad_in(anne.view)], [
            ("marksman", 150), ("breacher", 225), ("rifle", 200), ("gunner", 200), ("rifle", 200),
            ("rifle", 160)])
        self.assertEqual(anne.view["inventory"],
                         {"gold": 946, "medkit": 4, "flash": 8, "frag": 4, "smoke": 2})
        anne.errand = ["war"]
        self.wait(lambda: "Missions won: 3. Lost: 0." in anne.screen.text)
        anne.errand = ["roster", "perk 1", "perk 2"]
        self.wait(lambda: "First aid:" in anne.screen.text)
        self.assertRegex(anne.screen.text, "(?s)Sergeant Hare.*Private Heron.*12 of 22 XP")

        self.set_out(anne)  # so that Boris comes back to a mission that is not his
        boris = self.join("Boris")
        self.wait(lambda: boris.view["map"] == "base" and boris.view["inventory"]["gold"] > 832)
        saved = self.saved("Boris")
        self.assertEqual((saved["inventory"]["gold"], saved["saved"]["missions"]), (1236, 3))
        self.assertEqual([(s["name"], s["experience"]) for s in saved["saved"]["soldiers"]],
                         [(name, 12) for name in ("Falcon", "Bison", "Thistle", "Reed", "Badger")])
        self.assertNotIn("warning", self.server.errors().replace("warning: running late", ""))


if __name__ == "__main__":
    main()
