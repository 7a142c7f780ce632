#include "client/ui/hud/widgets.h"

#include <string.h>

#define MARGIN 0.5f
#define CONTROL_HEIGHT 2.0f
#define CONTROL_GAP 0.4f

static Vec2 whole(Vec2 at) {
    return vec2(roundf(at.x), roundf(at.y));
}

static void draw_backing(Ui *ui, Vec2 *low, Vec2 *high) {
    Vec2 margin = {MARGIN * ui->fonts.line, MARGIN * ui->fonts.line};
    *low = whole(vec2_sub(*low, margin));
    *high = whole(vec2_add(*high, margin));
    canvas_box(&ui->canvas, *low, *high, faded(COLOUR_PANEL, 0.88f));
}

void widget_panel(Ui *ui, Vec2 at, Vec2 size) {
    Hotspot hotspot = {at, .high = vec2_add(at, size)};
    draw_backing(ui, &hotspot.low, &hotspot.high);
    hotspots_add(&ui->hotspots, hotspot);
}

void widget_text(Ui *ui, Vec2 at, SDL_Color colour, const char *text) {
    font_draw(ui->fonts.body, &ui->canvas, at, colour, text);
}

void widget_text_ending_at(Ui *ui, Vec2 end, SDL_Color colour, const char *text) {
    widget_text(ui, vec2(end.x - font_width(ui->fonts.body, text), end.y), colour, text);
}

void widget_bar(Ui *ui, Vec2 at, Vec2 size, float share, SDL_Color colour) {
    canvas_box(&ui->canvas, whole(at), whole(vec2_add(at, size)), COLOUR_WALL_DARK);
    canvas_box(&ui->canvas, whole(at),
               whole(vec2_add(at, vec2(size.x * float_clamp(share, 0, 1), size.y))), colour);
}

// It lets clicks through, since it comes and goes by itself.
float widget_note(Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text) {
    Vec2 size = {float_min(width, font_width(ui->fonts.body, text)),
                 font_draw_wrapped(ui->fonts.body, NULL, at, width, colour, text)};
    Vec2 low = at;
    Vec2 high = vec2_add(at, size);
    draw_backing(ui, &low, &high);
    return font_draw_wrapped(ui->fonts.body, &ui->canvas, at, width, colour, text);
}

Vec2 widget_sheet(Ui *ui, float width, int rows, const char *title) {
    Vec2 size = {width, ((float)rows * ROW + 1.7f) * ui->fonts.line};
    Vec2 at = vec2_scale(vec2_sub(ui->camera.size, size), 0.5f);
    widget_panel(ui, vec2_sub(at, vec2(ui->fonts.line / 2, ui->fonts.line / 2)),
                 vec2_add(size, vec2(ui->fonts.line, ui->fonts.line)));
    canvas_box(&ui->canvas, at, vec2_add(at, size), faded(COLOUR_PANEL, 0.7f));
    widget_text(ui, at, COLOUR_OWN, title);
    return vec2(at.x, at.y + 2 * ui->fonts.line);
}

// Returns where its text goes.
static Vec2 draw_control(Ui *ui, Column *column, Hotspot hotspot, bool *has_focus) {
    hotspot.low = whole(column->at);
    hotspot.high =
        whole(vec2_add(column->at, vec2(column->width, CONTROL_HEIGHT * ui->fonts.line)));
    hotspot.takes_focus = true;
    *has_focus = hotspots_add(&ui->hotspots, hotspot);
    canvas_box(&ui->canvas, hotspot.low, hotspot.high,
               hotspot.text ? COLOUR_SHADOW
               : *has_focus ? COLOUR_BUTTON_LIT
                            : COLOUR_BUTTON);
    if (*has_focus) {
        canvas_box(&ui->canvas, hotspot.low,
                   whole(vec2(hotspot.low.x + 0.2f * ui->fonts.line, hotspot.high.y)), COLOUR_OWN);
    }
    column->at.y += (CONTROL_HEIGHT + CONTROL_GAP) * ui->fonts.line;
    return vec2_along(hotspot.low, vec2(0.8f, (CONTROL_HEIGHT - 1) / 2), ui->fonts.line);
}

void widget_button(Ui *ui, Column *column, const char *text, Click click, int number) {
    bool has_focus;
    Vec2 at = draw_control(ui, column, (Hotspot){.click = click, .number = number}, &has_focus);
    font_draw_clipped(ui->fonts.body, &ui->canvas, at, column->width - 1.6f * ui->fonts.line,
                      COLOUR_TEXT, text);
}

// Of a text that is too long, it shows the end.
void widget_field(Ui *ui, Column *column, TextField field) {
    bool has_focus;
    Vec2 at = draw_control(
        ui, column,
        (Hotspot){.click = field.submit, .text = field.text, .capacity = field.capacity},
        &has_focus);
    float label_width = float_max(4.6f * ui->fonts.line,
                                  font_width(ui->fonts.body, field.label) + 0.6f * ui->fonts.line);
    widget_text(ui, at, COLOUR_FAINT, field.label);
    at.x += label_width;
    char dots[MAX_PASSWORD_BYTES + 1] = "";
    const char *shown =
        field.is_secret
            ? memset(dots, '*', (size_t)int_min((int)strlen(field.text), MAX_PASSWORD_BYTES))
            : field.text;
    while (*shown && font_width(ui->fonts.body, shown) >
                         column->width - label_width - 1.6f * ui->fonts.line) {
        for (shown += int_min(4, (int)strlen(shown)); (*shown & 0xc0) == 0x80;) {
            shown++;
        }
    }
    widget_text(ui, at, *shown ? COLOUR_TEXT : COLOUR_WALL, *shown ? shown : field.hint);
    if (has_focus && ui->now % SECOND < SECOND * 2 / 3) {
        at.x += font_width(ui->fonts.body, shown);
        canvas_box(&ui->canvas, whole(at), whole(vec2_along(at, vec2(0.1f, 1), ui->fonts.line)),
                   COLOUR_OWN);
    }
}
