#include "server/sim/ai/stuck.h"

#include "server/sim/ai/follow.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/yield.h"
#include "server/sim/outbox.h"

enum {
    WINDOW_TICKS = 3 * TICKS_PER_SECOND / 2, // one tick without progress means nothing
    SIDE_STEP_TICKS = 4,
    STALLS_TO_GIVE_UP = 10,
};

#define PROGRESS 0.3f    // nearer to the goal than ever before, by this much
#define WALKED_FAR 2.5f  // or this far in any direction, as after being pushed a long way back
#define NEAR_ENOUGH 1.5f // to settle for, when the crowd is too thick to get the rest of the way
#define SIDE_STEP 0.2f
#define HALTS_AHEAD 6.0f // soldiers' distances to go differ by this much, each having its own goal

static bool made_progress(Walk *walk, Vec2 at) {
    bool walked = !vec2_within(at, walk->headway.window_start, WALKED_FAR);
    bool progress = walk->left < walk->headway.best_left - PROGRESS || walked;
    walk->headway.best_left = progress ? walk->left : walk->headway.best_left;
    walk->headway.window_start = at;
    walk->headway.window_ticks = 0;
    return progress;
}

static void ask_those_ahead(Sim *sim, int soldier, const Neighbours *near, Vec2 aim) {
    Vec2 at = sim->bodies[soldier].at;
    bool desperate = sim->soldiers[soldier].walk.headway.stalls > 1;
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        if (other->soldier != NOBODY && other->distance < 1.5f * other->touching &&
            vec2_dot(vec2_sub(other->at, at), vec2_sub(aim, at)) > 0) {
            yield_ask(sim, other->soldier, soldier, desperate);
        }
    }
}

static void give_up(Sim *sim, int soldier) {
    Task *task = task_of(sim, soldier);
    if (task && !task->said_stuck) {
        task->said_stuck = true;
        sim_emit_for_squad(sim, EVENT_STUCK, sim->soldiers[soldier].squad, 0);
    }
    walk_finish(sim, soldier);
}

// An enemy that stands in a passage, and may not be attacked, is as good as a wall. NULL if none.
static const Neighbour *enemy_in_the_way(const Sim *sim, int soldier, const Neighbours *near,
                                         Vec2 aim) {
    const Body *self = &sim->bodies[soldier];
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        if (other->standing && other->distance < other->touching + self->radius &&
            (other->soldier == NOBODY ||
             sides_are_enemies(sim->bodies[other->soldier].team, self->team)) &&
            segment_within(self->at, aim, other->at, other->touching)) {
            bool bars = sim->soldiers[soldier].weapon.forbidden &&
                        nav_space_at(nav_of(sim, soldier), other->at) == SPACE_SINGLE;
            return bars ? other : NULL;
        }
    }
    return NULL;
}

// The barrier lies just past the enemy, so that whoever is up against it is on the near side.
static void go_round(Sim *sim, int soldier, Task *task, const Neighbour *enemy) {
    Vec2 way = route_direction(&sim->routes[soldier], sim->soldiers[soldier].walk.leg);
    way = fabsf(way.x) > fabsf(way.y) ? vec2(way.x > 0 ? 1 : -1, 0) : vec2(0, way.y > 0 ? 1 : -1);
    Vec2 middle = vec2_along(enemy->at, way, enemy->touching / 2);
    Vec2 half = vec2_scale(vec2_right(way), 1.5f * enemy->touching);
    Barrier barrier = {vec2_sub(middle, half), vec2_add(middle, half)};
    for (int i = 0; i < task->barrier_count; i++) {
        if (vec2_within(task->barriers[i].from, barrier.from, enemy->touching)) {
            return;
        }
    }
    task->has_no_way_round = task->barrier_count == MAX_BARRIERS;
    if (!task->has_no_way_round) {
        task->barriers[task->barrier_count++] = barrier;
    }
    Party party = party_of(squad_of(sim, soldier), task->order.members);
    for (int i = 0; i < party.count; i++) {
        if (sim->soldiers[party.soldiers[i]].walk.motion == MOTION_MARCH) {
            queues_request(sim, party.soldiers[i], PATH_OWN);
        }
    }
}

static void halt_those_behind(Sim *sim, int soldier, Task *task) {
    float left = sim->soldiers[soldier].walk.left;
    Party party = party_of(squad_of(sim, soldier), task->order.members);
    for (int i = 0; i < party.count; i++) {
        if (sim->soldiers[party.soldiers[i]].walk.left > left - HALTS_AHEAD) {
            sim->soldiers[party.soldiers[i]].yield.until = 0;
            walk_finish(sim, party.soldiers[i]);
        }
    }
    task->unreachable = true;
    if (!task->said_unreachable) {
        task->said_unreachable = true;
        sim_emit_unreachable(sim, task->squad, &task->order);
    }
}

static bool may_settle_here(const Sim *sim, int soldier) {
    const Soldier *self = &sim->soldiers[soldier];
    Vec2 at = sim->bodies[soldier].at;
    if (self->walk.motion != MOTION_MARCH) {
        bool far_from_post = self->walk.motion == MOTION_RETURN && self->walk.left > NEAR_ENOUGH;
        return self->walk.headway.stalls > (self->holds_ground || far_from_post ? 4 : 0);
    }
    bool in_the_way = spots_blocks_passage(nav_of(sim, soldier), at) &&
                      !spots_blocks_passage(nav_of(sim, soldier), self->walk.goal);
    return self->walk.left < NEAR_ENOUGH && !in_the_way && self->walk.headway.stalls > 1;
}

static void escalate(Sim *sim, int soldier, const Neighbours *near, Vec2 aim) {
    Walk *walk = &sim->soldiers[soldier].walk;
    Task *task = task_of(sim, soldier);
    const Neighbour *enemy = task ? enemy_in_the_way(sim, soldier, near, aim) : NULL;
    walk->headway.stalls++;
    if (enemy && !task->has_no_way_round) {
        go_round(sim, soldier, task, enemy);
    }
    if (may_settle_here(sim, soldier)) {
        walk_finish(sim, soldier);
    } else if (enemy && task->has_no_way_round && walk->headway.stalls > 1) {
        halt_those_behind(sim, soldier, task);
    } else if (walk->headway.stalls == STALLS_TO_GIVE_UP) {
        give_up(sim, soldier);
    } else {
        ask_those_ahead(sim, soldier, near, aim);
    }
    if (walk->headway.stalls > 1) {
        Vec2 at = sim->bodies[soldier].at;
        walk->headway.side_step = vec2_along(at, vec2_right(vec2_direction(at, aim)),
                                             walk->headway.stalls % 2 ? -SIDE_STEP : SIDE_STEP);
        walk->headway.side_step_until = sim->age + SIDE_STEP_TICKS;
        follow_replan(sim, soldier);
    }
}

void stuck_watch(Sim *sim, int soldier, const Neighbours *near, Intent *intent) {
    Walk *walk = &sim->soldiers[soldier].walk;
    if (walk->motion == MOTION_DRIVEN) {
        return;
    }
    if (++walk->headway.window_ticks >= WINDOW_TICKS) {
        if (made_progress(walk, sim->bodies[soldier].at)) {
            walk->headway.stalls = 0;
        } else {
            escalate(sim, soldier, near, intent->aim);
        }
    }
    if (walk->motion == MOTION_REST) {
        *intent = (Intent){0};
    } else if (sim->age < walk->headway.side_step_until) {
        *intent = (Intent){walk->headway.side_step, 1, true};
    }
}
