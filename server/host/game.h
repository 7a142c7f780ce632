// The running World and its recording. Whatever changes the first goes through here, so that the
// second misses nothing.
#pragma once

#include "server/host/save/recorder.h"
#include "server/runner/map_state.h"

typedef struct Game {
    World *world;
    const Atlas *atlas;
    Atlas *own_atlas; // the same, once it has been reloaded
    const char *path; // that the atlas was read from
    Recorder recorder;
    SavedMaps *saved_maps;
} Game;

// Makes the World, which takes the flags and the maps over, with no map loaded. `recorder` may be
// zeroed.
Game game_make(const WorldDesc *desc, Flags flags, json_t *saved_maps, const char *path,
               Recorder recorder, const Log *log);

// False if any of it could not be written. Call it before game_free.
bool game_finish_recording(Game *game, const Log *log);
void game_free(Game *game);

// Maps are dealt into slices, to spread the work of saving them. This has a bit for each.
typedef uint32_t Slices;

enum {
    SLICE_COUNT = 16,
    ALL_SLICES = (1 << SLICE_COUNT) - 1,
};

static inline bool slices_have(Slices slices, int map) {
    return slices >> map % SLICE_COUNT & 1;
}

// Brings the saved parts up to date: of those maps, and of any that has claims waiting.
void game_save_maps(const Game *game, Slices slices);
void game_hand_maps_on(const Game *game, const Atlas *atlas); // before a reload

// Makes a new World, with the old one's flags, notes and tick but no squad or map. Takes `atlas`
// over.
void game_replace_atlas(Game *game, Atlas *atlas, const Log *log);

void game_apply(Game *game, Input input);
void game_restore_notes(Game *game, int squad,
                        const Notes *notes); // the world's, for a squad of -1
void game_install(Game *game, Instance *instance);

// A tick ends with a step, then each loaded map once it has been refreshed, and then the close.
void game_step(Game *game, Chores meanwhile);
void game_record_instance(Game *game, Instance *instance);
void game_close_tick(Game *game, const Log *log);

// What every client is told about how things look and move.
Welcome game_welcome(const Game *game, int snapshot_rate);
uint64_t game_hash_looks(const Game *game); // it changes if that, or the armoury, does
