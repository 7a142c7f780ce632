#include "server/formats/art/world_art.h"

#include "protocol/codec/json_read.h"
#include "protocol/codec/level_pack.h"
#include "server/formats/art/looks_file.h"
#include "server/formats/art/looks_slips.h"
#include "server/formats/art/map_art.h"
#include "server/formats/recipe_file.h"
#include "server/formats/slips.h"

// Gives the objects that players are sent, which pieces refer to by number.
static Level add_map(Gathering *gathering, SourceFile *map) {
    Level level;
    if (!level_unpack(buffer_bytes(&map->contents), &level, &(Error){0})) {
        return (Level){0};
    }
    Level shown = level;
    shown.object_count = level_put_secrets_last(&level);
    if (map->path && !recipe_of(&level)) {
        map->art = map_art_gather(gathering, map->path, &shown);
    }
    Level objects = level_copy_objects(&level);
    level_free(&level);
    return objects;
}

static bool add_looks(Atlas *atlas, Gathering *gathering, const Level *maps, const char *path,
                      Error *error) {
    Buffer text = {0};
    if (!file_read(path, MAX_ART_FILE_BYTES, &text, error)) {
        return false;
    }
    json_t *root = json_parse(buffer_bytes(&text), error);
    ArtList list = {0};
    bool ok = root && looks_read(root, path, gathering, &list, error) &&
              (list.look_count == 0 || gathering_add_list(gathering, &list, &atlas->looks, error));
    if (ok) {
        looks_find_slips(atlas, maps, root);
    }
    art_list_free(&list);
    json_decref(root);
    buffer_free(&text);
    return ok || FAIL_AT(error, "%s", path);
}

bool world_art_load(Atlas *atlas, const char *folder, const Log *log, Error *error) {
    int logged = atlas->slip_count;
    Findings warnings = {0};
    Gathering gathering = {&atlas->gallery, .warnings = &warnings};
    Level *maps = ALLOC(Level, atlas->map_count);
    for (int i = 0; i < atlas->map_count; i++) {
        maps[i] = add_map(&gathering, &atlas->maps[i]);
    }
    Path path;
    bool ok = !folder ||
              (path_format(&path, error, "%s/" LOOKS_FILE, folder) &&
               (!file_exists(path.text) || add_looks(atlas, &gathering, maps, path.text, error)));
    for (int i = 0; i < warnings.count; i++) {
        char *what = warnings.lines[i].text;
        const char *place = strsep(&what, ":"); // each starts with its file
        slips_add(atlas, place, NULL, "%s", what ? what + (what[0] == ' ') : "");
    }
    for (int i = logged; ok && i < atlas->slip_count; i++) {
        log_line(log, LOG_WARNING, "%s", slip_text(&atlas->slips[i]).text);
    }
    for (int i = 0; i < atlas->map_count; i++) {
        level_free(&maps[i]);
    }
    free(maps);
    gathering_free(&gathering);
    findings_free(&warnings);
    return ok;
}
