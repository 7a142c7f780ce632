#include "server/script/api/widgets.h"

#include "protocol/codec/json_read.h"
#include "protocol/types/colour.h"
#include "server/world/panels.h"

#include <string.h>

#define MOST_LINES 100 // of a widget's width or height

bool call_read_name(const Call *call, const json_t *object, const char *key, size_t most,
                    const char **name) {
    return json_read_text(object, key, name, call->error) &&
           ((strlen(*name) <= most && text_is_plain(*name, strlen(*name))) ||
            FAIL(call->error, "\"%s\" must be one line of up to %zu bytes", key, most));
}

static bool read_float(const Call *call, const json_t *desc, const char *key, Vec2 range,
                       float *value) {
    double number = *value;
    bool ok = json_read_number(desc, key, range.x, range.y, &number, call->error);
    *value = (float)number;
    return ok;
}

// A team's name stands for its colour.
static bool read_colour(const Call *call, const json_t *desc, uint32_t *colour) {
    const Atlas *atlas = call->world->desc.atlas;
    const char *name = NULL;
    if (!json_read_text(desc, "colour", &name, call->error)) {
        return false;
    }
    int team = name ? atlas_find_team(atlas, name) : NO_TEAM;
    *colour = team == NO_TEAM ? 0 : atlas->teams[team].colour;
    return !name || team != NO_TEAM || colour_read(name, colour, call->error);
}

static bool read_flags(const Call *call, const json_t *desc, uint32_t *flags) {
    bool ok = true;
    for (int bit = 0; ok && widget_flag_name(bit); bit++) {
        bool is_set = false;
        ok = json_read_bool(desc, widget_flag_name(bit), &is_set, call->error);
        *flags |= (uint32_t)is_set << bit;
    }
    return ok;
}

// A point on a map of the script's own need not be on the real one.
static bool read_point(const Call *call, const json_t *desc, const char *key, Widget *widget,
                       Vec2 *point) {
    return widget->kind == WIDGET_OBJECTIVE || json_is_string(json_object_get(desc, key))
               ? call_read_place(call, desc, key, point)
               : json_read_point(desc, key, point, call->error);
}

static bool read_shape(const Call *call, const json_t *desc, Widget *widget) {
    bool is_on_a_map = widget_form(widget->kind)->stands_in == NEST_MAP;
    return (!is_on_a_map || json_require(desc, "at", call->error)) &&
           (widget->kind != WIDGET_LINE || json_require(desc, "to", call->error)) &&
           read_float(call, desc, "width", vec2(0, MOST_LINES), &widget->size.x) &&
           read_float(call, desc, "height", vec2(0, MOST_LINES), &widget->size.y) &&
           read_float(call, desc, "radius", vec2(0, MAX_COORDINATE), &widget->size.x) &&
           read_point(call, desc, "at", widget, &widget->at) &&
           read_point(call, desc, "to", widget, &widget->to) &&
           json_read_point(desc, "size", &widget->to, call->error) &&
           (!json_object_get(desc, "size") || (widget->to.x >= 1 && widget->to.y >= 1) ||
            FAIL(call->error, "\"size\" must be at least 1 each way"));
}

static bool read_values(const Call *call, const json_t *desc, WidgetDraft *draft) {
    Widget *widget = &draft->widget;
    const Vec2 positive = {0, MAX_WIDGET_VALUE};
    float seconds = 0;
    widget->most = widget->kind == WIDGET_BAR || widget->kind == WIDGET_METER ? 1.0f : 0.0f;
    bool ok = read_float(call, desc, "most", positive, &widget->most) &&
              read_float(call, desc, "goal", positive, &widget->most) &&
              read_float(call, desc, "progress", positive, &widget->value) &&
              read_float(call, desc, "seconds", vec2(0, 86400), &seconds);
    widget->value += roundf(seconds * TICKS_PER_SECOND);
    if (widget->kind == WIDGET_FIELD) {
        return ok && call_read_phrase(call, desc, "value", MAX_TYPED_BYTES, &draft->detail) &&
               (text_is_plain(draft->detail.text, strlen(draft->detail.text)) ||
                FAIL(call->error, "\"value\" must be one plain line"));
    }
    return ok && (widget->kind == WIDGET_FIGURE
                      ? call_read_phrase(call, desc, "value", MAX_PRICE_BYTES, &draft->detail)
                      : read_float(call, desc, "value", vec2(-MAX_WIDGET_VALUE, MAX_WIDGET_VALUE),
                                   &widget->value));
}

bool call_read_widget(const Call *call, const json_t *desc, WidgetKind kind, const char *other_keys,
                      WidgetDraft *draft) {
    Widget *widget = &draft->widget;
    char keys[160];
    int team = NO_TEAM;
    snprintf(keys, sizeof keys, "%s%s", other_keys, widget_form(kind)->keys);
    draft->text.text[0] = draft->detail.text[0] = '\0';
    *widget = (Widget){kind, .id = "", .text = draft->text.text, .picture = "",
                       .detail = draft->detail.text};
    bool ok = json_check_keys(desc, keys, call->error) &&
              call_read_phrase(call, desc, "text", MAX_PROSE_BYTES, &draft->text) &&
              call_read_phrase(call, desc, "title", MAX_LABEL_BYTES, &draft->text) &&
              call_read_name(call, desc, "id", MAX_ID_BYTES, &widget->id) &&
              call_read_name(call, desc, "picture", MAX_PICTURE_BYTES, &widget->picture) &&
              call_read_team(call, desc, "team", &team) &&
              read_colour(call, desc, &widget->colour) && read_flags(call, desc, &widget->flags) &&
              read_shape(call, desc, widget) && read_values(call, desc, draft);
    widget->team = (uint32_t)(team + 1);
    return ok;
}

bool call_set_gauge(const Call *call, const Widget *gauge, bool is_shown) {
    return panels_set_gauge(script_board(call->script), gauge, is_shown) ||
           FAIL(call->error, "the map has its limit of %d objectives and gauges", MAX_GAUGES);
}
