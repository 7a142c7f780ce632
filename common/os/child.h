// Another program, run for as long as this one wants it. It never outlives this one.
#pragma once

#include "common/base/error.h"

#include <stddef.h>

// Zeroed is none.
typedef struct Child {
    int id;
    void *tether; // on Windows, what ends it when this process ends
} Child;

// Starts it with its stderr going to a file, and waits for the first line of its stdout. The
// arguments start with its path and end with NULL. False if it ends, or takes 20 s, without one.
bool child_start(Child *child, const char *const *arguments, const char *log_path, char *line,
                 size_t capacity);

// Asks it to stop, and waits until it has.
void child_stop(Child *child);
