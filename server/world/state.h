// The inside of a World, shared by the files of server/world and seen by nobody else.
#pragma once

#include "server/world/types.h"

enum {
    NO_SQUAD = -1
};

typedef struct Conversation {
    const Dialogue *dialogue; // NULL if there is none
    int node;
    int npc; // its number on the squad's map
    int offered_count;
    int offered[MAX_ANSWERS]; // the node's answers that the player was shown
    bool waits;               // for the claim of the answer chosen
} Conversation;

// A player's squad, on whichever map it is.
typedef struct Member {
    bool present;
    bool only_watches; // it keeps a map loaded, but has no soldiers there
    uint32_t account;
    int map, bound_for;
    char arrival[MAX_LABEL_BYTES + 1]; // the spawn that it is bound for; empty for the usual
    SquadDesc joining;                 // as it was saved, until it is on a map
    Inventory inventory;
    Conversation conversation;
} Member;

typedef enum ClaimKind {
    CLAIM_OBJECT,
    CLAIM_ANSWER,
    CLAIM_HEALING,
    CLAIM_THROW,
    CLAIM_GOODS, // that only change hands
} ClaimKind;

// It holds copies, because its map may be gone by the time it is settled.
typedef struct Claim {
    Deed deed;
    ClaimKind kind;
    int number; // the object's family, the node that the answer leads to, hp, or the grenade
    int map;    // that the grenade is on
    FlagKey subject;
    char text[MAX_PROSE_BYTES + 1];
} Claim;

typedef struct Place {
    Sim *sim;
    int occupants, awaited; // squads that are on it, and that are bound for it
    bool was_wanted;        // one that is loaded ahead of need stays until it has been used
    bool has_failed;
} Place;

struct World {
    WorldDesc desc;
    Rules rules;
    Armoury armoury;
    Tick tick;
    bool has_stepped; // so the events are still those of the last step
    int orders_this_tick;
    Flags flags;
    Place *places;   // by map
    Member *members; // by squad
    int member_top;  // none from here on has been used

    Claim *claims;
    int claim_count, settled_count; // the settled ones come first, and go at the next tick

    Event *events;
    int event_count, max_events;
};

static inline Sim *sim_of_member(const World *world, int squad) {
    int map = world->members[squad].map;
    return world->members[squad].present && map != NO_MAP ? world->places[map].sim : NULL;
}

static inline bool place_needs_loading(const Place *place) {
    return place->awaited > 0 && !place->sim && !place->has_failed;
}

void world_emit(World *world, int squad, Event event);
void world_refuse(World *world, int squad, Refusal refusal, const char *subject, const char *text);

// Tells a squad that it has used an object.
void world_report_use(World *world, int squad, FamilyId family, const char *key, const char *text);
