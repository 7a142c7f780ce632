// The handshake and sealed packets. That they are really Noise is shown by the example client,
// which does its side with another implementation.
#include "common/net/seal.h"
#include "tests/support/check.h"

// Runs the handshake, flipping one bit of one message if `damaged` is under 3.
static bool shake(Seal *client, Seal *server, int damaged, size_t byte) {
    KeyPair keys[4] = {key_pair_generate(), key_pair_generate(), key_pair_generate(),
                       key_pair_generate()};
    NoiseState sides[2];
    noise_begin(&sides[0], true, &keys[0], &keys[2], BYTES_OF("sortie"));
    noise_begin(&sides[1], false, &keys[1], &keys[3], BYTES_OF("sortie"));
    for (int i = 0; i < NOISE_MESSAGES; i++) {
        uint8_t message[NOISE_MAX_MESSAGE];
        size_t size = noise_write(&sides[i % 2], message);
        message[byte % size] ^= i == damaged ? 2 : 0;
        if (!noise_read(&sides[!(i % 2)], (Bytes){message, size})) {
            return false;
        }
    }
    assert_true(key_equal(&sides[0].remote_identity, &keys[1].public_key));
    assert_true(key_equal(&sides[1].remote_identity, &keys[0].public_key));
    *client = *server = (Seal){0};
    noise_finish(&sides[0], &client->sending, &client->receiving);
    noise_finish(&sides[1], &server->sending, &server->receiving);
    return true;
}

TEST(a_damaged_handshake_fails) {
    Seal client;
    Seal server;
    for (size_t i = 0; i < (size_t)NOISE_MESSAGES * NOISE_MAX_MESSAGE; i += 5) {
        assert_false(shake(&client, &server, (int)(i / NOISE_MAX_MESSAGE), i));
    }
    KeyPair key = key_pair_generate();
    NoiseState noise;
    uint8_t zeros[NOISE_MAX_MESSAGE] = {0};
    noise_begin(&noise, false, &key, &key, BYTES_OF("sortie"));
    assert_true(noise_read(&noise, (Bytes){zeros, KEY_BYTES}));
    assert_int_equal(noise_write(&noise, zeros), 0); // a point of small order
}

static bool opens(Seal *seal, int channel, Bytes packet) {
    uint8_t room[NET_MAX_PACKET];
    Bytes plain;
    return seal_unwrap(seal, channel, packet, room, &plain) && plain.size == 5 &&
           memcmp(plain.data, "hello", 5) == 0;
}

TEST(tampered_cut_replayed_and_reflected_packets_are_dropped) {
    Seal client;
    Seal server;
    assert_true(shake(&client, &server, NOISE_MESSAGES, 0));
    uint8_t room[NET_MAX_PACKET];
    Bytes packet = seal_wrap(&client, 0, BYTES_OF("hello"), room);
    for (size_t bit = 0; bit < 8 * packet.size; bit++) {
        room[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(opens(&server, 0, packet));
        room[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(opens(&server, 0, (Bytes){room, bit / 8}));
    }
    assert_false(opens(&server, 1, packet));
    assert_false(opens(&client, 0, packet));
    assert_true(opens(&server, 0, packet));
    assert_false(opens(&server, 0, packet));
}

TEST(each_channel_has_its_own_window) {
    Seal client;
    Seal server;
    assert_true(shake(&client, &server, NOISE_MESSAGES, 0));
    uint8_t reliable[NET_MAX_PACKET];
    uint8_t rooms[100][NET_MAX_PACKET];
    Bytes resent = seal_wrap(&client, 0, BYTES_OF("hello"), reliable);
    for (int i = 0; i < 100; i++) {
        seal_wrap(&client, 1, BYTES_OF("hello"), rooms[i]);
    }
    assert_memory_not_equal(reliable + SEAL_COUNTER_BYTES, rooms[0] + SEAL_COUNTER_BYTES, 5);
    for (int i = 99; i >= 0; i--) {
        assert_int_equal(opens(&server, 1, (Bytes){rooms[i], resent.size}), 99 - i < REPLAY_WINDOW);
        assert_false(opens(&server, 1, (Bytes){rooms[i], resent.size}));
    }
    assert_true(opens(&server, 0, resent));
}

RUN_TESTS(CASE(a_damaged_handshake_fails),
          CASE(tampered_cut_replayed_and_reflected_packets_are_dropped),
          CASE(each_channel_has_its_own_window))
