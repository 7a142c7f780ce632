// server/service: a whole server, from its settings: world, key, save and host. The loop, the clock
// and the signals are the caller's, so it runs as well inside a client as in sortie-server.
#pragma once

#include "server/service/settings.h"

typedef struct Server Server;

// Reads the world, and changes nothing on disk. NULL on failure. It fills in the rest of
// `settings->host`, so the settings must outlive it, and serve no other.
Server *server_load(ServerSettings *settings, Error *error);

// Puts a backup in the place of its world's usual save, and sets that aside. Close it then.
bool server_restore(const Server *server, const char *backup, Error *error);

// Or else one of these two comes next. After a failure it can only be closed.

// Takes over a transport, puts the secure channel round it, and opens no socket of its own.
bool server_open(Server *server, Transport *transport, const KeyPair *identity, Error *error);

// Opens the sockets that the settings ask for.
bool server_listen(Server *server, Error *error);

// Once it listens: "listening on ADDR:PORT" and, if it serves the page, "web at LINK".
void server_describe_ports(const Server *server, Buffer *lines);

// Runs one tick, and does not sleep. False once it has stopped, and its players have been told.
bool server_tick(Server *server, Micros now);

// When the next tick should be run. The first is due at once.
Micros server_due(const Server *server);

// Until then, by the real clock, writing long answers to the operator meanwhile.
void server_sleep(Server *server);

// Go on ticking until it has.
void server_stop(Server *server);

// Saves what is left. False if that could not be done.
bool server_close(Server *server);
