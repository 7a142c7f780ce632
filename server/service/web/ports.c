// A server in a page has no sockets, so its Ports are always NULL.
#include "server/service/ports.h"

bool ports_before_tick(Ports *ports, Host *host, Micros now) {
    (void)ports, (void)host, (void)now;
    return false;
}

void ports_after_tick(Ports *ports, Host *host, Micros now) {
    (void)ports, (void)host, (void)now;
}

void ports_close_console(Ports *ports) {
    (void)ports;
}

void ports_close(Ports *ports) {
    (void)ports;
}
