#include "server/solvability/stakes.h"

#include <string.h>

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
