// The keys that servers had when first met, as ssh keeps them: a line each, "HOST:PORT KEY".
#pragma once

#include "common/net/keys.h"

// A missing file knows no servers. A line for this server that cannot be read is an error, since
// passing over it would trust whoever answers.
bool known_servers_find(const char *path, const char *server, bool *found, PublicKey *key,
                        Error *error);
bool known_servers_add(const char *path, const char *server, const PublicKey *key, Error *error);
