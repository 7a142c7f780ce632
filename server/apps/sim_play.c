#include "server/apps/sim_play.h"

#include "common/os/lines.h"
#include "common/os/process.h"
#include "protocol/codec/json_form.h"
#include "server/runner/scenario.h"

void sim_pass_on_log(sortie_run *run, const Log *log) {
    Bytes line;
    for (Bytes rest = text_bytes(sortie_log(run));
         rest.size > 0 && text_next_field(&rest, '\n', &line);) {
        log_line(log, LOG_INFO, "%.*s", (int)line.size, line.data);
    }
}

static bool write_answer(sortie_run *run) {
    sortie_status status = sortie_get_status(run);
    printf("{\"events\":%s,\"tick\":%d,\"done\":%s", sortie_events(run), status.tick,
           status.is_done ? "true" : "false");
    printf(",\"maps\":%s,\"views\":[", sortie_maps(run));
    for (int squad = 0; squad < status.squads; squad++) {
        const char *view = sortie_view(run, squad, NULL);
        printf("%s%s", squad > 0 ? "," : "", view ? view : "null");
    }
    puts("]}");
    return true;
}

static bool take_step(sortie_run *run, const json_t *line, Error *error) {
    int ticks = 0;
    return json_check_keys(line, "step", error) &&
           json_read_int(line, "step", 0, MAX_SCENARIO_SECONDS * TICKS_PER_SECOND, &ticks, error) &&
           sortie_step(run, ticks) >= 0 && write_answer(run);
}

static bool take_reset(sortie_run *run, const json_t *line, Error *error) {
    double seed = 0;
    sortie_error why;
    return json_check_keys(line, "reset", error) &&
           json_read_number(line, "reset", -9e18, 9e18, &seed, error) &&
           (seed == floor(seed) || FAIL(error, "\"reset\" must be a whole number")) &&
           (sortie_reset(run, (int64_t)seed, &why) || FAIL(error, "%s", why.text)) &&
           write_answer(run);
}

static bool take_order(sortie_run *run, json_t *line, Error *error) {
    int squad = 0;
    if (!json_read_int(line, "squad", 0, MAX_SQUADS - 1, &squad, error)) {
        return false;
    }
    json_object_del(line, "squad");
    char *order = json_dumps(line, JSON_COMPACT);
    sortie_error why;
    bool ok = sortie_order(run, squad, order, &why) || FAIL(error, "%s", why.text);
    free(order);
    return ok;
}

static bool take(sortie_run *run, Bytes line, Error *error) {
    if (text_trim(text_skip_bom(line)).size == 0) {
        return true;
    }
    json_t *root = json_parse(line, error);
    bool ok =
        root && (json_object_get(root, "step")    ? take_step(run, root, error)
                 : json_object_get(root, "reset") ? take_reset(run, root, error)
                 : json_object_get(root, "order")
                     ? take_order(run, root, error)
                     : FAIL(error, "expected an object with \"order\", \"step\" or \"reset\""));
    json_decref(root);
    return ok;
}

// A bad line is answered with an error, and play goes on.
int sim_play(sortie_run *run, const Log *log) {
    Lines lines = {0};
    bool written = true;
    while (written && !lines.has_ended && !process_should_stop()) {
        lines_read(&lines, SECOND / 10);
        for (Bytes line; written && lines_next(&lines, &line);) {
            Error error;
            if (!lines_check_length(&lines, &error) || !take(run, line, &error)) {
                error_prepend(&error, "input line %d", lines.number);
                json_write_line(json_pack("{ss ss}", "type", "error", "message", error.text),
                                stdout);
            }
            sim_pass_on_log(run, log);
            written = fflush(stdout) == 0 && !ferror(stdout);
        }
    }
    lines_free(&lines);
    return written ? EXIT_OK : EXIT_FAILED;
}
