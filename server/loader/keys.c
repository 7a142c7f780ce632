#include "server/loader/keys.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "server/sim/sim.h"

#include <stdlib.h>
#include <string.h>

// Sets of items.
typedef struct Census {
    const Atlas *atlas;
    Flags wanted, given_once, given_for_ever;
    Armoury armoury;
} Census;

// Whatever is wanted by the dozen is money, and nobody's is handed on.
static void note_list(Flags *items, const char *list, int most) {
    Goods goods = {0};
    goods_add_list(&goods, list, 1, &(Error){0});
    for (int i = 0; i < goods.count; i++) {
        if (goods.stocks[i].count <= most) {
            flags_set(items, goods.stocks[i].item);
        }
    }
}

static void note_loot(Census *census, const char *loot, bool is_once) {
    Flags *items = is_once ? &census->given_once : &census->given_for_ever;
    const LootTable *table = loot ? atlas_find_table(census->atlas, loot) : NULL;
    note_list(items, table ? table->always : loot, MAX_ITEM_COUNT);
    for (int i = 0; table && i < table->entry_count; i++) {
        flags_set(items, table->entries[i].item ? table->entries[i].item : "");
    }
}

static void note_condition(Census *census, const char *condition) {
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    for (Term term; condition_next(&rest, "", &term);) {
        if (term.stock.count == 1 && !term.negated) {
            flags_set(&census->wanted, term.stock.item);
        }
    }
}

static void note_object(Census *census, const LevelObject *object) {
    const char *needs = level_object_text(object, "needs");
    Muster muster = {0};
    note_condition(census, level_object_text(object, "requires"));
    if (object->family == FAMILY_DOOR && needs) {
        flags_set(&census->wanted, needs);
    } else if (family_row(object->family)->is_consumed) {
        note_loot(census, level_object_text(object, "loot"), true);
    } else if (family_row(object->family)->is_squad) {
        muster_read(object, &census->armoury, &muster, &(Error){0});
    }
    for (int i = 0; i < muster.size; i++) {
        note_loot(census, census->armoury.units[muster.units[i]].drops,
                  level_object_text(object, "sets"));
    }
}

static void note_node(Census *census, const DialogueNode *node) {
    for (const Answer *answer = node->answers; answer != END_OF(node->answers, node->answer_count);
         answer++) {
        note_condition(census, answer->requires);
        note_list(&census->wanted, answer->sets ? answer->takes : NULL, 1);
        note_loot(census, answer->gives, answer->sets);
    }
}

static void note_script(Census *census, const ScriptFile *script) {
    Bytes rest = text_bytes(script->gives ? script->gives : "");
    for (Bytes field; text_next_field(&rest, ',', &field);) {
        char *item = alloc_text_from(field);
        flags_set(&census->given_for_ever, item);
        free(item);
    }
}

void keys_find(Atlas *atlas, const Level *maps) {
    Census *census = ALLOC(Census, 1);
    Rules rules = rules_default();
    census->atlas = atlas;
    atlas_settle(atlas, &rules, &census->armoury);
    for (const Level *level = maps; level < maps + atlas->map_count; level++) {
        for (int i = 0; i < level->object_count; i++) {
            note_object(census, &level->objects[i]);
        }
    }
    for (int i = 0; i < atlas->dialogue_count; i++) {
        note_node(census, &atlas->dialogues[i].start);
        for (int node = 0; node < atlas->dialogues[i].node_count; node++) {
            note_node(census, &atlas->dialogues[i].nodes[node]);
        }
    }
    for (int i = 0; i < atlas->script_count; i++) {
        note_script(census, &atlas->scripts[i]);
    }
    const char *item;
    for (size_t cursor = 0; (item = flags_next_known(&census->wanted, &cursor));) {
        bool is_spent =
            strcmp(item, USUAL_MONEY) == 0 ||
            armoury_find_gear(&census->armoury, item, THROWABLES | REMEDIES | CHARGES) != NO_GEAR;
        if (flags_has(&census->given_once, item) && !flags_has(&census->given_for_ever, item) &&
            !is_spent) {
            flags_set(&atlas->keys, item);
        }
    }
    flags_free(&census->wanted);
    flags_free(&census->given_once);
    flags_free(&census->given_for_ever);
    free(census);
}
