#include "client/ui/hud/draw_news.h"

#include "client/ui/hud/widgets.h"

#define LEFT_WIDTH 21.0f

float draw_objective(Ui *ui, Vec2 at) {
    const Status *status = &ui->session.status;
    if (!status->objective.text[0]) {
        return 0;
    }
    bool is_ending = status->objectives_done >= status->objective_count;
    float width = LEFT_WIDTH * ui->fonts.line;
    float height = ROW * ui->fonts.line + font_draw_wrapped(ui->fonts.body, NULL, at, width,
                                                            COLOUR_TEXT, status->objective.text);
    widget_panel(ui, at, vec2(width, height));
    widget_text(ui, at, COLOUR_FIRE, ui_words(ui, is_ending ? "hud.ending" : "hud.objective"));
    widget_bar(ui, vec2(at.x + 0.6f * width, at.y + 0.4f * ui->fonts.line),
               vec2(0.4f * width, 0.22f * ui->fonts.line),
               (float)status->objectives_done / float_max(1, (float)status->objective_count),
               COLOUR_FIRE);
    font_draw_wrapped(ui->fonts.body, &ui->canvas, vec2(at.x, at.y + ROW * ui->fonts.line), width,
                      COLOUR_TEXT, status->objective.text);
    return height + 1.3f * ui->fonts.line;
}

void draw_notices(Ui *ui, Vec2 at, float floor) {
    float width = LEFT_WIDTH * ui->fonts.line;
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
