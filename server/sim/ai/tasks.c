#include "server/sim/ai/tasks.h"

#include "server/sim/ai/formation.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"

#define SAME_PLACE 0.05f

enum {
    SHORTEST_TURN_TICKS = 2 * TICKS_PER_SECOND
};

void tasks_release(Sim *sim, Squad *squad, Members members) {
    squad->unfinished.members &= ~members;
    squad->last_move.members &= ~members;
    squad->last_move.fallen &= ~members;
    squad->unfinished.fallen &= ~members;
    for (int i = 0; i < squad->task_top; i++) {
        squad->tasks[i].order.members &= ~members;
        squad->tasks[i].order.fallen &= ~members;
    }
    Party party = party_of(squad, members);
    for (int i = 0; i < party.count; i++) {
        Soldier *soldier = &sim->soldiers[party.soldiers[i]];
        walk_finish(sim, party.soldiers[i]);
        soldier->task = NO_TASK;
        sim->bodies[party.soldiers[i]].stance &= (uint8_t) ~(STANCE_PEEKING | STANCE_WATCHING);
        soldier->post = sim->bodies[party.soldiers[i]].at;
    }
}

Members tasks_busy(const Squad *squad) {
    Members busy = 0;
    for (int i = 0; i < squad->task_top; i++) {
        busy |= squad->tasks[i].order.members;
    }
    return busy;
}

void tasks_head_for(Sim *sim, Task *task, const Party *party, int quarry) {
    task->quarry = quarry;
    task->tends_until = 0;
    if (quarry != NOBODY) {
        task->quarry_born = sim->bodies[quarry].born;
        task->quarry_hp = sim->bodies[quarry].hp;
        task->lapses = sim->age + PATIENCE_WITH_A_QUARRY;
    }
    task->needs_path = true;
    for (int i = 0; i < party->count; i++) {
        walk_begin(sim, party->soldiers[i], MOTION_MARCH, task_destination(sim, task));
        sim->soldiers[party->soldiers[i]].weapon.next_solve = 0;
    }
    queues_request(sim, party->soldiers[0], PATH_TASK);
}

void tasks_keep_asking(Sim *sim, const Party *party) {
    if (sim->soldiers[party->soldiers[0]].request != PATH_TASK) {
        queues_request(sim, party->soldiers[0], PATH_TASK);
    }
}

Task *tasks_claim(Sim *sim, int number, const Directive *order) {
    Squad *squad = sim->squads[number];
    Party party = party_of(squad, order->members);
    tasks_release(sim, squad, order->members);
    int slot = 0;
    while (slot < squad->task_top && squad->tasks[slot].order.members) {
        slot++;
    }
    squad->task_top = int_max(squad->task_top, slot + 1);
    squad->tasks[slot] = (Task){
        .order = *order, .squad = number, .started = sim->age, .quarry = NOBODY, .spared = NOBODY};
    for (int i = 0; i < party.count; i++) {
        sim->soldiers[party.soldiers[i]].task = slot;
        sim->soldiers[party.soldiers[i]].yield.until = 0;
    }
    return &squad->tasks[slot];
}

void tasks_start(Sim *sim, int number, const Directive *order, int quarry) {
    Party party = party_of(sim->squads[number], order->members);
    tasks_head_for(sim, tasks_claim(sim, number, order), &party, quarry);
}

static bool is_same_move(const Directive *a, const Directive *b) {
    return a->rule == b->rule && a->members == b->members &&
           vec2_within(a->vector, b->vector, SAME_PLACE) &&
           vec2_within(a->facing, b->facing, SAME_PLACE);
}

static bool are_at_their_posts(const Sim *sim, const Party *party) {
    for (int i = 0; i < party->count; i++) {
        if (!vec2_within(sim->bodies[party->soldiers[i]].at, sim->soldiers[party->soldiers[i]].post,
                         1)) {
            return false;
        }
    }
    return true;
}

bool tasks_repeat(Sim *sim, int number, const Directive *order) {
    const Squad *squad = sim->squads[number];
    Party party = party_of(squad, order->members);
    const Task *task = task_of(sim, party.soldiers[0]);
    if (task) {
        return is_same_move(&task->order, order) && !task->said_stuck && task->tends_until == 0;
    }
    bool repeats = is_same_move(&squad->last_move, order) && are_at_their_posts(sim, &party) &&
                   !doors_have_changed(sim, number, squad->last_move_locks);
    if (repeats && squad->last_move_fell_short) {
        sim_emit_unreachable(sim, number, order);
    }
    return repeats;
}

void tasks_reform(Sim *sim, int number, Members members) {
    Squad *squad = sim->squads[number];
    for (Task *task = squad->tasks; task < squad->tasks + squad->task_top; task++) {
        Party party = party_of(squad, task->order.members);
        if ((task->order.members & members) && task->order.rule->keeps_formation &&
            task->quarry == NOBODY) {
            tasks_head_for(sim, task, &party, NOBODY);
        }
    }
    Members idle = members & ~tasks_busy(squad);
    for (int i = 0; i < squad->count; i++) {
        idle &= ~((Members)sim->soldiers[squad->soldiers[i]].holds_ground << i);
    }
    if (idle) {
        Party party = party_of(squad, idle);
        formation_form_up(sim, &party, sim->soldiers[party.soldiers[0]].facing, MOTION_RETURN);
    }
}

Members tasks_member_bit(const Squad *squad, int soldier) {
    for (int i = 0; i < squad->count; i++) {
        if (squad->soldiers[i] == soldier) {
            return 1u << i;
        }
    }
    return 0;
}

void tasks_unqueue(Squad *squad, Members members) {
    int kept = 0;
    for (int i = 0; i < squad->queued; i++) {
        squad->queue[i].members &= ~members;
        squad->queue[i].fallen &= ~members;
        if (squad->queue[i].members | squad->queue[i].fallen) {
            squad->queue[kept++] = squad->queue[i];
        }
    }
    squad->queued = kept;
}

void tasks_forget(Sim *sim, int soldier) {
    Squad *squad = squad_of(sim, soldier);
    Members bit = tasks_member_bit(squad, soldier);
    Members fallen = body_is_alive(sim, soldier) ? 0 : bit;
    for (Directive *order = squad->queue; order < squad->queue + squad->queued; order++) {
        order->fallen |= order->members & fallen;
        order->members &= ~bit;
    }
    tasks_unqueue(squad, squad_standing(sim, squad) ? 0 : ~(Members)0);

    Task *task = task_of(sim, soldier);
    tasks_release(sim, squad, bit);
    if (task) {
        task->order.fallen |= fallen;
    }
    sim->soldiers[soldier].yield.until = 0;
    sim->soldiers[soldier].weapon.foe = NOBODY;
    sim->soldiers[soldier].weapon.holding = HOLD_NONE;
}

void tasks_pick_nearest(const Sim *sim, int number, Directive *order) {
    const Squad *squad = sim->squads[number];
    Party party = party_of(squad, order->members);
    float least = INFINITY;
    for (int i = 0; i < party.count; i++) {
        const Body *body = &sim->bodies[party.soldiers[i]];
        const Task *task = task_of(sim, party.soldiers[i]);
        bool is_taken = body->stance & STANCE_CARRYING ||
                        (task && task->order.rule->precedence == PRECEDENCE_ASIDE &&
                         !vec2_within(task->order.point, order->point, 1));
        float cost = vec2_distance(body->at, order->vector) + (is_taken ? 1e4f : 0);
        if (cost < least) {
            least = cost;
            order->members = tasks_member_bit(squad, party.soldiers[i]);
        }
    }
    order->fallen = 0;
}

bool tasks_is_relieved(const Sim *sim, const Task *task, Age since) {
    const Squad *squad = sim->squads[task->squad];
    for (int i = 0; sim->age >= since + SHORTEST_TURN_TICKS && i < squad->queued; i++) {
        if (squad->queue[i].members & task->order.members) {
            return squad->queue[i].rule->sees_to_its_code ||
                   order_may_go(sim, task->squad, &squad->queue[i]);
        }
    }
    return false;
}
