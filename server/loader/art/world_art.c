#include "server/loader/art/world_art.h"

#include "common/base/guess.h"
#include "protocol/codec/json_read.h"
#include "protocol/codec/level_pack.h"
#include "server/formats/map/recipe_file.h"
#include "server/formats/world/slips.h"
#include "server/loader/art/looks_file.h"
#include "server/loader/art/map_art.h"
#include "server/loader/slips_world.h"

typedef struct LookNames {
    Flags units, weapons, items, objects, speakers;
} LookNames;

static void note(Flags *names, const char *name) {
    if (name && name[0]) {
        flags_set(names, name);
    }
}

static void note_armoury(LookNames *names, const Atlas *atlas) {
    Armoury *armoury = ALLOC(Armoury, 1);
    Rules rules = rules_default();
    atlas_settle(atlas, &rules, armoury);
    for (int i = 0; i < armoury->unit_count; i++) {
        note(&names->units, armoury->units[i].name);
    }
    for (const Gear *gear = armoury->gear; gear < armoury->gear + armoury->gear_count; gear++) {
        note(gear_is(gear, WEAPONS) ? &names->weapons : &names->items, gear->name);
    }
    free(armoury);
}

static void note_objects(LookNames *names, const Level *level) {
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        note(&names->objects, object->type);
        note(&names->objects, object->name);
        note(&names->speakers, object->family == FAMILY_NPC ? object->name : NULL);
    }
}

// Frees the names.
static void review(Atlas *atlas, const json_t *root, const char *section, const char *one,
                   Flags *names) {
    const char *name;
    json_t *ignored;
    json_object_foreach(json_object_get(root, section), name, ignored) {
        Guess guess = {.typed = name};
        const char *known;
        for (size_t cursor = 0;
             !flags_has(names, name) && (known = flags_next_known(names, &cursor));) {
            guess_consider(&guess, known);
        }
        if (!flags_has(names, name) && (!guess.best || guess.distance > 0)) {
            Error place;
            error_format(&place, LOOKS_FILE ": %s", section);
            slips_add(atlas, place.text, guess_is_close(&guess) ? guess.best : NULL,
                      "the world has no %s '%.60s'", one, name);
        }
    }
    flags_free(names);
}

void looks_find_slips(Atlas *atlas, const Level *maps, const json_t *root) {
    LookNames names = {.items = slips_list_items(atlas, maps)};
    note_armoury(&names, atlas);
    for (uint32_t family = FAMILY_UNKNOWN + 1; family < FAMILY_COUNT; family++) {
        note(&names.objects, family_row(family)->type);
    }
    for (int i = 0; i < atlas->map_count; i++) {
        note_objects(&names, &maps[i]);
    }
    for (int i = 0; i < atlas->dialogue_count; i++) {
        note(&names.speakers, atlas->dialogues[i].speaker);
    }
    review(atlas, root, "units", "unit", &names.units);
    review(atlas, root, "weapons", "weapon", &names.weapons);
    review(atlas, root, "items", "item", &names.items);
    review(atlas, root, "objects", "object of the type or name", &names.objects);
    review(atlas, root, "speakers", "speaker", &names.speakers);
}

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
