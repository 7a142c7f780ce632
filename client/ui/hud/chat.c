#include "client/ui/hud/chat.h"

#include "client/ui/hud/notices.h"

void chat_send(Ui *ui, int number) {
    (void)number;
    Message message = {.type = MESSAGE_SAY, .chat.is_for_team = ui->chat->is_for_team};
    TEXT_COPY(message.chat.text, ui->chat->text);
    if (ui->chat->text[0] && session_send(&ui->session, &message)) {
        ui_tell(ui, COLOUR_OWN, ui->chat->is_for_team ? "news.team_chat" : "news.chat",
                ui->session.welcome.name, ui->chat->text);
    }
    *ui->chat = (ChatBox){0};
}

void draw_chat(const Ui *ui, float y) {
    if (ui->chat->is_open) {
        float line = ui->fonts.line;
        const char *label = ui_words(ui, ui->chat->is_for_team ? "bind.team_chat" : "bind.chat");
        hotspots_take_focus_from_here(ui->hotspots);
        widget_field(
            ui, &(Column){{0.5f * line, y}, .width = 30 * line},
            (TextField){label, "", ui->chat->text, sizeof ui->chat->text, .submit = chat_send});
    }
}
