#include "protocol/types/family.h"

#include "common/base/text.h"

static const Family FAMILIES[FAMILY_COUNT] = {
    [FAMILY_UNKNOWN] = {.type = "unknown"},
    [FAMILY_SPAWN] = {.type = "spawn"},
    [FAMILY_TARGET] = {.type = "target"},
    [FAMILY_HOSTILE] = {.type = "hostile"},
    [FAMILY_CHEST] = {"chest", 0.3f, USE_BY_AIMING, "prompt.open", .is_consumed = true},
    [FAMILY_SIGN] = {"sign", 0.3f, USE_BY_AIMING, .prompt = "prompt.read"},
    [FAMILY_NPC] = {"npc", 0.3f, USE_BY_AIMING, .prompt = "prompt.talk"},
    [FAMILY_PORTAL] = {"portal", .use = USE_BY_STEPPING, .has_shape = true},
    [FAMILY_TRIGGER] = {"trigger", .use = USE_BY_STEPPING, .has_shape = true},
    [FAMILY_PROP] = {"prop", .radius = 0.3f},
    [FAMILY_ROOM] = {"room", .has_shape = true},
    [FAMILY_ROUTE] = {"route", .has_shape = true},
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
