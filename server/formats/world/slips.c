#include "server/formats/world/slips.h"

#include "common/base/findings.h"
#include "common/base/guess.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    SHORTEST_TELLING_WORD = 5 // a shorter one is a letter away from too many others
};

static char *plain_copy(const char *text) {
    char *copy = alloc_text(text);
    text_make_plain(copy);
    return copy;
}

void slips_add(Atlas *atlas, const char *place, const char *nearest, const char *format, ...) {
    if (atlas->slip_count < MAX_FINDINGS_KEPT) {
        Error what;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(what.text, sizeof what.text, format, arguments);
        va_end(arguments);
        *APPEND(atlas->slips, atlas->slip_count) =
            (Slip){plain_copy(place), plain_copy(what.text), nearest ? plain_copy(nearest) : NULL};
    }
}

Error slip_text(const Slip *slip) {
    Error line;
    error_format(&line, "%s: %s%s%s%s", slip->place, slip->what,
                 slip->nearest ? "; did you mean '" : "", slip->nearest ? slip->nearest : "",
                 slip->nearest ? "'?" : "");
    text_make_plain(line.text);
    return line;
}

void slips_log(const Atlas *atlas, int first, const Log *log) {
    for (int i = first; i < atlas->slip_count; i++) {
        log_line(log, LOG_WARNING, "%s", slip_text(&atlas->slips[i]).text);
    }
}

static Guess guess_property(FamilyId family, const char *name) {
    Guess guess = {.typed = name};
    for (const char *const *known = family_row(family)->properties; *known; known++) {
        guess_consider(&guess, *known);
    }
    return guess;
}

static void review_property(Atlas *atlas, const char *key, const LevelObject *object,
                            const Property *property, bool is_ours) {
    static const char *const NOTES[] = {"about", "note", "notes", "comment", "description"};
    const char *name = property->name;
    FamilyId family = object->family ? object->family : FAMILY_PROP;
    Guess guess = guess_property(family, name);
    bool has_meaning = guess.best && guess.distance == 0;
    bool is_note = name[0] == '#' || name[0] == '_' || text_find(name, NOTES, COUNT_OF(NOTES)) >= 0;
    if (is_note || has_meaning || !level_object_text(object, name)) {
        return;
    }
    // One of an author's own type may have properties for their script.
    if (object->family ? is_ours || guess_is_close(&guess)
                       : guess_is_close(&guess) && strlen(name) >= SHORTEST_TELLING_WORD) {
        Error known = {.text = ""};
        for (const char *const *word = family_row(family)->properties; *word; word++) {
            size_t length = strlen(known.text);
            snprintf(known.text + length, sizeof known.text - length, "%s%s", length ? ", " : "",
                     *word);
        }
        slips_add(atlas, key, guess_is_close(&guess) ? guess.best : NULL,
                  "'%.60s' does nothing on a %s, which takes %s", name, object->type,
                  known.text[0] ? known.text : "no properties");
    }
}

// The family that has a property of the object's which no other game is likely to.
static FamilyId family_by_properties(const LevelObject *object, bool is_ours) {
    static const struct {
        const char *property;
        FamilyId family;
    } TELLING[] = {{"loot", FAMILY_CHEST},     {"dialogue", FAMILY_NPC},
                   {"arrival", FAMILY_PORTAL}, {"blades", FAMILY_HOSTILE},
                   {"needs", FAMILY_DOOR},     {"route", FAMILY_HOSTILE},
                   {"sets", FAMILY_TRIGGER},   {"requires", FAMILY_TRIGGER}};
    for (int i = 0; i < COUNT_OF(TELLING) && (is_ours || !object->type[0]); i++) {
        if (level_object_text(object, TELLING[i].property)) {
            return TELLING[i].family;
        }
    }
    return FAMILY_UNKNOWN;
}

static void review_class(Atlas *atlas, const char *key, const LevelObject *object, bool is_ours) {
    Guess guess = {.typed = object->type[0] ? object->type : object->name};
    for (uint32_t family = FAMILY_UNKNOWN + 1; family < FAMILY_COUNT; family++) {
        guess_consider(&guess, family_row(family)->type);
    }
    bool is_misspelt =
        guess_is_close(&guess) && (is_ours || strlen(guess.best) >= SHORTEST_TELLING_WORD);
    FamilyId family = family_by_properties(object, is_ours);
    const char *nearest = is_misspelt ? guess.best : family ? family_row(family)->type : NULL;
    if (nearest && (is_misspelt || object->type[0])) {
        slips_add(atlas, key, nearest, "the game has no class '%.60s', so this does nothing",
                  guess.typed);
    } else if (nearest) {
        slips_add(atlas, key, nearest,
                  "this has the game's properties but no class, so it does nothing");
    }
}

static bool speaks_our_language(const Level *level) {
    static const char *const WORDS[] = {"loot", "dialogue", "arrival", "sets", "requires"};
    bool does = false;
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        does |= object->family == FAMILY_HOSTILE;
        for (int i = 0; i < COUNT_OF(WORDS); i++) {
            does |= object->family && level_object_text(object, WORDS[i]);
        }
    }
    return does;
}

void slips_find_in_objects(Atlas *atlas, const Level *level, bool is_ours) {
    is_ours = is_ours || speaks_our_language(level);
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        ObjectKey key = level_object_key(level, object);
        if (!object->family && level_object_use(object) == USE_NONE) {
            review_class(atlas, key.text, object, is_ours);
        }
        for (int i = 0; (object->family || level_object_acts(object)) && i < object->property_count;
             i++) {
            review_property(atlas, key.text, object, &object->properties[i], is_ours);
        }
    }
}

void slips_find_in_name(Atlas *atlas, const char *name, bool is_folder) {
    static const char *const FILES[] = {"world.json", "loot.json", "units.json", "art.json", NULL};
    static const char *const FOLDERS[] = {"dialogue", "lang", NULL};
    for (const char *const *right = is_folder ? FOLDERS : FILES; *right; right++) {
        Guess whole = {.typed = name};
        guess_consider(&whole, *right);
        char start[32];
        text_copy(start, strlen(*right) + 1, name);
        const char *rest = name + strlen(start);
        bool has_more =
            text_equal_folded(start, *right) &&
            (is_folder || text_equal_folded(rest, ".txt") || text_equal_folded(rest, ".json"));
        if (strcmp(name, *right) != 0 && (guess_is_close(&whole) || has_more)) {
            slips_add(atlas, name, *right, "this %s is not read", is_folder ? "folder" : "file");
        }
    }
}

enum {
    MAX_SUGGESTIONS = 100, // each looks through every item
    SHORT_NAME = 4,        // a letter away from too many others: a flag is no misspelt frag
};

typedef struct Items {
    Atlas *atlas;
    Flags given, folded; // the second is in lower case
    int suggestions;
    Armoury armoury;
} Items;

typedef void ItemVisitor(Items *items, const char *place, const char *item, bool is_taken);

static void visit_list(Items *items, const char *place, const char *list, bool is_taken,
                       ItemVisitor *visit) {
    Goods goods = {0};
    goods_add_list(&goods, list, 1, &(Error){0});
    for (int i = 0; i < goods.count; i++) {
        visit(items, place, goods.stocks[i].item, is_taken);
    }
}

static void visit_dialogue(Items *items, const Dialogue *dialogue, ItemVisitor *visit) {
    for (const DialogueNode *node = dialogue->nodes;
         node != END_OF(dialogue->nodes, dialogue->node_count); node++) {
        Error place;
        error_format(&place, "dialogue '%s': node '%s'", dialogue->name, node->name);
        for (int i = 0; i < node->answer_count; i++) {
            visit_list(items, place.text, node->answers[i].gives, false, visit);
            visit_list(items, place.text, node->answers[i].takes, true, visit);
        }
    }
}

static void visit_script(Items *items, const ScriptFile *script, ItemVisitor *visit) {
    Error place;
    error_format(&place, "%s.lua", script->name);
    Bytes rest = text_bytes(script->gives ? script->gives : "");
    for (Bytes field, name; text_next_field(&rest, ',', &field);) {
        if (text_next_field(&field, ':', &name)) {
            char *item = alloc_text_from(name);
            visit(items, place.text, item, false);
            free(item);
        }
    }
}

static void each_item(Items *items, const Level *maps, ItemVisitor *visit) {
    const Atlas *atlas = items->atlas;
    for (const Level *level = maps; level < maps + atlas->map_count; level++) {
        for (int i = 0; i < level->object_count; i++) {
            const LevelObject *object = &level->objects[i];
            const char *loot = level_object_text(object, "loot");
            if (family_row(object->family)->is_consumed && (!loot || strchr(loot, ':'))) {
                visit_list(items, level_object_key(level, object).text, loot ? loot : USUAL_LOOT,
                           false, visit);
            } else if (object->family == FAMILY_DOOR && level_object_text(object, "needs")) {
                visit(items, level_object_key(level, object).text,
                      level_object_text(object, "needs"), true);
            }
        }
    }
    for (const LootTable *table = atlas->tables; table != END_OF(atlas->tables, atlas->table_count);
         table++) {
        Error place;
        error_format(&place, "loot.json: table '%s'", table->name);
        visit_list(items, place.text, table->always, false, visit);
        for (int i = 0; i < table->entry_count; i++) {
            if (table->entries[i].item) {
                visit(items, place.text, table->entries[i].item, false);
            }
        }
    }
    for (const Unit *unit = items->armoury.units;
         unit < items->armoury.units + items->armoury.unit_count; unit++) {
        Error place;
        error_format(&place, "units.json: units.%s", unit->name);
        visit_list(items, place.text, unit->drops, false, visit);
    }
    for (int i = 0; i < atlas->dialogue_count; i++) {
        visit_dialogue(items, &atlas->dialogues[i], visit);
    }
    for (int i = 0; i < atlas->script_count; i++) {
        visit_script(items, &atlas->scripts[i], visit);
    }
    for (int i = 0; i < atlas->forfeit_count; i++) {
        visit(items, "world.json: \"wipe_costs\"", atlas->forfeits[i].item, true);
    }
}

Guess guess_among(const Flags *names, const char *typed) {
    Guess guess = {.typed = typed};
    const char *name;
    for (size_t cursor = 0; (name = flags_next_known(names, &cursor));) {
        if (strcmp(name, typed) != 0) {
            guess_consider(&guess, name);
        }
    }
    return guess;
}

static void consider_gear(const Items *items, Guess *guess) {
    for (int i = 0; i < items->armoury.gear_count; i++) {
        if (gear_is(&items->armoury.gear[i], THROWABLES | REMEDIES | ABILITIES | CHARGES)) {
            guess_consider(guess, items->armoury.gear[i].name);
        }
    }
}

static void note_given(Items *items, const char *place, const char *item, bool is_taken) {
    if (is_taken) {
        return;
    }
    char lower[MAX_ITEM_BYTES + 1];
    TEXT_COPY(lower, item);
    for (char *letter = lower; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    bool is_new = flags_set(&items->given, item);
    Guess own = {.typed = item};
    consider_gear(items, &own);
    if (armoury_find_gear(&items->armoury, item, ~0u) == NO_GEAR && guess_is_close(&own) &&
        (own.distance == 0 || strlen(own.best) > SHORT_NAME)) {
        slips_add(items->atlas, place, own.best, "the item '%s' cannot be used", item);
    } else if (is_new && !flags_set(&items->folded, lower) &&
               items->suggestions++ < MAX_SUGGESTIONS) {
        slips_add(items->atlas, place, guess_among(&items->given, item).best,
                  "the item '%s' differs from another only in case", item);
    }
}

static void check_taken(Items *items, const char *place, const char *item, bool is_taken) {
    if (is_taken && !flags_has(&items->given, item)) {
        Guess guess =
            items->suggestions++ < MAX_SUGGESTIONS ? guess_among(&items->given, item) : (Guess){0};
        guess.typed = item;
        if (strcmp(item, "gold") != 0) {
            guess_consider(&guess, "gold");
        }
        slips_add(items->atlas, place, guess_is_close(&guess) ? guess.best : NULL,
                  "it takes '%s', which nothing gives", item);
    }
}

static void check_marker(Atlas *atlas, const Level *maps, int index, Vec2 at) {
    const Objective *objective = &atlas->objectives[index];
    int map = objective->map ? atlas_find_map(atlas, objective->map) : NO_MAP;
    char place[32];
    snprintf(place, sizeof place, "objective %d", index + 1);
    if (!objective->map && !vec2_is_zero(at)) {
        slips_add(atlas, place, NULL, "it has a marker but no \"map\", so the marker is not shown");
    } else if (map != NO_MAP) {
        Vec2 extent =
            vec2_scale(vec2((float)maps[map].width, (float)maps[map].height), maps[map].tile_size);
        if (at.x < 0 || at.y < 0 || at.x > extent.x || at.y > extent.y) {
            slips_add(atlas, place, NULL,
                      "its marker [%g, %g] is outside the map '%s', which is %g by %g", at.x, at.y,
                      maps[map].name, extent.x, extent.y);
        }
    }
}

static bool has_unit(const Atlas *atlas, const char *name) {
    Armoury *armoury = ALLOC(Armoury, 1);
    Rules rules = rules_default();
    atlas_settle(atlas, &rules, armoury);
    bool has = armoury_find_unit(armoury, name) != NO_UNIT;
    free(armoury);
    return has;
}

static void check_rename(Atlas *atlas, const Rename *rename) {
    bool is_known = strchr(rename->to, '/') ? flags_has(&atlas->settable, rename->to)
                    : strncmp(rename->to, UNIT_PREFIX, strlen(UNIT_PREFIX)) == 0
                        ? has_unit(atlas, rename->to + strlen(UNIT_PREFIX))
                        : atlas_find_map(atlas, rename->to) != NO_MAP;
    if (rename->to[0] && !is_known) {
        slips_add(atlas, "world.json: \"renamed\"", NULL, "the world has no '%s'", rename->to);
    }
}

static void list_item(Items *items, const char *place, const char *item, bool is_taken) {
    (void)place, (void)is_taken;
    flags_set(&items->given, item);
}

Flags slips_list_items(Atlas *atlas, const Level *maps) {
    Items items = {.atlas = atlas};
    Rules rules = rules_default();
    atlas_settle(atlas, &rules, &items.armoury);
    each_item(&items, maps, list_item);
    return items.given;
}

void slips_find_in_world(Atlas *atlas, const Level *maps) {
    Items items = {.atlas = atlas};
    Rules rules = rules_default();
    atlas_settle(atlas, &rules, &items.armoury);
    each_item(&items, maps, note_given);
    each_item(&items, maps, check_taken);
    flags_free(&items.given);
    flags_free(&items.folded);
    for (int i = 0; i < atlas->objective_count; i++) {
        check_marker(atlas, maps, i, atlas->objectives[i].at);
        for (int part = 1; part < atlas->objectives[i].part_count; part++) {
            check_marker(atlas, maps, i, atlas->objectives[i].parts[part]);
        }
    }
    for (int i = 0; i < atlas->rename_count; i++) {
        check_rename(atlas, &atlas->renames[i]);
    }
}
