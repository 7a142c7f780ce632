// Windows cannot sort, so everything there goes through ENet.
#include "common/net/sorter.h"

bool sorter_open(uintptr_t first, uintptr_t *sockets, int count) {
    (void)first, (void)sockets, (void)count;
    return false;
}

int sorter_receive(uintptr_t socket, Sorted batch[MOST_SORTED_AT_ONCE]) {
    (void)socket, (void)batch;
    return 0;
}
