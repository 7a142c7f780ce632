// One player's connection to a server: joining, getting the map, mirroring the game, sending
// orders, and joining again by itself after a drop.
#pragma once

#include "client/core/mirror.h"
#include "client/core/status.h"
#include "common/map/tilemap.h"
#include "common/net/rate.h"
#include "common/net/transport.h"
#include "protocol/types/level.h"

enum {
    OUTBOX_SIZE = 256,
    OUTBOX_CHATS = 20
};

#define CONNECT_TIME (6 * SECOND)     // for a server that has never answered
#define RECONNECT_TIME (120 * SECOND) // in all, after a drop

typedef enum SessionPhase {
    SESSION_CONNECTING,
    SESSION_LOADING,
    SESSION_PLAYING,
    SESSION_LEAVING,
    SESSION_LEFT,
    SESSION_FAILED, // see `failure`
} SessionPhase;

// Called from session_update. Any may be NULL.
typedef struct SessionListener {
    void *context;
    void (*on_map)(void *context);  // nothing from before carries over
    void (*on_view)(void *context); // the mirror has changed
    void (*on_event)(void *context, const Event *event);
    void (*on_chat)(void *context, const Chat *chat);
    void (*on_drop)(void *context);
    void (*on_violation)(void *context, const char *what); // the server broke the protocol
    void (*on_talk)(void *context);                        // the dialogue in `status` has changed
    void (*on_ping)(void *context, const Ping *ping);
} SessionListener;

// Orders wait here until the player has joined, and leave no faster than the server takes them.
typedef struct Outbox {
    Buffer bytes; // each is its type, a length of two bytes, and the message
    int count, chats;
    Bucket order_rate, chat_rate;
    Micros last_sent;
} Outbox;

// Read its fields freely; change them only through the functions below.
typedef struct Session {
    Transport *transport; // a secure one; not owned
    Hello hello;
    SessionListener listener;

    SessionPhase phase;
    bool has_played;
    bool reconnecting; // connecting or loading, after a drop
    Error failure;
    GoodbyeReason goodbye;
    Micros now, phase_began, trying_since, last_heard, redial_at;
    bool answered, linked, welcomed, has_map, ack_due, said_leave;

    Welcome welcome;
    MapHeader map_header;
    Buffer packed_map;
    Level level;
    Tilemap map;
    Mirror mirror;
    Status status;

    bool watches_plans;
    int plan_count;
    SoldierPlan plans[MAX_SQUAD_SOLDIERS];

    Outbox outbox;
    Reader *reader;
    Buffer packet;
} Session;

// Starts connecting. Release with session_free.
void session_start(Session *session, Transport *transport, const Hello *hello,
                   SessionListener listener, Micros now);
void session_free(Session *session);

// Call it often: it does all the receiving, sending and retrying.
void session_update(Session *session, Micros now);

// For an order, a chat line, or any other request. False if too many are already waiting.
bool session_send(Session *session, const Message *message);
void session_discard_orders(Session *session);
void session_watch_plans(Session *session, bool watch);

// Delivers what is waiting, and then leaves. Go on updating until it is over.
void session_leave(Session *session);

// Ends it at once, for a reason of the caller's.
void session_fail(Session *session, const Error *why);

static inline bool session_is_over(const Session *session) {
    return session->phase >= SESSION_LEFT;
}

// How much of the map has come, from 0 to 1.
float session_map_progress(const Session *session);

static inline bool session_owns(const Session *session, const ViewEntity *entity) {
    return kind_is_soldier(entity->kind) && entity->squad == session->welcome.squad;
}

// NULL if the whole squad is down, or not yet seen.
const ViewEntity *session_leader(const Session *session);
