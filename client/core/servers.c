#include "client/core/servers.h"

#include "common/base/text.h"

// Only numbers, so that no server can make a client wait for a name to be looked up.
static bool parse(Bytes word, Address *address) {
    char *text = alloc_text_from(word);
    bool ok = address_parse_exact(text, address);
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
