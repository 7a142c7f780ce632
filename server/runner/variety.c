#include "server/runner/variety.h"

#include "common/base/rng.h"
#include "common/base/text.h"

static bool read_units(const json_t *squad, const Armoury *draft, Variety *variety, Error *error) {
    const json_t *units = NULL;
    bool ok = json_read_list(squad, "units", MAX_UNIT_CHOICES, &units, error);
    for (size_t i = 0; ok && i < json_array_size(units); i++) {
        const char *name = json_string_value(json_array_get(units, i));
        ok = (name || FAIL(error, "\"units\" must hold units' names")) &&
             armoury_need_unit(draft, name, &variety->units[variety->unit_count++], error);
    }
    return ok && (!units || (variety->unit_count > 0 && variety->undecided) ||
                  FAIL(error, "\"units\" needs a name, and a soldier who has no unit of its own"));
}

bool variety_read(const json_t *squad, const Armoury *draft, Variety *variety, Error *error) {
    const json_t *soldiers = json_object_get(squad, "soldiers");
    for (size_t i = 0; i < json_array_size(soldiers); i++) {
        const json_t *soldier = json_array_get(soldiers, i);
        if (!json_read_point(soldier, "scatter", &variety->own_scatters[i], error)) {
            return FAIL_AT(error, "soldiers[%zu]", i);
        }
        variety->undecided |=
            (uint32_t)(!json_object_get(soldier, "unit") && !json_object_get(soldier, "weapon"))
            << i;
    }
    return json_read_point(squad, "scatter", &variety->scatter, error) &&
           read_units(squad, draft, variety, error);
}

static Vec2 draw_shift(Rng *rng, Vec2 most) {
    float x = rng_between(rng, -most.x, most.x);
    return vec2(x, rng_between(rng, -most.y, most.y));
}

static Vec2 shift_within(Vec2 at, Vec2 shift, Vec2 extent) {
    return vec2(float_clamp(at.x + shift.x, 0, extent.x), float_clamp(at.y + shift.y, 0, extent.y));
}

void variety_apply(const Variety *variety, const Armoury *draft, Vec2 extent, uint32_t seed,
                   int number, SquadDesc *squad) {
    Rng for_units = {seed};
    Rng for_places = {(uint64_t)(number + 1) << 32 | seed};
    Vec2 shift = draw_shift(&for_places, variety->scatter);
    squad->at = squad->soldier_count == 0 ? shift_within(squad->at, shift, extent) : squad->at;
    for (int i = 0; i < squad->soldier_count; i++) {
        SoldierDesc *soldier = &squad->soldiers[i];
        Vec2 own = draw_shift(&for_places, variety->own_scatters[i]);
        soldier->at = shift_within(soldier->at, vec2_add(shift, own), extent);
        int unit = variety->units[rng_below(&for_units, variety->unit_count)];
        if (variety->unit_count > 0 && (variety->undecided >> i & 1)) {
            TEXT_COPY(soldier->unit, draft->units[unit].name);
        }
    }
}
