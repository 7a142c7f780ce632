#include "server/host/players/loyalty.h"

#include "common/base/alloc.h"
#include "common/base/text.h"

enum {
    MOST_LEAVERS = 4 * MAX_CLIENTS
};

static bool is_in_a_round(const HostCore *core, int seat) {
    int map = world_map_of(core->game.world, seat);
    return atlas_has_rivals(core->game.atlas) && !core->seats.players[seat].is_spectator &&
           map != NO_MAP && !world_has_ended(core->game.world, map);
}

static Leaver *find(const Loyalty *loyalty, const PublicKey *key) {
    for (int i = 0; i < loyalty->count; i++) {
        if (key_equal(&loyalty->leavers[i].key, key)) {
            return &loyalty->leavers[i];
        }
    }
    return NULL;
}

void loyalty_note_leaver(Loyalty *loyalty, const HostCore *core, int seat) {
    if (!is_in_a_round(core, seat)) {
        return;
    }
    const Player *player = &core->seats.players[seat];
    Leaver *leaver = find(loyalty, &player->key);
    if (!leaver) {
        leaver = loyalty->count < MOST_LEAVERS ? APPEND(loyalty->leavers, loyalty->count)
                                               : &loyalty->leavers[loyalty->next++ % MOST_LEAVERS];
        loyalty->next %= MOST_LEAVERS;
    }
    int map = world_map_of(core->game.world, seat);
    *leaver = (Leaver){player->key, .map = map, .round = world_round(core->game.world, map),
                       .left_at = core->now};
    TEXT_COPY(leaver->team, player->team);
}

static bool has_other_players(const HostCore *core, int own) {
    bool has = false;
    for (int seat = 0; seat < core->seats.top; seat++) {
        has |= seat != own && core->seats.players[seat].present &&
               !core->seats.players[seat].is_spectator;
    }
    return has;
}

int loyalty_team_of(const Loyalty *loyalty, const HostCore *core, const PublicKey *key) {
    const Atlas *atlas = core->game.atlas;
    int seat = seats_find(&core->seats, key);
    if (!atlas_has_rivals(atlas) || !has_other_players(core, seat)) {
        return NO_TEAM;
    }
    if (seat != NO_SEAT && is_in_a_round(core, seat)) {
        return world_team_of(core->game.world, seat);
    }
    const Leaver *leaver = find(loyalty, key);
    bool is_bound = leaver && core->now < leaver->left_at + LOYALTY_MINUTES * 60 * SECOND &&
                    leaver->map < atlas->map_count &&
                    leaver->round == world_round(core->game.world, leaver->map);
    return is_bound ? atlas_find_team(atlas, leaver->team) : NO_TEAM;
}
