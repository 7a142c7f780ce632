#include "tests/fuzz/map_reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] == '<') {
        fuzz_map(data, size);
    }
    return 0;
}
