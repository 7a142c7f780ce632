// What tactics are worth: bots that see only what a player sees raid seeded buildings. Each trial
// has 40 of them, or 200 when `./run promises` sets SORTIE_PERCENT.
#include "common/base/rng.h"
#include "tests/support/drill.h"

enum {
    WIDTH = 30,
    HEIGHT = 19,
    ROOMS = 6,
    MOST_SEEN = 16,
};

#define RULES_OF_A_RAID                                                                  \
    "'rules': {'wipe_return': 0, 'step_noise': 4, 'talk_noise': 7, 'notice_time': 1.2, " \
    "'clue_range': 6, 'alarm_time': 4, 'alarm_lasts': 600}"

static uint32_t seed_count(void) {
    return getenv("SORTIE_PERCENT") ? 200 : 40;
}

typedef struct Grid {
    char rows[(WIDTH + 1) * HEIGHT];
} Grid;

static void paint(Grid *grid, TileBox box, char tile) {
    for (int y = box.top; y <= box.bottom; y++) {
        memset(grid->rows + y * (WIDTH + 1) + box.left, tile, (size_t)(box.right - box.left) + 1);
    }
}

static Grid grid_of(char tile) {
    Grid grid = {0};
    paint(&grid, (TileBox){0, 0, WIDTH - 1, HEIGHT - 1}, tile);
    paint(&grid, (TileBox){WIDTH, 0, WIDTH, HEIGHT - 2}, '/');
    return grid;
}

static Vec2 place_in(Rng *rng, TileBox room) {
    float x = rng_between(rng, (float)room.left + 1, (float)room.right);
    return vec2(x, rng_between(rng, (float)room.top + 1, (float)room.bottom));
}

// A corridor from the west, with three rooms of unlike sizes on each side.
typedef struct Block {
    Grid grid;
    TileBox rooms[ROOMS];
    Vec2 doors[ROOMS];
    char objects[2048];
} Block;

static Block block_of(Rng *rng) {
    Block block = {grid_of('#')};
    paint(&block.grid, (TileBox){0, 8, WIDTH - 2, 10}, '.');
    for (int i = 0; i < ROOMS; i++) {
        int left = i < 2 ? 4 : block.rooms[i - 2].right + 2;
        int right = left + 4 + rng_below(rng, 3);
        int depth = 4 + rng_below(rng, 3);
        block.rooms[i] =
            i % 2 ? (TileBox){left, 12, right, 11 + depth} : (TileBox){left, 7 - depth, right, 6};
        Cell door = {left + 1 + rng_below(rng, right - left - 1), i % 2 ? 11 : 7};
        block.doors[i] = cell_centre(door);
        paint(&block.grid, block.rooms[i], '.');
        paint(&block.grid, (TileBox){door.x, door.y, door.x, door.y}, '+');
    }
    return block;
}

static void add(Block *block, const char *type, Vec2 at, const char *rest) {
    size_t length = strlen(block->objects);
    snprintf(block->objects + length, sizeof block->objects - length,
             "%s{'type': '%s', 'at': [%g, %g]%s}", length ? "," : "", type, at.x, at.y, rest);
}

static bool has_orders(const Drill *drill) {
    SquadPlan plan;
    return sim_list_orders(drill->sim, 0, plan.orders) > 0;
}

// Until it has done as it was told, and has dealt with whoever it then sees.
static void see_through(Drill *drill) {
    ViewEntity seen[MOST_SEEN];
    for (int turn = 0; turn < 120 && drill_health(drill, 0) > 0; turn++) {
        drill_run(drill, 0.25f);
        if (has_orders(drill)) {
            continue;
        }
        if (drill_enemies_seen(drill, 0, seen, MOST_SEEN) == 0) {
            return;
        }
        drill_order(drill, 0, "{'order': 'attack', 'id': %u}", view_entity_id(seen));
    }
}

static bool is_in(TileBox room, Vec2 at) {
    return box_within(box_of_tiles(room, 1), at, 0.01f);
}

static bool hears_anyone_in(const Drill *drill, TileBox room) {
    Contacts contacts = drill_contacts(drill, 0);
    bool hears = false;
    for (int i = 0; i < contacts.count; i++) {
        hears |= contacts.all[i].kind == CONTACT_VOICE &&
                 is_in((TileBox){room.left + 1, room.top + 1, room.right - 1, room.bottom - 1},
                       contacts.all[i].at);
    }
    return hears;
}

// It looks under the door, unless it has heard enough.
static bool scout(Drill *drill, const Block *block, int room) {
    if (hears_anyone_in(drill, block->rooms[room])) {
        return true;
    }
    drill_order(drill, 0, "{'order': 'peek', 'at': [%g, %g]}", block->doors[room].x,
                block->doors[room].y);
    bool peeks = false;
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND && !peeks && (tick == 0 || has_orders(drill));
         tick++) {
        drill_step(drill);
        for (int rank = 0; rank < 5; rank++) {
            peeks |= drill_entity(drill, 0, rank).stance & STANCE_PEEKING;
        }
    }
    ViewEntity seen[MOST_SEEN];
    bool is_held = false;
    for (int i = int_min(drill_enemies_seen(drill, 0, seen, MOST_SEEN), MOST_SEEN) - 1; i >= 0;
         i--) {
        is_held |= is_in(block->rooms[room], view_entity_position(&seen[i]));
    }
    return is_held;
}

// It stacks quietly, and runs only once the door opens.
static void rush(Drill *drill, Vec2 door) {
    drill_order(drill, 0, "{'order': 'breach', 'at': [%g, %g]}", door.x, door.y);
    int doors = drill->events[EVENT_DOOR];
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND && drill->events[EVENT_DOOR] == doors; tick++) {
        drill_step(drill);
    }
    drill_order(drill, 0, "{'order': 'pace', 'mode': 'run'}");
    see_through(drill);
}

// Room by room. Blind, it flashes each while it has any; scouting, only those that are held.
static void raid(Drill *drill, const Block *block, bool scouts, bool creeps) {
    for (int room = 0; room < ROOMS && drill_health(drill, 0) > 0; room++) {
        drill_order(drill, 0, "{'order': 'pace', 'mode': '%s'}", creeps ? "quiet" : "run");
        bool may_be_held = !scouts || scout(drill, block, room);
        bool flashes = may_be_held && drill_count(drill, 0, "flash") > 0;
        if (creeps && may_be_held) {
            rush(drill, block->doors[room]);
            continue;
        }
        drill_order(drill, 0, "{'order': 'breach', 'at': [%g, %g]%s}", block->doors[room].x,
                    block->doors[room].y, flashes ? ", 'item': 'flash'" : "");
        see_through(drill);
    }
}

static bool is_cleared(const Drill *drill, int camps) {
    int left = 0;
    for (int camp = 1; camp <= camps; camp++) {
        left += drill_health(drill, camp);
    }
    return left == 0;
}

TEST(peeking_and_listening_halve_the_cost_of_a_building) {
    int lost[2] = {0};
    int cleared[2] = {0};
    for (uint32_t i = 0; i < 2 * seed_count(); i++) {
        Rng rng = {i / 2};
        Block block = block_of(&rng);
        int first = rng_below(&rng, ROOMS);
        add(&block, "hostile", place_in(&rng, block.rooms[first]), ", 'size': 4");
        add(&block, "hostile",
            place_in(&rng, block.rooms[(first + 1 + rng_below(&rng, ROOMS - 1)) % ROOMS]),
            ", 'size': 4");
        Drill *drill = drill_open(block.grid.rows,
                                  "'squads': [{'at': [1.5, 9.5], 'inventory': {'flash': 2}}], "
                                  "'rules': {'wipe_return': 0, 'talk_noise': 7}, 'objects': [%s]",
                                  block.objects);
        drill_restart(drill, i / 2);
        raid(drill, &block, i % 2, false);
        lost[i % 2] += drill->damage[0];
        cleared[i % 2] += is_cleared(drill, 2);
        drill_close(drill);
    }
    print_message("Blind it loses %d hp and clears %d of %u; scouting, %d hp and %d\n",
                  lost[0] / (int)seed_count(), cleared[0], seed_count(),
                  lost[1] / (int)seed_count(), cleared[1]);
    assert_true(2 * lost[1] <= lost[0] && cleared[1] >= cleared[0]);
}

// Four face the door of a room, whose far wall is weak.
TEST(a_wall_behind_a_held_door_costs_half_as_much_as_the_door) {
    int lost[2] = {0};
    int cleared[2] = {0};
    for (uint32_t i = 0; i < 2 * seed_count(); i++) {
        Rng rng = {i / 2};
        TileBox room = {8, 5, 12 + rng_below(&rng, 4), 8 + rng_below(&rng, 4)};
        Vec2 ways[2] = {{7.5f, 6.5f + (float)rng_below(&rng, room.bottom - 6)},
                        {(float)room.right + 1.5f}};
        ways[1].y = 6.5f + (float)rng_below(&rng, room.bottom - 6);
        Grid grid = grid_of('.');
        paint(&grid, (TileBox){7, 4, room.right + 1, room.bottom + 1}, '#');
        paint(&grid, room, '.');
        paint(&grid, (TileBox){room.right + 1, 5, room.right + 1, room.bottom}, '%');
        paint(&grid, (TileBox){7, (int)ways[0].y, 7, (int)ways[0].y}, '+');
        Vec2 camp = place_in(&rng, (TileBox){10, 5, room.right, room.bottom});
        Drill *drill = drill_open(
            grid.rows,
            "'squads': [{'at': [2.5, 7], 'inventory': {'charge': 1}}], 'rules': {'wipe_return': "
            "0}, 'objects': [{'type': 'hostile', 'at': [%g, %g], 'size': 4, 'facing': 'west'}]",
            camp.x, camp.y);
        drill_restart(drill, i / 2);
        drill_order(drill, 0, "{'order': 'breach', 'at': [%g, %g]%s}", ways[i % 2].x, ways[i % 2].y,
                    i % 2 ? ", 'item': 'charge'" : "");
        see_through(drill);
        lost[i % 2] += drill->damage[0];
        cleared[i % 2] += is_cleared(drill, 1);
        drill_close(drill);
    }
    print_message("By the door it loses %d hp and clears %d of %u; by the wall, %d hp and %d\n",
                  lost[0] / (int)seed_count(), cleared[0], seed_count(),
                  lost[1] / (int)seed_count(), cleared[1]);
    assert_true(2 * lost[1] <= lost[0] && cleared[1] >= cleared[0]);
}

// Four rooms have a guard or two, and three have a lamp. The quiet bot creeps, and has hushed guns.
TEST(a_quiet_raid_by_night_mostly_raises_no_alarm_and_a_loud_one_does) {
    int unheard[2] = {0};
    for (uint32_t i = 0; i < 2 * seed_count(); i++) {
        Rng rng = {i / 2};
        Block block = block_of(&rng);
        add(&block, "dark", vec2(1, 1), "");
        for (int n = 0, first = rng_below(&rng, ROOMS); n < 4; n++) {
            add(&block, "hostile", place_in(&rng, block.rooms[(first + n) % ROOMS]),
                rng_below(&rng, 2) ? ", 'size': 1" : ", 'size': 2");
            add(&block, "prop", place_in(&rng, block.rooms[(first + 2 + n) % ROOMS]),
                n < 3 ? ", 'light': 4, 'solid': false" : ", 'solid': false");
        }
        Drill *drill = drill_open(
            block.grid.rows,
            "'squads': [{'at': [1.5, 9.5], 'inventory': {'flash': %d}}], " RULES_OF_A_RAID
            ", 'units': {'weapons': {'hushed': {'noise': 3}}, 'units': {'sneak': {'weapon': "
            "'hushed'}}%s}, 'objects': [%s]",
            i % 2 ? 0 : 2, i % 2 ? ", 'squad': ['sneak', 'sneak', 'sneak', 'sneak', 'blade']" : "",
            block.objects);
        drill_restart(drill, i / 2);
        raid(drill, &block, i % 2, i % 2);
        unheard[i % 2] += is_cleared(drill, 4) && drill->events[EVENT_ALARM] == 0;
        drill_close(drill);
    }
    print_message("Of %u buildings, %d are cleared loudly with no alarm, and %d quietly\n",
                  seed_count(), unheard[0], unheard[1]);
    assert_true(3 * unheard[0] < unheard[1]);
    assert_true(seed_count() < 200 || (10 * unheard[0] < 200 && 2 * unheard[1] > 200));
}

RUN_TESTS(CASE(peeking_and_listening_halve_the_cost_of_a_building),
          CASE(a_wall_behind_a_held_door_costs_half_as_much_as_the_door),
          CASE(a_quiet_raid_by_night_mostly_raises_no_alarm_and_a_loud_one_does))
