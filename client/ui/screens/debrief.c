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

static void draw_result(const Ui *ui, Column row, SDL_Color colour) {
    const char *title = ui_words(ui, debrief_title(ui->debrief));
    float line = ui->fonts.line;
    Font *font =
        font_width(ui->fonts.large, title) <= row.width ? ui->fonts.large : ui->fonts.heading;
    for (int side = 0; side < 2; side++) {
        Column half = layout_cell(row, side, 2, 0);
        canvas_fade(ui->canvas, (Box){half.at, vec2_add(half.at, vec2(half.width, 4 * line))},
                    faded(colour, side ? 0.2f : 0), faded(colour, side ? 0 : 0.2f));
    }
    widget_centred_text(ui, layout_inset(row, 0, 2 * line - font_height(font) / 2), font, colour,
                        title);
}

static void draw_tiles(const Ui *ui, Column row) {
    static const char *const KEYS[TILES] = {"debrief.kills", "debrief.losses", "debrief.throws",
                                            "debrief.time"};
    const Tally *tally = &ui->debrief->last;
    float line = ui->fonts.line;

    for (int i = 0; i < TILES; i++) {
        char value[32];
        if (i < FEAT_COUNT) {
            snprintf(value, sizeof value, "%d", tally->counts[i]);
        } else {
            snprintf(value, sizeof value, "%d:%02d", (int)tally->seconds / 60,
                     (int)tally->seconds % 60);
        }
        Column tile = layout_cell(row, i, TILES, 0.3f * line);
        canvas_box(ui->canvas, tile.at,
                   vec2(tile.at.x + tile.width, tile.at.y + TILE_HEIGHT * line),
                   faded(COLOUR_BUTTON, 0.6f));
        widget_centred_text(ui, layout_inset(tile, 0, 0.35f * line), ui->fonts.heading, COLOUR_TEXT,
                            value);
        widget_centred_label(ui, layout_inset(tile, 0, 2 * line), COLOUR_FAINT,
                             ui_words(ui, KEYS[i]));
    }
}

// In two columns if there are many.
static void lay_out_scores(const Ui *ui, Column *column) {
    const Scores *scores = &ui->session.status.scores;
    float line = ui->fonts.line;
    LayoutGrid grid =
        layout_grid(column, scores->count, scores->count > 4 ? 2 : 1, 2 * line, ROW * line);
    for (int i = 0; !column->only_measures && i < scores->count; i++) {
        Column cell = layout_centre(layout_grid_cell(grid, i), column->width / 2 - line);
        float rule = roundf(cell.at.y + 1.15f * line);
        widget_pair(ui, cell, scores->rows[i].label, COLOUR_FIRE, scores->rows[i].value);
        canvas_box(ui->canvas, vec2(cell.at.x, rule), vec2(cell.at.x + cell.width, rule + 1),
                   COLOUR_BUTTON);
    }
    layout_row(column, scores->count > 0 ? 0.6f * line : 0);
}

// A single line is centred, and a long speech is in small letters.
static void lay_out_last_words(const Ui *ui, Column *column, const char *text) {
    float height =
        font_draw_wrapped(ui->fonts.body, NULL, column->at, column->width, COLOUR_TEXT, text);
    Font *font = height > 6 * ui->fonts.line ? ui->fonts.small : ui->fonts.body;
    float inset = float_max(0, (column->width - font_width(font, text)) / 2);
    Column words = layout_part(*column, vec2(inset, 0), column->width);
    widget_paragraph(ui, &words, font, COLOUR_TEXT, text);
    column->at.y = words.at.y + 0.7f * ui->fonts.line;
}

static void lay_out_debrief(const Ui *ui, Column *column) {
    const SDL_Color colours[] = {COLOUR_TEXT, COLOUR_FIRE, COLOUR_FRIEND, COLOUR_ENEMY};
    const Debrief *debrief = ui->debrief;
    float line = ui->fonts.line;
    Column result = layout_row(column, 4.5f * line);
    if (debrief->winner[0]) {
        widget_centred_label(ui, layout_row(column, ROW * line), colours[debrief->ending],
                             words_fill(&ui->words, "debrief.winner", debrief->winner, NULL).text);
    }
    if (debrief->text[0]) {
        lay_out_last_words(ui, column, debrief->text);
    }
    lay_out_scores(ui, column);
    Column tiles = layout_row(column, (TILE_HEIGHT + 0.7f) * line);
    if (!column->only_measures) {
        draw_result(ui, result, colours[debrief->ending]);
        draw_tiles(ui, tiles);
    }
    Column right = layout_row(column, 2 * line);
    Column left = layout_cut_left(&right, (right.width - 0.3f * line) / 2, 0.3f * line);
    widget_button(ui, &left, ui_words(ui, "debrief.go_on"), click_show, SHEET_NONE);
    widget_button(ui, &right, ui_words(ui, ui->menu->has_start_screen ? "menu.leave" : "menu.quit"),
                  click_leave, 0);
}

void draw_debrief(const Ui *ui) {
    widget_sheet(ui, WIDTH, NULL, lay_out_debrief);
}

// It waits in the menu if the player is busy with another sheet, or typing.
static void end_game(Ui *ui, Ending ending, const char *winner, const char *text) {
    debrief_end(ui->debrief, ending, winner, text);
    sound_play(ui->sound, ending == ENDING_LOST ? NOISE_DEFEAT : NOISE_VICTORY, 1, 0);
    if (menu_takes_keys(ui->menu) || ui->chat->is_open || ui->watching.replay ||
        ui_shows_panel(ui)) {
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
    Debrief *debrief = ui->debrief;
    debrief->running.seconds -= debrief->before_map.seconds;
    for (int i = 0; i < FEAT_COUNT; i++) {
        debrief->running.counts[i] -= debrief->before_map.counts[i];
    }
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
