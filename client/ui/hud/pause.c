#include "client/ui/hud/pause.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/screens/menu.h"

static bool is_alone(const Status *status) {
    int playing = 0;
    for (int i = 0; i < status->player_count; i++) {
        playing += status->players[i].presence == PRESENCE_PLAYING;
    }
    return playing == 1;
}

void pausing_update(Ui *ui, Micros elapsed) {
    Pausing *pausing = ui->pausing;
    Session *session = &ui->session;
    bool is_away = ui->menu->sheet >= SHEET_MENU && ui->menu->sheet <= SHEET_HELP;
    const Status *status = &session->status;
    bool is_paused = status_is_paused(status);
    // Once one friend has played on, the next pause is agreed afresh.
    pausing->is_wanted &= !(pausing->was_paused && !is_paused && status->pause.wanting > 0);
    pausing->was_paused = is_paused;
    ui->paused_for += is_paused ? elapsed : 0;
    bool wants = pausing->is_wanted || (is_away && is_alone(status));
    if (wants != pausing->is_asked && session->phase == SESSION_PLAYING &&
        session_ask_pause(session, wants)) {
        pausing->is_asked = wants;
    }
}

float draw_pause(const Ui *ui, float left, float right, float top) {
    const PauseVotes *votes = &ui->session.status.pause;
    bool is_paused = status_is_paused(&ui->session.status);
    if (votes->wanting == 0 || menu_takes_keys(ui->menu)) {
        return top;
    }
    float line = ui->fonts.line;
    Sentence title = words_count(&ui->words, is_paused ? "hud.paused" : "pause.votes",
                                 votes->wanting, votes->players);
    Sentence hint = words_fill(&ui->words,
                               ui_only_watches(ui)      ? ""
                               : is_paused              ? "pause.resume"
                               : ui->pausing->is_wanted ? "pause.withdraw"
                                                        : "pause.agree",
                               ui->pointer.is_gamepad ? ui_name_of_control(ui, ACTION_MENU)
                                                      : ui_name_of_key(ui, ACTION_PAUSE),
                               NULL);
    float width = float_min(right - left, float_max(font_width(ui->fonts.body, title.text),
                                                    font_width(ui->fonts.body, hint.text)));
    Vec2 at = {place_between(ui, width, left, right), top + line};
    float height =
        ROW * line + font_draw_wrapped(ui->fonts.body, NULL, at, width + 1, COLOUR_TEXT, hint.text);
    widget_panel(ui, at, vec2(width, height));
    widget_centred_label(ui, (Column){at, .width = width}, COLOUR_FIRE, title.text);
    font_draw_wrapped(ui->fonts.body, ui->canvas, vec2(at.x, at.y + ROW * line), width + 1,
                      COLOUR_TEXT, hint.text);
    for (int side = 0; is_paused && side < 4; side++) {
        float edge = ceilf(0.15f * line);
        Vec2 size = ui->camera.size;
        Vec2 low = {side == 1 ? size.x - edge : 0, side == 3 ? size.y - edge : 0};
        canvas_box(ui->canvas, low, vec2(side == 0 ? edge : size.x, side == 2 ? edge : size.y),
                   darkened(COLOUR_FIRE, 0.8f));
    }
    return at.y + height + 0.5f * line;
}
