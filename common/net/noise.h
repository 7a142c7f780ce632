// Noise_XX_25519_ChaChaPoly_SHA256, as revision 34 of the Noise specification defines it, with
// empty payloads:      -> e      <- e, ee, s, es      -> s, se
#pragma once

#include "common/net/keys.h"

enum {
    NOISE_TAG_BYTES = 16,
    NOISE_MAX_MESSAGE = 96,
    NOISE_MESSAGES = 3
};

typedef struct CipherKey {
    uint8_t bytes[KEY_BYTES];
} CipherKey;

typedef struct NoiseState {
    bool initiator;
    int messages_done;
    KeyPair identity, ephemeral;
    PublicKey remote_identity, remote_ephemeral;
    uint8_t chain[KEY_BYTES], hash[KEY_BYTES];
    bool has_key;
    CipherKey key;
    uint64_t nonce;
} NoiseState;

// `ephemeral` must be fresh from key_pair_generate; only a test of known bytes passes another.
void noise_begin(NoiseState *noise, bool initiator, const KeyPair *identity,
                 const KeyPair *ephemeral, Bytes prologue);

// The two sides call these in turn, the initiator writing first. Writing returns the size.
// After a failure, which is zero or false, the handshake is over.
size_t noise_write(NoiseState *noise, uint8_t message[NOISE_MAX_MESSAGE]);
bool noise_read(NoiseState *noise, Bytes message);

// After the third message. Wipes the handshake's secrets.
void noise_finish(NoiseState *noise, CipherKey *sending, CipherKey *receiving);

// `sealed` is NOISE_TAG_BYTES longer than `plain`. A nonce must never be used twice with one key.
void cipher_seal(const CipherKey *key, uint64_t nonce, Bytes context, Bytes plain, uint8_t *sealed);
bool cipher_open(const CipherKey *key, uint64_t nonce, Bytes context, Bytes sealed, uint8_t *plain);
