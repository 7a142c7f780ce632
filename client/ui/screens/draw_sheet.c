#include "client/ui/screens/draw_sheet.h"

#include "client/ui/screens/draw_debrief.h"
#include "client/ui/screens/draw_game_menu.h"
#include "client/ui/screens/draw_help.h"
#include "client/ui/screens/draw_invitation.h"
#include "client/ui/screens/draw_menus.h"
#include "client/ui/screens/draw_players.h"
#include "client/ui/screens/draw_settings.h"

void draw_sheet(Ui *ui) {
    static void (*const DRAW[SHEET_COUNT])(Ui * ui) = {
        [SHEET_START] = draw_start,      [SHEET_JOIN] = draw_join,
        [SHEET_WORLDS] = draw_worlds,    [SHEET_WORLD] = draw_saved_world,
        [SHEET_MENU] = draw_game_menu,   [SHEET_SETTINGS] = draw_settings,
        [SHEET_KEYS] = draw_keys,        [SHEET_COMMANDS] = draw_commands,
        [SHEET_HELP] = draw_help,        [SHEET_PLAYERS] = draw_players,
        [SHEET_DEBRIEF] = draw_debrief,  [SHEET_HOST] = draw_host,
        [SHEET_INVITE] = draw_invitation};
    Sheet sheet = ui->menu.sheet;
    if (sheet >= SHEET_MENU) {
        canvas_box(&ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
    }
    if (sheet) {
        hotspots_take_focus_from_here(&ui->hotspots);
        hotspots_add(&ui->hotspots,
                     (Hotspot){.high = ui->camera.size,
                               .click = sheet >= SHEET_MENU ? CLICK_ACT : CLICK_NOTHING,
                               .number = ACTION_MENU});
        DRAW[sheet](ui);
    }
}
