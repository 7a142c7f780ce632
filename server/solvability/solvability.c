#include "server/solvability/solvability.h"

#include "server/solvability/clues.h"
#include "server/solvability/outlook.h"
#include "server/solvability/puzzle.h"
#include "server/solvability/traps.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LINKS_TOLD = 12, // of a chain
    MOST_TOLD = 20,  // of each kind of fault
    MOVES_TOLD = 6   // on the way to a trap
};

// A chain says why something can never be done: what it needs, what that comes from, and so on.
typedef enum ChainEnd {
    CHAIN_BROKEN,   // at something that is missing, shut, spent or out of reach
    CHAIN_CIRCULAR, // at something that was needed before
    CHAIN_KNOWN,    // at something that an earlier chain passed
} ChainEnd;

// What outlook_hopeful came to from a position.
typedef struct Hopes {
    const Puzzle *puzzle;
    const Position *first;
    Position last;
    Area area;
    int *passed; // by subject: the number of the chain that passed it, from 1
    int chain_count;
} Hopes;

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

// The first of its needs that can never be met, or NULL.
static const Need *chain_unmet(const Hopes *hopes, const Move *move) {
    for (int i = 0; i < move->needs.count; i++) {
        const Need *need = move_need(hopes->puzzle, move, i);
        if (!(need->is_negated && need->count > 0) &&
            !position_meets(hopes->puzzle, need->is_negated ? hopes->first : &hopes->last, need)) {
            return need;
        }
    }
    return NULL;
}

static bool is_in_reach(const Hopes *hopes, const Move *move) {
    return move->from == NOTHING || hopes->area.has[move->from];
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
        was_given |= position_has(&hopes->last, fact);
        source = position_has(&hopes->last, fact) ? source : find_setter(hopes, source, fact);
    }
    EACH_LISTED(trader, puzzle->traders, need->what) {
        source = nearer(hopes, source, *trader);
    }
    say(telling, need->count > 1 ? " needs '%s:%d'" : " needs the item '%s'",
        puzzle->items.all[need->what], need->count);
    if (!source) {
        say(telling,
            was_given ? ", and only %lld can still be had" : ", which nothing is sure to give",
            (long long)hopes->last.held[need->what]);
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

// `text` gets the sentence, terminated.
static ChainEnd chain_explain(Hopes *hopes, const Move *move, Buffer *text) {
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

Puzzle *solver_begin(const Atlas *atlas, Probe probe) {
    Puzzle *puzzle = ALLOC(Puzzle, 1);
    Rules rules = rules_default();
    atlas_settle(atlas, &rules, &puzzle->armoury);
    puzzle->atlas = atlas;
    puzzle->probe = probe;
    puzzle->start = NOTHING;
    puzzle->map_places = ALLOC(Stretch, atlas->map_count);
    return puzzle;
}

static void add_own_objectives(Puzzle *puzzle, const Level *level) {
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        const char *text =
            object->family == FAMILY_OBJECTIVE ? level_object_text(object, "text") : NULL;
        if (text && level_object_text(object, "done")) {
            solver_add_objective(puzzle, text, level->name, level_object_text(object, "done"));
        }
    }
}

void solver_add_map(Puzzle *puzzle, int map, const Level *level) {
    clues_add_map(puzzle, map, level, NULL);
    add_own_objectives(puzzle, level);
}

void solver_add_start(Puzzle *puzzle, int map, const Level *level, const Vec2 *from) {
    puzzle->start = clues_add_map(puzzle, map, level, from);
    add_own_objectives(puzzle, level);
}

static Move add_goal(Puzzle *puzzle, int subject, int place) {
    Move move = move_of(subject, place, NOTHING);
    move.raises[0] = names_add(&puzzle->facts, puzzle->subjects.all[subject]);
    *APPEND(puzzle->goals, puzzle->goal_count) = move.raises[0];
    return move;
}

void solver_add_objective(Puzzle *puzzle, const char *text, const char *map, const char *done) {
    int subject = puzzle_subject(puzzle, "objective %d (%s)", puzzle->goal_count + 1, text);
    puzzle_add_moves(puzzle, add_goal(puzzle, subject, NOTHING), map, done, NULL);
}

static Hopes hopes_from(Puzzle *puzzle, const Position *first) {
    Hopes hopes = {puzzle, first, position_copy(puzzle, first),
                   .passed = ALLOC(int, puzzle->subjects.count)};
    hopes.area = outlook_hopeful(puzzle, &hopes.last);
    return hopes;
}

static void hopes_free(Hopes *hopes) {
    position_free(&hopes->last);
    area_free(&hopes->area);
    free(hopes->passed);
}

// Only a circle is told of. Loading tells of a flag that nothing sets, and the check of what is
// out of reach.
static void tell_of_circles(Puzzle *puzzle, const Position *start, Solution *solution) {
    Hopes hopes = hopes_from(puzzle, start);
    bool *is_usable = ALLOC(bool, puzzle->subjects.count);
    const Move *end = END_OF(puzzle->moves, puzzle->move_count);
    for (const Move *move = puzzle->moves; move != end; move++) {
        is_usable[move->subject] |=
            move->from != NOTHING && hopes.area.has[move->from] && !chain_unmet(&hopes, move);
    }
    for (const Move *move = puzzle->moves; move != end && solution->faults.count < MOST_TOLD;
         move++) {
        if (is_usable[move->subject] || move->from == NOTHING || !hopes.area.has[move->from] ||
            hopes.passed[move->subject]) {
            continue;
        }
        Buffer chain = {0};
        if (chain_explain(&hopes, move, &chain) == CHAIN_CIRCULAR) {
            sentences_add(&solution->faults, "%s", chain.bytes);
        }
        buffer_free(&chain);
    }
    free(is_usable);
    hopes_free(&hopes);
}

// The last few moves that led there, terminated. The same one again and again is told once.
static Buffer tell_of_way(const Puzzle *puzzle, const Traps *traps, const PlayStep *step) {
    int subjects[MOVES_TOLD];
    int count = 0;
    for (; step->move && count < MOVES_TOLD; step = &traps->steps[step->parent]) {
        if (count == 0 || (subjects[count - 1] != step->move->subject &&
                           step->move->going != GOING_OUT_OF_TALK)) {
            subjects[count++] = step->move->subject;
        }
    }
    Buffer text = {0};
    buffer_format(&text, "%s",
                  count == 0   ? "from the start"
                  : step->move ? "after others, then "
                               : "after ");
    for (int i = count - 1; i >= 0; i--) {
        buffer_format(&text, "%s%s", puzzle->subjects.all[subjects[i]], i > 0 ? ", then " : "");
    }
    return text;
}

static void tell_of_trap(Puzzle *puzzle, const Traps *traps, const PlayStep *step,
                         Solution *solution) {
    Buffer way = tell_of_way(puzzle, traps, step);
    Buffer chain = {0};
    Hopes hopes = hopes_from(puzzle, &step->position);
    if (step->is_hopeless) {
        int goal = puzzle->goals[position_objective(puzzle, &hopes.last)];
        chain_explain(&hopes, &puzzle->moves[puzzle->setters.all[puzzle->setters.starts[goal]]],
                      &chain);
    }
    bool has_objectives = solution->objective_count > 0;
    bool is_fault = has_objectives || (step->move && step->move->going == GOING_BY_PORTAL);
    sentences_add(is_fault ? &solution->faults : &solution->notes, "%s, %s: %s", way.bytes,
                  has_objectives ? "the objectives cannot be finished" : "there is no way back",
                  chain.bytes ? (const char *)chain.bytes
                              : "each way on shuts another, or spends what another needs");
    hopes_free(&hopes);
    buffer_free(&way);
    buffer_free(&chain);
}

// Those that a chain can explain; failing any, the first that loses.
static bool tell_of_traps(Puzzle *puzzle, const Traps *traps, Solution *solution) {
    bool *is_told = ALLOC(bool, puzzle->subjects.count);
    const PlayStep *loser = NULL;
    int told = 0;
    for (const PlayStep *step = traps->steps;
         step < traps->steps + traps->count && told < MOST_TOLD; step++) {
        loser = loser || step->wins || traps->gave_up ? loser : step;
        if (step->is_hopeless && !(step->move && is_told[step->move->subject])) {
            is_told[step->move ? step->move->subject : 0] = true;
            tell_of_trap(puzzle, traps, step, solution);
            told++;
        }
    }
    if (loser && told == 0) {
        tell_of_trap(puzzle, traps, loser, solution);
    }
    free(is_told);
    return loser || told > 0;
}

Solution solver_finish(Puzzle *puzzle) {
    Solution solution = {.trusted = puzzle->trusted, .objective_count = puzzle->goal_count};
    if (puzzle->start == NOTHING) { // no body fits there, as the check will say
        puzzle_free(puzzle);
        return solution;
    }
    if (puzzle->goal_count == 0) {
        puzzle_add_move(
            puzzle, add_goal(puzzle, puzzle_subject(puzzle, "the start"), puzzle->start), NULL, 0);
    }
    clues_keep_promises(puzzle);
    puzzle_seal(puzzle);
    stakes_find(puzzle);
    Traps traps = traps_find(puzzle);
    tell_of_circles(puzzle, &traps.steps[0].position, &solution);
    bool has_traps = tell_of_traps(puzzle, &traps, &solution);
    if (traps.gave_up && !has_traps) {
        sentences_add(solution.objective_count > 0 ? &solution.faults : &solution.notes,
                      "the proof gave up: there are over its limits of %d positions or %d steps. "
                      "Too many choices shut a way, or spend what is needed elsewhere",
                      MAX_POSITIONS, MAX_WORK);
    }
    solution.position_count = traps.count;
    solution.is_proved = !has_traps && !traps.gave_up;
    traps_free(&traps);
    puzzle_free(puzzle);
    return solution;
}

void solution_free(Solution *solution) {
    sentences_free(&solution->faults);
    sentences_free(&solution->notes);
    sentences_free(&solution->trusted);
}
