// Panels and gauges as JSON. Each function adds members to a view.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/panel.h"

// "panel": a tree, or null.
void out_panel(Buffer *out, const Panel *panel);

// "objectives" and "gauges".
void out_gauges(Buffer *out, const Panel *gauges, Tick now);

// Adds nothing unless the whole of the text is a number.
void out_if_number(Buffer *out, const char *key, const char *text);
