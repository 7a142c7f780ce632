#include "client/core/receive.h"

#include "client/core/changes.h"
#include "common/base/hash.h"
#include "protocol/codec/effects.h"
#include "protocol/codec/level_pack.h"

enum {
    MOST_UNCONFIRMED_PROOFS = 5
};

#define NOTIFY(session, what, ...)                 \
    do {                                           \
        if ((session)->listener.what) {            \
            (session)->listener.what(__VA_ARGS__); \
        }                                          \
    } while (0)

static void violation(Session *session, const char *what) {
    NOTIFY(session, on_violation, session->listener.context, what);
}

// The welcome and the map come on different channels, so either may be first.
static void report_ready_if_so(Session *session) {
    if (session->welcomed && session->has_map) {
        mirror_reset(&session->mirror);
        NOTIFY(session, on_map, session->listener.context);
        session_transmit(session,
                         &(Message){.type = MESSAGE_READY, .ready = session->map_header.serial});
    }
}

static void refuse_server(Session *session, const char *what) {
    Error why;
    error_format(&why, "this may be an impostor: %s", what);
    session_fail(session, &why);
}

// Each answer lets whoever asks try one guess, so only a few go unconfirmed. With no password, the
// answer is empty.
static void on_challenge(Session *session, Bytes share) {
    Password *password = &session->password;
    if (!password->text[0]) {
        session_transmit(session, &(Message){.type = MESSAGE_PROOF});
        return;
    }
    if (password->unconfirmed++ == MOST_UNCONFIRMED_PROOFS) {
        refuse_server(session,
                      "it keeps asking for the password, and never shows that it knows it");
        return;
    }
    CpaceDesc desc = cpace_for_connection(password->text, &password->handshake);
    Cpace own = cpace_begin(&desc, CPACE_RESPONDER, NULL);
    if (!cpace_finish(&own, &desc, share, &password->tags)) {
        refuse_server(session, "its challenge is not valid");
        return;
    }
    password->is_owed_a_proof = true;
    session_transmit(session,
                     &(Message){MESSAGE_PROOF, .proof = {{own.share, CPACE_SHARE_BYTES},
                                                         {password->tags.own, CPACE_TAG_BYTES}}});
}

static void on_proof(Session *session, Bytes tag) {
    if (session->password.is_owed_a_proof && cpace_accepts(&session->password.tags, tag)) {
        session->password.is_owed_a_proof = false;
        session->password.unconfirmed = 0;
    } else {
        refuse_server(session, "it asked for the password, and does not know it");
    }
}

static void on_welcome(Session *session, const Welcome *welcome) {
    if (session->password.is_owed_a_proof) {
        refuse_server(session, "it asked for the password, and does not know it");
        return;
    }
    if (!status_has_armoury(&session->status)) {
        violation(session, "the welcome came before the units");
        return;
    }
    session->welcome = *welcome;
    session->welcomed = true;
    if (session->phase == SESSION_CONNECTING) {
        session_enter(session, SESSION_LOADING);
    }
    if (session->watches_plans) {
        session_watch_plans(session, true);
    }
    if (session->watches_orders) {
        session_watch_orders(session);
    }
    report_ready_if_so(session);
}

// A restart looks like any other drop. So does being told to wait, once we have been let in before.
static void on_goodbye(Session *session, const Goodbye *goodbye) {
    if (goodbye->reason == GOODBYE_ELSEWHERE &&
        servers_take_redirection(&session->servers, goodbye->text)) {
        session_move(session);
        return;
    }
    session->goodbye = (GoodbyeReason)goodbye->reason;
    bool may_pass = goodbye->reason == GOODBYE_FULL || goodbye->reason == GOODBYE_LIMIT;
    if (goodbye->reason == GOODBYE_SHUTDOWN || (may_pass && session->has_played)) {
        session_on_drop(session);
        session->redial_at += may_pass ? 2 * SECOND : 0;
        return;
    }
    Error why;
    error_format(&why, "%s: %s", session->welcomed ? "disconnected" : "refused", goodbye->text);
    session_fail(session, &why);
}

// Two doors may share a tile, so all that are shut are drawn again.
static void follow_doors(Session *session) {
    const Level *level = &session->level;
    for (int shut = 0; session->walls.has_doors && shut < 2; shut++) {
        for (int i = 0; i < level->object_count; i++) {
            if (level->objects[i].family == FAMILY_DOOR &&
                door_state_is_shut(status_of_object(&session->status, i)) == shut) {
                tilemap_set_door(&session->walls, &session->map,
                                 level_door_tiles(level, &level->objects[i]), shut);
            }
        }
    }
}

static void hang_doors(Session *session) {
    const Level *level = &session->level;
    TileBox *doors = NULL;
    int count = 0;
    for (int i = 0; i < level->object_count && count < MAX_MAP_DOORS; i++) {
        if (level->objects[i].family == FAMILY_DOOR) {
            *APPEND(doors, count) = level_door_tiles(level, &level->objects[i]);
        }
    }
    tilemap_free(&session->walls);
    session->walls = tilemap_with_doors(&session->map, doors, count);
    free(doors);
    follow_doors(session);
}

bool session_take_status(Session *session, const Message *message) {
    bool has_talk = status_take(&session->status, message);
    if (message_is_a_change(message->type) && changes_take(session, message)) {
        hang_doors(session);
    } else if (message->type == MESSAGE_STATES && session->has_map) {
        follow_doors(session);
    }
    return has_talk;
}

bool session_load_map(Session *session, Bytes packed) {
    Level level;
    Error error;
    session->has_map = level_unpack(packed, &level, &error);
    if (!session->has_map) {
        session_fail(session, &error);
        return false;
    }
    level_free(&session->level);
    tilemap_free(&session->map);
    session->level = level;
    session->map = tilemap_make(level.width, level.height, level.tile_size, level.tiles);
    tilemap_find_ledges(&session->map, level.heights);
    status_begin_map(&session->status, session->map_header.serial, level.object_count);
    changes_begin(session);
    hang_doors(session);
    return true;
}

static void on_map_part(Session *session, Bytes part) {
    if (session->has_map || session->packed_map.size + part.size > session->map_header.size) {
        violation(session, "the map is longer than announced");
        return;
    }
    buffer_append(&session->packed_map, part.data, part.size);
    if (session->packed_map.size < session->map_header.size || part.size == 0) {
        return;
    }
    session_load_map(session, buffer_bytes(&session->packed_map));
    buffer_free(&session->packed_map);
    report_ready_if_so(session);
}

// Spans begin in different ticks on different maps, or a server would have all its reading in one.
static Tick span_of(const Session *session, Tick tick) {
    return (tick + (Tick)(hash_text(HASH_START, session->level.name) % ACK_TICKS)) / ACK_TICKS;
}

static void on_snapshot(Session *session, const Snapshot *snapshot) {
    if (!session->welcomed || !session->has_map ||
        snapshot->map_serial != session->map_header.serial) {
        return;
    }
    Error error;
    MirrorResult result = mirror_apply(&session->mirror, snapshot, &error);
    if (result == MIRROR_BROKEN) {
        violation(session, error.text);
    }
    if (result != MIRROR_APPLIED) {
        return;
    }
    if (session->phase == SESSION_LOADING) {
        session_enter(session, SESSION_PLAYING);
        session->reconnecting = false;
        session->goodbye = GOODBYE_NONE;
        session->has_played = true;
    }
    session->ack_due |= span_of(session, snapshot->tick) != span_of(session, session->acked) ||
                        !snapshot->baseline_age;
    NOTIFY(session, on_view, session->listener.context);
    Event event;
    for (Ints effects = snapshot->effects; effect_read(&effects, snapshot->tick, &event);) {
        NOTIFY(session, on_event, session->listener.context, &event);
    }
}

static void on_plans(Session *session, Ints numbers) {
    session->plan_count = 0;
    while (session->watches_plans && session->plan_count < MAX_SQUAD_SOLDIERS &&
           plan_read(&numbers, &session->plans[session->plan_count])) {
        session->plan_count++;
    }
}

static void dispatch(Session *session, const Message *message) {
    switch (message->type) {
    case MESSAGE_CHALLENGE:
        on_challenge(session, message->proof.share);
        break;
    case MESSAGE_PROOF:
        on_proof(session, message->proof.tag);
        break;
    case MESSAGE_WELCOME:
        on_welcome(session, &message->welcome);
        break;
    case MESSAGE_GOODBYE:
        on_goodbye(session, &message->goodbye);
        break;
    case MESSAGE_MAP:
        session->map_header = message->map;
        session->packed_map.size = 0;
        session->has_map = false;
        if (session->phase == SESSION_PLAYING) {
            session_enter(session, SESSION_LOADING);
        }
        break;
    case MESSAGE_MAP_PART:
        on_map_part(session, message->map_part);
        break;
    case MESSAGE_SNAPSHOT:
        on_snapshot(session, &message->snapshot);
        break;
    case MESSAGE_EVENT:
        NOTIFY(session, on_event, session->listener.context, &message->event);
        break;
    case MESSAGE_CHAT:
        NOTIFY(session, on_chat, session->listener.context, &message->chat);
        break;
    case MESSAGE_SERVERS:
        if (!servers_take_list(&session->servers, message->servers)) {
            violation(session, "the list of servers cannot be read");
        }
        break;
    case MESSAGE_RATE:
        session->welcome.snapshot_rate = message->snapshot_rate;
        break;
    case MESSAGE_PINGED:
        NOTIFY(session, on_ping, session->listener.context, &message->ping);
        break;
    case MESSAGE_PLANS:
        on_plans(session, message->plans);
        break;
    default:
        if (session->art) {
            art_fetch_take(session->art, message);
        }
        if (session_take_status(session, message)) {
            NOTIFY(session, on_talk, session->listener.context);
        }
    }
}

void session_receive(Session *session, Bytes packet) {
    Message message;
    Error error;
    if (reader_packet(session->reader, packet, &message, &error)) {
        dispatch(session, &message);
    } else {
        violation(session, error.text);
    }
}
