#include "common/net/cpace.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

#define DOMAIN "CPaceRistretto255"

enum {
    HASH_BLOCK_BYTES = 128
};

// Its length in LEB128, and then the bytes.
static void add_field(Buffer *out, Bytes field) {
    size_t size = field.size;
    for (; size >= 0x80; size >>= 7) {
        buffer_append(out, &(uint8_t){(uint8_t)(size | 0x80)}, 1);
    }
    buffer_append(out, &(uint8_t){(uint8_t)size}, 1);
    buffer_append(out, field.data, field.size);
}

static void hash_and_free(Buffer *text, uint8_t hash[crypto_hash_sha512_BYTES]) {
    crypto_hash_sha512(hash, text->bytes, text->size);
    sodium_memzero(text->bytes, text->size);
    buffer_free(text);
}

// Zeros fill the hash's first block, so that how long it takes says nothing of the password.
static void find_generator(const CpaceDesc *desc, uint8_t generator[CPACE_SHARE_BYTES]) {
    static const uint8_t ZEROS[HASH_BLOCK_BYTES] = {0};
    Buffer text = {0};
    add_field(&text, text_bytes(DOMAIN));
    add_field(&text, desc->password);
    add_field(&text,
              (Bytes){ZEROS, text.size < HASH_BLOCK_BYTES ? HASH_BLOCK_BYTES - 1 - text.size : 0});
    add_field(&text, desc->channel);
    add_field(&text, desc->session);
    uint8_t hash[crypto_hash_sha512_BYTES];
    hash_and_free(&text, hash);
    crypto_core_ristretto255_from_hash(generator, hash);
}

CpaceDesc cpace_for_connection(const char *password, const Digest *handshake) {
    return (CpaceDesc){text_bytes(password),
                       text_bytes("sortie"),
                       {handshake->bytes, DIGEST_BYTES},
                       {text_bytes("server"), text_bytes("client")}};
}

Cpace cpace_begin(const CpaceDesc *desc, CpaceRole role, const uint8_t *secret) {
    Cpace own = {.role = role};
    if (secret) {
        memcpy(own.secret, secret, sizeof own.secret);
    } else {
        crypto_core_ristretto255_scalar_random(own.secret);
    }
    uint8_t generator[CPACE_SHARE_BYTES];
    find_generator(desc, generator);
    if (crypto_scalarmult_ristretto255(own.share, own.secret, generator) != 0) {
        abort(); // it would take a hash that maps to the identity
    }
    return own;
}

static void add_side(Buffer *out, const uint8_t *share, Bytes name) {
    add_field(out, (Bytes){share, CPACE_SHARE_BYTES});
    add_field(out, name);
}

static void make_tag(const CpaceDesc *desc, const uint8_t *key, const uint8_t *share, Bytes name,
                     uint8_t *tag) {
    Buffer text = {0};
    buffer_format(&text, "%s", "CPaceMac");
    buffer_append(&text, desc->session.data, desc->session.size);
    buffer_append(&text, key, CPACE_TAG_BYTES);
    uint8_t mac_key[crypto_hash_sha512_BYTES];
    hash_and_free(&text, mac_key);

    add_side(&text, share, name);
    crypto_auth_hmacsha512_state state;
    crypto_auth_hmacsha512_init(&state, mac_key, sizeof mac_key);
    crypto_auth_hmacsha512_update(&state, text.bytes, text.size);
    crypto_auth_hmacsha512_final(&state, tag);
    buffer_free(&text);
}

bool cpace_finish(const Cpace *own, const CpaceDesc *desc, Bytes other_share, CpaceTags *tags) {
    uint8_t point[CPACE_SHARE_BYTES];
    if (other_share.size != CPACE_SHARE_BYTES ||
        crypto_scalarmult_ristretto255(point, own->secret, other_share.data) != 0) {
        return false;
    }
    Buffer text = {0};
    add_field(&text, text_bytes(DOMAIN "_ISK"));
    add_field(&text, desc->session);
    add_field(&text, (Bytes){point, sizeof point});
    for (CpaceRole role = CPACE_INITIATOR; role <= CPACE_RESPONDER; role++) {
        add_side(&text, role == own->role ? own->share : other_share.data, desc->names[role]);
    }
    hash_and_free(&text, tags->key);
    make_tag(desc, tags->key, own->share, desc->names[own->role], tags->own);
    make_tag(desc, tags->key, other_share.data, desc->names[!own->role], tags->expected);
    return true;
}

bool cpace_accepts(const CpaceTags *tags, Bytes tag) {
    return tag.size == CPACE_TAG_BYTES && sodium_memcmp(tags->expected, tag.data, tag.size) == 0;
}
