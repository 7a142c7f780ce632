// Stands in for alloc_is_possible in tests that bake thousands of maps. AddressSanitizer would
// paint the 48 MiB that each asks about, which takes longer than the test. e2e/memory tests the
// real one.
#include <stdbool.h>
#include <stddef.h>

bool __wrap_alloc_is_possible(size_t bytes) { // NOLINT(bugprone-reserved-identifier)
    (void)bytes;
    return true;
}
