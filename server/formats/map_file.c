#include "server/formats/map_file.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "server/formats/arena.h"
#include "server/formats/moving_ai.h"
#include "server/formats/text_grid.h"

#include <string.h>

static void name_after_file(Level *level, const char *path) {
    TEXT_COPY(level->name, path_file_name(path));
    char *extension = strrchr(level->name, '.');
    if (extension && extension != level->name) {
        *extension = '\0';
    }
    text_make_plain(level->name);
}

static bool read_any_format(Bytes text, Level *level, Error *error) {
    if (text.size >= 2 && text.data[0] >= 0xfe && text.data[1] >= 0xfe) {
        return FAIL(error, "this looks like UTF-16; save it as UTF-8");
    }
    return moving_ai_is_map(text) ? moving_ai_read_map(text, level, error)
                                  : text_grid_read(text, level, error);
}

bool map_read(Bytes contents, const char *path, Level *level, Error *error) {
    *level = (Level){0};
    name_after_file(level, path);
    if (!read_any_format(text_skip_bom(contents), level, error)) {
        level_free(level);
        return FAIL_AT(error, "%s", path);
    }
    return true;
}

bool map_load(const char *path, Level *level, Error *error) {
    if (strcmp(path, "arena") == 0) {
        *level = arena_build();
        return true;
    }
    *level = (Level){0};
    Buffer contents = {0};
    bool ok = file_read(path, MAX_FILE_BYTES, &contents, error) &&
              map_read(buffer_bytes(&contents), path, level, error);
    buffer_free(&contents);
    return ok;
}
