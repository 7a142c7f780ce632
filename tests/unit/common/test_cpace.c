#include <sodium.h>

#include "common/net/cpace.h"
#include "tests/support/check.h"

typedef struct Number {
    uint8_t bytes[CPACE_TAG_BYTES];
} Number;

static Number from_hex(const char *digits) {
    Number number = {{0}};
    assert_int_equal(
        sodium_hex2bin(number.bytes, sizeof number.bytes, digits, strlen(digits), NULL, NULL, NULL),
        0);
    return number;
}

static Bytes share_of(const Cpace *side) {
    return (Bytes){side->share, CPACE_SHARE_BYTES};
}

// The numbers are those for ristretto255 in the appendix of draft-irtf-cfrg-cpace.
TEST(the_drafts_inputs_give_its_shares_and_its_key) {
    assert_true(sodium_init() >= 0);
    Number session = from_hex("7e4b4791d6a8ef019b936c79fb7f2c57");
    CpaceDesc desc = {BYTES_OF("Password"),
                      BYTES_OF("oc\013B_responder\013A_initiator"),
                      {session.bytes, 16},
                      {BYTES_OF("ADa"), BYTES_OF("ADb")}};
    Number first = from_hex("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08");
    Number second = from_hex("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d");
    Cpace sides[] = {cpace_begin(&desc, CPACE_INITIATOR, first.bytes),
                     cpace_begin(&desc, CPACE_RESPONDER, second.bytes)};
    Number shares[] = {
        from_hex("d40fb265a7abeaee7939d91a585fe59f7053f982c296ec413c624c669308f87a"),
        from_hex("08bcf6e9777a9c313a3db6daa510f2d398403319c2341bd506a92e672eb7e307")};
    Number key = from_hex("4c5469a16b2364c4b944ebc1a79e51d1674ad47db26e8718154f59faebfaa52d"
                          "8346f30aa58377117eb20d527f2cbc5c76381f7fd372e89df8239f87f2e02ed1");
    for (int i = 0; i < 2; i++) {
        CpaceTags tags;
        assert_memory_equal(sides[i].share, shares[i].bytes, CPACE_SHARE_BYTES);
        assert_true(cpace_finish(&sides[i], &desc, share_of(&sides[!i]), &tags));
        assert_memory_equal(tags.key, key.bytes, sizeof tags.key);
    }
}

static bool agree(CpaceDesc servers, CpaceDesc clients) {
    Cpace server = cpace_begin(&servers, CPACE_INITIATOR, NULL);
    Cpace client = cpace_begin(&clients, CPACE_RESPONDER, NULL);
    CpaceTags tags[2];
    assert_true(cpace_finish(&server, &servers, share_of(&client), &tags[0]));
    assert_true(cpace_finish(&client, &clients, share_of(&server), &tags[1]));
    assert_false(cpace_accepts(&tags[1], (Bytes){tags[1].own, CPACE_TAG_BYTES})); // an echo
    bool accepts = cpace_accepts(&tags[0], (Bytes){tags[1].own, CPACE_TAG_BYTES});
    assert_int_equal(accepts, cpace_accepts(&tags[1], (Bytes){tags[0].own, CPACE_TAG_BYTES}));
    return accepts;
}

TEST(it_takes_the_same_password_on_the_same_connection) {
    assert_true(sodium_init() >= 0);
    const Digest one = {{1}};
    const Digest other = {{2}};
    assert_true(agree(cpace_for_connection("a", &one), cpace_for_connection("a", &one)));
    assert_false(agree(cpace_for_connection("a", &one), cpace_for_connection("b", &one)));
    assert_false(agree(cpace_for_connection("a", &one), cpace_for_connection("a", &other)));
}

TEST(the_identity_and_what_is_no_point_are_refused) {
    assert_true(sodium_init() >= 0);
    CpaceDesc desc = cpace_for_connection("a", &(Digest){{1}});
    Cpace own = cpace_begin(&desc, CPACE_INITIATOR, NULL);
    CpaceTags tags;
    assert_false(cpace_finish(&own, &desc, (Bytes){from_hex("00").bytes, 32}, &tags));
    assert_false(cpace_finish(&own, &desc, (Bytes){from_hex("01").bytes, 32}, &tags));
    assert_false(cpace_finish(&own, &desc, (Bytes){own.share, 31}, &tags));
}

RUN_TESTS(CASE(the_drafts_inputs_give_its_shares_and_its_key),
          CASE(it_takes_the_same_password_on_the_same_connection),
          CASE(the_identity_and_what_is_no_point_are_refused))
