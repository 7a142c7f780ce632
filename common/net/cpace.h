// Proving a password without telling it: CPACE-RISTR255-SHA512 of draft-irtf-cfrg-cpace, with its
// key confirmation. Whoever takes part learns only whether the one password that they tried is
// right, and a listener learns nothing.
//
// Each side begins, sends its share, finishes with the other's, and then sends its tag.
#pragma once

#include "common/net/keys.h"

enum {
    CPACE_SHARE_BYTES = 32,
    CPACE_TAG_BYTES = 64,
};

typedef enum CpaceRole {
    CPACE_INITIATOR, // the server
    CPACE_RESPONDER,
} CpaceRole;

// All that the two sides must agree on. The draft calls these PRS, CI, sid, and ADa and ADb.
typedef struct CpaceDesc {
    Bytes password, channel, session;
    Bytes names[2]; // by role
} CpaceDesc;

typedef struct Cpace {
    CpaceRole role;
    uint8_t secret[CPACE_SHARE_BYTES], share[CPACE_SHARE_BYTES];
} Cpace;

typedef struct CpaceTags {
    uint8_t key[CPACE_TAG_BYTES]; // the draft's ISK
    uint8_t own[CPACE_TAG_BYTES], expected[CPACE_TAG_BYTES];
} CpaceTags;

// The session is the handshake's hash, so a proof that is passed on to another connection fails.
// It points to both.
CpaceDesc cpace_for_connection(const char *password, const Digest *handshake);

// Only a test of known bytes gives a `secret`. With NULL, one is drawn.
Cpace cpace_begin(const CpaceDesc *desc, CpaceRole role, const uint8_t *secret);

// False if the other side's share is not a point of the group, or is its identity.
bool cpace_finish(const Cpace *own, const CpaceDesc *desc, Bytes other_share, CpaceTags *tags);

// Whether the other side's tag shows that it has the same password.
bool cpace_accepts(const CpaceTags *tags, Bytes tag);
