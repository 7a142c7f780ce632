// The system's sockets, as far as they differ.
#pragma once

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

// The errno of the last call that failed, or zero if none has since this was last asked.
int sockets_take_error(void);
