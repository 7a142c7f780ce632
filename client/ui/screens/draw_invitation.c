#include "client/ui/screens/draw_invitation.h"

#include "client/ui/hud/widgets.h"

#define WIDTH 36.0f // in lines
#define BUTTON_WIDTH 11.0f

enum {
    MOST_ADDRESSES = 6 // the server's log has them all
};

static void draw_address(Ui *ui, Column *column, int index) {
    float line = ui->fonts.line;
    float left = column->at.x + column->width - (2 * BUTTON_WIDTH + 0.3f) * line;
    widget_label(ui, vec2(column->at.x, column->at.y + line / 2), left - column->at.x, COLOUR_FIRE,
                 ui->hosting.invitations.all[index].address.text);
    for (int is_link = 0; is_link <= 1; is_link++) {
        Column button = {{left + (float)is_link * (BUTTON_WIDTH + 0.3f) * line, column->at.y},
                         .width = BUTTON_WIDTH * line};
        int choice = hosting_choice(index, is_link);
        const char *key = ui->hosting.copied == choice + 1 ? "invite.copied"
                          : is_link                        ? "invite.copy_link"
                                                           : "invite.copy_address";
        widget_button(ui, &button, ui_words(ui, key), CLICK_COPY, choice);
    }
    column->at.y += CONTROL_PITCH * line;
}

// In lines, with the gap after it. With no column it only measures.
static float draw_paragraph(Ui *ui, Column *column, const char *text) {
    float lines = 0.6f + font_draw_wrapped(ui->fonts.body, column ? &ui->canvas : NULL,
                                           column ? column->at : vec2(0, 0), WIDTH * ui->fonts.line,
                                           COLOUR_TEXT, text) /
                             ui->fonts.line;
    if (column) {
        column->at.y += lines * ui->fonts.line;
    }
    return lines;
}

void draw_invitation(Ui *ui) {
    int count = int_min(ui->hosting.invitations.count, MOST_ADDRESSES);
    const char *near = ui_words(ui, count == 0               ? "invite.no_network"
                                    : ui->settings.announces ? "invite.announced"
                                                             : "invite.near");
    Sentence far = words_count(&ui->words, "invite.far", ui->hosting.bound.port, 0);
    float height = draw_paragraph(ui, NULL, near) + (float)(count + 1) * CONTROL_PITCH +
                   (count > 0 ? draw_paragraph(ui, NULL, far.text) + 0.3f : 0);
    Column column = widget_sheet(ui, WIDTH, height, ui_words(ui, "invite.title"));
    draw_paragraph(ui, &column, near);
    for (int i = 0; i < count; i++) {
        draw_address(ui, &column, i);
    }
    if (count > 0) {
        column.at.y += 0.3f * ui->fonts.line;
        draw_paragraph(ui, &column, far.text);
    }
    widget_button(ui, &column, ui_words(ui, "menu.resume"), CLICK_SHOW, SHEET_NONE);
}
