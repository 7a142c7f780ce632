// Many clients on one thread and on two, in rooms and in generated operations.
#include "common/base/text.h"
#include "common/os/file.h"
#include "server/formats/map/arena.h"
#include "tests/bench/bench.h"
#include "tests/bench/drive.h"
#include "tests/bench/probe.h"
#include "tests/support/check.h"

#include <jansson.h>
#include <unistd.h>

enum {
    TURNS = 21,
    TICKS_A_TURN = 10,
    TIMED_TICKS = 20 * TICKS_PER_SECOND,
    SQUADS_A_MISSION = 6,
    MISSIONS = 40,
    MOST_MISSIONS = 100,
    IDLE_MISSIONS = 8,
};

// It looks in on every squad and shows scores, as Operations does, and keeps the fights coming.
static const char MISSION_SCRIPT[] =
    "sortie.every(0.5, function()\n"
    "  local standing = 0\n"
    "  for _, squad in ipairs(sortie.players()) do standing = standing + "
    "sortie.squad(squad).standing end\n"
    "  sortie.scores {{'Standing', standing}, {'Enemies', sortie.count {team = 'hostile'}}}\n"
    "end)\n"
    "sortie.every(10, function()\n"
    "  local first, last = sortie.players()[1], sortie.players()[#sortie.players()]\n"
    "  if first and sortie.count {team = 'hostile'} < 80 then\n"
    "    sortie.spawn {at = sortie.squad(last).at, units = 'raider:2,thug:2', goal = "
    "sortie.squad(first).at}\n"
    "  end\n"
    "end)\n";

static Path new_world(void) {
    Path folder = {"/tmp/sortie-bench-XXXXXX"};
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

static void put(const Path *world, const char *name, int number, Bytes contents) {
    Path leaf;
    Path path;
    Error error;
    snprintf(leaf.text, sizeof leaf.text, name, number);
    assert_true(path_format(&path, &error, "%s/%s", world->text, leaf.text) &&
                file_append(path.text, contents, &error));
}

static Path world_of_rooms(int maps, int rooms) {
    Path world = new_world();
    Buffer grid = bench_rooms_as_text(rooms);
    for (int map = 0; map < maps; map++) {
        put(&world, "m%d.txt", map, buffer_bytes(&grid));
    }
    put(&world, "world.json", 0, text_bytes("{}"));
    buffer_free(&grid);
    return world;
}

static Path world_of_missions(int maps, const char *script) {
    Path world = new_world();
    Buffer units = {0};
    json_t *recipe = json_load_file(CONTENT_DIR "/operations/mission.recipe.json", 0, NULL);
    assert_true(
        file_read(CONTENT_DIR "/operations/units.json", MAX_FILE_BYTES, &units, &(Error){0}));
    json_object_del(recipe, "supplies");
    for (int map = 0; map < maps; map++) {
        json_object_set_new(recipe, "seed", json_integer(map + 1));
        char *text = json_dumps(recipe, 0);
        put(&world, "m%d.recipe.json", map, text_bytes(text));
        put(&world, "m%d.lua", map, text_bytes(script));
        free(text);
    }
    put(&world, "units.json", 0, buffer_bytes(&units));
    put(&world, "world.json", 0, text_bytes("{}"));
    buffer_free(&units);
    json_decref(recipe);
    return world;
}

static Path world_of_two_teams(void) {
    Path world = new_world();
    Level arena = arena_build();
    for (int i = 0; i < arena.width * arena.height; i++) {
        const char *tile = arena.tiles[i] ? "#\n" : ".\n";
        put(&world, "arena.txt", 0,
            (Bytes){(const uint8_t *)tile, 1 + (i % arena.width == arena.width - 1)});
    }
    put(&world, "world.json", 0,
        text_bytes(
            "{\"teams\": [{\"name\": \"west\", \"spawn\": \"west\"}, {\"name\": \"east\", "
            "\"spawn\": \"east\"}],"
            "\"objects\": {\"arena\": [{\"type\": \"spawn\", \"name\": \"west\", \"at\": [16, 24]},"
            "{\"type\": \"spawn\", \"name\": \"east\", \"at\": [32, 24]}]}}"));
    level_free(&arena);
    return world;
}

static void open_world(Drive *drive, Path world, int clients, Conduct conduct) {
    drive_listen(drive, clients, false);
    drive_open(drive, world.text, NULL, conduct);
    probe_remove_folder(world.text);
}

static double mean_tick(Drive *drive, bool uses_threads, Conduct conduct) {
    double sum = 0;
    drive->uses_threads = uses_threads;
    for (int tick = 0; tick < TICKS_A_TURN; tick++) {
        sum += drive_tick(drive, conduct);
    }
    return sum / TICKS_A_TURN;
}

// Clients are served in inverse proportion to the length of a tick.
static void compare_threads(Table *table, Drive *drive, const char *what, double gain) {
    Turn turns[TURNS];
    for (Turn *turn = turns; turn < turns + TURNS; turn++) {
        turn->beside = mean_tick(drive, false, CONDUCT_ROAM);
        turn->measured = mean_tick(drive, true, CONDUCT_ROAM);
    }
    table_add_turns(table, what, turns, TURNS, "ms", gain > 0 ? 1 / gain : NO_TARGET);
}

static void add_slow_ticks(Table *table, Drive *drive, int memory_limit) {
    double ticks[TIMED_TICKS];
    double snapshots = drive->witness.snapshots;
    for (int tick = 0; tick < TIMED_TICKS; tick++) {
        ticks[tick] = drive_tick(drive, CONDUCT_ROAM);
    }
    snapshots = (drive->witness.snapshots - snapshots) / TIMED_TICKS / drive->clients;
    table_add_limit(table, "  on two, the 99th percentile",
                    table_quantile(ticks, TIMED_TICKS, 0.99), 33, "ms");
    table_add_limit(table, "  snapshots short of 30 a second", 100 * fmax(0, 1 - snapshots), 0.5,
                    "%");
    table_add_limit(table, "  memory", probe_memory(getpid()), memory_limit, "MiB");
}

void bench_threads(Table *table) {
    Drive drive;
    open_world(&drive, world_of_rooms(1, 16), 1000, CONDUCT_ROAM);
    compare_threads(table, &drive, "a tick of 1,000 clients on one map, two threads beside one",
                    1.5);
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        drive_tick(&drive, CONDUCT_SILENT);
    }
    table_add_limit(table, "  memory once all have stopped acknowledging", probe_memory(getpid()),
                    256, "MiB");
    drive_close(&drive);
}

void bench_full(Table *table) {
    Drive drive;
    open_world(&drive, world_of_rooms(16, 8), 4000, CONDUCT_ROAM);
    compare_threads(table, &drive, "a tick of 4,000 clients on 16 maps, two threads beside one",
                    1.7);
    add_slow_ticks(table, &drive, 400);
    drive_close(&drive);
}

void bench_operations(Table *table) {
    Drive drive;
    open_world(&drive, world_of_missions(MOST_MISSIONS, MISSION_SCRIPT),
               MOST_MISSIONS * SQUADS_A_MISSION, CONDUCT_ROAM);
    compare_threads(table, &drive,
                    "a tick of 600 clients in 100 operations, two threads beside one", 0);
    add_slow_ticks(table, &drive, 600);
    drive_close(&drive);
}

// In microseconds, on one thread.
static double tick_of_a_mission(const char *script, int squads, Conduct conduct) {
    Drive drive;
    open_world(&drive, world_of_missions(MISSIONS, script), MISSIONS * squads, conduct);
    double turns[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        turns[turn] = mean_tick(&drive, false, conduct) * MILLISECOND / MISSIONS;
    }
    drive_close(&drive);
    return table_quantile(turns, TURNS, 0.5);
}

void bench_quiet(Table *table) {
    table_add_target(table, "a tick of a mission where a squad waits, beside one where six fight",
                     tick_of_a_mission("", 1, CONDUCT_REST),
                     tick_of_a_mission(MISSION_SCRIPT, SQUADS_A_MISSION, CONDUCT_ROAM), "us",
                     1 / 10.0);
}

// The same game twice, taking turns, so that a busy machine slows both alike. It closes them.
static void compare_games(Table *table, const char *what, Drive *games, Conduct conduct) {
    Turn turns[TURNS];
    for (Turn *turn = turns; turn < turns + TURNS; turn++) {
        for (Drive *game = games; game < games + 2; game++) {
            game->uses_threads = false;
            game->cpu = 0;
            for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
                drive_tick(game, conduct);
            }
        }
        *turn = (Turn){(double)games[0].cpu / TICKS_PER_SECOND,
                       (double)games[1].cpu / TICKS_PER_SECOND};
    }
    table_add_turns(table, what, turns, TURNS, "us", 1.1);
    drive_close(&games[1]);
    drive_close(&games[0]);
}

// They can be hurt, and lie round those of the map's own objects that are far from its exit.
#define SCATTERING_SCRIPT(hundreds)                                                      \
    "local exit, far, left = sortie.object('exit').at, {}, " #hundreds "\n"              \
    "for _, it in ipairs(sortie.objects()) do\n"                                         \
    "  if (it.at[1] - exit[1]) ^ 2 + (it.at[2] - exit[2]) ^ 2 > 30 ^ 2 then\n"           \
    "    far[#far + 1] = it.at end\n"                                                    \
    "end\n"                                                                              \
    "local function scatter()\n"                                                         \
    "  for _ = 1, 100 do\n"                                                              \
    "    local at = far[math.random(#far)]\n"                                            \
    "    sortie.create{type = 'jar', hp = 5, at = {at[1] + math.random(), at[2]}} end\n" \
    "  left = left - 1\n"                                                                \
    "  if left > 0 then sortie.after(0, scatter) end\n"                                  \
    "end\n"                                                                              \
    "if left > 0 then scatter() end\n"

void bench_idle(Table *table) {
    Drive games[2];
    drive_listen(&games[0], IDLE_MISSIONS, false);
    drive_listen(&games[1], IDLE_MISSIONS, false);
    for (int i = 0; i < 2; i++) {
        Path world =
            world_of_missions(IDLE_MISSIONS, i ? SCATTERING_SCRIPT(0) : SCATTERING_SCRIPT(100));
        drive_open(&games[i], world.text, NULL, CONDUCT_REST);
        probe_remove_folder(world.text);
    }
    for (int map = 0; map < IDLE_MISSIONS; map++) {
        assert_true(sim_level(world_sim(host_world(games[0].host), map))->object_count > 10000);
    }
    compare_games(table, "a tick of 8 quiet operations with 10,000 idle objects each, beside none",
                  games, CONDUCT_REST);
}

void bench_saving(Table *table) {
    Buffer script = {0};
    buffer_format(&script, "%ssortie.every(0.5, function() sortie.state.seen = sortie.time() end)",
                  MISSION_SCRIPT);
    Path world = world_of_missions(MISSIONS, (const char *)script.bytes);
    Path save;
    Drive games[2];
    assert_true(path_format(&save, &(Error){0}, "%s/.save", world.text));
    drive_listen(&games[0], MISSIONS * SQUADS_A_MISSION, false);
    drive_listen(&games[1], MISSIONS * SQUADS_A_MISSION, false);
    drive_open(&games[0], world.text, save.text, CONDUCT_ROAM);
    drive_open(&games[1], world.text, NULL, CONDUCT_ROAM);
    compare_games(table, "a tick of 40 operations that are saved, beside with no save at all",
                  games, CONDUCT_ROAM);
    probe_remove_folder(world.text);
    buffer_free(&script);
}

static double age_at(const Witness *witness, double share) {
    double all = 0;
    for (int age = 0; age <= OLDEST_AGE; age++) {
        all += witness->enemy_ages[age];
    }
    assert_true(all > 1e6);
    int age = 0;
    for (double seen = witness->enemy_ages[0]; seen < share * all;) {
        seen += witness->enemy_ages[++age];
    }
    return age;
}

void bench_ages(Table *table) {
    Drive drive;
    open_world(&drive, world_of_two_teams(), 64, CONDUCT_ROAM);
    for (int tick = 0; tick < 3 * TIMED_TICKS; tick++) {
        drive_tick(&drive, CONDUCT_ROAM);
    }
    table_add_limit(table, "the age of a visible enemy in a fight of 64 squads: the median",
                    age_at(&drive.witness, 0.5), 4, "tick");
    table_add_limit(table, "  the 99th percentile", age_at(&drive.witness, 0.99), 4, "tick");
    table_add_limit(table, "  the oldest", age_at(&drive.witness, 1), OLDEST_AGE - 1, "tick");
    drive_close(&drive);
}

// Of the whole process, so with the thread that serves HTTP.
static double mean_cpu(Drive *drive, Conduct conduct) {
    Micros before = clock_cpu();
    mean_tick(drive, false, conduct);
    return (double)(clock_cpu() - before) / MILLISECOND / TICKS_A_TURN;
}

static void add_silent_browser(Table *table, Drive *web, double usual_ms) {
    Witness before = web->witness;
    double costs[TURNS];
    for (int i = 0; i < TURNS; i++) {
        costs[i] = mean_cpu(web, CONDUCT_ONE_SILENT);
    }
    double due = TURNS * TICKS_A_TURN * (web->clients - 1);
    table_add_target(table, "  while one of them reads nothing for 7 s, beside before",
                     table_quantile(costs, TURNS, 0.5), usual_ms, "ms", 1.25);
    table_add_limit(table, "  snapshots that the others miss meanwhile",
                    due - (web->witness.snapshots - before.snapshots), 0, "");
    drive_tick(web, CONDUCT_ROAM);
    table_add_limit(table, "  stale ones that it finds waiting, of 210",
                    web->witness.first_players_snapshots - before.first_players_snapshots, 20, "");
}

void bench_browsers(Table *table) {
    Path world = world_of_rooms(1, 8);
    Drive native;
    Drive web;
    drive_listen(&native, 200, false);
    drive_listen(&web, 200, true);
    drive_open(&native, world.text, NULL, CONDUCT_ROAM);
    drive_open(&web, world.text, NULL, CONDUCT_ROAM);
    probe_remove_folder(world.text);
    Turn turns[TURNS];
    double costs[TURNS];
    for (int i = 0; i < TURNS; i++) {
        turns[i].beside = mean_cpu(&native, CONDUCT_ROAM);
        turns[i].measured = costs[i] = mean_cpu(&web, CONDUCT_ROAM);
    }
    table_add_turns(table, "a tick of 200 players by WebSocket, beside 200 by UDP", turns, TURNS,
                    "ms", 2);
    add_silent_browser(table, &web, table_quantile(costs, TURNS, 0.5));
    drive_close(&web);
    drive_close(&native);
}
