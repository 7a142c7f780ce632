// A Crew of real threads, of which the caller is the first.
#pragma once

#include "common/base/crew.h"

enum {
    MAX_THREADS = 64
};

// NULL for fewer than two, which is a crew all the same. If the system will not give that many
// threads, the work still gets done.
Crew *threads_start(int count);
void threads_stop(Crew *crew);
