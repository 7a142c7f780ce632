#include "protocol/types/armoury.h"
#include "common/base/guess.h"

#include <assert.h>
#include <string.h>

const char *const GEAR_KIND_NAMES[GEAR_KIND_COUNT] = {
    "plain", "gun", "blade", "healing", "explosive", "stun", "smoke", "ability", "charge"};
const char *const ABILITY_AIM_NAMES[AIM_AT_NOTHING + 1] = {"point", "place", "none"};

FigureTable gear_figures(void) {
#define X(name, least, most, is_whole, kinds) \
    {#name, offsetof(Gear, name), (float)(least), (float)(most), is_whole, kinds},
    static const Figure ROWS[] = {GEAR_FIGURES(X)};
#undef X
    static_assert(COUNT_OF(ROWS) <= MAX_FIGURES, "raise MAX_FIGURES");
    return (FigureTable){ROWS, COUNT_OF(ROWS)};
}

FigureTable unit_figures(void) {
#define X(name, least, most, is_whole, kinds) \
    {#name, offsetof(Unit, name), (float)(least), (float)(most), is_whole, ~0u},
    static const Figure ROWS[] = {UNIT_FIGURES(X)};
#undef X
    return (FigureTable){ROWS, COUNT_OF(ROWS)};
}

int armoury_find_gear(const Armoury *armoury, const char *name, unsigned kinds) {
    for (int i = 0; i < armoury->gear_count; i++) {
        if (gear_is(&armoury->gear[i], kinds) && strcmp(armoury->gear[i].name, name) == 0) {
            return i;
        }
    }
    return NO_GEAR;
}

int armoury_find_unit(const Armoury *armoury, const char *name) {
    for (int i = 0; i < armoury->unit_count; i++) {
        if (strcmp(armoury->units[i].name, name) == 0) {
            return i;
        }
    }
    return NO_UNIT;
}

bool armoury_need_unit(const Armoury *armoury, const char *name, int *unit, Error *error) {
    *unit = armoury_find_unit(armoury, name);
    Guess guess = {.typed = name};
    for (int i = 0; *unit == NO_UNIT && i < armoury->unit_count; i++) {
        guess_consider(&guess, armoury->units[i].name);
    }
    return *unit != NO_UNIT ||
           FAIL(error, "there is no unit '%.60s'%s", name, guess_hint(&guess).text);
}
