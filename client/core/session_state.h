// What a session knows, and the changes of phase that both its timers (session.c) and the server's
// messages (receive.c) bring about. Users of a session include session.h.
#pragma once

#include "client/core/art/fetch.h"
#include "client/core/mirror.h"
#include "client/core/pending.h"
#include "client/core/status.h"
#include "common/map/tilemap.h"
#include "common/net/address.h"
#include "common/net/cpace.h"
#include "common/net/transport.h"
#include "protocol/codec/message.h"
#include "protocol/types/level.h"

enum {
    // The first snapshot of each so many ticks is acknowledged. An older baseline costs the server
    // a few bytes, which is less than reading a datagram does; and when all have the same one, it
    // packs each change once.
    ACK_TICKS = 4
};

// The servers that share the world which is being played, and which of them to dial next.
// Zeroed knows only the one that the player named, which is an Address of port 0.
typedef struct Servers {
    Address all[MAX_SERVERS_TOLD];
    int count;
    int turn;
    Address dialled;
    Address sent_to; // has port 0 unless that is where to go next
} Servers;

// Each takes a server's own words. False, with nothing changed, if they make no sense.
bool servers_take_list(Servers *servers, const char *list);
bool servers_take_redirection(Servers *servers, const char *address);

// Goes round them all, and passes over the last one dialled if there is any other.
Address servers_choose(Servers *servers);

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
    void (*on_tile)(void *context, const TileChange *tile); // the level has it already
} SessionListener;

// Proving the password to a server, which then proves it in turn.
typedef struct Password {
    char text[MAX_PASSWORD_BYTES + 1]; // empty for none
    Digest handshake;                  // of this connection
    CpaceTags tags;
    bool is_owed_a_proof; // on this connection
    int unconfirmed;      // proofs, since a server last showed that it knows
} Password;

// Read its fields freely; change them only through the functions here and in session.h.
typedef struct Session {
    Transport *transport; // a secure one; not owned
    Hello hello;
    Password password;
    SessionListener listener;

    SessionPhase phase;
    bool has_played;
    bool reconnecting; // connecting or loading, after a drop
    Error failure;
    GoodbyeReason goodbye;
    Micros now, phase_began, trying_since, last_heard, redial_at;
    Servers servers;
    uint64_t bytes_at_dial; // that had been received
    Tick acked;
    bool answered, linked, welcomed, has_map, ack_due, said_leave;

    Welcome welcome;
    MapHeader map_header;
    Buffer packed_map;
    Level level;
    uint8_t *drawn_tiles; // as the map came; NULL until one has changed
    Tilemap map;          // with every door open
    Tilemap walls;        // with shut doors as walls
    Mirror mirror;
    Status status;
    ArtFetch *art; // not owned; NULL to ask for none

    bool watches_orders, watches_plans;
    int plan_count;
    SoldierPlan plans[MAX_SQUAD_SOLDIERS];

    Pending pending;
    Reader *reader;
    Buffer packet;
} Session;

// Good once it has been welcomed.
static inline const Armoury *session_armoury(const Session *session) {
    return session->status.armoury;
}

static inline bool session_is_over(const Session *session) {
    return session->phase >= SESSION_LEFT;
}

// Ends it at once, for a reason of the caller's.
void session_fail(Session *session, const Error *why);

void session_watch_plans(Session *session, bool watch);
void session_watch_orders(Session *session); // from now on, `status` has its own and friends' plans

// The rest are for client/core alone.

// Sends it at once, past the pending.
void session_transmit(Session *session, const Message *message);
void session_enter(Session *session, SessionPhase phase);
void session_give_up(Session *session, const char *why);

// The connection has gone; tries again if that makes sense.
void session_on_drop(Session *session);

// The server has sent it on to another, which `servers` now has.
void session_move(Session *session);

// Tells the listener, unless that has been done.
void session_begin_reconnecting(Session *session);
