// Shortest 8-connected paths on a Nav's lattice, with no corner cutting. A search can be left when
// its budget runs out and taken up again, so that no tick does more than a set amount of work.
#pragma once

#include "server/nav/jumps.h"
#include "server/nav/nav.h"

typedef enum SearchStatus {
    SEARCH_RUNNING,
    SEARCH_FOUND,
    SEARCH_FAILED,
} SearchStatus;

typedef struct SearchRecord SearchRecord;

typedef struct Search {
    const Nav *nav; // not owned
    Jumps jumps;
    Node goal;
    uint32_t serial; // marks the records of this search, so that none need clearing
    int work;        // done since it was last counted
    SearchRecord *records;
    uint64_t *open; // a binary heap: the least that a path through a node can cost, over its index
    int open_count;
    uint32_t best_total;  // nodes whose total is as low as this skip the heap,
    int *ties, tie_count; // and go on this stack

    // Once found: the start, each turn and the goal. Each is straight or diagonal from the last.
    Node *corners;
    int corner_count;
} Search;

// Reserves room for the worst case, so that searching never allocates. Release with search_free.
Search search_make(const Nav *nav);
void search_free(Search *search);

// Both nodes must be free.
void search_begin(Search *search, Node start, Node goal);

// Works until done or until `*budget` is spent, and takes the work done off it. A unit is about
// one jump. It may overspend by one node's successors.
SearchStatus search_continue(Search *search, int *budget);

// Of the path found, in units.
double search_length(const Search *search);
