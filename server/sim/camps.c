#include "server/sim/camps.h"

#include "common/base/hash.h"
#include "common/map/raycast.h"
#include "server/sim/ai/orders.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/fog.h"
#include "server/sim/outbox.h"
#include "server/sim/squads.h"

#include <string.h>

typedef enum Mood {
    MOOD_ABSENT,
    MOOD_CALM, // on guard, on patrol, or going back
    MOOD_FIGHTING,
    MOOD_SEARCHING,
    MOOD_CLEARED,
} Mood;

// The mind of a hostile squad.
typedef struct Camp {
    int object, route; // the second may be NOBODY
    int size, blades;
    Mood mood;
    Vec2 post; // where it goes back to
    int waypoint, direction;
    Vec2 clue;  // where it last saw or heard an enemy
    int hunted; // the squad that it last saw
    bool sees_enemy, has_heard;
    bool has_strayed;         // it has been led as far as it will go
    bool was_hit_by_a_player; // and not only by guests, who set no flags
    Age saw_enemy, busy_until;
    FlagKey flag;
} Camp;

struct Camps {
    Camp *all;
    int count;
};

enum {
    THINK_TICKS = TICKS_PER_SECOND / 2,
    LOSES_TRACK_TICKS = 3 * TICKS_PER_SECOND / 2,
    LOOKS_ROUND_TICKS = 3 * TICKS_PER_SECOND,
    PATROL_PAUSE_TICKS = TICKS_PER_SECOND,
    USUAL_SIZE = 3,
};

#define CHASE_LIMIT 25.0f  // from where it was disturbed
#define THROUGH_WALLS 0.5f // the share of its range that a shot carries

bool camp_read_count(const LevelObject *object, const char *property, int least, int *count) {
    const char *text = level_object_text(object, property);
    int value = 0;
    for (const char *digit = text; digit && *digit; digit++) {
        value = *digit >= '0' && *digit <= '9' && value <= MAX_SQUAD_SOLDIERS
                    ? 10 * value + *digit - '0'
                    : 99;
    }
    bool is_good = text && value >= least && value <= MAX_SQUAD_SOLDIERS;
    *count = is_good ? value : *count;
    return is_good || !text;
}

Camps *camps_make(const Level *level, bool is_peaceful, int *count, int *soldiers) {
    Camps *camps = ALLOC(Camps, 1);
    *soldiers = 0;
    for (int i = 0; !is_peaceful && i < level->object_count && camps->count < MAX_MAP_CAMPS; i++) {
        const LevelObject *object = &level->objects[i];
        if (object->family != FAMILY_HOSTILE) {
            continue;
        }
        const char *name = level_object_text(object, "route");
        const LevelObject *route = name ? level_find_object(level, FAMILY_ROUTE, name) : NULL;
        Camp *camp = APPEND(camps->all, camps->count);
        *camp = (Camp){i,
                       route && route->outline.count > 1 ? (int)(route - level->objects) : NOBODY,
                       USUAL_SIZE,
                       .post = object->at,
                       .direction = 1,
                       .flag = flag_key(level->name, level_object_text(object, "sets"))};
        camp_read_count(object, "size", 1, &camp->size);
        camp_read_count(object, "blades", 0, &camp->blades);
        *soldiers += camp->size;
    }
    *count = camps->count;
    return camps;
}

void camps_free(Camps *camps) {
    FREE_ALL(camps->all, camps);
}

static int number_of(const Sim *sim, const Camp *camp) {
    return sim->roll.max_squads + (int)(camp - sim->camps->all);
}

static void command(Sim *sim, Camp *camp, Mood mood, OrderKind kind, Vec2 point) {
    camp->mood = mood;
    camp->busy_until = sim->age;
    orders_give(sim, number_of(sim, camp), &(Order){kind, .vector = point});
}

// A camp that has raised its flag stays cleared.
static void muster_if_due(Sim *sim, Camp *camp) {
    const LevelObject *object = &sim->ground->level.objects[camp->object];
    if (flags_has(sim->flags, camp->flag.text) ||
        !flags_meet(sim->flags, sim->ground->level.name, level_object_text(object, "requires"))) {
        return;
    }
    SquadDesc desc = {HOSTILE_TEAM, camp->size, object->at, .gathers = true, .facing = {0, 1}};
    for (int i = 0; i < camp->size; i++) {
        desc.soldiers[i].weapon = i < camp->size - camp->blades ? KIND_RIFLE : KIND_BLADE;
    }
    sim_add_squad(sim, number_of(sim, camp), &desc);
    camp->mood = MOOD_CALM;
}

// It goes round a closed route, and to and fro along an open one.
static void patrol(Sim *sim, Camp *camp) {
    const Outline *line = &sim->ground->level.objects[camp->route].outline;
    bool is_closed =
        line->corners > 0 || vec2_within(line->points[0], line->points[line->count - 1], 0.5f);
    camp->post = line->points[camp->waypoint];
    command(sim, camp, MOOD_CALM, ORDER_MOVE, camp->post);
    int next = camp->waypoint + camp->direction;
    camp->direction *= !is_closed && (next < 0 || next == line->count) ? -1 : 1;
    camp->waypoint = (camp->waypoint + camp->direction) % line->count;
}

static bool may_chase(const Camp *camp) {
    return !camp->has_strayed && vec2_within(camp->clue, camp->post, CHASE_LIMIT);
}

// The way to a clue that is near enough may itself lead far off.
static void mind_the_leash(Sim *sim, Camp *camp, const Squad *squad) {
    Party party = party_of(squad, squad_standing(sim, squad));
    bool is_home = !tasks_busy(squad) && camp->mood == MOOD_CALM;
    camp->has_strayed &= !is_home;
    for (int i = 0; camp->mood != MOOD_CALM && i < party.count; i++) {
        camp->has_strayed |=
            !vec2_within(sim->bodies[party.soldiers[i]].at, camp->post, CHASE_LIMIT);
    }
    if (camp->mood != MOOD_CALM && !may_chase(camp) && tasks_busy(squad)) {
        command(sim, camp, camp->mood, ORDER_STOP, camp->clue);
    }
}

static void fight(Sim *sim, Camp *camp, const Squad *squad) {
    bool is_surprised = camp->mood != MOOD_FIGHTING && camp->mood != MOOD_SEARCHING;
    for (int i = 0; is_surprised && i < squad->count; i++) {
        sim->soldiers[squad->soldiers[i]].weapon.ready =
            sim->age + ticks_from_seconds(sim->rules.hostile_reaction);
    }
    bool is_in_range =
        sim_squad_is_near(sim, number_of(sim, camp), camp->clue, sim->rules.weapon_range);
    bool is_idle = !tasks_busy(squad) && sim->age >= squad->fighting_until &&
                   sim->age >= camp->busy_until + THINK_TICKS;
    if (camp->mood != MOOD_FIGHTING) { // idle soldiers find their own lanes and cover
        command(sim, camp, MOOD_FIGHTING,
                is_in_range || !may_chase(camp) ? ORDER_STOP : ORDER_ATTACK, camp->clue);
    } else if (is_idle && may_chase(camp)) {
        command(sim, camp, MOOD_FIGHTING, ORDER_ATTACK, camp->clue);
    }
}

static void think(Sim *sim, Camp *camp, const Squad *squad) {
    camp->busy_until = tasks_busy(squad) ? sim->age : camp->busy_until;
    Age rested = sim->age - camp->busy_until;
    bool has_lost_them =
        camp->mood == MOOD_FIGHTING && sim->age >= camp->saw_enemy + LOSES_TRACK_TICKS;
    bool is_curious = camp->has_heard && camp->mood != MOOD_FIGHTING &&
                      sim_is_turn(sim, camp->object, THINK_TICKS);
    if (camp->sees_enemy) {
        camp->has_heard = false;
        fight(sim, camp, squad);
    } else if (camp->mood == MOOD_FIGHTING && !squad_standing(sim, sim->squads[camp->hunted])) {
        command(sim, camp, MOOD_CALM, ORDER_MOVE, camp->post); // there is nobody left to look for
    } else if (has_lost_them || is_curious) {
        camp->has_heard = false;
        command(sim, camp, MOOD_SEARCHING, may_chase(camp) ? ORDER_ATTACK_MOVE : ORDER_STOP,
                camp->clue);
    } else if (camp->mood == MOOD_SEARCHING && rested >= LOOKS_ROUND_TICKS) {
        command(sim, camp, MOOD_CALM, ORDER_MOVE, camp->post);
    } else if (camp->mood == MOOD_CALM && camp->route != NOBODY && rested >= PATROL_PAUSE_TICKS) {
        patrol(sim, camp);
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
        const Squad *squad = sim->squads[number_of(sim, camp)];
        bool is_due = sim->age == 1 || sim_is_turn(sim, camp->object, TICKS_PER_SECOND);
        if (camp->mood == MOOD_ABSENT) {
            if (is_due) {
                muster_if_due(sim, camp);
            }
        } else if (squad_standing(sim, squad)) {
            mind_the_leash(sim, camp, squad);
            think(sim, camp, squad);
        } else if (is_due || camp->mood != MOOD_CLEARED || has_raised_its_flag(sim, camp)) {
            camp->mood = MOOD_CLEARED;
            if (camp->was_hit_by_a_player) {
                claim_flag(sim, camp);
            }
        }
    }
}

void camps_look(Sim *sim) {
    if (sim->camps->count == 0) {
        return;
    }
    fog_begin(sim);
    for (Camp *camp = sim->camps->all; camp < sim->camps->all + sim->camps->count; camp++) {
        Sighting sighting =
            fog_look(sim, sim->squads[number_of(sim, camp)], camp->mood != MOOD_CALM);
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

static void hear(Sim *sim, int soldier, const Event *shot) {
    int number = sim->soldiers[soldier].squad;
    Camp *camp = camp_of(sim, soldier);
    if (!camp || camp->mood == MOOD_FIGHTING || camp->has_heard ||
        soldier != squad_leader(sim, sim->squads[number])) {
        return;
    }
    Vec2 ear = sim->bodies[soldier].at;
    float range = sim->rules.hearing_range;
    if (vec2_within(ear, shot->at, THROUGH_WALLS * range) ||
        (vec2_within(ear, shot->at, range) && raycast_clear(&sim->map, ear, shot->at))) {
        camp->has_heard = true;
        camp->clue = squad_is_camp(sim, (int)shot->squad) ? shot->to : shot->at;
    }
}

static void feel(Sim *sim, const Event *hit) {
    Camp *camp = camp_of(sim, body_of_id(sim, hit->on));
    const Squad *attackers = sim->squads[hit->squad];
    if (camp && attackers->count > 0 && !attackers->is_guest) {
        camp->was_hit_by_a_player = true;
    }
}

void camps_listen(Sim *sim) {
    int count;
    const Event *events = sim_events(sim, &count);
    for (const Event *event = events; sim->camps->count > 0 && event < events + count; event++) {
        Nearby near = pointgrid_near(&sim->grids.sides[1], event->at, sim->rules.hearing_range);
        for (int soldier; event->type == EVENT_SHOT && nearby_next(&near, &soldier);) {
            hear(sim, soldier, event);
        }
        if (event->type == EVENT_HIT) {
            feel(sim, event);
        }
    }
}

uint64_t camps_hash(const Sim *sim, uint64_t hash) {
    for (int i = 0; i < sim->camps->count; i++) {
        const Camp *camp = &sim->camps->all[i];
        hash = hash_int(hash_int(hash_int(hash, (int)camp->mood), camp->waypoint), camp->direction);
        hash = hash_int(hash_int(hash_vec2(hash, camp->clue), camp->has_heard), camp->has_strayed);
        hash = hash_word(hash_word(hash, (uint32_t)camp->saw_enemy), (uint32_t)camp->busy_until);
        hash = hash_int(hash_vec2(hash, camp->post), camp->was_hit_by_a_player);
    }
    return hash;
}
