// What keys and the camera do, where a real window would be slow to show it.
#include "client/ui/hud/tactics.h"
#include "client/ui/hud/watching.h"
#include "client/ui/input/input.h"
#include "client/ui/play/connect.h"
#include "client/ui/screens/keypad.h"
#include "client/ui/screens/menu.h"
#include "client/ui/screens/options.h"
#include "common/base/rng.h"
#include "common/base/text.h"
#include "common/net/udp.h"
#include "tests/support/rig.h"
#include "tests/support/screen.h"
#include "tests/support/tale.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define OWN_LINES                                                                                  \
    "# mine\r\n[Keys] Hold-Fire = 'K'\r\n; use = this one is a remark\r\n[client]\r\nhost_port = " \
    "5\r\n"

// After each change, a new run finds just what this one has, and the file keeps its other lines.
TEST(any_run_of_changes_is_read_back_from_the_file) {
    char folder[] = "/tmp/sortie-hands-XXXXXX";
    Path path;
    Error error;
    assert_non_null(mkdtemp(folder));
    setenv("XDG_CONFIG_HOME", folder, true);
    setenv("XDG_DATA_HOME", folder, true);
    Screen screen = screen_open(1, 1);
    Ui *ui = screen.ui;
    CHECK(path_in_config_folder(&path, "client.ini", &error) &&
              file_replace(path.text, text_bytes(OWN_LINES), &error) &&
              settings_load(ui->settings, &error),
          "%s", error.text);
    Rng rng = {1};
    for (int key = SDL_SCANCODE_A; key <= SDL_SCANCODE_KP_COMMA; key++) {
        menu_await_key(ui->menu, (Action)(rng_next(&rng) % ACTION_COUNT));
        adjust_key(ui, (SDL_Scancode)key);
        if (key % 8 == 0) {
            adjust_dial(ui, (Dial)(key % DIAL_COUNT), key % 5 ? -1 : 1);
            adjust_language(ui, 1);
        }
        Settings again;
        CHECK(settings_load(&again, &error), "%s", error.text);
        for (int action = 0; action < ACTION_COUNT; action++) {
            assert_string_equal(bindings_names(&again.bindings, (Action)action).text,
                                bindings_names(&ui->settings->bindings, (Action)action).text);
        }
        assert_memory_equal(again.dials, ui->settings->dials, sizeof again.dials);
        assert_string_equal(again.language, ui->settings->language);
        assert_string_equal(again.host_port, "5");
        assert_string_equal(ui->menu->trouble.text, "");
    }
    assert_int_not_equal(bindings_find(&ui->settings->bindings, SDL_SCANCODE_KP_COMMA),
                         ACTION_COUNT);
    adjust_keys_to_usual(ui, 0);
    Buffer text = {0};
    CHECK(settings_load(ui->settings, &error) && file_read(path.text, 1 << 20, &text, &error), "%s",
          error.text);
    assert_int_equal(bindings_find(&ui->settings->bindings, SDL_SCANCODE_G), ACTION_HOLD_FIRE);
    assert_non_null(strstr((char *)text.bytes, "# mine\n"));
    buffer_free(&text);
    screen_close(screen);
    unlink(path.text);
    *strrchr(path.text, '/') = '\0';
    rmdir(path.text);
    rmdir(folder);
}

// No server of another version can be had, so its goodbye is stood in for.
TEST(another_version_is_told_as_that) {
    Screen screen = screen_open(1, 1);
    TEXT_COPY(screen.ui->connection.login.server, "hut:1");
    Session session = {.answered = true, .goodbye = GOODBYE_VERSION};
    assert_string_equal(ui_explain_failure(screen.ui, &session).text,
                        "hut:1 runs another version of Sortie. One of you must update.");
    screen_close(screen);
}

TEST(the_camera_shows_little_beyond_a_map_and_all_of_it_can_be_seen) {
    Rng rng = {2};
    for (int i = 0; i < 2000; i++) {
        Camera camera = {0};
        Vec2 extent = {rng_between(&rng, 4, 200), 0};
        extent.y = rng_between(&rng, 4, 200);
        Vec2 subject = {(float)(i & 1) * extent.x, (float)(i >> 1 & 1) * extent.y};
        camera_begin_map(&camera, extent);
        camera_resize(&camera, vec2(1280, 720));
        camera_follow(&camera, subject, 0);
        assert_true(camera_shows(&camera, subject, -1));
        camera_zoom(&camera, i % 9 - 4);
        Vec2 low = camera_to_pixels(&camera, vec2(0, 0));
        Vec2 high = camera_to_pixels(&camera, extent);
        bool is_centred = fabsf(low.x + high.x - 1280) < 1;
        assert_true(is_centred || (low.x < 0.16f * 1280 && high.x > 0.84f * 1280));
        is_centred = fabsf(low.y + high.y - 720) < 1;
        assert_true(is_centred || (low.y < 0.16f * 720 && high.y > 0.84f * 720));
    }
}

// With the D-pad alone, which is all that a gamepad has in a menu.
TEST(every_control_of_every_sheet_can_be_reached) {
    Screen screen = screen_open(1, 1);
    Ui *ui = screen.ui;
    ui->worlds->count = 3;
    for (int sheet = SHEET_START; sheet <= SHEET_COMMANDS + 1; sheet++) {
        bool is_keypad = sheet > SHEET_COMMANDS;
        menu_show(ui->menu, is_keypad ? SHEET_JOIN : (Sheet)sheet);
        if (is_keypad) {
            keypad_open(ui->keypad, ui->hotspots,
                        &(Hotspot){.text = ui->menu->address, .capacity = 9});
        }
        ui_draw(ui);
        bool is_reached[MAX_HOTSPOTS] = {true};
        int count = ui->hotspots->focusable_count;
        assert_in_range(ui->hotspots->count, sheet == SHEET_FILES && !IS_IN_BROWSER ? 0 : 3,
                        MAX_HOTSPOTS - 1);
        for (int i = 0; i < 4 * count * count; i++) {
            ui->hotspots->focus = i / 4 % count;
            bool is_turned = hotspots_focused(ui->hotspots)->turns && i % 2 == 0;
            if (is_reached[ui->hotspots->focus] && !is_turned &&
                hotspots_move_focus(ui->hotspots, vec2_compass(4 * (i % 4)))) {
                is_reached[ui->hotspots->focus] = true;
            }
        }
        for (int i = 0; i < count; i++) {
            CHECK(is_reached[i], "control %d of sheet %d", i, sheet);
        }
    }
    screen_close(screen);
}

TEST(every_action_has_a_name_in_the_list_of_keys) {
    Screen screen = screen_open(1, 1);
    for (int action = 0; action < ACTION_COUNT; action++) {
        assert_null(strstr(ui_name_of_action(screen.ui, (Action)action).text, "bind."));
    }
    screen_close(screen);
}

TEST(grenades_come_in_one_order_however_they_were_come_by) {
    static const char *const ITEMS[] = {"apple", "gold", "frag", "flash", "smoke"};
    Tale *tale = tale_open("m.txt", "..........\n..........", NULL);
    Rig *rig = rig_open((Level){0}, (HostDesc){.atlas = &tale->atlas}, 1);
    for (int first = 0; first < COUNT_OF(ITEMS); first++) {
        Client *client = rig_join(rig, first + 1, ITEMS[first]);
        rig_run(rig, 1);
        Status *status = &client->session.status;
        for (int i = 0; i < COUNT_OF(ITEMS); i++) {
            const char *item = ITEMS[(first + 2 * i) % COUNT_OF(ITEMS)];
            status_take(status, &(Message){MESSAGE_ITEM, .item = {item, 1, item}});
        }
        Tactics tactics = {0};
        for (int i = 0; i < COUNT_OF(ITEMS); i++) {
            assert_true(tactics_aim(&tactics, AIM_THROW, 1, &status->inventory, status->armoury));
            assert_string_equal(tactics.item, ITEMS[2 + i % 3]);
            assert_string_equal(status->labels[i], ITEMS[i]);
        }
    }
    rig_close(rig);
    tale_close(tale);
}

TEST(a_spectator_starts_on_a_squad_of_its_own_team) {
    Tale *tale = tale_open("m.txt", "......", "world.json",
                           "{'teams': [{'name': 'red'}, {'name': 'blue'}]}", NULL);
    Rig *rig =
        rig_open((Level){0}, (HostDesc){.atlas = &tale->atlas, .trusts_spectators = true}, 1);
    static const Hello HELLOS[] = {{PROTOCOL_VERSION, "red", .team = "red"},
                                   {PROTOCOL_VERSION, "blue", .team = "blue"},
                                   {PROTOCOL_VERSION, "fan", .spectator = true, .team = "blue"}};
    Client *last = NULL;
    for (int i = 0; i < COUNT_OF(HELLOS); i++) {
        last = rig_connect(rig, i + 1, HELLOS[i], address_loopback(1));
        rig_run(rig, 1);
    }
    rig_send(last, (Message){.type = MESSAGE_WATCH_PLAYERS});
    rig_run(rig, 1);
    Watching watching = {.is_spectator = true};
    assert_true(watching_has_lost_squad(&watching, &last->session.status));
    for (int i = 0; i < 2; i++) {
        assert_true(watching_follow_next(&watching, &last->session));
        assert_int_equal(watching.followed, 1);
    }
    rig_close(rig);
    tale_close(tale);
}

// What Windows does while a window is dragged: SDL reports, and the pump does not return.
static int SDLCALL drag(void *context, SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}});
    }
    return context == NULL;
}

TEST(the_session_is_kept_up_while_the_window_is_dragged) {
    Screen screen = screen_open(1, 1);
    Ui *ui = screen.ui;
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    ui->connection.transport = udp_client(address_loopback(9), (Faults){0}, 0, &(Error){0});
    ui->session.transport = ui->connection.transport;
    ui->session.redial_at = INT64_MAX;
    SDL_SetEventFilter(drag, NULL);
    assert_int_equal(raise(SIGTERM), 0); // which SDL reports from inside its pump
    input_update(ui, 0);
    assert_true(ui->session.now > 0);
    transport_destroy(ui->connection.transport);
    ui->connection.transport = NULL;
    SDL_Quit();
    screen_close(screen);
}

TEST(a_host_who_has_left_is_not_shown_as_a_lost_connection) {
    Screen screens[2];
    for (int has_left = 0; has_left < 2; has_left++) {
        screens[has_left] = screen_open(1280, 720);
        Ui *ui = screens[has_left].ui;
        ui->session.reconnecting = true;
        ui->session.goodbye = has_left ? GOODBYE_SHUTDOWN : GOODBYE_NONE;
        draw_connection(ui);
        canvas_flush(ui->canvas);
        SDL_RenderFlush(ui->canvas->renderer);
    }
    assert_int_not_equal(
        memcmp(screens[0].surface->pixels, screens[1].surface->pixels, (size_t)1280 * 720 * 4), 0);
    screen_close(screens[0]);
    screen_close(screens[1]);
}

RUN_TESTS(CASE(a_host_who_has_left_is_not_shown_as_a_lost_connection),
          CASE(the_session_is_kept_up_while_the_window_is_dragged),
          CASE(grenades_come_in_one_order_however_they_were_come_by),
          CASE(a_spectator_starts_on_a_squad_of_its_own_team),
          CASE(another_version_is_told_as_that),
          CASE(any_run_of_changes_is_read_back_from_the_file),
          CASE(the_camera_shows_little_beyond_a_map_and_all_of_it_can_be_seen),
          CASE(every_control_of_every_sheet_can_be_reached),
          CASE(every_action_has_a_name_in_the_list_of_keys))
