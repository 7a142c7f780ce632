#include "server/host/recorder.h"

#include "common/base/text.h"
#include "protocol/codec/effects.h"
#include "protocol/codec/level_pack.h"
#include "server/formats/verify.h"

enum {
    BLOCK_TICKS = TICKS_PER_SECOND, // a crash loses at most this much
    KEYFRAME_TICKS = 5 * BLOCK_TICKS,
};

static void add_start(RecordingWriter *writer, const SimDesc *start, const Welcome *looks) {
    Buffer level = {0};
    level_pack(start->level, LEVEL_WHOLE, &level);
    RunRecord run = {SIM_VERSION, (uint32_t)start->seed, start->tick, (uint32_t)start->max_squads,
                     buffer_bytes(&level)};
    recording_add(writer, STREAM_CAUSES, &(Message){.type = MESSAGE_RUN, .run = run});
    for (int i = 0; rules_name(i); i++) {
        Message rule = {.type = MESSAGE_RULE, .rule.value = rules_value(&start->rules, i)};
        TEXT_COPY(rule.rule.name, rules_name(i));
        recording_add(writer, STREAM_CAUSES, &rule);
    }
    Message welcome = {.type = MESSAGE_WELCOME, .welcome = *looks};
    welcome.welcome.snapshot_rate = TICKS_PER_SECOND;
    recording_add(writer, STREAM_EFFECTS, &welcome);
    recording_add(writer, STREAM_EFFECTS,
                  &(Message){.type = MESSAGE_MAP_PART, .map_part = run.level});
    buffer_free(&level);
}

bool recorder_start(Recorder *recorder, const char *path, const SimDesc *start,
                    const Welcome *looks, Error *error) {
    int entities = start->max_squads * DEFAULT_SQUAD_SOLDIERS + start->level->object_count;
    *recorder = (Recorder){.delta = delta_writer_make(entities),
                           .previous.entities = ALLOC(ViewEntity, entities),
                           .current.entities = ALLOC(ViewEntity, entities)};
    if (recording_create(&recorder->writer, path, error)) {
        add_start(&recorder->writer, start, looks);
        if (recording_flush(&recorder->writer, error)) {
            return true;
        }
    }
    recording_close(&recorder->writer);
    return false;
}

static Ints add_events(Recorder *recorder, const Sim *sim) {
    int count;
    const Event *events = sim_events(sim, &count);
    int32_t *numbers = (int32_t *)buffer_reserve(
        &recorder->effects, (size_t)count * MAX_EFFECT_NUMBERS * sizeof(int32_t));
    Ints effects = {numbers, 0};
    for (const Event *event = events; event < events + count; event++) {
        if (event_is_effect(event)) {
            effects.count += effect_write(event, sim_tick(sim), numbers + effects.count);
        } else {
            recording_add(&recorder->writer, STREAM_EFFECTS,
                          &(Message){.type = MESSAGE_EVENT, .event = *event});
        }
    }
    return effects;
}

static void add_view(Recorder *recorder, const Viewer *viewer) {
    Message message = {.type = MESSAGE_SNAPSHOT,
                       .snapshot.effects = add_events(recorder, viewer->sim)};
    DeltaRequest request = {.baseline =
                                recorder->ticks % KEYFRAME_TICKS ? &recorder->previous : NULL,
                            .wanted = &viewer->everything,
                            .budget = INT32_MAX};
    delta_write(&recorder->delta, &request, &message.snapshot, &recorder->current);
    recording_add(&recorder->writer, STREAM_EFFECTS, &message);
    View spare = recorder->previous;
    recorder->previous = recorder->current;
    recorder->current = spare;
}

static void flush(Recorder *recorder, const Log *log) {
    Error error;
    if (recorder->writer.file && !recording_flush(&recorder->writer, &error)) {
        log_line(log, LOG_ERROR, "%s; the recording stops here", error.text);
        recording_close(&recorder->writer);
        recorder->failed = true;
    }
}

void recorder_add_tick(Recorder *recorder, const Input *inputs, int count, const Viewer *viewer,
                       const Log *log) {
    if (!recorder->writer.file) {
        return;
    }
    for (int i = 0; i < count; i++) {
        recording_add(&recorder->writer, STREAM_CAUSES,
                      &(Message){.type = MESSAGE_INPUT, .input = inputs[i]});
    }
    StepRecord step = {sim_tick(viewer->sim), verify_fold_hash(sim_hash(viewer->sim))};
    recording_add(&recorder->writer, STREAM_CAUSES, &(Message){.type = MESSAGE_STEP, .step = step});
    add_view(recorder, viewer);
    if (++recorder->ticks % BLOCK_TICKS == 0) {
        flush(recorder, log);
    }
}

bool recorder_finish(Recorder *recorder, const Log *log) {
    flush(recorder, log);
    recording_close(&recorder->writer);
    delta_writer_free(&recorder->delta);
    free(recorder->previous.entities);
    free(recorder->current.entities);
    buffer_free(&recorder->effects);
    return !recorder->failed;
}
