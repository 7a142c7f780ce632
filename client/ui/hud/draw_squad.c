#include "client/ui/hud/draw_squad.h"

#include "client/ui/hud/widgets.h"
#include "client/ui/world/draw_soldiers.h"

static void draw_squad_row(Ui *ui, const ViewEntity *soldier, Vec2 at) {
    float line = ui->fonts.line;
    bool is_selected = selection_has(&ui->selection, view_entity_id(soldier));
    bool holds =
        soldier->holding >= HOLD_RANGE && soldier->holding <= HOLD_ORDERED && soldier->hp > 0;
    hotspots_add(&ui->hotspots, (Hotspot){at, vec2_along(at, vec2(SQUAD_WIDTH, ROW), line),
                                          CLICK_SELECT, .number = (int)view_entity_id(soldier)});
    draw_soldier_shape(&ui->canvas, soldier,
                       (Circle){vec2_along(at, vec2(0.45f, 0.5f), line), 0.33f * line}, vec2(1, 0),
                       is_selected && soldier->hp > 0 ? COLOUR_OWN : COLOUR_WALL);
    float health = (float)soldier->hp / ui->session.welcome.soldier_hp;
    widget_bar(ui, vec2_along(at, vec2(1.6f, 0.36f), line), vec2(3.6f * line, 0.3f * line), health,
               health > 0.4f ? COLOUR_FRIEND : COLOUR_WARNING);
    if (!ui_only_watches(ui)) { // only its own player is told
        const char *words =
            holds && soldier->state != STATE_MOVING
                ? words_in_group(&ui->words, "holding", hold_reason_name(soldier->holding))
                : words_in_group(&ui->words, "state", soldier_state_name(soldier->state));
        draw_hold_icon(&ui->canvas, holds ? soldier->holding : HOLD_NONE,
                       (Circle){vec2_along(at, vec2(6.1f, 0.5f), line), 0.38f * line});
        widget_text(ui, vec2(at.x + 6.9f * line, at.y),
                    soldier->hp == 0 ? COLOUR_ENEMY
                    : holds          ? COLOUR_FAINT
                                     : COLOUR_TEXT,
                    words);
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
        draw_squad_row(ui, squad[i], vec2(at.x, at.y + (float)(i + 1) * ROW * ui->fonts.line));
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
