#include "client/bot/bridge.h"

#include "common/base/text.h"
#include "common/os/lines.h"
#include "common/os/process.h"
#include "protocol/codec/armoury_form.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_lines.h"

#include <string.h>

#define ROUND (5 * MILLISECOND)

typedef struct Bridge {
    Session session;
    Lines input;
    Buffer line;   // that is being written
    Buffer ground; // a TileChange for each since the last view
    bool output_failed, shows_plans;
    bool owes_map;    // to go with the next view
    PauseVotes pause; // as last written
} Bridge;

static void emit(Bridge *bridge, json_t *line) {
    if (line && (!json_write_line(line, stdout) || fflush(stdout) != 0)) {
        bridge->output_failed = true;
    }
}

static void emit_error(void *context, const char *message) {
    emit(context, json_pack("{ss ss}", "type", "error", "message", message));
}

// Ends the object that has been opened in `line`, and writes it.
static void emit_open_line(Bridge *bridge) {
    out_close(&bridge->line, '}');
    bridge->output_failed |= !out_line(&bridge->line, stdout) || fflush(stdout) != 0;
}

static void on_talk(void *context) {
    Bridge *bridge = context;
    Talk talk = status_talk(&bridge->session.status);
    out_open(&bridge->line, NULL, '{');
    out_talk(&bridge->line, bridge->session.welcome.squad, &talk);
    emit_open_line(bridge);
}

static void on_map(void *context) {
    ((Bridge *)context)->owes_map = true;
    ((Bridge *)context)->ground.size = 0;
}

static void on_tile(void *context, const TileChange *tile) {
    buffer_append(&((Bridge *)context)->ground, tile, sizeof *tile);
}

static json_t *map_line(const Session *session) {
    json_t *line = json_pack("{ss}", "type", "map");
    json_object_update_new(line, json_from_ground(&session->level));
    json_object_update_new(line, json_from_armoury(session_armoury(session)));
    json_t *teams = json_array();
    for (int i = 0; i < session->status.team_count; i++) {
        json_array_append_new(teams,
                              json_pack("{ss sb}", "name", session->status.teams[i].name, "friend",
                                        status_is_friend(&session->status, (uint32_t)i)));
    }
    json_object_update_new(line,
                           json_pack("{si so}", "team", session->status.team, "teams", teams));
    return line;
}

static void on_view(void *context) {
    static const SquadPlan NO_PLANS[MAX_PLANS_SHOWN];
    Bridge *bridge = context;
    const Session *session = &bridge->session;
    const Status *status = &session->status;
    out_open(&bridge->line, NULL, '{');
    out_view(&bridge->line,
             &(Outlook){&session->mirror.view, session->welcome.squad, session_armoury(session),
                        &session->level, status->object_count, status->states, &status->inventory,
                        status->prompt, status_aim(status), &status->scores, status->objects,
                        (const TileChange *)bridge->ground.bytes,
                        (int)(bridge->ground.size / sizeof(TileChange)), &status->contacts,
                        bridge->shows_plans ? (status->plans ? status->plans : NO_PLANS) : NULL,
                        &status->panels[SLOT_OF_PANEL], &status->panels[SLOT_OF_GAUGES]});
    bridge->ground.size = 0;
    emit_open_line(bridge);
    if (bridge->owes_map) { // after it, so that a view is still the first line of all
        bridge->owes_map = false;
        emit(bridge, map_line(session));
    }
}

static void on_event(void *context, const Event *event) {
    Bridge *bridge = context;
    if (!bridge->session.welcomed || event->type >= EVENT_TYPE_COUNT) {
        return;
    }
    out_open(&bridge->line, NULL, '{');
    out_event_for_bot(&bridge->line, event, session_armoury(&bridge->session));
    emit_open_line(bridge);
}

static void on_chat(void *context, const Chat *chat) {
    emit(context, json_pack("{ss ss ss so*}", "type", "chat", "name", chat->name, "text",
                            chat->text, "team", chat->is_for_team ? json_true() : NULL));
}

static void on_ping(void *context, const Ping *ping) {
    emit(context, json_pack("{ss ss so}", "type", "ping", "name", ping->name, "at",
                            json_from_point(ping->at)));
}

static void on_drop(void *context) {
    emit(context, json_pack("{ss}", "type", "reconnecting"));
}

static bool send_pause(Bridge *bridge, const json_t *line, Error *error) {
    bool wants = false;
    return json_check_keys(line, "pause", error) && json_read_bool(line, "pause", &wants, error) &&
           (session_ask_pause(&bridge->session, wants) ||
            FAIL(error, "too many requests are waiting"));
}

static bool ask_for_plans(Bridge *bridge, const json_t *line, Error *error) {
    bool ok = json_check_keys(line, "plans", error) &&
              json_read_bool(line, "plans", &bridge->shows_plans, error);
    if (ok && !bridge->session.watches_orders) {
        session_watch_orders(&bridge->session);
    }
    return ok;
}

// Only a match waits for a turn to be done.
static bool take_done(Bridge *bridge, const json_t *line, Error *error) {
    (void)bridge;
    return json_check_keys(line, "done", error);
}

static bool send_order(Bridge *bridge, const json_t *line, Error *error) {
    Message message;
    if (!json_read_order(line, "", &message, error)) {
        return false;
    }
    if (message.type == MESSAGE_ORDER && !message.order.ref) { // it goes by the number of its line
        message.order.ref = (uint32_t)bridge->input.number;
    }
    return session_send(&bridge->session, &message) ||
           FAIL(error, "too fast: the limits are %d orders and %d chat lines a second",
                ORDERS_PER_SECOND, CHATS_PER_SECOND);
}

static void tell_of_pause(Bridge *bridge) {
    PauseVotes news = bridge->session.status.pause;
    if (news.wanting != bridge->pause.wanting || news.players != bridge->pause.players) {
        bridge->pause = news;
        emit(bridge, json_pack("{ss si si}", "type", "paused", "wanting", news.wanting, "players",
                               news.players));
    }
}

static bool send_line(Bridge *bridge, Bytes line, Error *error) {
    if (!lines_check_length(&bridge->input, error)) {
        return false;
    }
    if (text_trim(text_skip_bom(line)).size == 0) {
        return true;
    }
    json_t *root = json_parse(line, error);
    bool ok = root && (json_object_get(root, "done")    ? take_done
                       : json_object_get(root, "pause") ? send_pause
                       : json_object_get(root, "plans") ? ask_for_plans
                                                        : send_order)(bridge, root, error);
    json_decref(root);
    return ok;
}

// Returns whether anything was read.
static bool read_input(Bridge *bridge) {
    bool got_more = lines_read(&bridge->input, 0);
    for (Bytes line; lines_next(&bridge->input, &line);) {
        Error error;
        if (!send_line(bridge, line, &error)) {
            error_prepend(&error, "input line %d", bridge->input.number);
            emit_error(bridge, error.text);
        }
    }
    return got_more;
}

int bridge_run(Login *login, Faults faults, uint64_t seed, double seconds) {
    Error error;
    Transport *transport = login_open(login, faults, seed, &error);
    if (!transport) {
        return log_exit(&login->log, &error, EXIT_FAILED);
    }
    Bridge bridge = {0};
    Session *session = &bridge.session;
    SessionListener listener = {&bridge, on_map,     on_view, on_event, on_chat,
                                on_drop, emit_error, on_talk, on_ping,  on_tile};
    session_start(session, transport, &login->hello, login->password, listener, clock_now());
    for (Micros end = clock_deadline(seconds); !session_is_over(session);) {
        // Input stays in the pipe until there is a squad to give it to.
        bool busy = session->has_played && !bridge.input.has_ended && read_input(&bridge);
        bool can_finish = session->phase == SESSION_PLAYING || session->pending.count == 0;
        Micros now = clock_now();
        if (process_should_stop() || bridge.output_failed) {
            session_discard_orders(session);
            session_leave(session);
        } else if ((bridge.input.has_ended && can_finish) ||
                   (now >= end && session->phase == SESSION_PLAYING)) {
            session_leave(session);
        } else if (now >= end && session->reconnecting) {
            error_format(&error, "the connection was lost, and the server has not come back");
            session_fail(session, &error);
        }
        login_update_session(login, session, now);
        tell_of_pause(&bridge);
        clock_sleep_until(busy ? now : now + ROUND);
    }
    int status = session->phase == SESSION_FAILED ? login_report_failure(login, session) : EXIT_OK;
    session_free(session);
    transport_destroy(transport);
    lines_free(&bridge.input);
    buffer_free(&bridge.line);
    buffer_free(&bridge.ground);
    return status;
}
