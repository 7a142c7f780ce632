#include "protocol/codec/json_form.h"

#include <string.h>

double float_briefly(float value) {
    for (int scale = 1; scale <= 10000; scale *= 10) {
        double brief = round((double)value * scale) / scale;
        if ((float)brief == value) {
            return brief;
        }
    }
    return value;
}

json_t *json_from_float(float value) {
    return json_real(float_briefly(value));
}

json_t *json_from_point(Vec2 point) {
    return json_pack("[oo]", json_from_float(point.x), json_from_float(point.y));
}

json_t *json_from_note(const Note *note) {
    json_t *table = note->table ? json_loads(note->table, 0, NULL) : NULL;
    return table ? table : note->text[0] ? json_string(note->text) : json_integer(note->number);
}

json_t *json_from_notes(const Notes *notes) {
    json_t *all = json_object();
    for (const Note *note = notes->all; note != END_OF(notes->all, notes->count); note++) {
        json_object_set_new(all, note->name, json_from_note(note));
    }
    return all;
}

json_t *json_from_inventory(const Inventory *inventory) {
    json_t *items = json_object();
    for (int i = 0; i < inventory->count; i++) {
        const Stock *stock = &inventory->stocks[i];
        if (stock->count > 0) {
            json_object_set_new(items, stock->item, json_integer(stock->count));
        }
    }
    return items;
}

json_t *json_from_object(const Level *level, const LevelObject *object) {
    ObjectKey key = level_object_key(level, object);
    return json_pack("{ss ss so so ss}", "type", object->type, "name", object->name, "x",
                     json_from_float(object->at.x), "y", json_from_float(object->at.y), "key",
                     key.text);
}

json_t *json_from_ground(const Level *level) {
    json_t *rows = json_array();
    char *row = ALLOC(char, level->width);
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            row[x] = tile_letter(level->tiles[y * level->width + x]);
        }
        json_array_append_new(rows, json_stringn(row, (size_t)level->width));
    }
    free(row);
    return json_pack("{ss si si so so}", "map", level->name, "width", level->width, "height",
                     level->height, "tile_size", json_from_float(level->tile_size), "tiles", rows);
}

Buffer json_to_buffer(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(9)); // keeps a float exact
    size_t size = text ? strlen(text) : 0;
    json_decref(value);
    return (Buffer){(uint8_t *)text, size, size};
}

bool json_write_line(json_t *value, FILE *stream) {
    Buffer line = json_to_buffer(value);
    bool ok =
        line.size > 0 && fwrite(line.bytes, line.size, 1, stream) == 1 && fputc('\n', stream) >= 0;
    buffer_free(&line);
    return ok;
}
