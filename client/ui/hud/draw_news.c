#include "client/ui/hud/draw_news.h"

// The bar is of this objective's parts if it has any, and otherwise of the world's objectives.
float draw_objective(Ui *ui, Column place) {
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
    font_draw_wrapped(ui->fonts.body, &ui->canvas, vec2(at.x, at.y + ROW * line), place.width,
                      COLOUR_TEXT, status->objective.text);
    return height + 1.3f * line;
}

void draw_notices(Ui *ui, Column place, float floor) {
    Vec2 at = place.at;
    float width = place.width;
    int count = 0;
    for (float end = at.y; count < MAX_NOTICES; count++) {
        const Notice *notice = &ui->notices.lines[count];
        end += notice->expires > ui->now
                   ? font_draw_wrapped(ui->fonts.body, NULL, at, width, COLOUR_TEXT, notice->text) +
                         1.2f * ui->fonts.line
                   : 0;
        if (end > floor && count > 0) {
            break;
        }
    }
    for (const Notice *notice = ui->notices.lines + count; notice-- > ui->notices.lines;) {
        if (notice->expires > ui->now) {
            at.y +=
                widget_note(ui, at, width, notice->colour, notice->text) + 1.2f * ui->fonts.line;
        }
    }
}
