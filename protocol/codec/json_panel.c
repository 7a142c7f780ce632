#include "protocol/codec/json_panel.h"

#include "protocol/codec/json_form.h"
#include "protocol/codec/json_out.h"
#include "protocol/types/colour.h"

#include <string.h>

void out_if_number(Buffer *out, const char *key, const char *text) {
    bool may_be = text[0] && !text[strspn(text, "-.0123456789")];
    json_t *number = may_be ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    if (number) {
        out_value(out, key, number);
    }
}

// A whole number has no point, so that a program can count with it.
static void out_number(Buffer *out, const char *key, float value) {
    if (value == floorf(value)) {
        out_int(out, key, (int64_t)value);
    } else {
        out_real(out, key, value);
    }
}

static void out_values(Buffer *out, const Widget *widget, Tick now) {
    Goods price = {0};
    if (widget->kind == WIDGET_CLOCK) {
        out_real(out, "seconds", roundf(100 * widget_clock_seconds(widget, now)) / 100);
    } else if (widget->kind == WIDGET_FIELD || widget->kind == WIDGET_FIGURE) {
        out_text(out, "value", widget->detail);
        out_if_number(out, "number", widget->detail);
    } else if (widget->kind == WIDGET_OBJECTIVE && widget->most > 0) {
        out_number(out, "progress", widget->value);
    } else if (widget->kind == WIDGET_BAR || widget->kind == WIDGET_METER ||
               widget->kind == WIDGET_COUNTER) {
        out_number(out, "value", widget->value);
    } else if (widget->detail[0] && goods_add_list(&price, widget->detail, 1, &(Error){0})) {
        out_value(out, "price", json_from_inventory(&(Inventory){price.stocks, price.count}));
    }
    if (widget->most > 0) {
        out_number(out, widget->kind == WIDGET_OBJECTIVE ? "goal" : "most", widget->most);
    }
}

static void out_widget(Buffer *out, const Widget *widget, Tick now) {
    bool is_sound = widget->kind == WIDGET_MUSIC || widget->kind == WIDGET_AMBIENCE;
    out_text(out, "type", widget_form(widget->kind)->name);
    out_text_if(out, "id", widget->id);
    out_text_if(out, "text", widget->text);
    out_text_if(out, is_sound ? "name" : "picture", widget->picture);
    out_values(out, widget, now);
    if (!vec2_is_zero(widget->at) || widget_form(widget->kind)->stands_in == NEST_MAP) {
        out_point(out, "at", widget->at);
    }
    if (!vec2_is_zero(widget->to)) {
        out_point(out, widget->kind == WIDGET_MAP ? "size" : "to", widget->to);
    }
    if ((widget->kind == WIDGET_PIN || widget->kind == WIDGET_OBJECTIVE) && widget->size.x > 0) {
        out_real(out, "radius", widget->size.x);
    }
    if (widget->colour) {
        char colour[8];
        snprintf(colour, sizeof colour, "#%06x", widget->colour % COLOUR_GIVEN);
        out_text(out, "colour", colour);
    }
    for (int bit = 0; widget_flag_name(bit); bit++) {
        if (widget->flags >> bit & 1) {
            out_bool(out, widget_flag_name(bit), true);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): to MAX_WIDGET_DEPTH
static void out_tree(Buffer *out, const char *key, const Panel *panel, int index) {
    out_open(out, key, '{');
    out_widget(out, &panel->widgets[index], 0);
    if (widget_form(panel->widgets[index].kind)->holds != NEST_NONE) {
        out_open(out, "children", '[');
        for (int child = index + 1, end = panel_skip(panel, index); child < end;
             child = panel_skip(panel, child)) {
            out_tree(out, NULL, panel, child);
        }
        out_close(out, ']');
    }
    out_close(out, '}');
}

void out_panel(Buffer *out, const Panel *panel) {
    if (panel->count > 0) {
        out_tree(out, "panel", panel, 0);
    } else {
        out_text(out, "panel", NULL);
    }
}

void out_gauges(Buffer *out, const Panel *gauges, Tick now) {
    for (int wants_objectives = 1; wants_objectives >= 0; wants_objectives--) {
        out_open(out, wants_objectives ? "objectives" : "gauges", '[');
        for (int i = 0; i < gauges->count; i++) {
            if ((gauges->widgets[i].kind == WIDGET_OBJECTIVE) == wants_objectives) {
                out_open(out, NULL, '{');
                out_widget(out, &gauges->widgets[i], now);
                out_close(out, '}');
            }
        }
        out_close(out, ']');
    }
}
