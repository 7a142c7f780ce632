#include "client/ui/screens/draw_menus.h"

#include "client/ui/hud/widgets.h"
#include "client/ui/world/draw_figure.h"
#include "common/os/process.h"

#define MENU_WIDTH 22.0f

// A squad in a wedge, on the march across a grid.
static void draw_backdrop(Ui *ui) {
    static const Vec2 WEDGE[] = {{0, 0}, {-1, -1}, {-1, 1}, {-2, -2}, {-2, 2}};
    static const Gear WEAPONS_SHOWN[] = {{.range = 7, .reload = 1},
                                         {.pellets = 8},
                                         {.range = 7, .reload = 1},
                                         {.range = 14, .reload = 1},
                                         {.kind = GEAR_BLADE}};
    Vec2 size = ui->camera.size;
    float cell = 3 * ui->fonts.line;
    float drift = cell * (float)micros_to_seconds(ui->now % (4 * SECOND)) / 4;
    for (int i = 0; (float)i * cell < float_max(size.x, size.y) + cell; i++) {
        float place = (float)i * cell;
        canvas_box(&ui->canvas, vec2(roundf(place - drift), 0),
                   vec2(roundf(place - drift) + 1, size.y), faded(COLOUR_TEXT, 0.04f));
        canvas_box(&ui->canvas, vec2(0, place), vec2(size.x, place + 1), faded(COLOUR_TEXT, 0.04f));
    }
    for (int i = 0; i < COUNT_OF(WEDGE); i++) {
        float step =
            sinf(2 * (float)M_PI * ((float)micros_to_seconds(ui->now % SECOND) + 0.3f * (float)i));
        Circle place = {vec2_along(vec2(0.8f * size.x, 0.5f * size.y), WEDGE[i], 1.5f * cell),
                        0.55f * cell};
        draw_figure(ui, &(Unit){.armour = i == 1, .heals = i == 2}, &WEAPONS_SHOWN[i],
                    &(Pose){place, {1, 0}, {0.7f * step, 0}, COLOUR_OWN, .leads = i == 0});
    }
}

static Column draw_title(Ui *ui) {
    draw_backdrop(ui);
    Column column = {{5 * ui->fonts.line,
                      float_max(ui->fonts.line, ui->camera.size.y / 2 - 14 * ui->fonts.line)},
                     MENU_WIDTH * ui->fonts.line};
    font_draw(ui->fonts.large, &ui->canvas, column.at, COLOUR_TEXT, "SORTIE");
    column.at.y += font_height(ui->fonts.large);
    widget_text(ui, column.at, COLOUR_FAINT, ui_words(ui, "menu.motto"));
    column.at.y += 2.5f * ui->fonts.line;
    return column;
}

static void draw_trouble(Ui *ui, Column *column) {
    if (ui->menu.trouble.text[0]) {
        column->at.y +=
            font_draw_wrapped(ui->fonts.body, &ui->canvas, column->at, 1.4f * column->width,
                              COLOUR_WARNING, ui->menu.trouble.text) +
            0.5f * ui->fonts.line;
    }
}

static void draw_name_field(Ui *ui, Column *column, Click submit) {
    widget_field(ui, column,
                 (TextField){ui_words(ui, "menu.name"), process_user_name(), ui->settings.name,
                             sizeof ui->settings.name, .submit = submit});
}

void draw_start(Ui *ui) {
    Column column = draw_title(ui);
    widget_button(ui, &column, ui_words(ui, "menu.solo"), CLICK_PLAY_SOLO, 0);
    widget_button(ui, &column, ui_words(ui, "menu.host"), CLICK_HOST, 0);
    widget_button(ui, &column, ui_words(ui, "menu.join"), CLICK_SHOW, SHEET_JOIN);
    widget_button(ui, &column, ui_words(ui, "action.help"), CLICK_SHOW, SHEET_HELP);
    widget_button(ui, &column, ui_words(ui, "menu.quit"), CLICK_QUIT, 0);
    column.at.y += ui->fonts.line;
    draw_name_field(ui, &column, CLICK_PLAY_SOLO);
    draw_trouble(ui, &column);
}

void draw_join(Ui *ui) {
    Column column = draw_title(ui);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.address"), "127.0.0.1:27750", ui->menu.address,
                             sizeof ui->menu.address, .submit = CLICK_JOIN_TYPED});
    draw_name_field(ui, &column, CLICK_JOIN_TYPED);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.password"), "", ui->menu.password,
                             sizeof ui->menu.password, true, CLICK_JOIN_TYPED});
    widget_button(ui, &column, ui_words(ui, "menu.connect"), CLICK_JOIN_TYPED, 0);
    widget_button(ui, &column, ui_words(ui, "menu.back"), CLICK_SHOW, SHEET_START);
    draw_trouble(ui, &column);
    if (ui->settings.recent[0][0]) {
        widget_text(ui, vec2(column.at.x, column.at.y + 0.3f * ui->fonts.line), COLOUR_FAINT,
                    ui_words(ui, "menu.recent"));
        column.at.y += 1.7f * ui->fonts.line;
    }
    for (int i = 0; i < RECENT_SERVERS && ui->settings.recent[i][0] &&
                    column.at.y + 2 * ui->fonts.line < ui->camera.size.y;
         i++) {
        widget_button(ui, &column, ui->settings.recent[i], CLICK_JOIN_RECENT, i);
    }
}

void draw_game_menu(Ui *ui) {
    Vec2 size = {16 * ui->fonts.line, 11.6f * ui->fonts.line};
    Column column = {vec2_scale(vec2_sub(ui->camera.size, size), 0.5f), size.x};
    widget_panel(ui, column.at, size);
    widget_button(ui, &column, ui_words(ui, "menu.resume"), CLICK_SHOW, SHEET_NONE);
    widget_button(ui, &column, ui_words(ui, "action.help"), CLICK_SHOW, SHEET_HELP);
    widget_button(ui, &column,
                  ui_words(ui, ui->settings.is_muted ? "menu.sound_off" : "menu.sound_on"),
                  CLICK_ACT, ACTION_MUTE);
    widget_button(ui, &column, ui_words(ui, "action.fullscreen"), CLICK_ACT, ACTION_FULLSCREEN);
    widget_button(ui, &column, ui_words(ui, ui->menu.has_start_screen ? "menu.leave" : "menu.quit"),
                  CLICK_LEAVE, 0);
}
