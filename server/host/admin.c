#include "server/host/admin.h"

#include "common/base/text.h"
#include "protocol/codec/json_form.h"
#include "server/host/bans.h"
#include "server/host/flag_list.h"
#include "server/host/players.h"
#include "server/host/reload.h"
#include "server/host/saving.h"

#include <string.h>

#define KICKED_TEXT "the operator has sent you away"

enum {
    MOST_WORDS = 3
};

typedef json_t *Handler(Host *host, const char *const *words);

// A file's name need not be UTF-8, but JSON must.
static json_t *json_from_any_text(const char *text) {
    char *copy = alloc_text(text);
    text_make_plain(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

static json_t *succeed(json_t *result) {
    return json_pack("{so}", "result", result);
}

static json_t *done(const char *what) {
    return succeed(json_pack("{ss}", "done", what));
}

#define REFUSE(status, ...) (error_format(&error, __VA_ARGS__), fail(status, &error))

static json_t *fail(int status, const Error *error) {
    return json_pack("{so si}", "error", json_from_any_text(error->text), "status", status);
}

static json_t *show_status(Host *host, const char *const *words) {
    (void)words;
    Figures figures = host_figures(host);
    double ticks = 0;
    for (int i = 0; i <= HISTOGRAM_BOUNDS; i++) {
        ticks += (double)figures.tick_times.counts[i];
    }
    return succeed(json_pack("{ss so sI si si si si si si sf sb}", "version", SORTIE_VERSION,
                             "world", json_from_any_text(host->world_path), "tick",
                             (json_int_t)world_tick(host->world), "players", figures.players,
                             "max_clients", host->max_clients, "maps", figures.maps, "entities",
                             figures.entities, "path_backlog", figures.path_backlog,
                             "snapshot_rate", figures.snapshot_rate, "mean_tick_ms",
                             round((double)figures.tick_times.sum / fmax(1, ticks)) / MILLISECOND,
                             "saving", !host->saving.failing));
}

static json_t *list_players(Host *host, const char *const *words) {
    (void)words;
    json_t *list = json_array();
    for (int seat = 0; seat < host->seat_top; seat++) {
        const Player *player = &host->players[seat];
        bool is_connected = player_is_connected(player);
        if (player->present) {
            json_array_append_new(
                list,
                json_pack(
                    "{ss si ss ss ss sb sI}", "name", player->name, "squad", seat, "map",
                    players_describe(host, seat).map, "address", address_text(player->address).text,
                    "key", key_text(&player->key).text, "connected", is_connected, "ping_ms",
                    (json_int_t)(is_connected
                                     ? transport_status(host->transport, player->peer).round_trip /
                                           MILLISECOND
                                     : 0)));
        }
    }
    return succeed(list);
}

// Someone who is here, someone in the save, or any key written out.
static bool find_key(const Host *host, const char *who, PublicKey *key) {
    for (const Player *player = host->players; player < host->players + host->seat_top; player++) {
        if (player->present && text_equal_folded(player->name, who)) {
            *key = player->key;
            return true;
        }
    }
    const SavedPlayer *saved = roster_find_name(&host->roster, who);
    if (saved) {
        memcpy(key->bytes, saved->key, sizeof key->bytes);
    }
    return saved || key_parse(text_bytes(who), key);
}

static json_t *kick(Host *host, const char *const *words) {
    PublicKey key;
    Error error;
    return find_key(host, words[0], &key) && players_expel(host, &key, GOODBYE_KICKED, KICKED_TEXT)
               ? done("kicked")
               : REFUSE(EXIT_FAILED, "'%.80s' is not here", words[0]);
}

static json_t *edit_save(Host *host, Edit edit) {
    saving_edit(host, &edit);
    return NULL;
}

// There may be tens of thousands of both bans and players, so each list is gone through once.
static json_t *list_bans(Host *host, const char *const *words) {
    (void)words;
    json_t *list = json_array();
    for (int i = 0; i < host->ban_count; i++) {
        json_array_append_new(
            list, json_pack("{ss sn}", "key", key_text(&host->bans[i].key).text, "name"));
    }
    const Saved *saved = &host->roster.saved;
    for (int i = 0; i < saved->player_count; i++) {
        PublicKey key;
        memcpy(key.bytes, saved->players[i].key, sizeof key.bytes);
        const Ban *ban = bans_find(host, &key);
        if (ban) {
            json_object_set_new(json_array_get(list, (size_t)(ban - host->bans)), "name",
                                json_string(saved->players[i].name));
        }
    }
    return succeed(list);
}

static json_t *edit_bans(Host *host, EditKind kind, const char *who) {
    PublicKey key;
    Error error;
    if (!find_key(host, who, &key)) {
        return REFUSE(EXIT_FAILED, "'%.80s' is neither a player's name nor a key", who);
    }
    const Ban *known = bans_find(host, &key);
    if (kind == EDIT_UNBAN && (!known || known->is_in_file)) {
        return REFUSE(EXIT_FAILED,
                      known ? "'%.80s' is in the ban file; take it out, and restart"
                            : "'%.80s' is not banned",
                      who);
    }
    Edit edit = {.kind = kind};
    memcpy(edit.key, key.bytes, sizeof edit.key);
    return edit_save(host, edit);
}

static json_t *ban(Host *host, const char *const *words) {
    return edit_bans(host, EDIT_BAN, words[0]);
}

static json_t *unban(Host *host, const char *const *words) {
    return edit_bans(host, EDIT_UNBAN, words[0]);
}

static json_t *rekey(Host *host, const char *const *words) {
    const SavedPlayer *saved = roster_find_name(&host->roster, words[0]);
    PublicKey key;
    Error error;
    if (!saved || !find_key(host, words[1], &key)) {
        return REFUSE(EXIT_FAILED,
                      saved ? "'%.80s' is neither a player's name nor a key"
                            : "no player is called '%.80s'",
                      words[saved != NULL]);
    }
    Edit edit = {EDIT_REKEY, .account = saved->account};
    const SavedPlayer *other = roster_find_key(&host->roster, &key);
    TEXT_COPY(edit.text.text, other && other != saved ? other->name : "");
    memcpy(edit.key, key.bytes, sizeof edit.key);
    memcpy(edit.dead_key, key_pair_generate().public_key.bytes, sizeof edit.dead_key);
    return edit_save(host, edit);
}

static json_t *say(Host *host, const char *const *words) {
    Message message = {MESSAGE_CHAT, .chat.name = OPERATOR_NAME};
    Error error;
    if (!words[0][0] || strlen(words[0]) > MAX_CHAT_BYTES ||
        !text_is_plain(words[0], strlen(words[0]))) {
        return REFUSE(EXIT_BAD_INPUT,
                      "a chat line is from 1 to %d bytes, with no control characters",
                      MAX_CHAT_BYTES);
    }
    TEXT_COPY(message.chat.text, words[0]);
    host_broadcast(host, &message);
    return done("said");
}

static json_t *list_flags(Host *host, const char *const *words) {
    host->flag_list = flag_list_begin(words[0] ? words[0] : "", host->has_threads);
    return NULL;
}

static json_t *edit_flag(Host *host, EditKind kind, const char *key) {
    Edit edit = {.kind = kind};
    Error error;
    if (!strchr(key, '/') || strlen(key) > MAX_FLAG_BYTES || !text_is_plain(key, strlen(key))) {
        return REFUSE(EXIT_BAD_INPUT, "a flag is MAP/NAME, of up to %d bytes", MAX_FLAG_BYTES);
    }
    if (kind == EDIT_CLEAR_FLAG && !flags_has(world_flags(host->world), key)) {
        return REFUSE(EXIT_FAILED, "the flag '%s' is not set", key);
    }
    TEXT_COPY(edit.text.text, key);
    return edit_save(host, edit);
}

static json_t *set_flag(Host *host, const char *const *words) {
    return edit_flag(host, EDIT_SET_FLAG, words[0]);
}

static json_t *clear_flag(Host *host, const char *const *words) {
    return edit_flag(host, EDIT_CLEAR_FLAG, words[0]);
}

static json_t *back_up(Host *host, const char *const *words) {
    Edit edit = {.kind = EDIT_BACKUP};
    Error error;
    return path_format(&edit.text, &error, "%s", words[0]) ? edit_save(host, edit)
                                                           : fail(EXIT_BAD_INPUT, &error);
}

static json_t *reload(Host *host, const char *const *words) {
    (void)words;
    host->reload = reload_begin(host);
    return NULL;
}

static json_t *stop(Host *host, const char *const *words) {
    (void)words;
    host->wants_stop = true;
    return done("stopping");
}

typedef struct Form {
    const char *first, *second; // the second may be NULL
    int more;                   // words after those
    Handler *handle;
    bool is_slow;
} Form;

static const Form FORMS[] = {
    {"status", NULL, 0, show_status, false},
    {"players", NULL, 0, list_players, false},
    {"kick", NULL, 1, kick, false},
    {"ban", NULL, 0, list_bans, false},
    {"ban", NULL, 1, ban, true},
    {"unban", NULL, 1, unban, true},
    {"rekey", NULL, 2, rekey, true},
    {"say", NULL, 1, say, false},
    {"flags", NULL, 0, list_flags, true},
    {"flags", "list", 0, list_flags, true},
    {"flags", "list", 1, list_flags, true},
    {"flags", "set", 1, set_flag, true},
    {"flags", "clear", 1, clear_flag, true},
    {"backup", NULL, 1, back_up, true},
    {"reload", NULL, 0, reload, true},
    {"stop", NULL, 0, stop, false},
};

// NULL if the words make no command.
static const Form *find_form(const json_t *list, const char *words[MOST_WORDS + 1]) {
    int count = 0;
    while (count < MOST_WORDS &&
           (words[count] = json_string_value(json_array_get(list, (size_t)count)))) {
        count++;
    }
    for (const Form *form = FORMS;
         count == (int)json_array_size(list) && form < FORMS + COUNT_OF(FORMS); form++) {
        if (count == (form->second ? 2 : 1) + form->more && words[0] &&
            strcmp(words[0], form->first) == 0 &&
            (!form->second || (words[1] && strcmp(words[1], form->second) == 0))) {
            return form;
        }
    }
    return NULL;
}

static bool is_busy(const Host *host) {
    return host->reload || host->flag_list || host->saving.edit_state != EDIT_STATE_NONE;
}

// NULL while the answer is still to come.
static json_t *carry_out(Host *host, const Form *form, const char *const *words) {
    log_line(&host->log, LOG_INFO, "operator: %s%s%s%s%s", words[0], words[1] ? " " : "",
             words[1] ? words[1] : "", words[2] ? " " : "", words[2] ? words[2] : "");
    json_t *answer = form->handle(host, words + (form->second ? 2 : 1));
    Error error;
    return answer || (form->is_slow && is_busy(host))
               ? answer
               : REFUSE(EXIT_FAILED, "the answer cannot be written as JSON");
}

AdminProgress admin_begin(Host *host, Bytes command, Buffer *answer) {
    Error error;
    const char *words[MOST_WORDS + 1] = {0};
    json_t *list = json_parse(command, &error);
    const Form *form = find_form(list, words);
    bool must_wait = form && form->is_slow && is_busy(host);
    json_t *result = must_wait ? NULL
                     : form    ? carry_out(host, form, words)
                     : list    ? REFUSE(EXIT_BAD_INPUT, "there is no such command (see --help)")
                               : fail(EXIT_BAD_INPUT, &error);
    json_decref(list);
    if (!result) {
        return must_wait ? ADMIN_BUSY : ADMIN_BEGUN;
    }
    *answer = json_to_buffer(result);
    return ADMIN_ANSWERED;
}

static json_t *finish_reload(Host *host) {
    Findings findings;
    Error error;
    bool is_good = reload_end(host->reload, &findings, &error);
    host->reload = NULL;
    json_t *warnings = json_array();
    for (int i = 0; i < findings.count; i++) {
        json_array_append_new(warnings, json_from_any_text(findings.lines[i].text));
    }
    findings_free(&findings);
    if (!is_good) {
        json_decref(warnings);
        error_prepend(&error, "the old world is kept");
        log_line(&host->log, LOG_WARNING, "%s", error.text);
        return fail(EXIT_FAILED, &error);
    }
    return succeed(json_pack("{si so}", "maps", host->atlas->map_count, "warnings", warnings));
}

static json_t *finish_edit(Saving *saving) {
    saving->edit_state = EDIT_STATE_NONE;
    const char *keyless = saving->edit.kind == EDIT_REKEY && saving->edit.text.text[0]
                              ? saving->edit.text.text
                              : NULL;
    return saving->edit_succeeded
               ? succeed(json_pack("{ss ss*}", "done", "saved", "left_without_a_key", keyless))
               : fail(EXIT_FAILED, &saving->edit_error);
}

bool admin_continue(Host *host, Buffer *answer) {
    if (host->saving.edit_state == EDIT_STATE_DONE) {
        *answer = json_to_buffer(finish_edit(&host->saving));
    } else if (host->reload && reload_step(host, host->reload)) {
        *answer = json_to_buffer(finish_reload(host));
    } else if (host->flag_list &&
               flag_list_step(host->flag_list, world_flags(host->world), answer)) {
        flag_list_free(host->flag_list);
        host->flag_list = NULL;
    } else {
        return false;
    }
    return true;
}

Buffer admin_give_up(void) {
    Error error;
    return json_to_buffer(REFUSE(
        EXIT_FAILED, "the server stopped first; a change to the save may yet have been made"));
}

bool admin_wants_stop(const Host *host) {
    return host->wants_stop;
}
