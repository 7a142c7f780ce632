#include "client/ui/state/connection.h"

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

bool connection_start_server(Connection *connection, ServerWishes wishes, OwnServer *own,
                             Error *error) {
    Path program;
    Path log;
    if (!path_beside_program(&program, "sortie-server", error) ||
        !path_in_data_folder(&log, SERVER_LOG, error)) {
        return false;
    }
    const char *const arguments[] = {
        program.text, "--bind",  wishes.bind,  "--port",
        wishes.port,  "--world", wishes.world, wishes.is_new_game ? "--new-game" : NULL,
        NULL};
    char line[128];
    if (!child_start(&connection->server, arguments, log.text, line, sizeof line) ||
        !strrchr(line, ' ') || !strrchr(line, ':')) {
        return explain_failed_start(log.text, error);
    }
    const char *bound = strrchr(line, ' ') + 1;
    const char *colon = strrchr(line, ':');
    bool is_everywhere = strncmp(bound, "0.0.0.0", 7) == 0;
    snprintf(own->address, sizeof own->address, "%s%s", is_everywhere ? "127.0.0.1" : "",
             is_everywhere ? colon : bound);
    TEXT_COPY(own->port, colon + 1);

    return true;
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

void connection_close(Connection *connection, Session *session) {
    if (connection->transport) {
        session->listener = (SessionListener){0};
        for (session_leave(session); !session_is_over(session);
             clock_sleep_until(clock_now() + 5 * MILLISECOND)) {
            session_update(session, clock_now());
        }
        transport_destroy(connection->transport);
        login_release(&connection->login);
    }
    child_stop(&connection->server);
    connection->transport = NULL;
}
