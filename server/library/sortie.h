// libsortie: Sortie's simulation, for a program to step as fast as it likes. The manual's page for
// it is docs/programmers/library.md, and bots.md has the JSON.
//
// A function that can fail returns false or NULL and, unless `error` is NULL, says why there. Bad
// input never ends the process, and nothing is printed. Text is UTF-8; what is returned is good
// until the next call with that run. Different runs may be used on different threads at once.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_run sortie_run;
typedef struct sortie_batch sortie_batch;

typedef struct sortie_error {
    char text[512];
    bool may_pass; // the machine is at fault and not the input, so trying again may work
} sortie_error;

// Runs

// A scenario, from its file or from its text. Paths in the text start from the folder of `path`.
sortie_run *sortie_open(const char *path, sortie_error *error);
sortie_run *sortie_open_text(const char *json, const char *path, sortie_error *error);

// A world's folder or zip. Players join it as on a server, on each of its sides in turn, and that
// takes the first tick.
sortie_run *sortie_open_world(const char *path, int players, int seconds, sortie_error *error);

// A run in the same state, which goes its own way and may outlive the original. Lua cannot be
// copied, so in a world with a script the clone is played again from the start, and takes as long
// as that did. So is one whose ground has changed.
sortie_run *sortie_clone(const sortie_run *run, sortie_error *error);

void sortie_close(sortie_run *run); // NULL is none

// Starts afresh, and bakes no map again.
bool sortie_reset(sortie_run *run, int64_t seed, sortie_error *error);

// For the next tick, such as {"order": "move", "to": [9, 4]}.
bool sortie_order(sortie_run *run, int squad, const char *json, sortie_error *error);

// Returns how many ticks it ran, at 30 to the second. It stops early when the time is over, or when
// a script ends the game; after the second, a later step goes on.
int sortie_step(sortie_run *run, int ticks);

typedef struct sortie_status {
    uint32_t seed;
    int tick, last_tick;
    int squads, sides;        // squads count from 0; allies make one side
    bool is_done;             // the time is over, or a script has ended the game
    int winner;               // the first squad of the side that a script has said won; or -1
    int expectations, failed; // of the scenario's
    int script_errors, script_errors_expected;
} sortie_status;

sortie_status sortie_get_status(const sortie_run *run);

// Of the whole state. The same seed and orders give the same hash on any machine.
uint64_t sortie_hash(const sortie_run *run);

// Each of these is one JSON value.
const char *sortie_view(sortie_run *run, int squad, sortie_error *error); // with its fog
const char *sortie_events(sortie_run *run); // a list of all in the last step, with no fog
const char *sortie_maps(sortie_run *run);   // a list of those in play that it has not yet given
const char *sortie_trace(sortie_run *run);  // the last tick, with no fog

// The JSON Lines that the stdio bridge would write to that squad's program: the last step's events,
// a view, and any new map. A squad's events are kept from the first call for it.
const char *sortie_lines(sortie_run *run, int squad, sortie_error *error);

// Takes the lines that have been logged, such as warnings and scripts' errors. Only 1 MiB waits.
const char *sortie_log(sortie_run *run);

// Records to a file that the client plays. It is for a run that is just opened or reset, and goes
// on through later resets. NULL finishes the file, and says whether it is whole.
bool sortie_record(sortie_run *run, const char *path, sortie_error *error);

// Batches: many runs of a scenario of two squads, as arrays for learning from

// Zero is the default.
typedef struct sortie_batch_desc {
    int runs;    // up to 4,096; 1
    int control; // whose soldiers are agents: 1 for squad 0, 2 for squad 1, or 3 for both; 1
    int ticks;   // in a step; 15
    int threads; // up to 64; 1
} sortie_batch_desc;

typedef struct sortie_shape {
    int soldiers[2]; // by squad
    int agents, features, actions;
} sortie_shape;

enum {
    SORTIE_PLAYING,
    SORTIE_WON_BY_0,
    SORTIE_WON_BY_1,
    SORTIE_DRAWN,
    SORTIE_OUT_OF_TIME
};

// The caller's. Of a run that is left alone, only the last two are written.
typedef struct sortie_arrays {
    float *observations; // [runs][agents][features]
    int8_t *masks;       // [runs][agents][actions]: 1 for an action that is open
    float *rewards;      // [runs][2], by squad
    int8_t *outcomes;    // [runs]
} sortie_arrays;

// Its runs share the task's baked map. The task may be closed.
sortie_batch *sortie_batch_open(const sortie_run *task, const sortie_batch_desc *desc,
                                sortie_shape *shape, sortie_error *error);
void sortie_batch_close(sortie_batch *batch); // NULL is none

// Starts each run whose seed is not negative, and leaves the rest alone.
bool sortie_batch_reset(sortie_batch *batch, const int64_t *seeds, const sortie_arrays *arrays,
                        sortie_error *error);

// `actions` is [runs][agents]; one that is not open counts as waiting. A run that is over is left
// alone.
bool sortie_batch_step(sortie_batch *batch, const int32_t *actions, const sortie_arrays *arrays,
                       sortie_error *error);

// One of its runs, to look at, clone or record. It stays the batch's.
sortie_run *sortie_batch_run(sortie_batch *batch, int index, sortie_error *error);

#ifdef __cplusplus
}
#endif
