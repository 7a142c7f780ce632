// Random plans with no doors. What repair makes of each is judged by a plain flood of the test's
// own, and by real soldiers.
#include "server/check/check.h"
#include "server/formats/map/map_file.h"
#include "server/walkability/repair.h"
#include "tests/support/stage.h"

#include <jansson.h>

enum {
    PLANS = 200
};

#define PROBE probe_at_half_steps(0.25f, 0.1f)
#define SPAWN vec2(2, 9)

// In tenths, so that edges meet exactly.
typedef struct Rect {
    int x, y, width, height;
} Rect;

typedef struct Plan {
    int seed;
    bool has_split_flat; // the first lies on both sides of the landing
    Level drawn, level;
    Rooms rooms;
    Walls walls;
    Opening *openings;
    int count;
} Plan;

static void add_rooms(json_t *rooms, Rng *rng, Rect box, const char *zone, int depth) {
    bool across = box.width > box.height;
    int side = across ? box.width : box.height;
    if (depth > 0 && side >= 34 && rng_chance(rng, 0.85f)) {
        int part = 15 + rng_below(rng, side - 33);
        int rest = part + (rng_chance(rng, 0.25f) ? 1 + rng_below(rng, 3) : 0); // a near miss
        add_rooms(rooms, rng,
                  (Rect){box.x, box.y, across ? part : box.width, across ? box.height : part}, zone,
                  depth - 1);
        add_rooms(rooms, rng,
                  across ? (Rect){box.x + rest, box.y, side - rest, box.height}
                         : (Rect){box.x, box.y + rest, box.width, side - rest},
                  zone, depth - 1);
        return;
    }
    json_array_append_new(rooms,
                          json_pack("{ss ss s[ffff]}", "zone", zone, "role",
                                    rng_chance(rng, 0.3f) ? "hall" : "", "rect", box.x / 10.0,
                                    box.y / 10.0, box.width / 10.0, box.height / 10.0));
}

static Level draw_plan(int seed, bool has_split_flat) {
    Rng rng = {(uint64_t)seed};
    json_t *rooms = json_array();
    int x = 10;
    for (int pair = 0, pairs = 1 + rng_below(&rng, 2); pair < pairs; pair++) {
        int width = 40 + rng_below(&rng, 35);
        for (int south = 0; south < 2; south++) {
            char zone[] = {(char)('a' + 2 * pair + (south && (pair > 0 || !has_split_flat))), '\0'};
            int height = 40 + rng_below(&rng, 28);
            int gap = rng_chance(&rng, 0.3f) ? 1 + rng_below(&rng, 3) : 0;
            add_rooms(rooms, &rng, (Rect){x, south ? 100 + gap : 80 - gap - height, width, height},
                      zone, 3);
        }
        x += width + rng_below(&rng, 2) * rng_below(&rng, 4);
    }
    add_rooms(rooms, &rng, (Rect){10, 80, x - 10, 20}, "common", 1);
    json_t *root =
        json_pack("{so s[{ss s[ii]}]}", "rooms", rooms, "objects", "type", "spawn", "at", 2, 9);
    char *text = json_dumps(root, 0);
    Level level;
    Error error;
    CHECK(map_read(BYTES_OF_TEXT(text), "p.plan.json", &level, &error), "%s", error.text);
    free(text);
    json_decref(root);
    return level;
}

// All but every `period`th opening, from `first`.
static void cut_all_but(Plan *plan, int first, int period) {
    memcpy(plan->level.tiles, plan->drawn.tiles,
           (size_t)plan->level.width * (size_t)plan->level.height);
    for (int i = 0; i < plan->count; i++) {
        CHECK(i % period == first || walls_cut(&plan->walls, plan->openings[i], plan->level.tiles),
              "seed %d", plan->seed);
    }
}

// -1 outside the rooms.
static int zone_at(const Plan *plan, Vec2 point) {
    for (int i = 0; i < plan->rooms.count; i++) {
        if (outline_holds(&plan->rooms.all[i].object->outline, point)) {
            return plan->rooms.all[i].zone;
        }
    }
    return -1;
}

static void check_cuts(const Plan *plan) {
    int entrances[8] = {0};
    for (const Opening *cut = plan->openings; cut < plan->openings + plan->count; cut++) {
        int least = INT32_MAX;
        int most = -1;
        for (int side = 0; side < 4; side++) {
            int zone = zone_at(plan, vec2_along(cut->at, vec2_compass(4 * side + 2), 0.2f));
            least = int_min(least, zone);
            most = int_max(most, zone);
        }
        CHECK(least == most ? least >= 0 : least == COMMON, "seed %d: (%g, %g)", plan->seed,
              cut->at.x, cut->at.y);
        entrances[most] += least != most;
    }
    for (int zone = 1; zone < plan->rooms.zone_count; zone++) {
        CHECK(entrances[zone] == 1 + (zone == 1 && plan->has_split_flat), "seed %d: zone %d has %d",
              plan->seed, zone, entrances[zone]);
    }
}

static void check_zones_by_brute_force(const Plan *plan) {
    const Level *level = &plan->level;
    Tilemap map = tilemap_make(level->width, level->height, 0.1f, level->tiles);
    int *zones = ALLOC(int, map.width *map.height);
    for (int i = 0; i < map.width * map.height; i++) {
        Vec2 at = tilemap_centre(&map, i % map.width, i / map.width);
        zones[i] = collide_touches(&map, at, 0.25f) ? -1 : zone_at(plan, at);
    }
    BitGrid allowed = bitgrid_make(map.width, map.height);
    for (int zone = 0; zone < plan->rooms.zone_count; zone++) {
        for (int i = 0; i < map.width * map.height; i++) {
            bitgrid_set(&allowed, i % map.width, i / map.width,
                        zones[i] == COMMON || zones[i] == zone);
        }
        Regions regions = regions_make(&allowed);
        for (const Room *room = plan->rooms.all; room < plan->rooms.all + plan->rooms.count;
             room++) {
            int region = regions_at(&regions, tilemap_index(&map, room->object->at.x),
                                    tilemap_index(&map, room->object->at.y));
            CHECK(room->zone != zone ||
                      (region != NO_REGION && region == regions_at(&regions, 20, 90)),
                  "seed %d", plan->seed);
        }
        regions_free(&regions);
    }
    bitgrid_free(&allowed);
    free(zones);
    tilemap_free(&map);
}

static Standing *judge(const Plan *plan, int *faults) {
    Survey survey =
        check_flood(&plan->level, &plan->rooms, PROBE, (Starts){(Vec2[]){SPAWN}, 1}, (Progress){0});
    Standing *standings = standings_of(&survey, &plan->walls);
    survey_free(&survey);
    *faults = 0;
    for (int i = 0; i < plan->rooms.count; i++) {
        *faults += grade_is_fault(standings[i].grade);
    }
    return standings;
}

// One soldier is sent to each room in turn. Returns how many were locked.
static int check_soldiers_agree(const Plan *plan) {
    int locked;
    Standing *standings = judge(plan, &locked);
    Error error;
    Sim *sim = sim_create(&(SimDesc){&plan->level, rules_default(), .max_squads = 1}, &error);
    sim_add_squad(sim, 0, &(SquadDesc){.soldier_count = 1, .soldiers = {{SPAWN, "rifle"}}});
    for (int room = 0; room < plan->rooms.count; room++) {
        const LevelObject *object = plan->rooms.all[room].object;
        BodyReport body = {.state = STATE_MOVING};
        bool got_in = false;
        sim_step(sim, &(Input){INPUT_ORDER, 0, .order = {ORDER_MOVE, object->at}}, 1);
        for (int tick = 0; tick < 60 * TICKS_PER_SECOND && body.state != STATE_IDLE; tick++) {
            sim_step(sim, NULL, 0);
            sim_report_soldier(sim, 0, 0, &body);
            got_in |= outline_holds(&object->outline, body.at);
        }
        CHECK(standings[room].reached > 0 ? vec2_within(body.at, object->at, 0.1f) : !got_in,
              "seed %d, room %d", plan->seed, room);
    }
    sim_destroy(sim);
    free(standings);
    return locked;
}

TEST(repair_opens_every_room_by_the_rules_with_nothing_to_spare) {
    int locked = 0;
    for (int seed = 0; seed < PLANS; seed++) {
        bool is_split = seed % 5 == 0;
        Plan plan = {seed, is_split, draw_plan(seed, is_split), draw_plan(seed, is_split)};
        plan.rooms = rooms_of(&plan.drawn);
        plan.walls = walls_find(&plan.drawn, &plan.rooms);
        plan.openings = repair_find_openings(&plan.drawn, PROBE, NULL, (Progress){0}, &plan.count);
        check_cuts(&plan);
        cut_all_but(&plan, -1, 1);
        check_zones_by_brute_force(&plan);
        CHECK(check_soldiers_agree(&plan) == 0, "seed %d", seed);
        int faults;
        free(repair_find_openings(&plan.level, PROBE, NULL, (Progress){0}, &faults));
        CHECK(faults == 0, "seed %d: a second run cuts %d more", seed, faults);
        for (int i = 0; i < plan.count; i++) {
            cut_all_but(&plan, i, plan.count);
            free(judge(&plan, &faults));
            CHECK(faults > 0, "seed %d does without opening %d", seed, i);
        }
        cut_all_but(&plan, seed % 4, 4);
        locked += check_soldiers_agree(&plan);
        free(plan.openings);
        walls_free(&plan.walls);
        rooms_free(&plan.rooms);
        level_free(&plan.drawn);
        level_free(&plan.level);
    }
    print_message("%d rooms were locked on purpose\n", locked);
    assert_true(locked > PLANS);
}

RUN_TESTS(CASE(repair_opens_every_room_by_the_rules_with_nothing_to_spare))
