// With doors, smoke, mixed units, charges, windows, stairs, neutrals and the fallen to carry: no
// shot through a friend, no friend in a friend's blast, and trips arrive. SORTIE_PERCENT says how
// much of the full trial to run: a million shots, 10,000 frags and 100,000 trips.
#include "protocol/codec/json_read.h"
#include "server/formats/world/units_file.h"
#include "tests/support/stage.h"

enum {
    SQUAD = 5,
    ROOM = 9,
    ROOMS = 3
};

static const char UNITS[] =
    "{\"weapons\": {\"shotgun\": {\"pellets\": 6, \"spread\": 22, \"range\": 5, \"reload\": 0.8},"
    "\"mg\": {\"spread\": 6, \"reload\": 0.1, \"magazine\": 40, \"range\": 9},"
    "\"long\": {\"range\": 14, \"reload\": 1.2, \"speed\": 90, \"burst\": 2}},"
    "\"units\": {\"point\": {\"weapon\": \"shotgun\", \"speed\": 4.2, \"radius\": 0.22},"
    "\"heavy\": {\"weapon\": \"mg\", \"speed\": 2.7, \"radius\": 0.35},"
    "\"sniper\": {\"weapon\": \"long\"}},"
    "\"squad\": [\"rifle\", \"point\", \"heavy\", \"sniper\", \"blade\"]}";

static int share_of(int full) {
    const char *percent = getenv("SORTIE_PERCENT");
    return full / 100 * (percent ? (int)strtol(percent, NULL, 10) : 1);
}

enum {
    UPSTAIRS = 2 * (ROOM + 1)
}; // the rooms past this column are a storey of their own

#define FOOT_OF_THE_STAIRS vec2(5.5f, 5.5f)
#define HEAD_OF_THE_STAIRS vec2(25.5f, 5.5f)

static void add(Level *level, const char *type, const char *name, Vec2 at, const char *key,
                const char *value) {
    assert_true(level_object_set(level_add_object(level, type, name, at, &(Error){0}), key, value,
                                 &(Error){0}));
}

// The walls between rooms get weak places and windows.
static void add_tactics(Level *level, int seed) {
    Rng rng = {(uint64_t)seed};
    for (int i = 0; i < level->width * level->height; i++) {
        Cell cell = {i % level->width, i / level->width};
        bool is_inside =
            cell.x > 0 && cell.y > 0 && cell.x < level->width - 1 && cell.y < level->height - 1;
        bool is_between = is_inside && cell.x != UPSTAIRS &&
                          (cell.x % (ROOM + 1) == 0) != (cell.y % (ROOM + 1) == 0);
        if (is_between && level->tiles[i] == TILE_WALL && rng_below(&rng, 4) == 0) {
            bool is_window = rng_below(&rng, 2);
            level->tiles[i] = is_window ? TILE_LOW : TILE_WALL;
            add(level, "breakable", "", cell_centre(cell), "by", is_window ? "hand" : "charge");
        }
    }
    add(level, "portal", "", FOOT_OF_THE_STAIRS, "arrival", "head");
    add(level, "portal", "", HEAD_OF_THE_STAIRS, "arrival", "foot");
    add(level, "spawn", "foot", vec2_add(FOOT_OF_THE_STAIRS, vec2(0, 2)), "about", "");
    add(level, "spawn", "head", vec2_add(HEAD_OF_THE_STAIRS, vec2(0, 2)), "about", "");
    add(level, "neutral", "", vec2(15.5f, 15.5f), "size", "2");
}

// Doors one wide on even seeds, and double doors on odd ones.
static Stage *open_building(int seed, Rules rules, bool has_tactics) {
    if (has_tactics) { // so that there is always someone to carry
        rules.revive_time = rules.wipe_return = 0;
    }
    Level level = level_of_rooms(ROOMS, ROOM, 1 + seed % 2, false, (uint64_t)seed);
    for (int i = 0; i < level.width * level.height; i++) {
        Cell cell = {i % level.width, i / level.width};
        level.tiles[i] = has_tactics && cell.x == UPSTAIRS ? TILE_WALL : level.tiles[i];
        if (level.tiles[i] == TILE_EMPTY &&
            (cell.x % (ROOM + 1) == 0 || cell.y % (ROOM + 1) == 0)) {
            level_add_object(&level, "door", "", cell_centre(cell), &(Error){0});
        }
    }
    if (has_tactics) {
        add_tactics(&level, seed);
    }
    Armoury *draft = ALLOC(Armoury, 1);
    Error error;
    json_t *units = json_parse(BYTES_OF(UNITS), &error);
    CHECK(units && units_read(units, draft, &error), "%s", error.text);
    Stage *stage = stage_open((StageDesc){.level = &level,
                                          .rotation = seed / 2 % 4,
                                          .split = seed % 5 == 4 ? 5 : 1,
                                          .seed = (uint64_t)seed,
                                          .rules = &rules,
                                          .draft = draft});
    inventory_set(&stage->goods, "frag", 99);
    inventory_set(&stage->goods, "flash", 99);
    inventory_set(&stage->goods, "smoke", 99);
    inventory_set(&stage->goods, "charge", 99);
    json_decref(units);
    free(draft);
    level_free(&level);
    return stage;
}

static Vec2 random_place(Stage *stage) {
    for (;;) {
        float x = rng_between(&stage->rng, 0, stage->extent.x);
        Vec2 at = vec2(x, rng_between(&stage->rng, 0, stage->extent.y));
        if (nav_fits(sim_nav(stage->sim), at)) {
            return at;
        }
    }
}

static Vec2 random_object(Stage *stage, FamilyId family) {
    for (;;) {
        const LevelObject *object =
            &stage->level.objects[rng_below(&stage->rng, stage->level.object_count)];
        if (object->family == family) {
            return object->at;
        }
    }
}

static Vec2 random_door(Stage *stage) {
    return random_object(stage, FAMILY_DOOR);
}

// After the six squads come five who have fallen, and then the neutrals, who follow the first.
static void add_the_helpless(Stage *stage) {
    SquadDesc fallen = {.soldier_count = SQUAD};
    for (int i = 0; i < SQUAD; i++) {
        fallen.soldiers[i] = (SoldierDesc){random_place(stage), .wounds = UINT16_MAX};
    }
    stage_add(stage, fallen);
    stage_step(stage);
    sim_follow(stage->sim, STAGE_SQUADS, 0);
}

static Order random_tactic(Stage *stage) {
    static const Order ORDERS[] = {{ORDER_PLANT, .item = "charge"},
                                   {ORDER_BREACH, .item = "charge"},
                                   {ORDER_BREACH, .item = "frag"},
                                   {ORDER_SMASH},
                                   {ORDER_CARRY},
                                   {ORDER_CARRY},
                                   {ORDER_DROP},
                                   {ORDER_PEEK},
                                   {ORDER_SUPPRESS},
                                   {ORDER_WATCH}};
    int choice = rng_below(&stage->rng, COUNT_OF(ORDERS));
    Order order = ORDERS[choice];
    order.vector = choice < 4                 ? random_object(stage, FAMILY_BREAKABLE)
                   : order.kind == ORDER_PEEK ? random_door(stage)
                                              : random_place(stage);
    order.subject =
        order.kind == ORDER_CARRY ? stage->bodies[6 * SQUAD + rng_below(&stage->rng, SQUAD)].id : 0;
    return order;
}

static Order random_order(Stage *stage, int squad) {
    static const Order ORDERS[] = {{ORDER_ATTACK_MOVE},
                                   {ORDER_ATTACK_MOVE},
                                   {ORDER_ATTACK},
                                   {ORDER_MOVE},
                                   {ORDER_STEER},
                                   {ORDER_HOLD},
                                   {ORDER_INTERACT_AT},
                                   {ORDER_BREACH, .item = "frag"},
                                   {ORDER_BREACH, .item = "flash"},
                                   {ORDER_THROW, .item = "smoke"},
                                   {ORDER_THROW, .item = "frag"},
                                   {ORDER_THROW, .item = "frag"},
                                   {ORDER_THROW, .item = "frag"}};
    Order order = ORDERS[rng_below(&stage->rng, COUNT_OF(ORDERS))];
    Vec2 somebody = stage->bodies[rng_below(&stage->rng, stage->soldier_count)].at;
    Vec2 way = vec2_compass(rng_below(&stage->rng, 16));
    order.vector =
        order.kind == ORDER_STEER                                       ? way
        : order.kind == ORDER_BREACH || order.kind == ORDER_INTERACT_AT ? random_door(stage)
        : order.kind == ORDER_THROW
            ? vec2_along(stage->bodies[squad * SQUAD].at, way, rng_between(&stage->rng, 0, 8))
            : somebody;
    return order;
}

typedef struct Tally {
    int shots, met, frags, caught;
    int holes, windows, carried, climbs;
} Tally;

static void count_tactics(const Stage *stage, Tally *tally) {
    tally->holes += stage->events[EVENT_DESTROYED];
    tally->windows += stage->events[EVENT_SMASHED];
    tally->carried += stage->events[EVENT_CARRIED];
    tally->climbs += stage->events[EVENT_TRAVELLED];
}

static void check_tactics(const Tally *tally) {
    print_message("with %d holes, %d windows, %d carried and %d climbs\n", tally->holes,
                  tally->windows, tally->carried, tally->climbs);
    assert_true(tally->holes > 0 && tally->windows > 0 && tally->carried > 0 && tally->climbs > 0);
}

// The referee fails it at a shot through a friend.
static void brawl(int seed, int seconds, bool has_tactics, Tally *tally) {
    Rules rules = rules_default();
    rules.soldier_hp = 20000; // so that they fight for a while
    Stage *stage = open_building(seed, rules, has_tactics);
    for (int squad = 0; squad < 6; squad++) {
        stage_add(stage, (SquadDesc){.team = squad % 2, .at = random_place(stage)});
    }
    if (has_tactics) {
        add_the_helpless(stage);
    }
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        if (tick % 12 == 0) {
            int squad = rng_below(&stage->rng, 6);
            stage_order(stage, squad, random_order(stage, squad));
        } else if (has_tactics && tick % 24 == 6) {
            int squad = rng_below(&stage->rng, 6);
            stage_order(stage, squad, random_tactic(stage));
        }
        stage_step(stage);
    }
    tally->shots += stage->events[EVENT_SHOT];
    tally->met += stage->bullets_into_friends;
    tally->frags += stage->frags;
    tally->caught += stage->friends_caught;
    count_tactics(stage, tally);
    stage_close(stage);
}

TEST(no_shot_goes_through_a_friend_and_no_friend_is_in_a_blast) {
    Tally tally = {0};
    for (int seed = 0; tally.shots < share_of(1000000) || tally.frags < share_of(10000); seed++) {
        brawl(seed, 90, seed % 4 < 3, &tally);
    }
    print_message("%d shots, none through a friend, and %d met one in flight, unhurt; %d frags, "
                  "%d friends within one\n",
                  tally.shots, tally.met, tally.frags, tally.caught);
    assert_true(tally.met * 1000 < tally.shots && tally.caught == 0);
    check_tactics(&tally);
}

// In each, a soldier who is safe in a doorway sets off to be safer, and meets enemies in its way.
TEST(going_round_an_enemy_does_not_lead_into_a_friends_blast) {
    Tally tally = {0};
    brawl(226, 70, false, &tally);
    brawl(257, 35, false, &tally);
    assert_true(tally.frags > 10 && tally.caught == 0);
}

// In this one, a charge opens the wall in the very tick of a frag beyond it.
TEST(a_wall_with_a_charge_on_it_is_no_shelter) {
    Tally tally = {0};
    brawl(80, 51, true, &tally);
    assert_true(tally.frags > 5 && tally.caught == 0);
}

static bool has_arrived(const Stage *stage, int squad, Vec2 goal) {
    bool someone_there = false;
    bool all_near = true;
    for (int i = squad * SQUAD; i < (squad + 1) * SQUAD; i++) {
        someone_there |= vec2_within(stage->bodies[i].at, goal, 1.5f);
        all_near &= vec2_within(stage->bodies[i].at, goal, 4.5f);
    }
    return someone_there && all_near;
}

typedef struct Traveller {
    Vec2 goal;
    int deadline, leaves; // ticks; the second is zero on the way
} Traveller;

static float by_corners(Vec2 from, Vec2 to) {
    return fabsf(to.x - from.x) + fabsf(to.y - from.y) + (float)ROOM;
}

// For the one who is farthest, since an errand may have taken some to the other storey.
static float walk_to_goal(const Stage *stage, int squad, Vec2 goal) {
    Vec2 stairs[] = {FOOT_OF_THE_STAIRS, HEAD_OF_THE_STAIRS};
    Vec2 to = stage_unturn(stage, goal);
    float longest = 0;
    for (int i = squad * SQUAD; i < (squad + 1) * SQUAD; i++) {
        Vec2 from = stage_unturn(stage, stage->bodies[i].at);
        bool is_up = from.x > UPSTAIRS;
        longest = float_max(longest,
                            is_up == (to.x > UPSTAIRS)
                                ? by_corners(from, to)
                                : by_corners(from, stairs[is_up]) + by_corners(stairs[!is_up], to));
    }
    return longest;
}

// Three times the walk from corner to corner for the slowest, and 20 s. On arriving it may shut a
// door or go on an errand, and it stands about for others to get past. Returns whether a trip has
// failed.
static bool guide(Stage *stage, int squad, Traveller *traveller, int *trips) {
    if (traveller->leaves == stage->ticks) {
        Vec2 goal = random_place(stage);
        float walk = walk_to_goal(stage, squad, goal);
        *traveller = (Traveller){goal, stage->ticks + ticks_from_seconds(20 + 3 * walk / 2.7f), -1};
        stage_move(stage, squad, goal);
    }
    bool is_late = traveller->leaves < 0 && stage->ticks > traveller->deadline;
    if (is_late) {
        print_message("%s tick %d: squad %d is not at (%.2f, %.2f):", stage->label, stage->ticks,
                      squad, traveller->goal.x, traveller->goal.y);
        for (const BodyReport *body = &stage->bodies[squad * SQUAD]; body->squad == squad; body++) {
            print_message(" (%.2f, %.2f) %s", body->at.x, body->at.y,
                          soldier_state_name(body->state));
        }
        print_message("\n");
    }
    if (is_late || (traveller->leaves < 0 && has_arrived(stage, squad, traveller->goal))) {
        ++*trips;
        traveller->leaves = stage->ticks + 1 + rng_below(&stage->rng, 3 * TICKS_PER_SECOND);
        Order next = {ORDER_INTERACT_AT, random_door(stage)};
        bool has_door = vec2_within(next.vector, traveller->goal, 8);
        stage_order(stage, squad,
                    has_door ? next : (Order){ORDER_THROW, traveller->goal, .item = "smoke"});
        if (rng_below(&stage->rng, 3) == 0) {
            stage_order(stage, squad, random_tactic(stage));
            traveller->leaves += 6 * TICKS_PER_SECOND;
        }
    }
    return is_late;
}

TEST(trips_arrive) {
    int trips = 0;
    int failed = 0;
    Tally tally = {0};
    for (int seed = 0; trips < share_of(100000); seed++) {
        Stage *stage = open_building(seed, rules_default(), true);
        Traveller travellers[6];
        for (int squad = 0; squad < COUNT_OF(travellers); squad++) {
            stage_add(stage, (SquadDesc){.at = random_place(stage)});
            travellers[squad] = (Traveller){.leaves = 1};
        }
        add_the_helpless(stage);
        for (int before = trips; trips < before + 100; stage_step(stage)) {
            for (int squad = 0; squad < COUNT_OF(travellers); squad++) {
                failed += guide(stage, squad, &travellers[squad], &trips);
            }
        }
        count_tactics(stage, &tally);
        stage_close(stage);
    }
    print_message("%d of %d trips arrived\n", trips - failed, trips);
    assert_true(failed <= trips / 10000);
    check_tactics(&tally);
}

RUN_TESTS(CASE(no_shot_goes_through_a_friend_and_no_friend_is_in_a_blast),
          CASE(a_wall_with_a_charge_on_it_is_no_shelter),
          CASE(going_round_an_enemy_does_not_lead_into_a_friends_blast), CASE(trips_arrive))
