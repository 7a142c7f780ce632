#include "server/solvability/traps.h"

#include <string.h>

enum {
    MAX_WAYS = 4 // past this, only what they all share is kept, which can only be less
};

// A shortcut is the least that a player can have on making a move.

// Sets of facts, none within another. Release the facts with free().
typedef struct Ways {
    uint64_t *facts;
    int count;
} Ways;

// Release with shortcuts_free.
typedef struct Shortcuts {
    Puzzle *puzzle;
    const Position *from;
    Ways *places, *facts;
} Shortcuts;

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

// Returns whether it is new.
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
    bool is_new = false;
    for (int i = 0; i < more->count; i++) {
        is_new |= add_way(puzzle, ways, way_of(puzzle, more, i));
    }
    return is_new;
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

// To where the move can be made.
static Ways shortcuts_to(const Shortcuts *shortcuts, const Move *move) {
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
    bool is_new = move->to != NOTHING && add_ways(puzzle, &shortcuts->places[move->to], &ways);
    for (int i = 0; i < count; i++) {
        is_new |= add_ways(puzzle, &shortcuts->facts[raises[i]], &ways);
    }
    free(ways.facts);
    return is_new;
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
    for (bool has_grown = true; has_grown && !puzzle_is_too_much(puzzle);) {
        has_grown = false;
        for (int next = 0; next <= home->count; next++) {
            EACH_LISTED(number, puzzle->leaving,
                        next < home->count ? home->places[next] : puzzle->place_count) {
                const Move *move = &puzzle->moves[*number];
                if (!most || ((move->to == NOTHING || home->has[move->to]) &&
                              position_allows(puzzle, most, move) && !position_risks(most, move))) {
                    has_grown |= follow(shortcuts, move);
                }
            }
        }
    }
}

// From the start, by any moves at all. `start` must outlive it.
static Shortcuts shortcuts_find_all(Puzzle *puzzle, const Position *start) {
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

// By moves that risk nothing, within `home`, of those that `most` allows. What `most` has and
// `from` lacks may also have been done earlier, in one of the ways in `all`.
static Shortcuts shortcuts_find(const Shortcuts *all, const Position *from, const Position *most,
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

static void shortcuts_free(Shortcuts *shortcuts) {
    for (int i = 0; shortcuts->places && i < shortcuts->puzzle->place_count; i++) {
        free(shortcuts->places[i].facts);
    }
    for (int i = 0; shortcuts->facts && i < shortcuts->puzzle->facts.count; i++) {
        free(shortcuts->facts[i].facts);
    }
    FREE_ALL(shortcuts->places, shortcuts->facts);
}

typedef struct Careless {
    Puzzle *puzzle;
    Traps *traps;
    int step;
    Position from, done;
    Area home, scratch;
    Shortcuts *all, shortcuts; // found only if they are wanted
} Careless;

static bool is_exit(const Position *position, const Area *home, const Move *move) {
    return position_risks(position, move) || (move->to != NOTHING && !home->has[move->to]);
}

// Returns whether it grew.
static bool widen(Puzzle *puzzle, PlayStep *step, const Position *most) {
    bool is_new = false;
    for (int word = 0; word < fact_words(puzzle); word++) {
        for (uint64_t more = most->facts[word] & ~step->most.facts[word]; more; more &= more - 1) {
            is_new |= position_raise(puzzle, &step->most, 64 * word + __builtin_ctzll(more));
        }
    }
    return is_new;
}

// Takes its positions over. One that is no worse than another only widens that.
static void add_step(Puzzle *puzzle, Traps *traps, PlayStep step) {
    bool is_new = true;
    for (PlayStep *other = traps->steps; is_new && other != END_OF(traps->steps, traps->count);
         other++) {
        is_new = !position_is_no_better(puzzle, &other->position, &step.position);
        other->is_explored &= is_new || !widen(puzzle, other, &step.most);
    }
    traps->gave_up |= is_new && traps->count == MAX_POSITIONS;
    if (!is_new || traps->gave_up) {
        position_free(&step.position);
        position_free(&step.most);
        return;
    }
    Position hopes = position_copy(puzzle, &step.position);
    Area area = outlook_hopeful(puzzle, &hopes);
    step.is_hopeless = position_objective(puzzle, &hopes) < puzzle->goal_count;
    *APPEND(traps->steps, traps->count) = step;
    area_free(&area);
    position_free(&hopes);
}

// Most portals can be undone with no more than it took to use them.
static bool is_plainly_undone(Careless *careless, const Move *move) {
    Puzzle *puzzle = careless->puzzle;
    Position after = position_copy(puzzle, &careless->from);
    for (int i = 0; i < move->needs.count; i++) {
        const Need *need = move_need(puzzle, move, i);
        position_raise(puzzle, &after, need->is_negated || need->count > 0 ? NOTHING : need->what);
    }
    after.place = move->to;
    bool is = outlook_leads_to(puzzle, &after, move->from, &careless->scratch);
    position_free(&after);
    return is;
}

static void try_carelessly(Careless *careless, const Move *move, bool is_an_exit) {
    Puzzle *puzzle = careless->puzzle;
    if (!careless->all->places) {
        *careless->all = shortcuts_find_all(puzzle, careless->all->from);
    }
    if (!careless->shortcuts.places) {
        careless->shortcuts =
            shortcuts_find(careless->all, &careless->from, &careless->done, &careless->home);
    }
    Ways ways = shortcuts_to(&careless->shortcuts, move);
    for (int i = 0; i < ways.count; i++) {
        Position after = position_copy(puzzle, &careless->from);
        for (int word = 0; word < fact_words(puzzle); word++) {
            for (uint64_t bits = ways.facts[i * fact_words(puzzle) + word]; bits;
                 bits &= bits - 1) {
                position_raise(puzzle, &after, 64 * word + __builtin_ctzll(bits));
            }
        }
        position_move(puzzle, &after, move);
        if (!is_an_exit && outlook_leads_to(puzzle, &after, move->from, &careless->scratch)) {
            position_free(&after);
        } else {
            PlayStep step = {after, position_copy(puzzle, &careless->done), careless->step,
                             .move = move};
            position_move(puzzle, &step.most, move);
            add_step(puzzle, careless->traps, step);
        }
    }
    free(ways.facts);
}

static void play_badly(Shortcuts *all, Traps *traps, int index) {
    Puzzle *puzzle = all->puzzle;
    PlayStep *step = &traps->steps[index];
    Area home = outlook_careful(puzzle, &step->most);
    Careless careless = {puzzle,
                         traps,
                         index,
                         step->position,
                         position_copy(puzzle, &step->most),
                         home,
                         area_make(puzzle),
                         .all = all};
    step->is_explored = true;
    for (int next = 0; next <= careless.home.count; next++) {
        EACH_LISTED(number, puzzle->leaving,
                    next < careless.home.count ? careless.home.places[next] : puzzle->place_count) {
            const Move *move = &puzzle->moves[*number];
            bool is_an_exit = is_exit(&careless.done, &careless.home, move);
            bool is_portal = move->going >= GOING_BY_PORTAL && move->to != NOTHING;
            if (position_allows(puzzle, &careless.done, move) &&
                (is_an_exit || (is_portal && !is_plainly_undone(&careless, move)))) {
                try_carelessly(&careless, move, is_an_exit);
            }
        }
    }
    shortcuts_free(&careless.shortcuts);
    area_free(&careless.home);
    area_free(&careless.scratch);
    position_free(&careless.done);
}

typedef struct PlayTrail {
    Position *positions;
    int count;
} PlayTrail;

static bool has_been_as_well_off(Puzzle *puzzle, const PlayTrail *seen, const Position *position) {
    bool has = false;
    for (int i = 0; !has && i < seen->count; i++) {
        has = position_is_no_better(puzzle, position, &seen->positions[i]);
    }
    return has;
}

static void add_exits(Puzzle *puzzle, const Position *position, const Area *home, bool trades,
                      PlayTrail *waiting) {
    for (int next = 0; next <= home->count; next++) {
        EACH_LISTED(number, puzzle->leaving,
                    next < home->count ? home->places[next] : puzzle->place_count) {
            const Move *move = &puzzle->moves[*number];
            if ((move->trade.count > 0) == trades && is_exit(position, home, move) &&
                position_allows(puzzle, position, move)) {
                Position *after = APPEND(waiting->positions, waiting->count);
                *after = position_copy(puzzle, position);
                position_move(puzzle, after, move);
            }
        }
    }
}

static void trail_free(PlayTrail *trail) {
    for (int i = 0; i < trail->count; i++) {
        position_free(&trail->positions[i]);
    }
    free(trail->positions);
}

static bool play_well(Puzzle *puzzle, const Position *from, bool *gave_up) {
    PlayTrail waiting = {0};
    PlayTrail seen = {0};
    bool wins = false;
    *APPEND(waiting.positions, waiting.count) = position_copy(puzzle, from);
    while (!wins && waiting.count > 0 && !*gave_up) {
        Position position = waiting.positions[--waiting.count];
        if (has_been_as_well_off(puzzle, &seen, &position)) {
            position_free(&position);
            continue;
        }
        Area home = outlook_careful(puzzle, &position);
        wins = position_objective(puzzle, &position) == puzzle->goal_count;
        add_exits(puzzle, &position, &home, true,
                  &waiting); // tried last, since trade may have no end
        add_exits(puzzle, &position, &home, false, &waiting);
        *APPEND(seen.positions, seen.count) = position;
        area_free(&home);
        *gave_up = !wins && (seen.count > MAX_POSITIONS || puzzle_is_too_much(puzzle));
    }
    trail_free(&waiting);
    trail_free(&seen);
    return wins;
}

static void explore(Puzzle *puzzle, Traps *traps) {
    Position start = position_copy(puzzle, NULL);
    Shortcuts all = {puzzle, .from = &start};
    add_step(
        puzzle, traps,
        (PlayStep){position_copy(puzzle, NULL), position_copy(puzzle, NULL), .parent = NOTHING});
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int i = 0; i < traps->count && !traps->gave_up; i++) {
            if (!traps->steps[i].is_hopeless && !traps->steps[i].is_explored) {
                play_badly(&all, traps, i);
                has_grown = true;
            }
            traps->gave_up |= puzzle_is_too_much(puzzle);
        }
    }
    shortcuts_free(&all);
    position_free(&start);
}

// A step from which the objectives can be finished shows that they can from the one before, unless
// it rests on something that could only have been done earlier still.
static bool follows_from(Puzzle *puzzle, const PlayStep *parent, const PlayStep *step) {
    Position done = position_copy(puzzle, &parent->position);
    Area home = outlook_careful(puzzle, &done);
    bool follows = (step->move->from == NOTHING || home.has[step->move->from]) &&
                   position_allows(puzzle, &done, step->move);
    position_move(puzzle, &done, step->move);
    follows = follows && position_is_no_better(puzzle, &step->position, &done);
    area_free(&home);
    position_free(&done);
    return follows;
}

Traps traps_find(Puzzle *puzzle) {
    Traps traps = {0};
    explore(puzzle, &traps);
    for (int i = traps.count - 1; i >= 0 && !traps.gave_up; i--) {
        PlayStep *step = &traps.steps[i];
        step->wins = step->wins ||
                     (!step->is_hopeless && play_well(puzzle, &step->position, &traps.gave_up));
        PlayStep *parent =
            step->wins && step->parent != NOTHING ? &traps.steps[step->parent] : NULL;
        if (parent && !parent->wins) {
            parent->wins = follows_from(puzzle, parent, step);
        }
    }
    return traps;
}

void traps_free(Traps *traps) {
    for (int i = 0; i < traps->count; i++) {
        position_free(&traps->steps[i].position);
        position_free(&traps->steps[i].most);
    }
    free(traps->steps);
}
