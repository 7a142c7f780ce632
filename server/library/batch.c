// Many runs of one task, stepped together.
#include "common/os/process.h"
#include "common/os/threads.h"
#include "server/library/agents.h"
#include "server/library/run.h"

#include <string.h>

enum {
    MAX_BATCH_RUNS = 4096,
    USUAL_TICKS = TICKS_PER_SECOND / 2,
    BOTH_SQUADS = 3,
    BYTES_A_RUN = 1 << 20,
};

typedef struct Episode {
    sortie_run *run;
    Agents agents;
    float health[2]; // the share that each squad has
    int8_t outcome;
    bool is_lent;    // so the caller may change its run between steps
    bool has_failed; // to start
    Error failure;
} Episode;

struct sortie_batch {
    sortie_batch_desc desc;
    sortie_shape shape;
    bool is_scripted; // so only the script ends a run
    Episode *episodes;
    Crew *crew;

    // Of the call that is under way
    const int64_t *seeds;
    const int32_t *actions;
    const sortie_arrays *arrays;
};

static bool check_range(const char *name, int *value, int usual, int most, Error *error) {
    *value = *value ? *value : usual;
    return (*value >= 1 && *value <= most) ||
           FAIL(error, "a batch's `%s` is from 1 to %d, not %d", name, most, *value);
}

static bool check_task(const sortie_run *task, sortie_batch_desc *desc, Error *error) {
    sortie_status status = sortie_get_status(task);
    if (task->shared->scenario.has_players || status.squads != 2 || status.sides != 2) {
        return FAIL(error, "a batch needs a scenario that has two squads, which are enemies");
    }
    return check_range("runs", &desc->runs, 1, MAX_BATCH_RUNS, error) &&
           check_range("control", &desc->control, 1, BOTH_SQUADS, error) &&
           check_range("ticks", &desc->ticks, USUAL_TICKS, MAX_SCENARIO_SECONDS * TICKS_PER_SECOND,
                       error) &&
           check_range("threads", &desc->threads, 1, MAX_THREADS, error) &&
           (alloc_is_possible((size_t)desc->runs * BYTES_A_RUN) ||
            FAIL(error, "there is not the memory for %d runs", desc->runs));
}

sortie_batch *sortie_batch_open(const sortie_run *task, const sortie_batch_desc *desc,
                                sortie_shape *shape, sortie_error *error) {
    sortie_batch_desc given = desc ? *desc : (sortie_batch_desc){0};
    Error why;
    if (!check_task(task, &given, &why)) {
        run_report(&why, error);
        return NULL;
    }
    const Scenario *scenario = &task->shared->scenario;
    const Atlas *atlas = &scenario->atlas;
    sortie_batch *batch = ALLOC(sortie_batch, 1);
    *batch = (sortie_batch){given, agents_shape(scenario, (unsigned)given.control),
                            atlas_find_script(atlas, atlas->maps[atlas->start].name) != NULL,
                            ALLOC(Episode, given.runs), .crew = threads_start(given.threads)};
    for (Episode *episode = batch->episodes; episode < batch->episodes + given.runs; episode++) {
        episode->run = run_open_beside(task);
        episode->run->is_a_batchs = true;
        episode->run->lockstep.taken_over = (unsigned)given.control;
        episode->agents = (Agents){&batch->shape, .lockstep = &episode->run->lockstep};
        episode->outcome = SORTIE_OUT_OF_TIME;
    }
    if (shape) {
        *shape = batch->shape;
    }
    return batch;
}

void sortie_batch_close(sortie_batch *batch) {
    if (!batch) {
        return;
    }
    threads_stop(batch->crew);
    for (int i = 0; i < batch->desc.runs; i++) {
        run_free(batch->episodes[i].run);
    }
    FREE_ALL(batch->episodes, batch);
}

sortie_run *sortie_batch_run(sortie_batch *batch, int index, sortie_error *error) {
    Error why;
    if (index < 0 || index >= batch->desc.runs) {
        error_format(&why, "there is no run %d; they count from 0", index);
        run_report(&why, error);
        return NULL;
    }
    batch->episodes[index].is_lent = true;
    return batch->episodes[index].run;
}

static int8_t judge(const sortie_batch *batch, const Episode *episode) {
    const Lockstep *lockstep = &episode->run->lockstep;
    bool stands[] = {episode->health[0] > 0, episode->health[1] > 0};
    if (batch->is_scripted ? lockstep_has_ended(lockstep) : !stands[0] || !stands[1]) {
        int winner = batch->is_scripted ? lockstep->winner
                     : stands[0]        ? 0
                     : stands[1]        ? 1
                                        : NO_WINNER;
        return (int8_t)(winner == NO_WINNER ? SORTIE_DRAWN : SORTIE_WON_BY_0 + winner);
    }
    return lockstep_is_out_of_time(lockstep) ? SORTIE_OUT_OF_TIME : SORTIE_PLAYING;
}

static void observe(const sortie_batch *batch, int index) {
    Episode *episode = &batch->episodes[index];
    size_t rows = (size_t)index * (size_t)batch->shape.agents;
    agents_refresh(&episode->agents, episode->health);
    agents_observe(&episode->agents,
                   batch->arrays->observations + rows * (size_t)batch->shape.features,
                   batch->arrays->masks + rows * (size_t)batch->shape.actions);
    episode->outcome = judge(batch, episode);
}

static void reset_one(void *context, int index, int hand) {
    (void)hand;
    const sortie_batch *batch = context;
    Episode *episode = &batch->episodes[index];
    if (batch->seeds[index] >= 0) {
        episode->has_failed =
            !run_restart(episode->run, scenario_fold_seed(batch->seeds[index]), &episode->failure);
        agents_begin(&episode->agents);
        observe(batch, index);
    }
}

static void step_one(void *context, int index, int hand) {
    (void)hand;
    const sortie_batch *batch = context;
    Episode *episode = &batch->episodes[index];
    const Lockstep *lockstep = &episode->run->lockstep;
    if (episode->outcome != SORTIE_PLAYING) {
        return;
    }
    if (episode->is_lent) {
        agents_refresh(&episode->agents, episode->health);
    }
    float before[] = {episode->health[0], episode->health[1]};
    agents_act(&episode->agents, batch->actions + index * batch->shape.agents);
    void *locale = plain_locale_begin();
    bool ends = false;
    for (int tick = 0; tick < batch->desc.ticks && !ends && !lockstep_is_out_of_time(lockstep);
         tick++) {
        ends = run_tick(episode->run);
    }
    plain_locale_end(locale);
    observe(batch, index);
    for (int own = 0; own < 2; own++) {
        batch->arrays->rewards[2 * index + own] =
            float_max(0, before[!own] - episode->health[!own]) -
            float_max(0, before[own] - episode->health[own]) / 2 +
            (float)(episode->outcome == SORTIE_WON_BY_0 + own);
    }
}

// A task whose script is broken would teach the wrong thing.
static bool check_episode(Episode *episode, Error *error) {
    const Lockstep *lockstep = &episode->run->lockstep;
    if (episode->has_failed) {
        *error = episode->failure;
        return false;
    }
    return lockstep->scenario->atlas.script_count == 0 ||
           sortie_get_status(episode->run).script_errors <= lockstep->scenario->script_errors ||
           FAIL(error, "the task's script has failed: %s", sortie_log(episode->run));
}

static bool share_out(sortie_batch *batch, Chore *chore, const void *input,
                      const sortie_arrays *arrays, Error *error) {
    if (!input || !arrays || !arrays->observations || !arrays->masks || !arrays->rewards ||
        !arrays->outcomes) {
        return FAIL(error, "one of the arrays is NULL");
    }
    batch->arrays = arrays;
    memset(arrays->rewards, 0, 2 * (size_t)batch->desc.runs * sizeof *arrays->rewards);
    crew_share(batch->crew, batch->desc.runs, chore, batch);
    bool ok = true;
    for (int i = 0; i < batch->desc.runs; i++) {
        arrays->outcomes[i] = batch->episodes[i].outcome;
        ok = ok && check_episode(&batch->episodes[i], error);
    }
    return ok;
}

bool sortie_batch_reset(sortie_batch *batch, const int64_t *seeds, const sortie_arrays *arrays,
                        sortie_error *error) {
    Error why;
    batch->seeds = seeds;
    return share_out(batch, reset_one, seeds, arrays, &why) || run_report(&why, error);
}

bool sortie_batch_step(sortie_batch *batch, const int32_t *actions, const sortie_arrays *arrays,
                       sortie_error *error) {
    Error why;
    for (int i = 0; actions && i < batch->desc.runs * batch->shape.agents; i++) {
        if (actions[i] < 0 || actions[i] >= batch->shape.actions) {
            error_format(&why, "run %d, agent %d: an action is from 0 to %d, not %d",
                         i / batch->shape.agents, i % batch->shape.agents, batch->shape.actions - 1,
                         actions[i]);
            return run_report(&why, error);
        }
    }
    batch->actions = actions;
    return share_out(batch, step_one, actions, arrays, &why) || run_report(&why, error);
}
