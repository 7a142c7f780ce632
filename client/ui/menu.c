// The start screen, the screen for joining, and the menu in a game.
#include "client/ui/widgets.h"
#include "common/base/text.h"
#include "common/os/process.h"

#define MENU_WIDTH 22.0f

static void start_game(Ui *ui, const char *address, bool for_friends) {
    Error error;
    settings_remember(&ui->settings);
    if (ui_connect(ui, address, for_friends, &error)) {
        ui_show_sheet(ui, SHEET_NONE);
    } else {
        ui->trouble = words_fill(&ui->words, address ? "trouble.address" : "trouble.start", address,
                                 error.text);
    }
}

static void play(Ui *ui, int for_friends) {
    start_game(ui, NULL, for_friends);
}

// A number below zero means the address that was typed.
static void join(Ui *ui, int recent) {
    char *address = text_trimmed_copy(recent >= 0 ? ui->settings.recent[recent] : ui->address);
    TEXT_COPY(ui->address, address);
    start_game(ui, address[0] ? address : "127.0.0.1", false);
    free(address);
}

static void join_typed(Ui *ui, int unused) {
    (void)unused;
    join(ui, -1);
}

static void show(Ui *ui, int sheet) {
    ui_show_sheet(ui, (Sheet)sheet);
}

static void act(Ui *ui, int action) {
    ui_act(ui, (Action)action);
}

static void leave(Ui *ui, int for_good) {
    ui->quits = for_good || !ui->has_menu;
    if (!ui->quits) {
        ui_disconnect(ui);
        ui_show_sheet(ui, SHEET_START);
    }
}

// A squad in a wedge, on the march across a grid.
static void draw_backdrop(Ui *ui) {
    static const Vec2 WEDGE[] = {{0, 0}, {-1, -1}, {-1, 1}, {-2, -2}, {-2, 2}};
    Vec2 size = ui->camera.size;
    float cell = 3 * ui->line;
    float drift = cell * (float)micros_to_seconds(ui->now % (4 * SECOND)) / 4;
    for (int i = 0; (float)i * cell < float_max(size.x, size.y) + cell; i++) {
        float place = (float)i * cell;
        canvas_box(&ui->canvas, vec2(roundf(place - drift), 0),
                   vec2(roundf(place - drift) + 1, size.y), faded(COLOUR_TEXT, 0.04f));
        canvas_box(&ui->canvas, vec2(0, place), vec2(size.x, place + 1), faded(COLOUR_TEXT, 0.04f));
    }
    for (int i = 0; i < COUNT_OF(WEDGE); i++) {
        ViewEntity soldier = {.kind = i == 4 ? KIND_BLADE : KIND_RIFLE, .leader = i == 0};
        Circle place = {vec2_along(vec2(0.8f * size.x, 0.5f * size.y), WEDGE[i], 1.5f * cell),
                        0.45f * cell};
        draw_soldier_shape(&ui->canvas, &soldier, place, vec2(1, 0), COLOUR_OWN);
    }
}

static Column draw_title(Ui *ui) {
    draw_backdrop(ui);
    Column column = {{5 * ui->line, float_max(ui->line, ui->camera.size.y / 2 - 14 * ui->line)},
                     MENU_WIDTH * ui->line};
    font_draw(ui->large_font, &ui->canvas, column.at, COLOUR_TEXT, "SORTIE");
    column.at.y += font_height(ui->large_font);
    widget_text(ui, column.at, COLOUR_FAINT, ui_words(ui, "menu.motto"));
    column.at.y += 2.5f * ui->line;
    return column;
}

static void draw_trouble(Ui *ui, Column *column) {
    if (ui->trouble.text[0]) {
        column->at.y += font_draw_wrapped(ui->font, &ui->canvas, column->at, 1.4f * column->width,
                                          COLOUR_WARNING, ui->trouble.text) +
                        0.5f * ui->line;
    }
}

static void draw_name_field(Ui *ui, Column *column, Click *submit) {
    widget_field(ui, column,
                 (TextField){ui_words(ui, "menu.name"), process_user_name(), ui->settings.name,
                             sizeof ui->settings.name, .submit = submit});
}

static void draw_start(Ui *ui) {
    Column column = draw_title(ui);
    widget_button(ui, &column, ui_words(ui, "menu.solo"), play, false);
    widget_button(ui, &column, ui_words(ui, "menu.host"), play, true);
    widget_button(ui, &column, ui_words(ui, "menu.join"), show, SHEET_JOIN);
    widget_button(ui, &column, ui_words(ui, "action.help"), show, SHEET_HELP);
    widget_button(ui, &column, ui_words(ui, "menu.quit"), leave, true);
    column.at.y += ui->line;
    draw_name_field(ui, &column, play);
    draw_trouble(ui, &column);
}

static void draw_join(Ui *ui) {
    Column column = draw_title(ui);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.address"), "127.0.0.1:27750", ui->address,
                             sizeof ui->address, .submit = join_typed});
    draw_name_field(ui, &column, join_typed);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.password"), "", ui->password, sizeof ui->password,
                             true, join_typed});
    widget_button(ui, &column, ui_words(ui, "menu.connect"), join, -1);
    widget_button(ui, &column, ui_words(ui, "menu.back"), show, SHEET_START);
    draw_trouble(ui, &column);
    if (ui->settings.recent[0][0]) {
        widget_text(ui, vec2(column.at.x, column.at.y + 0.3f * ui->line), COLOUR_FAINT,
                    ui_words(ui, "menu.recent"));
        column.at.y += 1.7f * ui->line;
    }
    for (int i = 0; i < RECENT_SERVERS && ui->settings.recent[i][0] &&
                    column.at.y + 2 * ui->line < ui->camera.size.y;
         i++) {
        widget_button(ui, &column, ui->settings.recent[i], join, i);
    }
}

static void draw_game_menu(Ui *ui) {
    Vec2 size = {16 * ui->line, 11.6f * ui->line};
    Column column = {vec2_scale(vec2_sub(ui->camera.size, size), 0.5f), size.x};
    widget_panel(ui, column.at, size);
    widget_button(ui, &column, ui_words(ui, "menu.resume"), show, SHEET_NONE);
    widget_button(ui, &column, ui_words(ui, "action.help"), show, SHEET_HELP);
    widget_button(ui, &column,
                  ui_words(ui, ui->settings.is_muted ? "menu.sound_off" : "menu.sound_on"), act,
                  ACTION_MUTE);
    widget_button(ui, &column, ui_words(ui, "action.fullscreen"), act, ACTION_FULLSCREEN);
    widget_button(ui, &column, ui_words(ui, ui->has_menu ? "menu.leave" : "menu.quit"), leave,
                  false);
}

void draw_sheet(Ui *ui) {
    static void (*const DRAW[])(Ui * ui) = {[SHEET_START] = draw_start,
                                            [SHEET_JOIN] = draw_join,
                                            [SHEET_MENU] = draw_game_menu,
                                            [SHEET_HELP] = draw_help,
                                            [SHEET_PLAYERS] = draw_players};
    if (ui->sheet) {
        canvas_box(&ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
        widget_take_focus_from_here(ui);
        widget_hotspot(ui, (Hotspot){.high = ui->camera.size,
                                     .click = ui->sheet >= SHEET_MENU ? act : NULL,
                                     .number = ACTION_MENU});
        DRAW[ui->sheet](ui);
    }
}
