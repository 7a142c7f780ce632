// No library that is used on Windows writes to standard error unasked.
#include "common/os/hush.h"

int hush_begin(void) {
    return -1;
}

void hush_end(int kept) {
    (void)kept;
}
