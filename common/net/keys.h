// X25519 key pairs, which are all the identity that a player or a server has; passwords; digests.
#pragma once

#include "common/base/alloc.h"
#include "common/base/hash.h"
#include "common/os/log.h"

enum {
    KEY_BYTES = 32
};

typedef struct PublicKey {
    uint8_t bytes[KEY_BYTES];
} PublicKey;

typedef struct KeyPair {
    uint8_t secret[KEY_BYTES];
    PublicKey public_key;
} KeyPair;

typedef struct KeyText {
    char text[2 * KEY_BYTES + 1]; // hexadecimal
} KeyText;

KeyPair key_pair_generate(void);
KeyPair key_pair_from_secret(const uint8_t secret[KEY_BYTES]);

// Reads a key file, first making it with mode 0600 if there is none. A damaged file is an error
// and is left as it is: replacing it would lose the identity for good.
bool key_pair_load(const char *path, KeyPair *pair, const Log *log, Error *error);

bool key_equal(const PublicKey *a, const PublicKey *b);
KeyText key_text(const PublicKey *key);

// Its first eight digits, which one friend can read out to another.
static inline KeyText key_code(KeyText key) {
    key.text[8] = '\0';
    return key;
}

bool key_parse(Bytes text, PublicKey *key);

// The file's first line, which must be plain text that fits.
bool password_load(const char *path, char *password, size_t capacity, Error *error);

uint32_t random_word(void);

// For checking that bytes from a peer are those that were asked for.
typedef struct DigestText {
    char text[2 * DIGEST_BYTES + 1]; // hexadecimal
} DigestText;

Digest digest_of(Bytes bytes);
DigestText digest_text(const Digest *digest);
