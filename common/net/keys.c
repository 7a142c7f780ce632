#include "common/net/keys.h"

#include "common/base/text.h"
#include "common/os/file.h"

#include <sodium.h>
#include <string.h>

enum {
    MAX_SECRET_FILE_BYTES = 4096
};

// Safe to call any number of times. Every use of libsodium starts with a key from this file.
static void start_sodium(void) {
    if (sodium_init() < 0) {
        abort();
    }
}

KeyPair key_pair_from_secret(const uint8_t secret[KEY_BYTES]) {
    start_sodium();
    KeyPair pair;
    memcpy(pair.secret, secret, KEY_BYTES);
    crypto_scalarmult_base(pair.public_key.bytes, secret);
    return pair;
}

KeyPair key_pair_generate(void) {
    start_sodium();
    KeyPair pair;
    crypto_box_keypair(pair.public_key.bytes, pair.secret);
    return pair;
}

uint32_t random_word(void) {
    start_sodium();
    return randombytes_random();
}

bool key_equal(const PublicKey *a, const PublicKey *b) {
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}

KeyText key_text(const PublicKey *key) {
    KeyText text;
    sodium_bin2hex(text.text, sizeof text.text, key->bytes, KEY_BYTES);
    return text;
}

bool key_parse(Bytes text, PublicKey *key) {
    return text.size == 2 * (size_t)KEY_BYTES &&
           sodium_hex2bin(key->bytes, KEY_BYTES, (const char *)text.data, text.size, NULL, NULL,
                          NULL) == 0;
}

static Bytes first_line(const Buffer *contents) {
    Bytes text = text_skip_bom(buffer_bytes(contents));
    Bytes line = text;
    text_next_line(&text, &line);
    return line;
}

static void forget(Buffer *contents) {
    if (contents->bytes) {
        sodium_memzero(contents->bytes, contents->size);
    }
    buffer_free(contents);
}

static bool create_key_file(const char *path, Error *error) {
    KeyPair pair = key_pair_generate();
    char line[2 * KEY_BYTES + 1];
    sodium_bin2hex(line, sizeof line, pair.secret, KEY_BYTES);
    line[sizeof line - 1] = '\n';
    return file_create_private(path, (Bytes){(const uint8_t *)line, sizeof line}, error);
}

bool key_pair_load(const char *path, KeyPair *pair, const Log *log, Error *error) {
    Buffer contents = {0};
    PublicKey secret; // the same size and spelling
    bool ok = (file_exists(path) || create_key_file(path, error)) &&
              file_read(path, MAX_SECRET_FILE_BYTES, &contents, error) &&
              (key_parse(text_trim(first_line(&contents)), &secret) ||
               FAIL(error, "%s: not a key file, which is one line of 64 hexadecimal digits", path));
    if (ok && !file_is_private(path)) {
        log_line(log, LOG_WARNING, "%s: other users can read this key; run chmod 600 on it", path);
    }
    if (ok) {
        *pair = key_pair_from_secret(secret.bytes);
    }
    forget(&contents);
    return ok;
}

bool password_load(const char *path, char *password, size_t capacity, Error *error) {
    Buffer contents = {0};
    if (!file_read(path, MAX_SECRET_FILE_BYTES, &contents, error)) {
        return false;
    }
    Bytes line = text_trim(first_line(&contents));
    bool ok =
        line.size > 0 && line.size < capacity && text_is_plain((const char *)line.data, line.size);
    if (ok) {
        memcpy(password, line.data, line.size);
        password[line.size] = '\0';
    }
    forget(&contents);
    return ok ||
           FAIL(error, "%s: the first line must be the password: 1 to %zu bytes of UTF-8 text",
                path, capacity - 1);
}

Digest digest_of(Bytes bytes) {
    Digest digest;
    crypto_generichash(digest.bytes, DIGEST_BYTES, bytes.data, bytes.size, NULL, 0);
    return digest;
}

DigestText digest_text(const Digest *digest) {
    DigestText hex;
    sodium_bin2hex(hex.text, sizeof hex.text, digest->bytes, DIGEST_BYTES);
    return hex;
}
