#include "server/formats/map/text_grid.h"

#include "common/base/text.h"
#include "common/map/tilemap.h"

#include <inttypes.h>
#include <string.h>

typedef struct Symbol {
    char character;
    Tile tile;
    const char *object;
} Symbol;

static const Symbol SYMBOLS[] = {
    {'#', TILE_WALL, NULL},     {'.', TILE_EMPTY, NULL},    {' ', TILE_EMPTY, NULL},
    {'=', TILE_LOW, NULL},      {'S', TILE_EMPTY, "spawn"}, {'T', TILE_EMPTY, "target"},
    {'C', TILE_EMPTY, "chest"}, {'+', TILE_EMPTY, "door"},
};

void text_grid_measure(Bytes text, int64_t *width, int64_t *height) {
    *width = *height = 0;
    int64_t widest = 0;
    Bytes line;
    for (int64_t number = 1; text_next_line(&text, &line); number++) {
        widest = (int64_t)line.size > widest ? (int64_t)line.size : widest;
        if (text_trim(line).size > 0) {
            *width = widest;
            *height = number;
        }
    }
}

bool text_grid_is_likely(Bytes text) {
    size_t tiles = 0;
    size_t others = 0;
    for (const uint8_t *byte = text.data; byte != END_OF(text.data, text.size); byte++) {
        bool is_tile = *byte && strchr("#.=STC+", *byte);
        tiles += is_tile;
        others += !is_tile && !(*byte && strchr(" \r\n", *byte));
    }
    return tiles > 0 && tiles >= 9 * others;
}

bool text_grid_refuse(Bytes line, size_t column, int64_t line_number, const char *allowed,
                      Error *error) {
    uint8_t byte = line.data[column];
    if (byte >= 0x20 && byte < 0x7f) {
        error_format(error, "'%c' is not a tile (%s)", byte, allowed);
    } else {
        error_format(error, "%s (byte 0x%02x) is not a tile (%s)",
                     byte == '\t' ? "a tab" : "this character", byte, allowed);
    }
    return FAIL_AT(error, "line %" PRId64 ", column %zu", line_number, column + 1);
}

static bool read_row(Bytes line, int y, Level *level, Error *error) {
    uint8_t *row = &level->tiles[y * level->width];
    memset(row, TILE_WALL, (size_t)level->width);
    Bytes drawn = text_trim(line);
    if (drawn.size > 0 && drawn.data[drawn.size - 1] == '#' && line.data[line.size - 1] == ' ') {
        level_warn(level, "line %d has spaces after its last wall, and they are floor", y + 1);
    }
    for (size_t x = 0; x < line.size; x++) {
        const Symbol *symbol = SYMBOLS;
        while (symbol < SYMBOLS + COUNT_OF(SYMBOLS) && symbol->character != (char)line.data[x]) {
            symbol++;
        }
        if (symbol == SYMBOLS + COUNT_OF(SYMBOLS)) {
            return text_grid_refuse(line, x, y + 1, "a text grid has # . = S T C + and space",
                                    error);
        }
        row[x] = (uint8_t)symbol->tile;
        Vec2 centre = vec2((float)x + 0.5f, (float)y + 0.5f);
        if (symbol->object && !level_add_object(level, symbol->object, "", centre, error)) {
            return false;
        }
    }
    return true;
}

bool text_grid_read(Bytes text, Level *level, Error *error) {
    int64_t width;
    int64_t height;
    text_grid_measure(text, &width, &height);
    bool ok = level_set_size(level, width, height, 1, error);
    Bytes line;
    for (int y = 0; ok && y < level->height && text_next_line(&text, &line); y++) {
        ok = read_row(line, y, level, error);
    }
    return ok;
}
