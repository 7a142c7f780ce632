// sortie-admin: the operator's tool.
#include "common/base/text.h"
#include "common/net/local.h"
#include "common/os/options.h"
#include "protocol/codec/json_form.h"
#include "server/host/admin/flag_list.h"
#include "server/service/settings.h"

#include <string.h>

// NULL if scripts have saved nothing.
static json_t *saved_values(const Notes *notes) {
    json_t *values = json_from_notes(notes);
    if (json_object_size(values) > 0) {
        return values;
    }
    json_decref(values);
    return NULL;
}

static json_t *player_json(const SavedPlayer *player) {
    PublicKey key;
    memcpy(key.bytes, player->key, sizeof key.bytes);
    const SquadDesc *squad = &player->squad.desc;
    return json_pack("{ss ss so so* ss ss* so*}", "name", player->name, "map", player->map,
                     "inventory", json_from_inventory(&player->inventory), "at",
                     squad->soldier_count > 0 ? json_from_point(squad->soldiers[0].at) : NULL,
                     "key", key_text(&key).text, "team",
                     player->squad.team[0] ? player->squad.team : NULL, "saved",
                     saved_values(&player->notes));
}

static int print(json_t *result) {
    return json_write_line(result, stdout) && fflush(stdout) == 0 ? EXIT_OK : EXIT_FAILED;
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
        if (saved.players[i].name[0]) {
            json_array_append_new(players, player_json(&saved.players[i]));
        }
    }
    json_t *all = json_pack("{so so so*}", "flags", flag_list_of_all(&saved.flags), "players",
                            players, "saved", saved_values(&saved.notes));
    saved_free(&saved);
    return print(all);
}

static int restore(const char *backup, const char *save, const Log *log) {
    Path old;
    Error error;
    if (!store_restore(backup, save, &old, &error)) {
        return log_exit(log, &error, EXIT_BAD_INPUT);
    }
    text_make_plain(old.text);
    return print(
        json_pack("{ss ss?}", "done", "restored", "old_save", old.text[0] ? old.text : NULL));
}

static int copy(const char *from, const char *to, const Log *log) {
    Error error;
    return store_copy(from, to, &error) ? print(json_pack("{ss}", "done", "copied"))
                                        : log_exit(log, &error, EXIT_BAD_INPUT);
}

// The commands that need no server. Negative for any other.
static int work_on_saves(const Operands *operands, int argc, char **argv, const Log *log) {
    static const char *const VERBS[] = {"dump", "restore", "copy"};
    int verb = operands->count > 0 ? text_find(operands->at[0], VERBS, COUNT_OF(VERBS)) : -1;
    if (verb < 0 || operands->count != (verb == 0 ? 2 : 3)) {
        return -1;
    }
    char *first = alloc_text(operands->at[1]);
    char *last = alloc_text(operands->at[operands->count - 1]);
    store_hide_passwords(argc, argv);
    int status = verb == 0 ? dump(first, log) : (verb == 1 ? restore : copy)(first, last, log);
    FREE_ALL(first, last);
    return status;
}

static const char *backup_file(const Operands *operands) {
    return strcmp(operands->at[0], "backup") == 0 ? operands->at[1] : NULL;
}

// A service can have folders of its own, such as /tmp, that nobody else sees and that go with it.
// So the file is looked for from here too, before and after.
static bool check_backup(const char *file, bool should_exist, Error *error) {
    return !file || file_exists(file) == should_exist ||
           FAIL(error,
                should_exist ? "%s: there is no backup, because the server does not see this "
                               "folder as you do; choose one that it shares, such as its save's"
                             : "%s: there is already such a file",
                file);
}

// What follows `say` is one line; and the server is in another folder than we are.
static bool write_command(const Operands *operands, Buffer *command, Error *error) {
    Buffer line = {0};
    Path here;
    Path file;
    bool says = strcmp(operands->at[0], "say") == 0;
    json_t *words = json_array();
    bool ok = true;
    for (int i = 0; ok && i < operands->count; i++) {
        const char *word = operands->at[i];
        if (i == 1 && strcmp(operands->at[0], "backup") == 0 && !path_is_absolute(word)) {
            ok = path_resolve(&here, ".", error) &&
                 path_format(&file, error, "%s/%s", here.text, word);
            word = ok ? file.text : word;
        }
        line.size = says && i > 1 ? line.size : 0;
        buffer_append(&line, " ", line.size > 0);
        buffer_append(&line, word, strlen(word));
        if (!says || i == 0 || i == operands->count - 1) {
            ok = ok && (json_array_append_new(
                            words, json_stringn((const char *)line.bytes, line.size)) == 0 ||
                        FAIL(error, "'%.60s' is not UTF-8", word));
        }
    }
    char *text = json_dumps(words, 0);
    buffer_append(command, text, strlen(text));
    buffer_append(command, "\n", 1);
    free(text);
    json_decref(words);
    buffer_free(&line);
    return ok && (command->size <= MAX_QUESTION_BYTES ||
                  FAIL(error, "the command is over the limit of %d bytes", MAX_QUESTION_BYTES));
}

static int ask(const char *socket_path, const Operands *operands, const Log *log) {
    Path usual;
    Buffer command = {0};
    Buffer text = {0};
    Error error;
    json_t *answer = NULL;
    int status = EXIT_BAD_INPUT;
    if (write_command(operands, &command, &error) &&
        (socket_path || path_of_data_file(&usual, ADMIN_SOCKET, &error))) {
        status = EXIT_FAILED;
        answer = check_backup(backup_file(operands), false, &error) &&
                         local_ask(socket_path ? socket_path : usual.text, buffer_bytes(&command),
                                   &text, &error)
                     ? json_parse(buffer_bytes(&text), &error)
                     : NULL;
    }
    const char *refusal = json_string_value(json_object_get(answer, "error"));
    if (refusal) {
        error_format(&error, "%s", refusal);
        status = (int)json_integer_value(json_object_get(answer, "status"));
    }
    status = answer && !refusal && check_backup(backup_file(operands), true, &error)
                 ? print(json_incref(json_object_get(answer, "result")))
                 : log_exit(log, &error, status);
    json_decref(answer);
    buffer_free(&command);
    buffer_free(&text);
    return status;
}

static bool is_a_command(const char *word) {
    static const char *const VERBS[] = {"status", "players", "kick",   "ban",     "unban",
                                        "rekey",  "forget",  "say",    "flags",   "backup",
                                        "reload", "stop",    "invite", "requests"};
    return text_find(word, VERBS, COUNT_OF(VERBS)) >= 0;
}

int main(int argc, char **argv) {
    const char *socket_path = NULL;
    const Option options[] = {
        {"socket", "PATH", "the server's --admin-socket (its default)", .text = &socket_path}};
    const Command command = {
        "sortie-admin",
        "[--socket PATH] COMMAND | dump SAVE | restore BACKUP SAVE | copy SAVE NEW",
        "Looks after a running server, and prints the result as JSON. WHO is a name or a key.\n"
        "  status, players          what it is doing, and who is here\n"
        "  invite                   lists the links for friends, and what the router has said\n"
        "  kick WHO                 sends a player away\n"
        "  ban [WHO], unban WHO     keeps a key out, or lists those that are\n"
        "  requests                 lists the new keys that have asked for a name that is taken\n"
        "  rekey NAME WHO           gives a name and its progress to a new key\n"
        "  forget NAME              deletes a name and its progress\n"
        "  say TEXT                 speaks to everyone\n"
        "  flags [list [PREFIX]]    lists the world's flags\n"
        "  flags set|clear FLAG     changes one\n"
        "  backup FILE              copies the save to a new file\n"
        "  reload                   reads the world's files again\n"
        "  stop                     saves and stops\n"
        "  dump SAVE                prints a save's flags and players; needs no server\n"
        "  restore BACKUP SAVE      puts a backup in a save's place; stop the server first\n"
        "  copy SAVE NEW            copies a save; any SAVE may be a postgresql:// URL",
        "sortie-admin say Restarting in five minutes",
        options,
        COUNT_OF(options),
        MAX_OPERANDS};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    Log log = log_to_stderr(command.program);
    status = work_on_saves(&operands, argc, argv, &log);
    if (status >= 0) {
        return status;
    }
    return operands.count > 0 && is_a_command(operands.at[0])
               ? ask(socket_path, &operands, &log)
               : options_refuse(&command, "expected: %s", command.usage);
}
