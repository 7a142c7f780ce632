// sortie-sim: the simulation with no server round it, through libsortie.
#include "common/os/options.h"
#include "common/os/process.h"
#include "protocol/codec/json_form.h"
#include "server/apps/sim_match.h"
#include "server/apps/sim_play.h"
#include "server/runner/runner.h"
#include "server/script/reference.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

// Sets of options, by their places in main's table.
enum {
    FOR_ANY = 1,
    FOR_A_RUN = 1 << 2,
    FOR_A_MATCH = 0xf << 3
};

typedef struct SimOptions {
    const char *trace, *record;
    int seed; // negative if none was given
    int seconds, bot_count;
    MatchDesc match;
} SimOptions;

static json_t *summary(int64_t ticks, uint64_t hash) {
    char hex[17];
    snprintf(hex, sizeof hex, "%016" PRIx64, hash);
    return json_pack("{sI ss}", "ticks", (json_int_t)ticks, "hash", hex);
}

static int report(const sortie_run *run, const Log *log) {
    sortie_status status = sortie_get_status(run);
    json_t *result = summary(status.tick, sortie_hash(run));
    if (status.expectations > 0) {
        json_object_set_new(result, "failed", json_integer(status.failed));
    }
    json_write_line(result, stdout);
    bool scripts_did_well = status.script_errors == status.script_errors_expected;
    if (!scripts_did_well && status.script_errors_expected > 0) {
        log_line(log, LOG_ERROR, "%d script errors were expected, and there were %d",
                 status.script_errors_expected, status.script_errors);
    }
    return scripts_did_well && status.failed == 0 && status.tick == status.last_tick ? EXIT_OK
                                                                                     : EXIT_FAILED;
}

static int run_to_the_end(sortie_run *run, const char *trace_path, const Log *log) {
    FILE *trace = !trace_path                    ? NULL
                  : strcmp(trace_path, "-") == 0 ? stdout
                                                 : fopen(trace_path, "w");
    if (trace_path && !trace) {
        log_line(log, LOG_ERROR, "%s: %s", trace_path, strerror(errno));
        return EXIT_BAD_INPUT;
    }
    bool written = true;
    while (written && !process_should_stop() && sortie_step(run, 1) > 0) {
        sim_pass_on_log(run, log);
        written = !trace || fprintf(trace, "%s\n", sortie_trace(run)) > 0;
    }
    if (trace && ((trace == stdout ? fflush(trace) : fclose(trace)) != 0 || !written)) {
        log_line(log, LOG_ERROR, "cannot write the trace: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return report(run, log);
}

static int fail(const sortie_error *error, const Log *log) {
    log_line(log, LOG_ERROR, "%s", error->text);
    return error->may_pass ? EXIT_FAILED : EXIT_BAD_INPUT;
}

// `verb` is run, play or match.
static int simulate(const char *verb, const char *path, const SimOptions *options, const Log *log) {
    bool is_match = strcmp(verb, "match") == 0;
    sortie_error error;
    sortie_run *run =
        is_match ? match_open_world(path, options->seconds, &error) : sortie_open(path, &error);
    if (run) {
        sim_pass_on_log(run, log);
    }
    process_defer_signals();
    bool is_ready = run && (options->seed < 0 || sortie_reset(run, options->seed, &error)) &&
                    sortie_record(run, options->record, &error);
    int status = !is_ready                   ? fail(&error, log)
                 : is_match                  ? match_play(run, &options->match, log)
                 : strcmp(verb, "play") == 0 ? sim_play(run, log)
                                             : run_to_the_end(run, options->trace, log);
    if (is_ready && !sortie_record(run, NULL, &error)) {
        status = fail(&error, log);
    }
    sortie_close(run);
    return status;
}

static int verify(const char *path, const Log *log) {
    Verification result;
    Error error;
    VerifyResult verdict = verify_recording(path, &result, &error);
    if (verdict != VERDICT_SAME) {
        return log_exit(log, &error, verdict == VERDICT_UNREADABLE ? EXIT_BAD_INPUT : EXIT_FAILED);
    }
    if (result.was_cut) {
        log_line(log, LOG_WARNING, "%s was cut short; it is the same up to the cut", path);
    }
    json_write_line(summary(result.ticks, result.hash), stdout);
    return EXIT_OK;
}

static int obey(const Command *command, const Operands *operands, const SimOptions *options) {
    Log log = log_to_stderr(command->program);
    const char *verb = operands->count == 2 ? operands->at[0] : "";
    const char *object = operands->at[1];
    unsigned given = 0;
    for (int i = 0; i < command->option_count; i++) {
        given |= (unsigned)operands->given[i] << i;
    }
    if (strcmp(verb, "match") == 0 && options->bot_count != 2) {
        return options_refuse(command, "a match needs --bot twice");
    }
    if ((strcmp(verb, "run") == 0 && !(given & FOR_A_MATCH)) ||
        (strcmp(verb, "play") == 0 && !(given & (FOR_A_MATCH | FOR_A_RUN))) ||
        (strcmp(verb, "match") == 0 && !(given & FOR_A_RUN))) {
        return simulate(verb, object, options, &log);
    }
    if (strcmp(verb, "verify") == 0 && !(given & ~(unsigned)FOR_ANY)) {
        return verify(object, &log);
    }
    if (strcmp(verb, "api") == 0 &&
        (strcmp(object, "lua") == 0 || strcmp(object, "markdown") == 0)) {
        (strcmp(object, "lua") == 0 ? reference_write_definitions : reference_write_manual)(stdout);
        return fflush(stdout) == 0 ? EXIT_OK : EXIT_FAILED;
    }
    return options_refuse(command, "expected: %s", command->usage);
}

int main(int argc, char **argv) {
    SimOptions given = {.seed = -1, .seconds = 1800, .match = {.games = 2, .turn_ms = 1000}};
    const Option options[] = {
        {"seed", "N", "use this seed in place of the scenario's, or of 1", .integer = &given.seed,
         .max = INT32_MAX},
        {"record", "FILE", "write a recording, which sortie-client --replay plays",
         .text = &given.record},
        {"trace", "FILE", "run: write each tick's state as JSON Lines; - for stdout",
         .text = &given.trace},
        {"bot", "COMMAND", "match: a shell command that speaks the stdio bridge's lines",
         .text = given.match.bots, .repeats = &given.bot_count, .max = 2},
        {"games", "N", "match: how many to play (2)", .integer = &given.match.games, .min = 1,
         .max = 1000000},
        {"turn-ms", "N", "match: a bot's time for each turn (1000)",
         .integer = &given.match.turn_ms, .min = 1, .max = 3600000},
        {"seconds", "N", "match: the game's time after which it is drawn (1800)",
         .integer = &given.seconds, .min = 1, .max = MAX_SCENARIO_SECONDS},
    };
    const Command command = {
        "sortie-sim",
        "run SCENARIO.json | play SCENARIO.json | match WORLD --bot COMMAND --bot COMMAND | verify "
        "REPLAY | api "
        "lua|markdown",
        "  run      runs a scenario, and prints its length and final hash\n"
        "  play     runs one in lock-step: it reads orders, {\"step\": TICKS} and {\"reset\": "
        "SEED}\n"
        "           as JSON Lines, and answers the last two with events and each squad's view\n"
        "  match    plays two bots against each other in lock-step, and prints their wins\n"
        "  verify   re-runs a recording, and checks that every tick comes out the same\n"
        "  api      prints what scripts can call, for the Lua language server or as a page",
        "sortie-sim run ambush.json --trace ambush.jsonl",
        options,
        COUNT_OF(options),
        2};
    Operands operands;
    int status;
    return options_parse(&command, argc, argv, &operands, &status)
               ? obey(&command, &operands, &given)
               : status;
}
