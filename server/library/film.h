// Recording a Sandbox as the server records its game.
#pragma once

#include "server/runner/sandbox.h"

typedef struct Film Film;

// It overhears the sandbox from that one's next fresh start. NULL on failure.
Film *film_start(const char *path, Sandbox *sandbox, Error *error);
void film_add_tick(Film *film); // after each step

// Frees it. False if any of it could not be written. NULL is none.
bool film_finish(Film *film, Error *error);
