#include "server/sim/ai/yield.h"

#include "server/sim/ai/paths.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/traffic.h"

enum {
    LINGER_TICKS = 12, // after the other has gone by
    CORNERED_AFTER_TICKS = TICKS_PER_SECOND,
    CORNERED_TICKS = 5 * TICKS_PER_SECOND,
    STALLS_TO_STOP_A_WALKER = 2, // by then brushing past has failed, and one side must back out
    MAX_WAY_POINTS = 8,
};

#define WAY_LENGTH 6.0f
#define WIDE_BERTH 0.22f // between the two bodies, where there is room for it
#define STILL_COMING 3.0f

// The next few units of the passer's route.
typedef struct Way {
    int count;
    Vec2 points[MAX_WAY_POINTS];
} Way;

// The nearest point of a Way.
typedef struct Foot {
    Vec2 at, direction;
    float distance;
    int leg;
} Foot;

static int standing_of(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    if (soldier->walk.motion != MOTION_MARCH) {
        return soldier->walk.motion == MOTION_DRIVEN   ? 5
               : soldier->walk.motion == MOTION_RETURN ? 0
                                                       : -1;
    }
    if (sim->age < soldier->yield.cornered_until) {
        return 4;
    }
    return soldier->walk.turn ? 3 : soldier->walk.waiting ? 1 : 2;
}

// A total order, so that of any two who meet exactly one gives way. Within a squad, it is the one
// with farther to go.
static bool has_right_of_way(const Sim *sim, int a, int b) {
    int lead = standing_of(sim, a) - standing_of(sim, b);
    lead = lead ? lead : sim->soldiers[b].squad - sim->soldiers[a].squad;
    float nearer = sim->soldiers[b].walk.left - sim->soldiers[a].walk.left;
    return lead ? lead > 0 : nearer != 0 ? nearer > 0 : a < b;
}

static bool is_passing(const Sim *sim, int index) {
    const Walk *walk = &sim->soldiers[index].walk;
    return body_is_alive(sim, index) && walk->motion != MOTION_SHIFT && walk->has_route &&
           !walk->waiting && !soldier_is_yielding(sim, index);
}

static bool is_wedged_against(const Sim *sim, int passer, int blocker) {
    return sim->soldiers[passer].walk.stalls >= STALLS_TO_STOP_A_WALKER &&
           vec2_dot(sim->bodies[passer].heading, sim->bodies[blocker].heading) < 0.3f;
}

void yield_ask(Sim *sim, int blocker, int asker, bool no_other_way) {
    Soldier *soldier = &sim->soldiers[blocker];
    int passer = soldier_is_yielding(sim, asker) ? sim->soldiers[asker].yield.to : asker;
    if (passer == blocker || !is_passing(sim, passer) ||
        sim->bodies[blocker].team != sim->bodies[passer].team ||
        (soldier->holds_ground && !no_other_way)) {
        return;
    }
    if (soldier->request != PATH_NONE && !soldier->walk.has_route) {
        return; // it is about to set off
    }
    bool yielding = soldier_is_yielding(sim, blocker);
    bool backing_out = asker != passer && sim->soldiers[asker].yield.backs_out;
    if (!yielding && !backing_out && is_passing(sim, blocker) &&
        nav_space_at(&sim->nav, sim->bodies[blocker].at) == SPACE_SINGLE &&
        traffic_two_just_fit(sim, blocker) && !is_wedged_against(sim, passer, blocker)) {
        return; // keeping right will do, and one who stopped would block its own side
    }
    bool busy = yielding && soldier->yield.stepping && is_passing(sim, soldier->yield.to);
    if (busy ? has_right_of_way(sim, passer, soldier->yield.to)
             : yielding || !soldier->walk.has_route || has_right_of_way(sim, passer, blocker)) {
        soldier->yield.to = passer;
        soldier->yield.until = sim->age + LINGER_TICKS;
        soldier->yield.failed_ticks = yielding ? soldier->yield.failed_ticks : 0;
        soldier->yield.backs_out = backing_out || (yielding && soldier->yield.backs_out);
    }
}

static Way way_of(const Sim *sim, int passer) {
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

static Foot foot_on(const Way *way, Vec2 point) {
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

// Tries its own side of the way first, and beside itself before a little ahead.
static bool find_refuge(const Sim *sim, Vec2 at, const Way *way, const Foot *foot,
                        const Neighbours *near, Vec2 *refuge) {
    float radius = sim->rules.soldier_radius;
    Vec2 out = vec2_scale(vec2_right(foot->direction), 2 * radius + WIDE_BERTH + 0.03f);
    out = vec2_dot(vec2_sub(at, foot->at), out) >= 0 ? out : vec2_scale(out, -1);
    for (int i = 0; i < 4; i++) {
        Vec2 beside = vec2_along(foot->at, foot->direction, i % 2 ? 2 * radius : 0);
        *refuge = vec2_along(beside, out, i < 2 ? 1 : -1);
        *refuge = collide_slide(&sim->map, at, vec2_sub(*refuge, at), radius);
        if (foot_on(way, *refuge).distance >= 2 * radius && !is_taken(near, at, *refuge) &&
            walk_is_clear(sim, at, *refuge)) {
            return true;
        }
    }
    return false;
}

// Where two only just fit, it flattens itself against the wall. All take the passer's left, so that
// a file of them leaves one straight way by.
static bool find_wall_to_hug(const Sim *sim, Vec2 at, const Foot *foot, Vec2 *place) {
    float radius = sim->rules.soldier_radius;
    Vec2 right = vec2_right(foot->direction);
    Vec2 wall;
    *place = collide_slide(&sim->map, at, vec2_scale(right, -3 * radius), radius);
    if (!collide_nearest(&sim->map, *place, 1.1f * radius, &wall)) {
        return false;
    }
    Vec2 outward = vec2_direction(wall, *place);
    *place = vec2_along(at, outward, vec2_dot(vec2_sub(*place, at), outward));
    return vec2_dot(outward, right) > 0.7f && nav_fits(&sim->nav, *place) &&
           !collide_touches(&sim->map, vec2_along(*place, outward, 1.98f * radius), radius);
}

static Vec2 point_ahead_of(const Way *way, const Foot *foot) {
    Vec2 corner = way->points[foot->leg];
    bool turns = foot->leg + 1 < way->count && vec2_within(foot->at, corner, 0.8f);
    return turns ? corner : vec2_along(foot->at, foot->direction, 0.8f);
}

// With nowhere left to go, it is the other's turn to back off.
static void notice_if_cornered(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    bool moved = vec2_length(sim->bodies[index].velocity) > 0.1f * sim->rules.soldier_speed;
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
    Foot foot = foot_on(&way, at);
    if (vec2_within(foot.at, way.points[0], 0) || !vec2_within(at, way.points[0], STILL_COMING)) {
        let_the_next_by(sim, index, near);
        return (Intent){0};
    }
    yield->until = sim->age + LINGER_TICKS;
    if (foot.distance >= 2 * sim->rules.soldier_radius + WIDE_BERTH) {
        return (Intent){0};
    }
    Intent intent = {.pace = 1};
    yield->backs_out |= sim->soldiers[yield->to].walk.stalls >= STALLS_TO_STOP_A_WALKER;
    intent.arrives = find_refuge(sim, at, &way, &foot, near, &intent.aim) ||
                     (!yield->backs_out && find_wall_to_hug(sim, at, &foot, &intent.aim));
    // Someone who is only going back to a post may not drive another from theirs.
    bool may_push = sim->soldiers[yield->to].walk.motion != MOTION_RETURN;
    if (intent.arrives ? vec2_within(at, intent.aim, 0.005f) : !may_push) {
        return (Intent){0};
    }
    intent.aim = intent.arrives ? intent.aim : point_ahead_of(&way, &foot);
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
           !spots_blocks_passage(sim, sim->bodies[index].at);
}

void yield_resume_if_over(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    if (soldier->yield.until != sim->age) {
        return;
    }
    if (soldier->walk.motion == MOTION_MARCH && soldier->request == PATH_NONE) {
        paths_request(sim, index, PATH_OWN);
    } else if (may_stay_aside(sim, index)) {
        walk_finish(sim, index);
    } else if (soldier->walk.motion < MOTION_MARCH) {
        // One who was fighting goes back to where it fought from; the goal of a rest is that place.
        bool fought = soldier->weapon.foe != NOBODY && !soldier->holds_ground;
        walk_to(sim, index, fought ? MOTION_SHIFT : MOTION_RETURN,
                fought ? soldier->walk.goal : soldier->post);
    }
}
