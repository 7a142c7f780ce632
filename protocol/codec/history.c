#include "protocol/codec/history.h"

#include "common/os/pages.h"

#include <string.h>

void history_reset(History *history) {
    history->count = 0;
    size_t size = sizeof(ViewEntity) * MAX_VIEW_ENTITIES * (SNAPSHOT_HISTORY + 1);
    ViewEntity *entities = (ViewEntity *)buffer_reserve(&history->storage, size);
    pages_shed(entities, size); // or a seat would keep the most that any player has needed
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

const View *history_newest(const History *history) {
    return history->count > 0 ? &history->views[history->count - 1] : NULL;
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

void history_keep_draft(History *history) {
    if (++history->count > SNAPSHOT_HISTORY) {
        drop_oldest(history);
    }
}
