#include "client/ui/hud/scores.h"

#define CELL_HEIGHT 2.5f // in lines
#define CELL_GAP 1.2f
#define NARROWEST_CELL 2.6f

enum {
    MOST_LARGE_SCORES = 6 // more are a list
};

// The bar is of this objective's parts if it has any, and otherwise of the world's objectives.
float draw_objective(const Ui *ui, Column place) {
    const Status *status = &ui->session.status;
    if (!status->objective.text[0]) {
        return 0;
    }
    float line = ui->fonts.line;
    Vec2 at = place.at;
    bool is_ending =
        status->objective_count > 0 && status->objectives_done >= status->objective_count;
    float height = ROW * line + font_draw_wrapped(ui->fonts.body, NULL, at, place.width,
                                                  COLOUR_TEXT, status->objective.text);
    uint32_t done = status->goal ? status->progress : status->objectives_done;
    uint32_t count = status->goal ? status->goal : status->objective_count;
    const char *title = ui_words(ui, is_ending ? "hud.ending" : "hud.objective");
    widget_panel(ui, at, vec2(place.width, height));
    widget_text(ui, at, COLOUR_FIRE, title);
    float left = at.x + font_width(ui->fonts.body, title) + line;
    float right = at.x + place.width;
    if (status->goal) {
        Sentence parts = words_count(&ui->words, "hud.parts", done, count);
        widget_text_ending_at(ui, vec2(right, at.y), COLOUR_FIRE, parts.text);
        right -= font_width(ui->fonts.body, parts.text) + 0.6f * line;
    }
    if (count > 0 && right > left) {
        widget_bar(ui, vec2(left, at.y + 0.42f * line), vec2(right - left, 0.22f * line),
                   (float)done / (float)count, COLOUR_FIRE);
    }
    font_draw_wrapped(ui->fonts.body, ui->canvas, vec2(at.x, at.y + ROW * line), place.width,
                      COLOUR_TEXT, status->objective.text);
    return height + 1.3f * line;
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

static float draw_score_list(const Ui *ui, float left, float right) {
    const Status *status = &ui->session.status;
    float line = ui->fonts.line;
    int columns = right - left >= 26 * line ? 2 : 1;
    int rows = (status->scores.count + columns - 1) / columns;
    Vec2 size = {float_min(right - left, 15 * line * (float)columns),
                 (float)rows * TIGHT_PITCH * line};
    Vec2 at = {place_between(ui, size.x, left, right), line};
    float pitch = (size.x + line) / (float)columns;
    widget_panel(ui, at, size);
    for (int i = 0; i < status->scores.count; i++) {
        int column = i / rows;
        widget_pair(
            ui, vec2(at.x + (float)column * pitch, at.y + (float)(i % rows) * TIGHT_PITCH * line),
            pitch - line, status->scores.rows[i].label, COLOUR_FIRE, status->scores.rows[i].value);
    }
    return at.y + size.y + line / 2;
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
        return draw_score_list(ui, left, right);
    }
    Vec2 at = {place_between(ui, width, left, right), line};
    widget_panel(ui, at, vec2(width, (CELL_HEIGHT - 0.3f) * line));
    for (const Score *score = status->scores.rows;
         score < status->scores.rows + status->scores.count; score++) {
        float cell = width_of_cell(ui, score);
        if (score > status->scores.rows) {
            float x = roundf(at.x - CELL_GAP * line / 2);
            canvas_box(ui->canvas, vec2(x, at.y), vec2(x + 1, at.y + (CELL_HEIGHT - 0.3f) * line),
                       COLOUR_WALL_DARK);
        }
        font_draw(
            ui->fonts.small, ui->canvas,
            vec2(at.x + (cell - font_width(ui->fonts.small, score->label)) / 2, at.y - 0.1f * line),
            COLOUR_FAINT, score->label);
        font_draw(ui->fonts.heading, ui->canvas,
                  vec2(at.x + (cell - font_width(ui->fonts.heading, score->value)) / 2,
                       at.y + 0.85f * line),
                  colour_of_score(status, score), score->value);
        at.x += cell + CELL_GAP * line;
    }
    return at.y + (CELL_HEIGHT + 0.2f) * line;
}
