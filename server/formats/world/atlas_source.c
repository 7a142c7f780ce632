#include "server/formats/world/atlas_source.h"

#include "common/base/text.h"
#include "protocol/codec/level_pack.h"
#include "server/formats/map/recipe_file.h"
#include "server/formats/world/dialogue_file.h"
#include "server/formats/world/objectives.h"
#include "server/formats/world/source_fields.h"
#include "server/formats/world/teams_file.h"
#include "server/formats/world/units_file.h"
#include "server/script/script.h"

#include <string.h>

enum {
    MAX_ROLLS = 16,
    MAX_WEIGHT = 100000,
    MAX_ROLLED_COUNT = 1000000,
};

static bool read_count(const json_t *item, LootEntry *entry, Error *error) {
    json_t *count = json_object_get(item, "count");
    bool is_range = json_array_size(count) == 2;
    json_t *ends = json_pack("{sO* sO*}", "least", is_range ? json_array_get(count, 0) : count,
                             "most", is_range ? json_array_get(count, 1) : count);
    bool ok = json_read_int(ends, "least", 0, MAX_ROLLED_COUNT, &entry->least, error) &&
              json_read_int(ends, "most", entry->least, MAX_ROLLED_COUNT, &entry->most, error);
    json_decref(ends);
    return ok || FAIL(error, "\"count\" must be a whole number or [least, most], from 0 to %d",
                      MAX_ROLLED_COUNT);
}

static bool read_entry(const json_t *item, LootEntry *entry, Error *error) {
    *entry = (LootEntry){.least = 1, .most = 1, .weight = 1};
    return json_check_keys(item, "item count weight", error) &&
           source_read_prose(item, "item", &entry->item, error) &&
           (!entry->item || item_name_check(entry->item, error)) &&
           read_count(item, entry, error) &&
           json_read_int(item, "weight", 1, MAX_WEIGHT, &entry->weight, error);
}

static bool read_table(const json_t *item, LootTable *table, Error *error) {
    const json_t *entries = NULL;
    if (!json_check_keys(item, "always rolls entries", error) ||
        !source_read_goods(item, "always", &table->always, error) ||
        !json_read_int(item, "rolls", 0, MAX_ROLLS, &table->rolls, error) ||
        !json_read_list(item, "entries", MAX_LIST_ITEMS, &entries, error)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (!read_entry(json_array_get(entries, i), APPEND(table->entries, table->entry_count),
                        error)) {
            return FAIL_AT(error, "entries[%zu]", i);
        }
    }
    return true;
}

bool loot_read(Atlas *atlas, const json_t *root, Error *error) {
    if (json_object_size(root) > MAX_LIST_ITEMS) {
        return FAIL(error, "there are over the limit of %d tables", MAX_LIST_ITEMS);
    }
    const char *name;
    json_t *item;
    json_object_foreach((json_t *)root, name, item) {
        LootTable *table = APPEND(atlas->tables, atlas->table_count);
        *table = (LootTable){alloc_text(name), .rolls = 1};
        if (!read_table(item, table, error)) {
            return FAIL_AT(error, "table '%.60s'", name);
        }
    }
    return true;
}

static int compare_phrases(const void *a, const void *b) {
    return strcmp(((const Phrase *)a)->key, ((const Phrase *)b)->key);
}

static bool words_read(Atlas *atlas, const char *language, const json_t *root, Error *error) {
    Catalogue *catalogue = APPEND(atlas->catalogues, atlas->catalogue_count);
    catalogue->language = alloc_text(language);
    catalogue->phrases = ALLOC(Phrase, json_object_size(root));
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)root, key, value) {
        Phrase *phrase = &catalogue->phrases[catalogue->phrase_count++];
        phrase->key = alloc_text(key);
        if (!source_read_prose(root, key, &phrase->text, error)) {
            return false;
        }
    }
    qsort(catalogue->phrases, (size_t)catalogue->phrase_count, sizeof(Phrase), compare_phrases);
    return true;
}

static bool read_renames(Atlas *atlas, json_t *renamed, Error *error) {
    if (renamed && !json_is_object(renamed)) {
        return FAIL(error, "it must be an object, from each old name to the new");
    }
    const char *from;
    json_t *value;
    json_object_foreach(renamed, from, value) {
        const char *to = json_is_string(value) ? json_string_value(value) : "";
        bool is_flag = strchr(from, '/');
        if ((!to[0] && !(json_is_null(value) && is_flag)) ||
            (to[0] && is_flag != (strchr(to, '/') != NULL))) {
            return FAIL(error, "'%.60s' must become %s", from,
                        is_flag ? "another MAP/NAME, or null" : "another map's name");
        }
        if (strlen(to) > (is_flag ? MAX_FLAG_BYTES : MAX_LABEL_BYTES) ||
            !text_is_plain(to, strlen(to))) {
            return FAIL(error, "the new name of '%.60s' is too long, or is not one line", from);
        }
        *APPEND(atlas->renames, atlas->rename_count) =
            (Rename){alloc_text(from), .to = alloc_text(to)};
    }
    return true;
}

// The start and the added objects matter only while the folder is read, so they are not kept.
static bool settings_read(Atlas *atlas, const json_t *root, Error *error) {
    const char *start = NULL;
    const json_t *objects = json_object_get(root, "objects");
    return json_check_keys(
               root,
               "start objects objectives renamed rules teams wipe_costs max_players title about",
               error) &&
           json_read_text(root, "title", &start, error) &&
           json_read_int(root, "max_players", 1, MAX_CLIENTS, &atlas->max_players, error) &&
           teams_read(atlas, root, error) &&
           (teams_read_wipe_costs(atlas, json_object_get(root, "wipe_costs"), error) ||
            FAIL_AT(error, "\"wipe_costs\"")) &&
           (units_read_rules(json_object_get(root, "rules"), &atlas->rules, error) ||
            FAIL_AT(error, "\"rules\"")) &&
           (read_renames(atlas, json_object_get(root, "renamed"), error) ||
            FAIL_AT(error, "\"renamed\"")) &&
           objectives_read(atlas, root, error) && json_read_text(root, "start", &start, error) &&
           (!objects || json_is_object(objects) ||
            FAIL(error, "\"objects\" must be an object, with a list for each map"));
}

static bool read_json(Atlas *atlas, const SourceFile *file, Findings *findings, Error *error) {
    json_t *root = json_parse(buffer_bytes(&file->contents), error);
    bool ok = root && (json_is_object(root) || FAIL(error, "expected an object, {...}"));
    if (ok && file->kind == SOURCE_LOOT) {
        ok = loot_read(atlas, root, error);
    } else if (ok && file->kind == SOURCE_DIALOGUE) {
        ok = dialogue_read(atlas, file->name, root, findings, error);
    } else if (ok && file->kind == SOURCE_UNITS) {
        ok = units_read(root, &atlas->draft, error);
    } else if (ok && file->kind == SOURCE_WORDS) {
        ok = words_read(atlas, file->name, root, error);
    } else if (ok) {
        ok = settings_read(atlas, root, error);
    }
    json_decref(root);
    return ok;
}

bool atlas_add_source(Atlas *atlas, SourceKind kind, const char *name, Bytes contents,
                      Findings *findings, Error *error) {
    if (kind == SOURCE_MAP && atlas->map_count == MAX_WORLD_MAPS) {
        return FAIL(error, "the world has over the limit of %d maps", MAX_WORLD_MAPS);
    }
    SourceFile *file = kind == SOURCE_MAP ? APPEND(atlas->maps, atlas->map_count)
                                          : APPEND(atlas->files, atlas->file_count);
    *file = (SourceFile){kind, .name = alloc_text(name)};
    buffer_append(&file->contents, contents.data, contents.size);
    return kind == SOURCE_MAP || (kind == SOURCE_SCRIPT ? script_add(atlas, file, findings, error)
                                                        : read_json(atlas, file, findings, error));
}

bool atlas_add_level(Atlas *atlas, const Level *level, Error *error) {
    Buffer packed = {0};
    level_pack(level, LEVEL_WHOLE, &packed);
    bool ok = atlas_add_source(atlas, SOURCE_MAP, level->name, buffer_bytes(&packed), NULL, error);
    if (ok) {
        atlas->maps[atlas->map_count - 1].is_generated = recipe_of(level) != NULL;
    }
    buffer_free(&packed);
    return ok;
}
