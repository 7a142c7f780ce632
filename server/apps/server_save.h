// Finding and opening sortie-server's save.
#pragma once

#include "common/net/keys.h"
#include "common/os/path.h"
#include "server/apps/server_settings.h"
#include "server/host/desc.h"

// Which save in the data folder is a world's, when none is given.

// A shipped world's is known by its name. Any other has a label beside its save that says where the
// world was, and what it was like; so two of one name have a save each, and one that is moved is
// found again. If that cannot be told for sure it fails, unless the game is to be new.
bool usual_save_find(const HostDesc *host, const char *shipped, bool is_new_game, Path *path,
                     Error *error);

// Must outlive the Store.
typedef struct ServerSave {
    Saved saved;
    AddressText address;
    Path preferred_maps;
} ServerSave;

// What the server is by the time that it opens its save.
typedef struct SaveUser {
    const char *shipped; // its world's name, if that is one of those
    Address bound;
    KeyPair *identity; // a shared save replaces it with its own
} SaveUser;

// Both use the store, and the world, of `settings->host`.
bool server_save_open(ServerSave *save, ServerSettings *settings, const SaveUser *user,
                      Error *error);
bool server_save_close(ServerSave *save, const ServerSettings *settings);
