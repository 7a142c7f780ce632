// For an author: reloading the world when one of its files is saved, and keeping what is wrong with
// it in a file, as lines for a person to read, the newest last.
#pragma once

#include "server/host/host.h"

typedef struct Watch Watch;

// The paths must outlive it. The second may be NULL, and is removed when it stops.
Watch *watch_start(const char *world_path, const char *problems_path);

// NULL is none. Attend to it after each tick.
void watch_attend(Watch *watch, Host *host, Micros now);
void watch_stop(Watch *watch);
