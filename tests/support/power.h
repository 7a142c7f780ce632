// Power cuts for SQLite. While it is on, every database goes through a file system that remembers
// what has been synced. A cut keeps that, and a random part of the rest, in a random order.
#pragma once

#include "common/base/rng.h"

typedef struct Power Power;

// The power fails after that many writes, truncations, syncs and deletions, and from then on they
// all fail. With `syncs_lie`, as on a bad disk, a sync keeps nothing.
Power *power_on(int operations, bool syncs_lie);
bool power_has_failed(const Power *power);

// Leaves the real files as the disk would have them. Every database must have been closed.
void power_cut(Power *power, Rng *rng);
