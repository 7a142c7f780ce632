#include "server/sim/orders/moves.h"

#include "server/sim/ai/aid.h"
#include "server/sim/ai/foes.h"
#include "server/sim/ai/march.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/regroup.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"
#include "server/sim/fog.h"
#include "server/sim/objects/waking.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"

enum {
    LOCK_TICKS = TICKS_PER_SECOND / 2, // between looks at the lock that a path stops at
    TENDING_TICKS =
        30 * TICKS_PER_SECOND // then an attack_move leaves the fallen whom it cannot raise
};

static bool quarry_is_gone(const Sim *sim, const Task *task) {
    return !body_is_alive(sim, task->quarry) || sim->bodies[task->quarry].born != task->quarry_born;
}

// Targets return for ever, so one that has come back since the order was given is shot at in
// passing but not stopped for. Otherwise no attack_move would get past three of them.
static bool is_worth_stopping_for(const Sim *sim, const Task *task, int soldier) {
    const Weapon *weapon = &sim->soldiers[soldier].weapon;
    if (!body_is_alive(sim, weapon->foe) || weapon->foe == task->spared ||
        weapon->holding == HOLD_WALL) {
        return false;
    }
    const Body *foe = &sim->bodies[weapon->foe];
    return (foe->kind != KIND_TARGET || foe->born <= task->started) &&
           vec2_within(foe->at, sim->bodies[soldier].at, fighting_range(sim, soldier));
}

static int enemy_to_stop_for(const Sim *sim, const Task *task, const Party *party,
                             bool must_be_armed) {
    for (int i = 0; i < party->count; i++) {
        int foe = sim->soldiers[party->soldiers[i]].weapon.foe;
        if (is_worth_stopping_for(sim, task, party->soldiers[i]) &&
            (!must_be_armed || body_is_soldier(sim, foe))) {
            return foe;
        }
    }
    return NOBODY;
}

static bool keeps_quarry(const Sim *sim, Task *task) {
    if (task->quarry == NOBODY || quarry_is_gone(sim, task)) {
        return false;
    }
    int hp = sim->bodies[task->quarry].hp;
    task->lapses = hp < task->quarry_hp ? sim->age + PATIENCE_WITH_A_QUARRY : task->lapses;
    task->quarry_hp = hp;
    task->spared = sim->age < task->lapses ? task->spared : task->quarry;
    return sim->age < task->lapses;
}

static void stop_for_the_fallen(Sim *sim, Task *task, const Party *party) {
    task->quarry = NOBODY;
    task->needs_path = false;
    task->tends_until = sim->age + TENDING_TICKS;
    for (int i = 0; i < party->count; i++) {
        walk_finish(sim, party->soldiers[i]);
    }
}

static Members raised_for(const Sim *sim, const Task *task) {
    const Squad *squad = sim->squads[task->squad];
    return task->order.fallen ? task->order.fallen & squad_standing(sim, squad) & ~tasks_busy(squad)
                              : 0;
}

// Those who have been raised go on with the rest, unless they have since had orders of their own.
static void go_on_together(Sim *sim, Task *task, int quarry) {
    Squad *squad = sim->squads[task->squad];
    Members raised = raised_for(sim, task);
    Party joining = party_of(squad, raised);
    for (int i = 0; i < joining.count; i++) {
        Soldier *soldier = &sim->soldiers[joining.soldiers[i]];
        soldier->task = (int)(task - squad->tasks);
        soldier->holds_ground = false;
    }
    task->order.fallen &= ~raised;
    task->order.members |= raised;
    Party party = party_of(squad, task->order.members);
    tasks_head_for(sim, task, &party, quarry);
}

// An attack_move stops for an armed enemy, then for its own fallen, and last for a target.
static void choose_what_to_stop_for(Sim *sim, Task *task, const Party *party) {
    bool keeps = keeps_quarry(sim, task);
    int armed = keeps && body_is_soldier(sim, task->quarry)
                    ? NOBODY
                    : enemy_to_stop_for(sim, task, party, true);
    bool is_tending = task->tends_until > 0;
    if (armed != NOBODY) {
        go_on_together(sim, task, armed);
    } else if (is_tending) {
        if (sim->age >= task->tends_until || !aid_is_needed(sim, party)) {
            go_on_together(sim, task, NOBODY);
        }
    } else if (!keeps && task->quarry != NOBODY && aid_is_needed(sim, party)) {
        stop_for_the_fallen(sim, task, party);
    } else if (!keeps) {
        int next = enemy_to_stop_for(sim, task, party, false);
        if (next != NOBODY || task->quarry != NOBODY) {
            go_on_together(sim, task, next);
        }
    }
}

// An attack on an enemy that nobody can get at ends once everyone is as near as can be.
static bool attack_is_over(const Sim *sim, const Task *task, const Squad *squad,
                           const Party *party) {
    bool hopeless = (task->unreachable || task->said_stuck) && sim->age >= task->lapses &&
                    sim->age >= squad->fighting_until && !walk_anyone_marches(sim, party);
    return quarry_is_gone(sim, task) || hopeless;
}

// Unlike a release, this lets a soldier who is on the way to a post or a lane carry on.
static void complete(Sim *sim, Task *task, const Party *party) {
    task->order.members = 0;
    for (int i = 0; i < party->count; i++) {
        sim->soldiers[party->soldiers[i]].task = NO_TASK;
        if (!vec2_is_zero(task->order.facing)) {
            sim->soldiers[party->soldiers[i]].facing = task->order.facing;
        }
        if (sim->soldiers[party->soldiers[i]].request == PATH_TASK) {
            queues_request(sim, party->soldiers[i], PATH_NONE);
        }
    }
}

// A lock in its way may have opened, or one of its soldiers got up.
static void set_off_again_if_due(Sim *sim, Task *task) {
    bool may_be_open = sim_is_turn(sim, task->squad, LOCK_TICKS) &&
                       doors_have_changed(sim, task->squad, task->locks);
    if (may_be_open) {
        task->locks = 0;
        task->unreachable = false;
    }
    if (may_be_open || raised_for(sim, task)) {
        go_on_together(sim, task, task->quarry);
    }
}

Party moves_go_on(Sim *sim, Task *task) {
    set_off_again_if_due(sim, task);
    Party party = task_party(sim, task);
    if (task->needs_path) {
        tasks_keep_asking(sim, &party);
    } else {
        march_keep(sim, task, &party);
    }
    return party;
}

void moves_end_if_there(Sim *sim, Task *task, const Party *party) {
    if (task->quarry != NOBODY || walk_anyone_marches(sim, party)) {
        return;
    }
    Squad *squad = sim->squads[task->squad];
    regroup_consider(sim, squad, task);
    squad->last_move = task->said_stuck || task->barrier_count > 0 ? (Directive){0} : task->order;
    squad->last_move_fell_short = task->said_unreachable && task->unreachable;
    squad->last_move_locks = task->locks;
    squad->last_move_ended = sim->age;
    complete(sim, task, party);
}

static void start_move(Sim *sim, int squad, const Directive *order) {
    if (!tasks_repeat(sim, squad, order)) {
        tasks_start(sim, squad, order, NOBODY);
    }
}

// In about half of all ticks, neither its pace nor its way nor its end needs a thought.
static bool can_go_on_unwatched(const Sim *sim, const Task *task) {
    int leader = sim->squads[task->squad]->soldiers[__builtin_ctz(task->order.members)];
    return !task->needs_path && !task->order.fallen && !march_is_due(sim, task, leader) &&
           !sim_is_turn(sim, task->squad, LOCK_TICKS) &&
           sim->soldiers[leader].walk.motion == MOTION_MARCH;
}

static void step_move(Sim *sim, Task *task) {
    if (can_go_on_unwatched(sim, task)) {
        regroup_watch(sim, task);
        return;
    }
    Party party = moves_go_on(sim, task);
    regroup_watch(sim, task);
    moves_end_if_there(sim, task, &party);
}

static bool has_lost_sight(const Sim *sim, const Task *task) {
    return task->quarry != NOBODY && !fog_shows(sim, task->squad, task->quarry);
}

static void step_attack_move(Sim *sim, Task *task) {
    Party party = task_party(sim, task);
    if (has_lost_sight(sim, task)) {
        tasks_head_for(sim, task, &party, NOBODY);
    }
    choose_what_to_stop_for(sim, task, &party);
    if (task->tends_until == 0) {
        party = moves_go_on(sim, task);
        moves_end_if_there(sim, task, &party);
    }
}

// An attack picks its enemy when it starts, not when it is queued. Where there are camps and no
// enemy is known to be near the point, the squad goes to see: the answer must not say what the fog
// hides.
static bool find_quarry(const Sim *sim, int squad, Directive *order) {
    if (order->subject) {
        order->quarry = body_of_id(sim, order->subject);
        return body_is_alive(sim, order->quarry) &&
               sides_are_enemies(sim->bodies[order->quarry].team, squad_team(sim, squad)) &&
               fog_shows(sim, squad, order->quarry);
    }
    bool has_fog = sim->roll.camp_count > 0 || sim->has_teams || sim_has_rivals(sim);
    Circle area = {order->vector, has_fog ? sim->rules.weapon_range : INFINITY};
    order->quarry = foes_nearest(sim, squad, area);
    order->rule = order->quarry == NOBODY ? &ATTACK_MOVE_RULE : &ATTACK_RULE;
    return has_fog || order->quarry != NOBODY;
}

static bool check_attack(Sim *sim, int squad, Directive *order) {
    waking_wake(sim, object_of_id(sim, order->subject));
    bool ok = find_quarry(sim, squad, order);
    if (!ok) {
        sim_emit(sim, event_rejected(squad, order->kind, order->ref, REJECTION_NO_ENEMY));
    }
    return ok;
}

static void start_attack(Sim *sim, int squad, const Directive *order) {
    tasks_start(sim, squad, order, order->quarry);
}

static void step_attack(Sim *sim, Task *task) {
    Squad *squad = sim->squads[task->squad];
    Party party = task_party(sim, task);
    if (has_lost_sight(sim, task)) { // it goes on to where the enemy was last seen
        task->order.rule = &ATTACK_MOVE_RULE;
        task->order.vector = sim->bodies[task->quarry].seen_at;
        step_attack_move(sim, task);
    } else if (attack_is_over(sim, task, squad, &party)) {
        tasks_release(sim, squad, task->order.members);
    } else {
        moves_go_on(sim, task);
    }
}

const OrderRule MOVE_RULE = {
    .start = start_move,
    .step = step_move,
    .takes_stairs = true,
    .precedence = PRECEDENCE_REPLACES,
    .ends_at_point = true,
    .keeps_formation = true,
};

const OrderRule ATTACK_MOVE_RULE = {
    .start = start_move,
    .step = step_attack_move,
    .takes_stairs = true,
    .opens_fire = true,
    .precedence = PRECEDENCE_REPLACES,
    .ends_at_point = true,
    .keeps_formation = true,
};

const OrderRule ATTACK_RULE = {
    .check = check_attack,
    .start = start_attack,
    .step = step_attack,
    .precedence = PRECEDENCE_REPLACES,
    .keeps_formation = true,
    .picks_places = true,
    .is_chasing = true,
    .opens_fire = true,
};
