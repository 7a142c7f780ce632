#include "client/ui/hud/draw_tactics.h"

#include "client/ui/forecast.h"
#include "client/ui/hud/draw_squad.h"
#include "client/ui/hud/widgets.h"

#define WIDEST_BUTTON 6.4f // in lines
#define HEIGHT 2.5f

typedef struct Button {
    Action action;
    const char *key;
    bool is_on;
    uint32_t code; // that its words name
} Button;

static void draw_button(Ui *ui, const Button *button, Vec2 at, float width) {
    float line = ui->fonts.line;
    Hotspot spot = {at,
                    {at.x + width, at.y + HEIGHT * line},
                    CLICK_ACT,
                    (int)button->action,
                    .takes_focus = ui->tactics.has_focus};
    bool has_focus = hotspots_add(&ui->hotspots, spot);
    canvas_box(&ui->canvas, spot.low, spot.high,
               faded(has_focus ? COLOUR_BUTTON_LIT : COLOUR_PANEL, 0.88f));
    canvas_box(&ui->canvas, spot.low, vec2(spot.high.x, at.y + 0.15f * line),
               button->is_on ? COLOUR_FIRE
               : has_focus   ? COLOUR_OWN
                             : COLOUR_WALL);
    widget_label(ui, vec2_along(at, vec2(0.35f, 0.3f), line), width - 0.4f * line,
                 button->is_on ? COLOUR_FIRE : COLOUR_TEXT,
                 words_fill(&ui->words, button->key, code_name(button->code).text, NULL).text);
    Action control = !ui->gamepad.is_in_use  ? button->action
                     : ui->tactics.has_focus ? ACTION_USE
                                             : ACTION_TACTICS;
    font_draw_clipped(ui->fonts.small, &ui->canvas, vec2_along(at, vec2(0.35f, 1.45f), line),
                      width - 0.4f * line, COLOUR_FAINT, ui_name_of_control(ui, control));
}

static void draw_hint(Ui *ui, Vec2 foot, float width) {
    AimKind aim = ui->tactics.aim;
    Action again = aim == AIM_THROW    ? ACTION_THROW
                   : aim == AIM_BREACH ? ACTION_BREACH
                                       : ACTION_GIVE;
    Sentence hint =
        !aim ? words_fill(&ui->words, "tactics.will_wait", code_name(ui->tactics.code).text, NULL)
             : words_fill(&ui->words, ui->gamepad.is_in_use ? "tactics.pad_hint" : "tactics.hint",
                          ui_name_of_control(ui, again), NULL);
    foot.y -= font_draw_wrapped(ui->fonts.body, NULL, foot, width, COLOUR_TEXT, hint.text);
    widget_note(ui, foot, width, COLOUR_TEXT, hint.text);
}

void draw_tactics(Ui *ui) {
    const Tactics *tactics = &ui->tactics;
    if (ui_only_watches(ui) || ui_is_talking(ui)) {
        return;
    }
    const Button buttons[] = {{ACTION_THROW, "tactics.throw", tactics->aim == AIM_THROW, 0},
                              {ACTION_BREACH, "tactics.breach", tactics->aim == AIM_BREACH, 0},
                              {ACTION_GIVE, "tactics.give", tactics->aim == AIM_GIVE, 0},
                              {ACTION_CODE, tactics->code ? "tactics.code" : "tactics.no_code",
                               tactics->code > 0, tactics->code},
                              {ACTION_GO, "tactics.go", false, forecast_go_code(ui)}};
    float line = ui->fonts.line;
    Vec2 at = {(SQUAD_WIDTH + 2) * line, ui->camera.size.y - (HEIGHT + 0.5f) * line};
    float pitch = float_min(WIDEST_BUTTON * line,
                            (ui->camera.size.x - at.x - 0.5f * line) / (float)COUNT_OF(buttons));
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        draw_button(ui, &buttons[i], vec2(roundf(at.x + (float)i * pitch), roundf(at.y)),
                    roundf(pitch - 0.2f * line));
    }
    if (tactics->aim || tactics->code) {
        draw_hint(ui, vec2_along(at, vec2(0.5f, -0.8f), line),
                  (float)COUNT_OF(buttons) * pitch - 1.2f * line);
    }
}
