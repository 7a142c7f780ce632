#include "server/solvability/traps.h"

#include "server/solvability/shortcuts.h"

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

// Returns whether that is news.
static bool widen(Puzzle *puzzle, PlayStep *step, const Position *most) {
    bool is_news = false;
    for (int word = 0; word < fact_words(puzzle); word++) {
        for (uint64_t more = most->facts[word] & ~step->most.facts[word]; more; more &= more - 1) {
            is_news |= position_raise(puzzle, &step->most, 64 * word + __builtin_ctzll(more));
        }
    }
    return is_news;
}

// Takes its positions over. One that is no worse than another only widens that.
static void add_step(Puzzle *puzzle, Traps *traps, PlayStep step) {
    bool is_news = true;
    for (PlayStep *other = traps->steps; is_news && other != END_OF(traps->steps, traps->count);
         other++) {
        is_news = !position_is_no_better(puzzle, &other->position, &step.position);
        other->is_explored &= is_news || !widen(puzzle, other, &step.most);
    }
    traps->gave_up |= is_news && traps->count == MAX_POSITIONS;
    if (!is_news || traps->gave_up) {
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
    for (bool has_news = true; has_news;) {
        has_news = false;
        for (int i = 0; i < traps->count && !traps->gave_up; i++) {
            if (!traps->steps[i].is_hopeless && !traps->steps[i].is_explored) {
                play_badly(&all, traps, i);
                has_news = true;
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
