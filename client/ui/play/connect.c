#include "client/ui/play/connect.h"

#include "client/core/replay.h"
#include "client/ui/hud/abilities.h"
#include "client/ui/hud/chat.h"
#include "client/ui/hud/notices.h"
#include "client/ui/hud/pause.h"
#include "client/ui/hud/problems.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/play/listen.h"
#include "client/ui/screens/debrief.h"
#include "client/ui/screens/invitation.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/ground.h"
#include "common/os/installed.h"
#include "common/os/process.h"

static void open_connection(Ui *ui, const char *address, const char *password,
                            const LocalServerDesc *own) {
    LoginDesc desc = ui->connection.options;
    desc.server = address;
    if (ui->menu->has_start_screen) {
        desc.name = ui->settings->name[0] ? ui->settings->name : NULL;
        settings_remember(ui->settings);
    }
    connection_open(&ui->connection, &desc, password, own);
}

static void start_session(Ui *ui) {
    Hello hello = ui->connection.login.hello;
    hello.spectator = ui->watching.is_spectator;
    TEXT_COPY(hello.language, ui->words.language);
    TEXT_COPY(hello.team, ui->menu->team);
    ui->debrief->objectives_done = UINT32_MAX; // what was done before joining is no news
    session_start(&ui->session, ui->connection.transport, &hello, ui->connection.login.password,
                  ui_listener(ui), clock_now());
    art_open(&ui->art, &ui->session, NULL);
}

static bool wait_to_connect(Ui *ui, Error *error) {
    while (!connection_update(&ui->connection, &ui->session, clock_now(), error)) {
        clock_sleep_until(clock_now() + MILLISECOND);
    }
    if (ui->connection.transport) {
        start_session(ui);
    }
    return ui->connection.transport != NULL;
}

bool ui_connect(Ui *ui, const char *address, Error *error) {
    open_connection(ui, address, "", NULL);
    return wait_to_connect(ui, error);
}

// Only what the player may be editing is watched.
bool ui_play_alone(Ui *ui, const char *world, bool is_map, bool is_new_game, Error *error) {
    Path path;
    WorldSource source = is_map ? WORLD_BY_PATH : installed_find(world, &path, error);
    if (source == WORLD_NOWHERE) {
        return false;
    }
    bool is_watched = is_map || (source != WORLD_SHIPPED && folder_exists(path.text));
    open_connection(
        ui, NULL, "",
        &(LocalServerDesc){"127.0.0.1", "0", world, is_new_game, "", "", is_map,
                           .problems = is_watched ? problems_begin(ui->problems) : NULL});
    return wait_to_connect(ui, error);
}

bool ui_open_replay(Ui *ui, const char *path, Error *error) {
    ui->watching.replay = replay_open(path, &ui->session, ui_listener(ui), error);
    if (!ui->watching.replay) {
        return false;
    }
    art_open(&ui->art, &ui->session, path);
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
        open_connection(ui, address[0] ? address : "127.0.0.1", password, NULL);
    }
    free(address);
    free(password);
}

void ui_start_world(Ui *ui, int world, bool is_new_game) {
    const ListedWorld *listed = &ui->worlds->all[world];
    LocalServerDesc desc = {
        "127.0.0.1", "0", listed->path.text[0] ? listed->path.text : listed->name,
        is_new_game, "",  .password = ""};
    char *password = text_trimmed_copy(ui->hosting->password);
    char name[MAX_GAME_NAME_BYTES + 1];
    TEXT_COPY(name,
              ui->settings->game_name[0] ? ui->settings->game_name : ui_usual_game_name(ui).text);
    text_make_plain(name);
    if (ui->menu->is_for_friends) {
        desc.bind = ui->settings->host_bind;
        desc.port = ui->settings->host_port;
        desc.name = ui->settings->announces ? name : "";
        desc.password = password;
        desc.is_for_friends = true;
        desc.serves_page = ui->hosting->serves_page;
        desc.opens_port = ui->hosting->opens_port;
    }
    ui->menu->world = world;
    open_connection(ui, NULL, desc.password, &desc);
    free(password);
}

void ui_disconnect(Ui *ui) {
    connection_close(&ui->connection);
    ui->hosting->is_on = false;
    ui->hosting->news = (LocalServerNews){0};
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
    *ui->cooldowns = (Cooldowns){0};
    doors_free(ui->doors);
    ground_clear(ui->ground);
}

static const char *words_for_ending(const Session *session) {
    static const char *const KEYS[] = {
        [GOODBYE_PASSWORD] = "trouble.password", [GOODBYE_BANNED] = "trouble.banned",
        [GOODBYE_REPLACED] = "trouble.replaced", [GOODBYE_LIMIT] = "trouble.limit",
        [GOODBYE_MISBEHAVED] = "trouble.other",  [GOODBYE_KICKED] = "trouble.kicked"};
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
    if (session && session->goodbye == GOODBYE_NAME) {
        return words_fill(&ui->words, "trouble.name", login->server,
                          key_code(key_text(&login->identity.public_key)).text);
    }
    Endpoint endpoint = {0};
    bool names_host =
        trouble == TROUBLE_NO_SUCH_NAME && endpoint_parse(login->server, &endpoint, &(Error){0});
    return words_fill(&ui->words, has_ended ? words_for_ending(session) : KEYS[trouble],
                      names_host ? endpoint.host : login->server, login->known_servers.text);
}

static void greet_first_view(Ui *ui) {
    if (ui->hosting->is_on) {
        invitation_open(ui, 0);
    } else if (ui->menu->has_start_screen && !ui->connection.is_own_server) {
        settings_add_recent(ui->settings, ui->connection.login.server);
    }
}

static void enter_game(Ui *ui) {
    start_session(ui);
    ui_show_sheet(ui, SHEET_NONE);
    if (ui->connection.is_own_server) {
        ui->hosting->is_on = ui->menu->is_for_friends;
        TEXT_COPY(ui->settings->world, ui->worlds->all[ui->menu->world].name);
        settings_remember(ui->settings);
    }
}

static void tell_of_failed_start(Ui *ui, const LocalServerStatus *status) {
    Path log = {SERVER_LOG};
    path_of_data_file(&log, SERVER_LOG, &(Error){0});
    if (status->is_port_taken) {
        tell_trouble(ui, "trouble.port", ui->settings->host_port, &status->error);
    } else if (status->is_save_in_doubt) { // so that New game is offered
        ui->worlds->all[ui->menu->world].has_save = true;
        ui_show_sheet(ui, ui->menu->is_for_friends ? SHEET_HOST : SHEET_WORLD);
        tell_trouble(ui, "trouble.moved", log.text, &status->error);
    } else if (IS_IN_BROWSER ||
               (!status->is_save_in_use && ui->worlds->all[ui->menu->world].path.text[0])) {
        tell_trouble(ui, "trouble.world", status->error.text, &status->error);
    } else {
        tell_trouble(ui, status->is_save_in_use ? "trouble.save" : "trouble.start", log.text,
                     &status->error);
    }
}

static void follow_connection(Ui *ui) {
    Error error;
    ConnectionChange change = connection_update(&ui->connection, &ui->session, ui->now, &error);
    if (change == CONNECTION_OPENED) {
        enter_game(ui);
    } else if (change == CONNECTION_SERVER_FAILED) {
        tell_of_failed_start(ui, &ui->connection.server_status);
    } else if (change == CONNECTION_LOGIN_FAILED) {
        log_line(&ui->connection.options.log, LOG_WARNING, "%s", error.text);
        ui->menu->trouble = ui_explain_failure(ui, NULL);
    } else if (change == CONNECTION_LEFT) {
        ui_disconnect(ui);
        ui_show_sheet(ui, SHEET_START);
    }
}

void ui_hang_up(Ui *ui) {
    Connection *connection = &ui->connection;
    for (; connection->opening; clock_sleep_until(clock_now() + MILLISECOND)) {
        follow_connection(ui);
    }
    connection_leave(connection, &ui->session);
    while (!connection_update(connection, &ui->session, clock_now(), &(Error){0})) {
        clock_sleep_until(clock_now() + 5 * MILLISECOND);
    }
}

void ui_follow_session(Ui *ui) {
    follow_connection(ui);
    if (!ui->connection.transport || ui->connection.is_leaving) {
        return;
    }
    hosting_update(ui);
    bool had_played = ui->session.has_played;
    login_update_session(&ui->connection.login, &ui->session, ui->now);
    if (!had_played && ui->session.has_played) {
        greet_first_view(ui);
    }
    if (ui->session.phase == SESSION_FAILED && ui->menu->has_start_screen) {
        Sheet sheet = ui->connection.is_own_server ? SHEET_START : SHEET_JOIN;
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
        widget_bar(ui, (Column){{at.x, at.y + 1.5f * ui->fonts.line}, .width = size.x}, 0.5f,
                   session_map_progress(session), COLOUR_OWN);
    }
}

Sentence ui_usual_game_name(const Ui *ui) {
    return words_fill(&ui->words, "host.usual_name",
                      ui->settings->name[0] ? ui->settings->name : process_user_name(), NULL);
}
