#include "protocol/types/family.h"

#include "common/base/scalar.h"
#include "common/base/text.h"

static const Family FAMILIES[] = {
    {"spawn", 0},  {"target", 0},  {"hostile", 0}, {"chest", 0.3f}, {"sign", 0.3f}, {"npc", 0.3f},
    {"portal", 0}, {"trigger", 0}, {"prop", 0.3f}, {"room", 0},     {"route", 0},
};

const Family *family_find(const char *type) {
    for (int i = 0; i < COUNT_OF(FAMILIES); i++) {
        if (text_equal_folded(type, FAMILIES[i].type)) {
            return &FAMILIES[i];
        }
    }
    return NULL;
}
