// Soldiers in the save, and looking at a save of an older version.
#include "common/os/file.h"
#include "protocol/codec/json_squad.h"
#include "server/formats/map/arena.h"
#include "server/host/save/strays.h"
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
    SavedPlayer player = {1, .name = "ann", .map = "arena",
                          .squad.desc.soldier_count = soldier_count};
    memcpy(player.key, rig_public_key(1).bytes, sizeof player.key);
    for (int i = 0; i < soldier_count; i++) {
        player.squad.desc.soldiers[i] = (SoldierDesc){vec2(4 + (float)i, 4), "rifle", i};
    }
    player.squad.desc.holding_fire = 1u << (soldier_count - 1);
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
    const SquadDesc *saved = &save->saved.players[0].squad.desc;
    for (int i = 0; i < saved->soldier_count; i++) {
        assert_false(vec2_within(saved->soldiers[i].at, vec2(4 + (float)i, 4), 0));
    }
    return squad;
}

TEST(the_largest_squad_is_read_whole_and_plays) {
    Save save;
    make_save(&save, MAX_SQUAD_SOLDIERS);
    const SquadDesc *squad = &save.saved.players[0].squad.desc;
    assert_int_equal(squad->soldier_count, MAX_SQUAD_SOLDIERS);
    assert_int_equal(squad->soldiers[MAX_SQUAD_SOLDIERS - 1].wounds, MAX_SQUAD_SOLDIERS - 1);
    assert_int_equal(squad->holding_fire, 1u << (MAX_SQUAD_SOLDIERS - 1));
    assert_int_equal(play(&save).soldier_count, MAX_SQUAD_SOLDIERS);
    remove_save(&save);
}

TEST(soldiers_that_a_squad_has_lost_are_deleted) {
    Save save;
    make_save(&save, 5);
    save.saved.players[0].squad.desc.soldier_count = 2;
    write_player(&save, &save.saved.players[0]);
    assert_int_equal(ask(&save, "SELECT json_array_length(squad, '$.soldiers') FROM players"), 2);
    remove_save(&save);
}

TEST(an_unknown_unit_keeps_its_name) {
    Save save;
    make_save(&save, 3);
    run_sql(&save, "UPDATE players SET squad = json_set(squad, '$.soldiers[1][2]', 'railgun',"
                   " '$.soldiers[2][2]', hex(zeroblob(16)))");
    assert_string_equal(play(&save).soldiers[1].unit, "railgun");
    assert_string_equal(save.saved.players[0].squad.desc.soldiers[1].unit, "railgun");
    assert_int_equal(strlen(save.saved.players[0].squad.desc.soldiers[2].unit), MAX_ITEM_BYTES);
    remove_save(&save);
}

TEST(an_unknown_unit_is_warned_of_once_by_name) {
    Save save;
    make_save(&save, 4);
    run_sql(&save,
            "UPDATE players SET map = '', squad = json_set(squad, '$.soldiers[1][2]', 'blade',"
            " '$.soldiers[2][2]', 'railgun', '$.soldiers[3][2]', 'railgun')");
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

TEST(a_squad_and_its_team_come_whole_from_version_2) {
    Save save = {.path = "/tmp/sortie-test-XXXXXX"};
    close(mkstemp(save.path));
    Database old = {0};
    TEXT_COPY(old.path.text, save.path);
    CHECK(
        database_open_to_write(&old, &save.error) &&
            migrations_run(&old, (Migrations){migrations_of_this_version().scripts, 2}, 0, SEED,
                           &save.error) &&
            database_exec(
                &old,
                "INSERT INTO players VALUES (1, zeroblob(32), 'ann', 'm', 1.5, 2, 0, 1, 2, 'gate');"
                "INSERT INTO soldiers VALUES (1, 1, 'blade', 0.1, 4, 30, 1), (1, 0, 'rifle', 3, 4, "
                "0, 0);"
                "INSERT INTO notes VALUES (1, '#team', 0, 'red'), (1, 'rank', 2, '')",
                &save.error),
        "%s", save.error.text);
    database_close(&old);
    reopen(&save);
    SavedSquad expected = {{.soldier_count = 2,
                            .at = {1.5f, 2},
                            .soldiers = {{{3, 4}, "rifle"}, {{0.1f, 4}, "blade", 30}},
                            .shape = SHAPE_COLUMN,
                            .facing = {0, 1},
                            .holding_fire = 2},
                           "red",
                           true,
                           "gate"};
    json_t *forms[] = {json_from_squad(&expected), json_from_squad(&save.saved.players[0].squad)};
    assert_true(json_equal(forms[0], forms[1]));
    assert_int_equal(save.saved.players[0].notes.count, 1);
    json_decref(forms[0]);
    json_decref(forms[1]);
    unlink(database_side_file(save.path, ".old1").text);
    remove_save(&save);
}

RUN_TESTS(CASE(a_squad_and_its_team_come_whole_from_version_2),
          CASE(the_largest_squad_is_read_whole_and_plays),
          CASE(soldiers_that_a_squad_has_lost_are_deleted), CASE(an_unknown_unit_keeps_its_name),
          CASE(an_unknown_unit_is_warned_of_once_by_name),
          CASE(peeking_migrates_a_copy_whether_or_not_the_save_is_in_use))
