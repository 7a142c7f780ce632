// What a host does with a player's messages, and what it sends back.
#include "server/formats/map/arena.h"
#include "server/host/load.h"
#include "tests/support/rig.h"
#include "tests/support/scratch.h"

static Message order_message(OrderKind kind, Vec2 vector) {
    return (Message){MESSAGE_ORDER, .order = {kind, vector}};
}

static Level open_field(int side, int targets_a_side) {
    Level level = {.name = "field"};
    Error error;
    assert_true(level_set_size(&level, side, side, 1, &error));
    level_add_object(&level, "spawn", "", vec2(4, 4), &error);
    for (int i = 0; i < targets_a_side * targets_a_side; i++) {
        int row = i / targets_a_side;
        Vec2 at = vec2(8 + 0.35f * (float)(i % targets_a_side), 8 + 0.35f * (float)row);
        level_add_object(&level, "target", "", at, &error);
    }
    return level;
}

TEST(bad_orders_are_rejected_and_leave_the_world_untouched) {
    uint64_t hashes[2];
    for (int hostile = 0; hostile < 2; hostile++) {
        Rig *rig = rig_open(arena_build(), (HostDesc){0}, 1);
        Client *client = rig_join(rig, 1, "a");
        EntityId theirs = view_entity_id(session_leader(&rig_join(rig, 2, "b")->session));
        const Order orders[] = {{ORDER_MOVE, {NAN, 1}},
                                {ORDER_MOVE, {1, INFINITY}},
                                {ORDER_STEER, {1e30f, 0}},
                                {ORDER_KIND_COUNT},
                                {ORDER_FIRE, .choice = 2},
                                {ORDER_MOVE, {9, 9}, .soldier_count = 2, .soldiers = {1, theirs}},
                                {ORDER_MOVE, {9, 9}, .soldier_count = 1, .soldiers = {INT32_MAX}}};
        for (int i = 0; hostile && i < COUNT_OF(orders); i++) {
            rig_send(client, (Message){MESSAGE_ORDER, .order = orders[i]});
        }
        rig_run(rig, 2);
        assert_int_equal(client->rejections[REJECTION_INVALID], 5 * hostile);
        assert_int_equal(client->rejections[REJECTION_NOT_YOURS], 2 * hostile);
        assert_int_equal(client->session.phase, SESSION_PLAYING);
        hashes[hostile] = sim_hash(rig_sim(rig));
        rig_close(rig);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(orders_are_limited_in_rate_and_a_flood_ends_the_connection) {
    Rig *rig = rig_open(arena_build(), (HostDesc){0}, 1);
    Client *client = rig_join(rig, 1, "a");
    for (int i = 0; i < ORDER_BURST + 20; i++) {
        rig_send(client, order_message(ORDER_STOP, vec2(0, 0)));
    }
    rig_run(rig, 4);
    assert_int_equal(client->rejections[REJECTION_TOO_FAST], 20);
    for (int i = 0; i < PENDING_SIZE; i++) { // a session paces itself, and is never refused
        assert_true(
            session_send(&client->session, &(Message){MESSAGE_ORDER, .order = {ORDER_STOP}}));
    }
    assert_false(session_send(&client->session, &(Message){MESSAGE_ORDER, .order = {ORDER_STOP}}));
    rig_run(rig, 10);
    assert_int_equal(client->session.pending.count, 0);
    assert_int_equal(client->rejections[REJECTION_TOO_FAST], 20);
    for (int i = 0; i < MESSAGE_BURST + 1; i++) {
        rig_send(client, order_message(ORDER_STOP, vec2(0, 0)));
    }
    rig_run(rig, 0.2f);
    assert_int_equal(client->session.goodbye, GOODBYE_MISBEHAVED);
    rig_close(rig);
}

TEST(a_short_order_is_carried_out_and_garbage_is_named) {
    Rig *rig = rig_open(arena_build(), (HostDesc){0}, 1);
    Client *client = rig_join(rig, 1, "a");
    rig_send_bytes(client, BYTES_OF("\x98\x03\x00\x18\x22\x00\xc2\x90\xa5"
                                    "extra")); // move to (24, 34)
    rig_run(rig, 4);
    assert_true(
        vec2_within(view_entity_position(session_leader(&client->session)), vec2(24, 34), 0.1f));
    rig_send_bytes(client, BYTES_OF("\xdd\xff\xff\xff\xff"));
    rig_run(rig, 0.2f);
    CHECK_TEXT_HAS(client->session.failure.text, "cut short");
    rig_close(rig);
}

TEST(chat_reaches_the_others_as_plain_text) {
    Rig *rig = rig_open(arena_build(), (HostDesc){0}, 1);
    Client *a = rig_join(rig, 1, "a");
    Client *b = rig_join(rig, 2, "b");
    rig_send(a, (Message){MESSAGE_SAY, .chat.text = "two\nlines"});
    for (int i = 0; i < CHAT_BURST + 3; i++) {
        rig_send(a, (Message){MESSAGE_SAY, .chat.text = "%n'; DROP TABLE «x»"});
    }
    rig_run(rig, 0.1f);
    assert_int_equal(a->chats, 0);
    assert_int_equal(b->chats, CHAT_BURST);
    assert_string_equal(b->last_chat.name, "a");
    assert_string_equal(b->last_chat.text, "%n'; DROP TABLE «x»");
    assert_int_equal(a->rejections[REJECTION_INVALID], 1);
    assert_int_equal(a->rejections[REJECTION_TOO_FAST], 3);
    rig_close(rig);
}

// The rig's audit fails any view that has no news of the player's own squad.
TEST(a_view_too_large_for_a_snapshot_converges_own_squad_first) {
    for (int side = 28; side <= 40; side += 12) { // under and over the limit on a view
        Rig *rig = rig_open(open_field(40, side), (HostDesc){0}, 1);
        Client *client = rig_join(rig, 1, "a");
        rig_send(client, (Message){MESSAGE_ORDER, .order = {ORDER_FIRE, .choice = FIRE_HOLD}});
        assert_in_range(client->session.mirror.view.count, 6, 500);
        memory_net_set_faults(rig->net, (Faults){0.2f, 0, 60 * MILLISECOND, 30 * MILLISECOND});
        rig_run(rig, 6);
        memory_net_set_faults(rig->net, (Faults){0});
        rig_step(rig);
        assert_true(rig_mirror_is_exact(rig, client));
        assert_in_range(client->session.mirror.view.count, 500, MAX_VIEW_ENTITIES);
        rig_close(rig);
    }
}

TEST(an_entity_that_leaves_changes_and_returns_arrives_whole) {
    Rig *rig = rig_open(open_field(60, 1), (HostDesc){0}, 1);
    Client *walker = rig_join(rig, 1, "a");
    const View *view = &walker->session.mirror.view;
    assert_int_equal(view->entities[0].kind, KIND_TARGET);
    EntityId target = view_entity_id(&view->entities[0]);
    rig_send(walker, order_message(ORDER_MOVE, vec2(45, 8)));
    for (int tick = 0; tick < 14 * TICKS_PER_SECOND; tick++) {
        rig_step(rig);
        float distance =
            vec2_distance(view_entity_position(session_leader(&walker->session)), vec2(8, 8));
        assert_true(view_find(view, target) ? distance < VIEW_RADIUS + 8 : distance > VIEW_RADIUS);
    }
    assert_null(view_find(view, target));
    Client *shooter = rig_join(rig, 2, "b");
    int kills_seen = walker->events[EVENT_KILLED];
    rig_run(rig, 4);
    assert_true(shooter->events[EVENT_KILLED] > 0);
    assert_int_equal(walker->events[EVENT_KILLED], kills_seen);
    rig_send(walker, order_message(ORDER_MOVE, vec2(25, 8)));
    rig_run(rig, 7);
    assert_non_null(view_find(view, target));
    assert_true(rig_mirror_is_exact(rig, walker));
    rig_close(rig);
}

TEST(kills_are_never_lost) {
    Rig *rig = rig_open(open_field(20, 1), (HostDesc){0}, 1);
    Client *client = rig_join(rig, 1, "a");
    memory_net_set_faults(rig->net, (Faults){.loss = 0.5f, .delay = 20 * MILLISECOND});
    int kills = 0;
    for (int tick = 0, count; tick < 35 * TICKS_PER_SECOND; tick++) {
        if (tick == 30 * TICKS_PER_SECOND) {
            rig_send(client, (Message){MESSAGE_ORDER, .order = {ORDER_FIRE, .choice = FIRE_HOLD}});
        }
        rig_step(rig);
        for (const Event *event = sim_events(rig_sim(rig), &count); count-- > 0; event++) {
            kills += event->type == EVENT_KILLED;
        }
    }
    assert_true(kills >= 5);
    assert_int_equal(client->events[EVENT_KILLED], kills);
    rig_close(rig);
}

TEST(the_snapshot_rate_is_kept) {
    Rig *rig = rig_open(arena_build(), (HostDesc){.snapshot_rate = 20, .tick = UINT32_MAX - 50}, 1);
    Client *client = rig_join(rig, 1, "a");
    int before = client->views;
    rig_run(rig, 3);
    assert_int_equal(client->views - before, 60);
    rig_close(rig);
}

static void run_at_load(Rig *rig, int seconds, Micros tick_time) {
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        rig_step(rig);
        host_note_tick(rig->host, tick_time, 0);
    }
}

TEST(overload_lowers_the_snapshot_rate_and_says_so_until_it_passes) {
    Overheard overheard;
    FILE *log = overheard_start(&overheard);
    Rig *rig = rig_open(arena_build(), (HostDesc){.log = {.stream = log, .program = "server"}}, 1);
    Client *client = rig_join(rig, 1, "a");
    host_note_tick(rig->host, 10 * SECOND, 295);
    run_at_load(rig, 3, 20 * MILLISECOND);
    assert_int_equal(client->session.welcome.snapshot_rate, 30);
    run_at_load(rig, 6, 32 * MILLISECOND);
    int before = client->views;
    run_at_load(rig, 2, 32 * MILLISECOND);
    assert_true(client->views - before == 10 && client->session.welcome.snapshot_rate == 5);
    run_at_load(rig, 30, 10 * MILLISECOND);
    assert_true(client->session.welcome.snapshot_rate == 30 && client->drops == 0);
    rig_close(rig);
    const char *said = overheard_end(&overheard);
    CHECK_TEXT_HAS(said,
                   "warning: overloaded: ticks take 96% of the time; the snapshot rate is now 20");
}

TEST(the_worse_the_overload_the_sooner_snapshots_are_shed) {
    Rig *rig = rig_open(arena_build(), (HostDesc){0}, 1);
    for (int tick = 0; tick < 4; tick++) {
        host_note_tick(rig->host, SECOND / 4, 3);
    }
    assert_int_equal(host_figures(rig->host).snapshot_rate, 5);
    rig_close(rig);
}

TEST(the_tick_neither_drifts_nor_spirals) {
    Ticker ticker = {.start = 5 * SECOND};
    for (int tick = 0; tick < 3600 * TICKS_PER_SECOND; tick++) {
        assert_int_equal(ticker_advance(&ticker, ticker_due(&ticker) + 7 * MILLISECOND), 0);
    }
    assert_int_equal(ticker_due(&ticker), 3605 * SECOND);
    Micros now = ticker_due(&ticker) + 10 * SECOND;
    assert_int_equal(ticker_advance(&ticker, now), 300 - MAX_CATCH_UP_TICKS);
    int back_to_back = 0;
    for (; ticker_due(&ticker) <= now; back_to_back++) {
        ticker_advance(&ticker, now);
    }
    assert_int_equal(back_to_back, MAX_CATCH_UP_TICKS);
}

RUN_TESTS(CASE(bad_orders_are_rejected_and_leave_the_world_untouched),
          CASE(orders_are_limited_in_rate_and_a_flood_ends_the_connection),
          CASE(a_short_order_is_carried_out_and_garbage_is_named),
          CASE(chat_reaches_the_others_as_plain_text),
          CASE(a_view_too_large_for_a_snapshot_converges_own_squad_first),
          CASE(an_entity_that_leaves_changes_and_returns_arrives_whole), CASE(kills_are_never_lost),
          CASE(the_snapshot_rate_is_kept),
          CASE(overload_lowers_the_snapshot_rate_and_says_so_until_it_passes),
          CASE(the_worse_the_overload_the_sooner_snapshots_are_shed),
          CASE(the_tick_neither_drifts_nor_spirals))
