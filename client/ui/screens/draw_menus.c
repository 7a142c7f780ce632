#include "client/ui/screens/draw_menus.h"

#include "client/ui/hud/widgets.h"
#include "client/ui/screens/draw_lobby.h"
#include "common/os/process.h"

#define MENU_WIDTH 20.0f // in lines
#define MENU_HEIGHT 26.0f

enum {
    WORLDS_A_COLUMN = 7
};

static Column draw_title(Ui *ui, const char *subtitle) {
    float line = ui->fonts.line;
    Column column = {{float_min(5 * line, 0.04f * ui->camera.size.x),
                      (ui->camera.size.y - MENU_HEIGHT * line) / 2},
                     .width = MENU_WIDTH * line};
    float edge = column.at.x + column.width;
    canvas_box(&ui->canvas, vec2(0, 0), vec2(edge, ui->camera.size.y), faded(COLOUR_PANEL, 0.92f));
    canvas_fade(&ui->canvas, (Box){{edge, 0}, {edge + 14 * line, ui->camera.size.y}},
                faded(COLOUR_PANEL, 0.92f), faded(COLOUR_PANEL, 0));
    font_draw(ui->fonts.large, &ui->canvas, column.at, COLOUR_TEXT, "SORTIE");
    column.at.y += font_height(ui->fonts.large);
    widget_label(ui, column.at, 1.3f * column.width, COLOUR_FAINT, subtitle);
    column.at.y += 2.5f * line;
    return column;
}

// The room to the right of the first buttons.
static Column beside(const Ui *ui, Column column) {
    float left = column.at.x + column.width + 2 * ui->fonts.line;
    return (Column){
        {left, column.at.y},
        .width = float_min(24 * ui->fonts.line, ui->camera.size.x - left - 1.5f * ui->fonts.line)};
}

static void draw_remark(Ui *ui, Column *side, SDL_Color colour, const char *text) {
    if (text[0]) {
        side->at.y += widget_note(ui, vec2(side->at.x, side->at.y + ui->fonts.line / 2),
                                  side->width, colour, text) +
                      1.3f * ui->fonts.line;
    }
}

static void draw_name_field(Ui *ui, Column *column, Click submit) {
    widget_field(ui, column,
                 (TextField){ui_words(ui, "menu.name"), process_user_name(), ui->settings.name,
                             sizeof ui->settings.name, .submit = submit});
}

void draw_start(Ui *ui) {
    Column column = draw_title(ui, ui_words(ui, "menu.motto"));
    Column side = beside(ui, column);
    int last = worlds_to_continue(&ui->worlds, ui->settings.world);
    if (last >= 0) {
        widget_button(
            ui, &column,
            words_fill(&ui->words, "menu.continue_world", ui->worlds.all[last].title, NULL).text,
            CLICK_CONTINUE, last);
    }
    widget_button(ui, &column, ui_words(ui, "menu.solo"), CLICK_CHOOSE_GAME, false);
    widget_button(ui, &column, ui_words(ui, "menu.host"), CLICK_CHOOSE_GAME, true);
    widget_button(ui, &column, ui_words(ui, "menu.join"), CLICK_SHOW, SHEET_JOIN);
    widget_button(ui, &column, ui_words(ui, "menu.settings"), CLICK_SHOW, SHEET_SETTINGS);
    widget_button(ui, &column, ui_words(ui, "action.help"), CLICK_SHOW, SHEET_HELP);
    widget_button(ui, &column, ui_words(ui, "menu.quit"), CLICK_QUIT, 0);
    column.at.y += ui->fonts.line;
    draw_name_field(ui, &column, CLICK_CHOOSE_GAME);
    draw_remark(ui, &side, COLOUR_WARNING, ui->menu.trouble.text);
}

void draw_join(Ui *ui) {
    Column column = draw_title(ui, ui_words(ui, "menu.join"));
    Column side = beside(ui, column);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.address"), ui_words(ui, "join.address_or_link"),
                             ui->menu.address, sizeof ui->menu.address,
                             .submit = CLICK_JOIN_TYPED});
    draw_name_field(ui, &column, CLICK_JOIN_TYPED);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.password"), "", ui->menu.password,
                             sizeof ui->menu.password, true, CLICK_JOIN_TYPED});
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.team"), ui_words(ui, "menu.any_team"),
                             ui->menu.team, sizeof ui->menu.team, .submit = CLICK_JOIN_TYPED});
    widget_button(ui, &column, ui_words(ui, "menu.connect"), CLICK_JOIN_TYPED, 0);
    widget_button(ui, &column, ui_words(ui, "menu.back"), CLICK_SHOW, SHEET_START);
    if (ui->settings.recent[0][0]) {
        widget_text(ui, column.at, COLOUR_FAINT, ui_words(ui, "menu.recent"));
        column.at.y += 1.2f * ui->fonts.line;
    }
    column.is_tight = true;
    for (int i = 0; i < RECENT_SERVERS && ui->settings.recent[i][0]; i++) {
        widget_button(ui, &column, ui->settings.recent[i], CLICK_JOIN_RECENT, i);
    }
    side.at.y = (ui->camera.size.y - MENU_HEIGHT * ui->fonts.line) / 2;
    draw_lobby(ui, &side);
    side = (Column){vec2_along(side.at, vec2(0.5f, 0), ui->fonts.line),
                    .width = side.width - ui->fonts.line};
    draw_remark(ui, &side, COLOUR_WARNING, ui->menu.trouble.text);
    if (ui->settings.looks_for_games && ui->lobby.games.count == 0) {
        draw_remark(ui, &side, COLOUR_FAINT, ui_words(ui, "join.none_yet"));
    }
}

void draw_host(Ui *ui) {
    const ListedWorld *world = &ui->worlds.all[ui->menu.world];
    Column column = draw_title(ui, ui_words(ui, "menu.host"));
    Column side = beside(ui, column);
    widget_button(ui, &column, ui_words(ui, world->has_save ? "menu.continue" : "host.start"),
                  CLICK_START_HOSTING, 0);
    bool is_new = world->has_save && widget_button(ui, &column, ui_words(ui, "menu.new_game"),
                                                   CLICK_NEW_GAME, ui->menu.world);
    column.at.y += 0.5f * ui->fonts.line;
    widget_button(ui, &column, words_fill(&ui->words, "host.world", world->title, NULL).text,
                  CLICK_SHOW, SHEET_WORLDS);
    Sentence usual_name = ui_usual_game_name(ui);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "host.name"), usual_name.text, ui->settings.game_name,
                             sizeof ui->settings.game_name, .submit = CLICK_START_HOSTING});
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.password"), ui_words(ui, "host.no_password"),
                             ui->hosting.password, sizeof ui->hosting.password, true,
                             CLICK_START_HOSTING});
    widget_setting(ui, &column, ui_words(ui, "host.announce"),
                   ui_words(ui, ui->settings.announces ? "settings.on" : "settings.off"),
                   (Hotspot){.click = CLICK_ANNOUNCE});
    column.at.y += 0.5f * ui->fonts.line;
    widget_button(ui, &column, ui_words(ui, "menu.back"), CLICK_SHOW, SHEET_START);
    draw_remark(ui, &side, COLOUR_WARNING, ui->menu.trouble.text);
    draw_remark(ui, &side, COLOUR_TEXT, is_new ? ui_words(ui, "menu.save_is_kept") : world->about);
}

void draw_worlds(Ui *ui) {
    Column column = draw_title(
        ui, ui_words(ui, ui->menu.is_for_friends ? "menu.world_for_friends" : "menu.world"));
    Column side = beside(ui, column);
    draw_remark(ui, &side, COLOUR_WARNING,
                ui->worlds.count > 0 ? ui->menu.trouble.text : ui_words(ui, "trouble.no_worlds"));
    column.is_tight = ui->worlds.count > WORLDS_A_COLUMN;
    for (int i = 0; i < ui->worlds.count; i++) {
        if (widget_button(ui, &column, ui->worlds.all[i].title, CLICK_PICK_WORLD, i)) {
            draw_remark(ui, &side, COLOUR_TEXT, ui->worlds.all[i].about);
        }
    }
    column.at.y += 0.5f * ui->fonts.line;
    widget_button(ui, &column, ui_words(ui, "menu.back"), CLICK_SHOW,
                  (int)menu_sheet_before(&ui->menu, false));
}

void draw_saved_world(Ui *ui) {
    const ListedWorld *world = &ui->worlds.all[ui->menu.world];
    Column column = draw_title(ui, world->title);
    Column side = beside(ui, column);
    draw_remark(ui, &side, COLOUR_WARNING, ui->menu.trouble.text);
    widget_button(ui, &column, ui_words(ui, "menu.continue"), CLICK_CONTINUE, ui->menu.world);
    bool is_new =
        widget_button(ui, &column, ui_words(ui, "menu.new_game"), CLICK_NEW_GAME, ui->menu.world);
    draw_remark(ui, &side, COLOUR_TEXT, is_new ? ui_words(ui, "menu.save_is_kept") : world->about);
    column.at.y += 0.5f * ui->fonts.line;
    widget_button(ui, &column, ui_words(ui, "menu.back"), CLICK_SHOW, SHEET_WORLDS);
}
