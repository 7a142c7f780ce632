// Objects, changed ground, neutrals, abilities and news, in pixels and in the orders that clicks
// give. SORTIE_PICTURES names a folder to keep a picture of each test's end in.
#include "client/core/receive.h"
#include "client/ui/hud/abilities.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/hud/notices.h"
#include "client/ui/hud/offers.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/play/act.h"
#include "client/ui/play/listen.h"
#include "client/ui/play/orders.h"
#include "client/ui/screens/debrief.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/ground.h"
#include "common/os/bitmap.h"
#include "protocol/codec/level_pack.h"
#include "tests/support/screen.h"
#include "tests/support/welcome.h"

enum {
    WIDTH = 24,
    HEIGHT = 14,
    AREA = 0, // the one object that is drawn on the map
    LEADER = 1,
    NEUTRAL = 2,
};

#define OBJECT_ID(number) entity_id(FIRST_OBJECT_SLOT + (number), 0)
#define LEADERS_PLACE ((Vec2){12.5f, 7.5f})
#define NEUTRALS_PLACE ((Vec2){14.5f, 9.5f})

static Order *last_order(void) {
    static Order order;
    return &order;
}

// The linker sends the client's calls here.
// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(session_send) __wrap_session_send;
bool __wrap_session_send(Session *session, const Message *message) {
    (void)session;
    *last_order() = message->order;
    return true;
}
// NOLINTEND(bugprone-reserved-identifier)

static ViewEntity soldier_at(uint32_t slot, Vec2 at, uint8_t team) {
    return (ViewEntity){slot,         .x = position_to_steps(at.x), .y = position_to_steps(at.y),
                        .hp = 100,    .kind = KIND_SOLDIER,         .team = team,
                        .squad = team};
}

static void pass(Ui *ui, int ticks) {
    View *view = &ui->session.mirror.view;
    while (ticks-- > 0) {
        view->entities[0].tick = view->entities[1].tick = ++view->tick;
        ui->now += SECOND / TICKS_PER_SECOND;
        ui->session.listener.on_view(ui);
        ui_update(ui, ui->now);
    }
}

static Screen begin(void) {
    Screen screen = screen_open(1280, 720);
    Ui *ui = screen.ui;
    Level level = {0};
    Buffer packed = {0};
    level_set_size(&level, WIDTH, HEIGHT, 1, &(Error){0});
    for (int y = 0; y < HEIGHT; y++) {
        level.tiles[y * WIDTH + 18] = TILE_WALL;
    }
    level_add_object(&level, "zone", "", vec2(10.5f, 9.5f), &(Error){0});
    level_pack(&level, LEVEL_FOR_PLAYERS, &packed);
    ui->session = (Session){.listener = ui_listener(ui), .phase = SESSION_PLAYING};
    welcome_as_usual(&ui->session);
    mirror_reset(&ui->session.mirror);
    assert_true(session_load_map(&ui->session, buffer_bytes(&packed)));
    ui->session.listener.on_map(ui);
    buffer_free(&packed);
    level_free(&level);
    View *view = &ui->session.mirror.view;
    view->count = 2;
    view->entities[0] = soldier_at(LEADER, LEADERS_PLACE, 0);
    view->entities[1] = soldier_at(NEUTRAL, NEUTRALS_PLACE, NEUTRAL_TEAM);
    pass(ui, 20);
    return screen;
}

static void draw(Screen screen) {
    ui_draw(screen.ui);
    SDL_RenderFlush(screen.ui->canvas->renderer);
}

static void end(Screen screen, const char *name) {
    Path path;
    Error error;
    Bitmap picture = {screen.surface->w, screen.surface->h, screen.surface->pixels};
    CHECK(!getenv("SORTIE_PICTURES") ||
              (path_format(&path, &error, "%s/%s.png", getenv("SORTIE_PICTURES"), name) &&
               bitmap_save(&picture, path.text, &error)),
          "%s", error.text);
    screen_close(screen);
}

static SDL_Color pixel(Screen screen, Vec2 at) {
    return ((SDL_Color *)screen.surface->pixels)[(int)at.y * screen.surface->w + (int)at.x];
}

// In the square that reaches so many units from a point of the world.
static int count(Screen screen, SDL_Color colour, Vec2 at, float units) {
    Circle place = ui_place(screen.ui, at, units);
    int found = 0;
    for (int y = (int)-place.radius; y <= (int)place.radius; y++) {
        for (int x = (int)-place.radius; x <= (int)place.radius; x++) {
            SDL_Color seen = pixel(screen, vec2_add(place.at, vec2((float)x, (float)y)));
            found += abs(seen.r - colour.r) + abs(seen.g - colour.g) + abs(seen.b - colour.b) < 12;
        }
    }
    return found;
}

static uint64_t look_at(Screen screen, Vec2 at) {
    uint64_t hash = HASH_START;
    for (int i = 0; i < 25 * 25; i++) {
        int row = i / 25;
        SDL_Color seen = pixel(screen, vec2_add(ui_pixel(screen.ui, at),
                                                vec2((float)(i % 25 - 12), (float)(row - 12))));
        hash = hash_int(hash, seen.r << 16 | seen.g << 8 | seen.b);
    }
    return hash;
}

static void put(Ui *ui, uint32_t number, const char *type, ObjectView view, const char *style) {
    Message message = {MESSAGE_OBJECT_VIEW, .change = {0, number, .object = {view, type, "", ""}}};
    message.change.object.view.id = type[0] ? OBJECT_ID(number) : 0;
    TEXT_COPY(message.change.object.property, style);
    session_take_status(&ui->session, &message);
}

static void tell(Ui *ui, Event event) {
    event.tick = ui->session.mirror.view.tick;
    ui->session.listener.on_event(ui, &event);
}

TEST(each_kind_of_object_has_a_look_of_its_own_and_an_area_has_none) {
    static const struct {
        const char *type, *style;
        ObjectView view;
    } KINDS[] = {
        {"pickup", "medkit", {.team = -1}},
        {"pickup", "gold", {.team = -1}},
        {"banner", "", {.team = 1, .marks = OBJECT_IS_MADE}},
        {"crate", "", {.radius = 0.45f, .team = 0, .hp = 20, .full_hp = 50}},
        {"bags", "", {.radius = 0.45f, .team = -1, .marks = OBJECT_IS_COVER}},
        {"eye", "", {.team = 1, .facing = 192, .sight = 3, .field_of_view = 60}},
        {"gun",
         "",
         {.radius = 0.4f,
          .team = 0,
          .facing = 192,
          .sight = 3,
          .field_of_view = 30,
          .marks = OBJECT_HAS_GUN}},
        {"trap", "", {.team = 0, .sight = 0.5f, .field_of_view = 360, .marks = OBJECT_HAS_CHARGE}},
        {"safe", "", {.team = -1, .marks = OBJECT_IS_USABLE}},
        {"idol", "", {.team = -1, .marks = OBJECT_IS_MADE}},
    };
    Screen screen = begin();
    uint64_t bare[COUNT_OF(KINDS)];
    Vec2 area = screen.ui->session.level.objects[AREA].at;
    draw(screen);
    uint64_t with_area = look_at(screen, area);
    for (uint32_t i = 0; i < COUNT_OF(KINDS); i++) {
        ObjectView view = KINDS[i].view;
        view.at = vec2(3.5f + 1.5f * (float)i, 5.5f);
        bare[i] = look_at(screen, view.at);
        put(screen.ui, 40 + i, KINDS[i].type, view, KINDS[i].style);
    }
    put(screen.ui, AREA, "", (ObjectView){0}, "");
    put(screen.ui, 60, "breakable", (ObjectView){.at = {18.5f, 7.5f}, .team = -1}, "");
    put(screen.ui, 61, "flag", (ObjectView){.at = {1, 1}, .team = 1, .carrier = LEADER}, "");
    uint64_t whole_wall = look_at(screen, vec2(18.5f, 7.5f));
    assert_int_equal(count(screen, COLOUR_ENEMY, LEADERS_PLACE, 1.2f), 0);
    draw(screen);
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        CHECK(look_at(screen, vec2(3.5f + 1.5f * (float)i, 5.5f)) != bare[i], "%s", KINDS[i].type);
    }
    assert_true(look_at(screen, area) == with_area);
    assert_true(look_at(screen, vec2(18.5f, 7.5f)) != whole_wall);
    assert_true(count(screen, COLOUR_ENEMY, LEADERS_PLACE, 1.2f) > 50);
    assert_true(count(screen, COLOUR_OWN, vec2(8, 5.5f), 0.2f) > 10);
    assert_true(count(screen, COLOUR_FRIEND, vec2(7.8f, 4.85f), 0.2f) > 10); // its health
    SDL_Color watched = pixel(screen, ui_pixel(screen.ui, vec2(11, 4.5f)));
    assert_true(watched.r > watched.b + 10);
    end(screen, "things");
}

TEST(a_click_attacks_or_uses_an_object_and_never_aims_at_a_neutral) {
    Screen screen = begin();
    Ui *ui = screen.ui;
    put(ui, 1, "gun", (ObjectView){.at = {4, 4}, .team = 1, .hp = 9, .full_hp = 9}, "");
    put(ui, 2, "gun", (ObjectView){.at = {6, 4}, .team = 0, .hp = 9, .full_hp = 9}, "");
    put(ui, 3, "safe", (ObjectView){.at = {8, 4}, .team = -1, .marks = OBJECT_IS_USABLE}, "");
    put(ui, 4, "pickup", (ObjectView){.at = {10, 4}, .team = -1}, "");
    put(ui, 5, "door", (ObjectView){.at = {12.5f, 4.5f}, .team = -1}, "");
    pass(ui, 1);
    assert_string_equal(subject_at(ui, vec2(8, 4)).title, "subject.safe");
    const Order WANTED[] = {{ORDER_ATTACK, {4, 4}, .subject = OBJECT_ID(1)},
                            {ORDER_MOVE, .vector = {6.25f, 4}},
                            {ORDER_INTERACT_AT, .vector = {8, 4}},
                            {ORDER_MOVE, .vector = {10, 4}}};
    for (int i = 0; i < COUNT_OF(WANTED); i++) {
        orders_at_point(ui, vec2(4.25f + 2 * (float)i, 4), vec2(0, 0), false);
        assert_int_equal(last_order()->kind, WANTED[i].kind);
        assert_int_equal(last_order()->subject, WANTED[i].subject);
        assert_true(vec2_within(last_order()->vector, WANTED[i].vector, 0));
    }
    orders_at_point(ui, NEUTRALS_PLACE, vec2(0, 0), true);
    assert_int_equal(last_order()->kind, ORDER_ATTACK_MOVE);
    assert_non_null(doors_at(ui->doors, vec2(12.5f, 4.5f)));
    put(ui, 5, "", (ObjectView){0}, "");
    pass(ui, 1);
    assert_null(doors_at(ui->doors, vec2(12.5f, 4.5f)));
    screen_close(screen);
}

TEST(a_neutral_cowers_and_work_on_an_object_shows_until_it_is_interrupted) {
    Screen screen = begin();
    Ui *ui = screen.ui;
    Vec2 safe = {10.5f, 6.5f};
    put(ui, 1, "safe", (ObjectView){.at = safe, .team = -1, .marks = OBJECT_IS_USABLE}, "");
    tell(ui, (Event){EVENT_USING, .by = LEADER, .on = OBJECT_ID(1), .amount = 90});
    pass(ui, 25);
    draw(screen);
    int early = count(screen, COLOUR_FIRE, safe, 0.9f);
    uint64_t standing = look_at(screen, NEUTRALS_PLACE);
    assert_true(count(screen, COLOUR_NPC, NEUTRALS_PLACE, 0.5f) > 20);
    ui->session.mirror.view.entities[1].marks = MARK_PINNED;
    pass(ui, 45);
    tell(ui, (Event){EVENT_DESTROYED, .at = {6, 6}});
    tell(ui, (Event){EVENT_SPOTTED, .by = OBJECT_ID(1), .on = LEADER});
    pass(ui, 6);
    draw(screen);
    assert_true(early > 30 && count(screen, COLOUR_FIRE, safe, 0.9f) > 2 * early);
    assert_true(look_at(screen, NEUTRALS_PLACE) != standing);
    assert_true(count(screen, COLOUR_WARNING, LEADERS_PLACE, 1.2f) > 30);
    tell(ui, (Event){EVENT_REFUSED, .amount = REFUSAL_INTERRUPTED});
    draw(screen);
    assert_true(count(screen, COLOUR_FIRE, safe, 0.9f) < early / 2);
    end(screen, "people");
}

TEST(changed_ground_is_drawn_as_a_fresh_map_would_be_and_only_what_is_near_is_painted) {
    Screen screen = begin();
    Ui *ui = screen.ui;
    draw(screen);
    int painted = ui->ground->count;
    uint64_t wall = look_at(screen, vec2(18.5f, 7.5f));
    session_take_status(&ui->session, &(Message){MESSAGE_TILE, .change.tile = {18, 7, TILE_EMPTY}});
    session_take_status(&ui->session, &(Message){MESSAGE_TILE, .change.tile = {16, 5, TILE_WALL}});
    assert_in_range(ui->ground->count, 1, painted - 1);
    draw(screen);
    assert_true(look_at(screen, vec2(18.5f, 7.5f)) != wall);
    size_t size = (size_t)screen.surface->pitch * (size_t)screen.surface->h;
    void *patched = memcpy(malloc(size), screen.surface->pixels, size);
    ground_clear(ui->ground);
    minimap_clear(ui->minimap);
    draw(screen);
    assert_true(memcmp(patched, screen.surface->pixels, size) == 0);
    free(patched);
    end(screen, "ground");
}

TEST(an_ability_shows_whether_its_place_is_free_and_then_its_wait) {
    Screen screen = begin();
    Ui *ui = screen.ui;
    Armoury *armoury = ui->session.status.armoury;
    armoury->gear[armoury->gear_count++] =
        (Gear){"tower", GEAR_ABILITY, .range = 6, .radius = 0.5f, .aim = AIM_AT_A_PLACE};
    status_take(&ui->session.status, &(Message){MESSAGE_ITEM, .item = {"tower", 2, ""}});
    *last_order() = (Order){0};
    ui_act(ui, ACTION_ABILITY);
    const Vec2 REFUSED[] = {NEUTRALS_PLACE, {18.5f, 7.5f}, {3.5f, 7.5f}};
    for (int i = 0; i < COUNT_OF(REFUSED); i++) {
        tactics_finish(ui, REFUSED[i], false);
        assert_int_not_equal(last_order()->kind, ORDER_USE);
    }
    ui->pointer.at = ui_pixel(ui, NEUTRALS_PLACE);
    draw(screen);
    assert_true(count(screen, COLOUR_ENEMY, NEUTRALS_PLACE, 0.6f) > 100);
    ui->pointer.at = ui_pixel(ui, vec2(9.2f, 5.3f));
    draw(screen);
    assert_true(count(screen, COLOUR_FRIEND, vec2(9.5f, 5.5f), 0.6f) > 100);
    tactics_finish(ui, vec2(9.2f, 5.3f), false);
    assert_int_equal(last_order()->kind, ORDER_USE);
    assert_true(vec2_within(last_order()->vector, vec2(9.5f, 5.5f), 0));
    tell(ui, (Event){EVENT_USED, .amount = 60, .subject = "tower"});
    pass(ui, 20);
    tactics_pick_stock(ui, 0);
    assert_int_equal(forecast_ability(ui, "tower", vec2(9, 5)).refusal, REFUSAL_NOT_READY);
    draw(screen);
    assert_true(count(screen, COLOUR_WARNING, camera_to_world(&ui->camera, vec2(1180, 170)), 2.6f) >
                10);
    pass(ui, 40);
    assert_int_equal(forecast_ability(ui, "tower", vec2(9, 5)).refusal, REFUSAL_NONE);
    end(screen, "ability");
}

TEST(an_alarm_with_stages_is_news_once) {
    Screen screen = begin();
    Ui *ui = screen.ui;
    const char *news = ui->notices->lines[0].text;
    tell(ui, (Event){.type = EVENT_ALARM});
    assert_string_equal(news, ui_words(ui, "news.alarm"));
    *ui->notices = (Notices){0};
    ui->session.status.contacts.alarm = ALARM_RAISED;
    tell(ui, (Event){.type = EVENT_ALARM});
    assert_string_equal(news, "");
    tell(ui, (Event){EVENT_ALERT, .amount = ALARM_RAISED});
    assert_string_equal(news, ui_words(ui, "news.alarm"));
    screen_close(screen);
}

TEST(a_round_is_timed_from_coming_to_its_map_and_through_a_drop) {
    Screen screen = begin();
    Ui *ui = screen.ui;
    debrief_update(ui, 5);
    for (int i = 0; i < 2; i++) {
        ui->session.reconnecting = i;
        ui->session.listener.on_map(ui);
        debrief_update(ui, 1);
    }
    tell(ui, (Event){EVENT_ENDED, .amount = 1});
    assert_float_equal(ui->debrief->last.seconds, 2, 0.01);
    screen_close(screen);
}

RUN_TESTS(CASE(each_kind_of_object_has_a_look_of_its_own_and_an_area_has_none),
          CASE(a_click_attacks_or_uses_an_object_and_never_aims_at_a_neutral),
          CASE(a_neutral_cowers_and_work_on_an_object_shows_until_it_is_interrupted),
          CASE(changed_ground_is_drawn_as_a_fresh_map_would_be_and_only_what_is_near_is_painted),
          CASE(an_ability_shows_whether_its_place_is_free_and_then_its_wait),
          CASE(an_alarm_with_stages_is_news_once),
          CASE(a_round_is_timed_from_coming_to_its_map_and_through_a_drop))
