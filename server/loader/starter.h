// What an author starts from. Neither of these changes a file that is there.
#pragma once

#include "common/os/log.h"

// The tutorial's world and the Tiled project, in a folder that is new or empty.
bool starter_write_world(const char *folder, Error *error);

// The project and its tiles alone. It logs each file that it leaves as it was.
bool starter_write_project(const char *folder, const Log *log, Error *error);
