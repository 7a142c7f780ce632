#include "server/sim/ai/follow.h"

#include "server/sim/ai/queues.h"
#include "server/sim/orders/rule.h"

enum {
    REPLAN_TICKS = TICKS_PER_SECOND / 2
};

#define GATE_DEPTH 0.6f   // a waypoint is a gate this deep, to be crossed and not touched
#define AIM_AHEAD 1.4f    // how far along the leg a soldier looks
#define SORT_AHEAD 3.5f   // a squad files into a column this far before a narrow place
#define HOMING_RANGE 3.0f // this near the end, a soldier leaves the route for its own place

// A leg of the route, as seen from a point.
typedef struct Leg {
    Vec2 start, direction;
    float length;
    float done; // how far along it the point lies; may be negative, or past the end
} Leg;

static Leg leg_from(const Route *route, int index, Vec2 at) {
    Vec2 start = route->points[index - 1].at;
    Vec2 span = vec2_sub(route->points[index].at, start);
    float length = vec2_length(span);
    Vec2 direction = length > 0 ? vec2_scale(span, 1 / length) : span;
    return (Leg){start, direction, length, vec2_dot(vec2_sub(at, start), direction)};
}

static Vec2 point_ahead(const Leg *leg, float distance) {
    return vec2_along(leg->start, leg->direction,
                      float_min(float_max(leg->done, 0) + distance, leg->length));
}

// The gate at a corner is the line that halves it, so those on the inside of a turn cross it early.
static bool crosses_gate(const Nav *nav, const Route *route, int index, const Leg *leg, Vec2 at) {
    Vec2 corner = route->points[index].at;
    Leg next = leg_from(route, index + 1, at);
    bool past = vec2_dot(vec2_sub(at, corner), vec2_add(leg->direction, next.direction)) > 0;
    if (!past && leg->done < leg->length - GATE_DEPTH) {
        return false;
    }
    return vec2_within(at, corner, 0.1f) || walk_is_clear(nav, at, point_ahead(&next, GATE_DEPTH));
}

static Leg advance(const Nav *nav, const Route *route, Walk *walk, Vec2 at) {
    int index = walk->leg;
    Leg leg = leg_from(route, index, at);
    while (index + 1 < route->count && crosses_gate(nav, route, index, &leg, at)) {
        leg = leg_from(route, ++index, at);
    }
    float left = route->points[index].left + fabsf(leg.length - leg.done);
    int tightest = SPACE_OPEN;
    for (int i = index;
         i < route->count && !(i > index && left - route->points[i - 1].left > SORT_AHEAD); i++) {
        tightest = int_max(tightest, route->points[i].space);
    }
    walk_note_place(walk, index, left, (Space)tightest);
    return leg;
}

void follow_replan(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    if (sim->age >= soldier->walk.may_replan && soldier->request == PATH_NONE) {
        walk_delay_replanning(sim, &soldier->walk, REPLAN_TICKS);
        queues_request(sim, index, PATH_OWN);
    }
}

static bool leads_its_task(const Sim *sim, int soldier) {
    const Task *task = task_of(sim, soldier);
    return task && !task->order.rule->is_driven &&
           sim->soldiers[soldier].walk.motion == MOTION_MARCH &&
           squad_of(sim, soldier)->soldiers[__builtin_ctz(task->order.members)] == soldier;
}

// A shared route ends at the leader's place, and a cut one short of any. Near the end of either,
// the soldier needs a way of its own. False if it is not that near.
static bool leave_route_near_its_end(Sim *sim, int soldier) {
    const Route *route = &sim->routes[soldier];
    const Walk *walk = &sim->soldiers[soldier].walk;
    Vec2 at = sim->bodies[soldier].at;
    float to_end = walk->left - route->points[route->count - 1].left;
    float beyond = vec2_distance(route_end(route), walk->goal);
    beyond = beyond > 0 && walk->in_formation ? float_max(beyond, walk->file_place) : beyond;
    if (beyond == 0 || to_end > HOMING_RANGE + (route->cut ? 0 : beyond)) {
        return false;
    }
    bool near = vec2_within(at, walk->goal, HOMING_RANGE) || to_end < HOMING_RANGE;
    bool passage_ahead = walk->space_ahead == SPACE_SINGLE && !vec2_within(at, walk->goal, 1.5f);
    if (!route->cut && near && !passage_ahead &&
        walk_is_clear(nav_of(sim, soldier), at, walk->goal)) {
        walk_redirect(sim, soldier, walk->goal);
    } else if (route->cut && leads_its_task(sim, soldier)) {
        task_of(sim, soldier)->needs_path = true; // only the last piece says where everyone ends
    } else if (to_end < 1.5f) {
        follow_replan(sim, soldier);
    }
    return true;
}

// Tries points ever nearer to the route, for someone who has been pushed off it behind a corner.
static bool choose_aim(const Sim *sim, int soldier, const Walk *walk, const Leg *leg, Vec2 at,
                       Vec2 *aim) {
    Vec2 ahead = point_ahead(leg, AIM_AHEAD);
    float aside = walk->in_formation && walk->space_ahead == SPACE_OPEN ? walk->slot.y : 0;
    const Vec2 choices[] = {vec2_along(ahead, vec2_right(leg->direction), aside),
                            vec2_along(ahead, vec2_right(leg->direction), aside / 2),
                            ahead,
                            point_ahead(leg, AIM_AHEAD / 3),
                            point_ahead(leg, 0),
                            leg->start};
    for (int i = aside == 0 ? 2 : 0; i < COUNT_OF(choices); i++) {
        // A point that it has already reached would leave it standing there.
        bool leads_on = i == 2 || !vec2_within(at, choices[i], i < 2 ? 0.4f : 0.02f);
        const Nav *nav = i < 2 ? nav_of(sim, soldier) : open_nav_of(sim, soldier);
        if (leads_on && walk_is_clear(nav, at, choices[i])) {
            *aim = choices[i];
            return true;
        }
    }
    *aim = ahead;
    return false;
}

Intent follow_route(Sim *sim, int soldier) {
    Walk *walk = &sim->soldiers[soldier].walk;
    const Route *route = &sim->routes[soldier];
    Vec2 at = sim->bodies[soldier].at;
    if (walk->motion == MOTION_DRIVEN) {
        return (Intent){walk->goal, 1, false};
    }
    Leg leg = advance(open_nav_of(sim, soldier), route, walk, at);
    if (leave_route_near_its_end(sim, soldier)) {
        leg = advance(open_nav_of(sim, soldier), route, walk, at);
    }
    bool last_leg = walk->leg == route->count - 1 && vec2_within(route_end(route), walk->goal, 0);
    if (last_leg && vec2_within(at, walk->goal, HOMING_RANGE) &&
        walk_is_clear(nav_of(sim, soldier), at, walk->goal)) {
        walk_note_place(walk, walk->leg, vec2_distance(at, walk->goal), walk->space_ahead);
        return (Intent){walk->goal, walk->pace, true};
    }
    Intent intent = {.pace = walk->pace};
    if (!choose_aim(sim, soldier, walk, &leg, at, &intent.aim)) {
        follow_replan(sim, soldier);
    }
    return intent;
}
