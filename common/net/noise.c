#include "common/net/noise.h"

#include <sodium.h>
#include <string.h>

// Exactly 32 bytes, so the specification uses it as the first hash unchanged.
static const char PROTOCOL_NAME[] = "Noise_XX_25519_ChaChaPoly_SHA256";

typedef enum Token {
    END,
    E,
    S,
    EE,
    ES,
    SE
} Token;
static const Token PATTERN[NOISE_MESSAGES][5] = {{E}, {E, EE, S, ES}, {S, SE}};
static const size_t SIZES[NOISE_MESSAGES] = {32, 96, 64};

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_of(uint64_t counter) {
    Nonce nonce = {{0}};
    bytes_write_le(nonce.bytes + 4, 8, counter);
    return nonce;
}

void cipher_seal(const CipherKey *key, uint64_t nonce, Bytes context, Bytes plain,
                 uint8_t *sealed) {
    Nonce wide = nonce_of(nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain.data, plain.size, context.data,
                                              context.size, NULL, wide.bytes, key->bytes);
}

bool cipher_open(const CipherKey *key, uint64_t nonce, Bytes context, Bytes sealed,
                 uint8_t *plain) {
    Nonce wide = nonce_of(nonce);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed.data, sealed.size,
                                                     context.data, context.size, wide.bytes,
                                                     key->bytes) == 0;
}

static void mix_hash(NoiseState *noise, Bytes data) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->hash, KEY_BYTES);
    crypto_hash_sha256_update(&state, data.data, data.size);
    crypto_hash_sha256_final(&state, noise->hash);
}

// The specification's HKDF with two outputs. `first` may be `chain`.
static void derive(const uint8_t *chain, Bytes input, uint8_t *first, uint8_t *second) {
    uint8_t key[KEY_BYTES];
    uint8_t block[KEY_BYTES + 1] = {1};
    crypto_auth_hmacsha256(key, input.data, input.size, chain);
    crypto_auth_hmacsha256(first, block, 1, key);
    memcpy(block, first, KEY_BYTES);
    block[KEY_BYTES] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

// In a token's name the initiator's key comes first. Fails on a point of small order.
static bool mix_secret(NoiseState *noise, Token token) {
    bool own_identity = token == (noise->initiator ? SE : ES);
    bool remote_identity = token == (noise->initiator ? ES : SE);
    uint8_t shared[KEY_BYTES];
    if (crypto_scalarmult(shared, own_identity ? noise->identity.secret : noise->ephemeral.secret,
                          remote_identity ? noise->remote_identity.bytes
                                          : noise->remote_ephemeral.bytes) != 0) {
        return false;
    }
    derive(noise->chain, (Bytes){shared, KEY_BYTES}, noise->chain, noise->key.bytes);
    sodium_memzero(shared, sizeof shared);
    noise->has_key = true;
    noise->nonce = 0;
    return true;
}

// Both return how many bytes of the message they used. In XX only the first message has no key,
// and nothing but its empty payload is then "encrypted".
static size_t encrypt_and_hash(NoiseState *noise, Bytes plain, uint8_t *out) {
    size_t size = noise->has_key ? plain.size + NOISE_TAG_BYTES : 0;
    if (noise->has_key) {
        cipher_seal(&noise->key, noise->nonce++, (Bytes){noise->hash, KEY_BYTES}, plain, out);
    }
    mix_hash(noise, (Bytes){out, size});
    return size;
}

static size_t decrypt_and_hash(NoiseState *noise, const uint8_t *in, size_t plain_size,
                               uint8_t *plain, bool *ok) {
    Bytes sealed = {in, noise->has_key ? plain_size + NOISE_TAG_BYTES : 0};
    if (noise->has_key) {
        *ok = *ok && cipher_open(&noise->key, noise->nonce++, (Bytes){noise->hash, KEY_BYTES},
                                 sealed, plain);
    }
    mix_hash(noise, sealed);
    return sealed.size;
}

void noise_begin(NoiseState *noise, bool initiator, const KeyPair *identity,
                 const KeyPair *ephemeral, Bytes prologue) {
    *noise = (NoiseState){.initiator = initiator, .identity = *identity, .ephemeral = *ephemeral};
    memcpy(noise->hash, PROTOCOL_NAME, KEY_BYTES);
    memcpy(noise->chain, PROTOCOL_NAME, KEY_BYTES);
    mix_hash(noise, prologue);
}

size_t noise_write(NoiseState *noise, uint8_t message[NOISE_MAX_MESSAGE]) {
    size_t size = 0;
    for (const Token *token = PATTERN[noise->messages_done++]; *token != END; token++) {
        if (*token == E) {
            memcpy(message + size, noise->ephemeral.public_key.bytes, KEY_BYTES);
            mix_hash(noise, (Bytes){message + size, KEY_BYTES});
            size += KEY_BYTES;
        } else if (*token == S) {
            size += encrypt_and_hash(noise, (Bytes){noise->identity.public_key.bytes, KEY_BYTES},
                                     message + size);
        } else if (!mix_secret(noise, *token)) {
            return 0;
        }
    }
    return size + encrypt_and_hash(noise, (Bytes){message, 0}, message + size);
}

bool noise_read(NoiseState *noise, Bytes message) {
    bool ok = message.size == SIZES[noise->messages_done];
    const uint8_t *in = message.data;
    for (const Token *token = PATTERN[noise->messages_done++]; ok && *token != END; token++) {
        if (*token == E) {
            memcpy(noise->remote_ephemeral.bytes, in, KEY_BYTES);
            mix_hash(noise, (Bytes){in, KEY_BYTES});
            in += KEY_BYTES;
        } else if (*token == S) {
            in += decrypt_and_hash(noise, in, KEY_BYTES, noise->remote_identity.bytes, &ok);
        } else {
            ok = mix_secret(noise, *token);
        }
    }
    uint8_t no_payload;
    if (ok) {
        decrypt_and_hash(noise, in, 0, &no_payload, &ok);
    }
    return ok;
}

void noise_finish(NoiseState *noise, CipherKey *sending, CipherKey *receiving) {
    derive(noise->chain, (Bytes){noise->hash, 0}, (noise->initiator ? sending : receiving)->bytes,
           (noise->initiator ? receiving : sending)->bytes);
    sodium_memzero(noise, sizeof *noise);
}
