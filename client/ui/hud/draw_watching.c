#include "client/ui/hud/draw_watching.h"

#include "client/ui/hud/widgets.h"

static Hotspot place_of_timeline(const Ui *ui) {
    float width = 34 * ui->fonts.line;
    Vec2 low = {float_max(11.5f * ui->fonts.line, (ui->camera.size.x - width) / 2),
                ui->camera.size.y - 2 * ui->fonts.line};
    return (Hotspot){low, vec2(low.x + width, low.y + ui->fonts.line), CLICK_SEEK, .drags = true};
}

static void draw_timeline(Ui *ui) {
    const Watching *watching = &ui->watching;
    Hotspot bar = place_of_timeline(ui);
    float width = bar.high.x - bar.low.x;
    int now = replay_position(watching->replay) / TICKS_PER_SECOND;
    int all = replay_length(watching->replay) / TICKS_PER_SECOND;
    char text[64];
    Vec2 at = {bar.low.x, bar.low.y - ROW * ui->fonts.line};
    widget_panel(ui, at, vec2(width, (ROW + 1) * ui->fonts.line));
    snprintf(text, sizeof text, "×%g", ldexp(1, watching->speed));
    widget_text(ui, at, COLOUR_TEXT, watching->is_paused ? ui_words(ui, "hud.paused") : text);
    snprintf(text, sizeof text, "%d:%02d / %d:%02d", now / 60, now % 60, all / 60, all % 60);
    widget_text_ending_at(ui, vec2(bar.high.x, at.y), COLOUR_TEXT, text);
    widget_bar(ui, vec2(bar.low.x, bar.low.y + 0.25f * ui->fonts.line),
               vec2(width, 0.5f * ui->fonts.line),
               (float)replay_position(watching->replay) /
                   float_max(1, (float)replay_length(watching->replay)),
               COLOUR_OWN);
    hotspots_add(&ui->hotspots, bar);
}

void draw_watching(Ui *ui) {
    if (ui->watching.replay) {
        draw_timeline(ui);
    } else if (ui->watching.is_spectator) {
        Sentence hint =
            words_fill(&ui->words, "hud.spectating", ui_name_of_control(ui, ACTION_NEXT), NULL);
        widget_centred_note(ui, ui->camera.size.y - 2 * ui->fonts.line, COLOUR_TEXT, hint.text);
    }
}
