// Announcing and finding a game, on loopback alone; and links.
#include "client/core/finder.h"
#include "common/net/datagram.h"
#include "common/net/invitation.h"
#include "server/formats/map/arena.h"
#include "server/host/admin/beacon.h"
#include "tests/support/rig.h"

#define LONGEST "123456789 123456789 123456789 123456789 123456789 123456789 123"
#define KEY "00112233445566778899aabbccddeeff00112233445566778899AABBCCDDEEFF"

typedef struct Street {
    Rig *rig;
    Beacon *beacon;
    Address address;
    Datagrams *asker;
} Street;

static Street open_street(const char *name, const char *world) {
    Street street = {rig_open(arena_build(), (HostDesc){0}, 1), .address = address_loopback(0)};
    Address own = address_loopback(0);
    Error error;
    street.beacon = beacon_open(&(BeaconDesc){address_loopback(4242), name, world, 9, true},
                                &street.address.port, &error);
    street.asker = datagrams_open(&own, DATAGRAMS_PLAIN, &error);
    CHECK(street.beacon && street.asker, "%s", error.text);
    return street;
}

static void close_street(Street *street) {
    datagrams_close(street->asker);
    beacon_close(street->beacon);
    rig_close(street->rig);
}

// The pauses are for systems on which loopback takes a moment.
static void attend(Street *street, Micros now) {
    clock_sleep_until(clock_now() + 20 * MILLISECOND);
    beacon_attend(street->beacon, street->rig->host, now);
    clock_sleep_until(clock_now() + 20 * MILLISECOND);
}

static int count_answers(Street *street, Bytes question, int times, Micros now) {
    for (int i = 0; i < times; i++) {
        datagrams_send(street->asker, street->address, question);
    }
    attend(street, now);
    int count = 0;
    for (Bytes answer; datagrams_receive(street->asker, &(Address){0}, &answer); count++) {
        assert_in_range(answer.size, 1, question.size);
    }
    return count;
}

TEST(a_game_is_found_kept_up_to_date_and_forgotten) {
    Street street = open_street("Сквад\n", "campaign");
    Finder *finder = finder_open(&street.address, &(Error){0});
    assert_int_equal(finder_update(finder, SECOND)->count, 0);
    attend(&street, SECOND);
    const FoundGames *games = finder_update(finder, SECOND + 7 * MILLISECOND);
    const FoundGame *game = games->all;
    assert_int_equal(games->count, 1);
    assert_string_equal(address_text(game->address).text, "127.0.0.1:4242");
    assert_string_equal(game->about.name, "Сквад?");
    assert_string_equal(game->about.world, "campaign");
    assert_true(game->about.players == 0 && game->about.max_players == 9 &&
                game->about.has_password && game->about.version == PROTOCOL_VERSION &&
                game->ping == 7 * MILLISECOND);

    rig_join(street.rig, 1, "ann");
    finder_update(finder, 2 * SECOND);
    attend(&street, 2 * SECOND);
    games = finder_update(finder, 2 * SECOND + 30 * MILLISECOND);
    assert_true(games->count == 1 && game->about.players == 1 && game->ping == 7 * MILLISECOND);

    assert_int_equal(finder_update(finder, 3 * SECOND)->count, 1);
    assert_int_equal(finder_update(finder, 4 * SECOND)->count, 1);
    assert_int_equal(finder_update(finder, 2 * SECOND + FORGET_AFTER + 30 * MILLISECOND)->count, 0);
    finder_close(finder);
    close_street(&street);
}

TEST(an_answer_is_never_larger_than_its_question_and_is_limited_in_rate) {
    Street street = open_street(LONGEST "more", LONGEST);
    uint8_t room[QUESTION_BYTES];
    Bytes question = discovery_write_question(5, room);
    assert_int_equal(count_answers(&street, (Bytes){room, QUESTION_BYTES - 1}, 1, SECOND), 0);
    assert_int_equal(count_answers(&street, (Bytes){room, 0}, 1, SECOND), 0);
    assert_int_equal(count_answers(&street, question, 30, SECOND), ANSWER_BURST);
    assert_int_equal(count_answers(&street, question, 30, 2 * SECOND), ANSWERS_PER_SECOND);
    close_street(&street);
}

TEST(an_answer_keeps_its_bytes_and_one_that_is_cut_or_not_plain_is_refused) {
    Bytes golden = BYTES_OF("SORTIE!\0\1\0\0\0\2\0\0\0\1\0\x66\x6c\3\0\x80\0\1den\0waves\0");
    Announcement answer = {1, 2, 1, 27750, 3, 128, true, "den", "waves"};
    uint8_t room[QUESTION_BYTES];
    assert_int_equal(discovery_write_answer(&answer, room).size, golden.size);
    assert_memory_equal(room, golden.data, golden.size);
    for (size_t size = 0; size <= golden.size + 1; size++) {
        assert_int_equal(discovery_read_answer((Bytes){golden.data, size}, &answer),
                         size >= golden.size);
    }
    TEXT_COPY(answer.name, "\033[2J");
    assert_false(discovery_read_answer(discovery_write_answer(&answer, room), &answer));
}

TEST(links_are_read_as_they_are_pasted) {
    static const struct {
        const char *text, *host;
        int port;
        bool has_key;
    } GOOD[] = {{"sortie://10.0.0.2:5/" KEY, "10.0.0.2", 5, true},
                {" SORTIE://den/" KEY "/\r\n", "den", 1, true},
                {"sortie://den:7/" KEY "?later=1", "den", 7, true},
                {"sortie://den/", "den", 1, false},
                {"sortie:9", "sortie", 9, false}};
    static const char *const BAD[] = {"sortie://",
                                      "sortie://:5/" KEY,
                                      "sortie://den/0011",
                                      "sortie://den/" KEY "0",
                                      "sortie://den/" KEY "/more",
                                      "sortie://den//" KEY,
                                      "sortie://den:0/" KEY,
                                      "sortie://a b/" KEY};
    Error error;
    for (int i = 0; i < COUNT_OF(GOOD); i++) {
        Destination to = {.endpoint = {"usual", 1}};
        CHECK(destination_parse(GOOD[i].text, &to, &error), "%s", error.text);
        assert_string_equal(to.endpoint.host, GOOD[i].host);
        assert_true(to.endpoint.port == GOOD[i].port && to.has_key == GOOD[i].has_key &&
                    to.key.bytes[31] == (to.has_key ? 0xff : 0));
    }
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        CHECK(!destination_parse(BAD[i], &(Destination){0}, &error), "%s", BAD[i]);
    }
}

RUN_TESTS(CASE(a_game_is_found_kept_up_to_date_and_forgotten),
          CASE(an_answer_is_never_larger_than_its_question_and_is_limited_in_rate),
          CASE(an_answer_keeps_its_bytes_and_one_that_is_cut_or_not_plain_is_refused),
          CASE(links_are_read_as_they_are_pasted))
