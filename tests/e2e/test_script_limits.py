"""What could make a script differ from run to run, hang the server, or reach outside it."""
import json
import math
import shutil
import subprocess

from harness import main
from scripted import ScriptCase

STEPS = "it is over the limit of 1,000,000 steps in one tick"
DEAR_STEPS = f"{STEPS}, and a long string has made each step dearer"
AGAIN = "; that function is not called again"


class Repeating(ScriptCase):
    def said_in_fresh_processes(self, lua, **env):
        """The same in each of three, whose hashes, clocks and addresses all differ."""
        self.env.update(env)
        first, *others = [self.check(lua).said()[:-1] for _ in range(3)]
        self.assertEqual(others, [first, first])
        return first

    def test_pairs_and_next_go_in_sorted_order(self):
        lua = """
            local t = {zebra = 1, b = 1, [2.5] = 1, a = 1, [true] = 1, [-3] = 1, [7] = 1, ab = 1}
            local by_pairs, by_next = {}, {}
            for key in pairs(t) do by_pairs[#by_pairs + 1] = tostring(key) end
            for key in next, t do by_next[#by_next + 1] = tostring(key) end
            sortie.announce(table.concat(by_pairs, " "))
            sortie.announce(table.concat(by_next, " "))
            for key in pairs(t) do t[key] = nil end
            assert(next(t) == nil)
            for _, key in ipairs{{}, print} do
              for _, walk in ipairs{pairs, next} do
                assert(select(2, pcall(walk, {[key] = 1, a = 1})):find("has no order"))
              end
            end"""
        self.assertEqual(self.said_in_fresh_processes(lua), ["true -3 2.5 7 a ab b zebra"] * 2)

    def test_the_length_of_a_list_with_holes_depends_only_on_what_it_holds(self):
        self.check("""
            local grown = {}
            for _, i in ipairs{8, 4, 2, 1} do grown[i] = i end
            assert(#{1, 2, nil, 4, nil, nil, nil, 8} == #grown and #{1, nil, 3} == #{1, [3] = 3})
            assert(#"#^" == 2 and #[[#]] == 1 and select("#", 1, 2) == 2) -- # ^ "
            assert(#setmetatable({}, {__len = function() return 7 end}) == 7)""")

    def test_sorting_is_stable(self):
        self.check("""
            local list = {}
            for i = 1, 1500 do list[i] = {rank = i * 7919 % 5, born = i} end
            table.sort(list, function(a, b) return a.rank < b.rank end)
            for i = 2, 1500 do
              local a, b = list[i - 1], list[i]
              assert(a.rank < b.rank or a.rank == b.rank and a.born < b.born)
            end
            table.sort({3, 1, 2, 1}, function() return true end)""")

    def test_random_numbers_follow_the_runs_seed(self):
        lua = "sortie.announce(math.random(1 << 40) .. ' ' .. math.random())"
        said = self.said_in_fresh_processes(lua)
        play = self.play(lua)
        for seed in 2, 1:
            play.ask(reset=seed)
            play.step()
        self.assertEqual([text == said[0] for text in play.said()], [True, False, True])

    def test_arithmetic_is_correctly_rounded(self):
        """So are the C library's answers to these."""
        cases = {
            "math.sin(1)": math.sin(1),
            "math.cos(-40)": math.cos(-40),
            "math.tan(0.7)": math.tan(0.7),
            "math.exp(-3.3)": math.exp(-3.3),
            "math.log(12345)": math.log(12345),
            "math.atan(-2, -3)": math.atan2(-2, -3),
            "math.asin(0.3) + math.acos(-0.8)": math.asin(0.3) + math.acos(-0.8),
            "-1.7 ^ 2.3 ^ 0.9": -(1.7**2.3**0.9),
        }
        lua = "".join(f"sortie.announce(('%.17g'):format({c}))\n" for c in cases)
        said = self.check(lua).said()
        self.assertEqual([*map(float, said[:-1])], [*cases.values()])
        self.check("assert(2^10 == 1024 and 2^-#'ab' == 0.25 and math.log(1000, 10) == 3)")

    def test_no_address_and_no_collector_shows(self):
        lua = """
            sortie.announce(tostring({}) .. tostring(print) .. ("%s %s"):format({}, math.abs))
            assert(not pcall(string.format, "%p", {}) and not pcall(string.format, "%-20p", ""))
            assert(not pcall(string.format, "%a", 1) and not pcall(string.format, "%q", 0.5))
            assert(("%%p"):format() == "%p" and collectgarbage == nil)
            for _, name in ipairs{"__gc", "__mode", "__close"} do
              assert(not pcall(setmetatable, {}, {[name] = "v"}))
            end
            local meta = {}
            local kept = setmetatable({{}}, meta)
            meta.__mode = "v"
            for _ = 1, 2000 do local _ = ("x"):rep(100) .. ("y"):rep(100) end
            assert(kept[1] and getmetatable(kept) == meta and getmetatable("") == false)"""
        self.assertEqual(self.said_in_fresh_processes(lua), ["tablefunctiontable function"])

    def test_strings_compare_by_their_bytes_in_any_locale(self):
        lua = 'assert("B" < "a" and "z" < "é" and "a b" < "ab" and ("é"):upper() == "é")'
        self.said_in_fresh_processes(lua, LC_ALL="en_US.UTF-8")
        if shutil.which("nm"):  # that locale may not be installed, so see that none is asked for
            for program in "sortie-server", "sortie-sim":
                symbols = subprocess.check_output(["nm", "-u", self.programs / program], text=True)
                self.assertIn("lua_resume", symbols)
                self.assertNotIn("setlocale", symbols)


class Bounds(ScriptCase):
    def assert_stopped(self, lua, why):
        """In a timer, beside another that must go on."""
        play = self.play(
            f"sortie.every(0, function()\n{lua}\nsortie.announce('survived') end)\n"
            "sortie.after(0.1, function() sortie.announce('the rest goes on') end)",
            ticks=5,
        )
        self.assertEqual(play.complaints(), [f"m.lua:2: {why}{AGAIN}"], lua)
        self.assertEqual(play.said(), ["the rest goes on"])

    def test_an_overrun_cannot_be_caught(self):
        spin = "function() while true do end end"
        for lua in [
            "while true do end",
            f"while true do pcall({spin}) end",
            f"pcall(pcall, {spin})",
            f"xpcall({spin}, function() sortie.announce('caught') end)",
            f"table.sort({{1, 2}}, {spin})",
            "while true do sortie.count() end",
        ]:
            self.assert_stopped(lua, STEPS)
        self.assert_stopped(
            "local s = 'x' pcall(function() while true do s = s .. s end end)",
            "a string is over the limit of 16 KiB",
        )

    def test_work_that_is_done_in_c_is_bounded_or_not_offered(self):
        for lua in [
            "string.rep('', 1e15)",
            "table.concat({}, '', 1, 1e15)",
            "table.move({}, 1, 1e15, 2)",
            "table.unpack({}, 1, 1e15)",
        ]:
            self.assert_stopped(lua, STEPS)
        for lua in [
            "local s = ('a'):rep(16000) while true do s:find(s:sub(8000) .. 'b', 1, true) end",
            "local s = (' '):rep(16000) .. 1 while true do tonumber(s) end",
        ]:
            self.assert_stopped(lua, DEAR_STEPS)
        self.assert_stopped(
            "table.unpack({}, 1, 9000)", "a function takes or returns over the limit of 250 values"
        )
        self.check("""
            for _, name in ipairs{"find", "match", "gmatch", "gsub"} do
              assert(select(2, pcall(string[name], "aaa", "a-a-b", nil)):find("not offered"))
            end
            assert(("a.b"):find(".", 1, true) == 2 and #("a,,b"):split(",") == 3)
            local loop = {}
            assert(not pcall(setmetatable(loop, {__call = loop})))
            setmetatable(loop, {__index = loop})
            assert(not pcall(function() return loop.x end))
            local Base = {kind = "base"}
            local Child = setmetatable({}, {__index = Base, __newindex = Base})
            Child.size = 2
            assert(setmetatable({}, {__index = Child}).kind == "base" and Base.size == 2)""")

    def test_an_instruction_costs_more_beside_a_long_string(self):
        loop = "for _ = 1, 200000 do end"
        self.check(f"local _ = ('x'):rep(900) {loop}")
        self.assert_stopped(f"local _ = ('x'):rep(16000) {loop}", DEAR_STEPS)
        loop = "for _ = 1, 2000 do end"
        self.check(f"local _ = ('x'):rep(16000) .. '\\0' {loop}")
        for slow in "('\\0'):rep(16000)", "string.char(0, 1):rep(8000)", "('1'):rep(16000)":
            self.assert_stopped(f"local _ = {slow} {loop}", DEAR_STEPS)

    def test_memory_is_bounded(self):
        table = "a table is over the limit of 1 MiB, or calls nest too deep"
        self.assert_stopped("local t = {} for i = 1, 1e6 do t[i] = i end", table)
        self.assert_stopped("local function f() return 1 + f() end f()", table)
        play = self.play(
            "local all = {}\nsortie.every(0, function() local t = {} all[#all + 1] = t\n"
            "for i = 1, 60000 do t[i] = i end end)",
            ticks=30,
        )
        self.assertEqual(
            play.complaints(), [f"m.lua:3: it is over the limit of 16 MiB of memory{AGAIN}"]
        )

    def test_three_overruns_stop_the_script_and_the_game_goes_on(self):
        play = self.play(
            "for i = 1, 9 do sortie.after(i / 30, function() while true do end end) end\n"
            "sortie.after(1, function() sortie.announce('late') end)"
        )
        play.do(60, order="move", to=[6.5, 2.5])
        self.assertEqual(
            play.complaints(),
            [f"m.lua:1: {STEPS}{end}" for end in (AGAIN, AGAIN, "; the script is stopped")],
        )
        self.assertEqual((play.said(), play.view["soldiers"][0]["x"]), ([], 6.5))

    def test_a_script_cannot_flood_the_log_or_the_players(self):
        play = self.play("sortie.every(0, function() print('x') error('again') end)", ticks=200)
        self.assertEqual(len(play.complaints()), 50)
        play = self.play("for _ = 1, 300 do sortie.announce('x') end")
        self.assertEqual(len(play.said()), 256)
        self.assertIn("m.lua:1: sortie.announce: there have been 256", play.complaints()[0])
        for lua, words in [
            ("sortie.after(9, print)", "limit of 4096 handlers"),
            ("sortie.spawn{at = {20, 5}, units = {'rifle'}, team = 0}", "limit of 256 squads"),
        ]:
            each = 1000 if "after" in lua else 60
            play = self.play(f"sortie.every(0, function() for _ = 1, {each} do {lua} end end)")
            play.step(5)
            self.assertIn(words, play.complaints()[0])


class Outside(ScriptCase):
    def test_nothing_that_reaches_outside_is_there(self):
        play = self.check("""
            local names = {}
            for name in pairs(_G) do names[#names + 1] = name end
            sortie.announce(table.concat(names, " "))
            assert(string.dump == nil and ("").dump == nil and string.pack == nil)""")
        self.assertEqual(
            play.said()[0],
            "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal "
            "rawget rawlen rawset require select setmetatable sortie string table tonumber "
            "tostring type utf8 xpcall",
        )

    def test_require_finds_only_the_worlds_own_text_files(self):
        outside = self.write("outside.lua", "return 1")
        self.write("world/sub/inner.lua", "return 1")
        names = json.dumps(["../outside", str(outside)[:-4],
                            "sub/../../outside", "sub\\inner", "os"])
        self.check(
            f"""
            assert(require("kit") == require("kit") and loads == 1 and require("kit").load == nil)
            for _, name in ipairs{{{names[1:-1]}}} do
              assert(select(2, pcall(require, name)):find("in the world's folder"), name)
            end
            assert(select(2, pcall(require, "ring")):find("requires itself"))""",
            files={
                "kit.lua": "loads = (loads or 0) + 1 return {load = load}",
                "ring.lua": "require 'ring'",
            },
        )

    def test_bytecode_is_refused(self):
        play = self.play("require 'compiled'", files={"compiled.lua": b"\x1bLuaT\x00\x19\x93"})
        self.assertEqual(
            set(play.complaints()), {"compiled.lua:1: this is bytecode, and only text is run"}
        )

    def test_an_error_leaves_nothing_half_changed(self):
        attempts = """
            local function fails(...) assert(not pcall(...)) end
            fails(sortie.spawn, {at = {9, 9}, units = {"rifle", "nobody"}})
            fails(sortie.spawn, {at = {9, 9}, units = {"rifle"}, goal = "nowhere"})
            fails(sortie.equip, 0, {"blade", {unit = "blade", name = true}})
            fails(sortie.deal, {to = 0, once = "x", gives = "gold:1", saves = {a = 1, b = {print}}})
            fails(sortie.create, {type = "room", at = {5, 5}, carrier = 1})
            fails(sortie.create, {type = "crate", at = {5, 5}, solid = true, hp = -1})
            fails(sortie.modify, 1, {speed = 2, weapon = "nothing"})
            fails(sortie.deal, {to = {0, 5}, gives = "gold:1"})
            fails(sortie.deal, {to = 0, gives = "gold:1"}, "no function")
            fails(sortie.scores, {{"a", 1}, {"b"}})
            fails(sortie.objective, {text = "Go", at = "nowhere"})
            fails(sortie.menu, 0, {text = "Hi", answers = {{text = "a"}, {text = {}}}})
            fails(sortie.win, 0, {{}})"""
        runs = []
        for lua in attempts, "":
            scenario = self.scenario(world=self.make_world(lua).name, seconds=0.2)
            done = self.run_program("sim", "run", scenario, "--trace", "-")
            runs.append((done.stdout, done.stderr))
        self.assertEqual(runs[0], runs[1])

    def test_a_failure_names_the_authors_file_and_line(self):
        play = self.play(
            "local kit = require 'kit'\n"
            "sortie.after(0, kit.fail)\n"
            "sortie.after(0, function() sortie.spawn{at = {5, 5}, units = {'rifel'}} end)\n"
            "sortie.after(0, function() error({}) end)\n"
            "sortie.after(0, function() local _ = #nil end)\n"
            "sortie.after(0, function() sortie.on('kiled', print) end)\n"
            "sortie.after(0, function() sortie.give(0, 'gold') print('no more', 1) end)\n",
            files={"kit.lua": "return {fail = function()\n  return nil + 1\nend}"},
            ticks=2,
        )
        places = [line.split(": ")[0] for line in play.complaints()]
        self.assertEqual(places[:5], ["kit.lua:2", "m.lua:3", "m.lua:4", "m.lua:5", "m.lua:6"])
        self.assertRegex(play.complaints()[1], "rifel.*rifle")
        self.assertRegex(play.complaints()[4], "kiled.*killed")


if __name__ == "__main__":
    main()
