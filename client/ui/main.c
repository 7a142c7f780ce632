// sortie-client: the window that people play in.
#include "client/ui/frame.h"
#include "client/ui/play/connect.h"
#include "client/ui/screens/join.h"
#include "client/ui/screens/menu.h"
#include "common/net/invitation.h"
#include "common/os/options.h"
#include "common/os/process.h"

#define INVISIBLE_SECONDS 2.0 // nobody could close a window that nobody can see

typedef struct Wishes {
    LoginDesc login;
    const char *screenshot, *language, *replay;
    double seconds;
    bool spectates;
} Wishes;

static bool run_frames(Ui *ui, double seconds, Error *error) {
    const Window *window = ui->window;
    Micros end = clock_deadline(seconds > 0 ? seconds : window->invisible ? INVISIBLE_SECONDS : 0);
    // However short the time given, it waits to learn whether it can join at all.
    while (!ui->menu->quits && !process_should_stop() &&
           !(ui->connection.transport && session_is_over(&ui->session)) &&
           (ui->now < end ||
            (ui->connection.transport && !ui_has_world(ui) && !ui->session.reconnecting))) {
        if (!ui_resize(ui, window_size_in_pixels(window), error)) {
            return false;
        }
        ui_update(ui, clock_now());
        ui_draw(ui);
        lobby_update(ui->lobby, clock_now()); // or every ping would be a frame long
        SDL_RenderPresent(window->renderer);
        // Presenting waits for the display, except where it cannot; then this does, a little less.
        clock_sleep_until(ui->now + SECOND * 9 / 10 / window->refresh_rate);
    }
    return true;
}

// Before the particulars, which are in English.
static void translate_failure(const Ui *ui, const Session *session) {
    if (ui->words.own && strcmp(ui->words.language, "en") != 0) {
        log_line(&ui->connection.wished.log, LOG_ERROR, "%s", ui_explain_failure(ui, session).text);
    }
}

static int play(Ui *ui, const Wishes *wishes) {
    const Log *log = &wishes->login.log;
    Error error;
    if (!ui_resize(ui, window_size_in_pixels(ui->window), &error) ||
        !run_frames(ui, wishes->seconds, &error)) {
        return log_exit(log, &error, EXIT_FAILED);
    }
    if (ui->connection.transport && ui->session.phase == SESSION_FAILED) {
        translate_failure(ui, &ui->session);
        return login_report_failure(&ui->connection.login, &ui->session);
    }
    if (wishes->screenshot) {
        ui_draw(ui);
        if (!window_save_picture(ui->window, wishes->screenshot, &error)) {
            return log_exit(log, &error, EXIT_FAILED);
        }
    }
    return EXIT_OK;
}

// Whoever clicks a link has no terminal to read, and may need to type a password.
static bool was_link_clicked(const Wishes *wishes) {
    return wishes->login.server && !wishes->spectates && wishes->seconds == 0 &&
           SDL_strncasecmp(wishes->login.server, LINK_SCHEME "//", strlen(LINK_SCHEME "//")) == 0;
}

static bool connect_at_once(Ui *ui, const char *server, Error *error) {
    bool ok = ui_connect(ui, server ? server : "127.0.0.1", error);
    if (!ok && login_trouble(&ui->connection.login, NULL) != TROUBLE_OTHER) {
        translate_failure(ui, NULL);
    }
    return ok;
}

static bool get_ready(Ui *ui, const Wishes *wishes, Error *error) {
    if (!settings_load(&ui->settings, error)) {
        return false;
    }
    ui->words = words_make(wishes->language           ? wishes->language
                           : ui->settings.language[0] ? ui->settings.language
                                                      : NULL);
    if (wishes->language && !ui->words.own) {
        log_line(&wishes->login.log, LOG_WARNING,
                 "there are catalogues for en, fr and ru, but not '%s'", wishes->language);
    }
    ui->connection = (Connection){.wished = wishes->login};
    ui->watching = (Watching){.is_spectator = wishes->spectates};
    ui->now = clock_now();
    TEXT_COPY(ui->menu->team, wishes->login.team ? wishes->login.team : "");
    text_make_plain(ui->menu->team);
    if (wishes->replay) {
        return ui_open_replay(ui, wishes->replay, error);
    }
    if ((wishes->login.server || wishes->spectates) && !was_link_clicked(wishes)) {
        return connect_at_once(ui, wishes->login.server, error);
    }
    if (wishes->login.name) {
        TEXT_COPY(ui->settings.name, wishes->login.name);
    }
    menu_open_start_screen(ui->menu);
    ui_show_sheet(ui, SHEET_START);
    if (wishes->login.server) {
        ui_show_sheet(ui, SHEET_JOIN);
        ui_join(ui, wishes->login.server);
    }
    return true;
}

static int run(const Wishes *wishes) {
    Ui *ui = ui_new();
    Window window = {0};
    Error error;
    int status;
    process_defer_signals();
    if (!get_ready(ui, wishes, &error)) {
        status = log_exit(&wishes->login.log, &error, EXIT_BAD_INPUT);
    } else if (!window_open(&window, wishes->screenshot != NULL, &error)) {
        status = log_exit(&wishes->login.log, &error, EXIT_FAILED);
    } else {
        ui->window = &window;
        ui->canvas->renderer = window.renderer;
        ui->sound = window.invisible ? NULL : sound_open();
        sound_set_volume(ui->sound, settings_loudness(&ui->settings));
        window_set_fullscreen(&window, ui->settings.is_fullscreen && !window.invisible);
        status = play(ui, wishes);
        SDL_HideWindow(window.window);
    }
    connection_leave(&ui->connection, &ui->session);
    while (!connection_has_left(&ui->connection, &ui->session, clock_now())) {
        clock_sleep_until(clock_now() + 5 * MILLISECOND);
    }
    ui_free(ui);
    window_close(&window);
    return status;
}

int main(int argc, char **argv) {
    Wishes wishes = {.login.log = log_to_stderr("sortie-client")};
    LoginDesc *login = &wishes.login;
    const Option options[] = {
        {"name", "NAME", "the player's name (the login name)", .text = &login->name},
        {"identity", "FILE", "the player's key file, made if missing (one for each name)",
         .text = &login->identity_path},
        {"password-file", "FILE", "the server's password is this file's first line",
         .text = &login->password_path},
        {"team", "NAME", "the team to ask for, in a world that has them (the smallest)",
         .text = &login->team},
        {"spectate", NULL, "watch, with no squad", .flag = &wishes.spectates},
        {"replay", "FILE", "play a server's recording", .text = &wishes.replay},
        {"lang", "CODE", "en, fr or ru (the locale's)", .text = &wishes.language},
        {"seconds", "N", "leave after this long", .number = &wishes.seconds, .min = 0.001,
         .max = 1e9},
        {"screenshot", "FILE.png", "save the last frame; works with no display",
         .text = &wishes.screenshot},
    };
    const Command command = {
        "sortie-client",
        "[HOST[:PORT] | LINK] [OPTIONS]",
        "Joins a server and plays in a window. With no address, shows the start screen.",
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
    login->guest = wishes.spectates;
    if (wishes.replay && (login->server || wishes.spectates)) {
        return options_refuse(&command, "--replay takes no address, and no --spectate");
    }
    return run(&wishes);
}
