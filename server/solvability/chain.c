#include "server/solvability/chain.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LINKS_TOLD = 12
};

typedef struct Telling {
    const Hopes *hopes;
    Buffer *text;
    int links;
} Telling;

PRINTF_LIKE(2) static void say(const Telling *telling, const char *format, ...) {
    char words[4 * MAX_FLAG_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    if (telling->links < LINKS_TOLD) {
        buffer_append(telling->text, words, strlen(words));
    }
}

const Need *chain_unmet(const Hopes *hopes, const Move *move) {
    for (int i = 0; i < move->needs.count; i++) {
        const Need *need = move_need(hopes->puzzle, move, i);
        if (!(need->is_negated && need->count > 0) &&
            !position_meets(hopes->puzzle, need->is_negated ? hopes->first : hopes->last, need)) {
            return need;
        }
    }
    return NULL;
}

static bool is_in_reach(const Hopes *hopes, const Move *move) {
    return move->from == NOTHING || hopes->area->has[move->from];
}

// Of the ways to a place that is out of reach, the move at which the shortest is barred; or NULL.
static const Move *find_barrier(const Hopes *hopes, int place) {
    const Puzzle *puzzle = hopes->puzzle;
    const Move *barrier = NULL;
    Area behind = area_make(puzzle);
    behind.has[place] = true;
    behind.places[behind.count++] = place;
    for (int next = 0; !barrier && next < behind.count; next++) {
        EACH_LISTED(number, puzzle->entering, behind.places[next]) {
            const Move *move = &puzzle->moves[*number];
            barrier = !barrier && is_in_reach(hopes, move) ? move : barrier;
            if (!behind.has[move->from]) {
                behind.has[move->from] = true;
                behind.places[behind.count++] = move->from;
            }
        }
    }
    area_free(&behind);
    return barrier;
}

static const Move *nearer(const Hopes *hopes, const Move *best, int number) {
    const Move *move = &hopes->puzzle->moves[number];
    return !best || (is_in_reach(hopes, move) && !is_in_reach(hopes, best)) ? move : best;
}

static const Move *find_setter(const Hopes *hopes, const Move *best, int fact) {
    EACH_LISTED(number, hopes->puzzle->setters, fact) {
        best = nearer(hopes, best, *number);
    }
    return best;
}

static const Move *tell_of_goods(const Telling *telling, const Need *need) {
    const Hopes *hopes = telling->hopes;
    const Puzzle *puzzle = hopes->puzzle;
    const Move *source = NULL;
    bool was_given = false;
    EACH_LISTED(yield, puzzle->sources, need->what) {
        int fact = puzzle->yields[*yield].fact;
        was_given |= position_has(hopes->last, fact);
        source = position_has(hopes->last, fact) ? source : find_setter(hopes, source, fact);
    }
    EACH_LISTED(trader, puzzle->traders, need->what) {
        source = nearer(hopes, source, *trader);
    }
    say(telling, need->count > 1 ? " needs '%s:%d'" : " needs the item '%s'",
        puzzle->items.all[need->what], need->count);
    if (!source) {
        say(telling,
            was_given ? ", and only %lld can still be had" : ", which nothing is sure to give",
            (long long)hopes->last->held[need->what]);
    }
    return source;
}

// Returns the move that would meet the need, or NULL at the end of the chain.
static const Move *tell_of_need(const Telling *telling, const Need *need) {
    if (need->count > 0) {
        return tell_of_goods(telling, need);
    }
    const char *name = telling->hopes->puzzle->facts.all[need->what];
    const Move *setter = need->is_negated ? NULL : find_setter(telling->hopes, NULL, need->what);
    say(telling,
        need->is_negated ? " needs '!%s', but that flag is now set"
        : setter         ? " needs '%s'"
                         : " needs '%s', which nothing sets",
        name);
    return setter;
}

// That hostiles must fall is not worth a link of its own.
static const Move *skip_downfall(const Hopes *hopes, const Move *move) {
    const Need *need = move->from == NOTHING ? chain_unmet(hopes, move) : NULL;
    bool is_downfall =
        need && need->count == 0 &&
        strncmp(hopes->puzzle->facts.all[need->what], DOWNFALL, strlen(DOWNFALL)) == 0;
    const Move *fight = is_downfall ? find_setter(hopes, NULL, need->what) : NULL;
    return fight ? fight : move;
}

static const Move *tell_of_link(const Telling *telling, const Move *move) {
    const Hopes *hopes = telling->hopes;
    const Need *need = chain_unmet(hopes, move);
    if (!is_in_reach(hopes, move)) {
        const Move *barrier = find_barrier(hopes, move->from);
        say(telling, barrier ? " is behind " : " cannot be reached from there");
        return barrier;
    }
    const Move *next = need ? tell_of_need(telling, need) : NULL;
    say(telling, next ? ", which comes from " : "");
    return next ? skip_downfall(hopes, next) : NULL;
}

ChainEnd chain_explain(Hopes *hopes, const Move *move, Buffer *text) {
    Telling telling = {hopes, .text = text};
    ChainEnd end = CHAIN_BROKEN;
    hopes->chain_count++;
    for (move = skip_downfall(hopes, move); move; telling.links++) {
        int *passed = &hopes->passed[move->subject];
        say(&telling, "%s", hopes->puzzle->subjects.all[move->subject]);
        if (*passed) {
            end = *passed == hopes->chain_count ? CHAIN_CIRCULAR : CHAIN_KNOWN;
            break;
        }
        *passed = hopes->chain_count;
        say(&telling, telling.links > 0 ? ", which" : "");
        move = tell_of_link(&telling, move);
    }
    int untold = telling.links - LINKS_TOLD;
    telling.links = 0;
    if (untold >= 0) {
        say(&telling, "another, and so on for %d more", untold + 1);
    }
    if (end == CHAIN_CIRCULAR) {
        say(&telling, ", and so round in a circle");
    }
    buffer_append(text, "", 1);
    return end;
}
