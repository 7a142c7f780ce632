// Other processes, seen from outside: what the kernel counts, and what a server's metrics say.
#pragma once

#include "common/os/child.h"
#include "common/os/clock.h"
#include "common/os/file.h"
#include "protocol/types/level.h"

// Of all its threads, in the kernel and out of it.
double probe_cpu_seconds(int process);

// Resident, in MiB.
double probe_memory(int process);

// `programs` is the folder of another commit's, or NULL for this one's.
Path probe_program(const char *programs, const char *name);

void probe_remove_folder(const char *path);

// A real sortie-server on loopback, in a folder of its own, and the real bots that play on it.
typedef struct Subject {
    const char *programs;
    Path folder;
    Child server;
    int bots; // a process; zero for none
    char address[32];
    int metrics_port;
} Subject;

// `map` is a text grid, or NULL for the arena. A rate of zero leaves every default as it is.
void subject_start(Subject *subject, const char *programs, const Buffer *map, int snapshot_rate);

// Returns once they are all in. With `stay`, each is replaced after about that many seconds.
void subject_send_bots(Subject *subject, int count, int stay);

// `name` is all of a line of /metrics before the number.
double subject_metric(const Subject *subject, const char *name);

// Fails if a bot was lost or saw a violation.
void subject_stop(Subject *subject);
