// A plan pays: breaching, go-codes, flanking and cover, and hostiles who use them too.
#include "common/base/rng.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "protocol/codec/json_read.h"
#include "tests/support/drill.h"

#include <math.h>

#define ROW "......................../"
#define FIELD ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW "........................"

enum {
    SEEDS = 200,
    SAMPLE_SEEDS = 20, // for each of the worlds' many units, unless `./run promises` asks for all
};

typedef enum Plan {
    ATTACK_MOVE,
    BREACH,
    FLASH,
    TWO_DOORS,
    TWO_DOORS_AND_FLASH,
    PLAN_COUNT,
} Plan;

// A room of 6 to 9 by 5 to 8 in a yard, with a door to the west and one to the south.
typedef struct House {
    char rows[21 * 17];
    Vec2 west, south, middle, camp;
} House;

static House house_of(uint32_t seed) {
    Rng rng = {seed};
    int right = 14 + rng_below(&rng, 4);
    int bottom = 7 + rng_below(&rng, 4);
    House house = {.west = {7.5f, 2.5f + (float)rng_below(&rng, bottom - 2)}};
    house.south = vec2(9.5f + (float)rng_below(&rng, right - 9), (float)bottom + 0.5f);
    house.middle = vec2((float)(8 + right) / 2, (float)(2 + bottom) / 2);
    house.camp.x = rng_between(&rng, 10, (float)right - 1);
    house.camp.y = rng_between(&rng, 3, (float)bottom - 1);
    for (int i = 0; i < 21 * 17 - 1; i++) {
        int x = i % 21;
        int y = i / 21;
        bool is_house = x >= 7 && x <= right && y >= 1 && y <= bottom;
        bool is_wall = is_house && (x == 7 || x == right || y == 1 || y == bottom);
        bool is_door = cell_equal((Cell){x, y}, cell_at(house.west)) ||
                       cell_equal((Cell){x, y}, cell_at(house.south));
        house.rows[i] = (char)(x == 20 ? '/' : is_door ? '+' : is_wall ? '#' : '.');
    }
    return house;
}

static void give_orders(Drill *drill, const House *house, Plan plan) {
    const char *item = plan == FLASH || plan == TWO_DOORS_AND_FLASH ? ", 'item': 'flash'" : "";
    Vec2 west = house->west;
    if (plan == ATTACK_MOVE) {
        drill_order(drill, 0, "{'order': 'attack_move', 'to': [%g, %g]}", house->middle.x,
                    house->middle.y);
    } else if (plan < TWO_DOORS) {
        drill_order(drill, 0, "{'order': 'breach', 'at': [%g, %g]%s}", west.x, west.y, item);
    } else {
        drill_order(drill, 0,
                    "{'order': 'breach', 'at': [%g, %g], 'wait': 'a', 'soldiers': [1, 2, 5]%s}",
                    west.x, west.y, item);
        drill_order(drill, 0,
                    "{'order': 'breach', 'at': [%g, %g], 'wait': 'a', 'soldiers': [3, 4]%s}",
                    house->south.x, house->south.y, item);
        drill_run(drill, 12);
        for (int rank = 0; rank < 5; rank++) {
            CHECK(drill_marks(drill, 0, rank) == MARK_GO_CODE, "seed %u", drill->scenario.seed);
        }
        assert_int_equal(drill->events[EVENT_DOOR], 0);
        drill_order(drill, 0, "{'order': 'go', 'code': 'a'}");
        drill_run(drill, 0.1f);
        assert_int_equal(drill->events[EVENT_DOOR], 2);
    }
}

// Returns the health that five lose to four, and counts a win.
static int clear_a_room(uint32_t seed, Plan plan, int *wins) {
    House house = house_of(seed);
    Drill *drill = drill_open(house.rows,
                              "'squads': [{'at': [2.5, 6], 'inventory': {'flash': 2}}], 'objects':"
                              "[{'type': 'hostile', 'at': [%g, %g], 'size': 4}]",
                              house.camp.x, house.camp.y);
    drill_restart(drill, seed);
    give_orders(drill, &house, plan);
    for (int second = 0; second < 40 && drill_health(drill, 0) > 0; second++) {
        drill_run(drill, 1);
        if (drill_health(drill, 1) == 0) {
            ++*wins;
            break;
        }
    }
    int lost = drill->damage[0];
    drill_close(drill);
    return lost;
}

TEST(a_flash_halves_the_cost_of_a_room_and_two_doors_cost_less_than_one) {
    static const char *const NAMES[] = {"attack-move", "breach", "with a flash", "two doors",
                                        "with two flashes"};
    int lost[PLAN_COUNT] = {0};
    for (Plan plan = 0; plan < PLAN_COUNT; plan++) {
        int wins = 0;
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            lost[plan] += clear_a_room(seed, plan, &wins);
        }
        print_message("%-16s loses %5.1f hp a room, and clears %d of %d\n", NAMES[plan],
                      (double)lost[plan] / SEEDS, wins, SEEDS);
        assert_true(plan != FLASH || wins >= SEEDS * 95 / 100);
    }
    assert_true(2 * lost[FLASH] < lost[ATTACK_MOVE]);
    assert_true(lost[TWO_DOORS] < lost[BREACH] && lost[TWO_DOORS_AND_FLASH] <= lost[FLASH]);
}

// Four face west from behind a low wall.
TEST(flanking_costs_less_than_a_frontal_attack) {
    int lost[2] = {0};
    for (int flanks = 0; flanks < 2; flanks++) {
        Drill *drill = drill_open(ROW ROW ROW ROW ROW
                                  "..............=........./..............=........./"
                                  "..............=........./..............=........./"
                                  "..............=........./" ROW ROW ROW ROW ROW ROW ROW ROW ROW
                                  "........................",
                                  "'squads': [{'at': [%s]}], 'objects': [{'type': 'hostile', 'at': "
                                  "[15.4, 6.8], 'size': 2,"
                                  "'facing': 'west'}, {'type': 'hostile', 'at': [15.4, 8.6], "
                                  "'size': 2, 'facing': 'west'}]",
                                  flanks ? "17, 18.5" : "3, 7.5");
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            drill_restart(drill, seed);
            drill_order(drill, 0, "{'order': 'attack_move', 'to': [16, 7.5]}");
            for (int second = 0; second < 30 && drill_health(drill, 0) > 0; second++) {
                drill_run(drill, 1);
            }
            lost[flanks] += drill->damage[0];
        }
        drill_close(drill);
    }
    print_message("from the front %d hp, from the flank %d\n", lost[0] / SEEDS, lost[1] / SEEDS);
    assert_true(3 * lost[1] < 2 * lost[0]);
}

static void fight_mirrored(const char *units, const char *name, int seeds) {
    Drill *drill = drill_open(
        FIELD,
        "'units': %s, 'squads': [{'team': 1, 'soldiers': [{'at': [5, 7], 'unit': '%s'}, {'at': "
        "[5, 9], 'unit': '%s'}]}, {'team': 2, 'soldiers': [{'at': [19, 9], 'unit': '%s'}, {'at': "
        "[19, 7], 'unit': '%s'}]}], 'orders': [{'order': 'face', 'dir': [1, 0]}, {'squad': 1, "
        "'order': 'face', 'dir': [-1, 0]}, {'order': 'attack_move', 'to': [19, 8]}, {'squad': 1, "
        "'order': 'attack_move', 'to': [5, 8]}]",
        units, name, name, name, name);
    int wins[2] = {0};
    int changes = 0;
    for (int seed = 0, last = 0; seed < seeds; seed++) {
        drill_restart(drill, (uint32_t)seed);
        int ticks = 0;
        for (; drill_health(drill, 0) && drill_health(drill, 1) && ticks < 1800; ticks++) {
            drill_step(drill);
        }
        drill_run(drill, 0.3f);
        int lead = drill_health(drill, 0) - drill_health(drill, 1);
        wins[lead < 0] += lead != 0;
        changes += lead + 1000 * ticks != last;
        last = lead + 1000 * ticks;
    }
    print_message("%-12s %3d to %3d\n", name, wins[0], wins[1]);
    CHECK(abs(wins[0] - wins[1]) <= 3.5 * sqrt(wins[0] + wins[1]) && changes > seeds / 2, "%s",
          name);
    drill_close(drill);
}

static void mirror_each_unit(const char *units, int seeds) {
    Drill *drill = drill_open(FIELD, "'units': %s, 'squads': []", units);
    const Armoury *armoury = world_armoury(drill->world);
    for (int i = strcmp(units, "{}") == 0 ? 0 : USUAL_FENCER + 1; i < armoury->unit_count; i++) {
        fight_mirrored(units, armoury->units[i].name, seeds);
    }
    drill_close(drill);
}

TEST(mirrored_fights_of_every_shipped_unit_are_even_and_differ_by_seed) {
    mirror_each_unit("{}", SEEDS);
    Folder worlds = {0};
    assert_true(folder_list_folders(CONTENT_DIR, &worlds, &(Error){0}));
    for (int i = 0; i < worlds.count; i++) {
        Path path;
        Buffer text = {0};
        path_format(&path, &(Error){0}, CONTENT_DIR "/%s/units.json", worlds.names[i]);
        if (file_read(path.text, MAX_FILE_BYTES, &text, &(Error){0})) {
            json_t *units = json_parse(buffer_bytes(&text), &(Error){0});
            json_object_del(units, "about"); // a drill would take its apostrophes for quotes
            char *bare = json_dumps(units, 0);
            mirror_each_unit(bare, getenv("SORTIE_PERCENT") ? SEEDS : SAMPLE_SEEDS);
            free(bare);
            json_decref(units);
        }
        buffer_free(&text);
    }
    folder_free(&worlds);
}

TEST(an_order_waits_for_a_go_code_from_a_friend_and_from_nobody_else) {
    Drill *drill = drill_open(FIELD, "'squads': [{'soldiers': [{'at': [2, 2]}]}, {'at': [2, 13]},"
                                     "{'team': 1, 'at': [22, 13]}]");
    drill_order(drill, 1, "{'order': 'go', 'code': 'b'}");
    drill_step(drill);
    drill_order(drill, 0, "{'order': 'move', 'to': [5, 2], 'wait': 'b'}");
    drill_order(drill, 1, "{'order': 'go', 'code': 'a'}");
    drill_order(drill, 2, "{'order': 'go', 'code': 'b'}");
    drill_run(drill, 2);
    assert_true(drill_soldier(drill, 0, 0).at.x == 2 &&
                drill_marks(drill, 0, 0) == 2 * MARK_GO_CODE);
    drill_order(drill, 1, "{'order': 'go', 'code': 'b'}");
    drill_run(drill, 2);
    assert_float_equal(drill_soldier(drill, 0, 0).at.x, 5, 0.02f);
    drill_close(drill);
}

TEST(a_guard_can_be_stalked_from_behind_but_not_from_in_front) {
    for (int behind = 0; behind < 2; behind++) {
        Drill *drill = drill_open(FIELD,
                                  "'squads': [{'soldiers': [{'at': [2, 8], 'weapon': 'blade'}]}],"
                                  "'objects': [{'type': 'hostile', 'at': [12, 8], 'size': 1, "
                                  "'facing': '%s'}]",
                                  behind ? "east" : "west");
        drill_step(drill);
        drill_order(drill, 0, "{'order': 'attack', 'at': [12, 8]}");
        drill_await(drill, EVENT_KILLED, 6);
        assert_int_equal(drill->shots[1] == 0 && drill_health(drill, 1) == 0, behind);
        drill_close(drill);
    }
}

TEST(fire_pins_and_something_low_stops_bullets) {
    int hits[2];
    for (int low = 0; low < 2; low++) {
        Drill *drill = drill_open(low ? "......../......=./........" : "......../......../........",
                                  "'rules': {'soldier_hp': 9000}, 'squads': [{'soldiers': [{'at':"
                                  "[1, 1.5]}]}, {'team': 1, 'soldiers': [{'at': [7.5, 1.5]}]}],"
                                  "'orders': [{'order': 'hold'}, {'squad': 1, 'order': 'hold'},"
                                  "{'squad': 1, 'order': 'fire', 'mode': 'hold'}]");
        drill_run(drill, 20);
        hits[low] = drill->events[EVENT_HIT];
        assert_int_equal(drill_marks(drill, 1, 0), MARK_PINNED);
        drill_order(drill, 0, "{'order': 'fire', 'mode': 'free'}");
        drill_order(drill, 1, "{'order': 'fire', 'mode': 'free'}");
        drill_run(drill, 2);
        assert_true(drill->shots[1] > 0 && drill->shots[1] <= 5);
        drill_close(drill);
    }
    assert_true(hits[0] > 95 && hits[1] < 55);
}

TEST(a_blade_stays_behind_the_rifles_while_the_enemy_is_far_off) {
    Drill *drill = drill_open(FIELD, "'squads': [{'at': [3, 8]}], 'objects': [{'type': 'hostile',"
                                     "'at': [18, 8], 'facing': 'west'}]");
    for (uint32_t seed = 0; seed < 30; seed++) {
        drill_restart(drill, seed);
        drill_order(drill, 0, "{'order': 'attack_move', 'to': [18, 8]}");
        drill_await(drill, EVENT_KILLED, 15);
        float foremost = 0;
        for (int rank = 0; rank < 4; rank++) {
            foremost = float_max(foremost, drill_soldier(drill, 0, rank).at.x);
        }
        BodyReport blade = drill_soldier(drill, 0, 4);
        CHECK(blade.hp > 0 && blade.at.x < foremost, "seed %u", seed);
    }
    drill_close(drill);
}

#define STURDY_SCOUT                                                                     \
    "'units': {'units': {'wall': {'hp': 60000}}}, 'squads': [{'soldiers': [{'at': [%s]," \
    "'unit': 'wall'}]}], "

TEST(hostiles_flank_throw_and_call_others_who_come_through_doors) {
    Drill *drill = drill_open(
        ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW ROW "##########+#############/" ROW
                                                        "........................",
        STURDY_SCOUT "'rules': {'hearing_range': 0}, 'objects': [{'type': 'hostile', 'at': [12, 6],"
                     "'facing': 'west', 'carries': 'flash:1', 'alarm': 'loud'}, {'type': 'hostile',"
                     "'at': [13, 14], 'size': 1}], 'orders': [{'order': 'fire', 'mode': 'hold'},"
                     "{'order': 'hold'}]",
        "6, 6");
    drill_await(drill, EVENT_ALARM, 3);
    drill_run(drill, 4);
    assert_true(fabsf(drill_soldier(drill, 1, 2).at.y - 6) > 4);
    assert_true(drill->events[EVENT_BLAST] == 1 && flags_has(world_flags(drill->world), "m/loud"));
    assert_true(vec2_dot(drill_soldier(drill, 2, 0).facing, vec2_unit(vec2(-2.5f, -1.5f))) > 0.95f);
    drill_await(drill, EVENT_DOOR, 12);
    drill_close(drill);
}

TEST(beaten_hostiles_fall_back_out_of_sight) {
    Drill *drill = drill_open(ROW ROW "................#......./................#......./"
                                      "................#......./" ROW "........................",
                              STURDY_SCOUT "'objects': [{'type': 'hostile', 'at': [13, 3.5], "
                                           "'carries': 'smoke:1'}], 'orders': [{'order': 'hold'}]",
                              "7, 3.5");
    drill_await(drill, EVENT_THROWN, 30);
    drill_run(drill, 4);
    for (int rank = 0; rank < 3; rank++) {
        BodyReport body = drill_soldier(drill, 1, rank);
        assert_true(body.hp == 0 || !raycast_clear(sim_map(drill->sim), body.at, vec2(7, 3.5f)));
    }
    assert_in_range(drill_health(drill, 1), 1, 105);
    drill_close(drill);
}

#define WIDE "#.......#...............#/"
#define TWO_ROOMS(gap)                                                    \
    WIDE WIDE WIDE WIDE "#......." gap "...............#/" WIDE WIDE WIDE \
                        "#.......#...............#"

TEST(a_blade_that_cannot_get_at_a_gun_does_not_stand_and_be_shot) {
    Drill *drill = drill_open(
        TWO_ROOMS("."),
        "'units': {'units': {'brute': {'radius': 0.6, 'hp': 900, 'weapon': 'blade'}}},"
        "'squads': [{'soldiers': [{'at': [6.5, 4.5]}]}], 'orders': [{'order': 'hold'}],"
        "'objects': [{'type': 'hostile', 'at': [13, 4.5], 'units': 'brute', 'facing': 'west'}]");
    drill_run(drill, 10);
    assert_false(
        raycast_clear(sim_map(drill->sim), drill_soldier(drill, 1, 0).at, vec2(6.5f, 4.5f)));
    assert_in_range(drill_health(drill, 1), 700, 899);
    drill_order(drill, 0, "{'order': 'move', 'to': [12, 4.5]}");
    drill_await(drill, EVENT_KILLED, 8);
    assert_int_equal(drill_health(drill, 0), 0);
    drill_close(drill);
}

TEST(hostiles_watch_the_door_then_try_it_and_go_back_if_it_is_locked) {
    Drill *drill = drill_open(
        TWO_ROOMS("."),
        "'squads': [{'soldiers': [{'at': [5.5, 2]}], 'inventory': {'flash': 1}}], 'objects': ["
        "{'type': 'door', 'at': [8.5, 4.5], 'needs': 'key'}, {'type': 'hostile', 'at': [13, 6], "
        "'size': 2, 'facing': 'east'}], 'orders': [{'order': 'throw', 'item': 'flash', 'at': [7.5, "
        "4.5]}]");
    drill_run(drill, 8);
    for (int rank = 0; rank < 2; rank++) {
        BodyReport guard = drill_soldier(drill, 1, rank);
        assert_true(guard.at.x > 12 &&
                    vec2_dot(guard.facing, vec2_direction(guard.at, vec2(8.5f, 4.5f))) > 0.99f);
    }
    drill_run(drill, 6);
    assert_true(drill_soldier(drill, 1, 0).at.x < 10.5f);
    drill_run(drill, 10);
    assert_true(vec2_within(drill_soldier(drill, 1, 0).at, vec2(13, 6), 0.1f));
    assert_true(drill->events[EVENT_DOOR] == 0 && drill->events[EVENT_UNREACHABLE] == 1);
    drill_close(drill);
}

TEST(a_breach_stacks_on_both_sides_and_fans_out_so_that_every_gun_fires) {
    Drill *drill =
        drill_open(TWO_ROOMS("+"),
                   "'squads': [{'at': [3, 5]}], 'objects': [{'type': 'target', 'at': [14, 4.5]}],"
                   "'rules': {'target_hp': 60000}, 'orders': [{'order': 'breach', 'at': [8.5, "
                   "4.5], 'wait': 'a'}]");
    for (int inside = 0; inside < 2; inside++) {
        drill_run(drill, 4);
        int left = 0;
        int right = 0;
        for (int rank = 0; rank < 4; rank++) {
            BodyReport body = drill_soldier(drill, 0, rank);
            assert_float_equal(body.at.x, inside ? 9.5f : 7.65f, inside ? 0.5f : 0.1f);
            assert_true(!inside || body.state == STATE_FIGHTING);
            left += body.at.y < 4;
            right += body.at.y > 5;
        }
        assert_true(left > 0 && right > 0 && left + right == 3 + inside); // one is at the handle
        drill_order(drill, 0, "{'order': 'go', 'code': 'a'}");
    }
    drill_close(drill);
}

// However little room there is to stack in, and whoever else is there.
TEST(a_crowd_at_the_door_does_not_stop_a_breach) {
    static const char *const OTHERS[] = {"", ", {'soldiers': [{'at': [3.65, 2.5]}]}",
                                         ", {'at': [2, 7], 'inventory': {'flash': 1}}"};
    for (int i = 0; i < 2 * COUNT_OF(OTHERS); i++) {
        Drill *drill =
            drill_open(i % 2 ? "#####...../##..#...../##..+...../##..#...../##.#######/........../"
                               "........../........../.........."
                             : "....#...../....#...../....+...../....#...../....######/........../"
                               "........../........../..........",
                       "'squads': [{'at': [6, 7], 'inventory': {'flash': 1}} %s]", OTHERS[i / 2]);
        int squads = i / 2 == 2 ? 2 : 1;
        for (int squad = 0; squad < squads; squad++) {
            drill_order(drill, squad, "{'order': 'breach', 'at': [4.5, 2.5], 'item': 'flash'}");
        }
        drill_run(drill, 25);
        CHECK(drill->events[EVENT_BLAST] == squads && drill->events[EVENT_REFUSED] == 0, "case %d",
              i);
        for (int rank = 0; rank < 5 * squads; rank++) {
            Vec2 at = drill_soldier(drill, rank / 5, rank % 5).at;
            CHECK(at.x > 5 && at.y < 4, "case %d: one is left at (%g, %g)", i, at.x, at.y);
        }
        drill_close(drill);
    }
}

// At these paces a soldier finds its place taken in mid-fight, and every place round it is as near.
TEST(a_tie_between_places_favours_neither_side) {
    for (int pace = 65; pace <= 100; pace += 5) {
        char units[200];
        snprintf(units, sizeof units,
                 "{'weapons': {'paint': {'damage': 2, 'reload': 0.4, 'range': 7}}, 'units': "
                 "{'slow': {'weapon': 'paint', 'hp': 90, 'speed': %d.0e-2}}}",
                 pace);
        fight_mirrored(units, "slow", 100);
    }
}

RUN_TESTS(CASE(a_tie_between_places_favours_neither_side),
          CASE(a_blade_that_cannot_get_at_a_gun_does_not_stand_and_be_shot),
          CASE(hostiles_watch_the_door_then_try_it_and_go_back_if_it_is_locked),
          CASE(a_breach_stacks_on_both_sides_and_fans_out_so_that_every_gun_fires),
          CASE(a_crowd_at_the_door_does_not_stop_a_breach),
          CASE(a_flash_halves_the_cost_of_a_room_and_two_doors_cost_less_than_one),
          CASE(flanking_costs_less_than_a_frontal_attack),
          CASE(mirrored_fights_of_every_shipped_unit_are_even_and_differ_by_seed),
          CASE(an_order_waits_for_a_go_code_from_a_friend_and_from_nobody_else),
          CASE(a_guard_can_be_stalked_from_behind_but_not_from_in_front),
          CASE(fire_pins_and_something_low_stops_bullets),
          CASE(a_blade_stays_behind_the_rifles_while_the_enemy_is_far_off),
          CASE(hostiles_flank_throw_and_call_others_who_come_through_doors),
          CASE(beaten_hostiles_fall_back_out_of_sight))
