#include "common/base/rng.h"
#include "protocol/codec/delta.h"
#include "protocol/codec/effects.h"
#include "protocol/codec/packed.h"
#include "tests/support/check.h"

enum {
    SLOTS = 600
};

typedef struct Frame {
    View view;
    ViewEntity entities[SLOTS];
} Frame;

static Frame *frame_make(void) {
    Frame *frame = ALLOC(Frame, 1);
    frame->view.entities = frame->entities;
    return frame;
}

// Slots are far apart, and come and go; everyone moves unless it is `calm`.
static void fill(Frame *frame, Tick tick, Rng *rng, bool calm) {
    frame->view = (View){tick, 0, frame->entities};
    for (uint32_t i = 0; i < SLOTS; i++) {
        ViewEntity entity = {.slot = 1 + i * i,
                             .tick = tick,
                             .x = (int32_t)i * 100,
                             .y = 5,
                             .hp = 100,
                             .kind = KIND_RIFLE};
        if (!calm) {
            entity.x += rng_below(rng, 300);
            entity.facing = (uint8_t)rng_below(rng, 256);
            entity.generation = (uint16_t)(rng_below(rng, 50) ? 0 : MAX_GENERATION);
        }
        if (calm || (i + tick / 40) % 20) {
            frame->entities[frame->view.count++] = entity;
        }
    }
}

static uint8_t longest_waiting_first(const void *now, const ViewEntity *entity,
                                     const ViewEntity *known) {
    (void)entity;
    return known ? (uint8_t)int_min(255, 8 * ticks_between(known->tick, *(const Tick *)now)) : 200;
}

static int size_of(const Snapshot *snapshot) {
    return (int)(snapshot->changes.packed.size + snapshot->removed.size + snapshot->deferred.size);
}

TEST(the_reader_gets_what_the_writer_meant_within_any_budget) {
    Frame *wanted = frame_make();
    Frame *sent[2] = {frame_make(), frame_make()};
    Frame *got[2] = {frame_make(), frame_make()};
    DeltaWriter writer = delta_writer_make(SLOTS);
    DeltaMemory memory = delta_memory_make(SLOTS * SLOTS);
    Reader *reader = reader_create(FROM_SERVER);
    Buffer packet = {0};
    Rng rng = {1};
    Tick tick = UINT32_MAX - 150;
    for (int i = 0; i < 400; i++, tick++) {
        fill(wanted, tick, &rng, i >= 350);
        DeltaRequest request = {i ? &sent[(i + 1) % 2]->view : NULL, 300 + rng_below(&rng, 800),
                                longest_waiting_first, &tick, &memory};
        Message message = {MESSAGE_SNAPSHOT, .snapshot.map_serial = 1};
        Error error;
        for (int player = 0; player < 2; player++) { // the second is sent what is remembered
            *sent[i % 2] = *wanted;
            sent[i % 2]->view.entities = sent[i % 2]->entities;
            delta_write(&writer, &request, &sent[i % 2]->view, &message.snapshot);
        }
        Snapshot snapshot = message.snapshot;
        assert_true(size_of(&snapshot) <= request.budget);
        packet.size = 0;
        message_write(&message, &packet);
        CHECK(reader_packet(reader, buffer_bytes(&packet), &message, &error) == READ_OK &&
                  delta_read(&message.snapshot, i ? &got[(i + 1) % 2]->view : NULL,
                             &got[i % 2]->view, SLOTS, &error),
              "%s", error.text);
        assert_int_equal(got[i % 2]->view.count, sent[i % 2]->view.count);
        for (int j = 0; j < got[i % 2]->view.count; j++) {
            assert_int_equal(got[i % 2]->entities[j].tick, sent[i % 2]->entities[j].tick);
            assert_true(ticks_between(got[i % 2]->entities[j].tick, tick) < 60); // nobody starves
        }
        assert_true(i < 399 ||
                    (size_of(&snapshot) == 0 && snapshot.checksum == view_checksum(&wanted->view)));
    }
    delta_writer_free(&writer);
    delta_memory_free(&memory);
    reader_destroy(reader);
    buffer_free(&packet);
    for (int i = 0; i < 2; i++) {
        free(sent[i]);
        free(got[i]);
    }
    free(wanted);
}

static bool read_changes(Ints changes, uint32_t checksum, Error *error) {
    ViewEntity entities[2];
    return delta_read(&(Snapshot){.checksum = checksum, .changes = changes}, NULL,
                      &(View){.entities = entities}, 2, error);
}

#define INTS(...) \
    ((Ints){(const int32_t[]){__VA_ARGS__}, .count = COUNT_OF(((const int32_t[]){__VA_ARGS__}))})

TEST(a_newer_servers_fields_are_skipped_and_nonsense_is_refused) {
    Error error;
    uint32_t checksum =
        view_checksum(&(View){0, 2, (ViewEntity[]){{3, .x = 64}, {4, .facing = 255}}});
    assert_true(read_changes(INTS(3, 1 | 1 << 12 | 1 << 20, 64, 7, 7, 1, 4, -1), checksum, &error));
    assert_false(read_changes(INTS(3, 1, 65, 1, 4, -1), checksum, &error));
    CHECK_TEXT_HAS(error.text, "checksum");
    assert_false(read_changes(INTS(3, 3, 64), 0, &error));
    CHECK_TEXT_HAS(error.text, "cut short");
    assert_false(read_changes(INTS(3, 0, 0, 0), 0, &error));
    CHECK_TEXT_HAS(error.text, "out of order");
    assert_false(read_changes(INTS(3, 1, -5), 0, &error));
    CHECK_TEXT_HAS(error.text, "out of range");
    assert_false(read_changes(INTS(1, 0, 1, 0, 1, 0), 0, &error));
    CHECK_TEXT_HAS(error.text, "over 2 entities");
}

TEST(unknown_effects_and_extra_numbers_are_skipped) {
    Ints list = INTS(2, 77, 5, 7, EVENT_HIT, 2, 1, 9, KIND_BLADE, 130, 999, 9, EVENT_SHOT);
    Event event;
    assert_true(effect_read(&list, 1, &event));
    assert_true(event.tick == UINT32_MAX && event.on == 9 && event.amount == 130 &&
                event.weapon == KIND_BLADE);
    assert_false(effect_read(&list, 1, &event));
}

TEST(numbers_packed_ahead_are_what_the_library_would_write) {
    for (int i = 0; i < 32 * 6; i++) {
        int32_t value =
            (int32_t)((i & 1 ? 0 - (1u << i / 6) : 1u << i / 6) + (uint32_t)(i / 2 % 3) - 1);
        uint8_t ours[LONGEST_PACKED_INT];
        Buffer packet = {0};
        message_write(&(Message){MESSAGE_PLANS, .plans = INTS(value)}, &packet);
        Bytes theirs = bytes_after(buffer_bytes(&packet), 3);
        assert_int_equal(ints_pack(&value, 1, ours), theirs.size);
        assert_memory_equal(ours, theirs.data, theirs.size);
        memset(ours, 0, sizeof ours);
        assert_true(value < 0 || (packed_put_count((uint32_t)value, ours) == (int)theirs.size &&
                                  memcmp(ours, theirs.data, theirs.size) == 0));
        buffer_free(&packet);
    }
}

RUN_TESTS(CASE(numbers_packed_ahead_are_what_the_library_would_write),
          CASE(the_reader_gets_what_the_writer_meant_within_any_budget),
          CASE(a_newer_servers_fields_are_skipped_and_nonsense_is_refused),
          CASE(unknown_effects_and_extra_numbers_are_skipped))
