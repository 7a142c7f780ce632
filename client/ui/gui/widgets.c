#include "client/ui/gui/widgets.h"

#define MARGIN 0.5f
#define CORNER 0.4f // that is cut off a plate
#define CONTROL_HEIGHT 2.0f
#define TITLE_HEIGHT 2.1f

static Vec2 whole(Vec2 at) {
    return vec2(roundf(at.x), roundf(at.y));
}

void widget_plate(const Ui *ui, Box box, SDL_Color colour) {
    Vec2 low = whole(box.low);
    Vec2 high = whole(box.high);
    float cut =
        floorf(float_min(CORNER * ui->fonts.line, float_min(high.x - low.x, high.y - low.y) / 3));
    canvas_box(ui->canvas, vec2(low.x, low.y + cut), vec2(high.x, high.y - cut), colour);
    canvas_box(ui->canvas, low, vec2(high.x - cut, low.y + cut), colour);
    canvas_box(ui->canvas, vec2(low.x + cut, high.y - cut), high, colour);
    canvas_triangle(ui->canvas, vec2(high.x - cut, low.y), vec2(high.x, low.y + cut),
                    vec2(high.x - cut, low.y + cut), colour);
    canvas_triangle(ui->canvas, vec2(low.x, high.y - cut), vec2(low.x + cut, high.y - cut),
                    vec2(low.x + cut, high.y), colour);
}

void widget_edged_plate(const Ui *ui, Box box, SDL_Color edge, SDL_Color colour) {
    Vec2 rule = vec2_scale(vec2(1, 1), roundf(float_max(1, 0.06f * ui->fonts.line)));
    widget_plate(ui, box, edge);
    widget_plate(ui, (Box){vec2_add(whole(box.low), rule), vec2_sub(whole(box.high), rule)},
                 colour);
}

void widget_glass(const Ui *ui, Box box) {
    bool covers = false;
    for (int i = 0; !covers && i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        covers = sprite->entity.hp > 0 &&
                 box_within(box, ui_pixel(ui, sprite->at), 0.4f * ui->camera.pixels_per_unit);
    }
    widget_plate(ui, box, faded(COLOUR_PANEL, covers ? 0.42f : 0.86f));
}

static Box with_margin(const Ui *ui, Vec2 at, Vec2 size) {
    Vec2 margin = {MARGIN * ui->fonts.line, MARGIN * ui->fonts.line};
    return (Box){whole(vec2_sub(at, margin)), whole(vec2_add(vec2_add(at, size), margin))};
}

void widget_panel(const Ui *ui, Vec2 at, Vec2 size) {
    Box box = with_margin(ui, at, size);
    widget_glass(ui, box);
    hotspots_add(ui->hotspots, (Hotspot){box.low, .high = box.high});
}

void widget_card(const Ui *ui, Vec2 at, Vec2 size) {
    Vec2 more = {0.4f * ui->fonts.line, 0.2f * ui->fonts.line};
    Box box = with_margin(ui, vec2_sub(at, more), vec2_along(size, more, 2));
    widget_edged_plate(ui, box, COLOUR_WALL_DARK, COLOUR_PANEL);
    canvas_box(ui->canvas, box.low, whole(vec2_along(box.low, vec2(4, 0.16f), ui->fonts.line)),
               RGB(0xf2c14e));
    hotspots_add(ui->hotspots, (Hotspot){box.low, .high = box.high});
}

void widget_text(const Ui *ui, Vec2 at, SDL_Color colour, const char *text) {
    font_draw(ui->fonts.body, ui->canvas, at, colour, text);
}

void widget_centred_text(const Ui *ui, Column cell, Font *font, SDL_Color colour,
                         const char *text) {
    cell = layout_centre(cell, float_min(cell.width, font_width(font, text)));
    if (!cell.only_measures) {
        font_draw_clipped(font, ui->canvas, cell.at, cell.width, colour, text);
    }
}

void widget_text_at_end(const Ui *ui, Column *row, float gap, SDL_Color colour, const char *text) {
    Column cell = layout_cut_right(row, font_width(ui->fonts.body, text), gap);
    if (!cell.only_measures) {
        widget_text(ui, cell.at, colour, text);
    }
}

void widget_paragraph(const Ui *ui, Column *column, Font *font, SDL_Color colour,
                      const char *text) {
    Canvas *canvas = column->only_measures ? NULL : ui->canvas;
    layout_row(column, font_draw_wrapped(font, canvas, column->at, column->width, colour, text));
}

static Font *font_to_fit(const Ui *ui, float width, const char *text) {
    return font_width(ui->fonts.body, text) <= width ? ui->fonts.body : ui->fonts.small;
}

void widget_label(const Ui *ui, Column cell, SDL_Color colour, const char *text) {
    if (!cell.only_measures) {
        Font *font = font_to_fit(ui, cell.width, text);
        cell.at.y += 0.7f * (ui->fonts.line - font_height(font));
        font_draw_clipped(font, ui->canvas, cell.at, cell.width, colour, text);
    }
}

static float label_width(const Ui *ui, float most, const char *text) {
    return float_min(most, font_width(font_to_fit(ui, most, text), text));
}

void widget_centred_label(const Ui *ui, Column cell, SDL_Color colour, const char *text) {
    widget_label(ui, layout_centre(cell, label_width(ui, cell.width, text)), colour, text);
}

void widget_pair(const Ui *ui, Column cell, const char *label, SDL_Color colour,
                 const char *value) {
    Column end =
        layout_cut_right(&cell, label_width(ui, cell.width / 2, value), 0.4f * ui->fonts.line);
    widget_label(ui, cell, COLOUR_TEXT, label);
    widget_label(ui, end, colour, value);
}

void widget_bar(const Ui *ui, Column cell, float height, float share, SDL_Color colour) {
    Vec2 end = vec2_add(cell.at, vec2(cell.width, height * ui->fonts.line));
    Vec2 filled = {cell.at.x + cell.width * float_clamp(share, 0, 1), end.y};
    if (!cell.only_measures) {
        canvas_box(ui->canvas, whole(cell.at), whole(end), COLOUR_WALL_DARK);
        canvas_box(ui->canvas, whole(cell.at), whole(filled), colour);
    }
}

// It lets clicks through, since it comes and goes by itself.
float widget_note(const Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text) {
    Vec2 size = {float_min(width, font_width(ui->fonts.body, text)),
                 font_draw_wrapped(ui->fonts.body, NULL, at, width, colour, text)};
    widget_glass(ui, with_margin(ui, at, size));
    return font_draw_wrapped(ui->fonts.body, ui->canvas, at, width, colour, text);
}

void widget_caption(const Ui *ui, Vec2 foot, SDL_Color colour, const char *text) {
    Font *font = ui->fonts.small;
    Vec2 at = whole(vec2(foot.x - font_width(font, text) / 2, foot.y - font_height(font)));
    font_draw_outlined(font, ui->canvas, at, colour, text);
}

void widget_hint(const Ui *ui, float *floor, SDL_Color colour, const char *text) {
    float line = ui->fonts.line;
    float most = ui->camera.size.x - 24 * line;
    if (text[0]) {
        *floor -=
            font_draw_wrapped(ui->fonts.body, NULL, vec2(0, 0), most, colour, text) + 0.7f * line;
        float width = float_min(most, font_width(ui->fonts.body, text));
        widget_note(ui, vec2((ui->camera.size.x - width) / 2, *floor), most, colour, text);
        *floor -= MARGIN * line;
    }
}

float widget_measure(const Ui *ui, Column column, Contents *contents) {
    column.at = vec2(0, 0);
    column.only_measures = true;
    contents(ui, &column);
    return column.at.y;
}

float widget_panel_with(const Ui *ui, Column place, Contents *contents) {
    float height = widget_measure(ui, place, contents);
    widget_panel(ui, place.at, vec2(place.width, height));
    contents(ui, &place);
    return height;
}

Column widget_sheet(const Ui *ui, float width, const char *title, Contents *contents) {
    float line = ui->fonts.line;
    float head = title ? TITLE_HEIGHT * line : 0;
    width = float_min(width * line, ui->camera.size.x - 2 * line);
    Vec2 size = {width, head + widget_measure(ui, (Column){.width = width}, contents)};
    Column column = {vec2_scale(vec2_sub(ui->camera.size, size), 0.5f), .width = width};
    widget_card(ui, column.at, size);
    Column top = layout_row(&column, head);
    if (title && font_width(ui->fonts.heading, title) <= width) {
        font_draw(ui->fonts.heading, ui->canvas, top.at, COLOUR_TEXT, title);
    } else if (title) {
        widget_label(ui, top, COLOUR_TEXT, title);
    }
    contents(ui, &column);
    return column;
}

void widget_face(const Ui *ui, Box box, bool is_field, bool has_focus) {
    widget_edged_plate(ui, box,
                       has_focus  ? COLOUR_OWN
                       : is_field ? COLOUR_WALL
                                  : COLOUR_BUTTON,
                       is_field    ? COLOUR_SHADOW
                       : has_focus ? COLOUR_BUTTON_LIT
                                   : COLOUR_BUTTON);
}

// Returns whether it has the focus. The height is in lines.
static bool draw_face(const Ui *ui, const Column *column, float height, Hotspot hotspot) {
    hotspot.low = whole(column->at);
    hotspot.high = whole(vec2_add(column->at, vec2(column->width, height * ui->fonts.line)));
    hotspot.takes_focus = true;
    bool has_focus = hotspots_add(ui->hotspots, hotspot);
    widget_face(ui, (Box){hotspot.low, hotspot.high}, hotspot.text != NULL, has_focus);
    return has_focus;
}

// Returns the room for its text.
static Column draw_control(const Ui *ui, Column *column, Hotspot hotspot, bool *has_focus) {
    float line = ui->fonts.line;
    float height = column->is_tight ? TIGHT_PITCH - 0.08f : CONTROL_HEIGHT;
    Column row = layout_row(column, (column->is_tight ? TIGHT_PITCH : CONTROL_PITCH) * line);
    *has_focus = !row.only_measures && draw_face(ui, &row, height, hotspot);
    Vec2 margin =
        vec2_along(whole(row.at), vec2(row.is_tight ? 0.4f : 0.8f, (height - 1) / 2), line);
    return layout_inset(row, margin.x - row.at.x, margin.y - row.at.y);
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
    Column row = draw_control(ui, column, (Hotspot){.click = click, .number = number}, &has_focus);
    widget_label(ui, row, COLOUR_TEXT, text);
    return has_focus;
}

void widget_setting(const Ui *ui, Column *column, const char *label, const char *value,
                    Hotspot hotspot) {
    float line = ui->fonts.line;
    bool has_focus;
    Column row = draw_control(ui, column, hotspot, &has_focus);
    if (!hotspot.turns || row.only_measures) {
        widget_pair(ui, row, label, COLOUR_FIRE, value);
        return;
    }
    Column dial = layout_cut_right(&row, 9 * line, 0);
    widget_label(ui, row, COLOUR_TEXT, label);
    widget_centred_label(ui, layout_inset(dial, line, 0), COLOUR_FIRE, value);
    for (int side = -1; side <= 1; side += 2) {
        Vec2 at = vec2_along(dial.at, vec2(4.5f + 4.1f * (float)side, 0.5f), line);
        canvas_arrow(ui->canvas, (Circle){at, 0.3f * line}, vec2((float)side, 0), vec2(-0.6f, 0.9f),
                     has_focus ? COLOUR_TEXT : COLOUR_FAINT);
    }
    hotspot.low = vec2_along(dial.at, vec2(-1, -0.5f), line);
    hotspot.high = vec2_along(dial.at, vec2(3, 1.5f), line);
    hotspot.number = -1;
    hotspots_add(ui->hotspots, hotspot);
}

void widget_switch(const Ui *ui, Column *column, const char *key, bool is_on, Hotspot hotspot) {
    widget_setting(ui, column, ui_words(ui, key),
                   ui_words(ui, is_on ? "settings.on" : "settings.off"), hotspot);
}

void widget_field(const Ui *ui, Column *column, TextField field) {
    bool has_focus;
    Hotspot hotspot = {.click = field.submit,
                       .text = field.text,
                       .capacity = field.capacity,
                       .is_secret = field.is_secret};
    Column row = draw_control(ui, column, hotspot, &has_focus);
    float width = float_max(4.6f * ui->fonts.line,
                            font_width(ui->fonts.body, field.label) + 0.6f * ui->fonts.line);
    widget_label(ui, layout_cut_left(&row, width, 0), COLOUR_FAINT, field.label);
    widget_label(ui, row, COLOUR_WALL, field.text[0] ? "" : field.hint);
    if (!row.only_measures) {
        widget_typed_text(ui, row.at, row.width, &hotspot, has_focus);
    }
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
