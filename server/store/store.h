// server/store: the save, in a file through SQLite or, shared by many servers, in PostgreSQL. The
// rest of the server knows only this: everything is read once, and changes are written in batches,
// each whole or not at all. `where` is a file's path or a postgresql:// URL.
#pragma once

#include "server/store/batch.h"

bool store_is_url(const char *where);

// `where` for a person to read, with no password in it.
Path store_describe(const char *where);

// Blots out any URL among a program's arguments that could hold one, since anyone can list them.
void store_hide_passwords(int argc, char **argv);

// Reads all of a save, which is made with `seed` if it does not exist. A file is held against other
// servers. NULL for one that is newer, corrupt, foreign or held, which is left as it was.
Store *store_open(const char *where, uint32_t seed, Saved *saved, Error *error);
void store_close(Store *store);

// Whether other servers may be using it. If so, enlist before anything else.
bool store_is_shared(const Store *store);

// Fails if servers with another world are running. The strings must outlive the Store.
bool store_register(Store *store, Registration *who, Error *error);

// Carries out, in the save and in `saved`, those of the world's renames that this save has not had
// yet. They are made all at once, so two may swap, and each only once: its old name may since have
// been given to something new.
bool store_rename(Store *store, const Atlas *atlas, Saved *saved, Error *error);

// Each returns once it is on the disk, and fails if a file has been moved, deleted or replaced.
// Only one thread at a time may use a Store. Failure means that nothing was written, unless a
// shared save's lease has run out meanwhile; then nobody knows.
bool store_write(Store *store, const Batch *batch, Error *error);
bool store_edit(Store *store, const Edit *edit, Error *error);

// What the operator should know about how it was opened, or NULL.
const char *store_warning(const Store *store);
const char *store_remark(const Store *store); // the same, where nothing is amiss

// If the save was deleted while open, writes what it held to a new name beside where it was.
// That is left empty if there was no need.
bool store_rescue(Store *store, Path *new_path, Error *error);

// Reads a save with no writing and no holding, so a server may be running. An older one is brought
// up to date in memory.
bool store_peek(const char *where, Saved *saved, Error *error);

// Moves a save to a new name beside it. That is left empty if there was no save.
bool store_set_aside(const char *where, Path *new_name, Error *error);

// All that one save holds, to a place where there is none.
bool store_copy(const char *from, const char *to, Error *error);

// Makes the save a copy of a backup, once that is seen to be sound. Sets any old one aside.
bool store_restore(const char *backup, const char *where, Path *old_name, Error *error);
