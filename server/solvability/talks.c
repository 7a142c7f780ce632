#include "server/solvability/talks.h"

static int add_place(Puzzle *puzzle, const Speaker *speaker) {
    Move leaving =
        move_of(puzzle_subject(puzzle, "%s", speaker->key), puzzle->place_count++, speaker->place);
    leaving.going = GOING_OUT_OF_TALK;
    puzzle_add_move(puzzle, leaving, NULL, 0);
    return leaving.from;
}

// Goods that change hands with a flag do so once. With none, a gift has no end, and a trade is
// counted each time.
static void add_goods(Puzzle *puzzle, const Answer *answer, Move *move, Extras *extras) {
    Goods price = {0};
    Goods goods = {0};
    goods_add_list(&price, answer->takes, 1, &(Error){0});
    goods_add_list(&goods, answer->gives, 1, &(Error){0});
    goods_add_list(&goods, answer->takes, -1, &(Error){0});
    for (int i = 0; i < price.count; i++) {
        extras->needs[extras->count++] =
            puzzle_need_item(puzzle, price.stocks[i].item, price.stocks[i].count);
    }
    if (goods.count == 0) {
        return;
    }
    if (!answer->sets && price.count > 0) {
        move->trade = puzzle_add_goods(puzzle, NOTHING, &goods);
        return;
    }
    if (answer->sets) {
        extras->needs[extras->count++] = (Need){move->raises[0], .is_negated = true};
    }
    for (int i = 0; !answer->sets && i < goods.count; i++) {
        goods.stocks[i].count = PLENTY;
    }
    int known = puzzle->facts.count;
    move->raises[1] = names_add(&puzzle->facts, puzzle->subjects.all[move->subject]);
    if (move->raises[1] == known) {
        puzzle_add_goods(puzzle, known, &goods);
    }
}

static void add_answers(Puzzle *puzzle, const Speaker *speaker, int first_place, int number) {
    const DialogueNode *node = &speaker->dialogue->nodes[number];
    for (int i = 0; i < node->answer_count; i++) {
        const Answer *answer = &node->answers[i];
        int subject =
            puzzle_subject(puzzle, "answer %d at '%.60s' of %s", i + 1, node->name, speaker->key);
        Move move = move_of(subject, first_place + number,
                            answer->next == NO_NODE ? speaker->place : first_place + answer->next);
        move.going = answer->next == NO_NODE ? GOING_OUT_OF_TALK : GOING_BOTH_WAYS;
        move.raises[0] = puzzle_flag(puzzle, speaker->map, answer->sets);
        Extras extras = {0};
        add_goods(puzzle, answer, &move, &extras);
        puzzle_add_moves(puzzle, move, speaker->map, answer->requires, &extras);
    }
}

// A way to start is passed over if each of its clauses has a term that fails. Returns the place
// that that leads to.
static int pass_over(Puzzle *puzzle, const Speaker *speaker, Move move, const char *condition) {
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    move.to = NOTHING;
    for (Term term; condition_next(&rest, speaker->map, &term);) {
        move.to = move.to == NOTHING ? add_place(puzzle, speaker) : move.to;
        term.negated = !term.negated;
        Need need = puzzle_need_of(puzzle, &term);
        puzzle_add_move(puzzle, move, &need, 1);
        if (term.ends_clause) {
            move = move_of(move.subject, move.to, NOTHING);
        }
    }
    return move.from;
}

int talks_add(Puzzle *puzzle, const Speaker *speaker) {
    const Dialogue *dialogue = speaker->dialogue;
    int first_place = puzzle->place_count;
    for (int i = 0; i < dialogue->node_count; i++) {
        add_place(puzzle, speaker);
    }
    for (int i = 0; i < dialogue->node_count; i++) {
        add_answers(puzzle, speaker, first_place, i);
    }
    int opening = add_place(puzzle, speaker);
    int subject = puzzle_subject(puzzle, "the start of the talk with %s", speaker->key);
    for (int i = 0, place = opening; i < dialogue->start.answer_count; i++) {
        const Answer *way = &dialogue->start.answers[i];
        Move move =
            move_of(subject, place, way->next == NO_NODE ? NOTHING : first_place + way->next);
        puzzle_add_moves(puzzle, move, speaker->map, way->requires, NULL);
        if (!way->requires || !way->requires[0]) {
            break;
        }
        place = pass_over(puzzle, speaker, move, way->requires);
    }
    return opening;
}
