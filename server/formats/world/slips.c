#include "server/formats/world/slips.h"

#include "common/base/findings.h"
#include "common/base/guess.h"
#include "common/base/text.h"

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

static Guess guess_property(FamilyId family, const char *name) {
    Guess guess = {.typed = name};
    for (const char *const *known = family_row(family)->properties; *known; known++) {
        guess_consider(&guess, *known);
    }
    return guess;
}

static bool has_meaning(FamilyId family, const char *property) {
    Guess guess = guess_property(family, property);
    return guess.best && guess.distance == 0;
}

static void review_property(Atlas *atlas, const char *key, const LevelObject *object,
                            const Property *property, bool is_ours) {
    static const char *const NOTES[] = {"about", "note", "notes", "comment", "description"};
    const char *name = property->name;
    Guess guess = guess_property(object->family, name);
    bool is_note = name[0] == '#' || name[0] == '_' || text_find(name, NOTES, COUNT_OF(NOTES)) >= 0;
    if (is_note || has_meaning(object->family, name) || !level_object_text(object, name)) {
        return;
    }
    if (is_ours || guess_is_close(&guess)) {
        Error known = {.text = ""};
        for (const char *const *word = family_row(object->family)->properties; *word; word++) {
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
        if (!object->family) {
            review_class(atlas, key.text, object, is_ours);
        }
        for (int i = 0; object->family && i < object->property_count; i++) {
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
