// sortie-sim: the simulation with no server round it.
#include "common/os/lines.h"
#include "common/os/log.h"
#include "common/os/options.h"
#include "common/os/process.h"
#include "protocol/codec/json_form.h"
#include "server/loader/loader.h"
#include "server/runner/runner.h"
#include "server/script/reference.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

// Logs what went wrong in the last tick. Returns how many expectations failed.
static int review_tick(Scenario *scenario, const World *world, const Log *log) {
    const Sim *sim = scenario_scene(world);
    findings_log(world_complaints(world), log);
    const Event *event;
    for (EventCursor cursor = {0}; (event = world_next_event(world, &cursor));) {
        if (event->type == EVENT_REJECTED) {
            log_line(log, LOG_WARNING, "tick %u: an order for squad %u (%s) was rejected: %s",
                     event->tick, event->squad, event->subject, rejection_text(event->amount));
        }
    }
    int failed = 0;
    for (int i = 0; i < scenario->expectation_count; i++) {
        Error error;
        if (!expect_check(&scenario->expectations[i], world, sim, &error)) {
            log_line(log, LOG_ERROR, "expect[%d] at tick %u: %s", i, sim_tick(sim), error.text);
            failed++;
        }
    }
    return failed;
}

static bool scripts_did_well(const Scenario *scenario, const World *world, const Log *log) {
    int errors = world_script_errors(world);
    for (int i = 0; i < scenario->atlas.script_count; i++) {
        errors += scenario->atlas.scripts[i].fault != NULL;
    }
    if (errors != scenario->script_errors && scenario->script_errors > 0) {
        log_line(log, LOG_ERROR, "%d script errors were expected, and there were %d",
                 scenario->script_errors, errors);
    }
    return errors == scenario->script_errors;
}

static json_t *summary(int64_t ticks, uint64_t hash) {
    char hex[17];
    snprintf(hex, sizeof hex, "%016" PRIx64, hash);
    return json_pack("{sI ss}", "ticks", (json_int_t)ticks, "hash", hex);
}

static int play(Scenario *scenario, Sandbox *sandbox, FILE *trace, const Log *log) {
    const World *world = sandbox->world;
    findings_log(&scenario->findings, log);
    int failed = 0;
    bool written = true;
    int next_order = 0;
    Buffer line = {0};
    for (int tick = 0; tick < scenario->ticks && written && !process_should_stop(); tick++) {
        scenario_step(scenario, sandbox, &next_order);
        failed += review_tick(scenario, world, log);
        if (trace) {
            trace_tick(&line, world);
            written = out_line(&line, trace);
        }
    }
    buffer_free(&line);
    if (!written || (trace && fflush(trace) != 0)) {
        log_line(log, LOG_ERROR, "cannot write the trace: %s", strerror(errno));
        return EXIT_FAILED;
    }
    json_t *result = summary(world_tick(world), world_hash(world));
    if (scenario->expectation_count > 0) {
        json_object_set_new(result, "failed", json_integer(failed));
    }
    json_write_line(result, stdout);
    return scripts_did_well(scenario, world, log) && failed == 0 &&
                   world_tick(world) == (Tick)scenario->ticks
               ? EXIT_OK
               : EXIT_FAILED;
}

static bool open_trace(const char *path, FILE **trace, Error *error) {
    *trace = !path ? NULL : strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
    return !path || *trace || FAIL(error, "%s: %s", path, strerror(errno));
}

static int run_scenario(const char *path, const char *trace_path, int seed, const Log *log) {
    Scenario scenario;
    Error error;
    FILE *trace = NULL;
    Sandbox sandbox = {0};
    bool ready = scenario_load(path, log, &scenario, &error);
    scenario.seed = seed < 0 ? scenario.seed : scenario_fold_seed(seed);
    ready = ready && scenario_start(&scenario, &sandbox, &error);
    process_defer_signals();
    int status = ready && open_trace(trace_path, &trace, &error)
                     ? play(&scenario, &sandbox, trace, log)
                     : log_exit(log, &error, EXIT_BAD_INPUT);
    if (trace && trace != stdout) {
        fclose(trace);
    }
    sandbox_close(&sandbox);
    scenario_free(&scenario);
    return status;
}

// A bad line is answered with an error, and play goes on.
static bool answer(Lockstep *lockstep, const Lines *lines, Bytes line, Buffer *out) {
    Error error;
    if (!lines_check_length(lines, &error) || !lockstep_take(lockstep, line, out, &error)) {
        error_prepend(&error, "input line %d", lines->number);
        out_value(out, NULL, json_pack("{ss ss}", "type", "error", "message", error.text));
    }
    return out->size == 0 || (out_line(out, stdout) && fflush(stdout) == 0);
}

static int play_in_lockstep(const char *path, int seed, const Log *log) {
    Scenario scenario;
    Lockstep lockstep = {0};
    Error error;
    bool ready = scenario_load(path, log, &scenario, &error);
    scenario.seed = seed < 0 ? scenario.seed : scenario_fold_seed(seed);
    ready = ready && lockstep_open(&lockstep, &scenario, log, &error);
    findings_log(&scenario.findings, log);
    process_defer_signals();
    Lines lines = {0};
    Buffer out = {0};
    bool written = true;
    while (ready && written && !lines.has_ended && !process_should_stop()) {
        lines_read(&lines, SECOND / 10);
        for (Bytes line; written && lines_next(&lines, &line);) {
            written = answer(&lockstep, &lines, line, &out);
        }
    }
    lines_free(&lines);
    buffer_free(&out);
    lockstep_close(&lockstep);
    scenario_free(&scenario);
    return !ready ? log_exit(log, &error, EXIT_BAD_INPUT) : written ? EXIT_OK : EXIT_FAILED;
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

int main(int argc, char **argv) {
    const char *trace = NULL;
    int seed = -1;
    const Option options[] = {
        {"seed", "N", "use this seed in place of the scenario's", .integer = &seed,
         .max = INT32_MAX},
        {"trace", "FILE", "write the state after each tick as JSON Lines; - for stdout",
         .text = &trace},
    };
    const Command command = {
        "sortie-sim",
        "run SCENARIO.json [--trace FILE] [--seed N] | play SCENARIO.json | verify REPLAY | api "
        "lua|markdown",
        "  run      runs a scenario, and prints its length and final hash\n"
        "  play     runs one in lock-step: it reads orders, {\"step\": TICKS} and {\"reset\": "
        "SEED}\n"
        "           as JSON Lines, and answers the last two with events and each squad's view\n"
        "  verify   re-runs a recording, and checks that every tick comes out the same\n"
        "  api      prints what scripts can call, for the Lua language server or as a page",
        "sortie-sim run ambush.json --trace ambush.jsonl",
        options,
        COUNT_OF(options),
        2};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    Log log = log_to_stderr(command.program);
    if (operands.count == 2 && strcmp(operands.at[0], "run") == 0) {
        return run_scenario(operands.at[1], trace, seed, &log);
    }
    if (operands.count == 2 && strcmp(operands.at[0], "play") == 0 && !trace) {
        return play_in_lockstep(operands.at[1], seed, &log);
    }
    if (operands.count == 2 && strcmp(operands.at[0], "verify") == 0 && !trace) {
        return verify(operands.at[1], &log);
    }
    bool wants_lua = operands.count == 2 && strcmp(operands.at[1], "lua") == 0;
    if (operands.count == 2 && strcmp(operands.at[0], "api") == 0 &&
        (wants_lua || strcmp(operands.at[1], "markdown") == 0)) {
        (wants_lua ? reference_write_definitions : reference_write_manual)(stdout);
        return fflush(stdout) == 0 ? EXIT_OK : EXIT_FAILED;
    }
    return options_refuse(&command, "expected: %s", command.usage);
}
