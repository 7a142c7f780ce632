// The save's tables, which are in the schema `sortie`.
#pragma once

#include "server/store/postgres/sql.h"

// Whatever more than one server could change is changed under this lock, which a transaction takes
// before any other. So such changes cannot deadlock, and their broadcasts are in order of commit.
#define TAKE_THE_LOCK "SELECT pg_advisory_xact_lock(x'536f7274'::int)"

// The rest need a transaction. A database with no save has version 0; a newer save is refused.
bool tables_read_version(Sql *sql, int *version, Error *error);

// Under the lock. A save that was blank is given `seed`.
bool tables_migrate(Sql *sql, int version, uint32_t seed, Error *error);
