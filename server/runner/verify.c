#include "server/runner/verify.h"

#include <stdlib.h>

#include "protocol/codec/level_pack.h"
#include "protocol/codec/recording.h"
#include "server/formats/world/atlas_source.h"
#include "server/loader/keys.h"
#include "server/runner/sandbox.h"

// The stream is a `version`, the world's `source`s, its `rule`s and a `run`, and then for each tick
// any `input`s and a `step`. After a reload it starts again.
typedef struct Rerun {
    Atlas atlas;
    Rules rules;
    Sandbox sandbox;
    Verification *result;
} Rerun;

static void find_keys(Atlas *atlas) {
    Level *maps = ALLOC(Level, atlas->map_count);
    for (int map = 0; map < atlas->map_count; map++) {
        Level whole;
        level_unpack(buffer_bytes(&atlas->maps[map].contents), &whole, &(Error){0});
        maps[map] = level_copy_objects(&whole);
        level_free(&whole);
    }
    keys_find(atlas, maps);
    for (int map = 0; map < atlas->map_count; map++) {
        level_free(&maps[map]);
    }
    free(maps);
}

static VerifyResult begin_run(Rerun *rerun, const RunRecord *run, Error *error) {
    rerun->atlas.start = atlas_find_map(&rerun->atlas, run->start);
    if (rerun->atlas.start == NO_MAP) {
        error_format(error, "it lacks the map '%s'", run->start);
        return VERDICT_UNREADABLE;
    }
    find_keys(&rerun->atlas);
    sandbox_open(&rerun->sandbox,
                 &(WorldDesc){&rerun->atlas, rerun->rules, run->seed, run->loot_seed, run->tick,
                              .max_squads = (int)run->max_squads,
                              .max_soldiers = (int)run->max_soldiers});
    return VERDICT_SAME;
}

static bool load(Rerun *rerun, const LoadedInput *loaded, Error *error) {
    World *world = rerun->sandbox.world;
    int map = (int)loaded->map;
    if (loaded->map >= (uint32_t)rerun->atlas.map_count || world_sim(world, map)) {
        return FAIL(error, "map %u cannot be loaded here", loaded->map);
    }
    if (loaded->has_failed) {
        world_install(world, map, NULL);
        return true;
    }
    json_t *parts = loaded->saved.size
                        ? json_loadb((const char *)loaded->saved.data, loaded->saved.size, 0, NULL)
                        : NULL;
    saved_maps_replace(rerun->sandbox.saved_maps, rerun->atlas.maps[map].name, parts);
    json_decref(parts);
    return sandbox_load(&rerun->sandbox, map, error);
}

static bool apply(Rerun *rerun, Input input, Error *error) {
    if (input.kind == INPUT_LOADED) {
        return load(rerun, &input.loaded, error);
    }
    sandbox_apply(&rerun->sandbox, &input);
    return true;
}

static VerifyResult run_step(Rerun *rerun, const StepRecord *step, Error *error) {
    World *world = rerun->sandbox.world;
    world_step(world);
    uint64_t hash = world_hash(world);
    if (world_tick(world) != step->tick || verify_fold_hash(hash) != step->hash) {
        error_format(error, "tick %u is the first that differs from the recording",
                     world_tick(world));
        return VERDICT_DIFFERS;
    }
    rerun->result->ticks++;
    rerun->result->hash = hash;
    return VERDICT_SAME;
}

static VerifyResult take(Rerun *rerun, const Message *message, Error *error) {
    bool begun = rerun->sandbox.world != NULL;
    const SourceRecord *source = &message->source;
    bool ok;
    if (message->type == MESSAGE_VERSION && message->version != SIM_VERSION) {
        error_format(error, "it was made by version %u of the simulation, and this is version %d",
                     message->version, SIM_VERSION);
        return VERDICT_OTHER_VERSION;
    }
    if (message->type == MESSAGE_VERSION) {
        sandbox_close(&rerun->sandbox);
        atlas_free(&rerun->atlas);
        return VERDICT_SAME;
    }
    if (message->type == MESSAGE_RUN && !begun) {
        return begin_run(rerun, &message->run, error);
    }
    if (message->type == MESSAGE_STEP && begun) {
        return run_step(rerun, &message->step, error);
    }
    if (message->type == MESSAGE_SOURCE && !begun && source->kind < SOURCE_KIND_COUNT) {
        ok = atlas_add_source(&rerun->atlas, source->kind, source->name, source->contents, NULL,
                              error);
    } else if (message->type == MESSAGE_RULE && !begun) {
        ok = rules_set(&rerun->rules, message->rule.name, message->rule.value, error);
    } else if (message->type >= MESSAGE_INPUT && begun) {
        ok = apply(rerun, message->input, error);
    } else {
        ok = FAIL(error, "a %s message is out of place", message_name(message->type));
    }
    return ok ? VERDICT_SAME : VERDICT_UNREADABLE;
}

VerifyResult verify_recording(const char *path, Verification *result, Error *error) {
    *result = (Verification){0};
    Rerun rerun = {.rules = rules_default(), .result = result};
    RecordingReader reader;
    VerifyResult verdict =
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
    sandbox_close(&rerun.sandbox);
    atlas_free(&rerun.atlas);
    return verdict;
}
