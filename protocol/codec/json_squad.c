#include "protocol/codec/json_squad.h"

#include <math.h>
#include <string.h>

#include "common/base/text.h"

// Each is [rank, what, value, ticks left].
static json_t *list_modifiers(const Modifiers *modifiers) {
    json_t *list = modifiers->count > 0 ? json_array() : NULL;
    for (const Modifier *one = modifiers->all; one < modifiers->all + modifiers->count; one++) {
        json_array_append_new(list, json_pack("[isoi]", one->rank, modifier_name(one->kind),
                                              one->kind < MODIFIES_FIGURE ? json_string(one->name)
                                                                          : json_real(one->figure),
                                              one->ticks_left));
    }
    return list;
}

json_t *json_from_squad(const SavedSquad *saved) {
    const SquadDesc *squad = &saved->desc;
    json_t *soldiers = json_array();
    json_t *bled = NULL;
    for (const SoldierDesc *soldier = squad->soldiers;
         soldier < squad->soldiers + squad->soldier_count; soldier++) {
        json_array_append_new(soldiers, json_pack("[ffsio*]", soldier->at.x, soldier->at.y,
                                                  soldier->unit, soldier->wounds,
                                                  soldier->id ? json_integer(soldier->id) : NULL));
        if (soldier->bled > 0) {
            bled = bled ? bled : json_array();
            json_array_append_new(
                bled, json_pack("[ii]", (int)(soldier - squad->soldiers), soldier->bled));
        }
    }
    return json_pack("{s[ff] s[ff] si sI so so* so* so* ss* ss*}", "at", squad->at.x, squad->at.y,
                     "facing", squad->facing.x, squad->facing.y, "shape", (int)squad->shape,
                     "holding_fire", (json_int_t)squad->holding_fire, "soldiers", soldiers,
                     "modifiers", list_modifiers(&squad->modifiers), "bled", bled, "quiet",
                     squad->quiet ? json_integer(squad->quiet) : NULL, "team",
                     saved->team[0] ? saved->team : NULL, "bound_for",
                     saved->is_arriving ? saved->arrival : NULL);
}

static float read_coordinate(const json_t *number) {
    return fabs(json_number_value(number)) < MAX_COORDINATE ? (float)json_number_value(number) : 0;
}

static Vec2 read_point(const json_t *list) {
    return vec2(read_coordinate(json_array_get(list, 0)), read_coordinate(json_array_get(list, 1)));
}

static int read_up_to(const json_t *number, int most) {
    json_int_t value = json_integer_value(number);
    return value >= 0 && value <= most ? (int)value : 0;
}

static void read_text(const json_t *string, char *to, size_t capacity) {
    text_copy(to, capacity, json_is_string(string) ? json_string_value(string) : "");
    text_make_plain(to);
}

static void read_modifiers(const json_t *list, Modifiers *modifiers) {
    for (size_t i = 0; i < json_array_size(list) && modifiers->count < MAX_SQUAD_MODIFIERS; i++) {
        const json_t *row = json_array_get(list, i);
        const char *what = json_string_value(json_array_get(row, 1));
        Modifier one = {(int16_t)read_up_to(json_array_get(row, 0), MAX_SQUAD_SOLDIERS - 1),
                        .ticks_left = read_up_to(json_array_get(row, 3), INT32_MAX)};
        while (what && modifier_name(one.kind) && strcmp(modifier_name(one.kind), what) != 0) {
            one.kind++;
        }
        if (one.kind < MODIFIES_FIGURE) {
            read_text(json_array_get(row, 2), one.name, MAX_ITEM_BYTES + 1);
        } else {
            one.figure =
                (float)fmax(0, fmin(json_number_value(json_array_get(row, 2)), UINT16_MAX));
        }
        if (what && modifier_name(one.kind)) {
            modifiers->all[modifiers->count++] = one;
        }
    }
}

SavedSquad json_read_squad(Bytes text) {
    json_t *json = json_loadb((const char *)text.data, text.size, 0, NULL);
    SavedSquad saved = {0};
    SquadDesc *squad = &saved.desc;
    *squad = (SquadDesc){
        .at = read_point(json_object_get(json, "at")),
        .facing = read_point(json_object_get(json, "facing")),
        .shape = (Shape)read_up_to(json_object_get(json, "shape"), SHAPE_COUNT - 1),
        .holding_fire = (uint32_t)read_up_to(json_object_get(json, "holding_fire"), UINT16_MAX)};
    for (const json_t *row;
         squad->soldier_count < MAX_SQUAD_SOLDIERS &&
         (row = json_array_get(json_object_get(json, "soldiers"), (size_t)squad->soldier_count));) {
        SoldierDesc *soldier = &squad->soldiers[squad->soldier_count++];
        soldier->at = read_point(row);
        read_text(json_array_get(row, 2), soldier->unit, sizeof soldier->unit);
        soldier->wounds = read_up_to(json_array_get(row, 3), UINT16_MAX);
        soldier->id = (EntityId)read_up_to(json_array_get(row, 4), INT32_MAX);
    }
    squad->quiet = (uint32_t)read_up_to(json_object_get(json, "quiet"), UINT16_MAX);
    for (size_t i = 0; i < json_array_size(json_object_get(json, "bled")); i++) {
        const json_t *pair = json_array_get(json_object_get(json, "bled"), i);
        squad->soldiers[read_up_to(json_array_get(pair, 0), MAX_SQUAD_SOLDIERS - 1)].bled =
            read_up_to(json_array_get(pair, 1), INT32_MAX / 2);
    }
    saved.is_arriving = json_is_string(json_object_get(json, "bound_for"));
    read_text(json_object_get(json, "bound_for"), saved.arrival, sizeof saved.arrival);
    read_modifiers(json_object_get(json, "modifiers"), &squad->modifiers);
    read_text(json_object_get(json, "team"), saved.team, sizeof saved.team);
    json_decref(json);
    return saved;
}
