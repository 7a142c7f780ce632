#include "client/ui/screens/invitation.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/screens/menu.h"

#define WIDTH 36.0f // in lines
#define BUTTON_WIDTH 11.0f

enum {
    MOST_ADDRESSES = 6 // the server's log has them all
};

// Each invitation has two things to copy: its address, and its link.
static int hosting_choice(int invitation, bool is_link) {
    return 2 * invitation + is_link;
}

// To the clipboard.
static void hosting_copy(Ui *ui, int choice) {
    Hosting *hosting = ui->hosting;
    const Invitation *invitation = &hosting->invitations.all[choice / 2];
    const char *text = choice % 2 ? invitation->link : invitation->address.text;
    hosting->copied = SDL_SetClipboardText(text) == 0 ? choice + 1 : 0;
}

static void draw_address(const Ui *ui, Column *column, int index) {
    float line = ui->fonts.line;
    float left = column->at.x + column->width - (2 * BUTTON_WIDTH + 0.3f) * line;
    widget_label(ui, vec2(column->at.x, column->at.y + line / 2), left - column->at.x, COLOUR_FIRE,
                 ui->hosting->invitations.all[index].address.text);
    for (int is_link = 0; is_link <= 1; is_link++) {
        Column button = {{left + (float)is_link * (BUTTON_WIDTH + 0.3f) * line, column->at.y},
                         .width = BUTTON_WIDTH * line};
        int choice = hosting_choice(index, is_link);
        const char *key = ui->hosting->copied == choice + 1 ? "invite.copied"
                          : is_link                         ? "invite.copy_link"
                                                            : "invite.copy_address";
        widget_button(ui, &button, ui_words(ui, key), hosting_copy, choice);
    }
    column->at.y += CONTROL_PITCH * line;
}

// In lines, with the gap after it. With no column it only measures.
static float draw_paragraph(const Ui *ui, Column *column, const char *text) {
    float lines = 0.6f + font_draw_wrapped(ui->fonts.body, column ? ui->canvas : NULL,
                                           column ? column->at : vec2(0, 0), WIDTH * ui->fonts.line,
                                           COLOUR_TEXT, text) /
                             ui->fonts.line;
    if (column) {
        column->at.y += lines * ui->fonts.line;
    }
    return lines;
}

void draw_invitation(const Ui *ui) {
    int count = int_min(ui->hosting->invitations.count, MOST_ADDRESSES);
    const char *near = ui_words(ui, count == 0                ? "invite.no_network"
                                    : ui->settings->announces ? "invite.announced"
                                                              : "invite.near");
    Sentence far =
        words_count(&ui->words, "invite.far", ui->connection.server_status.bound.port, 0);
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
    widget_button(ui, &column, ui_words(ui, "menu.resume"), click_show, SHEET_NONE);
}

void invitation_open(Ui *ui, int number) {
    (void)number;
    ui->hosting->invitations =
        invitations_list(ui->connection.server_status.bound, &ui->connection.login.server_key);
    ui->hosting->copied = 0;
    ui_show_sheet(ui, SHEET_INVITE);
}
