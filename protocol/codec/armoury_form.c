#include "protocol/codec/armoury_form.h"

#include "common/base/text.h"
#include "protocol/codec/json_form.h"

#define THOUSAND 1000.0

static Ints write_figures(const void *owner, FigureTable table, int32_t *numbers) {
    for (int i = 0; i < table.count; i++) {
        numbers[i] = (int32_t)(figure_of(owner, &table.rows[i]) * THOUSAND + 0.5);
    }
    return (Ints){numbers, .count = table.count};
}

Message armoury_message(const Armoury *armoury, int index, int32_t figures[MAX_FIGURES]) {
    bool is_gear = index < armoury->gear_count;
    uint32_t number = (uint32_t)(is_gear ? index : index - armoury->gear_count);
    const Gear *gear = armoury_gear(armoury, number);
    const Unit *unit = armoury_unit(armoury, number);
    Message message = {is_gear ? MESSAGE_GEAR : MESSAGE_UNIT,
                       .row = {number, .sort = is_gear ? gear->kind : unit->weapon}};
    TEXT_COPY(message.row.name, is_gear ? gear->name : unit->name);
    message.row.figures = is_gear ? write_figures(gear, gear_figures(), figures)
                                  : write_figures(unit, unit_figures(), figures);
    return message;
}

MapChange armoury_variant(const Armoury *armoury, uint32_t number, int32_t figures[MAX_FIGURES]) {
    const Unit *unit = &armoury->units[number];
    return (MapChange){.number = number,
                       .variant = {unit->base, unit->look, unit->weapon,
                                   write_figures(unit, unit_figures(), figures)}};
}

static void read_figures(void *owner, FigureTable table, Ints numbers) {
    for (int i = 0; i < table.count; i++) {
        const Figure *figure = &table.rows[i];
        float value = i < numbers.count ? (float)(numbers.values[i] / THOUSAND) : 0;
        *figure_in(owner, figure) = float_clamp(value, figure->least, figure->most);
    }
}

void armoury_take(Armoury *armoury, const Message *message) {
    const ArmouryRow *row = &message->row;
    int number = (int)row->number;
    if (message->type == MESSAGE_GEAR && number <= int_min(armoury->gear_count, MAX_GEAR - 1)) {
        Gear *gear = &armoury->gear[number];
        armoury->gear_count = number + 1;
        TEXT_COPY(gear->name, row->name);
        gear->kind = row->sort < GEAR_KIND_COUNT ? row->sort : GEAR_PLAIN;
        read_figures(gear, gear_figures(), row->figures);
    } else if (message->type == MESSAGE_UNIT &&
               number <= int_min(armoury->unit_count, MAX_UNITS - 1)) {
        Unit *unit = &armoury->units[number];
        armoury->unit_count = number + 1;
        TEXT_COPY(unit->name, row->name);
        unit->weapon = row->sort;
        unit->base = unit->look = row->number;
        read_figures(unit, unit_figures(), row->figures);
    }
}

void armoury_take_variant(Armoury *armoury, const MapChange *change) {
    Unit *unit = &armoury->units[change->number];
    *unit = *armoury_unit(armoury, change->variant.base);
    unit->look = armoury_unit(armoury, change->variant.look)->base;
    unit->weapon = change->variant.weapon;
    read_figures(unit, unit_figures(), change->variant.figures);
}

static json_t *with_figures(json_t *object, const void *owner, FigureTable table, uint32_t kind) {
    for (const Figure *figure = table.rows; figure < table.rows + table.count; figure++) {
        float value = figure_of(owner, figure);
        if (figure->kinds >> kind & 1) {
            json_object_set_new(object, figure->name,
                                figure->is_whole ? json_integer((int)value)
                                                 : json_from_float(value));
        }
    }
    return object;
}

json_t *json_from_armoury(const Armoury *armoury) {
    json_t *all = json_pack("{s{} s{} s{}}", "units", "weapons", "items");
    for (const Gear *gear = armoury->gear; gear < armoury->gear + armoury->gear_count; gear++) {
        json_t *row = json_pack("{ss}", "kind", GEAR_KIND_NAMES[gear->kind]);
        json_object_set_new(json_object_get(all, gear_is(gear, WEAPONS) ? "weapons" : "items"),
                            gear->name, with_figures(row, gear, gear_figures(), gear->kind));
    }
    for (const Unit *unit = armoury->units; unit < armoury->units + armoury->unit_count; unit++) {
        json_t *row = json_pack("{ss}", "weapon", armoury_gear(armoury, unit->weapon)->name);
        json_object_set_new(json_object_get(all, "units"), unit->name,
                            with_figures(row, unit, unit_figures(), 0));
    }
    return all;
}
