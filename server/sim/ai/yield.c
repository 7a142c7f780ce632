#include "server/sim/ai/yield.h"

#include "server/sim/ai/queues.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/traffic.h"
#include "server/sim/ai/walk.h"

#define WAY_LENGTH 6.0f

Way way_of(const Sim *sim, int passer) {
    const Route *route = &sim->routes[passer];
    Way way = {1, {sim->bodies[passer].at}};
    float length = 0;
    for (int leg = sim->soldiers[passer].walk.leg;
         leg < route->count && way.count < MAX_WAY_POINTS && length < WAY_LENGTH; leg++) {
        length += vec2_distance(way.points[way.count - 1], route->points[leg].at);
        way.points[way.count++] = route->points[leg].at;
    }
    return way;
}

Foot way_foot(const Way *way, Vec2 point) {
    Foot foot = {.distance = INFINITY, .leg = 1};
    for (int leg = 1; leg < way->count; leg++) {
        Vec2 nearest = segment_nearest(way->points[leg - 1], way->points[leg], point);
        // Near a corner the later leg wins, so that a soldier walking ahead gets round it.
        if (vec2_distance(nearest, point) <= foot.distance + 0.05f) {
            foot = (Foot){nearest, vec2_direction(way->points[leg - 1], way->points[leg]),
                          vec2_distance(nearest, point), leg};
        }
    }
    return foot;
}

static bool is_taken(const Neighbours *near, Vec2 at, Vec2 place) {
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        if (other->standing && vec2_dot(vec2_sub(other->at, at), vec2_sub(place, at)) > 0 &&
            segment_within(at, place, other->at, 0.9f * other->touching)) {
            return true;
        }
    }
    return false;
}

bool way_find_refuge(const Nav *nav, float touching, Vec2 at, const Way *way, const Foot *foot,
                     const Neighbours *near, Vec2 *refuge) {
    float radius = nav->radius;
    Vec2 out = vec2_scale(vec2_right(foot->direction), touching + WIDE_BERTH + 0.03f);
    out = vec2_dot(vec2_sub(at, foot->at), out) >= 0 ? out : vec2_scale(out, -1);
    for (int i = 0; i < 4; i++) {
        Vec2 beside = vec2_along(foot->at, foot->direction, i % 2 ? 2 * radius : 0);
        *refuge = vec2_along(beside, out, i < 2 ? 1 : -1);
        *refuge = collide_slide(nav->map, at, vec2_sub(*refuge, at), radius);
        if (way_foot(way, *refuge).distance >= touching && !is_taken(near, at, *refuge) &&
            walk_is_clear(nav, at, *refuge)) {
            return true;
        }
    }
    return false;
}

bool way_find_wall_to_hug(const Nav *nav, float touching, Vec2 at, const Foot *foot, Vec2 *place) {
    float radius = nav->radius;
    Vec2 right = vec2_right(foot->direction);
    Vec2 wall;
    *place = collide_slide(nav->map, at, vec2_scale(right, -3 * radius), radius);
    if (!collide_nearest(nav->map, *place, 1.1f * radius, &wall)) {
        return false;
    }
    Vec2 outward = vec2_direction(wall, *place);
    *place = vec2_along(at, outward, vec2_dot(vec2_sub(*place, at), outward));
    return vec2_dot(outward, right) > 0.7f && nav_fits(nav, *place) &&
           !collide_touches(nav->map, vec2_along(*place, outward, 0.99f * touching),
                            touching - radius);
}

Vec2 way_point_ahead(const Way *way, const Foot *foot) {
    Vec2 corner = way->points[foot->leg];
    bool turns = foot->leg + 1 < way->count && vec2_within(foot->at, corner, 0.8f);
    return turns ? corner : vec2_along(foot->at, foot->direction, 0.8f);
}

enum {
    LINGER_TICKS = 12, // after the other has gone by
    CORNERED_AFTER_TICKS = TICKS_PER_SECOND,
    CORNERED_TICKS = 5 * TICKS_PER_SECOND,
    STALLS_TO_STOP_A_WALKER = 2, // by then brushing past has failed, and one side must back out
};

#define STILL_COMING 3.0f

// Who gives way to whom: the earlier to the later.
typedef enum RightOfWay {
    NO_ERRAND,
    GOING_BACK,
    WAITING_FOR_A_TURN,
    MARCHING,
    HAS_THE_TURN,
    CORNERED,
    DRIVEN_BY_THE_PLAYER,
} RightOfWay;

static RightOfWay precedence_of(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    if (soldier->walk.motion == MOTION_DRIVEN) {
        return DRIVEN_BY_THE_PLAYER;
    }
    if (soldier->walk.motion != MOTION_MARCH) {
        return soldier->walk.motion == MOTION_RETURN ? GOING_BACK : NO_ERRAND;
    }
    if (sim->age < soldier->yield.cornered_until) {
        return CORNERED;
    }
    return soldier->walk.turn.passage   ? HAS_THE_TURN
           : soldier->walk.turn.waiting ? WAITING_FOR_A_TURN
                                        : MARCHING;
}

// A total order, so that of any two who meet exactly one gives way. Within a squad, it is the one
// with farther to go.
static bool has_right_of_way(const Sim *sim, int a, int b) {
    int lead = (int)precedence_of(sim, a) - (int)precedence_of(sim, b);
    lead = lead ? lead : sim->soldiers[b].squad - sim->soldiers[a].squad;
    float nearer = sim->soldiers[b].walk.left - sim->soldiers[a].walk.left;
    return lead ? lead > 0 : nearer != 0 ? nearer > 0 : a < b;
}

static bool is_passing(const Sim *sim, int index) {
    const Walk *walk = &sim->soldiers[index].walk;
    return body_is_alive(sim, index) && walk->motion != MOTION_SHIFT && walk->has_route &&
           !walk->turn.waiting && !soldier_is_yielding(sim, index);
}

static bool is_wedged_against(const Sim *sim, int passer, int blocker) {
    return sim->soldiers[passer].walk.headway.stalls >= STALLS_TO_STOP_A_WALKER &&
           vec2_dot(sim->bodies[passer].heading, sim->bodies[blocker].heading) < 0.3f;
}

// Two walkers who just fit should both keep right; one who stopped would block its own side.
static bool can_brush_past(const Sim *sim, int passer, int blocker) {
    return is_passing(sim, blocker) &&
           nav_space_at(nav_of(sim, blocker), sim->bodies[blocker].at) == SPACE_SINGLE &&
           nav_of(sim, passer) == nav_of(sim, blocker) && traffic_two_just_fit(sim, blocker) &&
           !is_wedged_against(sim, passer, blocker);
}

static bool must_give_way(const Sim *sim, int blocker, int passer) {
    const Soldier *soldier = &sim->soldiers[blocker];
    if (soldier->request != PATH_NONE && !soldier->walk.has_route) {
        return false; // it is about to set off
    }
    if (!soldier_is_yielding(sim, blocker)) {
        return !soldier->walk.has_route || has_right_of_way(sim, passer, blocker);
    }
    bool busy = soldier->yield.stepping && is_passing(sim, soldier->yield.to);
    return !busy || has_right_of_way(sim, passer, soldier->yield.to);
}

void yield_ask(Sim *sim, int blocker, int asker, bool no_other_way) {
    // One who is itself making way asks on behalf of whoever it is making way for.
    int passer = soldier_is_yielding(sim, asker) ? sim->soldiers[asker].yield.to : asker;
    bool backing_out = asker != passer && sim->soldiers[asker].yield.backs_out;
    if (passer == blocker || !is_passing(sim, passer) ||
        sides_are_enemies(sim->bodies[blocker].team, sim->bodies[passer].team) ||
        (sim->soldiers[blocker].holds_ground && !no_other_way) ||
        (!backing_out && can_brush_past(sim, passer, blocker)) ||
        !must_give_way(sim, blocker, passer)) {
        return;
    }
    Yield *yield = &sim->soldiers[blocker].yield;
    if (!soldier_is_yielding(sim, blocker)) {
        yield->failed_ticks = 0;
        yield->backs_out = false;
    }
    yield->to = passer;
    yield->until = sim->age + LINGER_TICKS;
    yield->backs_out |= backing_out;
}

// With nowhere left to go, it is the other's turn to back off.
static void notice_if_cornered(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    bool moved = vec2_length(sim->bodies[index].velocity) > 0.1f * unit_of(sim, index)->speed;
    soldier->yield.failed_ticks = moved ? 0 : soldier->yield.failed_ticks + 1;
    if (soldier->yield.failed_ticks > CORNERED_AFTER_TICKS &&
        soldier->walk.motion == MOTION_MARCH) {
        soldier->yield.cornered_until = sim->age + CORNERED_TICKS;
        soldier->yield.until = sim->age + 1;
    }
}

// A squad goes by as one: the next of them inherits the place of one who has passed.
static void let_the_next_by(Sim *sim, int index, const Neighbours *near) {
    Yield *yield = &sim->soldiers[index].yield;
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        if (other->soldier != NOBODY && is_passing(sim, other->soldier) &&
            sim->soldiers[other->soldier].squad == sim->soldiers[yield->to].squad &&
            sim->soldiers[other->soldier].squad != sim->soldiers[index].squad &&
            vec2_dot(sim->bodies[other->soldier].heading,
                     vec2_sub(sim->bodies[index].at, other->at)) > 0) {
            yield->to = other->soldier;
            yield->until = sim->age + LINGER_TICKS;
        }
    }
}

Intent yield_step_aside(Sim *sim, int index, const Neighbours *near) {
    Yield *yield = &sim->soldiers[index].yield;
    Vec2 at = sim->bodies[index].at;
    yield->stepping = false;
    if (!is_passing(sim, yield->to)) {
        return (Intent){0};
    }
    Way way = way_of(sim, yield->to);
    Foot foot = way_foot(&way, at);
    if (vec2_within(foot.at, way.points[0], 0) || !vec2_within(at, way.points[0], STILL_COMING)) {
        let_the_next_by(sim, index, near);
        return (Intent){0};
    }
    yield->until = sim->age + LINGER_TICKS;
    const Nav *nav = nav_of(sim, index);
    float touching = nav->radius + sim->bodies[yield->to].radius;
    if (foot.distance >= touching + WIDE_BERTH) {
        return (Intent){0};
    }
    Intent intent = {.pace = 1};
    yield->backs_out |= sim->soldiers[yield->to].walk.headway.stalls >= STALLS_TO_STOP_A_WALKER;
    intent.arrives =
        way_find_refuge(nav, touching, at, &way, &foot, near, &intent.aim) ||
        (!yield->backs_out && way_find_wall_to_hug(nav, touching, at, &foot, &intent.aim));
    // Someone who is only going back to a post may not drive another from theirs.
    bool may_push = sim->soldiers[yield->to].walk.motion != MOTION_RETURN;
    if (intent.arrives ? vec2_within(at, intent.aim, 0.005f) : !may_push) {
        return (Intent){0};
    }
    intent.aim = intent.arrives ? intent.aim : way_point_ahead(&way, &foot);
    yield->stepping = true;
    notice_if_cornered(sim, index);
    return intent;
}

// Shuffling to let a squadmate in is part of arriving; going back would start it all over again.
static bool may_stay_aside(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    return soldier->walk.motion == MOTION_REST && !soldier->holds_ground &&
           soldier->weapon.foe == NOBODY &&
           sim->soldiers[soldier->yield.to].squad == soldier->squad &&
           vec2_within(sim->bodies[index].at, soldier->post, 1.5f) &&
           !spots_blocks_passage(nav_of(sim, index), sim->bodies[index].at);
}

void yield_resume_if_over(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    if (soldier->yield.until != sim->age) {
        return;
    }
    if (soldier->walk.motion == MOTION_MARCH && soldier->request == PATH_NONE) {
        queues_request(sim, index, PATH_OWN);
    } else if (may_stay_aside(sim, index)) {
        walk_finish(sim, index);
    } else if (soldier->walk.motion < MOTION_MARCH) {
        // One who was fighting goes back to where it fought from; the goal of a rest is that place.
        bool fought = soldier->weapon.foe != NOBODY && !soldier->holds_ground;
        walk_to(sim, index, fought ? MOTION_SHIFT : MOTION_RETURN,
                fought ? soldier->walk.goal : soldier->post);
    }
}
