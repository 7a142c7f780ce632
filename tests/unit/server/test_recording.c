// Both streams of a recording, whole, cut and altered.
#include "protocol/codec/effects.h"
#include "protocol/codec/recording.h"
#include "server/formats/map/arena.h"
#include "server/runner/verify.h"
#include "tests/support/rig.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    TICKS = 12 * TICKS_PER_SECOND
};

typedef struct Tape {
    char path[32];
    uint64_t hash;
    uint32_t checksums[TICKS + 1]; // of everything, by tick
    int shots, kills;
} Tape;

static void record(Tape *tape) {
    *tape = (Tape){.path = "/tmp/sortie-test-XXXXXX"};
    close(mkstemp(tape->path));
    Rig *rig = rig_open(arena_build(), (HostDesc){.seed = 5, .record_path = tape->path}, 1);
    Client *client = rig_connect(rig, 1, (Hello){PROTOCOL_VERSION, "a"}, address_loopback(1));
    for (int tick = 1, count; tick <= TICKS; tick++) {
        if (tick == 100) {
            rig_send(client, (Message){MESSAGE_ORDER, .order = {ORDER_MOVE, {31.3f, 9.7f}}});
        }
        rig_step(rig);
        tape->checksums[tick] = view_checksum(&rig->viewer.everything);
        for (const Event *event = sim_events(rig_sim(rig), &count); count-- > 0; event++) {
            tape->shots += event->type == EVENT_SHOT;
            tape->kills += event->type == EVENT_KILLED;
        }
    }
    tape->hash = world_hash(host_world(rig->host));
    rig_close(rig);
}

// Plays the second stream with no simulation. Returns the last tick.
static int play_back(const Tape *tape, int *shots, int *kills) {
    ViewEntity entities[2][32];
    View views[2] = {{.entities = entities[0]}, {.entities = entities[1]}};
    RecordingReader reader;
    Message message;
    Error error;
    assert_true(recording_open(&reader, tape->path, STREAM_EFFECTS, &error));
    int tick = 0;
    for (Next next; (next = recording_next(&reader, &message, &error)) != NEXT_END;) {
        CHECK(next == NEXT_FOUND, "%s", error.text);
        *kills += message.type == MESSAGE_EVENT && message.event.type == EVENT_KILLED;
        if (message.type == MESSAGE_SNAPSHOT) {
            const Snapshot *snapshot = &message.snapshot;
            assert_int_equal(snapshot->baseline_age, tick++ % 150 != 0);
            assert_true(delta_read(snapshot, snapshot->baseline_age ? &views[(tick + 1) % 2] : NULL,
                                   &views[tick % 2], 32, &error));
            assert_int_equal(view_checksum(&views[tick % 2]), tape->checksums[tick]);
            Event effect;
            for (Ints effects = snapshot->effects;
                 effect_read(&effects, snapshot->tick, &effect);) {
                *shots += effect.type == EVENT_SHOT;
            }
        }
    }
    recording_reader_close(&reader);
    return tick;
}

TEST(both_streams_give_back_the_run) {
    Tape tape;
    record(&tape);
    Verification result;
    Error error;
    assert_int_equal(verify_recording(tape.path, &result, &error), VERDICT_SAME);
    assert_true(result.ticks == TICKS && result.hash == tape.hash && !result.was_cut);
    int shots = 0;
    int kills = 0;
    assert_int_equal(play_back(&tape, &shots, &kills), TICKS);
    assert_true(kills > 0 && kills == tape.kills && shots == tape.shots);
    unlink(tape.path);
}

TEST(a_cut_recording_is_good_up_to_the_cut) {
    Tape tape;
    record(&tape);
    struct stat status;
    stat(tape.path, &status);
    int64_t ticks = TICKS;
    for (off_t size = status.st_size - 1; size > status.st_size / 4; size -= 331) {
        assert_int_equal(truncate(tape.path, size), 0);
        Verification result;
        Error error;
        assert_int_equal(verify_recording(tape.path, &result, &error), VERDICT_SAME);
        assert_in_range(result.ticks, ticks - 2 * TICKS_PER_SECOND, ticks);
        ticks = result.ticks;
        int ignored = 0;
        assert_in_range(play_back(&tape, &ignored, &ignored), ticks - TICKS_PER_SECOND, ticks);
    }
    assert_true(ticks < TICKS / 2);
    unlink(tape.path);
}

TEST(damage_anywhere_is_noticed) {
    Tape tape;
    record(&tape);
    FILE *file = fopen(tape.path, "r+b");
    for (long at = 0; fseek(file, at, SEEK_SET) == 0 && fgetc(file) != EOF; at += 397) {
        for (int undo = 0; undo < 2; undo++) {
            fseek(file, at, SEEK_SET);
            int byte = fgetc(file);
            fseek(file, at, SEEK_SET);
            fputc(byte ^ 0x55, file);
            fflush(file);
            Verification result;
            Error error;
            CHECK(undo || verify_recording(tape.path, &result, &error) != VERDICT_SAME ||
                      result.was_cut,
                  "byte %ld", at);
        }
    }
    fclose(file);
    unlink(tape.path);
}

static VerifyResult verify_altered(const Tape *tape, MessageType which, Error *error) {
    char path[40];
    snprintf(path, sizeof path, "%s.altered", tape->path);
    RecordingReader reader;
    RecordingWriter writer;
    assert_true(recording_open(&reader, tape->path, STREAM_CAUSES, error) &&
                recording_create(&writer, path, error));
    for (Message message; recording_next(&reader, &message, error) == NEXT_FOUND;) {
        if (message.type == which && which == MESSAGE_VERSION) {
            message.version++;
        } else if (message.type == which) {
            message.input.order.vector.x += 1;
        }
        recording_add(&writer, STREAM_CAUSES, &message);
    }
    assert_true(recording_finish(&writer, error));
    recording_close(&writer);
    recording_reader_close(&reader);
    Verification result;
    VerifyResult verdict = verify_recording(path, &result, error);
    unlink(path);
    return verdict;
}

TEST(verify_names_the_first_tick_that_differs_or_the_other_version) {
    Tape tape;
    record(&tape);
    Error error;
    assert_int_equal(verify_altered(&tape, MESSAGE_INPUT + INPUT_ORDER, &error), VERDICT_DIFFERS);
    CHECK_TEXT_HAS(error.text, "tick 100 is the first");
    assert_int_equal(verify_altered(&tape, MESSAGE_VERSION, &error), VERDICT_OTHER_VERSION);
    CHECK_TEXT_HAS(error.text, "of the simulation");
    unlink(tape.path);
}

RUN_TESTS(CASE(damage_anywhere_is_noticed), CASE(both_streams_give_back_the_run),
          CASE(a_cut_recording_is_good_up_to_the_cut),
          CASE(verify_names_the_first_tick_that_differs_or_the_other_version))
