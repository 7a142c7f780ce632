// Acknowledgements of snapshots, which are nearly all that clients send. They come through the
// transport's inlets, and every thread reads them.
#pragma once

#include "server/host/feed.h"

// A packet that came that way and is not a seated player's acknowledgement.
typedef void Stray(void *context, const NetEvent *event);

typedef struct Acks {
    struct AckDesk *desks; // by inlet
    int count;
} Acks;

Acks acks_make(const Transport *transport);
void acks_free(Acks *acks);

// Once the threads are done, the caller is given each stray.
void acks_take(Acks *acks, Feeds *feeds, HostCore *core, Stray *on_stray, void *context);
