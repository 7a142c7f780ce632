#include "server/store/postgres/tables.h"

// Script n takes a save from version n to n + 1. A released one is never edited.
static const char *const MIGRATIONS[] = {
    "CREATE DOMAIN word AS text COLLATE \"C\";"
    "CREATE DOMAIN key AS bytea CHECK (length(VALUE) = 32);"

    // The game. Player 0, in the notes, is the world.
    "CREATE TABLE world (version int NOT NULL, seed bigint NOT NULL, secret key);"
    "CREATE TABLE flags (name word PRIMARY KEY);"
    "CREATE TABLE players (id int PRIMARY KEY, key key NOT NULL UNIQUE, name word NOT NULL,"
    "  map word NOT NULL DEFAULT '', squad json) WITH (fillfactor = 50);"
    "CREATE INDEX ON players (lower(name));"
    "CREATE TABLE items (player int REFERENCES players, item word,"
    "  count bigint NOT NULL CHECK (count >= 0), PRIMARY KEY (player, item));"
    "CREATE TABLE notes (player int, name word, number int NOT NULL, text word NOT NULL,"
    "  PRIMARY KEY (player, name));"
    "CREATE TABLE bans (key key PRIMARY KEY);"
    "CREATE TABLE renames (old word, new word, PRIMARY KEY (old, new));"

    // The servers that are playing it.
    "CREATE TABLE servers (epoch bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,"
    "  address word NOT NULL, prefers text[] NOT NULL, world bigint NOT NULL,"
    "  renewed timestamptz NOT NULL, turn bigint NOT NULL DEFAULT 0, heard bigint NOT NULL,"
    "  players int NOT NULL DEFAULT 0, is_stopping bool NOT NULL DEFAULT false)"
    "  WITH (fillfactor = 10);"
    "CREATE VIEW ready AS SELECT * FROM servers"
    "  WHERE NOT is_stopping AND renewed > clock_timestamp() - interval '2.5 s';"
    "CREATE TABLE maps (name word PRIMARY KEY,"
    "  epoch bigint NOT NULL REFERENCES servers ON DELETE CASCADE);"
    "CREATE INDEX ON maps (epoch);"
    "CREATE TABLE holds (key key PRIMARY KEY, player int UNIQUE REFERENCES players,"
    "  epoch bigint NOT NULL REFERENCES servers ON DELETE CASCADE,"
    "  presence int NOT NULL DEFAULT 0, team int, name word, map word);"
    "CREATE INDEX ON holds (epoch);"
    "CREATE TABLE passes (key key PRIMARY KEY, map word NOT NULL, squad json NOT NULL,"
    "  at timestamptz NOT NULL DEFAULT now());"
    "CREATE TABLE news (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, kind int NOT NULL,"
    "  epoch bigint, key key, number int, team int, name word, text word,"
    "  at timestamptz NOT NULL DEFAULT now());",

    "UPDATE players SET squad = (coalesce(squad::jsonb, '{}') || jsonb_build_object('team', text))"
    "  ::json FROM notes WHERE player = id AND notes.name = '#team';"
    "DELETE FROM notes WHERE name = '#team';"
    "ALTER TABLE servers ADD page word NOT NULL DEFAULT '';"
    "ALTER TABLE notes ADD COLUMN data text NOT NULL DEFAULT '';"
    "ALTER TABLE news ADD COLUMN data text;"
    "CREATE INDEX ON items (item);"
    "CREATE TABLE map_parts (map word, part word, data text NOT NULL, PRIMARY KEY (map, part))"
    "  WITH (fillfactor = 50);",
};

bool tables_read_version(Sql *sql, int *version, Error *error) {
    *version = 0;
    if (!sql_exec(sql, "SELECT FROM pg_tables WHERE (schemaname, tablename) = ('sortie', 'world')",
                  error)) {
        return false;
    }
    if (sql_rows(sql) == 0) {
        return true;
    }
    if (!sql_exec(sql, "SELECT version FROM world", error)) {
        return false;
    }
    *version = (int)sql_number(sql, 0, 0);
    return (*version > 0 && *version <= COUNT_OF(MIGRATIONS)) ||
           FAIL(error,
                "the save is from a newer Sortie: it has version %d, and this one reads up to %d",
                *version, COUNT_OF(MIGRATIONS));
}

// In any other encoding, some names could not be saved.
static bool check_encoding(Sql *sql, Error *error) {
    return sql_exec(sql, "SELECT getdatabaseencoding() IN ('UTF8', 'SQL_ASCII')", error) &&
           (sql_is_true(sql, 0, 0) || FAIL(error, "the database's encoding must be UTF8"));
}

// Even with IF NOT EXISTS, making it takes a privilege that the schema's owner may lack.
static bool make_schema(Sql *sql, Error *error) {
    return sql_exec(sql, "SELECT FROM pg_namespace WHERE nspname = 'sortie'", error) &&
           (sql_rows(sql) > 0 || sql_exec(sql, "CREATE SCHEMA sortie", error));
}

// Players know a world by its key, so a new game has that of the last one to be set aside.
static bool inherit_key(Sql *sql, Error *error) {
    Path statement;
    return sql_exec(sql,
                    "SELECT oid::regclass FROM pg_class WHERE relname = 'world'"
                    " AND relnamespace::regnamespace::text ~ '^sortie_old[0-9]+$'"
                    " AND has_table_privilege(oid, 'SELECT') ORDER BY oid DESC LIMIT 1",
                    error) &&
           (sql_rows(sql) == 0 ||
            (path_format(&statement, error, "UPDATE world SET secret = (SELECT secret FROM %s)",
                         sql_text(sql, 0, 0)) &&
             sql_exec(sql, statement.text, error)));
}

bool tables_migrate(Sql *sql, int version, uint32_t seed, Error *error) {
    bool ok = version > 0 || (check_encoding(sql, error) && make_schema(sql, error));
    for (int next = version; ok && next < COUNT_OF(MIGRATIONS); next++) {
        ok = sql_exec(sql, MIGRATIONS[next], error) &&
             (next > 0 || (sql_run(sql, error, "INSERT INTO world VALUES (0, $1)", "u", seed) &&
                           inherit_key(sql, error))) &&
             sql_run(sql, error, "UPDATE world SET version = $1", "i", next + 1);
    }
    return ok;
}
