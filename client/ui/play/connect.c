#include "client/ui/play/connect.h"

#include "client/ui/hud/chat.h"
#include "client/ui/hud/notices.h"
#include "client/ui/hud/pause.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/play/listen.h"
#include "client/ui/screens/debrief.h"
#include "client/ui/screens/invitation.h"
#include "client/ui/screens/menu.h"
#include "client/ui/screens/worlds.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/ground.h"
#include "common/os/process.h"

#include <errno.h>

// An empty password leaves that of the command line.
static bool open_session(Ui *ui, const char *address, const char *password, Error *error) {
    LoginDesc desc = ui->connection.wished;
    desc.server = address;
    desc.is_own_server = ui->connection.server.id != 0;
    desc.name = !ui->menu->has_start_screen ? desc.name
                : ui->settings.name[0]      ? ui->settings.name
                                            : NULL;
    if (!connection_open(&ui->connection, &desc, error)) {
        return false;
    }
    Hello hello = ui->connection.login.hello;
    hello.spectator = ui->watching.is_spectator;
    TEXT_COPY(hello.language, ui->words.language);
    TEXT_COPY(hello.team, ui->menu->team);
    ui->debrief->objectives_done = UINT32_MAX; // what was done before joining is no news
    session_start(&ui->session, ui->connection.transport, &hello,
                  password[0] ? password : ui->connection.login.password, ui_listener(ui),
                  clock_now());
    art_open(&ui->art, &ui->session, NULL);
    return true;
}

bool ui_connect(Ui *ui, const char *address, Error *error) {
    return open_session(ui, address, "", error);
}

bool ui_open_replay(Ui *ui, const char *path, Error *error) {
    ui->watching.replay = replay_open(path, &ui->session, ui_listener(ui), error);
    if (!ui->watching.replay) {
        return false;
    }
    art_open(&ui->art, &ui->session, path);
    return true;
}

void tell_trouble(Ui *ui, const char *key, const char *subject, const Error *error) {
    log_line(&ui->connection.wished.log, LOG_WARNING, "%s", error->text);
    ui->menu->trouble = words_fill(&ui->words, key, subject, NULL);
}

static bool enter(Ui *ui, const char *address, const char *password) {
    Error error;
    settings_remember(&ui->settings);
    if (!open_session(ui, address, password, &error)) {
        log_line(&ui->connection.wished.log, LOG_WARNING, "%s", error.text);
        ui->menu->trouble = ui_explain_failure(ui, NULL);
        return false;
    }
    ui_show_sheet(ui, SHEET_NONE);
    return true;
}

// A server trims the password in its file, so one that is typed is trimmed too.
void ui_join(Ui *ui, const char *typed) {
    char *address = text_trimmed_copy(typed);
    char *password = text_trimmed_copy(ui->menu->password);
    Error error;
    TEXT_COPY(ui->menu->address, address);
    text_make_plain(ui->menu->address);
    if (address[0] && !destination_parse(address, &(Destination){0}, &error)) {
        tell_trouble(ui, strstr(address, "//") ? "trouble.link" : "trouble.address",
                     ui->menu->address, &error);
    } else {
        enter(ui, address[0] ? address : "127.0.0.1", password);
    }
    free(address);
    free(password);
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

static void start_server(Ui *ui, ServerWishes wishes) {
    Address bound;
    Error error;
    if (!connection_start_server(&ui->connection, wishes, &bound, &error)) {
        tell_of_failed_start(ui, &error);
        return;
    }
    settings_note_world(&ui->settings, wishes.world);
    Address own = bound.host ? bound : address_loopback(bound.port);
    if (enter(ui, address_text(own).text, wishes.password) && ui->menu->is_for_friends) {
        hosting_begin(ui->hosting, bound);
    }
}

void ui_start_world(Ui *ui, int world, bool is_new_game) {
    ServerWishes wishes = {"127.0.0.1", "0", ui->worlds->all[world].name, is_new_game, NULL, ""};
    char *password = text_trimmed_copy(ui->hosting->password);
    char name[MAX_GAME_NAME_BYTES + 1];
    TEXT_COPY(name,
              ui->settings.game_name[0] ? ui->settings.game_name : ui_usual_game_name(ui).text);
    text_make_plain(name);
    if (ui->menu->is_for_friends) {
        wishes.bind = ui->settings.host_bind;
        wishes.port = ui->settings.host_port;
        wishes.announced_name = ui->settings.announces ? name : NULL;
        wishes.password = password;
    }
    start_server(ui, wishes);
    free(password);
}

void ui_disconnect(Ui *ui) {
    connection_close(&ui->connection);
    ui->hosting->is_on = false;
    replay_close(ui->watching.replay);
    ui->watching.replay = NULL;
    art_close(&ui->art);
    session_free(&ui->session);
    playback_free(&ui->playback);
    ui->session = (Session){0};
    ui->playback = (Playback){0};
    *ui->debrief = (Debrief){0};
    *ui->pausing = (Pausing){0};
    ui->paused_for = 0;
    ui->chat->is_open = false;
    *ui->banner = (Banner){0};
    *ui->notices = (Notices){0};
    tactics_cancel(ui);
    doors_free(ui->doors);
    ground_clear(ui->ground);
}

static const char *words_for_ending(const Session *session) {
    static const char *const KEYS[] = {
        [GOODBYE_PASSWORD] = "trouble.password", [GOODBYE_BANNED] = "trouble.banned",
        [GOODBYE_NAME] = "trouble.name",         [GOODBYE_REPLACED] = "trouble.replaced",
        [GOODBYE_LIMIT] = "trouble.limit",       [GOODBYE_MISBEHAVED] = "trouble.other",
        [GOODBYE_KICKED] = "trouble.kicked"};
    const char *key = (unsigned)session->goodbye < COUNT_OF(KEYS) ? KEYS[session->goodbye] : NULL;
    return key ? key : session->has_played ? "trouble.lost" : "trouble.other";
}

Sentence ui_explain_failure(const Ui *ui, const Session *session) {
    static const char *const KEYS[] = {
        [TROUBLE_NO_SUCH_NAME] = "trouble.host", [TROUBLE_NO_ANSWER] = "trouble.no_answer",
        [TROUBLE_VERSION] = "trouble.version",   [TROUBLE_FULL] = "trouble.full",
        [TROUBLE_CHANGED_KEY] = "trouble.key",   [TROUBLE_LINKS_KEY] = "trouble.links_key"};
    const Login *login = &ui->connection.login;
    Trouble trouble = login_trouble(login, session);
    if (trouble == TROUBLE_OTHER && !session) {
        Path folder = {"~/.local/share/sortie"};
        path_of_data_file(&folder, "", &(Error){0});
        return words_fill(&ui->words, "trouble.files", folder.text, NULL);
    }
    bool has_ended = session && (trouble == TROUBLE_OTHER ||
                                 (trouble == TROUBLE_NO_ANSWER && session->has_played));
    Endpoint endpoint = {0};
    bool names_host =
        trouble == TROUBLE_NO_SUCH_NAME && endpoint_parse(login->server, &endpoint, &(Error){0});
    return words_fill(&ui->words, has_ended ? words_for_ending(session) : KEYS[trouble],
                      names_host ? endpoint.host : login->server, login->known_servers.text);
}

static void greet_first_view(Ui *ui) {
    if (ui->hosting->is_on) {
        invitation_open(ui, 0);
    } else if (ui->menu->has_start_screen && !ui->connection.server.id) {
        settings_add_recent(&ui->settings, ui->connection.login.server);
    }
}

void ui_follow_session(Ui *ui) {
    if (ui->connection.is_leaving && connection_has_left(&ui->connection, &ui->session, ui->now)) {
        ui_disconnect(ui);
        ui_show_sheet(ui, SHEET_START);
    }
    if (!ui->connection.transport || ui->connection.is_leaving) {
        return;
    }
    bool had_played = ui->session.has_played;
    login_update_session(&ui->connection.login, &ui->session, ui->now);
    if (!had_played && ui->session.has_played) {
        greet_first_view(ui);
    }
    if (ui->session.phase == SESSION_FAILED && ui->menu->has_start_screen) {
        Sheet sheet = ui->connection.server.id ? SHEET_START : SHEET_JOIN;
        Sentence trouble = ui_explain_failure(ui, &ui->session);
        login_report_failure(&ui->connection.login, &ui->session);
        ui_disconnect(ui);
        ui_show_sheet(ui, sheet);
        ui->menu->trouble = trouble;
    }
}

void draw_connection(const Ui *ui) {
    const Session *session = &ui->session;
    bool loading = session->phase == SESSION_LOADING;
    if (loading && ui_has_world(ui) && ui->now - session->phase_began < SECOND / 3) {
        return; // through a portal, it would only flash
    }
    Sentence words = words_fill(&ui->words,
                                loading                                ? "link.loading"
                                : session->goodbye == GOODBYE_SHUTDOWN ? "link.stopped"
                                : session->reconnecting                ? "link.reconnecting"
                                                                       : "link.connecting",
                                ui->connection.login.server, NULL);
    Vec2 size =
        vec2(font_width(ui->fonts.body, words.text), (loading ? 2.0f : 1.0f) * ui->fonts.line);
    Vec2 at = vec2_scale(vec2_sub(ui->camera.size, size), 0.5f);
    canvas_box(ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
    widget_panel(ui, at, size);
    widget_text(ui, at, session->reconnecting ? COLOUR_WARNING : COLOUR_TEXT, words.text);
    if (loading) {
        widget_bar(ui, vec2(at.x, at.y + 1.5f * ui->fonts.line),
                   vec2(size.x, 0.5f * ui->fonts.line), session_map_progress(session), COLOUR_OWN);
    }
}

Sentence ui_usual_game_name(const Ui *ui) {
    return words_fill(&ui->words, "host.usual_name",
                      ui->settings.name[0] ? ui->settings.name : process_user_name(), NULL);
}
