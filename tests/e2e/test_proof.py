"""sortie-map check proves that a world can be finished, and sortie-map generate makes one."""
import json
import os
import random

from harness import CAMPAIGN, Case, main

TWO_ROOMS = ["#############", "#S....#.....#", "#...........#", "#.....#.....#", "#############"]
APART = [row[:6] + "#" + row[7:] for row in TWO_ROOMS]
WEST, EAST, DOORWAY = [3.5, 3.5], [10.5, 3.5], [6.5, 2.5]
PRIZE = {"type": "sign", "at": [11.5, 1.5], "text": "Done", "sets": "won"}


def thing(kind, at, **more):
    return {"type": kind, "at": at, **more}


class ProofCase(Case):
    def check(self, rows, objects, done="won", **files):
        objectives = [{"text": "Win", "done": done, "map": "m"}] if done else []
        self.write("w/m.txt", "\n".join(rows))
        self.write("w/world.json",
                   json.dumps({"objectives": objectives, "objects": {"m": objects}}))
        for name, contents in files.items():
            self.write(f"w/{name}", contents if isinstance(contents, str) else json.dumps(contents))
        return self.check_folder(self.folder / "w")

    def check_folder(self, folder):
        process = self.start("map", "check", folder, "--json")
        report = json.load(process.stdout)
        self.finish(process, status=1 if report["faults"] else 0)
        return report

    def assert_proved(self, report):
        self.assertEqual(report["faults"], [])
        self.assertTrue(report["proof"]["proved"])

    def assert_chain(self, report, *words):
        """Some fault has those words, in that order."""
        self.assertFalse(report["proof"]["proved"])
        text = "\n".join(fault["what"] for fault in report["faults"])
        self.assertRegex(text, ".*".join(words))


class Faults(ProofCase):
    def test_a_key_behind_its_own_lock(self):
        door = thing("door", DOORWAY, needs="key")
        self.assert_proved(self.check(TWO_ROOMS, [door, PRIZE, thing("chest", WEST, loot="key:1")]))
        report = self.check(TWO_ROOMS, [door, PRIZE, thing("chest", EAST, loot="key:1")])
        self.assert_chain(report, "Win", "m/won", "m/sign@11,1", "behind m/door@6,2", "'key'",
                          "m/chest@10,3", "circle")

    def test_a_chest_that_needs_its_own_flag_even_with_no_objectives(self):
        chest = thing("chest", WEST, requires="open", sets="open")
        self.assert_chain(self.check(TWO_ROOMS, [chest], None), "m/chest@3,3", "m/open", "circle")
        lever = thing("sign", EAST, text="Pull", sets="open")
        self.assertEqual(self.check(TWO_ROOMS, [chest, lever], None)["faults"], [])

    def test_waves_that_wait_on_each_other(self):
        first = thing("hostile", WEST, sets="one")
        second = thing("hostile", EAST, requires="one", sets="won")
        self.assert_proved(self.check(TWO_ROOMS, [first, second]))
        report = self.check(TWO_ROOMS, [{**first, "requires": "won"}, second])
        self.assert_chain(report, "hostile@3,3", "m/won", "hostile@10,3", "m/one", "circle")

    def test_a_room_with_no_way_out(self):
        pit = [thing("portal", WEST, arrival="pit"), thing("spawn", [8.5, 1.5], name="pit")]
        pit.append({**PRIZE, "at": [4.5, 1.5]})
        report = self.check(APART, pit)
        self.assert_chain(report, "after m/portal@3,3", "m/sign@4,1", "cannot be reached")
        self.assert_chain(self.check(APART, pit, None), "after m/portal@3,3", "no way back")
        self.assert_proved(self.check(APART, [*pit, thing("portal", EAST, map="m")]))

    def test_a_way_out_whose_key_may_have_been_left_behind(self):
        def world(**way_in):
            return [
                thing("portal", WEST, arrival="pit", **way_in),
                thing("spawn", [8.5, 1.5], name="pit"),
                thing("portal", EAST, map="m", requires="[rope] | ladder"),
                thing("chest", [5.5, 3.5], loot="rope:1"),
                thing("sign", [1.5, 3.5], text="A ladder", sets="ladder"),
                {**PRIZE, "at": [4.5, 1.5]},
            ]

        self.assert_chain(self.check(APART, world()), "after m/portal@3,3", "behind m/portal@10,3")
        self.assert_proved(self.check(APART, world(requires="ladder | [rope]")))

    def test_a_pit_that_opens_only_to_what_may_have_been_picked_up_earlier(self):
        objects = [
            thing("spawn", [1.5, 1.5]),
            thing("chest", [3.5, 3.5], loot="key:1"),
            thing("portal", [5.5, 5.5], arrival="on"),
            thing("spawn", [8.5, 1.5], name="on"),
            PRIZE,
            thing("portal", [12.5, 5.5], arrival="pit", requires="[key]"),
            thing("spawn", [15.5, 1.5], name="pit"),
        ]
        self.assert_chain(self.check(cells(3), objects), "portal@5,5, then m/portal@12,5")

    def test_a_flag_that_shuts_the_only_way(self):
        objects = [PRIZE, thing("door", DOORWAY, requires="!alarm")]
        report = self.check(TWO_ROOMS, [*objects, thing("trigger", WEST, sets="alarm")])
        self.assert_chain(report, "after m/trigger@3,3", "m/door@6,2", "!m/alarm")

    def test_money_that_can_be_spent_on_something_else(self):
        toll = {"text": "Pay", "takes": "gold:5", "sets": "won"}
        drink = {"text": "Drink", "takes": "gold:3", "gives": "ale:1"}
        objects = [thing("npc", EAST, dialogue="inn"), thing("chest", WEST, loot="gold:10")]

        def check(*answers):
            talk = {"nodes": {"bar": {"text": "Well?", "answers": answers}}}
            return self.check(TWO_ROOMS, objects, **{"dialogue/inn.json": talk})

        self.assert_chain(check(toll, drink), "after answer 2", "answer 1", "gold:5", "only 4")
        self.assert_proved(check(toll, {**drink, "sets": "drunk"}))
        self.assert_proved(check(toll, drink,
                                 {"text": "Sell", "takes": "ale:1", "gives": "gold:3"}))

    def test_only_loot_that_is_sure_counts(self):
        objects = [PRIZE, thing("door", DOORWAY, needs="key"), thing("chest", WEST, loot="box")]
        lucky = {"loot.json": {"box": {"entries": [{"item": "key"}, {"item": "gold"}]}}}
        self.assert_chain(self.check(TWO_ROOMS, objects, **lucky), "'key', which nothing is sure")
        sure = {"loot.json": {"box": {"entries": [{"item": "key"}]}}}
        self.assert_proved(self.check(TWO_ROOMS, objects, **sure))

    def test_a_lock_can_be_blown_only_if_it_says_so(self):
        objects = [PRIZE, thing("chest", WEST, loot="frag:1"), thing("chest", EAST, loot="key:1")]
        door = thing("door", DOORWAY, needs="key")
        self.assert_chain(self.check(TWO_ROOMS, [*objects, door]), "circle")
        self.assert_proved(self.check(TWO_ROOMS, [*objects, {**door, "blowable": True}]))

    def test_the_campaign_is_proved(self):
        self.assert_proved(self.check_folder(CAMPAIGN))


def cells(count):
    """Sealed rooms in a row, each 6 by 6."""
    return ["#" * (7 * count + 1), *["#......" * count + "#"] * 6, "#" * (7 * count + 1)]


class Sizes(ProofCase):
    def errands(self, count, rival):
        """Each giver takes one item, and then has other words. A rival flag would shut it."""
        objects, files = [thing("spawn", [1.5, 1.5])], {}
        for i in range(count):
            needs = {"requires": f"!b{i}"} if rival else {}
            answers = [{"text": "Here", "takes": f"i{i}:1", "sets": f"a{i}", **needs}]
            answers += [{"text": "No", "sets": f"b{i}", "requires": f"!a{i}"}] * rival
            files[f"dialogue/d{i}.json"] = {
                "start": [{"requires": f"a{i}", "next": "thanks"}, {"next": "ask"}],
                "nodes": {"ask": {"text": "?", "answers": answers}, "thanks": {"text": "!"}},
            }
            objects.append(thing("npc", [2.5 + 2 * i, 3.5], dialogue=f"d{i}"))
            objects.append(thing("chest", [2.5 + 2 * i, 1.5], loot=f"i{i}:1"))
            gate = f"a{i} | b{i}" if rival else f"a{i}"
            before = "".join(f"{term} & s{i - 1} | " for term in gate.split(" | "))[:-3]
            objects.append(thing("trigger", [2.5 + 2 * i, 5.5], requires=before if i else gate,
                                 sets=f"s{i}"))
        width = 2 * count + 3
        rows = ["#" * (width + 2), *["#" + "." * width + "#"] * 6, "#" * (width + 2)]
        return self.check(rows, objects, f"s{count - 1}", **files)

    def test_errands_in_any_order_are_one_position(self):
        report = self.errands(200, rival=False)
        self.assert_proved(report)
        self.assertEqual(report["proof"]["positions"], 1)

    def test_too_many_choices_are_refused_and_not_passed(self):
        self.assert_proved(self.errands(3, rival=True))
        self.assert_chain(self.errands(14, rival=True), "gave up", "4096 positions")

    def test_a_long_way_with_no_turning_back_grows_by_its_length(self):
        objects = [thing("spawn", [1.5, 1.5])]
        for i in range(200):
            objects.append(thing("sign", [7 * i + 3.5, 3.5], text="Go", sets=f"k{i}"))
            objects.append(thing("portal", [7 * i + 5.5, 5.5], arrival=f"r{i}", requires=f"k{i}"))
            objects.append(thing("spawn", [7 * i + 8.5, 1.5], name=f"r{i}"))
        report = self.check(cells(201), objects, "k199")
        self.assert_proved(report)
        self.assertEqual(report["proof"]["positions"], 201)


class RandomWorld:
    """Small enough for every order of every move to be tried."""

    ROOMS, FLAGS = 3, "abcd"

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.moves = [self.move(flag) for flag in self.FLAGS * 2]
        self.moves += [self.move(None) for _ in range(self.random.randint(4, 8))]
        self.goal = self.random.sample(self.FLAGS, 2)

    def move(self, flag):
        choose = self.random
        terms = [(f, choose.random() < 0.2) for f in choose.sample(self.FLAGS, 2)]
        terms = terms[: choose.choice([0, 0, 0, 1, 1, 2])]
        rooms = choose.sample(range(self.ROOMS), 2)
        return rooms[0], rooms[0] if flag else rooms[1], flag, terms, choose.choice("&|")

    def objects(self):
        objects = [thing("spawn", [7 * i + 1.5, 1.5], name=f"r{i}") for i in range(self.ROOMS)]
        for i, (room, to, flag, terms, joint) in enumerate(self.moves):
            does = {"sets": flag} if flag else {"arrival": f"r{to}"}
            needs = joint.join("!" * negated + name for name, negated in terms)
            at = [7 * room + 2.5 + i % 4, 2.5 + i // 4]
            objects.append(thing("trigger" if flag else "portal", at, requires=needs, **does))
        return objects

    def reached_from(self, start):
        seen, waiting = {start}, [start]
        for place, flags in waiting:
            for room, to, flag, terms, joint in self.moves:
                holds = [(name in flags) != negated for name, negated in terms]
                after = to, flags | {flag} - {None}
                if room == place and (all(holds) or joint == "|" and any(holds)):
                    waiting += {after} - seen
                    seen.add(after)
        return seen

    def is_always_finishable(self):
        return all(
            any(flags >= set(self.goal) for _, flags in self.reached_from(state))
            for state in self.reached_from((0, frozenset()))
        )


class AgainstTryingEverything(ProofCase):
    def test_random_worlds(self):
        count = int(os.environ.get("SORTIE_WORLDS", 120))
        finishable = doubted = 0
        for seed in range(count):
            world = RandomWorld(seed)
            report = self.check(cells(world.ROOMS), world.objects(), "&".join(world.goal))
            truth = world.is_always_finishable()
            self.assertTrue(truth or not report["proof"]["proved"], f"seed {seed}")
            finishable += truth
            doubted += truth and not report["proof"]["proved"]
        print(f"{finishable} of {count} can always be finished; {doubted} were not proved")
        self.assertGreater(min(finishable, count - finishable), count / 5)
        self.assertLessEqual(doubted, finishable / 500)


class Generating(ProofCase):
    def generate(self, name, *options):
        self.run_program("map", "generate", self.folder / name, *options)
        return (self.folder / name / "mission.tmj").read_text()

    def test_a_seed_gives_one_world_which_is_proved(self):
        first = self.generate("a", "--seed", 7)
        self.assertEqual(self.generate("b", "--seed", 7), first)
        self.assertNotEqual(self.generate("b", "--seed", 8), first)
        report = self.check_folder(self.folder / "a")
        self.assert_proved(report)
        self.assertEqual(report["warnings"], [])

    def test_the_file_is_the_map_that_a_recipe_makes(self):
        self.generate("a", "--seed", 9, "--goal", "hold", "--difficulty", "hard")
        recipe = {"seed": 9, "goal": "hold", "difficulty": "hard"}
        paths = self.folder / "a/mission.tmj", self.write("mission.recipe.json", json.dumps(recipe))
        grids = [self.run_program("map", "grid", path).stdout for path in paths]
        self.assertEqual(*grids)
        infos = [json.loads(self.run_program("map", "info", p, "--json").stdout) for p in paths]
        others = "objective", "route"
        keys = [[o["key"] for o in info["objects"] if o["type"] not in others] for info in infos]
        self.assertEqual(*keys)
        self.assertIn("Call in on the radio", (self.folder / "a/world.json").read_text())

    def test_bad_input(self):
        mine = self.write("mine/world.json", "{}")
        self.assert_refused("other files", "map", "generate", mine.parent)
        self.assertEqual(mine.read_text(), "{}")
        self.assert_refused("--goal is 'win'", "map", "generate", self.folder / "a", "--goal",
                            "win")
        for words, recipe in [("guards", {"gaurds": []}), ("bosses[0]", {"bosses": [3]})]:
            path = self.write("m.recipe.json", json.dumps(recipe))
            self.assert_refused(words, "map", "grid", path)


if __name__ == "__main__":
    main()
