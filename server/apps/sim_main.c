// sortie-sim: the simulation with no server round it.
#include "common/os/log.h"
#include "common/os/options.h"
#include "common/os/process.h"
#include "protocol/codec/json_form.h"
#include "server/formats/scenario.h"
#include "server/formats/verify.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static json_t *trace_line(const Sim *sim, const char *map) {
    json_t *line = json_frame(sim_tick(sim), map);
    BodyReport body;
    for (int cursor = 0; sim_next_body(sim, &cursor, &body);) {
        json_frame_add(line, &(Listing){body.id, body.kind, body.at, body.hp, body.squad, body.team,
                                        true, body.state, body.holding});
    }
    json_t *list = json_array();
    int count;
    const Event *events = sim_events(sim, &count);
    for (int i = 0; i < count; i++) {
        json_array_append_new(list, json_from_event(&events[i]));
    }
    json_object_set_new(line, "events", list);
    return line;
}

// Logs what went wrong in the last tick. Returns how many expectations failed.
static int review_tick(Scenario *scenario, const Sim *sim, const Log *log) {
    int count;
    const Event *events = sim_events(sim, &count);
    for (const Event *event = events; event < events + count; event++) {
        if (event->type == EVENT_REJECTED) {
            log_line(log, LOG_WARNING, "tick %u: an order for squad %u was rejected: %s",
                     event->tick, event->squad, rejection_text(event->amount));
        }
    }
    int failed = 0;
    for (int i = 0; i < scenario->expectation_count; i++) {
        Error error;
        if (!expect_check(&scenario->expectations[i], sim, &error)) {
            log_line(log, LOG_ERROR, "expect[%d] at tick %u: %s", i, sim_tick(sim), error.text);
            failed++;
        }
    }
    return failed;
}

static json_t *summary(int64_t ticks, uint64_t hash) {
    char hex[17];
    snprintf(hex, sizeof hex, "%016" PRIx64, hash);
    return json_pack("{sI ss}", "ticks", (json_int_t)ticks, "hash", hex);
}

static int play(Scenario *scenario, Sim *sim, FILE *trace, const Log *log) {
    int failed = 0;
    bool written = true;
    int next_order = 0;
    for (int tick = 0; tick < scenario->ticks && written && !process_should_stop(); tick++) {
        scenario_step(scenario, sim, &next_order);
        failed += review_tick(scenario, sim, log);
        written = !trace || json_write_line(trace_line(sim, scenario->level.name), trace);
    }
    if (!written || (trace && fflush(trace) != 0)) {
        log_line(log, LOG_ERROR, "cannot write the trace: %s", strerror(errno));
        return EXIT_FAILED;
    }
    json_t *result = summary(sim_tick(sim), sim_hash(sim));
    if (scenario->expectation_count > 0) {
        json_object_set_new(result, "failed", json_integer(failed));
    }
    json_write_line(result, stdout);
    return failed == 0 && sim_tick(sim) == (Tick)scenario->ticks ? EXIT_OK : EXIT_FAILED;
}

static bool open_trace(const char *path, FILE **trace, Error *error) {
    *trace = !path ? NULL : strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
    return !path || *trace || FAIL(error, "%s: %s", path, strerror(errno));
}

static int run_scenario(const char *path, const char *trace_path, const Log *log) {
    Scenario scenario;
    Error error;
    FILE *trace = NULL;
    Sim *sim = scenario_load(path, &scenario, &error) ? scenario_start(&scenario, &error) : NULL;
    process_defer_signals();
    int status = sim && open_trace(trace_path, &trace, &error)
                     ? play(&scenario, sim, trace, log)
                     : log_exit(log, &error, EXIT_BAD_INPUT);
    if (trace && trace != stdout) {
        fclose(trace);
    }
    sim_destroy(sim);
    scenario_free(&scenario);
    return status;
}

static int verify(const char *path, const Log *log) {
    Verification result;
    Error error;
    Verdict verdict = verify_recording(path, &result, &error);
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
    const Option options[] = {
        {"trace", "FILE", "write the state after each tick as JSON Lines; - for stdout",
         .text = &trace},
    };
    const Command command = {"sortie-sim",
                             "run SCENARIO.json [--trace FILE] | verify REPLAY",
                             "Runs a scenario and prints its length and final hash, or re-runs a\n"
                             "recording and checks that every tick comes out the same.",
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
        return run_scenario(operands.at[1], trace, &log);
    }
    if (operands.count == 2 && strcmp(operands.at[0], "verify") == 0 && !trace) {
        return verify(operands.at[1], &log);
    }
    return options_refuse(&command, "expected: %s", command.usage);
}
