#include "client/ui/screens/players.h"

#include "client/ui/hud/notices.h"
#include "client/ui/hud/pictures.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/soldiers.h"

#define LIST_TIME SECOND
#define TOGETHER 4.0f

enum {
    MAX_PLAYERS_SHOWN = 17,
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

static void draw_figure_in(const Ui *ui, Column cell, int64_t figure) {
    char text[24];
    snprintf(text, sizeof text, "%lld", (long long)figure);
    widget_centred_label(ui, cell, COLOUR_TEXT, text);
}

static void draw_player(const Ui *ui, const PlayerInfo *player, Column row) {
    static const char *const PRESENCES[] = {"", "", "hud.awaited", "hud.watching"};
    const Status *status = &ui->session.status;
    float line = ui->fonts.line;
    bool plays = player->presence != PRESENCE_WATCHING;
    bool has_team = player->team < (uint32_t)status->team_count && plays;
    bool is_friend = !has_team || status_is_friend(status, player->team);
    SDL_Color side = colour_or(has_team ? status->teams[player->team].colour : 0,
                               is_friend ? COLOUR_FRIEND : COLOUR_ENEMY);
    const char *presence =
        ui_words(ui, player->presence <= PRESENCE_WATCHING ? PRESENCES[player->presence] : "");
    if (plays && !row.only_measures) {
        draw_emblem(ui, player->squad,
                    (Circle){vec2_along(row.at, vec2(0.45f, 0.52f), line), 0.42f * line});
    }
    widget_label(ui, layout_span(row, 0.035f, 0.29f),
                 player->squad == ui->session.welcome.squad ? COLOUR_FIRE : COLOUR_TEXT,
                 player->name);
    widget_label(ui, layout_span(row, 0.3f, 0.43f), side,
                 has_team ? status->teams[player->team].name : "");
    widget_label(ui, layout_span(row, 0.44f, 0.69f), COLOUR_FAINT,
                 presence[0]        ? presence
                 : player->title[0] ? player->title
                                    : player->map);
    if (plays && is_friend) {
        widget_bar(ui, layout_inset(layout_span(row, 0.7f, 0.8f), 0, 0.35f * line), 0.35f,
                   (float)player->health / 100, COLOUR_FRIEND);
    }
    if (plays) {
        draw_figure_in(ui, layout_span(row, 0.81f, 0.9f), player->kills);
        draw_figure_in(ui, layout_span(row, 0.91f, 1), player->points);
    }
}

// Team by team, from the player's own.
static void lay_out_players(const Ui *ui, Column *column) {
    const Status *status = &ui->session.status;
    Column head = layout_row(column, ROW * ui->fonts.line);
    widget_centred_label(ui, layout_span(head, 0.69f, 0.81f), COLOUR_FAINT,
                         ui_words(ui, "players.health"));
    widget_centred_label(ui, layout_span(head, 0.81f, 0.9f), COLOUR_FAINT,
                         ui_words(ui, "players.kills"));
    widget_centred_label(ui, layout_span(head, 0.91f, 1), COLOUR_FAINT,
                         ui_words(ui, "players.score"));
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
    widget_sheet(ui, 46,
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

// One that would lie over another goes above it.
void draw_names(const Ui *ui) {
    Tag tags[MOST_NAMES];
    Box taken[MOST_NAMES];
    float line = ui->fonts.line;
    for (int i = 0, count = find_tags(ui, tags); i < count; i++) {
        const ViewEntity *entity = &tags[i].highest->entity;
        const char *name = ui_player_name(ui, entity->squad);
        Circle over = ui_place(ui, vec2(tags[i].first.x, tags[i].highest->at.y),
                               FIGURE_SCALE * ui_radius_of(ui, entity) + 0.4f);
        Vec2 foot = {over.at.x, over.at.y - over.radius};
        float half = font_width(ui->fonts.small, name) / 2;
        for (int other = 0; other < i; other++) {
            Box box = taken[other];
            if (foot.x + half > box.low.x && foot.x - half - line < box.high.x &&
                fabsf(foot.y - box.high.y) < 0.9f * line) {
                foot.y = box.low.y;
                other = -1;
            }
        }
        taken[i] = (Box){{foot.x - half - line, foot.y - line}, {foot.x + half, foot.y}};
        widget_caption(ui, foot, blended(ui_colour_of(ui, entity), COLOUR_WHITE, 0.45f), name);
        draw_emblem(ui, entity->squad,
                    (Circle){{foot.x - half - 0.45f * line, foot.y - 0.38f * line}, 0.3f * line});
    }
}
