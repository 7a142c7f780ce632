// A saved fight, through power cuts, in a recording, and with its parts garbled. SORTIE_CUTS sets
// how often the power is cut.
#include "client/core/replay.h"
#include "common/base/hash.h"
#include "server/loader/loader.h"
#include "server/runner/map_state.h"
#include "tests/support/power.h"
#include "tests/support/rig.h"
#include "tests/support/scratch.h"
#include "tests/support/tale.h"

enum {
    CUTS_A_SAVE = 10,
    GARBLINGS = 150,
};

// The rows of scores that the brawl's script shows.
enum {
    WRONGS,
    BEGAN,
    NOW
};

static const char *const GOODS[] = {"coin", "tail", "wage"};

// What the player has been told.
typedef struct Heard {
    int goods[COUNT_OF(GOODS)];
    int tick; // of the map, while the power was on
    int wrongs, resumptions;
} Heard;

static int score_of(const Client *client, int row) {
    return (int)strtol(client->session.status.scores.rows[row].value, NULL, 10);
}

static void listen_in(Heard *heard, Rig *rig, const Power *power, Rng *rng) {
    const Client *client = rig_join(rig, 1, "ann");
    const Status *status = &client->session.status;
    if (status->scores.count == 0) {
        assert_true(power_has_failed(power));
        return;
    }
    heard->wrongs += score_of(client, WRONGS);
    heard->wrongs += score_of(client, BEGAN) < heard->tick - TICKS_PER_SECOND;
    heard->resumptions += score_of(client, BEGAN) > 1;
    for (int i = 0; i < COUNT_OF(GOODS); i++) {
        heard->wrongs += inventory_count(&status->inventory, GOODS[i]) < heard->goods[i];
    }
    for (int left = rng_below(rng, 90); left > 0 && !power_has_failed(power); left--) {
        heard->tick = score_of(client, NOW);
        rig_step(rig);
    }
    rig_run(rig, 0.1f);
    for (int i = 0; i < COUNT_OF(GOODS); i++) {
        heard->goods[i] = inventory_count(&status->inventory, GOODS[i]);
    }
}

static void fight_until_the_cut(Heard *heard, const Atlas *atlas, const char *path, Rng *rng,
                                bool syncs_lie) {
    Power *power = power_on(rng_below(rng, 400), syncs_lie);
    Saved saved;
    Store *store = store_open(path, 1, &saved, &(Error){0});
    heard->wrongs += !store && !power_has_failed(power);
    if (store) {
        uint32_t seed = (uint32_t)rng_below(rng, INT32_MAX);
        Rig *rig = rig_open(
            (Level){0}, (HostDesc){.atlas = atlas, .seed = seed, .store = store, .saved = &saved},
            seed);
        rig->may_not_save = true;
        listen_in(heard, rig, power, rng);
        rig_close(rig);
    }
    power_cut(power, rng);
}

static int count_wrongs_after(int cuts, bool syncs_lie) {
    Atlas atlas;
    Error error;
    CHECK(atlas_load(&(AtlasDesc){TESTS_DIR "/scenarios/brawl"}, &atlas, NULL, &error), "%s",
          error.text);
    Heard all = {0};
    for (int first = 0; first < cuts; first += CUTS_A_SAVE) {
        Rng rng = {(uint64_t)first};
        Heard heard = {0};
        Path folder = scratch_make();
        Path save;
        assert_true(path_format(&save, &error, "%s/save", folder.text));
        for (int cut = 0; cut < CUTS_A_SAVE; cut++) {
            fight_until_the_cut(&heard, &atlas, save.text, &rng, syncs_lie);
        }
        all.wrongs += heard.wrongs;
        all.resumptions += heard.resumptions;
        for (int i = 0; i < COUNT_OF(GOODS); i++) {
            all.goods[i] += heard.goods[i];
        }
        scratch_remove(folder.text);
    }
    atlas_free(&atlas);
    print_message("%d power cuts, %d fights resumed, %d pickups, %d drops, %d deals, %d wrong\n",
                  cuts, all.resumptions, all.goods[0], all.goods[1], all.goods[2], all.wrongs);
    assert_true(syncs_lie || (all.resumptions > cuts / 2 && all.goods[0] > 0 && all.goods[1] > 0));
    return all.wrongs;
}

TEST(a_power_cut_in_a_fight_loses_and_doubles_nothing) {
    const char *given = getenv("SORTIE_CUTS");
    assert_int_equal(count_wrongs_after(given ? (int)strtol(given, NULL, 10) : 20, false), 0);
}

TEST(a_disk_that_does_not_sync_is_noticed) {
    assert_true(count_wrongs_after(20, true) > 0);
}

// Counts the saves in which the squad has moved. Its map must have changed in those and no others.
static int count_saves_of_a_walk(Rig *rig, const char *path, int ticks) {
    const char *map = rig->desc.atlas->maps[rig->desc.atlas->start].name;
    rig_send(rig_join(rig, 1, "ann"),
             (Message){MESSAGE_ORDER, .order = {ORDER_MOVE, .vector = {38, 1.5f}}});
    rig_run(rig, 1.5f);
    Saved before;
    assert_true(store_peek(path, &before, &(Error){0}));
    int count = 0;
    for (int tick = 0; tick < ticks; tick++) {
        Saved now;
        rig_step(rig);
        assert_true(store_peek(path, &now, &(Error){0}));
        bool has_moved = !vec2_within(now.players->squad.desc.soldiers->at,
                                      before.players->squad.desc.soldiers->at, 0);
        assert_int_equal(has_moved, !json_equal(json_object_get(now.maps, map),
                                                json_object_get(before.maps, map)));
        count += has_moved;
        saved_free(&before);
        before = now;
    }
    saved_free(&before);
    return count;
}

TEST(a_large_server_saves_each_map_with_its_squads_once_a_second) {
    Path folder = scratch_make();
    Path name;
    for (int map = 0; map < 18; map++) {
        assert_true(path_format(&name, &(Error){0}, "m%d.txt", map));
        scratch_write_text(folder.text, name.text,
                           "S.......................................\n"
                           "........................................\n");
        assert_true(path_format(&name, &(Error){0}, "m%d.lua", map));
        scratch_write_text(folder.text, name.text,
                           "sortie.every(0.1, function() sortie.state.now = sortie.time() end)");
    }
    scratch_write_text(folder.text, "world.json", "{}");
    Atlas atlas;
    Error error;
    CHECK(atlas_load(&(AtlasDesc){folder.text}, &atlas, NULL, &error), "%s", error.text);
    for (atlas.start = 0; atlas.start < atlas.map_count; atlas.start++) {
        Saved saved;
        assert_true(path_format(&name, &error, "%s/.save%d", folder.text, atlas.start));
        HostDesc desc = {.atlas = &atlas,
                         .max_clients = 300,
                         .saved = &saved,
                         .store = store_open(name.text, 1, &saved, &error)};
        Rig *rig = rig_open((Level){0}, desc, 1);
        assert_int_equal(count_saves_of_a_walk(rig, name.text, 2 * TICKS_PER_SECOND), 2);
        rig_close(rig);
    }
    atlas_free(&atlas);
    scratch_remove(folder.text);
}

// It changes one of everything, again and again.
static const char BUSY_SCRIPT[] =
    "local state = sortie.state\n"
    "if not state.flag then\n"
    "  state.flag = sortie.create{type = 'flag', at = {3.5, 3.5}, hp = 9000}\n"
    "  state.list = {1, 2.5, {a = 'b'}}\n"
    "  sortie.create{type = 'door', at = {7.5, 3.5}}\n"
    "  sortie.create{type = 'trigger', at = {9, 2}, size = {2, 2}}\n"
    "  sortie.create{type = 'gun', at = {12.5, 1.5}, team = 0, sight = 4, weapon = 'rifle'}\n"
    "  sortie.create{type = 'hostile', at = {14, 3}, units = 'rat:2', sets = 'rats'}\n"
    "  local it = sortie.spawn{at = {2, 4}, team = 'neutral', units = 'rifle'}\n"
    "  sortie.create{type = 'bag', carrier = sortie.squad(it).soldiers[1].id}\n"
    "  sortie.modify(sortie.squad(it).soldiers[1].id, {speed = 2, look = 'blade'}, 60)\n"
    "  sortie.follow(it, sortie.spawn{at = {4, 4}, team = 0, units = 'rifle', carries = "
    "'smoke:1'})\n"
    "  sortie.order(it + 1, {order = 'throw', item = 'smoke', at = {5, 1.5}})\n"
    "  sortie.lock('box') sortie.change('box', {at = {1.5, 5.5}})\n"
    "end\n"
    "sortie.every(0.4, function()\n"
    "  local x = math.random(2, 6) + 0.5\n"
    "  sortie.set_tile({x, 6.5}, ({'floor', 'low', 'wall'})[math.random(3)])\n"
    "  sortie.change(state.flag, {at = {x, 3.5}}) sortie.hurt(state.flag, 1)\n"
    "  sortie.show_layer('roof', x < 4)\n"
    "  sortie.destroy(state.crate or 0)\n"
    "  state.crate = sortie.create{type = 'crate', at = {x, 5.5}, solid = x < 5}\n"
    "end)\n";

static Tale *open_busy_world(void) {
    return tale_open(
        "m.txt",
        "################\n#S.....#.......#\n#......#.......#\n#..............#\n"
        "#......#.......#\n#......#.......#\n#......#.......#\n################",
        "units.json", "{'units': {'rat': {'hp': 5, 'drops': 'tail:1'}}}", "world.json",
        "{'objects': {'m': [{'type': 'chest', 'name': 'box', 'at': [5.5, 1.5]},"
        "{'type': 'route', 'name': 'beat', 'at': [9, 5], 'points': [[9, 5], [9, 6], [11, 6]]},"
        "{'type': 'hostile', 'at': [9, 5], 'route': 'beat', 'size': 1}]}}",
        "m.lua", BUSY_SCRIPT, NULL);
}

static uint64_t digest_of_picture(const Session *session) {
    const Status *status = &session->status;
    uint64_t hash = hash_int(HASH_START, status->layer_count && status->layers[0].is_shown);
    for (int i = 0; i < session->level.width * session->level.height; i++) {
        hash = hash_int(
            hash, tilemap_get(&session->map, i % session->level.width, i / session->level.width));
    }
    for (int i = 0; i < status->object_count; i++) {
        const ObjectView *view = &status->objects[i];
        hash = view->id ? hash_text(hash_word(hash_word(hash, view->id), view->hp),
                                    session->level.objects[i].type)
                        : hash;
        hash = view->id && !view->carrier ? hash_vec2(hash, view->at) : hash;
    }
    return hash;
}

static void ignore(void *context) {
    (void)context;
}

static void ignore_event(void *context, const Event *event) {
    (void)context, (void)event;
}

TEST(seeking_in_a_recording_shows_the_objects_and_ground_of_that_tick) {
    Tale *tale = open_busy_world();
    Path tape = scratch_write_text(tale->folder, "tapes/a.rec", "");
    Rig *rig = rig_open((Level){0}, (HostDesc){.atlas = &tale->atlas, .record_path = tape.text}, 1);
    rig_join(rig, 1, "ann");
    rig_run(rig, 25);
    rig_close(rig);

    Session session;
    Error error;
    Replay *replay = replay_open(tape.text, &session,
                                 (SessionListener){NULL, ignore, ignore, ignore_event}, &error);
    CHECK(replay, "%s", error.text);
    int length = replay_length(replay);
    uint64_t *pictures = ALLOC(uint64_t, length + 1);
    int changes = 0;
    for (int tick = 0; tick <= length; tick++, replay_step(replay)) {
        pictures[tick] = digest_of_picture(&session);
        changes += tick > 0 && pictures[tick] != pictures[tick - 1];
    }
    assert_true(changes > 50);
    Rng rng = {1};
    for (int i = 0; i < 40; i++) {
        int tick = rng_below(&rng, length + 1);
        replay_seek(replay, tick);
        CHECK(digest_of_picture(&session) == pictures[tick], "at tick %d", tick);
    }
    free(pictures);
    replay_close(replay);
    session_free(&session);
    tale_close(tale);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the part
static json_t *garble(json_t *value, Rng *rng) {
    static const char *const ODDITIES[] = {"0",           "1",
                                           "2",           "-1",
                                           "16",          "17",
                                           "300",         "65536",
                                           "262144",      "262145",
                                           "1e300",       "-1e9",
                                           "2147483647",  "1048577",
                                           "0.001",       "true",
                                           "null",        "[]",
                                           "{}",          "[1e9, -1e9]",
                                           "[0, 0]",      "[7, 3]",
                                           "\"\"",        "\"door\"",
                                           "\"frag\"",    "\"spawn\"",
                                           "\"route\"",   "\"hostile\"",
                                           "\"target\"",  "\"pickup\"",
                                           "\"portal\"",  "\"fighting\"",
                                           "\"cleared\"", "9223372036854775807"};
    size_t size = json_array_size(value) + json_object_size(value);
    if (size == 0 || rng_below(rng, 12) == 0) {
        return json_loads(ODDITIES[rng_below(rng, COUNT_OF(ODDITIES))], JSON_DECODE_ANY, NULL);
    }
    size_t index = (size_t)rng_below(rng, (int)size);
    const char *key;
    json_t *member;
    if (json_is_array(value)) {
        json_array_set_new(value, index, garble(json_array_get(value, index), rng));
    }
    json_object_foreach(value, key, member) {
        if (index-- == 0) {
            json_object_set_new(value, key, garble(member, rng));
        }
    }
    return json_incref(value);
}

static json_t *garble_parts(const json_t *parts, Rng *rng) {
    json_t *copy = json_deep_copy(parts);
    const char *name;
    json_t *text;
    json_object_foreach(copy, name, text) {
        json_t *part = json_loads(json_string_value(text), JSON_DECODE_ANY, NULL);
        json_t *other = rng_below(rng, 4) == 0 ? garble(part, rng) : json_incref(part);
        char *words = json_dumps(other, JSON_ENCODE_ANY);
        words[rng_below(rng, 50) == 0 ? strlen(words) / 2 : strlen(words)] = '\0';
        json_string_set(text, words);
        free(words);
        json_decref(part);
        json_decref(other);
    }
    return copy;
}

TEST(garbled_parts_still_give_a_map_that_can_be_played_and_saved) {
    Tale *tale = open_busy_world();
    tale_join(tale, 0, 1, "m");
    tale_run(tale, 2);
    map_state_save(tale->sandbox.saved_maps, tale->world, 0);
    json_t *whole = json_deep_copy(saved_maps_find(tale->sandbox.saved_maps, "m"));
    assert_true(json_object_size(whole) > 15);
    const char *given = getenv("SORTIE_GARBLINGS");
    for (int seed = 0; seed < (given ? strtol(given, NULL, 10) : GARBLINGS); seed++) {
        json_t *parts = garble_parts(whole, &(Rng){(uint64_t)seed});
        tale_restart(tale, 1);
        saved_maps_replace(tale->sandbox.saved_maps, "m", parts);
        json_decref(parts);
        tale_join(tale, 0, 1, "m");
        tale_do(tale, 0, (Order){ORDER_ATTACK_MOVE, .vector = {12, 3}}, 1.2f);
        CHECK(tale_sim(tale, 0) && sim_has_squad(tale_sim(tale, 0), 0), "seed %d", seed);
        map_state_save(tale->sandbox.saved_maps, tale->world, 0);
    }
    json_decref(whole);
    tale_close(tale);
}

RUN_TESTS(CASE(a_power_cut_in_a_fight_loses_and_doubles_nothing),
          CASE(a_disk_that_does_not_sync_is_noticed),
          CASE(a_large_server_saves_each_map_with_its_squads_once_a_second),
          CASE(seeking_in_a_recording_shows_the_objects_and_ground_of_that_tick),
          CASE(garbled_parts_still_give_a_map_that_can_be_played_and_saved))
