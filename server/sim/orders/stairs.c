#include "server/sim/orders/stairs.h"

#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/grenades.h"
#include "server/sim/guide.h"
#include "server/sim/objects/usage.h"
#include "server/sim/orders/moves.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"
#include "server/sim/squads.h"

#include <string.h>

#define ON_THE_STAIRS 1.0f
#define CLOSE_BEHIND 4.0f

// One is on them, and the rest are close behind; or they have all come as near as they can.
static bool have_arrived(const Sim *sim, const Task *task, const Party *party) {
    float nearest = INFINITY;
    float farthest = 0;
    for (int i = 0; i < party->count; i++) {
        Vec2 at = sim->bodies[party->soldiers[i]].at;
        float distance = vec2_distance(at, task->order.vector);
        farthest = float_max(farthest, distance);
        if (distance < float_min(nearest, CLOSE_BEHIND) &&
            raycast_clear(&sim->map, at, task->order.vector)) {
            nearest = distance;
        }
    }
    return walk_anyone_marches(sim, party) ? nearest < ON_THE_STAIRS && farthest < CLOSE_BEHIND
                                           : nearest < CLOSE_BEHIND;
}

static bool has_a_frag_at(const Sim *sim, int side, Vec2 arrival) {
    for (const Grenade *one = sim->grenades->all; one < sim->grenades->all + sim->grenades->top;
         one++) {
        const Gear *gear = &sim->armoury.gear[one->gear];
        if (one->is_live && one->team == side && gear->kind == GEAR_EXPLOSIVE &&
            vec2_within(one->to, arrival, gear->radius + CLOSE_BEHIND)) {
            return true;
        }
    }
    return false;
}

static void give_again(Squad *squad, Directive order) {
    order.rule = order_rule(order.kind);
    order.vector = order.point;
    if (squad->queued < MAX_SQUAD_ORDERS) {
        memmove(squad->queue + 1, squad->queue, (size_t)squad->queued++ * sizeof order);
        squad->queue[0] = order;
    }
}

static void climb(Sim *sim, Task *task, const Party *party) {
    Directive order = task->order;
    int number = task->squad;
    int portal = object_of_id(sim, task->climb.portal);
    Vec2 arrival = task->climb.arrival;
    tasks_release(sim, sim->squads[number], order.members);
    if (portal == NOBODY || (!squad_is_camp(sim, number) &&
                             sim_object_state_for(sim, portal, number) != OBJECT_READY)) {
        objects_use(sim, party->soldiers[0], portal); // which says why not
        return;
    }
    squads_move(sim, number, order.members, arrival);
    give_again(sim->squads[number], order);
    if (!squad_is_camp(sim, number)) {
        sim_emit(sim, (Event){EVENT_TRAVELLED, .squad = (uint32_t)number, .at = arrival,
                              .subject = sim->level.name});
    }
}

static void step(Sim *sim, Task *task) {
    Party party = moves_go_on(sim, task);
    if (has_a_frag_at(sim, squad_team(sim, task->squad), task->climb.arrival)) {
        return;
    }
    if (have_arrived(sim, task, &party)) {
        climb(sim, task, &party);
    } else if (!walk_anyone_marches(sim, &party)) {
        tasks_release(sim, sim->squads[task->squad], task->order.members);
    }
}

static const OrderRule CLIMB_RULE = {.step = step, .keeps_formation = true, .is_climb = true};

static int region_of(const Sim *sim, int soldier) {
    Node node;
    return nav_find_node(sim->ground->navs, sim->bodies[soldier].at, &node)
               ? nav_region(sim->ground->navs, node)
               : NO_REGION;
}

Members stairs_send_up(Sim *sim, int number, const Directive *order) {
    const Squad *squad = sim->squads[number];
    Members sent = 0;
    Members left = sim->objects.has_portals && !squad->keeps_to_its_storey &&
                           sim->ground->navs->regions.count > 1
                       ? order->members
                       : 0;
    while (left) {
        Party party = party_of(squad, left);
        Directive part = *order;
        part.members = 0;
        for (int i = 0; i < party.count; i++) {
            part.members |= region_of(sim, party.soldiers[i]) == region_of(sim, party.soldiers[0])
                                ? tasks_member_bit(squad, party.soldiers[i])
                                : 0;
        }
        left &= ~part.members;
        Stairway way = guide_towards(&sim->level, sim->ground->navs,
                                     sim->bodies[party.soldiers[0]].at, order->vector);
        if (way.portal >= 0) {
            part.rule = &CLIMB_RULE;
            part.vector = way.at;
            part.fallen = 0;
            tasks_start(sim, number, &part, NOBODY);
            task_of(sim, party.soldiers[0])->climb =
                (Climb){sim->objects.all[way.portal].view.id, way.arrival};
            sent |= part.members;
        }
    }
    return sent;
}
