// Jump point search (Harabor and Grastien), scanning 64 nodes at a time. Of all equally short paths
// it follows only the one that goes diagonally first, which can turn only just past a corner. So
// only those nodes, the jump points, ever enter the heap.
#include "server/nav/search.h"

#include "common/base/alloc.h"

#include <string.h>

// 577/408 is the square root of 2 to within 2 parts in a million.
enum {
    STRAIGHT_COST = 408,
    DIAGONAL_COST = 577
};
enum {
    CLOSED = -1,
    NO_JUMP = -1,
    HEAP_WORK = 4
};

struct SearchRecord {
    uint32_t serial, cost;
    int parent;
    int place; // in the heap, or CLOSED
};

struct SearchEntry {
    uint64_t key;
    int node;
};

static int node_count(const Search *search) {
    return search->nav->free.width * search->nav->free.height;
}

static int index_of(const Search *search, Node node) {
    return node.y * search->nav->free.width + node.x;
}

static Node node_of(const Search *search, int index) {
    return (Node){index % search->nav->free.width, index / search->nav->free.width};
}

static uint32_t octile_cost(Node a, Node b) {
    int dx = abs(a.x - b.x);
    int dy = abs(a.y - b.y);
    return (uint32_t)(int_min(dx, dy) * DIAGONAL_COST + abs(dx - dy) * STRAIGHT_COST);
}

Search search_make(const Nav *nav) {
    Search search = {.nav = nav};
    search.records = ALLOC(SearchRecord, node_count(&search));
    search.open = ALLOC(SearchEntry, node_count(&search));
    search.corners = ALLOC(Node, node_count(&search));
    return search;
}

void search_free(Search *search) {
    free(search->records);
    free(search->open);
    free(search->corners);
    *search = (Search){0};
}

static void heap_put(Search *search, int place, SearchEntry entry) {
    search->open[place] = entry;
    search->records[entry.node].place = place;
}

static void heap_raise(Search *search, int place, SearchEntry entry) {
    for (; place > 0 && entry.key < search->open[(place - 1) / 2].key; place = (place - 1) / 2) {
        heap_put(search, place, search->open[(place - 1) / 2]);
    }
    heap_put(search, place, entry);
}

static int heap_pop(Search *search) {
    int best = search->open[0].node;
    int count = --search->open_count;
    int place = 0;
    for (int child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && search->open[child + 1].key < search->open[child].key;
        heap_put(search, place, search->open[child]);
    }
    heap_raise(search, place, search->open[count]);
    search->records[best].place = CLOSED;
    return best;
}

static void reach(Search *search, Node node, int parent, uint32_t cost) {
    int index = index_of(search, node);
    SearchRecord *record = &search->records[index];
    bool known = record->serial == search->serial;
    if (known && cost >= record->cost) {
        return;
    }
    int place = known && record->place != CLOSED ? record->place : search->open_count++;
    *record = (SearchRecord){search->serial, cost, parent, place};
    // Among equal totals, the one nearest the goal goes first.
    uint32_t to_go = octile_cost(node, search->goal);
    heap_raise(search, place, (SearchEntry){(uint64_t)(cost + to_go) << 32 | to_go, index});
    search->work += HEAP_WORK;
}

// Each scan runs along a row to the first column that is blocked, or where a side has just opened.
static int scan_right(const BitGrid *grid, int x, int y, int *work) {
    for (x++;; x += 64, ++*work) {
        uint64_t stops = ~bitgrid_window(grid, x, y) |
                         (bitgrid_window(grid, x, y - 1) & ~bitgrid_window(grid, x - 1, y - 1)) |
                         (bitgrid_window(grid, x, y + 1) & ~bitgrid_window(grid, x - 1, y + 1));
        if (stops) {
            return x + __builtin_ctzll(stops);
        }
    }
}

static int scan_left(const BitGrid *grid, int x, int y, int *work) {
    for (x -= 64;; x -= 64, ++*work) {
        uint64_t stops = ~bitgrid_window(grid, x, y) |
                         (bitgrid_window(grid, x, y - 1) & ~bitgrid_window(grid, x + 1, y - 1)) |
                         (bitgrid_window(grid, x, y + 1) & ~bitgrid_window(grid, x + 1, y + 1));
        if (stops) {
            return x + 63 - __builtin_clzll(stops);
        }
    }
}

// The column of the next jump point along a row, or NO_JUMP. The goal counts as one.
static int jump_along_row(const BitGrid *grid, Node from, int step, Node goal, int *work) {
    ++*work;
    int stop =
        step > 0 ? scan_right(grid, from.x, from.y, work) : scan_left(grid, from.x, from.y, work);
    if (goal.y == from.y && (goal.x - from.x) * step > 0 && (stop - goal.x) * step >= 0) {
        return goal.x;
    }
    return bitgrid_get(grid, stop, from.y) ? stop : NO_JUMP;
}

static Node transposed(Node node) {
    return (Node){node.y, node.x};
}

static void jump_straight(Search *search, Node from, Node step, int parent, uint32_t cost) {
    const Nav *nav = search->nav;
    Node to = from;
    if (step.x) {
        to.x = jump_along_row(&nav->free, from, step.x, search->goal, &search->work);
    } else {
        to.y = jump_along_row(&nav->free_transposed, transposed(from), step.y,
                              transposed(search->goal), &search->work);
    }
    if (to.x != NO_JUMP && to.y != NO_JUMP) {
        reach(search, to, parent, cost + octile_cost(from, to));
    }
}

static bool free_beside(const Search *search, Node node, int dx, int dy) {
    return nav_is_free(search->nav, (Node){node.x + dx, node.y + dy});
}

static void jump_diagonally(Search *search, Node at, Node step, int parent, uint32_t cost) {
    while (free_beside(search, at, step.x, 0) && free_beside(search, at, 0, step.y) &&
           free_beside(search, at, step.x, step.y)) {
        at = (Node){at.x + step.x, at.y + step.y};
        cost += DIAGONAL_COST;
        if (at.x == search->goal.x && at.y == search->goal.y) {
            reach(search, at, parent, cost);
            return;
        }
        jump_straight(search, at, (Node){step.x, 0}, parent, cost);
        jump_straight(search, at, (Node){0, step.y}, parent, cost);
    }
}

// Where the diagonal part of a jump ends and its straight part begins.
static Node elbow(Node from, Node to) {
    int diagonal = int_min(abs(to.x - from.x), abs(to.y - from.y));
    return (Node){from.x + diagonal * int_sign(to.x - from.x),
                  from.y + diagonal * int_sign(to.y - from.y)};
}

static void expand(Search *search, int index) {
    SearchRecord record = search->records[index];
    Node at = node_of(search, index);
    Node bend = elbow(node_of(search, record.parent), at);
    Node ahead = {int_sign(at.x - bend.x), int_sign(at.y - bend.y)};
    jump_straight(search, at, ahead, index, record.cost);
    for (int hand = -1; hand <= 1; hand += 2) {
        Node side = {ahead.y * hand, ahead.x * hand};
        if (free_beside(search, at, side.x, side.y) &&
            !free_beside(search, at, side.x - ahead.x, side.y - ahead.y)) {
            jump_straight(search, at, side, index, record.cost);
            jump_diagonally(search, at, (Node){ahead.x + side.x, ahead.y + side.y}, index,
                            record.cost);
        }
    }
}

static void expand_start(Search *search, int index) {
    Node start = node_of(search, index);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (dx && dy) {
                jump_diagonally(search, start, (Node){dx, dy}, index, 0);
            } else if (dx || dy) {
                jump_straight(search, start, (Node){dx, dy}, index, 0);
            }
        }
    }
}

void search_begin(Search *search, Node start, Node goal) {
    if (++search->serial == 0) {
        memset(search->records, 0, (size_t)node_count(search) * sizeof *search->records);
        search->serial = 1;
    }
    search->goal = goal;
    search->open_count = 0;
    search->corner_count = 0;
    reach(search, start, index_of(search, start), 0); // the start is its own parent
}

static void add_corner(Search *search, Node node) {
    int last = search->corner_count - 1;
    if (last < 0 || search->corners[last].x != node.x || search->corners[last].y != node.y) {
        search->corners[search->corner_count++] = node;
    }
}

static void trace_path(Search *search, int index) {
    add_corner(search, node_of(search, index));
    for (int parent; (parent = search->records[index].parent) != index; index = parent) {
        add_corner(search, elbow(node_of(search, parent), node_of(search, index)));
        add_corner(search, node_of(search, parent));
    }
    for (int low = 0, high = search->corner_count - 1; low < high; low++, high--) {
        Node swapped = search->corners[low];
        search->corners[low] = search->corners[high];
        search->corners[high] = swapped;
    }
}

SearchStatus search_continue(Search *search, int *budget) {
    while (search->open_count > 0 && *budget > 0) {
        int index = heap_pop(search);
        if (index == index_of(search, search->goal)) {
            trace_path(search, index);
            return SEARCH_FOUND;
        }
        if (search->records[index].parent == index) {
            expand_start(search, index);
        } else {
            expand(search, index);
        }
        *budget -= search->work + HEAP_WORK;
        search->work = 0;
    }
    return search->open_count > 0 ? SEARCH_RUNNING : SEARCH_FAILED;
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
