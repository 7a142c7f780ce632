#include "client/ui/play/clicks.h"

#include "client/ui/play/act.h"
#include "client/ui/play/aiming.h"
#include "client/ui/play/connect.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/watcher.h"
#include "common/base/text.h"

static void start_game(Ui *ui, const char *address, bool for_friends) {
    Error error;
    settings_remember(&ui->settings);
    if (ui_connect(ui, address, for_friends, &error)) {
        ui_show_sheet(ui, SHEET_NONE);
    } else {
        menu_set_trouble(&ui->menu,
                         words_fill(&ui->words, address ? "trouble.address" : "trouble.start",
                                    address, error.text));
    }
}

static void join(Ui *ui, const char *typed) {
    char *address = text_trimmed_copy(typed);
    menu_set_address(&ui->menu, address);
    start_game(ui, address[0] ? address : "127.0.0.1", false);
    free(address);
}

static void leave(Ui *ui) {
    if (ui->menu.has_start_screen) {
        ui_disconnect(ui);
        ui_show_sheet(ui, SHEET_START);
    } else {
        menu_quit(&ui->menu);
    }
}

static void say(Ui *ui) {
    Message message = {.type = MESSAGE_SAY, .chat.text = ""};
    TEXT_COPY(message.chat.text, ui->chat.text);
    if (ui->chat.text[0] && session_send(&ui->session, &message)) {
        ui_notify(
            ui, COLOUR_OWN,
            words_fill(&ui->words, "news.chat", ui->session.welcome.name, ui->chat.text).text);
    }
    chat_box_finish(&ui->chat);
}

static void seek_to_pointer(Ui *ui, const Hotspot *bar) {
    float share = (ui->pointer.at.x - bar->low.x) / (bar->high.x - bar->low.x);
    watcher_seek(ui, (int)(share * (float)replay_length(ui->watching.replay)));
}

void ui_click(Ui *ui, const Hotspot *spot) {
    switch (spot->click) {
    case CLICK_NOTHING:
        break;
    case CLICK_ACT:
        ui_act(ui, (Action)spot->number);
        break;
    case CLICK_SHOW:
        ui_show_sheet(ui, (Sheet)spot->number);
        break;
    case CLICK_PLAY_SOLO:
        start_game(ui, NULL, false);
        break;
    case CLICK_HOST:
        start_game(ui, NULL, true);
        break;
    case CLICK_JOIN_TYPED:
        join(ui, ui->menu.address);
        break;
    case CLICK_JOIN_RECENT:
        join(ui, ui->settings.recent[spot->number]);
        break;
    case CLICK_LEAVE:
        leave(ui);
        break;
    case CLICK_QUIT:
        menu_quit(&ui->menu);
        break;
    case CLICK_SELECT:
        selection_set_one(&ui->selection, (EntityId)spot->number);
        break;
    case CLICK_USE_STOCK:
        aiming_pick_stock(ui, spot->number);
        break;
    case CLICK_ANSWER:
        orders_choose(ui, spot->number);
        break;
    case CLICK_SAY:
        say(ui);
        break;
    case CLICK_LOOK:
        camera_look_at(&ui->camera, ui_pointer_in_world(ui), tilemap_extent(&ui->session.map));
        break;
    case CLICK_SEEK:
        seek_to_pointer(ui, spot);
        break;
    }
}
