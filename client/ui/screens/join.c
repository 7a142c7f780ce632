#include "client/ui/screens/join.h"

#include "client/ui/play/connect.h"
#include "client/ui/screens/menu.h"
#include "client/ui/screens/start.h"

enum {
    GAMES_A_PAGE = 5
};

static int lobby_page_count(const Lobby *lobby) {
    return (lobby->games.count + GAMES_A_PAGE - 1) / GAMES_A_PAGE;
}

void lobby_close(Lobby *lobby) {
    finder_close(lobby->finder);
    *lobby = (Lobby){0};
}

void lobby_update(Lobby *lobby, Micros now) {
    if (lobby->finder) {
        lobby->games = *finder_update(lobby->finder, now);
        lobby->page = lobby->page < lobby_page_count(lobby) ? lobby->page : 0;
    }
}

static void ui_join_found(Ui *ui, int place) {
    if (place >= ui->lobby->games.count) {
        return;
    }
    const FoundGame *game = &ui->lobby->games.all[place];
    AddressText address = address_text(game->address);
    if (game->about.has_password && !ui->menu->password[0] &&
        !ui->connection.options.password_path) {
        TEXT_COPY(ui->menu->address, address.text);
        ui->menu->trouble = words_fill(&ui->words, "join.type_password", game->about.name, NULL);
        hotspots_focus_on_field(ui->hotspots, ui->menu->password);
    } else {
        ui_join(ui, address.text);
    }
}

static void draw_game(const Ui *ui, Column *column, int index) {
    const FoundGame *game = &ui->lobby->games.all[index];
    const Announcement *about = &game->about;
    Column upper = widget_tall_button(ui, column, ui_join_found, index);
    Column lower = layout_inset(upper, 0, 1.05f * ui->fonts.line);
    float gap = 0.7f * ui->fonts.line;
    widget_text_at_end(
        ui, &upper, gap, about->players < about->max_players ? COLOUR_FRIEND : COLOUR_WARNING,
        words_count(&ui->words, "hud.parts", about->players, about->max_players).text);
    widget_label(ui, upper, COLOUR_TEXT, about->name);
    int64_t ping = (game->ping + MILLISECOND - 1) / MILLISECOND;
    widget_text_at_end(ui, &lower, gap, COLOUR_FAINT,
                       words_count(&ui->words, "unit.ms", ping, 0).text);
    if (about->version != PROTOCOL_VERSION) {
        widget_text_at_end(ui, &lower, gap, COLOUR_ENEMY, ui_words(ui, "join.other_version"));
    } else if (about->has_password) {
        widget_text_at_end(ui, &lower, gap, COLOUR_FIRE, ui_words(ui, "join.password"));
    }
    int world = worlds_find(ui->worlds, about->world);
    widget_label(ui, lower, COLOUR_FAINT, world >= 0 ? ui->worlds->all[world].title : about->world);
}

static void toggle_looking(Ui *ui, int number) {
    (void)number;
    settings_toggle(ui->settings, &ui->settings->looks_for_games);
}

static void turn_page(Ui *ui, int number) {
    (void)number;
    ui->lobby->page = (ui->lobby->page + 1) % int_max(1, lobby_page_count(ui->lobby));
}

// The games on the local network, as a part of the Join screen.
static void draw_lobby(const Ui *ui, Column *column) {
    const Lobby *lobby = ui->lobby;
    widget_switch(ui, column, "join.look", ui->settings->looks_for_games,
                  (Hotspot){.click = toggle_looking});
    int first = lobby->page * GAMES_A_PAGE;
    for (int i = first; i < int_min(first + GAMES_A_PAGE, lobby->games.count); i++) {
        draw_game(ui, column, i);
    }
    if (lobby_page_count(lobby) > 1) {
        widget_setting(
            ui, column, ui_words(ui, "join.more"),
            words_count(&ui->words, "hud.parts", lobby->page + 1, lobby_page_count(lobby)).text,
            (Hotspot){.click = turn_page});
    }
}

static void join_typed(Ui *ui, int number) {
    (void)number;
    ui_join(ui, ui->menu->address);
}

static void join_recent(Ui *ui, int place) {
    ui_join(ui, ui->settings->recent[place]);
}

void draw_join(const Ui *ui) {
    Column column = draw_title(ui, ui_words(ui, "menu.join"));
    Column side = beside(ui, column);
    if (!IS_IN_BROWSER) { // a page joins the server that it came from, and no other
        widget_field(ui, &column,
                     (TextField){ui_words(ui, "menu.address"), ui_words(ui, "join.address_or_link"),
                                 ui->menu->address, sizeof ui->menu->address,
                                 .submit = join_typed});
    }
    draw_name_field(ui, &column, join_typed);
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.password"), "", ui->menu->password,
                             sizeof ui->menu->password, true, join_typed});
    widget_field(ui, &column,
                 (TextField){ui_words(ui, "menu.team"), ui_words(ui, "menu.any_team"),
                             ui->menu->team, sizeof ui->menu->team, .submit = join_typed});
    widget_button(ui, &column, ui_words(ui, "menu.connect"), join_typed, 0);
    widget_button(ui, &column, ui_words(ui, "menu.back"), click_show, SHEET_START);
    if (IS_IN_BROWSER) {
        draw_remark(ui, &side, COLOUR_WARNING, ui->menu->trouble.text);
        return;
    }
    if (ui->settings->recent[0][0]) {
        widget_label(ui, layout_row(&column, 1.2f * ui->fonts.line), COLOUR_FAINT,
                     ui_words(ui, "menu.recent"));
    }
    column.is_tight = true;
    for (int i = 0; i < RECENT_SERVERS && ui->settings->recent[i][0]; i++) {
        widget_button(ui, &column, ui->settings->recent[i], join_recent, i);
    }
    side.at.y = (ui->camera.size.y - MENU_HEIGHT * ui->fonts.line) / 2;
    draw_lobby(ui, &side);
    side = layout_inset(side, ui->fonts.line / 2, 0);
    draw_remark(ui, &side, COLOUR_WARNING, ui->menu->trouble.text);
    if (ui->settings->looks_for_games && ui->lobby->games.count == 0) {
        draw_remark(ui, &side, COLOUR_FAINT, ui_words(ui, "join.none_yet"));
    }
}

void ui_look_for_games(Ui *ui, Micros now) {
    Error error;
    if (ui->menu->sheet != SHEET_JOIN || !ui->settings->looks_for_games) {
        lobby_close(ui->lobby);
    } else if (!ui->lobby->finder && !(ui->lobby->finder = finder_open(NULL, &error))) {
        settings_toggle(ui->settings, &ui->settings->looks_for_games);
        tell_trouble(ui, "trouble.looking", NULL, &error);
    }
    lobby_update(ui->lobby, now);
}
