#include "client/core/servers.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

// Only numbers, so that no server can make a client wait for a name to be looked up.
static bool parse(Bytes word, Address *address) {
    char *text = alloc_text_from(word);
    unsigned char number[4];
    unsigned short port;
    char written[sizeof(AddressText)] = "";
    // NOLINTNEXTLINE(cert-err34-c): a number out of range is not written back the same
    if (sscanf(text, "%3hhu.%3hhu.%3hhu.%3hhu:%5hu", &number[0], &number[1], &number[2], &number[3],
               &port) == 5) {
        memcpy(&address->host, number, sizeof number);
        address->port = port;
        TEXT_COPY(written, address_text(*address).text);
    }
    bool ok = written[0] && strcmp(written, text) == 0 && address->port != 0;
    free(text);
    return ok;
}

bool servers_take_list(Servers *servers, const char *list) {
    Servers taken = *servers;
    Bytes rest = text_bytes(list);
    taken.count = 0;
    for (Bytes word;
         taken.count < MAX_SERVERS_TOLD && rest.size > 0 && text_next_field(&rest, ' ', &word);) {
        if (!parse(word, &taken.all[taken.count++])) {
            return false;
        }
    }
    *servers = taken;
    return true;
}

bool servers_take_redirection(Servers *servers, const char *address) {
    Address parsed;
    bool ok = parse(text_bytes(address), &parsed);
    servers->sent_to = ok ? parsed : servers->sent_to;
    return ok;
}

static Address take_turn(Servers *servers) {
    int turn = servers->turn++ % (servers->count + 1);
    return turn < servers->count ? servers->all[turn] : (Address){0};
}

Address servers_choose(Servers *servers) {
    Address next = servers->sent_to;
    if (!next.port && servers->count > 0) {
        next = take_turn(servers);
        next = address_equal(next, servers->dialled) ? take_turn(servers) : next;
    }
    servers->sent_to = (Address){0};
    return servers->dialled = next;
}
