// Reading a script's description of one widget.
#pragma once

#include "server/script/api/call.h"
#include "server/world/phrases.h"

// A widget, and room for its texts. It must stay where it is.
typedef struct WidgetDraft {
    Widget widget;
    Prose text, detail;
} WidgetDraft;

// `other_keys`, each with a space after it, are those that the caller reads for itself.
bool call_read_widget(const Call *call, const json_t *desc, WidgetKind kind, const char *other_keys,
                      WidgetDraft *draft);

// One line of at most `most` bytes.
bool call_read_name(const Call *call, const json_t *object, const char *key, size_t most,
                    const char **name);

// Shows it to the map, or to its team; or with `is_shown` false takes it away.
bool call_set_gauge(const Call *call, const Widget *gauge, bool is_shown);
