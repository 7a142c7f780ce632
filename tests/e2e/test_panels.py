"""Panels, gauges, cues and the lobby: in lock-step, and over the bridge to a real server."""
import json

from harness import ROOT, main, squad_in
from scripted import SCOUT, ScriptCase

EXAMPLE = ROOT / "docs/examples/panels"
RICH = {**SCOUT, "inventory": {"gold": 25}}
TEAMS = [{"name": "red", "spawn": "west"}, {"name": "sea", "spawn": "east", "colour": "#102030"}]
SPAWNS = [{"type": "spawn", "name": "west", "at": [3, 5]},
          {"type": "spawn", "name": "east", "at": [28, 5]}]
LOBBY = """
    sortie.lobby{least = 2, votes = {map = {title = "Map", "town", "docks"}},
      start = function(chosen) sortie.announce(chosen.map) end}"""


def widgets(panel):
    children = panel.get("children", []) if panel else []
    return [panel] * bool(panel) + [widget for child in children for widget in widgets(child)]


def by_id(view):
    return {widget["id"]: widget for widget in widgets(view["panel"]) if "id" in widget}


def texts(view):
    return [widget.get("text") for widget in widgets(view["panel"])]


class Presses(ScriptCase):
    def test_only_what_is_on_offer_can_be_pressed(self):
        play = self.play("""
            local ui = sortie.ui
            local function say(words) return function(_, t) sortie.announce(words .. t) end end
            sortie.panel(0, {required = true, "a",
              ui.button{"Off", disabled = true, run = say "off"},
              ui.button{"Dear", deal = {takes = "gold:26"}, run = say "dear"},
              ui.field{id = "seed", digits = true, most = 3, run = say "seed "},
              ui.button{"On", run = say "on"}})""", squads=[RICH, SCOUT])
        self.assertEqual(by_id(play.view)["Dear"]["price"], {"gold": 26})
        wrong = [dict(id="Off"), dict(id="Dear"), dict(id="a"), dict(id="close"),
                 dict(id="On", text="x"), dict(id="seed", text="1x"),
                 dict(id="seed", text="1234"), dict(id="On", squad=1)]
        for press in wrong:
            play.do(order="press", **press)
        self.assertEqual((len(play.of("refused")), play.said()), (len(wrong), []))
        play.do(order="press", id="seed", text="123")
        play.do(order="press", id="On")
        self.assertEqual((play.said(), play.complaints()), (["seed 123", "on"], []))
        self.assertIsNone(play.last["views"][1]["panel"])

    def test_quick_presses_cannot_take_what_the_first_used_up(self):
        play = self.play("""
            local left, price = 2, 5
            sortie.panel(0, function() return {
              left > 0 and sortie.ui.button{"Buy", deal = {takes = "gold:1", gives = "apple:1"},
                run = function() left = left - 1 end},
              sortie.ui.button{"Bid", deal = {takes = {gold = price}, gives = "pear:1"},
                run = function() price = 2 * price end}} end)""", squads=[RICH])
        for name in ["Buy"] * 4 + ["Bid"] * 2 + ["close"]:
            play.send(order="press", id=name)
        play.step(30)
        self.assertEqual(play.view["inventory"], {"gold": 18, "apple": 2, "pear": 1})
        self.assertEqual((len(play.of("refused")), play.view["panel"]), (3, None))

    def test_a_button_keeps_its_id_as_rows_come_and_go(self):
        play = self.play("""
            local ui, wares = sortie.ui, {"Apple", "Pear", "Plum"}
            sortie.panel(0, function() return ui.each(wares, function(ware, i)
              return ui.row{ui.column{ui.text{"{1} ({2})", {ware}, #wares}},
                ui.button{"Eat", run = function() table.remove(wares, i) end}} end) end)""")
        play.do(order="press", id="Apple ()/Eat")
        self.assertEqual(list(by_id(play.view)), ["Pear ()/Eat", "Plum ()/Eat"])

    def test_it_follows_the_players_goods_and_closes_when_they_walk_away(self):
        play = self.play("""
            sortie.panel(0, function() return {closed = function() sortie.announce("bye") end,
              sortie.ui.button{"Buy", deal = {takes = "gold:1"}}} end)
            sortie.after(1, function() sortie.give(0, "gold:1") end)""")
        self.assertTrue(by_id(play.view)["Buy"]["disabled"])
        self.assertNotIn("disabled", by_id(play.step(40)["views"][0])["Buy"])
        play.do(150, order="move", to=[20, 3])
        self.assertEqual((play.view["panel"], play.said()), (None, ["bye"]))

    def test_what_is_typed_stays_text(self):
        play = self.play("""
            local typed = ""
            sortie.panel(0, function() return {sortie.ui.text{"{1}!", typed},
              sortie.ui.field{id = "f", value = typed, run = function(_, t) typed = t end}} end)""",
                         files={"lang/en.json": {"key": "translated"}})
        for text in "key", '{1} %s "é\\':
            play.do(order="press", id="f", text=text)
            self.assertEqual(texts(play.view)[1], text + "!")
            self.assertEqual(by_id(play.view)["f"]["value"], text)
        self.assertIn("one line", play.ask(order="press", id="f", text="a\x1fb")["message"])

    def test_a_slip_is_named_and_leaves_the_old_panel(self):
        play = self.check("""
            local ui = sortie.ui
            local function fails(words, panel)
              local ok, why = pcall(sortie.panel, 0, panel)
              assert(not ok and why:find(words), words .. ": " .. tostring(why))
            end
            local function many(count, widget)
              local all = {}
              for i = 1, count do all[i] = widget end
              return all
            end
            local deep = ui.text "x"
            for _ = 1, 12 do deep = ui.row{deep} end
            sortie.panel(0, many(511, "x"))
            fails("limit of 512", many(512, "x"))
            fails("12 in depth", {deep})
            fails("8 fields", many(9, ui.field "x"))
            fails("32 KiB", many(50, ("x"):rep(700)))
            fails("did you mean 'colour'", {ui.text{"x", color = "red"}})
            fails("not a colour", {ui.text{"x", colour = "rouge"}})
            fails("a pin cannot be in a panel", {ui.pin{at = {1, 1}}})
            fails('a text cannot have "run"', {ui.text{"x", run = print}})
            fails("'a' is taken", many(2, ui.button{"x", id = "a"}))
            fails("not a widget", {print})
            fails("did you mean 'gives'", {ui.button{"x", deal = {give = "gold:1"}}})""")
        self.assertEqual(len(texts(play.view)), 512)


class Staging(ScriptCase):
    def test_gauges_and_objectives_are_numbers_and_keep_to_their_team(self):
        play = self.play("""
            sortie.clock("round", {text = "Time", seconds = 90})
            sortie.counter("red", {value = 2, most = 3, colour = "sea"})
            sortie.meter("secret", {value = 0.5, team = "sea"})
            sortie.music("drums")
            sortie.scores{{"Wave", 3}, {"Best", "3/10"}}
            sortie.objective{text = "Search", at = {9, 4}, radius = 3}
            sortie.objective{id = "safe", text = "Crack it", optional = true, progress = 1,
                             goal = 2}
            sortie.after(2, function()
              sortie.objective{id = "safe"}
              sortie.meter("secret")
              sortie.effect("explosion", {4, 4})
              sortie.sound("key")
              sortie.camera("east", 2)
            end)""", squads=[SCOUT, {"team": 1, "soldiers": [{"at": [29, 9]}]}],
                         ticks=31, teams=TEAMS, objects=SPAWNS,
                         files={"lang/en.json": {"key": "translated"}})
        self.assertEqual(play.view["gauges"], [
            {"type": "clock", "id": "round", "text": "Time", "seconds": 89},
            {"type": "counter", "id": "red", "value": 2, "most": 3, "colour": "#102030"},
            {"type": "music", "name": "drums"}])
        self.assertEqual(play.last["views"][1]["gauges"][2]["value"], 0.5)
        self.assertEqual([row.get("number") for row in play.view["scores"]], [3, None])
        self.assertEqual(play.view["objective"]["radius"], 3)
        self.assertEqual(play.view["objectives"], [
            {"type": "objective", "id": "safe", "text": "Crack it", "progress": 1, "goal": 2,
             "optional": True}])
        play.step(60)
        self.assertEqual((play.view["objectives"], len(play.last["views"][1]["gauges"])), ([], 3))
        self.assertEqual([(cue["kind"], cue.get("name"), cue.get("at")) for cue in play.of("cue")],
                         [("explosion", None, [4, 4]), ("sound", "key", None),
                          ("camera", None, [28, 5])])

    def test_a_lobby_counts_votes_and_starts_once_all_are_ready(self):
        play = self.play(LOBBY, squads=[SCOUT, {"at": [9, 9]}, {"at": [14, 9]}], ticks=5)
        for squad, name in (0, "map 1"), (1, "map 2"), (2, "map 2"), (0, "ready"), (1, "ready"):
            play.do(order="press", squad=squad, id=name)
        play.do(order="press", squad=1, id="start")  # which only the host has
        play.do(60, order="press", squad=2, id="ready")
        play.do(120, order="press", squad=0, id="ready")  # second thoughts
        self.assertEqual(play.said(), [])
        play.do(120, order="press", squad=0, id="ready")
        self.assertEqual((play.said(), play.view["panel"]), (["docks"], None))
        self.assertEqual(play.complaints(), [])


class OverTheBridge(ScriptCase):
    def press(self, bridge, name, then, **more):
        bridge.send(order="press", id=name, **more)
        return bridge.expect("view", then)

    def visit(self, bridge, x, control):
        bridge.send(order="interact", at=[x, 2.5])
        return bridge.expect("view", lambda view: control in by_id(view))

    def test_the_examples_are_played_rejoined_and_recorded(self):
        for name in "shop", "roster", "debrief":
            self.assertLess(len((EXAMPLE / f"{name}.lua").read_text().splitlines()), 60)
        record = self.folder / "game.rec"
        server = self.serve("--world", EXAMPLE, "--record", record)
        ann = self.bridge(server.address, "--name", "ann")
        shown = widgets(self.visit(ann, 3.5, "pay")["panel"])
        self.assertEqual([w.get("number") for w in shown if w["type"] == "figure"], [17, None, 60])
        self.press(ann, "pay", lambda view: "gold" in view["inventory"] and not view["panel"])

        before = self.visit(ann, 7.5, "frag")["panel"]
        ann.process.kill()
        ann = self.bridge(server.address, "--name", "ann")
        self.assertEqual(ann.expect("view", lambda view: view["panel"])["panel"], before)
        view = self.press(ann, "frag", lambda view: view["objectives"][0].get("done"))
        self.assertEqual((view["inventory"]["gold"], view["inventory"]["frag"]), (40, 1))

        self.visit(ann, 11.5, "rename")
        self.press(ann, "name", lambda view: "disabled" not in by_id(view)["rename"], text="Зоя")
        self.press(ann, "rename", lambda view: "Зоя" in texts(view))
        self.press(ann, "blade", lambda view: "blade" in [s["unit"] for s in squad_in(view)[:10]]
                   and len(squad_in(view)) == 10)
        self.finish(server, stop=True)
        self.assertNotIn(".lua", server.errors())
        self.run_program("sim", "verify", record)

    def test_a_lobby_moves_players_between_teams_and_its_host_can_kick(self):
        world = self.make_world(LOBBY, objects=SPAWNS, teams=TEAMS)
        server = self.serve("--world", world, "--save", self.folder / "save")
        ann = self.bridge(server.address, "--name", "ann")
        ann.expect("view", lambda view: view["panel"])
        bob, eve = (self.bridge(server.address, "--name", name, "--team", "red")
                    for name in ("bob", "eve"))
        view = ann.expect("view", lambda view: {"bob", "eve"} <= set(texts(view)))
        bob.expect("view", lambda view: view["panel"])
        bob.send(order="press", id="join sea")
        self.assertFalse(bob.expect("map", lambda line: line["team"] == 1)["teams"][0]["friend"])
        seen = bob.expect("view", lambda view: view["panel"])
        self.assertEqual({(s["team"], s["x"] > 20) for s in squad_in(seen)}, {(1, True)})
        self.assertFalse([name for name in by_id(seen) if name.startswith("kick")])

        card = next(w for w in widgets(view["panel"]) if w["type"] == "card"
                    and "eve" in texts({"panel": w}))
        ann.send(order="press", id=card["children"][-1]["id"])
        self.finish(eve.process, status=1)
        self.finish(self.bridge(server.address, "--name", "eve").process, status=1)
        ann.send(order="press", id="start")
        self.assertEqual(bob.expect("announced")["text"], "town")
        self.finish(server, stop=True)
        saved = json.loads(self.run_program("admin", "dump", self.folder / "save").stdout)
        self.assertEqual({p["name"]: p["team"] for p in saved["players"]}["bob"], "sea")


if __name__ == "__main__":
    main()
