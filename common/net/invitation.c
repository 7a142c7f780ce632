#include "common/net/invitation.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

Invitations invitations_list(Address bound, const PublicKey *key) {
    Invitations invitations = {0};
    Networks networks = networks_list();
    for (int i = 0; i < networks.count; i++) {
        Address address = {networks.all[i].host, bound.port};
        if (!address_is_loopback(address) && (bound.host == 0 || bound.host == address.host)) {
            AddressText text = address_text(address);
            Invitation *invitation = &invitations.all[invitations.count++];
            invitation->address = text;
            snprintf(invitation->link, sizeof invitation->link, LINK_SCHEME "//%s/%s", text.text,
                     key_text(key).text);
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
