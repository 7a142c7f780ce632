// Getting into a game, on someone else's server or on one of our own, and out of it again.
#include "client/ui/palette.h"
#include "client/ui/ui.h"
#include "common/base/text.h"

#include <string.h>

// The last line of its log says why.
static bool explain_failed_start(const char *log_path, Error *error) {
    Buffer log = {0};
    Bytes last = text_bytes("sortie-server did not start");
    if (file_read_start(log_path, MAX_FILE_BYTES, &log, error)) {
        for (Bytes rest = buffer_bytes(&log), line; text_next_line(&rest, &line);) {
            last = line;
        }
    }
    error_format(error, "%.*s", (int)last.size, last.data);
    buffer_free(&log);
    return false;
}

static bool start_server(Ui *ui, bool for_friends, char *address, size_t capacity, Error *error) {
    Path program;
    Path log;
    if (!path_beside_program(&program, "sortie-server", error) ||
        !path_in_data_folder(&log, "server.log", error)) {
        return false;
    }
    const char *const arguments[] = {program.text,
                                     "--bind",
                                     for_friends ? ui->settings.host_bind : "127.0.0.1",
                                     "--port",
                                     for_friends ? ui->settings.host_port : "0",
                                     NULL};
    char line[128];
    if (!child_start(&ui->server, arguments, log.text, line, sizeof line) || !strrchr(line, ' ') ||
        !strrchr(line, ':')) {
        return explain_failed_start(log.text, error);
    }
    const char *bound = strrchr(line, ' ') + 1;
    const char *port = strrchr(line, ':');
    snprintf(address, capacity, "%s%s", strncmp(bound, "0.0.0.0", 7) == 0 ? "127.0.0.1" : "",
             strncmp(bound, "0.0.0.0", 7) == 0 ? port : bound);
    if (for_friends) {
        ui_notify(ui, COLOUR_FRIEND, words_fill(&ui->words, "news.hosting", port + 1, NULL).text);
    }
    return true;
}

bool ui_connect(Ui *ui, const char *address, bool for_friends, Error *error) {
    char own[128];
    LoginDesc desc = ui->login_desc;
    desc.server = address ? address : own;
    desc.is_own_server = !address;
    desc.name = !ui->has_menu ? desc.name : ui->settings.name[0] ? ui->settings.name : NULL;
    if (!address && !start_server(ui, for_friends, own, sizeof own, error)) {
        return false;
    }
    if (!login_prepare(&ui->login, &desc, error) ||
        !(ui->transport = login_open(&ui->login, (Faults){0}, 0, error))) {
        login_release(&ui->login);
        child_stop(&ui->server);
        return false;
    }
    Hello *hello = &ui->login.hello;
    hello->spectator = ui->watching.is_spectator;
    TEXT_COPY(hello->language, ui->words.language);
    if (ui->password[0]) {
        TEXT_COPY(hello->password, ui->password);
    }
    ui->objectives_done = UINT32_MAX;
    session_start(&ui->session, ui->transport, hello, ui_listener(ui), clock_now());
    return true;
}

void ui_disconnect(Ui *ui) {
    if (ui->transport) {
        ui->session.listener = (SessionListener){0};
        for (session_leave(&ui->session); !session_is_over(&ui->session);
             clock_sleep_until(clock_now() + 5 * MILLISECOND)) {
            session_update(&ui->session, clock_now());
        }
        transport_destroy(ui->transport);
        login_release(&ui->login);
    }
    replay_close(ui->watching.replay);
    session_free(&ui->session);
    playback_free(&ui->playback);
    child_stop(&ui->server);
    ui->transport = NULL;
    ui->watching.replay = NULL;
    ui->session = (Session){0};
    ui->playback = (Playback){0};
    ui->is_chatting = false;
    memset(ui->notices, 0, sizeof ui->notices);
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
    key = ui->login.distrusts   ? "trouble.key"
          : key                 ? key
          : session->has_played ? "trouble.lost"
          : session->answered   ? "trouble.other"
                                : "trouble.no_answer";
    return words_fill(&ui->words, key, ui->login.server,
                      ui->login.distrusts ? ui->login.known_servers.text : session->failure.text);
}

void ui_follow_session(Ui *ui) {
    if (!ui->transport) {
        return;
    }
    bool had_played = ui->session.has_played;
    login_update_session(&ui->login, &ui->session, ui->now);
    if (!had_played && ui->session.has_played && ui->has_menu && !ui->server.id) {
        settings_add_recent(&ui->settings, ui->login.server);
    }
    if (ui->session.phase == SESSION_FAILED && ui->has_menu) {
        Sheet sheet = ui->server.id ? SHEET_START : SHEET_JOIN;
        Sentence trouble = explain_failure(ui);
        ui_disconnect(ui);
        ui_show_sheet(ui, sheet);
        ui->trouble = trouble;
    }
}
