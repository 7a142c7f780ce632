// The client in a browser, which has the loop and calls for each frame.
#include "client/ui/frame.h"
#include "client/ui/gui/widgets.h"
#include "client/ui/media/window.h"
#include "client/ui/play/connect.h"
#include "client/ui/screens/menu.h"
#include "client/ui/screens/web/files.h"
#include "client/ui/web/browser.h"

#include <emscripten.h>

#define LONGEST_FRAME (SECOND / 5)

static void take_paste(const Ui *ui) {
    char *text = browser_take_paste();
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    text[strcspn(text, "\r\n")] = '\0';
    if (text[0] && focused && focused->text) {
        field_type(focused, text);
    }
    free(text);
}

static void run_frame(void *context) {
    Ui *ui = context;
    Error error;
    take_paste(ui);
    files_update(ui);
    ui->settings->is_fullscreen = browser_is_fullscreen();
    if (!ui_frame(ui, &error)) {
        browser_fail(error.text);
        emscripten_cancel_main_loop();
    }
}

// A hidden tab gets no frames, but still hears from its server, and so can answer. A game that is
// played alone stands still instead.
EMSCRIPTEN_KEEPALIVE void page_wake(Ui *ui) {
    Micros now = clock_now();
    if (ui->connection.transport && !ui->connection.is_own_server &&
        now - ui->now > LONGEST_FRAME) {
        ui_update(ui, now);
    }
}

// A canvas has no elements, so this is how a program that drives the page finds a button or a
// field: by its place in the order of Tab. Gives its middle along one axis, or -1 past the last.
EMSCRIPTEN_KEEPALIVE float page_find_control(const Ui *ui, int index, bool is_y) {
    for (const Hotspot *spot = ui->hotspots->spots;
         spot < ui->hotspots->spots + ui->hotspots->count; spot++) {
        if (spot->takes_focus && index-- == 0) {
            return is_y ? (spot->low.y + spot->high.y) / 2 : (spot->low.x + spot->high.x) / 2;
        }
    }
    return -1;
}

// One who has no name yet is asked for it.
static void follow_link(Ui *ui) {
    char *server = browser_server();
    char *name = browser_link_name();
    TEXT_COPY(ui->menu->address, server);
    if (name[0]) {
        TEXT_COPY(ui->settings->name, name);
        text_make_plain(ui->settings->name);
    }
    if (server[0] && (name[0] || browser_link_has_key())) {
        ui_show_sheet(ui, SHEET_JOIN);
        if (ui->settings->name[0]) {
            ui_join(ui, server);
        }
    }
    FREE_ALL(server, name);
}

// A server's key is not remembered: whoever could change that could change this page too.
int main(void) {
    Ui *ui = ui_new();
    Window *window = ALLOC(Window, 1);
    Error error;
    emscripten_set_main_loop_arg(run_frame, ui, 0, false);
    browser_start(ui);
    if (!settings_load(ui->settings, &error) || !window_open(window, false, &error)) {
        browser_fail(error.text);
        emscripten_cancel_main_loop();
        return EXIT_FAILED;
    }
    ui->words = words_make(ui->settings->language[0] ? ui->settings->language : NULL);
    ui->connection.options = (LoginDesc){.forgets_key = true, .log = log_to_stderr("sortie")};
    ui->window = window;
    ui->canvas->renderer = window->renderer;
    ui->sound = sound_open();
    sound_set_volume(ui->sound, settings_loudness(ui->settings));
    ui->menu->has_start_screen = true;
    ui_show_sheet(ui, SHEET_START);
    run_frame(ui); // the first is slow, and would count against the server
    follow_link(ui);
    return EXIT_OK;
}
