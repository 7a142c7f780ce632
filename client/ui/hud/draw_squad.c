#include "client/ui/hud/draw_squad.h"

#include "client/ui/hud/widgets.h"
#include "client/ui/world/draw_badges.h"
#include "client/ui/world/draw_figure.h"
#include "common/base/text.h"

static bool holds_fire(const ViewEntity *soldier) {
    return soldier->holding >= HOLD_RANGE && soldier->holding <= HOLD_ORDERED && soldier->hp > 0;
}

// The most pressing thing that there is to say.
static Sentence describe(const Ui *ui, const ViewEntity *soldier) {
    uint8_t marks = soldier->hp > 0 ? soldier->marks : 0;
    const char *key = marks & MARK_STUNNED     ? "mark.stunned"
                      : marks & MARK_RELOADING ? "mark.reloading"
                      : marks & MARK_PINNED    ? "mark.pinned"
                      : marks >= MARK_GO_CODE  ? "mark.code"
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
static void draw_doings(Ui *ui, const ViewEntity *soldier, const Gear *weapon, Vec2 at) {
    float line = ui->fonts.line;
    if (weapon->magazine > 0 && soldier->hp > 0) {
        char rounds[8];
        snprintf(rounds, sizeof rounds, "%d", soldier->rounds);
        widget_text_ending_at(
            ui, vec2(at.x + 11.7f * line, at.y),
            (float)soldier->rounds > weapon->magazine / 4 ? COLOUR_FAINT : COLOUR_WARNING, rounds);
    }
    draw_hold_icon(&ui->canvas, holds_fire(soldier) ? soldier->holding : HOLD_NONE,
                   (Circle){vec2_along(at, vec2(12.4f, 0.5f), line), 0.38f * line});
    font_draw_clipped(ui->fonts.body, &ui->canvas, vec2(at.x + 13 * line, at.y),
                      (SQUAD_WIDTH - 12.6f) * line,
                      soldier->hp == 0      ? COLOUR_ENEMY
                      : holds_fire(soldier) ? COLOUR_FAINT
                                            : COLOUR_TEXT,
                      describe(ui, soldier).text);
}

static void draw_squad_row(Ui *ui, const ViewEntity *soldier, Vec2 at, float width) {
    float line = ui->fonts.line;
    const Unit *unit = ui_unit_of(ui, soldier);
    const Gear *weapon = ui_gear(ui, unit->weapon);
    bool is_lit = selection_has(&ui->selection, view_entity_id(soldier)) && soldier->hp > 0;
    hotspots_add(&ui->hotspots, (Hotspot){at, vec2(at.x + width, at.y + ROW * line), CLICK_SELECT,
                                          .number = (int)view_entity_id(soldier)});
    draw_figure(ui, unit, weapon,
                &(Pose){{vec2_along(at, vec2(0.45f, 0.5f), line), 0.52f * line},
                        {1, 0},
                        .colour = is_lit ? COLOUR_OWN : COLOUR_WALL,
                        .leads = soldier->leader});
    font_draw_clipped(ui->fonts.body, &ui->canvas, vec2(at.x + 2.1f * line, at.y), 5.2f * line,
                      is_lit ? COLOUR_TEXT : COLOUR_FAINT, ui_unit_label(ui, unit));
    float health = (float)soldier->hp / unit->hp;
    widget_bar(ui, vec2_along(at, vec2(7.5f, 0.36f), line), vec2(2.6f * line, 0.3f * line), health,
               health > 0.4f ? COLOUR_FRIEND : COLOUR_WARNING);
    if (!ui_only_watches(ui)) {
        draw_doings(ui, soldier, weapon, at);
    }
}

float draw_squad(Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    const Status *status = &ui->session.status;
    Vec2 size = {(ui_only_watches(ui) ? 0.5f : 1) * SQUAD_WIDTH * ui->fonts.line,
                 ((float)count * ROW + 1) * ui->fonts.line};
    Vec2 at = {ui->fonts.line, ui->camera.size.y - ui->fonts.line - size.y};
    if (count == 0) {
        return ui->camera.size.y;
    }
    widget_panel(ui, at, size);
    font_draw_clipped(ui->fonts.body, &ui->canvas, at, size.x, COLOUR_OWN,
                      ui->watching.followed < (uint32_t)status->player_count
                          ? status->players[ui->watching.followed].name
                      : ui_only_watches(ui) ? ui_words(ui, "hud.squad")
                                            : ui->session.welcome.name);
    bool is_wiped = !ui_only_watches(ui);
    for (int i = 0; i < count; i++) {
        draw_squad_row(ui, squad[i], vec2(at.x, at.y + (float)(i + 1) * ROW * ui->fonts.line),
                       size.x);
        is_wiped &= squad[i]->hp == 0;
    }
    if (is_wiped) {
        const char *text = ui_words(ui, "hud.wiped");
        widget_note(ui,
                    vec2((ui->camera.size.x - font_width(ui->fonts.body, text)) / 2,
                         0.36f * ui->camera.size.y),
                    ui->camera.size.x, COLOUR_ENEMY, text);
    }
    return at.y - ui->fonts.line;
}
