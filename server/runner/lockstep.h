// A scenario in which time passes only when a program says so, and what its squads see of it.
#pragma once

#include "server/runner/scenario.h"
#include "server/sim/views.h"

enum {
    NO_WINNER = -1
};

// What a squad has been told of the tiles that have changed.
typedef struct GroundTold {
    int loading; // of the map that they are on
    Buffer tiles;
} GroundTold;

typedef struct GivenOrder {
    Tick after;
    Input input;
} GivenOrder;

// Release with lockstep_close, whether or not it opened.
typedef struct Lockstep {
    const Scenario *scenario; // not owned
    Sandbox sandbox;
    unsigned taken_over; // a bit for each of the first squads that ignores the scenario's orders
    int next_order;
    GivenOrder *given; // by the program, since the start
    int given_count, next_given;
    int winner;      // the first squad of the side that won when a script last ended the game
    Viewer *viewers; // by map
    bool are_viewers_fresh;
    int *told;                      // by map: the baking that the program was last shown
    GroundTold *ground_told;        // by squad
    View view;                      // scratch
    Buffer states, objects, ground; // likewise
} Lockstep;

// With another, it shares what that has baked, and is yet to be restarted.
bool lockstep_open(Lockstep *lockstep, const Scenario *scenario, const Lockstep *other,
                   Error *error);
void lockstep_close(Lockstep *lockstep);
bool lockstep_restart(Lockstep *lockstep, uint32_t seed, Error *error);

// For one that has just been opened beside the other. What cannot be copied is played again from
// its start.
bool lockstep_become(Lockstep *lockstep, const Lockstep *other, Error *error);

// For the next tick, before the scenario's own.
void lockstep_give(Lockstep *lockstep, Input input);

// True if a script has ended the game in this very tick.
bool lockstep_tick(Lockstep *lockstep);
bool lockstep_has_ended(const Lockstep *lockstep);
bool lockstep_is_out_of_time(const Lockstep *lockstep);

// Each adds a whole value. The squad must be on a map.
void lockstep_write_view(Lockstep *lockstep, int squad, Buffer *out);
void lockstep_write_map(const Lockstep *lockstep, int squad, bool with_teams, Buffer *out);

// A list of those that a squad is on, each only once, since it is far larger than a view.
void lockstep_write_new_maps(Lockstep *lockstep, Buffer *out);
