// Linked into a copy of libsortie, so that batch.py can tell how much of a step was ticks.
#include "server/world/world.h"

#include <time.h>

// NOLINTBEGIN(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables)
int64_t sortie_nanoseconds_in_ticks;

void __real_world_step(World *world);

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

void __wrap_world_step(World *world) {
    int64_t start = nanoseconds();
    __real_world_step(world);
    sortie_nanoseconds_in_ticks += nanoseconds() - start;
}
// NOLINTEND(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables)
