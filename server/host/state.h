// The inside of a Host, shared by the files of server/host and seen by nobody else.
#pragma once

#include "common/net/rate.h"
#include "protocol/codec/delta.h"
#include "protocol/codec/history.h"
#include "server/host/host.h"
#include "server/host/recorder.h"
#include "server/host/roster.h"
#include "server/host/site.h"

enum {
    NO_PEER = -1,
    NO_SEAT = -1,
};

// A connection. It has no player until its hello is accepted.
typedef struct Link {
    bool open;
    int seat;
    Address address;
    PublicKey key;
    uint64_t serial;
    Bucket messages;
    int edition; // of what it is sent
} Link;

// What one connection has been sent of one map, and has acknowledged.
typedef struct Feed {
    uint32_t site;       // that Site's serial; zero before the first
    uint32_t map_serial; // counts the maps sent to this connection
    size_t map_sent;
    bool ready;      // it has the map
    bool has_states; // of the objects
    bool owes_travel_news;
    bool has_ack;
    Tick acked;
    Prompt prompt;
    int objective; // one more than the last that was sent
} Feed;

// A seat's number is its squad's. The seat outlives a dropped connection for a while.
typedef struct Player {
    bool present;
    PublicKey key;
    uint32_t account;
    char name[MAX_NAME_BYTES + 1];
    char language[MAX_LANGUAGE_BYTES + 1];
    int peer;
    Address address; // of its last connection
    Micros dropped_at;
    Bucket orders, chats, rejections;
    bool watches_plans, is_spectator;
    uint32_t follows; // the seat whose view a spectator shares
    uint32_t *listed; // by seat: a hash of what it was last told of each; NULL if it has not asked
    int next_listed;
    Feed feed;
    History history;
} Player;

typedef struct Ban {
    PublicKey key;
    bool is_in_file;
} Ban;

typedef enum EditState {
    EDIT_STATE_NONE,
    EDIT_STATE_WAITING,
    EDIT_STATE_DONE,
} EditState;

typedef struct Load {
    int wanted_rate;               // of snapshots
    Micros elapsed, busy, longest; // in the last so many ticks
    int ticks, calm_seconds;
} Load;

// The one batch that may be on its way to the disk.
typedef struct Saving {
    Job job;
    Store *store;
    Worker *worker;
    Batch batch;
    bool busy, succeeded, failing, has_complained;
    Error error;
    Micros places_due, may_retry;
    Bucket complaints;
    Micros took;

    Edit edit; // the operator's
    EditState edit_state;
    bool has_edit, edit_succeeded; // with this batch
    Error edit_error;
} Saving;

struct Host {
    Transport *transport;
    Log log;
    Bucket log_lines; // about what strangers do
    Micros now;
    int max_clients, max_per_address, snapshot_rate;
    bool limits_loopback, has_threads, wants_stop, stopping;
    Load load;
    Figures figures;
    char password[MAX_PASSWORD_BYTES + 1];
    AddressBuckets wrong_passwords;
    Roster roster;
    Ban *bans; // in order of key
    int ban_count;

    Link *links;     // by peer
    Player *players; // by seat
    int seat_top;    // no seat from here on has been used

    const char *world_path;
    const Atlas *atlas;
    Atlas *own_atlas;           // the same, once it has been reloaded
    struct Reload *reload;      // if one is under way
    struct FlagList *flag_list; // likewise
    World *world;
    int order_count; // for the next step
    Site **sites;    // by map; NULL for one that is neither loaded nor loading
    uint32_t site_serial;
    Worker *builder;
    Saving saving;
    Recorder recorder;
    int snapshot_credit;
    int objective;
    uint64_t flags_digest; // when that was worked out

    // Scratch
    Reader *reader;
    Buffer packet;
    DeltaWriter delta;
};

void host_send(Host *host, int peer, const Message *message);

void host_broadcast(Host *host, const Message *message);

// Makes the World, which takes the flags over, with no map loaded. The last one is the caller's.
void host_open_world(Host *host, const WorldDesc *desc, Flags flags);

// The one way into the world, so that a recording misses nothing.
void host_apply(Host *host, Input input);

// Logs something that a peer caused, unless peers have been causing too many lines.
void host_log_limited(Host *host, const char *format, ...) PRINTF_LIKE(2);

// What every client is told about how things look and move.
Welcome host_welcome(const Host *host);

// NULL while the squad waits for its first map.
static inline Site *site_of_seat(const Host *host, int seat) {
    int map = world_map_of(host->world, seat);
    return map == NO_MAP ? NULL : host->sites[map];
}
