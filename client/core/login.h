// From what the user typed to a secure transport: the server's address, the player's name and key,
// the password, and whether the server's key is the one that it had before.
#pragma once

#include "client/core/session.h"
#include "common/net/faults.h"
#include "common/os/file.h"
#include "common/os/log.h"

// As on the command line; NULL for the default.
typedef struct LoginDesc {
    const char *server, *name, *identity_path, *password_path;
    bool guest;         // has no key file, and remembers nothing
    bool is_own_server; // on a port that it will not have again, so its key is not remembered
    Log log;
    const char *team;
} LoginDesc;

// One may serve many connections, which must not outlive it.
typedef struct Login {
    Log log;
    char server[272]; // HOST:PORT
    Address address;
    Hello hello;
    KeyPair identity;
    Path known_servers;
    int lock; // on the key file, or negative
    bool knows_key, remembers_key;
    PublicKey server_key;
    bool distrusts; // the server showed another key; `distrust` says what to do
    Error distrust;
} Login;

// Release it whether or not this succeeds, if the program is to log in again.
bool login_prepare(Login *login, const LoginDesc *desc, Error *error);

void login_release(Login *login);

// NULL on failure. Each guest's connection has a fresh key.
Transport *login_open(Login *login, Faults faults, uint64_t seed, Error *error);

// As session_update, but ends the session if the server's key has changed.
void login_update_session(const Login *login, Session *session, Micros now);

// Says, with the server's name, why a session failed, and returns the status to exit with.
int login_report_failure(const Login *login, const Session *session);
