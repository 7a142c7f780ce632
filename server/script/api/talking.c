// Dialogue, menus and shops.
#include "server/script/api/call.h"

#include <stdio.h>
#include <string.h>

#include "server/world/dialogue.h"

static bool read_listener(const Call *call, int *squad) {
    return call_read_squad(call, call->args, "squad", squad) &&
           call_read_player(call, call->args, "squad", squad);
}

static bool talk(Call *call) {
    int squad = 0;
    const char *name = "";
    if (!read_listener(call, &squad) ||
        !json_read_text(call->args, "dialogue", &name, call->error)) {
        return false;
    }
    const Dialogue *dialogue = atlas_find_dialogue(call->world->desc.atlas, name);
    if (dialogue) {
        dialogue_begin(call->world, squad, dialogue, NO_NPC);
    }
    return dialogue || FAIL(call->error, "there is no dialogue/%.60s.json", name);
}

static bool copy_phrase(const Call *call, const json_t *object, const char *key, char **copy) {
    Prose phrase = {""};
    bool ok = call_read_phrase(call, object, key, MAX_PROSE_BYTES, &phrase);
    *copy = alloc_text(phrase.text);
    return ok;
}

static bool read_answer(const Call *call, const json_t *item, Answer *answer) {
    Goods price = {0};
    if (!json_require(item, "text", call->error) ||
        !copy_phrase(call, item, "text", &answer->text) ||
        !call_read_goods(call, item, "takes", 1, &price)) {
        return false;
    }
    char list[MAX_GOODS_KINDS * (MAX_ITEM_BYTES + 16)] = "";
    for (int i = 0, length = 0; i < price.count; i++) {
        length += snprintf(list + length, sizeof list - (size_t)length, "%s%s:%d", i ? "," : "",
                           price.stocks[i].item, price.stocks[i].count);
    }
    answer->takes = price.count ? alloc_text(list) : NULL;
    return true;
}

static bool read_menu(const Call *call, Dialogue *menu) {
    DialogueNode *node = APPEND(menu->nodes, menu->node_count);
    const json_t *answers = NULL;
    bool ok = copy_phrase(call, call->args, "speaker", &menu->speaker) &&
              copy_phrase(call, call->args, "text", &node->text) &&
              (node->text[0] || FAIL(call->error, "\"text\" is empty")) &&
              call_read_list(call, call->args, "answers", MAX_ANSWERS, &answers);
    for (size_t i = 0; ok && i < json_array_size(answers); i++) {
        ok = read_answer(call, json_array_get(answers, i),
                         APPEND(node->answers, node->answer_count)) ||
             FAIL_AT(call->error, "answer %zu", i + 1);
    }
    return ok;
}

static bool show_menu(Call *call) {
    int squad = 0;
    Dialogue *menu = ALLOC(Dialogue, 1);
    if (!read_listener(call, &squad) || !read_menu(call, menu)) {
        dialogue_free(menu);
        free(menu);
        return false;
    }
    dialogue_show_menu(call->world, squad, menu);
    return true;
}

// The player may have gone meanwhile, or be talking to someone else.
static bool close_menu(Call *call) {
    int squad = (int)json_number_value(json_object_get(call->args, "squad"));
    const Member *member = &call->world->members[squad];
    if (member->map == call->script->map && member->conversation.dialogue == member->menu) {
        dialogue_end(call->world, squad);
    }
    return true;
}

static const ApiRow ROWS[] = {
    {"talk", "squad:integer dialogue:string", NULL,
     "Starts one of the world's dialogues with a player.", talk, 2000},
    {"menu", "squad:integer menu:Menu",
     .about = "Shows a player a dialogue of one page. It closes when they walk away, or once an "
              "answer has been carried out, unless that shows another."},
    {"shop", "squad:integer shop:Menu",
     .about = "A menu that stays open after each answer, and has pages if it has more than seven. "
              "It adds the answers `More` and `Leave`, which you can translate."},
    {"menu", "squad:integer text:Text speaker?:Text answers:table", .handle = show_menu,
     .steps = 2000},
    {"close_menu", "squad:integer", .handle = close_menu},
    {0},
};

const ApiSection API_TALKING = {"Dialogue and shops", ROWS};
