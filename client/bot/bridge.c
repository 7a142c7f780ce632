#include "client/bot/bridge.h"

#include "common/base/text.h"
#include "common/os/process.h"
#include "protocol/codec/armoury_form.h"
#include "protocol/codec/json_form.h"

#include <string.h>

#define ROUND (5 * MILLISECOND)
#define OBJECT_SIGHT (VIEW_RADIUS + 1.0f)

typedef struct Bridge {
    Session session;
    Buffer input;  // the start of a line that has not ended yet
    bool overlong; // the rest of this line is being thrown away
    bool input_ended, output_failed;
    int line_number;
    bool owes_map; // to go with the next view
} Bridge;

static void emit(Bridge *bridge, json_t *line) {
    if (line && (!json_write_line(line, stdout) || fflush(stdout) != 0)) {
        bridge->output_failed = true;
    }
}

static void emit_error(void *context, const char *message) {
    emit(context, json_pack("{ss ss}", "type", "error", "message", message));
}

static json_t *objects_in_sight(const Session *session) {
    const View *view = &session->mirror.view;
    Vec2 eyes[MAX_SQUAD_SOLDIERS];
    int eye_count = 0;
    for (int i = 0; i < view->count && eye_count < MAX_SQUAD_SOLDIERS; i++) {
        if (session_owns(session, &view->entities[i])) {
            eyes[eye_count++] = view_entity_position(&view->entities[i]);
        }
    }
    json_t *list = json_array();
    for (int i = 0; i < session->level.object_count; i++) {
        const LevelObject *object = &session->level.objects[i];
        bool seen = false;
        for (int eye = 0; eye < eye_count && !seen; eye++) {
            seen = vec2_within(eyes[eye], object->at, (float)OBJECT_SIGHT);
        }
        if (seen) {
            json_array_append_new(list,
                                  json_from_object_now(&session->level, object,
                                                       status_of_object(&session->status, i)));
        }
    }
    return list;
}

static json_t *objective_json(const Status *status) {
    return !status->objective.text[0]
               ? json_null()
               : json_pack("{ss sI sI so?}", "text", status->objective.text, "done",
                           (json_int_t)status->objectives_done, "of",
                           (json_int_t)status->objective_count, "at",
                           vec2_is_zero(status->marker) ? NULL : json_from_point(status->marker));
}

static void on_talk(void *context) {
    const Session *session = &((Bridge *)context)->session;
    Talk talk = status_talk(&session->status);
    emit(context, json_from_talk(session->welcome.squad, &talk));
}

static void on_map(void *context) {
    ((Bridge *)context)->owes_map = true;
}

static json_t *map_line(const Session *session) {
    json_t *line = json_pack("{ss}", "type", "map");
    json_object_update_new(line, json_from_ground(&session->level));
    json_object_update_new(line, json_from_armoury(session_armoury(session)));
    return line;
}

static void on_view(void *context) {
    Bridge *bridge = context;
    const Session *session = &bridge->session;
    const View *view = &session->mirror.view;
    json_t *line =
        json_from_view(view, session->welcome.squad, session->level.name, session_armoury(session));
    json_object_update_new(
        line, json_pack("{so so so}", "objects", objects_in_sight(session), "inventory",
                        json_from_inventory(&session->status.inventory), "prompt",
                        json_from_prompt(&session->level, &session->status.prompt)));
    json_object_set_new(line, "objective", objective_json(&session->status));
    emit(bridge, line);
    if (bridge->owes_map) { // after it, so that a view is still the first line of all
        bridge->owes_map = false;
        emit(bridge, map_line(session));
    }
}

// To the program on the other end, an order that the server turns down is one more bad line.
static void on_event(void *context, const Event *event) {
    const Session *session = &((Bridge *)context)->session;
    json_t *line = session->welcomed ? json_from_event(event, session_armoury(session)) : NULL;
    if (line && event->type == EVENT_REJECTED) {
        Error error;
        error_format(&error, "the server rejected an order: %s", rejection_text(event->amount));
        json_object_update_new(line, json_pack("{ss ss}", "type", "error", "message", error.text));
    }
    emit(context, line);
}

static void on_chat(void *context, const Chat *chat) {
    emit(context, json_pack("{ss ss ss}", "type", "chat", "name", chat->name, "text", chat->text));
}

static void on_ping(void *context, const Ping *ping) {
    emit(context, json_pack("{ss ss so}", "type", "ping", "name", ping->name, "at",
                            json_from_point(ping->at)));
}

static void on_drop(void *context) {
    emit(context, json_pack("{ss}", "type", "reconnecting"));
}

// An order that has no `ref` of its own goes by the number of its line.
static bool prepare(const Bridge *bridge, Message *message, Error *error) {
    if (message->type != MESSAGE_ORDER) {
        return true;
    }
    message->order.ref = message->order.ref ? message->order.ref : (uint32_t)bridge->line_number;
    return order_edition(&message->order) <= (int)bridge->session.welcome.edition ||
           FAIL(error, "the server is too old for this order");
}

static bool send_line(Bridge *bridge, Bytes line, Error *error) {
    if (bridge->overlong) {
        return FAIL(error, "it is over the limit of %d bytes", MAX_INPUT_LINE_BYTES);
    }
    line.size -= line.size > 0 && line.data[line.size - 1] == '\r';
    if (text_trim(text_skip_bom(line)).size == 0) {
        return true;
    }
    Message message;
    json_t *order = json_parse(line, error);
    bool ok = order && json_read_order(order, "", &message, error) &&
              prepare(bridge, &message, error) &&
              (session_send(&bridge->session, &message) ||
               FAIL(error, "too fast: the limits are %d orders and %d chat lines a second",
                    ORDERS_PER_SECOND, CHATS_PER_SECOND));
    json_decref(order);
    return ok;
}

static void take_line(Bridge *bridge, Bytes line) {
    Error error;
    bridge->line_number++;
    if (!send_line(bridge, line, &error)) {
        error_prepend(&error, "input line %d", bridge->line_number);
        emit_error(bridge, error.text);
    }
    bridge->overlong = false;
}

// Returns whether anything was read.
static bool read_input(Bridge *bridge) {
    size_t size_before = bridge->input.size;
    bridge->input_ended = !process_read_input(&bridge->input);
    Bytes rest = buffer_bytes(&bridge->input);
    bool got_more = rest.size > size_before;
    for (const uint8_t *end; rest.size > 0 && (end = memchr(rest.data, '\n', rest.size));) {
        take_line(bridge, (Bytes){rest.data, (size_t)(end - rest.data)});
        rest = bytes_after(rest, (size_t)(end - rest.data) + 1);
    }
    if (bridge->input_ended && (rest.size > 0 || bridge->overlong)) {
        take_line(bridge, rest);
    }
    bridge->overlong |= rest.size > MAX_INPUT_LINE_BYTES;
    bridge->input.size = bridge->overlong ? 0 : rest.size;
    if (bridge->input.size > 0) {
        memmove(bridge->input.bytes, rest.data, rest.size);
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
                                on_drop, emit_error, on_talk, on_ping};
    session_start(session, transport, &login->hello, listener, clock_now());
    for (Micros end = clock_deadline(seconds); !session_is_over(session);) {
        // Input stays in the pipe until there is a squad to give it to.
        bool busy = session->has_played && !bridge.input_ended && read_input(&bridge);
        bool can_finish = session->phase == SESSION_PLAYING || session->pending.count == 0;
        Micros now = clock_now();
        if (process_should_stop() || bridge.output_failed) {
            session_discard_orders(session);
            session_leave(session);
        } else if ((bridge.input_ended && can_finish) ||
                   (now >= end && session->phase == SESSION_PLAYING)) {
            session_leave(session);
        } else if (now >= end && session->reconnecting) {
            error_format(&error, "the connection was lost, and the server has not come back");
            session_fail(session, &error);
        }
        login_update_session(login, session, now);
        clock_sleep_until(busy ? now : now + ROUND);
    }
    int status = session->phase == SESSION_FAILED ? login_report_failure(login, session) : EXIT_OK;
    session_free(session);
    transport_destroy(transport);
    buffer_free(&bridge.input);
    return status;
}
