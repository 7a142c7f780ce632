// The squad's panel: each soldier's health, and what they are doing.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/hud.h"
#include "client/ui/play/selection.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/soldiers.h"

#define NAME_LEFT 2.3f // in lines
#define NAME_WIDTH 6.4f
#define SQUAD_ROW 1.5f

static bool holds_fire(const ViewEntity *soldier) {
    return soldier->holding >= HOLD_RANGE && soldier->holding <= HOLD_ORDERED && soldier->hp > 0;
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
    Sentence sentence;
    TEXT_COPY(sentence.text,
              holds_fire(soldier) && soldier->state != STATE_MOVING
                  ? words_in_group(&ui->words, "holding", hold_reason_name(soldier->holding))
                  : words_in_group(&ui->words, "state", soldier_state_name(soldier->state)));
    return sentence;
}

// Only a soldier's own player is told these.
static void draw_doings(const Ui *ui, const ViewEntity *soldier, const Gear *weapon, Column row) {
    float line = ui->fonts.line;
    Column left = layout_cut_left(&row, 1.7f * line, 0.5f * line);
    if (weapon->magazine > 0 && soldier->hp > 0) {
        char rounds[8];
        snprintf(rounds, sizeof rounds, "%d", soldier->rounds);
        widget_text_at_end(
            ui, &left, 0,
            (float)soldier->rounds > weapon->magazine / 4 ? COLOUR_FAINT : COLOUR_WARNING, rounds);
    }
    Sentence doing = describe(ui, soldier);
    font_draw_clipped(
        ui->fonts.small, ui->canvas, layout_inset(row, 0, 0.15f * line).at, row.width + 0.4f * line,
        soldier->hp == 0                                                       ? COLOUR_ENEMY
        : holds_fire(soldier) || soldier->marks & (MARK_PINNED | MARK_STUNNED) ? COLOUR_WARNING
                                                                               : COLOUR_FAINT,
        doing.text);
}

static void draw_likeness(const Ui *ui, const ViewEntity *soldier, Vec2 at, bool is_lit) {
    float line = ui->fonts.line;
    const Unit *unit = ui_unit_of(ui, soldier);
    const Look *portrait = art_unit_look(&ui->art, soldier->sort, ROLE_PORTRAIT);
    Box box = {{at.x, at.y - 0.1f * line}, vec2_along(at, vec2(1.9f, 1.3f), line)};
    if (!art_draw_in_box(ui_art(ui),
                         portrait ? portrait : art_unit_look(&ui->art, soldier->sort, ROLE_SPRITE),
                         box)) {
        draw_figure(ui, unit, ui_gear(ui, unit->weapon),
                    &(Pose){{vec2_along(at, vec2(0.5f, 0.6f), line), 0.56f * line},
                            {1, 0},
                            .colour = is_lit ? COLOUR_OWN : COLOUR_WALL,
                            .leads = soldier->marks & MARK_LEADER});
    }
}

static void select_soldier(Ui *ui, int id) {
    if (!bindings_is_held(&ui->settings->bindings, ACTION_QUEUE)) {
        *ui->selection = (Selection){0};
    }
    selection_add(ui->selection, (EntityId)id);
}

static void draw_squad_row(const Ui *ui, const ViewEntity *soldier, Column row, float height) {
    float line = ui->fonts.line;
    const Unit *unit = ui_unit_of(ui, soldier);
    const char *name = status_soldier_name(&ui->session.status, view_entity_id(soldier));
    bool is_lit = selection_has(ui->selection, view_entity_id(soldier)) && soldier->hp > 0;
    float health = (float)soldier->hp / unit->hp;
    hotspots_add(ui->hotspots, (Hotspot){row.at, vec2_add(row.at, vec2(row.width, height)),
                                         select_soldier, .number = (int)view_entity_id(soldier)});
    draw_likeness(ui, soldier, layout_cut_left(&row, NAME_LEFT * line, 0).at, is_lit);
    Column cell = layout_cut_left(&row, NAME_WIDTH * line, 0);
    widget_label(ui, layout_inset(cell, 0, -0.1f * line), is_lit ? COLOUR_TEXT : COLOUR_FAINT,
                 name[0] ? name : ui_unit_label(ui, unit));
    widget_bar(ui, layout_inset(cell, 0, 0.95f * line), 0.18f, health,
               health > 0.4f ? COLOUR_FRIEND : COLOUR_WARNING);
    if (!ui_only_watches(ui)) {
        draw_doings(ui, soldier, ui_gear(ui, unit->weapon), row);
    }
}

float draw_squad(const Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    const Status *status = &ui->session.status;
    const char *name = ui_player_name(ui, ui->watching.followed);
    float line = ui->fonts.line;
    Vec2 row = {(ui_only_watches(ui) ? NAME_LEFT + NAME_WIDTH : SQUAD_WIDTH) * line,
                (count > 8 ? 1.25f : SQUAD_ROW) * line};
    Vec2 size = {row.x, (float)count * row.y + 1.1f * line};
    Vec2 at = {line, ui->camera.size.y - line - size.y};
    if (count == 0) {
        return ui->camera.size.y;
    }
    widget_panel(ui, at, size);
    Column column = {at, .width = size.x};
    widget_pair(ui, layout_row(&column, 1.4f * line),
                name                  ? name
                : ui_only_watches(ui) ? ui_words(ui, "hud.squad")
                                      : ui->session.welcome.name,
                COLOUR_OWN, status->team_count > 1 ? status->teams[status->team].name : "");
    bool is_wiped = !ui_only_watches(ui) && !ui->menu->sheet;
    for (int i = 0; i < count; i++) {
        draw_squad_row(ui, squad[i], layout_row(&column, row.y), row.y);
        is_wiped &= squad[i]->hp == 0;
    }
    if (is_wiped) {
        widget_centred_note(ui, 0.58f * ui->camera.size.y, COLOUR_ENEMY, ui_words(ui, "hud.wiped"));
    }
    return at.y - line;
}
