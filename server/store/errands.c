#include "server/store/errands.h"

void errands_free(Errands *errands) {
    for (int i = 0; i < errands->knock_count; i++) {
        inventory_free(&errands->knocks[i].player.inventory);
        notes_free(&errands->knocks[i].player.notes);
    }
    saved_free(&errands->afresh);
    FREE_ALL(errands->releases, errands->given_up, errands->knocks, errands->wishes, errands->told,
             errands->heard, errands->maps, errands->servers);
    *errands = (Errands){0};
}
