#include "server/sim/orders/approach.h"

#include "server/sim/ai/march.h"
#include "server/sim/ai/stack.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/charges.h"
#include "server/sim/doors.h"
#include "server/sim/objects/breakables.h"
#include "server/sim/outbox.h"

#define STACKS_WITHIN 5.0f      // of the door, by walking
#define LONGEST_WAY_ROUND 25.0f // more than the shortest
#define AT_THE_DOOR 0.3f
#define PAST_A_FRIEND 1.0f // from the edge of its body
#define OFF_A_WALL 0.5f

void approach_next_step(const Sim *sim, Task *task, BreachStep step) {
    task->breach.step = step;
    task->breach.since = sim->age;
    task->is_ready = step == BREACH_READY;
    task->keeps_places = step != BREACH_ENTER;
}

void approach_end(Sim *sim, Task *task, Refusal refusal) {
    if (refusal) {
        sim_emit_for_squad(sim, EVENT_REFUSED, task->squad, refusal);
    }
    tasks_release(sim, sim->squads[task->squad], task->order.members);
}

bool approach_has_charge(const Sim *sim, const Directive *order) {
    return armoury_find_gear(&sim->armoury, order->item, CHARGES) != NO_GEAR;
}

bool approach_find_way(const Sim *sim, const Directive *order, Doorway *way) {
    Vec2 at = order->point;
    unsigned by = approach_has_charge(sim, order) ? ~0u
                  : order->kind == ORDER_PEEK     ? 0
                                                  : 1u << BROKEN_BY_HAND;
    bool is_found = doorways_find(sim, at, way);
    bool is_on_a_door = is_found && way->door != NOBODY &&
                        (box_within(sim->ground->doors[way->door].box, at, 0) ||
                         tile_is_floor(tilemap_at(&sim->ground->map, at)));
    bool is_in_a_gap = is_found && order->kind == ORDER_BREACH && by != ~0u &&
                       tile_is_floor(tilemap_at(&sim->ground->map, at));
    return (!is_on_a_door && !is_in_a_gap && breakables_find(sim, at, by, way)) || is_found;
}

// Asks for a path that is only to be measured, and so is no news if there is none.
static void try_side(Sim *sim, Task *task, const Party *party) {
    task->order.vector = doorway_outside(&task->breach.way, OFF_A_WALL, 0);
    task->unreachable = false;
    task->said_unreachable = task->said_locked = !task->breach.knows_side;
    tasks_head_for(sim, task, party, NOBODY);
}

// The path to a door itself shows which side of it the squad is on.
void approach_start(Sim *sim, int squad, const Directive *order) {
    Task *task = tasks_claim(sim, squad, order);
    Party party = party_of(sim->squads[squad], order->members);
    approach_find_way(sim, order, &task->breach.way);
    task->order.vector = task->breach.way.centre;
    task->keeps_places = task->opens_nothing = true;
    const Doorway *way = &task->breach.way;
    bool minds_no_lock = order->kind == ORDER_PEEK || approach_has_charge(sim, order);
    task->breach.is_barred = way->breakable || (way->door != NOBODY && minds_no_lock &&
                                                !doors_let_through(sim, way->door, squad));
    if (task->breach.is_barred) {
        try_side(sim, task, &party);
    } else {
        tasks_head_for(sim, task, &party, NOBODY);
    }
}

// No path leads into a wall or a locked door, so the way to each side of it is measured. Each shut
// door on that counts for a long walk, or the way to a room's back wall would be through the room.
static void compare_sides(Sim *sim, Task *task, const Party *party) {
    Breach *breach = &task->breach;
    bool has_way =
        !task->unreachable && nav_fits(open_nav_of(sim, party->soldiers[0]), task->order.vector);
    const Route *route = &sim->routes[party->soldiers[0]];
    float length = has_way ? route->points[0].left +
                                 LONGEST_WAY_ROUND * (float)doorways_count_on_route(sim, route)
                           : INFINITY;
    breach->knows_side = ++breach->sides_tried == 2;
    if (!breach->knows_side || breach->shortest <= length) {
        breach->way.inward = vec2_scale(breach->way.inward, -1);
    }
    breach->shortest = length;
    try_side(sim, task, party);
}

static float place_in_line(const Sim *sim, int soldier, Vec2 door) {
    return vec2_distance(sim->bodies[soldier].at, door) + (has_gun(sim, soldier) ? 0 : 100.0f);
}

Party approach_in_order(const Sim *sim, Party party, Vec2 to) {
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

bool approach_is_shut(const Sim *sim, const Doorway *way) {
    return way->door != NOBODY ? doors_is_shut(sim, way->door) : breakables_is_whole(sim, way);
}

// Behind a shut door, whoever is to open it can wait right in front.
static void stack_up(Sim *sim, Task *task, const Party *party) {
    Breach *breach = &task->breach;
    Party file = approach_in_order(sim, *party, breach->way.centre);
    Vec2 places[MAX_SQUAD_SOLDIERS];
    Doorway wide = breach->way;
    wide.half_width = approach_has_charge(sim, &task->order)
                          ? float_max(wide.half_width, CLEAR_OF_A_CHARGE)
                          : wide.half_width;
    stack_places_outside(sim, &wide, &file, places);
    breach->opener = file.soldiers[0];
    breach->shelter = places[0];
    bool is_hidden = tilemap_at(&sim->map, breach->way.centre) == TILE_WALL; // unlike at a window
    places[0] = is_hidden && approach_is_shut(sim, &breach->way)
                    ? mouth_for(sim, &breach->way, breach->opener)
                    : places[0];
    task->needs_path = false;
    for (int i = 0; i < file.count; i++) {
        walk_to(sim, file.soldiers[i], MOTION_MARCH, places[i]);
    }
    approach_next_step(sim, task, BREACH_STACK);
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

static void come_up(Sim *sim, Task *task, const Party *party) {
    const Doorway *way = &task->breach.way;
    int leader = party->soldiers[0];
    const Walk *walk = &sim->soldiers[leader].walk;
    if (task->needs_path) {
        tasks_keep_asking(sim, party);
        return;
    }
    bool is_near = !sim->routes[leader].cut && walk->left < STACKS_WITHIN;
    if (!task->breach.knows_side && task->breach.is_barred) {
        compare_sides(sim, task, party);
    } else if (task->breach.sides_tried == 2 && !task->unreachable) {
        task->breach.sides_tried += !try_another_way(sim, task, party);
    } else if (!task->breach.knows_side && !sim->routes[leader].cut && !task->unreachable) {
        choose_side(sim, task, party);
    } else if (is_near && !task->unreachable) {
        stack_up(sim, task, party);
    } else if (walk_anyone_marches(sim, party)) {
        march_keep(sim, task, party);
    } else if (way->door == NOBODY || task->said_locked || task->said_unreachable) {
        approach_end(sim, task, REFUSAL_NONE);
    } else {
        approach_end(sim, task, REFUSAL_OUT_OF_REACH);
    }
}

void approach_face(Sim *sim, const Party *party, Vec2 point) {
    for (int i = 0; i < party->count; i++) {
        Soldier *soldier = &sim->soldiers[party->soldiers[i]];
        Vec2 direction = vec2_direction(sim->bodies[party->soldiers[i]].at, point);
        if (sim->age >= soldier->weapon.fighting_until && !vec2_is_zero(direction)) {
            soldier->facing = direction;
        }
    }
}

// Someone of another squad may be standing in front of it, and then the opener reaches past.
static bool is_at_the_door(const Sim *sim, const Breach *breach, Vec2 mouth) {
    const Body *opener = &sim->bodies[breach->opener];
    float reach =
        sim->age < breach->since + TICKS_PER_SECOND ? AT_THE_DOOR : opener->radius + PAST_A_FRIEND;
    return vec2_within(opener->at, mouth, reach) && raycast_clear(&sim->map, opener->at, mouth);
}

bool approach_step_up(Sim *sim, Task *task, const Party *party) {
    Breach *breach = &task->breach;
    if (task_of(sim, breach->opener) != task) { // it has fallen, or has other orders
        breach->opener = approach_in_order(sim, *party, breach->way.centre).soldiers[0];
        breach->shelter = sim->bodies[breach->opener].at;
    }
    Vec2 mouth = mouth_for(sim, &breach->way, breach->opener);
    if (soldier_is_stunned(sim, breach->opener)) {
        breach->since = sim->age;
    } else if (is_at_the_door(sim, breach, mouth)) {
        return true;
    } else if (sim->age > breach->since + LONGEST_STEP_TICKS) {
        approach_end(sim, task, REFUSAL_OUT_OF_REACH);
    } else if (sim->soldiers[breach->opener].walk.motion != MOTION_MARCH) {
        walk_to(sim, breach->opener, MOTION_MARCH, mouth);
    }
    return false;
}

void approach_step(Sim *sim, Task *task, const Party *party) {
    if (task->breach.step == BREACH_APPROACH) {
        come_up(sim, task, party);
        task->opens_nothing = task->needs_path;
    } else if (sim->age > task->breach.since + LONGEST_STEP_TICKS ||
               !walk_anyone_marches(sim, party)) {
        approach_next_step(sim, task, BREACH_READY);
    }
}
