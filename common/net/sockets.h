// The system's sockets, as far as they differ.
#pragma once

#ifdef _WIN32
#include <ws2tcpip.h>
#define MSG_NOSIGNAL 0 // it has no such signal
#define SHUT_RDWR SD_BOTH
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#endif

// The errno of the last call that failed, or zero if none has since this was last asked.
int sockets_take_error(void);
