#include "protocol/codec/format1.h"

#include "common/base/text.h"
#include "protocol/codec/effects.h"

enum {
    OLD_KIND_BLADE = 2,
    // Places in a hit, counting its length. Its gear is there only if it is not the usual.
    HIT_KIND = 5,
    HIT_DAMAGE = 6,
    HIT_GEAR = 8,
};

ViewEntity format1_entity(ViewEntity entity, bool has_armoury) {
    if (!has_armoury && entity.kind == OLD_KIND_BLADE) {
        entity.sort = USUAL_FENCER;
    }
    entity.kind = (uint8_t)(entity.kind - (entity.kind >= OLD_KIND_BLADE));
    entity.marks |= entity.height ? MARK_LEADER : 0; // which had that field
    // `hp` was a grenade's height in hundredths, and the tenths of a second that a cloud had left.
    entity.height = (uint8_t)(entity.kind == KIND_GRENADE ? int_min(entity.hp / 2, 255)
                              : entity.kind == KIND_CLOUD ? int_min(entity.hp * 3, HEIGHT_STEPS)
                                                          : 0);
    return entity;
}

bool format1_read_effect(Ints *list, Tick now, Event *event) {
    const int32_t *in = list->values;
    if (!effect_read(list, now, event)) {
        return false;
    }
    if (event->type == EVENT_HIT && in[0] >= HIT_DAMAGE) {
        uint32_t usual = in[HIT_KIND] == OLD_KIND_BLADE ? USUAL_FENCER : USUAL_GUNNER;
        event->amount = (uint32_t)in[HIT_DAMAGE];
        event->gear = in[0] >= HIT_GEAR ? (uint32_t)in[HIT_GEAR] : usual;
    }
    return true;
}

void format1_make_armoury(const Format1Welcome *welcome, Armoury *armoury) {
    *armoury = (Armoury){.gear_count = 3, .unit_count = 2};
    armoury->gear[USUAL_GUNNER] = (Gear){"rifle", GEAR_GUN, .range = welcome->weapon_range,
                                         .reload = 0.2f, .speed = welcome->bullet_speed};
    armoury->gear[USUAL_FENCER] = (Gear){"blade", .kind = GEAR_BLADE};
    armoury->gear[2] = (Gear){"medkit", .kind = GEAR_HEALING};
    for (uint32_t i = USUAL_GUNNER; i <= USUAL_FENCER; i++) {
        armoury->units[i] = (Unit){.weapon = i,
                                   .hp = welcome->soldier_hp,
                                   .speed = welcome->soldier_speed,
                                   .radius = welcome->soldier_radius,
                                   .field_of_view = 360};
        TEXT_COPY(armoury->units[i].name, armoury->gear[i].name);
    }
}
