#include "server/loader/world_art.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "protocol/codec/json_read.h"
#include "protocol/codec/level_pack.h"
#include "protocol/types/limits.h"
#include "server/formats/art_files.h"
#include "server/formats/map/recipe_file.h"
#include "server/formats/tiled/node.h"
#include "server/formats/world/slips.h"
#include "server/loader/map_art.h"

#define LOOKS_FILE "art.json"

#define USUAL_FRAME_SECONDS 0.125

typedef struct Section {
    const char *name;
    LookSubject subject;
    const char *keys;
} Section;

static const Section SECTIONS[] = {
    {"units", LOOK_UNIT, "sprite walk down portrait sound size turns about"},
    {"weapons", LOOK_GEAR, "sprite sound size turns about"},
    {"items", LOOK_GEAR, "sprite sound size turns about"},
    {"objects", LOOK_OBJECT, "sprite used sound size turns about"},
    {"speakers", LOOK_SPEAKER, "portrait sound about"},
    {"pictures", LOOK_PICTURE, "sprite about"},
    {"sounds", LOOK_SOUND, "sound about"},
    {"loops", LOOK_LOOP, "sound about"},
};

static const char *const ROLES[ROLE_COUNT] = {"sprite", "walk",     "down",
                                              "used",   "portrait", "sound"};

typedef struct LookEntry {
    const char *path;
    Gathering *gathering;
    ArtList *list;
    Error place; // in the file
    Error *error;
    bool is_loop;
} LookEntry;

static bool open_file(LookEntry *entry, const json_t *owner, const char *key, ArtKind kind,
                      int *file) {
    const char *name = NULL;
    Path path;
    return json_require(owner, key, entry->error) &&
           json_read_text(owner, key, &name, entry->error) &&
           node_path(owner, key, entry->path, &path, entry->error) &&
           gathering_add_file(
               entry->gathering,
               &(WantedFile){kind, path.text, NO_COLOUR_KEY, entry->place.text, entry->is_loop},
               entry->list, file, entry->error);
}

// Leaves `tile` as it is if there is none.
static bool read_rect(const json_t *sprite, ArtTile *tile, Error *error) {
    const json_t *rect = json_object_get(sprite, "rect");
    uint32_t *parts[] = {&tile->x, &tile->y, &tile->width, &tile->height};
    for (size_t i = 0; rect && i < 4; i++) {
        const json_t *item = json_array_get(rect, i);
        double number = json_number_value(item);
        if (json_array_size(rect) != 4 || !json_is_number(item) || number != floor(number) ||
            number < (i >= 2) || number > (double)MAX_IMAGE_SIDE) {
            return FAIL(error, "\"rect\" must be [x, y, width, height], in whole pixels");
        }
        *parts[i] = (uint32_t)number;
    }
    return true;
}

// `tile` is the first of `count`, which run to the right. With no width, they fill the image.
static bool add_frames(LookEntry *entry, ArtTile tile, int count, double seconds) {
    ArtList *list = entry->list;
    const ArtFile *image = &list->files[tile.file];
    if (tile.width == 0 && image->width % (uint32_t)count != 0) {
        return FAIL(entry->error, "the image is %u pixels wide, which is not %d equal frames",
                    image->width, count);
    }
    if (tile.width == 0) {
        tile.width = image->width / (uint32_t)count;
        tile.height = image->height;
    }
    if (tile.x + tile.width * (uint32_t)count > image->width ||
        tile.y + tile.height > image->height) {
        return FAIL(entry->error, "\"rect\"%s outside the image, which is %ux%u",
                    count > 1 ? " and its frames reach" : " reaches", image->width, image->height);
    }
    int32_t pairs[MAX_TILE_FRAMES * 2];
    ArtTile frame = tile;
    for (; count > 1 && tile.frame_count < count; frame.x += tile.width) {
        int32_t *pair = &pairs[2 * (size_t)tile.frame_count++];
        pair[0] = list->tile_count;
        pair[1] = (int32_t)fmax(1, round(1000 * seconds / count));
        if (!art_list_add_tile(list, frame, NULL, entry->error)) {
            return false;
        }
    }
    return art_list_add_tile(list, tile, pairs, entry->error);
}

static bool read_sprite(LookEntry *entry, const json_t *owner, const char *key, int *number) {
    const json_t *sprite = json_object_get(owner, key);
    Error *error = entry->error;
    ArtTile tile = {0};
    int frames = 1;
    double seconds = 0;
    int file = NO_ART;
    bool ok = json_is_string(sprite)
                  ? open_file(entry, owner, key, ART_IMAGE, &file)
                  : (json_is_object(sprite) ||
                     FAIL(error, "expected an image file's name, or an object with \"image\"")) &&
                        json_check_keys(sprite, "image rect frames seconds", error) &&
                        read_rect(sprite, &tile, error) &&
                        json_read_int(sprite, "frames", 1, MAX_TILE_FRAMES, &frames, error) &&
                        json_read_number(sprite, "seconds", 0.01, 60, &seconds, error) &&
                        open_file(entry, sprite, "image", ART_IMAGE, &file);
    tile.file = (uint32_t)file;
    ok = ok && (file == NO_ART || add_frames(entry, tile, frames,
                                             seconds > 0 ? seconds : frames * USUAL_FRAME_SECONDS));
    *number = file == NO_ART ? NO_ART : entry->list->tile_count - 1;
    return ok || FAIL_AT(error, "%s", key);
}

static bool read_entry(LookEntry *entry, const Section *section, const char *name,
                       const json_t *item) {
    Error *error = entry->error;
    double size = 1;
    Look look = {section->subject, .name = name, .turns = section->subject <= LOOK_GEAR};
    if (!name[0] || strlen(name) > MAX_LABEL_BYTES || !text_is_plain(name, strlen(name))) {
        return FAIL(error, "a name must be one line of 1 to %d bytes", MAX_LABEL_BYTES);
    }
    if (!json_check_keys(item, section->keys, error) ||
        !json_read_number(item, "size", 0.1, MOST_LOOK_SIZE, &size, error) ||
        !json_read_bool(item, "turns", &look.turns, error)) {
        return false;
    }
    look.size = (float)size;
    entry->is_loop = section->subject == LOOK_LOOP;
    for (; look.role < ROLE_COUNT; look.role++) {
        const char *key = ROLES[look.role];
        int number = NO_ART;
        if (json_object_get(item, key) &&
            !(look.role == ROLE_SOUND ? open_file(entry, item, key, ART_SOUND, &number)
                                      : read_sprite(entry, item, key, &number))) {
            return false;
        }
        look.number = (uint32_t)number;
        if (number != NO_ART && art_list_find_look(entry->list, look.subject, name, look.role)) {
            return FAIL(error, "it already has a \"%s\", whatever the case of its name", key);
        }
        if (number != NO_ART && !art_list_add_look(entry->list, look, error)) {
            return false;
        }
    }
    return true;
}

// `path` is that of the file, beside which its images and sounds are. One that cannot be used is a
// warning, and is left out. Release the list whether or not this succeeds.
static bool looks_read(const json_t *root, const char *path, Gathering *gathering, ArtList *list,
                       Error *error) {
    *list = (ArtList){0};
    LookEntry entry = {path, gathering, list, .error = error};
    if (!json_check_keys(root, "units weapons items objects speakers pictures sounds loops about",
                         error)) {
        return false;
    }
    for (const Section *section = SECTIONS; section < SECTIONS + COUNT_OF(SECTIONS); section++) {
        json_t *entries = json_object_get(root, section->name);
        if (entries && !json_is_object(entries)) {
            return FAIL(error, "\"%s\" must be an object, with an entry for each name",
                        section->name);
        }
        const char *name;
        json_t *item;
        json_object_foreach(entries, name, item) {
            error_format(&entry.place, LOOKS_FILE ": %s.%.60s", section->name, name);
            if (!read_entry(&entry, section, name, item)) {
                return FAIL_AT(error, "%s.%.60s", section->name, name);
            }
        }
    }
    return true;
}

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
        Guess guess = flags_has(names, name) ? (Guess){0} : guess_among(names, name);
        if (!flags_has(names, name) && (!guess.best || guess.distance > 0)) {
            Error place;
            error_format(&place, LOOKS_FILE ": %s", section);
            slips_add(atlas, place.text, guess_is_close(&guess) ? guess.best : NULL,
                      "the world has no %s '%.60s'", one, name);
        }
    }
    flags_free(names);
}

// Finds the names in art.json that the world does not have. `maps` has each one's objects.
static void looks_find_slips(Atlas *atlas, const Level *maps, const json_t *root) {
    LookNames names = {.items = slips_list_items(atlas, maps)};
    note_armoury(&names, atlas);
    for (uint32_t family = FAMILY_UNKNOWN + 1; family < FAMILY_COUNT; family++) {
        note(&names.objects, family_row(family)->type);
    }
    for (int i = 0; i < atlas->map_count; i++) {
        note_objects(&names, &maps[i]);
        const char *name;
        json_t *ignored;
        json_object_foreach(json_object_get(root, "objects"), name, ignored) {
            note(&names.objects,
                 atlas_script_quotes(atlas, i, name) ? name : NULL); // it may make one
        }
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

// Gives its objects, in the order that pieces refer to them by.
static Level add_map(Atlas *atlas, Gathering *gathering, int number) {
    SourceFile *map = &atlas->maps[number];
    Level level;
    if (!level_unpack(buffer_bytes(&map->contents), &level, &(Error){0})) {
        return (Level){0};
    }
    int secret_count = level.object_count - level_put_secrets_last(&level);
    const char **wanted = ALLOC(const char *, level.layer_count + 1);
    for (int i = 0, count = 0; i < level.layer_count; i++) {
        if (!level.layers[i].is_shown && atlas_script_quotes(atlas, number, level.layers[i].text)) {
            wanted[count++] = level.layers[i].text;
        }
    }
    if (map->path && !recipe_of(&level)) {
        map->art =
            map_art_gather((TiledArtDesc){{0},
                                          map->path,
                                          &level,
                                          gathering,
                                          true,
                                          secret_count,
                                          atlas_find_script(atlas, map->name) ? wanted : NULL});
    }
    Level objects = level_copy_objects(&level);
    free((void *)wanted);
    level_free(&level);
    return objects;
}

static bool add_looks(Atlas *atlas, Gathering *gathering, const Level *maps, const char *path,
                      Error *error) {
    Buffer text = {0};
    if (!vfs_read(gathering->vfs, path, MAX_ART_FILE_BYTES, &text, error)) {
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

bool world_art_load(Atlas *atlas, Vfs *vfs, const char *folder, const Log *log, Error *error) {
    int logged = atlas->slip_count;
    Findings warnings = {0};
    Gathering gathering = {&atlas->gallery, &warnings, .vfs = vfs};
    Level *maps = ALLOC(Level, atlas->map_count);
    for (int i = 0; i < atlas->map_count; i++) {
        maps[i] = add_map(atlas, &gathering, i);
    }
    Path path;
    bool ok = !folder ||
              (path_format(&path, error, "%s/" LOOKS_FILE, folder) &&
               (!vfs_has(vfs, path.text) || add_looks(atlas, &gathering, maps, path.text, error)));
    for (int i = 0; i < warnings.count; i++) {
        char *what = warnings.lines[i].text;
        const char *place = strsep(&what, ":"); // each starts with its file
        slips_add(atlas, place, NULL, "%s", what ? what + (what[0] == ' ') : "");
    }
    if (ok) {
        slips_log(atlas, logged, log);
    }
    for (int i = 0; i < atlas->map_count; i++) {
        level_free(&maps[i]);
    }
    free(maps);
    gathering_free(&gathering);
    findings_free(&warnings);
    return ok;
}
