// Drawing a script's panel, and declaring what in it answers the pointer.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/hud.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/hud/panel/layout.h"
#include "client/ui/hud/panel/panel.h"
#include "client/ui/hud/pictures.h"

#define PIN 0.75f // its radius, in lines

// Where a widget is being drawn.
typedef struct Pen {
    const Ui *ui;
    Box clip;
    float lift;      // by all the lists that it is in
    float *scrolled; // of the innermost that can be
    Box viewport;    // likewise
} Pen;

static Box box_of(const Pen *pen, int index) {
    Box box = pen->ui->panel->placed[index].box;
    return (Box){{box.low.x, box.low.y - pen->lift}, {box.high.x, box.high.y - pen->lift}};
}

static bool is_seen(const Pen *pen, Box box) {
    return box.high.y > pen->clip.low.y && box.low.y < pen->clip.high.y;
}

// What is scrolled out of sight is squeezed against the edge, in order. No click can land there,
// but the arrows still step through it.
static float squeezed(const Pen *pen, float y) {
    float inside = float_clamp(y, pen->clip.low.y + 0.25f, pen->clip.high.y - 0.25f);
    return inside + (y - inside) * 2e-4f / pen->ui->fonts.line;
}

// Returns whether it has the focus. One that has just been given that is scrolled to.
static bool add_control(const Pen *pen, Box box, const char *id, Hotspot spot) {
    const Ui *ui = pen->ui;
    PanelView *view = ui->panel;
    bool has_hands = !ui->panel_is_covered;
    if (has_hands && view->seeks_focus && id[0] && strcmp(id, view->focus_id) == 0) {
        view->last_focus = ui->hotspots->focus = ui->hotspots->focusable_count;
    }
    spot.low = vec2(box.low.x, squeezed(pen, box.low.y));
    spot.high = vec2(box.high.x, squeezed(pen, box.high.y));
    spot.takes_focus = has_hands;
    if (!hotspots_add(ui->hotspots, spot)) {
        return false;
    }
    if (!view->seeks_focus) {
        TEXT_COPY(view->focus_id, id);
    }
    if (view->last_focus != ui->hotspots->focus &&
        !box_within((Box){spot.low, spot.high}, ui->pointer.at, 0)) {
        float below = float_max(0, box.high.y - pen->viewport.high.y);
        *pen->scrolled += float_min(below, box.low.y - pen->viewport.low.y);
    }
    view->last_focus = ui->hotspots->focus;
    return true;
}

static bool add_pressable(const Pen *pen, int index, Box box) {
    const Widget *widget = &ui_panel(pen->ui)->widgets[index];
    return widget->flags & IS_PRESSABLE &&
           add_control(pen, box, widget->id, (Hotspot){.click = panel_press, .number = index});
}

// One line of text, in the middle of the box's height.
static Column line_in(const Ui *ui, Box box, float margin) {
    return layout_inset((Column){box.low, .width = box.high.x - box.low.x}, margin,
                        roundf((box.high.y - box.low.y - ui->fonts.line) / 2));
}

static void draw_line_icon(const Ui *ui, Column *row, const char *name, SDL_Color colour) {
    float side = PANEL_ICON * ui->fonts.line;
    Vec2 low = layout_inset(layout_cut_left(row, side, 0.5f * PANEL_GAP * ui->fonts.line), 0,
                            (ui->fonts.line - side) / 2)
                   .at;
    draw_icon(ui, name, (Box){low, vec2_add(low, vec2(side, side))}, colour);
}

// The plate of a button or a card, with its price. Returns the room that is left.
static Column draw_offer(const Ui *ui, const Widget *widget, Box box, bool has_focus) {
    bool is_live = widget_takes_presses(widget);
    SDL_Color face = !is_live ? COLOUR_CARD : has_focus ? COLOUR_BUTTON_LIT : COLOUR_BUTTON;
    SDL_Color accent = colour_or(widget->colour, COLOUR_FIRE);
    bool is_marked = widget->flags & IS_SELECTED || widget->colour;
    face = is_marked ? blended(face, accent, 0.12f) : face;
    widget_edged_plate(ui, box,
                       has_focus                       ? COLOUR_OWN
                       : widget->flags & IS_SELECTED   ? accent
                       : widget->kind == WIDGET_BUTTON ? COLOUR_WALL_DARK
                                                       : face,
                       face);
    Column row = line_in(ui, box, 1.5f * PANEL_GAP * ui->fonts.line);
    Price price = panel_price_of(ui, widget);
    if (price.first_item[0]) {
        Column end = layout_cut_right(
            &row, float_min(price.width - 0.4f * PANEL_GAP * ui->fonts.line, row.width), 0);
        draw_line_icon(ui, &end, price.first_item, COLOUR_WHITE);
        widget_label(ui, end,
                     is_live                       ? COLOUR_FIRE
                     : widget->flags & IS_SELECTED ? COLOUR_FAINT
                                                   : darkened(COLOUR_ENEMY, 0.85f),
                     price.words.text);
    }
    return row;
}

static void draw_button(const Ui *ui, const Widget *widget, Box box, bool has_focus) {
    Column row = draw_offer(ui, widget, box, has_focus);
    SDL_Color colour = widget_takes_presses(widget) ? COLOUR_TEXT : darkened(COLOUR_FAINT, 0.75f);
    if (widget->picture[0]) {
        draw_line_icon(ui, &row, widget->picture, colour);
    }
    (widget->picture[0] || widget->detail[0] ? widget_label : widget_centred_label)(ui, row, colour,
                                                                                    widget->text);
}

static void draw_field(const Pen *pen, int index, Box box) {
    const Ui *ui = pen->ui;
    const Widget *widget = &ui_panel(ui)->widgets[index];
    Typed *typed = &ui->panel->typed[ui->panel->placed[index].number];
    Hotspot spot = {
        .click = panel_enter_field, .text = typed->text, .capacity = sizeof typed->text};
    bool has_focus = widget_takes_presses(widget) && add_control(pen, box, widget->id, spot);
    if (is_seen(pen, box)) {
        Column row = line_in(ui, box, 1.5f * PANEL_GAP * ui->fonts.line);
        float width = float_min(font_width(ui->fonts.body, widget->text), 0.6f * row.width);
        widget_face(ui, box, true, has_focus);
        widget_label(ui, layout_cut_left(&row, width, width > 0 ? 0.6f * ui->fonts.line : 0),
                     COLOUR_FAINT, widget->text);
        widget_typed_text(ui, row.at, row.width, &spot, has_focus);
    }
}

static void draw_text(const Ui *ui, const Widget *widget, Column cell) {
    Font *font = panel_font_of(ui, widget);
    float share = widget->flags & IS_RIGHT ? 1 : widget->flags & IS_CENTRED ? 0.5f : 0;
    float spare = share > 0 ? float_max(0, cell.width - font_width(font, widget->text)) : 0;
    font_draw_wrapped(
        font, ui->canvas, vec2(cell.at.x + share * spare, cell.at.y), cell.width,
        colour_or(widget->colour, widget->flags & IS_SMALL ? COLOUR_FAINT : COLOUR_TEXT),
        widget->text);
}

static void draw_bar(const Ui *ui, const Widget *widget, Column cell) {
    if (widget->text[0]) {
        font_draw_clipped(ui->fonts.small, ui->canvas, layout_row(&cell, ui->fonts.line).at,
                          cell.width, COLOUR_FAINT, widget->text);
    }
    widget_bar(ui, cell, 0.4f, widget->value / float_max(widget->most, 1e-6f),
               colour_or(widget->colour, COLOUR_OWN));
}

static void draw_leaf(const Ui *ui, const Widget *widget, Box box) {
    Column cell = {box.low, .width = box.high.x - box.low.x};
    Box square = {box.low, {box.low.x + box.high.y - box.low.y, box.high.y}};
    if (widget->kind == WIDGET_TEXT) {
        draw_text(ui, widget, cell);
    } else if (widget->kind == WIDGET_ICON) {
        draw_icon(ui, widget->picture, square, colour_or(widget->colour, COLOUR_WHITE));
    } else if (widget->kind == WIDGET_PORTRAIT) {
        draw_portrait(ui, widget->picture, widget->text, square,
                      colour_or(widget->colour, ui_player_colour(ui->watching.followed)));
    } else if (widget->kind == WIDGET_BAR) {
        draw_bar(ui, widget, cell);
    } else {
        bool fits = font_width(ui->fonts.heading, widget->detail) <= cell.width;
        widget_plate(ui, box, COLOUR_CARD);
        widget_centred_text(ui, layout_inset(cell, 0, 0.3f * ui->fonts.line),
                            fits ? ui->fonts.heading : ui->fonts.body,
                            colour_or(widget->colour, COLOUR_TEXT), widget->detail);
        widget_centred_text(ui, layout_inset(cell, 0, 1.95f * ui->fonts.line), ui->fonts.small,
                            COLOUR_FAINT, widget->text);
    }
}

static void draw_pin(const Pen *pen, int index, MinimapFrame frame) {
    const Ui *ui = pen->ui;
    const Widget *pin = &ui_panel(ui)->widgets[index];
    float radius = PIN * ui->fonts.line;
    Box within = {vec2_along(frame.at, vec2(1, 1), radius),
                  vec2_along(vec2_add(frame.at, frame.size), vec2(1, 1), -radius)};
    Vec2 at = box_nearest(within, minimap_to_pixels(frame, pin->at));
    Box box = box_round(at, at, radius);
    SDL_Color colour = pin->flags & IS_DISABLED ? COLOUR_WALL : colour_or(pin->colour, COLOUR_FIRE);
    bool has_focus = add_pressable(pen, index, box);
    if (pin->size.x > 0) {
        float area = float_min(pin->size.x * frame.pixels_per_unit, ui->camera.size.x);
        canvas_disc(ui->canvas, at, area, faded(colour, 0.16f));
        canvas_ring(ui->canvas, at, area, 1.5f, faded(colour, 0.7f));
    }
    if (has_focus || pin->flags & IS_SELECTED) {
        canvas_ring(ui->canvas, at, 1.3f * radius, 0.14f * ui->fonts.line,
                    has_focus ? COLOUR_OWN : COLOUR_WHITE);
    }
    canvas_disc(ui->canvas, at, (pin->picture[0] ? 1 : 0.7f) * radius, COLOUR_PANEL);
    if (pin->picture[0]) {
        canvas_ring(ui->canvas, at, radius, 0.1f * ui->fonts.line, colour);
        draw_icon(ui, pin->picture, box_round(at, at, 0.68f * radius), colour);
    } else {
        canvas_disc(ui->canvas, at, 0.5f * radius, colour);
    }
    float half = font_width(ui->fonts.small, pin->text) / 2;
    float below = at.y + 1.4f * radius + font_height(ui->fonts.small);
    Vec2 foot = {float_max(frame.at.x + half, float_min(at.x, frame.at.x + frame.size.x - half)),
                 below < frame.at.y + frame.size.y ? below : at.y - 1.4f * radius};
    widget_caption(ui, foot, COLOUR_TEXT, pin->text);
}

static void draw_chart(Pen pen, int index, Box box) {
    const Ui *ui = pen.ui;
    const Widget *widgets = ui_panel(ui)->widgets;
    MinimapFrame frame =
        minimap_fit(panel_extent_of(ui, &widgets[index]),
                    (Box){box.low, {box.high.x, float_max(box.high.y, box.low.y + 1)}});
    Box chart = {frame.at, vec2_add(frame.at, frame.size)};
    Box clip = box_clip(chart, pen.clip);
    canvas_clip(ui->canvas, &clip);
    canvas_box(ui->canvas, chart.low, chart.high, COLOUR_CARD);
    if (!art_draw_in_box(ui_art(ui),
                         art_look(&ui->art, LOOK_PICTURE, widgets[index].picture, ROLE_SPRITE),
                         chart) &&
        vec2_is_zero(widgets[index].to)) {
        draw_map_tiles(ui, frame);
    }
    int end = panel_skip(ui_panel(ui), index);
    for (const Widget *line = widgets + index + 1; line < widgets + end; line++) {
        if (line->kind == WIDGET_LINE) {
            canvas_line(ui->canvas, box_nearest(chart, minimap_to_pixels(frame, line->at)),
                        box_nearest(chart, minimap_to_pixels(frame, line->to)),
                        0.14f * ui->fonts.line, colour_or(line->colour, COLOUR_WALL));
        }
    }
    for (int i = index + 1; i < end; i++) {
        if (widgets[i].kind == WIDGET_PIN) {
            draw_pin(&pen, i, frame);
        }
    }
    canvas_clip(ui->canvas, &pen.clip);
}

static void draw_scrollbar(const Pen *pen, int index, Box box) {
    const Ui *ui = pen->ui;
    const Placed *list = &ui->panel->placed[index];
    float height = box.high.y - box.low.y;
    float thumb = float_max(ui->fonts.line, height * height / (height + list->hidden));
    float top = box.low.y + (height - thumb) * ui->panel->scrolled[list->number] / list->hidden;
    box.low.x = box.high.x - 0.6f * PANEL_SCROLLBAR * ui->fonts.line;
    bool has_focus = add_control(
        pen, box, "", (Hotspot){.click = panel_use_scrollbar, .number = index, .drags = true});
    canvas_box(ui->canvas, box.low, box.high, COLOUR_CARD);
    canvas_box(ui->canvas, vec2(box.low.x, top), vec2(box.high.x, top + thumb),
               has_focus ? COLOUR_OWN : COLOUR_WALL);
}

static void draw_widget(const Pen *pen, int index);

// NOLINTBEGIN(misc-no-recursion): to MAX_WIDGET_DEPTH
static void draw_held(const Pen *pen, int index) {
    const Panel *panel = ui_panel(pen->ui);
    for (int i = index + 1, end = panel_skip(panel, index); i < end; i = panel_skip(panel, i)) {
        draw_widget(pen, i);
    }
}

static void draw_list(const Pen *pen, int index, Box box) {
    PanelView *view = pen->ui->panel;
    const Placed *list = &view->placed[index];
    if (list->hidden <= 0) {
        draw_held(pen, index);
        return;
    }
    float *scrolled = &view->scrolled[list->number];
    *scrolled = roundf(float_clamp(*scrolled, 0, list->hidden));
    Pen inner = {pen->ui, box_clip(box, pen->clip), pen->lift + *scrolled, scrolled, box};
    view->hovered = view->hovered == 0 || box_within(inner.clip, pen->ui->pointer.at, 0)
                        ? list->number
                        : view->hovered;
    canvas_clip(pen->ui->canvas, &inner.clip);
    draw_held(&inner, index);
    canvas_clip(pen->ui->canvas, &pen->clip);
    draw_scrollbar(pen, index, box);
}

static void draw_tabs(const Pen *pen, int index) {
    const Ui *ui = pen->ui;
    const Panel *panel = ui_panel(ui);
    int chosen = panel_chosen_tab(ui, index);
    int end = panel_skip(panel, index);
    for (int i = index + 1; i < end; i = panel_skip(panel, i)) {
        Box box = box_of(pen, i);
        bool has_focus =
            add_control(pen, box, "", (Hotspot){.click = panel_choose_tab, .number = i});
        canvas_box(ui->canvas, box.low, box.high,
                   has_focus     ? COLOUR_BUTTON_LIT
                   : i == chosen ? COLOUR_BUTTON
                                 : COLOUR_CARD);
        canvas_box(ui->canvas, vec2(box.low.x, box.high.y - 0.14f * ui->fonts.line), box.high,
                   i == chosen ? COLOUR_FIRE : COLOUR_BUTTON);
        widget_centred_label(ui, line_in(ui, box, 0), i == chosen ? COLOUR_TEXT : COLOUR_FAINT,
                             panel->widgets[i].text);
    }
    if (chosen < end) {
        draw_held(pen, chosen);
    }
}

static void draw_widget(const Pen *pen, int index) {
    const Widget *widget = &ui_panel(pen->ui)->widgets[index];
    Box box = box_of(pen, index);
    bool is_offer = widget->kind == WIDGET_BUTTON || widget->kind == WIDGET_CARD;
    bool has_focus = is_offer && add_pressable(pen, index, box);
    if (widget->kind == WIDGET_CARD && is_seen(pen, box)) {
        draw_offer(pen->ui, widget, box, has_focus);
    }
    if (widget->kind == WIDGET_LIST) {
        draw_list(pen, index, box);
    } else if (widget->kind == WIDGET_TABS) {
        draw_tabs(pen, index);
    } else if (widget->kind == WIDGET_MAP) {
        draw_chart(*pen, index, box);
    } else if (widget->kind == WIDGET_FIELD) {
        draw_field(pen, index, box);
    } else if (widget_form(widget->kind)->holds == NEST_BOX) {
        draw_held(pen, index);
    } else if (widget->kind == WIDGET_BUTTON && is_seen(pen, box)) {
        draw_button(pen->ui, widget, box, has_focus);
    } else if (is_seen(pen, box)) {
        draw_leaf(pen->ui, widget, box);
    }
}
// NOLINTEND(misc-no-recursion)

static void draw_head(const Pen *pen, const Widget *root, Column head) {
    const Ui *ui = pen->ui;
    float side = 1.6f * ui->fonts.line;
    if (!(root->flags & IS_REQUIRED)) {
        Vec2 low = layout_cut_right(&head, side, side / 2).at;
        Box box = {low, vec2_add(low, vec2(side, side))};
        widget_face(ui, box, false,
                    add_control(pen, box, CLOSE_ID, (Hotspot){.click = panel_close}));
        ui_stamp(ui, STAMP_CROSS, (Circle){box_centre(box), 0.28f * side}, vec2(1, 0), COLOUR_TEXT);
    }
    Font *font = font_width(ui->fonts.heading, root->text) <= head.width ? ui->fonts.heading
                                                                         : ui->fonts.body;
    font_draw_clipped(font, ui->canvas, head.at, head.width, colour_or(root->colour, COLOUR_TEXT),
                      root->text);
}

void draw_panel(const Ui *ui) {
    if (!ui_shows_panel(ui) || ui->panel->version != ui->session.status.panel_version) {
        return;
    }
    panel_lay_out(ui);
    Box body = ui->panel->placed[0].box;
    Box window = {{0, 0}, ui->camera.size};
    Column head = {{body.low.x, ui->camera.size.y - body.high.y},
                   .width = body.high.x - body.low.x};
    Pen pen = {ui, window, 0, &(float){0}, window};
    canvas_box(ui->canvas, window.low, window.high, faded(COLOUR_VOID, 0.55f));
    hotspots_take_focus_from_here(ui->hotspots);
    hotspots_add(ui->hotspots, (Hotspot){.high = window.high});
    widget_card(ui, head.at, vec2_sub(body.high, head.at));
    ui->panel->hovered = 0;
    draw_list(&pen, 0, body);
    canvas_clip(ui->canvas, NULL);
    draw_head(&pen, ui_panel(ui)->widgets, head);
    ui->panel->seeks_focus &= ui->panel_is_covered;
}
