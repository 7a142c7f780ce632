// Changes to a save, in batches, each of which is written whole or not at all.
//
// A server that shares its save sends an Exchange with each batch: what it asks, and what it is
// told. The two are one transaction, which is called a turn. Each turn renews the server's lease.
//
// A server's epoch is a number that is never used again. Its maps and its players are held under
// that number, and a turn begins by checking it. Once a lease has run out, any other server may
// strike the number off, which frees all that it held and fences off its writes.
#pragma once

#include "common/os/clock.h"
#include "common/os/file.h"
#include "server/store/saved.h"

#define LEASE (8 * SECOND)         // as the database counts it
#define LEASE_TRUSTED (7 * SECOND) // as its holder does, from before it asked

enum {
    MAX_SERVERS = 256,
    MAX_JOIN_REQUESTS = 64,
    MAX_SERVER_ADDRESS_BYTES = 21,
    MAX_SERVER_PAGE_BYTES = 127,
};

// A server, as it introduces itself.
typedef struct Registration {
    const char *address;             // at which players reach it
    const char *preferred_maps;      // with commas between
    uint64_t world;                  // a digest of its files
    uint8_t secret[SAVED_KEY_BYTES]; // its key, which is replaced by the first server's
    const char *page;                // the URL at which browsers reach it, or NULL
} Registration;

typedef enum PlacementKind {
    PLACE_WAIT, // whoever has it is stopping, or has fallen silent
    PLACE_HERE,
    PLACE_ELSEWHERE,
    PLACE_NAME_TAKEN,
    PLACE_NO_MORE_NAMES,
} PlacementKind;

typedef struct Placement {
    PlacementKind verdict;
    char address[MAX_SERVER_ADDRESS_BYTES + 1]; // if it is elsewhere
} Placement;

// A player who wants to come in. With PLACE_HERE this server holds them until it lets them go.
typedef struct JoinRequest {
    uint8_t key[SAVED_KEY_BYTES];
    char name[MAX_NAME_BYTES + 1];
    bool is_guest;

    Placement placement;
    bool was_held;      // already, so that the server knows better than `player`
    SavedPlayer player; // a guest has only a place, if that
} JoinRequest;

// A map that a squad is bound for. One that nobody has is given to some server.
typedef struct MapRequest {
    char map[MAX_LABEL_BYTES + 1];
    Placement placement;
} MapRequest;

typedef struct Release {
    uint8_t key[SAVED_KEY_BYTES];
    bool has_pass;    // it is a guest's, who is going to another server
    SavedPlayer pass; // and this is the place
} Release;

// The numbers are kept in the save.
typedef enum BroadcastKind {
    BROADCAST_FLAG,     // `name` is set if `number` is
    BROADCAST_NOTE,     // the world's
    BROADCAST_BAN,      // `key` is banned if `number` is set
    BROADCAST_ACCOUNT,  // `number` has `key` and `name`
    BROADCAST_CHAT,     // for the side `team`, if `number` is set
    BROADCAST_PRESENCE, // `number` is a Presence, and `text` a map
    BROADCAST_KICK,
} BroadcastKind;

// Something that every server must hear of. It says how things now stand, so it may be heard twice.
typedef struct Broadcast {
    BroadcastKind kind;
    int64_t epoch; // of the server that it came from
    uint8_t key[SAVED_KEY_BYTES];
    int32_t number, team;
    char name[MAX_FLAG_BYTES + 1], text[MAX_CHAT_BYTES + 1];
    char *table; // of a note that is one, and that has been heard; otherwise NULL
} Broadcast;

typedef struct ServerInfo {
    int64_t epoch;
    char address[MAX_SERVER_ADDRESS_BYTES + 1];
    char page[MAX_SERVER_PAGE_BYTES + 1];
    bool is_ready; // it has been heard from lately, and is not stopping
} ServerInfo;

// A key that nobody who is playing has, and someone who has it.
typedef struct StrayKey {
    char item[MAX_ITEM_BYTES + 1], team[MAX_NAME_BYTES + 1];
    uint32_t account;
} StrayKey;

typedef struct MapName {
    char text[MAX_LABEL_BYTES + 1];
} MapName;

// Zeroed is empty. Its lists grow by APPEND. Release with exchange_free.
typedef struct Exchange {
    bool starts_afresh; // under a new epoch. Nothing else is done, and the deeds are refused
    bool is_stopping;
    int player_count;
    uint64_t world;
    MapName start; // where a player with no place begins
    Release *releases;
    MapName *given_up;
    JoinRequest *joins;
    MapRequest *map_requests;
    Broadcast *told;
    json_t *known_maps; // the names of those that it already has
    json_t *keys;       // the items to look for among the absent, or NULL
    int release_count, given_up_count, join_count, map_request_count, told_count;

    // The rest are answers. All but the first count only if the turn succeeded.
    bool is_fenced; // the epoch has been struck off
    int64_t epoch;
    Micros asked_at;
    Broadcast *heard;
    MapName *maps;
    ServerInfo *servers; // this one too
    int heard_count, map_count, server_count;
    json_t *map_parts; // of the rest of `maps`, as a Saved has them
    StrayKey *stray_keys;
    int stray_key_count;
    Saved afresh;
} Exchange;

void exchange_free(Exchange *exchange);

typedef struct Batch {
    SavedPlayer *players; // all but their inventories; each deed's player is here or already saved
    int player_count;
    Deed *deeds;
    int deed_count;
    Exchange *exchange; // for a shared save; may be NULL
    // [{"map", "part", "data"}], or NULL. With no data a part goes, and first, with no name, all of
    // a map's.
    json_t *map_parts;
} Batch;

typedef enum EditKind {
    EDIT_SET_FLAG,
    EDIT_CLEAR_FLAG,
    EDIT_BAN,
    EDIT_UNBAN,
    EDIT_REKEY,  // `account` gets `key`; one that had that key gets `dead_key`, which nobody holds
    EDIT_FORGET, // `account`, which has `key`, is left with `dead_key` and nothing else
    EDIT_BACKUP, // to a file that does not exist yet
} EditKind;

// Something that the operator does to the save.
typedef struct Edit {
    EditKind kind;
    Path text; // a flag, or a file
    uint32_t account;
    uint8_t key[SAVED_KEY_BYTES], dead_key[SAVED_KEY_BYTES];
} Edit;
