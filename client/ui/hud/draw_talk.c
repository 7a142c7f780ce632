#include "client/ui/hud/draw_talk.h"

#include "client/ui/hud/draw_squad.h"
#include "client/ui/hud/widgets.h"

// With no canvas it only measures. Returns the height.
static float lay_out_talk(Ui *ui, Canvas *canvas, const Talk *talk, Vec2 at, float width) {
    float gap = 0.35f * ui->fonts.line;
    float y = at.y +
              font_draw_wrapped(ui->fonts.body, canvas, at, width, COLOUR_NPC, talk->speaker) +
              gap / 2;
    y += font_draw_wrapped(ui->fonts.body, canvas, vec2(at.x, y), width, COLOUR_TEXT, talk->text) +
         gap;
    for (int i = 0; i < talk->answer_count; i++) {
        char text[MAX_PROSE_BYTES + 16];
        snprintf(text, sizeof text, "%d. %s", i + 1, talk->answers[i]);
        Hotspot row = {
            {at.x, y},
            {at.x + width,
             y + font_draw_wrapped(ui->fonts.body, NULL, at, width - 2 * gap, COLOUR_FIRE, text) +
                 gap},
            CLICK_ANSWER,
            i,
            .takes_focus = true};
        if (canvas && hotspots_add(&ui->hotspots, row)) {
            canvas_box(canvas, row.low, row.high, COLOUR_BUTTON);
        }
        font_draw_wrapped(ui->fonts.body, canvas, vec2(at.x + gap, y + gap / 2), width - 2 * gap,
                          COLOUR_FIRE, text);
        y = row.high.y;
    }
    return y - at.y;
}

void draw_talk(Ui *ui) {
    Talk talk = status_talk(&ui->session.status);
    if (talk.text) {
        float left = (SQUAD_WIDTH + 2.5f) * ui->fonts.line;
        float width =
            float_min(29 * ui->fonts.line, ui->camera.size.x - left - 14 * ui->fonts.line);
        float height = lay_out_talk(ui, NULL, &talk, vec2(0, 0), width);
        Vec2 at = {float_max(left, (ui->camera.size.x - width) / 2),
                   ui->camera.size.y - ui->fonts.line - height};
        widget_panel(ui, at, vec2(width, height));
        lay_out_talk(ui, &ui->canvas, &talk, at, width);
    }
}
