#include "server/sim/hostiles/camps.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "common/map/raycast.h"
#include "server/sim/hostiles/mind.h"
#include "server/sim/hostiles/senses.h"
#include "server/sim/hostiles/tactics.h"
#include "server/sim/outbox.h"
#include "server/sim/squads.h"

#include <string.h>

static Camp camp_from(const Level *level, int index, const Armoury *armoury) {
    const LevelObject *object = &level->objects[index];
    const char *name = level_object_text(object, "route");
    const LevelObject *route = name ? level_find_object(level, FAMILY_ROUTE, name) : NULL;
    Muster muster;
    muster_read(object, armoury, &muster, &(Error){0}); // the author was told at loading
    Camp camp = {index,
                 route && route->outline.count > 1 ? (int)(route - level->objects) : NOBODY,
                 .size = muster.size,
                 .facing = muster.facing,
                 .post = object->at,
                 .direction = 1,
                 .flag = flag_key(level->name, level_object_text(object, "sets"))};
    memcpy(camp.units, muster.units, sizeof camp.units);
    inventory_add(&camp.carries, &muster.carries);
    return camp;
}

Camps *camps_make(const Level *level, const Armoury *armoury, const SimDesc *desc, int *count,
                  int *soldiers) {
    Camps *camps = ALLOC(Camps, 1);
    *soldiers = 0;
    for (int i = 0; !desc->is_peaceful && i < level->object_count && camps->count < MAX_MAP_CAMPS;
         i++) {
        if (level->objects[i].family == FAMILY_HOSTILE) {
            Camp *camp = APPEND(camps->all, camps->count);
            *camp = camp_from(level, i, armoury);
            camp->squad = desc->max_squads + camps->count - 1;
            *soldiers += camp->size;
        }
    }
    *count = camps->count;
    return camps;
}

void camps_free(Camps *camps) {
    for (int i = 0; i < camps->count; i++) {
        inventory_free(&camps->all[i].carries);
    }
    FREE_ALL(camps->all, camps);
}

// A camp that has raised its flag stays cleared.
static void muster_if_due(Sim *sim, Camp *camp) {
    const LevelObject *object = &sim->ground->level.objects[camp->object];
    if (flags_has(sim->flags, camp->flag.text) ||
        !flags_meet(sim->flags, sim->ground->level.name, level_object_text(object, "requires"))) {
        return;
    }
    SquadDesc desc = {HOSTILE_TEAM, camp->size, object->at, .gathers = true,
                      .facing = vec2_is_zero(camp->facing) ? vec2(0, 1) : camp->facing};
    for (int i = 0; i < camp->size; i++) {
        TEXT_COPY(desc.soldiers[i].unit, sim->armoury.units[camp->units[i]].name);
    }
    if (sim_add_squad(sim, camp->squad, &desc)) {
        sim_lend_inventory(sim, camp->squad, &camp->carries);
        sim->squads[camp->squad]->is_off_guard = true;
        camp->mood = MOOD_CALM;
        tactics_keep_watch(sim, camp);
    }
}

// Camps that share a flag raise it together. It is asked for again and again, in case saving fails.
static void claim_flag(Sim *sim, Camp *camp) {
    if (!camp->flag.text[0] || flags_has(sim->flags, camp->flag.text)) {
        camp->was_hit_by_a_player = false; // so it stays clear if the operator clears it
        return;
    }
    for (const Camp *other = sim->camps->all; other != END_OF(sim->camps->all, sim->camps->count);
         other++) {
        if (other->mood != MOOD_CLEARED && other->mood != MOOD_ABSENT &&
            strcmp(other->flag.text, camp->flag.text) == 0) {
            return;
        }
    }
    sim_request(sim, (Request){.kind = REQUEST_FLAG, .squad = NOBODY, .number = camp->object});
}

static bool has_raised_its_flag(const Sim *sim, const Camp *camp) {
    return camp->was_hit_by_a_player && camp->flag.text[0] &&
           flags_has(sim->flags, camp->flag.text);
}

void camps_step(Sim *sim) {
    for (Camp *camp = sim->camps->all; camp != END_OF(sim->camps->all, sim->camps->count); camp++) {
        const Squad *squad = sim->squads[camp->squad];
        bool is_due = sim->age == 1 || sim_is_turn(sim, camp->object, TICKS_PER_SECOND);
        if (camp->mood == MOOD_ABSENT) {
            if (is_due) {
                muster_if_due(sim, camp);
            }
        } else if (squad_standing(sim, squad)) {
            mind_think(sim, camp);
            senses_raise_alarm(sim, camp);
        } else if (is_due || camp->mood != MOOD_CLEARED || has_raised_its_flag(sim, camp)) {
            camp->mood = MOOD_CLEARED;
            if (camp->was_hit_by_a_player) {
                claim_flag(sim, camp);
            }
        }
    }
}

uint64_t camps_hash(const Sim *sim, uint64_t hash) {
    for (int i = 0; i < sim->camps->count; i++) {
        const Camp *camp = &sim->camps->all[i];
        hash = hash_int(hash_int(hash_int(hash, (int)camp->mood), camp->waypoint), camp->direction);
        hash = hash_int(hash_int(hash_vec2(hash, camp->clue), camp->has_heard), camp->has_strayed);
        hash = hash_word(hash_word(hash, (uint32_t)camp->saw_enemy), (uint32_t)camp->busy_until);
        hash = hash_word(hash_word(hash, (uint32_t)camp->plan.may_throw),
                         (uint32_t)camp->plan.may_flank);
        hash = hash_int(hash_int(hash, camp->plan.has_fallen_back), camp->has_raised_alarm);
        hash = hash_int(hash_vec2(hash, camp->post), camp->was_hit_by_a_player);
    }
    return hash;
}
