// The inside of a World, shared by the files of server/world, by server/script, and by
// server/runner/map_state.c.
#pragma once

#include "common/base/findings.h"
#include "protocol/types/panel.h"
#include "server/world/phrases.h"
#include "server/world/types.h"

enum {
    NO_SQUAD = -1,
    NO_NPC = -1,
    RESIDENT_WORDS = 1024, // a bit for each account
};

typedef struct Conversation {
    const Dialogue *dialogue; // NULL if there is none
    int node;
    int npc; // its number on the squad's map
    Vec2 at; // it ends when the squad leaves here
    int offered_count, barred_count;
    int shown[2 * MAX_ANSWERS]; // the node's answers: those on offer, and then those too dear
    bool waits;                 // for the claim of the answer chosen
} Conversation;

// Where among the claims all those of one sort lie, so that a crowd's need not be looked through.
// They are counted from the first that the world ever had.
typedef struct Span {
    int64_t first, end;
} Span;

// The panel that a map's script is showing a player. Its text is phrases.
typedef struct Shown {
    uint32_t version;
    Panel panel;
    Vec2 at;         // where the squad was when it opened
    bool is_closing; // the player has done with it, and the script has yet to hear
} Shown;

// A player's squad, on whichever map it is.
typedef struct Member {
    bool present;
    bool only_watches; // it keeps a map loaded, but has no soldiers there
    uint32_t account;
    int team;
    int map, bound_for;
    uint32_t names_version;
    bool is_kicked; // by a script; whoever drives the world is to send its player away
    Shown shown;    // all before its panel is read in every tick
    char name[MAX_NAME_BYTES + 1];     // the player's
    char arrival[MAX_LABEL_BYTES + 1]; // the spawn that it is bound for; empty for the usual
    bool is_sent_by_a_script;
    bool is_returning; // to the map that it was saved on
    SquadDesc joining; // as it was saved, until it is on a map
    Inventory inventory;
    Notes notes;
    Span claims;
    Conversation conversation;
    Dialogue *menu;                  // the last that a script showed it, or NULL
    char *names[MAX_SQUAD_SOLDIERS]; // phrases from a script, by rank; or NULL
    Tick joined;
    int kills, points; // since then; the second is what a script has given
} Member;

typedef enum ClaimKind {
    CLAIM_OBJECT,
    CLAIM_ANSWER,
    CLAIM_HEALING,
    CLAIM_THROW,
    CLAIM_DROP,
    CLAIM_GOODS, // that only change hands
    CLAIM_DEAL,  // the last part of a script's
} ClaimKind;

// It holds copies, because its map may be gone by the time it is settled.
typedef struct Claim {
    Deed deed;
    ClaimKind kind;
    union { // by kind
        FamilyId family;
        int next_node, healing, grenade, deal, dropper;
    };
    int map; // that the object, the grenade, the drop or the script is on
    EntityId object;
    bool takes_object; // which has no flag to say that it has gone
    Vec2 at;           // of a drop
    FlagKey subject;
    char text[MAX_PROSE_BYTES + 1];
} Claim;

typedef enum ScriptEventKind {
    SCRIPT_ENTERED,
    SCRIPT_LEFT,
    SCRIPT_CHOSE,   // an answer that `does` the name
    SCRIPT_PICKED,  // the answer `number` of a menu
    SCRIPT_SETTLED, // the deal `number`
    SCRIPT_PRESSED,
    SCRIPT_EVENT_KIND_COUNT,
} ScriptEventKind;

// What a script is told besides events.
typedef struct ScriptEvent {
    ScriptEventKind kind;
    int squad, number;
    char name[MAX_ITEM_BYTES + 1];
    bool has_failed, has_returned;
    Press press;
} ScriptEvent;

// What passes between a map's script and the world. All its text is phrases.
typedef struct Board {
    void *script;      // from the map's first step
    char *saved_state; // as JSON, that it is to go on from; or NULL
    int64_t saved_age;
    ScriptEvent *script_events; // since its last
    int script_event_count, script_event_capacity;
    int announcement_count;
    uint32_t version; // of the aims, the scores and the gauges
    bool has_ended;
    uint64_t digest;     // of all that it has shown
    Aim aims[MAX_TEAMS]; // one with no text leaves it to the world's objectives
    Scores scores;
    Panel gauges;
    Prose aim_texts[MAX_TEAMS];
    Event *announcements;
    Prose *announcement_texts;
    bool is_behind; // the script has yet to hear of something
    Error stoppage; // why a part of it was last stopped; empty if none has been
} Board;

// One of the server's own squads, in a team that is short of players.
typedef struct StandIn {
    int team, squad;
} StandIn;

typedef struct Place {
    Sim *sim;
    Board *board; // NULL if it has no script
    StandIn *stand_ins;
    int stand_in_count;
    int requests_answered;  // of this step's
    int occupants, awaited; // squads that are on it, and that are bound for it
    bool was_wanted;        // one that is loaded ahead of need stays until it has been used
    bool has_failed;
    uint64_t *residents;    // the accounts that are on it, or were when they left the game
    int last_resident_word; // that has ever had one
    int64_t claims_end;     // none from here on is of its making
    Commission commission;
    Aim aim; // by the map's own objectives; it has no text if it has none left
} Place;

struct World {
    WorldDesc desc;
    Rules rules;
    Armoury armoury;
    Tick tick;
    bool has_stepped; // so the events are still those of the last step
    int orders_this_tick;
    Flags flags;
    Notes notes;
    int last_deal;
    uint32_t panels_opened;
    uint32_t *rounds;    // by map: how often its script has ended or restarted the game
    Findings complaints; // of this step's scripts
    int script_errors;   // ever
    Flags warned_of;     // complaints that are made only once
    Aim aim;             // by the world's objectives, with no text or marker
    uint32_t aim_version;
    uint64_t aim_digest; // of the flags, when that was worked out
    Place *places;       // by map
    Member *members;     // by squad
    int member_top;      // none from here on has been used

    Claim *claims;
    int claim_count, settled_count; // the settled ones come first, and go at the next tick
    int64_t claims_gone;
    Span flag_claims, note_claims; // the second are of the world's own notes

    Event *events;
    int event_count, max_events;
    char **texts; // that they point to
    int text_count;
};

static inline Sim *sim_of_member(const World *world, int squad) {
    int map = world->members[squad].map;
    return world->members[squad].present && map != NO_MAP ? world->places[map].sim : NULL;
}

static inline bool place_has_claims(const World *world, const Place *place) {
    return place->claims_end > world->claims_gone + world->settled_count;
}

static inline bool place_needs_loading(const Place *place) {
    return place->awaited > 0 && !place->sim && !place->has_failed;
}

// To the script of that map, if it has one.
void world_tell_script(World *world, int map, ScriptEvent told);

void world_warn_once(World *world, const char *format, ...) PRINTF_LIKE(2);

// A copy that lasts as long as this tick's events, for a text that a script could change before
// then.
const char *world_keep_text(World *world, const char *text);
void world_emit(World *world, int squad, Event event);
void world_refuse(World *world, int squad, Refusal refusal, const char *subject, const char *text);
