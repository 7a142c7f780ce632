// What a player sees in the very next frame.
#include "client/ui/hud/minimap.h"
#include "client/ui/input/input.h"
#include "client/ui/play/listen.h"
#include "server/formats/map/arena.h"
#include "tests/support/rig.h"
#include "tests/support/screen.h"

static bool shows_own_colour_at(Screen screen, int x, int y) {
    ui_draw(screen.ui);
    SDL_RenderFlush(screen.ui->canvas->renderer);
    return memcmp((SDL_Color *)screen.surface->pixels + y * screen.surface->w + x, &COLOUR_OWN,
                  3) == 0;
}

TEST(an_order_shows_its_marker_before_the_server_has_heard_of_it) {
    Rig *rig = rig_open(arena_build(), (HostDesc){0}, 1);
    Client *client = rig_connect(rig, 1, (Hello){PROTOCOL_VERSION, "a"}, address_loopback(1));
    Screen screen = screen_open(1280, 720);
    Ui *ui = screen.ui;
    ui->session = client->session;
    ui->session.listener = ui_listener(ui);
    ui->connection.transport = client->transport;
    client->frozen = true;
    memory_net_set_faults(rig->net, (Faults){.delay = 500 * MILLISECOND});
    for (int tick = 0; tick < 8 * TICKS_PER_SECOND; tick++) {
        rig_step(rig);
        ui_update(ui, rig->now);
    }
    assert_false(shows_own_colour_at(screen, 800, 450));
    input_take_event(ui, &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT,
                                                 .x = 800, .y = 450}});
    assert_true(shows_own_colour_at(screen, 800, 450));
    client->session = ui->session;
    ui->session = (Session){0};
    ui->connection.transport = NULL;
    screen_close(screen);
    rig_close(rig);
}

TEST(a_click_in_the_minimaps_ring_means_the_objective_and_not_the_far_side_of_its_wall) {
    Screen screen = screen_open(1280, 720);
    Ui *ui = screen.ui;
    Level arena = arena_build();
    ui->session.map = tilemap_make(arena.width, arena.height, arena.tile_size, arena.tiles);
    ui->session.status.marker = vec2(20, 30);
    ui->camera.size = vec2(1280, 720);
    MinimapFrame frame = ui_minimap_frame(ui);
    ui->pointer.at = vec2_along(frame.at, vec2(20.7f, 30), frame.pixels_per_unit);
    assert_float_equal(ui_pointer_in_world(ui).x, 20, 0);
    ui->pointer.at = vec2_along(frame.at, vec2(26, 30), frame.pixels_per_unit);
    assert_float_equal(ui_pointer_in_world(ui).x, 26, 0.01f);
    level_free(&arena);
    screen_close(screen);
}

TEST(the_first_language_of_a_list_that_it_speaks_is_taken) {
    static const char *const CASES[][2] = {
        {"de:fr", "fr"}, {"de_DE:ru_RU.UTF-8:fr", "ru"}, {"en:fr", "en"}, {"de:it", "de"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        setenv("LANGUAGE", CASES[i][0], true);
        Words words = words_make(NULL);
        assert_string_equal(words.language, CASES[i][1]);
        words_free(&words);
    }
}

RUN_TESTS(CASE(an_order_shows_its_marker_before_the_server_has_heard_of_it),
          CASE(a_click_in_the_minimaps_ring_means_the_objective_and_not_the_far_side_of_its_wall),
          CASE(the_first_language_of_a_list_that_it_speaks_is_taken))
