#include "server/formats/world/atlas_source.h"

#include "protocol/codec/level_pack.h"
#include "server/formats/json_fields.h"
#include "server/formats/map/recipe_file.h"
#include "server/formats/world/settings_file.h"
#include "server/formats/world/units_file.h"
#include "server/script/script.h"

#include <string.h>

typedef struct DialogueReader {
    Dialogue *dialogue;
    json_t *numbers; // of the nodes, by name
    Findings *findings;
} DialogueReader;

// A name that leads nowhere ends the dialogue.
static int find_node(const DialogueReader *reader, const DialogueNode *from, const char *name) {
    const json_t *number = name ? json_object_get(reader->numbers, name) : NULL;
    if (name && !number) {
        findings_add(reader->findings,
                     "dialogue '%s': '%s' has a dangling link: there is no node '%s'",
                     reader->dialogue->name, from->name, name);
    }
    return number ? (int)json_integer_value(number) : NO_NODE;
}

static bool read_answer(const DialogueReader *reader, const json_t *item, DialogueNode *node,
                        Error *error) {
    bool starts = node == &reader->dialogue->start;
    Answer *answer = APPEND(node->answers, node->answer_count);
    const char *next = NULL;
    bool ok =
        json_check_keys(item, starts ? "requires next" : "text next requires sets takes gives does",
                        error) &&
        json_require(item, starts ? "next" : "text", error) &&
        source_read_prose(item, "text", &answer->text, error) &&
        source_read_condition(item, "requires", &answer->requires, error) &&
        source_read_prose(item, "sets", &answer->sets, error) &&
        flag_name_check(answer->sets, error) &&
        source_read_goods(item, "takes", &answer->takes, error) &&
        source_read_goods(item, "gives", &answer->gives, error) &&
        source_read_prose(item, "does", &answer->does, error) &&
        (!answer->does || strlen(answer->does) <= MAX_ITEM_BYTES ||
         FAIL(error, "\"does\" is over the limit of %d bytes", MAX_ITEM_BYTES)) &&
        json_read_text(item, "next", &next, error);
    answer->next = find_node(reader, node, next);
    Goods both = {0};
    if (ok && answer->gives && !answer->sets && !answer->takes) {
        findings_add(
            reader->findings,
            "dialogue '%s': an answer of '%s' gives without end: it neither sets nor takes",
            reader->dialogue->name, node->name);
    }
    return ok && goods_add_list(&both, answer->gives, 1, error) &&
           goods_add_list(&both, answer->takes, -1, error);
}

static bool read_answers(const DialogueReader *reader, const json_t *item, const char *key,
                         DialogueNode *node, Error *error) {
    const json_t *list = NULL;
    int always_open = 0;
    bool ok = json_read_list(item, key, MAX_LIST_ITEMS, &list, error);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        ok = read_answer(reader, json_array_get(list, i), node, error) ||
             FAIL_AT(error, "%s[%zu]", key, i);
        always_open += !node->answers[i].requires && !node->answers[i].takes;
    }
    return ok && (always_open <= MAX_ANSWERS ||
                  FAIL(error, "at most %d answers can be offered at once", MAX_ANSWERS));
}

static bool read_start(const DialogueReader *reader, const json_t *root, Error *error) {
    DialogueNode *start = &reader->dialogue->start;
    const json_t *given = json_object_get(root, "start");
    start->name = alloc_text("start");
    if (given && !json_is_string(given)) {
        return read_answers(reader, root, "start", start, error);
    }
    int first = given ? find_node(reader, start, json_string_value(given)) : 0;
    APPEND(start->answers, start->answer_count)->next = first;
    return true;
}

static void report_unreachable(const DialogueReader *reader) {
    const Dialogue *dialogue = reader->dialogue;
    bool *reached = ALLOC(bool, dialogue->node_count);
    int *waiting = ALLOC(int, dialogue->node_count);
    int count = 0;
    for (const DialogueNode *node = &dialogue->start; node;
         node = count > 0 ? &dialogue->nodes[waiting[--count]] : NULL) {
        for (int i = 0; i < node->answer_count; i++) {
            int next = node->answers[i].next;
            if (next != NO_NODE && !reached[next]) {
                reached[next] = true;
                waiting[count++] = next;
            }
        }
    }
    for (int i = 0; i < dialogue->node_count; i++) {
        if (!reached[i]) {
            findings_add(reader->findings, "dialogue '%s': the node '%s' is unreachable",
                         dialogue->name, dialogue->nodes[i].name);
        }
    }
    FREE_ALL(reached, waiting);
}

static bool read_nodes(const DialogueReader *reader, json_t *nodes, Error *error) {
    Dialogue *dialogue = reader->dialogue;
    if (json_object_size(nodes) == 0 || json_object_size(nodes) > MAX_LIST_ITEMS) {
        return FAIL(error, "\"nodes\" must be an object with from 1 to %d nodes", MAX_LIST_ITEMS);
    }
    const char *name;
    json_t *item;
    json_object_foreach(nodes, name, item) {
        json_object_set_new(reader->numbers, name, json_integer(dialogue->node_count));
        APPEND(dialogue->nodes, dialogue->node_count)->name = alloc_text(name);
    }
    for (DialogueNode *node = dialogue->nodes;
         node != END_OF(dialogue->nodes, dialogue->node_count); node++) {
        item = json_object_get(nodes, node->name);
        if (!json_check_keys(item, "text answers", error) || !json_require(item, "text", error) ||
            !source_read_prose(item, "text", &node->text, error) ||
            !(node->text[0] || FAIL(error, "\"text\" is empty")) ||
            !read_answers(reader, item, "answers", node, error)) {
            return FAIL_AT(error, "node '%.60s'", node->name);
        }
    }
    return true;
}

// dialogue/NAME.json: {"speaker", "start", "nodes": {"name": {"text", "answers": [...]}}}
static bool dialogue_read(Atlas *atlas, const char *name, const json_t *root, Findings *findings,
                          Error *error) {
    DialogueReader reader = {APPEND(atlas->dialogues, atlas->dialogue_count), json_object(),
                             findings};
    reader.dialogue->name = alloc_text(name);
    bool ok = json_check_keys(root, "speaker start nodes about", error) &&
              source_read_prose(root, "speaker", &reader.dialogue->speaker, error) &&
              read_nodes(&reader, json_object_get(root, "nodes"), error) &&
              read_start(&reader, root, error);
    if (ok) {
        report_unreachable(&reader);
    }
    json_decref(reader.numbers);
    return ok;
}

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

static bool read_entry(const json_t *item, void *context, Error *error) {
    LootTable *table = context;
    LootEntry *entry = APPEND(table->entries, table->entry_count);
    *entry = (LootEntry){.least = 1, .most = 1, .weight = 1};
    return json_check_keys(item, "item count weight", error) &&
           source_read_prose(item, "item", &entry->item, error) &&
           (!entry->item || item_name_check(entry->item, error)) &&
           read_count(item, entry, error) &&
           json_read_int(item, "weight", 1, MAX_WEIGHT, &entry->weight, error);
}

static bool read_table(const json_t *item, LootTable *table, Error *error) {
    return json_check_keys(item, "always rolls entries", error) &&
           source_read_goods(item, "always", &table->always, error) &&
           json_read_int(item, "rolls", 0, MAX_ROLLS, &table->rolls, error) &&
           json_read_each(item, "entries", MAX_LIST_ITEMS, read_entry, table, error);
}

// loot.json: {"name": {"always": "gold:5", "rolls": 2, "entries": [{"item", "count", "weight"}]}}
static bool loot_read(Atlas *atlas, const json_t *root, Error *error) {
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
