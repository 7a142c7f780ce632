#include "server/world/teams.h"

#include <string.h>

#include "common/base/text.h"

// On one map, or with NO_MAP anywhere.
static int count_players(const World *world, int team, int map) {
    int count = 0;
    for (const Member *member = world->members; member < world->members + world->member_top;
         member++) {
        count += member->present && !member->only_watches && member->team == team &&
                 (map == NO_MAP || member->map == map);
    }
    return count;
}

int teams_choose(const World *world, const char *asked) {
    const Atlas *atlas = world->desc.atlas;
    int chosen = atlas_find_team(atlas, asked);
    if (chosen != NO_TEAM && !atlas->teams[chosen].is_closed) {
        return chosen;
    }
    chosen = PLAYERS_TEAM;
    for (int team = 0, fewest = INT32_MAX; team < atlas->team_count; team++) {
        int count = atlas->teams[team].is_closed ? INT32_MAX : count_players(world, team, NO_MAP);
        chosen = count < fewest ? team : chosen;
        fewest = int_min(fewest, count);
    }
    return chosen;
}

static bool find_own_spawn(const Atlas *atlas, Sim *sim, int team, Vec2 *at) {
    return team < atlas->team_count && atlas->teams[team].spawn &&
           sim_take_spawn(sim, atlas->teams[team].spawn, at);
}

Vec2 teams_take_spawn(const World *world, Sim *sim, int team) {
    Vec2 at;
    if (!find_own_spawn(world->desc.atlas, sim, team, &at)) {
        sim_take_spawn(sim, "", &at);
    }
    return at;
}

// The object that the team names, or else the spawn of the next team that is its enemy.
static bool find_goal(const Atlas *atlas, Sim *sim, int team, Vec2 *goal) {
    const Level *level = sim_level(sim);
    for (int i = 0; atlas->teams[team].goal && i < level->object_count; i++) {
        if (text_equal_folded(level->objects[i].name, atlas->teams[team].goal)) {
            *goal = level->objects[i].at;
            return true;
        }
    }
    for (int i = 1; i < atlas->team_count; i++) {
        int other = (team + i) % atlas->team_count;
        if (atlas->sides[other] != atlas->sides[team] && find_own_spawn(atlas, sim, other, goal)) {
            return true;
        }
    }
    return false;
}

static void add_stand_in(World *world, Place *place, int team, Vec2 at) {
    Muster muster = {.size = world->armoury.squad_count, .is_stand_in = true};
    memcpy(muster.units, world->armoury.squad, sizeof muster.units);
    int squad = sim_levy(place->sim, team, at, &muster, true);
    Vec2 goal;
    if (squad == NO_SQUAD) {
        return;
    }
    RESIZE(place->stand_ins, place->stand_in_count, place->stand_in_count + 1);
    place->stand_ins[place->stand_in_count++] = (StandIn){team, squad};
    sim_send(place->sim, squad, find_goal(world->desc.atlas, place->sim, team, &goal) ? goal : at);
}

// Sends away those past the number wanted, and returns how many stay.
static int trim_stand_ins(Place *place, int team, int wanted) {
    int kept = 0;
    int staying = 0;
    for (int i = 0; i < place->stand_in_count; i++) {
        StandIn one = place->stand_ins[i];
        if (one.team == team && sim_has_squad(place->sim, one.squad) && staying >= wanted) {
            sim_dismiss(place->sim, one.squad);
        }
        if (sim_has_squad(place->sim, one.squad)) {
            place->stand_ins[kept++] = one;
            staying += one.team == team;
        }
    }
    place->stand_in_count = kept;
    return staying;
}

void teams_fill(World *world, int map) {
    const Atlas *atlas = world->desc.atlas;
    Place *place = &world->places[map];
    for (int team = 0; world->tick % TICKS_PER_SECOND == 0 && team < atlas->team_count; team++) {
        Vec2 at;
        if (atlas->teams[team].fill > 0 && find_own_spawn(atlas, place->sim, team, &at)) {
            int wanted =
                place->occupants ? atlas->teams[team].fill - count_players(world, team, map) : 0;
            for (int count = trim_stand_ins(place, team, wanted); count < wanted; count++) {
                add_stand_in(world, place, team, at);
            }
        }
    }
}
