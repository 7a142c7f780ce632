// The order to walk up to an object and use it.
#include "server/sim/ai/spots.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"
#include "server/sim/objects/usage.h"
#include "server/sim/orders/moves.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"
#include "server/sim/reach.h"

#define PLACES_A_SIDE 5 // tried in each cell

enum {
    APPROACHES = 3, // before it gives up, when others keep taking the place
};

#define TAKEN_COST 1000.0f

static int region_at(const Nav *nav, Vec2 at) {
    Node node;
    return nav_find_node(nav, at, &node) ? nav_region(nav, node) : NO_REGION;
}

// Nobody shuts a door from inside its frame.
static bool can_use_from(const Sim *sim, int soldier, int object, Vec2 at) {
    int door = doors_of_object(sim, object);
    return objects_in_reach(sim, object, at) &&
           (door == NOBODY ||
            !box_within(sim->ground->doors[door].box, at, sim->bodies[soldier].radius));
}

// The best place to use it from: free, on the near side, and well inside its cell.
static Vec2 place_beside(const Sim *sim, int soldier, int index) {
    const LevelObject *object = &sim->level.objects[index];
    const Nav *nav = nav_of(sim, soldier);
    static const Cell SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {0, 0}};
    Vec2 from = sim->bodies[soldier].at;
    int region = region_at(nav, from);
    Spots spots = {nav, .squad = sim->soldiers[soldier].squad,
                   .leaving = (1u << squad_of(sim, soldier)->count) - 1};
    Cell cell = cell_at(object->at);
    Vec2 place = object->at;
    float best = INFINITY;
    for (const Cell *side = SIDES; side < SIDES + COUNT_OF(SIDES); side++) {
        Vec2 centre = cell_centre((Cell){cell.x + side->x, cell.y + side->y});
        for (int i = 0; i < PLACES_A_SIDE * PLACES_A_SIDE; i++) {
            int column = i % PLACES_A_SIDE - PLACES_A_SIDE / 2;
            int row = i / PLACES_A_SIDE - PLACES_A_SIDE / 2;
            Vec2 at = vec2_along(centre, vec2((float)column, (float)row), 1.0f / PLACES_A_SIDE);
            float cost = vec2_distance(from, at) + 2 * vec2_distance(centre, at);
            if (cost < best && nav_fits(nav, at) && can_use_from(sim, soldier, index, at) &&
                region_at(nav, at) == region) {
                cost += spots_is_vacant(sim, &spots, at) ? 0 : TAKEN_COST;
                place = cost < best ? at : place;
                best = float_min(best, cost);
            }
        }
    }
    return place;
}

static bool try_to_use(Sim *sim, int soldier, int index, Members members) {
    const LevelObject *object = &sim->level.objects[index];
    Vec2 at = sim->bodies[soldier].at;
    if (object_use(sim, index) == USE_NONE || soldier_is_stunned(sim, soldier) ||
        !can_use_from(sim, soldier, index, at)) {
        return false;
    }
    const Task *task = task_of(sim, soldier);
    bool is_done = task && task->order.rule == &INTERACT_AT_RULE && task->errand.object == index &&
                   task->errand.was_shut && sim_object_state(sim, index) == OBJECT_OPEN;
    tasks_release(sim, squad_of(sim, soldier), members);
    Vec2 across = vec2_direction(cell_centre(cell_at(at)), cell_centre(cell_at(object->at)));
    sim->soldiers[soldier].facing = vec2_is_zero(across) ? vec2_direction(at, object->at) : across;
    if (!is_done) { // a door that was to be opened, and has been meanwhile
        objects_use(sim, soldier, index);
    }
    return true;
}

static void approach(Sim *sim, const Party *party, Directive order, Errand errand) {
    int first = party->soldiers[0];
    order.vector = place_beside(sim, first, errand.object);
    errand.approaches++;
    tasks_start(sim, sim->soldiers[first].squad, &order, NOBODY);
    task_of(sim, first)->errand = errand;
}

static void start(Sim *sim, int number, const Directive *order) {
    Party party = party_of(sim->squads[number], order->members);
    int index = objects_in_cell(sim, number, cell_at(order->vector));
    const LevelObject *object = index == NOBODY ? NULL : &sim->level.objects[index];
    if (object && object_use(sim, index) == USE_BY_AIMING) {
        if (!try_to_use(sim, party.soldiers[0], index, order->members)) {
            approach(sim, &party, *order,
                     (Errand){index, .was_shut = sim_object_state(sim, index) != OBJECT_OPEN});
        }
    } else if (object && (object->family == FAMILY_PICKUP ||
                          !reach_by_stepping(&sim->map, object, sim->squads[number]->last_step))) {
        Directive move = {ORDER_MOVE, &MOVE_RULE, .vector = object->at, .point = object->at,
                          .members = order->members};
        tasks_start(sim, number, &move, NOBODY);
    } else {
        objects_use(sim, party.soldiers[0], index);
    }
}

// The others try only once all have stopped: in a passage the leader may be last in the file.
static void use_if_in_reach(Sim *sim, Task *task, const Party *party) {
    bool stopped = !walk_anyone_marches(sim, party);
    for (int i = 0; i < (stopped ? party->count : 1); i++) {
        if (try_to_use(sim, party->soldiers[i], task->errand.object, task->order.members)) {
            return;
        }
    }
    stopped &= !party_is_dazed(sim, party);
    if (stopped && task->errand.approaches < APPROACHES && !task->unreachable &&
        !task->said_stuck) {
        approach(sim, party, task->order, task->errand);
    } else if (stopped) {
        sim_emit_for_squad(sim, EVENT_REFUSED, sim->soldiers[party->soldiers[0]].squad,
                           REFUSAL_OUT_OF_REACH);
    }
}

static void step(Sim *sim, Task *task) {
    Party party = task_party(sim, task);
    use_if_in_reach(sim, task, &party);
    if (!task->order.members) {
        return;
    }
    party = moves_go_on(sim, task);
    if (!party_is_dazed(sim, &party)) {
        moves_end_if_there(sim, task, &party);
    }
}

const OrderRule INTERACT_AT_RULE = {
    .start = start,
    .step = step,
    .precedence = PRECEDENCE_REPLACES,
    .needs = NEEDS_ANYONE,
    .takes_stairs = true,
    .keeps_formation = true,
};
