#include "protocol/codec/history.h"

#include "common/base/scalar.h"
#include "common/os/process.h"

#include <string.h>

enum {
    VIEW_BYTES = sizeof(ViewEntity) * MAX_VIEW_ENTITIES,
    ALL_BYTES = VIEW_BYTES * (SNAPSHOT_HISTORY + 1)
};

// Each view starts on a page, so that it can be shed whole.
void history_reset(History *history) {
    *history = (History){.storage = history->storage};
    uint8_t *block = buffer_reserve(&history->storage, ALL_BYTES + VIEW_BYTES);
    ViewEntity *entities = (ViewEntity *)(block + -(uintptr_t)block % VIEW_BYTES);
    pages_shed(entities, ALL_BYTES);
    for (int i = 0; i <= SNAPSHOT_HISTORY; i++) {
        history->views[i] = (View){.entities = entities + i * MAX_VIEW_ENTITIES};
    }
}

void history_free(History *history) {
    buffer_free(&history->storage);
    *history = (History){0};
}

const View *history_find(const History *history, Tick tick) {
    for (int i = 0; i < history->count; i++) {
        if (history->views[i].tick == tick) {
            return &history->views[i];
        }
    }
    return NULL;
}

static void drop_oldest(History *history) {
    View spare = history->views[0];
    history->count--;
    memmove(&history->views[0], &history->views[1], (size_t)history->count * sizeof spare);
    history->views[history->count] = spare;
}

void history_drop_before(History *history, Tick tick) {
    while (history->count > 0 && tick_is_after(tick, history->views[0].tick)) {
        drop_oldest(history);
    }
}

View *history_draft(History *history) {
    return &history->views[history->count];
}

// Otherwise one moment of lag would cost its memory for as long as the player stays.
static void shed_unneeded(History *history) {
    for (int i = history->needed + 1; i <= history->needed_before; i++) {
        pages_shed(history->views[i].entities, VIEW_BYTES);
    }
    history->needed_before = history->needed;
    history->needed = history->kept = 0;
}

void history_keep_draft(History *history) {
    if (++history->count > SNAPSHOT_HISTORY) {
        drop_oldest(history);
    }
    history->needed = int_max(history->needed, history->count);
    if (++history->kept == SNAPSHOT_HISTORY) {
        shed_unneeded(history);
    }
}
