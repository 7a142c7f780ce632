#include "server/store/saved.h"

#include "common/base/text.h"
#include "protocol/codec/json_squad.h"

#include <string.h>

SavedPlayer *saved_find(const Saved *saved, uint32_t account) {
    int low = 0;
    for (int high = saved->player_count; low < high;) {
        int middle = (low + high) / 2;
        low = saved->players[middle].account < account ? middle + 1 : low;
        high = saved->players[middle].account < account ? high : middle;
    }
    bool found = low < saved->player_count && saved->players[low].account == account;
    return found ? &saved->players[low] : NULL;
}

void saved_free(Saved *saved) {
    for (int i = 0; i < saved->player_count; i++) {
        inventory_free(&saved->players[i].inventory);
        notes_free(&saved->players[i].notes);
    }
    for (int i = 0; i < saved->rename_count; i++) {
        FREE_ALL(saved->renames[i].from, saved->renames[i].to);
    }
    free(saved->renames);
    json_decref(saved->maps);
    notes_free(&saved->notes);
    free(saved->players);
    flags_free(&saved->flags);
    buffer_free(&saved->bans);
    *saved = (Saved){0};
}

bool saved_add_flag(Saved *saved, const char *key, Error *error) {
    flags_set(&saved->flags, key);
    return (strlen(key) <= MAX_FLAG_BYTES && text_is_plain(key, strlen(key))) ||
           FAIL(error, "the save is corrupt: '%.60s' is no flag", key);
}

bool saved_add_player(Saved *saved, int64_t account, Bytes key, const char *name, const char *map,
                      const char *squad, Error *error) {
    if (account < 1 || account >= INT32_MAX || key.size != SAVED_KEY_BYTES) {
        return FAIL(error, "the save is corrupt: player %lld has a bad id or key",
                    (long long)account);
    }
    SavedPlayer *player = APPEND(saved->players, saved->player_count);
    *player = (SavedPlayer){(uint32_t)account, .squad = json_read_squad(text_bytes(squad))};
    memcpy(player->key, key.data, SAVED_KEY_BYTES);
    TEXT_COPY(player->name, name);
    TEXT_COPY(player->map, map);
    text_make_plain(player->name);
    text_make_plain(player->map);
    return true;
}

void saved_add_rename(Saved *saved, const char *from, const char *to) {
    *APPEND(saved->renames, saved->rename_count) =
        (Rename){.from = alloc_text(from), .to = alloc_text(to)};
}

static SavedPlayer *find_owner(const Saved *saved, int64_t account, Error *error) {
    SavedPlayer *player = saved_find(saved, (uint32_t)account);
    if (!player) {
        error_format(error, "the save is corrupt: it lacks player %lld", (long long)account);
    }
    return player;
}

bool saved_add_item(Saved *saved, int64_t account, const char *item, int64_t count, Error *error) {
    SavedPlayer *player = find_owner(saved, account, error);
    if (!player || !item_name_check(item, error)) {
        return false;
    }
    inventory_set(&player->inventory, item,
                  count < MAX_ITEM_COUNT ? (int32_t)count : MAX_ITEM_COUNT);
    return true;
}

bool saved_add_note(Saved *saved, int64_t account, Note note, Error *error) {
    SavedPlayer *player = account == GUEST ? NULL : find_owner(saved, account, error);
    if (player && strcmp(note.name, "#team") == 0) { // release 0.2's database, read as it is
        TEXT_COPY(player->squad.team, note.text);
    } else if (account == GUEST || player) {
        notes_apply(player ? &player->notes : &saved->notes, &note);
    }
    return account == GUEST || player;
}

Note saved_note(const char *name, int32_t number, const char *text, const char *table) {
    Note note = {.number = number, .table = table && table[0] ? table : NULL};
    TEXT_COPY(note.name, name);
    TEXT_COPY(note.text, text);
    text_make_plain(note.name);
    text_make_plain(note.text);
    return note;
}

void saved_add_part(json_t **maps, const char *map, const char *part, const char *text) {
    *maps = *maps ? *maps : json_object();
    if (!json_object_get(*maps, map)) {
        json_object_set_new(*maps, map, json_object());
    }
    json_object_set_new(json_object_get(*maps, map), part, json_string(text));
}

json_t *saved_list_parts(const Saved *saved) {
    json_t *rows = json_array();
    const char *map;
    json_t *parts;
    json_object_foreach(saved->maps, map, parts) {
        const char *part;
        json_t *text;
        json_object_foreach(parts, part, text) {
            json_array_append_new(rows,
                                  json_pack("{ss ss sO}", "map", map, "part", part, "data", text));
        }
    }
    return rows;
}
