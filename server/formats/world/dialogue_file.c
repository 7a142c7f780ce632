#include "server/formats/world/dialogue_file.h"

#include "server/formats/world/source_fields.h"

#include <string.h>

typedef struct DialogueReader {
    Dialogue *dialogue;
    json_t *numbers; // of the nodes, by name
    Findings *findings;
} DialogueReader;

// A name that leads nowhere ends the dialogue.
static int find_node(const DialogueReader *script, const DialogueNode *from, const char *name) {
    const json_t *number = name ? json_object_get(script->numbers, name) : NULL;
    if (name && !number) {
        findings_add(script->findings,
                     "dialogue '%s': '%s' has a dangling link: there is no node '%s'",
                     script->dialogue->name, from->name, name);
    }
    return number ? (int)json_integer_value(number) : NO_NODE;
}

static bool read_answer(const DialogueReader *script, const json_t *item, DialogueNode *node,
                        Error *error) {
    bool starts = node == &script->dialogue->start;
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
    answer->next = find_node(script, node, next);
    Goods both = {0};
    if (ok && answer->gives && !answer->sets && !answer->takes) {
        findings_add(
            script->findings,
            "dialogue '%s': an answer of '%s' gives without end: it neither sets nor takes",
            script->dialogue->name, node->name);
    }
    return ok && goods_add_list(&both, answer->gives, 1, error) &&
           goods_add_list(&both, answer->takes, -1, error);
}

static bool read_answers(const DialogueReader *script, const json_t *item, const char *key,
                         DialogueNode *node, Error *error) {
    const json_t *list = NULL;
    int always_open = 0;
    bool ok = json_read_list(item, key, MAX_LIST_ITEMS, &list, error);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        ok = read_answer(script, json_array_get(list, i), node, error) ||
             FAIL_AT(error, "%s[%zu]", key, i);
        always_open += !node->answers[i].requires && !node->answers[i].takes;
    }
    return ok && (always_open <= MAX_ANSWERS ||
                  FAIL(error, "at most %d answers can be offered at once", MAX_ANSWERS));
}

static bool read_start(const DialogueReader *script, const json_t *root, Error *error) {
    DialogueNode *start = &script->dialogue->start;
    const json_t *given = json_object_get(root, "start");
    start->name = alloc_text("start");
    if (given && !json_is_string(given)) {
        return read_answers(script, root, "start", start, error);
    }
    int first = given ? find_node(script, start, json_string_value(given)) : 0;
    APPEND(start->answers, start->answer_count)->next = first;
    return true;
}

static void report_unreachable(const DialogueReader *script) {
    const Dialogue *dialogue = script->dialogue;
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
            findings_add(script->findings, "dialogue '%s': the node '%s' is unreachable",
                         dialogue->name, dialogue->nodes[i].name);
        }
    }
    FREE_ALL(reached, waiting);
}

static bool read_nodes(const DialogueReader *script, json_t *nodes, Error *error) {
    Dialogue *dialogue = script->dialogue;
    if (json_object_size(nodes) == 0 || json_object_size(nodes) > MAX_LIST_ITEMS) {
        return FAIL(error, "\"nodes\" must be an object with from 1 to %d nodes", MAX_LIST_ITEMS);
    }
    const char *name;
    json_t *item;
    json_object_foreach(nodes, name, item) {
        json_object_set_new(script->numbers, name, json_integer(dialogue->node_count));
        APPEND(dialogue->nodes, dialogue->node_count)->name = alloc_text(name);
    }
    for (DialogueNode *node = dialogue->nodes;
         node != END_OF(dialogue->nodes, dialogue->node_count); node++) {
        item = json_object_get(nodes, node->name);
        if (!json_check_keys(item, "text answers", error) || !json_require(item, "text", error) ||
            !source_read_prose(item, "text", &node->text, error) ||
            !(node->text[0] || FAIL(error, "\"text\" is empty")) ||
            !read_answers(script, item, "answers", node, error)) {
            return FAIL_AT(error, "node '%.60s'", node->name);
        }
    }
    return true;
}

bool dialogue_read(Atlas *atlas, const char *name, const json_t *root, Findings *findings,
                   Error *error) {
    DialogueReader script = {APPEND(atlas->dialogues, atlas->dialogue_count), json_object(),
                             findings};
    script.dialogue->name = alloc_text(name);
    bool ok = json_check_keys(root, "speaker start nodes about", error) &&
              source_read_prose(root, "speaker", &script.dialogue->speaker, error) &&
              read_nodes(&script, json_object_get(root, "nodes"), error) &&
              read_start(&script, root, error);
    if (ok) {
        report_unreachable(&script);
    }
    json_decref(script.numbers);
    return ok;
}
