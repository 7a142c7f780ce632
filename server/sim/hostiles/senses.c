#include "server/sim/hostiles/senses.h"

#include "server/sim/fog.h"
#include "server/sim/outbox.h"

#define THROUGH_WALLS 0.5f // the share of its range that a sound carries
#define CREAK 0.4f         // of a door, as a share of a shot's range

enum {
    ALARM_TICKS = 2 * TICKS_PER_SECOND
};

Watch senses_watch_of(const Camp *camp) {
    return camp->is_led && camp->team != NEUTRAL_TEAM ? WATCH_LIKE_A_PLAYER
           : camp->has_goal                           ? WATCH_ALL_ROUND
           : camp->mood != MOOD_CALM                  ? WATCH_ALERT
                                                      : WATCH_CALM;
}

void senses_look(Sim *sim) {
    if (!(sim->roll.teams & (sim->roll.teams - 1))) {
        return; // there has only ever been one side
    }
    Scenery scenery = fog_begin(sim);
    for (Camp *camp = sim->camps->all; camp != END_OF(sim->camps->all, sim->camps->count); camp++) {
        Sighting sighting =
            fog_look(sim, &scenery, sim->squads[camp->squad], senses_watch_of(camp), &camp->blank);
        camp->sees_enemy = sighting.distance < INFINITY;
        if (camp->sees_enemy) {
            camp->clue = sighting.at;
            camp->hunted = sighting.squad;
            camp->saw_enemy = sim->age;
        }
    }
    fog_end(sim);
}

// NULL for a body that is in none.
static Camp *camp_of(const Sim *sim, int body) {
    bool is_hostile = body_is_soldier(sim, body) && squad_is_camp(sim, sim->soldiers[body].squad);
    return is_hostile ? &sim->camps->all[sim->soldiers[body].squad - sim->roll.max_squads] : NULL;
}

void senses_make_noise(Sim *sim, Circle noise, Vec2 clue) {
    Nearby near = pointgrid_near(&sim->grids.sides[1], noise.at, noise.radius);
    for (int soldier; nearby_next(&near, &soldier);) {
        Camp *camp = camp_of(sim, soldier);
        if (!camp || camp->mood == MOOD_FIGHTING || camp->has_heard ||
            soldier != squad_leader(sim, sim->squads[camp->squad])) {
            continue;
        }
        Vec2 ear = sim->bodies[soldier].at;
        if (vec2_within(ear, noise.at, THROUGH_WALLS * noise.radius) ||
            (vec2_within(ear, noise.at, noise.radius) && raycast_clear(&sim->map, ear, noise.at))) {
            camp->has_heard = true;
            camp->clue = clue;
        }
    }
}

// A blade that kills at one blow is felt by nobody.
static void feel(Sim *sim, const Event *hit) {
    int victim = body_of_id(sim, hit->on);
    int attacker = body_of_id(sim, hit->by);
    Camp *camp = camp_of(sim, victim);
    const Squad *attackers = hit->squad == EVERYONE ? NULL : sim->squads[hit->squad];
    if (camp && (!attackers || (attackers->count > 0 && !attackers->is_guest))) {
        camp->has_earned_its_flag = true;
    }
    if (camp && !camp->sees_enemy && body_is_alive(sim, victim) && attacker != NOBODY) {
        camp->has_heard = true;
        camp->clue = sim->bodies[attacker].at;
        Vec2 direction = vec2_direction(hit->at, camp->clue);
        Soldier *soldier = &sim->soldiers[victim];
        bool can_turn = !soldier_is_stunned(sim, victim) && !vec2_is_zero(direction);
        soldier->facing = can_turn ? direction : soldier->facing;
    }
}

void senses_listen(Sim *sim) {
    int count;
    const Event *events = sim_events(sim, &count);
    float range = sim->rules.hearing_range;
    for (const Event *event = events; sim->camps->count > 0 && event < events + count; event++) {
        bool is_ours = event->squad != EVERYONE && squad_is_camp(sim, (int)event->squad) &&
                       !sim->squads[event->squad]->is_revived;
        if (event->type == EVENT_SHOT) {
            senses_make_noise(sim, (Circle){event->at, range}, is_ours ? event->to : event->at);
        } else if (event->type == EVENT_BLAST) {
            senses_make_noise(sim, (Circle){event->at, range}, event->at);
        } else if (event->type == EVENT_DOOR && !is_ours) {
            senses_make_noise(sim, (Circle){event->at, CREAK * range}, event->at);
        } else if (event->type == EVENT_HIT) {
            feel(sim, event);
        }
    }
}

static int one_who_can_shout(const Sim *sim, const Squad *squad) {
    for (int i = 0; i < squad->count; i++) {
        if (body_is_alive(sim, squad->soldiers[i]) &&
            !soldier_is_stunned(sim, squad->soldiers[i])) {
            return squad->soldiers[i];
        }
    }
    return NOBODY;
}

void senses_raise_alarm(Sim *sim, Camp *camp) {
    camp->has_raised_alarm &= camp->mood != MOOD_CALM;
    bool is_due = camp->mood == MOOD_FIGHTING && !camp->has_raised_alarm && !camp->has_goal &&
                  sim->age >= camp->mood_since + ALARM_TICKS;
    int crier = is_due ? one_who_can_shout(sim, sim->squads[camp->squad]) : NOBODY;
    if (crier == NOBODY) {
        return;
    }
    camp->has_raised_alarm = true;
    Vec2 at = sim->bodies[crier].at;
    senses_make_noise(sim, (Circle){at, sim->rules.alarm_range}, camp->clue);
    sim_emit(sim, (Event){EVENT_ALARM, .by = body_id(sim, crier), .squad = (uint32_t)camp->squad,
                          .at = at});
    if (camp->object != NOBODY && level_object_text(&sim->level.objects[camp->object], "alarm") &&
        !sim->squads[camp->hunted]->is_guest) {
        sim_request(sim, (Request){REQUEST_ALARM, NOBODY, .object = camp->object});
    }
}
