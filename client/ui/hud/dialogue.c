#include "client/ui/hud/dialogue.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/hud/squad.h"
#include "client/ui/play/orders.h"

#define PORTRAIT 5.0f // in lines
#define GAP 0.35f

// With no canvas, these only measure. Each returns its height.
typedef struct Layout {
    Canvas *canvas;
    Font *font;
    float width;
} Layout;

// One that the player cannot afford has no number, and is grey.
static float lay_out_answer(const Ui *ui, Layout layout, const Talk *talk, int number, Vec2 at) {
    const char *price = ui->session.status.price_words[number].text;
    bool is_open = number < talk->answer_count;
    float gap = GAP * font_height(layout.font);
    float price_width = float_min(0.4f * layout.width, font_width(layout.font, price) + 1);
    float width = layout.width - price_width - 3 * gap;
    char text[MAX_PROSE_BYTES + 16];
    snprintf(text, sizeof text, "%d. %s", number + 1, talk->answers[number]);
    const char *shown = is_open ? text : talk->answers[number];
    float height =
        gap + float_max(font_draw_wrapped(layout.font, NULL, at, width, COLOUR_FIRE, shown),
                        font_draw_wrapped(layout.font, NULL, at, price_width, COLOUR_FIRE, price));
    Hotspot row = {
        at, {at.x + layout.width, at.y + height}, orders_choose, number, .takes_focus = true};
    if (layout.canvas && is_open && hotspots_add(ui->hotspots, row)) {
        canvas_box(layout.canvas, row.low, row.high, COLOUR_BUTTON);
    }
    font_draw_wrapped(layout.font, layout.canvas, vec2(at.x + gap, at.y + gap / 2), width,
                      is_open ? COLOUR_FIRE : darkened(COLOUR_FAINT, 0.8f), shown);
    font_draw_wrapped(layout.font, layout.canvas,
                      vec2(row.high.x - gap - price_width, at.y + gap / 2), price_width,
                      is_open ? COLOUR_TEXT : darkened(COLOUR_ENEMY, 0.8f), price);
    return height;
}

static float lay_out_talk(const Ui *ui, Layout layout, const Talk *talk, Vec2 at) {
    const Look *portrait = art_speaker_look(&ui->art, ROLE_PORTRAIT);
    float line = font_height(layout.font);
    float inset = portrait ? (PORTRAIT + 0.7f) * line : 0;
    if (layout.canvas) {
        art_draw_in_box(ui_art(ui), portrait,
                        (Box){at, vec2_along(at, vec2(PORTRAIT, PORTRAIT), line)});
    }
    float y = at.y + GAP * line / 2 +
              font_draw_wrapped(layout.font, layout.canvas, vec2(at.x + inset, at.y),
                                layout.width - inset, COLOUR_NPC, talk->speaker);
    y += font_draw_wrapped(layout.font, layout.canvas, vec2(at.x + inset, y), layout.width - inset,
                           COLOUR_TEXT, talk->text);
    y = float_max(y, portrait ? at.y + PORTRAIT * line : 0) + GAP * line;
    for (int i = 0; i < talk->answer_count + talk->barred_count; i++) {
        y += lay_out_answer(ui, layout, talk, i, vec2(at.x, y));
    }
    return y - at.y;
}

// It stands beside the squad's panel. One that is too long for that takes the window's width, and
// smaller letters.
void draw_talk(const Ui *ui) {
    if (!ui_is_talking(ui)) {
        return;
    }
    Talk talk = status_talk(&ui->session.status);
    Vec2 window = ui->camera.size;
    float line = ui->fonts.line;
    float left = (SQUAD_WIDTH + 2.9f) * line;
    Layout layout = {NULL, ui->fonts.body, float_min(30 * line, window.x - left - 1.4f * line)};
    if (lay_out_talk(ui, layout, &talk, vec2(0, 0)) > window.y - 2 * line) {
        left = 1.4f * line;
        layout = (Layout){NULL, ui->fonts.small, float_min(60 * line, window.x - 2 * left)};
    }
    float height = lay_out_talk(ui, layout, &talk, vec2(0, 0));
    Vec2 at = {float_max(left, (window.x - layout.width) / 2), window.y - 1.2f * line - height};
    widget_card(ui, at, vec2(layout.width, height));
    layout.canvas = ui->canvas;
    lay_out_talk(ui, layout, &talk, at);
}
