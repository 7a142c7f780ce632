// Text grids, and Moving AI maps and queries.
#include "server/formats/map/text_grid.h"
#include "server/formats/tiled/tiled.h"
#include "tests/fuzz/map_reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!tiled_is_likely((Bytes){data, size})) {
        fuzz_map(data, size);
    }
    PathQuery *queries = NULL;
    int count = 0;
    Error error;
    moving_ai_read_queries((Bytes){data, size}, &queries, &count, &error);
    free(queries);
    return 0;
}
