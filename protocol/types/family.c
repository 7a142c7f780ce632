#include "protocol/types/family.h"

#include "common/base/text.h"

#define PROPERTIES(...) .properties = ((const char *const[]){__VA_ARGS__, NULL})
#define LOCK "requires", "locked"
#define TRAITS                                                                              \
    "solid", "radius", "cover", "hidden", "hp", "team", "facing", "sight", "field_of_view", \
        "weapon", "alarm", "use_time", "light", "on", "switches"

static const Family FAMILIES[FAMILY_COUNT] = {
    [FAMILY_UNKNOWN] = {"unknown", PROPERTIES(NULL), .has_traits = true},
    [FAMILY_SPAWN] = {"spawn", PROPERTIES(NULL)},
    [FAMILY_TARGET] = {"target", PROPERTIES(NULL)},
    [FAMILY_HOSTILE] = {"hostile", .is_squad = true, .is_secret = true,
                        PROPERTIES("size", "blades", "units", "carries", "facing", "route", "alarm",
                                   "sets", "requires")},
    [FAMILY_CHEST] = {"chest", 0.3f, USE_BY_AIMING, "prompt.open", .is_consumed = true,
                      PROPERTIES("loot", "text", "sets", TRAITS, LOCK), .has_traits = true},
    [FAMILY_SIGN] = {"sign", 0.3f, USE_BY_AIMING, "prompt.read",
                     PROPERTIES("text", "sets", "style", TRAITS, LOCK), .has_traits = true},
    [FAMILY_NPC] = {"npc", 0.3f, USE_BY_AIMING, "prompt.talk",
                    PROPERTIES("dialogue", "text", "sets", "leaves", TRAITS, LOCK),
                    .has_traits = true},
    [FAMILY_PORTAL] = {"portal", .use = USE_BY_STEPPING, .has_shape = true,
                       PROPERTIES("map", "arrival", "style", LOCK)},
    [FAMILY_TRIGGER] = {"trigger", .use = USE_BY_STEPPING, .has_shape = true,
                        PROPERTIES("sets", "once", "text", LOCK)},
    [FAMILY_PROP] = {"prop", .radius = 0.3f,
                     PROPERTIES(TRAITS, "style", "usable", "text", "sets", LOCK),
                     .has_traits = true},
    [FAMILY_ROOM] = {"room", .has_shape = true, PROPERTIES("zone", "role", "style")},
    [FAMILY_ROUTE] = {"route", .has_shape = true, PROPERTIES(NULL)},
    [FAMILY_DOOR] = {"door", 0, USE_BY_AIMING, "prompt.open", .has_shape = true,
                     PROPERTIES("needs", "open", "blowable", LOCK)},
    [FAMILY_OBJECTIVE] = {"objective", .is_secret = true, PROPERTIES("text", "done")},
    [FAMILY_MARKER] = {"marker", PROPERTIES(NULL)},
    [FAMILY_PICKUP] = {"pickup", .use = USE_BY_NEARING, .is_consumed = true, .has_traits = true,
                       PROPERTIES("loot", "text", "sets", TRAITS, LOCK)},
    [FAMILY_NEUTRAL] = {"neutral", .is_squad = true, .is_secret = true,
                        PROPERTIES("size", "units", "facing", "route", "sets", "requires")},
    [FAMILY_BREAKABLE] = {"breakable", .has_shape = true, PROPERTIES("becomes", "by", "spare")},
    [FAMILY_DARK] = {"dark", .has_shape = true, PROPERTIES(NULL)},
    [FAMILY_SCENERY] = {"scenery", .has_shape = true, PROPERTIES("style")},
};

FamilyId family_find(const char *type) {
    for (int id = FAMILY_UNKNOWN + 1; id < FAMILY_COUNT; id++) {
        if (text_equal_folded(type, FAMILIES[id].type)) {
            return (FamilyId)id;
        }
    }
    return FAMILY_UNKNOWN;
}

const Family *family_row(uint32_t id) {
    return &FAMILIES[id < FAMILY_COUNT ? id : FAMILY_UNKNOWN];
}
