#include "client/ui/hud/draw_hud.h"

#include "client/ui/hud/draw_goods.h"
#include "client/ui/hud/draw_minimap.h"
#include "client/ui/hud/draw_network.h"
#include "client/ui/hud/draw_news.h"
#include "client/ui/hud/draw_pointer.h"
#include "client/ui/hud/draw_prompt.h"
#include "client/ui/hud/draw_squad.h"
#include "client/ui/hud/draw_tactics.h"
#include "client/ui/hud/draw_talk.h"
#include "client/ui/hud/draw_tip.h"
#include "client/ui/hud/draw_watching.h"
#include "client/ui/hud/widgets.h"

static void draw_help_hint(Ui *ui) {
    Sentence hint = words_fill(&ui->words, "hud.help", ui_name_of_control(ui, ACTION_HELP), NULL);
    float lift = ui->camera.size.x < 66 * ui->fonts.line
                     ? 4.8f
                     : 2; // over the bar, if there is no room beside it
    widget_note(
        ui,
        vec2_sub(ui->camera.size, vec2(font_width(ui->fonts.body, hint.text) + ui->fonts.line,
                                       lift * ui->fonts.line)),
        ui->camera.size.x, COLOUR_FAINT, hint.text);
}

void draw_hud(Ui *ui) {
    draw_prompt(ui);
    draw_pointer(ui);
    Vec2 corner = {ui->fonts.line, ui->fonts.line};
    float floor = draw_squad(ui) - 2.2f * ui->fonts.line;
    corner.y += draw_objective(ui, corner);
    draw_notices(ui, corner, floor);
    draw_goods(ui, vec2(ui->camera.size.x - (GOODS_WIDTH + 1) * ui->fonts.line,
                        draw_minimap(ui) + 2.3f * ui->fonts.line));
    draw_help_hint(ui);
    draw_network(ui);
    draw_watching(ui);
    draw_tactics(ui);
    draw_talk(ui);
    draw_tip(ui);
    if (ui->chat.is_open) {
        hotspots_take_focus_from_here(&ui->hotspots);
        widget_field(ui, &(Column){{0.5f * ui->fonts.line, floor}, 30 * ui->fonts.line},
                     (TextField){ui_words(ui, "action.chat"), "", ui->chat.text,
                                 sizeof ui->chat.text, .submit = CLICK_SAY});
    }
}
