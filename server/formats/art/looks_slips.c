#include "server/formats/art/looks_slips.h"

#include "common/base/guess.h"
#include "server/formats/art/looks_file.h"
#include "server/formats/slips.h"
#include "server/formats/slips_world.h"

typedef struct Names {
    Flags units, weapons, items, objects, speakers;
} Names;

static void note(Flags *names, const char *name) {
    if (name && name[0]) {
        flags_set(names, name);
    }
}

static void note_armoury(Names *names, const Atlas *atlas) {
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

static void note_objects(Names *names, const Level *level) {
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
    Names names = {.items = slips_list_items(atlas, maps)};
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
