// How the game stands: the objective and the scores.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/hud.h"

#define CELL_HEIGHT 2.5f // in lines
#define CELL_GAP 1.2f
#define NARROWEST_CELL 2.6f

enum {
    MOST_LARGE_SCORES = 6 // more are a list
};

// The bar is of this objective's parts if it has any, and otherwise of the world's objectives.
static void lay_out_objective(const Ui *ui, Column *column) {
    const Status *status = &ui->session.status;
    float line = ui->fonts.line;
    bool is_ending =
        status->objective_count > 0 && status->objectives_done >= status->objective_count;
    uint32_t done = status->goal ? status->progress : status->objectives_done;
    uint32_t count = status->goal ? status->goal : status->objective_count;
    const char *title = ui_words(ui, is_ending ? "hud.ending" : "hud.objective");
    Column head = layout_row(column, ROW * line);
    widget_label(ui, layout_cut_left(&head, font_width(ui->fonts.body, title), line), COLOUR_FIRE,
                 title);
    if (status->goal) {
        widget_text_at_end(ui, &head, 0.6f * line, COLOUR_FIRE,
                           words_count(&ui->words, "hud.parts", done, count).text);
    }
    if (count > 0 && head.width > 0) {
        widget_bar(ui, layout_inset(head, 0, 0.42f * line), 0.22f, (float)done / (float)count,
                   COLOUR_FIRE);
    }
    widget_paragraph(ui, column, ui->fonts.body, COLOUR_TEXT, status->objective.text);
}

float draw_objective(const Ui *ui, Column place) {
    bool has_one = ui->session.status.objective.text[0];
    return has_one ? widget_panel_with(ui, place, lay_out_objective) + 1.3f * ui->fonts.line : 0;
}

// A team's score has the colour of its side.
static SDL_Color colour_of_score(const Status *status, const Score *score) {
    for (int team = 0; team < status->team_count; team++) {
        if (strcmp(status->teams[team].name, score->label) == 0) {
            return status_is_friend(status, (uint32_t)team) ? COLOUR_OWN : COLOUR_ENEMY;
        }
    }
    return COLOUR_TEXT;
}

static float width_of_cell(const Ui *ui, const Score *score) {
    return float_max(NARROWEST_CELL * ui->fonts.line,
                     float_max(font_width(ui->fonts.small, score->label),
                               font_width(ui->fonts.heading, score->value)));
}

static void lay_out_score_list(const Ui *ui, Column *column) {
    const Scores *scores = &ui->session.status.scores;
    float line = ui->fonts.line;
    LayoutGrid grid = layout_grid(column, scores->count, column->width >= 26 * line ? 2 : 1, line,
                                  TIGHT_PITCH * line);
    for (int i = 0; i < scores->count; i++) {
        widget_pair(ui, layout_grid_cell(grid, i), scores->rows[i].label, COLOUR_FIRE,
                    scores->rows[i].value);
    }
}

static void draw_score(const Ui *ui, const Score *score, Column cell) {
    const Fonts *fonts = &ui->fonts;
    widget_centred_text(ui, layout_inset(cell, 0, -0.1f * fonts->line), fonts->small, COLOUR_FAINT,
                        score->label);
    widget_centred_text(ui, layout_inset(cell, 0, 0.85f * fonts->line), fonts->heading,
                        colour_of_score(&ui->session.status, score), score->value);
}

float draw_scores(const Ui *ui, float left, float right) {
    const Status *status = &ui->session.status;
    float line = ui->fonts.line;
    float width = -CELL_GAP * line;
    for (int i = 0; i < status->scores.count; i++) {
        width += width_of_cell(ui, &status->scores.rows[i]) + CELL_GAP * line;
    }
    if (status->scores.count == 0) {
        return 0;
    }
    if (status->scores.count > MOST_LARGE_SCORES || width > right - left) {
        width = float_min(right - left, (right - left >= 26 * line ? 30.0f : 15.0f) * line);
        Column list = {{place_between(ui, width, left, right), line}, .width = width};
        return widget_panel_with(ui, list, lay_out_score_list) + 1.5f * line;
    }
    Column row = {{place_between(ui, width, left, right), line}, .width = width};
    float height = (CELL_HEIGHT - 0.3f) * line;
    widget_panel(ui, row.at, vec2(width, height));
    for (int i = 0; i < status->scores.count; i++) {
        const Score *score = &status->scores.rows[i];
        if (i > 0) {
            float x = roundf(row.at.x - CELL_GAP * line / 2);
            canvas_box(ui->canvas, vec2(x, row.at.y), vec2(x + 1, row.at.y + height),
                       COLOUR_WALL_DARK);
        }
        draw_score(ui, score, layout_cut_left(&row, width_of_cell(ui, score), CELL_GAP * line));
    }
    return row.at.y + (CELL_HEIGHT + 0.2f) * line;
}
