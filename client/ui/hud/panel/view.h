// What the window keeps of a script's panel: where each widget is, and what the player has
// scrolled, chosen and typed.
#pragma once

#include "client/ui/ui.h"

// In lines.
#define PANEL_GAP 0.4f
#define PANEL_CONTROL 2.0f // the height of a button, a field or a tab
#define PANEL_PADDING 0.45f
#define PANEL_ICON 1.3f
#define PANEL_SCROLLBAR 0.8f // with its gap

typedef struct Placed {
    Box box;      // in pixels, with nothing scrolled; for a tab, that of its heading
    float hidden; // of a list, or the panel itself: how much of its height does not fit
    int number;   // among those of its kind, which holds while others come and go
} Placed;

typedef struct Typed {
    char text[MAX_TYPED_BYTES + 1];
    char sent[MAX_TYPED_BYTES + 1], given[MAX_TYPED_BYTES + 1]; // to the server, and by it
    char id[MAX_ID_BYTES + 1];
} Typed;

// Zeroed is ready.
typedef struct PanelView {
    uint32_t opening, version; // of the panel that this is about
    Vec2 window;               // that it was laid out for, with this line; zero to do so again
    float line;
    Placed placed[MAX_WIDGETS];
    float scrolled[MAX_WIDGETS]; // by a list's number, of which the panel's own is 0
    int tabs[MAX_WIDGETS];       // likewise, the one that is chosen
    Typed typed[MAX_PANEL_FIELDS];
    Micros typed_at;
    int hovered; // the list that the wheel turns
    int last_focus;
    char focus_id[MAX_ID_BYTES + 1];
    bool seeks_focus; // the panel has changed, and the focus is to stay with that id
} PanelView;
