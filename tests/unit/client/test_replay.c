// The checked-in recording of format version 1, which every later release must play.
#include "client/core/replay.h"
#include "common/base/hash.h"
#include "common/base/rng.h"
#include "common/os/file.h"
#include "server/formats/verify.h"
#include "tests/support/check.h"

#include <unistd.h>

#define GOLDEN TESTS_DIR "/golden/recording-1.rec"

typedef struct Seen {
    int maps, events[EVENT_TYPE_COUNT];
} Seen;

static void on_map(void *context) {
    ((Seen *)context)->maps++;
}

static void on_view(void *context) {
    (void)context;
}

static void on_event(void *context, const Event *event) {
    ((Seen *)context)->events[event->type]++;
}

static uint64_t picture_of(const Session *session) {
    uint64_t hash =
        hash_word(hash_text(HASH_START, session->level.name), view_checksum(&session->mirror.view));
    for (int i = 0; i < session->level.object_count; i++) {
        hash = hash_word(hash, status_of_object(&session->status, i));
    }
    return hash;
}

TEST(it_plays_whole_and_seeking_either_way_gives_the_same_picture) {
    Seen seen = {0};
    Session session;
    Error error;
    Replay *replay =
        replay_open(GOLDEN, &session, (SessionListener){&seen, on_map, on_view, on_event}, &error);
    CHECK(replay, "%s", error.text);
    int length = replay_length(replay);
    uint64_t *pictures = ALLOC(uint64_t, length + 1);
    for (int tick = 0; tick <= length; tick++, replay_step(replay)) {
        pictures[tick] = picture_of(&session);
    }

    assert_string_equal(session.level.name, "village");
    assert_true(seen.events[EVENT_GAINED] == 1 && seen.events[EVENT_TRAVELLED] == 1);
    assert_true(length == 745 && seen.maps == 2 && seen.events[EVENT_SHOT] == 200 &&
                seen.events[EVENT_KILLED] == 7);
    assert_true(pictures[length] == UINT64_C(0xc7e6ebedbbcc079b));
    Rng rng = {1};
    for (int round = 0; round < 100; round++) {
        int tick = rng_below(&rng, length + 1);
        replay_seek(replay, tick);
        CHECK(picture_of(&session) == pictures[tick], "tick %d", tick);
    }
    free(pictures);
    replay_close(replay);
    session_free(&session);
}

TEST(one_that_is_cut_short_plays_up_to_there) {
    Buffer bytes = {0};
    Error error;
    assert_true(file_read(GOLDEN, MAX_FILE_BYTES, &bytes, &error));
    char path[] = "/tmp/sortie-test-XXXXXX";
    close(mkstemp(path));
    int longest = 0;
    for (size_t size = 0; size < bytes.size; size += 1499) {
        assert_true(file_replace(path, (Bytes){bytes.bytes, size}, &error));
        Seen seen = {0};
        Session session;
        Replay *replay = replay_open(path, &session,
                                     (SessionListener){&seen, on_map, on_view, on_event}, &error);
        assert_true(replay ? replay_length(replay) >= longest : longest == 0);
        if (replay) {
            replay_seek(replay, longest = replay_length(replay));
        }
        replay_close(replay);
        session_free(&session);
    }
    assert_true(longest > 500);
    unlink(path);
    buffer_free(&bytes);
}

TEST(it_verifies_unless_the_simulation_has_a_new_version) {
    Verification result;
    Error error = {0};
    CHECK(verify_recording(GOLDEN, &result, &error) ==
              (SIM_VERSION == 1 ? VERDICT_SAME : VERDICT_OTHER_VERSION),
          "%s", error.text);
}

RUN_TESTS(CASE(it_verifies_unless_the_simulation_has_a_new_version),
          CASE(it_plays_whole_and_seeking_either_way_gives_the_same_picture),
          CASE(one_that_is_cut_short_plays_up_to_there))
