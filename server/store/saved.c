#include "server/store/saved.h"

SavedPlayer *saved_find(const Saved *saved, uint32_t account) {
    int low = 0;
    for (int high = saved->player_count; low < high;) {
        int middle = (low + high) / 2;
        low = saved->players[middle].account < account ? middle + 1 : low;
        high = saved->players[middle].account < account ? high : middle;
    }
    bool found = low < saved->player_count && saved->players[low].account == account;
    return found ? &saved->players[low] : NULL;
}

void saved_free(Saved *saved) {
    for (int i = 0; i < saved->player_count; i++) {
        inventory_free(&saved->players[i].inventory);
        notes_free(&saved->players[i].notes);
    }
    notes_free(&saved->notes);
    free(saved->players);
    flags_free(&saved->flags);
    buffer_free(&saved->bans);
    *saved = (Saved){0};
}
