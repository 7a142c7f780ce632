#include "server/host/save/heirs.h"

#include "common/base/hash.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

// Among rivals, a key stays with its side.
static bool is_of_the_side(const HostCore *core, int seat, const char *team) {
    const Atlas *atlas = core->game.atlas;
    int number = atlas_find_team(atlas, team);
    return core->seats.players[seat].present && core->seats.players[seat].account != GUEST &&
           (number == NO_TEAM || atlas->sides[number] == world_side_of(core->game.world, seat));
}

// NO_SEAT if nobody of that side can take it, or one of them has such a key.
static int find_heir(const HostCore *core, const StrayKey *key) {
    int heir = NO_SEAT;
    for (int seat = core->seats.top - 1; seat >= 0; seat--) {
        if (is_of_the_side(core, seat, key->team) &&
            inventory_count(world_inventory(core->game.world, seat), key->item) > 0) {
            return NO_SEAT;
        }
        heir =
            is_of_the_side(core, seat, key->team) && player_is_connected(&core->seats.players[seat])
                ? seat
                : heir;
    }
    return heir;
}

void heirs_take_answer(Heirs *heirs, HostCore *core, const StrayKey *keys, int count) {
    uint64_t found = 0;
    for (int i = 0; i < count; i++) {
        found +=
            find_heir(core, &keys[i]) == NO_SEAT ? 0 : hash_text(keys[i].account, keys[i].item);
    }
    bool is_confirmed = found == heirs->found && !world_claim(core->game.world, 0);
    heirs->found = is_confirmed ? 0 : found;
    for (int i = 0; is_confirmed && i < count; i++) {
        int heir = find_heir(core, &keys[i]);
        if (heir != NO_SEAT) {
            game_apply(&core->game,
                       (Input){INPUT_KEY, (uint32_t)heir, .key = {keys[i].item, keys[i].account}});
        }
    }
}

static bool is_due(Heirs *heirs, const HostCore *core) {
    bool is = core->game.atlas->keys.used > 0 && core->now >= heirs->next_look;
    heirs->next_look = is ? core->now + SECOND : heirs->next_look;
    return is;
}

void heirs_ask(Heirs *heirs, const HostCore *core, Exchange *exchange) {
    const char *item;
    exchange->keys = is_due(heirs, core) ? json_array() : NULL;
    for (size_t cursor = 0;
         exchange->keys && (item = flags_next_known(&core->game.atlas->keys, &cursor));) {
        json_array_append_new(exchange->keys, json_string(item));
    }
}

// One holder of each, for each team.
static void list_keys_of(const SavedPlayer *player, const Flags *wanted, StrayKey **keys,
                         int *count) {
    for (const Stock *stock = player->inventory.stocks;
         stock != END_OF(player->inventory.stocks, player->inventory.count); stock++) {
        bool is_new = stock->count > 0 && flags_has(wanted, stock->item);
        for (int i = 0; is_new && i < *count; i++) {
            is_new = strcmp((*keys)[i].item, stock->item) != 0 ||
                     strcmp((*keys)[i].team, player->squad.team) != 0;
        }
        if (is_new) {
            StrayKey *key = APPEND(*keys, *count);
            *key = (StrayKey){.account = player->account};
            TEXT_COPY(key->item, stock->item);
            TEXT_COPY(key->team, player->squad.team);
        }
    }
}

// A roster can be long, so it is gone through again only when someone has come or gone.
void heirs_look_in_roster(Heirs *heirs, const Roster *roster, HostCore *core) {
    if (!is_due(heirs, core)) {
        return;
    }
    uint64_t company = HASH_START;
    for (const Player *player = core->seats.players; player < core->seats.players + core->seats.top;
         player++) {
        company = hash_word(
            company, player->present ? 2 * player->account + player_is_connected(player) : 0);
    }
    StrayKey *keys = NULL;
    int count = 0;
    for (int i = 0; company != heirs->company && i < roster->saved.player_count; i++) {
        list_keys_of(&roster->saved.players[i], &core->game.atlas->keys, &keys, &count);
    }
    bool had_found = heirs->found;
    heirs_take_answer(heirs, core, keys, count);
    heirs->company = had_found || heirs->found ? 0 : company;
    free(keys);
}
