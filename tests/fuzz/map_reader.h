// What the map readers' targets share: read, and if that works, do all that is done with a level.
#pragma once

#include "protocol/codec/level_pack.h"
#include "server/formats/map/map_file.h"
#include "server/sim/sim.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <string.h>

static inline void use_level(const Level *level) {
    Error error;
    Buffer packed = {0};
    Level copy;
    json_decref(map_info_json(level));
    level_pack(level, LEVEL_WHOLE, &packed);
    assert(level_unpack(buffer_bytes(&packed), &copy, &error) &&
           copy.object_count == level->object_count);
    Sim *sim = sim_create(&(SimDesc){&copy, rules_default(), .max_squads = 1}, &error);
    if (sim) {
        sim_add_squad(sim, 0, &(SquadDesc){.at = sim_next_spawn(sim)});
    }
    for (int tick = 0; sim && tick < 8; tick++) {
        sim_step(sim, &(Input){INPUT_ORDER, 0, .order = {ORDER_ATTACK_MOVE, {2, 2}}}, tick == 0);
    }
    sim_destroy(sim);
    level_free(&copy);
    buffer_free(&packed);
}

// It is read as if it lay among the fixtures, so that it can refer to their tilesets and templates.
static inline void fuzz_map(const uint8_t *data, size_t size) {
    Level level;
    Error error;
    if (map_read((Bytes){data, size}, TESTS_DIR "/maps/fuzzed", &level, &error)) {
        if ((float)(level.width * level.height) * level.tile_size <= 1024) {
            use_level(&level);
        }
        level_free(&level);
    }
}
