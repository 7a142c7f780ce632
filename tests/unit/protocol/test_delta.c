#include "common/base/rng.h"
#include "protocol/codec/delta.h"
#include "protocol/codec/effects.h"
#include "protocol/codec/format1.h"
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
                             .kind = KIND_SOLDIER};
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

static uint8_t longest_waiting_first(const void *context, const ViewEntity *entity, int waited) {
    (void)context, (void)entity;
    return waited < 0 ? 200 : (uint8_t)int_min(255, 8 * waited);
}

static void assert_same_entity(ViewEntity got, ViewEntity wanted) {
    assert_int_equal(got.slot, wanted.slot);
    assert_int_equal(got.tick, wanted.tick);
#define X(type, name, ...) assert_int_equal(got.name, wanted.name);
    ENTITY_FIELDS(X)
#undef X
}

typedef struct Draft {
    Sketch sketch;
    Reference references[SLOTS];
    ViewEntity copies[SLOTS];
} Draft;

static void draft_of(Draft *draft, const View *view) {
    draft->sketch = (Sketch){view->tick, view->count, 0, draft->references, draft->copies};
    for (int i = 0; i < view->count; i++) {
        draft->references[i] = view->entities[i].slot;
    }
}

static int size_of(const Snapshot *snapshot) {
    return (int)(snapshot->changes.packed.size + snapshot->removed.size + snapshot->deferred.size);
}

TEST(the_reader_gets_what_the_writer_meant_within_any_budget) {
    Frame *wanted = frame_make();
    Draft *draft = ALLOC(Draft, 1);
    Keepsake *sent = NULL;
    Past past = {0};
    Frame *got[2] = {frame_make(), frame_make()};
    DeltaWriter writer = delta_writer_make(SLOTS);
    Reader *reader = reader_create(FROM_SERVER);
    Buffer packet = {0};
    Rng rng = {1};
    Tick tick = UINT32_MAX - 150;
    for (int i = 0; i < 400; i++, tick++) {
        fill(wanted, tick, &rng, i >= 350);
        past_add(&past, &wanted->view);
        DeltaRequest request = {&past, i ? &sent->sketch : NULL, 300 + rng_below(&rng, 800),
                                longest_waiting_first, .run = 1};
        Message message = {MESSAGE_SNAPSHOT, .snapshot.map_serial = 1};
        Error error;
        for (int player = 0; player < 2; player++) { // the second is sent what is remembered
            draft_of(draft, &wanted->view);
            delta_write(&writer, &request, &draft->sketch, &message.snapshot);
        }
        sent = sketch_keep(&draft->sketch, sent);
        Snapshot snapshot = message.snapshot;
        assert_true(size_of(&snapshot) <= request.budget);
        packet.size = 0;
        message_write(&message, &packet);
        CHECK(reader_packet(reader, buffer_bytes(&packet), &message, &error) &&
                  delta_read(&message.snapshot, i ? &got[(i + 1) % 2]->view : NULL,
                             &got[i % 2]->view, SLOTS, &error),
              "%s", error.text);
        assert_int_equal(got[i % 2]->view.count, sent->sketch.count);
        for (int j = 0; j < got[i % 2]->view.count; j++) {
            assert_same_entity(got[i % 2]->entities[j], sketch_entity(&sent->sketch, j, &past));
            assert_true(ticks_between(got[i % 2]->entities[j].tick, tick) < 60); // nobody starves
        }
        assert_true(i < 399 ||
                    (size_of(&snapshot) == 0 && snapshot.checksum == view_checksum(&wanted->view)));
    }
    delta_writer_free(&writer);
    reader_destroy(reader);
    buffer_free(&packet);
    past_free(&past);
    FREE_ALL(got[0], got[1], sent, draft, wanted);
}

TEST(the_past_has_every_entity_at_each_of_its_ticks) {
    Frame *frames = ALLOC(Frame, PAST_TICKS);
    Past past = {0};
    Rng rng = {1};
    for (Tick i = 0; i < 5 * PAST_TICKS; i++) {
        Frame *frame = &frames[i % PAST_TICKS];
        fill(frame, UINT32_MAX - 150 + i, &rng, i > 7 && i < 3 * PAST_TICKS ? i % 90 != 0 : false);
        past_add(&past, &frame->view);
        for (int check = 0; check < 100; check++) {
            const View *then = &frames[rng_below(&rng, int_min((int)i + 1, PAST_TICKS))].view;
            ViewEntity entity = then->entities[rng_below(&rng, then->count)];
            assert_same_entity(past_find(&past, entity.slot, then->tick), entity);
        }
    }
    past_free(&past);
    free(frames);
}

static int room_of(const Past *past) {
    int room = 0;
    for (int i = 0; i < PAST_TICKS; i++) {
        room += past->retired[i].capacity;
    }
    return room;
}

TEST(the_past_has_about_the_room_that_the_last_ticks_need) {
    Frame *frame = frame_make();
    Past past = {0};
    Rng rng = {1};
    Tick tick = 0;
    for (int movers = SLOTS; movers > SLOTS / 30; movers /= 3) {
        for (int i = 0; i <= PAST_TICKS; i++) {
            fill(frame, tick++, &rng, true);
            for (int mover = 0; mover < movers; mover++) {
                frame->entities[mover].y = (int32_t)tick;
            }
            past_add(&past, &frame->view);
        }
        assert_in_range(room_of(&past), movers * PAST_TICKS, (2 * movers + 16) * PAST_TICKS);
    }
    past_free(&past);
    free(frame);
}

TEST(what_stands_still_adds_nothing_to_the_past) {
    Frame *frame = frame_make();
    Past past = {0};
    for (Tick tick = 0; tick < 2 * PAST_TICKS; tick++) {
        fill(frame, tick, NULL, true);
        past_add(&past, &frame->view);
    }
    assert_int_equal(room_of(&past), 0);
    past_free(&past);
    free(frame);
}

// As the host does it: the past has only what is public, and the rest is in a copy.
static void publish(Past *past, Draft *draft, ViewEntity entity) {
    ViewEntity shared = entity;
#define X(type, name, largest, privacy) shared.name = (privacy) == PUBLIC ? entity.name : 0;
    ENTITY_FIELDS(X)
#undef X
    past_add(past, &(View){entity.tick, 1, &shared});
    draft_of(draft, &(View){entity.tick, 1, &shared});
    if (memcmp(&shared, &entity, sizeof entity) != 0) {
        sketch_put_copy(&draft->sketch, 0, &entity);
    }
}

// Sends one player an entity as it is at two ticks, and checks that the second arrives as it is.
static void check_step_arrives(DeltaWriter *writer, uint32_t run, ViewEntity before,
                               ViewEntity after) {
    View baseline = {before.tick, 1, &before};
    Message message = {.type = MESSAGE_SNAPSHOT};
    Past past = {0};
    Draft *drafts = ALLOC(Draft, 2);
    publish(&past, &drafts[0], before);
    publish(&past, &drafts[1], after);
    delta_write(writer, &(DeltaRequest){&past, &drafts[0].sketch, INT32_MAX, .run = run},
                &drafts[1].sketch, &message.snapshot);
    past_free(&past);
    free(drafts);
    Buffer packet = {0};
    Reader *reader = reader_create(FROM_SERVER);
    ViewEntity got;
    Error error;
    message_write(&message, &packet);
    CHECK(reader_packet(reader, buffer_bytes(&packet), &message, &error) &&
              delta_read(&message.snapshot, &baseline, &(View){.entities = &got}, 1, &error),
          "%s", error.text);
    assert_same_entity(got, after);
    reader_destroy(reader);
    buffer_free(&packet);
}

static ViewEntity walker(uint32_t slot, Tick tick, int32_t x) {
    return (ViewEntity){slot, tick, x, .kind = KIND_SOLDIER};
}

// `own` is what its player sees of walker(1, 1, 10) and walker(1, 2, 20). A stranger goes before
// and after.
static void check_nothing_leaks(ViewEntity own_before, ViewEntity own_after) {
    DeltaWriter writer = delta_writer_make(1);
    for (int round = 0; round < 2; round++) {
        check_step_arrives(&writer, 1, own_before, own_after);
        check_step_arrives(&writer, 1, walker(1, 1, 10), walker(1, 2, 20));
    }
    delta_writer_free(&writer);
}

TEST(no_private_field_reaches_another_player) {
    int private_fields = 0;
#define X(type, name, largest, privacy)                \
    if ((privacy) == PRIVATE) {                        \
        ViewEntity before = walker(1, 1, 10);          \
        ViewEntity after = walker(1, 2, 20);           \
        before.name = after.name = 1;                  \
        check_nothing_leaks(before, walker(1, 2, 20)); \
        check_nothing_leaks(walker(1, 1, 10), after);  \
        private_fields++;                              \
    }
    ENTITY_FIELDS(X)
#undef X
    assert_true(private_fields >= 2);
}

// Numbers that are a power of two apart are the likeliest to share a place in the writer's memory.
TEST(one_writer_keeps_runs_slots_and_ticks_apart) {
    DeltaWriter writer = delta_writer_make(1);
    for (int bit = 0; bit < 31; bit++) {
        uint32_t far = 1u << bit;
        uint32_t slot = 1 + far % (MAX_ENTITY_SLOT + 1);
        const struct {
            uint32_t run;
            ViewEntity before, after;
        } others[] = {
            {1 + far, walker(1, 1, 10), walker(1, 2, 30)},
            {1, walker(slot, 1, 10), walker(slot, 2, slot == 1 ? 20 : 30)},
            {1, walker(1, 0 - (Tick)bit * 2, 5), walker(1, 2, 20)},
            {1, walker(1, 1 + far, 20), walker(1, 2 + far, 70)},
            {0, walker(1, 1, 10), walker(1, 2, 40 + bit)},
        };
        for (int i = 0; i < COUNT_OF(others); i++) {
            check_step_arrives(&writer, 1, walker(1, 1, 10), walker(1, 2, 20));
            check_step_arrives(&writer, others[i].run, others[i].before, others[i].after);
        }
    }
    delta_writer_free(&writer);
}

TEST(the_longest_change_arrives_whole_twice) {
    DeltaWriter writer = delta_writer_make(1);
    ViewEntity most = {MAX_ENTITY_SLOT, 2};
#define X(type, name, largest, privacy) most.name = (privacy) == PUBLIC ? (largest) : 0;
    ENTITY_FIELDS(X)
#undef X
    for (int player = 0; player < 2; player++) {
        check_step_arrives(&writer, 1, (ViewEntity){MAX_ENTITY_SLOT, 1}, most);
    }
    delta_writer_free(&writer);
}

static bool read_changes(Ints changes, uint32_t checksum, Error *error) {
    ViewEntity entities[2];
    return delta_read(&(Snapshot){.checksum = checksum, .changes = changes}, NULL,
                      &(View){.entities = entities}, 2, error);
}

#define INTS(...) \
    ((Ints){(const int32_t[]){__VA_ARGS__}, .count = COUNT_OF(((const int32_t[]){__VA_ARGS__}))})

TEST(nonsense_is_refused) {
    Error error;
    uint32_t checksum =
        view_checksum(&(View){0, 2, (ViewEntity[]){{3, .x = 64}, {4, .facing = 255}}});
    assert_true(read_changes(INTS(3, 1, 64, 1, 4, -1), checksum, &error));
    assert_false(read_changes(INTS(3, 1 | 1 << 20, 64, 7, 1, 4, -1), checksum, &error));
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

TEST(the_checksum_covers_every_field) {
#define X(type, name, ...)                                              \
    assert_int_not_equal(view_entity_hash(&(ViewEntity){1, .name = 1}), \
                         view_entity_hash(&(ViewEntity){1}));
    ENTITY_FIELDS(X)
#undef X
}

TEST(a_hit_of_format_1_keeps_its_damage_and_its_gear) {
    Ints list = INTS(6, EVENT_HIT, 2, 1, 9, 2, 130, 8, EVENT_HIT, 0, 1, 9, 1, 40, 1, 5);
    Event event;
    assert_true(format1_read_effect(&list, 1, &event));
    assert_true(event.tick == UINT32_MAX && event.on == 9 && event.amount == 130 &&
                event.gear == USUAL_FENCER);
    assert_true(format1_read_effect(&list, 1, &event) && event.amount == 40 && event.gear == 5);
    assert_false(format1_read_effect(&list, 1, &event));
}

RUN_TESTS(CASE(the_checksum_covers_every_field),
          CASE(a_hit_of_format_1_keeps_its_damage_and_its_gear),
          CASE(numbers_packed_ahead_are_what_the_library_would_write),
          CASE(the_reader_gets_what_the_writer_meant_within_any_budget),
          CASE(the_past_has_every_entity_at_each_of_its_ticks),
          CASE(the_past_has_about_the_room_that_the_last_ticks_need),
          CASE(what_stands_still_adds_nothing_to_the_past),
          CASE(no_private_field_reaches_another_player),
          CASE(one_writer_keeps_runs_slots_and_ticks_apart),
          CASE(the_longest_change_arrives_whole_twice), CASE(nonsense_is_refused))
