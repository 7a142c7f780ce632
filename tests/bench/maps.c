// Reading maps.
#include "server/formats/map/map_file.h"
#include "tests/bench/bench.h"
#include "tests/support/stage.h"

// One layer, with a wall on about one tile in seven.
static Buffer tiled_map(int side, bool json) {
    char head[256];
    snprintf(head, sizeof head,
             json ? "{\"width\":%d,\"height\":%d,\"tilewidth\":8,\"tileheight\":8,\"layers\":[{"
                    "\"name\":\"solid\",\"data\":["
                  : "<map width='%d' height='%d' tilewidth='8' tileheight='8'><layer "
                    "name='solid'><data encoding='csv'>",
             side, side);
    const char *tail = json ? "0]}]}" : "0</data></layer></map>";
    Buffer text = {0};
    Rng rng = {1};
    buffer_append(&text, head, strlen(head));
    for (int i = 1; i < side * side; i++) {
        buffer_append(&text, rng_below(&rng, 7) ? "0," : "1,", 2);
    }
    buffer_append(&text, tail, strlen(tail));
    return text;
}

// Nanoseconds a tile, to load a map or to refuse one that lacks its last few bytes.
static double cost_of_loading(int side, bool json, bool cut) {
    Buffer text = tiled_map(side, json);
    text.size -= cut ? 4 : 0;
    int rounds = 2 * 2048 * 2048 / side / side;
    Micros start = clock_cpu();
    for (int i = 0; i < rounds; i++) {
        Level level;
        Error error;
        CHECK(map_read(buffer_bytes(&text), "bench", &level, &error) != cut, "%s",
              cut ? "it loaded" : error.text);
        level_free(&level);
    }
    buffer_free(&text);
    return 1000 * (double)(clock_cpu() - start) / rounds / side / side;
}

void bench_maps(Table *table) {
    for (int json = 0; json < 2; json++) {
        double large = cost_of_loading(2048, json, false);
        table_add(table,
                  json ? "a tile of JSON: 2048x2048 beside 256x256"
                       : "a tile of TMX: 2048x2048 beside 256x256",
                  large, cost_of_loading(256, json, false), "ns");
        table_add(table, "  refusing the larger for being cut short, beside loading it",
                  cost_of_loading(2048, json, true), large, "ns");
    }
}
