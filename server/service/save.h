// Finding and opening sortie-server's save.
#pragma once

#include "common/net/invitation.h"
#include "common/net/keys.h"
#include "common/os/path.h"
#include "server/host/desc.h"
#include "server/service/settings.h"

// Must outlive the Store.
typedef struct ServerSave {
    Saved saved;
    AddressText address;
    PageUrl page;
    Path preferred_maps;
} ServerSave;

// What the server is by the time that it opens its save.
typedef struct SaveUser {
    const char *shipped; // its world's name, if that is one of those
    const Reach *reach;
    KeyPair *identity; // a shared save replaces it with its own
} SaveUser;

// Where the save of a world is kept, unless the settings name one.
bool usual_save_find(const HostDesc *host, const char *shipped, bool is_new_game, Path *path,
                     Error *error);

// Both use the store, and the world, of `settings->host`.
bool server_save_open(ServerSave *save, ServerSettings *settings, const SaveUser *user,
                      Error *error);
bool server_save_close(ServerSave *save, const ServerSettings *settings);
