#include "client/ui/screens/draw_lobby.h"

// Returns the width that is left of it.
static float draw_at_end(Ui *ui, Column row, SDL_Color colour, const char *text) {
    widget_text_ending_at(ui, vec2(row.at.x + row.width, row.at.y), colour, text);
    return row.width - font_width(ui->fonts.body, text) - 0.7f * ui->fonts.line;
}

static void draw_game(Ui *ui, Column *column, int index) {
    const FoundGame *game = &ui->lobby.games.all[index];
    const Announcement *about = &game->about;
    Column upper = widget_tall_button(ui, column, CLICK_JOIN_FOUND, index);
    Column lower = {{upper.at.x, upper.at.y + 1.05f * ui->fonts.line}, .width = upper.width};
    upper.width =
        draw_at_end(ui, upper, about->players < about->max_players ? COLOUR_FRIEND : COLOUR_WARNING,
                    words_count(&ui->words, "hud.parts", about->players, about->max_players).text);
    widget_label(ui, upper.at, upper.width, COLOUR_TEXT, about->name);
    int64_t ping = (game->ping + MILLISECOND - 1) / MILLISECOND;
    lower.width =
        draw_at_end(ui, lower, COLOUR_FAINT, words_count(&ui->words, "unit.ms", ping, 0).text);
    if (about->version != PROTOCOL_VERSION) {
        lower.width = draw_at_end(ui, lower, COLOUR_ENEMY, ui_words(ui, "join.other_version"));
    } else if (about->has_password) {
        lower.width = draw_at_end(ui, lower, COLOUR_FIRE, ui_words(ui, "join.password"));
    }
    int world = worlds_find(&ui->worlds, about->world);
    widget_label(ui, lower.at, lower.width, COLOUR_FAINT,
                 world >= 0 ? ui->worlds.all[world].title : about->world);
}

void draw_lobby(Ui *ui, Column *column) {
    const Lobby *lobby = &ui->lobby;
    widget_setting(ui, column, ui_words(ui, "join.look"),
                   ui_words(ui, ui->settings.looks_for_games ? "settings.on" : "settings.off"),
                   (Hotspot){.click = CLICK_LOOK_FOR_GAMES});
    int first = lobby->page * GAMES_A_PAGE;
    for (int i = first; i < int_min(first + GAMES_A_PAGE, lobby->games.count); i++) {
        draw_game(ui, column, i);
    }
    if (lobby_page_count(lobby) > 1) {
        widget_setting(
            ui, column, ui_words(ui, "join.more"),
            words_count(&ui->words, "hud.parts", lobby->page + 1, lobby_page_count(lobby)).text,
            (Hotspot){.click = CLICK_MORE_GAMES});
    }
}
