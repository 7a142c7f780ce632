#include "server/sim/combat.h"

#include "server/sim/ai/ai.h"
#include "server/sim/bullets.h"
#include "server/sim/targets.h"

enum {
    LOOK_TICKS_WITH_FOES = 2,
    LOOK_TICKS_ALONE = 4,
    FIGHTING_LINGERS_TICKS = 6
};

void combat_hurt(Sim *sim, int victim, Event hit) {
    Body *body = &sim->bodies[victim];
    body->hp = int_max(0, body->hp - (int)hit.amount);
    hit.type = EVENT_HIT;
    hit.on = body_id(sim, victim);
    hit.at = body->at;
    if (body_is_soldier(sim, victim) && squad_is_camp(sim, sim->soldiers[victim].squad)) {
        const Squad *attackers = &sim->squads[hit.squad];
        sim->camps[sim->soldiers[victim].squad - sim->max_squads].was_hit_by_a_player |=
            attackers->count > 0 && !attackers->is_guest;
    }
    sim_emit(sim, hit);
    if (body->hp > 0) {
        return;
    }
    hit.type = EVENT_KILLED;
    sim_emit(sim, hit);
    body->velocity = body->heading = vec2(0, 0);
    if (body_is_soldier(sim, victim)) {
        ai_dismiss(sim, victim);
    } else {
        targets_died(sim, victim);
    }
}

static void land_blow(Sim *sim, int soldier, int foe) {
    sim->bodies[foe].incoming -= (int)sim->rules.blade_damage;
    if (!body_is_alive(sim, foe)) {
        return;
    }
    if (!body_is_soldier(sim, foe)) {
        targets_knock(sim, foe, sim->soldiers[soldier].facing);
    }
    combat_hurt(sim, foe,
                (Event){.by = body_id(sim, soldier),
                        .squad = (uint32_t)sim->soldiers[soldier].squad,
                        .amount = (uint32_t)sim->rules.blade_damage,
                        .weapon = KIND_BLADE});
}

static void attack(Sim *sim, int index, int foe) {
    Soldier *soldier = &sim->soldiers[index];
    const Body *body = &sim->bodies[index];
    bool rifle = body->kind == KIND_RIFLE;
    Vec2 aim = rifle ? lane_aim(sim, body->at, foe) : sim->bodies[foe].at;
    Vec2 direction = vec2_direction(body->at, aim);
    soldier->facing = vec2_is_zero(direction) ? soldier->facing : direction;
    float reload = rifle ? sim->rules.rifle_reload : sim->rules.blade_reload;
    soldier->weapon.ready = sim->age + ticks_from_seconds(reload);
    soldier->weapon.fighting_until = soldier->weapon.ready + FIGHTING_LINGERS_TICKS;
    squad_of(sim, index)->fighting_until = sim->age + TICKS_PER_SECOND;
    if (rifle) {
        bullets_fire(sim, index, foe, aim);
    } else {
        sim->blows[sim->blow_count++] = (Blow){index, foe};
        sim->bodies[foe].incoming += (int)sim->rules.blade_damage;
    }
}

static HoldReason reason_to_hold(const Sim *sim, int soldier, int foe) {
    const Body *enemy = &sim->bodies[foe];
    bool rifle = sim->bodies[soldier].kind == KIND_RIFLE;
    HoldReason reason = rifle ? lane_check(sim, soldier, foe) : lane_check_blade(sim, soldier, foe);
    return reason == HOLD_NONE && rifle && enemy->incoming >= enemy->hp ? HOLD_DOOMED : reason;
}

// Keeps the first foe that can be attacked, or else the one that comes nearest to it: the reasons
// are numbered from the most hopeless up. Whatever its orders, it deals with a threat first.
static void choose_foe(Sim *sim, int soldier, const Foes *foes) {
    Weapon *weapon = &sim->soldiers[soldier].weapon;
    weapon->foe = NOBODY;
    weapon->holding = HOLD_NONE;
    for (int i = 0; i < 2 * foes->count; i++) {
        int foe = foes->bodies[i % foes->count];
        if (body_is_soldier(sim, foe) != (i < foes->count)) {
            continue;
        }
        HoldReason reason = reason_to_hold(sim, soldier, foe);
        if (reason == HOLD_NONE || reason > weapon->holding) {
            weapon->foe = foe;
            weapon->holding = reason;
        }
        if (reason == HOLD_NONE) {
            return;
        }
    }
}

static void use_weapon(Sim *sim, int soldier) {
    Weapon *weapon = &sim->soldiers[soldier].weapon;
    if (weapon->forbidden) {
        weapon->foe = NOBODY;
        weapon->holding = HOLD_ORDERED;
        return;
    }
    Foes foes = foes_of(sim, soldier);
    choose_foe(sim, soldier, &foes);
    if (weapon->foe != NOBODY && weapon->holding != HOLD_WALL &&
        vec2_within(sim->bodies[soldier].at, sim->bodies[weapon->foe].at,
                    sim->rules.weapon_range)) {
        squad_of(sim, soldier)->alert_until = sim->age + TICKS_PER_SECOND;
    }
    if (weapon->foe != NOBODY && weapon->holding == HOLD_NONE && bullets_have_room(sim)) {
        attack(sim, soldier, weapon->foe);
    } else {
        weapon->next_look = sim->age + (foes.count ? LOOK_TICKS_WITH_FOES : LOOK_TICKS_ALONE);
    }
}

// Blows land once everyone has had their turn, or whoever came first in the list would always win.
void combat_step(Sim *sim) {
    sim->blow_count = 0;
    for (int i = 0; i < sim->soldier_top; i++) {
        const Weapon *weapon = &sim->soldiers[i].weapon;
        if (body_is_alive(sim, i) && sim->age >= weapon->ready && sim->age >= weapon->next_look) {
            use_weapon(sim, i);
        }
    }
    for (const Blow *blow = sim->blows; blow < sim->blows + sim->blow_count; blow++) {
        land_blow(sim, blow->by, blow->on);
    }
}
