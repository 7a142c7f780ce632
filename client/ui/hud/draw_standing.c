#include "client/ui/hud/draw_standing.h"

#include "client/ui/hud/widgets.h"

#include <string.h>

#define CELL_HEIGHT 2.5f // in lines
#define CELL_GAP 1.2f
#define NARROWEST_CELL 2.6f

enum {
    MOST_LARGE_SCORES = 6 // more are a list
};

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

// In the middle of the window if there is room there, and otherwise as near to it as can be.
static float place_between(const Ui *ui, float width, float left, float right) {
    return float_max(left, float_min((ui->camera.size.x - width) / 2, right - width));
}

static float draw_score_list(Ui *ui, float left, float right) {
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

float draw_scores(Ui *ui, float left, float right) {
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
            canvas_box(&ui->canvas, vec2(x, at.y), vec2(x + 1, at.y + (CELL_HEIGHT - 0.3f) * line),
                       COLOUR_WALL_DARK);
        }
        font_draw(
            ui->fonts.small, &ui->canvas,
            vec2(at.x + (cell - font_width(ui->fonts.small, score->label)) / 2, at.y - 0.1f * line),
            COLOUR_FAINT, score->label);
        font_draw(ui->fonts.heading, &ui->canvas,
                  vec2(at.x + (cell - font_width(ui->fonts.heading, score->value)) / 2,
                       at.y + 0.85f * line),
                  colour_of_score(status, score), score->value);
        at.x += cell + CELL_GAP * line;
    }
    return at.y + (CELL_HEIGHT + 0.2f) * line;
}

// It is solid in the middle, and fades to nothing over `fade` at either end.
static void draw_band(Ui *ui, Box box, float fade, SDL_Color colour) {
    canvas_fade(&ui->canvas, (Box){{box.low.x - fade, box.low.y}, {box.low.x, box.high.y}},
                faded(colour, 0), colour);
    canvas_box(&ui->canvas, box.low, box.high, colour);
    canvas_fade(&ui->canvas, (Box){{box.high.x, box.low.y}, {box.high.x + fade, box.high.y}},
                colour, faded(colour, 0));
}

// A word or two are in the largest letters, and a speech in the smallest.
void draw_banner(Ui *ui, float top) {
    float strength = banner_strength(&ui->banner, ui->now);
    const char *text = ui->banner.text;
    if (strength <= 0) {
        return;
    }
    float line = ui->fonts.line;
    float most = float_min(40 * line, 0.8f * ui->camera.size.x);
    Font *font = font_width(ui->fonts.large, text) < 0.55f * most    ? ui->fonts.large
                 : font_width(ui->fonts.heading, text) < 1.8f * most ? ui->fonts.heading
                                                                     : ui->fonts.body;
    Vec2 size = {float_min(most, font_width(font, text)),
                 font_draw_wrapped(font, NULL, vec2(0, 0), most, COLOUR_TEXT, text)};
    Vec2 at = {roundf((ui->camera.size.x - size.x) / 2), roundf(top)};
    Box band = {{at.x, roundf(at.y - 0.5f * line)},
                {at.x + size.x, roundf(at.y + size.y + 0.5f * line)}};
    float rule = ceilf(0.08f * line);
    draw_band(ui, band, 8 * line * strength, faded(COLOUR_PANEL, 0.9f * strength));
    draw_band(ui, (Box){{band.low.x, band.high.y}, {band.high.x, band.high.y + rule}},
              8 * line * strength, faded(COLOUR_FIRE, strength));
    font_draw_wrapped(font, &ui->canvas, at, most, faded(COLOUR_WHITE, strength), text);
}

void draw_pause(Ui *ui, float left, float right, float top) {
    const PauseNews *votes = &ui->session.status.pause;
    bool is_paused = status_is_paused(&ui->session.status);
    if (votes->wanting == 0 || menu_takes_keys(&ui->menu)) {
        return;
    }
    float line = ui->fonts.line;
    Sentence title = words_count(&ui->words, is_paused ? "hud.paused" : "pause.votes",
                                 votes->wanting, votes->players);
    Sentence hint = words_fill(&ui->words,
                               ui_only_watches(ui)     ? ""
                               : is_paused             ? "pause.resume"
                               : ui->pausing.is_wanted ? "pause.withdraw"
                                                       : "pause.agree",
                               ui->gamepad.is_in_use ? ui_name_of_control(ui, ACTION_MENU)
                                                     : ui_name_of_key(ui, ACTION_PAUSE),
                               NULL);
    float width = float_min(right - left, float_max(font_width(ui->fonts.body, title.text),
                                                    font_width(ui->fonts.body, hint.text)));
    Vec2 at = {place_between(ui, width, left, right), top + line};
    widget_panel(ui, at,
                 vec2(width, ROW * line + font_draw_wrapped(ui->fonts.body, NULL, at, width + 1,
                                                            COLOUR_TEXT, hint.text)));
    widget_centred_label(ui, at, width, COLOUR_FIRE, title.text);
    font_draw_wrapped(ui->fonts.body, &ui->canvas, vec2(at.x, at.y + ROW * line), width + 1,
                      COLOUR_TEXT, hint.text);
    for (int side = 0; is_paused && side < 4; side++) {
        float edge = ceilf(0.15f * line);
        Vec2 size = ui->camera.size;
        Vec2 low = {side == 1 ? size.x - edge : 0, side == 3 ? size.y - edge : 0};
        canvas_box(&ui->canvas, low, vec2(side == 0 ? edge : size.x, side == 2 ? edge : size.y),
                   darkened(COLOUR_FIRE, 0.8f));
    }
}
