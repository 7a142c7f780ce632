#include "server/store/postgres/squad_json.h"

#include "common/base/text.h"

json_t *squad_json_write(const SavedPlayer *player) {
    const SquadDesc *squad = &player->squad;
    json_t *soldiers = json_array();
    for (const SoldierDesc *soldier = squad->soldiers;
         soldier < squad->soldiers + squad->soldier_count; soldier++) {
        json_array_append_new(soldiers, json_pack("[ffsi]", soldier->at.x, soldier->at.y,
                                                  soldier->unit, soldier->wounds));
    }
    return json_pack("{s[ff] s[ff] si sI so ss*}", "at", squad->at.x, squad->at.y, "facing",
                     squad->facing.x, squad->facing.y, "shape", (int)squad->shape, "holding_fire",
                     (json_int_t)squad->holding_fire, "soldiers", soldiers, "bound_for",
                     player->is_arriving ? player->arrival : NULL);
}

static Vec2 read_point(const json_t *list) {
    return vec2(saved_coordinate(json_number_value(json_array_get(list, 0))),
                saved_coordinate(json_number_value(json_array_get(list, 1))));
}

static int read_up_to(const json_t *number, int most) {
    json_int_t value = json_integer_value(number);
    return value >= 0 && value <= most ? (int)value : 0;
}

static void read_text(const json_t *string, char *to, size_t capacity) {
    text_copy(to, capacity, json_is_string(string) ? json_string_value(string) : "");
    text_make_plain(to);
}

void squad_json_read(const char *text, SavedPlayer *player) {
    json_t *json = json_loads(text, 0, NULL);
    SquadDesc *squad = &player->squad;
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
    }
    player->is_arriving = json_is_string(json_object_get(json, "bound_for"));
    read_text(json_object_get(json, "bound_for"), player->arrival, sizeof player->arrival);
    json_decref(json);
}
