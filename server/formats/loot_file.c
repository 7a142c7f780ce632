#include "server/formats/loot_file.h"

#include "server/formats/source_fields.h"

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
