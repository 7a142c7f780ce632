#include "server/solvability/solver.h"

#include "server/solvability/chain.h"
#include "server/solvability/clues.h"
#include "server/solvability/stakes.h"
#include "server/solvability/traps.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_TOLD = 20, // of each kind of fault
    MOVES_TOLD = 6  // on the way to a trap
};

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

// What could be hoped for from one position. It points to itself.
typedef struct Prospect {
    Position last;
    Area area;
    Hopes hopes;
} Prospect;

static void prospect_open(Prospect *prospect, Puzzle *puzzle, const Position *first) {
    prospect->last = position_copy(puzzle, first);
    prospect->area = outlook_hopeful(puzzle, &prospect->last);
    prospect->hopes = (Hopes){puzzle, first, &prospect->last, &prospect->area,
                              .passed = ALLOC(int, puzzle->subjects.count)};
}

static void prospect_close(Prospect *prospect) {
    position_free(&prospect->last);
    area_free(&prospect->area);
    free(prospect->hopes.passed);
}

// Only a circle is told of. Loading tells of a flag that nothing sets, and the check of what is
// out of reach.
static void tell_of_circles(Puzzle *puzzle, const Position *start, Solution *solution) {
    Prospect prospect;
    prospect_open(&prospect, puzzle, start);
    bool *is_usable = ALLOC(bool, puzzle->subjects.count);
    const Move *end = END_OF(puzzle->moves, puzzle->move_count);
    for (const Move *move = puzzle->moves; move != end; move++) {
        is_usable[move->subject] |= move->from != NOTHING && prospect.area.has[move->from] &&
                                    !chain_unmet(&prospect.hopes, move);
    }
    for (const Move *move = puzzle->moves; move != end && solution->faults.count < MOST_TOLD;
         move++) {
        if (is_usable[move->subject] || move->from == NOTHING || !prospect.area.has[move->from] ||
            prospect.hopes.passed[move->subject]) {
            continue;
        }
        Buffer chain = {0};
        if (chain_explain(&prospect.hopes, move, &chain) == CHAIN_CIRCULAR) {
            sentences_add(&solution->faults, "%s", chain.bytes);
        }
        buffer_free(&chain);
    }
    free(is_usable);
    prospect_close(&prospect);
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
    for (int i = count - 1; i >= 0; i--) {
        const char *words[] = {i < count - 1 ? ", then "
                               : step->move  ? "after others, then "
                                             : "after ",
                               puzzle->subjects.all[subjects[i]]};
        buffer_append(&text, words[0], strlen(words[0]));
        buffer_append(&text, words[1], strlen(words[1]));
    }
    const char *last = count == 0 ? "from the start" : "";
    buffer_append(&text, last, strlen(last) + 1);
    return text;
}

static void tell_of_trap(Puzzle *puzzle, const Traps *traps, const PlayStep *step,
                         Solution *solution) {
    Buffer way = tell_of_way(puzzle, traps, step);
    Buffer chain = {0};
    Prospect prospect;
    prospect_open(&prospect, puzzle, &step->position);
    if (step->is_hopeless) {
        int goal = puzzle->goals[position_objective(puzzle, &prospect.last)];
        chain_explain(&prospect.hopes,
                      &puzzle->moves[puzzle->setters.all[puzzle->setters.starts[goal]]], &chain);
    }
    bool has_objectives = solution->objective_count > 0;
    bool is_fault = has_objectives || (step->move && step->move->going == GOING_BY_PORTAL);
    sentences_add(is_fault ? &solution->faults : &solution->notes, "%s, %s: %s", way.bytes,
                  has_objectives ? "the objectives cannot be finished" : "there is no way back",
                  chain.bytes ? (const char *)chain.bytes
                              : "each way on shuts another, or spends what another needs");
    prospect_close(&prospect);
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
