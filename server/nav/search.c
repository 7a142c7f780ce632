// Jump point search (Harabor and Grastien), scanning 64 nodes at a time. Of all equally short paths
// it follows only the one that goes diagonally first, which can turn only just past a corner. So
// only those nodes, the jump points, ever enter the heap.
#include "server/nav/search.h"

#include "common/base/alloc.h"

#include <assert.h>
#include <string.h>

// 577/408 is the square root of 2 to within 2 parts in a million.
#define STRAIGHT_COST 408

enum {
    DIAGONAL_COST = 577
};
enum {
    HEAP_WORK = 4,
    HEAP_SLACK = 2, // past its last entry, so that each parent has four children
    NODES_A_BUCKET = 8,
    WIDEST_WINDOW = 1 << 20, // nodes; no map has as many
};

// Of a node that has been reached.
struct SearchRecord {
    Node node;
    int index; // of that, in the window
    uint32_t cost;
    int parent; // among the records
    int next;   // an earlier record of its bucket, or -1
};

static int node_count(const Search *search) {
    return search->width * search->height;
}

// Only jump points are ever reached, besides the two ends.
static int most_reached(const Search *search) {
    return int_min(node_count(search), search->jumps->point_count + 2);
}

static int index_of(const Search *search, Node node) {
    return (node.y - search->corner.y) * search->width + node.x - search->corner.x;
}

// A bucket may still hold what another search left there, which no record of this one bears out.
static int first_in_bucket(const Search *search, int index) {
    int first = search->buckets[(unsigned)index / NODES_A_BUCKET];
    return first < search->record_count && (search->records[first].index ^ index) < NODES_A_BUCKET
               ? first
               : -1;
}

// NULL if it has not been reached.
static inline SearchRecord *record_of(const Search *search, int index) {
    int at = first_in_bucket(search, index);
    while (at >= 0 && search->records[at].index != index) {
        at = search->records[at].next;
    }
    return at < 0 ? NULL : &search->records[at];
}

static SearchRecord *add_record(Search *search, Node node, int index) {
    assert(search->record_count < search->capacity);
    SearchRecord *record = &search->records[search->record_count];
    *record = (SearchRecord){node, index, .next = first_in_bucket(search, index)};
    search->buckets[(unsigned)index / NODES_A_BUCKET] = search->record_count++;
    return record;
}

static size_t block_size(const Search *search) {
    size_t most = (size_t)search->capacity;
    return (2 * most + HEAP_SLACK) * sizeof *search->open +
           most * (sizeof(SearchRecord) + sizeof(int)) +
           ((size_t)node_count(search) / NODES_A_BUCKET + 1) * sizeof(int);
}

static const uint8_t *ways_at(const Search *search, Node node) {
    return &search->jumps->ways[node.y * search->nav->free.width + node.x];
}

static uint32_t octile_cost(Node a, Node b) {
    int dx = abs(a.x - b.x);
    int dy = abs(a.y - b.y);
    return (uint32_t)(int_min(dx, dy) * DIAGONAL_COST + abs(dx - dy) * STRAIGHT_COST);
}

// Where the diagonal part of a jump ends and its straight part begins.
static Node elbow(Node from, Node to) {
    int diagonal = int_min(abs(to.x - from.x), abs(to.y - from.y));
    return (Node){from.x + diagonal * int_sign(to.x - from.x),
                  from.y + diagonal * int_sign(to.y - from.y)};
}

// A path stays within half its length of the point midway between its ends.
Search search_make(const Nav *nav, const Jumps *jumps, float longest) {
    int side = 4 + (int)float_min(longest / nav->step, WIDEST_WINDOW);
    Search search = {nav, jumps, int_min(side, nav->free.width), int_min(side, nav->free.height),
                     .capacity = 0};
    search.capacity = int_min(node_count(&search), most_reached(&search) * 5 / 4 + 1024);
    // One block, since the larger it is, the surer it is to be pages that cost nothing until used.
    search.open = alloc_zeroed(1, block_size(&search));
    search.records = (SearchRecord *)(search.open + 2 * (size_t)search.capacity + HEAP_SLACK);
    search.ties = (int *)(search.records + search.capacity);
    search.buckets = search.ties + search.capacity;
    static_assert(sizeof *search.corners <= sizeof *search.open,
                  "the corners take the heap's place");
    search.corners = (Node *)search.open;
    return search;
}

bool search_has_room(const Search *search) {
    return most_reached(search) <= search->capacity;
}

Search search_copy(const Search *search, bool is_under_way, float longest) {
    Search fresh = search_make(search->nav, search->jumps, longest);
    Search copy = *search;
    copy.open = fresh.open;
    copy.ties = fresh.ties;
    copy.records = fresh.records;
    copy.buckets = fresh.buckets;
    copy.corners = fresh.corners;
    if (is_under_way) {
        memcpy(copy.open, search->open, block_size(search));
    }
    return copy;
}

void search_free(Search *search) {
    free(search->open);
    *search = (Search){0};
}

static void heap_raise(uint64_t *heap, unsigned place, uint64_t entry) {
    for (; place > 0 && entry < heap[(place - 1) / 4]; place = (place - 1) / 4) {
        heap[place] = heap[(place - 1) / 4];
    }
    heap[place] = entry;
}

// The hole sinks to the bottom with no branch to guess, since the last entry seldom rises far.
static uint64_t heap_pop(uint64_t *heap, int *count) {
    uint64_t best = heap[0];
    size_t left = (size_t)-- * count;
    uint64_t last = heap[left];
    heap[left] = heap[left + 1] = heap[left + 2] = UINT64_MAX;
    size_t place = 0;
    for (size_t first = 1; first < left; first = 4 * place + 1) {
        size_t a = first + (heap[first + 1] < heap[first]);
        size_t b = first + 2 + (heap[first + 3] < heap[first + 2]);
        uint64_t of_a = heap[first + 1] < heap[first] ? heap[first + 1] : heap[first];
        uint64_t of_b = heap[first + 3] < heap[first + 2] ? heap[first + 3] : heap[first + 2];
        heap[place] = of_b < of_a ? of_b : of_a;
        place = a + ((b - a) & -(size_t)(of_b < of_a));
    }
    heap_raise(heap, (unsigned)place, last);
    return best;
}

// A node that is reached again by a shorter way gets a new entry, and the old one is left to lie.
// NULL for such a one.
static const SearchRecord *record_if_current(const Search *search, uint64_t entry) {
    const SearchRecord *record = record_of(search, (int)(uint32_t)entry);
    uint32_t total = record->cost + octile_cost(record->node, search->goal);
    return total == entry >> 32 ? record : NULL;
}

static void drop_old_entries(Search *search) {
    int count = search->open_count;
    search->open_count = 0;
    for (int i = 0; i < count; i++) {
        if (record_if_current(search, search->open[i])) {
            heap_raise(search->open, (unsigned)search->open_count++, search->open[i]);
        }
    }
}

static bool crosses_barrier(const Search *search, Vec2 from, Vec2 to) {
    for (int i = 0; i < search->limits.barrier_count; i++) {
        const Barrier *barrier = &search->limits.barriers[i];
        if (segments_within(barrier->from, barrier->to, from, to, 0)) {
            return true;
        }
    }
    return false;
}

bool search_is_barred(const Search *search, Vec2 from, Vec2 to) {
    return crosses_barrier(search, from, to) ||
           locks_in_the_way(search->nav, &search->limits.keys, from, to) != NO_LOCK;
}

static bool jump_is_barred(const Search *search, Node from, Node to) {
    Vec2 bend = nav_node_position(search->nav, elbow(from, to));
    return crosses_barrier(search, nav_node_position(search->nav, from), bend) ||
           crosses_barrier(search, bend, nav_node_position(search->nav, to));
}

static bool is_locked_at(const Search *search, Node node) {
    Vec2 at = nav_node_position(search->nav, node);
    return locks_in_the_way(search->nav, &search->limits.keys, at, at) != NO_LOCK;
}

static void reach(Search *search, Node node, int parent, uint32_t cost) {
    uint32_t total = cost + octile_cost(node, search->goal);
    if (total > search->dearest) {
        return;
    }
    int index = index_of(search, node);
    SearchRecord *record = record_of(search, index);
    if ((record && cost >= record->cost) ||
        (nav_is_near_lock(search->nav, node) && search->record_count > 0 &&
         record != &search->records[parent] && is_locked_at(search, node)) ||
        (search->limits.barrier_count > 0 &&
         jump_is_barred(search, search->record_count > 0 ? search->records[parent].node : node,
                        node))) {
        return;
    }
    record = record ? record : add_record(search, node, index);
    record->cost = cost;
    record->parent = parent;
    search->work += HEAP_WORK;
    if (total == search->best_total) {
        search->ties[search->tie_count++] = (int)(record - search->records);
        return;
    }
    if (search->open_count == 2 * search->capacity) {
        drop_old_entries(search);
    }
    heap_raise(search->open, (unsigned)search->open_count++,
               (uint64_t)total << 32 | (uint64_t)index);
}

// The node to expand next, or NULL.
static const SearchRecord *take_best(Search *search) {
    if (search->tie_count > 0) {
        return &search->records[search->ties[--search->tie_count]];
    }
    while (search->open_count > 0) {
        uint64_t entry = heap_pop(search->open, &search->open_count);
        const SearchRecord *record = record_if_current(search, entry);
        if (record) {
            search->best_total = (uint32_t)(entry >> 32);
            return record;
        }
    }
    return NULL;
}

// The first column past `from` that is blocked, or where a side has just opened.
static inline int scan(const BitGrid runs[2], Node from, int step, int *work) {
    for (int x = step > 0 ? from.x + 1 : from.x - 64;; x += 64 * step) {
        uint64_t stops = ~bitgrid_window(&runs[step > 0], x, from.y);
        ++*work;
        if (stops) {
            return step > 0 ? x + __builtin_ctzll(stops) : x + 63 - __builtin_clzll(stops);
        }
    }
}

// Where a jump along a row ends. The goal ends one too.
static inline Node jump_along_row(const BitGrid runs[2], Node from, int step, Node goal,
                                  int *work) {
    int stop = scan(runs, from, step, work);
    bool meets_goal =
        goal.y == from.y && (goal.x - from.x) * step > 0 && (stop - goal.x) * step >= 0;
    return meets_goal ? goal : (Node){stop, from.y};
}

static Node transposed(Node node) {
    return (Node){node.y, node.x};
}

// Most jumps end at a wall, and are not worth making unless they might pass the goal.
static inline __attribute__((always_inline)) void
jump_straight(Search *search, Node from, Node step, int parent, uint32_t cost) {
    unsigned ways = *ways_at(search, from);
    bool finds_point = ways & way_straight(step.y != 0, step.x + step.y);
    if (!finds_point && (step.x ? from.y != search->goal.y : from.x != search->goal.x)) {
        return;
    }
    Node to =
        step.x ? jump_along_row(search->jumps->runs[0], from, step.x, search->goal, &search->work)
               : transposed(jump_along_row(search->jumps->runs[1], transposed(from), step.y,
                                           transposed(search->goal), &search->work));
    if (finds_point || nav_is_free(search->nav, to)) {
        reach(search, to, parent, cost + octile_cost(from, to));
    }
}

static bool free_beside(const Search *search, Node node, int dx, int dy) {
    return nav_is_free(search->nav, (Node){node.x + dx, node.y + dy});
}

static void jump_diagonally(Search *search, Node at, Node step, int parent, uint32_t cost) {
    const uint8_t *ways = ways_at(search, at);
    unsigned turns = way_straight(0, step.x) | way_straight(1, step.y);
    while ((*ways & way_diagonal(step.x, step.y)) && cost <= search->dearest) {
        at = (Node){at.x + step.x, at.y + step.y};
        ways = ways_at(search, at);
        cost += DIAGONAL_COST;
        search->work++;
        if (!(*ways & turns) && at.x != search->goal.x && at.y != search->goal.y) {
            continue;
        }
        if (at.x == search->goal.x && at.y == search->goal.y) {
            reach(search, at, parent, cost);
            return;
        }
        jump_straight(search, at, (Node){step.x, 0}, parent, cost);
        jump_straight(search, at, (Node){0, step.y}, parent, cost);
    }
}

// No diagonal step is made there, so any turn may be needed.
static bool is_beside_lock(const Nav *nav, Node node) {
    bool is = false;
    for (int i = 0; nav->locks.count > 0 && i < 9; i++) {
        is |= nav_is_near_lock(nav, (Node){node.x + i % 3 - 1, node.y + i / 3 - 1});
    }
    return is;
}

static void expand(Search *search, int number) {
    SearchRecord record = search->records[number];
    Node at = record.node;
    Node bend = elbow(search->records[record.parent].node, at);
    Node ahead = {int_sign(at.x - bend.x), int_sign(at.y - bend.y)};
    jump_straight(search, at, ahead, number, record.cost);
    for (int hand = -1; hand <= 1; hand += 2) {
        Node side = {ahead.y * hand, ahead.x * hand};
        if (free_beside(search, at, side.x, side.y) &&
            !free_beside(search, at, side.x - ahead.x, side.y - ahead.y)) {
            jump_straight(search, at, side, number, record.cost);
            jump_diagonally(search, at, (Node){ahead.x + side.x, ahead.y + side.y}, number,
                            record.cost);
        }
    }
}

static void expand_all_ways(Search *search, int number) {
    SearchRecord record = search->records[number];
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (dx && dy) {
                jump_diagonally(search, record.node, (Node){dx, dy}, number, record.cost);
            } else if (dx || dy) {
                jump_straight(search, record.node, (Node){dx, dy}, number, record.cost);
            }
        }
    }
}

static int window_start(int a, int b, int window, int whole) {
    return int_clamp((a + b - window) / 2, 0, whole - window);
}

void search_begin(Search *search, Node start, Node goal, SearchLimits limits) {
    search->record_count = 0;
    const Nav *nav = search->nav;
    float dearest = float_max(0, limits.longest / nav->step * STRAIGHT_COST);
    search->dearest = dearest < (float)INT32_MAX ? (uint32_t)dearest : UINT32_MAX;
    search->limits = limits;
    search->corner = (Node){window_start(start.x, goal.x, search->width, nav->free.width),
                            window_start(start.y, goal.y, search->height, nav->free.height)};
    search->goal = goal;
    search->open_count = search->tie_count = search->corner_count = 0;
    search->best_total = octile_cost(start, goal);
    reach(search, start, 0, 0); // the first record is its own parent
}

static void add_corner(Search *search, Node node) {
    int last = search->corner_count - 1;
    if (last < 0 || search->corners[last].x != node.x || search->corners[last].y != node.y) {
        search->corners[search->corner_count++] = node;
    }
}

static void trace_path(Search *search, const SearchRecord *record) {
    add_corner(search, record->node);
    for (; record != search->records; record = &search->records[record->parent]) {
        add_corner(search, elbow(search->records[record->parent].node, record->node));
        add_corner(search, search->records[record->parent].node);
    }
    for (int low = 0, high = search->corner_count - 1; low < high; low++, high--) {
        Node swapped = search->corners[low];
        search->corners[low] = search->corners[high];
        search->corners[high] = swapped;
    }
}

SearchStatus search_continue(Search *search, int *budget) {
    while (*budget > 0) {
        const SearchRecord *best = take_best(search);
        if (!best) {
            return SEARCH_FAILED;
        }
        if (best->index == index_of(search, search->goal)) {
            trace_path(search, best);
            return SEARCH_FOUND;
        }
        int number = (int)(best - search->records);
        if (number == 0 || is_beside_lock(search->nav, best->node)) {
            expand_all_ways(search, number);
        } else {
            expand(search, number);
        }
        *budget -= search->work + HEAP_WORK;
        search->work = 0;
    }
    return SEARCH_RUNNING;
}

double search_length(const Search *search) {
    double length = 0;
    for (int i = 1; i < search->corner_count; i++) {
        double dx = search->corners[i].x - search->corners[i - 1].x;
        double dy = search->corners[i].y - search->corners[i - 1].y;
        length += sqrt(dx * dx + dy * dy);
    }
    return length * search->nav->step;
}

// The path's node of that number, from 0; or its last.
static Node nth_node(const Search *search, int steps) {
    for (int i = 1; i < search->corner_count; i++) {
        Node from = search->corners[i - 1];
        Node span = {search->corners[i].x - from.x, search->corners[i].y - from.y};
        int length = int_max(abs(span.x), abs(span.y));
        if (steps <= length) {
            return (Node){from.x + steps * int_sign(span.x), from.y + steps * int_sign(span.y)};
        }
        steps -= length;
    }
    return search->goal;
}

// Every node near a lock is one of the path's corners.
int search_find_lock(const Search *search, const Keys *keys, float back, Node *stop) {
    for (int i = 1, steps = 0; i < search->corner_count; i++) {
        Node node = search->corners[i];
        Vec2 at = nav_node_position(search->nav, node);
        int lock = locks_in_the_way(search->nav, keys, at, at);
        steps +=
            int_max(abs(node.x - search->corners[i - 1].x), abs(node.y - search->corners[i - 1].y));
        if (lock != NO_LOCK) {
            *stop = nth_node(search, int_max(0, steps - ceil_to_int(back / search->nav->step)));
            return lock;
        }
    }
    return NO_LOCK;
}
