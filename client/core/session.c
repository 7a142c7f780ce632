#include "client/core/session.h"

#include "client/core/receive.h"
#include "common/base/text.h"

#define REDIAL_PATIENCE (5 * SECOND) // for one attempt, when reconnecting
#define MUTE_PATIENCE (2 * SECOND)   // with a server that says nothing, when there are others
#define JOIN_TIME (30 * SECOND)      // for a server that answers but never lets us in
#define SILENCE (4 * SECOND)         // with no snapshot, after which the connection counts as lost
#define LEAVE_TIME (3 * SECOND)
#define LAST_ORDER_TIME (150 * MILLISECOND) // for it to be carried out or rejected before we go

static void dial(Session *session) {
    session_enter(session, SESSION_CONNECTING);
    session->linked = session->welcomed = session->has_map = false;
    session->map_header = (MapHeader){0};
    session->redial_at = 0;
    transport_flush(session->transport, session->now); // what the last server is owed
    transport_aim(session->transport, servers_choose(&session->servers));
    session->bytes_at_dial = transport_status(session->transport, 0).bytes_received;
    transport_dial(session->transport, session->now);
}

void session_start(Session *session, Transport *transport, const Hello *hello, const char *password,
                   SessionListener listener, Micros now) {
    *session = (Session){.transport = transport,
                         .hello = *hello,
                         .listener = listener,
                         .now = now,
                         .trying_since = now,
                         .reader = reader_create(FROM_SERVER)};
    TEXT_COPY(session->password.text, password);
    mirror_reset(&session->mirror);
    dial(session);
}

void session_free(Session *session) {
    reader_destroy(session->reader);
    buffer_free(&session->packet);
    buffer_free(&session->packed_map);
    pending_free(&session->pending);
    level_free(&session->level);
    free(session->drawn_tiles);
    tilemap_free(&session->map);
    tilemap_free(&session->walls);
    mirror_free(&session->mirror);
    status_free(&session->status);
}

static void take_event(Session *session, const NetEvent *event) {
    session->last_heard = session->now;
    if (event->kind == NET_CONNECTED) {
        session->answered = session->linked = true;
        session->password.handshake = event->handshake;
        session->password.is_owed_a_proof = false;
        status_forget_player(&session->status);
        if (session->art) {
            art_fetch_on_connect(session->art);
        }
        session_transmit(session, &(Message){.type = MESSAGE_HELLO, .hello = session->hello});
    } else if (event->kind == NET_DISCONNECTED) {
        session_on_drop(session);
    } else if (session->linked) {
        session_receive(session, event->packet);
    }
}

static bool has_stalled(const Session *session) {
    bool is_mute = transport_status(session->transport, 0).bytes_received == session->bytes_at_dial;
    Micros patience = is_mute && session->servers.count > 0 ? MUTE_PATIENCE
                      : session->reconnecting               ? REDIAL_PATIENCE
                                                            : NET_ADMISSION_TIME;
    return !session->linked && session->now - session->phase_began > patience;
}

// On a bad line the server's datagrams come long before the handshake is through.
static void keep_connecting(Session *session) {
    if (session->now - session->trying_since > SILENCE) { // a move that takes so long is a drop
        session_begin_reconnecting(session);
    }
    Micros trying = session->now - session->trying_since;
    session->answered |= transport_status(session->transport, 0).bytes_received > 0;
    if (session->reconnecting && trying > RECONNECT_TIME) {
        session_give_up(session, "the connection was lost, and the server has not come back");
    } else if (!session->reconnecting && trying > (session->answered ? JOIN_TIME : CONNECT_TIME)) {
        session_give_up(session, session->answered ? "the server answers, but does not let us in"
                                                   : "no answer; is a server running there?");
    } else if (session->redial_at ? session->now >= session->redial_at : has_stalled(session)) {
        dial(session);
    }
}

static void keep_leaving(Session *session) {
    if (session->pending.count > 0) {
        session->phase_began = session->now;
    } else if (!session->said_leave &&
               session->now - session->pending.last_sent > LAST_ORDER_TIME) {
        session->said_leave = true;
        session_transmit(session, &(Message){.type = MESSAGE_LEAVE});
    } else if (session->now - session->phase_began > LEAVE_TIME) {
        session_on_drop(session);
    }
}

static void watch_for_silence(Session *session) {
    Micros allowed = session->phase == SESSION_LOADING
                         ? NET_TIMEOUT
                         : SILENCE + 6 * SECOND / session->welcome.snapshot_rate;
    if (session->now - session->last_heard > allowed) {
        session_on_drop(session);
    }
}

static void fetch_art(Session *session) {
    Message request;
    art_fetch_update(session->art, session->status.map_serial);
    if (session->linked && session->welcomed && art_fetch_ask(session->art, &request)) {
        session_transmit(session, &request);
    }
}

void session_update(Session *session, Micros now) {
    session->now = now;
    for (NetEvent event; transport_poll(session->transport, now, &event);) {
        if (!session_is_over(session)) {
            take_event(session, &event);
        }
    }
    if (session->ack_due) { // once for all that came together, so a stall does not end in a flood
        session->ack_due = false;
        session->acked = session->mirror.view.tick;
        session_transmit(session, &(Message){.type = MESSAGE_ACK, .ack = session->acked});
    }
    if (session->phase == SESSION_PLAYING || session->phase == SESSION_LEAVING) {
        pending_drain(&session->pending, session->transport, now);
    }
    if (session->art && session->phase < SESSION_LEAVING) {
        fetch_art(session);
    }
    if (session->phase == SESSION_CONNECTING) {
        keep_connecting(session);
    } else if (session->phase == SESSION_LEAVING) {
        keep_leaving(session);
    } else if (!session_is_over(session)) {
        watch_for_silence(session);
    }
    transport_flush(session->transport, now);
}

bool session_send(Session *session, const Message *message) {
    return pending_add(&session->pending, message);
}

void session_discard_orders(Session *session) {
    pending_clear(&session->pending);
}

void session_leave(Session *session) {
    if (session->phase >= SESSION_LEAVING) {
        return;
    }
    if (session->linked) {
        session_enter(session, SESSION_LEAVING);
    } else {
        transport_close(session->transport, 0);
        session_enter(session, SESSION_LEFT);
    }
}

float session_map_progress(const Session *session) {
    uint32_t size = session->map_header.size;
    return session->has_map ? 1 : size ? (float)session->packed_map.size / (float)size : 0;
}

const ViewEntity *session_leader(const Session *session) {
    const View *view = &session->mirror.view;
    for (int i = 0; i < view->count; i++) {
        if ((view->entities[i].marks & MARK_LEADER) && session_owns(session, &view->entities[i])) {
            return &view->entities[i];
        }
    }
    return NULL;
}
