// What the squad carries.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/abilities.h"
#include "client/ui/hud/hud.h"
#include "client/ui/hud/pictures.h"
#include "client/ui/hud/tactics.h"

#define MAX_GOODS_SHOWN 16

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
        draw_icon(ui, stock->item, (Box){icon.at, vec2_add(icon.at, vec2(line, line))},
                  COLOUR_WHITE);
        if (!draw_cooldown(ui, stock->item, icon, row)) {
            widget_pair(ui, row, ui_item_label(ui, stock->item), COLOUR_FIRE, number);
        }
    }
}
