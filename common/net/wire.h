// What local.c talks over: a Unix socket, or on Windows a pipe that is named after its path.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"

typedef struct Wire {
    int socket;
    void *pipe;
    int patience_seconds;
} Wire;

typedef struct Exchange Exchange;

// Replaces one that nobody listens on, and nothing else. NULL on failure.
Exchange *exchange_open(const char *path, Error *error);
void exchange_close(Exchange *exchange);

// False if nobody is calling. The wire never waits.
bool exchange_accept(Exchange *exchange, Wire *wire);

// Whether the caller is this user, or runs the system.
bool wire_is_trusted(Wire wire);

// The caller's end, whose reads wait. A failure sets errno. Close it either way.
bool wire_dial(const char *path, int patience_seconds, Wire *wire);
void wire_close(Wire wire);

// As recv and send: the first gives zero at the end, and each -1 with errno, which may be EAGAIN.
int wire_read(Wire wire, uint8_t *bytes, int capacity);
int wire_write(Wire wire, Bytes bytes);

bool wire_is_cut(Wire wire);

// False if none can be written to after that long.
bool wires_wait_for_room(const Wire *wires, int count, int milliseconds);
