#include "server/host/save/recorder.h"

#include "common/base/text.h"
#include "protocol/codec/armoury_form.h"
#include "protocol/codec/effects.h"
#include "protocol/codec/json_form.h"
#include "server/runner/changes.h"
#include "server/runner/trace.h"
#include "server/runner/verify.h"

#include <string.h>

bool art_record_files(RecordingWriter *writer, const Gallery *gallery, Gallery *kept,
                      Error *error) {
    for (int i = 0; i < gallery->count; i++) {
        const GalleryFile *file = &gallery->files[i];
        if (gallery_find(kept, &file->digest)) {
            continue;
        }
        gallery_add(kept, &file->digest, (Bytes){0});
        ArtContents contents = {{file->digest.bytes, DIGEST_BYTES}, buffer_bytes(&file->contents)};
        recording_add(writer, STREAM_ART,
                      &(Message){MESSAGE_ART_CONTENTS, .art_contents = contents});
        if (!recording_flush(writer, error)) {
            return false;
        }
    }
    return true;
}

void art_record_instance(RecordingWriter *writer, const Instance *instance) {
    const Atlas *atlas = instance->world->atlas;
    ArtLists news = {instance->serial, art_file_record(&atlas->maps[instance->map].art),
                     art_file_record(&atlas->looks)};
    if (news.map.size > 0 || news.looks.size > 0) {
        recording_add(writer, STREAM_ART, &(Message){MESSAGE_ART, .art = news});
    }
}

enum {
    BLOCK_TICKS = TICKS_PER_SECOND, // a crash loses at most this much
    KEYFRAME_TICKS = 5 * BLOCK_TICKS,
    STATE_NUMBERS = 1024,
};

static void add(Recorder *recorder, Stream stream, Message message) {
    if (message.type == MESSAGE_SNAPSHOT) {
        message.snapshot.tick += recorder->lead;
    } else if (message.type == MESSAGE_EVENT) {
        message.event.tick += recorder->lead;
    }
    if (recorder->writer.file) {
        recording_add(&recorder->writer, stream, &message);
    }
}

// A block each, since together they could pass the limit on one.
static bool add_sources(Recorder *recorder, const SourceFile *files, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        SourceRecord source = {files[i].kind, files[i].name, buffer_bytes(&files[i].contents)};
        add(recorder, STREAM_CAUSES, (Message){MESSAGE_SOURCE, .source = source});
        if (!recording_flush(&recorder->writer, error)) {
            return false;
        }
    }
    return true;
}

static bool add_start(Recorder *recorder, const WorldDesc *start, Welcome looks, Error *error) {
    const Atlas *atlas = start->atlas;
    add(recorder, STREAM_CAUSES, (Message){MESSAGE_VERSION, .version = SIM_VERSION});
    if (!add_sources(recorder, atlas->maps, atlas->map_count, error) ||
        !add_sources(recorder, atlas->files, atlas->file_count, error) ||
        !art_record_files(&recorder->writer, &atlas->gallery, &recorder->art, error)) {
        return false;
    }
    Rules rules = rules_over(start->rules, &atlas->rules);
    for (int i = 0; rules_row(i); i++) {
        Message rule = {.type = MESSAGE_RULE, .rule.value = rules_value(&rules, i)};
        TEXT_COPY(rule.rule.name, rules_row(i)->name);
        add(recorder, STREAM_CAUSES, rule);
    }
    RunRecord run = {start->seed,
                     start->tick,
                     (uint32_t)start->max_squads,
                     start->loot_seed,
                     atlas->maps[atlas->start].name,
                     (uint32_t)start->max_soldiers};
    add(recorder, STREAM_CAUSES, (Message){MESSAGE_RUN, .run = run});
    looks.snapshot_rate = TICKS_PER_SECOND;
    add(recorder, STREAM_EFFECTS, (Message){MESSAGE_WELCOME, .welcome = looks});
    for (int team = 0; team < atlas->team_count; team++) {
        Message message = {MESSAGE_TEAM, .team = {(uint32_t)team, .side = atlas->sides[team],
                                                  .colour = atlas->teams[team].colour}};
        TEXT_COPY(message.team.name, phrase_team_name(atlas, TRACE_LANGUAGE, team).text);
        add(recorder, STREAM_EFFECTS, message);
    }
    return recording_flush(&recorder->writer, error);
}

bool recorder_start(Recorder *recorder, const char *path, Error *error) {
    *recorder = (Recorder){.delta = delta_writer_make(MAX_MAP_ENTITIES + MAX_MAP_GRENADES)};
    return recording_create(&recorder->writer, path, error);
}

static void give_up(Recorder *recorder, const Error *error, const Log *log) {
    log_line(log, LOG_ERROR, "%s; the recording stops here", error->text);
    recording_close(&recorder->writer);
    recorder->failed = true;
}

void recorder_add_world(Recorder *recorder, const WorldDesc *start, Welcome looks, const Log *log) {
    Error error;
    if (recorder->writer.file && !add_start(recorder, start, looks, &error)) {
        give_up(recorder, &error, log);
    }
}

void recorder_add_armoury(Recorder *recorder, const Armoury *armoury) {
    int32_t figures[MAX_FIGURES];
    for (int i = 0; i < armoury->gear_count + armoury->unit_count; i++) {
        add(recorder, STREAM_EFFECTS, armoury_message(armoury, i, figures));
    }
}

void recorder_add_input(Recorder *recorder, const Input *input) {
    add(recorder, STREAM_CAUSES, message_of_input(input));
}

void recorder_add_flags(Recorder *recorder, const Flags *flags) {
    const char *key;
    for (int cursor = 0; recorder->writer.file && (key = flags_next(flags, &cursor));) {
        recorder_add_input(recorder, &(Input){INPUT_FLAG, .flag.key = key});
    }
}

void recorder_add_instance(Recorder *recorder, Instance *instance) {
    Buffer saved = recorder->writer.file && instance->is_resumed
                       ? json_to_buffer(json_incref(instance->saved_parts))
                       : (Buffer){0};
    recorder_add_input(recorder,
                       &(Input){INPUT_LOADED, .loaded = {(uint32_t)instance->map, !instance->sim,
                                                         buffer_bytes(&saved)}});
    buffer_free(&saved);
    if (recorder->writer.file && instance->sim) {
        MapHeader header = {instance->serial, (uint32_t)instance->packed_map.size};
        add(recorder, STREAM_EFFECTS, (Message){MESSAGE_MAP, .map = header});
        add(recorder, STREAM_EFFECTS,
            (Message){MESSAGE_MAP_PART, .map_part = buffer_bytes(&instance->packed_map)});
        art_record_instance(&recorder->writer, instance);
    }
}

static Ints list_effects(Recorder *recorder, const Sim *sim) {
    int count;
    const Event *events = sim_events(sim, &count);
    int32_t *numbers = (int32_t *)buffer_reserve(
        &recorder->effects, (size_t)count * MAX_EFFECT_NUMBERS * sizeof(int32_t));
    Ints effects = {.values = numbers};
    for (const Event *event = events; event < events + count; event++) {
        effects.count += event_is_effect(event)
                             ? effect_write(event, sim_tick(sim), numbers + effects.count)
                             : 0;
    }
    return effects;
}

static void add_changes(Recorder *recorder, const Instance *instance, bool all) {
    int32_t figures[MAX_FIGURES];
    MapUpdate update;
    for (int cursor = 0; changes_next_new(instance->sim, ALL_SEEING, &cursor, &update);) {
        add(recorder, STREAM_EFFECTS,
            changes_describe(instance->sim, ALL_SEEING, update, instance->serial, figures));
    }
    for (MapUpdate cursor = {0};
         all && changes_next(instance->sim, ALL_SEEING, &cursor, &update);) {
        add(recorder, STREAM_EFFECTS,
            changes_describe(instance->sim, ALL_SEEING, update, instance->serial, figures));
    }
}

static void add_states(Recorder *recorder, const Instance *instance, bool all) {
    int32_t numbers[STATE_NUMBERS];
    int cursor = 0;
    Ints pairs = {instance->truth.changes, .count = instance->truth.change_count};
    do {
        if (pairs.count > 0) {
            add(recorder, STREAM_EFFECTS,
                (Message){MESSAGE_STATES, .states = {instance->serial, pairs}});
        }
        pairs = instance_list_states(instance, &instance->truth, &cursor, numbers,
                                     all ? STATE_NUMBERS : 0);
    } while (pairs.count > 0);
}

static void add_events(Recorder *recorder, const Instance *instance) {
    for (int i = 0; i < instance->event_count; i++) {
        Message message = {MESSAGE_EVENT, .event = instance->events[i]};
        Prose text = phrase_render(instance->world->atlas, TRACE_LANGUAGE, message.event.text);
        message.event.text = text.text;
        add(recorder, STREAM_EFFECTS, message);
    }
}

static void add_alarm(Recorder *recorder, const Instance *instance, bool is_due) {
    for (int i = 0; i < instance->event_count; i++) {
        is_due |= instance->events[i].type == EVENT_ALERT;
    }
    if (is_due && sim_alarm(instance->sim)) {
        add(recorder, STREAM_EFFECTS,
            (Message){MESSAGE_CONTACTS,
                      .contacts = {instance->serial, .alarm = sim_alarm_to_show(instance->sim)}});
    }
}

static void add_board(Recorder *recorder, const World *world, const Instance *instance) {
    Scores scores;
    phrase_render_scores(instance->world->atlas, TRACE_LANGUAGE, world_scores(world, instance->map),
                         &scores);
    for (int i = 0; i < int_max(1, scores.count); i++) {
        add(recorder, STREAM_EFFECTS, message_of_score(&scores, i));
    }
    Panel gauges = world_gauges(world, instance->map, -1, TRACE_LANGUAGE);
    for (int i = 0; i < gauges.count; i++) {
        add(recorder, STREAM_EFFECTS,
            (Message){MESSAGE_WIDGET, .panel = {SLOT_OF_GAUGES, (uint32_t)i, gauges.widgets[i]}});
    }
    add(recorder, STREAM_EFFECTS,
        (Message){MESSAGE_PANEL, .panel = {SLOT_OF_GAUGES, .number = (uint32_t)gauges.count}});
    panel_free(&gauges);
}

// A map's events, states and scores follow its snapshot.
void recorder_add_view(Recorder *recorder, const World *world, Instance *instance) {
    if (!recorder->writer.file) {
        return;
    }
    Trail *trail = &instance->trail;
    bool is_keyframe =
        recorder->ticks % KEYFRAME_TICKS == 0 || !trail->view || trail->view->sketch.count == 0;
    Message message = {MESSAGE_SNAPSHOT,
                       .snapshot = {.map_serial = instance->serial,
                                    .effects = list_effects(recorder, instance->sim)}};
    DeltaRequest request = {.past = &instance->past,
                            .baseline = is_keyframe ? NULL : &trail->view->sketch,
                            .budget = INT32_MAX};
    // It is left as it is, since nothing is deferred.
    Sketch all = {instance->past.now, instance->viewer.everything.count,
                  .references = instance->viewer.slots};
    delta_write(&recorder->delta, &request, &all, &message.snapshot);
    add(recorder, STREAM_EFFECTS, message);
    uint32_t version = world_board_version(world, instance->map);
    if (instance->world->atlas->script_count > 0 &&
        (is_keyframe || version != trail->board_version)) {
        add_board(recorder, world, instance);
    }
    *trail = (Trail){sketch_keep(&all, trail->view), version};
    add_changes(recorder, instance, is_keyframe);
    add_states(recorder, instance, is_keyframe);
    add_alarm(recorder, instance, is_keyframe);
    add_events(recorder, instance);
}

static void flush(Recorder *recorder, const Log *log) {
    Error error;
    if (recorder->writer.file && !recording_flush(&recorder->writer, &error)) {
        give_up(recorder, &error, log);
    }
}

void recorder_add_step(Recorder *recorder, const World *world, const Log *log) {
    if (!recorder->writer.file) {
        return;
    }
    int count;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        Message message = {MESSAGE_EVENT, .event = events[i]};
        message.event.text = NULL; // it is in no one language yet
        add(recorder, STREAM_EFFECTS, message);
    }
    StepRecord step = {world_tick(world), verify_fold_hash(world_hash(world))};
    add(recorder, STREAM_CAUSES, (Message){MESSAGE_STEP, .step = step});
    if (++recorder->ticks % BLOCK_TICKS == 0) {
        flush(recorder, log);
    }
}

bool recorder_finish(Recorder *recorder, const Log *log) {
    Error error;
    if (recorder->writer.file && !recording_finish(&recorder->writer, &error)) {
        give_up(recorder, &error, log);
    }
    recording_close(&recorder->writer);
    delta_writer_free(&recorder->delta);
    buffer_free(&recorder->effects);
    gallery_free(&recorder->art);
    return !recorder->failed;
}
