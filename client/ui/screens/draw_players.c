#include "client/ui/screens/draw_players.h"

#include "client/ui/hud/widgets.h"

enum {
    MAX_PLAYERS_SHOWN = 20
};

void draw_players(Ui *ui) {
    static const char *const PRESENCES[] = {"", "", "hud.awaited", "hud.watching"};
    const Status *status = &ui->session.status;
    const PlayerNews *shown[MAX_PLAYERS_SHOWN];
    int total = 0;
    for (const PlayerNews *player = status->players;
         player && player < status->players + status->player_count; player++) {
        if (player->presence != PRESENCE_GONE && total++ < MAX_PLAYERS_SHOWN) {
            shown[total - 1] = player;
        }
    }
    char number[16];
    snprintf(number, sizeof number, "%d", total);
    float width = 34 * ui->fonts.line;
    int count = int_min(total, MAX_PLAYERS_SHOWN);
    Vec2 at = widget_sheet(
        ui, width, count,
        words_fill(&ui->words, "hud.players", number, ui->connection.login.server).text);
    for (int i = 0; i < count; i++) {
        font_draw_clipped(ui->fonts.body, &ui->canvas, at, 0.45f * width,
                          shown[i]->squad == ui->session.welcome.squad ? COLOUR_OWN : COLOUR_FRIEND,
                          shown[i]->name);
        font_draw_clipped(ui->fonts.body, &ui->canvas, vec2(at.x + 0.47f * width, at.y),
                          0.25f * width, COLOUR_TEXT, shown[i]->map);
        widget_text_ending_at(ui, vec2(at.x + width, at.y), COLOUR_FAINT,
                              ui_words(ui, shown[i]->presence <= PRESENCE_WATCHING
                                               ? PRESENCES[shown[i]->presence]
                                               : ""));
        at.y += ROW * ui->fonts.line;
    }
}
