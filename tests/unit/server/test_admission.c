// Who gets in, who is told what, and what happens to a squad when its player goes.
#include "common/base/text.h"
#include "common/net/secure.h"
#include "server/formats/map/arena.h"
#include "tests/support/rig.h"

static Rig *open_arena(HostDesc desc) {
    return rig_open(arena_build(), desc, 1);
}

static int soldiers_in_world(const Rig *rig) {
    return rig_sim(rig) ? rig->viewer.everything.count - 12 : 0;
}

// Also lets the client go, so that its place can be used again.
static void check_refused(Client *client, GoodbyeReason reason, const char *words) {
    rig_run(client->rig, 0.4f);
    assert_int_equal(client->session.phase, SESSION_FAILED);
    assert_int_equal(client->session.goodbye, reason);
    CHECK_TEXT_HAS(client->session.failure.text, words);
    rig_kill(client);
}

static Client *knock(Rig *rig, int key, const char *password, uint32_t host) {
    Hello hello = {PROTOCOL_VERSION, {(char)('a' + key)}};
    TEXT_COPY(rig->password, password);
    Client *client = rig_connect(rig, key, hello, (Address){host, 1});
    rig_run(rig, 0.3f);
    return client;
}

TEST(players_join_and_leave_with_their_squads) {
    Rig *rig = open_arena((HostDesc){0});
    Client *a = rig_join(rig, 1, "a");
    Client *b = rig_join(rig, 2, "b");
    assert_int_equal(b->session.phase, SESSION_PLAYING);
    assert_int_not_equal(a->session.welcome.squad, b->session.welcome.squad);
    assert_memory_equal(b->session.level.tiles, rig->level.tiles, 48 * 48);
    assert_int_equal(soldiers_in_world(rig), 10);
    session_leave(&a->session);
    rig_run(rig, 0.2f);
    assert_int_equal(a->session.phase, SESSION_LEFT);
    assert_int_equal(soldiers_in_world(rig), 5);
    assert_true(rig_mirror_is_exact(rig, b));
    rig_close(rig);
}

TEST(another_version_is_told_which_side_to_update) {
    Rig *rig = open_arena((HostDesc){0});
    check_refused(rig_connect(rig, 1, (Hello){PROTOCOL_VERSION + 1, "new"}, address_loopback(1)),
                  GOODBYE_VERSION, "update the server");
    // Even when the rest of its hello makes no sense to this version.
    check_refused(rig_connect(rig, 1, (Hello){0, ""}, address_loopback(1)), GOODBYE_VERSION,
                  "update the client");
    rig_close(rig);
}

TEST(a_full_server_says_so) {
    Rig *rig = open_arena((HostDesc){.max_clients = 1});
    rig_join(rig, 1, "a");
    check_refused(rig_join(rig, 2, "b"), GOODBYE_FULL, "full");
    rig_close(rig);
}

TEST(wrong_passwords_are_refused_and_then_slowed) {
    Rig *rig = open_arena((HostDesc){.password = "sésame"});
    check_refused(knock(rig, 1, "", 1), GOODBYE_PASSWORD, "needs a password");
    int guesses = 0;
    for (Client *guesser;
         (guesser = knock(rig, 1, "guess", 1))->session.goodbye == GOODBYE_PASSWORD; guesses++) {
        CHECK_TEXT_HAS(guesser->session.failure.text, "wrong password");
        assert_true(guesses < 2 * PASSWORD_BURST);
        rig_kill(guesser);
    }
    assert_int_equal(guesses, PASSWORD_BURST);
    check_refused(knock(rig, 1, "sésame", 1), GOODBYE_LIMIT, "too many wrong passwords");
    assert_int_equal(knock(rig, 2, "sésame", 2)->session.phase, SESSION_PLAYING);
    rig_run(rig, PASSWORD_INTERVAL_SECONDS);
    assert_int_equal(knock(rig, 1, "sésame", 1)->session.phase, SESSION_PLAYING);
    rig_close(rig);
}

TEST(an_address_has_a_limit_and_loopback_none) {
    Rig *rig = open_arena((HostDesc){.max_per_address = 2});
    knock(rig, 1, "", 9);
    knock(rig, 2, "", 9);
    check_refused(knock(rig, 3, "", 9), GOODBYE_LIMIT, "limit of 2");
    for (int key = 4; key < 8; key++) {
        assert_int_equal(knock(rig, key, "", address_loopback(0).host)->session.phase,
                         SESSION_PLAYING);
    }
    rig_close(rig);
}

TEST(a_banned_key_is_sent_away_and_kept_out) {
    Rig *rig = open_arena((HostDesc){0});
    Client *client = rig_join(rig, 1, "a");
    PublicKey key = rig_public_key(1);
    host_ban(rig->host, &key);
    check_refused(client, GOODBYE_BANNED, "banned");
    check_refused(rig_join(rig, 1, "other"), GOODBYE_BANNED, "banned");
    assert_int_equal(soldiers_in_world(rig), 0);
    rig_close(rig);
}

TEST(a_name_belongs_to_the_first_key) {
    Rig *rig = open_arena((HostDesc){0});
    session_leave(&rig_join(rig, 1, "Scout")->session);
    check_refused(rig_join(rig, 2, "sCOUT"), GOODBYE_NAME, "another player");
    check_refused(rig_join(rig, 2, "Scout "), GOODBYE_NAME, "space");
    check_refused(rig_join(rig, 2, "Sc\xe2\x80\x8bout"), GOODBYE_NAME, "invisible");
    check_refused(rig_join(rig, 2, "~bot-1"), GOODBYE_NAME, "guests");
    check_refused(rig_join(rig, 2, "a\x1b[2J"), GOODBYE_MISBEHAVED, "control characters");
    Client *guest =
        rig_connect(rig, 3, (Hello){PROTOCOL_VERSION, "Scout", .guest = true}, address_loopback(1));
    assert_string_equal(rig_join(rig, 1, "Ranger")->session.welcome.name, "Ranger");
    assert_string_equal(guest->session.welcome.name, "~Scout");
    assert_int_equal(rig_join(rig, 2, "Scout")->session.phase,
                     SESSION_PLAYING); // freed by the rename
    rig_close(rig);
}

TEST(a_second_login_takes_over_and_the_first_does_not_retry) {
    Rig *rig = open_arena((HostDesc){0});
    Client *first = rig_join(rig, 1, "a");
    EntityId leader = view_entity_id(session_leader(&first->session));
    Client *second = rig_join(rig, 1, "a");
    rig_run(rig, 20);
    check_refused(first, GOODBYE_REPLACED, "somewhere else");
    assert_int_equal(second->drops, 0);
    assert_int_equal(view_entity_id(session_leader(&second->session)), leader);
    assert_int_equal(soldiers_in_world(rig), 5);
    rig_close(rig);
}

TEST(a_dropped_client_gets_its_own_squad_back) {
    for (int seconds = 6; seconds <= 56; seconds += 50) { // before and after the server notices
        Rig *rig = open_arena((HostDesc){0});
        Client *client = rig_join(rig, 1, "a");
        EntityId leader = view_entity_id(session_leader(&client->session));
        memory_net_partition(client->wire, rig->now, seconds * SECOND);
        rig_run(rig, 5);
        assert_true(client->session.reconnecting);
        rig_run(rig, (float)seconds);
        assert_int_equal(client->session.phase, SESSION_PLAYING);
        assert_int_equal(view_entity_id(session_leader(&client->session)), leader);
        assert_int_equal(soldiers_in_world(rig), 5);
        rig_close(rig);
    }
}

TEST(a_squad_waits_sixty_seconds_and_no_longer) {
    Rig *rig = open_arena((HostDesc){0});
    rig_kill(rig_join(rig, 1, "a"));
    float noticed = (float)micros_to_seconds(NET_TIMEOUT);
    rig_run(rig, noticed + 59.5f);
    assert_int_equal(soldiers_in_world(rig), 5);
    rig_run(rig, 1);
    assert_int_equal(soldiers_in_world(rig), 0);
    rig_close(rig);
}

// It answers in place of the server, with a guess of its own each time. Returns how many it tried.
static int pose_as_the_server(Rig *rig, Session *victim) {
    KeyPair identity = key_pair_generate();
    MemoryNet *net = memory_net_create(1);
    Transport *impostor = secure_server(memory_net_listen(net, 8), &identity);
    Transport *own = victim->transport;
    victim->transport = secure_client(memory_net_client(net, address_loopback(1)), &identity,
                                      (Trust){rig_trusts, rig});
    int guesses = 0;
    for (Micros now = rig->now; !session_is_over(victim); now += RIG_TICK) {
        session_update(victim, now);
        for (NetEvent event; transport_poll(impostor, now, &event);) {
            assert_null(memmem(event.packet.size ? event.packet.data : (const void *)"",
                               event.packet.size, "sésame", 7));
            if (event.kind == NET_CONNECTED) {
                CpaceDesc desc = cpace_for_connection("guess", &event.handshake);
                Cpace guess = cpace_begin(&desc, CPACE_INITIATOR, NULL);
                Buffer packet = {0};
                message_write(&(Message){MESSAGE_CHALLENGE, .proof.share = {guess.share, 32}},
                              &packet);
                transport_send(impostor, event.peer, CHANNEL_CONTROL, buffer_bytes(&packet));
                buffer_free(&packet);
            } else if (event.kind == NET_RECEIVED && event.packet.data[1] == MESSAGE_PROOF) {
                guesses++;
                transport_close(impostor, event.peer);
            }
        }
        transport_flush(impostor, now);
    }
    transport_destroy(victim->transport);
    transport_destroy(impostor);
    memory_net_destroy(net);
    victim->transport = own;
    return guesses;
}

TEST(an_impostor_is_never_sent_the_password_and_gets_few_guesses) {
    Rig *rig = open_arena((HostDesc){.password = "sésame"});
    Session *victim = &knock(rig, 1, "sésame", 1)->session;
    assert_int_equal(pose_as_the_server(rig, victim), 5);
    CHECK_TEXT_HAS(victim->failure.text, "impostor");
    rig_close(rig);
}

TEST(nothing_but_a_proof_gets_past_the_challenge) {
    Rig *rig = open_arena((HostDesc){.password = "sésame"});
    Client *client = rig_connect(rig, 1, (Hello){PROTOCOL_VERSION, "a"}, address_loopback(1));
    while (!client->session.linked) {
        rig_step(rig);
    }
    rig_send(client, (Message){MESSAGE_HELLO, .hello = client->session.hello});
    check_refused(client, GOODBYE_MISBEHAVED, "must be answered by a proof");
    assert_int_equal(soldiers_in_world(rig), 0);
    rig_close(rig);
}

RUN_TESTS(CASE(an_impostor_is_never_sent_the_password_and_gets_few_guesses),
          CASE(nothing_but_a_proof_gets_past_the_challenge),
          CASE(players_join_and_leave_with_their_squads),
          CASE(another_version_is_told_which_side_to_update), CASE(a_full_server_says_so),
          CASE(wrong_passwords_are_refused_and_then_slowed),
          CASE(an_address_has_a_limit_and_loopback_none),
          CASE(a_banned_key_is_sent_away_and_kept_out), CASE(a_name_belongs_to_the_first_key),
          CASE(a_second_login_takes_over_and_the_first_does_not_retry),
          CASE(a_dropped_client_gets_its_own_squad_back),
          CASE(a_squad_waits_sixty_seconds_and_no_longer))
