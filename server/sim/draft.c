#include "server/sim/draft.h"

#include "common/base/text.h"

static void unsay(void *owner, FigureTable table) {
    for (int i = 0; i < table.count; i++) {
        *figure_in(owner, &table.rows[i]) = UNSAID;
    }
}

Gear *draft_add_gear(Armoury *draft, const char *name, GearKind kind) {
    Gear *gear = &draft->gear[draft->gear_count++];
    *gear = (Gear){.kind = kind};
    TEXT_COPY(gear->name, name);
    unsay(gear, gear_figures());
    return gear;
}

Unit *draft_add_unit(Armoury *draft, const char *name) {
    Unit *unit = &draft->units[draft->unit_count++];
    *unit = (Unit){.weapon = USUAL_GUNNER};
    TEXT_COPY(unit->name, name);
    unsay(unit, unit_figures());
    return unit;
}

void draft_begin(Armoury *draft) {
    *draft = (Armoury){.squad_count = 5, .squad[4] = USUAL_FENCER};
    draft_add_gear(draft, "rifle", GEAR_GUN);
    draft_add_gear(draft, "blade", GEAR_BLADE);
    draft_add_gear(draft, "medkit", GEAR_HEALING);
    draft_add_gear(draft, "frag", GEAR_EXPLOSIVE);
    draft_add_gear(draft, "flash", GEAR_STUN);
    draft_add_gear(draft, "smoke", GEAR_SMOKE);
    draft_add_unit(draft, "rifle");
    draft_add_unit(draft, "blade")->weapon = USUAL_FENCER;
}

static Gear usual_gear(uint32_t kind, const Rules *rules) {
    switch (kind) {
    case GEAR_GUN:
        return (Gear){.damage = rules->rifle_damage,
                      .range = rules->weapon_range,
                      .reload = rules->rifle_reload,
                      .pellets = 1,
                      .burst = 1,
                      .burst_gap = 0.1f,
                      .magazine_reload = 2,
                      .speed = rules->bullet_speed,
                      .suppression = 0.3f};
    case GEAR_BLADE:
        return (Gear){.damage = rules->blade_damage,
                      .range = rules->blade_reach,
                      .reload = rules->blade_reload};
    case GEAR_EXPLOSIVE:
        return (Gear){.damage = 150, .range = 8, .speed = 12, .radius = 2.5f, .fuse = 0.9f};
    case GEAR_STUN:
        return (Gear){.range = 8, .speed = 12, .radius = 4, .fuse = 0.2f, .lasts = 4.5f};
    case GEAR_SMOKE:
        return (Gear){.range = 8, .speed = 12, .radius = 2.5f, .fuse = 0.2f, .lasts = 12};
    case GEAR_CHARGE:
        return (Gear){.damage = 60, .speed = 12, .radius = 4.5f, .fuse = 1, .lasts = 5};
    case GEAR_ABILITY:
        return (Gear){.range = VIEW_RADIUS, .radius = 0.5f};
    default:
        return (Gear){.heal = rules->medkit_heal};
    }
}

// One who shoots farther than the usual gun notices farther too.
static Unit usual_unit(const Gear *weapon, const Rules *rules) {
    float farther = weapon->kind == GEAR_GUN ? weapon->range - rules->weapon_range : 0;
    return (Unit){.hp = rules->soldier_hp,
                  .speed = rules->soldier_speed,
                  .radius = rules->soldier_radius,
                  .sight = float_min(rules->notice_range + float_max(farther, 0), VIEW_RADIUS),
                  .field_of_view = 140,
                  .dark_sight = rules->dark_sight};
}

static void fill_in(void *owner, const void *usual, FigureTable table) {
    for (const Figure *figure = table.rows; figure < table.rows + table.count; figure++) {
        if (figure_of(owner, figure) == UNSAID) {
            *figure_in(owner, figure) = figure_of(usual, figure);
        }
    }
}

void draft_settle(const Armoury *draft, const Rules *rules, Armoury *armoury) {
    if (draft && draft->unit_count > 0) {
        *armoury = *draft;
    } else {
        draft_begin(armoury);
    }
    if (armoury_find_gear(armoury, USUAL_CHARGE, ~0u) == NO_GEAR &&
        armoury->gear_count < MAX_GEAR) {
        draft_add_gear(armoury, USUAL_CHARGE, GEAR_CHARGE);
    }
    for (Gear *gear = armoury->gear; gear < armoury->gear + armoury->gear_count; gear++) {
        Gear usual = usual_gear(gear->kind, rules);
        usual.noise = gear_is(gear, GUNS | THROWABLES | CHARGES) ? rules->hearing_range : 0;
        fill_in(gear, &usual, gear_figures());
    }
    for (Unit *unit = armoury->units; unit < armoury->units + armoury->unit_count; unit++) {
        Unit usual = usual_unit(&armoury->gear[unit->weapon], rules);
        fill_in(unit, &usual, unit_figures());
        unit->base = unit->look = (uint32_t)(unit - armoury->units);
    }
}
