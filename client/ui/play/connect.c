#include "client/ui/play/connect.h"

#include "client/ui/play/listen.h"
#include "common/base/text.h"

#include <errno.h>
#include <string.h>

static bool open_session(Ui *ui, const char *address, bool is_own_server, Error *error) {
    LoginDesc desc = ui->connection.wished;
    desc.server = address;
    desc.is_own_server = is_own_server;
    desc.name = !ui->menu.has_start_screen ? desc.name
                : ui->settings.name[0]     ? ui->settings.name
                                           : NULL;
    if (!connection_open(&ui->connection, &desc, error)) {
        return false;
    }
    Hello hello = ui->connection.login.hello;
    hello.spectator = ui->watching.is_spectator;
    TEXT_COPY(hello.language, ui->words.language);
    TEXT_COPY(hello.team, ui->menu.team);
    if (ui->menu.password[0]) {
        TEXT_COPY(hello.password, ui->menu.password);
    }
    progress_forget(&ui->progress);
    session_start(&ui->session, ui->connection.transport, &hello, ui_listener(ui), clock_now());
    art_open(&ui->art, &ui->session, NULL);
    return true;
}

bool ui_connect(Ui *ui, const char *address, Error *error) {
    return open_session(ui, address, false, error);
}

bool ui_open_replay(Ui *ui, const char *path, Error *error) {
    if (!watching_open_replay(&ui->watching, path, &ui->session, ui_listener(ui), error)) {
        return false;
    }
    art_open(&ui->art, &ui->session, path);
    return true;
}

// The player is told in their own language, and the log has the particulars.
static void tell_trouble(Ui *ui, const char *key, const char *subject, const Error *error) {
    log_line(&ui->connection.wished.log, LOG_WARNING, "%s", error->text);
    menu_set_trouble(&ui->menu, words_fill(&ui->words, key, subject, NULL));
}

static bool enter(Ui *ui, const char *address, bool is_own_server) {
    Error error;
    Path folder = {"~/.local/share/sortie"};
    settings_remember(&ui->settings);
    if (!open_session(ui, address, is_own_server, &error)) {
        path_of_data_file(&folder, "", &(Error){0});
        tell_trouble(ui, "trouble.files", folder.text, &error);
        return false;
    }
    ui_show_sheet(ui, SHEET_NONE);
    return true;
}

void ui_join(Ui *ui, const char *typed) {
    char *address = text_trimmed_copy(typed);
    Endpoint endpoint = {"127.0.0.1", DEFAULT_PORT};
    Error error;
    menu_set_address(&ui->menu, address);
    if (address[0] && !endpoint_parse(address, &endpoint, &error)) {
        tell_trouble(ui, "trouble.address", address, &error);
    } else if (!address_resolve(endpoint.host, endpoint.port, &(Address){0}, &error)) {
        tell_trouble(ui, "trouble.host", endpoint.host, &error);
    } else {
        enter(ui, address[0] ? address : endpoint.host, false);
    }
    free(address);
}

// All that the server leaves behind is its last words.
static void tell_of_failed_start(Ui *ui, const Error *error) {
    Path log = {SERVER_LOG};
    path_of_data_file(&log, SERVER_LOG, &(Error){0});
    if (strstr(error->text, strerror(EADDRINUSE))) {
        tell_trouble(ui, "trouble.port", ui->settings.host_port, error);
    } else {
        tell_trouble(ui, strstr(error->text, "using this save") ? "trouble.save" : "trouble.start",
                     log.text, error);
    }
}

void ui_start_world(Ui *ui, int world, bool is_new_game) {
    bool is_solo = !ui->menu.is_for_friends;
    ServerWishes wishes = {is_solo ? "127.0.0.1" : ui->settings.host_bind,
                           is_solo ? "0" : ui->settings.host_port, ui->worlds.all[world].name,
                           is_new_game};
    OwnServer own;
    Error error;
    if (!connection_start_server(&ui->connection, wishes, &own, &error)) {
        tell_of_failed_start(ui, &error);
        return;
    }
    settings_note_world(&ui->settings, wishes.world);
    if (enter(ui, own.address, true) && !is_solo) {
        ui_notify(ui, COLOUR_FRIEND, words_fill(&ui->words, "news.hosting", own.port, NULL).text);
    }
}

void ui_disconnect(Ui *ui) {
    connection_close(&ui->connection, &ui->session);
    watching_close_replay(&ui->watching);
    art_close(&ui->art);
    session_free(&ui->session);
    playback_free(&ui->playback);
    ui->session = (Session){0};
    ui->playback = (Playback){0};
    ui->debrief = (Debrief){0};
    ui->pausing = (Pausing){0};
    chat_box_close(&ui->chat);
    banner_clear(&ui->banner);
    notices_clear(&ui->notices);
    tactics_cancel(&ui->tactics);
    doors_free(&ui->doors);
    ground_clear(&ui->ground);
}

Sentence ui_explain_failure(const Ui *ui) {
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
                      ui->connection.login.known_servers.text);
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
        Sentence trouble = ui_explain_failure(ui);
        login_report_failure(&ui->connection.login, &ui->session);
        ui_disconnect(ui);
        ui_show_sheet(ui, sheet);
        menu_set_trouble(&ui->menu, trouble);
    }
}
