// A frame of the client, with 500 soldiers marching and firing in view. All of it is measured but
// the filling of triangles, which is the graphics card's work.
#include "client/core/receive.h"
#include "client/ui/play/listen.h"
#include "protocol/codec/level_pack.h"
#include "server/formats/map/arena.h"
#include "tests/bench/bench.h"
#include "tests/support/screen.h"
#include "tests/support/stage.h"
#include "tests/support/welcome.h"

enum {
    ENTITIES = 500,
    LAMPS = 20,
    FRAMES = 600
};

// The linker sends the client's calls here.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wrap_SDL_RenderGeometry(SDL_Renderer *renderer, SDL_Texture *texture,
                              const SDL_Vertex *vertices, int vertex_count, const int *indices,
                              int index_count) {
    (void)renderer, (void)texture, (void)vertices, (void)vertex_count, (void)indices,
        (void)index_count;
    return 0;
}

static void add_view(Ui *ui, Tick tick) {
    Session *session = &ui->session;
    View *view = &session->mirror.view;
    *view = (View){tick, ENTITIES, view->entities};
    for (int i = 0; i < ENTITIES; i++) {
        int row = i / 25;
        Vec2 at = {12 + (float)(i % 25) + 0.004f * (float)tick, 18 + 0.8f * (float)row};
        int squad = (i / 5 + 48) % 100; // the player's is in the middle
        view->entities[i] = (ViewEntity){(uint32_t)i + 1,
                                         tick,
                                         position_to_steps(at.x),
                                         position_to_steps(at.y),
                                         (uint8_t)(i + tick),
                                         .hp = i % 2 ? 100 : 60,
                                         .kind = KIND_SOLDIER,
                                         .sort = i % 5 == 4 ? USUAL_FENCER : USUAL_GUNNER,
                                         .team = squad > 75,
                                         .squad = (uint16_t)squad,
                                         .marks = i % 5 == 0 ? MARK_LEADER : 0};
        if ((i + tick) % 24 == 0) {
            session->listener.on_event(
                ui, &(Event){EVENT_SHOT, tick, .at = at, .to = vec2(at.x + 5, at.y)});
        }
    }
    session->listener.on_view(ui);
}

// Milliseconds of processor time. Frees the level. `pairs` gets each two frames' by the clock.
static double cost_of_a_frame(Level level, double pairs[FRAMES / 2]) {
    Screen screen = screen_open(1, 1);
    Ui *ui = screen.ui;
    Buffer packed = {0};
    level_pack(&level, LEVEL_FOR_PLAYERS, &packed);
    ui->session = (Session){.listener = ui_listener(ui), .phase = SESSION_PLAYING};
    welcome_as_usual(&ui->session);
    mirror_reset(&ui->session.mirror);
    assert_true(session_load_map(&ui->session, buffer_bytes(&packed)));
    ui->session.listener.on_map(ui);
    for (int i = 0; i < level.object_count; i++) {
        ui->session.status.objects[i].is_lit = strcmp(level.objects[i].type, "lamp") == 0;
        ui->session.status.objects[i].light = ui->session.status.objects[i].is_lit ? 6 : 0;
    }
    Micros start = 0;
    for (int frame = -60; frame < FRAMES; frame++) {
        start = frame == 0 ? clock_cpu() : start;
        Micros began = clock_now();
        ui_update(ui, (frame + 120) * SECOND / 60);
        if (frame % 2 == 0) {
            add_view(ui, (Tick)(frame + 60) / 2);
        }
        ui_draw(ui);
        SDL_RenderFlush(ui->canvas->renderer);
        pairs[int_max(0, frame) / 2] += frame < 0 ? 0 : (double)(clock_now() - began) / MILLISECOND;
    }
    double cost = (double)(clock_cpu() - start) / FRAMES / MILLISECOND;
    assert_int_equal(ui->playback.sprite_count, ENTITIES);
    screen_close(screen);
    buffer_free(&packed);
    level_free(&level);
    return cost;
}

double bench_median_frame(void) {
    double pairs[FRAMES / 2] = {0};
    cost_of_a_frame(arena_build(), pairs);
    return table_quantile(pairs, FRAMES / 2, 0.5) / 2;
}

static Level arena_by_night(void) {
    Level arena = arena_build();
    assert_non_null(level_add_object(&arena, "dark", "", vec2(1, 1), &(Error){0}));
    for (int i = 0; i < LAMPS; i++) {
        int row = i / 5;
        Vec2 at = {12.5f + 6 * (float)(i % 5), 18.5f + 5 * (float)row};
        assert_non_null(level_add_object(&arena, "lamp", "", at, &(Error){0}));
    }
    return arena;
}

void bench_frame(Table *table) {
    Level arena = arena_build();
    Level large = {.name = "large"};
    Error error;
    assert_true(level_set_size(&large, 2048, 2048, 1, &error));
    for (int i = 0; i < 2048 * 2048; i++) {
        large.tiles[i] = arena.tiles[i / 2048 % 48 * 48 + i % 2048 % 48];
    }
    double small = cost_of_a_frame(arena, (double[FRAMES / 2]){0});
    table_add(table, "a frame with 500 in view: 2048x2048, beside the arena",
              cost_of_a_frame(large, (double[FRAMES / 2]){0}), small, "ms");
    table_add(table, "the same by night with 20 lamps, beside the day",
              cost_of_a_frame(arena_by_night(), (double[FRAMES / 2]){0}), small, "ms");
}
