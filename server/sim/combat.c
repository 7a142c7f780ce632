#include "server/sim/combat.h"

#include "server/sim/ai/foes.h"
#include "server/sim/ai/lanes.h"
#include "server/sim/bullets.h"
#include "server/sim/harm.h"
#include "server/sim/orders/rule.h"
#include "server/sim/targets.h"

#define SELF_DEFENCE 2.5f // one who watches an arc turns from it for an enemy this near
#define SCATTER 0.8f      // of shots round a place; heads are kept down twice as far from it

typedef struct Blow {
    int by, on;
} Blow;

enum {
    LOOK_TICKS_WITH_FOES = 2,
    LOOK_TICKS_ALONE = 4,
    FIGHTING_LINGERS_TICKS = 6,
    AIM_KEPT_TICKS = TICKS_PER_SECOND,
    LULL_TICKS = 3 * TICKS_PER_SECOND, // after which it tops its magazine up
};

void combat_reserve(Sim *sim) {
    RESIZE(sim->blows, 0, sim->roll.body_capacity);
}

static void land_blow(Sim *sim, int soldier, int foe) {
    sim->bodies[foe].incoming -= harm_of(sim, weapon_of(sim, soldier), foe, 1);
    if (!body_is_alive(sim, foe)) {
        return;
    }
    if (sim->bodies[foe].kind == KIND_TARGET) {
        targets_knock(sim, foe, sim->soldiers[soldier].facing);
    }
    harm_deal(sim, foe,
              (Event){.by = body_id(sim, soldier),
                      .squad = (uint32_t)sim->soldiers[soldier].squad,
                      .gear = unit_of(sim, soldier)->weapon},
              1);
}

static void busy_for(Sim *sim, int soldier, int ticks) {
    Weapon *weapon = &sim->soldiers[soldier].weapon;
    weapon->ready = sim->age + ticks;
    weapon->fighting_until = weapon->ready + FIGHTING_LINGERS_TICKS;
    squad_of(sim, soldier)->fighting_until = sim->age + TICKS_PER_SECOND;
}

static void change_magazine(Sim *sim, int soldier) {
    Weapon *weapon = &sim->soldiers[soldier].weapon;
    weapon->fired = weapon->fired_in_burst = 0;
    weapon->ready = weapon->reloads_until =
        sim->age + ticks_from_seconds(weapon_of(sim, soldier)->magazine_reload);
}

static void reload(Sim *sim, int soldier) {
    const Gear *gear = weapon_of(sim, soldier);
    Weapon *weapon = &sim->soldiers[soldier].weapon;
    weapon->fired_in_burst = (weapon->fired_in_burst + 1) % int_max(1, (int)gear->burst);
    bool is_slowed = gear->kind == GEAR_GUN && soldier_is_pinned(sim, soldier);
    float seconds = weapon->fired_in_burst > 0 ? gear->burst_gap : gear->reload;
    busy_for(sim, soldier,
             int_max(1, ticks_from_seconds(seconds * (is_slowed ? sim->rules.pinned_slowing : 1))));
    if (gear->magazine > 0 && ++weapon->fired >= (int)gear->magazine) {
        change_magazine(sim, soldier);
    }
}

// NULL unless it has been told to watch an arc.
static const Directive *arc_of(const Sim *sim, int soldier) {
    bool watches = sim->bodies[soldier].stance & STANCE_WATCHING &&
                   task_of(sim, soldier)->order.kind == ORDER_WATCH;
    return watches ? &task_of(sim, soldier)->order : NULL;
}

static bool is_in_arc(const Directive *arc, Vec2 from, Vec2 at) {
    float half = (float)(arc->count ? arc->count : USUAL_ARC) / 2;
    return half >= 180 || vec2_dot(vec2_direction(from, arc->vector), vec2_direction(from, at)) >=
                              vec2_from_degrees(half).x;
}

// How long it needs before it can attack a soldier whom it was not already fighting. This is why
// one who faces a door beats one who comes through it.
static int ticks_to_aim(Sim *sim, int index, int foe, Vec2 direction) {
    const Soldier *soldier = &sim->soldiers[index];
    if (!body_is_soldier(sim, foe) ||
        (foe == soldier->weapon.aimed_at &&
         sim->age < soldier->weapon.fighting_until + AIM_KEPT_TICKS)) {
        return 0;
    }
    const Directive *arc = arc_of(sim, index);
    if (arc && arc->count <= USUAL_ARC &&
        is_in_arc(arc, sim->bodies[index].at, sim->bodies[foe].at)) {
        return 0;
    }
    Rng luck = sim_luck(sim, index);
    float turn = vec2_distance(soldier->facing, direction) / 2;
    return ticks_from_seconds(turn * sim->rules.turn_time +
                              rng_between(&luck, 0, sim->rules.aim_time));
}

static void shoot(Sim *sim, int index, int foe, Vec2 aim) {
    const Body *body = &sim->bodies[index];
    const Soldier *soldier = &sim->soldiers[index];
    bullets_fire(sim,
                 &(Shooter){body_id(sim, index), soldier->squad, body->team,
                            (int)unit_of(sim, index)->weapon, body->at, .facing = soldier->facing},
                 foe, aim);
}

static void suppress(Sim *sim, int index, Vec2 place) {
    const Body *body = &sim->bodies[index];
    const Gear *gun = weapon_of(sim, index);
    Rng luck = sim_luck(sim, index);
    Vec2 aside = vec2_right(vec2_direction(body->at, place));
    Vec2 aim = lane_aim_at_place(sim, body->at,
                                 vec2_along(place, aside, rng_between(&luck, -SCATTER, SCATTER)));
    if (!vec2_within(body->at, aim, body->radius) && bullets_have_room(sim) &&
        lane_check_from(sim, body, gun, aim) == HOLD_NONE) {
        sim->soldiers[index].facing = vec2_direction(body->at, aim);
        reload(sim, index);
        shoot(sim, index, NOBODY, aim);
        harm_suppress(sim, (Circle){lane_aim_at_place(sim, body->at, place), 2 * SCATTER},
                      body->team, gun->suppression);
    }
}

static void attack(Sim *sim, int index, int foe, int *blow_count) {
    Soldier *soldier = &sim->soldiers[index];
    Vec2 aim = has_gun(sim, index) ? lane_aim(sim, index, foe) : sim->bodies[foe].at;
    Vec2 direction = vec2_direction(sim->bodies[index].at, aim);
    int delay = ticks_to_aim(sim, index, foe, direction);
    soldier->facing = vec2_is_zero(direction) ? soldier->facing : direction;
    soldier->weapon.aimed_at = foe;
    if (delay > 0) {
        busy_for(sim, index, delay);
        return;
    }
    reload(sim, index);
    if (has_gun(sim, index)) {
        shoot(sim, index, foe, aim);
    } else {
        sim->blows[(*blow_count)++] = (Blow){index, foe};
        sim->bodies[foe].incoming += harm_of(sim, weapon_of(sim, index), foe, 1);
    }
}

static bool is_told_to_spare(const Sim *sim, int soldier, int foe) {
    const Body *self = &sim->bodies[soldier];
    const Task *task = task_of(sim, soldier);
    const Directive *arc = arc_of(sim, soldier);
    if (arc) {
        bool is_a_threat =
            vec2_within(self->at, sim->bodies[foe].at, SELF_DEFENCE) ||
            (body_is_soldier(sim, foe) && sim->soldiers[foe].weapon.aimed_at == soldier);
        return !is_a_threat && !is_in_arc(arc, self->at, sim->bodies[foe].at);
    }
    return !(task && task->order.rule->opens_fire &&
             order_may_go(sim, task->squad, &task->order)) &&
           (!body_is_soldier(sim, foe) || squad_of(sim, foe)->is_off_guard);
}

static HoldReason reason_to_hold(const Sim *sim, int soldier, int foe) {
    const Body *enemy = &sim->bodies[foe];
    if (sim->bodies[soldier].stance & (STANCE_QUIET | STANCE_PEEKING | STANCE_WATCHING) &&
        is_told_to_spare(sim, soldier, foe)) {
        return HOLD_ORDERED;
    }
    HoldReason reason = lane_check(sim, soldier, foe);
    bool is_doomed = has_gun(sim, soldier) && enemy->incoming >= enemy->hp;
    return reason == HOLD_NONE && is_doomed ? HOLD_DOOMED : reason;
}

static bool may_be_for_a_wall(HoldReason reason) {
    return reason == HOLD_WALL || reason == HOLD_ORDERED;
}

// Keeps the first foe that can be attacked, or else the one that comes nearest to it: the reasons
// are numbered from the most hopeless up. Whatever its orders, it deals with a threat first.
// Returns whether it can attack none, and a wall may have hidden one.
static bool choose_among(Sim *sim, int soldier, const Foes *foes) {
    Weapon *weapon = &sim->soldiers[soldier].weapon;
    weapon->foe = NOBODY;
    weapon->holding = HOLD_NONE;
    bool is_any_hidden = false;
    for (int is_a_threat = 1; is_a_threat >= 0; is_a_threat--) {
        for (const int *foe = foes->bodies; foe < foes->bodies + foes->count; foe++) {
            if (body_is_soldier(sim, *foe) != is_a_threat) {
                continue;
            }
            HoldReason reason = reason_to_hold(sim, soldier, *foe);
            if (reason == HOLD_NONE || reason > weapon->holding) {
                weapon->foe = *foe;
                weapon->holding = reason;
            }
            if (reason == HOLD_NONE) {
                return false;
            }
            is_any_hidden |= may_be_for_a_wall(reason);
        }
    }
    return is_any_hidden;
}

// Returns whether there are any. Ranking them by walls takes a ray to each, which is spared until a
// wall has been met.
static bool choose_foe(Sim *sim, int soldier) {
    Weapon *weapon = &sim->soldiers[soldier].weapon;
    Weapon before = *weapon;
    bool heeds_walls = may_be_for_a_wall(before.holding);
    Foes foes = foes_of(sim, soldier, heeds_walls);
    if (choose_among(sim, soldier, &foes) && !heeds_walls) {
        *weapon = before; // the ranking favours the foe that it was fighting
        foes = foes_of(sim, soldier, true);
        choose_among(sim, soldier, &foes);
    }
    return foes.count > 0;
}

static void use_weapon(Sim *sim, int soldier, int *blow_count) {
    Weapon *weapon = &sim->soldiers[soldier].weapon;
    if (weapon->fired > 0 && sim->age >= weapon->fighting_until + LULL_TICKS) {
        change_magazine(sim, soldier);
        return;
    }
    bool has_hands_full = sim->bodies[soldier].stance & STANCE_CARRYING ||
                          sim->age < sim->soldiers[soldier].calls_until;
    if (weapon->forbidden || has_hands_full || squad_of(sim, soldier)->is_off_guard ||
        soldier_is_stunned(sim, soldier)) {
        weapon->foe = NOBODY;
        weapon->holding = weapon->forbidden ? HOLD_ORDERED : HOLD_NONE;
        return;
    }
    bool has_foes = choose_foe(sim, soldier);
    if (weapon->foe != NOBODY && weapon->holding != HOLD_WALL && weapon->holding != HOLD_ORDERED &&
        vec2_within(sim->bodies[soldier].at, sim->bodies[weapon->foe].at,
                    fighting_range(sim, soldier))) {
        squad_of(sim, soldier)->alert_until = sim->age + TICKS_PER_SECOND;
    }
    if (weapon->foe != NOBODY && weapon->holding == HOLD_NONE && bullets_have_room(sim)) {
        attack(sim, soldier, weapon->foe, blow_count);
    } else if (sim->bodies[soldier].stance & STANCE_WATCHING && !arc_of(sim, soldier) &&
               has_gun(sim, soldier)) {
        suppress(sim, soldier, task_of(sim, soldier)->order.vector);
    } else {
        weapon->next_look = sim->age + (has_foes ? LOOK_TICKS_WITH_FOES : LOOK_TICKS_ALONE);
    }
}

// Blows land once everyone has had their turn, or whoever came first in the list would always win.
void combat_step(Sim *sim) {
    int blow_count = 0;
    EACH_SOLDIER (sim, i) {
        const Weapon *weapon = &sim->soldiers[i].weapon;
        if (body_is_alive(sim, i) && sim->age >= weapon->ready && sim->age >= weapon->next_look) {
            use_weapon(sim, i, &blow_count);
        }
    }
    for (const Blow *blow = sim->blows; blow < sim->blows + blow_count; blow++) {
        land_blow(sim, blow->by, blow->on);
    }
}
