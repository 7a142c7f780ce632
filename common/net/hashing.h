// Checking that bytes from a peer are those that were asked for.
#pragma once

#include "common/base/alloc.h"
#include "common/base/digest.h"

typedef struct DigestText {
    char text[2 * DIGEST_BYTES + 1]; // hexadecimal
} DigestText;

Digest digest_of(Bytes bytes);
DigestText digest_text(const Digest *digest);
