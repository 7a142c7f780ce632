#include "common/net/hashing.h"

#include <sodium.h>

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
