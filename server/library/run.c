#include "server/library/run.h"

#include "common/os/process.h"
#include "protocol/codec/json_form.h"
#include "server/loader/loader.h"
#include "server/runner/trace.h"

#include <string.h>

bool run_report(const Error *error, sortie_error *to) {
    if (to) {
        TEXT_COPY(to->text, error->text);
        to->may_pass = error->may_pass;
    }
    return false;
}

static const Scenario *scenario_of(const sortie_run *run) {
    return &run->shared->scenario;
}

static World *world_of(const sortie_run *run) {
    return run->lockstep.sandbox.world;
}

// Time passing

static void review_tick(sortie_run *run) {
    const World *world = world_of(run);
    findings_log(world_complaints(world), &run->log);
    const Event *event;
    for (EventCursor cursor = {0};
         !run->is_commanded && (event = world_next_event(world, &cursor));) {
        if (event->type == EVENT_REJECTED) {
            log_line(&run->log, LOG_WARNING, "tick %u: an order for squad %u (%s) was rejected: %s",
                     event->tick, event->squad, event->subject, rejection_text(event->amount));
        }
    }
    for (int i = 0; i < scenario_of(run)->expectation_count && scenario_scene(world); i++) {
        Error error;
        if (!expect_check(&run->expectations[i], world, scenario_scene(world), &error)) {
            log_line(&run->log, LOG_ERROR, "expect[%d] at tick %u: %s", i, world_tick(world),
                     error.text);
            run->failed++;
        }
    }
}

bool run_tick(sortie_run *run) {
    run->is_fresh = false;
    bool ends = lockstep_tick(&run->lockstep);
    review_tick(run);
    if (run->film) {
        film_add_tick(run->film);
    }
    return ends;
}

static void forget_events(sortie_run *run) {
    run->events.size = 0;
    out_open(&run->events, NULL, '[');
    for (int squad = 0; squad < scenario_of(run)->squad_count; squad++) {
        run->ears[squad].events.size = 0;
    }
}

static void keep_events(sortie_run *run, bool for_all) {
    trace_events(&run->events, world_of(run));
    for (int squad = 0; squad < scenario_of(run)->squad_count; squad++) {
        if ((for_all || run->ears[squad].listens) && world_map_of(world_of(run), squad) != NO_MAP) {
            trace_events_for(&run->ears[squad].events, world_of(run), squad);
        }
    }
}

int sortie_step(sortie_run *run, int ticks) {
    void *locale = plain_locale_begin();
    forget_events(run);
    int count = 0;
    for (bool ends = false; count < ticks && !ends && !lockstep_is_out_of_time(&run->lockstep);
         count++) {
        ends = run_tick(run);
        keep_events(run, false);
    }
    plain_locale_end(locale);
    return count;
}

// Opening and closing

static void begin(sortie_run *run) {
    const Scenario *scenario = scenario_of(run);
    for (int i = 0; i < scenario->expectation_count; i++) {
        run->expectations[i] = scenario->expectations[i];
    }
    for (int squad = 0; squad < scenario->squad_count; squad++) {
        run->ears[squad].map = NO_MAP;
    }
    run->failed = 0;
    run->is_commanded = run->is_a_batchs;
    forget_events(run);
    if (scenario->has_players) {
        run_tick(run);
        keep_events(run, true);
    }
    run->is_fresh = true;
}

bool run_restart(sortie_run *run, uint32_t seed, Error *error) {
    void *locale = plain_locale_begin();
    bool ok = lockstep_restart(&run->lockstep, seed, error);
    begin(run);
    plain_locale_end(locale);
    return ok;
}

bool sortie_reset(sortie_run *run, int64_t seed, sortie_error *error) {
    Error why;
    return run_restart(run, scenario_fold_seed(seed), &why) || run_report(&why, error);
}

static sortie_run *create(SharedScenario *shared) {
    sortie_run *run = ALLOC(sortie_run, 1);
    run->shared = shared;
    run->log.kept = &run->logged;
    shared->users++;
    return run;
}

static bool equip(sortie_run *run, const Lockstep *other, Error *error) {
    run->expectations = ALLOC(Expectation, scenario_of(run)->expectation_count);
    run->ears = ALLOC(Ear, scenario_of(run)->squad_count);
    return lockstep_open(&run->lockstep, scenario_of(run), other, error);
}

sortie_run *run_open_beside(const sortie_run *other) {
    sortie_run *run = create(other->shared);
    equip(run, &other->lockstep, NULL);
    forget_events(run);
    return run;
}

void run_free(sortie_run *run) {
    film_finish(run->film, &(Error){0});
    lockstep_close(&run->lockstep);
    for (int squad = 0; run->ears && squad < scenario_of(run)->squad_count; squad++) {
        buffer_free(&run->ears[squad].events);
    }
    if (--run->shared->users == 0) {
        scenario_free(&run->shared->scenario);
        free(run->shared);
    }
    FREE_ALL(run->expectations, run->ears, run->logged.bytes, run->events.bytes, run->text.bytes,
             run);
}

void sortie_close(sortie_run *run) {
    if (run && !run->is_a_batchs) {
        run_free(run);
    }
}

// Where a scenario comes from.
typedef struct Origin {
    const char *path, *json;
    bool is_a_world;
    int players, seconds;
} Origin;

static bool load(sortie_run *run, Origin from, Error *error) {
    Scenario *scenario = &run->shared->scenario;
    return !from.path        ? FAIL(error, "no path was given")
           : from.is_a_world ? scenario_of_world(from.path, from.players, from.seconds, &run->log,
                                                 scenario, error)
           : from.json ? scenario_read(text_bytes(from.json), from.path, &run->log, scenario, error)
                       : scenario_load(from.path, &run->log, scenario, error);
}

static sortie_run *open_from(Origin from, sortie_error *error) {
    void *locale = plain_locale_begin();
    sortie_run *run = create(ALLOC(SharedScenario, 1));
    Error why;
    if (load(run, from, &why) && equip(run, NULL, &why)) {
        findings_log(&scenario_of(run)->findings, &run->log);
        begin(run);
    } else {
        run_report(&why, error);
        run_free(run);
        run = NULL;
    }
    plain_locale_end(locale);
    return run;
}

sortie_run *sortie_open(const char *path, sortie_error *error) {
    return open_from((Origin){.path = path}, error);
}

sortie_run *sortie_open_text(const char *json, const char *path, sortie_error *error) {
    return open_from((Origin){path ? path : "scenario", .json = json ? json : ""}, error);
}

sortie_run *sortie_open_world(const char *path, int players, int seconds, sortie_error *error) {
    return open_from((Origin){path, NULL, true, players, seconds}, error);
}

sortie_run *sortie_clone(const sortie_run *run, sortie_error *error) {
    void *locale = plain_locale_begin();
    sortie_run *clone = run_open_beside(run);
    Error why;
    bool ok = lockstep_become(&clone->lockstep, &run->lockstep, &why);
    plain_locale_end(locale);
    if (!ok) {
        run_report(&why, error);
        run_free(clone);
        return NULL;
    }
    memcpy(clone->expectations, run->expectations,
           (size_t)scenario_of(run)->expectation_count * sizeof *run->expectations);
    clone->failed = run->failed;
    clone->is_commanded = run->is_commanded;
    clone->is_fresh = run->is_fresh;
    return clone;
}

static bool start_film(sortie_run *run, const char *path, Error *error) {
    if (run->film || !run->is_fresh) {
        return FAIL(error,
                    run->film ? "%s: this run is being recorded already"
                              : "%s: a recording must start with its run, so reset that first",
                    path);
    }
    run->film = film_start(path, &run->lockstep.sandbox, error);
    return run->film && run_restart(run, world_desc(world_of(run))->seed, error);
}

bool sortie_record(sortie_run *run, const char *path, sortie_error *error) {
    Error why;
    bool ok = path ? start_film(run, path, &why) : film_finish(run->film, &why);
    run->film = path ? run->film : NULL;
    return ok || run_report(&why, error);
}

// Orders

static bool check_squad(const sortie_run *run, int squad, Error *error) {
    if (squad < 0 || squad >= scenario_of(run)->squad_count) {
        return FAIL(error, "there is no squad %d; they count from 0", squad);
    }
    return world_map_of(world_of(run), squad) != NO_MAP ||
           FAIL(error, "squad %d found no room on the map", squad);
}

bool sortie_order(sortie_run *run, int squad, const char *json, sortie_error *error) {
    Error why;
    Message message;
    json_t *root = json_parse(text_bytes(json ? json : ""), &why);
    bool ok = root && json_read_order(root, "", &message, &why) && check_squad(run, squad, &why) &&
              (run->lockstep.given_count - run->lockstep.next_given < MAX_TICK_INPUTS ||
               FAIL(&why, "one tick has over the limit of %d orders", MAX_TICK_INPUTS));
    json_decref(root);
    if (ok && message.type != MESSAGE_SAY && !lockstep_is_out_of_time(&run->lockstep)) {
        lockstep_give(&run->lockstep, input_of_message(&message, squad));
        run->is_commanded = true;
        run->is_fresh = false;
    }
    return ok || run_report(&why, error);
}

// Reading it

sortie_status sortie_get_status(const sortie_run *run) {
    const Scenario *scenario = scenario_of(run);
    const World *world = world_of(run);
    unsigned sides = 0;
    for (int squad = 0; squad < scenario->squad_count; squad++) {
        sides |= 1u << world_side_of(world, squad);
    }
    int faults = 0;
    for (int i = 0; i < scenario->atlas.script_count; i++) {
        faults += scenario->atlas.scripts[i].fault != NULL;
    }
    return (sortie_status){.seed = world_desc(world)->seed,
                           .tick = (int)world_tick(world),
                           .last_tick = scenario->ticks,
                           .squads = scenario->squad_count,
                           .sides = __builtin_popcount(sides),
                           .is_done = lockstep_is_out_of_time(&run->lockstep) ||
                                      lockstep_has_ended(&run->lockstep),
                           .winner = run->lockstep.winner,
                           .expectations = scenario->expectation_count,
                           .failed = run->failed,
                           .script_errors = world_script_errors(world) + faults,
                           .script_errors_expected = scenario->script_errors};
}

uint64_t sortie_hash(const sortie_run *run) {
    return world_hash(world_of(run));
}

static Buffer *begin_text(sortie_run *run) {
    run->text.size = 0;
    return &run->text;
}

static const char *end_text(Buffer *text) {
    buffer_append(text, "", 1);
    return (const char *)text->bytes;
}

const char *sortie_view(sortie_run *run, int squad, sortie_error *error) {
    Error why;
    if (!check_squad(run, squad, &why)) {
        run_report(&why, error);
        return NULL;
    }
    lockstep_write_view(&run->lockstep, squad, begin_text(run));
    return end_text(&run->text);
}

const char *sortie_events(sortie_run *run) {
    buffer_append(begin_text(run), run->events.bytes, run->events.size);
    out_close(&run->text, ']');
    return end_text(&run->text);
}

const char *sortie_maps(sortie_run *run) {
    lockstep_write_new_maps(&run->lockstep, begin_text(run));
    return end_text(&run->text);
}

const char *sortie_trace(sortie_run *run) {
    if (!scenario_scene(world_of(run))) {
        return "null";
    }
    trace_tick(begin_text(run), world_of(run));
    return end_text(&run->text);
}

// As on the bridge, a new map follows its first view, and events wait for it.
const char *sortie_lines(sortie_run *run, int squad, sortie_error *error) {
    Error why;
    if (!check_squad(run, squad, &why)) {
        run_report(&why, error);
        return NULL;
    }
    Ear *ear = &run->ears[squad];
    int map = world_map_of(world_of(run), squad);
    int bake_count = run->lockstep.sandbox.bake_counts[map];
    bool is_new = map != ear->map || bake_count != ear->bake_count;
    Buffer *text = begin_text(run);
    buffer_append(text, ear->events.bytes, is_new ? 0 : ear->events.size);
    lockstep_write_view(&run->lockstep, squad, text);
    out_close(text, '\n');
    if (is_new) {
        lockstep_write_map(&run->lockstep, squad, true, text);
        out_close(text, '\n');
        buffer_append(text, ear->events.bytes, ear->events.size);
    }
    ear->events.size = 0;
    *ear = (Ear){true, ear->events, map, bake_count};
    return end_text(text);
}

const char *sortie_log(sortie_run *run) {
    buffer_append(begin_text(run), run->logged.bytes, run->logged.size);
    run->logged.size = 0;
    return end_text(&run->text);
}
