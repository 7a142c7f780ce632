#include "server/host/admin/admin.h"

#include "common/base/text.h"
#include "protocol/codec/json_form.h"
#include "server/host/cluster/broadcasts.h"
#include "server/host/host.h"
#include "server/host/players/players.h"
#include "server/host/save/places.h"

#include <string.h>

enum {
    MOST_WORDS = 3
};

typedef struct AdminCall {
    Admin *admin;
    Host *host;
    const char *const *words; // those after the command's name
} AdminCall;

typedef json_t *Handler(const AdminCall *call);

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

static json_t *list_stopped_scripts(const Game *game) {
    json_t *list = json_array();
    for (int map = 0; map < game->atlas->map_count; map++) {
        const char *why = world_script_stoppage(game->world, map);
        if (why) {
            json_array_append_new(list, json_pack("{ss so}", "map", game->atlas->maps[map].name,
                                                  "why", json_from_any_text(why)));
        }
    }
    return list;
}

static json_t *show_status(const AdminCall *call) {
    Host *host = call->host;
    Figures figures = host_figures(host);
    double ticks = 0;
    for (int i = 0; i <= HISTOGRAM_BOUNDS; i++) {
        ticks += (double)figures.tick_times.counts[i];
    }
    return succeed(json_pack(
        "{ss so sI si si si si si si sf sb so}", "version", SORTIE_VERSION, "world",
        json_from_any_text(host->core.game.path), "tick",
        (json_int_t)world_tick(host->core.game.world), "players", figures.players, "max_clients",
        host->core.seats.capacity, "maps", figures.maps, "entities", figures.entities,
        "path_backlog", figures.path_backlog, "snapshot_rate", figures.snapshot_rate,
        "mean_tick_ms", round((double)figures.tick_times.sum / fmax(1, ticks)) / MILLISECOND,
        "saving", !host->saving.failing, "stopped_scripts",
        list_stopped_scripts(&host->core.game)));
}

static json_int_t ping_ms(const Host *host, const Player *player) {
    return player_is_connected(player)
               ? transport_status(host->core.links.transport, player->peer).round_trip / MILLISECOND
               : 0;
}

static void add_players_elsewhere(const Host *host, json_t *list) {
    const RemotePlayers *others = &host->player_list.others;
    for (const RemotePlayer *other = others->all; other != END_OF(others->all, others->count);
         other++) {
        for (int i = 0; other->info.presence != PRESENCE_GONE && i < host->cluster->server_count;
             i++) {
            if (host->cluster->servers[i].epoch == other->epoch) {
                json_array_append_new(list, json_pack("{ss ss ss sb ss}", "name", other->info.name,
                                                      "map", other->info.map, "key",
                                                      key_text(&other->key).text, "connected",
                                                      other->info.presence != PRESENCE_AWAITED,
                                                      "server", host->cluster->servers[i].address));
            }
        }
    }
}

static json_t *list_players(const AdminCall *call) {
    Host *host = call->host;
    json_t *list = json_array();
    for (int seat = 0; seat < host->core.seats.top; seat++) {
        const Player *player = &host->core.seats.players[seat];
        bool is_connected = player_is_connected(player);
        if (player->present) {
            json_array_append_new(
                list, json_pack("{ss si ss ss ss sb sI ss*}", "name", player->name, "squad", seat,
                                "map", places_describe(&host->roster, &host->core, seat).map,
                                "address", player->whence.text, "key", key_text(&player->key).text,
                                "connected", is_connected, "ping_ms", ping_ms(host, player), "team",
                                player->team[0] ? player->team : NULL));
        }
    }
    add_players_elsewhere(host, list);
    return succeed(list);
}

static json_t *list_invitations(const AdminCall *call) {
    Invitations invitations = invitations_list(call->admin->reach);
    json_t *list = json_array();
    for (const Invitation *one = invitations.all; one < invitations.all + invitations.count;
         one++) {
        json_array_append_new(
            list, json_pack("{ss ss ss* sb}", "address", one->address.text, "link", one->link,
                            "page", one->page[0] ? one->page : NULL, "public", one->is_public));
    }
    return succeed(json_pack("{ss so}", "router",
                             ROUTER_STATE_NAMES[call->admin->reach->router.state], "invitations",
                             list));
}

// Those that have not been granted since.
static json_t *list_requests(const AdminCall *call) {
    json_t *list = json_array();
    for (int i = 0; i < MAX_NAME_REQUESTS; i++) {
        const NameRequest *request = &call->host->admission.requests[i];
        const SavedPlayer *owner = roster_find_name(&call->host->roster, request->name);
        if (owner && memcmp(owner->key, request->key.bytes, KEY_BYTES) != 0) {
            json_array_append_new(list, json_pack("{ss ss ss}", "name", request->name, "key",
                                                  key_text(&request->key).text, "address",
                                                  request->whence.text));
        }
    }
    return succeed(list);
}

// Someone who is here, someone in the save, or any key written out.
static bool find_key(const Host *host, const char *who, PublicKey *key) {
    const Seats *seats = &host->core.seats;
    for (const Player *player = seats->players; player < seats->players + seats->top; player++) {
        if (player->present && text_equal_folded(player->name, who)) {
            *key = player->key;
            return true;
        }
    }
    const RemotePlayer *other = remote_players_find(&host->player_list.others, NULL, who);
    if (other) {
        *key = other->key;
        return true;
    }
    const SavedPlayer *saved = roster_find_name(&host->roster, who);
    if (saved) {
        memcpy(key->bytes, saved->key, sizeof key->bytes);
    }
    return saved || key_parse(text_bytes(who), key);
}

static json_t *kick(const AdminCall *call) {
    Host *host = call->host;
    PublicKey key;
    Error error;
    bool is_known = find_key(host, call->words[0], &key);
    if (is_known && remote_players_find(&host->player_list.others, &key, NULL)) {
        broadcasts_kick(host->cluster, &key);
        return done("kicked");
    }
    return is_known && players_expel(host, &key, GOODBYE_KICKED, KICKED_TEXT)
               ? done("kicked")
               : REFUSE(EXIT_FAILED, "'%.80s' is not here", call->words[0]);
}

static json_t *edit_save(Host *host, Edit edit) {
    saving_edit(&host->saving, &edit);
    return NULL;
}

// There may be tens of thousands of both bans and players, so each list is gone through once.
static json_t *list_bans(const AdminCall *call) {
    Host *host = call->host;
    json_t *list = json_array();
    for (int i = 0; i < host->bans.count; i++) {
        json_array_append_new(
            list, json_pack("{ss sn}", "key", key_text(&host->bans.list[i].key).text, "name"));
    }
    const Saved *saved = &host->roster.saved;
    for (int i = 0; i < saved->player_count; i++) {
        PublicKey key;
        memcpy(key.bytes, saved->players[i].key, sizeof key.bytes);
        const Ban *ban = bans_find(&host->bans, &key);
        if (ban) {
            json_object_set_new(json_array_get(list, (size_t)(ban - host->bans.list)), "name",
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
    const Ban *known = bans_find(&host->bans, &key);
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

static json_t *ban(const AdminCall *call) {
    return edit_bans(call->host, EDIT_BAN, call->words[0]);
}

static json_t *unban(const AdminCall *call) {
    return edit_bans(call->host, EDIT_UNBAN, call->words[0]);
}

static json_t *rekey(const AdminCall *call) {
    Host *host = call->host;
    const SavedPlayer *saved = roster_find_name(&host->roster, call->words[0]);
    PublicKey key;
    Error error;
    if (!saved || !find_key(host, call->words[1], &key)) {
        return REFUSE(EXIT_FAILED,
                      saved ? "'%.80s' is neither a player's name nor a key"
                            : "no player is called '%.80s'",
                      call->words[saved != NULL]);
    }
    Edit edit = {EDIT_REKEY, .account = saved->account};
    const SavedPlayer *other = roster_find_key(&host->roster, &key);
    TEXT_COPY(edit.text.text, other && other != saved ? other->name : "");
    memcpy(edit.key, key.bytes, sizeof edit.key);
    memcpy(edit.dead_key, key_pair_generate().public_key.bytes, sizeof edit.dead_key);
    return edit_save(host, edit);
}

static json_t *forget(const AdminCall *call) {
    Host *host = call->host;
    const SavedPlayer *saved = roster_find_name(&host->roster, call->words[0]);
    Error error;
    if (!saved) {
        return REFUSE(EXIT_FAILED, "no player is called '%.80s'", call->words[0]);
    }
    PublicKey key;
    memcpy(key.bytes, saved->key, sizeof key.bytes);
    if (seats_find(&host->core.seats, &key) != NO_SEAT ||
        remote_players_find(&host->player_list.others, &key, NULL)) {
        return REFUSE(EXIT_FAILED, "'%s' is playing; kick them first", saved->name);
    }
    Edit edit = {EDIT_FORGET, .account = saved->account};
    memcpy(edit.key, key.bytes, sizeof edit.key);
    memcpy(edit.dead_key, key_pair_generate().public_key.bytes, sizeof edit.dead_key);
    return edit_save(host, edit);
}

static json_t *say(const AdminCall *call) {
    Message message = {MESSAGE_CHAT, .chat.name = OPERATOR_NAME};
    Error error;
    if (!call->words[0][0] || strlen(call->words[0]) > MAX_CHAT_BYTES ||
        !text_is_plain(call->words[0], strlen(call->words[0]))) {
        return REFUSE(EXIT_BAD_INPUT,
                      "a chat line is from 1 to %d bytes, with no control characters",
                      MAX_CHAT_BYTES);
    }
    TEXT_COPY(message.chat.text, call->words[0]);
    core_broadcast(&call->host->core, &message);
    broadcasts_say(call->host->cluster, OPERATOR_NAME, &message.chat, 0);
    return done("said");
}

static json_t *list_flags(const AdminCall *call) {
    call->admin->flag_list =
        flag_list_begin(call->words[0] ? call->words[0] : "", call->host->has_threads);
    return NULL;
}

static json_t *edit_flag(Host *host, EditKind kind, const char *key) {
    Edit edit = {.kind = kind};
    Error error;
    if (!strchr(key, '/') || strlen(key) > MAX_FLAG_BYTES || !text_is_plain(key, strlen(key))) {
        return REFUSE(EXIT_BAD_INPUT, "a flag is MAP/NAME, of up to %d bytes", MAX_FLAG_BYTES);
    }
    if (kind == EDIT_CLEAR_FLAG && !flags_has(world_flags(host->core.game.world), key)) {
        return REFUSE(EXIT_FAILED, "the flag '%s' is not set", key);
    }
    TEXT_COPY(edit.text.text, key);
    return edit_save(host, edit);
}

static json_t *set_flag(const AdminCall *call) {
    return edit_flag(call->host, EDIT_SET_FLAG, call->words[0]);
}

static json_t *clear_flag(const AdminCall *call) {
    return edit_flag(call->host, EDIT_CLEAR_FLAG, call->words[0]);
}

static json_t *back_up(const AdminCall *call) {
    Edit edit = {.kind = EDIT_BACKUP};
    Error error;
    return path_format(&edit.text, &error, "%s", call->words[0]) ? edit_save(call->host, edit)
                                                                 : fail(EXIT_BAD_INPUT, &error);
}

static json_t *reload(const AdminCall *call) {
    call->admin->reload = reload_begin(&call->host->core.game, call->host->has_threads);
    return NULL;
}

static json_t *stop(const AdminCall *call) {
    call->admin->wants_stop = true;
    return done("stopping");
}

typedef struct AdminCommand {
    const char *first, *second; // the second may be NULL
    int more;                   // words after those
    Handler *handle;
    bool is_slow;
} AdminCommand;

static const AdminCommand FORMS[] = {
    {"status", NULL, 0, show_status, false},
    {"players", NULL, 0, list_players, false},
    {"invite", NULL, 0, list_invitations, false},
    {"requests", NULL, 0, list_requests, false},
    {"kick", NULL, 1, kick, false},
    {"ban", NULL, 0, list_bans, false},
    {"ban", NULL, 1, ban, true},
    {"unban", NULL, 1, unban, true},
    {"rekey", NULL, 2, rekey, true},
    {"forget", NULL, 1, forget, true},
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
static const AdminCommand *find_form(const json_t *list, const char *words[MOST_WORDS + 1]) {
    int count = 0;
    while (count < MOST_WORDS &&
           (words[count] = json_string_value(json_array_get(list, (size_t)count)))) {
        count++;
    }
    for (const AdminCommand *form = FORMS;
         count == (int)json_array_size(list) && form < FORMS + COUNT_OF(FORMS); form++) {
        if (count == (form->second ? 2 : 1) + form->more && words[0] &&
            strcmp(words[0], form->first) == 0 &&
            (!form->second || (words[1] && strcmp(words[1], form->second) == 0))) {
            return form;
        }
    }
    return NULL;
}

static bool is_busy(const Admin *admin, const Host *host) {
    return admin->reload || admin->flag_list || host->saving.edit_state != EDIT_STATE_NONE;
}

// NULL while the answer is still to come.
static json_t *carry_out(Admin *admin, Host *host, const AdminCommand *form,
                         const char *const *words) {
    log_line(&host->core.logbook.log, LOG_INFO, "operator: %s%s%s%s%s", words[0],
             words[1] ? " " : "", words[1] ? words[1] : "", words[2] ? " " : "",
             words[2] ? words[2] : "");
    json_t *answer = form->handle(&(AdminCall){admin, host, words + (form->second ? 2 : 1)});
    Error error;
    return answer || (form->is_slow && is_busy(admin, host))
               ? answer
               : REFUSE(EXIT_FAILED, "the answer cannot be written as JSON");
}

AdminProgress admin_begin(Admin *admin, Host *host, Bytes command, Buffer *answer) {
    Error error;
    const char *words[MOST_WORDS + 1] = {0};
    json_t *list = json_parse(command, &error);
    const AdminCommand *form = find_form(list, words);
    bool must_wait = form && form->is_slow && is_busy(admin, host);
    json_t *result = must_wait ? NULL
                     : form    ? carry_out(admin, host, form, words)
                     : list    ? REFUSE(EXIT_BAD_INPUT, "there is no such command (see --help)")
                               : fail(EXIT_BAD_INPUT, &error);
    json_decref(list);
    if (!result) {
        return must_wait ? ADMIN_BUSY : ADMIN_BEGUN;
    }
    *answer = json_to_buffer(result);
    return ADMIN_ANSWERED;
}

static json_t *finish_reload(Admin *admin, const Host *host) {
    Findings findings;
    Error error;
    bool is_good = reload_end(admin->reload, &findings, &error);
    admin->reload = NULL;
    json_t *warnings = json_array();
    for (int i = 0; i < findings.count; i++) {
        json_array_append_new(warnings, json_from_any_text(findings.lines[i].text));
    }
    findings_free(&findings);
    if (!is_good) {
        json_decref(warnings);
        error_prepend(&error, "the old world is kept");
        log_line(&host->core.logbook.log, LOG_WARNING, "%s", error.text);
        return fail(EXIT_FAILED, &error);
    }
    return succeed(json_pack("{si so so}", "maps", host->core.game.atlas->map_count, "warnings",
                             warnings, "stopped_scripts", list_stopped_scripts(&host->core.game)));
}

static json_t *finish_edit(Saving *saving) {
    saving_forget_edit(saving);
    const char *keyless = saving->edit.kind == EDIT_REKEY && saving->edit.text.text[0]
                              ? saving->edit.text.text
                              : NULL;
    return saving->edit_succeeded
               ? succeed(json_pack("{ss ss*}", "done", "saved", "left_without_a_key", keyless))
               : fail(EXIT_FAILED, &saving->edit_error);
}

bool admin_continue(Admin *admin, Host *host, Buffer *answer) {
    if (!admin->reload && host->saving.edit_state == EDIT_STATE_DONE) {
        *answer = json_to_buffer(finish_edit(&host->saving));
    } else if (admin->reload && reload_step(host, admin->reload)) {
        *answer = json_to_buffer(finish_reload(admin, host));
    } else if (admin->flag_list &&
               flag_list_step(admin->flag_list, world_flags(host->core.game.world), answer)) {
        flag_list_free(admin->flag_list);
        admin->flag_list = NULL;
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

void admin_free(Admin *admin) {
    if (admin->reload) {
        reload_abandon(admin->reload);
    }
    flag_list_free(admin->flag_list);
}
