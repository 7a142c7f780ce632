#include "server/store/sqlite/renames.h"

#include "server/store/sqlite/commits.h"
#include "server/store/sqlite/reading.h"

// Every save is corrected at its first opening, and a row with no names says that it has been.
static const char BEGIN[] = "CREATE TEMP TABLE due (old TEXT PRIMARY KEY, new TEXT);"
                            "CREATE TEMP TABLE moved (map TEXT, name TEXT, key TEXT)";

static const char LIST[] = "INSERT OR IGNORE INTO due SELECT ?1, ?2 WHERE NOT EXISTS"
                           " (SELECT * FROM renames WHERE old = ?3 AND new = ?4)";

// A flag's own rename beats its map's.
static const char CARRY_OUT[] =
    "INSERT INTO moved SELECT map, name, coalesce(own.new, whole.new || '/' || name) FROM flags"
    "  LEFT JOIN due AS own ON own.old = map || '/' || name LEFT JOIN due AS whole ON whole.old = "
    "map"
    "  WHERE EXISTS (SELECT * FROM due) AND coalesce(own.new, whole.new) NOT NULL;"
    "DELETE FROM flags WHERE (map, name) IN (SELECT map, name FROM moved);"
    "INSERT OR IGNORE INTO flags SELECT substr(key, 1, instr(key, '/') - 1),"
    "  substr(key, instr(key, '/') + 1) FROM moved WHERE key != '';"
    "UPDATE players SET map = due.new FROM due WHERE due.old = players.map;"
    "INSERT OR IGNORE INTO renames SELECT * FROM due UNION SELECT '', '';"
    "DELETE FROM due; DELETE FROM moved";

static bool carry_out(Database *store, const Atlas *atlas, bool corrections, Error *error) {
    bool ok = true;
    for (const Rename *rename = atlas->renames;
         ok && rename != END_OF(atlas->renames, atlas->rename_count); rename++) {
        ok = rename->is_correction != corrections ||
             database_run(store, error, LIST, "tttt", rename->from, rename->to,
                          corrections ? "" : rename->from, corrections ? "" : rename->to);
    }
    return ok && database_exec(store, CARRY_OUT, error);
}

bool renames_carry_out(Database *store, const Atlas *atlas, Saved *saved, Error *error) {
    bool ok = commits_end(store,
                          commits_begin(store, error) && database_exec(store, BEGIN, error) &&
                              carry_out(store, atlas, true, error) &&
                              carry_out(store, atlas, false, error) &&
                              database_exec(store, "DROP TABLE due; DROP TABLE moved", error),
                          error);
    if (ok && atlas->rename_count > 0) {
        saved_free(saved);
        ok = reading_read_all(store, saved, error);
    }
    return ok;
}
