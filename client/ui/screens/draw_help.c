#include "client/ui/screens/draw_help.h"

#include "client/ui/hud/widgets.h"

#include <string.h>

enum {
    HELP_ROWS = 19 // in a column
};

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
    KEYS("drive", FORWARD, 4), KEYS("use", USE, 1), KEYS("medkit", HEAL, 1),
    KEYS("attack_move", ATTACK_MOVE, 1), KEYS("hold", HOLD, 1), KEYS("stop", STOP, 1),
    KEYS("throw", THROW, 1), KEYS("breach", BREACH, 1), KEYS("give", GIVE, 1),
    KEYS("code", CODE, 1), KEYS("go", GO, 1), KEYS("go_codes", GO_1, 4),
    KEYS("fire", FIRE, 2), KEYS("shapes", WEDGE, 3), KEYS("next", NEXT, 1),
    KEYS("groups", GROUP_1, 4), KEYS("queue", QUEUE, 1), KEYS("modify", MODIFY, 1),
    KEYS("pan", PAN_UP, 4), KEYS("follow", FOLLOW, 1), KEYS("zoom", ZOOM_IN, 2),
    KEYS("chat", CHAT, 1), KEYS("ping", PING, 1), KEYS("players", PLAYERS, 1),
    KEYS("network", NETWORK, 1), KEYS("plans", PLANS, 1), KEYS("mute", MUTE, 1),
    KEYS("fullscreen", FULLSCREEN, 1), KEYS("menu", MENU, 1), KEYS("pause", PAUSE, 1),
    KEYS("speed", SLOWER, 2), KEYS("seek", REWIND, 2),
};
static const HelpRow GAMEPAD[] = {
    GESTURE("drive", "left_stick"), GESTURE("aim", "right_stick"), GESTURE("order", "right_trigger"),
    GESTURE("attack_move", "left_trigger"), KEYS("use", USE, 1), KEYS("medkit", HEAL, 1),
    KEYS("hold", HOLD, 1), KEYS("stop", STOP, 1), KEYS("fire", TOGGLE_FIRE, 1),
    KEYS("shapes", NEXT_SHAPE, 1), KEYS("next", NEXT, 1), KEYS("ping", PING, 1),
    KEYS("tactics", TACTICS, 1), GESTURE("item", "dpad_sideways"),
    KEYS("zoom", ZOOM_IN, 2), KEYS("players", PLAYERS, 1), KEYS("menu", MENU, 1),
};
// clang-format on

static void draw_help_row(Ui *ui, const HelpRow *row, Vec2 at, float width) {
    char keys[256] = "";
    for (int i = 0; i < row->count; i++) {
        size_t used = strlen(keys);
        const char *name = ui_name_of_control(ui, row->first + (Action)i);
        snprintf(keys + used, sizeof keys - used, "%s%s", i ? "  " : "",
                 words_in_group(&ui->words, "key", name));
    }
    font_draw_clipped(ui->fonts.body, &ui->canvas, at, 0.33f * width, COLOUR_FIRE,
                      row->control ? ui_words(ui, row->control) : keys);
    font_draw_clipped(ui->fonts.body, &ui->canvas, vec2(at.x + 0.35f * width, at.y), 0.64f * width,
                      COLOUR_TEXT, ui_words(ui, row->key));
}

void draw_help(Ui *ui) {
    int count = ui->gamepad.is_in_use ? COUNT_OF(GAMEPAD) : COUNT_OF(KEYBOARD);
    int columns = (count + HELP_ROWS - 1) / HELP_ROWS;
    int rows = (count + columns - 1) / columns;
    float width =
        float_min(30 * ui->fonts.line, (ui->camera.size.x - 2 * ui->fonts.line) / (float)columns);
    Vec2 at = widget_sheet(ui, (float)columns * width, rows, ui_words(ui, "action.help"));
    for (int i = 0; i < count; i++) {
        int column = i / rows;
        draw_help_row(
            ui, ui->gamepad.is_in_use ? &GAMEPAD[i] : &KEYBOARD[i],
            vec2(at.x + (float)column * width, at.y + (float)(i % rows) * ROW * ui->fonts.line),
            width);
    }
}
