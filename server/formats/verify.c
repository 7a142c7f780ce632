#include "server/formats/verify.h"

#include "protocol/codec/level_pack.h"
#include "protocol/codec/recording.h"

// The stream is a `run`, its `rule`s, and then for each tick any `input`s and a `step`.
typedef struct Rerun {
    Level level;
    SimDesc desc;
    Sim *sim;
    Input *inputs;
    int input_count;
    Verification *result;
} Rerun;

static Verdict begin_run(Rerun *rerun, const RunRecord *run, Error *error) {
    if (run->sim_version != SIM_VERSION) {
        error_format(error, "it was made by version %u of the simulation, and this is version %d",
                     run->sim_version, SIM_VERSION);
        return VERDICT_OTHER_VERSION;
    }
    rerun->desc = (SimDesc){.level = &rerun->level,
                            .rules = rules_default(),
                            .seed = run->seed,
                            .tick = run->tick,
                            .max_squads = (int)run->max_squads};
    return level_unpack(run->level, &rerun->level, error) ? VERDICT_SAME : VERDICT_UNREADABLE;
}

static Verdict run_step(Rerun *rerun, const StepRecord *step, Error *error) {
    if (!rerun->sim && !(rerun->sim = sim_create(&rerun->desc, error))) {
        return VERDICT_UNREADABLE;
    }
    sim_step(rerun->sim, rerun->inputs, rerun->input_count);
    rerun->input_count = 0;
    uint64_t hash = sim_hash(rerun->sim);
    if (sim_tick(rerun->sim) != step->tick || verify_fold_hash(hash) != step->hash) {
        error_format(error, "tick %u is the first that differs from the recording",
                     sim_tick(rerun->sim));
        return VERDICT_DIFFERS;
    }
    rerun->result->ticks++;
    rerun->result->hash = hash;
    return VERDICT_SAME;
}

static Verdict take(Rerun *rerun, const Message *message, Error *error) {
    bool begun = rerun->desc.level != NULL;
    if (message->type == MESSAGE_RUN && !begun) {
        return begin_run(rerun, &message->run, error);
    }
    if (message->type == MESSAGE_RULE && begun && !rerun->sim) {
        bool ok = rules_set(&rerun->desc.rules, message->rule.name, message->rule.value, error);
        return ok ? VERDICT_SAME : VERDICT_UNREADABLE;
    }
    if (message->type == MESSAGE_INPUT && rerun->input_count < MAX_TICK_INPUTS) {
        rerun->inputs[rerun->input_count++] = message->input;
        return VERDICT_SAME;
    }
    if (message->type == MESSAGE_STEP && begun) {
        return run_step(rerun, &message->step, error);
    }
    error_format(error, "a %s message is out of place", message_name(message->type));
    return VERDICT_UNREADABLE;
}

Verdict verify_recording(const char *path, Verification *result, Error *error) {
    *result = (Verification){0};
    Rerun rerun = {.inputs = ALLOC(Input, MAX_TICK_INPUTS), .result = result};
    RecordingReader reader;
    Verdict verdict =
        recording_open(&reader, path, STREAM_CAUSES, error) ? VERDICT_SAME : VERDICT_UNREADABLE;
    Message message;
    for (Next next; verdict == VERDICT_SAME &&
                    (next = recording_next(&reader, &message, error)) != NEXT_END;) {
        verdict = next == NEXT_FOUND ? take(&rerun, &message, error) : VERDICT_UNREADABLE;
    }
    if (verdict == VERDICT_SAME && result->ticks == 0) {
        error_format(error, "the recording ends before its first tick");
        verdict = VERDICT_UNREADABLE;
    }
    if (verdict != VERDICT_SAME) {
        error_prepend(error, "%s", path);
    }
    result->was_cut = reader.was_cut;
    recording_reader_close(&reader);
    sim_destroy(rerun.sim);
    level_free(&rerun.level);
    free(rerun.inputs);
    return verdict;
}
