#include "server/solvability/shortcuts.h"

#include <string.h>

static uint64_t *way_of(const Puzzle *puzzle, const Ways *ways, int index) {
    return ways->facts + index * fact_words(puzzle);
}

static bool is_within(const Puzzle *puzzle, const uint64_t *part, const uint64_t *whole) {
    bool is = true;
    for (int i = 0; is && i < fact_words(puzzle); i++) {
        is = !(part[i] & ~whole[i]);
    }
    return is;
}

// Returns whether it is news.
static bool add_way(Puzzle *puzzle, Ways *ways, const uint64_t *way) {
    size_t size = (size_t)fact_words(puzzle) * sizeof *way;
    puzzle->work += 1 + fact_words(puzzle) / 8;
    for (int i = 0; i < ways->count; i++) {
        if (is_within(puzzle, way_of(puzzle, ways, i), way)) {
            return false;
        }
    }
    ways->facts = ways->facts ? ways->facts : ALLOC(uint64_t, (MAX_WAYS + 1) * fact_words(puzzle));
    int kept = 0;
    for (int i = 0; i < ways->count; i++) {
        if (!is_within(puzzle, way, way_of(puzzle, ways, i))) {
            memmove(way_of(puzzle, ways, kept++), way_of(puzzle, ways, i), size);
        }
    }
    memcpy(way_of(puzzle, ways, kept), way, size);
    ways->count = kept == MAX_WAYS ? 1 : kept + 1;
    for (int i = 0; kept == MAX_WAYS && i < (MAX_WAYS + 1) * fact_words(puzzle); i++) {
        ways->facts[i % fact_words(puzzle)] &= ways->facts[i];
    }
    return true;
}

static bool add_ways(Puzzle *puzzle, Ways *ways, const Ways *more) {
    bool is_news = false;
    for (int i = 0; i < more->count; i++) {
        is_news |= add_way(puzzle, ways, way_of(puzzle, more, i));
    }
    return is_news;
}

// Each way must now be taken along with one of `other`.
static void combine(Puzzle *puzzle, Ways *ways, const Ways *other) {
    Ways both = {0};
    uint64_t *way = ALLOC(uint64_t, fact_words(puzzle));
    for (int i = 0; i < ways->count * other->count; i++) {
        for (int word = 0; word < fact_words(puzzle); word++) {
            way[word] = way_of(puzzle, ways, i / other->count)[word] |
                        way_of(puzzle, other, i % other->count)[word];
        }
        add_way(puzzle, &both, way);
    }
    FREE_ALL(way, ways->facts);
    *ways = both;
}

static Ways no_effort(Puzzle *puzzle) {
    return (Ways){ALLOC(uint64_t, (MAX_WAYS + 1) * fact_words(puzzle)), 1};
}

// Any one source that is enough; or else, and always for what is scarce, the smallest together.
static Ways ways_to_goods(const Shortcuts *shortcuts, const Need *need) {
    Puzzle *puzzle = shortcuts->puzzle;
    int64_t lacking = need->count - shortcuts->from->held[need->what];
    int64_t gathered = 0;
    Ways alone = {0};
    Ways together = no_effort(puzzle);
    EACH_LISTED(number, puzzle->sources, need->what) {
        const Reward *yield = &puzzle->yields[*number];
        const Ways *source = &shortcuts->facts[yield->fact];
        if (yield->count >= lacking && !puzzle->is_scarce[need->what]) {
            add_ways(puzzle, &alone, source);
        } else if (source->count > 0 && gathered < lacking) {
            combine(puzzle, &together, source);
            gathered += yield->count;
        }
    }
    together.count = gathered < lacking ? 0 : together.count;
    add_ways(puzzle, &alone, &together);
    free(together.facts);
    return alone;
}

Ways shortcuts_to(const Shortcuts *shortcuts, const Move *move) {
    Puzzle *puzzle = shortcuts->puzzle;
    Ways ways = no_effort(puzzle);
    if (move->from != NOTHING) {
        combine(puzzle, &ways, &shortcuts->places[move->from]);
    }
    for (int i = 0; ways.count > 0 && i < move->needs.count; i++) {
        const Need *need = move_need(puzzle, move, i);
        if (position_meets(puzzle, shortcuts->from, need)) {
            continue;
        }
        Ways goods = need->count > 0 ? ways_to_goods(shortcuts, need) : (Ways){0};
        combine(puzzle, &ways, need->count > 0 ? &goods : &shortcuts->facts[need->what]);
        free(goods.facts);
    }
    return ways;
}

static bool follow(const Shortcuts *shortcuts, const Move *move) {
    Puzzle *puzzle = shortcuts->puzzle;
    Ways ways = shortcuts_to(shortcuts, move);
    int raises[2];
    int count = 0;
    for (int i = 0; i < COUNT_OF(raises); i++) {
        int fact = move->raises[i];
        if (fact != NOTHING && !position_has(shortcuts->from, fact)) {
            raises[count++] = fact;
            for (int way = 0; way < ways.count; way++) {
                way_of(puzzle, &ways, way)[fact / 64] |= UINT64_C(1) << fact % 64;
            }
        }
    }
    bool is_news = move->to != NOTHING && add_ways(puzzle, &shortcuts->places[move->to], &ways);
    for (int i = 0; i < count; i++) {
        is_news |= add_ways(puzzle, &shortcuts->facts[raises[i]], &ways);
    }
    free(ways.facts);
    return is_news;
}

static Shortcuts begin(Puzzle *puzzle, const Position *from) {
    Shortcuts shortcuts = {puzzle, from, ALLOC(Ways, puzzle->place_count),
                           ALLOC(Ways, puzzle->facts.count)};
    shortcuts.places[from->place] = no_effort(puzzle);
    return shortcuts;
}

// With no `most`, every move counts.
static void spread(const Shortcuts *shortcuts, const Position *most, const Area *home) {
    Puzzle *puzzle = shortcuts->puzzle;
    for (bool has_news = true; has_news && !puzzle_is_too_much(puzzle);) {
        has_news = false;
        for (int next = 0; next <= home->count; next++) {
            EACH_LISTED(number, puzzle->leaving,
                        next < home->count ? home->places[next] : puzzle->place_count) {
                const Move *move = &puzzle->moves[*number];
                if (!most || ((move->to == NOTHING || home->has[move->to]) &&
                              position_allows(puzzle, most, move) && !position_risks(most, move))) {
                    has_news |= follow(shortcuts, move);
                }
            }
        }
    }
}

Shortcuts shortcuts_find_all(Puzzle *puzzle, const Position *start) {
    Shortcuts shortcuts = begin(puzzle, start);
    Position last = position_copy(puzzle, start);
    Area area = outlook_hopeful(puzzle, &last);
    spread(&shortcuts, NULL, &area);
    area_free(&area);
    position_free(&last);
    return shortcuts;
}

// Where no way to it is known, as for what comes of a trade, it may be all that was done.
static void recall(const Shortcuts *all, const Position *most, int fact, Shortcuts *shortcuts) {
    Puzzle *puzzle = all->puzzle;
    uint64_t *way = ALLOC(uint64_t, fact_words(puzzle));
    for (int i = 0; i < all->facts[fact].count; i++) {
        const uint64_t *known = way_of(puzzle, &all->facts[fact], i);
        for (int word = 0; word < fact_words(puzzle); word++) {
            way[word] = known[word] & most->facts[word] & ~shortcuts->from->facts[word];
        }
        if (is_within(puzzle, known, most->facts)) {
            add_way(puzzle, &shortcuts->facts[fact], way);
        }
    }
    if (shortcuts->facts[fact].count == 0) {
        memset(way, 0, (size_t)fact_words(puzzle) * sizeof *way);
        way[fact / 64] = UINT64_C(1) << fact % 64;
        add_way(puzzle, &shortcuts->facts[fact], way);
    }
    free(way);
}

Shortcuts shortcuts_find(const Shortcuts *all, const Position *from, const Position *most,
                         const Area *home) {
    Shortcuts shortcuts = begin(all->puzzle, from);
    for (int fact = 0; fact < all->puzzle->facts.count; fact++) {
        if (position_has(most, fact) && !position_has(from, fact)) {
            recall(all, most, fact, &shortcuts);
        }
    }
    spread(&shortcuts, most, home);
    return shortcuts;
}

void shortcuts_free(Shortcuts *shortcuts) {
    for (int i = 0; shortcuts->places && i < shortcuts->puzzle->place_count; i++) {
        free(shortcuts->places[i].facts);
    }
    for (int i = 0; shortcuts->facts && i < shortcuts->puzzle->facts.count; i++) {
        free(shortcuts->facts[i].facts);
    }
    FREE_ALL(shortcuts->places, shortcuts->facts);
}
