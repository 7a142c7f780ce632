#include "client/ui/screens/players.h"

#include "client/ui/hud/notices.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/soldiers.h"

#define LIST_TIME SECOND
#define TOGETHER 4.0f

enum {
    MAX_PLAYERS_SHOWN = 18,
    MOST_NAMES = 24 // in a crowd, more would only hide it
};

void arrivals_update(Ui *ui) {
    Arrivals *arrivals = ui->arrivals;
    const Status *status = &ui->session.status;
    if (status->player_count == 0) { // as it is again after a drop
        arrivals->news_from = 0;
    } else if (arrivals->news_from == 0) {
        memset(arrivals->all, 0, sizeof arrivals->all);
        arrivals->news_from = ui->now + LIST_TIME;
    }
    for (int i = 0; i < status->player_count; i++) {
        const PlayerInfo *player = &status->players[i];
        Attendee *known = &arrivals->all[i];
        bool is_here = player->presence == PRESENCE_PLAYING || player->presence == PRESENCE_AWAITED;
        if (is_here == known->is_here) {
            continue;
        }
        known->is_here = is_here;
        if (is_here) {
            TEXT_COPY(known->name, player->name);
        }
        if (ui->now >= arrivals->news_from && (uint32_t)i != ui->session.welcome.squad) {
            ui_tell(ui, is_here ? COLOUR_FRIEND : COLOUR_FAINT,
                    is_here ? "news.joined" : "news.left", known->name, NULL);
        }
    }
}

static void draw_player(const Ui *ui, const PlayerInfo *player, Column row) {
    static const char *const PRESENCES[] = {"", "", "hud.awaited", "hud.watching"};
    const Status *status = &ui->session.status;
    bool has_team =
        player->team < (uint32_t)status->team_count && player->presence != PRESENCE_WATCHING;
    SDL_Color colour = player->squad == ui->session.welcome.squad            ? COLOUR_OWN
                       : !has_team || status_is_friend(status, player->team) ? COLOUR_FRIEND
                                                                             : COLOUR_ENEMY;
    const char *presence =
        ui_words(ui, player->presence <= PRESENCE_WATCHING ? PRESENCES[player->presence] : "");
    widget_label(ui, layout_span(row, 0, 0.38f), colour, player->name);
    widget_label(ui, layout_span(row, 0.4f, 0.58f), colour,
                 has_team ? status->teams[player->team].name : "");
    widget_label(ui, layout_span(row, 0.6f, 1), presence[0] ? COLOUR_FAINT : COLOUR_TEXT,
                 presence[0]        ? presence
                 : player->title[0] ? player->title
                                    : player->map);
}

// Team by team, from the player's own.
static void lay_out_players(const Ui *ui, Column *column) {
    const Status *status = &ui->session.status;
    for (int turn = 0, shown = 0; turn < MAX_TEAMS; turn++) {
        for (const PlayerInfo *player = status->players;
             player != END_OF(status->players, status->player_count); player++) {
            if (player->presence != PRESENCE_GONE &&
                (int)player->team == (status->team + turn) % MAX_TEAMS &&
                shown++ < MAX_PLAYERS_SHOWN) {
                draw_player(ui, player, layout_row(column, ROW * ui->fonts.line));
            }
        }
    }
}

void draw_players(const Ui *ui) {
    int total = 0;
    for (int i = 0; i < ui->session.status.player_count; i++) {
        total += ui->session.status.players[i].presence != PRESENCE_GONE;
    }
    char number[16];
    snprintf(number, sizeof number, "%d", total);
    widget_sheet(ui, 38,
                 words_fill(&ui->words, "hud.players", number, ui->connection.login.server).text,
                 lay_out_players);
}

typedef struct Tag {
    const Sprite *highest; // in the window, of those near the squad's first soldier
    Vec2 first;
} Tag;

static int find_tags(const Ui *ui, Tag tags[MOST_NAMES]) {
    int count = 0;
    for (const Sprite *sprite = ui->playback.sprites;
         sprite != END_OF(ui->playback.sprites, ui->playback.sprite_count); sprite++) {
        const ViewEntity *entity = &sprite->entity;
        if (entity->kind != KIND_SOLDIER || ui_owns(ui, entity) ||
            !ui_player_name(ui, entity->squad) ||
            ui->session.status.players[entity->squad].team != entity->team ||
            (entity->hp == 0 && ui_is_enemy(ui, entity)) ||
            !camera_shows(&ui->camera, sprite->at, 0)) {
            continue;
        }
        Tag *tag = tags;
        while (tag < tags + count && tag->highest->entity.squad != entity->squad) {
            tag++;
        }
        if (tag == tags + count && count < MOST_NAMES) {
            tags[count++] = (Tag){sprite, sprite->at};
        } else if (tag < tags + count && sprite->at.y < tag->highest->at.y &&
                   vec2_within(sprite->at, tag->first, TOGETHER)) {
            tag->highest = sprite;
        }
    }
    return count;
}

void draw_names(const Ui *ui) {
    Tag tags[MOST_NAMES];
    float pad = 0.25f * ui->fonts.line;
    for (int i = find_tags(ui, tags) - 1; i >= 0; i--) {
        const ViewEntity *entity = &tags[i].highest->entity;
        const char *name = ui_player_name(ui, entity->squad);
        Circle over = ui_place(ui, vec2(tags[i].first.x, tags[i].highest->at.y),
                               FIGURE_SCALE * ui_radius_of(ui, entity) + 0.4f);
        Vec2 size = {font_width(ui->fonts.small, name), font_height(ui->fonts.small)};
        Vec2 at = {roundf(over.at.x - size.x / 2), roundf(over.at.y - over.radius - size.y)};
        canvas_box(ui->canvas, vec2(at.x - pad, at.y), vec2(at.x + size.x + pad, at.y + size.y),
                   faded(COLOUR_PANEL, 0.7f));
        font_draw(ui->fonts.small, ui->canvas, at, ui_colour_of(ui, entity), name);
    }
}
