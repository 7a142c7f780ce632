// Acknowledgements of snapshots, which are nearly all that clients send. They come through the
// transport's inlets, and any thread may read them.
#pragma once

#include "server/host/feed/feed.h"

// A packet that came that way and is not a seated player's acknowledgement.
typedef void Stray(void *context, const NetEvent *event);

typedef struct Acks {
    struct AckDesk *desks; // by inlet
    int count;
    Feeds *feeds;
    HostCore *core;
} Acks;

Acks acks_make(Feeds *feeds, HostCore *core);
void acks_free(Acks *acks);

// Reading is done in one of two ways: by the caller, or as chores, while nothing else touches links
// or feeds. Either sets strays aside.
void acks_read(Acks *acks);
Chores acks_as_chores(Acks *acks);

// It must come before the transport is next polled, when a peer may become someone else.
void acks_pass_strays(Acks *acks, Stray *on_stray, void *context);
