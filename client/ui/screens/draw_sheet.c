#include "client/ui/screens/draw_sheet.h"

#include "client/ui/screens/draw_help.h"
#include "client/ui/screens/draw_menus.h"
#include "client/ui/screens/draw_players.h"

void draw_sheet(Ui *ui) {
    static void (*const DRAW[])(Ui * ui) = {[SHEET_START] = draw_start,
                                            [SHEET_JOIN] = draw_join,
                                            [SHEET_MENU] = draw_game_menu,
                                            [SHEET_HELP] = draw_help,
                                            [SHEET_PLAYERS] = draw_players};
    if (ui->menu.sheet) {
        canvas_box(&ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
        hotspots_take_focus_from_here(&ui->hotspots);
        hotspots_add(&ui->hotspots,
                     (Hotspot){.high = ui->camera.size,
                               .click = ui->menu.sheet >= SHEET_MENU ? CLICK_ACT : CLICK_NOTHING,
                               .number = ACTION_MENU});
        DRAW[ui->menu.sheet](ui);
    }
}
