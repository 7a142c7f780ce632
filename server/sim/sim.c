// Making a Sim, and reading it from outside.
#include "common/base/alloc.h"
#include "common/base/hash.h"
#include "server/sim/ai/paths.h"
#include "server/sim/camps.h"
#include "server/sim/objects.h"
#include "server/sim/reach.h"
#include "server/sim/squads.h"
#include "server/sim/targets.h"

#define GRID_CELL 4.0f

static void bake_navigation(Sim *sim, const Level *level) {
    int count;
    Obstacle *obstacles = reach_list_bodies(level, &count);
    for (int i = 0; i < sim->target_count; i++) {
        obstacles[count++] = (Obstacle){{sim->targets[i].home, sim->rules.target_radius}, true};
    }
    sim->nav = nav_bake(&sim->map, sim->rules.soldier_radius, obstacles, count);
    free(obstacles);
}

static void allocate_pools(Sim *sim, const Level *level) {
    for (int i = 0; i < level->object_count; i++) {
        sim->target_count += level->objects[i].family == FAMILY_TARGET;
    }
    int soldiers = sim->max_soldiers;
    sim->bodies = ALLOC(Body, soldiers + sim->target_count);
    sim->soldiers = ALLOC(Soldier, soldiers);
    sim->routes = ALLOC(Route, soldiers);
    sim->targets = ALLOC(Target, sim->target_count);
    sim->squads = ALLOC(Squad, sim->max_squads + sim->camp_count);
    sim->squad_numbers = ALLOC(int, sim->max_squads + sim->camp_count);
    sim->requests = ALLOC(Request, sim_max_requests(sim->max_squads));
    sim->blows = ALLOC(Blow, soldiers);
    sim->bullets = ALLOC(Bullet, soldiers * BULLETS_PER_SOLDIER);
    for (int side = 0; side < COUNT_OF(sim->side_grids); side++) {
        sim->side_grids[side] = pointgrid_make(tilemap_extent(&sim->map), GRID_CELL, soldiers);
    }
    sim->soldier_grid = pointgrid_make(tilemap_extent(&sim->map), GRID_CELL, soldiers);
    sim->target_grid = pointgrid_make(tilemap_extent(&sim->map), GRID_CELL, sim->target_count);
    // The most that one tick can give: every bullet hits, every soldier attacks, dies, returns and
    // reports, every target dies and returns, and every input and queued order is rejected.
    sim->max_events = soldiers * (BULLETS_PER_SOLDIER + 8) + 2 * sim->target_count +
                      MAX_TICK_INPUTS + sim->max_squads * MAX_QUEUED_ORDERS;
    sim->events = ALLOC(Event, sim->max_events);
}

Sim *sim_create(const SimDesc *desc, Error *error) {
    const Level *level = desc->level;
    Sim *sim = ALLOC(Sim, 1);
    sim->rules = desc->rules;
    sim->seed = desc->seed;
    sim->tick = desc->tick;
    sim->max_squads = desc->max_squads;
    sim->max_soldiers =
        desc->max_soldiers ? desc->max_soldiers : desc->max_squads * DEFAULT_SQUAD_SOLDIERS;
    sim->max_soldiers += desc->is_peaceful ? 0 : camps_survey(sim, level);
    sim->map = tilemap_make(level->width, level->height, level->tile_size, level->tiles);
    tilemap_find_ledges(&sim->map, level->heights);
    allocate_pools(sim, level);
    targets_place(sim, level);
    objects_place(sim, level);
    bake_navigation(sim, level);
    if (sim->nav.regions.count == 0) {
        error_format(error, "%s: there is no floor where a soldier fits", level->name);
        sim_destroy(sim);
        return NULL;
    }
    paths_open(sim);
    sim->passages = ALLOC(Passage, sim->nav.passages.count);
    squads_find_spawns(sim);
    return sim;
}

void sim_join_world(Sim *sim, Tick tick, const Flags *flags) {
    sim->tick = tick;
    sim->flags = flags;
}

void sim_destroy(Sim *sim) {
    if (!sim) {
        return;
    }
    paths_close(sim);
    pointgrid_free(&sim->side_grids[0]);
    pointgrid_free(&sim->side_grids[1]);
    nav_free(&sim->nav);
    tilemap_free(&sim->map);
    pointgrid_free(&sim->soldier_grid);
    pointgrid_free(&sim->target_grid);
    objects_free(sim);
    FREE_ALL(sim->bodies, sim->soldiers, sim->routes, sim->targets, sim->squads, sim->squad_numbers,
             sim->spawns, sim->bullets, sim->blows, sim->passages, sim->events, sim->requests,
             sim->camps, sim);
}

const Request *sim_requests(const Sim *sim, int *count) {
    *count = sim->request_count;
    return sim->requests;
}

const Level *sim_level(const Sim *sim) {
    return &sim->level;
}

const Event *sim_events(const Sim *sim, int *count) {
    *count = sim->event_count;
    return sim->events;
}

int sim_max_events(const Sim *sim) {
    return sim->max_events;
}

Tick sim_tick(const Sim *sim) {
    return sim->tick;
}

const Rules *sim_rules(const Sim *sim) {
    return &sim->rules;
}

const Nav *sim_nav(const Sim *sim) {
    return &sim->nav;
}

Vec2 sim_next_spawn(const Sim *sim) {
    return sim->spawns[sim->next_spawn];
}

int64_t sim_search_work(const Sim *sim) {
    return sim->planner.work_done;
}

static uint64_t hash_body(uint64_t hash, const Body *body) {
    hash = hash_vec2(hash_vec2(hash, body->at), body->velocity);
    return hash_int(hash_int(hash_int(hash, body->hp), body->kind), body->generation);
}

static uint64_t hash_soldier(uint64_t hash, const Soldier *soldier) {
    hash =
        hash_vec2(hash_vec2(hash_vec2(hash, soldier->facing), soldier->post), soldier->walk.goal);
    hash = hash_int(hash_int(hash, soldier->squad), (int)soldier->walk.motion);
    return hash_word(hash_int(hash, soldier->weapon.forbidden), (uint32_t)soldier->weapon.ready);
}

uint64_t sim_hash(const Sim *sim) {
    uint64_t hash = hash_word(hash_word(HASH_START, sim->tick), (uint32_t)sim->seed);
    for (int i = 0; i < sim->soldier_top; i++) {
        hash = hash_soldier(hash_body(hash, &sim->bodies[i]), &sim->soldiers[i]);
    }
    for (int i = 0; i < sim->target_count; i++) {
        hash = hash_body(hash, &sim->bodies[sim->max_soldiers + i]);
    }
    for (int i = 0; i < sim->bullet_count; i++) {
        hash = hash_vec2(hash_vec2(hash, sim->bullets[i].at), sim->bullets[i].direction);
    }
    return hash;
}

bool sim_next_body(const Sim *sim, int *cursor, BodyReport *report) {
    int end = sim->max_soldiers + sim->target_count;
    while (*cursor < end && sim->bodies[*cursor].kind == KIND_NONE) {
        ++*cursor;
    }
    if (*cursor >= end) {
        return false;
    }
    int index = (*cursor)++;
    const Body *body = &sim->bodies[index];
    *report = (BodyReport){.id = body_id(sim, index),
                           .kind = body->kind,
                           .team = -1,
                           .squad = -1,
                           .at = body->at,
                           .hp = body->hp};
    if (body_is_soldier(sim, index)) {
        report->team = body->team;
        report->squad = sim->soldiers[index].squad;
        report->facing = sim->soldiers[index].facing;
        report->state = soldier_state(sim, index);
        report->holding = sim->soldiers[index].weapon.holding;
    }
    return true;
}

bool sim_report_soldier(const Sim *sim, int squad, int rank, BodyReport *report) {
    int cursor = rank < sim->squads[squad].count ? sim->squads[squad].soldiers[rank] : NOBODY;
    return cursor != NOBODY && sim_next_body(sim, &cursor, report);
}
