// One player's connection to a server: joining, getting the map, mirroring the game, sending
// orders, and joining again by itself after a drop.
#pragma once

#include "client/core/session_state.h"

#define CONNECT_TIME (6 * SECOND)     // for a server that has never answered
#define RECONNECT_TIME (120 * SECOND) // in all, after a drop

// Starts connecting. The password may be empty. Release with session_free.
void session_start(Session *session, Transport *transport, const Hello *hello, const char *password,
                   SessionListener listener, Micros now);
void session_free(Session *session);

// Straight after starting. The fetch must outlive the session's last update.
static inline void session_use_art(Session *session, ArtFetch *fetch) {
    session->art = fetch;
}

// Call it often: it does all the receiving, sending and retrying.
void session_update(Session *session, Micros now);

// For an order, a chat line, or any other request. False if too many are already waiting.
bool session_send(Session *session, const Message *message);
void session_discard_orders(Session *session);

// Delivers what is waiting, and then leaves. Go on updating until it is over.
void session_leave(Session *session);

// How much of the map has come, from 0 to 1.
float session_map_progress(const Session *session);

static inline bool session_owns(const Session *session, const ViewEntity *entity) {
    return entity->kind == KIND_SOLDIER && entity->squad == session->welcome.squad;
}

// Of its own team or an ally's.
static inline bool session_is_friend(const Session *session, const ViewEntity *entity) {
    return status_is_friend(&session->status, entity->team);
}

// Asks for the game to stand still, or withdraws that. See status_is_paused.
static inline bool session_ask_pause(Session *session, bool wants) {
    return session_send(session, &(Message){MESSAGE_PAUSE, .wants_pause = wants});
}

// NULL if the whole squad is down, or not yet seen.
const ViewEntity *session_leader(const Session *session);
