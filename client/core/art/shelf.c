#include "client/core/art/shelf.h"

static void add_slots(Shelf *shelf, const ArtFile *files, int count) {
    for (int i = 0; i < count; i++) {
        APPEND(shelf->slots, shelf->count)->file = files[i];
    }
    shelf->in_state[SLOT_UNSOUGHT] += count;
}

void shelf_choose(Shelf *shelf, const ArtFile *list) {
    if (shelf->count > 0
            ? list->size > 0 && digest_equal(&shelf->slots[0].file.digest, &list->digest)
            : list->size == 0) {
        return;
    }
    shelf_free(shelf);
    add_slots(shelf, &(ArtFile){list->digest, list->size, .kind = ART_LIST}, list->size > 0);
}

void shelf_free(Shelf *shelf) {
    for (int i = 0; i < shelf->count; i++) {
        ArtSlot *slot = &shelf->slots[i];
        if (slot->asset) {
            asset_free(slot->asset);
        }
        free(slot->asset);
        buffer_free(&slot->arrived);
    }
    free(shelf->slots);
    *shelf = (Shelf){.serial = shelf->serial + 1};
}

void shelf_set_state(Shelf *shelf, int slot, SlotState state) {
    shelf->in_state[shelf->slots[slot].state]--;
    shelf->in_state[state]++;
    shelf->slots[slot].state = state;
}

void shelf_fill(Shelf *shelf, int slot, Asset *asset) {
    shelf_set_state(shelf, slot, SLOT_READY);
    buffer_free(&shelf->slots[slot].arrived);
    shelf->slots[slot].asset = asset;
    add_slots(shelf, asset->list.files, asset->list.file_count);
}
