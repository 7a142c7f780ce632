#include "client/ui/screens/draw_players.h"

#include "client/ui/hud/widgets.h"

#include <stdio.h>

enum {
    MAX_PLAYERS_SHOWN = 18
};

static void draw_player(Ui *ui, const PlayerNews *player, Column row) {
    static const char *const PRESENCES[] = {"", "", "hud.awaited", "hud.watching"};
    const Status *status = &ui->session.status;
    bool has_team =
        player->team < (uint32_t)status->team_count && player->presence != PRESENCE_WATCHING;
    SDL_Color colour = player->squad == ui->session.welcome.squad            ? COLOUR_OWN
                       : !has_team || status_is_friend(status, player->team) ? COLOUR_FRIEND
                                                                             : COLOUR_ENEMY;
    const char *presence =
        ui_words(ui, player->presence <= PRESENCE_WATCHING ? PRESENCES[player->presence] : "");
    widget_label(ui, row.at, 0.38f * row.width, colour, player->name);
    widget_label(ui, vec2(row.at.x + 0.4f * row.width, row.at.y), 0.18f * row.width, colour,
                 has_team ? status->teams[player->team].name : "");
    widget_label(ui, vec2(row.at.x + 0.6f * row.width, row.at.y), 0.4f * row.width,
                 presence[0] ? COLOUR_FAINT : COLOUR_TEXT,
                 presence[0]        ? presence
                 : player->title[0] ? player->title
                                    : player->map);
}

// Team by team, from the player's own.
void draw_players(Ui *ui) {
    const Status *status = &ui->session.status;
    const PlayerNews *shown[MAX_PLAYERS_SHOWN];
    int total = 0;
    for (int turn = 0; turn < MAX_TEAMS; turn++) {
        for (const PlayerNews *player = status->players;
             player != END_OF(status->players, status->player_count); player++) {
            if (player->presence != PRESENCE_GONE &&
                (int)player->team == (status->team + turn) % MAX_TEAMS &&
                total++ < MAX_PLAYERS_SHOWN) {
                shown[total - 1] = player;
            }
        }
    }
    char number[16];
    snprintf(number, sizeof number, "%d", total);
    int count = int_min(total, MAX_PLAYERS_SHOWN);
    Column row = widget_sheet(
        ui, 38, (float)count * ROW,
        words_fill(&ui->words, "hud.players", number, ui->connection.login.server).text);
    for (int i = 0; i < count; i++) {
        draw_player(ui, shown[i], row);
        row.at.y += ROW * ui->fonts.line;
    }
}
