#include "server/sim/ai/walk.h"

#include "server/sim/ai/paths.h"

// Longer walks are planned even when straight, since only a plan knows of lanes and passages.
#define LONGEST_UNPLANNED 6.0f

void walk_begin(Sim *sim, int soldier, Motion motion, Vec2 goal) {
    paths_request(sim, soldier, PATH_NONE);
    sim->soldiers[soldier].walk = (Walk){.motion = motion,
                                         .goal = goal,
                                         .pace = 1,
                                         .best_left = INFINITY,
                                         .window_start = sim->bodies[soldier].at};
}

void walk_to(Sim *sim, int soldier, Motion motion, Vec2 goal) {
    walk_begin(sim, soldier, motion, goal);
    walk_redirect(sim, soldier, goal);
}

void walk_take_route(Sim *sim, int soldier) {
    Walk *walk = &sim->soldiers[soldier].walk;
    paths_request(sim, soldier, PATH_NONE);
    walk->has_route = true;
    walk->in_formation = false;
    walk->pace = 1;
    walk->leg = 1;
    // Those behind must see at once that it is setting off, or they would ask it to make way.
    sim->bodies[soldier].heading = route_direction(&sim->routes[soldier], 1);
    walk->left = sim->routes[soldier].points[0].left;
    if (walk->best_left == INFINITY) {
        walk->best_left = walk->left;
    }
}

void walk_redirect(Sim *sim, int soldier, Vec2 goal) {
    Vec2 at = sim->bodies[soldier].at;
    sim->soldiers[soldier].walk.goal = goal;
    if (vec2_within(at, goal, LONGEST_UNPLANNED) && walk_is_clear(sim, at, goal)) {
        route_straight(&sim->routes[soldier], at, goal);
        walk_take_route(sim, soldier);
    } else {
        paths_request(sim, soldier, PATH_OWN);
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

bool walk_is_clear(const Sim *sim, Vec2 from, Vec2 to) {
    const Nav *nav = &sim->nav;
    return nav_can_walk(nav, from, to) ||
           (!nav_fits(nav, from) && collide_sweep_clear(&sim->map, from, to, nav->radius));
}
