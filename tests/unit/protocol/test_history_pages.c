#include "common/base/base.h"
#include "common/os/process.h"
#include "protocol/codec/history.h"
#include "tests/support/check.h"

#include <sys/mman.h>
#include <unistd.h>

static int resident_pages_within(const uint8_t *block, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    int count = 0;
    for (size_t at = -(uintptr_t)block % page; at + page <= size; at += page) {
        unsigned char state;
        assert_int_equal(mincore((void *)(block + at), page, &state), 0);
        count += state & 1;
    }
    return count;
}

TEST(shedding_pages_spares_the_bytes_around_them) {
    const size_t size = 2 * LARGE_BLOCK_BYTES;
    uint8_t *block = memset(ALLOC(uint8_t, size), 0xff, size);
    for (size_t edge = size / 2; edge >= 1; edge /= 2) {
        pages_shed(block + edge, size - 2 * edge);
        assert_true(block[edge - 1] == 0xff && block[size - edge] == 0xff);
    }
    assert_int_equal(block[size / 2], 0);
    free(block);
}

// Adds views, of which the client has acknowledged all but the last `lag`.
static Tick play(History *history, Tick tick, int views, Tick lag) {
    for (int i = 0; i < views; i++) {
        View *draft = history_draft(history);
        *draft = (View){++tick, 1, draft->entities};
        draft->entities[0].slot = tick;
        history_keep_draft(history);
        history_drop_before(history, tick - lag);
        for (const View *view = history->views; view < history->views + history->count; view++) {
            assert_int_equal(view->entities[0].slot, view->tick);
        }
    }
    return tick;
}

static int resident_views(const History *history) {
    int count = 0;
    for (const View *view = history->views; view <= history->views + SNAPSHOT_HISTORY; view++) {
        count += resident_pages_within((const uint8_t *)view->entities,
                                       MAX_VIEW_ENTITIES * sizeof(ViewEntity)) > 0;
    }
    return count;
}

TEST(a_history_gives_back_what_it_needed_during_lag) {
    History history = {0};
    history_reset(&history);
    Tick tick = 1000;
    for (int round = 0; round < 5; round++) {
        tick = play(&history, tick, SNAPSHOT_HISTORY + 7, 2 * SNAPSHOT_HISTORY);
        assert_true(resident_views(&history) >= SNAPSHOT_HISTORY);
        tick = play(&history, tick, 2 * SNAPSHOT_HISTORY + 1, 1);
        assert_in_range(resident_views(&history), 2, 4);
    }
    history_reset(&history);
    assert_int_equal(resident_views(&history), 0);
    history_free(&history);
}

RUN_TESTS(CASE(a_history_gives_back_what_it_needed_during_lag),

          CASE(shedding_pages_spares_the_bytes_around_them))
