// Recordings that the releases made, which every later one must play.
#include "client/core/replay.h"
#include "common/base/hash.h"
#include "common/base/rng.h"
#include "common/os/file.h"
#include "protocol/codec/recording.h"
#include "server/runner/verify.h"
#include "tests/support/check.h"

#include <unistd.h>

#define GOLDEN TESTS_DIR "/golden/recording-1.rec"

typedef struct Seen {
    int maps, events[EVENT_TYPE_COUNT];
    uint64_t hash; // of the events
} Seen;

static void on_map(void *context) {
    ((Seen *)context)->maps++;
}

static void on_view(void *context) {
    (void)context;
}

static void on_event(void *context, const Event *event) {
    Seen *seen = context;
    seen->events[event->type]++;
    uint64_t hash = hash_word(
        hash_word(hash_word(seen->hash + event->type, event->on), event->amount), event->gear);
    seen->hash = hash_text(hash_vec2(hash, event->at), event->subject ? event->subject : "");
}

static uint64_t picture_of(const Session *session) {
    uint64_t hash = hash_text(HASH_START, session->level.name);
    for (int i = 0; i < session->mirror.view.count; i++) {
        const ViewEntity *entity = &session->mirror.view.entities[i];
        hash = hash_int(hash_vec2(hash, view_entity_position(entity)), entity->hp);
        hash = hash_int(hash_int(hash, entity->facing), entity->kind);
        hash = hash_text(hash, armoury_unit(session_armoury(session), entity->sort)->name);
    }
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

// The hashes are of what release 0.2 showed.
TEST(each_shows_what_it_showed_and_says_that_another_version_made_it) {
    static const struct {
        const char *path;
        uint64_t pictures, events;
    } CASES[] = {
        {GOLDEN, 0x41e5fbca0eae6600, 0xc6e6ade4e9012997},
        {TESTS_DIR "/golden/recording-1-door.rec", 0xbb50633d6d4a1b05, 0x2991bc02e3e4828e},
        {TESTS_DIR "/golden/recording-1-art.rec", 0xdbca14acb1b3d28b, 0xb13b453373f0c89a},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Seen seen = {0};
        Session session;
        Error error;
        Replay *replay = replay_open(CASES[i].path, &session,
                                     (SessionListener){&seen, on_map, on_view, on_event}, &error);
        CHECK(replay, "%s", error.text);
        uint64_t pictures = 0;
        for (int tick = 0; tick <= replay_length(replay); tick++, replay_step(replay)) {
            pictures += picture_of(&session);
        }
        CHECK(pictures == CASES[i].pictures && seen.hash == CASES[i].events, "%s", CASES[i].path);
        for (int n = 0; n < session.level.object_count; n++) { // release 0.1 had no doors
            const LevelObject *object = &session.level.objects[n];
            assert_true(strcmp(object->type, "door") != 0 ||
                        tile_is_floor(tilemap_at(&session.walls, object->at)));
        }
        replay_close(replay);
        session_free(&session);
        assert_int_equal(verify_recording(CASES[i].path, &(Verification){0}, &error),
                         VERDICT_OTHER_VERSION);
    }
}

TEST(the_art_of_format_1_is_found_in_its_enclosures) {
    RecordingReader reader;
    Error error;
    assert_true(
        recording_open(&reader, TESTS_DIR "/golden/recording-1-art.rec", STREAM_ART, &error));
    int images = 0;
    for (Message message; recording_next(&reader, &message, &error) == NEXT_FOUND;) {
        images += message.type == MESSAGE_ART_CONTENTS &&
                  memcmp(message.art_contents.contents.data, "\x89PNG", 4) == 0;
    }
    assert_int_equal(images, 1);
    recording_reader_close(&reader);
}

RUN_TESTS(CASE(each_shows_what_it_showed_and_says_that_another_version_made_it),
          CASE(the_art_of_format_1_is_found_in_its_enclosures),
          CASE(it_plays_whole_and_seeking_either_way_gives_the_same_picture),
          CASE(one_that_is_cut_short_plays_up_to_there))
