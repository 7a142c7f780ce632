#include "server/solvability/outlook.h"

#include <string.h>

Position position_copy(const Puzzle *puzzle, const Position *position) {
    size_t items = (size_t)puzzle->items.count;
    Position copy = {puzzle->start, ALLOC(uint64_t, fact_words(puzzle)), ALLOC(int64_t, items),
                     ALLOC(int64_t, items)};
    if (position) {
        copy.place = position->place;
        memcpy(copy.facts, position->facts, (size_t)fact_words(puzzle) * sizeof(uint64_t));
        memcpy(copy.held, position->held, items * sizeof(int64_t));
        memcpy(copy.traded, position->traded, items * sizeof(int64_t));
    }
    return copy;
}

void position_free(Position *position) {
    FREE_ALL(position->facts, position->held, position->traded);
}

// A price that nothing else vies for is not worth counting.
static bool raise_fact(const Puzzle *puzzle, Position *position, int fact, bool pays) {
    if (fact == NOTHING || position_has(position, fact)) {
        return false;
    }
    position->facts[fact / 64] |= UINT64_C(1) << fact % 64;
    EACH_LISTED(number, puzzle->gains, fact) {
        const Reward *yield = &puzzle->yields[*number];
        bool counts = yield->count > 0 || (pays && puzzle->is_risky[fact]);
        position->held[yield->item] += counts ? yield->count : 0;
    }
    return true;
}

bool position_raise(const Puzzle *puzzle, Position *position, int fact) {
    return raise_fact(puzzle, position, fact, true);
}

bool position_meets(const Puzzle *puzzle, const Position *position, const Need *need) {
    bool has = need->count > 0 ? position->held[need->what] >= need->count
                               : position_has(position, need->what);
    bool matters = (need->count > 0 ? puzzle->is_shunned : puzzle->is_risky)[need->what];
    return need->is_negated ? !(has && matters) : has;
}

bool position_allows(Puzzle *puzzle, const Position *position, const Move *move) {
    bool allows = true;
    for (int i = 0; allows && i < move->needs.count; i++) {
        allows = position_meets(puzzle, position, move_need(puzzle, move, i));
    }
    puzzle->work++;
    return allows;
}

static bool raises_news(const Position *position, const Move *move) {
    return (move->raises[0] != NOTHING && !position_has(position, move->raises[0])) ||
           (move->raises[1] != NOTHING && !position_has(position, move->raises[1]));
}

bool position_risks(const Position *position, const Move *move) {
    return move->is_choice && (move->trade.count > 0 || raises_news(position, move));
}

// What has no end never runs low, and so neither does what it buys.
static void trade(const Puzzle *puzzle, Position *position, Stretch yields) {
    bool is_free = true;
    for (int i = yields.first; i < yields.first + yields.count; i++) {
        is_free &=
            puzzle->yields[i].count > 0 || position->held[puzzle->yields[i].item] >= PLENTY / 2;
    }
    for (int i = yields.first; i < yields.first + yields.count; i++) {
        const Reward *yield = &puzzle->yields[i];
        if (puzzle->is_wanted[yield->item] && position->held[yield->item] < PLENTY / 2) {
            position->held[yield->item] += is_free ? PLENTY : yield->count;
            position->traded[yield->item] += is_free ? PLENTY : yield->count;
        }
    }
}

// An objective that was done may be done no longer.
void position_move(const Puzzle *puzzle, Position *position, const Move *move) {
    position_raise(puzzle, position, move->raises[0]);
    position_raise(puzzle, position, move->raises[1]);
    trade(puzzle, position, move->trade);
    for (int i = 0; i < puzzle->goal_count; i++) {
        position->facts[puzzle->goals[i] / 64] &= ~(UINT64_C(1) << puzzle->goals[i] % 64);
    }
    position->place = move->to != NOTHING     ? move->to
                      : move->from != NOTHING ? move->from
                                              : position->place;
}

bool position_is_no_better(Puzzle *puzzle, const Position *a, const Position *b) {
    bool is = a->place == b->place;
    for (int word = 0; is && word < fact_words(puzzle); word++) {
        is = !(a->facts[word] & ~b->facts[word]);
        for (uint64_t more = b->facts[word] & ~a->facts[word]; is && more; more &= more - 1) {
            is = !puzzle->is_risky[64 * word + __builtin_ctzll(more)];
        }
    }
    for (int item = 0; is && item < puzzle->items.count; item++) {
        is = puzzle->is_shunned[item] ? a->traded[item] == b->traded[item]
                                      : a->traded[item] <= b->traded[item];
    }
    puzzle->work++;
    return is;
}

int position_objective(const Puzzle *puzzle, const Position *position) {
    int objective = 0;
    while (objective < puzzle->goal_count && position_has(position, puzzle->goals[objective])) {
        objective++;
    }
    return objective;
}

Area area_make(const Puzzle *puzzle) {
    return (Area){ALLOC(bool, puzzle->place_count), .places = ALLOC(int, puzzle->place_count)};
}

void area_free(Area *area) {
    FREE_ALL(area->has, area->places);
}

static void area_add(Area *area, int place) {
    if (place != NOTHING && !area->has[place]) {
        area->has[place] = true;
        area->places[area->count++] = place;
    }
}

static void area_begin(Area *area, int place) {
    while (area->count > 0) {
        area->has[area->places[--area->count]] = false;
    }
    area_add(area, place);
}

static bool is_a_walk(Puzzle *puzzle, const Position *position, const Move *move) {
    return position_allows(puzzle, position, move) && !position_risks(position, move);
}

bool outlook_leads_to(Puzzle *puzzle, const Position *position, int to, Area *area) {
    area_begin(area, position->place);
    for (int next = 0; next < area->count && (to == NOTHING || !area->has[to]); next++) {
        EACH_LISTED(number, puzzle->leaving, area->places[next]) {
            const Move *move = &puzzle->moves[*number];
            area_add(area,
                     move->to != NOTHING && is_a_walk(puzzle, position, move) ? move->to : NOTHING);
        }
    }
    return to != NOTHING && area->has[to];
}

static void find_home(Puzzle *puzzle, const Position *position, Area *ahead, Area *home) {
    outlook_leads_to(puzzle, position, NOTHING, ahead);
    area_begin(home, position->place);
    for (int next = 0; next < home->count; next++) {
        EACH_LISTED(number, puzzle->entering, home->places[next]) {
            const Move *move = &puzzle->moves[*number];
            area_add(home, ahead->has[move->from] && is_a_walk(puzzle, position, move) ? move->from
                                                                                       : NOTHING);
        }
    }
}

Area outlook_careful(Puzzle *puzzle, Position *position) {
    Area ahead = area_make(puzzle);
    Area home = area_make(puzzle);
    for (bool has_news = true; has_news;) {
        has_news = false;
        find_home(puzzle, position, &ahead, &home);
        for (int next = 0; next <= home.count; next++) {
            EACH_LISTED(number, puzzle->leaving,
                        next < home.count ? home.places[next] : puzzle->place_count) {
                const Move *move = &puzzle->moves[*number];
                if (raises_news(position, move) && (move->to == NOTHING || home.has[move->to]) &&
                    is_a_walk(puzzle, position, move)) {
                    position_raise(puzzle, position, move->raises[0]);
                    position_raise(puzzle, position, move->raises[1]);
                    has_news = true;
                }
            }
        }
    }
    area_free(&ahead);
    return home;
}

// A flag that was raised to begin with stays so. What is held could yet be spent.
static bool is_thinkable(Puzzle *puzzle, const Position *first, const Position *now,
                         const Move *move) {
    bool is = true;
    for (int i = 0; is && i < move->needs.count; i++) {
        const Need *need = move_need(puzzle, move, i);
        is = need->is_negated ? need->count > 0 || position_meets(puzzle, first, need)
                              : position_meets(puzzle, now, need);
    }
    puzzle->work++;
    return is;
}

Area outlook_hopeful(Puzzle *puzzle, Position *position) {
    Position first = position_copy(puzzle, position);
    bool *is_made = ALLOC(bool, puzzle->move_count);
    Area area = area_make(puzzle);
    area_begin(&area, position->place);
    for (bool has_news = true; has_news;) {
        has_news = false;
        for (int next = 0; next <= area.count; next++) {
            EACH_LISTED(number, puzzle->leaving,
                        next < area.count ? area.places[next] : puzzle->place_count) {
                const Move *move = &puzzle->moves[*number];
                if (is_made[*number] || !is_thinkable(puzzle, &first, position, move)) {
                    continue;
                }
                has_news = is_made[*number] = true;
                raise_fact(puzzle, position, move->raises[0], false);
                raise_fact(puzzle, position, move->raises[1], false);
                for (int i = move->trade.first; i < move->trade.first + move->trade.count; i++) {
                    position->held[puzzle->yields[i].item] +=
                        puzzle->yields[i].count > 0 ? PLENTY : 0;
                }
                area_add(&area, move->to);
            }
        }
    }
    position_free(&first);
    free(is_made);
    return area;
}
