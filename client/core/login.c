#include "client/core/login.h"

#include "common/base/text.h"
#include "common/net/invitation.h"
#include "common/net/keys.h"
#include "common/net/secure.h"
#include "common/net/udp.h"
#include "common/os/file.h"
#include "common/os/process.h"
#include "protocol/types/limits.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

// The keys that servers had when first met, as ssh keeps them: a line each, "HOST:PORT KEY".

static bool is_line_for(Bytes line, const char *server) {
    size_t size = strlen(server);
    return line.size >= size && strncasecmp((const char *)line.data, server, size) == 0 &&
           (line.size == size || line.data[size] == ' ' || line.data[size] == '\t');
}

// A missing file knows no servers. A line for this server that cannot be read is an error, since
// passing over it would trust whoever answers.
static bool known_servers_find(const char *path, const char *server, bool *found, PublicKey *key,
                               Error *error) {
    *found = false;
    Buffer contents = {0};
    bool ok = !file_exists(path) || file_read(path, MAX_FILE_BYTES, &contents, error);
    Bytes text = text_skip_bom(buffer_bytes(&contents));
    if (text.size > 0 && memchr(text.data, 0, text.size)) {
        ok = FAIL(error, "%s: this is not UTF-8 text", path);
    }
    Bytes line;
    for (int number = 1; ok && !*found && text_next_line(&text, &line); number++) {
        line = text_trim(line);
        *found = is_line_for(line, server);
        ok =
            !*found || key_parse(text_trim(bytes_after(line, strlen(server))), key) ||
            FAIL(error, "%s: line %d does not end in a key of 64 hexadecimal digits", path, number);
    }
    buffer_free(&contents);
    return ok;
}

static bool known_servers_add(const char *path, const char *server, const PublicKey *key,
                              Error *error) {
    Buffer contents = {0};
    if (file_exists(path) && !file_read(path, MAX_FILE_BYTES, &contents, error)) {
        return false;
    }
    bool unfinished =
        contents.size > 0 && contents.bytes[contents.size - 1] != '\n'; // by an editor
    buffer_free(&contents);
    char line[512];
    int size = snprintf(line, sizeof line, "%s%s %s\n", unfinished ? "\n" : "", server,
                        key_text(key).text);
    return file_append(path, (Bytes){(const uint8_t *)line, (size_t)size}, error);
}

enum {
    MAX_NAMELESS_CLIENTS = 999
};

static bool set_name(Hello *hello, const char *name, Error *error) {
    size_t size = strlen(name);
    if (size == 0 || size > MAX_NAME_BYTES) {
        return FAIL(error, "the name has %zu bytes; it must have from 1 to %d", size,
                    MAX_NAME_BYTES);
    }
    TEXT_COPY(hello->name, name);
    return text_is_plain(name, size) ||
           FAIL(error, "the name '%s' has control characters or is not UTF-8", name);
}

// A name may hold slashes and dots, so all but letters and digits are escaped. Case is folded, as
// the server folds it.
bool login_key_path(const char *name, Path *path, Error *error) {
    char file[16 + 3 * MAX_NAME_BYTES] = "players/";
    char *end = file + strlen(file);
    for (const uint8_t *byte = (const uint8_t *)name; *byte; byte++) {
        bool kept = *byte >= 0x80 || isalnum(*byte) || *byte == '-' || *byte == '_';
        kept &= !file_name_is_reserved(name);
        end += snprintf(end, 4, kept ? "%c" : "%%%02X", *byte < 0x80 ? tolower(*byte) : *byte);
    }
    snprintf(end, 5, ".key");
    return path_in_data_folder(path, file, error);
}

Path login_name_of_key(const char *stem) {
    Path name = {""};
    for (char *end = name.text; *stem && end < name.text + MAX_NAME_BYTES; stem++) {
        bool is_escaped =
            stem[0] == '%' && isxdigit((uint8_t)stem[1]) && isxdigit((uint8_t)stem[2]);
        *end++ = (char)(is_escaped ? strtol((char[]){stem[1], stem[2], 0}, NULL, 16) : *stem);
        stem += is_escaped ? 2 : 0;
    }
    text_make_plain(name.text);
    return name;
}

// Each nameless client holds a lock on its key file, so the next one knows to take another.
static bool take_default_name(Login *login, Error *error) {
    char user[MAX_NAME_BYTES + 1 - sizeof "-999"];
    TEXT_COPY(user, process_user_name());
    text_make_plain(user);
    for (int number = 1; number <= MAX_NAMELESS_CLIENTS; number++) {
        Path path;
        snprintf(login->hello.name, sizeof login->hello.name, number > 1 ? "%s-%d" : "%s", user,
                 number);
        if (!login_key_path(login->hello.name, &path, error) ||
            !key_pair_load(path.text, &login->identity, &login->log, error)) {
            return false;
        }
        login->lock = file_lock(path.text, error);
        if (login->lock != LOCK_HELD_ELSEWHERE) {
            return true;
        }
    }
    return FAIL(error, "%d clients are already running without a name; give --name",
                MAX_NAMELESS_CLIENTS);
}

static bool take_identity(Login *login, const LoginDesc *desc, Error *error) {
    if (!desc->name && !desc->identity_path && !desc->guest) {
        return take_default_name(login, error);
    }
    if (!set_name(&login->hello, desc->name ? desc->name : process_user_name(), error)) {
        return false;
    }
    if (desc->guest || desc->identity_path) {
        return desc->guest ||
               key_pair_load(desc->identity_path, &login->identity, &login->log, error);
    }
    Path path;
    if (!login_key_path(login->hello.name, &path, error) ||
        !key_pair_load(path.text, &login->identity, &login->log, error)) {
        return false;
    }
    login->lock =
        file_lock(path.text, error); // so that a nameless client does not take this one's squad
    return true;
}

static bool recall_server_key(Login *login, Error *error) {
    if (login->hello.guest) { // makes no folder, and needs none
        if (!path_of_data_file(&login->known_servers, "known_servers", error)) {
            return true;
        }
    } else if (!path_in_data_folder(&login->known_servers, "known_servers", error)) {
        return false;
    }
    return known_servers_find(login->known_servers.text, login->server, &login->knows_key,
                              &login->server_key, error);
}

static void distrust_changed_key(Login *login, const PublicKey *key) {
    login->distrusts = true;
    error_format(&login->distrust,
                 "the server's key has changed to %s, so this may be an impostor. If its operator "
                 "confirms the new key, delete the line for %s from %s and connect again",
                 key_text(key).text, login->server, login->known_servers.text);
}

// Anyone can write a link, so it never overrules what is remembered.
static bool take_links_key(Login *login, const PublicKey *key, Error *error) {
    if (login->knows_key && !key_equal(key, &login->server_key)) {
        distrust_changed_key(login, key);
        return FAIL(error, "by that link, %s", login->distrust.text);
    }
    login->key_is_the_links = !login->knows_key;
    login->server_key = *key;
    return true;
}

static bool resolve(Login *login, const Endpoint *endpoint, Error *error) {
    login->is_unresolved = !address_resolve(endpoint->host, endpoint->port, &login->address, error);
    return !login->is_unresolved;
}

bool login_prepare(Login *login, const LoginDesc *desc, Error *error) {
    *login = (Login){.log = desc->log,
                     .hello = {.version = PROTOCOL_VERSION, .guest = desc->guest},
                     .lock = LOCK_FAILED,
                     .remembers_key = !desc->guest && !desc->forgets_key};
    Destination to = {.endpoint = {"127.0.0.1", DEFAULT_PORT}};
    if (desc->server && !destination_parse(desc->server, &to, error)) {
        return false;
    }
    snprintf(login->server, sizeof login->server, "%s:%d", to.endpoint.host, to.endpoint.port);
    Hello *hello = &login->hello;
    const char *team = desc->team ? desc->team : "";
    if (strlen(team) > MAX_NAME_BYTES || !text_is_plain(team, strlen(team))) {
        return FAIL(error, "a team's name is one line of up to %d bytes", MAX_NAME_BYTES);
    }
    TEXT_COPY(hello->team, team);
    return (!desc->password_path ||
            password_load(desc->password_path, login->password, sizeof login->password, error)) &&
           take_identity(login, desc, error) &&
           (desc->forgets_key || recall_server_key(login, error)) &&
           (!to.has_key || take_links_key(login, &to.key, error)) &&
           resolve(login, &to.endpoint, error);
}

void login_release(Login *login) {
    file_unlock(login->lock);
    login->lock = LOCK_FAILED;
}

static bool accepts_server(void *context, const PublicKey *key) {
    Login *login = context;
    if (login->knows_key && !key_equal(key, &login->server_key)) {
        distrust_changed_key(login, key);
        return false;
    }
    if (login->key_is_the_links && !key_equal(key, &login->server_key)) {
        login->distrusts = true;
        error_format(&login->distrust,
                     "the server's key is %s, which is not the link's, so this may be an impostor. "
                     "Ask its host for a new link",
                     key_text(key).text);
        return false;
    }
    login->key_is_the_links = false;
    Error error;
    if (!login->knows_key && login->remembers_key &&
        !known_servers_add(login->known_servers.text, login->server, key, &error)) {
        log_line(&login->log, LOG_WARNING, "cannot remember the server's key: %s", error.text);
    }
    login->knows_key = true;
    login->server_key = *key;
    return true;
}

Transport *login_secure_as(Login *login, Transport *line, const KeyPair *identity) {
    return secure_client(line, identity, (Trust){accepts_server, login});
}

Transport *login_secure(Login *login, Transport *line) {
    KeyPair identity = login->hello.guest ? key_pair_generate() : login->identity;
    return login_secure_as(login, line, &identity);
}

Transport *login_open(Login *login, Faults faults, uint64_t seed, Error *error) {
    Transport *udp = udp_client(login->address, faults, seed, error);
    return udp ? login_secure(login, udp) : NULL;
}

void login_update_session(const Login *login, Session *session, Micros now) {
    session_update(session, now);
    if (login->distrusts) {
        session_fail(session, &login->distrust);
    }
}

Trouble login_trouble(const Login *login, const Session *session) {
    if (login->distrusts) {
        return login->key_is_the_links ? TROUBLE_LINKS_KEY : TROUBLE_CHANGED_KEY;
    }
    if (!session) {
        return login->is_unresolved ? TROUBLE_NO_SUCH_NAME : TROUBLE_OTHER;
    }
    return session->goodbye == GOODBYE_VERSION ? TROUBLE_VERSION
           : session->goodbye == GOODBYE_FULL  ? TROUBLE_FULL
           : session->answered                 ? TROUBLE_OTHER
                                               : TROUBLE_NO_ANSWER;
}

int login_report_failure(const Login *login, const Session *session) {
    log_line(&login->log, LOG_ERROR, "%s: %s", login->server, session->failure.text);
    return EXIT_FAILED;
}
