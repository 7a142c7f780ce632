// Soldiers in the save, and looking at a save of an older version.
#include "common/os/file.h"
#include "server/formats/arena.h"
#include "server/host/strays.h"
#include "server/store/sqlite/database.h"
#include "server/store/sqlite/save_file.h"
#include "tests/support/rig.h"
#include "tests/support/scratch.h"

#include <unistd.h>

enum {
    SEED = 77
};

typedef struct Save {
    char path[32];
    Store *store;
    Saved saved;
    Error error;
} Save;

static void close_save(Save *save) {
    store_close(save->store);
    save->store = NULL;
    saved_free(&save->saved);
}

static void reopen(Save *save) {
    close_save(save);
    save->store = store_open(save->path, SEED, &save->saved, &save->error);
    CHECK(save->store, "%s", save->error.text);
}

static void write_player(Save *save, SavedPlayer *player) {
    CHECK(store_write(save->store, &(Batch){player, 1}, &save->error), "%s", save->error.text);
    reopen(save);
}

// One player, with the rig's first key, whose rifles stand in a row in the arena.
static void make_save(Save *save, int soldier_count) {
    *save = (Save){.path = "/tmp/sortie-test-XXXXXX"};
    close(mkstemp(save->path));
    reopen(save);
    SavedPlayer player = {1, .name = "ann", .map = "arena", .squad.soldier_count = soldier_count};
    memcpy(player.key, rig_public_key(1).bytes, sizeof player.key);
    for (int i = 0; i < soldier_count; i++) {
        player.squad.soldiers[i] = (SoldierDesc){vec2(4 + (float)i, 4), "rifle", i};
    }
    player.squad.holding_fire = 1u << (soldier_count - 1);
    write_player(save, &player);
}

static void remove_save(Save *save) {
    close_save(save);
    unlink(save->path);
}

static void run_sql(Save *save, const char *sql) {
    CHECK(database_exec((Database *)save->store, sql, &save->error), "%s", save->error.text);
    reopen(save);
}

static bool read_number(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    *(int *)context = sqlite3_column_int(row, 0);
    return true;
}

static int ask(Save *save, const char *sql) {
    int number = -1;
    CHECK(database_each((Database *)save->store, sql, read_number, &number, &save->error), "%s",
          save->error.text);
    return number;
}

// The player joins and walks, so that the server writes the squad back. Returns it as it played.
static SquadDesc play(Save *save) {
    close_save(save);
    Rig *rig = rig_open(arena_build(), (HostDesc){0}, 1);
    rig_restart(rig, save->path);
    Client *client = rig_join(rig, 1, "ann");
    rig_send(client, (Message){MESSAGE_ORDER, .order = {ORDER_MOVE, {20, 10}}});
    rig_run(rig, 2);
    SquadDesc squad = sim_describe_squad(rig_sim(rig), (int)client->session.welcome.squad);
    rig_close(rig);
    reopen(save);
    assert_int_equal(ask(save, "SELECT count(*) FROM soldiers WHERE y = 4 AND x = 4 + number"), 0);
    return squad;
}

TEST(the_largest_squad_is_read_whole_and_plays) {
    Save save;
    make_save(&save, MAX_SQUAD_SOLDIERS);
    const SquadDesc *squad = &save.saved.players[0].squad;
    assert_int_equal(squad->soldier_count, MAX_SQUAD_SOLDIERS);
    assert_int_equal(squad->soldiers[MAX_SQUAD_SOLDIERS - 1].wounds, MAX_SQUAD_SOLDIERS - 1);
    assert_int_equal(squad->holding_fire, 1u << (MAX_SQUAD_SOLDIERS - 1));
    assert_int_equal(play(&save).soldier_count, MAX_SQUAD_SOLDIERS);
    remove_save(&save);
}

TEST(soldiers_that_a_squad_has_lost_are_deleted) {
    Save save;
    make_save(&save, 5);
    save.saved.players[0].squad.soldier_count = 2;
    write_player(&save, &save.saved.players[0]);
    assert_int_equal(ask(&save, "SELECT count(*) FROM soldiers"), 2);
    remove_save(&save);
}

TEST(an_unknown_unit_keeps_its_name) {
    Save save;
    make_save(&save, 3);
    run_sql(&save, "UPDATE soldiers SET weapon = 'railgun' WHERE number = 1;"
                   "UPDATE soldiers SET weapon = hex(zeroblob(16)) WHERE number = 2");
    assert_string_equal(play(&save).soldiers[1].unit, "railgun");
    assert_int_equal(ask(&save, "SELECT number FROM soldiers WHERE weapon = 'railgun'"), 1);
    assert_int_equal(ask(&save, "SELECT length(weapon) FROM soldiers WHERE number = 2"),
                     MAX_ITEM_BYTES);
    remove_save(&save);
}

TEST(an_unknown_unit_is_warned_of_once_by_name) {
    Save save;
    make_save(&save, 4);
    run_sql(&save, "UPDATE soldiers SET weapon = 'railgun' WHERE number > 1;"
                   "UPDATE soldiers SET weapon = 'blade' WHERE number = 1;"
                   "UPDATE players SET map = ''");
    Findings strays = {0};
    strays_find(&save.saved, &save.saved.flags, &(Atlas){0}, &strays);
    assert_int_equal(strays.count, 1);
    CHECK_TEXT_HAS(strays.lines[0].text,
                   "the unit 'railgun', which the world lacks; 'rifle' takes its place");
    findings_free(&strays);
    remove_save(&save);
}

static void check_peek_migrates(Save *save) {
    const char *scripts[SAVE_VERSION + 1] = {[SAVE_VERSION] =
                                                 "UPDATE players SET name = upper(name)"};
    memcpy((void *)scripts, (const void *)migrations_of_this_version().scripts,
           SAVE_VERSION * sizeof *scripts);
    Buffer before = {0};
    Buffer after = {0};
    Saved seen;
    assert_true(file_read(save->path, MAX_FILE_BYTES, &before, &save->error));
    CHECK(save_file_peek_with(save->path, (Migrations){scripts, COUNT_OF(scripts)}, &seen,
                              &save->error),
          "%s", save->error.text);
    assert_string_equal(seen.players[0].name, "ANN");
    assert_int_equal(seen.seed, SEED);
    assert_true(file_read(save->path, MAX_FILE_BYTES, &after, &save->error));
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
    saved_free(&seen);
    buffer_free(&before);
    buffer_free(&after);
}

TEST(peeking_migrates_a_copy_whether_or_not_the_save_is_in_use) {
    Save save;
    make_save(&save, 5);
    check_peek_migrates(&save);
    close_save(&save);
    check_peek_migrates(&save);
    assert_false(file_exists(database_side_file(save.path, "-wal").text));
    reopen(&save);
    assert_string_equal(save.saved.players[0].name, "ann");
    remove_save(&save);
}

RUN_TESTS(CASE(the_largest_squad_is_read_whole_and_plays),
          CASE(soldiers_that_a_squad_has_lost_are_deleted), CASE(an_unknown_unit_keeps_its_name),
          CASE(an_unknown_unit_is_warned_of_once_by_name),
          CASE(peeking_migrates_a_copy_whether_or_not_the_save_is_in_use))
