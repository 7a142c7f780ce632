#include "server/store/sqlite/migrations.h"

#include <assert.h>
#include <stdio.h>

// A released one is never edited.
static const char *const MIGRATIONS[] = {
    "CREATE TABLE world (seed INTEGER NOT NULL) STRICT;"
    "CREATE TABLE flags (map TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (map, name))"
    "  STRICT, WITHOUT ROWID;"
    "CREATE TABLE players (id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, name TEXT NOT NULL,"
    "  map TEXT NOT NULL, arrival_x REAL NOT NULL, arrival_y REAL NOT NULL,"
    "  facing_x REAL NOT NULL, facing_y REAL NOT NULL, shape INTEGER NOT NULL) STRICT;"
    "CREATE TABLE soldiers (player INTEGER NOT NULL REFERENCES players, number INTEGER NOT NULL,"
    "  weapon TEXT NOT NULL, x REAL NOT NULL, y REAL NOT NULL, wounds INTEGER NOT NULL,"
    "  holds_fire INTEGER NOT NULL, PRIMARY KEY (player, number)) STRICT, WITHOUT ROWID;"
    "CREATE TABLE items (player INTEGER NOT NULL REFERENCES players, item TEXT NOT NULL,"
    "  count INTEGER NOT NULL CHECK (count >= 0), PRIMARY KEY (player, item))"
    "  STRICT, WITHOUT ROWID;"
    "CREATE TABLE bans (key BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;",

    // Player 0 is the world.
    "CREATE TABLE notes (player INTEGER NOT NULL, name TEXT NOT NULL, number INTEGER NOT NULL,"
    "  text TEXT NOT NULL, PRIMARY KEY (player, name)) STRICT, WITHOUT ROWID;"
    "ALTER TABLE players ADD COLUMN bound_for TEXT;"
    "CREATE TABLE IF NOT EXISTS renames (old TEXT NOT NULL, new TEXT NOT NULL,"
    "  PRIMARY KEY (old, new)) STRICT, WITHOUT ROWID;",

    "ALTER TABLE players ADD COLUMN squad TEXT NOT NULL DEFAULT '{}';"
    "UPDATE players SET squad = json_object('at', json_array(arrival_x, arrival_y),"
    "  'facing', json_array(facing_x, facing_y), 'shape', shape, 'bound_for', bound_for,"
    "  'team', (SELECT text FROM notes WHERE player = id AND notes.name = '#team'),"
    "  'holding_fire', (SELECT sum((holds_fire != 0) << number) FROM soldiers WHERE player = id),"
    "  'soldiers', (SELECT json_group_array(json_array(x, y, weapon, wounds))"
    "    FROM (SELECT * FROM soldiers WHERE player = id ORDER BY number)));"
    "DELETE FROM notes WHERE name = '#team'; DROP TABLE soldiers;"
    "ALTER TABLE players DROP arrival_x; ALTER TABLE players DROP arrival_y;"
    "ALTER TABLE players DROP facing_x; ALTER TABLE players DROP facing_y;"
    "ALTER TABLE players DROP shape; ALTER TABLE players DROP bound_for;"
    "ALTER TABLE notes ADD COLUMN data TEXT NOT NULL DEFAULT '';"
    "CREATE TABLE map_parts (map TEXT NOT NULL, part TEXT NOT NULL, data TEXT NOT NULL,"
    "  PRIMARY KEY (map, part)) STRICT;",
};
static_assert(COUNT_OF(MIGRATIONS) == SAVE_VERSION, "each version has its migration");

Migrations migrations_of_this_version(void) {
    return (Migrations){MIGRATIONS, COUNT_OF(MIGRATIONS)};
}

bool migrations_run(Database *store, Migrations migrations, int version, uint32_t seed,
                    Error *error) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             SAVE_APPLICATION_ID, migrations.count);
    bool ok = database_exec(store, "BEGIN IMMEDIATE", error);
    for (int next = version; ok && next < migrations.count; next++) {
        ok = database_exec(store, migrations.scripts[next], error);
    }
    return ok &&
           (version > 0 || database_run(store, error, "INSERT INTO world VALUES (?)", "u", seed)) &&
           database_exec(store, stamp, error) && database_exec(store, "COMMIT", error);
}
