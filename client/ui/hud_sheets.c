// The list of controls, and the list of players.
#include "client/ui/widgets.h"

#include <string.h>

enum {
    HELP_ROWS = 19, // in a column
    MAX_PLAYERS_SHOWN = 20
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
    KEYS("drive", FORWARD, 4), KEYS("use", USE, 1), KEYS("medkit", MEDKIT, 1),
    KEYS("attack_move", ATTACK_MOVE, 1), KEYS("hold", HOLD, 1), KEYS("stop", STOP, 1),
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
    GESTURE("attack_move", "left_trigger"), KEYS("use", USE, 1), KEYS("medkit", MEDKIT, 1),
    KEYS("hold", HOLD, 1), KEYS("stop", STOP, 1), KEYS("fire", TOGGLE_FIRE, 1),
    KEYS("shapes", NEXT_SHAPE, 1), KEYS("next", NEXT, 1), KEYS("ping", PING, 1),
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
    font_draw_clipped(ui->font, &ui->canvas, at, 0.33f * width, COLOUR_FIRE,
                      row->control ? ui_words(ui, row->control) : keys);
    font_draw_clipped(ui->font, &ui->canvas, vec2(at.x + 0.35f * width, at.y), 0.64f * width,
                      COLOUR_TEXT, ui_words(ui, row->key));
}

// Draws the panel and its title, and returns where the rows start.
static Vec2 open_sheet(Ui *ui, float width, int rows, const char *title) {
    Vec2 size = {width, ((float)rows * ROW + 1.7f) * ui->line};
    Vec2 at = vec2_scale(vec2_sub(ui->camera.size, size), 0.5f);
    widget_panel(ui, vec2_sub(at, vec2(ui->line / 2, ui->line / 2)),
                 vec2_add(size, vec2(ui->line, ui->line)));
    canvas_box(&ui->canvas, at, vec2_add(at, size), faded(COLOUR_PANEL, 0.7f));
    widget_text(ui, at, COLOUR_OWN, title);
    return vec2(at.x, at.y + 2 * ui->line);
}

void draw_help(Ui *ui) {
    int count = ui->uses_gamepad ? COUNT_OF(GAMEPAD) : COUNT_OF(KEYBOARD);
    int columns = (count + HELP_ROWS - 1) / HELP_ROWS;
    int rows = (count + columns - 1) / columns;
    float width = 30 * ui->line;
    Vec2 at = open_sheet(ui, (float)columns * width, rows, ui_words(ui, "action.help"));
    for (int i = 0; i < count; i++) {
        int column = i / rows;
        draw_help_row(ui, ui->uses_gamepad ? &GAMEPAD[i] : &KEYBOARD[i],
                      vec2(at.x + (float)column * width, at.y + (float)(i % rows) * ROW * ui->line),
                      width);
    }
}

void draw_players(Ui *ui) {
    static const char *const PRESENCES[] = {"", "", "hud.awaited", "hud.watching"};
    const Status *status = &ui->session.status;
    const PlayerNews *shown[MAX_PLAYERS_SHOWN];
    int total = 0;
    for (const PlayerNews *player = status->players;
         player && player < status->players + status->player_count; player++) {
        if (player->presence != PRESENCE_GONE && total++ < MAX_PLAYERS_SHOWN) {
            shown[total - 1] = player;
        }
    }
    char number[16];
    snprintf(number, sizeof number, "%d", total);
    float width = 34 * ui->line;
    int count = int_min(total, MAX_PLAYERS_SHOWN);
    Vec2 at = open_sheet(ui, width, count,
                         words_fill(&ui->words, "hud.players", number, ui->login.server).text);
    for (int i = 0; i < count; i++) {
        font_draw_clipped(ui->font, &ui->canvas, at, 0.45f * width,
                          shown[i]->squad == ui->session.welcome.squad ? COLOUR_OWN : COLOUR_FRIEND,
                          shown[i]->name);
        font_draw_clipped(ui->font, &ui->canvas, vec2(at.x + 0.47f * width, at.y), 0.25f * width,
                          COLOUR_TEXT, shown[i]->map);
        widget_text_ending_at(ui, vec2(at.x + width, at.y), COLOUR_FAINT,
                              ui_words(ui, shown[i]->presence <= PRESENCE_WATCHING
                                               ? PRESENCES[shown[i]->presence]
                                               : ""));
        at.y += ROW * ui->line;
    }
}
