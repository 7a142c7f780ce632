// libsortie's clones and batches. tests/e2e/test_library.py uses it from outside.
#include "common/base/rng.h"
#include "common/os/folder.h"
#include "common/os/path.h"
#include "server/library/run.h"
#include "tests/support/check.h"

#define TASKS TESTS_DIR "/../server/python/sortie/tasks/"

enum {
    MOST_TICKS = 450,
    RUNS = 4,
    ROOM = 1 << 12, // for any array of a batch
};

static sortie_run *open_file(const char *path) {
    sortie_error error;
    sortie_run *run = sortie_open(path, &error);
    CHECK(run, "%s", error.text);
    return run;
}

static sortie_run *open_text(const char *text) {
    char *json = alloc_text(text);
    for (char *at = json; (at = strchr(at, '\'')); at++) {
        *at = '"';
    }
    sortie_error error;
    sortie_run *run = sortie_open_text(json, NULL, &error);
    free(json);
    CHECK(run, "%s", error.text);
    return run;
}

// One run is handed on from clone to clone, each of which outlives its original. So whatever a
// clone has failed to make its own is used after it is freed, or is freed twice.
static void check_relay(sortie_run *plain, sortie_run *relayed, int ticks_a_leg, const char *name) {
    for (int tick = 0; tick < MOST_TICKS && sortie_step(plain, 1) > 0; tick++) {
        if (tick % ticks_a_leg == 0) {
            sortie_run *clone = sortie_clone(relayed, NULL);
            CHECK(clone && sortie_hash(clone) == sortie_hash(relayed), "%s at %d", name, tick);
            sortie_step(relayed, 2);
            sortie_close(relayed);
            relayed = clone;
        }
        sortie_step(relayed, 1);
        CHECK(sortie_hash(plain) == sortie_hash(relayed), "%s at %d", name, tick);
        assert_string_equal(sortie_events(plain), sortie_events(relayed));
        if (tick % 50 == 0) {
            assert_string_equal(sortie_view(plain, 0, NULL), sortie_view(relayed, 0, NULL));
        }
    }
    assert_int_equal(sortie_get_status(plain).failed, sortie_get_status(relayed).failed);
    sortie_close(plain);
    sortie_close(relayed);
}

static bool is_copied(const sortie_run *run) {
    sortie_run *beside = run_open_beside(run);
    bool is = sandbox_become(&beside->lockstep.sandbox, &run->lockstep.sandbox);
    sortie_close(beside);
    return is;
}

TEST(a_clone_of_any_scenario_has_its_originals_future) {
    const char *folders[] = {TESTS_DIR "/scenarios/", TASKS};
    int copied = 0;
    for (int i = 0; i < COUNT_OF(folders); i++) {
        Folder folder = {0};
        assert_true(folder_list(folders[i], &folder, &(Error){0}));
        for (int n = 0; n < folder.count; n++) {
            Path path;
            if (strstr(folder.names[n], ".json") &&
                path_format(&path, &(Error){0}, "%s%s", folders[i], folder.names[n])) {
                sortie_run *run = open_file(path.text);
                copied += is_copied(run);
                check_relay(run, open_file(path.text), is_copied(run) ? 11 : 200, path.text);
            }
        }
        folder_free(&folder);
    }
    assert_true(copied >= 15);
}

TEST(a_clone_goes_on_with_a_search_a_key_a_chest_and_a_sentry) {
    const char *text =
        "{'map': ['..........#.......', '.####.###.#.......', '.#......#.+....#..', "
        "'.#.####.#.#....#..', '...#....#.#.......'], 'seconds': 15,"
        " 'rules': {'search_budget': 10},"
        " 'objects': [{'type': 'door', 'at': [5.5, 1.5], 'needs': 'key'}, {'type': 'chest', 'at': "
        "[9.5, 4.5], 'loot': 'gold:5'},"
        "   {'type': 'prop', 'at': [13.5, 0.5], 'hp': 90, 'team': 1, 'weapon': 'rifle'},"
        "   {'type': 'hostile', 'at': [16.5, 3.5], 'size': 2, 'carries': 'frag:2', 'sets': 'won'}],"
        " 'squads': [{'at': [0.5, 4.5], 'inventory': {'key': 1, 'smoke': 1}}, {'soldiers': [{'at': "
        "[0.5, 0.5]}]}],"
        " 'orders': [{'order': 'move', 'to': [6.5, 4.5]}, {'squad': 1, 'order': 'interact', 'at': "
        "[9.5, 4.5]},"
        "   {'at_s': 4, 'order': 'attack_move', 'to': [17.5, 4.5]}, {'at_s': 7, 'order': 'throw', "
        "'item': 'smoke', 'at': [9.5, 0.5]}]}";
    sortie_run *run = open_text(text);
    sortie_step(run, 1);
    assert_true(is_copied(run) && sim_path_backlog(run->lockstep.sandbox.sims[0]) > 0);
    assert_true(sortie_reset(run, 1, NULL));
    check_relay(run, open_text(text), 2, "the yard");
}

TEST(a_clone_of_a_scripted_world_is_given_its_orders_again) {
    sortie_run *run = sortie_open_world(CONTENT_DIR "/versus", 2, 60, NULL);
    assert_true(run && !is_copied(run));
    assert_true(sortie_order(run, 1, "{\"order\": \"choose\", \"option\": 3}", NULL));
    sortie_step(run, 20);
    assert_true(sortie_order(run, 0, "{\"order\": \"move\", \"to\": [2, 18]}", NULL));
    sortie_run *clone = sortie_clone(run, NULL);
    sortie_step(run, 20);
    sortie_step(clone, 20);
    assert_int_equal(sortie_hash(run), sortie_hash(clone));
    assert_true(sortie_order(clone, 0, "{\"order\": \"move\", \"to\": [6, 23]}", NULL));
    sortie_step(run, 20);
    sortie_step(clone, 20);
    assert_int_not_equal(sortie_hash(run), sortie_hash(clone));
    sortie_close(run);
    sortie_close(clone);
}

typedef struct Room {
    float observations[ROOM], rewards[2 * RUNS];
    int8_t masks[ROOM], outcomes[RUNS];
} Room;

static sortie_arrays arrays_in(Room *room) {
    return (sortie_arrays){room->observations, room->masks, room->rewards, room->outcomes};
}

static void play_at_random(const char *path, int threads, Room *room) {
    sortie_run *task = open_file(path);
    sortie_shape shape;
    sortie_batch *batch =
        sortie_batch_open(task, &(sortie_batch_desc){RUNS, 3, .threads = threads}, &shape, NULL);
    sortie_close(task);
    sortie_arrays arrays = arrays_in(room);
    assert_true(sortie_batch_reset(batch, (int64_t[RUNS]){1, 2, 3, 4}, &arrays, NULL));
    assert_ptr_equal(sortie_batch_run(batch, 0, NULL)->lockstep.sandbox.bakings[0],
                     sortie_batch_run(batch, 1, NULL)->lockstep.sandbox.bakings[0]);
    Rng rng = {1};
    for (int step = 0; step < 20; step++) {
        int32_t actions[ROOM];
        for (int i = 0; i < RUNS * shape.agents; i++) {
            actions[i] = rng_below(&rng, shape.actions);
        }
        assert_true(sortie_batch_step(batch, actions, &arrays, NULL));
    }
    sortie_batch_close(batch);
}

TEST(a_batch_gives_the_same_on_any_number_of_threads) {
    Room *rooms = ALLOC(Room, 2);
    play_at_random(TASKS "flag.json", 1, &rooms[0]);
    play_at_random(TASKS "flag.json", 3, &rooms[1]);
    assert_memory_equal(&rooms[0], &rooms[1], sizeof(Room));
    assert_true(rooms[0].masks[0]);
    free(rooms);
}

#define CHECK_REFUSED(call, words) CHECK(!(call) && strstr(error.text, words), "%s", error.text)

TEST(bad_input_is_an_error_and_changes_nothing) {
    sortie_error error = {0};
    CHECK_REFUSED(sortie_open(NULL, &error), "no path");
    CHECK_REFUSED(sortie_open("nowhere.json", &error), "nowhere.json");
    CHECK_REFUSED(sortie_open_text("{\"seconds\": 1}", NULL, &error), "squads");
    CHECK_REFUSED(sortie_open_world(CONTENT_DIR "/versus", 49, 1, &error), "1 to 48 players");
    CHECK_REFUSED(sortie_open_world(CONTENT_DIR "/versus", -1, 0, &error), "seconds");
    assert_null(sortie_open_text(NULL, NULL, NULL));
    sortie_run *run = open_file(TASKS "duel.json");
    uint64_t hash = sortie_hash(run);
    CHECK_REFUSED(sortie_order(run, 2, "{\"order\": \"hold\"}", &error), "no squad 2");
    CHECK_REFUSED(sortie_order(run, 0, "{\"order\": \"move\"}", &error), "\"to\"");
    CHECK_REFUSED(sortie_order(run, 0, NULL, &error), "");
    CHECK_REFUSED(sortie_view(run, -1, &error), "no squad -1");
    CHECK_REFUSED(sortie_lines(run, 9, &error), "no squad 9");
    CHECK_REFUSED(sortie_record(run, TESTS_DIR "/nowhere/a.rec", &error), "a.rec");
    CHECK_REFUSED(sortie_batch_open(run, &(sortie_batch_desc){.runs = 4097}, NULL, &error), "4096");
    assert_int_equal(sortie_step(run, -5), 0);
    assert_int_equal(sortie_hash(run), hash);
    sortie_step(run, 1);
    CHECK_REFUSED(sortie_record(run, TESTS_DIR "/nowhere/a.rec", &error), "reset");

    sortie_batch *batch = sortie_batch_open(run, NULL, NULL, NULL);
    Room *room = ALLOC(Room, 1);
    sortie_arrays arrays = arrays_in(room);
    assert_true(sortie_batch_step(batch, (int32_t[3]){0}, &arrays, NULL));
    assert_int_equal(room->outcomes[0], SORTIE_OUT_OF_TIME);
    sortie_run *lent = sortie_batch_run(batch, 0, NULL);
    assert_true(sortie_trace(lent) && sortie_maps(lent) && !sortie_get_status(lent).is_done);
    sortie_close(sortie_clone(lent, NULL));
    sortie_close(lent);
    CHECK_REFUSED(sortie_batch_step(batch, (int32_t[3]){0, 8}, &arrays, &error), "agent 1");
    CHECK_REFUSED(sortie_batch_reset(batch, NULL, &arrays, &error), "NULL");
    CHECK_REFUSED(sortie_batch_run(batch, 1, &error), "no run 1");
    free(room);
    sortie_batch_close(batch);
    sortie_close(run);
}

RUN_TESTS(CASE(a_clone_of_any_scenario_has_its_originals_future),
          CASE(a_clone_goes_on_with_a_search_a_key_a_chest_and_a_sentry),
          CASE(a_clone_of_a_scripted_world_is_given_its_orders_again),
          CASE(a_batch_gives_the_same_on_any_number_of_threads),
          CASE(bad_input_is_an_error_and_changes_nothing))
