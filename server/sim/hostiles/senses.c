#include "server/sim/hostiles/senses.h"

#include "server/sim/contacts.h"
#include "server/sim/evidence.h"
#include "server/sim/fog.h"
#include "server/sim/hostiles/alarm.h"
#include "server/sim/hostiles/tactics.h"
#include "server/sim/movement.h"
#include "server/sim/objects/light.h"
#include "server/sim/objects/sightings.h"
#include "server/sim/outbox.h"

#define CREAK 0.4f        // of a door, as a share of a shot's range
#define BEHIND (-0.2f)    // the cosine between the way that a victim faces and the way to the blade
#define WORTH_A_LOOK 0.5f // of being sure

enum {
    NOTICE_TICKS = TICKS_PER_SECOND / 2,
    STEP_TICKS = TICKS_PER_SECOND / 3,
    TALK_TICKS = 4 * TICKS_PER_SECOND,
};

Watch senses_watch_of(const Sim *sim, const Camp *camp) {
    return camp->is_led && camp->team != NEUTRAL_TEAM                      ? WATCH_LIKE_A_PLAYER
           : camp->has_goal                                                ? WATCH_ALL_ROUND
           : camp->mood != MOOD_CALM || sim->age < sim->alarm.raised_until ? WATCH_ALERT
                                                                           : WATCH_CALM;
}

// It is sure sooner of someone who is near or who runs, and when it is already looking for someone.
// If it loses sight of them when it is half sure, it goes to look.
static bool is_sure(Sim *sim, Camp *camp, Watch watch, const Sighting *sighting) {
    float *suspicion = &sim->squads[camp->squad]->suspicion;
    float seconds = sim->rules.notice_time;
    bool sees = sighting->distance < INFINITY;
    if (seconds == 0 || watch > WATCH_ALERT || camp->mood == MOOD_FIGHTING ||
        camp->team == NEUTRAL_TEAM) {
        *suspicion = 0;
        return sees;
    }
    if (!sees) {
        camp->has_heard |= *suspicion > WORTH_A_LOOK;
        *suspicion = float_max(0, *suspicion - TICK_SECONDS / (2 * seconds));
        return false;
    }
    seconds *= float_clamp(sighting->distance / float_max(sim->rules.notice_range, 1), 0.25f, 1) *
               (sim->bodies[sighting->soldier].stance & STANCE_QUIET ? 2.0f : 1.0f) *
               (watch == WATCH_ALERT ? 0.5f : 1);
    *suspicion = float_min(1, *suspicion + TICK_SECONDS / seconds);
    camp->clue = sighting->at;
    if (*suspicion > WORTH_A_LOOK) {
        tactics_turn_to(sim, camp, camp->clue);
    }
    return *suspicion == 1;
}

void senses_look(Sim *sim) {
    if (!(sim->roll.teams & (sim->roll.teams - 1))) {
        return; // there has only ever been one side
    }
    Scenery scenery;
    fog_begin(sim, &scenery);
    if (sim->camps->count > 0) {
        fog_digest(sim, &scenery);
    }
    for (Camp *camp = sim->camps->all; camp != END_OF(sim->camps->all, sim->camps->count); camp++) {
        Watch watch = senses_watch_of(sim, camp);
        Sighting sighting = fog_look(sim, &scenery, sim->squads[camp->squad], watch, &camp->blank);
        camp->sees_enemy = is_sure(sim, camp, watch, &sighting);
        if (camp->sees_enemy) {
            camp->clue = sighting.at;
            camp->hunted = sim->soldiers[sighting.soldier].squad;
            camp->saw_enemy = sim->age;
        }
    }
    fog_end(sim, &scenery);
}

// NULL for a body that is in none.
static Camp *camp_of(const Sim *sim, int body) {
    bool is_hostile = body_is_soldier(sim, body) && squad_is_camp(sim, sim->soldiers[body].squad);
    return is_hostile ? &sim->camps->all[sim->soldiers[body].squad - sim->roll.max_squads] : NULL;
}

static void be_heard(Sim *sim, Circle noise, Vec2 clue, bool is_alarming) {
    Nearby near = pointgrid_near(&sim->grids.sides[1], noise.at, noise.radius);
    is_alarming &= sim->rules.alarm_lasts > 0;
    for (int soldier; noise.radius > 0 && nearby_next(&near, &soldier);) {
        Camp *camp = camp_of(sim, soldier);
        if (camp && camp->mood != MOOD_FIGHTING && (!camp->has_heard || is_alarming) &&
            soldier == squad_leader(sim, sim->squads[camp->squad]) &&
            contacts_carries(sim, noise, sim->bodies[soldier].at)) {
            camp->has_heard = true;
            camp->must_call |= is_alarming && !camp->is_led && camp->leader == NOBODY &&
                               camp->team != NEUTRAL_TEAM;
            camp->clue = clue;
        }
    }
}

void senses_make_noise(Sim *sim, Circle noise, Vec2 clue) {
    be_heard(sim, noise, clue, false);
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
        camp->must_call |= !camp->is_led && camp->leader == NOBODY && camp->team != NEUTRAL_TEAM;
        camp->clue = sim->bodies[attacker].at;
        Vec2 direction = vec2_direction(hit->at, camp->clue);
        Soldier *soldier = &sim->soldiers[victim];
        bool can_turn = !soldier_is_stunned(sim, victim) && !vec2_is_zero(direction);
        soldier->facing = can_turn ? direction : soldier->facing;
    }
}

// A blade from behind is silent, whatever its noise.
static float noise_of_hit(const Sim *sim, const Event *hit) {
    int victim = body_of_id(sim, hit->on);
    int attacker = body_of_id(sim, hit->by);
    if (hit->gear == BY_A_SCRIPT || sim->armoury.gear[hit->gear].kind != GEAR_BLADE ||
        !body_is_soldier(sim, victim) || attacker == NOBODY) {
        return 0;
    }
    Vec2 direction = vec2_direction(hit->at, sim->bodies[attacker].at);
    return vec2_dot(sim->soldiers[victim].facing, direction) < BEHIND
               ? 0
               : sim->armoury.gear[hit->gear].noise;
}

static bool is_a_hostile_squad(const Sim *sim, uint32_t squad) {
    return squad != EVERYONE && squad_is_camp(sim, (int)squad) && !sim->squads[squad]->is_revived;
}

static void hear(Sim *sim, const Event *event) {
    bool is_ours = is_a_hostile_squad(sim, event->squad);
    Circle noise = {event->at, 0};
    if (event->type == EVENT_SHOT || event->type == EVENT_BLAST) {
        noise.radius = sim->armoury.gear[event->gear].noise;
        be_heard(sim, noise, is_ours && event->type == EVENT_SHOT ? event->to : event->at, true);
    } else if (event->type == EVENT_DOOR && !is_ours) {
        int by = body_of_id(sim, event->by);
        bool is_eased = by != NOBODY && sim->bodies[by].stance & STANCE_QUIET;
        senses_make_noise(sim, (Circle){event->at, is_eased ? 0 : CREAK * sim->rules.hearing_range},
                          event->at);
        if (event->by) {
            evidence_leave(
                sim,
                (Evidence){EVIDENCE_DOOR, (int)sim->objects.all[event->number].view.id, event->at});
        }
    } else if (event->type == EVENT_SMASHED) {
        senses_make_noise(sim, (Circle){event->at, sim->rules.hearing_range}, event->at);
    } else if (event->type == EVENT_HIT) {
        noise.radius = noise_of_hit(sim, event);
        be_heard(sim, noise, event->at, true);
        feel(sim, event);
    } else if (event->type == EVENT_KILLED && camp_of(sim, body_of_id(sim, event->on)) &&
               !squad_of(sim, body_of_id(sim, event->on))->is_revived) {
        evidence_leave(sim, (Evidence){EVIDENCE_BODY, (int)event->on, event->at});
    }
}

static void hear_steps(Sim *sim) {
    EACH_SOLDIER (sim, i) {
        const Body *body = &sim->bodies[i];
        if (body->hp > 0 && sim_is_turn(sim, i, STEP_TICKS) && !(body->stance & STANCE_QUIET) &&
            vec2_length(body->velocity) > movement_speed(sim, i) / 2) {
            Circle noise = {body->at, sim->rules.step_noise};
            contacts_make_noise(sim, CONTACT_STEPS, noise, (Sides)~body->seen_by);
            if (body->team != NEUTRAL_TEAM &&
                !is_a_hostile_squad(sim, (uint32_t)sim->soldiers[i].squad)) {
                senses_make_noise(sim, noise, body->at);
            }
        }
    }
}

void senses_listen(Sim *sim) {
    int count;
    const Event *events = sim_events(sim, &count);
    for (const Event *event = events; sim->camps->count > 0 && event < events + count; event++) {
        hear(sim, event);
    }
    if (sim->rules.step_noise > 0) {
        hear_steps(sim);
    }
}

// A lamp's going out is noticed whichever way they face.
static int one_who_notices(const Sim *sim, const Squad *squad, const Evidence *evidence) {
    for (int i = 0; i < squad->count; i++) {
        int soldier = squad->soldiers[i];
        Vec2 at = sim->bodies[soldier].at;
        float distance = vec2_distance(at, evidence->at);
        bool is_lamp = evidence->kind == EVIDENCE_LAMP;
        if (distance <= sim->rules.clue_range && body_is_alive(sim, soldier) &&
            !soldier_is_stunned(sim, soldier) &&
            (is_lamp || vec2_dot(sim->soldiers[soldier].facing, vec2_sub(evidence->at, at)) >=
                            sim->least_cosines[sim->bodies[soldier].unit] * distance) &&
            sight_is_clear(sim, at, sightings_face(sim, evidence->at, at)) &&
            (is_lamp || distance <= unit_of(sim, soldier)->dark_sight ||
             !light_is_dark(sim, evidence->at))) {
            return soldier;
        }
    }
    return NOBODY;
}

static void notice(Sim *sim, Camp *camp) {
    static const char *const NAMES[] = {"body", "door", "lamp"};
    for (int i = 0; i < sim->evidence_count; i++) {
        Evidence evidence = sim->evidence[i];
        int soldier = one_who_notices(sim, sim->squads[camp->squad], &evidence);
        if (soldier != NOBODY) {
            evidence_forget(sim, i);
            camp->has_heard = true;
            camp->must_call |= evidence.kind == EVIDENCE_BODY;
            camp->clue = evidence.at;
            sim_emit(sim, (Event){EVENT_NOTICED, .by = body_id(sim, soldier),
                                  .squad = (uint32_t)camp->squad, .at = evidence.at,
                                  .subject = NAMES[evidence.kind]});
            return;
        }
    }
}

static void speak(Sim *sim, int soldier, float range) {
    const Body *body = &sim->bodies[soldier];
    contacts_make_noise(sim, CONTACT_VOICE, (Circle){body->at, range}, (Sides)~body->seen_by);
}

// They take turns to talk, if there is anyone to talk to.
void senses_think(Sim *sim, Camp *camp) {
    const Squad *squad = sim->squads[camp->squad];
    if (sim->evidence_count > 0 && camp->mood != MOOD_FIGHTING && !camp->has_goal &&
        sim_is_turn(sim, camp->squad, NOTICE_TICKS)) {
        notice(sim, camp);
    }
    if (sim->rules.talk_noise > 0 && sim_is_turn(sim, 17 * camp->squad, TALK_TICKS)) {
        Party party = party_of(squad, squad_standing(sim, squad));
        if (party.count > 1) {
            speak(sim, party.soldiers[sim->age / TALK_TICKS % party.count], sim->rules.talk_noise);
        }
    }
    int caller = alarm_think(sim, camp);
    if (caller != NOBODY) {
        senses_make_noise(sim, (Circle){sim->bodies[caller].at, sim->rules.alarm_range},
                          camp->clue);
        speak(sim, caller, sim->rules.talk_noise > 0 ? sim->rules.alarm_range : 0);
    }
}
