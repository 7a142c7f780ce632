// The inside of a Host, shared by the files of server/host and seen by nobody else.
#pragma once

#include "common/net/rate.h"
#include "protocol/codec/delta.h"
#include "protocol/codec/history.h"
#include "server/host/host.h"
#include "server/host/names.h"
#include "server/host/recorder.h"
#include "server/sim/views.h"

enum {
    NO_PEER = -1,
    NO_SEAT = -1,
    MAP_SERIAL = 1,
    MAX_PENDING_EFFECTS = 16384
};

// A connection. It has no player until its hello is accepted.
typedef struct Link {
    bool open;
    int seat;
    Address address;
    PublicKey key;
    uint64_t serial;
    Bucket messages;
} Link;

// What one connection has been sent, and has acknowledged.
typedef struct Feed {
    size_t map_sent;
    bool ready; // it has the map
    bool has_ack, watches_plans;
    Tick acked;
} Feed;

// A seat's number is its squad's. The seat outlives a dropped connection for a while.
typedef struct Player {
    bool present;
    PublicKey key;
    char name[MAX_NAME_BYTES + 1];
    int peer;
    Address address; // of its last connection
    Micros dropped_at;
    Bucket orders, chats, rejections;
    Feed feed;
    History history;
} Player;

struct Host {
    Transport *transport;
    Log log;
    Bucket log_lines; // about what strangers do
    Micros now;
    int max_clients, max_per_address, snapshot_rate;
    bool limits_loopback, stopping;
    char password[MAX_PASSWORD_BYTES + 1];
    AddressBuckets wrong_passwords;
    Names names;
    PublicKey *bans;
    int ban_count;

    Link *links;     // by peer
    Player *players; // by seat
    int seat_top;    // no seat from here on has been used

    Sim *sim;
    Input *inputs; // for the next step
    int input_count;
    Buffer packed_map;
    Recorder recorder;

    int snapshot_credit;
    Event *effects; // since the last snapshot
    int effect_count;

    // Scratch
    const Event **notices; // this tick's events that are not effects
    int notice_count;
    Reader *reader;
    Buffer packet;
    Viewer viewer;
    View view;
    DeltaWriter delta;
};

void host_send(Host *host, int peer, const Message *message);

// False if this tick has no room. There is always room to leave.
bool host_add_input(Host *host, Input input);

// Logs something that a peer caused, unless peers have been causing too many lines.
void host_log_limited(Host *host, const char *format, ...) PRINTF_LIKE(2);

// What every client is told about how things look and move.
Welcome host_welcome(const Host *host);
