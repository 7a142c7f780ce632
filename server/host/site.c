#include "server/host/site.h"

Ints site_list_states(const Site *site, int *cursor, int32_t *numbers, int capacity) {
    Ints list = {.values = numbers};
    for (; *cursor < sim_level(site->sim)->object_count && list.count + 2 <= capacity; ++*cursor) {
        if (site->states[*cursor] != OBJECT_READY) {
            numbers[list.count++] = *cursor;
            numbers[list.count++] = site->states[*cursor];
        }
    }
    return list;
}
