#include "client/ui/hud/draw_hud.h"

#include "client/ui/hud/draw_goods.h"
#include "client/ui/hud/draw_minimap.h"
#include "client/ui/hud/draw_names.h"
#include "client/ui/hud/draw_network.h"
#include "client/ui/hud/draw_news.h"
#include "client/ui/hud/draw_pointer.h"
#include "client/ui/hud/draw_prompt.h"
#include "client/ui/hud/draw_squad.h"
#include "client/ui/hud/draw_standing.h"
#include "client/ui/hud/draw_tactics.h"
#include "client/ui/hud/draw_talk.h"
#include "client/ui/hud/draw_tip.h"
#include "client/ui/hud/draw_watching.h"
#include "client/ui/hud/widgets.h"

// The corner says how much art has come or, once it all has, which key gives help.
static void draw_corner(Ui *ui) {
    float line = ui->fonts.line;
    ArtProgress art = art_progress(&ui->art);
    float share = (float)art.had / float_max(1, (float)art.total);
    Sentence hint = art.is_coming
                        ? words_count(&ui->words, "hud.art", (int)(100 * share), 0)
                        : words_fill(&ui->words,
                                     ui->settings.bindings.is_latched[ACTION_QUEUE] ? "hud.queueing"
                                                                                    : "hud.help",
                                     ui_name_of_control(ui, ACTION_HELP), NULL);
    float width = font_width(ui->fonts.body, hint.text);
    float lift =
        ui->camera.size.x < 66 * line ? 4.9f : 2; // over the bar, if there is no room beside it
    Vec2 at = vec2_sub(ui->camera.size, vec2(width + line, lift * line));
    if (ui_is_talking(ui) || (lift > 2 && (ui->tactics.aim || ui->tactics.code))) {
        return;
    }
    widget_note(ui, at, ui->camera.size.x, art.is_coming ? COLOUR_TEXT : COLOUR_FAINT, hint.text);
    if (art.is_coming) {
        widget_bar(ui, vec2(at.x, at.y + 1.1f * line), vec2(width, 0.25f * line), share,
                   COLOUR_OWN);
    }
}

void draw_hud(Ui *ui) {
    float line = ui->fonts.line;
    float right = ui->camera.size.x - (GOODS_WIDTH + 1) * line;
    Column news = {{line, line}, .width = float_min(19 * line, 0.33f * ui->camera.size.x)};
    Vec2 middle = {news.at.x + news.width + 1.4f * line, right - 1.4f * line}; // its left and right
    draw_names(ui);
    draw_prompt(ui);
    float floor = draw_squad(ui) - 2.2f * line;
    news.at.y += draw_objective(ui, news);
    draw_notices(ui, news, floor);
    draw_goods(ui, vec2(right, draw_minimap(ui) + 2.3f * line), ui->camera.size.y - 6 * line);
    float top = draw_scores(ui, middle.x, middle.y);
    draw_pause(ui, middle.x, middle.y, top);
    draw_corner(ui);
    draw_network(ui);
    draw_watching(ui);
    draw_tactics(ui);
    if (!ui_is_paused(ui) || ui->watching.replay) {
        draw_banner(ui, float_max(0.2f * ui->camera.size.y, top + line));
    }
    draw_talk(ui);
    draw_pointer(ui);
    draw_tip(ui);
    if (ui->chat.is_open) {
        hotspots_take_focus_from_here(&ui->hotspots);
        widget_field(
            ui, &(Column){{0.5f * line, floor}, .width = 30 * line},
            (TextField){ui_words(ui, ui->chat.is_for_team ? "bind.team_chat" : "bind.chat"), "",
                        ui->chat.text, sizeof ui->chat.text, .submit = CLICK_SAY});
    }
}
