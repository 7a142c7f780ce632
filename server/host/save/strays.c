#include "server/host/save/strays.h"

#include "server/loader/loader.h"

#include <stdio.h>
#include <string.h>

enum {
    NAMED_AT_MOST = 5
};

#define ADVICE "; if it was renamed or moved, say so under \"renamed\" in world.json"

static bool may_be_a_scripts(const Atlas *atlas, const char *key) {
    char map[MAX_FLAG_BYTES + 1];
    snprintf(map, sizeof map, "%.*s", (int)strcspn(key, "/"), key);
    int number = atlas_find_map(atlas, map);
    return (number != NO_MAP && atlas->maps[number].is_generated) ||
           atlas_script_sets(atlas, key) || (atlas_find_script(atlas, map) && !strchr(key, '@'));
}

static void find_flags(const Flags *flags, const Atlas *atlas, Findings *findings) {
    int count = 0;
    const char *key;
    for (size_t cursor = 0; (key = flags_next_known(flags, &cursor));) {
        if (!flags_has(&atlas->settable, key) && flags_has(flags, key) &&
            !may_be_a_scripts(atlas, key) && count++ < NAMED_AT_MOST) {
            findings_add(findings, "the saved flag '%s' matches nothing in the world" ADVICE, key);
        }
    }
    if (count > NAMED_AT_MOST) {
        findings_add(findings, "%d more saved flags match nothing", count - NAMED_AT_MOST);
    }
}

static void find_units(const Saved *saved, const Atlas *atlas, Findings *findings) {
    Armoury *armoury = ALLOC(Armoury, 1);
    Rules rules = rules_default();
    atlas_settle(atlas, &rules, armoury);
    Flags named = {0};
    for (int i = 0; i < saved->player_count; i++) {
        for (int soldier = 0; soldier < saved->players[i].squad.desc.soldier_count; soldier++) {
            const char *unit =
                atlas_name_unit(atlas, saved->players[i].squad.desc.soldiers[soldier].unit);
            if (armoury_find_unit(armoury, unit) == NO_UNIT && flags_set(&named, unit)) {
                findings_add(findings,
                             "soldiers were saved as the unit '%s', which the world lacks; '%s' "
                             "takes its place, and the save keeps the name",
                             unit, armoury->units[USUAL_GUNNER].name);
            }
        }
    }
    flags_free(&named);
    free(armoury);
}

void strays_find(const Saved *saved, const Flags *flags, const Atlas *atlas, Findings *findings) {
    Flags maps = {0};
    find_flags(flags, atlas, findings);
    for (int i = 0; i < saved->player_count; i++) {
        const char *map = saved->players[i].map;
        if (map[0] && flags_set(&maps, map) && atlas_find_map(atlas, map) == NO_MAP) {
            findings_add(findings,
                         "players were saved on the map '%s', which the world lacks" ADVICE, map);
        }
    }
    find_units(saved, atlas, findings);
    flags_free(&maps);
}
