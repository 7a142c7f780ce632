#include "server/host/site/request.h"

#include <sha1.h>
#include <sodium.h>
#include <string.h>

#define WEBSOCKET_GUID "258EAFA5-E914-47DA-95CA-C5AB0DC85B11" // from RFC 6455

bool proxies_parse(const char *text, Proxies *proxies, Error *error) {
    Bytes rest = text_bytes(text);
    for (Bytes field; text_next_field(&rest, ',', &field);) {
        if (proxies->count == MAX_PROXIES) {
            return FAIL(error, "there may be up to %d proxies", MAX_PROXIES);
        }
        if (!ip_parse(field, &proxies->all[proxies->count++])) {
            return FAIL(error, "'%.*s' is not an address in numbers, such as 127.0.0.1 or ::1",
                        (int)field.size, field.data);
        }
    }
    return true;
}

bool proxies_have(const Proxies *proxies, Ip ip) {
    for (int i = 0; i < proxies->count; i++) {
        if (memcmp(&proxies->all[i], &ip, sizeof ip) == 0) {
            return true;
        }
    }
    return false;
}

bool proxies_find_caller(const Proxies *proxies, const char *forwarded, Ip *caller) {
    Bytes rest = text_bytes(forwarded);
    bool is_found = false;
    for (Bytes field; text_next_field(&rest, ',', &field);) {
        Ip ip;
        bool is_address = ip_parse(field, &ip);
        if (!is_address || !is_found || !proxies_have(proxies, ip)) {
            is_found = is_address;
            *caller = ip;
        }
    }
    return is_found;
}

bool header_has(const char *header, const char *word) {
    Bytes rest = text_bytes(header);
    bool has = false;
    for (Bytes field, name; !has && text_next_field(&rest, ',', &field);) {
        if (text_next_field(&field, ';', &name)) {
            char *given = alloc_text_from(name);
            char *weight = alloc_text_from(text_trim(field));
            has = text_equal_folded(given, word) && (!weight[0] || weight[strspn(weight, "q=0.")]);
            FREE_ALL(given, weight);
        }
    }
    return has;
}

bool origin_is(const char *origin, const char *host) {
    const char *slashes = strstr(origin, "://");
    return slashes && text_equal_folded(slashes + strlen("://"), host);
}

bool websocket_accept(const char *key, WebSocketAccept *accept) {
    uint8_t bytes[SHA1_DIGEST_LENGTH];
    size_t size;
    if (sodium_base642bin(bytes, sizeof bytes, key, strlen(key), NULL, &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0 ||
        size != 16) {
        return false;
    }
    SHA1_CTX hash;
    SHA1Init(&hash);
    SHA1Update(&hash, (const uint8_t *)key, strlen(key));
    SHA1Update(&hash, (const uint8_t *)WEBSOCKET_GUID, strlen(WEBSOCKET_GUID));
    SHA1Final(bytes, &hash);
    sodium_bin2base64(accept->text, sizeof accept->text, bytes, sizeof bytes,
                      sodium_base64_VARIANT_ORIGINAL);
    return true;
}
