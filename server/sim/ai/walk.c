#include "server/sim/ai/walk.h"

#include "server/sim/ai/queues.h"

// Longer walks are planned even when straight, since only a plan knows of lanes and passages.
#define LONGEST_UNPLANNED 6.0f

void walk_begin(Sim *sim, int soldier, Motion motion, Vec2 goal) {
    queues_request(sim, soldier, PATH_NONE);
    sim->soldiers[soldier].walk =
        (Walk){.motion = motion,
               .goal = goal,
               .pace = 1,
               .headway = {.best_left = INFINITY, .window_start = sim->bodies[soldier].at}};
}

void walk_to(Sim *sim, int soldier, Motion motion, Vec2 goal) {
    walk_begin(sim, soldier, motion, goal);
    walk_redirect(sim, soldier, goal);
}

void walk_through(Sim *sim, int soldier, const Vec2 *points, int count) {
    Vec2 at = sim->bodies[soldier].at;
    bool is_clear = true;
    for (int i = 0; i < count; i++) {
        is_clear &= walk_is_clear(nav_of(sim, soldier), i == 0 ? at : points[i - 1], points[i]);
    }
    if (!is_clear) {
        walk_to(sim, soldier, MOTION_MARCH, points[count - 1]);
        return;
    }
    walk_begin(sim, soldier, MOTION_MARCH, points[count - 1]);
    route_straight(&sim->routes[soldier], at, points[0]);
    for (int i = 1; i < count; i++) {
        route_extend(&sim->routes[soldier], points[i]);
    }
    walk_take_route(sim, soldier);
}

void walk_take_route(Sim *sim, int soldier) {
    Walk *walk = &sim->soldiers[soldier].walk;
    queues_request(sim, soldier, PATH_NONE);
    walk_end_stride(walk);
    walk->has_route = true;
    walk->in_formation = false;
    walk->pace = 1;
    walk->leg = 1;
    // Those behind must see at once that it is setting off, or they would ask it to make way.
    sim->bodies[soldier].heading = route_direction(&sim->routes[soldier], 1);
    walk->left = sim->routes[soldier].points[0].left;
    if (walk->headway.best_left == INFINITY) {
        walk->headway.best_left = walk->left;
    }
}

void walk_redirect(Sim *sim, int soldier, Vec2 goal) {
    Vec2 at = sim->bodies[soldier].at;
    sim->soldiers[soldier].walk.goal = goal;
    if (vec2_within(at, goal, LONGEST_UNPLANNED) && walk_is_clear(nav_of(sim, soldier), at, goal)) {
        route_straight(&sim->routes[soldier], at, goal);
        walk_take_route(sim, soldier);
    } else {
        queues_request(sim, soldier, PATH_OWN);
    }
}

void walk_send(Sim *sim, int soldier, Motion motion, Vec2 goal) {
    if (sim->soldiers[soldier].walk.motion == motion) {
        walk_redirect(sim, soldier, goal);
    } else {
        walk_to(sim, soldier, motion, goal);
    }
}

void walk_finish(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    Vec2 at = sim->bodies[index].at;
    if (soldier->walk.motion != MOTION_SHIFT) {
        soldier->post = at;
    }
    walk_begin(sim, index, MOTION_REST, at);
    soldier->jostled = true;
}

void walk_move_goal(Sim *sim, int soldier, Vec2 goal) {
    sim->soldiers[soldier].walk.goal = goal;
}

void walk_take_place_in_file(Sim *sim, int soldier, Vec2 goal, float file_place) {
    Walk *walk = &sim->soldiers[soldier].walk;
    if (walk->has_route && !walk->in_formation) {
        walk->left += walk->file_place - file_place;
        walk_forget_headway(walk);
        walk_redirect(sim, soldier, goal);
    }
    walk->goal = goal;
    walk->file_place = file_place;
}

void walk_join_formation(Sim *sim, int soldier, const Route *route, int leg, Vec2 slot) {
    Walk *walk = &sim->soldiers[soldier].walk;
    route_copy(&sim->routes[soldier], route);
    walk_take_route(sim, soldier);
    walk->leg = leg;
    walk->left =
        route->points[leg].left + vec2_distance(sim->bodies[soldier].at, route->points[leg].at);
    walk->in_formation = true;
    walk->slot = slot;
}

bool walk_anyone_marches(const Sim *sim, const Party *party) {
    for (int i = 0; i < party->count; i++) {
        if (sim->soldiers[party->soldiers[i]].walk.motion >= MOTION_MARCH) {
            return true;
        }
    }
    return false;
}

SoldierState soldier_state(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    if (!body_is_alive(sim, index)) {
        return soldier->helped_ticks > 0 ? STATE_REVIVING : STATE_DOWN;
    }
    if (soldier_is_yielding(sim, index)) {
        return STATE_YIELDING;
    }
    if (soldier->walk.turn.waiting || soldier->walk.headway.stalls > 0) {
        return soldier->walk.turn.waiting ? STATE_WAITING : STATE_STUCK;
    }
    if (soldier->walk.motion != MOTION_REST) {
        return soldier->walk.motion == MOTION_SHIFT ? STATE_POSITIONING : STATE_MOVING;
    }
    if (sim->age < soldier->weapon.fighting_until) {
        return STATE_FIGHTING;
    }
    return soldier->holds_ground ? STATE_HOLDING : STATE_IDLE;
}

bool walk_is_clear(const Nav *nav, Vec2 from, Vec2 to) {
    return nav_can_walk(nav, from, to) ||
           (!nav_fits(nav, from) && collide_sweep_clear(nav->map, from, to, nav->radius));
}
