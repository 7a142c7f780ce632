#include "client/ui/play/clicks.h"

#include "client/ui/play/act.h"
#include "client/ui/play/adjust.h"
#include "client/ui/play/aiming.h"
#include "client/ui/play/connect.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/watcher.h"
#include "common/base/text.h"

static void leave(Ui *ui) {
    if (ui->menu.has_start_screen) {
        ui_disconnect(ui);
        ui_show_sheet(ui, SHEET_START);
    } else {
        menu_quit(&ui->menu);
    }
}

static void say(Ui *ui) {
    Message message = {.type = MESSAGE_SAY, .chat.is_for_team = ui->chat.is_for_team};
    TEXT_COPY(message.chat.text, ui->chat.text);
    if (ui->chat.text[0] && session_send(&ui->session, &message)) {
        ui_notify(ui, COLOUR_OWN,
                  words_fill(&ui->words, ui->chat.is_for_team ? "news.team_chat" : "news.chat",
                             ui->session.welcome.name, ui->chat.text)
                      .text);
    }
    chat_box_finish(&ui->chat);
}

static void seek_to_pointer(Ui *ui, const Hotspot *bar) {
    float share = (ui->pointer.at.x - bar->low.x) / (bar->high.x - bar->low.x);
    watcher_seek(ui, (int)(share * (float)replay_length(ui->watching.replay)));
}

static void choose_game(Ui *ui, bool is_for_friends) {
    menu_set_for_friends(&ui->menu, is_for_friends && ui->worlds.count > 0);
    menu_set_world(&ui->menu, int_max(0, worlds_find(&ui->worlds, ui->settings.world)));
    ui_show_sheet(ui, ui->menu.is_for_friends ? SHEET_HOST : SHEET_WORLDS);
}

static void pick_world(Ui *ui, int world) {
    if (ui->menu.is_for_friends || ui->worlds.all[world].has_save) {
        menu_set_world(&ui->menu, world);
        ui_show_sheet(ui, ui->menu.is_for_friends ? SHEET_HOST : SHEET_WORLD);
    } else {
        ui_start_world(ui, world, false);
    }
}

// A line of chat is sent once it has been typed; any other field is only filled in.
static void press_keypad(Ui *ui, int key) {
    if (key != KEYPAD_DONE) {
        keypad_press(&ui->keypad, key);
        return;
    }
    if (ui->keypad.field.click == CLICK_SAY) {
        say(ui);
    }
    keypad_close(&ui->keypad, &ui->hotspots);
}

static void click_for_a_game(Ui *ui, Click click, int number) {
    if (click == CLICK_CHOOSE_GAME) {
        choose_game(ui, number);
    } else if (click == CLICK_PICK_WORLD) {
        pick_world(ui, number);
    } else if (click == CLICK_CONTINUE || click == CLICK_NEW_GAME) {
        menu_set_for_friends(&ui->menu, ui->menu.sheet == SHEET_HOST);
        ui_start_world(ui, number, click == CLICK_NEW_GAME);
    } else if (click == CLICK_JOIN_TYPED || click == CLICK_JOIN_RECENT) {
        ui_join(ui, click == CLICK_JOIN_TYPED ? ui->menu.address : ui->settings.recent[number]);
    } else if (click == CLICK_START_HOSTING) {
        ui_start_world(ui, ui->menu.world, false);
    } else if (click == CLICK_LEAVE) {
        leave(ui);
    } else if (click == CLICK_QUIT) {
        menu_quit(&ui->menu);
    }
}

static void click_for_friends(Ui *ui, Click click, int number) {
    if (click == CLICK_JOIN_FOUND && number < ui->lobby.games.count) {
        ui_join_found(ui, &ui->lobby.games.all[number]);
    } else if (click == CLICK_LOOK_FOR_GAMES) {
        settings_set_looking(&ui->settings, !ui->settings.looks_for_games);
    } else if (click == CLICK_MORE_GAMES) {
        lobby_turn_page(&ui->lobby);
    } else if (click == CLICK_ANNOUNCE) {
        settings_toggle_announcing(&ui->settings);
    } else if (click == CLICK_COPY) {
        hosting_copy(&ui->hosting, number);
    }
}

static void click_on_setting(Ui *ui, const Hotspot *spot) {
    if (spot->click == CLICK_DIAL) {
        adjust_dial(ui, (Dial)spot->number, spot->step);
    } else if (spot->click == CLICK_LANGUAGE) {
        adjust_language(ui, spot->step);
    } else if (spot->click == CLICK_REBIND) {
        menu_await_key(&ui->menu, (Action)spot->number);
    } else if (spot->click == CLICK_USUAL_KEYS) {
        adjust_keys_to_usual(ui);
    }
}

static void click_in_game(Ui *ui, const Hotspot *spot) {
    Bindings *bindings = &ui->settings.bindings;
    if (spot->click == CLICK_LATCH) {
        bindings_set_latched(bindings, (Action)spot->number, !bindings->is_latched[spot->number]);
    } else if (spot->click == CLICK_SELECT && bindings_is_held(bindings, ACTION_QUEUE)) {
        selection_add(&ui->selection, (EntityId)spot->number);
    } else if (spot->click == CLICK_SELECT) {
        selection_set_one(&ui->selection, (EntityId)spot->number);
    } else if (spot->click == CLICK_USE_STOCK) {
        aiming_pick_stock(ui, spot->number);
    } else if (spot->click == CLICK_ANSWER) {
        orders_choose(ui, spot->number);
    } else if (spot->click == CLICK_SAY) {
        say(ui);
    } else if (spot->click == CLICK_LOOK) {
        camera_look_at(&ui->camera, ui_pointer_in_world(ui));
    } else if (spot->click == CLICK_SEEK) {
        seek_to_pointer(ui, spot);
    }
}

// It works from a copy, since a change of sheet clears the hotspots.
void ui_click(Ui *ui, const Hotspot *clicked) {
    Hotspot spot = *clicked;
    if (spot.click == CLICK_COMMAND) {
        ui_show_sheet(ui, SHEET_NONE);
    }
    if (spot.click == CLICK_ACT || spot.click == CLICK_COMMAND) {
        ui_act(ui, (Action)spot.number);
    } else if (spot.click == CLICK_SHOW) {
        ui_show_sheet(ui, (Sheet)spot.number);
    } else if (spot.click == CLICK_TYPE) {
        press_keypad(ui, spot.number);
    }
    click_for_a_game(ui, spot.click, spot.number);
    click_for_friends(ui, spot.click, spot.number);
    click_on_setting(ui, &spot);
    click_in_game(ui, &spot);
}

void ui_nudge(Ui *ui, const Hotspot *focused, Vec2 way) {
    if (focused->step && way.x != 0) {
        Hotspot turned = *focused;
        turned.step = (int)way.x;
        ui_click(ui, &turned);
    } else if (!hotspots_move_focus(&ui->hotspots, way)) {
        hotspots_step_focus(&ui->hotspots, (int)(way.x + way.y));
    }
}
