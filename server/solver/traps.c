#include "server/solver/traps.h"

#include "server/solver/shortcuts.h"

typedef struct Careless {
    Puzzle *puzzle;
    Traps *traps;
    int step;
    Position from, done;
    Area home, scratch;
    Shortcuts shortcuts; // found only if they are wanted
} Careless;

static bool is_exit(const Position *position, const Area *home, const Move *move) {
    return position_risks(position, move) || (move->to != NOTHING && !home->has[move->to]);
}

// Takes the position over. One that is no worse than another need not be looked at.
static void add_step(Puzzle *puzzle, Traps *traps, Step step) {
    bool is_news = true;
    for (int i = 0; is_news && i < traps->count; i++) {
        is_news = !position_is_no_better(puzzle, &traps->steps[i].position, &step.position);
    }
    traps->gave_up |= is_news && traps->count == MAX_POSITIONS;
    if (!is_news || traps->gave_up) {
        position_free(&step.position);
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
    if (!careless->shortcuts.places) {
        careless->shortcuts =
            shortcuts_find(puzzle, &careless->from, &careless->done, &careless->home);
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
            add_step(puzzle, careless->traps, (Step){after, careless->step, .move = move});
        }
    }
    free(ways.facts);
}

static void play_badly(Puzzle *puzzle, Traps *traps, int step) {
    Careless careless = {puzzle,
                         traps,
                         step,
                         traps->steps[step].position,
                         position_copy(puzzle, &traps->steps[step].position),
                         .scratch = area_make(puzzle)};
    careless.home = outlook_careful(puzzle, &careless.done);
    traps->steps[step].wins = position_objective(puzzle, &careless.done) == puzzle->goal_count;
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

typedef struct Trail {
    Position *positions;
    int count;
} Trail;

static bool has_been_as_well_off(Puzzle *puzzle, const Trail *seen, const Position *position) {
    bool has = false;
    for (int i = 0; !has && i < seen->count; i++) {
        has = position_is_no_better(puzzle, position, &seen->positions[i]);
    }
    return has;
}

static void add_exits(Puzzle *puzzle, const Position *position, const Area *home, Trail *waiting) {
    for (int next = 0; next <= home->count; next++) {
        EACH_LISTED(number, puzzle->leaving,
                    next < home->count ? home->places[next] : puzzle->place_count) {
            const Move *move = &puzzle->moves[*number];
            if (is_exit(position, home, move) && position_allows(puzzle, position, move)) {
                Position *after = APPEND(waiting->positions, waiting->count);
                *after = position_copy(puzzle, position);
                position_move(puzzle, after, move);
            }
        }
    }
}

static void trail_free(Trail *trail) {
    for (int i = 0; i < trail->count; i++) {
        position_free(&trail->positions[i]);
    }
    free(trail->positions);
}

static bool play_well(Puzzle *puzzle, const Position *from, bool *gave_up) {
    Trail waiting = {0};
    Trail seen = {0};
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
        add_exits(puzzle, &position, &home, &waiting);
        *APPEND(seen.positions, seen.count) = position;
        area_free(&home);
        *gave_up = !wins && (seen.count > MAX_POSITIONS || puzzle_is_too_much(puzzle));
    }
    trail_free(&waiting);
    trail_free(&seen);
    return wins;
}

// Once the objectives are finished a player may be stuck for all that the proof cares, but a
// careless one can get that far without finishing them, so it looks on.
Traps traps_find(Puzzle *puzzle) {
    Traps traps = {0};
    add_step(puzzle, &traps, (Step){position_copy(puzzle, NULL), .parent = NOTHING});
    for (int i = 0; i < traps.count && !traps.gave_up; i++) {
        if (!traps.steps[i].is_hopeless) {
            play_badly(puzzle, &traps, i);
        }
        traps.gave_up |= puzzle_is_too_much(puzzle);
    }
    for (int i = traps.count - 1; i >= 0 && !traps.gave_up; i--) {
        Step *step = &traps.steps[i];
        step->wins = step->wins ||
                     (!step->is_hopeless && play_well(puzzle, &step->position, &traps.gave_up));
        if (step->wins && step->parent != NOTHING) {
            traps.steps[step->parent].wins = true;
        }
    }
    return traps;
}

void traps_free(Traps *traps) {
    for (int i = 0; i < traps->count; i++) {
        position_free(&traps->steps[i].position);
    }
    free(traps->steps);
}
