#include "server/sim/recovery.h"

#include "common/map/raycast.h"
#include "server/sim/ai/spots.h"
#include "server/sim/casualties.h"
#include "server/sim/fog.h"
#include "server/sim/grids.h"
#include "server/sim/outbox.h"
#include "server/sim/squads.h"

#define SQUAD_SPREAD 2.0f
#define MEDICS_REACH 3.0f
#define HELPING_GAP 1.0f // between the bodies

bool sim_can_heal(const Sim *sim, int number) {
    const Squad *squad = sim->squads[number];
    for (int i = 0; i < squad->count; i++) {
        int hp = sim->bodies[squad->soldiers[i]].hp;
        if (hp > 0 && hp < (int)unit_of(sim, squad->soldiers[i])->hp) {
            return true;
        }
    }
    return false;
}

static void heal(Sim *sim, int soldier, int amount) {
    int *hp = &sim->bodies[soldier].hp;
    *hp = *hp > 0 ? int_min(*hp + amount, (int)unit_of(sim, soldier)->hp) : 0;
}

void sim_heal(Sim *sim, int number, int hp) {
    const Squad *squad = sim->squads[number];
    for (int i = 0; i < squad->count; i++) {
        heal(sim, squad->soldiers[i], hp);
    }
}

// Once a second, while it is not fighting.
static void work_as_medic(Sim *sim, int medic) {
    const Body *self = &sim->bodies[medic];
    if (self->hp == 0 || !sim_is_turn(sim, medic, TICKS_PER_SECOND) ||
        sim->age < sim->soldiers[medic].weapon.fighting_until ||
        !soldier_has_its_hands_free(sim, medic)) {
        return;
    }
    Nearby near = pointgrid_near(&sim->grids.soldiers, self->at, MEDICS_REACH);
    for (int i; nearby_next(&near, &i);) {
        const Body *other = &sim->bodies[i];
        if (other->team == self->team && vec2_within(self->at, other->at, MEDICS_REACH) &&
            raycast_clear(&sim->map, self->at, other->at)) {
            heal(sim, i, (int)unit_of(sim, medic)->heals);
        }
    }
}

// A friend of any squad who is close by, and not fighting; or NOBODY.
static int helper_of(const Sim *sim, const Body *fallen) {
    float reach = fallen->radius + HELPING_GAP;
    Nearby near = pointgrid_near(friends_grid(sim, fallen->team), fallen->at,
                                 reach + sim->ground->largest_body);
    for (int i; nearby_next(&near, &i);) {
        const Body *other = &sim->bodies[i];
        const Soldier *helper = &sim->soldiers[i];
        if (other->team == fallen->team && soldier_has_its_hands_free(sim, i) &&
            sim->age >= helper->weapon.fighting_until &&
            (helper->last_helped != sim->age || (float)helper->patients < sim->rules.patients) &&
            vec2_within(other->at, fallen->at, reach + other->radius) &&
            raycast_clear(&sim->map, other->at, fallen->at)) {
            return i;
        }
    }
    return NOBODY;
}

static void raise_up(Sim *sim, int soldier, float hp, int helper) {
    Body *body = &sim->bodies[soldier];
    body->hp = (int)float_min(hp, unit_of(sim, soldier)->hp);
    body->born = sim->age;
    grids_note_surprise(sim);
    squad_of(sim, soldier)->wiped_ticks = 0;
    sim->soldiers[soldier].helped_ticks = sim->soldiers[soldier].bled_ticks = 0;
    sim->soldiers[soldier].jostled = true;
    sim_emit(sim, (Event){EVENT_RESPAWNED, .by = helper == NOBODY ? 0 : body_id(sim, helper),
                          .on = body_id(sim, soldier),
                          .squad = (uint32_t)sim->soldiers[soldier].squad, .at = body->at});
}

// The fallen have no body, so someone may be standing on the very spot.
static void step_out_from_under(Sim *sim, int soldier) {
    Body *body = &sim->bodies[soldier];
    if (!spots_is_vacant(sim, &(Spots){nav_of(sim, soldier), .squad = NOBODY}, body->at)) {
        body->at = sim->soldiers[soldier].post =
            spots_take(sim, &(Spots){nav_of(sim, soldier), body->at, .squad = NOBODY}, body->at);
        body->jumps++;
        fog_lose_sight_of(body);
        grids_index_soldiers(sim);
    }
}

static bool is_under_hostile_eyes(const Sim *sim, int side, Vec2 at) {
    float range = float_max(sim->rules.notice_range, sim->rules.weapon_range) + SQUAD_SPREAD;
    Nearby near = pointgrid_near(side == PLAYERS_TEAM ? &sim->grids.sides[1] : &sim->grids.soldiers,
                                 at, range);
    for (int i; nearby_next(&near, &i);) {
        const Body *other = &sim->bodies[i];
        if (other->hp > 0 && sides_are_enemies(other->team, side) &&
            (sim->has_teams || squad_is_camp(sim, sim->soldiers[i].squad)) &&
            vec2_within(other->at, at, range) && raycast_clear(&sim->map, other->at, at)) {
            return true;
        }
    }
    return false;
}

// Its home, or the nearest place to that where it will not be shot down again at once.
static Vec2 place_to_return(Sim *sim, int side, Vec2 home) {
    Vec2 place = home;
    float walk;
    flood_begin(&sim->allowance.flood, sim->navs, home);
    while (is_under_hostile_eyes(sim, side, place)) {
        if (!flood_next(&sim->allowance.flood, &place, &walk)) {
            return home;
        }
    }
    return place;
}

void recovery_bring_back(Sim *sim, int number, Vec2 to) {
    Squad *squad = sim->squads[number];
    Members standing = squad_standing(sim, squad);
    for (int i = 0; i < squad->count; i++) { // or the fallen would be placed last
        sim->bodies[squad->soldiers[i]].hp = (int)unit_of(sim, squad->soldiers[i])->hp;
    }
    Vec2 home = squad->home;
    sim_move_squad(sim, number, to);
    squad->home = home;
    squad->wiped_ticks = 0;
    Party fallen = party_of(squad, ~standing & ((1u << squad->count) - 1));
    for (int i = 0; i < fallen.count; i++) {
        raise_up(sim, fallen.soldiers[i], INFINITY, NOBODY);
    }
}

// One who is being helped or carried does not bleed. Returns whether it has got up.
static bool lie(Sim *sim, int index) {
    Soldier *fallen = &sim->soldiers[index];
    if (soldier_is_dead(sim, index) || sim->bodies[index].stance & STANCE_CARRIED) {
        return false;
    }
    int helper = sim->rules.revive_time > 0 ? helper_of(sim, &sim->bodies[index]) : NOBODY;
    fallen->helped_ticks = helper == NOBODY ? 0 : fallen->helped_ticks + 1;
    if (helper == NOBODY) {
        casualties_bleed(sim, index);
        return false;
    }
    Soldier *friend = &sim->soldiers[helper];
    friend->patients = friend->last_helped == sim->age ? friend->patients + 1 : 1;
    friend->last_helped = sim->age;
    if (fallen->helped_ticks < ticks_from_seconds(sim->rules.revive_time)) {
        return false;
    }
    step_out_from_under(sim, index);
    raise_up(sim, index, sim->rules.revive_hp, helper);
    return true;
}

static void tend(Sim *sim, int number) {
    Squad *squad = sim->squads[number];
    squad->last_tended = sim->age;
    Members standing = squad_standing(sim, squad);
    Party fallen = party_of(squad, ~standing & ((1u << squad->count) - 1));
    for (int i = 0; i < fallen.count; i++) {
        standing |= lie(sim, fallen.soldiers[i]);
    }
    squad->wiped_ticks = standing ? 0 : squad->wiped_ticks + 1;
    if (!standing && squad->returns && sim->rules.wipe_return > 0 &&
        squad->wiped_ticks >= ticks_from_seconds(sim->rules.wipe_return)) {
        recovery_bring_back(sim, number,
                            place_to_return(sim, squad_team(sim, number), squad->home));
    }
}

void recovery_step(Sim *sim) {
    if (sim->has_medics) {
        EACH_SOLDIER (sim, i) {
            if (unit_of(sim, i)->heals > 0) {
                work_as_medic(sim, i);
            }
        }
    }
    EACH_SOLDIER (sim, i) {
        if (!body_is_alive(sim, i) && sim->bodies[i].kind != KIND_NONE &&
            squad_of(sim, i)->is_revived && squad_of(sim, i)->last_tended != sim->age) {
            tend(sim, sim->soldiers[i].squad);
        }
    }
}
