#include "client/ui/screens/start.h"

#include "client/ui/play/connect.h"
#include "client/ui/screens/installing.h"
#include "client/ui/screens/invitation.h"
#include "client/ui/screens/menu.h"
#include "common/os/process.h"

#define MENU_WIDTH 20.0f // in lines

enum {
    WORLDS_A_COLUMN = 7
};

Column draw_title(const Ui *ui, const char *subtitle) {
    float line = ui->fonts.line;
    Column column = {{float_min(5 * line, 0.04f * ui->camera.size.x),
                      (ui->camera.size.y - MENU_HEIGHT * line) / 2},
                     .width = MENU_WIDTH * line};
    float edge = column.at.x + column.width;
    canvas_box(ui->canvas, vec2(0, 0), vec2(edge, ui->camera.size.y), faded(COLOUR_PANEL, 0.92f));
    canvas_fade(ui->canvas, (Box){{edge, 0}, {edge + 14 * line, ui->camera.size.y}},
                faded(COLOUR_PANEL, 0.92f), faded(COLOUR_PANEL, 0));
    font_draw(ui->fonts.large, ui->canvas, column.at, COLOUR_TEXT, "SORTIE");
    layout_row(&column, font_height(ui->fonts.large));
    widget_label(ui, layout_span(layout_row(&column, 2.5f * line), 0, 1.3f), COLOUR_FAINT,
                 subtitle);
    return column;
}

Column beside(const Ui *ui, Column column) {
    float left = column.at.x + column.width + 2 * ui->fonts.line;
    return (Column){
        {left, column.at.y},
        .width = float_min(24 * ui->fonts.line, ui->camera.size.x - left - 1.5f * ui->fonts.line)};
}

void draw_remark(const Ui *ui, Column *side, SDL_Color colour, const char *text) {
    if (text[0]) {
        side->at.y += widget_note(ui, vec2(side->at.x, side->at.y + ui->fonts.line / 2),
                                  side->width, colour, text) +
                      1.3f * ui->fonts.line;
    }
}

void draw_name_field(const Ui *ui, Column *column, Click submit) {
    widget_field(ui, column,
                 (TextField){ui_words(ui, "menu.name"), process_user_name(), ui->settings->name,
                             sizeof ui->settings->name, .submit = submit});
}

static void choose_game(Ui *ui, int is_for_friends) {
    ui->menu->is_for_friends = is_for_friends && ui->worlds->count > 0;
    ui->menu->world = int_max(0, worlds_find(ui->worlds, ui->settings->world));
    ui_show_sheet(ui, ui->menu->is_for_friends ? SHEET_HOST : SHEET_WORLDS);
}

static void continue_game(Ui *ui, int world) {
    ui->menu->is_for_friends = ui->menu->sheet == SHEET_HOST;
    ui_start_world(ui, world, false);
}

void draw_start(const Ui *ui) {
    Column column = draw_title(ui, ui_words(ui, "menu.motto"));
    Column side = beside(ui, column);
    int last = worlds_to_continue(ui->worlds, ui->settings->world);
    if (last >= 0) {
        widget_button(
            ui, &column,
            words_fill(&ui->words, "menu.continue_world", ui->worlds->all[last].title, NULL).text,
            continue_game, last);
    }
    widget_button(ui, &column, ui_words(ui, "menu.solo"), choose_game, false);
    if (!IS_IN_BROWSER) {
        widget_button(ui, &column, ui_words(ui, "menu.host"), choose_game, true);
    }
    if (!IS_IN_BROWSER || ui->menu->address[0]) { // which is then that of the page's server
        widget_button(ui, &column, ui_words(ui, "menu.join"), click_show, SHEET_JOIN);
    }
    widget_button(ui, &column, ui_words(ui, "menu.settings"), click_show, SHEET_SETTINGS);
    widget_button(ui, &column, ui_words(ui, "action.help"), click_show, SHEET_HELP);
    if (IS_IN_BROWSER) {
        widget_button(ui, &column, ui_words(ui, "files.title"), click_show, SHEET_FILES);
    } else {
        widget_button(ui, &column, ui_words(ui, "menu.quit"), click_leave, 0);
    }
    layout_row(&column, ui->fonts.line);
    draw_name_field(ui, &column, choose_game);
    draw_remark(ui, &side, COLOUR_WARNING, ui->menu->trouble.text);
}

static void new_game(Ui *ui, int world) {
    ui->menu->is_for_friends = ui->menu->sheet == SHEET_HOST;
    ui_start_world(ui, world, true);
}

static void start_hosting(Ui *ui, int number) {
    (void)number;
    ui_start_world(ui, ui->menu->world, false);
}

static void toggle_announcing(Ui *ui, int number) {
    (void)number;
    settings_toggle(ui->settings, &ui->settings->announces);
}

void draw_host(const Ui *ui) {
    const ListedWorld *world = &ui->worlds->all[ui->menu->world];
    Column column = draw_title(ui, ui_words(ui, "menu.host"));
    Column side = beside(ui, column);
    widget_button(ui, &column, ui_words(ui, world->has_save ? "menu.continue" : "host.start"),
                  start_hosting, 0);
    bool is_new = world->has_save && widget_button(ui, &column, ui_words(ui, "menu.new_game"),
                                                   new_game, ui->menu->world);
    layout_row(&column, 0.5f * ui->fonts.line);
    widget_button(ui, &column, words_fill(&ui->words, "host.world", world->title, NULL).text,
                  click_show, SHEET_WORLDS);
    Sentence usual_name = ui_usual_game_name(ui);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "host.name"), usual_name.text, ui->settings->game_name,
                             sizeof ui->settings->game_name, .submit = start_hosting});
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.password"), ui_words(ui, "host.no_password"),
                             ui->hosting->password, sizeof ui->hosting->password,
                             !hosting_has_made_password(ui->hosting), start_hosting});
    widget_switch(ui, &column, "host.announce", ui->settings->announces,
                  (Hotspot){.click = toggle_announcing});
    draw_hosting_switches(ui, &column);
    layout_row(&column, 0.5f * ui->fonts.line);
    widget_button(ui, &column, ui_words(ui, "menu.back"), click_show, SHEET_START);
    draw_remark(ui, &side, COLOUR_WARNING, ui->menu->trouble.text);
    if (ui->hosting->opens_port) {
        draw_remark(ui, &side, COLOUR_FIRE,
                    ui_words(ui, ui->hosting->password[0] ? "host.guarded" : "host.unguarded"));
    }
    draw_remark(ui, &side, COLOUR_TEXT, is_new ? ui_words(ui, "menu.save_is_kept") : world->about);
}

static void pick_world(Ui *ui, int world) {
    if (ui->menu->is_for_friends || ui->worlds->all[world].has_save) {
        ui->menu->world = world;
        ui_show_sheet(ui, ui->menu->is_for_friends ? SHEET_HOST : SHEET_WORLD);
    } else {
        ui_start_world(ui, world, false);
    }
}

void draw_worlds(const Ui *ui) {
    Column column = draw_title(
        ui, ui_words(ui, ui->menu->is_for_friends ? "menu.world_for_friends" : "menu.world"));
    Column side = beside(ui, column);
    draw_remark(ui, &side, COLOUR_WARNING,
                ui->worlds->count > 0 ? ui->menu->trouble.text : ui_words(ui, "trouble.no_worlds"));
    column.is_tight = ui->worlds->count >= WORLDS_A_COLUMN;
    int first = ui->worlds->first_shown;
    for (int i = first; i < int_min(ui->worlds->count, first + WORLDS_A_PAGE); i++) {
        if (widget_button(ui, &column, ui->worlds->all[i].title, pick_world, i)) {
            draw_remark(ui, &side, COLOUR_TEXT, ui->worlds->all[i].about);
        }
    }
    layout_row(&column, 0.5f * ui->fonts.line);
    const char *remark = "";
    draw_worlds_buttons(ui, &column, &remark);
    draw_remark(ui, &side, COLOUR_TEXT, remark);
    widget_button(ui, &column, ui_words(ui, "menu.back"), click_show,
                  (int)menu_sheet_before(ui->menu, false));
}

void draw_saved_world(const Ui *ui) {
    const ListedWorld *world = &ui->worlds->all[ui->menu->world];
    Column column = draw_title(ui, world->title);
    Column side = beside(ui, column);
    draw_remark(ui, &side, COLOUR_WARNING, ui->menu->trouble.text);
    widget_button(ui, &column, ui_words(ui, "menu.continue"), continue_game, ui->menu->world);
    bool is_new =
        widget_button(ui, &column, ui_words(ui, "menu.new_game"), new_game, ui->menu->world);
    draw_remark(ui, &side, COLOUR_TEXT, is_new ? ui_words(ui, "menu.save_is_kept") : world->about);
    layout_row(&column, 0.5f * ui->fonts.line);
    widget_button(ui, &column, ui_words(ui, "menu.back"), click_show, SHEET_WORLDS);
}
