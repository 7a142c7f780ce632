// The hostiles. Each post has a flag of its own, so that those who fall stay down.
#pragma once

#include "server/generator/town.h"

typedef struct Post {
    TownLabel flag;
    Vec2 at;
} Post;

Post garrison_guard(Town *town, Chamber *room, Duty duty);

// In the rooms that have none yet, up to `count` of them, nearest the way in first. Returns how
// many.
int garrison_guard_storey(Town *town, Storey *storey, int count, Post *posts);

// They come from one end of the street once `call` is set, and make for `to`.
Post garrison_reserve(Town *town, const char *call, Cell from, Vec2 to);

// Patrols, lookouts, and the reserve that an alarm calls.
void garrison_watch_street(Town *town);
