#include "server/sim/combat.h"

#include "server/sim/ai/foes.h"
#include "server/sim/ai/lanes.h"
#include "server/sim/bullets.h"
#include "server/sim/harm.h"
#include "server/sim/targets.h"

typedef struct Blow {
    int by, on;
} Blow;

enum {
    LOOK_TICKS_WITH_FOES = 2,
    LOOK_TICKS_ALONE = 4,
    FIGHTING_LINGERS_TICKS = 6
};

void combat_reserve(Sim *sim) {
    RESIZE(sim->blows, 0, sim->roll.body_capacity);
}

static void land_blow(Sim *sim, int soldier, int foe) {
    sim->bodies[foe].incoming -= (int)sim->rules.blade_damage;
    if (!body_is_alive(sim, foe)) {
        return;
    }
    if (!body_is_soldier(sim, foe)) {
        targets_knock(sim, foe, sim->soldiers[soldier].facing);
    }
    harm_deal(sim, foe,
              (Event){.by = body_id(sim, soldier),
                      .squad = (uint32_t)sim->soldiers[soldier].squad,
                      .amount = (uint32_t)sim->rules.blade_damage,
                      .weapon = KIND_BLADE});
}

static void attack(Sim *sim, int index, int foe, int *blow_count) {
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
        sim->blows[(*blow_count)++] = (Blow){index, foe};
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

static void use_weapon(Sim *sim, int soldier, int *blow_count) {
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
        attack(sim, soldier, weapon->foe, blow_count);
    } else {
        weapon->next_look = sim->age + (foes.count ? LOOK_TICKS_WITH_FOES : LOOK_TICKS_ALONE);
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
