// sortie-client: the window that people play in.
#include "client/ui/frame.h"
#include "client/ui/media/window.h"
#include "client/ui/play/connect.h"
#include "client/ui/screens/menu.h"
#include "common/net/invitation.h"
#include "common/os/options.h"
#include "common/os/process.h"

#define INVISIBLE_SECONDS 2.0 // nobody could close a window that nobody can see

typedef struct ClientOptions {
    LoginDesc login;
    const char *screenshot, *language, *replay, *world, *map;
    double seconds;
    bool spectates, is_new_game;
} ClientOptions;

// However short the time given, it waits to learn whether it can join at all.
static bool is_over(const Ui *ui, Micros end) {
    const Connection *connection = &ui->connection;
    bool is_joining = connection->opening ||
                      (connection->transport && !ui_has_world(ui) && !ui->session.reconnecting);
    bool has_ended =
        connection->transport && !connection->is_leaving && session_is_over(&ui->session);
    return ui->menu->quits || process_should_stop() || has_ended || (ui->now >= end && !is_joining);
}

// The only loop: a browser calls ui_frame itself instead.
static bool run_frames(Ui *ui, double seconds, Error *error) {
    const Window *window = ui->window;
    Micros end = clock_deadline(seconds > 0 ? seconds : window->invisible ? INVISIBLE_SECONDS : 0);
    while (!is_over(ui, end)) {
        if (!ui_frame(ui, error)) {
            return false;
        }
        // Presenting waits for the display, except where it cannot; then this does, a little less.
        clock_sleep_until(ui->now + SECOND * 9 / 10 / window->refresh_rate);
    }
    return true;
}

// Before the particulars, which are in English.
static void translate_failure(const Ui *ui, const Session *session) {
    if (ui->words.own && strcmp(ui->words.language, "en") != 0) {
        log_line(&ui->connection.options.log, LOG_ERROR, "%s",
                 ui_explain_failure(ui, session).text);
    }
}

static int play(Ui *ui, const ClientOptions *options) {
    const Log *log = &options->login.log;
    Error error;
    if (!ui_resize(ui, window_size_in_pixels(ui->window), &error) ||
        !run_frames(ui, options->seconds, &error)) {
        return log_exit(log, &error, EXIT_FAILED);
    }
    if (ui->connection.transport && ui->session.phase == SESSION_FAILED) {
        translate_failure(ui, &ui->session);
        return login_report_failure(&ui->connection.login, &ui->session);
    }
    if (options->screenshot) {
        ui_draw(ui);
        if (!window_save_picture(ui->window, options->screenshot, &error)) {
            return log_exit(log, &error, EXIT_FAILED);
        }
    }
    return EXIT_OK;
}

// Whoever clicks a link has no terminal to read, and may need to type a password.
static bool was_link_clicked(const ClientOptions *options) {
    return options->login.server && !options->spectates && options->seconds == 0 &&
           SDL_strncasecmp(options->login.server, LINK_SCHEME "//", strlen(LINK_SCHEME "//")) == 0;
}

static bool connect_at_once(Ui *ui, const char *server, Error *error) {
    bool ok = ui_connect(ui, server ? server : "127.0.0.1", error);
    if (!ok && login_trouble(&ui->connection.login, NULL) != TROUBLE_OTHER) {
        translate_failure(ui, NULL);
    }
    return ok;
}

static bool get_ready(Ui *ui, const ClientOptions *options, Error *error) {
    if (!settings_load(ui->settings, error)) {
        return false;
    }
    ui->words = words_make(options->language           ? options->language
                           : ui->settings->language[0] ? ui->settings->language
                                                       : NULL);
    if (options->language && !ui->words.own) {
        log_line(&options->login.log, LOG_WARNING,
                 "there are catalogues for en, fr and ru, but not '%s'", options->language);
    }
    ui->connection = (Connection){.options = options->login};
    ui->watching = (Watching){.is_spectator = options->spectates};
    ui->now = clock_now();
    TEXT_COPY(ui->menu->team, options->login.team ? options->login.team : "");
    text_make_plain(ui->menu->team);
    if (options->replay) {
        return ui_open_replay(ui, options->replay, error);
    }
    if (options->world || options->map) {
        return ui_play_alone(ui, options->map ? options->map : options->world, options->map != NULL,
                             options->is_new_game, error);
    }
    if ((options->login.server || options->spectates) && !was_link_clicked(options)) {
        return connect_at_once(ui, options->login.server, error);
    }
    if (options->login.name) {
        TEXT_COPY(ui->settings->name, options->login.name);
    }
    ui->menu->has_start_screen = true;
    ui_show_sheet(ui, SHEET_START);
    if (options->login.server) {
        ui_show_sheet(ui, SHEET_JOIN);
        ui_join(ui, options->login.server);
    }
    return true;
}

static int run(const ClientOptions *options) {
    Ui *ui = ui_new();
    Window window = {0};
    Error error;
    int status;
    process_defer_signals();
    if (!get_ready(ui, options, &error)) {
        status = log_exit(&options->login.log, &error, EXIT_BAD_INPUT);
    } else if (!window_open(&window, options->screenshot != NULL, &error)) {
        status = log_exit(&options->login.log, &error, EXIT_FAILED);
    } else {
        ui->window = &window;
        ui->canvas->renderer = window.renderer;
        ui->sound = window.invisible ? NULL : sound_open();
        sound_set_volume(ui->sound, settings_loudness(ui->settings));
        window_set_fullscreen(&window, ui->settings->is_fullscreen && !window.invisible);
        status = play(ui, options);
        SDL_HideWindow(window.window);
    }
    ui_hang_up(ui);
    ui_free(ui);
    window_close(&window);
    return status;
}

int main(int argc, char **argv) {
    ClientOptions options = {.login.log = log_to_stderr("sortie-client")};
    LoginDesc *login = &options.login;
    const Option rows[] = {
        {"name", "NAME", "the player's name (the login name)", .text = &login->name},
        {"identity", "FILE", "the player's key file, made if missing (one for each name)",
         .text = &login->identity_path},
        {"password-file", "FILE", "the server's password is this file's first line",
         .text = &login->password_path},
        {"team", "NAME", "the team to ask for, in a world that has them (the smallest)",
         .text = &login->team},
        {"world", "WORLD", "play alone: a folder, a zip or an installed world's name",
         .text = &options.world},
        {"map", "MAP", "play one map alone", .text = &options.map},
        {"new-game", NULL, "with either: set the save aside and start afresh",
         .flag = &options.is_new_game},
        {"spectate", NULL, "watch, with no squad", .flag = &options.spectates},
        {"replay", "FILE", "play a server's recording", .text = &options.replay},
        {"lang", "CODE", "en, fr or ru (the locale's)", .text = &options.language},
        {"seconds", "N", "leave after this long", .number = &options.seconds, .min = 0.001,
         .max = 1e9},
        {"screenshot", "FILE.png", "save the last frame; works with no display",
         .text = &options.screenshot},
    };
    const Command command = {
        "sortie-client",
        "[HOST[:PORT] | LINK] [OPTIONS]",
        "Joins a server and plays in a window. With no address, shows the start screen.",
        "sortie-client 127.0.0.1:27750 --name scout",
        rows,
        COUNT_OF(rows),
        1};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    login->server = operands.at[0];
    login->guest = options.spectates;
    if (options.replay && (login->server || options.spectates)) {
        return options_refuse(&command, "--replay takes no address, and no --spectate");
    }
    if (!!options.world + !!options.map + (login->server || options.replay) > 1 ||
        (options.is_new_game && !options.world && !options.map)) {
        return options_refuse(&command, "give one of --world, --map, --replay and an address; "
                                        "--new-game goes with the first two");
    }
    return run(&options);
}
