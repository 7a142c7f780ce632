// What a script shows, as a tree of widgets: a player's panel, and the gauges over the game. A tree
// is one list, in which each widget is followed by all that it holds. The enums' numbers are part
// of the protocol.
#pragma once

#include "common/base/error.h"
#include "common/base/tick.h"
#include "common/base/vec2.h"

enum {
    MAX_WIDGETS = 512, // in one panel
    MAX_WIDGET_DEPTH = 12,
    MAX_PANEL_TEXT_BYTES = 32 << 10,
    MAX_PANEL_FIELDS = 8,
    MAX_GAUGES = 32, // on one map
    MAX_LABELS = 64, // likewise
    MAX_ID_BYTES = 64,
    MAX_TYPED_BYTES = 64,
    MAX_PICTURE_BYTES = 48,
    MAX_WIDGET_VALUE = 16000000, // either side of zero; a float holds every whole number up to here
};

#define CLOSE_ID "close" // pressing this closes a panel

// Where a widget may stand.
typedef enum Nest {
    NEST_NONE,
    NEST_PANEL,
    NEST_GAUGES,
    NEST_LABELS,
    NEST_BOX,
    NEST_TABS,
    NEST_MAP,
} Nest;

#define CONTROL_KEYS "id pressable disabled selected takes colour"

// X(constant, name, where it stands, what it holds, the keys that a script may give it).
// Add rows at the end.
#define WIDGET_KINDS(X)                                                                       \
    X(WIDGET_PANEL, "panel", NEST_PANEL, NEST_BOX, "title width colour required stays")       \
    X(WIDGET_COLUMN, "column", NEST_BOX, NEST_BOX, "width")                                   \
    X(WIDGET_ROW, "row", NEST_BOX, NEST_BOX, "width")                                         \
    X(WIDGET_CARD, "card", NEST_BOX, NEST_BOX, "width " CONTROL_KEYS)                         \
    X(WIDGET_LIST, "list", NEST_BOX, NEST_BOX, "width height")                                \
    X(WIDGET_TABS, "tabs", NEST_BOX, NEST_TABS, "width")                                      \
    X(WIDGET_TAB, "tab", NEST_TABS, NEST_BOX, "title")                                        \
    X(WIDGET_TEXT, "text", NEST_BOX, NEST_NONE, "text width colour large small centre right") \
    X(WIDGET_ICON, "icon", NEST_BOX, NEST_NONE, "picture width colour")                       \
    X(WIDGET_PORTRAIT, "portrait", NEST_BOX, NEST_NONE, "text picture width colour")          \
    X(WIDGET_BAR, "bar", NEST_BOX, NEST_NONE, "text value most width colour")                 \
    X(WIDGET_FIGURE, "figure", NEST_BOX, NEST_NONE, "text value width colour")                \
    X(WIDGET_BUTTON, "button", NEST_BOX, NEST_NONE, "text picture width " CONTROL_KEYS)       \
    X(WIDGET_FIELD, "field", NEST_BOX, NEST_NONE,                                             \
      "text value most digits width id pressable disabled")                                   \
    X(WIDGET_MAP, "map", NEST_BOX, NEST_MAP, "picture size at width")                         \
    X(WIDGET_PIN, "pin", NEST_MAP, NEST_NONE, "text at picture radius " CONTROL_KEYS)         \
    X(WIDGET_LINE, "line", NEST_MAP, NEST_NONE, "at to colour")                               \
    X(WIDGET_OBJECTIVE, "objective", NEST_GAUGES, NEST_NONE,                                  \
      "id text at radius progress goal optional done failed team")                            \
    X(WIDGET_CLOCK, "clock", NEST_GAUGES, NEST_NONE, "text seconds up stopped colour team")   \
    X(WIDGET_METER, "meter", NEST_GAUGES, NEST_NONE, "text value most colour team")           \
    X(WIDGET_COUNTER, "counter", NEST_GAUGES, NEST_NONE, "text value most colour team")       \
    X(WIDGET_MUSIC, "music", NEST_GAUGES, NEST_NONE, "")                                      \
    X(WIDGET_AMBIENCE, "ambience", NEST_GAUGES, NEST_NONE, "")                                \
    X(WIDGET_LABEL, "label", NEST_LABELS, NEST_NONE, "")

typedef enum WidgetKind {
#define X(constant, ...) constant,
    WIDGET_KINDS(X)
#undef X
    WIDGET_KIND_COUNT,
} WidgetKind;

typedef struct WidgetForm {
    const char *name;
    Nest stands_in, holds;
    const char *keys;
} WidgetForm;

const WidgetForm *widget_form(uint32_t kind);

typedef enum WidgetFlag {
    IS_PRESSABLE = 1 << 0,
    IS_DISABLED = 1 << 1,
    IS_SELECTED = 1 << 2,
    IS_REQUIRED = 1 << 3, // a panel that its player cannot close
    IS_STAYING = 1 << 4,  // one that is not closed by walking away
    IS_DIGITS = 1 << 5,
    IS_LARGE = 1 << 6,
    IS_SMALL = 1 << 7,
    IS_CENTRED = 1 << 8,
    IS_RIGHT = 1 << 9,
    IS_OPTIONAL = 1 << 10,
    IS_DONE = 1 << 11,
    IS_FAILED = 1 << 12,
    IS_COUNTING_UP = 1 << 13,
    IS_STOPPED = 1 << 14,
} WidgetFlag;

// By bit, as scripts and JSON spell them. NULL past the last.
const char *widget_flag_name(int bit);

typedef struct Widget {
    uint32_t kind, depth, flags;
    uint32_t colour; // see colour.h
    uint32_t team;   // of a gauge: one more than the team that it is for, or zero for all
    // Of a panel, it tells one opening from the next. Of a control, it is what a press repeats, to
    // say which offer it means. Of a clock, it is the tick at which that showed `value` ticks.
    uint32_t stamp;
    float value, most;
    Vec2 at;
    Vec2 size; // width and height in lines of text, or zero to fit; or `x` is a radius
    Vec2 to;   // a line's other end, or a map's far corner
    const char *id, *text, *picture;
    const char *detail; // a control's price, as a list of goods; what a field or a figure holds
} Widget;

// Owns its widgets and their texts, none of which is NULL. Zeroed is empty.
typedef struct Panel {
    Widget *widgets;
    int count;
} Panel;

// The trees that a player has.
typedef enum PanelSlot {
    SLOT_OF_PANEL,
    SLOT_OF_GAUGES,
    SLOT_OF_LABELS, // what the map's people are called: the `text` for each one's name, its `id`
    PANEL_SLOT_COUNT,
} PanelSlot;

typedef struct Press {
    char id[MAX_ID_BYTES + 1];
    char text[MAX_TYPED_BYTES + 1]; // for a field
    uint32_t stamp;                 // zero for whatever has that id now
} Press;

// Copies the widget over the one at `index`, or to the end if that is the count.
void panel_put(Panel *panel, int index, const Widget *widget);
void panel_remove(Panel *panel, int index);
void panel_truncate(Panel *panel, int count);
void panel_free(Panel *panel);

// Whether each widget is where it may be. One that passes is safe to lay out, whoever made it.
bool panel_check(const Panel *panel, PanelSlot slot, Error *error);

// The place after that widget and all that it holds: its next sibling's, if it has one.
int panel_skip(const Panel *panel, int index);

// The first of that id, or of that kind; or NULL.
const Widget *panel_find(const Panel *panel, const char *id);
const Widget *panel_find_kind(const Panel *panel, WidgetKind kind);

uint64_t widget_hash(const Widget *widget);

// What a clock shows in that tick.
float widget_clock_seconds(const Widget *clock, Tick now);

static inline bool widget_takes_presses(const Widget *widget) {
    return (widget->flags & (IS_PRESSABLE | IS_DISABLED)) == IS_PRESSABLE;
}

// Whether that is few enough letters for the field, and of the right sort.
bool widget_takes_text(const Widget *field, const char *text);

// Something that a script has players see or hear once. An EVENT_CUE has it as its `amount`.
typedef enum Cue {
    CUE_EXPLOSION,
    CUE_SMOKE,
    CUE_SPARKS,
    CUE_RING,
    CUE_FLASH,
    CUE_SHAKE,
    CUE_CAMERA,
    CUE_SOUND,
    CUE_COUNT,
} Cue;

extern const char *const CUE_NAMES[CUE_COUNT];
