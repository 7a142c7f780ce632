#include "client/ui/play/local_server.h"

#include "common/base/text.h"
#include "common/net/secure.h"
#include "common/os/child.h"
#include "common/os/file.h"
#include "common/os/worker.h"
#include "protocol/types/limits.h"

#include <errno.h>
#include <string.h>

// A worker does the waiting. It lasts as long as the child, which Linux ends with the thread that
// started it. All below `is_busy` is the worker's while that is set.
struct LocalServer {
    Job job;
    Worker *worker;
    bool should_stop, is_busy;
    Child child;
    LocalServerStatus status;
    char bind[64], port[8], name[MAX_LABEL_BYTES + 1];
    char password[MAX_PASSWORD_BYTES + 1];
    Path world, problems;
    bool is_new_game, is_map;
};

// All that it leaves behind is the last line of its log.
static void explain_failed_start(const char *log_path, LocalServerStatus *status) {
    Buffer log = {0};
    Bytes last = text_bytes("sortie-server did not start");
    if (file_read_start(log_path, MAX_FILE_BYTES, &log, &status->error)) {
        for (Bytes rest = buffer_bytes(&log), line; text_next_line(&rest, &line);) {
            last = line;
        }
    }
    const uint8_t *level = memmem(last.data, last.size, " error: ", strlen(" error: "));
    last = level ? bytes_after(last, (size_t)(level - last.data) + strlen(" error: ")) : last;
    error_format(&status->error, "%.*s", (int)last.size, last.data);
    status->is_save_in_doubt = strstr(status->error.text, "may be one that was moved");
    status->is_port_taken = strstr(status->error.text, strerror(EADDRINUSE));
    status->is_save_in_use = strstr(status->error.text, "using this save");
    buffer_free(&log);
}

static void run_child(LocalServer *server, const char *password_path) {
    LocalServerStatus *status = &server->status;
    Path program;
    Path log;
    if (!path_beside_program(&program, "sortie-server", &status->error) ||
        !path_in_data_folder(&log, SERVER_LOG, &status->error)) {
        return;
    }
    const char *arguments[20] = {program.text,      "--bind",
                                 server->bind,      "--port",
                                 server->port,      server->is_map ? "--map" : "--world",
                                 server->world.text};
    int count = 7;
    if (server->is_new_game) {
        arguments[count++] = "--new-game";
    }
    if (server->problems.text[0]) {
        arguments[count++] = "--watch";
        arguments[count++] = "--problems";
        arguments[count++] = server->problems.text;
    }
    if (server->name[0]) {
        arguments[count++] = "--announce";
        arguments[count++] = "--name";
        arguments[count++] = server->name;
    }
    if (password_path) {
        arguments[count++] = "--password-file";
        arguments[count] = password_path;
    }
    char line[128]; // listening on ADDRESS:PORT
    if (child_start(&server->child, arguments, log.text, line, sizeof line) && strrchr(line, ' ') &&
        address_parse_listening(strrchr(line, ' ') + 1, &status->bound, &status->error)) {
        status->phase = LOCAL_SERVER_RUNNING;
    } else {
        child_stop(&server->child);
        explain_failed_start(log.text, status);
    }
}

// Any user can read a command line, so a password goes by a private file, which is soon gone.
static void start_child(Job *job) {
    LocalServer *server = (LocalServer *)job;
    Error *error = &server->status.error;
    char name[32];
    Path path;
    snprintf(name, sizeof name, "password-%08x", random_word());
    if (!server->password[0]) {
        run_child(server, NULL);
    } else if (path_in_data_folder(&path, name, error) &&
               file_create_private(path.text, text_bytes(server->password), error)) {
        run_child(server, path.text);
        file_remove(path.text, &(Error){0});
    }
}

static void stop_child(Job *job) {
    LocalServer *server = (LocalServer *)job;
    child_stop(&server->child);
    server->status.phase = LOCAL_SERVER_STOPPED;
}

static void give_job(LocalServer *server, void (*run)(Job *job)) {
    server->job.run = run;
    server->is_busy = true;
    worker_give(server->worker, &server->job);
}

LocalServer *local_server_start(const LocalServerDesc *desc) {
    LocalServer *server = ALLOC(LocalServer, 1);
    TEXT_COPY(server->bind, desc->bind);
    TEXT_COPY(server->port, desc->port);
    TEXT_COPY(server->world.text, desc->world);
    TEXT_COPY(server->problems.text, desc->problems ? desc->problems : "");
    server->is_map = desc->is_map;
    TEXT_COPY(server->name, desc->name);
    TEXT_COPY(server->password, desc->password);
    server->is_new_game = desc->is_new_game;
    server->worker = worker_start(true);
    give_job(server, start_child);
    return server;
}

LocalServerStatus local_server_update(LocalServer *server, Micros now) {
    (void)now;
    server->is_busy = server->is_busy && !worker_take(server->worker, false);
    if (!server->is_busy && server->should_stop && server->status.phase == LOCAL_SERVER_RUNNING) {
        give_job(server, stop_child);
    }
    return server->is_busy ? (LocalServerStatus){.phase = LOCAL_SERVER_BUSY} : server->status;
}

void local_server_stop(LocalServer *server) {
    server->should_stop = true;
}

void local_server_free(LocalServer *server) {
    worker_stop(server->worker);
    free(server);
}
