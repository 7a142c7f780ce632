#include "server/sim/controls.h"

#include "server/sim/bullets.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/grids.h"
#include "server/sim/harm.h"
#include "server/sim/hostiles/camps.h"
#include "server/sim/hostiles/mind.h"
#include "server/sim/outbox.h"
#include "server/sim/recovery.h"
#include "server/sim/reports.h"

#include <string.h>

const int *sim_squad_numbers(const Sim *sim, int *count) {
    *count = sim->roll.squad_count;
    return sim->roll.squad_numbers;
}

bool sim_has_squad(const Sim *sim, int squad) {
    return squad >= 0 && squad < sim->roll.max_squads + sim->roll.camp_count &&
           sim->squads[squad]->count > 0;
}

bool sim_squad_is_a_players(const Sim *sim, int squad) {
    return !squad_is_camp(sim, squad);
}

int sim_hostile_team(const Sim *sim) {
    return sim->has_teams ? MAX_TEAMS - 1 : HOSTILE_TEAM;
}

bool sim_report_body(const Sim *sim, EntityId id, BodyReport *report) {
    int body = body_of_id(sim, id);
    if (body != NOBODY) {
        *report = reports_on_body(sim, body);
    }
    return body != NOBODY;
}

int sim_levy(Sim *sim, int team, Vec2 at, const Muster *muster, bool returns) {
    int squad = camps_levy(sim, team, at, muster);
    if (squad != NOBODY) {
        sim->squads[squad]->returns = returns;
        sim->squads[squad]->is_revived |= returns;
    }
    return squad;
}

static Camp *camp_of(const Sim *sim, int squad) {
    return &sim->camps->all[squad - sim->roll.max_squads];
}

void sim_dismiss(Sim *sim, int squad) {
    camps_remove(sim, squad);
}

void sim_send(Sim *sim, int squad, Vec2 goal) {
    outbox_make_room(sim);
    mind_take_goal(sim, camp_of(sim, squad), goal);
}

void sim_command(Sim *sim, int squad, const Order *order) {
    outbox_make_room(sim);
    grids_index_newcomers(sim);
    if (squad_is_camp(sim, squad)) {
        camp_of(sim, squad)->is_led = true;
        camp_of(sim, squad)->has_goal = sim->squads[squad]->is_off_guard = false;
    }
    orders_give(sim, squad, order);
}

void sim_bring_back(Sim *sim, int squad, const Vec2 *to) {
    outbox_make_room(sim);
    recovery_bring_back(sim, squad, to ? *to : sim->squads[squad]->home);
}

void sim_wound(Sim *sim, EntityId id, int hp) {
    int body = body_of_id(sim, id);
    outbox_make_room(sim);
    if (body_is_alive(sim, body) && hp > 0) {
        if (body_is_soldier(sim, body) && squad_is_camp(sim, sim->soldiers[body].squad)) {
            camp_of(sim, sim->soldiers[body].squad)->has_earned_its_flag = true;
        }
        harm_wound(sim, body,
                   (Event){.squad = EVERYONE, .amount = (uint32_t)hp, .gear = BY_A_SCRIPT});
    }
}

bool sim_set_door(Sim *sim, int object, ObjectState state) {
    int door = doors_of_object(sim, object);
    outbox_make_room(sim);
    grids_index_newcomers(sim);
    return door != NOBODY && doors_set(sim, door, state);
}

void sim_bar_object(Sim *sim, int object, bool is_barred) {
    sim->bars_moved += sim->barred[object] != is_barred;
    sim->barred[object] = is_barred;
}

void sim_restart(Sim *sim) {
    camps_restart(sim);
    bullets_clear(sim);
    grenades_clear(sim);
    memset(sim->barred, 0, (size_t)sim->ground->level.object_count);
    sim->bars_moved++;
    doors_reset(sim, NULL);
    sim->last_seen.digest = 0;
    for (int i = 0; i < sim->roll.squad_count; i++) {
        sim_bring_back(sim, sim->roll.squad_numbers[i], NULL);
    }
    camps_muster(sim);
    grids_index_soldiers(sim);
}
