// A world's art, from its author's files to a player: what is sent, what is not, and how often.
#include "client/core/replay.h"
#include "common/net/keys.h"
#include "common/net/secure.h"
#include "common/net/udp.h"
#include "server/formats/world/slips.h"
#include "server/host/admin/reload.h"
#include "server/loader/loader.h"
#include "tests/support/rig.h"
#include "tests/support/scratch.h"

#define SET(first, image)                                                             \
    "<tileset firstgid='" #first "' name='" image "' tilewidth='16' tileheight='16'>" \
    "<image source='" image "'/></tileset>"
#define LAYER(more, inside, gid)                                                         \
    "<layer name='a' width='4' height='3' " more ">" inside "<data encoding='csv'>" #gid \
    ",0,0,0,0,0,0,0,0,0,0,0</data></layer>"
#define MAP(parts)                                                                             \
    "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>" parts \
    "<objectgroup><object type='spawn' x='24' y='24'/></objectgroup></map>"
#define NOT_ART "<properties><property name='art' type='bool' value='false'/></properties>"
#define PLAIN_MAP MAP(SET(1, "floor.png") LAYER("", "", 1))
// Mono, of eight bits at 44,100 Hz.
#define WAV                  \
    "RIFF\x28\0\0\0WAVEfmt " \
    "\x10\0\0\0\1\0\1\0\x44\xac\0\0\x44\xac\0\0\1\0\x08\0data\4\0\0\0\x80\xff\x80\0"

typedef struct Show {
    Path folder, cache;
    Atlas atlas;
    Rig *rig;
    Client *client;
    ArtFetch *fetch;
} Show;

static Show *show_make(const char *map) {
    Show *show = ALLOC(Show, 1);
    show->folder = scratch_make();
    show->cache = scratch_make();
    scratch_write_text(show->folder.text, "m.tmx", map);
    return show;
}

static Digest write_file(const Show *show, const char *name, Bytes contents) {
    scratch_write(show->folder.text, name, contents);
    return digest_of(contents);
}

// It does not compress.
static Digest write_noise(const Show *show, const char *name, int side, uint64_t seed) {
    Bitmap bitmap = bitmap_make(side, side);
    Rng rng = {seed};
    for (int i = 0; i < 4 * side * side; i++) {
        bitmap.rgba[i] = (uint8_t)rng_below(&rng, 256);
    }
    Buffer png = {0};
    assert_true(bitmap_encode(&bitmap, &png, &(Error){0}));
    Digest digest = write_file(show, name, buffer_bytes(&png));
    FREE_ALL(bitmap.rgba, png.bytes);
    return digest;
}

static void load(Show *show) {
    Findings findings = {0};
    Error error;
    CHECK(atlas_load_path(show->folder.text, &(Log){0}, &show->atlas, &findings, &error), "%s",
          error.text);
    findings_free(&findings);
}

static void join(Show *show) {
    show->fetch = art_fetch_create(show->cache.text, false);
    show->client = rig_connect(show->rig, 1, (Hello){PROTOCOL_VERSION, "ann"}, address_loopback(1));
    session_use_art(&show->client->session, show->fetch);
    rig_run(show->rig, 1);
    assert_int_equal(show->client->session.phase, SESSION_PLAYING);
}

static void serve_and_join(Show *show, const char *record_path) {
    load(show);
    HostDesc desc = {
        .atlas = &show->atlas, .record_path = record_path, .world_path = show->folder.text};
    show->rig = rig_open((Level){0}, desc, 1);
    join(show);
}

static void show_close(Show *show) {
    if (show->rig) {
        rig_close(show->rig);
    }
    art_fetch_destroy(show->fetch);
    atlas_free(&show->atlas);
    scratch_remove(show->folder.text);
    scratch_remove(show->cache.text);
    free(show);
}

static void check_files(const Shelf *shelf, const Digest *digests, int count) {
    CHECK(shelf_is_whole(shelf) && shelf->count == 1 + count, "%d slots", shelf->count);
    for (int i = 0; i < count; i++) {
        CHECK(digest_equal(&shelf->slots[1 + i].file.digest, &digests[i]), "file %d", i);
    }
}

// How many bytes come, for one who asks for a file by its content.
static int64_t ask_for(Show *show, Digest digest) {
    int64_t before = art_fetch_progress(show->fetch).received;
    rig_send(show->client,
             (Message){MESSAGE_WANT_ART, .want_art = {999, 0, {digest.bytes, DIGEST_BYTES}}});
    rig_run(show->rig, 0.3f);
    return art_fetch_progress(show->fetch).received - before;
}

static void check_warning(const Show *show, const char *part) {
    int count = 0;
    for (int i = 0; i < show->atlas.slip_count; i++) {
        count += strstr(slip_text(&show->atlas.slips[i]).text, part) != NULL;
    }
    CHECK(count == 1, "%d warnings have '%s'", count, part);
}

TEST(only_files_that_are_used_and_that_decode_are_sent) {
    Show *show = show_make(MAP(SET(1, "floor.png") SET(9, "unused.png") LAYER("", "", 1)));
    scratch_write_text(
        show->folder.text, "art.json",
        "{'units': {'rifle': {'sprite': 'rifle.png', 'sound': 'shot.wav', 'portrait': 'notes.png'},"
        " 'blade': {'sound': 'stray.png', 'sprite': 'm.tmx'}}}");
    Digest floor = write_noise(show, "floor.png", 16, 1);
    Digest looks[] = {write_noise(show, "rifle.png", 16, 2),
                      write_file(show, "shot.wav", BYTES_OF(WAV))};
    Digest kept_back[] = {write_noise(show, "unused.png", 16, 3),
                          write_noise(show, "stray.png", 16, 4),
                          write_file(show, "notes.png", BYTES_OF("the password is swordfish"))};
    serve_and_join(show, NULL);

    check_files(art_fetch_map(show->fetch), &floor, 1);
    check_files(art_fetch_looks(show->fetch), looks, 2);
    assert_int_equal(shelf_file(art_fetch_looks(show->fetch), 1)->sound.count, 4);
    assert_int_equal(show->atlas.gallery.count, 5); // those three, and two lists
    for (int i = 0; i < COUNT_OF(kept_back); i++) {
        assert_int_equal(ask_for(show, kept_back[i]), 0);
    }
    assert_int_equal(ask_for(show, looks[1]), sizeof WAV - 1);
    check_warning(show, "notes.png: not a PNG");
    check_warning(show, "m.tmx: not a PNG");
    check_warning(show, "stray.png: not a WAV");
    show_close(show);
}

#define SECRET_SETS                                                      \
    SET(1, "floor.png")                                                  \
    SET(9, "secret.png")                                                 \
    "<tileset firstgid='20' name='foes' tilewidth='16' tileheight='16'>" \
    "<image source='floor.png'/><tile id='0' type='hostile'/></tileset>"
#define IN_THE_OPEN                                            \
    LAYER("", "", 1)                                           \
    "<objectgroup><object type='chest' gid='1' x='0' y='48'/>" \
    "<object type='trigger' gid='9' x='32' y='16' visible='0'/></objectgroup>"

TEST(hidden_layers_and_hostiles_leave_no_trace_in_what_is_sent) {
    Show *bare = show_make(MAP(SECRET_SETS IN_THE_OPEN));
    Show *show = show_make(MAP(
        SECRET_SETS "<objectgroup><object type='hostile' gid='9' x='48' y='16'/>"
                    "<object name='Hostile' gid='1' x='48' y='32'/><object gid='20' x='48' y='48'/>"
                    "</objectgroup>" LAYER("visible='0'", "", 9) LAYER("opacity='0'", "", 9)
                        LAYER("", NOT_ART, 9) "<group visible='0'>" LAYER(
                            "", "", 9) "</group>"
                                       "<imagelayer visible='0'><image "
                                       "source='secret.png'/></imagelayer>" IN_THE_OPEN));
    write_noise(bare, "floor.png", 16, 1);
    Digest floor = write_noise(show, "floor.png", 16, 1);
    Digest secret = write_noise(show, "secret.png", 16, 2);
    load(bare);
    serve_and_join(show, NULL);

    const Shelf *shelf = art_fetch_map(show->fetch);
    check_files(shelf, &floor, 1);
    assert_true(digest_equal(&shelf->slots[0].file.digest, &bare->atlas.maps[0].art.digest));
    const ArtList *list = &shelf_list(shelf)->list;
    const Level *level = &show->client->session.level;
    assert_true(list->layer_count == 2 && list->piece_count == 1 && level->object_count == 3);
    assert_int_equal(level->objects[list->pieces[0].object - 1].family, FAMILY_CHEST);
    assert_int_equal(ask_for(show, secret), 0);
    show_close(show);
    show_close(bare);
}

static void reload(Show *show) {
    Reload *reload = reload_begin(&show->rig->host->core.game, false);
    Findings findings;
    Error error;
    assert_true(reload_step(show->rig->host, reload));
    CHECK(reload_end(reload, &findings, &error), "%s", error.text);
    findings_free(&findings);
    rig_run(show->rig, 1);
}

TEST(a_missing_image_is_a_warning_and_a_reload_takes_new_art) {
    Show *show =
        show_make(MAP(SET(1, "floor.png") SET(9, "wall.png") LAYER("", "", 1) LAYER("", "", 9)));
    Digest files[] = {write_noise(show, "floor.png", 128, 1),
                      write_noise(show, "walls.png", 16, 2)};
    serve_and_join(show, NULL);
    check_warning(show, "did you mean 'walls.png'?");
    assert_int_equal(art_fetch_map(show->fetch)->count, 0); // so it has the default look

    write_noise(show, "wall.png", 16, 2);
    reload(show);
    check_files(art_fetch_map(show->fetch), files, 2);

    int64_t before = art_fetch_progress(show->fetch).received;
    files[1] = write_noise(show, "wall.png", 16, 3);
    reload(show);
    check_files(art_fetch_map(show->fetch), files, 2);
    assert_in_range(art_fetch_progress(show->fetch).received - before, 1024, 2048); // not the floor
    show_close(show);
}

TEST(a_file_that_has_rotted_in_the_cache_is_fetched_again) {
    Show *show = show_make(PLAIN_MAP);
    Digest floor = write_noise(show, "floor.png", 16, 1);
    serve_and_join(show, NULL);
    rig_kill(show->client);
    art_fetch_destroy(show->fetch);
    scratch_write_text(show->cache.text, digest_text(&floor).text, "rot");
    join(show);
    check_files(art_fetch_map(show->fetch), &floor, 1);
    assert_int_equal(art_fetch_progress(show->fetch).received,
                     art_fetch_map(show->fetch)->slots[1].file.size);
    show_close(show);
}

static void ignore(void *context) {
    (void)context;
}

static void ignore_event(void *context, const Event *event) {
    (void)context, (void)event;
}

static void check_replay_at(Replay *replay, int position, const Session *session, ArtFetch *fetch,
                            Digest floor) {
    replay_seek(replay, position);
    for (int frame = 0; frame < 5; frame++) {
        art_fetch_update(fetch, session->status.map_serial);
    }
    check_files(art_fetch_map(fetch), &floor, 1);
    assert_true(shelf_is_whole(art_fetch_looks(fetch)));
}

TEST(a_recording_keeps_its_art_from_before_a_reload_and_after) {
    Show *show = show_make(PLAIN_MAP);
    Path tape = scratch_write_text(show->cache.text, "tapes/a.rec", "");
    scratch_write_text(show->folder.text, "art.json",
                       "{'weapons': {'rifle': {'sound': 'shot.wav'}}}");
    write_file(show, "shot.wav", BYTES_OF(WAV));
    Digest first = write_noise(show, "floor.png", 16, 1);
    serve_and_join(show, tape.text);
    Digest second = write_noise(show, "floor.png", 16, 2);
    reload(show);
    rig_close(show->rig);
    show->rig = NULL;

    Session session;
    Error error;
    Replay *replay = replay_open(tape.text, &session,
                                 (SessionListener){NULL, ignore, ignore, ignore_event}, &error);
    CHECK(replay, "%s", error.text);
    ArtFetch *fetch = art_fetch_create(NULL, false);
    art_fetch_read_recording(fetch, tape.text);
    check_replay_at(replay, replay_length(replay), &session, fetch, second);
    check_replay_at(replay, 0, &session, fetch, first);
    art_fetch_destroy(fetch);
    replay_close(replay);
    session_free(&session);
    show_close(show);
}

// The rest is on real sockets and the real clock. All take their turns in one thread, so a busy
// machine makes no snapshot late.
typedef struct Caller {
    Transport *transport;
    Session session;
} Caller;

typedef struct Trial {
    Host *host;
    Address address;
    Caller lossy, other;
    int ticks, other_late, lossy_fresh;
} Trial;

static bool trusts(void *context, const PublicKey *key) {
    return !context && key;
}

static void call(Trial *trial, Caller *caller, Hello hello, Faults faults) {
    KeyPair identity = key_pair_generate();
    Transport *udp = udp_client(trial->address, faults, 1, &(Error){0});
    caller->transport = secure_client(udp, &identity, (Trust){trusts});
    session_start(&caller->session, caller->transport, &hello, "", (SessionListener){0},
                  clock_now());
}

static void hang_up(Caller *caller) {
    session_free(&caller->session);
    transport_destroy(caller->transport);
}

static bool is_fresh(const Trial *trial, Caller *caller) {
    session_update(&caller->session, clock_now());
    return caller->session.mirror.view.tick == world_tick(host_world(trial->host));
}

// Counts from when the lossy one can play.
static void fetch_all(Trial *trial, ArtFetch *fetch, Hello hello) {
    call(trial, &trial->lossy, hello, (Faults){.loss = 0.2f});
    session_use_art(&trial->lossy.session, fetch);
    for (Micros end = clock_deadline(200); !shelf_is_whole(art_fetch_map(fetch));) {
        Micros now = clock_now();
        CHECK(now < end && !session_is_over(&trial->lossy.session), "%s",
              trial->lossy.session.failure.text);
        host_tick(trial->host, now);
        clock_sleep_until(now + RIG_TICK / 2);
        bool counts = trial->lossy.session.has_played && trial->other.session.has_played;
        trial->ticks += counts;
        trial->other_late += !is_fresh(trial, &trial->other) && counts;
        trial->lossy_fresh += is_fresh(trial, &trial->lossy) && counts;
        clock_sleep_until(now + RIG_TICK);
    }
    hang_up(&trial->lossy);
}

TEST(five_megabytes_cross_a_bad_line_once_and_hold_up_no_snapshot) {
    Show *show =
        show_make(MAP(SET(1, "a.png") SET(9000, "b.png") LAYER("", "", 1) LAYER("", "", 9000)));
    Digest files[] = {write_noise(show, "a.png", 800, 1), write_noise(show, "b.png", 800, 2)};
    load(show);
    assert_true(show->atlas.gallery.bytes > 5000000);
    Trial *trial = ALLOC(Trial, 1);
    KeyPair identity = key_pair_generate();
    Transport *server = secure_server(
        udp_listen(&(ListenDesc){address_loopback(0), 4}, &trial->address, &(Error){0}), &identity);
    trial->host = host_create(&(HostDesc){server, &show->atlas, rules_default()}, &(Error){0});
    call(trial, &trial->other, (Hello){PROTOCOL_VERSION, "bob"}, (Faults){0});

    show->fetch = art_fetch_create(show->cache.text, false);
    fetch_all(trial, show->fetch, (Hello){PROTOCOL_VERSION, "ann"});
    check_files(art_fetch_map(show->fetch), files, 2);
    assert_int_equal(art_fetch_progress(show->fetch).received, show->atlas.gallery.bytes);
    print_message("it took %d ticks; its own snapshot came in %d, and the other's was late in %d\n",
                  trial->ticks, trial->lossy_fresh, trial->other_late);
    assert_true(trial->ticks > 100 && trial->other_late == 0 &&
                trial->lossy_fresh > 0.7 * trial->ticks);

    art_fetch_destroy(show->fetch);
    show->fetch = art_fetch_create(show->cache.text, false);
    fetch_all(trial, show->fetch, (Hello){PROTOCOL_VERSION, "ann again"});
    check_files(art_fetch_map(show->fetch), files, 2);
    assert_int_equal(art_fetch_progress(show->fetch).received, 0);

    hang_up(&trial->other);
    host_destroy(trial->host);
    transport_destroy(server);
    free(trial);
    show_close(show);
}

RUN_TESTS(CASE(only_files_that_are_used_and_that_decode_are_sent),
          CASE(hidden_layers_and_hostiles_leave_no_trace_in_what_is_sent),
          CASE(a_missing_image_is_a_warning_and_a_reload_takes_new_art),
          CASE(a_file_that_has_rotted_in_the_cache_is_fetched_again),
          CASE(a_recording_keeps_its_art_from_before_a_reload_and_after),
          CASE(five_megabytes_cross_a_bad_line_once_and_hold_up_no_snapshot))
