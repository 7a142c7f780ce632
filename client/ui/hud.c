// What is always over the world: the objective, notices, the squad, its goods, and any dialogue.
#include "client/ui/input.h"
#include "client/ui/widgets.h"
#include "common/base/text.h"

#include <string.h>

#define LEFT_WIDTH 21.0f // of the objective and the notices
#define SQUAD_WIDTH 19.0f
#define GOODS_WIDTH 10.0f
#define MAX_GOODS_SHOWN 10

static float draw_objective(Ui *ui, Vec2 at) {
    const Status *status = &ui->session.status;
    if (!status->objective.text[0]) {
        return 0;
    }
    bool is_ending = status->objectives_done >= status->objective_count;
    float width = LEFT_WIDTH * ui->line;
    float height = ROW * ui->line + font_draw_wrapped(ui->font, NULL, at, width, COLOUR_TEXT,
                                                      status->objective.text);
    widget_panel(ui, at, vec2(width, height));
    widget_text(ui, at, COLOUR_FIRE, ui_words(ui, is_ending ? "hud.ending" : "hud.objective"));
    widget_bar(
        ui, vec2(at.x + 0.6f * width, at.y + 0.4f * ui->line), vec2(0.4f * width, 0.22f * ui->line),
        (float)status->objectives_done / float_max(1, (float)status->objective_count), COLOUR_FIRE);
    font_draw_wrapped(ui->font, &ui->canvas, vec2(at.x, at.y + ROW * ui->line), width, COLOUR_TEXT,
                      status->objective.text);
    return height + 1.3f * ui->line;
}

// As many of the newest as fit above `floor`, the oldest first.
static void draw_notices(Ui *ui, Vec2 at, float floor) {
    float width = LEFT_WIDTH * ui->line;
    int count = 0;
    for (float end = at.y; count < MAX_NOTICES; count++) {
        const Notice *notice = &ui->notices[count];
        end += notice->expires > ui->now
                   ? font_draw_wrapped(ui->font, NULL, at, width, COLOUR_TEXT, notice->text) +
                         1.2f * ui->line
                   : 0;
        if (end > floor && count > 0) {
            break;
        }
    }
    for (const Notice *notice = ui->notices + count; notice-- > ui->notices;) {
        if (notice->expires > ui->now) {
            at.y += widget_note(ui, at, width, notice->colour, notice->text) + 1.2f * ui->line;
        }
    }
}

static void select_soldier(Ui *ui, int id) {
    ui->selection = (Selection){1, {(EntityId)id}};
}

static void draw_squad_row(Ui *ui, const ViewEntity *soldier, Vec2 at) {
    float line = ui->line;
    bool is_selected = selection_has(&ui->selection, view_entity_id(soldier));
    bool holds =
        soldier->holding >= HOLD_RANGE && soldier->holding <= HOLD_ORDERED && soldier->hp > 0;
    widget_hotspot(ui, (Hotspot){at, vec2_along(at, vec2(SQUAD_WIDTH, ROW), line), select_soldier,
                                 .number = (int)view_entity_id(soldier)});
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

// Returns its top.
static float draw_squad(Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    const Status *status = &ui->session.status;
    Vec2 size = {(ui_only_watches(ui) ? 0.5f : 1) * SQUAD_WIDTH * ui->line,
                 ((float)count * ROW + 1) * ui->line};
    Vec2 at = {ui->line, ui->camera.size.y - ui->line - size.y};
    if (count == 0) {
        return ui->camera.size.y;
    }
    widget_panel(ui, at, size);
    font_draw_clipped(ui->font, &ui->canvas, at, size.x, COLOUR_OWN,
                      ui->followed < (uint32_t)status->player_count
                          ? status->players[ui->followed].name
                      : ui_only_watches(ui) ? ui_words(ui, "hud.squad")
                                            : ui->session.welcome.name);
    bool is_wiped = !ui_only_watches(ui);
    for (int i = 0; i < count; i++) {
        draw_squad_row(ui, squad[i], vec2(at.x, at.y + (float)(i + 1) * ROW * ui->line));
        is_wiped &= squad[i]->hp == 0;
    }
    if (is_wiped) {
        const char *text = ui_words(ui, "hud.wiped");
        widget_note(
            ui,
            vec2((ui->camera.size.x - font_width(ui->font, text)) / 2, 0.36f * ui->camera.size.y),
            ui->camera.size.x, COLOUR_ENEMY, text);
    }
    return at.y - ui->line;
}

static void use_stock(Ui *ui, int number) {
    Order order = {.kind = ORDER_USE};
    if (number < ui->session.status.inventory.count) {
        TEXT_COPY(order.item, ui->session.status.inventory.stocks[number].item);
        orders_send(ui, order);
    }
}

static void draw_goods(Ui *ui, Vec2 at) {
    const Inventory *inventory = &ui->session.status.inventory;
    int shown[MAX_GOODS_SHOWN];
    int count = 0;
    for (int i = 0; i < inventory->count && count < MAX_GOODS_SHOWN; i++) {
        shown[count] = i;
        count += inventory->stocks[i].count > 0;
    }
    float width = GOODS_WIDTH * ui->line;
    if (count > 0) {
        widget_panel(ui, at, vec2(width, ((float)(count - 1) * ROW + 1) * ui->line));
    }
    for (int i = 0; i < count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", inventory->stocks[shown[i]].count);
        widget_hotspot(ui, (Hotspot){at, vec2(at.x + width, at.y + ROW * ui->line), use_stock,
                                     .number = shown[i]});
        font_draw_clipped(ui->font, &ui->canvas, at,
                          width - font_width(ui->font, number) - 0.4f * ui->line, COLOUR_TEXT,
                          ui_item_label(ui, inventory->stocks[shown[i]].item));
        widget_text_ending_at(ui, vec2(at.x + width, at.y), COLOUR_FIRE, number);
        at.y += ROW * ui->line;
    }
}

// With no canvas it only measures. Returns the height.
static float lay_out_talk(Ui *ui, Canvas *canvas, const Talk *talk, Vec2 at, float width) {
    float gap = 0.35f * ui->line;
    float y =
        at.y + font_draw_wrapped(ui->font, canvas, at, width, COLOUR_NPC, talk->speaker) + gap / 2;
    y += font_draw_wrapped(ui->font, canvas, vec2(at.x, y), width, COLOUR_TEXT, talk->text) + gap;
    for (int i = 0; i < talk->answer_count; i++) {
        char text[MAX_PROSE_BYTES + 16];
        snprintf(text, sizeof text, "%d. %s", i + 1, talk->answers[i]);
        Hotspot row = {
            {at.x, y},
            {at.x + width,
             y + font_draw_wrapped(ui->font, NULL, at, width - 2 * gap, COLOUR_FIRE, text) + gap},
            orders_choose,
            i,
            .takes_focus = true};
        if (canvas && widget_hotspot(ui, row)) {
            canvas_box(canvas, row.low, row.high, COLOUR_BUTTON);
        }
        font_draw_wrapped(ui->font, canvas, vec2(at.x + gap, y + gap / 2), width - 2 * gap,
                          COLOUR_FIRE, text);
        y = row.high.y;
    }
    return y - at.y;
}

static void draw_talk(Ui *ui) {
    Talk talk = status_talk(&ui->session.status);
    if (talk.text) {
        float left = (SQUAD_WIDTH + 2.5f) * ui->line;
        float width = float_min(29 * ui->line, ui->camera.size.x - left - 14 * ui->line);
        float height = lay_out_talk(ui, NULL, &talk, vec2(0, 0), width);
        Vec2 at = {float_max(left, (ui->camera.size.x - width) / 2),
                   ui->camera.size.y - ui->line - height};
        widget_panel(ui, at, vec2(width, height));
        lay_out_talk(ui, &ui->canvas, &talk, at, width);
    }
}

static void say(Ui *ui, int unused) {
    (void)unused;
    Message message = {.type = MESSAGE_SAY, .chat.text = ""};
    TEXT_COPY(message.chat.text, ui->chat);
    if (ui->chat[0] && session_send(&ui->session, &message)) {
        ui_notify(ui, COLOUR_OWN,
                  words_fill(&ui->words, "news.chat", ui->session.welcome.name, ui->chat).text);
    }
    ui->chat[0] = '\0';
    ui->is_chatting = false;
}

void draw_hud(Ui *ui) {
    Vec2 corner = {ui->line, ui->line};
    float floor = draw_squad(ui) - 2.2f * ui->line;
    corner.y += draw_objective(ui, corner);
    draw_notices(ui, corner, floor);
    draw_goods(ui, vec2(ui->camera.size.x - (GOODS_WIDTH + 1) * ui->line,
                        draw_minimap(ui) + 2.3f * ui->line));
    draw_network(ui);
    draw_watching(ui);
    draw_talk(ui);
    if (ui->is_chatting) {
        widget_take_focus_from_here(ui);
        widget_field(
            ui, &(Column){{0.5f * ui->line, floor}, 30 * ui->line},
            (TextField){ui_words(ui, "action.chat"), "", ui->chat, sizeof ui->chat, .submit = say});
    }
}
