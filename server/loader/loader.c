#include "server/loader/loader.h"

#include "common/base/text.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/level_pack.h"
#include "server/formats/map/arena.h"
#include "server/formats/map/map_file.h"
#include "server/formats/world/atlas_source.h"
#include "server/formats/world/slips.h"
#include "server/loader/references.h"
#include "server/loader/script_files.h"
#include "server/loader/world_art.h"

#include <string.h>

#define SETTINGS_FILE "world.json"

typedef struct Loading {
    const AtlasDesc *desc;
    Vfs *vfs;
    Atlas *atlas;
    Findings *findings;
    Error *error;
    Folder folder;
    json_t *settings;
    Level *maps; // each one's objects
    Flags unknown_types;
} Loading;

void findings_log(const Findings *findings, const Log *log) {
    for (int i = 0; i < findings->count; i++) {
        log_line(log, LOG_WARNING, "%s", findings->lines[i].text);
    }
    if (findings->total > findings->count) {
        log_line(log, LOG_WARNING, "and %d more", findings->total - findings->count);
    }
}

static void mention_unknown_types(Loading *loading, const Level *level) {
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (!object->family && object->type[0] && !level_object_acts(object) &&
            !level_object_text(object, "team") &&
            flags_set(&loading->unknown_types, object->type)) {
            log_line(&loading->desc->log, LOG_INFO,
                     "%s: objects of the unknown type '%s' are there, but do nothing", level->name,
                     object->type);
        }
    }
}

// A map's own warnings were logged as it was read, so they are only kept.
static void note_what_was_read(Atlas *atlas, const Level *level) {
    for (int i = 0; i < int_min(level->warning_count, MAX_LEVEL_WARNINGS); i++) {
        slips_add(atlas, level->name, NULL, "%s", level->warnings[i].text);
    }
    for (int i = 0; i < level->object_count; i++) {
        const char *old = level_object_get(&level->objects[i], OLD_KEY_PROPERTY);
        if (old) {
            *APPEND(atlas->renames, atlas->rename_count) =
                (Rename){alloc_text(old),
                         alloc_text(level_object_key(level, &level->objects[i]).text), true};
        }
    }
}

static bool add_level(Loading *loading, const Level *level) {
    int count = loading->atlas->map_count;
    if (atlas_find_map_exactly(loading->atlas, level->name) != NO_MAP) {
        return FAIL(loading->error, "the world already has a map called '%s'", level->name);
    }
    if (!atlas_add_level(loading->atlas, level, loading->error)) {
        return false;
    }
    *APPEND(loading->maps, count) = level_copy_objects(level);
    mention_unknown_types(loading, level);
    note_what_was_read(loading->atlas, level);
    return true;
}

// Frees the level.
static bool add_map(Loading *loading, Level *level, const char *path) {
    map_log_reading(level, path, &loading->desc->log);
    const json_t *additions = json_object_get(loading->settings, "objects");
    bool ok = (map_add_objects(level, additions, level->name, SETTINGS_FILE, &loading->desc->log,
                               loading->error) ||
               FAIL_AT(loading->error, SETTINGS_FILE ": objects")) &&
              (add_level(loading, level) || FAIL_AT(loading->error, "%s", path));
    if (ok) {
        loading->atlas->maps[loading->atlas->map_count - 1].path = alloc_text(path);
    }
    level_free(level);
    return ok;
}

// A save may be kept in its world's folder. Closing any descriptor of it would drop the locks that
// SQLite holds, so one that is in use is known by its companions' names alone.
static bool is_part_of_a_save(const Loading *loading, const char *name) {
    const char *dash = strrchr(name, '-');
    Path log;
    return (dash && (strcmp(dash, "-wal") == 0 || strcmp(dash, "-shm") == 0)) ||
           (path_format(&log, &(Error){0}, "%s/%s-wal", loading->desc->folder, name) &&
            file_exists(log.text));
}

// A file that is no map by its content is passed over.
static bool add_map_file(Loading *loading, const char *name) {
    if (is_part_of_a_save(loading, name) || script_file_is_one(name)) {
        return true;
    }
    Path path;
    Buffer text = {0};
    Level level;
    bool ok = path_format(&path, loading->error, "%s/%s", loading->desc->folder, name) &&
              vfs_peek(loading->vfs, path.text, MAX_FILE_BYTES, &text, loading->error);
    bool is_map = ok && map_is_likely(buffer_bytes(&text), name);
    buffer_free(&text);
    return ok && (!is_map || (map_load_from(loading->vfs, path.text, &level, loading->error) &&
                              add_map(loading, &level, path.text)));
}

static bool add_if_missing(Loading *loading, const char *written) {
    Level named = {0};
    map_name_after_file(&named, written);
    for (int i = 0; loading->desc->follows_portals && i < loading->folder.count; i++) {
        Level other = {0};
        map_name_after_file(&other, loading->folder.names[i]);
        if (strcmp(other.name, named.name) == 0 &&
            atlas_find_map_exactly(loading->atlas, named.name) == NO_MAP &&
            !add_map_file(loading, loading->folder.names[i])) {
            return false;
        }
    }
    bool wants_arena =
        arena_is_meant(written) && atlas_find_map_exactly(loading->atlas, written) == NO_MAP;
    return !wants_arena ||
           (map_load(written, &named, loading->error) && add_map(loading, &named, written));
}

static bool add_portals_maps(Loading *loading) {
    for (int map = 0; map < loading->atlas->map_count; map++) {
        for (int i = 0; i < loading->maps[map].object_count; i++) {
            const LevelObject *object = &loading->maps[map].objects[i];
            const char *name =
                object->family == FAMILY_PORTAL ? level_object_text(object, "map") : NULL;
            if (name && !add_if_missing(loading, name)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_file(Loading *loading, SourceKind kind, const char *folder, const char *name) {
    Path path;
    Buffer text = {0};
    Level stem = {0};
    map_name_after_file(&stem, name);
    bool ok = path_format(&path, loading->error, "%s/%s", folder, name) &&
              (!vfs_has(loading->vfs, path.text) ||
               (vfs_read(loading->vfs, path.text, MAX_FILE_BYTES, &text, loading->error) &&
                (atlas_add_source(loading->atlas, kind, stem.name, buffer_bytes(&text),
                                  loading->findings, loading->error) ||
                 FAIL_AT(loading->error, "%s", path.text))));
    buffer_free(&text);
    return ok;
}

static bool add_subfolder(Loading *loading, SourceKind kind, const char *name) {
    Path path;
    Folder folder = {0};
    bool ok = path_format(&path, loading->error, "%s/%s", loading->desc->folder, name) &&
              (!vfs_has(loading->vfs, path.text) || file_size(path.text) > 0 ||
               vfs_list(loading->vfs, path.text, &folder, loading->error));
    for (int i = 0; ok && i < folder.count; i++) {
        const char *extension = strrchr(folder.names[i], '.');
        if (extension && text_equal_folded(extension, ".json")) {
            ok = add_file(loading, kind, path.text, folder.names[i]);
        } else if (strstr(folder.names[i], ".json.txt")) {
            log_line(&loading->desc->log, LOG_WARNING,
                     "%s/%s is not read: its name must end in .json", name, folder.names[i]);
            slips_add(loading->atlas, folder.names[i], NULL,
                      "it is not read: its name must end in .json");
        }
    }
    folder_free(&folder);
    return ok;
}

// A lone map may lie among another game's files, which are none of our business.
static bool needs_files_for(const Loading *loading, FamilyId family, const char *property) {
    for (int map = 0; map < loading->atlas->map_count; map++) {
        for (int i = 0; i < loading->maps[map].object_count; i++) {
            const LevelObject *object = &loading->maps[map].objects[i];
            const char *value =
                object->family == family ? level_object_text(object, property) : NULL;
            // With a colon, loot is a list of goods, and not a table's name.
            if (value && (family == FAMILY_HOSTILE || !strchr(value, ':'))) {
                return true;
            }
        }
    }
    return !loading->desc->only || loading->atlas->script_count > 0;
}

static bool add_given_units(Loading *loading) {
    Buffer text = json_to_buffer(json_deep_copy(loading->desc->units));
    bool ok = atlas_add_source(loading->atlas, SOURCE_UNITS, "units", buffer_bytes(&text),
                               loading->findings, loading->error);
    buffer_free(&text);
    return ok || FAIL_AT(loading->error, "units");
}

static bool add_other_files(Loading *loading) {
    const char *folder = loading->desc->folder;
    return (!needs_files_for(loading, FAMILY_HOSTILE, "units") ||
            add_file(loading, SOURCE_UNITS, folder, "units.json")) &&
           (!(needs_files_for(loading, FAMILY_CHEST, "loot") || loading->atlas->draft.unit_count) ||
            add_file(loading, SOURCE_LOOT, folder, "loot.json")) &&
           (!needs_files_for(loading, FAMILY_NPC, "dialogue") ||
            add_subfolder(loading, SOURCE_DIALOGUE, "dialogue")) &&
           (loading->desc->only || add_subfolder(loading, SOURCE_WORDS, "lang"));
}

// File managers make "m - Copy", "m (1)", "m copy" or "Copy of m", in any language's words.
static int original_of(const Atlas *atlas, int copy) {
    static const char *const MARKS[] = {" - ",  " (",   " copy",   "-copy",   "_copy",
                                        "-old", "_old", "-backup", "_backup", "."};
    const char *name = atlas->maps[copy].name;
    for (int map = 0; map < atlas->map_count; map++) {
        const char *original = atlas->maps[map].name;
        bool is_one = strncmp(name, "Copy of ", 8) == 0 && strcmp(name + 8, original) == 0;
        for (int i = 0; i < COUNT_OF(MARKS) && strncmp(name, original, strlen(original)) == 0;
             i++) {
            is_one |= strncmp(name + strlen(original), MARKS[i], strlen(MARKS[i])) == 0;
        }
        if (is_one) {
            return map;
        }
    }
    return NO_MAP;
}

// With no word from the author: the first map by name that has a spawn for new players.
static int usual_start(const Loading *loading) {
    Atlas *atlas = loading->atlas;
    int start = 0;
    while (start < atlas->map_count &&
           !level_find_object(&loading->maps[start], FAMILY_SPAWN, "")) {
        start++;
    }
    start %= atlas->map_count;
    for (int original; (original = original_of(atlas, start)) != NO_MAP; start = original) {
        slips_add(atlas, atlas->maps[start].name, NULL,
                  "it seems to be a copy of '%s', so nobody starts on it; move it out of the "
                  "folder, or name it as \"start\" in " SETTINGS_FILE,
                  atlas->maps[original].name);
        slips_log(loading->atlas, atlas->slip_count - 1, &loading->desc->log);
    }
    return start;
}

static bool check_additions(const Loading *loading) {
    const char *name;
    json_t *list;
    json_object_foreach(json_object_get(loading->settings, "objects"), name, list) {
        if (atlas_find_map_exactly(loading->atlas, name) == NO_MAP) {
            return FAIL(loading->error, "\"objects\" has a list for '%.60s', which is no map",
                        name);
        }
    }
    return true;
}

static bool add_whole_folder(Loading *loading) {
    Atlas *atlas = loading->atlas;
    Error *error = loading->error;
    const char *folder = loading->desc->folder;
    bool ok = add_file(loading, SOURCE_SETTINGS, folder, SETTINGS_FILE);
    slips_log(loading->atlas, 0, &loading->desc->log);
    if (ok && atlas->file_count > 0) {
        loading->settings = json_parse(buffer_bytes(&atlas->files[0].contents), error);
    }
    for (int i = 0; ok && i < loading->folder.count; i++) {
        ok = strcmp(loading->folder.names[i], SETTINGS_FILE) == 0 ||
             add_map_file(loading, loading->folder.names[i]);
    }
    const char *start = json_string_value(json_object_get(loading->settings, "start"));
    if (!ok || (start && !add_if_missing(loading, start)) || !add_portals_maps(loading)) {
        return false;
    }
    if (atlas->map_count == 0) {
        return FAIL(error, "%s: there is no map in this folder", folder);
    }
    atlas->start = start ? atlas_find_map(atlas, start) : usual_start(loading);
    return ((atlas->start != NO_MAP || FAIL(error, "there is no map '%.60s' to start on", start)) &&
            check_additions(loading)) ||
           FAIL_AT(error, "%s/" SETTINGS_FILE, folder);
}

static bool add_start_objects(Loading *loading) {
    int start = loading->atlas->start;
    Buffer *packed = &loading->atlas->maps[start].contents;
    Level level;
    bool ok = level_unpack(buffer_bytes(packed), &level, loading->error) &&
              map_add_objects(&level, loading->desc->start_objects, "objects", "the scenario",
                              &loading->desc->log, loading->error);
    if (ok) {
        packed->size = 0;
        level_pack(&level, LEVEL_WHOLE, packed);
        level_free(&loading->maps[start]);
        loading->maps[start] = level_copy_objects(&level);
    }
    level_free(&level);
    return ok;
}

static void review_names(Loading *loading) {
    Folder folders = {0};
    vfs_list_folders(loading->vfs, loading->desc->folder, &folders, &(Error){0});
    for (int i = 0; i < folders.count; i++) {
        slips_find_in_name(loading->atlas, folders.names[i], true);
    }
    folder_free(&folders);
    for (int i = 0; i < loading->folder.count; i++) {
        Level named = {0};
        map_name_after_file(&named, loading->folder.names[i]);
        if (atlas_find_map_exactly(loading->atlas, named.name) == NO_MAP) {
            slips_find_in_name(loading->atlas, loading->folder.names[i], false);
        }
    }
}

static bool add_scripts(Loading *loading) {
    int logged = loading->atlas->slip_count;
    bool ok = script_files_add(loading->atlas, loading->vfs, loading->desc->folder,
                               !loading->desc->only, loading->findings, loading->error);
    slips_log(loading->atlas, logged, &loading->desc->log);
    return ok;
}

static void find_slips(Loading *loading) {
    Atlas *atlas = loading->atlas;
    int logged = atlas->slip_count;
    for (int map = 0; map < atlas->map_count; map++) {
        slips_find_in_objects(atlas, &loading->maps[map], loading->settings != NULL);
    }
    if (!loading->desc->only) {
        review_names(loading);
        slips_find_in_world(atlas, loading->maps);
    }
    slips_log(loading->atlas, logged, &loading->desc->log);
}

bool atlas_load(const AtlasDesc *desc, Atlas *atlas, Findings *findings, Error *error) {
    *atlas = (Atlas){0};
    Vfs *opened = NULL;
    if (!desc->vfs && !desc->only && !(opened = vfs_open(desc->folder, error))) {
        return false;
    }
    Loading loading = {desc, opened ? opened : desc->vfs, atlas, findings, .error = error};
    bool lists = desc->folder && (!desc->only || desc->follows_portals);
    bool ok = (!lists || vfs_list(loading.vfs, desc->folder, &loading.folder, error)) &&
              (desc->only ? add_level(&loading, desc->only) && add_portals_maps(&loading)
                          : add_whole_folder(&loading)) &&
              (!desc->start_objects || add_start_objects(&loading)) &&
              (!desc->folder || (add_scripts(&loading) && add_other_files(&loading))) &&
              (!desc->units || add_given_units(&loading));
    if (ok) {
        atlas_review(atlas, loading.maps, findings);
        find_slips(&loading);
    }
    for (int map = 0; loading.maps && map < atlas->map_count; map++) {
        level_free(&loading.maps[map]);
    }
    free(loading.maps);
    folder_free(&loading.folder);
    flags_free(&loading.unknown_types);
    json_decref(loading.settings);
    vfs_close(opened);
    return ok;
}

static void mention_outside(const Vfs *vfs, const Log *log) {
    const char *path;
    json_t *ignored;
    json_object_foreach(vfs_outside(vfs), path, ignored) {
        log_line(log, LOG_INFO, "the world uses %s, from outside its folder", path);
    }
}

bool atlas_load_from(Vfs *vfs, const char *path, const Log *log, Atlas *atlas, Findings *findings,
                     Error *error) {
    *atlas = (Atlas){0};
    bool is_arena = arena_is_meant(path);
    if (!is_arena && vfs_is_world(path)) {
        bool ok = atlas_load(&(AtlasDesc){path, .log = *log, .vfs = vfs}, atlas, findings, error) &&
                  world_art_load(atlas, vfs, path, log, error);
        mention_outside(vfs, log);
        return ok;
    }
    Path folder;
    Level level;
    if (!path_beside(&folder, path, ".", error) || !map_load_from(vfs, path, &level, error)) {
        return false;
    }
    map_log_reading(&level, path, log);
    AtlasDesc desc = {
        .folder = is_arena ? NULL : folder.text, .only = &level, .log = *log, .vfs = vfs};
    bool ok = atlas_load(&desc, atlas, findings, error);
    level_free(&level);
    if (ok) {
        atlas->maps[0].path = alloc_text(path);
    }
    return ok && world_art_load(atlas, vfs, NULL, log, error);
}

bool atlas_load_path(const char *path, const Log *log, Atlas *atlas, Findings *findings,
                     Error *error) {
    *atlas = (Atlas){0};
    Vfs *vfs = vfs_open(path, error);
    bool ok = vfs && atlas_load_from(vfs, path, log, atlas, findings, error);
    vfs_close(vfs);
    return ok;
}
