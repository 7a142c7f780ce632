// What a script has yet to be told, oldest first.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Happening {
    int topic;
    int64_t number;  // that a hook must have too: a deal, a squad that has a menu, or else zero
    json_t *details; // released when it leaves the backlog
    bool is_its_own_doing;
    int squad;            // the player whose doing it is, or NO_SQUAD,
    uint32_t account;     // and who had that number then
    int depth;            // how many of the script's own functions led up to it
    int64_t since;        // the backlog's `spent` when it joined
    int64_t told, newest; // it is for the hooks after the first of these serials, up to the second
} Happening;

// Zeroed is empty.
typedef struct Backlog {
    Happening *all;
    int first, end, capacity;
    int64_t spent; // steps, by all that the script has ever run
} Backlog;

void backlog_free(Backlog *backlog);
void backlog_add(Backlog *backlog, Happening happening);

// NULL if it is empty. It is good until the next is added.
Happening *backlog_oldest(const Backlog *backlog);
void backlog_drop_oldest(Backlog *backlog);

// Whether it is so long, or so old, that the script will never catch up.
bool backlog_is_hopeless(const Backlog *backlog);
