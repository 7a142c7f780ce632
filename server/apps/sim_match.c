#include "server/apps/sim_match.h"

#include "common/base/tick.h"
#include "common/os/coprocess.h"
#include "common/os/installed.h"
#include "common/os/lines.h"
#include "common/os/process.h"
#include "protocol/codec/json_form.h"
#include "server/apps/sim_play.h"

#include <string.h>

enum {
    TICKS_A_TURN = TICKS_PER_SECOND / 5,
    MOST_LINES_A_TURN = 256, // as many as the bridge lets wait
    MOST_LATE_TURNS = 5,     // in a row
    NO_BOT = -1,
};

#define TIME_TO_START (5 * SECOND)
#define LONGEST_WAIT (SECOND / 10) // without looking for a signal

typedef struct Bot {
    Coprocess process;
    int squad;
    Lines input;
    Buffer unsent;
    int turns_owed; // views that it has not said it is done with
    int late_turns;
    const char *fault; // by which it has forfeited; or NULL
} Bot;

typedef struct Tally {
    int games, draws, wins[2], forfeits[2];
} Tally;

sortie_run *match_open_world(const char *world, int seconds, sortie_error *error) {
    Path path;
    Error why;
    if (installed_find(world, &path, &why)) {
        sortie_run *run = sortie_open_world(path.text, 2, seconds, error);
        if (!run || sortie_get_status(run).sides == 2) {
            return run;
        }
        error_format(&why, "%s: a match needs a world with two teams that are enemies", world);
        sortie_close(run);
    }
    *error = (sortie_error){.may_pass = false};
    TEXT_COPY(error->text, why.text);
    return NULL;
}

static bool take_order(Bot *bot, sortie_run *run, json_t *line, Error *error) {
    if (!json_integer_value(json_object_get(line, "ref"))) { // it goes by the number of its line
        json_object_set_new(line, "ref", json_integer(bot->input.number));
    }
    char *order = json_dumps(line, JSON_COMPACT);
    sortie_error why;
    bool ok = sortie_order(run, bot->squad, order, &why) || FAIL(error, "%s", why.text);
    free(order);
    return ok;
}

// The game stands still for each turn anyway, so a pause asks for nothing.
static void take_line(Bot *bot, sortie_run *run, Bytes text) {
    Error error;
    json_t *line = json_parse(text, &error);
    bool is_done = false;
    bool ok = line && (json_object_get(line, "done")
                           ? json_check_keys(line, "done", &error) &&
                                 json_read_bool(line, "done", &is_done, &error)
                           : json_object_get(line, "pause") || json_object_get(line, "plans") ||
                                 take_order(bot, run, line, &error));
    json_decref(line);
    bot->turns_owed -= is_done;
    if (!ok && text_trim(text_skip_bom(text)).size > 0) {
        error_prepend(&error, "input line %d", bot->input.number);
        Buffer answer =
            json_to_buffer(json_pack("{ss ss}", "type", "error", "message", error.text));
        buffer_append(&bot->unsent, answer.bytes, answer.size);
        buffer_append(&bot->unsent, "\n", 1);
        buffer_free(&answer);
    }
}

// What it writes after `done` waits for its next turn, so a bot that is never late plays the same
// game every time.
static void take_turn(Bot *bot, sortie_run *run, Micros patience) {
    Micros end = clock_now() + patience;
    int first_line = bot->input.number;
    bool is_late = false;
    while (!bot->fault && !is_late && (bot->turns_owed > 0 || bot->unsent.size > 0) &&
           !process_should_stop()) {
        Bytes line;
        Micros left = end - clock_now();
        if (bot->turns_owed > 0 && lines_next(&bot->input, &line)) {
            take_line(bot, run, line);
        } else if (left <= 0) {
            is_late = true;
        } else if (!coprocess_exchange(&bot->process, &bot->unsent,
                                       bot->turns_owed > 0 ? lines_make_room(&bot->input) : NULL,
                                       left < LONGEST_WAIT ? left : LONGEST_WAIT)) {
            bot->fault = "it has ended, or closed a pipe";
        }
        if (bot->input.number - first_line > MOST_LINES_A_TURN || bot->input.is_overlong ||
            bot->input.was_overlong) {
            bot->fault = "it wrote over 256 lines in a turn, or a line of over 64 KiB";
        }
    }
    bot->late_turns = is_late ? bot->late_turns + 1 : 0;
    bot->fault =
        bot->late_turns == MOST_LATE_TURNS ? "it was late for 5 turns in a row" : bot->fault;
}

// Each has the machine to itself while it thinks.
static void take_turns(Bot bots[2], sortie_run *run, Micros patience) {
    for (Bot *bot = bots; bot < bots + 2; bot++) {
        const char *lines = sortie_lines(run, bot->squad, NULL);
        buffer_append(&bot->unsent, lines, lines ? strlen(lines) : 0);
        bot->turns_owed++;
        take_turn(bot, run, patience);
    }
}

static void add_result(Tally *tally, const Bot bots[2], int winning_squad, const Log *log) {
    int winner = NO_BOT;
    tally->games++;
    for (int i = 0; i < 2; i++) {
        bool wins = !bots[i].fault && (bots[!i].fault || bots[i].squad == winning_squad);
        winner = wins ? i : winner;
        if (bots[i].fault) {
            log_line(log, LOG_WARNING, "game %d: bot %d forfeits: %s", tally->games, i + 1,
                     bots[i].fault);
            tally->forfeits[i]++;
        }
    }
    ++*(winner == NO_BOT ? &tally->draws : &tally->wins[winner]);
}

static bool play_game(sortie_run *run, const MatchDesc *desc, Tally *tally, const Log *log,
                      Error *error) {
    Bot bots[2] = {{.squad = tally->games % 2}, {.squad = 1 - tally->games % 2}};
    Micros turn = desc->turn_ms * MILLISECOND;
    bool ok = coprocess_start(&bots[0].process, desc->bots[0], error) &&
              coprocess_start(&bots[1].process, desc->bots[1], error);
    for (Micros patience = turn + TIME_TO_START; ok && !process_should_stop(); patience = turn) {
        take_turns(bots, run, patience);
        if (bots[0].fault || bots[1].fault) {
            add_result(tally, bots, NO_BOT, log);
            break;
        }
        sortie_step(run, TICKS_A_TURN);
        sim_pass_on_log(run, log);
        if (sortie_get_status(run).is_done) {
            add_result(tally, bots, sortie_get_status(run).winner, log);
            take_turns(bots, run, turn); // so that they hear how it ended
            break;
        }
    }
    for (Bot *bot = bots; bot < bots + 2; bot++) {
        coprocess_end(&bot->process, bot->fault || process_should_stop() ? 0 : turn);
        lines_free(&bot->input);
        buffer_free(&bot->unsent);
    }
    return ok;
}

// Each seed is played twice, once from each side.
int match_play(sortie_run *run, const MatchDesc *desc, const Log *log) {
    uint32_t first_seed = sortie_get_status(run).seed;
    Tally tally = {0};
    Error error;
    bool ok = true;
    while (ok && tally.games < desc->games && !process_should_stop()) {
        sortie_error why;
        ok = (tally.games == 0 || sortie_reset(run, first_seed + (uint32_t)tally.games / 2, &why) ||
              FAIL(&error, "%s", why.text)) &&
             play_game(run, desc, &tally, log, &error);
    }
    if (!ok) {
        return log_exit(log, &error, EXIT_FAILED);
    }
    json_write_line(json_pack("{si si s[ii] s[ii]}", "games", tally.games, "draws", tally.draws,
                              "wins", tally.wins[0], tally.wins[1], "forfeits", tally.forfeits[0],
                              tally.forfeits[1]),
                    stdout);
    return tally.games == desc->games ? EXIT_OK : EXIT_FAILED;
}
