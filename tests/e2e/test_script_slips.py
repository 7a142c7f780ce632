"""What authors of scripts get wrong is named, and what they get right works."""
import json

from drawings import objects, tmx
from harness import main
from scripted import SCOUT, YARD, ScriptCase

GUARD = {"type": "hostile", "at": [28.5, 8.5], "size": 1, "facing": "east"}
KILL = "for _, one in ipairs(sortie.soldiers{team = 'hostile'}) do sortie.hurt(one.id) end"


class Results(ScriptCase):
    def test_hostiles_are_back_as_soon_as_a_round_restarts(self):
        self.check(f"{KILL} sortie.restart() assert(sortie.count{{team = 'hostile'}} == 1)",
                   objects=[GUARD])

    def test_a_restart_mends_a_blown_door_and_the_save_forgets_it(self):
        play = self.play("""
            local function tell()
              sortie.announce(sortie.object("d").state .. " " .. tostring(sortie.holds("door@9,2")))
            end
            sortie.after(4, function() tell() sortie.restart() sortie.after(0.2, tell) end)""",
                         squads=[{**SCOUT, "inventory": {"frag": 1}}],
                         objects=[{"type": "door", "name": "d", "at": [9.5, 2.5]}])
        play.do(140, order="throw", item="frag", at=[8.7, 2.5])
        self.assertEqual(play.said(), ["used true", "ready false"])

    def test_a_scripts_kill_clears_a_camp_and_is_not_a_rifles(self):
        play = self.play(f"{KILL} sortie.when('dead', function() sortie.announce('done') end)",
                         objects=[{**GUARD, "sets": "dead"}], ticks=10)
        self.assertEqual((play.said(), play.of("hit")[0]["weapon"]), (["done"], "script"))

    def test_goods_in_a_condition_are_any_players(self):
        play = self.play("""
            sortie.when("[gold:5] & [gem]", function() sortie.announce("both") end)
            sortie.when("[gold:5]", function() sortie.announce("rich") end)
            sortie.give(0, "gem:1") sortie.give(1, "gold:5")""", squads=[SCOUT, {"at": [9, 9]}],
                         ticks=10)
        self.assertEqual(play.said(), ["rich"])

    def test_a_module_may_be_in_a_folder(self):
        self.check("assert(require 'lib/util' == require('lib.util') and loads == 2)", files={
            "lib/util.lua": "require 'lib.deep.more' loads = loads + 1 return {}",
            "lib/deep/more.lua": "loads = 1"})

    def test_an_object_of_ones_own_type_has_its_area(self):
        lua = """assert(sortie.count{inside = "lit"} == 1 and sortie.object("lit").size[1] == 7)"""
        self.run_world(lua, 0, objects=[{"type": "light", "name": "lit", "at": [4.5, 2.5],
                                         "size": [7, 3]}])
        (self.folder / "world/m.txt").unlink()
        light = {"type": "light", "name": "lit", "x": 16, "y": 16, "width": 112, "height": 48}
        self.write("world/m.tmx", tmx(objects(light), size=(12, 8)))
        self.write("world/world.json", "{}")
        self.run_program("sim", "run", self.scenario(world="world", seconds=0.1))

    def test_ordinary_lua_gives_ordinary_answers(self):
        self.check("""
            assert(math.floor(10 * math.cos(0)) == 10 and math.floor(8 ^ (1 / 3)) == 2)
            assert(10 ^ 15 == 1e15 and 10 ^ -2 == 0.01 and math.exp(0) == 1 and "2" ^ "3" == 8)
            assert(math.sin(math.pi / 2) == 1 and math.atan(1) == math.pi / 4)
            assert(math.log(8, 2) == 3 and math.acos(-1) == math.pi and (-8) ^ 3 == -512)
            local Account = {}
            function Account:new(sum)
              local account = setmetatable({sum = sum}, self)
              self.__index = self
              return account
            end
            local first = Account:new(2)
            function Account:twice() return 2 * self.sum end
            function Account.__add(a, b) return a.sum + b end
            function Account.__pow(a, b) return a.sum ^ b end
            function Account.__bor(a, b) return a | b.sum end
            function Account.__eq(a, b) return a.sum == b.sum end
            assert(first:twice() == 4 and first + 1 == 3 and first ^ 3 == 8 and 1 | first == 3)
            assert(first == Account:new(2) and first ~= Account:new(3) and first.nothing == nil)
            assert(not pcall(function() return first * 2 end) and not pcall(first))""")


class Slips(ScriptCase):
    def check_world(self, lua="", status=1, **more):
        return self.run_program("map", "check", self.make_world(lua, **more), status=status)

    def test_a_scenario_fails_if_its_script_does(self):
        for lua in "sortie.anounce('hi')", "sortie.after(0.1, error)", "if then":
            self.assertIn("m.lua", self.run_world(lua, 1))
        self.run_world("print('only talk')", 0)

    def test_words_and_items_that_are_nearly_right_are_warned_of_once(self):
        for call, words in [("give(0, 'Frag:1')", "did you mean 'frag'"),
                            ("items(0, 'SMOKE')", "did you mean 'smoke'"),
                            ("holds('a and b')", "write &")]:
            said = self.run_world(f"sortie.every(0, function() sortie.{call} end)", 0)
            self.assertEqual((said.count(words), said.count("\n")), (1, 1), said)

    def test_an_arrival_that_is_not_there_is_named(self):
        cave = {"cave.txt": YARD}
        self.assertRegex(self.run_world("sortie.travel(0, 'cave', 'entrnace')", 1, files=cave),
                         "'cave'.*no spawn 'entrnace'")

    def test_an_error_names_the_function_that_was_written(self):
        for call, words in [
            ("give(0, 'gold')", 'sortie.give: "goods"'),
            ("take(9, 'gold:1')", 'sortie.take: "from"'),
            ("on_enter('hal', print)", "sortie.on_enter: nothing on this map"),
            ("when(1 == 0, print)", "sortie.when: a condition that is no function"),
            ("when('a &', print)", "sortie.when: the condition 'a &'"),
            ("save('done', true)", 'sortie.save: "done"'),
            ("set('')", "sortie.set: "),
            ("shop(0, {text = {}})", "sortie.shop: "),
            ("announce{'{1} of {2}', nil, 5}", "has a list with a nil in it"),
            ("announce('\\xe9')", "has text that is not UTF-8"),
        ]:
            self.assertRegex(self.run_world(f"\nsortie.{call}", 1), f"m.lua:2: .*{words}")

    def test_check_names_a_missing_module_and_a_file_that_is_not_utf8(self):
        done = self.check_world("require('utlis')", files={"utils.lua": ""})
        self.assertRegex(done.stdout + done.stderr, "requires utlis.lua.*utils.lua")
        for text in "\nsortie.announce('Café')".encode("cp1252"), "\n-- é".encode("utf-16-le"):
            done = self.check_world(text)
            self.assertIn("m.lua:2: the file is not UTF-8\n", done.stdout + done.stderr)

    def test_a_map_that_only_a_script_leads_to_is_checked(self):
        more = {"files": {"cave.txt": YARD.replace(".", "C", 1), "go.lua": "return sortie.travel"},
                "objectives": [{"text": "Loot it", "done": "cave/chest@1,1"}]}
        self.check_world("", **more)
        self.check_world("require('go')(0, 'cave')", status=0, **more)

    def test_teams_that_an_ally_has_made_friends(self):
        teams = [{"name": "red"}, {"name": "blue"},
                 {"name": "flags", "closed": True, "allies": ["red", "blue"]}]
        self.assertIn("'red' and 'blue' cannot fight", self.run_world("", 0, teams=teams))
        teams[0]["allies"] = ["blue"]
        self.assertEqual(self.run_world("", 0, teams=teams), "")

    def test_an_explosive_that_nobody_would_throw(self):
        units = {"items": {"c4": {"kind": "explosive", "range": 2, "radius": 3}}}
        self.assertIn("c4: nobody will throw", self.run_world("", 0, files={"units.json": units}))

    def test_a_copy_of_the_map_is_not_where_play_starts(self):
        for number, copy in enumerate(["m - Copy", "m (1)", "m copy", "Copy of m", "m.old"]):
            self.write(f"{number}/m.txt", YARD.replace(".", "S", 1))
            self.write(f"{number}/{copy}.txt", YARD.replace(".", "S", 1))
            play = self.open(self.scenario(world=str(number)))
            play.step()
            self.assertEqual(play.view["map"], "m")
            self.assertIn("seems to be a copy of 'm'", play.complaints()[0])

    def test_a_reload_warns_of_every_flag_that_matches_nothing(self):
        server = self.serve("--world", self.make_world(""))
        self.admin("flags", "set", "cellar/chest@1,1")
        self.assertIn("'cellar/chest@1,1' matches nothing", json.dumps(self.admin("reload")))
        self.wait_until(lambda: "matches nothing" in server.errors(), "the log")


if __name__ == "__main__":
    main()
