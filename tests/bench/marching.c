// What a soldier on the march costs, beside an agent of DetourCrowd.
#include "common/base/pointgrid.h"
#include "common/map/raycast.h"
#include "tests/bench/bench.h"
#include "tests/bench/peers/peers.h"
#include "tests/support/stage.h"

#include <string.h>

enum {
    PITCH = 16,
    SLOW_TICKS = 3, // to each update of DetourCrowd at 10 Hz
    NEAREST_GOAL = 10,
    FARTHEST_GOAL = 40,
    PATIENCE_TICKS = 120 * TICKS_PER_SECOND,
};

// The clock stops when this share has arrived, so that it times a crowd that is walking.
#define TIMED_SHARE 0.5

typedef struct Walker {
    Vec2 start, goal;
    bool has_arrived;
} Walker;

typedef struct March {
    Level level;
    Tilemap map;
    Sim *sim;
    Detour *detour;
    int count, squad_size;
    int ticks_a_step;
    bool goes_to_the_end; // and not only as far as is timed
    Walker *walkers;
} March;

typedef struct Outcome {
    double cost;    // microseconds for one tick of one who is on the way
    double late;    // per cent that never arrived
    double seconds; // the mean, of those who did
    double overlap; // of one who is on the way with the nearest other, in per cent of its width
} Outcome;

// One of the two that are compared.
typedef struct Mover {
    void (*send_all)(March *march);
    void (*step)(March *march);
    Vec2 (*find)(March *march, int walker);
    void (*on_arrival)(Detour *detour, int walker); // or NULL
} Mover;

Level bench_rooms(int rooms) {
    Level whole = level_of_rooms(rooms, PITCH - 1, 2, false, 1);
    Level level = {.name = "rooms"};
    assert_true(level_set_size(&level, rooms * PITCH, rooms * PITCH, 1, &(Error){0}));
    for (int y = 0; y < level.height; y++) { // the map's edge serves for the last wall
        memcpy(&level.tiles[y * level.width], &whole.tiles[y * whole.width], (size_t)level.width);
    }
    level_free(&whole);
    return level;
}

static Vec2 place_around(Rng *rng, const Sim *sim, Vec2 centre, float nearest, float farthest) {
    for (;;) {
        float x = centre.x + rng_between(rng, -farthest, farthest);
        Vec2 at = vec2(x, centre.y + rng_between(rng, -farthest, farthest));
        if (nav_fits(sim_nav(sim), at) && vec2_within(at, centre, farthest) &&
            !vec2_within(at, centre, nearest)) {
            return at;
        }
    }
}

static Vec2 find_soldier(March *march, int walker) {
    BodyReport body;
    assert_true(sim_report_soldier(march->sim, walker / march->squad_size,
                                   walker % march->squad_size, &body));
    return body.at;
}

static March march_open(int rooms, int count, int squad_size) {
    March march = {bench_rooms(rooms), .count = count, .squad_size = squad_size,
                   .walkers = ALLOC(Walker, count)};
    march.map = tilemap_make(march.level.width, march.level.height, 1, march.level.tiles);
    march.sim = sim_create(&(SimDesc){&march.level, rules_default(),
                                      .max_squads = count / squad_size, .max_soldiers = count},
                           &(Error){0});
    Rng rng = {1};
    float half = (float)march.level.width / 2;
    for (int first = 0; first < count; first += squad_size) {
        Vec2 at = place_around(&rng, march.sim, vec2(half, half), 0, 2 * half);
        Vec2 goal = place_around(&rng, march.sim, at, NEAREST_GOAL, FARTHEST_GOAL);
        SquadDesc squad = {.soldier_count = squad_size == 1,
                           .at = at,
                           .soldiers = {{at, "rifle"}},
                           .gathers = true};
        assert_true(sim_add_squad(march.sim, first / squad_size, &squad));
        for (int i = first; i < first + squad_size; i++) {
            march.walkers[i] = (Walker){find_soldier(&march, i), goal};
        }
    }
    return march;
}

static void march_close(March *march) {
    sim_destroy(march->sim);
    tilemap_free(&march->map);
    level_free(&march->level);
    free(march->walkers);
}

static void send_squads(March *march) {
    for (int i = 0; i < march->count; i += march->squad_size) {
        sim_apply(march->sim, &(Input){INPUT_ORDER, (uint32_t)(i / march->squad_size),
                                       .order = {ORDER_MOVE, march->walkers[i].goal}});
    }
}

static void step_sim(March *march) {
    sim_step(march->sim, NULL, 0);
}

static void send_agents(March *march) {
    for (int i = 0; i < march->count; i++) {
        detour_send(march->detour, i,
                    (PeerPoint){march->walkers[i].goal.x, march->walkers[i].goal.y});
    }
}

static void step_crowd(March *march) {
    detour_step(march->detour, (float)march->ticks_a_step * TICK_SECONDS);
}

static Vec2 find_agent(March *march, int walker) {
    PeerPoint at = detour_position(march->detour, walker);
    return vec2(at.x, at.y);
}

// Five cannot stand on one spot, nor one on a goal that another has taken, so each is given room.
// None counts from behind a wall.
static int count_arrivals(March *march, const Mover *mover) {
    int arrivals = 0;
    for (int i = 0; i < march->count; i++) {
        Walker *walker = &march->walkers[i];
        Vec2 at = walker->has_arrived ? walker->goal : mover->find(march, i);
        if (!walker->has_arrived &&
            vec2_within(at, walker->goal, march->squad_size == 1 ? 1.5f : 4) &&
            raycast_clear(&march->map, at, walker->goal)) {
            walker->has_arrived = true;
            arrivals++;
            if (mover->on_arrival) {
                mover->on_arrival(march->detour, i);
            }
        }
    }
    return arrivals;
}

// The sum over those who are on the way, as a share of a body's width.
static double add_up_overlap(March *march, const Mover *mover) {
    float width = 2 * sim_rules(march->sim)->soldier_radius;
    PointGrid grid = pointgrid_make(tilemap_extent(&march->map), 4, march->count);
    for (int i = 0; i < march->count; i++) {
        if (!march->walkers[i].has_arrived) {
            pointgrid_add(&grid, mover->find(march, i), i);
        }
    }
    pointgrid_sort(&grid);
    double sum = 0;
    for (const GridPoint *point = grid.added; point < grid.added + grid.count; point++) {
        float nearest = width;
        Nearby near = pointgrid_near(&grid, point->at, width);
        for (int i; nearby_next(&near, &i);) {
            nearest = i == point->index
                          ? nearest
                          : float_min(nearest, vec2_distance(point->at, mover->find(march, i)));
        }
        sum += 1 - nearest / width;
    }
    pointgrid_free(&grid);
    return sum;
}

static Outcome run(March *march, const Mover *mover) {
    for (int i = 0; i < march->count; i++) {
        march->walkers[i].has_arrived = false;
    }
    Micros spent = -clock_cpu();
    mover->send_all(march);
    spent += clock_cpu();
    Outcome sums = {0};
    double updates = 0;
    double samples = 0;
    int walking = march->count;
    for (int tick = march->ticks_a_step;
         tick <= PATIENCE_TICKS &&
         walking > (march->goes_to_the_end ? 0 : march->count * (1 - TIMED_SHARE));
         tick += march->ticks_a_step) {
        Micros start = clock_cpu();
        mover->step(march);
        if (walking > march->count * (1 - TIMED_SHARE)) {
            spent += clock_cpu() - start;
            updates += walking * march->ticks_a_step;
        }
        if (march->goes_to_the_end && tick % TICKS_PER_SECOND == 0) {
            sums.overlap += add_up_overlap(march, mover);
            samples += walking;
        }
        int arrivals = count_arrivals(march, mover);
        sums.seconds += (double)arrivals * tick / TICKS_PER_SECOND;
        walking -= arrivals;
    }
    return (Outcome){(double)spent / updates, 100.0 * walking / march->count,
                     sums.seconds / (march->count - walking),
                     100 * sums.overlap / fmax(samples, 1)};
}

static Outcome run_soldiers(March *march) {
    march->ticks_a_step = 1;
    return run(march, &(Mover){send_squads, step_sim, find_soldier});
}

static Outcome run_agents(March *march, int ticks_a_step) {
    march->ticks_a_step = ticks_a_step;
    const Rules *rules = sim_rules(march->sim);
    march->detour =
        detour_create((PeerGrid){march->level.width, march->level.height, march->level.tiles},
                      rules->soldier_radius, rules->soldier_speed, march->count);
    for (int i = 0; i < march->count; i++) {
        detour_add(march->detour,
                   (PeerPoint){march->walkers[i].start.x, march->walkers[i].start.y});
    }
    Outcome outcome = run(march, &(Mover){send_agents, step_crowd, find_agent, detour_remove});
    detour_destroy(march->detour);
    return outcome;
}

static Outcome later_but_cheapest(Outcome earlier, Outcome later) {
    later.cost = fmin(earlier.cost, later.cost);
    return later;
}

static void compare(Table *table, int count, int squad_size) {
    Outcome ours = {INFINITY};
    Outcome theirs = {INFINITY};
    Outcome slow = {INFINITY};
    for (int round = 1; round <= BEST_OF; round++) {
        March march = march_open(16, count, squad_size);
        march.goes_to_the_end = round == BEST_OF;
        ours = later_but_cheapest(ours, run_soldiers(&march));
        theirs = later_but_cheapest(theirs, run_agents(&march, 1));
        slow = later_but_cheapest(slow, run_agents(&march, SLOW_TICKS));
        march_close(&march);
    }
    char what[96];
    snprintf(what, sizeof what, "a soldier's tick, %d %s, beside DetourCrowd", count,
             squad_size == 1 ? "one by one" : "in squads");
    table_add_target(table, what, ours.cost, theirs.cost, "us", 1 / 15.0);
    snprintf(what, sizeof what, "  never arriving (DetourCrowd: %.2f%%)", theirs.late);
    table_add_limit(table, what, ours.late, 0.1, "%");
    table_add(table, "  time to arrive", ours.seconds, theirs.seconds, "s");
    table_add(table, "  overlap", ours.overlap, theirs.overlap, "%");
    table_add(table, "  beside DetourCrowd at 10 Hz", ours.cost, slow.cost, "us");
    table_add(table, "    time to arrive", ours.seconds, slow.seconds, "s");
    table_add(table, "    overlap", ours.overlap, slow.overlap, "%");
}

static double cost_in_squads(int rooms, int count) {
    March march = march_open(rooms, count, DEFAULT_SQUAD_SOLDIERS);
    double cost = run_soldiers(&march).cost;
    march_close(&march);
    return cost;
}

void bench_marching(Table *table) {
    compare(table, 1000, DEFAULT_SQUAD_SOLDIERS);
    compare(table, 5000, DEFAULT_SQUAD_SOLDIERS);
    compare(table, 1000, 1);
    compare(table, 5000, 1);
    double many = INFINITY;
    double few = INFINITY;
    for (int round = 0; round < BEST_OF; round++) {
        many = fmin(many, cost_in_squads(51, 10160));
        few = fmin(few, cost_in_squads(16, 1000));
    }
    table_add_target(table, "a soldier's tick, 10,160 beside 1,000 at equal density", many, few,
                     "us", 1.5);
}
