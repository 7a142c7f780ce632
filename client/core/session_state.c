#include "client/core/session_state.h"

#include "common/base/text.h"

#define REDIAL_PAUSE (300 * MILLISECOND)

// Only numbers, so that no server can make a client wait for a name to be looked up.
static bool parse_address(Bytes word, Address *address) {
    char *text = alloc_text_from(word);
    bool ok = address_parse_exact(text, address);
    free(text);
    return ok;
}

bool servers_take_list(Servers *servers, const char *list) {
    Servers taken = *servers;
    Bytes rest = text_bytes(list);
    taken.count = 0;
    for (Bytes word;
         taken.count < MAX_SERVERS_TOLD && rest.size > 0 && text_next_field(&rest, ' ', &word);) {
        if (!parse_address(word, &taken.all[taken.count++])) {
            return false;
        }
    }
    *servers = taken;
    return true;
}

bool servers_take_redirection(Servers *servers, const char *address) {
    Address parsed;
    bool ok = parse_address(text_bytes(address), &parsed);
    servers->sent_to = ok ? parsed : servers->sent_to;
    return ok;
}

static Address take_turn(Servers *servers) {
    int turn = servers->turn++ % (servers->count + 1);
    return turn < servers->count ? servers->all[turn] : (Address){0};
}

Address servers_choose(Servers *servers) {
    Address next = servers->sent_to;
    if (!next.port && servers->count > 0) {
        next = take_turn(servers);
        next = address_equal(next, servers->dialled) ? take_turn(servers) : next;
    }
    servers->sent_to = (Address){0};
    return servers->dialled = next;
}

void session_transmit(Session *session, const Message *message) {
    session->packet.size = 0;
    message_write(message, &session->packet);
    transport_send(session->transport, 0, (int)message_channel(message->type),
                   buffer_bytes(&session->packet));
}

void session_enter(Session *session, SessionPhase phase) {
    session->phase = phase;
    session->phase_began = session->now;
}

void session_fail(Session *session, const Error *why) {
    if (!session_is_over(session)) {
        session->failure = *why;
        session_enter(session, SESSION_FAILED);
        if (session->transport) { // a replay has none
            transport_close(session->transport, 0);
        }
    }
}

void session_give_up(Session *session, const char *why) {
    Error error;
    error_format(&error, "%s", why);
    session_fail(session, &error);
}

void session_begin_reconnecting(Session *session) {
    if (session->has_played && !session->reconnecting) {
        session->reconnecting = true;
        session->trying_since = session->now;
        if (session->listener.on_drop) {
            session->listener.on_drop(session->listener.context);
        }
    }
}

void session_move(Session *session) {
    if (session->phase == SESSION_LEAVING) {
        session_on_drop(session);
        return;
    }
    transport_close(session->transport, 0);
    session->linked = false;
    if (session->phase != SESSION_CONNECTING && !session->reconnecting) {
        session->trying_since = session->now;
    }
    session_enter(session, SESSION_CONNECTING);
    session->redial_at = session->now;
}

void session_on_drop(Session *session) {
    transport_close(session->transport, 0);
    session->linked = false;
    if (session->phase == SESSION_LEAVING) {
        if (session->pending.count > 0) {
            session_give_up(session, "the connection was lost before every order had been sent");
        } else {
            session_enter(session, SESSION_LEFT);
        }
        return;
    }
    session_begin_reconnecting(session);
    session_enter(session, SESSION_CONNECTING);
    session->redial_at = session->now + REDIAL_PAUSE;
}

void session_watch_plans(Session *session, bool watch) {
    session->watches_plans = watch;
    session->plan_count = 0;
    if (session->welcomed) {
        session_transmit(session, &(Message){.type = MESSAGE_WATCH_PLANS, .watch_plans = watch});
    }
}

void session_watch_orders(Session *session) {
    session->watches_orders = true;
    if (session->welcomed) {
        session_transmit(session, &(Message){.type = MESSAGE_WATCH_ORDERS});
    }
}
