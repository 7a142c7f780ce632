// The save's schema, as the steps that lead to it from an empty file.
#pragma once

#include "server/store/sqlite/database.h"

enum {
    SAVE_VERSION = 3,
    SAVE_APPLICATION_ID = 0x536f7274, // "Sort"
};

// Script n takes a save from version n to n + 1, so `count` is the version that they end at.
typedef struct Migrations {
    const char *const *scripts;
    int count;
} Migrations;

Migrations migrations_of_this_version(void);

// Runs those from `version` on, in one transaction. A save that was blank is given `seed`.
bool migrations_run(Database *store, Migrations migrations, int version, uint32_t seed,
                    Error *error);
