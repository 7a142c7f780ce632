"""What a script can do, seen through lock-step."""
import json

from harness import ROOT, is_near, main, squad_in
from scripted import SCOUT, YARD, ScriptCase

RICH = {**SCOUT, "inventory": {"gold": 25}}
FAR = {"soldiers": [{"at": [28.5, 9.5]}]}
TRADER = {"type": "npc", "name": "Trader", "at": [3.5, 2.5]}
TALK = {"order": "interact", "at": [3.5, 2.5]}


class Waiting(ScriptCase):
    def test_timers_run_in_their_tick_and_in_the_order_asked(self):
        play = self.play(
            """
            local function say(what)
              return function() sortie.announce(what .. math.floor(sortie.time() * 30 + 0.5)) end
            end
            local beat = sortie.every(0.5, say("beat"))
            sortie.after(1, say("once"))
            sortie.cancel(sortie.after(0.2, say("cancelled")))
            sortie.after(1.6, function()
              sortie.cancel(beat) sortie.cancel(beat) sortie.set("go") end)
            sortie.when("go", say("flag"))
            sortie.when(function() return sortie.time() > 2 end, say("when"))""",
            ticks=120,
        )
        self.assertEqual(play.said(), ["beat15", "beat30", "once30", "beat45", "flag51", "when63"])

    def test_events_come_with_their_particulars(self):
        play = self.play(
            """
            local enemy = sortie.spawn{at = {8.5, 2.5}, units = {"blade"}}
            sortie.order(enemy, {order = "hold"})
            sortie.on("entered", function(e) sortie.announce("entered " .. e.squad) end)
            sortie.on("killed", function(e)
              assert(e.squad == enemy and e.by == 1 and e.at[1] == 8.5)
              sortie.announce{"{1} of {2} by {3} of {4}", e.unit, e.team, e.by_squad, e.by_team}
            end)
            sortie.on("wiped", function(e) sortie.announce("wiped " .. tostring(e.player)) end)""",
            ticks=150,
        )
        self.assertEqual(play.said(), ["entered 0", "blade of 1 by 0 of 0", "wiped false"])

    def test_areas_tell_of_each_coming_and_going_once(self):
        play = self.play(
            """
            sortie.on_enter("hill", function(squad) sortie.announce("in " .. squad) end)
            sortie.on_leave("hill", function(squad) sortie.announce("out " .. squad) end)
            sortie.on_enter({near = {16, 2.5}, within = 1}, function() sortie.announce("far") end)
            sortie.spawn{at = "hill", team = 0, units = {"rifle"}}""",
            objects=[{"type": "room", "name": "hill", "at": [9, 4], "size": [4, 6]}],
        )
        play.do(150, order="move", to=[16, 2.5])
        play.do(90, order="move", to=[9, 2])
        self.assertEqual(play.said(), ["in 0", "out 0", "far", "in 0"])


class Squads(ScriptCase):
    def test_filters_find_soldiers(self):
        self.check(
            """
            local foe = sortie.spawn{at = {28, 3}, units = "rifle:2, blade"}
            local count = sortie.count
            sortie.hurt(sortie.squad(foe).soldiers[1].id)
            assert(count() == 4 and count{fallen = true} == 5 and count{team = "hostile"} == 2)
            assert(count{enemy_of = "hostile"} == 2 and count{unit = "blade"} == 1)
            assert(count{players = true} == 2 and count{players = false, squad = foe} == 2)
            assert(sortie.soldiers{near = {2, 2}, within = 2}[1].id == 1)
            assert(sortie.squads{team = 1}[1] == foe and #sortie.players() == 2)
            assert(sortie.squad(foe).standing == 2 and sortie.squad(0).player)
            assert(sortie.soldier(1).max_hp == 100 and not sortie.soldier(99))
            sortie.remove(foe)
            assert(not sortie.squad(foe) and not pcall(sortie.remove, 0))""",
            squads=[SCOUT, FAR],
        )

    def test_a_wave_goes_where_it_is_ordered_or_sent(self):
        for verb in ['order(s, {order = "attack_move", to = {3.5, 2.5}})', "send(s, {3.5, 2.5})"]:
            lua = f"local s = sortie.spawn{{at = {{28, 9}}, units = 'rifle:3'}} sortie.{verb}"
            play = self.play(lua, ticks=450)
            self.assertIn(1, [event["id"] for event in play.of("killed")], verb)

    def test_hurting_healing_moving_reviving_and_equipping(self):
        play = self.play(
            """
            local steps = {
              function() sortie.hurt(1, 70) sortie.heal(0, 20) end,
              function() sortie.place(0, {20.5, 5.5}) end,
              function() sortie.hurt(1) sortie.heal(0) end,
              function() sortie.revive(0) end,
              function() sortie.equip(0, {"blade", {unit = "rifle", name = "Ada"}}) end,
            }
            for i, step in ipairs(steps) do sortie.after(i / 30, step) end"""
        )
        seen = [squad_in(play.step()["views"][0]) for _ in range(5)]
        self.assertEqual(
            [(squad[0]["hp"], squad[0]["x"]) for squad in seen],
            [(50, 2.5), (50, 20.5), (0, 20.5), (100, 20.5), (100, 20.5)],
        )
        self.assertEqual([soldier["unit"] for soldier in seen[-1]], ["blade", "rifle"])

    def test_each_map_has_a_state_of_its_own_which_goes_with_the_map(self):
        lua = """
            visits = (visits or 0) + 1
            sortie.on("left", function(e) assert(not sortie.squad(e.squad)) sortie.add("n", 1) end)
            sortie.on("entered", function(e)
              sortie.announce{"HERE {1} {2}", visits, sortie.saved("n")}
              sortie.after(0.2, function() sortie.travel(e.squad, "THERE") end)
            end)"""
        play = self.play(
            lua.replace("THERE", "n").replace("HERE", "m"),
            files={"n.txt": YARD, "n.lua": lua.replace("THERE", "m").replace("HERE", "n")},
            ticks=20,
        )
        self.assertEqual((play.said(), play.complaints()), (["m 1 0", "n 1 1", "m 1 1"], []))


class Doors(ScriptCase):
    WALLED = "\n".join(["#" * 12, "#....#.....#", "#..........#", "#....#.....#", "#" * 12])
    OBJECTS = [
        {"type": "door", "name": "gate", "at": [5.5, 2.5]},
        {"type": "chest", "name": "box", "at": [2.5, 1.5], "colour": "red"},
    ]

    def test_a_script_locks_opens_and_shuts(self):
        play = self.play(
            """
            sortie.lock("gate") sortie.lock("box")
            assert(sortie.object("box").state == "locked" and not sortie.object("nothing"))
            assert(sortie.objects("chest")[1].properties.colour == "red")
            assert(not pcall(sortie.open, "box"))
            sortie.on("refused", function(e) sortie.announce("refused " .. e.name) end)
            sortie.after(4, function() sortie.open("gate") sortie.unlock("box") end)
            sortie.on_enter({near = "gate", within = 0.3}, function()
              sortie.announce("shut " .. tostring(sortie.shut("gate")))
            end)
            sortie.on_enter({near = {9.5, 2.5}, within = 1}, function()
              sortie.announce("shut " .. tostring(sortie.shut("gate")))
            end)""",
            files={"m.txt": self.WALLED},
            objects=self.OBJECTS,
        )
        play.do(30, order="interact", at=[2.5, 1.5])
        play.do(90, order="interact", at=[5.5, 2.5])
        self.assertEqual(play.said(), ["refused box", "refused gate"])
        play.do(60, order="interact", at=[2.5, 1.5])
        play.do(90, order="move", to=[9.5, 2.5])
        self.assertEqual(play.said()[2:], ["shut false", "shut true"])
        self.assertEqual([event["open"] for event in play.of("door")], [True, False])
        self.assertEqual(play.view["inventory"], {"gold": 10})

    def test_a_new_round_puts_the_map_back_and_keeps_the_scripts_state(self):
        play = self.play(
            """
            local round = 1
            sortie.after(0.5, function()
              sortie.spawn{at = {9.5, 1.5}, units = {"blade"}}
              sortie.open("gate") sortie.lock("box")
              for _, soldier in ipairs(sortie.soldiers()) do sortie.hurt(soldier.id) end
              sortie.lose{"Lost round {1}", round}
              sortie.after(1, function() round = round + 1 sortie.restart() end)
            end)
            sortie.after(3, function()
              assert(sortie.object("gate").state == "ready")
              assert(sortie.object("box").state == "ready")
              assert(sortie.count{team = "hostile"} == 2 and sortie.count{fallen = true} == 3)
              sortie.win(0, {"Won round {1}", round})
            end)""",
            files={"m.txt": self.WALLED},
            objects=[*self.OBJECTS, {"type": "hostile", "at": [9.5, 3.5], "units": "blade:2"}],
            rules={"wipe_return": 0},
        )
        ends = [play.step(ticks) for ticks in (999, 40, 999)]
        self.assertEqual(
            [(end["tick"], end["done"], squad_in(end["views"][0])[0]["hp"]) for end in ends],
            [(16, True, 0), (56, False, 100), (91, True, 100)],
        )
        self.assertEqual(
            [(event["winner"], event["text"]) for event in play.of("ended")],
            [(None, "Lost round 1"), (0, "Won round 2")],
        )


class Deals(ScriptCase):
    def test_a_deal_is_whole_or_turned_down_with_a_reason(self):
        play = self.check(
            """
            local function why(deal) return select(2, sortie.deal(deal)) end
            assert(why{to = {0, 1}, takes = "gold:5", gives = "frag:1", once = "x"} == "no_item")
            assert(why{to = {}, gives = "gold:1"} == "nobody")
            assert(sortie.deal({to = {0, 1, 0}, gives = "gold:5", once = "x", adds = {wins = 1},
                                world_saves = {last = "Ada"}},
                               function(saved) sortie.announce(tostring(saved)) end))
            assert(why{to = 0, gives = "gold:5", once = "x"} == "already")
            assert(sortie.flag("x") and not sortie.holds("x") and sortie.items(0, "gold") == 30)
            assert(sortie.saved("wins", 1) == 1 and sortie.saved("last") == "Ada")
            assert(sortie.take(0, "gold:20") and not sortie.take(0, "gold:6"))
            sortie.set("y")
            assert(why{to = 0, gives = "gold:100", once = "y"} == "already")""",
            squads=[RICH, FAR],
        )
        self.assertEqual(play.view["inventory"], {"gold": 25})
        views = play.step()["views"]
        self.assertEqual([view["inventory"] for view in views], [{"gold": 10}, {"gold": 5}])
        self.assertEqual(play.said(), ["ran", "true"])
        play = self.play("sortie.announce(select(2, sortie.give(0, {gold = 1e9})))", squads=[RICH])
        self.assertEqual(play.said(), ["full"])
        self.assertEqual(play.complaints(), ["m.lua: a deal was turned down as full"])

    def test_flags_are_cleared_by_pattern_and_tables_rolled(self):
        play = self.check(
            """
            for _, name in ipairs{"wave1", "wave2", "wavy"} do sortie.set(name) end
            sortie.after(0, function() sortie.clear("wave*") end)
            sortie.when("wavy & !wave1 & !wave2", function()
              sortie.deal{to = 0, once = "wave1", gives = sortie.roll("stash")}
            end)""",
            files={"loot.json": {"stash": {"always": "gem:3"}}},
            ticks=10,
        )
        self.assertEqual(play.view["inventory"], {"gem": 3})

    def test_a_shop_shows_prices_and_pages_and_stays_open(self):
        play = self.play(
            """
            local wares = {}
            for i = 1, 8 do
              wares[i] = {text = "ware " .. i, deal = {takes = {gold = 4 * i}, gives = "w:" .. i},
                          run = function(squad) sortie.announce{"sold {1} to {2}", i, squad} end}
            end
            sortie.on("interacted", function(e)
              sortie.shop(e.squad, {speaker = e.name, text = "Well?", answers = wares})
            end)""",
            squads=[RICH],
            objects=[TRADER],
        )

        def page(**order):
            play.do(20, **order)
            talk = play.of("dialogue")[-1]
            return talk["options"], [dear["price"] for dear in talk["unaffordable"]]

        self.assertEqual(page(**TALK), ([f"ware {i}" for i in range(1, 7)] + ["More", "Leave"], []))
        self.assertEqual(play.of("dialogue")[-1]["prices"][4:], ["gold:20", "gold:24", None, None])
        self.assertEqual(
            page(order="choose", option=3),
            (["ware 1", "ware 2", "More", "Leave"], ["gold:12", "gold:16", "gold:20", "gold:24"]),
        )
        self.assertEqual(page(order="choose", option=2),
                         (["More", "Leave"], ["gold:28", "gold:32"]))
        self.assertEqual(page(order="choose", option=2),
                         (["More", "Leave"], ["gold:28", "gold:32"]))
        self.assertEqual(play.of("refused")[0]["why"], "no_answer")
        page(order="choose", option=1)
        self.assertIsNone(play.of("dialogue")[-1]["text"])
        self.assertEqual((play.view["inventory"], play.said()),
                         ({"gold": 9, "w": 4}, ["sold 4 to 0"]))

    def test_a_menu_takes_one_answer_however_fast_it_is_given(self):
        play = self.play(
            """sortie.menu(0, {text = "Buy?", answers = {
                 {text = "Yes", deal = {takes = "gold:5", gives = "frag:1"}}}})""",
            squads=[RICH],
        )
        for ticks in 0, 1, 1, 5:
            play.do(ticks, order="choose", option=0)
        self.assertEqual(play.view["inventory"], {"gold": 20, "frag": 1})
        self.assertIsNone(play.of("dialogue")[-1]["text"])

    def test_a_dialogue_tells_the_script_once_its_answer_is_paid_for(self):
        answers = [{"text": "Pay", "takes": "gold:20", "does": "ferry", "next": "hello"}]
        play = self.play(
            """
            sortie.talk(0, "boat")
            sortie.on("chose", function(e)
              sortie.announce{"{1} {2}", e.does, sortie.items(e.squad, "gold")}
            end)""",
            squads=[RICH],
            files={"dialogue/boat.json": {"nodes": {"hello": {"text": "Hi", "answers": answers}}}},
        )
        play.do(order="choose", option=0)
        play.do(order="choose", option=0)
        self.assertEqual(play.said(), ["ferry 5"])
        self.assertEqual(
            play.of("dialogue")[-1]["unaffordable"], [{"text": "Pay", "price": "gold:20"}]
        )


class Showing(ScriptCase):
    def test_objectives_and_scores_are_translated_and_values_stay_text(self):
        play = self.check(
            """
            sortie.objective{text = {"hold", {"place"}}, at = {9, 5}, progress = 2, goal = 5}
            sortie.objective{text = "Theirs", team = 1}
            sortie.scores{{{"place"}, 1.5}, {"Raw", {"{1} {2}", "{2}", "place"}}}""",
            squads=[SCOUT, {**FAR, "team": 1}],
            files={"lang/en.json": {"hold": "Hold {1}", "place": "the hill"}},
        )
        ours, theirs = (view["objective"] for view in play.last["views"])
        self.assertEqual(
            [ours[key] for key in ("text", "at", "progress", "goal")],
            ["Hold the hill", [9, 5], 2, 5],
        )
        self.assertEqual(theirs["text"], "Theirs")
        self.assertEqual(
            play.view["scores"],
            [{"label": "the hill", "value": "1.5", "number": 1.5},
             {"label": "Raw", "value": "{2} place"}],
        )


class Data(ScriptCase):
    def test_conditions_have_or_and_items(self):
        for condition, holds in {
            "[gold:25]": True,
            "[gold:26]": False,
            "![gem] & [gold]": True,
            "unset | [gold:5]": True,
            "set | unset & unset": True,
            "set & unset | [gem]": False,
        }.items():
            play = self.play(
                "--- sets: set, unset\n--- gives: gem, gold\nsortie.set('set')",
                squads=[RICH],
                objects=[{"type": "chest", "at": [3.5, 2.5], "requires": condition}],
            )
            play.do(30, **TALK)
            self.assertEqual((bool(play.of("gained")), play.complaints()), (holds, []), condition)

    def test_a_world_chooses_what_falling_means(self):
        pair = {"soldiers": [{"at": [2.5, 2.5]}, {"at": [3.2, 2.5]}]}
        goods = {"gold": 25, "medkit": 1, "gem": 2}
        costs = {"wipe_costs": {"gold": "50%", "medkit": 3, "frag": 1}}
        never = {"rules": {"revive_time": 0, "wipe_return": 0}}
        for settings, fallen, health, left in [
            ({}, [1], [40, 100], goods),
            ({}, [1, 2], [100, 100], goods),
            (never, [1], [0, 100], goods),
            (never, [1, 2], [0, 0], goods),
            (costs, [1], [40, 100], goods),
            (costs, [1, 2], [100, 100], {"gold": 13, "gem": 2}),
        ]:
            lua = "".join(f"sortie.hurt({soldier})" for soldier in fallen)
            view = self.play(lua, [{**pair, "inventory": goods}], ticks=240, **settings).view
            self.assertEqual(([s["hp"] for s in view["soldiers"]], view["inventory"]),
                             (health, left))

    def test_slips_in_teams_and_costs_are_named(self):
        for settings, words in [
            ({"teams": [{"name": "red"}, {"name": "Red"}]}, "already a team"),
            ({"teams": [{"name": "red", "allies": ["rde"]}]}, "'red'"),
            ({"teams": [{"name": "red", "fill": 2}]}, 'needs a "spawn"'),
            ({"teams": [{"name": "red", "closed": True}]}, "every team is closed"),
            ({"teams": [{"name": "hostile"}]}, "hostile"),
            ({"wipe_costs": {"gold": "150%"}}, '"0%" to "100%"'),
        ]:
            self.assert_refused(words, "map", "check", self.make_world("", **settings))


class Tools(ScriptCase):
    def test_check_compiles_every_script_and_finds_those_that_never_run(self):
        world = self.make_world("require 'kit'", files={"kit.lua": "\nif x then", "n.lua": ""})
        done = self.run_program("map", "check", world, status=1)
        self.assertRegex(done.stdout + done.stderr, r"kit\.lua:2: 'end' expected")
        self.assertRegex(done.stdout + done.stderr, r"n\.lua.*never runs")
        self.write("world/kit.lua", "")
        self.run_program("map", "check", world)

    def test_a_unit_and_its_gear_have_their_figures_with_the_defaults(self):
        units = {"units": {"brute": {"hp": 300, "weapon": "blade"}},
                 "items": {"frag": {"fuse": 1.5}}}
        self.check("""
            local brute, frag = sortie.unit "brute", sortie.gear "frag"
            assert(brute.hp == 300 and brute.speed == 3.5 and brute.weapon == "blade")
            assert(frag.kind == "explosive" and frag.fuse == 1.5 and frag.damage == 150)
            assert(not frag.magazine and not sortie.gear "gold")
            assert(select(2, pcall(sortie.unit, "brut")):find "did you mean 'brute'")""",
                   files={"units.json": units})

    def test_the_reference_and_the_definitions_are_up_to_date(self):
        for form, path in ("lua", "lua/sortie.lua"), ("markdown", "authors/script-reference.md"):
            printed = self.run_program("sim", "api", form).stdout
            self.assertEqual(printed, (ROOT / "docs" / path).read_text(), f"sortie-sim api {form}")
        play = self.check("for name in pairs(sortie) do sortie.announce(name) end")
        documented = [row.split("(")[0][10:] for row in printed.split("\n") if "| `sortie." in row]
        self.assertEqual(play.said()[:-1], sorted([*documented, "ui"]))


class Lockstep(ScriptCase):
    FIGHT = {
        "map": "arena",
        "seconds": 8,
        "squads": [{"at": [20.5, 22.5]}, {"at": [30.5, 28.5], "team": 1}],
    }
    ORDER = {"squad": 1, "order": "attack_move", "to": [20.5, 22.5]}

    def test_it_gives_the_same_run_as_a_scenario_and_again_after_a_reset(self):
        written = self.scenario(**self.FIGHT, seed=7, orders=[{"at_s": 0.5, **self.ORDER}])
        trace = self.run_program("sim", "run", written, "--trace", "-").stdout.splitlines()[:-1]
        events = [event for line in trace for event in json.loads(line)["events"]]
        self.assertIn("hit", [event["type"] for event in events])
        play = self.open(self.scenario(**self.FIGHT))
        runs = []
        for seed in 7, 8, 7:
            self.assertEqual(play.ask(reset=seed)["tick"], 0)
            play.events = []
            play.step(15)
            last = play.do(999, **self.ORDER)
            self.assertEqual((last["tick"], last["done"], play.step()["tick"]), (240, True, 240))
            runs.append(play.events)
        self.assertEqual([run == events for run in runs], [True, False, True])

    def test_each_squad_has_its_own_fog(self):
        squads = [SCOUT, {"soldiers": [{"at": [8.5, 1.5]}], "team": 1}]
        play = self.open(self.scenario(map=Doors.WALLED.split("\n"), squads=squads))
        self.assertEqual([len(view["soldiers"]) for view in play.step(0)["views"]], [1, 1])
        play.send(squad=0, order="hold")
        views = play.do(30, squad=1, order="move", to=[8.5, 2.5])["views"]
        self.assertEqual([[("state" in s) for s in view["soldiers"]] for view in views],
                         [[True, False], [False, True]])
        theirs = views[1]["soldiers"][1]
        self.assertTrue(is_near(views[0]["soldiers"][1], theirs["x"], theirs["y"], within=0))

    def test_only_steps_resets_and_bad_lines_are_answered(self):
        lines = ['{"order": "hold"}', "", "nonsense", '{"step": -1}', '{"step": 1, "reset": 1}']
        lines += ['{"squad": 2, "order": "hold"}', '{"reset": 1.5}', "[]", '{"step": 2}']
        done = self.run_program("sim", "play", self.scenario(**self.FIGHT), stdin="\n".join(lines))
        *errors, last = map(json.loads, done.stdout.splitlines())
        self.assertEqual(
            [error["message"].split(":")[0] for error in errors],
            [f"input line {number}" for number in range(3, 9)],
        )
        self.assertEqual(last["tick"], 2)


if __name__ == "__main__":
    main()
