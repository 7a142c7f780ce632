#include "client/ui/screens/invitation.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/screens/menu.h"

#define WIDTH 36.0f // in lines
#define BUTTON_WIDTH 11.0f

enum {
    MOST_ADDRESSES = 6 // the server's log has them all
};

// To the clipboard. Each invitation has two choices: its address, and its link.
static void hosting_copy(Ui *ui, int choice) {
    Hosting *hosting = ui->hosting;
    const Invitation *invitation = &hosting->invitations.all[choice / 2];
    const char *text = choice % 2 ? invitation->link : invitation->address.text;
    hosting->copied = SDL_SetClipboardText(text) == 0 ? choice + 1 : 0;
}

static void draw_address(const Ui *ui, Column row, int index) {
    float line = ui->fonts.line;
    Column buttons = layout_cut_right(&row, (2 * BUTTON_WIDTH + 0.3f) * line, 0);
    widget_label(ui, layout_inset(row, 0, line / 2), COLOUR_FIRE,
                 ui->hosting->invitations.all[index].address.text);
    for (int is_link = 0; is_link <= 1; is_link++) {
        Column button = layout_cell(buttons, is_link, 2, 0.3f * line);
        int choice = 2 * index + is_link;
        const char *key = ui->hosting->copied == choice + 1 ? "invite.copied"
                          : is_link                         ? "invite.copy_link"
                                                            : "invite.copy_address";
        widget_button(ui, &button, ui_words(ui, key), hosting_copy, choice);
    }
}

static void lay_out_invitation(const Ui *ui, Column *column) {
    float line = ui->fonts.line;
    int count = int_min(ui->hosting->invitations.count, MOST_ADDRESSES);
    const char *near = count == 0                ? "invite.no_network"
                       : ui->settings->announces ? "invite.announced"
                                                 : "invite.near";
    widget_paragraph(ui, column, ui->fonts.body, COLOUR_TEXT, ui_words(ui, near));
    layout_row(column, 0.6f * line);
    for (int i = 0; i < count; i++) {
        draw_address(ui, layout_row(column, CONTROL_PITCH * line), i);
    }
    if (count > 0) {
        int port = ui->connection.server_status.bound.port;
        layout_row(column, 0.3f * line);
        widget_paragraph(ui, column, ui->fonts.body, COLOUR_TEXT,
                         words_count(&ui->words, "invite.far", port, 0).text);
        layout_row(column, 0.6f * line);
    }
    widget_button(ui, column, ui_words(ui, "menu.resume"), click_show, SHEET_NONE);
}

void draw_invitation(const Ui *ui) {
    widget_sheet(ui, WIDTH, ui_words(ui, "invite.title"), lay_out_invitation);
}

void invitation_open(Ui *ui, int number) {
    (void)number;
    ui->hosting->invitations =
        invitations_list(ui->connection.server_status.bound, &ui->connection.login.server_key);
    ui->hosting->copied = 0;
    ui_show_sheet(ui, SHEET_INVITE);
}
