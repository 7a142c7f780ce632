// A card for each soldier of the squad, and a line for each friend's.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/hud.h"
#include "client/ui/hud/pictures.h"
#include "client/ui/play/selection.h"
#include "client/ui/world/soldiers.h"

// In lines. A narrow card leaves out what its soldier is doing, and then the name too.
#define WIDEST_CARD 9.4f
#define CARD_WITH_DOINGS 8.6f
#define CARD_WITH_NAME 4.6f
#define PORTRAIT 2.15f
#define PADDING 0.25f
#define FRIENDS_WIDTH 10.0f

enum {
    MOST_FRIENDS_SHOWN = 5
};

static bool holds_fire(const ViewEntity *soldier) {
    return soldier->holding >= HOLD_RANGE && soldier->holding <= HOLD_ORDERED && soldier->hp > 0 &&
           (soldier->state != STATE_MOVING || soldier->holding == HOLD_ORDERED);
}

// NULL if it has none that is worth a word.
static const char *key_of_stance(const ViewEntity *soldier) {
    uint8_t stance = soldier->stance;
    if (soldier->hp == 0) {
        return stance & STANCE_DEAD                                    ? "stance.dead"
               : stance & STANCE_CARRIED                               ? "stance.carried"
               : soldier->bleeding && soldier->state != STATE_REVIVING ? "stance.bleeding"
                                                                       : NULL;
    }
    return stance & STANCE_CARRYING           ? "stance.carrying"
           : stance & STANCE_PEEKING          ? "stance.peeking"
           : soldier->state == STATE_FIGHTING ? NULL
           : stance & STANCE_WATCHING         ? "stance.watching"
           : stance & STANCE_QUIET            ? "stance.quiet"
                                              : NULL;
}

// The most pressing thing that there is to say.
static Sentence describe(const Ui *ui, const ViewEntity *soldier) {
    uint8_t marks = soldier->hp > 0 ? soldier->marks : 0;
    const char *key = marks & MARK_STUNNED                    ? "mark.stunned"
                      : marks & MARK_RELOADING                ? "mark.reloading"
                      : marks & MARK_PINNED                   ? "mark.pinned"
                      : marks && view_entity_go_code(soldier) ? "mark.code"
                                                              : NULL;
    if (key) {
        return words_fill(&ui->words, key, code_name((uint32_t)view_entity_go_code(soldier)).text,
                          NULL);
    }
    if (key_of_stance(soldier)) {
        return words_count(&ui->words, key_of_stance(soldier), soldier->bleeding, 0);
    }
    Sentence sentence;
    TEXT_COPY(sentence.text,
              holds_fire(soldier)
                  ? words_in_group(&ui->words, "holding", hold_reason_name(soldier->holding))
                  : words_in_group(&ui->words, "state", soldier_state_name(soldier->state)));
    return sentence;
}

static void select_soldier(Ui *ui, int id) {
    if (!bindings_is_held(&ui->settings->bindings, ACTION_QUEUE)) {
        *ui->selection = (Selection){0};
    }
    selection_add(ui->selection, (EntityId)id);
}

static SDL_Color colour_of_health(float share) {
    return share > 0.5f ? COLOUR_FRIEND : share > 0.25f ? COLOUR_WARNING : COLOUR_ENEMY;
}

// Only a soldier's own player is told of its rounds.
static void draw_bars(const Ui *ui, const ViewEntity *soldier, Column cell) {
    const Unit *unit = ui_unit_of(ui, soldier);
    const Gear *weapon = ui_gear(ui, unit->weapon);
    float health = (float)soldier->hp / unit->hp;
    widget_bar(ui, layout_row(&cell, 0.68f * ui->fonts.line), 0.5f, health,
               colour_of_health(health));
    if (weapon->magazine > 0 && soldier->hp > 0 && !ui_only_watches(ui)) {
        float rounds = (float)soldier->rounds / weapon->magazine;
        widget_bar(ui, cell, 0.2f, rounds, rounds > 0.25f ? COLOUR_STEEL : COLOUR_WARNING);
    }
}

// Where the whole of a name would not fit, its rank is left off.
static void draw_name(const Ui *ui, const char *name, Column cell, SDL_Color colour) {
    name = font_width(ui->fonts.small, name) <= cell.width ? name : last_word(name);
    font_draw_clipped(ui->fonts.small, ui->canvas, cell.at, cell.width, colour, name);
}

// Its weapon is shown too, if the words leave room.
static void draw_doings(const Ui *ui, const ViewEntity *soldier, Column row) {
    bool is_hindered =
        holds_fire(soldier) || soldier->marks & (MARK_PINNED | MARK_STUNNED | MARK_RELOADING);
    Sentence doing = describe(ui, soldier);
    font_draw_clipped(ui->fonts.small, ui->canvas, row.at, row.width,
                      soldier->hp == 0 ? COLOUR_ENEMY
                      : is_hindered    ? COLOUR_WARNING
                                       : COLOUR_FAINT,
                      doing.text);
    Arms arms = arms_of(ui_gear(ui, ui_unit_of(ui, soldier)->weapon));
    float radius = 0.85f * ui->fonts.line;
    if (font_width(ui->fonts.small, doing.text) + arms.muzzle * radius < row.width) {
        Vec2 grip = {row.at.x + row.width - (arms.muzzle + 0.1f) * radius,
                     row.at.y + (arms.stamp == STAMP_BLADE ? 0.6f : 0.2f) * radius};
        Box plate = {{grip.x + 0.1f * radius, row.at.y},
                     {row.at.x + row.width, row.at.y + 0.9f * ui->fonts.line}};
        canvas_fade(ui->canvas, plate, faded(COLOUR_WALL, 0.9f), faded(COLOUR_WALL, 0.2f));
        ui_stamp(ui, arms.stamp, (Circle){grip, radius}, vec2(1, 0), COLOUR_WHITE);
    }
}

static void draw_card(const Ui *ui, const ViewEntity *soldier, int rank, Box box) {
    float line = ui->fonts.line;
    const Unit *unit = ui_unit_of(ui, soldier);
    const char *name = status_soldier_name(&ui->session.status, view_entity_id(soldier));
    bool is_lit = selection_has(ui->selection, view_entity_id(soldier)) && soldier->hp > 0;
    hotspots_add(ui->hotspots, (Hotspot){box.low, box.high, select_soldier,
                                         .number = (int)view_entity_id(soldier)});
    widget_glass(ui, box);
    if (is_lit && ui->selection->count > 0) {
        widget_plate(ui, box, faded(COLOUR_BUTTON_LIT, 0.7f));
    }
    Column beside = layout_inset((Column){box.low, .width = box.high.x - box.low.x}, PADDING * line,
                                 PADDING * line);
    Column foot = layout_inset(beside, 0, (PORTRAIT + 0.12f) * line);
    float width = box.high.x - box.low.x;
    float side = roundf(float_min(PORTRAIT * line, beside.width));
    Vec2 corner = layout_cut_left(&beside, side, 0.3f * line).at;
    char number[] = {(char)('a' + rank), '\0'}; // gives one with no name a face
    draw_portrait(ui, unit->name, name[0] ? name : number,
                  (Box){corner, vec2_add(corner, vec2(side, side))},
                  soldier->hp > 0 ? ui_colour_of(ui, soldier) : darkened(COLOUR_DEAD, 0.6f));
    if (soldier->hp == 0) {
        ui_stamp(ui, soldier->stance & STANCE_DEAD ? STAMP_SKULL : STAMP_CROSS,
                 (Circle){vec2_along(corner, vec2(1, 1), side / 2), side / 2}, vec2(1, 0),
                 COLOUR_ENEMY);
    }
    bool has_doings = width >= CARD_WITH_DOINGS * line && !ui_only_watches(ui);
    if (width >= CARD_WITH_NAME * line) {
        draw_name(ui, name[0] ? name : ui_unit_label(ui, unit), has_doings ? beside : foot,
                  is_lit ? COLOUR_TEXT : COLOUR_FAINT);
    }
    if (has_doings) {
        draw_doings(ui, soldier, foot);
    }
    draw_bars(ui, soldier,
              width >= CARD_WITH_NAME * line ? layout_inset(beside, 0, 1.15f * line) : foot);
}

void draw_squad(const Ui *ui, float right) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    float line = ui->fonts.line;
    float pitch =
        floorf(float_min(WIDEST_CARD * line, (right - 0.5f * line) / (float)int_max(1, count)));
    for (int i = 0; i < count; i++) {
        Vec2 low = {roundf(0.5f * line) + (float)i * pitch,
                    roundf(ui->camera.size.y - (STRIP_HEIGHT + 0.5f) * line)};
        draw_card(ui, squad[i], i,
                  (Box){low, {low.x + pitch - 0.25f * line, low.y + STRIP_HEIGHT * line}});
    }
}

float draw_friends(const Ui *ui, float floor) {
    const Status *status = &ui->session.status;
    float line = ui->fonts.line;
    for (int i = 0, shown = 0; i < status->player_count && shown < MOST_FRIENDS_SHOWN; i++) {
        const PlayerInfo *player = &status->players[i];
        if (player->presence != PRESENCE_PLAYING || player->squad == ui->watching.followed ||
            !status_is_friend(status, player->team) || !player->map[0]) {
            continue;
        }
        shown++;
        floor -= 1.75f * line;
        Column row = {{0.85f * line, floor + 0.1f * line}, .width = (FRIENDS_WIDTH - 0.7f) * line};
        widget_glass(
            ui, (Box){{0.5f * line, floor}, {(FRIENDS_WIDTH + 0.5f) * line, floor + 1.55f * line}});
        draw_emblem(
            ui, player->squad,
            (Circle){vec2_along(layout_cut_left(&row, 1.2f * line, 0).at, vec2(0.4f, 0.68f), line),
                     0.42f * line});
        font_draw_clipped(ui->fonts.small, ui->canvas, row.at, row.width, COLOUR_TEXT,
                          player->name);
        widget_bar(ui, layout_inset(row, 0, 0.95f * line), 0.25f, (float)player->health / 100,
                   colour_of_health((float)player->health / 100));
    }
    return floor;
}
