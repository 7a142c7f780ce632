// The inside of a camp, shared by the files of this folder. Each uses only those below it:
//   camps    mustering, being cleared, and the order of things in a tick
//   senses   what it sees, hears, feels and notices
//   alarm    calling the others
//   followers  neutrals, and those who follow a squad
//   mind     its mood, and the orders that go with each
//   tactics  where to look, flanking, falling back and throwing
#pragma once

#include "server/sim/hostiles/muster.h"
#include "server/sim/orders/orders.h"
#include "server/sim/state.h"

#define CHASE_LIMIT 25.0f // from where it was disturbed

typedef enum Mood {
    MOOD_ABSENT,
    MOOD_CALM, // on guard, on patrol, or going back
    MOOD_FIGHTING,
    MOOD_WATCHING, // the way that an enemy would come
    MOOD_SEARCHING,
    MOOD_CLEARED,
    MOOD_GONE, // a script has removed it
} Mood;

// As scripts and the save spell them.
static const char *const MOOD_NAMES[] = {"absent",    "calm",    "fighting", "watching",
                                         "searching", "cleared", "gone"};

// tactics.c
typedef struct Plan {
    Age may_throw, may_flank;

    bool has_fallen_back, is_falling_back;
} Plan;

typedef struct Camp {
    int object, route; // either may be NOBODY; a levy has no object
    int squad, team;
    bool is_led;       // a script gives its orders, and it has no mind of its own
    bool has_goal;     // it fights its way to its post
    int leader;        // the squad that it follows, or NOBODY
    bool seeks_leader; // its own has gone, so it takes the next player's that comes by
    bool is_stand_in;
    int size, units[MAX_SQUAD_SOLDIERS];
    Vec2 facing; // zero if they look about them
    Inventory carries;
    Mood mood;
    Age mood_since;
    Vec2 post; // where it goes back to
    int waypoint, direction;
    Vec2 clue;  // where it last saw or heard an enemy
    int hunted; // the squad that it last saw
    bool sees_enemy, has_heard;
    bool has_strayed;         // it has been led as far as it will go
    bool has_earned_its_flag; // a player or a script has hurt it, and not only guests
    bool has_raised_alarm;    // since it was last calm
    bool must_call;           // on a map whose alarm is not raised yet
    Age saw_enemy, busy_until;
    uint64_t blank; // fog.h
    Plan plan;
    FlagKey flag;
    uint64_t saved_digest; // of what it was last saved as
} Camp;

struct Camps {
    Camp *all;
    int count, listed; // the first so many are the map's own
    int next_levy;
    uint64_t flags_digest; // when they were last mustered
};

// `members` is ~0u for all of it.
static inline void camp_order(Sim *sim, const Camp *camp, Members members, Order order) {
    Squad *squad = sim->squads[camp->squad];
    squad->keeps_to_its_storey = !camp->has_goal && camp->leader == NOBODY && !camp->is_led;
    Party party = party_of(squad, members & squad_standing(sim, squad));
    for (int i = 0; i < party.count; i++) {
        order.soldiers[order.soldier_count++] = body_id(sim, party.soldiers[i]);
    }
    if (party.count > 0) {
        orders_give(sim, camp->squad, &order);
    }
}
