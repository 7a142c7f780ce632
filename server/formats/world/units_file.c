#include "server/formats/world/units_file.h"

#include "common/base/base.h"
#include "protocol/codec/json_read.h"

#include <stdio.h>
#include <string.h>

#define SLOWEST_BULLET 10.0f
#define LONGEST_BLADE 2.0f

static bool read_figure(const json_t *row, const Figure *figure, float *value, Error *error) {
    if (!json_object_get(row, figure->name)) {
        return true;
    }
    int whole = 0;
    double number = 0;
    // The table's limits are floats, and so a hair from what an author would type.
    bool ok = strcmp(figure->name, "aim") == 0
                  ? json_read_choice(row, "aim", ABILITY_AIM_NAMES, COUNT_OF(ABILITY_AIM_NAMES),
                                     &whole, error)
              : figure->is_whole ? json_read_int(row, figure->name, (int)figure->least,
                                                 (int)figure->most, &whole, error)
                                 : json_read_number(row, figure->name, figure->least * (1 - 4e-8),
                                                    figure->most * (1 + 4e-8), &number, error);
    *value = figure->is_whole ? (float)whole : (float)number;
    return ok;
}

static bool read_figures(const json_t *row, const char *other_keys, FigureTable table,
                         uint32_t kind, void *owner, Error *error) {
    char keys[320];
    int length = snprintf(keys, sizeof keys, "%s about", other_keys);
    for (const Figure *figure = table.rows; figure < table.rows + table.count; figure++) {
        if (figure->kinds >> kind & 1) {
            length += snprintf(keys + length, sizeof keys - (size_t)length, " %s", figure->name);
        }
    }
    bool ok = json_check_keys(row, keys, error);
    for (const Figure *figure = table.rows; ok && figure < table.rows + table.count; figure++) {
        ok = read_figure(row, figure, figure_in(owner, figure), error);
    }
    return ok;
}

static bool read_kind(const json_t *row, unsigned kinds, int *kind, Error *error) {
    const char *names[GEAR_KIND_COUNT];
    for (int i = 0; i < GEAR_KIND_COUNT; i++) {
        names[i] = kinds >> i & 1 ? GEAR_KIND_NAMES[i] : NULL;
    }
    return json_read_choice(row, "kind", names, GEAR_KIND_COUNT, kind, error);
}

// A figure that is spelt rightly but would do nothing.
static bool check_uses(const json_t *row, const Gear *gear, Error *error) {
    FigureTable table = gear_figures();
    for (const Figure *figure = table.rows; figure < table.rows + table.count; figure++) {
        if (json_object_get(row, figure->name) && !gear_is(gear, figure->kinds)) {
            return FAIL(error, "its \"kind\" is %s, which has no \"%s\"",
                        GEAR_KIND_NAMES[gear->kind], figure->name);
        }
    }
    static const char *const NEEDS[][2] = {{"burst_gap", "burst"}, {"magazine_reload", "magazine"}};
    const bool has[] = {gear->burst != UNSAID, gear->magazine != UNSAID};
    for (int i = 0; i < COUNT_OF(NEEDS); i++) {
        if (json_object_get(row, NEEDS[i][0]) && !json_object_get(row, NEEDS[i][1]) && !has[i]) {
            return FAIL(error, "\"%s\" does nothing without \"%s\"", NEEDS[i][0], NEEDS[i][1]);
        }
    }
    return true;
}

// A row for `Rifle` was surely meant to change `rifle`, and not to make another.
static bool check_case(const char *name, const char *other, Error *error) {
    return strcmp(name, other) == 0 || !text_equal_folded(name, other) ||
           FAIL(error, "it differs from another name only in case; did you mean '%s'?", other);
}

// Weapons and items share their names, since a hit says only one.
static bool read_gear(const char *name, const json_t *row, unsigned kinds, Armoury *draft,
                      Error *error) {
    for (int i = 0; i < draft->gear_count; i++) {
        if (!check_case(name, draft->gear[i].name, error)) {
            return false;
        }
    }
    int number = armoury_find_gear(draft, name, ~0u);
    if (number == NO_GEAR && draft->gear_count == MAX_GEAR) {
        return FAIL(error, "there are over the limit of %d weapons and items", MAX_GEAR);
    }
    Gear *gear = number != NO_GEAR ? &draft->gear[number]
                                   : draft_add_gear(draft, name,
                                                    kinds == WEAPONS                  ? GEAR_GUN
                                                    : strcmp(name, USUAL_CHARGE) == 0 ? GEAR_CHARGE
                                                                                      : GEAR_PLAIN);
    if (!gear_is(gear, kinds)) {
        return FAIL(error, "that is already the name of %s",
                    kinds == WEAPONS ? "an item" : "a weapon");
    }
    return read_kind(row, kinds, (int *)&gear->kind, error) && check_uses(row, gear, error) &&
           read_figures(row, "kind", gear_figures(), gear->kind, gear, error) &&
           (gear->kind != GEAR_GUN || gear->speed == UNSAID || gear->speed >= SLOWEST_BULLET ||
            FAIL(error, "a gun's \"speed\" must be at least %g", SLOWEST_BULLET)) &&
           (gear->kind != GEAR_BLADE || gear->range <= LONGEST_BLADE ||
            FAIL(error, "a blade's \"range\" must be at most %g", LONGEST_BLADE));
}

static bool find_weapon(const Armoury *draft, const char *name, Unit *unit, Error *error) {
    int weapon = armoury_find_gear(draft, name, WEAPONS);
    Guess guess = {.typed = name};
    for (int i = 0; i < draft->gear_count; i++) {
        if (gear_is(&draft->gear[i], WEAPONS)) {
            guess_consider(&guess, draft->gear[i].name);
        }
    }
    unit->weapon = (uint32_t)int_max(weapon, USUAL_GUNNER);
    return weapon != NO_GEAR ||
           FAIL(error, "there is no weapon '%.60s'%s", name, guess_hint(&guess).text);
}

static bool read_loot(const json_t *row, const char *key, char *loot, Error *error) {
    const char *text = NULL;
    if (!json_read_text(row, key, &text, error)) {
        return false;
    }
    if (text) {
        text_copy(loot, MAX_LOOT_BYTES + 1, text);
    }
    return !text || strlen(text) <= MAX_LOOT_BYTES ||
           FAIL(error, "\"%s\" is over the limit of %d bytes", key, MAX_LOOT_BYTES);
}

// The rule soldier_radius makes one size more.
static bool check_sizes(const Armoury *draft, Error *error) {
    int sizes = 0;
    for (int i = 0; i < draft->unit_count; i++) {
        bool is_new = draft->units[i].radius != UNSAID;
        for (int earlier = 0; earlier < i; earlier++) {
            is_new &= draft->units[earlier].radius != draft->units[i].radius;
        }
        sizes += is_new;
    }
    return sizes < MAX_BODY_SIZES ||
           FAIL(error, "the units have over the limit of %d different radii", MAX_BODY_SIZES - 1);
}

static bool read_unit(const char *name, const json_t *row, Armoury *draft, Error *error) {
    for (int i = 0; i < draft->unit_count; i++) {
        if (!check_case(name, draft->units[i].name, error)) {
            return false;
        }
    }
    int number = armoury_find_unit(draft, name);
    if (number == NO_UNIT && draft->unit_count == MAX_UNITS) {
        return FAIL(error, "there are over the limit of %d units", MAX_UNITS);
    }
    Unit *unit = number != NO_UNIT ? &draft->units[number] : draft_add_unit(draft, name);
    const char *weapon = NULL;
    return read_figures(row, "weapon drops carries", unit_figures(), 0, unit, error) &&
           json_read_text(row, "weapon", &weapon, error) &&
           (!weapon || find_weapon(draft, weapon, unit, error)) &&
           read_loot(row, "drops", unit->drops, error) &&
           read_loot(row, "carries", unit->carries, error) &&
           (goods_add_list(&(Goods){0}, unit->carries, 1, error) ||
            FAIL_AT(error, "\"carries\"")) &&
           check_sizes(draft, error);
}

// Rows of those kinds of gear or, with none, of units.
static bool read_rows(const json_t *root, const char *key, unsigned kinds, Armoury *draft,
                      Error *error) {
    json_t *rows = json_object_get(root, key);
    if (rows && !json_is_object(rows)) {
        return FAIL(error, "\"%s\" must be an object, from each name to its figures", key);
    }
    const char *name;
    json_t *row;
    json_object_foreach(rows, name, row) {
        if (!item_name_check(name, error) || !(kinds ? read_gear(name, row, kinds, draft, error)
                                                     : read_unit(name, row, draft, error))) {
            return FAIL_AT(error, "%s.%.60s", key, name);
        }
    }
    return true;
}

static bool read_squad(const json_t *root, Armoury *draft, Error *error) {
    const json_t *names = NULL;
    if (!json_read_list(root, "squad", MAX_SQUAD_SOLDIERS, &names, error)) {
        return false;
    }
    draft->squad_count = names ? (int)json_array_size(names) : draft->squad_count;
    for (int i = 0; names && i < draft->squad_count; i++) {
        const char *name = json_string_value(json_array_get(names, (size_t)i));
        if (!(name || FAIL(error, "it must be a unit's name")) ||
            !armoury_need_unit(draft, name, &draft->squad[i], error)) {
            return FAIL_AT(error, "squad[%d]", i);
        }
    }
    return draft->squad_count > 0 || FAIL(error, "\"squad\" must have someone in it");
}

bool units_read(const json_t *root, Armoury *draft, Error *error) {
    if (draft->unit_count == 0) {
        draft_begin(draft);
    }
    return json_check_keys(root, "weapons items units squad about", error) &&
           read_rows(root, "weapons", WEAPONS, draft, error) &&
           read_rows(root, "items", ~(unsigned)WEAPONS, draft, error) &&
           read_rows(root, "units", 0, draft, error) && read_squad(root, draft, error);
}

bool units_read_rules(json_t *object, Rules *rules, Error *error) {
    const char *name;
    json_t *value;
    if (object && !json_is_object(object)) {
        return FAIL(error, "expected an object, {...}");
    }
    json_object_foreach(object, name, value) {
        if (!json_is_number(value)) {
            return FAIL(error, "%s must be a number", name);
        }
        if (!rules_set(rules, name, json_number_value(value), error)) {
            return false;
        }
    }
    return true;
}
