// The order to breach: come up to a door, stack beside it, wait for the go-code if there is one,
// open it, throw, and go in to the corners.
#include "server/sim/ai/foes.h"
#include "server/sim/ai/march.h"
#include "server/sim/ai/stack.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/orders/rule.h"
#include "server/sim/orders/throw.h"
#include "server/sim/outbox.h"

#define STACKS_WITHIN 5.0f      // of the door, by walking
#define LONGEST_WAY_ROUND 25.0f // more than the shortest
#define CLEARS_WITHIN 12.0f
#define AT_THE_DOOR 0.3f
#define PAST_A_FRIEND 1.0f // from the edge of its body

enum {
    LONGEST_STEP_TICKS = 8 * TICKS_PER_SECOND, // then it goes on without the stragglers
    LONGEST_HOLD_TICKS = 2 * TICKS_PER_SECOND, // for a friend to get clear of the throw
};

static void next_step(const Sim *sim, Task *task, BreachStep step) {
    task->breach.step = step;
    task->breach.since = sim->age;
    task->is_ready = step == BREACH_READY;
    task->keeps_places = step != BREACH_ENTER;
}

static void give_up(Sim *sim, Task *task) {
    tasks_release(sim, sim->squads[task->squad], task->order.members);
}

static bool check(Sim *sim, int squad, Directive *order) {
    Doorway way;
    int gear;
    Refusal refusal = !doorways_find(sim, order->vector, &way) ? REFUSAL_NOTHING
                      : order->item[0] ? throw_find_gear(sim, squad, order->item, &gear)
                                       : REFUSAL_NONE;
    if (refusal) {
        sim_emit_for_squad(sim, EVENT_REFUSED, squad, refusal);
    }
    return !refusal;
}

// The path to the door itself shows which side of it the squad is on.
static void start(Sim *sim, int squad, const Directive *order) {
    Task *task = tasks_claim(sim, squad, order);
    Party party = party_of(sim->squads[squad], order->members);
    doorways_find(sim, order->vector, &task->breach.way);
    task->order.vector = task->breach.way.centre;
    task->keeps_places = true;
    tasks_head_for(sim, task, &party, NOBODY);
}

static float place_in_line(const Sim *sim, int soldier, Vec2 door) {
    return vec2_distance(sim->bodies[soldier].at, door) + (has_gun(sim, soldier) ? 0 : 100.0f);
}

// Blades come last.
static Party nearest_first(const Sim *sim, Party party, Vec2 to) {
    for (int i = 1; i < party.count; i++) {
        int soldier = party.soldiers[i];
        float own = place_in_line(sim, soldier, to);
        int place = i;
        for (; place > 0 && own < place_in_line(sim, party.soldiers[place - 1], to); place--) {
            party.soldiers[place] = party.soldiers[place - 1];
        }
        party.soldiers[place] = soldier;
    }
    return party;
}

static Vec2 mouth_for(const Sim *sim, const Doorway *way, int soldier) {
    return doorway_outside(way, sim->bodies[soldier].radius + 0.1f, 0);
}

static bool is_shut(const Sim *sim, const Doorway *way) {
    return way->door != NOBODY && doors_is_shut(sim, way->door);
}

// Behind a shut door, whoever is to open it can wait right in front.
static void stack_up(Sim *sim, Task *task, const Party *party) {
    Breach *breach = &task->breach;
    Party file = nearest_first(sim, *party, breach->way.centre);
    Vec2 places[MAX_SQUAD_SOLDIERS];
    stack_places_outside(sim, &breach->way, &file, places);
    breach->opener = file.soldiers[0];
    breach->shelter = places[0];
    places[0] =
        is_shut(sim, &breach->way) ? mouth_for(sim, &breach->way, breach->opener) : places[0];
    task->needs_path = false;
    for (int i = 0; i < file.count; i++) {
        walk_to(sim, file.soldiers[i], MOTION_MARCH, places[i]);
    }
    next_step(sim, task, BREACH_STACK);
}

// The shortest way to a room's back door may lead through the room. So it goes round other shut
// doors where that is not too far. True if it has asked for another path.
static bool try_another_way(Sim *sim, Task *task, const Party *party) {
    Breach *breach = &task->breach;
    const Route *route = &sim->routes[party->soldiers[0]];
    int door = doorways_first_on_route(sim, route, breach->way.door);
    breach->shortest = task->barrier_count == 0 ? route->points[0].left : breach->shortest;
    bool is_too_far = route->points[0].left > breach->shortest + LONGEST_WAY_ROUND;
    if (breach->takes_doors || (door == NOBODY && !is_too_far)) {
        return false;
    }
    Doorway other;
    breach->takes_doors =
        is_too_far || task->has_no_way_round || task->barrier_count == MAX_BARRIERS;
    if (breach->takes_doors) {
        task->barrier_count = 0;
    } else {
        doorways_find(sim, box_centre(sim->ground->doors[door].box), &other);
        task->barriers[task->barrier_count++] =
            (Barrier){doorway_inside(&other, -0.05f, -other.half_width - 0.1f),
                      doorway_inside(&other, -0.05f, other.half_width + 0.1f)};
    }
    tasks_head_for(sim, task, party, NOBODY);
    return true;
}

static void choose_side(Sim *sim, Task *task, const Party *party) {
    if (try_another_way(sim, task, party)) {
        return;
    }
    Doorway *way = &task->breach.way;
    Vec2 before = route_point_before_end(&sim->routes[party->soldiers[0]], way->half_depth + 1);
    if (vec2_dot(vec2_sub(way->centre, before), way->inward) < 0) {
        way->inward = vec2_scale(way->inward, -1);
    }
    task->breach.knows_side = true;
    task->order.vector = doorway_outside(way, 1, 0);
    tasks_head_for(sim, task, party, NOBODY);
}

static void approach(Sim *sim, Task *task, const Party *party) {
    const Doorway *way = &task->breach.way;
    int leader = party->soldiers[0];
    const Walk *walk = &sim->soldiers[leader].walk;
    if (task->needs_path) {
        tasks_keep_asking(sim, party);
        return;
    }
    bool is_near = !sim->routes[leader].cut && walk->left < STACKS_WITHIN;
    if (!task->breach.knows_side && !sim->routes[leader].cut && !task->unreachable) {
        choose_side(sim, task, party);
    } else if (is_near && !task->unreachable) {
        stack_up(sim, task, party);
    } else if (walk_anyone_marches(sim, party)) {
        march_keep(sim, task, party);
    } else if (way->door == NOBODY || task->said_locked || task->said_unreachable) {
        give_up(sim, task);
    } else {
        sim_emit_for_squad(sim, EVENT_REFUSED, task->squad, REFUSAL_OUT_OF_REACH);
        give_up(sim, task);
    }
}

static void face(Sim *sim, const Party *party, Vec2 point) {
    for (int i = 0; i < party->count; i++) {
        Soldier *soldier = &sim->soldiers[party->soldiers[i]];
        Vec2 direction = vec2_direction(sim->bodies[party->soldiers[i]].at, point);
        if (sim->age >= soldier->weapon.fighting_until && !vec2_is_zero(direction)) {
            soldier->facing = direction;
        }
    }
}

static void go_in(Sim *sim, Task *task, const Party *party) {
    const Doorway *way = &task->breach.way;
    Party file = nearest_first(sim, *party, way->centre);
    Vec2 places[MAX_SQUAD_SOLDIERS];
    stack_places_inside(sim, way, &file, places);
    for (int i = 0; i < file.count; i++) {
        int soldier = file.soldiers[i];
        float berth = sim->bodies[soldier].radius + 0.1f;
        const Vec2 through[] = {doorway_outside(way, berth, 0), doorway_inside(way, berth, 0),
                                places[i]};
        walk_through(sim, soldier, through, COUNT_OF(through));
    }
    next_step(sim, task, BREACH_ENTER);
}

// Only the opener may be in the way of the blast, since it goes straight back to its shelter.
static Refusal try_to_throw_in(Sim *sim, const Breach *breach, int soldier, int gear) {
    const Gear *sort = &sim->armoury.gear[gear];
    Vec2 from = sim->bodies[soldier].at;
    Vec2 aim = stack_aim(sim, &breach->way, from, sort);
    bool goes_in = vec2_dot(vec2_sub(aim, breach->way.centre), breach->way.inward) > 0;
    if (!goes_in || soldier_is_stunned(sim, soldier) || !throw_has_line(sim, from, sort, aim) ||
        !grenades_have_room(sim)) {
        return REFUSAL_OUT_OF_REACH;
    }
    if (throw_endanger(sim, soldier, sort, aim, breach->opener)) {
        return REFUSAL_FRIEND_NEAR;
    }
    throw_let_go(sim, soldier, gear, aim);
    return REFUSAL_NONE;
}

// The opener throws, unless it has no line and another has. False while it is worth waiting for a
// better moment.
static bool throw_in(Sim *sim, Task *task, const Party *party) {
    const Breach *breach = &task->breach;
    int gear;
    Refusal refusal = throw_find_gear(sim, task->squad, task->order.item, &gear);
    if (!refusal) {
        refusal = try_to_throw_in(sim, breach, breach->opener, gear);
        for (int i = 0; refusal == REFUSAL_OUT_OF_REACH && i < party->count; i++) {
            refusal = try_to_throw_in(sim, breach, party->soldiers[i], gear);
        }
        if (refusal && sim->age < breach->since + LONGEST_HOLD_TICKS) {
            return false;
        }
    }
    if (refusal) {
        sim_emit_for_squad(sim, EVENT_REFUSED, task->squad, refusal);
    }
    return true;
}

// Someone of another squad may be standing in front of it, and then the opener reaches past.
static bool is_at_the_door(const Sim *sim, const Breach *breach, Vec2 mouth) {
    const Body *opener = &sim->bodies[breach->opener];
    float reach =
        sim->age < breach->since + TICKS_PER_SECOND ? AT_THE_DOOR : opener->radius + PAST_A_FRIEND;
    return vec2_within(opener->at, mouth, reach) && raycast_clear(&sim->map, opener->at, mouth);
}

static void open_up(Sim *sim, Task *task, const Party *party) {
    Breach *breach = &task->breach;
    if (task_of(sim, breach->opener) != task) { // it has fallen, or has other orders
        breach->opener = nearest_first(sim, *party, breach->way.centre).soldiers[0];
        breach->shelter = sim->bodies[breach->opener].at;
    }
    Vec2 mouth = mouth_for(sim, &breach->way, breach->opener);
    bool must_step_up = is_shut(sim, &breach->way) || task->order.item[0];
    if (must_step_up && soldier_is_stunned(sim, breach->opener)) {
        breach->since = sim->age;
    } else if (must_step_up && !is_at_the_door(sim, breach, mouth)) {
        if (sim->age > breach->since + LONGEST_STEP_TICKS) {
            sim_emit_for_squad(sim, EVENT_REFUSED, task->squad, REFUSAL_OUT_OF_REACH);
            give_up(sim, task);
        } else if (sim->soldiers[breach->opener].walk.motion != MOTION_MARCH) {
            walk_to(sim, breach->opener, MOTION_MARCH, mouth);
        }
    } else if (breach->way.door != NOBODY && !doors_open(sim, breach->way.door, breach->opener)) {
        give_up(sim, task);
    } else if (!task->order.item[0]) {
        go_in(sim, task, party);
    } else if (throw_in(sim, task, party)) {
        walk_to(sim, breach->opener, MOTION_MARCH, breach->shelter);
        next_step(sim, task, BREACH_WAIT);
    }
}

// Once all are in, they go after any enemy there who is out of their reach.
static void clear_the_room(Sim *sim, Task *task, const Party *party) {
    const Doorway *way = &task->breach.way;
    Vec2 inside = doorway_inside(way, 1, 0);
    int enemy = foes_nearest(sim, task->squad, (Circle){inside, CLEARS_WITHIN});
    bool is_in_the_room =
        body_is_soldier(sim, enemy) && raycast_clear(&sim->map, inside, sim->bodies[enemy].at);
    bool is_fighting = sim->age < sim->squads[task->squad]->fighting_until;
    if (is_in_the_room && !is_fighting) {
        task->order.rule = &ATTACK_MOVE_RULE;
        task->order.vector = sim->bodies[enemy].at;
        tasks_head_for(sim, task, party, enemy);
    } else if (!is_in_the_room || sim->age > task->breach.since + LONGEST_STEP_TICKS) {
        face(sim, party, doorway_inside(way, 4, 0));
        give_up(sim, task);
    }
}

static void step(Sim *sim, Task *task) {
    Party party = task_party(sim, task);
    Breach *breach = &task->breach;
    bool has_waited = sim->age > breach->since + LONGEST_STEP_TICKS;
    if (breach->step == BREACH_APPROACH) {
        approach(sim, task, &party);
    } else if (breach->step == BREACH_STACK && (has_waited || !walk_anyone_marches(sim, &party))) {
        next_step(sim, task, BREACH_READY);
    } else if (breach->step == BREACH_WAIT &&
               (has_waited || !grenades_are_pending(sim, task->squad))) {
        go_in(sim, task, &party);
    } else if (breach->step == BREACH_ENTER && !walk_anyone_marches(sim, &party)) {
        clear_the_room(sim, task, &party);
    }
    if (task->order.members && breach->step == BREACH_READY) {
        face(sim, &party, doorway_inside(&breach->way, 2, 0));
        if (order_may_go(sim, task->squad, &task->order)) {
            next_step(sim, task, BREACH_OPEN);
        }
    }
    if (task->order.members && breach->step == BREACH_OPEN) {
        open_up(sim, task, &party);
    }
}

const OrderRule BREACH_RULE = {
    .check = check,
    .start = start,
    .step = step,
    .precedence = PRECEDENCE_REPLACES,
    .sees_to_its_code = true,
    .picks_places = true,
    .shuns_cover = true, // the nearest would be back outside
};
