#include "server/sim/views.h"

#include "common/base/alloc.h"
#include "server/sim/fog.h"
#include "server/sim/squads.h"

#include <string.h>

#define SHARED_CIRCLE 5.0f // soldiers this close together are covered by one, slightly larger
#define DRAW_IN 0.85f

Viewer viewer_make(const Sim *sim) {
    int bodies = sim->max_soldiers + sim->target_count;
    return (Viewer){.sim = sim,
                    .capacity = bodies,
                    .everything.entities = ALLOC(ViewEntity, bodies),
                    .places = ALLOC(int, bodies),
                    .marks = ALLOC(uint64_t, bodies / 64 + 1)};
}

void viewer_free(Viewer *viewer) {
    free(viewer->everything.entities);
    free(viewer->places);
    free(viewer->marks);
    *viewer = (Viewer){0};
}

static void publish(Viewer *viewer, int index) {
    const Sim *sim = viewer->sim;
    const Body *body = &sim->bodies[index];
    ViewEntity entity = {.slot = (uint32_t)index + 1,
                         .tick = sim->tick,
                         .x = int_clamp(position_to_steps(body->at.x), 0, MAX_POSITION),
                         .y = int_clamp(position_to_steps(body->at.y), 0, MAX_POSITION),
                         .hp = (uint16_t)body->hp,
                         .jumps = body->jumps,
                         .kind = body->kind,
                         .generation = body->generation};
    if (body_is_soldier(sim, index)) {
        entity.facing = vec2_to_angle256(sim->soldiers[index].facing);
        entity.team = body->team;
        entity.squad = (uint16_t)sim->soldiers[index].squad;
        entity.leader = squad_leader(sim, squad_of(sim, index)) == index;
    }
    viewer->places[index] = viewer->everything.count;
    viewer->everything.entities[viewer->everything.count++] = entity;
}

void viewer_refresh(Viewer *viewer) {
    const Sim *sim = viewer->sim;
    viewer->everything.tick = sim->tick;
    viewer->everything.count = 0;
    for (int i = 0; i < sim->soldier_top; i++) {
        if (sim->bodies[i].kind != KIND_NONE) {
            publish(viewer, i);
        }
    }
    for (int i = 0; i < sim->target_count; i++) {
        publish(viewer, sim->max_soldiers + i);
    }
}

static void cover_point(Sight *sight, Vec2 at) {
    for (Circle *circle = sight->circles; circle < sight->circles + sight->count; circle++) {
        if (vec2_within(circle->at, at, SHARED_CIRCLE)) {
            circle->radius = float_max(circle->radius, VIEW_RADIUS + vec2_distance(circle->at, at));
            return;
        }
    }
    sight->circles[sight->count++] = (Circle){at, VIEW_RADIUS};
}

Sight sight_of_squad(const Sim *sim, uint32_t number) {
    const Squad *squad = &sim->squads[number];
    Sight sight = {.squad = number};
    for (int i = 0; i < squad->count; i++) {
        cover_point(&sight, sim->bodies[squad->soldiers[i]].at);
    }
    return sight;
}

bool sight_covers(const Sight *sight, Vec2 point) {
    for (int i = 0; i < sight->count; i++) {
        if (vec2_within(sight->circles[i].at, point, sight->circles[i].radius)) {
            return true;
        }
    }
    return false;
}

bool sight_shows_event(const Sight *sight, const Event *event) {
    return event_is_private(event) ? event->squad == sight->squad : sight_covers(sight, event->at);
}

bool event_pass_through_fog(Event *event) {
    if (event->by_is_hidden) {
        event->by = event->squad = 0;
    }
    return !event->on_is_hidden && !(event->by_is_hidden && event->type == EVENT_SHOT);
}

// Returns 1 if it was not marked before.
static int mark(Viewer *viewer, int body) {
    int place = viewer->places[body];
    uint64_t bit = UINT64_C(1) << place % 64;
    int fresh = !(viewer->marks[place / 64] & bit);
    viewer->marks[place / 64] |= bit;
    return fresh;
}

static int mark_circle(Viewer *viewer, const PointGrid *grid, Circle circle) {
    int marked = 0;
    Nearby near = pointgrid_near(grid, circle.at, circle.radius);
    for (int i; nearby_next(&near, &i);) {
        const Body *body = &viewer->sim->bodies[i];
        if (body->kind != KIND_NONE && vec2_distance(body->at, circle.at) < circle.radius &&
            !fog_hides(viewer->sim, i)) {
            marked += mark(viewer, i);
        }
    }
    return marked;
}

static int mark_in_sight(Viewer *viewer, const Sight *sight, float scale) {
    const Squad *squad = &viewer->sim->squads[sight->squad];
    memset(viewer->marks, 0, (size_t)(viewer->everything.count / 64 + 1) * sizeof *viewer->marks);
    int marked = 0;
    for (int i = 0; i < squad->count; i++) {
        marked += mark(viewer, squad->soldiers[i]);
    }
    for (int i = 0; i < sight->count && scale > 0.01f; i++) {
        Circle circle = {sight->circles[i].at, sight->circles[i].radius * scale + 0.01f};
        marked += mark_circle(viewer, &viewer->sim->soldier_grid, circle);
        marked += mark_circle(viewer, &viewer->sim->target_grid, circle);
    }
    return marked;
}

void viewer_look(Viewer *viewer, const Sight *sight, View *view) {
    const Sim *sim = viewer->sim;
    float scale = 1;
    while (mark_in_sight(viewer, sight, scale) > MAX_VIEW_ENTITIES) {
        scale *= DRAW_IN;
    }
    view->tick = sim->tick;
    view->count = 0;
    for (int word = 0; word <= viewer->everything.count / 64; word++) {
        for (uint64_t bits = viewer->marks[word]; bits; bits &= bits - 1) {
            ViewEntity *entity = &view->entities[view->count++];
            *entity = viewer->everything.entities[word * 64 + __builtin_ctzll(bits)];
            if (entity->squad == sight->squad && kind_is_soldier(entity->kind)) {
                entity->state = (uint8_t)soldier_state(sim, (int)entity->slot - 1);
                entity->holding = (uint8_t)sim->soldiers[entity->slot - 1].weapon.holding;
            }
        }
    }
}

static SoldierPlan plan_of(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    const Route *route = &sim->routes[index];
    SoldierPlan plan = {.id = body_id(sim, index),
                        .slot = soldier->walk.motion == MOTION_REST ? soldier->post
                                                                    : soldier->walk.goal};
    if (body_is_alive(sim, soldier->weapon.foe)) {
        plan.foe = body_id(sim, soldier->weapon.foe);
    }
    for (int leg = soldier->walk.leg;
         soldier->walk.has_route && leg < route->count && plan.point_count < MAX_PLAN_POINTS;
         leg++) {
        plan.points[plan.point_count++] = route->points[leg].at;
    }
    return plan;
}

int sim_squad_plans(const Sim *sim, uint32_t number, SoldierPlan plans[MAX_SQUAD_SOLDIERS]) {
    const Squad *squad = &sim->squads[number];
    Party party = party_of(squad, squad_standing(sim, squad));
    for (int i = 0; i < party.count; i++) {
        plans[i] = plan_of(sim, party.soldiers[i]);
    }
    return party.count;
}
