#include "client/ui/play/local_server.h"

#include "common/base/text.h"
#include "common/net/local.h"
#include "common/net/secure.h"
#include "common/os/child.h"
#include "common/os/file.h"
#include "common/os/worker.h"
#include "protocol/codec/json_read.h"
#include "protocol/types/limits.h"

#include <errno.h>
#include <string.h>

#define ASKING_PAUSE (SECOND / 2)

// A worker does the waiting. It lasts as long as the child, which Linux ends with the thread that
// started it. All below `is_busy` is the worker's while that is set.
struct LocalServer {
    Job job;
    Worker *worker;
    LocalServerStatus shown;
    LocalServerNews news;
    Micros next_asking;
    LostName granted; // has a name until the worker is given it
    bool should_stop, is_busy;
    Child child;
    LocalServerStatus status;
    LocalServerNews fresh;
    LostName granting;
    char bind[64], port[8], name[MAX_LABEL_BYTES + 1];
    char password[MAX_PASSWORD_BYTES + 1];
    Path world, problems, socket; // the last is the operator's
    bool is_new_game, is_map, is_for_friends, serves_page, opens_port;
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

// Its result, or NULL. The caller releases that; this releases the words.
static json_t *ask(const LocalServer *server, json_t *words) {
    char *line = json_dumps(words, 0);
    Buffer question = {0};
    Buffer text = {0};
    Error ignored; // there is then no news
    buffer_format(&question, "%s\n", line ? line : "");
    json_t *answer = local_ask(server->socket.text, buffer_bytes(&question), &text, &ignored)
                         ? json_parse(buffer_bytes(&text), &ignored)
                         : NULL;
    json_t *result = json_incref(json_object_get(answer, "result"));
    json_decref(answer);
    json_decref(words);
    FREE_ALL(line, question.bytes, text.bytes);
    return result;
}

static const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void read_news(const json_t *invite, const json_t *requests, LocalServerNews *news) {
    const json_t *all = json_object_get(invite, "invitations");
    int router = text_find(text_in(invite, "router"), ROUTER_STATE_NAMES, ROUTER_STATE_COUNT);
    *news =
        (LocalServerNews){router >= 0, .router = router >= 0 ? (RouterState)router : ROUTER_OFF};
    for (size_t i = 0; i < json_array_size(all) && i < COUNT_OF(news->invitations.all); i++) {
        Invitation *invitation = &news->invitations.all[news->invitations.count++];
        const json_t *one = json_array_get(all, i);
        TEXT_COPY(invitation->address.text, text_in(one, "address"));
        TEXT_COPY(invitation->link, text_in(one, "link"));
        TEXT_COPY(invitation->page, text_in(one, "page"));
        invitation->is_public = json_is_true(json_object_get(one, "public"));
    }
    for (size_t i = 0; i < json_array_size(requests) && i < MOST_REQUESTS; i++) {
        LostName *request = &news->requests[news->request_count++];
        TEXT_COPY(request->name, text_in(json_array_get(requests, i), "name"));
        TEXT_COPY(request->key.text, text_in(json_array_get(requests, i), "key"));
    }
}

static void ask_for_news(Job *job) {
    LocalServer *server = (LocalServer *)job;
    const LostName *granting = &server->granting;
    if (granting->name[0]) {
        json_decref(ask(server, json_pack("[sss]", "rekey", granting->name, granting->key.text)));
    }
    json_t *invite = ask(server, json_pack("[s]", "invite"));
    json_t *requests = ask(server, json_pack("[s]", "requests"));
    read_news(invite, requests, &server->fresh);
    json_decref(invite);
    json_decref(requests);
}

// It has the usual one, where sortie-admin looks, unless another server does. Returns whether so.
static bool choose_socket(LocalServer *server) {
    char name[sizeof ADMIN_SOCKET];
    path_of_data_file(&server->socket, ADMIN_SOCKET, &(Error){0});
    json_t *other = ask(server, json_pack("[s]", "status"));
    snprintf(name, sizeof name, "%05x.sock", random_word() >> 12);
    bool is_taken = other && path_of_data_file(&server->socket, name, &(Error){0});
    json_decref(other);
    return is_taken;
}

static void add_options(LocalServer *server, const char *web, const char **arguments) {
    const char *const options[][2] = {
        {server->is_new_game ? "--new-game" : NULL, NULL},
        {server->problems.text[0] ? "--watch" : NULL, NULL},
        {server->problems.text[0] ? "--problems" : NULL, server->problems.text},
        {server->name[0] ? "--announce" : NULL, NULL},
        {server->name[0] ? "--name" : NULL, server->name},
        {server->serves_page ? "--web" : NULL, web},
        {server->opens_port ? "--open-port" : NULL, NULL},
        {server->is_for_friends && choose_socket(server) ? "--admin-socket" : NULL,
         server->socket.text}};
    while (*arguments) {
        arguments++;
    }
    for (int i = 0; i < COUNT_OF(options); i++) {
        for (int word = 0; word < 2 && options[i][0] && options[i][word]; word++) {
            *arguments++ = options[i][word];
        }
    }
}

static void run_child(LocalServer *server, const char *password_path) {
    LocalServerStatus *status = &server->status;
    Path program;
    Path log;
    if (!path_beside_program(&program, "sortie-server", &status->error) ||
        !path_in_data_folder(&log, SERVER_LOG, &status->error)) {
        return;
    }
    char web[sizeof server->bind + sizeof server->port];
    snprintf(web, sizeof web, "%s:%s", server->bind, server->port);
    const char *arguments[24] = {program.text,       "--bind",
                                 server->bind,       "--port",
                                 server->port,       server->is_map ? "--map" : "--world",
                                 server->world.text, password_path ? "--password-file" : NULL,
                                 password_path};
    add_options(server, web, arguments);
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
    server->is_for_friends = desc->is_for_friends;
    server->serves_page = desc->serves_page;
    server->opens_port = desc->opens_port;
    server->shown.phase = LOCAL_SERVER_BUSY;
    server->worker = worker_start(true);
    give_job(server, start_child);
    return server;
}

LocalServerStatus local_server_update(LocalServer *server, Micros now) {
    if (server->is_busy && worker_take(server->worker, false)) {
        server->is_busy = false;
        server->shown = server->status;
        server->news = server->fresh;
    }
    bool is_free = !server->is_busy && server->shown.phase == LOCAL_SERVER_RUNNING;
    if (is_free && server->should_stop) {
        server->shown.phase = LOCAL_SERVER_BUSY;
        give_job(server, stop_child);
    } else if (is_free && server->is_for_friends && now >= server->next_asking) {
        server->next_asking = now + ASKING_PAUSE;
        server->granting = server->granted;
        server->granted = (LostName){0};
        give_job(server, ask_for_news);
    }
    return server->shown;
}

Transport *local_server_dial(LocalServer *server, Login *login, Error *error) {
    (void)server;
    return login_open(login, (Faults){0}, 0, error);
}

const LocalServerNews *local_server_news(const LocalServer *server) {
    return &server->news;
}

void local_server_grant(LocalServer *server, const LostName *request) {
    server->granted = *request;
}

void local_server_stop(LocalServer *server) {
    server->should_stop = true;
}

void local_server_free(LocalServer *server) {
    worker_stop(server->worker);
    free(server);
}
