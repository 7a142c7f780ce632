#include "client/ui/play/connect.h"

#include "client/ui/play/listen.h"
#include "common/base/text.h"

static bool start_server(Ui *ui, bool for_friends, OwnServer *own, Error *error) {
    if (!connection_start_server(&ui->connection,
                                 for_friends ? ui->settings.host_bind : "127.0.0.1",
                                 for_friends ? ui->settings.host_port : "0", own, error)) {
        return false;
    }
    if (for_friends) {
        ui_notify(ui, COLOUR_FRIEND, words_fill(&ui->words, "news.hosting", own->port, NULL).text);
    }
    return true;
}

bool ui_connect(Ui *ui, const char *address, bool for_friends, Error *error) {
    OwnServer own;
    LoginDesc desc = ui->connection.wished;
    desc.server = address ? address : own.address;
    desc.is_own_server = !address;
    desc.name = !ui->menu.has_start_screen ? desc.name
                : ui->settings.name[0]     ? ui->settings.name
                                           : NULL;
    if ((!address && !start_server(ui, for_friends, &own, error)) ||
        !connection_open(&ui->connection, &desc, error)) {
        return false;
    }
    Hello hello = ui->connection.login.hello;
    hello.spectator = ui->watching.is_spectator;
    TEXT_COPY(hello.language, ui->words.language);
    if (ui->menu.password[0]) {
        TEXT_COPY(hello.password, ui->menu.password);
    }
    progress_forget(&ui->progress);
    session_start(&ui->session, ui->connection.transport, &hello, ui_listener(ui), clock_now());
    return true;
}

void ui_disconnect(Ui *ui) {
    connection_close(&ui->connection, &ui->session);
    watching_close_replay(&ui->watching);
    session_free(&ui->session);
    playback_free(&ui->playback);
    ui->session = (Session){0};
    ui->playback = (Playback){0};
    chat_box_set_open(&ui->chat, false);
    notices_clear(&ui->notices);
    tactics_cancel(&ui->tactics);
    doors_free(&ui->doors);
}

static Sentence explain_failure(const Ui *ui) {
    static const char *const KEYS[] = {
        [GOODBYE_VERSION] = "trouble.version",   [GOODBYE_FULL] = "trouble.full",
        [GOODBYE_PASSWORD] = "trouble.password", [GOODBYE_BANNED] = "trouble.banned",
        [GOODBYE_NAME] = "trouble.name",         [GOODBYE_REPLACED] = "trouble.replaced",
        [GOODBYE_LIMIT] = "trouble.limit",       [GOODBYE_MISBEHAVED] = "trouble.other",
        [GOODBYE_KICKED] = "trouble.kicked"};
    const Session *session = &ui->session;
    const char *key = (unsigned)session->goodbye < COUNT_OF(KEYS) ? KEYS[session->goodbye] : NULL;
    key = ui->connection.login.distrusts ? "trouble.key"
          : key                          ? key
          : session->has_played          ? "trouble.lost"
          : session->answered            ? "trouble.other"
                                         : "trouble.no_answer";
    return words_fill(&ui->words, key, ui->connection.login.server,
                      ui->connection.login.distrusts ? ui->connection.login.known_servers.text
                                                     : session->failure.text);
}

void ui_follow_session(Ui *ui) {
    if (!ui->connection.transport) {
        return;
    }
    bool had_played = ui->session.has_played;
    login_update_session(&ui->connection.login, &ui->session, ui->now);
    if (!had_played && ui->session.has_played && ui->menu.has_start_screen &&
        !ui->connection.server.id) {
        settings_add_recent(&ui->settings, ui->connection.login.server);
    }
    if (ui->session.phase == SESSION_FAILED && ui->menu.has_start_screen) {
        Sheet sheet = ui->connection.server.id ? SHEET_START : SHEET_JOIN;
        Sentence trouble = explain_failure(ui);
        ui_disconnect(ui);
        ui_show_sheet(ui, sheet);
        menu_set_trouble(&ui->menu, trouble);
    }
}
