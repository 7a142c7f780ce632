#include "server/sim/rules.h"

#include "common/base/guess.h"
#include "common/base/scalar.h"

#include <assert.h>
#include <string.h>

static const RuleRow ROWS[] = {
#define X(name, unit, least, most, usual, meaning) \
    {#name, unit, meaning, offsetof(Rules, name), least, most},
    RULES(X)
#undef X
};

Rules rules_default(void) {
#define X(name, unit, least, most, usual, meaning) .name = (usual),
    return (Rules){RULES(X)};
#undef X
}

static bool set_row(Rules *rules, const RuleRow *row, double value, Error *error) {
    float rounded = value > -1e30 && value < 1e30 ? (float)value : -1;
    if (rounded < row->least || rounded > row->most) {
        return FAIL(error, "%s is %g; it must be from %g to %g %s", row->name, value, row->least,
                    row->most, row->unit);
    }
    if (strcmp(row->unit, "hp") == 0 && rounded != (float)(int)rounded) {
        return FAIL(error, "%s is %g; it must be a whole number", row->name, value);
    }
    memcpy((char *)rules + row->offset, &rounded, sizeof rounded);
    rules->given |= UINT64_C(1) << (row - ROWS);
    return true;
}

bool rules_set(Rules *rules, const char *name, double value, Error *error) {
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        if (strcmp(name, ROWS[i].name) == 0) {
            return set_row(rules, &ROWS[i], value, error);
        }
    }
    Guess guess = {.typed = name};
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        guess_consider(&guess, ROWS[i].name);
    }
    return FAIL(error, "there is no rule called '%s'%s", name, guess_hint(&guess).text);
}

Rules rules_over(Rules rules, const Rules *under) {
    static_assert(COUNT_OF(ROWS) <= 64, "each rule needs a bit of `given`");
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        if ((under->given & ~rules.given) >> i & 1) {
            memcpy((char *)&rules + ROWS[i].offset, (const char *)under + ROWS[i].offset,
                   sizeof(float));
        }
    }
    return rules;
}

const RuleRow *rules_row(int index) {
    return index < COUNT_OF(ROWS) ? &ROWS[index] : NULL;
}

float rules_value(const Rules *rules, int index) {
    float value;
    memcpy(&value, (const char *)rules + ROWS[index].offset, sizeof value);
    return value;
}
