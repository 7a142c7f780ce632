"""A crowd makes a script late, and never stops it."""
import json
import urllib.request

from database import free_port
from evening import CONTENT
from harness import main
from scripted import ScriptCase

FIELD = "\n".join(["#" * 64, *["#" + "." * 62 + "#"] * 30, "#" * 64])
CROWD = 600
PAST_THE_LOBBY = dict.fromkeys(["versus", "waves"], {
    "orders": [{"at_s": 1, "order": "press", "id": "start"}],
    "expect": [{"event": "gained", "at_least": 3 * 48}]})
SCOUTS = [{"soldiers": [{"at": [2 + i % 60, 2 + i // 60]}]} for i in range(CROWD)]
SPIN = "while true do end"


class Crowds(ScriptCase):
    def events_of(self, lua, seconds):
        world = self.make_world(lua, files={"m.txt": FIELD})
        scenario = self.scenario(world=world.name, squads=SCOUTS, seconds=seconds)
        done = self.run_program("sim", "run", scenario, "--trace", "-")
        self.assertEqual(done.stderr, "")
        ticks = map(json.loads, done.stdout.splitlines()[:-1])
        return [{**event, "tick": tick["tick"]} for tick in ticks for event in tick["events"]]

    def test_late_handlers_wait_their_turn_in_order_and_repeatably(self):
        lua = """
            sortie.on("entered", function(event)
              for _ = 1, 30000 do end
              assert(sortie.deal{to = event.squad, gives = "gold:1", saves = {
                a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1, i = 1, j = 1, k = 1}})
              sortie.announce(event.squad)
            end)
            sortie.after(0, function() sortie.announce("timer") end)"""
        events = self.events_of(lua, 1.5)
        said = [event for event in events if event["type"] == "announced"]
        self.assertEqual([event["text"] for event in said], [*map(str, range(CROWD)), "timer"])
        self.assertGreater(said[-1]["tick"], 15)
        self.assertEqual(sum(event["type"] == "gained" for event in events), CROWD)
        self.assertEqual(self.events_of(lua, 1.5), events)

    def test_each_who_comes_into_an_area_has_steps_of_his_own(self):
        events = self.events_of("""
            sortie.on_enter({players = true}, function(squad)
              for _ = 1, 30000 do end
              sortie.announce(squad)
            end)""", 1.5)
        self.assertEqual([event["text"] for event in events if event["type"] == "announced"],
                         [*map(str, range(CROWD))])

    def test_a_table_of_digits_and_thousands_of_objects_are_no_burden(self):
        events = self.events_of("""
            local layout, walls = (("01"):rep(20) .. "\\n"):rep(40), 0
            for i = 1, #layout do walls = walls + (layout:sub(i, i) == "1" and 1 or 0) end
            local class, all = {walls = walls}, {}
            sortie.every(0.1, function()
              for _ = 1, 2500 do all[#all + 1] = setmetatable({}, {__index = class}) end
              if #all == 25000 then sortie.announce(all[#all].walls) end
            end)
            local masked = setmetatable({}, {__metatable = "mine"})
            assert(getmetatable(masked) == "mine" and not pcall(setmetatable, masked, {}))""", 1.2)
        self.assertIn("800", [event.get("text") for event in events])

    def test_one_function_can_see_to_every_player(self):
        events = self.events_of("""
            for _, squad in ipairs(sortie.players()) do
              sortie.equip(squad, {"blade"})
              assert(sortie.give(squad, {gold = 1 + sortie.saved("wins", squad)}))
              sortie.announce("paid", {squad = squad})
            end
            assert(sortie.give(sortie.players(), "gem:1"))""", 0.1)
        self.assertEqual(sum(event["type"] == "gained" for event in events), 2 * CROWD)

    def test_each_game_takes_all_whom_it_admits_in_one_tick(self):
        for game, at in ("versus", [4, 20.5]), ("waves", [28.5, 24.5]), ("operations", [13, 12]):
            most = json.loads((CONTENT / game / "world.json").read_text())["max_players"]
            scenario = self.scenario(world=str(CONTENT / game), seconds=3,
                                     squads=[{"at": at}] * most, **PAST_THE_LOBBY.get(game, {}))
            self.assertEqual(self.run_program("sim", "run", scenario).stderr, "")

    def test_a_handler_that_can_never_keep_up_is_the_one_to_go(self):
        play = self.play("""sortie.on("announced", function() for _ = 1, 900000 do end end)
            local ticks = 0
            sortie.every(0, function()
              ticks = ticks + 1
              for _ = 1, ticks <= 200 and 120 or 0 do sortie.announce("news") end
            end)
            sortie.after(0.1, function() for _ = 1, 250 do
              sortie.after(0, function() for _ = 1, 120 do sortie.announce("more") end end)
            end end)""", ticks=900)
        self.assertEqual(play.complaints(), [
            "m.lua:1: it is too slow to keep up with what happens; "
            "that function is not called again"])


class Operator(ScriptCase):
    def test_a_stopped_script_shows_in_status_the_metrics_and_a_reloads_answer(self):
        world, metrics = self.make_world(""), f"127.0.0.1:{free_port()}"
        server = self.serve("--world", world, "--metrics", metrics)
        self.bridge(server.address).expect("view")
        for lua, count in (f"sortie.on('entered', function() {SPIN} end)", 1), ("x()", 1), ("", 0):
            self.make_world(lua)
            stopped = self.admin("reload")["stopped_scripts"]
            self.assertEqual([(one["map"], one["why"][:8]) for one in stopped],
                             [("m", "m.lua:1:")] * count)
            self.assertEqual(self.admin("status")["stopped_scripts"], stopped)
            self.wait_until(lambda: f"sortie_scripts_stopped {count}" in urllib.request.urlopen(
                f"http://{metrics}/metrics").read().decode(), "the metric")

    def test_a_world_takes_no_more_players_than_it_says(self):
        server = self.serve("--world", self.make_world("", max_players=2))
        for name in "ann", "bob", "ann":
            self.bridge(server.address, "--name", name).expect("view")
        self.assert_refused("it takes 2 players", "bot", server.address, "--stdio", "--name", "cat",
                            status=1)


if __name__ == "__main__":
    main()
