// From what the user typed to a secure transport: the server's address, the player's name and key,
// the password, and whether the server's key is the one that it had before.
#pragma once

#include "client/core/session.h"
#include "common/net/faults.h"
#include "common/os/file.h"
#include "common/os/log.h"

// As on the command line; NULL for the default. The server may be a sortie:// link.
typedef struct LoginDesc {
    const char *server, *name, *identity_path, *password_path;
    bool guest;       // has no key file, and remembers nothing
    bool forgets_key; // the server's, as when it is on a port that it will not have again
    Log log;
    const char *team;
} LoginDesc;

// One may serve many connections, which must not outlive it.
typedef struct Login {
    Log log;
    char server[272]; // HOST:PORT
    Address address;
    Hello hello;
    char password[MAX_PASSWORD_BYTES + 1];
    KeyPair identity;
    Path known_servers;
    int lock; // on the key file, or negative
    bool knows_key, remembers_key;
    PublicKey server_key;
    bool is_unresolved;    // the server's name has no address
    bool key_is_the_links; // and has not been seen yet
    bool distrusts;        // the server showed another key; `distrust` says what to do
    Error distrust;
} Login;

// Release it whether or not this succeeds, if the program is to log in again.
bool login_prepare(Login *login, const LoginDesc *desc, Error *error);

void login_release(Login *login);

// Where the key for a name is kept; and the name, from that file's own less its ending.
bool login_key_path(const char *name, Path *path, Error *error);
Path login_name_of_key(const char *stem);

// NULL on failure. Each guest's connection has a fresh key.
Transport *login_open(Login *login, Faults faults, uint64_t seed, Error *error);

// The same over a transport of the caller's, which it takes over.
Transport *login_secure(Login *login, Transport *line);
Transport *login_secure_as(Login *login, Transport *line, const KeyPair *identity);

// As session_update, but ends the session if the server's key has changed.
void login_update_session(const Login *login, Session *session, Micros now);

typedef enum Trouble {
    TROUBLE_OTHER, // see the error, or the session's goodbye
    TROUBLE_NO_SUCH_NAME,
    TROUBLE_NO_ANSWER,
    TROUBLE_VERSION,
    TROUBLE_FULL,
    TROUBLE_CHANGED_KEY, // from the one that is remembered
    TROUBLE_LINKS_KEY,   // the server has another
} Trouble;

// What a failure to join looks like. `session` is NULL if it was login_prepare that failed.
Trouble login_trouble(const Login *login, const Session *session);

// Says, with the server's name, why a session failed, and returns the status to exit with.
int login_report_failure(const Login *login, const Session *session);
