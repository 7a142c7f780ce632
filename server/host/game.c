#include "server/host/game.h"
#include "common/base/hash.h"
#include "protocol/codec/armoury_form.h"
#include "server/loader/loader.h"

Welcome game_welcome(const Game *game, int snapshot_rate) {
    const Rules *rules = world_rules(game->world);
    return (Welcome){.tick_rate = TICKS_PER_SECOND,
                     .snapshot_rate = (uint32_t)snapshot_rate,
                     .target_radius = rules->target_radius,
                     .target_hp = rules->target_hp};
}

uint64_t game_hash_looks(const Game *game) {
    const Armoury *armoury = world_armoury(game->world);
    uint64_t hash = HASH_START;
    for (int i = 0; rules_row(i); i++) {
        hash = hash_float(hash, rules_value(world_rules(game->world), i));
    }
    for (int i = 0; i < armoury->gear_count + armoury->unit_count; i++) {
        int32_t figures[MAX_FIGURES];
        ArmouryRow row = armoury_message(armoury, i, figures).row;
        hash = hash_word(hash_text(hash, row.name), row.sort);
        for (int n = 0; n < row.figures.count; n++) {
            hash = hash_int(hash, figures[n]);
        }
    }
    for (int team = 0; team < game->atlas->team_count; team++) {
        hash = hash_int(hash_text(hash, game->atlas->teams[team].name), game->atlas->sides[team]);
    }
    return hash;
}

static void open_world(Game *game, const WorldDesc *desc, Flags flags, const Log *log) {
    game->atlas = desc->atlas;
    game->world = world_create(desc);

    recorder_add_world(&game->recorder, desc, game_welcome(game, TICKS_PER_SECOND), log);
    recorder_add_armoury(&game->recorder, world_armoury(game->world));
    recorder_add_flags(&game->recorder, &flags);
    world_swap_flags(game->world, flags);
}

Game game_make(const WorldDesc *desc, Flags flags, json_t *saved_maps, const char *path,
               Recorder recorder, const Log *log) {
    Game game = {.path = path, .recorder = recorder, .saved_maps = saved_maps_create(saved_maps)};
    WorldDesc own = *desc;
    own.on_unloading = map_state_save;
    own.keeper = game.saved_maps;
    open_world(&game, &own, flags, log);
    return game;
}

bool game_finish_recording(Game *game, const Log *log) {
    return recorder_finish(&game->recorder, log);
}

void game_free(Game *game) {
    saved_maps_destroy(game->saved_maps);
    world_destroy(game->world);
    atlas_free(game->own_atlas);
    free(game->own_atlas);
}

void game_save_maps(const Game *game, Slices slices) {
    for (int map = 0; map < game->atlas->map_count; map++) {
        if (world_sim(game->world, map) &&
            (slices_have(slices, map) || map_state_is_owed(game->world, map))) {
            map_state_save(game->saved_maps, game->world, map);
        }
    }
}

static uint64_t hash_scripts(const Atlas *atlas) {
    uint64_t hash = HASH_START;
    for (const ScriptFile *script = atlas->scripts;
         script != END_OF(atlas->scripts, atlas->script_count); script++) {
        for (size_t i = 0; i < script->text.size; i++) {
            hash = hash_word(hash, script->text.data[i]);
        }
    }
    return hash;
}

// Whoever reloads a script that they have changed wants to see it run from the start.
void game_hand_maps_on(const Game *game, const Atlas *atlas) {
    game_save_maps(game, ALL_SLICES);
    bool scripts_differ = hash_scripts(game->atlas) != hash_scripts(atlas);
    for (int map = 0; scripts_differ && map < game->atlas->map_count; map++) {
        if (world_sim(game->world, map) && atlas_find_script(atlas, game->atlas->maps[map].name)) {
            saved_maps_forget(game->saved_maps, game->atlas->maps[map].name);
        }
    }
}

void game_replace_atlas(Game *game, Atlas *atlas, const Log *log) {
    WorldDesc desc = *world_desc(game->world);
    desc.atlas = atlas;
    desc.tick = world_tick(game->world);
    Flags flags = world_swap_flags(game->world, (Flags){0});
    Game old = *game;
    old.saved_maps = NULL;
    game->own_atlas = atlas;
    open_world(game, &desc, flags, log);
    game_restore_notes(game, -1, world_notes(old.world));
    game_free(&old);
}

void game_apply(Game *game, Input input) {
    recorder_add_input(&game->recorder, &input);
    world_apply(game->world, &input);
}

void game_restore_notes(Game *game, int squad, const Notes *notes) {
    for (const Note *note = notes->all; note != END_OF(notes->all, notes->count); note++) {
        game_apply(game, (Input){INPUT_NOTE, (uint32_t)int_max(squad, 0),
                                 .note = {note->name, note->text, note->number, squad < 0,
                                          text_bytes(note->table ? note->table : "")}});
    }
}

void game_install(Game *game, Instance *instance) {
    world_install(game->world, instance->map, instance->sim);
    if (instance->is_resumed) {
        map_state_resume(game->world, instance->map, instance->saved_parts);
    } else if (instance->sim) {
        saved_maps_forget(game->saved_maps, game->atlas->maps[instance->map].name);
    }
    recorder_add_instance(&game->recorder, instance);
    json_decref(instance->saved_parts);
    instance->saved_parts = NULL;
}

void game_step(Game *game, Chores meanwhile) {
    world_step_beside(game->world, meanwhile);
}

void game_record_instance(Game *game, Instance *instance) {
    recorder_add_view(&game->recorder, game->world, instance);
}

void game_close_tick(Game *game, const Log *log) {
    findings_log(world_complaints(game->world), log);
    recorder_add_step(&game->recorder, game->world, log);
}
