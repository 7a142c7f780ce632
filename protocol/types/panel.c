#include "protocol/types/panel.h"

#include "common/base/hash.h"

#include <string.h>

const char *const CUE_NAMES[CUE_COUNT] = {"explosion", "smoke", "sparks", "ring",
                                          "flash",     "shake", "camera", "sound"};

const WidgetForm *widget_form(uint32_t kind) {
    static const WidgetForm FORMS[] = {
#define X(constant, ...) {__VA_ARGS__},
        WIDGET_KINDS(X)
#undef X
            {"unknown", NEST_NONE, NEST_NONE, ""}};
    return &FORMS[kind < WIDGET_KIND_COUNT ? kind : WIDGET_KIND_COUNT];
}

const char *widget_flag_name(int bit) {
    static const char *const NAMES[] = {"pressable", "disabled", "selected", "required", "stays",
                                        "digits",    "large",    "small",    "centre",   "right",
                                        "optional",  "done",     "failed",   "up",       "stopped"};
    return bit < COUNT_OF(NAMES) ? NAMES[bit] : NULL;
}

static void widget_free(const Widget *widget) {
    FREE_ALL((char *)widget->id, (char *)widget->text, (char *)widget->picture,
             (char *)widget->detail);
}

void panel_put(Panel *panel, int index, const Widget *widget) {
    Widget copy = *widget;
    const char **texts[] = {&copy.id, &copy.text, &copy.picture, &copy.detail};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = alloc_text(*texts[i] ? *texts[i] : "");
    }
    if (index == panel->count) {
        *APPEND(panel->widgets, panel->count) = copy;
    } else {
        widget_free(&panel->widgets[index]);
        panel->widgets[index] = copy;
    }
}

void panel_remove(Panel *panel, int index) {
    widget_free(&panel->widgets[index]);
    memmove(panel->widgets + index, panel->widgets + index + 1,
            (size_t)(--panel->count - index) * sizeof(Widget));
    panel->widgets[panel->count] = (Widget){0};
}

void panel_truncate(Panel *panel, int count) {
    while (panel->count > count) {
        panel_remove(panel, panel->count - 1);
    }
}

void panel_free(Panel *panel) {
    panel_truncate(panel, 0);
    free(panel->widgets);
    *panel = (Panel){0};
}

bool panel_check(const Panel *panel, PanelSlot slot, Error *error) {
    static const int MOST[PANEL_SLOT_COUNT] = {MAX_WIDGETS, MAX_GAUGES, MAX_LABELS};
    static const WidgetForm TOPS[PANEL_SLOT_COUNT] = {{"window", .holds = NEST_PANEL},
                                                      {"list of gauges", .holds = NEST_GAUGES},
                                                      {"list of labels", .holds = NEST_LABELS}};
    const WidgetForm *holders[MAX_WIDGET_DEPTH + 2] = {&TOPS[slot]};
    uint32_t deepest = 0; // that the next may be
    int fields = 0;
    if (panel->count > MOST[slot]) {
        return FAIL(error, "it has over the limit of %d widgets", MOST[slot]);
    }
    for (int i = 0; i < panel->count; i++) {
        const Widget *widget = &panel->widgets[i];
        const WidgetForm *form = widget_form(widget->kind);
        if (widget->depth > deepest || widget->depth > MAX_WIDGET_DEPTH) {
            return FAIL(error, "widgets nest over the limit of %d deep, or one has no holder",
                        MAX_WIDGET_DEPTH);
        }
        if (form->stands_in == NEST_NONE || form->stands_in != holders[widget->depth]->holds ||
            (widget->kind == WIDGET_PANEL && i > 0)) {
            return FAIL(error, "a %s cannot be in a %s", form->name, holders[widget->depth]->name);
        }
        fields += widget->kind == WIDGET_FIELD;
        deepest = widget->depth + 1;
        holders[deepest] = form;
    }
    return fields <= MAX_PANEL_FIELDS ||
           FAIL(error, "it has over the limit of %d fields", MAX_PANEL_FIELDS);
}

int panel_skip(const Panel *panel, int index) {
    int end = index + 1;
    while (end < panel->count && panel->widgets[end].depth > panel->widgets[index].depth) {
        end++;
    }
    return end;
}

const Widget *panel_find(const Panel *panel, const char *id) {
    for (int i = 0; id[0] && i < panel->count; i++) {
        if (strcmp(panel->widgets[i].id, id) == 0) {
            return &panel->widgets[i];
        }
    }
    return NULL;
}

const Widget *panel_find_kind(const Panel *panel, WidgetKind kind) {
    for (int i = 0; i < panel->count; i++) {
        if (panel->widgets[i].kind == kind) {
            return &panel->widgets[i];
        }
    }
    return NULL;
}

uint64_t widget_hash(const Widget *widget) {
    const uint32_t words[] = {widget->kind,   widget->depth, widget->flags,
                              widget->colour, widget->team,  widget->stamp};
    const char *const texts[] = {widget->id, widget->text, widget->picture, widget->detail};
    uint64_t hash = hash_float(hash_float(HASH_START, widget->value), widget->most);
    for (int i = 0; i < COUNT_OF(words); i++) {
        hash = hash_word(hash, words[i]);
    }
    for (int i = 0; i < COUNT_OF(texts); i++) {
        hash = hash_text(hash_int(hash, i), texts[i] ? texts[i] : "");
    }
    return hash_vec2(hash_vec2(hash_vec2(hash, widget->at), widget->size), widget->to);
}

float widget_clock_seconds(const Widget *clock, Tick now) {
    float passed =
        clock->flags & IS_STOPPED ? 0 : (float)int_max(0, ticks_between(clock->stamp, now));
    return float_max(0, clock->value + (clock->flags & IS_COUNTING_UP ? passed : -passed)) /
           TICKS_PER_SECOND;
}

bool widget_takes_text(const Widget *field, const char *text) {
    int letters = 0;
    bool has_only_digits = true;
    for (const char *at = text; *at; at++) {
        letters += (*at & 0xc0) != 0x80;
        has_only_digits &= *at >= '0' && *at <= '9';
    }
    return (field->most <= 0 || (float)letters <= field->most) &&
           (has_only_digits || !(field->flags & IS_DIGITS));
}
