#include "server/host/save/roster.h"

#include "common/base/scalar.h"
#include "common/base/text.h"

#include <assert.h>
#include <string.h>

// With one of these a name could look exactly like another: spaces of other widths or of none, the
// soft hyphen, joiners and the like.
static bool has_invisible_character(const char *name) {
    static const char *const STARTS[] = {"\xc2\xa0",     "\xc2\xad",     "\xe1\xa0\x8e",
                                         "\xe3\x80\x80", "\xe3\x85\xa4", "\xef\xbb\xbf",
                                         "\xf3\xa0"};
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        if (strstr(name, STARTS[i])) {
            return true;
        }
    }
    for (const uint8_t *at = (const uint8_t *)name; *at; at++) { // it is known to be UTF-8
        uint32_t code = *at == 0xe2 ? 0x2000u | (at[1] & 0x3fu) << 6 | (at[2] & 0x3fu) : 0;
        if ((code >= 0x2000 && code <= 0x200f) || code == 0x202f ||
            (code >= 0x205f && code <= 0x206f)) {
            return true;
        }
    }
    return false;
}

static bool is_well_formed(const char *name, Error *error) {
    if (has_invisible_character(name)) {
        return FAIL(error, "a name cannot hold invisible characters");
    }
    if (name[0] == ' ' || name[strlen(name) - 1] == ' ') {
        return FAIL(error, "a name cannot start or end with a space");
    }
    if (text_equal_folded(name, OPERATOR_NAME)) {
        return FAIL(error, "that name is the operator's");
    }
    return name[0] != GUEST_MARK ||
           FAIL(error, "names that start with %c are for guests", GUEST_MARK);
}

Roster roster_make(Saved saved) {
    flags_free(&saved.flags);
    json_decref(saved.maps);
    saved.maps = NULL;
    int most = int_max(saved.player_count, MAX_ACCOUNTS);
    return (Roster){saved, ALLOC(uint32_t, most), .is_unsaved = ALLOC(bool, most)};
}

void roster_free(Roster *roster) {
    saved_free(&roster->saved);
    FREE_ALL(roster->unsaved, roster->is_unsaved);
}

static SavedPlayer *find_forgotten(const Saved *saved) {
    for (SavedPlayer *player = saved->players;
         player && player < saved->players + saved->player_count; player++) {
        if (!player->name[0]) {
            return player;
        }
    }
    return NULL;
}

bool roster_has_room(const Roster *roster) {
    return roster->saved.player_count < MAX_ACCOUNTS || find_forgotten(&roster->saved);
}

void roster_forget(Roster *roster, uint32_t account, const uint8_t dead_key[SAVED_KEY_BYTES]) {
    SavedPlayer *player = saved_find(&roster->saved, account);
    inventory_free(&player->inventory);
    notes_free(&player->notes);
    *player = (SavedPlayer){.account = account};
    memcpy(player->key, dead_key, sizeof player->key);
}

static SavedPlayer *open_account(Saved *saved, const PublicKey *key) {
    uint32_t last = saved->player_count ? saved->players[saved->player_count - 1].account : GUEST;
    SavedPlayer *player = saved->player_count < MAX_ACCOUNTS
                              ? APPEND(saved->players, saved->player_count)
                              : find_forgotten(saved);
    assert(player); // roster_has_room has said so
    player->account = player->account ? player->account : last + 1;
    memcpy(player->key, key->bytes, sizeof player->key);
    return player;
}

SavedPlayer *roster_find_name(const Roster *roster, const char *name) {
    for (int i = 0; name[0] && i < roster->saved.player_count; i++) {
        if (text_equal_folded(roster->saved.players[i].name, name)) {
            return &roster->saved.players[i];
        }
    }
    return NULL;
}

SavedPlayer *roster_find_key(const Roster *roster, const PublicKey *key) {
    for (int i = 0; i < roster->saved.player_count; i++) {
        if (memcmp(roster->saved.players[i].key, key->bytes, SAVED_KEY_BYTES) == 0) {
            return &roster->saved.players[i];
        }
    }
    return NULL;
}

static bool may_have(const Roster *roster, const SavedPlayer *own, const PublicKey *key,
                     const char *name, Error *error) {
    if (!(own && text_equal_folded(own->name, name)) && roster_find_name(roster, name)) {
        return FAIL(error,
                    "the name '%s' belongs to another player's key; choose another, or if you have "
                    "lost that key, give the operator your new one: %s",
                    name, key_text(key).text);
    }
    return own || roster_has_room(roster) ||
           FAIL(error, "the server has its limit of %d names", MAX_ACCOUNTS);
}

bool roster_may_claim(const Roster *roster, const PublicKey *key, const char *name, Error *error) {
    return is_well_formed(name, error) &&
           may_have(roster, roster_find_key(roster, key), key, name, error);
}

void roster_hear_of(Roster *roster, uint32_t account, const uint8_t key[SAVED_KEY_BYTES],
                    const char *name) {
    SavedPlayer *player = saved_find(&roster->saved, account);
    if (!player && roster->saved.player_count < MAX_ACCOUNTS) {
        player = APPEND(roster->saved.players, roster->saved.player_count);
        player->account = account;
    }
    if (player) {
        memcpy(player->key, key, sizeof player->key);
        TEXT_COPY(player->name, name);
    }
}

void roster_take_over(Roster *roster, SavedPlayer *player) {
    SavedPlayer *own = saved_find(&roster->saved, player->account);
    SavedPlayer old = *own;
    *own = *player;
    memcpy(own->key, old.key, sizeof old.key);
    TEXT_COPY(own->name, old.name);
    *player = old;
}

uint32_t roster_claim(Roster *roster, const PublicKey *key, const char *name, Error *error) {
    Saved *saved = &roster->saved;
    SavedPlayer *own = roster_find_key(roster, key);
    if (!is_well_formed(name, error) || !may_have(roster, own, key, name, error)) {
        return GUEST;
    }
    own = own ? own : open_account(saved, key);
    if (strcmp(own->name, name) != 0) {
        TEXT_COPY(own->name, name);
        roster_mark_unsaved(roster, own->account);
    }
    return own->account;
}

void roster_change_key(Roster *roster, uint32_t account, const uint8_t key[SAVED_KEY_BYTES],
                       const uint8_t dead_key[SAVED_KEY_BYTES]) {
    PublicKey wanted;
    memcpy(wanted.bytes, key, sizeof wanted.bytes);
    SavedPlayer *other = roster_find_key(roster, &wanted);
    if (other) {
        memcpy(other->key, dead_key, SAVED_KEY_BYTES);
    }
    memcpy(saved_find(&roster->saved, account)->key, key, SAVED_KEY_BYTES);
}

void roster_pay(Roster *roster, const Deed *deed) {
    SavedPlayer *player = saved_find(&roster->saved, deed->account);
    SavedPlayer *receiver = saved_find(&roster->saved, deed->receiver);
    if (player) {
        inventory_add(&player->inventory, &deed->goods);
    }
    if (player && deed->note.name[0]) {
        notes_apply(&player->notes, &deed->note);
    }
    if (receiver) {
        Goods received = deed_received(deed);
        inventory_add(&receiver->inventory, &received);
    }
}

static bool is_same_squad(const SavedSquad *first, const SavedSquad *second) {
    const SquadDesc *a = &first->desc;
    const SquadDesc *b = &second->desc;
    bool same = !first->is_arriving && !second->is_arriving &&
                strcmp(first->team, second->team) == 0 && a->soldier_count == b->soldier_count &&
                a->shape == b->shape && a->holding_fire == b->holding_fire &&
                a->quiet == b->quiet && a->modifiers.count == b->modifiers.count &&
                memcmp(a->modifiers.all, b->modifiers.all,
                       (size_t)a->modifiers.count * sizeof(Modifier)) == 0 &&
                vec2_within(a->facing, b->facing, 0.1f);
    for (int i = 0; same && i < a->soldier_count; i++) {
        same = vec2_within(a->soldiers[i].at, b->soldiers[i].at, 0) &&
               a->soldiers[i].wounds == b->soldiers[i].wounds &&
               a->soldiers[i].bled == b->soldiers[i].bled &&
               strcmp(a->soldiers[i].unit, b->soldiers[i].unit) == 0;
    }
    return same;
}

void roster_note_place(Roster *roster, const SavedPlayer *place) {
    SavedPlayer *saved = saved_find(&roster->saved, place->account);
    if (saved &&
        (strcmp(saved->map, place->map) != 0 || !is_same_squad(&saved->squad, &place->squad))) {
        TEXT_COPY(saved->map, place->map);
        saved->squad = place->squad;
        roster_mark_unsaved(roster, place->account);
    }
}

void roster_mark_unsaved(Roster *roster, uint32_t account) {
    bool *marked = &roster->is_unsaved[saved_find(&roster->saved, account) - roster->saved.players];
    if (!*marked) {
        *marked = true;
        roster->unsaved[roster->unsaved_count++] = account;
    }
}

const SavedPlayer *roster_take_unsaved(Roster *roster) {
    if (roster->unsaved_count == 0) {
        return NULL;
    }
    const SavedPlayer *player =
        saved_find(&roster->saved, roster->unsaved[--roster->unsaved_count]);
    roster->is_unsaved[player - roster->saved.players] = false;
    return player;
}
