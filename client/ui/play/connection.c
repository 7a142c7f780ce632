#include "client/ui/play/connection.h"

#include "common/base/text.h"
#include "common/os/worker.h"

typedef struct LoginJob {
    Job job;
    Worker *worker; // NULL until there is an address to join
    LoginDesc desc; // which points to the next two
    char *server, *name;
    char password[MAX_PASSWORD_BYTES + 1];
    Login login;
    bool ok;
    Error error;
} LoginJob;

static void prepare_login(Job *job) {
    LoginJob *opening = (LoginJob *)job;
    opening->ok = login_prepare(&opening->login, &opening->desc, &opening->error);
    if (opening->password[0]) {
        TEXT_COPY(opening->login.password, opening->password);
    }
}

static void begin_login(LoginJob *opening, const char *address) {
    opening->desc.server = opening->server = alloc_text_from(text_bytes(address));
    opening->worker = worker_start(true);
    worker_give(opening->worker, &opening->job);
}

void connection_open(Connection *connection, const LoginDesc *desc, const char *password,
                     const LocalServerDesc *own) {
    LoginJob *opening = connection->opening = ALLOC(LoginJob, 1);
    opening->job.run = prepare_login;
    opening->desc = *desc;
    opening->desc.name = opening->name =
        desc->name ? alloc_text_from(text_bytes(desc->name)) : NULL;
    connection->is_own_server = own != NULL;
    opening->desc.forgets_key |= connection->is_own_server;
    TEXT_COPY(opening->password, password);
    if (own) {
        connection->server = local_server_start(own);
    } else {
        begin_login(opening, desc->server);
    }
}

static ConnectionChange finish_login(Connection *connection, Error *error) {
    connection->login = connection->opening->login;
    *error = connection->opening->error;
    worker_stop(connection->opening->worker);
    if (connection->opening->ok) {
        connection->transport = local_server_dial(
            connection->is_own_server ? connection->server : NULL, &connection->login, error);
    }
    if (!connection->transport) {
        login_release(&connection->login);
        connection_close(connection);
    }
    return connection->transport ? CONNECTION_OPENED : CONNECTION_LOGIN_FAILED;
}

static ConnectionChange go_on_opening(Connection *connection, Error *error) {
    LoginJob *opening = connection->opening;
    const LocalServerStatus *status = &connection->server_status;
    if (!opening->worker && status->phase == LOCAL_SERVER_RUNNING) {
        Address own = status->bound.host ? status->bound : address_loopback(status->bound.port);
        begin_login(opening, address_text(own).text);
    }
    if (opening->worker ? !worker_take(opening->worker, false) : connection->server != NULL) {
        return CONNECTION_UNCHANGED;
    }
    *error = status->error;
    ConnectionChange change =
        opening->worker ? finish_login(connection, error) : CONNECTION_SERVER_FAILED;
    free(opening->server);
    free(opening->name);
    free(opening);
    connection->opening = NULL;
    return change;
}

// The server is told to stop only once it has heard the goodbye.
static ConnectionChange go_on_leaving(Connection *connection, Session *session, Micros now) {
    if (connection->transport && !session_is_over(session)) {
        session_update(session, now);
        return CONNECTION_UNCHANGED;
    }
    if (connection->server) {
        local_server_stop(connection->server);
    }
    return connection->server ? CONNECTION_UNCHANGED : CONNECTION_LEFT;
}

ConnectionChange connection_update(Connection *connection, Session *session, Micros now,
                                   Error *error) {
    if (connection->server) {
        connection->server_status = local_server_update(connection->server, now);
        if (connection->server_status.phase == LOCAL_SERVER_STOPPED) {
            local_server_free(connection->server);
            connection->server = NULL;
        }
    }
    return connection->opening      ? go_on_opening(connection, error)
           : connection->is_leaving ? go_on_leaving(connection, session, now)
                                    : CONNECTION_UNCHANGED;
}

void connection_leave(Connection *connection, Session *session) {
    connection->is_leaving = true;
    if (connection->transport) {
        session->listener = (SessionListener){0};
        session_leave(session);
    }
}

void connection_close(Connection *connection) {
    if (connection->transport) {
        transport_destroy(connection->transport);
        login_release(&connection->login);
    }
    if (connection->server) {
        local_server_stop(connection->server);
    }
    connection->transport = NULL;
    connection->is_leaving = false;
}
