#include "server/script/backlog.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

enum {
    MOST_WAITING = 32768,
    MOST_STEPS_BEHIND = 600 * 1000 * 1000, // twenty seconds' worth
};

void backlog_free(Backlog *backlog) {
    while (backlog_oldest(backlog)) {
        backlog_drop_oldest(backlog);
    }
    free(backlog->all);
}

void backlog_add(Backlog *backlog, Happening happening) {
    if (backlog->end == backlog->capacity) {
        int count = backlog->end - backlog->first;
        if (count > 0) {
            memmove(backlog->all, backlog->all + backlog->first, (size_t)count * sizeof happening);
        }
        *backlog = (Backlog){backlog->all, 0, count, 2 * count + 64, backlog->spent};
        RESIZE(backlog->all, count, backlog->capacity);
    }
    happening.since = backlog->spent;
    backlog->all[backlog->end++] = happening;
}

Happening *backlog_oldest(const Backlog *backlog) {
    return backlog->first < backlog->end ? &backlog->all[backlog->first] : NULL;
}

void backlog_drop_oldest(Backlog *backlog) {
    json_decref(backlog->all[backlog->first++].details);
}

bool backlog_is_hopeless(const Backlog *backlog) {
    const Happening *oldest = backlog_oldest(backlog);
    return oldest && (backlog->end - backlog->first > MOST_WAITING ||
                      backlog->spent - oldest->since > MOST_STEPS_BEHIND);
}
