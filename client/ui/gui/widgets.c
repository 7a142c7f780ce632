#include "client/ui/gui/widgets.h"

#define MARGIN 0.5f
#define CONTROL_HEIGHT 2.0f
#define TITLE_HEIGHT 2.1f

static Vec2 whole(Vec2 at) {
    return vec2(roundf(at.x), roundf(at.y));
}

static Box draw_backing(const Ui *ui, Vec2 at, Vec2 size, float opacity) {
    Vec2 margin = {MARGIN * ui->fonts.line, MARGIN * ui->fonts.line};
    Box box = {whole(vec2_sub(at, margin)), whole(vec2_add(vec2_add(at, size), margin))};
    canvas_box(ui->canvas, box.low, box.high, faded(COLOUR_PANEL, opacity));
    canvas_box(ui->canvas, box.low, vec2(box.high.x, box.low.y + ceilf(0.05f * ui->fonts.line)),
               faded(COLOUR_WALL, 0.55f));
    return box;
}

void widget_panel(const Ui *ui, Vec2 at, Vec2 size) {
    Box box = draw_backing(ui, at, size, 0.86f);
    hotspots_add(ui->hotspots, (Hotspot){box.low, .high = box.high});
}

void widget_card(const Ui *ui, Vec2 at, Vec2 size) {
    Vec2 more = {0.4f * ui->fonts.line, 0.2f * ui->fonts.line};
    Box box = draw_backing(ui, vec2_sub(at, more), vec2_along(size, more, 2), 1);
    hotspots_add(ui->hotspots, (Hotspot){box.low, .high = box.high});
}

void widget_text(const Ui *ui, Vec2 at, SDL_Color colour, const char *text) {
    font_draw(ui->fonts.body, ui->canvas, at, colour, text);
}

void widget_text_ending_at(const Ui *ui, Vec2 end, SDL_Color colour, const char *text) {
    widget_text(ui, vec2(end.x - font_width(ui->fonts.body, text), end.y), colour, text);
}

static Font *font_to_fit(const Ui *ui, float width, const char *text) {
    return font_width(ui->fonts.body, text) <= width ? ui->fonts.body : ui->fonts.small;
}

void widget_label(const Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text) {
    Font *font = font_to_fit(ui, width, text);
    at.y += 0.7f * (ui->fonts.line - font_height(font));
    font_draw_clipped(font, ui->canvas, at, width, colour, text);
}

void widget_centred_label(const Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text) {
    float used = float_min(width, font_width(font_to_fit(ui, width, text), text));
    widget_label(ui, vec2(at.x + (width - used) / 2, at.y), used, colour, text);
}

void widget_pair(const Ui *ui, Vec2 at, float width, const char *label, SDL_Color colour,
                 const char *value) {
    float used = float_min(width / 2, font_width(font_to_fit(ui, width / 2, value), value));
    widget_label(ui, at, width - used - 0.4f * ui->fonts.line, COLOUR_TEXT, label);
    widget_label(ui, vec2(at.x + width - used, at.y), used, colour, value);
}

void widget_bar(const Ui *ui, Vec2 at, Vec2 size, float share, SDL_Color colour) {
    canvas_box(ui->canvas, whole(at), whole(vec2_add(at, size)), COLOUR_WALL_DARK);
    canvas_box(ui->canvas, whole(at),
               whole(vec2_add(at, vec2(size.x * float_clamp(share, 0, 1), size.y))), colour);
}

// It lets clicks through, since it comes and goes by itself.
float widget_note(const Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text) {
    Vec2 size = {float_min(width, font_width(ui->fonts.body, text)),
                 font_draw_wrapped(ui->fonts.body, NULL, at, width, colour, text)};
    draw_backing(ui, at, size, 0.86f);
    return font_draw_wrapped(ui->fonts.body, ui->canvas, at, width, colour, text);
}

void widget_centred_note(const Ui *ui, float y, SDL_Color colour, const char *text) {
    float most = ui->camera.size.x - 4 * ui->fonts.line;
    float width = float_min(most, font_width(ui->fonts.body, text));
    widget_note(ui, vec2((ui->camera.size.x - width) / 2, y), most, colour, text);
}

Column widget_sheet(const Ui *ui, float width, float height, const char *title) {
    float line = ui->fonts.line;
    Vec2 size = {float_min(width * line, ui->camera.size.x - 2 * line),
                 (height + TITLE_HEIGHT) * line};
    Vec2 at = vec2_scale(vec2_sub(ui->camera.size, size), 0.5f);
    widget_card(ui, at, size);
    if (font_width(ui->fonts.heading, title) <= size.x) {
        font_draw(ui->fonts.heading, ui->canvas, at, COLOUR_TEXT, title);
    } else {
        widget_label(ui, at, size.x, COLOUR_TEXT, title);
    }
    return (Column){{at.x, at.y + TITLE_HEIGHT * line}, .width = size.x};
}

// Returns whether it has the focus. The height is in lines.
static bool draw_face(const Ui *ui, const Column *column, float height, Hotspot hotspot) {
    hotspot.low = whole(column->at);
    hotspot.high = whole(vec2_add(column->at, vec2(column->width, height * ui->fonts.line)));
    hotspot.takes_focus = true;
    bool has_focus = hotspots_add(ui->hotspots, hotspot);
    canvas_box(ui->canvas, hotspot.low, hotspot.high,
               hotspot.text ? COLOUR_SHADOW
               : has_focus  ? COLOUR_BUTTON_LIT
                            : COLOUR_BUTTON);
    if (has_focus) {
        canvas_box(ui->canvas, hotspot.low,
                   whole(vec2(hotspot.low.x + 0.2f * ui->fonts.line, hotspot.high.y)), COLOUR_OWN);
    }
    return has_focus;
}

// Returns where its text goes.
static Vec2 draw_control(const Ui *ui, Column *column, Hotspot hotspot, bool *has_focus) {
    float height = column->is_tight ? TIGHT_PITCH - 0.08f : CONTROL_HEIGHT;
    Vec2 corner = whole(column->at);
    *has_focus = draw_face(ui, column, height, hotspot);
    column->at.y += (column->is_tight ? TIGHT_PITCH : CONTROL_PITCH) * ui->fonts.line;
    return vec2_along(corner, vec2(column->is_tight ? 0.4f : 0.8f, (height - 1) / 2),
                      ui->fonts.line);
}

Column widget_tall_button(const Ui *ui, Column *column, Click click, int number) {
    float line = ui->fonts.line;
    Column within = {vec2_along(whole(column->at), vec2(0.8f, 0.25f), line),
                     .width = column->width - 1.6f * line};
    draw_face(ui, column, 2.6f, (Hotspot){.click = click, .number = number});
    column->at.y += 2.9f * line;
    return within;
}

bool widget_button(const Ui *ui, Column *column, const char *text, Click click, int number) {
    bool has_focus;
    Vec2 at = draw_control(ui, column, (Hotspot){.click = click, .number = number}, &has_focus);
    widget_label(ui, at, column->width - 2 * (at.x - column->at.x), COLOUR_TEXT, text);
    return has_focus;
}

void widget_setting(const Ui *ui, Column *column, const char *label, const char *value,
                    Hotspot hotspot) {
    static const Vec2 ARROW[] = {{1, 0}, {-0.6f, 0.9f}, {-0.6f, -0.9f}};
    float line = ui->fonts.line;
    bool has_focus;
    Vec2 at = draw_control(ui, column, hotspot, &has_focus);
    float width = column->width - 2 * (at.x - column->at.x);
    if (!hotspot.turns) {
        widget_pair(ui, at, width, label, COLOUR_FIRE, value);
        return;
    }
    float left = at.x + width - 9 * line;
    widget_label(ui, at, left - at.x, COLOUR_TEXT, label);
    widget_centred_label(ui, vec2(left + line, at.y), 7 * line, COLOUR_FIRE, value);
    for (int side = -1; side <= 1; side += 2) {
        canvas_shape(
            ui->canvas, ARROW, COUNT_OF(ARROW),
            (Circle){{left + (4.5f + 4.1f * (float)side) * line, at.y + line / 2}, 0.3f * line},
            vec2((float)side, 0), has_focus ? COLOUR_TEXT : COLOUR_FAINT);
    }
    hotspot.low = vec2(left - line, at.y - line / 2);
    hotspot.high = vec2(left + 3 * line, at.y + 1.5f * line);
    hotspot.number = -1;
    hotspots_add(ui->hotspots, hotspot);
}

void widget_field(const Ui *ui, Column *column, TextField field) {
    bool has_focus;
    Hotspot hotspot = {.click = field.submit,
                       .text = field.text,
                       .capacity = field.capacity,
                       .is_secret = field.is_secret};
    Vec2 at = draw_control(ui, column, hotspot, &has_focus);
    float label_width = float_max(4.6f * ui->fonts.line,
                                  font_width(ui->fonts.body, field.label) + 0.6f * ui->fonts.line);
    float width = column->width - label_width - 1.6f * ui->fonts.line;
    widget_text(ui, at, COLOUR_FAINT, field.label);
    at.x += label_width;
    if (!field.text[0]) {
        widget_label(ui, at, width, COLOUR_WALL, field.hint);
    }
    widget_typed_text(ui, at, width, &hotspot, has_focus);
}

void widget_typed_text(const Ui *ui, Vec2 at, float width, const Hotspot *field, bool is_live) {
    char dots[MAX_PASSWORD_BYTES + 1] = "";
    const char *shown =
        field->is_secret
            ? memset(dots, '*', (size_t)int_min((int)strlen(field->text), MAX_PASSWORD_BYTES))
            : field->text;
    while (*shown && font_width(ui->fonts.body, shown) > width) {
        for (shown += int_min(4, (int)strlen(shown)); (*shown & 0xc0) == 0x80;) {
            shown++;
        }
    }
    widget_text(ui, at, COLOUR_TEXT, shown);
    if (is_live && ui->now % SECOND < SECOND * 2 / 3) {
        at.x += font_width(ui->fonts.body, shown);
        canvas_box(ui->canvas, whole(at), whole(vec2_along(at, vec2(0.1f, 1), ui->fonts.line)),
                   COLOUR_OWN);
    }
}

void ui_nudge(Ui *ui, const Hotspot *focused, Vec2 way) {
    if (focused->turns && way.x != 0) {
        focused->click(ui, (int)way.x);
    } else if (!hotspots_move_focus(ui->hotspots, way)) {
        hotspots_step_focus(ui->hotspots, (int)(way.x + way.y));
    }
}

void field_type(const Hotspot *field, const char *text) {
    size_t size = strlen(field->text);
    text_copy(field->text + size, field->capacity - size, text);
    text_make_plain(field->text);
}

void field_erase(const Hotspot *field) {
    size_t size = strlen(field->text);
    while (size > 0 && (field->text[--size] & 0xc0) == 0x80) {
    }
    field->text[size] = '\0';
}

float place_between(const Ui *ui, float width, float left, float right) {
    return float_max(left, float_min((ui->camera.size.x - width) / 2, right - width));
}

void ui_click(Ui *ui, const Hotspot *clicked) {
    if (clicked->click) {
        clicked->click(ui, clicked->number);
    }
}
