#include "server/sim/controls.h"

#include "server/sim/ai/tasks.h"
#include "server/sim/bullets.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/grids.h"
#include "server/sim/harm.h"
#include "server/sim/hostiles/alarm.h"
#include "server/sim/hostiles/camps.h"
#include "server/sim/hostiles/mind.h"
#include "server/sim/hostiles/senses.h"
#include "server/sim/objects/objects.h"
#include "server/sim/objects/sentries.h"
#include "server/sim/objects/sightings.h"
#include "server/sim/objects/usage.h"
#include "server/sim/outbox.h"
#include "server/sim/recovery.h"
#include "server/sim/reports.h"
#include "server/sim/squads.h"
#include "server/sim/terrain.h"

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
    int body = object_of_id(sim, id) == NOBODY ? body_of_id(sim, id) : NOBODY;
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
    camp_of(sim, squad)->leader = NOBODY;
    camp_of(sim, squad)->seeks_leader = false;
    mind_take_goal(sim, camp_of(sim, squad), goal);
}

void sim_follow(Sim *sim, int squad, int leader) {
    Camp *camp = camp_of(sim, squad);
    if (camp->leader != NOBODY) {
        sim_halt_squad(sim, squad);
    }
    camp->leader = leader;
    camp->seeks_leader = false;
    if (leader != NOBODY) {
        camp->has_goal = sim->squads[squad]->is_off_guard = false;
        camp->route = NOBODY;
        camp->is_led = camp->team != NEUTRAL_TEAM;
    }
}

void sim_alert(Sim *sim, int squad, Vec2 clue) {
    Camp *camp = camp_of(sim, squad);
    camp->has_heard = true;
    camp->clue = camp->sees_enemy ? camp->clue : clue;
}

void sim_calm(Sim *sim, int squad) {
    outbox_make_room(sim);
    if (squad_standing(sim, sim->squads[squad])) {
        mind_calm(sim, camp_of(sim, squad));
    }
}

const char *sim_mood(const Sim *sim, int squad) {
    return squad_is_camp(sim, squad) ? MOOD_NAMES[camp_of(sim, squad)->mood] : NULL;
}

EntityId sim_next_seen(const Sim *sim, int squad, int *cursor) {
    Watch watch =
        squad_is_camp(sim, squad) ? senses_watch_of(sim, camp_of(sim, squad)) : WATCH_LIKE_A_PLAYER;
    while (*cursor < sim->roll.body_top) {
        const Body *body = &sim->bodies[(*cursor)++];
        if (body->kind == KIND_SOLDIER && body->hp > 0 && body->team != squad_team(sim, squad) &&
            fog_squad_sees(sim, sim->squads[squad], watch, *cursor - 1)) {
            return body_id(sim, *cursor - 1);
        }
    }
    return 0;
}

void sim_make_noise(Sim *sim, Circle noise) {
    grids_index_newcomers(sim);
    senses_make_noise(sim, noise, noise.at);
}

int sim_squad_of_object(const Sim *sim, int object) {
    for (int i = 0; i < sim->camps->count; i++) {
        const Camp *camp = &sim->camps->all[i];
        if (camp->object == object && camp->mood != MOOD_ABSENT && camp->mood != MOOD_GONE) {
            return camp->squad;
        }
    }
    return NOBODY;
}

bool sim_muster_object(Sim *sim, int object) {
    return camps_levy_object(sim, object) != NOBODY;
}

bool sim_has_room_at(const Sim *sim, Circle place) {
    Nav nav = sim->navs[0];
    nav.radius = place.radius;
    Nearby near =
        pointgrid_near(&sim->grids.soldiers, place.at, place.radius + sim->ground->largest_body);
    for (int i; nearby_next(&near, &i);) {
        if (body_is_alive(sim, i) &&
            vec2_within(sim->bodies[i].at, place.at, place.radius + sim->bodies[i].radius)) {
            return false;
        }
    }
    return nav_fits(&nav, place.at) && doors_in_cell(sim, cell_at(place.at)) == NOBODY;
}

void sim_follow_changes(Sim *sim) {
    sentries_follow_terrain(sim);
    objects_be_seen(sim);
}

void sim_command(Sim *sim, int squad, const Order *order) {
    outbox_make_room(sim);
    grids_index_newcomers(sim);
    if (squad_is_camp(sim, squad)) {
        sim_follow(sim, squad, NOBODY);
        camp_of(sim, squad)->is_led = true;
        sim->squads[squad]->keeps_to_its_storey = false;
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
    int object = object_of_id(sim, id);
    outbox_make_room(sim);
    if (object != NOBODY && sim->objects.all[object].view.hp > 0 && hp > 0) {
        Event hit = {EVENT_HIT,
                     .on = id,
                     .squad = EVERYONE,
                     .amount = (uint32_t)hp,
                     .gear = BY_A_SCRIPT,
                     .at = sim->level.objects[object].at,
                     .hidden_from = sightings_hidden_from(sim, object)};
        sim_emit(sim, hit);
        objects_wound(sim, object, hit);
    } else if (object == NOBODY && body_is_alive(sim, body) && hp > 0) {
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

void sim_restart(Sim *sim) {
    camps_restart(sim);
    bullets_clear(sim);
    grenades_clear(sim);
    objects_reset(sim);
    terrain_reset(sim);
    doors_reset(sim);
    sim->last_seen.digest = 0;
    sim->evidence_count = 0;
    sim_set_alarm(sim, false);
    for (int i = 0; i < sim->roll.squad_count; i++) {
        sim_bring_back(sim, sim->roll.squad_numbers[i], NULL);
    }
    camps_muster(sim);
    grids_index_soldiers(sim);
}
