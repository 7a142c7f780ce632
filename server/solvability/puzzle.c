#include "server/solvability/puzzle.h"

#include "common/base/alloc.h"
#include "common/base/hash.h"
#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int *slot_of(const Names *names, const char *name) {
    uint64_t hash = hash_text(HASH_START, name);
    for (uint64_t i = hash ^ hash >> 32;; i++) {
        int *slot = &names->slots[i & (uint64_t)(names->capacity - 1)];
        if (!*slot || strcmp(names->all[*slot - 1], name) == 0) {
            return slot;
        }
    }
}

int names_add(Names *names, const char *name) {
    if (2 * names->count >= names->capacity) {
        free(names->slots);
        names->capacity = int_max(64, 2 * names->capacity);
        names->slots = ALLOC(int, names->capacity);
        for (int i = 0; i < names->count; i++) {
            *slot_of(names, names->all[i]) = i + 1;
        }
    }
    int *slot = slot_of(names, name);
    if (!*slot) {
        *APPEND(names->all, names->count) = alloc_text(name);
        *slot = names->count;
    }
    return *slot - 1;
}

static void names_free(Names *names) {
    for (int i = 0; i < names->count; i++) {
        free(names->all[i]);
    }
    FREE_ALL((void *)names->all, names->slots);
}

enum {
    LONGEST_SENTENCE = 8192
};

void sentences_add(Sentences *sentences, const char *format, ...) {
    char text[LONGEST_SENTENCE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_plain(text);
    *APPEND(sentences->all, sentences->count) = alloc_text(text);
}

void sentences_free(Sentences *sentences) {
    for (int i = 0; i < sentences->count; i++) {
        free(sentences->all[i]);
    }
    free((void *)sentences->all);
}

Move move_of(int subject, int from, int to) {
    return (Move){subject, from, to, {NOTHING, NOTHING}, .arrival = NOTHING};
}

Need puzzle_need_item(Puzzle *puzzle, const char *item, int count) {
    return (Need){names_add(&puzzle->items, item), .count = count};
}

Need puzzle_need_of(Puzzle *puzzle, const Term *term) {
    Need need = term->stock.count > 0
                    ? puzzle_need_item(puzzle, term->stock.item, term->stock.count)
                    : (Need){.what = names_add(&puzzle->facts, term->key.text)};
    need.is_negated = term->negated;
    return need;
}

// It takes the needs from `first` on too.
static void close_move(Puzzle *puzzle, Move move, int first, const Need *needs, int count) {
    for (int i = 0; i < count; i++) {
        *APPEND(puzzle->needs, puzzle->need_count) = needs[i];
    }
    move.needs = (Stretch){first, puzzle->need_count - first};
    *APPEND(puzzle->moves, puzzle->move_count) = move;
}

void puzzle_add_move(Puzzle *puzzle, Move move, const Need *needs, int count) {
    close_move(puzzle, move, puzzle->need_count, needs, count);
}

void puzzle_add_moves(Puzzle *puzzle, Move move, const char *map, const char *condition,
                      const Extras *extras) {
    const Need *more = extras ? extras->needs : NULL;
    int more_count = extras ? extras->count : 0;
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    int first = puzzle->need_count;
    if (rest.size == 0) {
        close_move(puzzle, move, first, more, more_count);
    }
    for (Term term; condition_next(&rest, map, &term);) {
        Need need = puzzle_need_of(puzzle, &term);
        *APPEND(puzzle->needs, puzzle->need_count) = need;
        if (term.ends_clause) {
            close_move(puzzle, move, first, more, more_count);
            first = puzzle->need_count;
        }
    }
}

int puzzle_flag(Puzzle *puzzle, const char *map, const char *name) {
    return name ? names_add(&puzzle->facts, flag_key(map, name).text) : NOTHING;
}

int puzzle_subject(Puzzle *puzzle, const char *format, ...) {
    char text[2 * MAX_FLAG_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return names_add(&puzzle->subjects, text);
}

int puzzle_arrival(Puzzle *puzzle, int map, const char *spawn) {
    char name[MAX_LABEL_BYTES + 16];
    snprintf(name, sizeof name, "%d %s", map, spawn ? spawn : "");
    for (char *letter = name; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    int count = puzzle->arrivals.count;
    int arrival = names_add(&puzzle->arrivals, name);
    if (arrival == count) {
        *APPEND(puzzle->arrival_places, count) = NOTHING;
    }
    return arrival;
}

Stretch puzzle_add_goods(Puzzle *puzzle, int fact, const Goods *goods) {
    Stretch added = {.first = puzzle->yield_count};
    for (int i = 0; i < goods->count; i++) {
        Reward yield = {fact, names_add(&puzzle->items, goods->stocks[i].item),
                        goods->stocks[i].count};
        *APPEND(puzzle->yields, puzzle->yield_count) = yield;
        added.count++;
    }
    return added;
}

typedef struct Entry {
    int key, rank, number;
} Entry;

typedef struct Entries {
    Entry *all;
    int count;
} Entries;

static void enter(Entries *entries, int key, int rank, int number) {
    if (key != NOTHING) {
        *APPEND(entries->all, entries->count) = (Entry){key, rank, number};
    }
}

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    return a->key != b->key     ? a->key - b->key
           : a->rank != b->rank ? (a->rank < b->rank ? -1 : 1)
                                : a->number - b->number;
}

// Releases the entries.
static MoveList list(Entries entries, int key_count) {
    MoveList listing = {ALLOC(int, key_count + 1), ALLOC(int, entries.count)};
    if (entries.count > 0) {
        qsort(entries.all, (size_t)entries.count, sizeof(Entry), compare_entries);
    }
    for (int i = 0; i < entries.count; i++) {
        listing.all[i] = entries.all[i].number;
        listing.starts[entries.all[i].key + 1]++;
    }
    for (int key = 0; key < key_count; key++) {
        listing.starts[key + 1] += listing.starts[key];
    }
    free(entries.all);
    return listing;
}

static void list_moves(Puzzle *puzzle) {
    Entries leaving = {0};
    Entries entering = {0};
    Entries setters = {0};
    Entries traders = {0};
    for (int i = 0; i < puzzle->move_count; i++) {
        Move *move = &puzzle->moves[i];
        move->to = move->arrival == NOTHING ? move->to : puzzle->arrival_places[move->arrival];
        enter(&leaving, move->from == NOTHING ? puzzle->place_count : move->from, 0, i);
        enter(&entering, move->to, 0, i);
        enter(&setters, move->raises[0], 0, i);
        enter(&setters, move->raises[1], 0, i);
        for (int n = move->trade.first; n < move->trade.first + move->trade.count; n++) {
            enter(&traders, puzzle->yields[n].count > 0 ? puzzle->yields[n].item : NOTHING, 0, i);
        }
    }
    puzzle->leaving = list(leaving, puzzle->place_count + 1);
    puzzle->entering = list(entering, puzzle->place_count);
    puzzle->setters = list(setters, puzzle->facts.count);
    puzzle->traders = list(traders, puzzle->items.count);
}

void puzzle_seal(Puzzle *puzzle) {
    Entries gains = {0};
    Entries sources = {0};
    for (int i = 0; i < puzzle->yield_count; i++) {
        const Reward *yield = &puzzle->yields[i];
        enter(&gains, yield->fact, 0, i);
        enter(&sources, yield->fact != NOTHING && yield->count > 0 ? yield->item : NOTHING,
              yield->count, i);
    }
    puzzle->gains = list(gains, puzzle->facts.count);
    puzzle->sources = list(sources, puzzle->items.count);
    list_moves(puzzle);
}

void puzzle_free(Puzzle *puzzle) {
    MoveList listings[] = {puzzle->leaving, puzzle->entering, puzzle->setters,
                           puzzle->gains,   puzzle->sources,  puzzle->traders};
    for (int i = 0; i < COUNT_OF(listings); i++) {
        FREE_ALL(listings[i].starts, listings[i].all);
    }
    for (int i = 0; i < puzzle->promise_count; i++) {
        free(puzzle->promises[i].pattern);
    }
    names_free(&puzzle->facts);
    names_free(&puzzle->items);
    names_free(&puzzle->subjects);
    names_free(&puzzle->arrivals);
    FREE_ALL(puzzle->arrival_places, puzzle->map_places, puzzle->moves, puzzle->needs,
             puzzle->yields, puzzle->goals, puzzle->promises, puzzle->is_trusted, puzzle->is_risky,
             puzzle->is_scarce, puzzle->is_shunned, puzzle->is_wanted, puzzle);
}

enum {
    SEVERAL = -2
};

// Working back from the objectives, and from the choices, to all the moves that could lead to them.
typedef struct Tracing {
    Puzzle *puzzle;
    int given;    // a fact that need not be come by
    int given_by; // the only subject that raises it, whose move must then have been made
    bool *places, *facts, *items, *moves;
    int *queue;
    int count;
} Tracing;

static void trace_move(Tracing *tracing, int move) {
    if (!tracing->moves[move]) {
        tracing->moves[move] = true;
        tracing->queue[tracing->count++] = move;
    }
}

static void trace_fact(Tracing *tracing, int fact) {
    const Puzzle *puzzle = tracing->puzzle;
    if (fact == tracing->given || tracing->facts[fact]) {
        return;
    }
    tracing->facts[fact] = true;
    EACH_LISTED(setter, puzzle->setters, fact) {
        const Move *move = &puzzle->moves[*setter];
        if (move->subject != tracing->given_by ||
            (move->raises[0] != tracing->given && move->raises[1] != tracing->given)) {
            trace_move(tracing, *setter);
        }
    }
}

static void trace_item(Tracing *tracing, int item) {
    if (!tracing->items[item]) {
        tracing->items[item] = true;
        EACH_LISTED(yield, tracing->puzzle->sources, item) {
            trace_fact(tracing, tracing->puzzle->yields[*yield].fact);
        }
        EACH_LISTED(move, tracing->puzzle->traders, item) {
            trace_move(tracing, *move);
        }
    }
}

// Nobody talks in order to stop talking.
static void trace_place(Tracing *tracing, int place) {
    if (place != NOTHING && !tracing->places[place]) {
        tracing->places[place] = true;
        EACH_LISTED(move, tracing->puzzle->entering, place) {
            if (tracing->puzzle->moves[*move].going != GOING_OUT_OF_TALK) {
                trace_move(tracing, *move);
            }
        }
    }
}

static int only_setter(const Puzzle *puzzle, int fact) {
    int subject = NOTHING;
    EACH_LISTED(move, puzzle->setters, fact) {
        int own = puzzle->moves[*move].subject;
        subject = subject == NOTHING || subject == own ? own : SEVERAL;
    }
    return subject;
}

static Tracing trace(Puzzle *puzzle, int given) {
    Tracing tracing = {puzzle,
                       given,
                       given == NOTHING ? NOTHING : only_setter(puzzle, given),
                       ALLOC(bool, puzzle->place_count),
                       ALLOC(bool, puzzle->facts.count),
                       ALLOC(bool, puzzle->items.count),
                       ALLOC(bool, puzzle->move_count),
                       .queue = ALLOC(int, puzzle->move_count)};
    for (int i = 0; i < puzzle->goal_count; i++) {
        trace_fact(&tracing, puzzle->goals[i]);
    }
    for (int i = 0; i < puzzle->move_count; i++) {
        if (puzzle->moves[i].is_choice) {
            trace_move(&tracing, i);
        }
    }
    for (int next = 0; next < tracing.count; next++) {
        const Move *move = &puzzle->moves[tracing.queue[next]];
        trace_place(&tracing, move->from);
        for (int i = 0; i < move->needs.count; i++) {
            const Need *need = move_need(puzzle, move, i);
            if (!need->is_negated) {
                (need->count > 0 ? trace_item : trace_fact)(&tracing, need->what);
            }
        }
    }
    puzzle->work += puzzle->move_count;
    return tracing;
}

static void tracing_free(Tracing *tracing) {
    FREE_ALL(tracing->places, tracing->facts, tracing->items, tracing->moves, tracing->queue);
}

// By fact: whether a traced move needs it to be clear. Release with free().
static bool *find_negated(const Tracing *tracing) {
    const Puzzle *puzzle = tracing->puzzle;
    bool *is_negated = ALLOC(bool, puzzle->facts.count);
    for (int next = 0; next < tracing->count; next++) {
        const Move *move = &puzzle->moves[tracing->queue[next]];
        for (int i = 0; i < move->needs.count; i++) {
            const Need *need = move_need(puzzle, move, i);
            if (need->is_negated && need->count == 0) {
                is_negated[need->what] = true;
            }
        }
    }
    return is_negated;
}

// A fact that only shuts the way to itself, as a finished errand does, is no risk.
static void find_risky_flags(const Tracing *all) {
    Puzzle *puzzle = all->puzzle;
    bool *suspects = find_negated(all);
    for (int fact = 0; fact < puzzle->facts.count && !puzzle_is_too_much(puzzle); fact++) {
        if (suspects[fact] && !puzzle->is_risky[fact] && !puzzle->is_trusted[fact]) {
            Tracing rest = trace(puzzle, fact);
            bool *is_negated = find_negated(&rest);
            puzzle->is_risky[fact] = is_negated[fact];
            free(is_negated);
            tracing_free(&rest);
        }
    }
    free(suspects);
}

// By item: the only subject whose traced moves want it, or NOTHING or SEVERAL. Release with free().
static int *find_users(const Tracing *all) {
    Puzzle *puzzle = all->puzzle;
    int *users = ALLOC(int, puzzle->items.count);
    memset(users, NOTHING, (size_t)puzzle->items.count * sizeof *users); // -1 in each byte is -1

    for (int next = 0; next < all->count; next++) {
        const Move *move = &puzzle->moves[all->queue[next]];
        for (int i = 0; i < move->needs.count; i++) {
            const Need *need = move_need(puzzle, move, i);
            if (need->count > 0) {
                int *user = &users[need->what];
                *user = *user == NOTHING || *user == move->subject ? move->subject : SEVERAL;
                puzzle->is_shunned[need->what] |= need->is_negated;
                puzzle->is_wanted[need->what] = true;
            }
        }
    }
    return users;
}

static void find_risky_goods(const Tracing *all) {
    Puzzle *puzzle = all->puzzle;
    int *users = find_users(all);
    const Reward *end = END_OF(puzzle->yields, puzzle->yield_count);
    for (const Reward *yield = puzzle->yields; yield != end; yield++) {
        int user = users[yield->item];
        puzzle->is_scarce[yield->item] |=
            yield->count < 0 && user != NOTHING &&
            (yield->fact == NOTHING || user == SEVERAL || user != only_setter(puzzle, yield->fact));
    }
    for (const Reward *yield = puzzle->yields; yield != end; yield++) {
        if (yield->fact != NOTHING) {
            puzzle->is_risky[yield->fact] |= puzzle->is_shunned[yield->item] ||
                                             (yield->count < 0 && puzzle->is_scarce[yield->item]);
        }
    }
    free(users);
}

// Returns whether any is new.
static bool find_choices(Puzzle *puzzle) {
    bool any = false;
    for (Move *move = puzzle->moves; move != END_OF(puzzle->moves, puzzle->move_count); move++) {
        bool is_choice = false;
        for (int i = 0; i < COUNT_OF(move->raises); i++) {
            is_choice |= move->raises[i] != NOTHING && puzzle->is_risky[move->raises[i]];
        }
        for (int i = 0; i < move->trade.count; i++) {
            is_choice |= puzzle->is_wanted[puzzle->yields[move->trade.first + i].item];
        }
        any |= is_choice && !move->is_choice;
        move->is_choice |= is_choice;
    }
    return any;
}

void stakes_find(Puzzle *puzzle) {
    puzzle->is_risky = ALLOC(bool, puzzle->facts.count);
    puzzle->is_scarce = ALLOC(bool, puzzle->items.count);
    puzzle->is_shunned = ALLOC(bool, puzzle->items.count);
    puzzle->is_wanted = ALLOC(bool, puzzle->items.count);
    do {
        Tracing all = trace(puzzle, NOTHING);
        find_risky_flags(&all);
        find_risky_goods(&all);
        tracing_free(&all);
    } while (find_choices(puzzle));
}
