// sortie-client: the window that people play in.
#include "client/core/login.h"
#include "client/ui/palette.h"
#include "client/ui/ui.h"
#include "client/ui/window.h"
#include "common/os/options.h"
#include "common/os/process.h"

#define FONT_POINTS 14.0f
#define INVISIBLE_SECONDS 2.0 // nobody could close a window that nobody can see

typedef struct Settings {
    LoginDesc login;
    const char *screenshot;
    double seconds;
} Settings;

// The camera follows the first selected soldier, who is also the one that WASD drives.
static void move_camera(Ui *ui, float seconds) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (session_owns(&ui->session, &sprite->entity) && sprite->entity.hp > 0 &&
            selection_has(&ui->selection, view_entity_id(&sprite->entity))) {
            camera_follow(&ui->camera, sprite->at, seconds);
            return;
        }
    }
}

static void update(Ui *ui, const Login *login, const Window *window) {
    Micros before = ui->now;
    ui->now = clock_now();
    camera_resize(&ui->camera, window_size_in_pixels(window));
    for (SDL_Event event; SDL_PollEvent(&event);) {
        input_take_event(ui, &event, window_pixels_per_point(window));
    }
    input_steer(ui);
    login_update_session(login, &ui->session, ui->now);
    if (ui_has_world(ui)) {
        playback_advance(&ui->playback, ui->now);
        move_camera(ui, (float)micros_to_seconds(ui->now - before));
    }
}

static void draw(Ui *ui, const Window *window) {
    SDL_SetRenderDrawColor(window->renderer, COLOUR_VOID.r, COLOUR_VOID.g, COLOUR_VOID.b, 255);
    SDL_RenderClear(window->renderer);
    if (ui_has_world(ui)) {
        draw_world(ui);
    }
    draw_hud(ui);
    canvas_flush(&ui->canvas);
}

static void run_frames(Ui *ui, const Login *login, const Window *window, double seconds) {
    Micros end = clock_deadline(seconds > 0 ? seconds : window->invisible ? INVISIBLE_SECONDS : 0);
    // However short the time given, it waits to learn whether it can join at all.
    while (!ui->quits && !process_should_stop() && !session_is_over(&ui->session) &&
           (ui->now < end || !(ui_has_world(ui) || ui->session.reconnecting))) {
        update(ui, login, window);
        draw(ui, window);
        SDL_RenderPresent(window->renderer);
        // Presenting waits for the display, except where it cannot; then this does, a little less.
        clock_sleep_until(ui->now + SECOND * 9 / 10 / window->refresh_rate);
    }
}

static int play(Ui *ui, const Login *login, const Window *window, const Settings *settings) {
    run_frames(ui, login, window, settings->seconds);
    int status =
        ui->session.phase == SESSION_FAILED ? login_report_failure(login, &ui->session) : EXIT_OK;
    if (settings->screenshot && status == EXIT_OK) {
        Error error;
        draw(ui, window);
        status = window_save_picture(window, settings->screenshot, &error)
                     ? EXIT_OK
                     : log_exit(&login->log, &error, EXIT_FAILED);
    }
    SDL_HideWindow(window->window);
    for (session_leave(&ui->session); !session_is_over(&ui->session);
         clock_sleep_until(clock_now() + 5 * MILLISECOND)) {
        session_update(&ui->session, clock_now());
    }
    return status;
}

static int connect_and_play(Login *login, const Window *window, const Settings *settings) {
    Error error;
    Font *font =
        font_open(window->renderer, (int)(FONT_POINTS * window_pixels_per_point(window)), &error);
    Transport *transport = font ? login_open(login, (Faults){0}, 0, &error) : NULL;
    if (!transport) {
        font_close(font);
        return log_exit(&login->log, &error, EXIT_FAILED);
    }
    Ui *ui = ALLOC(Ui, 1);
    ui->server = login->server;
    ui->now = clock_now();
    ui->font = font;
    ui->words = words_make("en");
    ui->canvas.renderer = window->renderer;
    session_start(&ui->session, transport, &login->hello, ui_listener(ui), ui->now);
    int status = play(ui, login, window, settings);
    session_free(&ui->session);
    playback_free(&ui->playback);
    words_free(&ui->words);
    free(ui);
    transport_destroy(transport);
    font_close(font);
    return status;
}

static int run(const Settings *settings) {
    Login login;
    Window window;
    Error error;
    if (!login_prepare(&login, &settings->login, &error)) {
        return log_exit(&settings->login.log, &error, EXIT_BAD_INPUT);
    }
    process_defer_signals();
    int status = window_open(&window, settings->screenshot != NULL, &error)
                     ? connect_and_play(&login, &window, settings)
                     : log_exit(&login.log, &error, EXIT_FAILED);
    window_close(&window);
    return status;
}

int main(int argc, char **argv) {
    Settings settings = {.login.log = log_to_stderr("sortie-client")};
    LoginDesc *login = &settings.login;
    const Option options[] = {
        {"name", "NAME", "the player's name (the login name)", .text = &login->name},
        {"identity", "FILE", "the player's key file, made if missing (one for each name)",
         .text = &login->identity_path},
        {"password-file", "FILE", "the server's password is this file's first line",
         .text = &login->password_path},
        {"seconds", "N", "leave after this long", .number = &settings.seconds, .min = 0.001,
         .max = 1e9},
        {"screenshot", "FILE.png", "save the last frame; works with no display",
         .text = &settings.screenshot},
    };
    const Command command = {"sortie-client",
                             "[HOST[:PORT]] [OPTIONS]",
                             "Joins a server (127.0.0.1:27750) and plays in a window.",
                             "sortie-client 127.0.0.1:27750 --name scout",
                             options,
                             COUNT_OF(options),
                             1};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    login->server = operands.at[0];
    return run(&settings);
}
