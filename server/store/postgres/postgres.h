// A save in PostgreSQL, which many servers share. All use of libpq is in this folder.
//
// Each line uses only those below it:
//   postgres            the back end
//   turn                one batch and its exchange
//   routing, changes    who goes to which server; places, deeds, edits and renames
//   whole               reading or making all of a save
//   broadcast_table     what every server must hear of
//   lease               the transaction that checks the epoch, and finds out a lost answer
//   tables              the schema
//   sql                 a connection
#pragma once

#include "server/store/backend.h"

// In a build without libpq, everything that it is asked fails and says so.
const Backend *postgres_backend(void);
