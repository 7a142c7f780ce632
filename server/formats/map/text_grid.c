#include "server/formats/map/text_grid.h"

#include "common/base/text.h"
#include "common/map/tilemap.h"
#include "common/os/options.h"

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
    {'C', TILE_EMPTY, "chest"}, {'+', TILE_EMPTY, "door"},  {'%', TILE_WALL, NULL},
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
        bool is_tile = *byte && strchr("#.=STC+%", *byte);
        tiles += is_tile;
        others += !is_tile && !(*byte && strchr(" \r\n", *byte));
    }
    return tiles > 0 && tiles >= 9 * others;
}

// Reports a character that a format does not have, by line and column from 1.
static bool text_grid_refuse(Bytes line, size_t column, int64_t line_number, const char *allowed,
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
            return text_grid_refuse(line, x, y + 1, "a text grid has # . = S T C + % and space",
                                    error);
        }
        row[x] = (uint8_t)symbol->tile;
        Vec2 centre = vec2((float)x + 0.5f, (float)y + 0.5f);
        TileBox tile = {(int)x, y, (int)x, y};
        if (symbol->character == '%'
                ? !level_add_breakable(level, tile, BROKEN_BY_CHARGE, false, error)
                : symbol->object && !level_add_object(level, symbol->object, "", centre, error)) {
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

enum {
    MAX_WORDS = 32,
    MAX_LINE_BYTES = 1024,
    NUMBERS_A_QUERY = 5
};

typedef struct LineWords {
    int count;
    char *at[MAX_WORDS];
    char line[MAX_LINE_BYTES];
} LineWords;

// A line that is too long gives one word, which matches nothing.
static void split(Bytes line, LineWords *words) {
    bool fits = line.size < sizeof words->line;
    memcpy(words->line, fits ? line.data : (const uint8_t *)"?", fits ? line.size : 1);
    words->line[fits ? line.size : 1] = '\0';
    words->count = 0;
    char *rest;
    for (char *word = strtok_r(words->line, " \t", &rest); word && words->count < MAX_WORDS;
         word = strtok_r(NULL, " \t", &rest)) {
        words->at[words->count++] = word;
    }
}

static bool starts_with(const LineWords *words, const char *word, int count) {
    return words->count == count && text_equal_folded(words->at[0], word);
}

bool moving_ai_is_map(Bytes text) {
    Bytes line;
    LineWords words;
    if (!text_next_line(&text, &line)) {
        return false;
    }
    split(line, &words);
    return starts_with(&words, "type", 2) && text_equal_folded(words.at[1], "octile");
}

static bool read_header(Bytes *text, int *line_number, Level *level, Error *error) {
    double width = 0;
    double height = 0;
    LineWords words;
    for (Bytes line; text_next_line(text, &line);) {
        ++*line_number;
        split(line, &words);
        if (starts_with(&words, "map", 1)) {
            return level_set_size(level, (int64_t)width, (int64_t)height, 1, error);
        }
        double *size = starts_with(&words, "width", 2)    ? &width
                       : starts_with(&words, "height", 2) ? &height
                                                          : NULL;
        if (size ? !options_read_number(words.at[1], 0, 1e15, size) || *size != floor(*size)
                 : words.count > 0 && !starts_with(&words, "type", 2)) {
            return FAIL(error, "line %d: expected 'height N', 'width N' or 'map'", *line_number);
        }
    }
    return FAIL(error, "the header has no 'map' line");
}

static bool read_octile_row(Bytes line, int line_number, uint8_t *row, int width, Error *error) {
    if (line.size != (size_t)width) {
        return FAIL(error, "line %d has %zu tiles, but the width is %d", line_number, line.size,
                    width);
    }
    for (size_t x = 0; x < line.size; x++) {
        uint8_t tile = line.data[x];
        bool wall = tile == '@' || tile == 'O' || tile == 'T' || tile == 'W';
        if (!wall && tile != '.' && tile != 'G' && tile != 'S') {
            return text_grid_refuse(line, x, line_number, "a Moving AI map has . G S @ O T W",
                                    error);
        }
        row[x] = wall ? TILE_WALL : TILE_EMPTY;
    }
    return true;
}

bool moving_ai_read_map(Bytes text, Level *level, Error *error) {
    int line_number = 0;
    if (!read_header(&text, &line_number, level, error)) {
        return false;
    }
    int64_t width;
    int64_t rows;
    text_grid_measure(text, &width, &rows);
    if (rows != level->height) {
        return FAIL(error, "there are %d rows of tiles, but the height is %d", (int)rows,
                    level->height);
    }
    Bytes line;
    for (int y = 0; y < level->height && text_next_line(&text, &line); y++) {
        if (!read_octile_row(text_trim(line), ++line_number, &level->tiles[y * level->width],
                             level->width, error)) {
            return false;
        }
    }
    return true;
}

// Read from the end of the row, because the map's name may hold spaces.
static bool read_query(const LineWords *words, int least_words, PathQuery *query) {
    double numbers[NUMBERS_A_QUERY];
    for (int i = 0; i < NUMBERS_A_QUERY; i++) {
        if (words->count < least_words ||
            !options_read_number(words->at[words->count - NUMBERS_A_QUERY + i], -1e9, 1e9,
                                 &numbers[i]) ||
            (i + 1 < NUMBERS_A_QUERY && numbers[i] != floor(numbers[i]))) {
            return false;
        }
    }
    *query =
        (PathQuery){(int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3], numbers[4]};
    return true;
}

bool moving_ai_read_queries(Bytes text, PathQuery **queries, int *count, Error *error) {
    text = text_skip_bom(text);
    bool versioned = false;
    LineWords words;
    Bytes line;
    for (int number = 1; text_next_line(&text, &line); number++) {
        split(line, &words);
        double version;
        if (*count == 0 && starts_with(&words, "version", 2)) {
            versioned = true;
            if (!options_read_number(words.at[1], 1, 1, &version)) {
                return FAIL(error, "line %d: version %s is not supported, only 1", number,
                            words.at[1]);
            }
        } else if (words.count > 0 &&
                   !read_query(&words, versioned ? 9 : 7, APPEND(*queries, *count))) {
            return FAIL(error,
                        "line %d: expected bucket, map, %sstart x and y, goal x and y, length",
                        number, versioned ? "width, height, " : "");
        }
    }
    return true;
}
