// A dialogue, and its answers.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/hud.h"
#include "client/ui/hud/pictures.h"
#include "client/ui/play/orders.h"

#define PORTRAIT 5.0f // in lines
#define GAP 0.35f

// One that the player cannot afford has no number, and is grey.
static void lay_out_answer(const Ui *ui, Column *column, Font *font, const Talk *talk, int number) {
    const char *price = ui->session.status.price_words[number].text;
    bool is_open = number < talk->answer_count;
    float gap = GAP * font_height(font);
    Column words = layout_inset(*column, gap, gap / 2);
    Column cost =
        layout_cut_right(&words, float_min(0.4f * column->width, font_width(font, price) + 1), gap);
    char text[MAX_PROSE_BYTES + 16];
    snprintf(text, sizeof text, "%d. %s", number + 1, talk->answers[number]);
    const char *shown = is_open ? text : talk->answers[number];
    float height =
        float_max(font_draw_wrapped(font, NULL, words.at, words.width, COLOUR_FIRE, shown),
                  font_draw_wrapped(font, NULL, cost.at, cost.width, COLOUR_FIRE, price));
    Column row = layout_row(column, gap + height);
    Hotspot spot = {
        row.at, {row.at.x + row.width, column->at.y}, orders_choose, number, .takes_focus = true};
    if (!row.only_measures && is_open && hotspots_add(ui->hotspots, spot)) {
        widget_plate(ui, (Box){spot.low, spot.high}, COLOUR_BUTTON);
    }
    widget_paragraph(ui, &words, font, is_open ? COLOUR_FIRE : darkened(COLOUR_FAINT, 0.8f), shown);
    widget_paragraph(ui, &cost, font, is_open ? COLOUR_TEXT : darkened(COLOUR_ENEMY, 0.8f), price);
}

static void lay_out_talk(const Ui *ui, Column *column) {
    Talk talk = status_talk(&ui->session.status);
    const Look *portrait = art_speaker_look(&ui->art, ROLE_PORTRAIT);
    Font *font = column->is_tight ? ui->fonts.small : ui->fonts.body;
    float line = font_height(font);
    bool has_face = portrait || (talk.speaker[0] && !column->is_tight);
    float side = roundf(has_face ? (portrait ? PORTRAIT : 0.7f * PORTRAIT) * line : 0);
    Column speech = *column;
    Vec2 face = layout_cut_left(&speech, side, has_face ? 0.7f * line : 0).at;
    Box box = {face, vec2_add(face, vec2(side, side))};
    if (has_face && !column->only_measures && !art_draw_in_box(ui_art(ui), portrait, box)) {
        draw_portrait(ui, "", talk.speaker, box, COLOUR_WALL_LIT);
    }
    widget_paragraph(ui, &speech, font, COLOUR_NPC, talk.speaker);
    layout_row(&speech, GAP * line / 2);
    widget_paragraph(ui, &speech, font, COLOUR_TEXT, talk.text);
    layout_row(column, float_max(speech.at.y - face.y, side) + GAP * line);
    for (int i = 0; i < talk.answer_count + talk.barred_count; i++) {
        lay_out_answer(ui, column, font, &talk, i);
    }
}

// It stands in place of the squad's cards. One that is too long takes the window's width, and
// smaller letters.
void draw_talk(const Ui *ui) {
    if (!ui_is_talking(ui)) {
        return;
    }
    Vec2 window = ui->camera.size;
    float line = ui->fonts.line;
    float left = 1.4f * line;
    Column column = {.width = float_min(30 * line, window.x - left - 1.4f * line)};
    if (widget_measure(ui, column, lay_out_talk) > window.y - 2 * line) {
        column = (Column){.width = float_min(60 * line, window.x - 2 * left), .is_tight = true};
    }
    float height = widget_measure(ui, column, lay_out_talk);
    column.at = vec2((window.x - column.width) / 2, window.y - 1.2f * line - height);
    widget_card(ui, column.at, vec2(column.width, height));
    lay_out_talk(ui, &column);
}
