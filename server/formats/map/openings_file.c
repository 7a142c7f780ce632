#include "server/formats/map/openings_file.h"

#include "common/base/text.h"
#include "protocol/codec/json_read.h"
#include "server/formats/json_fields.h"

#include <string.h>

#define SUFFIX ".openings.json"

enum {
    MAX_OPENINGS = 16384
};

typedef struct Cutting {
    Level *level;
    Walls walls;
} Cutting;

static bool cut_opening(const json_t *item, void *context, Error *error) {
    const Cutting *cutting = context;
    Vec2 at;
    double width = 0;
    bool ok = json_check_keys(item, "at width", error) && json_require(item, "at", error) &&
              json_require(item, "width", error) && json_read_point(item, "at", &at, error) &&
              json_read_number(item, "width", MIN_TILE_SIZE, MAX_MAP_UNITS_A_SIDE, &width, error);
    if (ok && !walls_cut(&cutting->walls, (Opening){at, (float)width}, cutting->level->tiles)) {
        level_warn(cutting->level,
                   "the opening at (%g, %g) is in no wall that may be cut; run repair again", at.x,
                   at.y);
    }
    return ok;
}

static bool cut_all(const json_t *root, Level *level, Error *error) {
    Rooms rooms = rooms_of(level);
    Cutting cutting = {level, walls_find(level, &rooms)};
    bool ok = json_read_each(root, "openings", MAX_OPENINGS, cut_opening, &cutting, error);
    walls_free(&cutting.walls);
    rooms_free(&rooms);
    return ok;
}

bool openings_load(Vfs *vfs, const char *map_path, Level *level, Error *error) {
    Path path;
    Error too_long; // so there is no such file
    if (!path_format(&path, &too_long, "%s" SUFFIX, map_path) || !vfs_has(vfs, path.text)) {
        return true;
    }
    Buffer text = {0};
    if (!vfs_read(vfs, path.text, MAX_FILE_BYTES, &text, error)) {
        buffer_free(&text);
        return false;
    }
    json_t *root = json_parse(buffer_bytes(&text), error);
    bool ok = root && json_check_keys(root, "openings", error) &&
              json_require(root, "openings", error) && cut_all(root, level, error);
    json_decref(root);
    buffer_free(&text);
    return ok || FAIL_AT(error, "%s", path.text);
}

Buffer openings_text(const Opening *openings, int count) {
    Buffer text = {0};
    buffer_format(&text, "{\"openings\": [");
    for (int i = 0; i < count; i++) {
        buffer_format(&text, "%s\n  {\"at\": [%.6g, %.6g], \"width\": %.6g}", i ? "," : "",
                      openings[i].at.x, openings[i].at.y, openings[i].width);
    }
    buffer_format(&text, "\n]}\n");
    return text;
}

bool openings_save(const char *map_path, Bytes text, Path *path, Error *error) {
    if (!path_format(path, error, "%s" SUFFIX, map_path)) {
        return false;
    }
    Buffer old = {0};
    bool is_same = file_read(path->text, text.size, &old, error) && old.size == text.size &&
                   memcmp(old.bytes, text.data, text.size) == 0;
    buffer_free(&old);
    return is_same || file_replace(path->text, text, error);
}
