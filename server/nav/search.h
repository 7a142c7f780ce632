// Shortest 8-connected paths on a Nav's lattice, with no corner cutting. A search can be left when
// its budget runs out and taken up again, so that no tick does more than a set amount of work.
#pragma once

#include "server/nav/jumps.h"
#include "server/nav/locks.h"
#include "server/nav/nav.h"

typedef enum SearchStatus {
    SEARCH_RUNNING,
    SEARCH_FOUND,
    SEARCH_FAILED,
} SearchStatus;

typedef struct SearchRecord SearchRecord;

// A line that paths may not cross. It must reach from wall to wall: the search knows no corners
// but the map's, so it might find no way round a loose end.
typedef struct Barrier {
    Vec2 from, to;
} Barrier;

typedef struct SearchLimits {
    float longest;           // no longer path is looked for
    const Barrier *barriers; // they must outlive the search
    int barrier_count;
    Keys keys;
} SearchLimits;

#define NO_LIMITS ((SearchLimits){.longest = INFINITY})

typedef struct Search {
    const Nav *nav;     // not owned
    const Jumps *jumps; // of its free nodes; not owned
    int width, height;  // of the window of nodes that it has room for
    int capacity;       // of nodes that it can reach
    Node corner;        // where that window lies just now
    SearchLimits limits;
    uint32_t dearest; // the cost of the longest path allowed
    Node goal;
    int work;              // done since it was last counted
    SearchRecord *records; // in the order that they were reached
    int record_count;
    int *buckets;   // the last record of each few nodes, so that memory follows what is reached
    uint64_t *open; // a 4-way heap: the least that a path through a node can cost, over its index
    int open_count;
    uint32_t best_total;  // nodes whose total is as low as this skip the heap,
    int *ties, tie_count; // and their records go on this stack

    // Once found: the start, each turn and the goal. Each is straight or diagonal from the last.
    Node *corners;
    int corner_count;
} Search;

// Reserves room for the worst case of paths up to `longest`, which may be INFINITY, so that
// searching never allocates. Release with search_free.
Search search_make(const Nav *nav, const Jumps *jumps, float longest);
void search_free(Search *search);

// A search that is not under way has nothing worth copying, and its room may be large.
Search search_copy(const Search *search, bool is_under_way, float longest);
// False once the map has changed so much that it must be made again.
bool search_has_room(const Search *search);

// Both nodes must be free, and the limit no longer than the search was made for.
void search_begin(Search *search, Node start, Node goal, SearchLimits limits);

bool search_is_barred(const Search *search, Vec2 from, Vec2 to);

// Works until done or until `*budget` is spent, and takes the work done off it. A unit is about
// one jump. It may overspend by one node's successors.
SearchStatus search_continue(Search *search, int *budget);

// The first lock on the path found that those keys do not open, or NO_LOCK. If there is one, `stop`
// becomes the node that comes `back` units before it.
int search_find_lock(const Search *search, const Keys *keys, float back, Node *stop);

// Of the path found, in units.
double search_length(const Search *search);
