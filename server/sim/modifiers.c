#include "server/sim/modifiers.h"

#include "common/base/text.h"
#include "server/sim/bullets.h"
#include "server/sim/outbox.h"
#include "server/sim/state.h"

#include <string.h>

void modifiers_note_unit(Sim *sim, int unit) {
    const Unit *row = &sim->armoury.units[unit];
    sim->most_pellets = int_max(sim->most_pellets, (int)sim->armoury.gear[row->weapon].pellets);
    sim->least_cosines[unit] =
        row->field_of_view < 360 ? vec2_from_degrees(row->field_of_view / 2).x : -2;
    sim->top_speed = float_max(sim->top_speed, row->speed);
    sim->has_medics |= row->heals > 0;
}

static int size_of_radius(const Sim *sim, float radius) {
    int size = sim->ground->size_count - 1;
    while (size > 0 && sim->navs[size].radius != radius) {
        size--;
    }
    return size;
}

int modifiers_size_of(const Sim *sim, int unit) {
    return size_of_radius(sim, sim->armoury.units[unit].radius);
}

// What the world no longer has is passed over.
static void modify(const Sim *sim, Unit *unit, const Modifier *modifier) {
    if (modifier->kind >= MODIFIES_FIGURE) {
        const Figure *figure = &unit_figures().rows[modifier->kind - MODIFIES_FIGURE];
        *figure_in(unit, figure) = float_clamp(modifier->figure, figure->least, figure->most);
        unit->radius = sim->navs[size_of_radius(sim, unit->radius)].radius;
    } else if (modifier->kind == MODIFIES_WEAPON) {
        int weapon = armoury_find_gear(&sim->armoury, modifier->name, WEAPONS);
        unit->weapon = weapon == NO_GEAR ? unit->weapon : (uint32_t)weapon;
    } else if (modifier->kind == MODIFIES_LOOK) {
        int look = armoury_find_unit(&sim->armoury, modifier->name);
        unit->look = look == NO_UNIT ? unit->look : (uint32_t)look;
    }
}

static bool is_same_unit(const Unit *a, const Unit *b) {
    bool is = a->name[0] && a->base == b->base && a->look == b->look && a->weapon == b->weapon;
    for (int i = 0; is && i < unit_figures().count; i++) {
        is = figure_of(a, &unit_figures().rows[i]) == figure_of(b, &unit_figures().rows[i]);
    }
    return is;
}

// A row that has never been used comes first, since a client may still be drawing by another.
// NO_UNIT if every one is some soldier's.
static int row_for(Sim *sim, const Unit *unit) {
    Unit *rows = sim->armoury.units;
    int row = MAX_UNITS;
    for (; row < MAX_UNIT_ROWS && rows[row].name[0]; row++) {
        if (is_same_unit(&rows[row], unit)) {
            return row;
        }
    }
    if (row == MAX_UNIT_ROWS) {
        bool is_used[MAX_UNIT_ROWS] = {false};
        EACH_SOLDIER (sim, i) {
            is_used[sim->bodies[i].unit] = true;
        }
        const bool *unused = memchr(is_used + MAX_UNITS, false, MAX_UNIT_ROWS - MAX_UNITS);
        row = unused ? (int)(unused - is_used) : NO_UNIT;
    }
    if (row != NO_UNIT) {
        rows[row] = *unit;
        modifiers_note_unit(sim, row);
        bullets_reserve(sim);
        outbox_reserve(sim, sim->clock.orders);
        outbox_update(sim, (MapUpdate){UPDATE_VARIANT, row, ~0u});
    }
    return row;
}

static int unit_for(Sim *sim, const char *name, const Modifiers *modifiers, int rank) {
    int base = int_max(armoury_find_unit(&sim->armoury, name), USUAL_GUNNER);
    if (modifiers->count == 0) {
        return base;
    }
    Unit unit = sim->armoury.units[base];
    for (int is_timed = 0; is_timed < 2; is_timed++) {
        for (const Modifier *one = modifiers->all; one < modifiers->all + modifiers->count; one++) {
            if (one->rank == rank && (one->ticks_left > 0) == is_timed) {
                modify(sim, &unit, one);
            }
        }
    }
    return is_same_unit(&sim->armoury.units[base], &unit) ? base : row_for(sim, &unit);
}

void modifiers_apply(Sim *sim, int soldier, int rank) {
    const Squad *squad = squad_of(sim, soldier);
    Unit old = *unit_of(sim, soldier);
    int row = unit_for(sim, squad->units[rank], &squad->modifiers, rank);
    Body *body = &sim->bodies[soldier];
    body->unit = (uint8_t)(row == NO_UNIT ? (int)old.base : row);
    const Unit *unit = unit_of(sim, soldier);
    body->hp = body->hp > 0 ? int_max(1, body->hp + (int)(unit->hp - old.hp)) : 0;
    body->radius = unit->radius;
    body->size = (uint8_t)modifiers_size_of(sim, body->unit);
    if (unit->radius > old.radius) {
        body->at = collide_push_out(&sim->map, body->at, body->radius);
        sim->soldiers[soldier].jostled = true;
    }
    if (unit->weapon != old.weapon) {
        sim->soldiers[soldier].weapon.fired = sim->soldiers[soldier].weapon.fired_in_burst = 0;
    }
}

static void count_down(Sim *sim, Squad *squad) {
    Modifiers *modifiers = &squad->modifiers;
    int kept = 0;
    for (int i = 0; i < modifiers->count; i++) {
        if (modifiers->all[i].ticks_left == 0 || --modifiers->all[i].ticks_left > 0) {
            modifiers->all[kept++] = modifiers->all[i];
        }
    }
    bool has_lapsed = kept < modifiers->count;
    modifiers->count = kept;
    for (int rank = 0; has_lapsed && rank < squad->count; rank++) {
        modifiers_apply(sim, squad->soldiers[rank], rank);
    }
}

void modifiers_step(Sim *sim) {
    for (int i = 0; sim->has_modifiers && i < sim->roll.squad_count; i++) {
        count_down(sim, sim->squads[sim->roll.squad_numbers[i]]);
    }
}

// With NOBODY, those of every soldier.
static void remove_ranks(Modifiers *modifiers, int rank) {
    int kept = 0;
    for (int i = 0; i < modifiers->count; i++) {
        Modifier one = modifiers->all[i];
        if (one.kind == MODIFIES_READINESS || (rank != NOBODY && one.rank != rank)) {
            one.rank = (int16_t)(one.rank - (rank != NOBODY && one.rank > rank));
            modifiers->all[kept++] = one;
        }
    }
    modifiers->count = kept;
}

void modifiers_remove_rank(Modifiers *modifiers, int rank) {
    remove_ranks(modifiers, rank);
}

void modifiers_keep_cooldowns(Modifiers *modifiers) {
    remove_ranks(modifiers, NOBODY);
}

static bool put(Modifiers *modifiers, Modifier added) {
    Modifier *place = modifiers->all;
    while (place < modifiers->all + modifiers->count &&
           !(place->rank == added.rank && place->kind == added.kind &&
             !place->ticks_left == !added.ticks_left &&
             (added.kind != MODIFIES_READINESS || strcmp(place->name, added.name) == 0))) {
        place++;
    }
    if (place == modifiers->all + MAX_SQUAD_MODIFIERS) {
        return false;
    }
    modifiers->count += place == modifiers->all + modifiers->count;
    *place = added;
    return true;
}

bool sim_modify(Sim *sim, EntityId id, const char *unit, const Modifiers *added, Error *error) {
    int soldier = body_of_id(sim, id);
    Squad *squad = squad_of(sim, soldier);
    int rank = soldier_rank(sim, soldier);
    Modifiers modifiers = squad->modifiers;
    for (int i = 0; i < added->count; i++) {
        Modifier one = added->all[i];
        one.rank = (int16_t)rank;
        if (strcmp(modifier_name(one.kind), "radius") == 0 &&
            sim->navs[size_of_radius(sim, one.figure)].radius != one.figure) {
            return FAIL(error, "\"radius\" must be that of one of the world's units");
        }
        if (!put(&modifiers, one)) {
            return FAIL(error, "the squad has its limit of %d changes", MAX_SQUAD_MODIFIERS);
        }
    }
    if (unit_for(sim, unit ? unit : squad->units[rank], &modifiers, rank) == NO_UNIT) {
        return FAIL(error, "the map has its limit of %d sorts of changed soldier",
                    MAX_UNIT_ROWS - MAX_UNITS);
    }
    if (unit) {
        TEXT_COPY(squad->units[rank], unit);
    }
    squad->modifiers = modifiers;
    sim->has_modifiers = true;
    modifiers_apply(sim, soldier, rank);
    return true;
}

int sim_cooldown(const Sim *sim, int squad, const char *item) {
    const Modifiers *modifiers = &sim->squads[squad]->modifiers;
    for (const Modifier *one = modifiers->all; one < modifiers->all + modifiers->count; one++) {
        if (one->kind == MODIFIES_READINESS && strcmp(one->name, item) == 0) {
            return one->ticks_left;
        }
    }
    return 0;
}

bool sim_start_cooldown(Sim *sim, int squad, const Gear *ability) {
    Modifier cooling = {.kind = MODIFIES_READINESS,
                        .ticks_left = ticks_from_seconds(ability->cooldown)};
    TEXT_COPY(cooling.name, ability->name);
    sim->has_modifiers = true;
    return ability->cooldown == 0 || put(&sim->squads[squad]->modifiers, cooling);
}
