// What the squad carries.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/hud.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/world/doors.h"

#define MAX_GOODS_SHOWN 16

static bool opens_a_door(const Ui *ui, const char *item) {
    for (int i = 0; i < ui->doors->count; i++) {
        const char *needs =
            level_object_text(&ui->session.level.objects[ui->doors->all[i].object], "needs");
        if (needs && strcmp(needs, item) == 0) {
            return true;
        }
    }
    return false;
}

// The world's own picture, or else one for what the item does.
static void draw_icon(const Ui *ui, const char *item, Box box) {
    const Look *portrait = art_look(&ui->art, LOOK_GEAR, item, ROLE_PORTRAIT);
    if (art_draw_in_box(ui_art(ui),
                        portrait ? portrait : art_look(&ui->art, LOOK_GEAR, item, ROLE_SPRITE),
                        box)) {
        return;
    }
    int number = armoury_find_gear(session_armoury(&ui->session), item, ~0u);
    uint32_t kind = number == NO_GEAR ? GEAR_PLAIN : ui_gear(ui, (uint32_t)number)->kind;
    Stamp stamp = kind == GEAR_EXPLOSIVE                    ? STAMP_BOMB
                  : kind == GEAR_STUN || kind == GEAR_SMOKE ? STAMP_CANISTER
                  : kind == GEAR_HEALING                    ? STAMP_MEDKIT
                  : strcmp(item, USUAL_MONEY) == 0          ? STAMP_COIN
                  : opens_a_door(ui, item)                  ? STAMP_KEY
                                                            : STAMP_PARCEL;
    ui_stamp(ui, stamp, (Circle){box_centre(box), 0.36f * (box.high.x - box.low.x)}, vec2(1, 0),
             kind == GEAR_STUN ? COLOUR_FIRE : COLOUR_WHITE);
}

void draw_goods(const Ui *ui, Vec2 at, float floor) {
    const Inventory *inventory = &ui->session.status.inventory;
    float line = ui->fonts.line;
    int most = int_clamp((int)((floor - at.y) / (ROW * line)), 1, MAX_GOODS_SHOWN);
    int shown[MAX_GOODS_SHOWN];
    int count = 0;
    for (int i = 0; i < inventory->count && count < most; i++) {
        shown[count] = i;
        count += inventory->stocks[i].count > 0;
    }
    Column column = {at, .width = GOODS_WIDTH * line};
    if (count > 0) {
        widget_panel(ui, at, vec2(column.width, ((float)(count - 1) * ROW + 1) * line));
    }
    for (int i = 0; i < count; i++) {
        const Stock *stock = &inventory->stocks[shown[i]];
        char number[16];
        snprintf(number, sizeof number, "%d", stock->count);
        Column row = layout_row(&column, ROW * line);
        hotspots_add(ui->hotspots, (Hotspot){row.at, vec2(row.at.x + row.width, column.at.y),
                                             tactics_pick_stock, .number = shown[i]});
        Column icon = layout_cut_left(&row, line, 0.4f * line);
        draw_icon(ui, stock->item, (Box){icon.at, vec2_add(icon.at, vec2(line, line))});
        widget_pair(ui, row, ui_item_label(ui, stock->item), COLOUR_FIRE, number);
    }
}
