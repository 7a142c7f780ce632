"""A fight goes on after a quit, a kill, a reload or a move. SORTIE_KILLS sets how many kills."""
import json
import os
import random
import shutil
import time

from harness import ROOT, is_near, main, squad_in
from scripted import ScriptCase
from sharing import SharingCase
from test_objects import GAP, JOINED, RIVALS, SEALED

BRAWL = ROOT / "tests/scenarios/brawl"
SPAWN = {"type": "spawn", "at": [2.5, 2.5]}

# The first run changes one of everything. Each `entered` tells how it all stands.
CHANGER = """
local state = sortie.state
if not state.deep then
  state.deep = {list = {1, 2.5, "é", false}, [7] = {}, ["#1"] = math.huge}
  state.crate = sortie.create{type = "crate", at = {6.5, 6.5}, hp = 50, solid = true, mine = "x"}
  state.squad = sortie.spawn{at = {28.5, 8.5}, units = "rifle:2"}
  state.soldier = sortie.squad(state.squad).soldiers[2].id
  sortie.hurt(state.crate, 8) sortie.hurt(state.soldier, 30)
  sortie.modify(state.soldier, {speed = 1})
  sortie.hurt(sortie.squad(sortie.squad_of("guards")).soldiers[1].id)
  sortie.set_tile({8.5, 8.5}, "low") sortie.open("gate") sortie.lock("box") sortie.destroy("old")
  sortie.save("roster", {{name = "Ada", kills = 3}})
end
sortie.on("entered", function(e)
  local own, soldier = sortie.squad(e.squad).soldiers[1], sortie.soldier(state.soldier)
  state.visits = (state.visits or 0) + 1
  if not e.returned then sortie.hurt(own.id, 25) sortie.modify(own.id, {speed = 5}) end
  own = sortie.soldier(own.id)
  local deep, crate = state.deep, sortie.object(state.crate)
  assert(deep.list[3] == "é" and deep.list[4] == false and deep[7] and deep["#1"] == math.huge)
  assert(math.type(deep.list[1]) == "integer" and sortie.saved("roster")[1].name == "Ada")
  assert(crate.hp == 42 and crate.properties.mine == "x" and not sortie.object("old"))
  assert(soldier.hp == 70 and soldier.speed == 1 and soldier.squad == state.squad)
  assert(sortie.squad(sortie.squad_of("guards")).standing == 1)
  assert(sortie.object("gate").state == "open" and sortie.object("box").state == "locked")
  sortie.announce{"{1} {2} {3} {4}", state.visits, tostring(e.returned), own.hp, own.speed}
end)
"""
THINGS = [SPAWN, {"type": "door", "name": "gate", "at": [5.5, 9.5]},
          {"type": "chest", "name": "box", "at": [9.5, 1.5]},
          {"type": "prop", "name": "old", "at": [9.5, 3.5]},
          {"type": "hostile", "name": "guards", "at": [28.5, 2.5], "units": "rifle:2"},
          {"type": "portal", "at": [2.5, 5.5], "map": "n"}]


def known(view, name):
    return next((one for one in view["objects"] if name in (one["name"], one["type"])), None)


def scores_in(view):
    return {row["label"]: int(row["value"]) for row in view["scores"]}


class LastingCase(ScriptCase):
    def new_save(self):
        return self.folder / "save.sqlite"

    def setUp(self):
        super().setUp()
        self.save, self.socket = self.new_save(), self.folder / "admin"

    def host(self, *more):
        self.server = self.serve("--world", self.world, "--save", self.save, "--admin-socket",
                                 self.socket, *more)

    def come(self, name="ann", *more):
        return self.bridge(self.server.address, "--name", name, *more)

    def quit(self, player):
        player.process.stdin.close()
        self.finish(player.process)

    def assert_told(self, player, words):
        self.assertEqual(player.expect("announced")["text"], words, self.server.errors())
        view = player.expect("view", lambda view: known(view, "crate") and player.tiles)
        self.assertEqual((known(view, "crate")["hp"], known(view, "old"), player.tiles),
                         (42, None, {(8, 8): "="}))
        self.assertNotIn(".lua", self.server.errors())


class InEitherStore:
    def test_everything_is_as_it_was_after_a_quit_a_stop_and_a_reload(self):
        self.world = self.make_world(CHANGER, THINGS, {**SEALED, "n.txt": "S."})
        self.host()
        self.assert_told(ann := self.come(), "1 false 75 5")
        self.quit(ann)
        self.assert_told(ann := self.come(), "2 true 75 5")
        self.finish(self.server, stop=True)
        ann.process.kill()
        self.host("--record", self.folder / "game.rec")
        self.assert_told(ann := self.come(), "3 true 75 5")
        self.run_program("admin", "--socket", self.socket, "reload")
        self.assert_told(ann, "4 true 75 5")
        self.finish(self.server, stop=True)
        self.run_program("sim", "verify", self.folder / "game.rec")
        self.assertEqual(self.admin("dump", self.save)["saved"],
                         {"roster": [{"name": "Ada", "kills": 3}]})

    def test_a_key_passes_on_from_a_holder_who_has_left(self):
        self.world = self.make_world("", [
            SPAWN, {"type": "door", "at": GAP, "needs": "brass"},
            {"type": "chest", "at": [3.5, 3.5], "loot": "brass:1, gold:5"}], JOINED)
        self.host()
        ann = self.come()
        ann.send(order="interact", at=[3.5, 3.5])
        ann.expect("interacted")
        bob = self.come("bob")
        bob.expect("view")
        self.quit(ann)
        self.assertEqual(bob.expect("view", lambda view: view["inventory"])["inventory"],
                         {"brass": 1})
        self.assertEqual(self.come().expect("view", lambda view: view["inventory"])["inventory"],
                         {"gold": 5})


class InSqlite(InEitherStore, LastingCase):
    def test_kills_in_the_middle_of_a_fight_lose_and_double_nothing(self):
        self.world, chance = BRAWL, random.Random(27)
        heard, last, kills = {}, 0, int(os.environ.get("SORTIE_KILLS", 4))
        for _ in range(kills + 1):
            self.host()
            ann = self.come()
            view = ann.expect("view", lambda view: view["scores"])
            scores = scores_in(view)
            self.assertEqual(scores["wrongs"], 0)
            self.assertGreaterEqual(scores["began"], last - 30)
            ann.expect("view", lambda view: all(view["inventory"].get(item, 0) >= count
                                                for item, count in heard.items()))
            ann.expect("gained")
            time.sleep(chance.uniform(0, 0.5))
            self.server.kill()
            ann.process.kill()
            self.server.wait()
            heard, last = ann.view["inventory"], scores_in(ann.view)["now"]
            self.assertNotIn(".lua", self.server.errors())
            saved = self.admin("dump", self.save)["players"][0]["inventory"]
            self.assertTrue(all(saved[item] >= count for item, count in heard.items()))
        print(f"{kills} kills in {last // 30} s of one fight, which paid {heard}")

    def test_a_lost_fight_is_not_won_by_quitting(self):
        raiders = {"type": "hostile", "at": [9.5, 2.5], "units": "tough:3", "facing": "west"}
        units = {"units": {"tough": {"hp": 900, "weapon": "pea"}},
                 "weapons": {"pea": {"damage": 1}}}
        self.world = self.make_world("", [SPAWN, raiders], {"units.json": units})
        (self.world / "m.lua").unlink()
        self.host()

        def health(view):
            return {one["id"]: one["hp"] for one in view["soldiers"] if one["team"] == 1}

        ann = self.come()
        before = health(ann.expect("view", lambda view: 0 < sum(health(view).values()) < 2600
                                   and len(health(view)) == 3))
        self.quit(ann)
        self.finish(self.server, stop=True)
        self.host()
        view = self.come().expect("view", lambda view: len(health(view)) == 3)
        self.assertTrue(all(hp <= before[id] for id, hp in health(view).items()))
        self.assertFalse(any(one.get("unaware") for one in view["soldiers"]))

    def test_a_changed_file_or_script_starts_afresh(self):
        self.world = self.make_world(CHANGER, THINGS, {**SEALED, "n.txt": "S."})
        self.host()
        self.assert_told(ann := self.come(), "1 false 75 5")
        self.write("world/m.lua", CHANGER + "-- changed")
        self.run_program("admin", "--socket", self.socket, "reload")
        self.assert_told(ann, "1 true 75 5")
        self.finish(self.server, stop=True)
        ann.process.kill()
        self.write("world/m.txt", SEALED["m.txt"].replace("#.", "##", 1))
        self.host()
        self.assert_told(self.come(), "1 true 75 5")
        self.assertIn("'m' has changed since it was saved", self.server.errors())

    def test_a_script_that_keeps_no_state_starts_afresh(self):
        self.world = self.make_world("""sortie.create{type = "crate", at = {6.5, 6.5}}
            sortie.on("entered", function() sortie.announce(#sortie.objects("crate") .. "") end)""")
        self.host()
        for _ in range(2):
            ann = self.come()
            self.assertEqual(ann.expect("announced")["text"], "1")
            self.quit(ann)

    def test_a_great_change_is_sent_no_faster_than_a_player_takes_it(self):
        self.world = self.make_world(
            """sortie.on("entered", function() sortie.after(0.5, function()
              sortie.set_tile("field", "low")
              sortie.lock(sortie.create{type = "chest", at = {4.5, 2.5}})
            end) end)""",
            [SPAWN, {"type": "room", "name": "field", "at": [50, 50], "size": [80, 80]}],
            {"m.txt": "\n".join(["." * 100] * 100)})
        self.host()
        ann = self.come()
        ann.expect("view", lambda view: len(ann.tiles) == 6400 and known(view, "chest"))
        ann.expect("view", lambda view: known(view, "chest").get("locked"))
        self.assertNotIn("lost the connection", self.server.errors())

    def test_a_rival_is_sent_nothing_of_what_it_cannot_see(self):
        teams = [{**team, "spawn": team["name"]} for team in RIVALS]
        self.world = self.make_world(
            """sortie.when(function() return #sortie.players() == 2 end, function()
              local it = sortie.create{type = "secret", at = {9.5, 5.5}, hp = 5}
              sortie.create{type = "secret", at = {9.5, 7.5}, hp = 5}
              sortie.set_tile({12.5, 5.5}, "low") sortie.hurt(it)
              sortie.after(0.5, function() sortie.announce("done") end)
            end)""",
            [{**SPAWN, "name": "red"}, {"type": "spawn", "name": "blue", "at": [19.5, 5.5]}],
            SEALED, teams=teams)
        self.host()
        red = self.come("ann", "--team", "red")
        red.expect("view")  # until it has the map, it is told of nothing there
        blue = self.come("bob", "--team", "blue")
        red.expect("destroyed")
        red.expect("view", lambda view: known(view, "secret") and red.tiles == {(12, 5): "="})
        while (line := blue.lines.get(timeout=60))["type"] != "announced":
            self.assertNotRegex(json.dumps(line), "secret|ground|destroyed|\"hit\"")


class WalkingOut(ScriptCase):
    def test_a_map_that_all_have_left_starts_afresh_unless_it_lasts(self):
        lua = """
            sortie.state.visits = (sortie.state.visits or 0) + 1
            sortie.on("entered", function(e)
              sortie.announce{"{1} {2}", sortie.state.visits, tostring(e.returned)}
              sortie.after(0.2, function() sortie.travel(e.squad, "n") end)
            end)"""
        annex = {"n.txt": "S....",
                 "n.lua": "sortie.after(0.2, function() sortie.travel(0, 'm') end)"}
        for lasting, visits in ([], 1), (["m"], 2):
            play = self.play(lua, files=annex, lasting=lasting, ticks=20)
            self.assertEqual((play.said(), play.complaints()), (["1 false", f"{visits} false"], []))


class InPostgresql(InEitherStore, LastingCase, SharingCase):
    new_save = SharingCase.new_save

    def test_a_fight_moves_to_the_server_that_is_left(self):
        self.world = self.make_world(CHANGER, THINGS, {**SEALED, "n.txt": "S."})
        self.server, other = self.join("m"), self.join("n", "--max-clients", 9)
        self.assert_told(ann := self.come(), "1 false 75 5")
        self.finish(self.server, stop=True)
        self.server = other
        self.assert_told(ann, "2 true 75 5")
        self.assertTrue(is_near(squad_in(ann.view)[0], 2.5, 2.5, 2))

    def test_a_fight_goes_on_at_another_server_after_a_kill(self):
        self.world = shutil.copytree(BRAWL, self.folder / "brawl")
        self.write("brawl/yard.txt", "....")
        self.server, _ = self.join("pit"), self.join("yard")
        ann = self.come()
        ann.expect("view", lambda view: scores_in(view).get("now", 0) > 60)
        self.server.kill()
        ann.expect("reconnecting")
        view = ann.expect("view", lambda view: scores_in(view).get("began", 0) > 15)
        self.assertEqual(scores_in(view)["wrongs"], 0)


if __name__ == "__main__":
    main()
