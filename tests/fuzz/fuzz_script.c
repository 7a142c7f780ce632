// Every function that a script can call, with arguments of every sort, right and wrong. The input
// chooses them; it goes into a script as a list of numbers, and the script does the calling.
#include "common/base/text.h"
#include "server/formats/map/text_grid.h"
#include "server/formats/world/atlas_source.h"
#include "server/runner/sandbox.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdio.h>

enum {
    MOST_CHOICES = 600,
    AWAY = 24,
    TICKS = 32
};

static const char SETTINGS[] =
    "{\"teams\": [{\"name\": \"red\"}, {\"name\": \"blue\"}], \"objects\": {\"m\": ["
    "{\"type\": \"door\", \"name\": \"gate\", \"at\": [5.5, 1.5]},"
    "{\"type\": \"room\", \"name\": \"yard\", \"at\": [2, 1.5], \"size\": [4, 3]}]}}";

static const char CALLER[] = {
#include "caller.inc"
};

static void add_source(Atlas *atlas, SourceKind kind, const char *name, Bytes contents) {
    Error error;
    bool ok = atlas_add_source(atlas, kind, name, contents, NULL, &error);
    assert(ok);
}

static Atlas make_atlas(Bytes choices) {
    Buffer script = {0};
    buffer_append(&script, "local choices = {", strlen("local choices = {"));
    for (size_t i = 0; i < choices.size && i < MOST_CHOICES; i++) {
        char number[8];
        buffer_append(&script, number, (size_t)sprintf(number, "%d,", choices.data[i]));
    }
    buffer_append(&script, "}\n", 2);
    buffer_append(&script, CALLER, sizeof CALLER - 1);
    Level level = {0};
    Atlas atlas = {0};
    Error error;
    text_grid_read(text_bytes(FUZZ_MAP), &level, &error);
    TEXT_COPY(level.name, "m");
    atlas_add_level(&atlas, &level, &error);
    add_source(&atlas, SOURCE_SETTINGS, "world", text_bytes(SETTINGS));
    add_source(&atlas, SOURCE_SCRIPT, "m", buffer_bytes(&script));
    assert(!atlas.scripts[0].fault);
    level_free(&level);
    buffer_free(&script);
    return atlas;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Atlas atlas = make_atlas((Bytes){data, size});
    Sandbox sandbox = {0};
    sandbox_open(&sandbox, &(WorldDesc){&atlas, rules_default(), 1, 1, .max_squads = 2});
    for (int tick = 0; tick < TICKS; tick++) {
        // Both leave for a while, so that the map is saved and resumed.
        for (uint32_t squad = 0; squad < 2 && (tick == 0 || tick == AWAY + 4); squad++) {
            world_apply(sandbox.world, &(Input){INPUT_JOIN, squad, .join = {1 - squad, "m"}});
        }
        for (uint32_t squad = 0; squad < 2 && tick == AWAY; squad++) {
            world_apply(sandbox.world, &(Input){INPUT_LEAVE, squad});
        }
        sandbox_serve(&sandbox);
        world_apply(sandbox.world, &(Input){INPUT_ORDER, .order = {ORDER_CHOOSE}});
        world_step(sandbox.world);
    }
    sandbox_close(&sandbox);
    atlas_free(&atlas);
    return 0;
}
