// The list of controls, and the corner that says how to get it.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/hud.h"
#include "client/ui/screens/menu.h"

// Either the keys of `count` actions from `first`, or words for what the hand does.
typedef struct HelpRow {
    const char *key, *control;
    Action first;
    int count;
} HelpRow;

// clang-format off
#define KEYS(name, first, count) {"action." name, NULL, ACTION_##first, count}
#define GESTURE(name, control) {"action." name, "control." control, ACTION_COUNT, 0}

static const HelpRow KEYBOARD[] = {
    GESTURE("order", "right_click"), GESTURE("face", "right_drag"), GESTURE("select", "left_drag"),
    GESTURE("offers", "click_or_hold"), GESTURE("route", "drag_soldier"), KEYS("quiet", QUIET, 1),
    KEYS("drive", FORWARD, 4), KEYS("use", USE, 1), KEYS("medkit", HEAL, 1),
    KEYS("attack_move", ATTACK_MOVE, 1), KEYS("hold", HOLD, 1), KEYS("stop", STOP, 1),
    KEYS("throw", THROW, 1), KEYS("breach", BREACH, 1), KEYS("give", GIVE, 1),
    KEYS("ability", ABILITY, 1),
    KEYS("code", CODE, 1), KEYS("go", GO, 1), KEYS("go_codes", GO_1, 4),
    KEYS("fire", FIRE, 2), KEYS("shapes", WEDGE, 3), KEYS("next", NEXT, 1),
    KEYS("groups", GROUP_1, 4), KEYS("queue", QUEUE, 1), KEYS("modify", MODIFY, 1),
    KEYS("pan", PAN_UP, 4), KEYS("follow", FOLLOW, 1), KEYS("zoom", ZOOM_IN, 2),
    KEYS("chat", CHAT, 2), KEYS("ping", PING, 1), KEYS("players", PLAYERS, 1),
    KEYS("network", NETWORK, 1), KEYS("plans", PLANS, 1), KEYS("mute", MUTE, 1),
    KEYS("fullscreen", FULLSCREEN, 1), KEYS("menu", MENU, 1), KEYS("pause", PAUSE, 1),
    KEYS("speed", SLOWER, 2), KEYS("seek", REWIND, 2), KEYS("map", MAP, 1),
};
static const HelpRow GAMEPAD[] = {
    GESTURE("drive", "left_stick"), GESTURE("aim", "right_stick"), GESTURE("order", "right_trigger"),
    GESTURE("attack_move", "left_trigger"), KEYS("use", USE, 1), KEYS("medkit", HEAL, 1),
    KEYS("hold", HOLD, 1), KEYS("stop", STOP, 1), KEYS("fire", TOGGLE_FIRE, 1),
    KEYS("shapes", NEXT_SHAPE, 1), KEYS("next", NEXT, 1), KEYS("ping", PING, 1),
    KEYS("tactics", TACTICS, 1), GESTURE("item", "dpad_sideways"),
    KEYS("zoom", ZOOM_IN, 2), KEYS("players", PLAYERS, 1), KEYS("more", MENU, 1),
    GESTURE("offers", "point_and_a"), GESTURE("face", "hold_trigger"), GESTURE("pan", "push_edge"),
};
static const HelpRow FINGERS[] = {
    GESTURE("order", "tap"), GESTURE("face", "hold_drag"), GESTURE("select", "tap_or_drag"),
    GESTURE("pan", "two_drag"), GESTURE("zoom", "pinch"), GESTURE("ping", "two_tap"),
    GESTURE("offers", "hold"), GESTURE("route", "drag_soldier"),
};
// clang-format on

static void draw_help_row(const Ui *ui, const HelpRow *row, Column cell) {
    char keys[256] = "";
    for (int i = 0; i < row->count; i++) {
        size_t used = strlen(keys);
        snprintf(keys + used, sizeof keys - used, "%s%s", i ? "  " : "",
                 ui_name_of_control(ui, row->first + (Action)i));
    }
    widget_label(ui, layout_span(cell, 0, 0.3f), COLOUR_FIRE,
                 row->control ? ui_words(ui, row->control) : keys);
    widget_label(ui, layout_span(cell, 0.32f, 0.98f), COLOUR_TEXT, ui_words(ui, row->key));
}

static void lay_out_help(const Ui *ui, Column *column) {
    const Pointer *hand = &ui->pointer;
    const HelpRow *rows = hand->is_gamepad ? GAMEPAD : hand->is_touch ? FINGERS : KEYBOARD;
    int count = rows == GAMEPAD   ? COUNT_OF(GAMEPAD)
                : rows == FINGERS ? COUNT_OF(FINGERS)
                                  : COUNT_OF(KEYBOARD);
    LayoutGrid grid = layout_grid(column, count, rows == KEYBOARD ? 2 : 1, 0, ROW * ui->fonts.line);
    for (int i = 0; i < count; i++) {
        draw_help_row(ui, &rows[i], layout_grid_cell(grid, i));
    }
}

void draw_help(const Ui *ui) {
    widget_sheet(ui, ui->pointer.is_gamepad || ui->pointer.is_touch ? 36 : 56,
                 ui_words(ui, "action.help"), lay_out_help);
}

void draw_corner(const Ui *ui) {
    float line = ui->fonts.line;
    ArtProgress art = art_progress(&ui->art);
    float share = (float)art.had / float_max(1, (float)art.total);
    Sentence hint =
        art.is_coming ? words_count(&ui->words, "hud.art", (int)(100 * share), 0)
                      : words_fill(&ui->words,
                                   ui->settings->bindings.is_latched[ACTION_QUEUE] ? "hud.queueing"
                                                                                   : "hud.help",
                                   ui_name_of_control(ui, ACTION_HELP), NULL);
    float width = font_width(ui->fonts.small, hint.text);
    Vec2 at = vec2_sub(ui->camera.size, vec2(width + 0.7f * line, (STRIP_HEIGHT + 1.8f) * line));
    font_draw_outlined(ui->fonts.small, ui->canvas, at, art.is_coming ? COLOUR_TEXT : COLOUR_FAINT,
                       hint.text);
    if (art.is_coming) {
        widget_bar(ui, (Column){{at.x, at.y + 0.9f * line}, .width = width}, 0.25f, share,
                   COLOUR_OWN);
    }
}
