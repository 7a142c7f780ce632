#include "server/sim/ai/traffic.h"

// Whose turn it is in a place that fits one at a time.
typedef struct Passage {
    Vec2 entry, exit; // of those who have it, or had it last
    int squad;        // the last to be let in
    Age held_until;
    Age wanted_since, wanted_until; // by someone going the other way
} Passage;

enum {
    HOLD_TICKS = 3,                             // a turn that nobody renews lapses this soon
    FAIR_WAIT_TICKS = 2 * TICKS_PER_SECOND,     // then no new squad joins the stream
    LONGEST_WAIT_TICKS = 15 * TICKS_PER_SECOND, // then it goes in, and right of way decides
};

#define ASK_WITHIN 2.5f // of the mouth
#define QUEUE_ASIDE 1.0f

// The next passage on a soldier's route.
typedef struct Crossing {
    int passage;
    Vec2 entry, exit, direction;
} Crossing;

// Routes may still have the numbers of passages that have gone, so it never shrinks.
void traffic_open(Sim *sim) {
    for (int size = 0; size < sim->ground->size_count; size++) {
        int count = sim->navs[size].passages.count;
        if (count > sim->passage_room[size]) {
            RESIZE(sim->passages[size], sim->passage_room[size], count + count / 4);
            sim->passage_room[size] = count + count / 4;
        }
    }
}

void traffic_unshare(Sim *sim) {
    for (int size = 0; size < MAX_BODY_SIZES; size++) {
        UNSHARE(sim->passages[size], sim->passage_room[size], sim->passage_room[size]);
    }
}

// What is a passage depends on the size of the body.
static Passage *passage_of(const Sim *sim, int soldier, const Crossing *crossing) {
    return &sim->passages[sim->bodies[soldier].size][crossing->passage];
}

static bool find_crossing(const Sim *sim, int soldier, Crossing *crossing) {
    const Walk *walk = &sim->soldiers[soldier].walk;
    const Route *route = &sim->routes[soldier];
    int first = walk->leg;
    while (first < route->count && route->points[first].space != SPACE_SINGLE) {
        first++;
    }
    if (first == route->count || walk->left - route->points[first - 1].left > ASK_WITHIN) {
        return false;
    }
    int passage = route->points[first].passage;
    int last = first;
    while (last + 1 < route->count && route->points[last + 1].space == SPACE_SINGLE &&
           route->points[last + 1].passage == passage) {
        last++;
    }
    *crossing = (Crossing){passage, route->points[first - 1].at, route->points[last].at,
                           route_direction(route, first)};
    return true;
}

static bool runs_the_same_way(const Passage *passage, const Crossing *crossing) {
    return vec2_distance(passage->entry, crossing->entry) +
               vec2_distance(passage->exit, crossing->exit) <=
           vec2_distance(passage->entry, crossing->exit) +
               vec2_distance(passage->exit, crossing->entry);
}

static bool may_enter(const Sim *sim, int soldier, const Passage *passage, bool same_way) {
    bool held = sim->age < passage->held_until;
    if (!same_way) {
        return !held;
    }
    bool others_are_due = sim->age < passage->wanted_until &&
                          (!held || sim->age - passage->wanted_since > FAIR_WAIT_TICKS);
    return !others_are_due || (held && passage->squad == sim->soldiers[soldier].squad);
}

static void take_turn(Sim *sim, int soldier, const Crossing *crossing, bool same_way) {
    Passage *passage = passage_of(sim, soldier, crossing);
    Walk *walk = &sim->soldiers[soldier].walk;
    if (!same_way || sim->age >= passage->held_until) {
        *passage = (Passage){.entry = crossing->entry, .exit = crossing->exit};
    }
    if (walk->turn.passage != crossing->passage + 1 || passage->held_until == 0) {
        passage->squad = sim->soldiers[soldier].squad;
    }
    passage->held_until = sim->age + HOLD_TICKS;
    walk->turn.passage = crossing->passage + 1;
}

bool traffic_must_wait(Sim *sim, int soldier) {
    Walk *walk = &sim->soldiers[soldier].walk;
    Crossing crossing;
    walk->turn.waiting = false;
    if (walk->space_ahead != SPACE_SINGLE || !find_crossing(sim, soldier, &crossing)) {
        walk->turn.passage = walk->turn.waited_ticks = 0;
        return false;
    }
    Passage *passage = passage_of(sim, soldier, &crossing);
    bool same_way = runs_the_same_way(passage, &crossing);
    bool inside = nav_space_at(nav_of(sim, soldier), sim->bodies[soldier].at) == SPACE_SINGLE;
    bool keeps_turn = same_way && (inside || walk->turn.passage == crossing.passage + 1);
    if (keeps_turn || may_enter(sim, soldier, passage, same_way)) {
        take_turn(sim, soldier, &crossing, same_way);
        return false;
    }
    walk->turn.passage = 0;
    if (!same_way) {
        passage->wanted_since = sim->age < passage->wanted_until ? passage->wanted_since : sim->age;
        passage->wanted_until = sim->age + HOLD_TICKS;
    }
    walk->turn.waiting = !inside && ++walk->turn.waited_ticks < LONGEST_WAIT_TICKS;
    return walk->turn.waiting;
}

bool traffic_two_just_fit(const Sim *sim, int soldier) {
    const Body *body = &sim->bodies[soldier];
    for (int axis = 0; axis < 2; axis++) {
        Vec2 across = vec2_scale(vec2_compass(4 * axis), 2 * body->radius);
        Vec2 one_side = collide_slide(&sim->map, body->at, across, body->radius);
        Vec2 other_side = collide_slide(&sim->map, body->at, vec2_scale(across, -1), body->radius);
        if (vec2_within(one_side, other_side, 1.96f * body->radius)) {
            return false;
        }
    }
    return true;
}

Intent traffic_wait(const Sim *sim, int soldier) {
    Crossing crossing;
    Vec2 at = sim->bodies[soldier].at;
    if (!find_crossing(sim, soldier, &crossing)) {
        return (Intent){0};
    }
    Vec2 right = vec2_right(crossing.direction);
    float aside = vec2_dot(vec2_sub(at, crossing.entry), right);
    float side = aside > -QUEUE_ASIDE / 2 ? 1 : -1;
    Vec2 place = vec2_along(at, right, side * QUEUE_ASIDE - aside);
    bool in_the_way = fabsf(aside) < QUEUE_ASIDE - 0.1f;
    return in_the_way && walk_is_clear(nav_of(sim, soldier), at, place)
               ? (Intent){place, 0.6f, true}
               : (Intent){0};
}
