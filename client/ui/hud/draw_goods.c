#include "client/ui/hud/draw_goods.h"

#include "client/ui/hud/widgets.h"

#define MAX_GOODS_SHOWN 10

void draw_goods(Ui *ui, Vec2 at) {
    const Inventory *inventory = &ui->session.status.inventory;
    int shown[MAX_GOODS_SHOWN];
    int count = 0;
    for (int i = 0; i < inventory->count && count < MAX_GOODS_SHOWN; i++) {
        shown[count] = i;
        count += inventory->stocks[i].count > 0;
    }
    float width = GOODS_WIDTH * ui->fonts.line;
    if (count > 0) {
        widget_panel(ui, at, vec2(width, ((float)(count - 1) * ROW + 1) * ui->fonts.line));
    }
    for (int i = 0; i < count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", inventory->stocks[shown[i]].count);
        hotspots_add(&ui->hotspots, (Hotspot){at, vec2(at.x + width, at.y + ROW * ui->fonts.line),
                                              CLICK_USE_STOCK, .number = shown[i]});
        font_draw_clipped(ui->fonts.body, &ui->canvas, at,
                          width - font_width(ui->fonts.body, number) - 0.4f * ui->fonts.line,
                          COLOUR_TEXT, ui_item_label(ui, inventory->stocks[shown[i]].item));
        widget_text_ending_at(ui, vec2(at.x + width, at.y), COLOUR_FIRE, number);
        at.y += ROW * ui->fonts.line;
    }
}
