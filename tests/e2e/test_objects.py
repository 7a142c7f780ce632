"""Objects, neutrals, changed soldiers, abilities and ground, in lock-step."""
import json

from harness import is_near, main, squad_in
from scripted import SCOUT, ScriptCase

# Two rooms of 15 by 10, with a gap between them at (16, 5).
ROOMS = ["#" * 32, *["#" + "." * 15 + "#" + "." * 14 + "#"] * 10, "#" * 32]
SEALED = {"m.txt": "\n".join(ROOMS)}
JOINED = {"m.txt": "\n".join([*ROOMS[:5], "#" + "." * 30 + "#", *ROOMS[6:]])}
GAP = [16.5, 5.5]
RIVALS = [{"name": "red"}, {"name": "blue"}]


def scout(x, y, **more):
    return {"soldiers": [{"at": [x, y]}], **more}


class ObjectCase(ScriptCase):
    def play(self, *arguments, **more):
        play = super().play(*arguments, **more)
        self.addCleanup(lambda: self.assertEqual(play.complaints(), []))
        return play

    def assert_at(self, entity, x, y, within=0.3):
        self.assertTrue(is_near(entity, x, y, within), entity)

    def leader(self, play):
        return squad_in(play.view)[0]

    def whys(self, play):
        return [event["why"] for event in play.of("refused")]


class Objects(ObjectCase):
    def test_one_is_made_moved_carried_and_destroyed(self):
        play = self.play(
            """
            local flag = sortie.create{type = "flag", name = "red", at = {9.5, 4.5}}
            sortie.after(1, function() sortie.change(flag, {at = {3.5, 4.5}, facing = "south"}) end)
            sortie.after(2, function() sortie.change(flag, {carrier = 1}) end)
            sortie.after(5, function() assert(sortie.destroy(flag) and not sortie.destroy(flag))
              assert(not sortie.object(flag) and not sortie.change(flag, {at = {1, 1}})) end)""")
        self.assertEqual([play.object("red")[key] for key in ("type", "x", "y")],
                         ["flag", 9.5, 4.5])
        play.step(40)
        self.assertEqual([play.object("red")[key] for key in ("x", "facing")], [3.5, [0, 1]])
        play.do(90, order="move", to=[10.5, 8.5])
        self.assert_at(play.object("red"), 10.5, 8.5)
        play.step(30)
        self.assertIsNone(play.object("red"))

    def test_a_made_one_of_any_type_acts_as_a_drawn_one(self):
        play = self.play(
            """
            sortie.create{type = "chest", at = {4.5, 2.5}, loot = {gold = 7}}
            sortie.create{type = "sign", at = {2.5, 4.5}, text = "Hello"}
            sortie.create{type = "trigger", at = {9, 5}, size = {2, 8}, sets = "crossed"}
            sortie.when("crossed", function() sortie.announce("crossed") end)
            sortie.create{type = "door", name = "gate", at = {16.5, 5.5}}
            sortie.create{type = "spawn", name = "back", at = {2.5, 9.5}}
            sortie.create{type = "portal", at = {20.5, 5.5}, arrival = "back"}
            sortie.create{type = "neutral", name = "folk", at = {29, 9}, size = 2}
            assert(sortie.squad(sortie.squad_of("folk")).standing == 2)
            """, files=JOINED)
        for at in [4.5, 2.5], [4.5, 2.5], [2.5, 4.5]:
            play.do(30, order="interact", at=at)
        self.assertEqual(play.view["inventory"], {"gold": 7})
        self.assertEqual(play.of("interacted")[-1]["text"], "Hello")
        self.assertFalse(play.object("gate")["open"])
        play.do(210, order="move", to=[20.5, 5.5])
        self.assertEqual((play.said(), len(play.of("door"))), (["crossed"], 1))
        self.assert_at(self.leader(play), 2.5, 9.5)

    def test_the_first_to_come_within_a_unit_takes_a_pickup(self):
        made = "sortie.create{type = 'pickup', at = {9.5, 2.5}, loot = 'gem:2'}"
        drawn = [{"type": "pickup", "at": [9.5, 2.5], "loot": "gem:2"}]
        for lua, objects in (made, []), ("", drawn):
            lua += " sortie.spawn{at = {9.5, 2.9}, team = 0, units = 'rifle'}"
            play = self.play(lua, [SCOUT, scout(9.5, 8.5)], objects=objects)
            play.do(90, order="move", to=[8.3, 2.5])
            self.assertEqual(play.of("gained"), [])
            play.do(60, squad=1, order="move", to=[10.3, 2.5])
            play.do(90, order="move", to=[9, 2.5])
            self.assertEqual([view["inventory"] for view in play.last["views"]], [{}, {"gem": 2}])
            self.assertTrue((play.object("pickup") or {"used": True}).get("used"))

    def test_a_barricade_neither_steps_aside_nor_is_revived(self):
        play = self.play(
            """
            local it = sortie.create{type = "barricade", at = {16.5, 5.5}, solid = true, hp = 600,
                                     team = 0}
            sortie.after(8, function() sortie.hurt(it) end)""", [scout(12.5, 5.5)], files=JOINED)
        play.do(210, order="move", to=[20.5, 5.5])
        self.assertEqual((len(play.of("unreachable")), play.object("barricade")["x"]), (1, 16.5))
        self.assertLess(self.leader(play)["x"], 16)
        play.step(240)
        self.assertEqual((len(play.of("destroyed")), play.object("barricade")), (1, None))
        self.assert_at(self.leader(play), 20.5, 5.5)

    def test_a_walk_goes_round_what_is_put_in_its_way(self):
        play = self.play(
            """sortie.after(0.5, function()
              sortie.create{type = "rock", at = {9.5, 5.5}, solid = true, radius = 2} end)""",
            [scout(2.5, 5.5)])
        play.send(order="move", to=[16.5, 5.5])
        for _ in range(60):
            play.step(3)
            self.assertFalse(is_near(self.leader(play), 9.5, 5.5, 2.2))
        self.assert_at(self.leader(play), 16.5, 5.5)

    def test_low_cover_stops_a_share_of_the_bullets(self):
        hits = []
        for cover in "false", "true":
            play = self.play(
                f"""
                sortie.modify(1, {{hp = 9000}})
                sortie.create{{type = "sacks", at = {{3.3, 2.5}}, solid = true, cover = {cover}}}
                sortie.create{{type = "turret", at = {{8.5, 2.5}}, sight = 7, weapon = "rifle"}}""")
            play.do(600, order="hold")
            hits.append(len(play.of("hit")))
        self.assertTrue(0.2 * hits[0] < hits[1] < 0.6 * hits[0], hits)

    def test_only_an_enemys_object_is_shot_at_and_it_can_be_destroyed(self):
        play = self.play(
            """
            sortie.create{type = "crate", at = {5.5, 5.5}, hp = 50}
            sortie.create{type = "own", at = {2.5, 5.5}, hp = 50, team = 0}
            sortie.create{type = "mast", name = "it", at = {6.5, 2.5}, hp = 50, team = "hostile"}
            sortie.on("destroyed", function(e) sortie.announce(e.name .. e.object .. e.by) end)""",
            ticks=120)
        self.assertEqual((play.said(), len(play.of("hit"))), (["itmast1"], 5))
        play.do(120, order="attack", id=play.object("crate")["id"])
        self.assertEqual((play.said()[1:], play.object("own")["hp"]), (["crate1"], 50))

    def test_using_takes_its_time_and_an_order_breaks_it_off(self):
        desk = {"type": "desk", "at": [3.5, 2.5], "use_time": 2, "sets": "hacked", "text": "In"}
        play = self.play("", objects=[desk])
        play.do(45, order="interact", at=[3.5, 2.5])
        play.do(60, order="move", to=[2.5, 4.5])
        self.assertEqual((self.whys(play), play.of("interacted")), (["interrupted"], []))
        play.do(100, order="interact", at=[3.5, 2.5])
        self.assertEqual([event["seconds"] for event in play.of("using")], [2, 2])
        self.assertEqual([event["text"] for event in play.of("interacted")], ["In"])

    def test_a_camera_watches_its_cone_from_its_wall(self):
        camera = {"type": "camera", "at": [10.5, 0.5], "facing": "south", "sight": 8,
                  "field_of_view": 50, "alarm": "alarm"}
        play = self.play("sortie.when('alarm', function() sortie.announce('rang') end)",
                         objects=[camera])
        play.do(90, order="move", to=[8.5, 2.5])
        self.assertEqual(play.of("spotted"), [])
        play.do(90, order="move", to=[10.5, 5.5])
        self.assertEqual((len(play.of("spotted")), play.said(), play.of("hit")), (1, ["rang"], []))
        self.assert_at(play.object("camera"), 10.5, 0.5)

    def test_a_mine_is_hidden_from_its_enemies_and_spares_its_friends(self):
        mine = {"type": "mine", "at": [9.5, 2.5], "hidden": True, "sight": 1, "weapon": "frag",
                "team": "blue"}
        play = self.play("", [SCOUT, {**scout(9.5, 3), "team": 1}], objects=[mine], teams=RIVALS)
        play.send(squad=1, order="fire", mode="hold")
        play.do(30, order="fire", mode="hold")
        self.assertEqual((play.object("mine"), play.object("mine", 1)["x"]), (None, 9.5))
        play.do(90, order="move", to=[12.5, 2.2])
        self.assertEqual((len(play.of("blast")), play.object("mine", 1)), (1, None))
        self.assertEqual({hit["on"] for hit in play.of("hit") if hit["weapon"] == "frag"}, {1})

    def test_a_new_round_puts_objects_and_ground_back(self):
        play = self.play(
            """
            sortie.change("box", {at = {9.5, 9.5}}) sortie.hurt(sortie.object("box").id, 5)
            sortie.destroy("gone") sortie.create{type = "new", at = {4, 4}}
            sortie.set_tile({5.5, 5.5}, "wall")
            sortie.after(0.5, sortie.restart)""", ticks=30,
            objects=[{"type": "prop", "name": name, "at": [6.5, y], "hp": 9}
                     for name, y in (("box", 2.5), ("gone", 3.5))])
        self.assertEqual([(one["name"], one["x"], one["hp"]) for one in play.view["objects"]],
                         [("box", 6.5, 9), ("gone", 6.5, 9)])
        self.assertEqual(play.tiles[0], {})


class Fog(ObjectCase):
    def test_a_rival_knows_objects_and_ground_as_last_seen(self):
        play = self.play(
            """
            local it = sortie.create{type = "crate", at = {5.5, 9.5}, hp = 50}
            sortie.set_tile({8.5, 9.5}, "low")
            sortie.change("drawn", {at = {4.5, 7.5}})
            sortie.after(1, function() sortie.place(1, {12.5, 9.5}) end)
            sortie.after(2, function() sortie.place(1, {20.5, 9.5}) end)
            sortie.after(3, function() sortie.destroy(it) sortie.set_tile({8.5, 9.5}, "floor") end)
            sortie.after(4, function() sortie.place(1, {12.5, 9.5}) end)""",
            [SCOUT, {**scout(20.5, 9.5), "team": 1}], files=SEALED, teams=RIVALS,
            objects=[{"type": "prop", "name": "drawn", "at": [9.5, 7.5]}])

        def known():
            view = play.step(30)["views"][1]
            return ([(one["type"], one["x"]) for one in view["objects"]],
                    dict(play.tiles[1]))

        play.step(1)
        self.assertEqual([(one["type"], one["x"]) for one in play.last["views"][1]["objects"]],
                         [("prop", 9.5)])
        self.assertNotIn("ground", play.last["views"][1])
        play.step(13)
        seen = [("prop", 4.5), ("crate", 5.5)], {(8, 9): "="}
        self.assertEqual([known() for _ in range(4)],
                         [seen, seen, seen, ([("prop", 4.5)], {(8, 9): "."})])


class Keys(ObjectCase):
    def test_a_key_that_no_player_earned_lies_where_it_fell(self):
        turret = "sortie.create{type = 'gun', at = {9, 5}, team = 0, sight = 7, weapon = 'rifle'}"
        units = {"units": {"jailer": {"hp": 30, "drops": "brass:1"}}}
        for killer in "sortie.spawn{at = {8.5, 5.5}, team = 0, units = 'rifle:2'}", turret:
            play = self.play(
                killer + " sortie.when('down', function() sortie.announce('down') end)",
                files={**JOINED, "units.json": units},
                objects=[{"type": "door", "at": GAP, "needs": "brass"},
                         {"type": "hostile", "at": [13.5, 5.5], "units": "jailer:1", "sets": "down",
                          "facing": "east"}])
            play.do(180, order="hold")
            self.assertEqual((len(play.of("killed")), play.view["inventory"]), (1, {}))
            key = play.object("pickup")
            play.do(150, order="move", to=[key["x"], key["y"]])
            play.do(150, order="move", to=[24.5, 5.5])
            self.assertEqual((play.view["inventory"], play.said()), ({"brass": 1}, ["down"]))
            self.assert_at(self.leader(play), 24.5, 5.5)

    def prove(self, *objects, lua="", files=JOINED, **more):
        objects = [{"type": "spawn", "at": [3.5, 5.5]}, *objects,
                   {"type": "sign", "at": [26.5, 5.5], "sets": "read", "text": "The end."}]
        world = self.make_world(lua, objects, files,
                                objectives=[{"text": "Read", "done": "m/read"}])
        done = self.run_program("map", "check", world, "--json", status=None)
        return json.loads(done.stdout)["proof"]["proved"]

    def test_the_proof_counts_pickups_usable_objects_and_walls_that_break(self):
        door = {"type": "door", "at": GAP, "needs": "brass"}
        for x, is_proved in (5.5, True), (20.5, False):
            key = {"type": "pickup", "at": [x, 2.5], "loot": "brass:1"}
            self.assertEqual(self.prove(door, key), is_proved)
            lever = {"type": "lever", "at": [x, 2.5], "use_time": 1, "sets": "pulled"}
            self.assertEqual(self.prove({"type": "door", "at": GAP, "requires": "pulled"}, lever),
                             is_proved)
        wall = {"type": "breakable", "name": "weak", "at": GAP}
        frag = {"type": "pickup", "at": [5.5, 2.5], "loot": "frag:1"}
        self.assertEqual([self.prove(wall, files=SEALED), self.prove(wall, frag, files=SEALED),
                          self.prove(wall, lua="--- opens: weak", files=SEALED)],
                         [False, True, True])
        crate = {"type": "crate", "at": GAP, "solid": True}
        self.assertEqual([self.prove(crate), self.prove({**crate, "hp": 50})], [False, True])


class Neutrals(ObjectCase):
    STAIRS = [{"type": "portal", "at": [18.5, 8.5], "arrival": "down"},
              {"type": "spawn", "name": "down", "at": [14.5, 8.5]},
              {"type": "neutral", "name": "it", "at": [27.5, 2.5], "units": "rifle:1"}]

    def neutral(self, play, squad=0):
        return next(one for one in play.last["views"][squad]["soldiers"] if one.get("neutral"))

    def test_nobody_aims_at_one_and_a_blast_hurts_it(self):
        play = self.play(
            """sortie.spawn{at = {24.5, 2.5}, units = "rifle:2", facing = "west"}
            for _, x in ipairs{8.5, 21.5} do
              sortie.spawn{at = {x, 2.5}, team = "neutral", units = "rifle"} end
            local it = sortie.soldiers{team = "neutral"}[1]
            sortie.modify(it.id, {speed = 0.5})
            sortie.on("thrown", function() sortie.place(it.squad, {8.5, 7.5}) end)""",
            [{**SCOUT, "inventory": {"frag": 1}}], files=SEALED, ticks=150)
        self.assertEqual(play.of("shot"), [])
        victim = self.neutral(play)["id"]
        play.do(90, order="throw", item="frag", at=[8.5, 2.5])
        self.assertEqual(self.whys(play), ["friend_near"])
        play.do(90, order="throw", item="frag", at=[8.5, 7.5])
        self.assertEqual([hit["on"] for hit in play.of("hit")], [victim])

    def test_one_follows_by_the_stairs_and_keeps_behind(self):
        play = self.play("sortie.follow(sortie.squad_of('it'), 0)", [scout(25.5, 2.5)],
                         files=SEALED, objects=self.STAIRS)
        play.do(150, order="move", to=[18.5, 8.5])
        play.do(210, order="move", to=[4.5, 8.5])
        self.assertTrue(5 < self.neutral(play)["x"] < 8, self.neutral(play))

    def test_one_whose_leader_falls_does_not_jump_to_another(self):
        play = self.play(
            """local it = sortie.squad_of("it") sortie.follow(it, 0) sortie.hurt(1)
            sortie.after(6, function() sortie.announce(tostring(sortie.squad(it).at[1])) end)""",
            [scout(25.5, 2.5), SCOUT], files=SEALED, objects=self.STAIRS, rules={"wipe_return": 0},
            ticks=200)
        self.assertEqual(play.said(), ["27.5"])

    def test_one_flees_from_a_noise_and_cowers(self):
        play = self.play(
            """sortie.spawn{at = {14.5, 5.5}, team = "neutral", units = "rifle"}
            sortie.every(1, function() sortie.noise({9.5, 5.5}) end)""",
            [SCOUT, scout(22.5, 5.5)], files=JOINED, ticks=150)
        self.assertTrue(self.neutral(play)["pinned"])
        self.assertFalse(is_near(self.neutral(play), 14.5, 5.5, 1.5))


class Soldiers(ObjectCase):
    UNITS = {"units.json": {"units": {"bearer": {"speed": 3}},
                            "weapons": {"cannon": {"damage": 77}}}}

    def test_a_changed_soldier_keeps_its_id_wounds_and_orders(self):
        play = self.play(
            """sortie.hurt(1, 50)
            sortie.after(1, function() sortie.modify(1, {speed = 2}) end)
            sortie.after(2, function() sortie.modify(1, {speed = 6, hp = 300}, 1) end)
            sortie.after(4, function() sortie.modify(1, {unit = "bearer", weapon = "cannon"}) end)
            """, files=self.UNITS)
        play.do(32, order="move", to=[29.5, 2.5])
        for speed, hp in (2, 50), (6, 250), (2, 50), (2, 50):
            before = self.leader(play)["x"]
            now = squad_in(play.step(24)["views"][0])[0]
            self.assertAlmostEqual((now["x"] - before) / 0.8, speed, delta=0.3)
            self.assertEqual((now["id"], now["hp"]), (1, hp))
            play.step(6)
        self.assertEqual((now["unit"], now["weapon"]), ("bearer", "cannon"))

    def test_soldiers_join_and_leave_a_squad_on_the_march(self):
        play = self.play(
            """sortie.after(1, function() sortie.enlist(0, "blade") sortie.discharge(1) end)
            sortie.after(9, function()
              while sortie.enlist(0, "rifle") do end sortie.announce(sortie.squad(0).standing .. "")
            end)""", [{"soldiers": [{"at": [2.5, 2.5]}, {"at": [2.5, 3.5]}]}])
        play.do(240, order="move", to=[14.5, 2.5])
        self.assertEqual([one["unit"] for one in squad_in(play.view)], ["rifle", "blade"])
        self.assertEqual(self.leader(play)["id"], 2)
        self.assert_at(self.leader(play), 14.5, 2.5, 1.5)
        play.step(60)
        self.assertEqual(play.said(), ["16"])

    def test_a_script_asks_alerts_and_calms_a_named_hostile(self):
        play = self.play(
            """local guard = sortie.squad_of("guard")
            local function tell()
              sortie.announce(sortie.squad(guard).mood .. #sortie.sees(guard)) end
            local steps = {
              function() sortie.alert(guard, {24.5, 9.5}) end,
              function() sortie.calm(guard) end,
              function() sortie.noise({24.5, 2.5}, 10) end,
              function() sortie.place(0, sortie.squad(guard).at) end}
            tell()
            for i, step in ipairs(steps) do
              sortie.after(i, step) sortie.after(i + 0.9, tell) end""",
            files=SEALED, ticks=150,
            objects=[{"type": "hostile", "name": "guard", "at": [28.5, 5.5], "units": "rifle:1"}])
        self.assertEqual(play.said(), ["calm0", "searching0", "calm0", "searching0", "fighting1"])


class Abilities(ObjectCase):
    def begin(self, **row):
        return self.play(
            """sortie.on("used", function(e)
              sortie.announce{"{1} {2} {3} {4}", e.squad, e.item, e.at[1], e.at[2]} end)""",
            [{**SCOUT, "inventory": {"decoy": 2}}, scout(4.5, 4.5)],
            files={"units.json": {"items": {"decoy": {"kind": "ability", **row}}}})

    def test_one_is_used_at_a_point_and_then_cools_down(self):
        play = self.begin(cooldown=1, range=8)
        for x, ticks in (20.25, 1), (6.25, 15), (7.25, 20), (8.25, 1):
            play.do(ticks, order="use", item="decoy", at=[x, 3.5])
        play.do(squad=1, order="use", item="decoy", at=[5, 5])
        self.assertEqual(play.said(), ["0 decoy 6.25 3.5", "0 decoy 8.25 3.5"])
        self.assertEqual(self.whys(play), ["out_of_reach", "not_ready", "no_item"])
        self.assertEqual(play.view["inventory"], {"decoy": 2})

    def test_a_place_to_build_must_be_free_and_is_paid_for(self):
        play = self.begin(aim="place", cost=1)
        for at in [4.5, 4.5], [6.2, 3.9], [7.5, 1.5], [8.5, 1.5]:
            play.do(order="use", item="decoy", at=at)
        self.assertEqual(play.said(), ["0 decoy 6.5 3.5", "0 decoy 7.5 1.5"])
        self.assertEqual((self.whys(play), play.view["inventory"]), (["in_the_way", "no_item"], {}))


class Ground(ObjectCase):
    def test_paths_and_sight_follow_a_tile(self):
        play = self.play(
            """sortie.spawn{at = {27.5, 5.5}, team = "neutral", units = "rifle"}
            sortie.after(1, function() sortie.set_tile({16.5, 5.5}, "low") end)
            sortie.after(3, function() sortie.set_tile({16.5, 5.5}, "floor") end)""",
            [scout(15.5, 5.5)], files=SEALED)
        self.assertEqual(len(play.view["soldiers"]), 1)
        play.step(40)
        self.assertEqual((len(play.view["soldiers"]), play.view["ground"]), (2, [[16, 5, "="]]))
        play.do(30, order="move", to=[20.5, 5.5])
        self.assertEqual(len(play.of("unreachable")), 1)
        play.do(120, order="move", to=[20.5, 5.5])
        self.assert_at(self.leader(play), 20.5, 5.5)

    def test_nobody_and_nothing_to_pick_up_is_left_inside_a_wall(self):
        play = self.play(
            """sortie.create{type = "pickup", at = {13.5, 7.5}, loot = "gem:1"}
            sortie.hurt(2)
            sortie.after(0.1, function() sortie.set_tile("block", "wall") end)
            sortie.after(0.15, function() assert(sortie.objects("pickup")[1].at[1] > 15 or
                                                sortie.objects("pickup")[1].at[2] > 9) end)""",
            [{"at": [10.5, 5.5]}], ticks=6,
            objects=[{"type": "room", "name": "block", "at": [11, 6], "size": [8, 6]}])
        self.assertEqual(len(play.view["ground"]), 48)
        for one in squad_in(play.view):
            self.assertFalse(7 < one["x"] < 15 and 3 < one["y"] < 9, one)


class Limits(ScriptCase):
    def test_a_slip_or_a_limit_is_refused_with_its_file_and_line(self):
        for lua, words in [
            ("sortie.create{at = {1, 1}}", '"type"'),
            ("sortie.create{type = 'x', at = {1, 1}, hp = 'lots'}", "hp is 'lots'"),
            ("sortie.create{type = 'x', at = {1, 1}, sight = 5, weapon = 'rifel'}", "'rifle'?"),
            ("sortie.create{type = 'chest', at = {1, 1}, loot = 'gold:x'}", "gold"),
            ("sortie.create{type = 'x', at = {1, 1}, solid = 'maybe'}", "true or false"),
            ("sortie.create{type = 'x', carrier = 99}", "carrier"),
            ("sortie.create{type = 'hostile', at = {5, 5}, requires = 'a'}", "cannot wait"),
            ("sortie.change('nothing', {})", "nothing"),
            ("sortie.set_tile({2, 2}, 'lava')", "floor, wall or low"),
            ("sortie.set_tile({200, 2}, 'wall')", "outside the map"),
            ("sortie.modify(1, {sped = 2})", "'speed'?"),
            ("sortie.modify(1, {speed = 99})", "0.5 to 30"),
            ("sortie.discharge(1)", "last of its squad"),
            ("sortie.follow(0, 0)", "player"),
            ("sortie.state = 5", "must be a table"),
            ("sortie.state.a = {b = print}", "sortie.state.a.b is a function"),
            ("local s = sortie.state s.s = s", "16 tables deep"),
            ("local s = sortie.state for i = 1, 20 do s[i] = ('x'):rep(15000) end", "256 KiB"),
            ("sortie.save('a', {('x'):rep(9000), ('x'):rep(9000)})", "limit of 16"),
        ]:
            with self.subTest(lua):
                errors = self.run_world("\n" + lua, status=1)
                self.assertIn("m.lua:2:", errors)
                self.assertIn(words, errors)


class Expecting(ScriptCase):
    def test_a_winner_a_text_a_flag_an_item_and_an_object(self):
        world = self.make_world(
            """sortie.deal{to = 0, gives = "gold:5", sets = "paid"} sortie.win("blue", "Well done")
            sortie.create{type = "flag", name = "red", at = {9.5, 4.5}, hp = 7}""", teams=RIVALS)
        true = [{"event": "ended", "winner": 1}, {"event": "ended", "winner": "blue"},
                {"event": "ended", "text": "done"}, {"flag": "paid"}, {"flag": "x", "set": False},
                {"item": "gold", "squad": 0, "count": 5}, {"object": "gone", "count": 0},
                {"object": "red", "near": [9.5, 4.5], "hp": 7}]
        false = [{"event": "ended", "winner": 0}, {"event": "ended", "winner": None},
                 {"event": "ended", "text": "badly"}, {"flag": "x"}, {"flag": "paid", "set": False},
                 {"item": "gold", "count": 4}, {"item": "gem"}, {"object": "blue"},
                 {"object": "flag", "near": [1, 1]}, {"object": "red", "hp": 8}]
        for expect, failed in (true, 0), (false, len(false)):
            scenario = self.scenario(world=world.name, seconds=1, expect=expect)
            done = self.run_program("sim", "run", scenario, status=int(failed > 0))
            self.assertEqual(json.loads(done.stdout).get("failed", 0), failed, done.stderr)


if __name__ == "__main__":
    main()
