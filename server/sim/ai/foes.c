#include "server/sim/ai/foes.h"

#include "common/map/raycast.h"
#include "server/sim/fog.h"

typedef struct Ranking {
    Foes foes;
    float costs[MAX_FOES];
    bool heeds_walls;
} Ranking;

static inline bool is_enemy(const Sim *sim, int soldier, int body) {
    return body_is_alive(sim, body) &&
           sides_are_enemies(sim->bodies[body].team, sim->bodies[soldier].team) &&
           fog_shows(sim, sim->soldiers[soldier].squad, body);
}

static inline void rank(Ranking *ranking, int body, float cost) {
    Foes *foes = &ranking->foes;
    if (foes->count == MAX_FOES && cost >= ranking->costs[MAX_FOES - 1]) {
        return;
    }
    int place = foes->count < MAX_FOES ? foes->count++ : MAX_FOES - 1;
    for (; place > 0 && cost < ranking->costs[place - 1]; place--) {
        foes->bodies[place] = foes->bodies[place - 1];
        ranking->costs[place] = ranking->costs[place - 1];
    }
    foes->bodies[place] = body;
    ranking->costs[place] = cost;
}

static void rank_nearby(const Sim *sim, int soldier, const PointGrid *grid, int quarry,
                        Ranking *ranking) {
    const Body *self = &sim->bodies[soldier];
    const Weapon *weapon = &sim->soldiers[soldier].weapon;
    float range = fighting_range(sim, soldier);
    float sight = range + sim->rules.engage_leash;
    Nearby near = pointgrid_near(grid, self->at, sight);
    for (int i; nearby_next(&near, &i);) {
        bool is_nobodys = sim->bodies[i].kind == KIND_OBJECT && sim->bodies[i].team == TARGET_TEAM;
        if (i == quarry || is_nobodys || !is_enemy(sim, soldier, i) ||
            !vec2_within(self->at, sim->bodies[i].at, sight)) {
            continue;
        }
        float cost = vec2_distance(self->at, sim->bodies[i].at);
        if (i == weapon->foe && weapon->holding == HOLD_NONE) {
            cost = 0;
        } else if (ranking->heeds_walls && cost <= range &&
                   !sight_is_clear(sim, self->at, sim->bodies[i].at)) {
            cost += 2 * sight;
        }
        rank(ranking, i, cost + (foes_is_harmless(sim, i) ? sight : 0));
    }
}

Foes foes_of(const Sim *sim, int soldier, bool heeds_walls) {
    Ranking ranking = {.heeds_walls = heeds_walls};
    const Task *task = task_of(sim, soldier);
    int team = sim->bodies[soldier].team;
    int quarry = task && is_enemy(sim, soldier, task->quarry) ? task->quarry : NOBODY;
    if (quarry != NOBODY) {
        rank(&ranking, quarry, -1);
    }
    if (sim->age >= sim->soldiers[soldier].busy_until) {
        rank_nearby(sim, soldier, &sim->grids.targets, quarry, &ranking);
    }
    for (int side = 0; side < COUNT_OF(sim->grids.sides); side++) {
        if (enemies_on_side(sim, team, side)) {
            rank_nearby(sim, soldier, &sim->grids.sides[side], quarry, &ranking);
        }
    }
    return ranking.foes;
}

static void rank_around(const Sim *sim, int soldier, const PointGrid *grid, Circle area,
                        Ranking *ranking) {
    Nearby near = pointgrid_near(grid, area.at, area.radius);
    for (int i; nearby_next(&near, &i);) {
        if (is_enemy(sim, soldier, i) && vec2_within(area.at, sim->bodies[i].at, area.radius)) {
            rank(ranking, i, vec2_distance_squared(area.at, sim->bodies[i].at));
        }
    }
}

int foes_nearest(const Sim *sim, int squad, Circle area) {
    Ranking ranking = {0};
    int soldier = sim->squads[squad]->soldiers[0];
    rank_around(sim, soldier, &sim->grids.targets, area, &ranking);
    for (int side = 0; side < COUNT_OF(sim->grids.sides); side++) {
        if (enemies_on_side(sim, sim->bodies[soldier].team, side)) {
            rank_around(sim, soldier, &sim->grids.sides[side], area, &ranking);
        }
    }
    return ranking.foes.count ? ranking.foes.bodies[0] : NOBODY;
}
