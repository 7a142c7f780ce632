// sortie-admin: the operator's tool.
#include "common/net/keys.h"
#include "common/os/log.h"
#include "common/os/options.h"
#include "protocol/codec/json_form.h"
#include "server/store/store.h"

#include <string.h>

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json_t *flags_json(const Flags *flags) {
    const char **keys = ALLOC(const char *, flags->used + 1);
    size_t count = 0;
    for (int cursor = 0; (keys[count] = flags_next(flags, &cursor));) {
        count++;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, json_string(keys[i]));
    }
    free(keys);
    return list;
}

static json_t *player_json(const SavedPlayer *player) {
    PublicKey key;
    memcpy(key.bytes, player->key, sizeof key.bytes);
    const SquadDesc *squad = &player->squad;
    return json_pack("{ss ss so so* ss}", "name", player->name, "map", player->map, "inventory",
                     json_from_inventory(&player->inventory), "at",
                     squad->soldier_count > 0 ? json_from_point(squad->soldiers[0].at) : NULL,
                     "key", key_text(&key).text);
}

static int dump(const char *path, const Log *log) {
    Saved saved;
    Error error;
    if (!store_peek(path, &saved, &error)) {
        saved_free(&saved);
        return log_exit(log, &error, EXIT_BAD_INPUT);
    }
    json_t *players = json_array();
    for (int i = 0; i < saved.player_count; i++) {
        json_array_append_new(players, player_json(&saved.players[i]));
    }
    json_t *all = json_pack("{so so}", "flags", flags_json(&saved.flags), "players", players);
    saved_free(&saved);
    return json_write_line(all, stdout) && fflush(stdout) == 0 ? EXIT_OK : EXIT_FAILED;
}

int main(int argc, char **argv) {
    const Command command = {"sortie-admin", "dump SAVE",
                             "Prints a save's flags and players as JSON. A server may be using it.",
                             "sortie-admin dump world.sqlite", .max_operands = 2};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    Log log = log_to_stderr(command.program);
    if (operands.count == 2 && strcmp(operands.at[0], "dump") == 0) {
        return dump(operands.at[1], &log);
    }
    return options_refuse(&command, "expected: %s", command.usage);
}
