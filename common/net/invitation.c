#include "common/net/invitation.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

const char *const ROUTER_STATE_NAMES[ROUTER_STATE_COUNT] = {"off",    "asking",  "open",
                                                            "silent", "refused", "not_public"};

PageUrl reach_page_url(const Reach *reach, AddressText web) {
    PageUrl url;
    const char *given = reach->web_url;
    if (given) {
        snprintf(url.text, sizeof url.text, "%s%s", given,
                 given[strlen(given) - 1] == '/' ? "" : "/");
    } else {
        snprintf(url.text, sizeof url.text, "http%s://%s/", reach->is_https ? "s" : "", web.text);
    }
    return url;
}

static Invitation invite(const Reach *reach, uint32_t host, RouterPorts ports) {
    AddressText address = address_text((Address){host, ports.game});
    Invitation invitation = {.address = address};
    snprintf(invitation.link, sizeof invitation.link, LINK_SCHEME "//%s/%s", address.text,
             key_text(&reach->key).text);
    if (ports.page || reach->web_url) {
        snprintf(invitation.page, sizeof invitation.page, "%s#%s",
                 reach_page_url(reach, address_text((Address){host, ports.page})).text,
                 key_text(&reach->key).text);
    }
    return invitation;
}

Invitations invitations_list(const Reach *reach) {
    Invitations invitations = {0};
    if (reach->router.state == ROUTER_OPEN) {
        invitations.all[0] = invite(reach, reach->router.host, reach->router.ports);
        invitations.all[invitations.count++].is_public = true;
    }
    Networks networks = networks_list();
    for (int i = 0; i < networks.count; i++) {
        uint32_t host = networks.all[i].host;
        bool has_page = reach->web.host == 0 || reach->web.host == host;
        if (!address_is_loopback((Address){.host = host}) &&
            (reach->bound.host == 0 || reach->bound.host == host)) {
            invitations.all[invitations.count++] = invite(
                reach, host, (RouterPorts){reach->bound.port, has_page ? reach->web.port : 0});
        }
    }
    return invitations;
}

// A browser may add a slash. What follows ? or # is kept for later versions.
static bool parse_link(char *rest, Destination *destination, Error *error) {
    rest[strcspn(rest, "?#")] = '\0';
    const char *host = strsep(&rest, "/");
    const char *key = strsep(&rest, "/");
    destination->has_key = key && key[0];
    if (!host[0] || host[0] == ':' || (rest && rest[0])) {
        return FAIL(error, "a link must be " LINK_SCHEME "//HOST:PORT/KEY");
    }
    return endpoint_parse(host, &destination->endpoint, error) &&
           (!destination->has_key || key_parse(text_bytes(key), &destination->key) ||
            FAIL(error,
                 "the link does not end in a key of 64 hexadecimal digits; was all of it copied?"));
}

bool destination_parse(const char *text, Destination *destination, Error *error) {
    char start[sizeof LINK_SCHEME "//"];
    char *trimmed = text_trimmed_copy(text);
    TEXT_COPY(start, trimmed);
    bool ok = text_equal_folded(start, LINK_SCHEME "//")
                  ? parse_link(trimmed + strlen(start), destination, error)
                  : endpoint_parse(text, &destination->endpoint, error);
    free(trimmed);
    return ok;
}
