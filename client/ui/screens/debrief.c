#include "client/ui/screens/debrief.h"

#include "client/ui/hud/chat.h"
#include "client/ui/hud/notices.h"
#include "client/ui/screens/menu.h"

#define WIDTH 36.0f // in lines
#define TILE_HEIGHT 3.4f

enum {
    TILES = FEAT_COUNT + 1
};

void debrief_end(Debrief *debrief, Ending ending, const char *winner, const char *text) {
    *debrief = (Debrief){.last = debrief->running,
                         .objectives_done = debrief->objectives_done,
                         .has_ended = true,
                         .ending = ending};
    TEXT_COPY(debrief->winner, winner);
    TEXT_COPY(debrief->text, text);
}

// A key in the catalogues.
static const char *debrief_title(const Debrief *debrief) {
    static const char *const KEYS[] = {"debrief.over", "hud.ending", "debrief.won", "debrief.lost"};
    return KEYS[debrief->ending];
}

static void draw_centred(const Ui *ui, Font *font, Column column, SDL_Color colour,
                         const char *text) {
    float width = float_min(column.width, font_width(font, text));
    font_draw_clipped(font, ui->canvas, vec2(column.at.x + (column.width - width) / 2, column.at.y),
                      width, colour, text);
}

static void draw_result(const Ui *ui, Column *column) {

    const SDL_Color colours[] = {COLOUR_TEXT, COLOUR_FIRE, COLOUR_FRIEND, COLOUR_ENEMY};
    const Debrief *debrief = ui->debrief;
    const char *title = ui_words(ui, debrief_title(debrief));
    SDL_Color colour = colours[debrief->ending];
    float line = ui->fonts.line;
    Font *font =
        font_width(ui->fonts.large, title) <= column->width ? ui->fonts.large : ui->fonts.heading;
    Box band = {column->at, {column->at.x + column->width / 2, column->at.y + 4 * line}};
    canvas_fade(ui->canvas, band, faded(colour, 0), faded(colour, 0.2f));
    canvas_fade(ui->canvas,
                (Box){{band.high.x, band.low.y}, {column->at.x + column->width, band.high.y}},
                faded(colour, 0.2f), faded(colour, 0));
    draw_centred(ui, font,
                 (Column){{column->at.x, column->at.y + 2 * line - font_height(font) / 2},
                          .width = column->width},
                 colour, title);
    column->at.y += 4.5f * line;
    if (debrief->winner[0]) {
        widget_centred_label(ui, column->at, column->width, colour,
                             words_fill(&ui->words, "debrief.winner", debrief->winner, NULL).text);
        column->at.y += ROW * line;
    }
}

static void draw_tiles(const Ui *ui, Column *column) {
    static const char *const KEYS[TILES] = {"debrief.kills", "debrief.losses", "debrief.throws",
                                            "debrief.time"};
    const Tally *tally = &ui->debrief->last;
    float line = ui->fonts.line;
    float pitch = (column->width + 0.3f * line) / (float)TILES;
    for (int i = 0; i < TILES; i++) {
        char value[32];
        if (i < FEAT_COUNT) {
            snprintf(value, sizeof value, "%d", tally->counts[i]);
        } else {
            snprintf(value, sizeof value, "%d:%02d", (int)tally->seconds / 60,
                     (int)tally->seconds % 60);
        }
        Column tile = {{column->at.x + (float)i * pitch, column->at.y},
                       .width = pitch - 0.3f * line};
        canvas_box(ui->canvas, tile.at,
                   vec2(tile.at.x + tile.width, tile.at.y + TILE_HEIGHT * line),
                   faded(COLOUR_BUTTON, 0.6f));
        tile.at.y += 0.35f * line;
        draw_centred(ui, ui->fonts.heading, tile, COLOUR_TEXT, value);
        widget_centred_label(ui, vec2(tile.at.x, tile.at.y + 1.65f * line), tile.width,
                             COLOUR_FAINT, ui_words(ui, KEYS[i]));
    }
    column->at.y += (TILE_HEIGHT + 0.7f) * line;
}

// In two columns if there are many. With no canvas it only measures.
static float draw_final_scores(const Ui *ui, Canvas *canvas, Column column) {
    const Scores *scores = &ui->session.status.scores;
    float line = ui->fonts.line;
    int rows = scores->count > 4 ? (scores->count + 1) / 2 : scores->count;
    float width = (column.width - 2 * line) / 2;
    float left = rows < scores->count ? column.at.x : column.at.x + (column.width - width) / 2;
    for (int i = 0; canvas && i < scores->count; i++) {
        Vec2 at = {i < rows ? left : left + width + 2 * line,
                   column.at.y + (float)(i % rows) * ROW * line};
        widget_pair(ui, at, width, scores->rows[i].label, COLOUR_FIRE, scores->rows[i].value);
        canvas_box(canvas, vec2(at.x, roundf(at.y + 1.15f * line)),
                   vec2(at.x + width, roundf(at.y + 1.15f * line) + 1), COLOUR_BUTTON);
    }
    return rows > 0 ? ((float)rows * ROW + 0.6f) * line : 0;
}

void draw_debrief(const Ui *ui) {
    const char *text = ui->debrief->text;
    float line = ui->fonts.line;
    Column column = {.width = WIDTH * line};
    float words =
        font_draw_wrapped(ui->fonts.body, NULL, column.at, column.width, COLOUR_TEXT, text);
    Font *font = words > 6 * line ? ui->fonts.small : ui->fonts.body;
    words = text[0] ? font_draw_wrapped(font, NULL, column.at, column.width, COLOUR_TEXT, text) +
                          0.7f * line
                    : 0;
    Vec2 size = {column.width,
                 (4.5f + (ui->debrief->winner[0] ? ROW : 0) + TILE_HEIGHT + 2.7f) * line + words +
                     draw_final_scores(ui, NULL, column)};
    column.at = vec2_scale(vec2_sub(ui->camera.size, size), 0.5f);
    widget_card(ui, column.at, size);
    draw_result(ui, &column);
    float inset = float_max(0, (column.width - font_width(font, text)) / 2);
    font_draw_wrapped(font, ui->canvas, vec2(column.at.x + inset, column.at.y), column.width,
                      COLOUR_TEXT, text);
    column.at.y += words;
    column.at.y += draw_final_scores(ui, ui->canvas, column);
    draw_tiles(ui, &column);
    Column left = {column.at, .width = (column.width - 0.3f * line) / 2};
    Column right = {{column.at.x + column.width - left.width, column.at.y}, .width = left.width};
    widget_button(ui, &left, ui_words(ui, "debrief.go_on"), click_show, SHEET_NONE);
    widget_button(ui, &right, ui_words(ui, ui->menu->has_start_screen ? "menu.leave" : "menu.quit"),
                  click_leave, 0);
}

// It waits in the menu if the player is busy with another sheet, or typing.
static void end_game(Ui *ui, Ending ending, const char *winner, const char *text) {
    debrief_end(ui->debrief, ending, winner, text);
    sound_play(ui->sound, ending == ENDING_LOST ? NOISE_DEFEAT : NOISE_VICTORY, 1, 0);
    if (menu_takes_keys(ui->menu) || ui->chat->is_open || ui->watching.replay) {
        announce(ui, text[0] ? text : ui_words(ui, debrief_title(ui->debrief)));
    } else {
        ui_show_sheet(ui, SHEET_DEBRIEF);
    }
}

void debrief_end_round(Ui *ui, const Event *event) {
    const Status *status = &ui->session.status;
    uint32_t team = event->amount - 1;
    Ending ending = event->amount == 0    ? (status->team_count > 1 ? ENDING_OVER : ENDING_LOST)
                    : ui_only_watches(ui) ? ENDING_OVER
                    : status_is_friend(status, team) ? ENDING_WON
                                                     : ENDING_LOST;
    end_game(ui, ending,
             status->team_count > 1 && team < (uint32_t)status->team_count
                 ? status->teams[team].name
                 : "",
             event->text ? event->text : "");
}

void debrief_count(Ui *ui, const Event *event, const ViewEntity *by, const ViewEntity *on) {
    bool is_ours = by && ui_owns(ui, by);
    bool is_on_foe = on && on->kind == KIND_SOLDIER && ui_is_enemy(ui, on);
    if (event->type == EVENT_KILLED && on && ui_owns(ui, on)) {
        ui->debrief->running.counts[FEAT_LOSS]++;
    } else if (is_ours && event->type == EVENT_KILLED && is_on_foe) {
        ui->debrief->running.counts[FEAT_KILL]++;
    } else if (is_ours && event->type == EVENT_THROWN) {
        ui->debrief->running.counts[FEAT_THROW]++;
    }
}

void debrief_update(Ui *ui, double seconds) {
    const Status *status = &ui->session.status;
    bool is_complete = status->objectives_done >= status->objective_count;
    // The last words come before the debrief.
    if (status->objective_count > 0 && !(is_complete && ui_is_talking(ui))) {
        bool is_more = ui->debrief->objectives_done < status->objectives_done;
        ui->debrief->objectives_done = status->objectives_done;
        if (is_more && is_complete) {
            end_game(ui, ENDING_COMPLETE, "", status->objective.text);
        } else if (is_more) {
            sound_play(ui->sound, NOISE_PROGRESS, 1, 0);
        }
    }
    ui->debrief->running.seconds += seconds;
}
