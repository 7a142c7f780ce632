// What a server asks of a save that it shares with others, and what it is told. Errands go with a
// batch, in one transaction, which is called a turn. Each turn renews the server's lease.
//
// A server's epoch is a number that is never used again. Its maps and its players are held under
// that number, and a turn begins by checking it. Once a lease has run out, any other server may
// strike the number off, which frees all that it held and fences off its writes.
#pragma once

#include "common/os/clock.h"
#include "server/store/saved.h"

#define LEASE (8 * SECOND)         // as the database counts it
#define LEASE_TRUSTED (7 * SECOND) // as its holder does, from before it asked

enum {
    MAX_SERVERS = 256,
    MAX_KNOCKS = 64,
    MAX_ROUTE_BYTES = 21,
};

// A server, as it introduces itself.
typedef struct Enlistment {
    const char *address;             // at which players reach it
    const char *preferred_maps;      // with commas between
    uint64_t world;                  // a digest of its files
    uint8_t secret[SAVED_KEY_BYTES]; // its key, which is replaced by the first server's
} Enlistment;

typedef enum Routing {
    ROUTE_WAIT, // whoever has it is stopping, or has fallen silent
    ROUTE_HERE,
    ROUTE_ELSEWHERE,
    ROUTE_NAME_TAKEN,
    ROUTE_NO_MORE_NAMES,
} Routing;

typedef struct Route {
    Routing verdict;
    char address[MAX_ROUTE_BYTES + 1]; // if it is elsewhere
} Route;

// A player who wants to come in. With ROUTE_HERE this server holds them until it lets them go.
typedef struct Knock {
    uint8_t key[SAVED_KEY_BYTES];
    char name[MAX_NAME_BYTES + 1];
    bool is_guest;

    Route route;
    bool was_held;      // already, so that the server knows better than `player`
    SavedPlayer player; // a guest has only a place, if that
} Knock;

// A map that a squad is bound for. One that nobody has is given to some server.
typedef struct Wish {
    char map[MAX_LABEL_BYTES + 1];
    Route route;
} Wish;

typedef struct Release {
    uint8_t key[SAVED_KEY_BYTES];
    bool has_pass;    // it is a guest's, who is going to another server
    SavedPlayer pass; // and this is the place
} Release;

// The numbers are kept in the save.
typedef enum NewsKind {
    NEWS_FLAG,     // `name` is set if `number` is
    NEWS_NOTE,     // the world's
    NEWS_BAN,      // `key` is banned if `number` is set
    NEWS_ACCOUNT,  // `number` has `key` and `name`
    NEWS_CHAT,     // for the side `team`, if `number` is set
    NEWS_PRESENCE, // `number` is a Presence, and `text` a map
    NEWS_KICK,
} NewsKind;

// Something that every server must hear of. It says how things now stand, so it may be heard twice.
typedef struct News {
    NewsKind kind;
    int64_t epoch; // of the server that it came from
    uint8_t key[SAVED_KEY_BYTES];
    int32_t number, team;
    char name[MAX_FLAG_BYTES + 1], text[MAX_CHAT_BYTES + 1];
} News;

typedef struct Colleague {
    int64_t epoch;
    char address[MAX_ROUTE_BYTES + 1];
    bool is_ready; // it has been heard from lately, and is not stopping
} Colleague;

typedef struct MapName {
    char text[MAX_LABEL_BYTES + 1];
} MapName;

// Zeroed is empty. Its lists grow by APPEND. Release with errands_free.
typedef struct Errands {
    bool starts_afresh; // under a new epoch. Nothing else is done, and the deeds are refused
    bool is_stopping;
    int player_count;
    uint64_t world;
    MapName start; // where a player with no place begins
    Release *releases;
    MapName *given_up;
    Knock *knocks;
    Wish *wishes;
    News *told;
    int release_count, given_up_count, knock_count, wish_count, told_count;

    // The rest are answers. All but the first count only if the turn succeeded.
    bool is_fenced; // the epoch has been struck off
    int64_t epoch;
    Micros asked_at;
    News *heard;
    MapName *maps;
    Colleague *servers; // this one too
    int heard_count, map_count, server_count;
    Saved afresh;
} Errands;

void errands_free(Errands *errands);
