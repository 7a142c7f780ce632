#include "server/sim/hostiles/camps.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "common/map/raycast.h"
#include "server/sim/evidence.h"
#include "server/sim/hostiles/alarm.h"
#include "server/sim/hostiles/followers.h"
#include "server/sim/hostiles/mind.h"
#include "server/sim/hostiles/senses.h"
#include "server/sim/hostiles/tactics.h"
#include "server/sim/outbox.h"
#include "server/sim/roll.h"
#include "server/sim/squads.h"

#include <string.h>

enum {
    MOST_WIPED_LEVIES = 48 // that are left lying
};

static Camp camp_of_muster(const Muster *muster, int team, Vec2 at) {
    Camp camp = {NOBODY,
                 NOBODY,
                 .team = team,
                 .size = muster->size,
                 .facing = muster->facing,
                 .post = at,
                 .direction = 1,
                 .leader = NOBODY,
                 .is_stand_in = muster->is_stand_in};
    memcpy(camp.units, muster->units, sizeof camp.units);
    inventory_add(&camp.carries, &muster->carries);
    return camp;
}

static Camp camp_of_object(const Level *level, int index, const Armoury *armoury, bool has_teams) {
    const LevelObject *object = &level->objects[index];
    const char *name = level_object_text(object, "route");
    const LevelObject *route = name ? level_find_object(level, FAMILY_ROUTE, name) : NULL;
    Muster muster;
    muster_read(object, armoury, &muster, &(Error){0}); // the author was told at loading
    Camp camp = camp_of_muster(&muster,
                               object->family == FAMILY_NEUTRAL ? NEUTRAL_TEAM
                               : has_teams                      ? MAX_TEAMS - 1
                                                                : HOSTILE_TEAM,
                               object->at);
    camp.object = index;
    camp.route = route && route->outline.count > 1 ? (int)(route - level->objects) : NOBODY;
    camp.flag = flag_key(level->name, level_object_text(object, "sets"));
    return camp;
}

Camps *camps_make(const Level *level, const Armoury *armoury, const SimDesc *desc, int *count,
                  int *soldiers) {
    Camps *camps = ALLOC(Camps, 1);
    *soldiers = 0;
    for (int i = 0; !desc->is_peaceful && i < level->object_count && camps->count < MAX_MAP_CAMPS;
         i++) {
        if (family_row(level->objects[i].family)->is_squad) {
            Camp *camp = APPEND(camps->all, camps->count);
            *camp = camp_of_object(level, i, armoury, desc->sides != NULL);
            camp->squad = desc->max_squads + camps->count - 1;
            *soldiers += camp->size;
        }
    }
    *count = camps->listed = camps->count;
    if (desc->takes_levies) { // squads point into it, so it must not move again
        RESIZE(camps->all, camps->count, camps->count + MAX_LEVIES);
    }
    return camps;
}

void camps_unshare(Sim *sim) {
    Camps *camps = UNSHARE(sim->camps, 1, 1);
    UNSHARE(camps->all, camps->count, sim->roll.camp_count);
    for (Camp *camp = camps->all; camp != END_OF(camps->all, camps->count); camp++) {
        UNSHARE(camp->carries.stocks, camp->carries.count, 2 * camp->carries.count);
        if (sim->squads[camp->squad]->inventory) {
            sim_lend_inventory(sim, camp->squad, &camp->carries);
        }
    }
}

void camps_free(Camps *camps) {
    for (int i = 0; i < camps->count; i++) {
        inventory_free(&camps->all[i].carries);
    }
    FREE_ALL(camps->all, camps);
}

static bool put_on_map(Sim *sim, Camp *camp, const SquadDesc *desc) {
    if (!sim_add_squad(sim, camp->squad, desc)) {
        return false;
    }
    Squad *squad = sim->squads[camp->squad];
    sim_lend_inventory(sim, camp->squad, &camp->carries);
    camp->is_led = squad->is_revived; // one of a players' team stands about as a player's would
    squad->is_off_guard = !camp->is_led && camp->team != NEUTRAL_TEAM;
    camp->mood = MOOD_CALM;
    tactics_keep_watch(sim, camp);
    return true;
}

static void appear(Sim *sim, Camp *camp) {
    SquadDesc desc = {camp->team, camp->size, camp->post, .gathers = true,
                      .facing = vec2_is_zero(camp->facing) ? vec2(0, 1) : camp->facing};
    for (int i = 0; i < camp->size; i++) {
        TEXT_COPY(desc.soldiers[i].unit, sim->armoury.units[camp->units[i]].name);
    }
    put_on_map(sim, camp, &desc);
}

// A camp that has raised its flag stays cleared.
void camps_muster(Sim *sim) {
    sim->camps->flags_digest = sim->flags ? sim->flags->digest : 0;
    for (Camp *camp = sim->camps->all; camp != END_OF(sim->camps->all, sim->camps->listed);
         camp++) {
        const LevelObject *object = &sim->level.objects[camp->object];
        if (camp->mood == MOOD_ABSENT && !flags_has(sim->flags, camp->flag.text) &&
            condition_holds(sim->flags, NULL, sim->level.name,
                            level_object_text(object, "requires"))) {
            appear(sim, camp);
        }
    }
}

void camps_remove(Sim *sim, int squad) {
    Camp *camp = &sim->camps->all[squad - sim->roll.max_squads];
    sim_remove_squad(sim, squad);
    inventory_free(&camp->carries);
    *camp = (Camp){camp->object, NOBODY, squad, .mood = MOOD_GONE, .leader = NOBODY};
}

static void bury_the_surplus(Sim *sim) {
    Camps *camps = sim->camps;
    for (int i = 1, wiped = 0; i <= MAX_LEVIES; i++) { // the newest first
        Camp *camp = &camps->all[camps->listed + (camps->next_levy - i + MAX_LEVIES) % MAX_LEVIES];
        if (camp->mood == MOOD_CLEARED && !sim->squads[camp->squad]->returns &&
            ++wiped > MOST_WIPED_LEVIES) {
            camps_remove(sim, camp->squad);
        }
    }
}

// Numbers are taken in turn, so that one which a script still holds is not soon another's.
static int levy(Sim *sim, Camp camp) {
    Camps *camps = sim->camps;
    bury_the_surplus(sim);
    for (int tries = 0; tries < MAX_LEVIES; tries++) {
        int index = camps->listed + camps->next_levy;
        int squad = sim->roll.max_squads + index;
        camps->next_levy = (camps->next_levy + 1) % MAX_LEVIES;
        if (roll_has_room(sim, squad, camp.size + sim->roll.soldiers_owed)) {
            camps->count = int_max(camps->count, index + 1);
            camps->all[index] = camp;
            camps->all[index].squad = squad;
            roll_expect(sim, camp.size);
            squads_make_room(sim, 0);
            appear(sim, &camps->all[index]);
            return squad;
        }
    }
    inventory_free(&camp.carries);
    return NOBODY;
}

int camps_levy(Sim *sim, int team, Vec2 at, const Muster *muster) {
    return levy(sim, camp_of_muster(muster, team, at));
}

static Camp camp_of(const Sim *sim, int object) {
    return camp_of_object(&sim->level, object, &sim->armoury, sim->has_teams);
}

int camps_levy_object(Sim *sim, int object) {
    Camp camp = camp_of(sim, object);
    if (flags_has(sim->flags, camp.flag.text)) {
        inventory_free(&camp.carries);
        return sim->roll.max_squads;
    }
    return levy(sim, camp);
}

Camp *camps_put_back(Sim *sim, int index, int object, const SquadDesc *desc) {
    Camps *camps = sim->camps;
    Camp *camp = &camps->all[index];
    if (index >= camps->listed) {
        bool has_object =
            object != NOBODY && family_row(sim->level.objects[object].family)->is_squad;
        *camp =
            has_object ? camp_of(sim, object) : camp_of_muster(&(Muster){0}, desc->team, desc->at);
        camp->squad = sim->roll.max_squads + index;
        camps->count = int_max(camps->count, index + 1);
    }
    roll_expect(sim, desc->soldier_count - (index < camps->listed ? camp->size : 0));
    uint32_t last_slot = 0;
    for (int i = 0; i < desc->soldier_count; i++) {
        last_slot = entity_slot(desc->soldiers[i].id) > last_slot
                        ? entity_slot(desc->soldiers[i].id)
                        : last_slot;
    }
    squads_make_room(sim, int_max(0, (int)last_slot - sim->roll.soldier_count));
    inventory_free(&camp->carries);
    camp->team = desc->team;
    if (desc->soldier_count == 0 || !put_on_map(sim, camp, desc)) {
        camps_remove(sim, camp->squad);
        return NULL;
    }
    return camp;
}

void camps_restart(Sim *sim) {
    for (int i = 0; i < sim->camps->count; i++) {
        Camp *camp = &sim->camps->all[i];
        int squad = sim->roll.max_squads + i;
        if (camp->mood == MOOD_ABSENT || sim->squads[squad]->returns) {
            continue;
        }
        camps_remove(sim, squad);
        if (i < sim->camps->listed) {
            *camp = camp_of(sim, camp->object);
            camp->squad = squad;
            roll_expect(sim, camp->size);
        }
    }
    squads_make_room(sim, 0);
}

static bool has_left_a_key(const Sim *sim, const Camp *camp) {
    for (int i = 0; sim->objects.pickup_count > 0 && i < sim->level.object_count; i++) {
        const LiveObject *live = &sim->objects.all[i];
        if (live->is_key &&
            strcmp(sim->camps->all[live->dropper - 1].flag.text, camp->flag.text) == 0) {
            return true;
        }
    }
    return false;
}

// Camps that share a flag raise it together. It is asked for again and again, in case saving fails.
static void claim_flag(Sim *sim, Camp *camp) {
    if (!camp->flag.text[0] || flags_has(sim->flags, camp->flag.text)) {
        camp->has_earned_its_flag = false; // so it stays clear if the operator clears it
        return;
    }
    for (const Camp *other = sim->camps->all; other != END_OF(sim->camps->all, sim->camps->count);
         other++) {
        if (other->mood < MOOD_CLEARED && other->mood != MOOD_ABSENT &&
            strcmp(other->flag.text, camp->flag.text) == 0) {
            return;
        }
    }
    if (!has_left_a_key(sim, camp)) {
        sim_request(sim, (Request){.kind = REQUEST_FLAG, .squad = NOBODY, .object = camp->object});
    }
}

static bool has_raised_its_flag(const Sim *sim, const Camp *camp) {
    return camp->has_earned_its_flag && camp->flag.text[0] &&
           flags_has(sim->flags, camp->flag.text);
}

void camps_step(Sim *sim) {
    evidence_review(sim);
    if (sim->age % TICKS_PER_SECOND == 1 ||
        (sim->flags && sim->flags->digest != sim->camps->flags_digest)) {
        camps_muster(sim);
    }
    for (Camp *camp = sim->camps->all; camp != END_OF(sim->camps->all, sim->camps->count); camp++) {
        const Squad *squad = sim->squads[camp->squad];
        bool is_due = sim_is_turn(sim, camp->squad, TICKS_PER_SECOND);
        if (camp->mood == MOOD_ABSENT || camp->mood == MOOD_GONE) {
            continue;
        }
        if (squad_standing(sim, squad)) {
            camp->mood = camp->mood == MOOD_CLEARED ? MOOD_CALM : camp->mood; // it is back
            if (camp->leader != NOBODY || camp->seeks_leader || camp->team == NEUTRAL_TEAM) {
                followers_think(sim, camp);
            } else if (!camp->is_led) {
                mind_think(sim, camp);
                senses_think(sim, camp);
            }
        } else if (is_due || camp->mood != MOOD_CLEARED || has_raised_its_flag(sim, camp)) {
            camp->mood = MOOD_CLEARED;
            if (camp->has_earned_its_flag) {
                claim_flag(sim, camp);
            }
        }
    }
    alarm_step(sim);
}

uint64_t camps_hash(const Sim *sim, uint64_t hash) {
    for (int i = 0; i < sim->camps->count; i++) {
        const Camp *camp = &sim->camps->all[i];
        hash = hash_int(hash_int(hash_int(hash, (int)camp->mood), camp->waypoint), camp->direction);
        hash = hash_int(hash_int(hash_vec2(hash, camp->clue), camp->has_heard), camp->has_strayed);
        hash = hash_word(hash_word(hash, (uint32_t)camp->saw_enemy), (uint32_t)camp->busy_until);
        hash = hash_word(hash_word(hash, (uint32_t)camp->plan.may_throw),
                         (uint32_t)camp->plan.may_flank);
        hash = hash_int(hash_int(hash, camp->plan.has_fallen_back),
                        camp->has_raised_alarm + 2 * camp->must_call);
        hash = hash_int(hash_vec2(hash, camp->post), camp->has_earned_its_flag);
    }
    return hash;
}
