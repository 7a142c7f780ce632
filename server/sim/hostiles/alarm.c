#include "server/sim/hostiles/alarm.h"

#include "server/sim/hostiles/camp.h"
#include "server/sim/outbox.h"

static bool can_shout(const Sim *sim, int soldier) {
    return body_is_alive(sim, soldier) && !soldier_is_stunned(sim, soldier);
}

// Whoever is calling already goes on. Otherwise it is the first who can.
static int choose_caller(const Sim *sim, const Squad *squad) {
    int caller = NOBODY;
    for (int i = squad->count - 1; i >= 0; i--) {
        int soldier = squad->soldiers[i];
        if (can_shout(sim, soldier) && sim->age < sim->soldiers[soldier].calls_until) {
            return soldier;
        }
        caller = can_shout(sim, soldier) ? soldier : caller;
    }
    return caller;
}

// The next takes it up from the beginning. Returns whether it is done.
static bool go_on_calling(Sim *sim, int caller) {
    Soldier *soldier = &sim->soldiers[caller];
    soldier->call_began = sim->age < soldier->calls_until ? soldier->call_began : sim->age;
    bool is_done = sim->age >= soldier->call_began + ticks_from_seconds(sim->rules.alarm_time);
    soldier->calls_until = is_done ? 0 : sim->age + 2;
    return is_done;
}

int alarm_think(Sim *sim, Camp *camp) {
    bool is_fighting = camp->mood == MOOD_FIGHTING;
    bool has_stages = sim->rules.alarm_lasts > 0 && sim->age >= sim->alarm.raised_until;
    camp->has_raised_alarm &= camp->mood != MOOD_CALM;
    camp->must_call = has_stages && !camp->has_goal && (camp->must_call || is_fighting);
    bool is_due = camp->must_call ||
                  (is_fighting && !camp->has_raised_alarm && !camp->has_goal &&
                   sim->age >= camp->mood_since + ticks_from_seconds(sim->rules.alarm_time));
    int caller = is_due ? choose_caller(sim, sim->squads[camp->squad]) : NOBODY;
    if (caller == NOBODY || (camp->must_call && !go_on_calling(sim, caller))) {
        return NOBODY;
    }
    camp->has_raised_alarm = true;
    sim_emit(sim, (Event){EVENT_ALARM, .by = body_id(sim, caller), .squad = (uint32_t)camp->squad,
                          .at = sim->bodies[caller].at});
    if (camp->object != NOBODY && level_object_text(&sim->level.objects[camp->object], "alarm") &&
        !sim->squads[camp->hunted]->is_guest) {
        sim_request(sim, (Request){REQUEST_ALARM, NOBODY, .object = camp->object});
    }
    sim_set_alarm(sim, true);
    return caller;
}

AlarmStage sim_alarm_to_show(const Sim *sim) {
    return sim->camps->count == 0 && sim_alarm(sim) == ALARM_QUIET ? ALARM_NONE : sim_alarm(sim);
}

AlarmStage sim_alarm(const Sim *sim) {
    return sim->rules.alarm_lasts == 0      ? ALARM_NONE
           : sim->alarm.stage == ALARM_NONE ? ALARM_QUIET
                                            : sim->alarm.stage;
}

static void enter_stage(Sim *sim, AlarmStage stage) {
    if (stage != sim_alarm(sim)) {
        sim->alarm.stage = stage;
        sim->contacts_version++;
        outbox_make_room(sim);
        sim_emit(sim, (Event){EVENT_ALERT, .squad = EVERYONE, .amount = stage});
    }
}

void sim_set_alarm(Sim *sim, bool is_raised) {
    if (sim->rules.alarm_lasts > 0) {
        sim->alarm.raised_until =
            is_raised ? sim->age + ticks_from_seconds(sim->rules.alarm_lasts) : 0;
        enter_stage(sim, is_raised ? ALARM_RAISED : ALARM_QUIET);
    }
}

void alarm_step(Sim *sim) {
    if (sim->rules.alarm_lasts == 0) {
        return;
    }
    AlarmStage stage = sim->age < sim->alarm.raised_until ? ALARM_RAISED : ALARM_QUIET;
    for (const Camp *camp = sim->camps->all;
         stage < ALARM_CALLING && camp != END_OF(sim->camps->all, sim->camps->count); camp++) {
        bool is_astir = camp->mood > MOOD_CALM && camp->mood < MOOD_CLEARED && !camp->is_led;
        bool is_calling = camp->must_call && choose_caller(sim, sim->squads[camp->squad]) != NOBODY;
        stage = is_calling ? ALARM_CALLING : is_astir ? ALARM_WARY : stage;
    }
    enter_stage(sim, stage);
}
