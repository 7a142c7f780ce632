#include "client/ui/play/connection.h"

#include "common/base/text.h"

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

static bool run_server(Child *server, ServerWishes wishes, const char *password_path,
                       Address *bound, Error *error) {
    Path program;
    Path log;
    if (!path_beside_program(&program, "sortie-server", error) ||
        !path_in_data_folder(&log, SERVER_LOG, error)) {
        return false;
    }
    const char *arguments[16] = {program.text, "--bind",  wishes.bind, "--port",
                                 wishes.port,  "--world", wishes.world};
    int count = 7;
    if (wishes.is_new_game) {
        arguments[count++] = "--new-game";
    }
    if (wishes.announced_name) {
        arguments[count++] = "--announce";
        arguments[count++] = "--name";
        arguments[count++] = wishes.announced_name;
    }
    if (password_path) {
        arguments[count++] = "--password-file";
        arguments[count] = password_path;
    }
    char line[128]; // listening on ADDRESS:PORT
    if (!child_start(server, arguments, log.text, line, sizeof line) || !strrchr(line, ' ') ||
        !address_parse_listening(strrchr(line, ' ') + 1, bound, error)) {
        child_stop(server);
        return explain_failed_start(log.text, error);
    }
    return true;
}

// Any user can read a command line, so a password goes by a private file, which is soon gone.
bool connection_start_server(Connection *connection, ServerWishes wishes, Address *bound,
                             Error *error) {
    if (!wishes.password[0]) {
        return run_server(&connection->server, wishes, NULL, bound, error);
    }
    char name[32];
    Path path;
    snprintf(name, sizeof name, "password-%08x", random_word());
    if (!path_in_data_folder(&path, name, error) ||
        !file_create_private(path.text, text_bytes(wishes.password), error)) {
        return false;
    }
    bool ok = run_server(&connection->server, wishes, path.text, bound, error);
    file_remove(path.text, &(Error){0});
    return ok;
}

bool connection_open(Connection *connection, const LoginDesc *desc, Error *error) {
    if (!login_prepare(&connection->login, desc, error) ||
        !(connection->transport = login_open(&connection->login, (Faults){0}, 0, error))) {
        login_release(&connection->login);
        child_stop(&connection->server);
        return false;
    }
    return true;
}

void connection_leave(Connection *connection, Session *session) {
    connection->is_leaving = true;
    if (connection->transport) {
        session->listener = (SessionListener){0};
        session_leave(session);
    }
}

bool connection_has_left(Connection *connection, Session *session, Micros now) {
    if (connection->transport && !session_is_over(session)) {
        session_update(session, now);
    }
    return !connection->transport || session_is_over(session);
}

void connection_close(Connection *connection) {
    if (connection->transport) {
        transport_destroy(connection->transport);
        login_release(&connection->login);
    }
    child_stop(&connection->server);
    connection->transport = NULL;
    connection->is_leaving = false;
}
