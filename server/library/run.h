// The inside of a sortie_run, shared by the files of server/library.
#pragma once

#include "server/library/film.h"
#include "server/library/sortie.h"
#include "server/runner/lockstep.h"

// What a run shares with its clones, and with a batch's. The last to close frees it.
typedef struct SharedScenario {
    Scenario scenario;
    atomic_int users;
} SharedScenario;

// What the stdio bridge would keep for one squad.
typedef struct Ear {
    bool listens;
    Buffer events;       // of the last step
    int map, bake_count; // that it was last shown
} Ear;

struct sortie_run {
    SharedScenario *shared;
    Lockstep lockstep;
    bool is_a_batchs;
    bool is_fresh;             // it has had no order or step since it started
    bool is_commanded;         // by its caller, who then reads of rejections in its events
    Expectation *expectations; // the scenario's, as this run has met them
    int failed;
    Film *film; // or NULL
    Log log;
    Buffer logged;
    Buffer events; // of the last step, as a list that is still open
    Ear *ears;     // by squad
    Buffer text;   // that was last returned
};

// Another of the same scenario, which is yet to be restarted.
sortie_run *run_open_beside(const sortie_run *other);
void run_free(sortie_run *run);
bool run_restart(sortie_run *run, uint32_t seed, Error *error);

// Keeps no events. True if a script has ended the game in this very tick.
bool run_tick(sortie_run *run);

// Copies it to the caller's, and is false.
bool run_report(const Error *error, sortie_error *to);
