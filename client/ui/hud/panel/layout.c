#include "client/ui/hud/panel/layout.h"

#include "client/ui/hud/minimap.h"

// In lines.
#define USUAL_WIDTH 36.0f
#define LEAST_WIDTH 12.0f
#define HEAD 2.3f
#define SHORTEST_LIST 6.0f
#define LEAST_SHARE 4.0f // of a row, for a widget that has no width
#define PORTRAIT 3.0f
#define LONE_ICON 1.8f
#define FIGURE 3.2f
#define BAR 0.45f

typedef struct Layout {
    const Ui *ui;
    const Panel *panel;
    Placed *placed;
    float line;
    float list_limit, tallest_list; // of those that have no height of their own
} Layout;

Font *panel_font_of(const Ui *ui, const Widget *text) {
    return text->flags & IS_LARGE   ? ui->fonts.heading
           : text->flags & IS_SMALL ? ui->fonts.small
                                    : ui->fonts.body;
}

int panel_chosen_tab(const Ui *ui, int tabs) {
    const Panel *panel = ui_panel(ui);
    int end = panel_skip(panel, tabs);
    int tab = tabs + 1;
    for (int left = ui->panel->tabs[ui->panel->placed[tabs].number];
         left > 0 && tab < end && panel_skip(panel, tab) < end; left--) {
        tab = panel_skip(panel, tab);
    }
    return tab;
}

Price panel_price_of(const Ui *ui, const Widget *control) {
    Goods goods = {0};
    Price price = {.width = 0};
    goods_add_list(&goods, control->detail, 1, &(Error){0});
    for (int i = 0; i < goods.count; i++) {
        const Stock *stock = &goods.stocks[i];
        bool is_plain = i == 0 && strcmp(stock->item, USUAL_MONEY) == 0;
        Sentence longer;
        snprintf(longer.text, sizeof longer.text, "%s%s%.255s%s%d", price.words.text, i ? ", " : "",
                 is_plain ? "" : ui_item_label(ui, stock->item), is_plain ? "" : " ×",
                 stock->count);
        TEXT_COPY(price.words.text, longer.text);
    }
    if (goods.count > 0) {
        TEXT_COPY(price.first_item, goods.stocks[0].item);
        price.width = font_width(ui->fonts.body, price.words.text) +
                      (PANEL_ICON + PANEL_GAP) * ui->fonts.line;
    }
    return price;
}

Box panel_extent_of(const Ui *ui, const Widget *map) {
    return map->to.x >= 1 && map->to.y >= 1
               ? (Box){{0, 0}, map->to}
               : minimap_storey(ui, vec2_is_zero(map->at) ? ui->camera.subject : map->at);
}

// Zero for one that takes a share of what is left.
static float own_width(const Layout *layout, const Widget *widget) {
    float lines = widget->size.x > 0                ? widget->size.x
                  : widget->kind == WIDGET_ICON     ? LONE_ICON
                  : widget->kind == WIDGET_PORTRAIT ? PORTRAIT
                                                    : 0;
    if (widget->kind != WIDGET_BUTTON) {
        return lines * layout->line;
    }
    float least =
        font_width(layout->ui->fonts.body, widget->text) +
        panel_price_of(layout->ui, widget).width +
        (4 * PANEL_GAP + (widget->picture[0] ? PANEL_ICON + PANEL_GAP : 0)) * layout->line;
    return float_max(least, lines * layout->line);
}

static float place(Layout *layout, int index, Vec2 at, float width);

static void lower(const Layout *layout, int index, float by) {
    for (int i = index, end = panel_skip(layout->panel, index); i < end; i++) {
        layout->placed[i].box.low.y += by;
        layout->placed[i].box.high.y += by;
    }
}

// NOLINTBEGIN(misc-no-recursion): to MAX_WIDGET_DEPTH
static float place_down(Layout *layout, int index, Vec2 at, float width) {
    float height = 0;
    for (int i = index + 1, end = panel_skip(layout->panel, index); i < end;
         i = panel_skip(layout->panel, i)) {
        height += i > index + 1 ? roundf(PANEL_GAP * layout->line) : 0;
        height += place(layout, i, vec2(at.x, at.y + height), width);
    }
    return height;
}

// Those that have a width shrink if they would leave too little for the rest.
static float place_across(Layout *layout, int index, Vec2 at, float width) {
    const Panel *panel = layout->panel;
    int end = panel_skip(panel, index);
    float gap = 1.5f * PANEL_GAP * layout->line;
    float room = width + gap;
    float fixed = 0;
    float sharers = 0;
    for (int i = index + 1; i < end; i = panel_skip(panel, i)) {
        float own = own_width(layout, &panel->widgets[i]);
        fixed += own;
        sharers += own > 0 ? 0.0f : 1.0f;
        room -= gap;
    }
    float kept = float_min(sharers * LEAST_SHARE * layout->line, room / 2);
    float scale = float_clamp((room - kept) / float_max(fixed, 1), 0, 1);
    float height = 0;
    for (int i = index + 1; i < end; i = panel_skip(panel, i)) {
        float own = own_width(layout, &panel->widgets[i]);
        own = own > 0 ? own * scale : (room - fixed * scale) / sharers;
        height = float_max(height, place(layout, i, at, own));
        at.x += own + gap;
    }
    for (int i = index + 1; i < end; i = panel_skip(panel, i)) {
        bool is_centred = panel->widgets[index].kind == WIDGET_CARD ||
                          widget_form(panel->widgets[i].kind)->holds == NEST_NONE;
        lower(layout, i,
              is_centred ? roundf((at.y + height - layout->placed[i].box.high.y) / 2) : 0);
    }
    return height;
}

// It always leaves room for its bar, so that it need not be laid out twice.
static float place_list(Layout *layout, int index, Vec2 at, float width) {
    float asked = layout->panel->widgets[index].size.y * layout->line;
    float whole = place_down(layout, index, at, width - PANEL_SCROLLBAR * layout->line);
    float height = asked > 0 ? asked : float_min(whole, layout->list_limit);
    layout->tallest_list = float_max(layout->tallest_list, asked > 0 ? 0 : whole);
    layout->placed[index].hidden = float_max(0, whole - height);
    return height;
}

// It is as tall as its tallest, so that nothing jumps when another is chosen.
static float place_tabs(Layout *layout, int index, Vec2 at, float width) {
    const Panel *panel = layout->panel;
    int end = panel_skip(panel, index);
    float head = roundf((PANEL_CONTROL + PANEL_GAP) * layout->line);
    float count = 0;
    float height = 0;
    for (int i = index + 1; i < end; i = panel_skip(panel, i)) {
        count++;
    }
    float gap = 0.2f * layout->line;
    Vec2 low = at;
    for (int i = index + 1; i < end; i = panel_skip(panel, i)) {
        float pitch = (width + gap) / count;
        height = float_max(height, place_down(layout, i, vec2(at.x, at.y + head), width));
        layout->placed[i].box =
            (Box){low, {low.x + pitch - gap, low.y + PANEL_CONTROL * layout->line}};
        low.x += pitch;
    }
    return head + height;
}

static float place_card(Layout *layout, int index, Vec2 at, float width) {
    float padding = roundf(PANEL_PADDING * layout->line);
    float inner =
        width - 3 * padding - panel_price_of(layout->ui, &layout->panel->widgets[index]).width;
    return 2 * padding +
           float_max(
               layout->line,
               place_across(layout, index, vec2_add(at, vec2(1.5f * padding, padding)), inner));
}

static float height_of_leaf(const Layout *layout, const Widget *widget, float width) {
    const Ui *ui = layout->ui;
    if (widget->kind == WIDGET_TEXT) {
        return widget->text[0] ? font_draw_wrapped(panel_font_of(ui, widget), NULL, vec2(0, 0),
                                                   width, COLOUR_TEXT, widget->text)
                               : 0;
    }
    if (widget->kind == WIDGET_MAP) {
        Box extent = panel_extent_of(ui, widget);
        return float_min(width * (extent.high.y - extent.low.y) / (extent.high.x - extent.low.x),
                         0.6f * ui->camera.size.y);
    }
    return widget->kind == WIDGET_ICON || widget->kind == WIDGET_PORTRAIT
               ? float_min(width, own_width(layout, widget))
           : widget->kind == WIDGET_BAR    ? (BAR + (widget->text[0] ? 1.0f : 0)) * layout->line
           : widget->kind == WIDGET_FIGURE ? FIGURE * layout->line
                                           : PANEL_CONTROL * layout->line;
}

static float place(Layout *layout, int index, Vec2 at, float width) {
    static float (*const HOLDERS[WIDGET_KIND_COUNT])(Layout *, int, Vec2,
                                                     float) = {[WIDGET_COLUMN] = place_down,
                                                               [WIDGET_ROW] = place_across,
                                                               [WIDGET_CARD] = place_card,
                                                               [WIDGET_LIST] = place_list,
                                                               [WIDGET_TABS] = place_tabs};
    const Widget *widget = &layout->panel->widgets[index];
    at.x = roundf(at.x);
    width = ceilf(float_max(width, 1));
    float height = roundf(HOLDERS[widget->kind] ? HOLDERS[widget->kind](layout, index, at, width)
                                                : height_of_leaf(layout, widget, width));
    layout->placed[index].box = (Box){at, {at.x + width, at.y + height}};
    return height;
}
// NOLINTEND(misc-no-recursion)

// If it is too tall, its lists give way first, and then it scrolls as a whole. Its own box is that
// of what it holds, under its heading.
void panel_lay_out(const Ui *ui) {
    PanelView *view = ui->panel;
    const Widget *root = ui_panel(ui)->widgets;
    Vec2 window = ui->camera.size;
    float line = ui->fonts.line;
    if (vec2_within(view->window, window, 0) && view->line == line) {
        return;
    }
    view->window = window;
    view->line = line;
    Layout layout = {ui, ui_panel(ui), view->placed, line, .list_limit = INFINITY};
    float width = roundf(
        float_min(float_max(root->size.x > 0 ? root->size.x : USUAL_WIDTH, LEAST_WIDTH) * line,
                  window.x - 3 * line));
    float head = root->text[0] || !(root->flags & IS_REQUIRED) ? roundf(HEAD * line) : 0;
    float most = floorf(window.y - head - 3 * line);
    Vec2 at = {roundf((window.x - width) / 2), 0};
    float whole = place_down(&layout, 0, at, width);
    if (whole > most) {
        layout.list_limit = float_max(SHORTEST_LIST * line, layout.tallest_list - (whole - most));
        whole = place_down(&layout, 0, at, width);
    }
    whole = whole > most ? place_down(&layout, 0, at, width - PANEL_SCROLLBAR * line) : whole;
    view->placed[0].box = (Box){at, {at.x + width, float_min(whole, most)}};
    view->placed[0].hidden = float_max(0, whole - most);
    lower(&layout, 0, roundf((window.y + head - view->placed[0].box.high.y) / 2));
}
