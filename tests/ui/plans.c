// Routes, the menu of offers, marks and the night, against a real server and by SDL's own events.
#include "client/ui/gui/hotspots.h"
#include "client/ui/hud/offers.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/selection.h"
#include "client/ui/world/contacts.h"
#include "client/ui/world/effects.h"
#include "tests/support/tale.h"
#include "tests/support/window.h"

#define DOOR ((Vec2){7.5f, 3.5f})
#define WALL ((Vec2){17.5f, 3.5f})
#define WINDOW ((Vec2){12.5f, 6.5f})
#define LAMP ((Vec2){9.5f, 1.5f})

static const char HOUSE[] = "########################\n"
                            "#......#.........#.....#\n"
                            "#......#.........#.....#\n"
                            "#..S...+.........%.....#\n"
                            "#......#.........#.....#\n"
                            "#......#.........#.....#\n"
                            "#......#####=#####.....#\n"
                            "#......................#\n"
                            "#......................#\n"
                            "########################";

static const char UNITS[] =
    "{'weapons': {'knife': {'kind': 'blade', 'damage': 200}}, 'squad': ['rifle', 'rifle'], "
    "'units': {'cutthroat': {'weapon': 'knife', 'hp': 1}}}";

// `more` is objects, each after a comma.
static Desk *begin(Screen screen, const char *rules, const char *more) {
    char world[1024];
    snprintf(
        world, sizeof world,
        "{'rules': {%s}, 'objects': {'m': [{'type': 'breakable', 'by': 'hand', 'at': [12.5, 6.5]},"
        "{'type': 'pickup', 'at': [3.5, 3.5], 'loot': 'flash:2,charge:2'}%s]}}",
        rules, more);
    Tale *tale = tale_open("m.txt", HOUSE, "world.json", world, "units.json", UNITS, NULL);
    Desk *desk = desk_open(screen, tale->folder);
    tale_close(tale);
    desk_run(desk, 1);
    return desk;
}

static void end(Desk *desk) {
    Screen screen = desk->screen;
    desk_close(desk);
    screen_close(screen);
}

static void mouse(Ui *ui, SDL_EventType type, Vec2 pixel) {
    SDL_Event event = {
        .button = {type, .button = SDL_BUTTON_LEFT, .x = (int)pixel.x, .y = (int)pixel.y}};
    if (type == SDL_MOUSEMOTION) {
        event.motion = (SDL_MouseMotionEvent){type, .x = (int)pixel.x, .y = (int)pixel.y};
    }
    input_take_event(ui, &event);
}

static void drag(const Desk *desk, const Vec2 *points, int count) {
    Ui *ui = desk->screen.ui;
    mouse(ui, SDL_MOUSEBUTTONDOWN, ui_pixel(ui, points[0]));
    for (int i = 1; i < count; i++) {
        for (int part = 1; part <= 16; part++) {
            mouse(ui, SDL_MOUSEMOTION,
                  ui_pixel(ui, vec2_lerp(points[i - 1], points[i], (float)part / 16)));
        }
    }
    mouse(ui, SDL_MOUSEBUTTONUP, ui_pixel(ui, points[count - 1]));
    desk_run(desk, 0.6f);
}

static void click(const Desk *desk, Vec2 point) {
    drag(desk, &point, 1);
}

// By its place among the menu's buttons.
static void press(const Desk *desk, int number) {
    Ui *ui = desk->screen.ui;
    ui->hotspots->focus = number;
    const Hotspot *spot = hotspots_focused(ui->hotspots);
    assert_true(ui->offers->is_open && spot);
    mouse(ui, SDL_MOUSEBUTTONDOWN, box_centre((Box){spot->low, spot->high}));
    mouse(ui, SDL_MOUSEBUTTONUP, ui->pointer.at);
    desk_run(desk, 0.6f);
}

static void choose(const Desk *desk, const char *key, const char *item) {
    const Offers *offers = desk->screen.ui->offers;
    int number = 0;
    while (strcmp(offers->all[number].key, key) != 0 ||
           strcmp(offers->all[number].order.item, item) != 0) {
        CHECK(++number < offers->count, "%s is not on offer", key);
    }
    press(desk, number);
}

static void key(const Desk *desk, SDL_Scancode code) {
    input_take_event(desk->screen.ui, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = code}});
    input_take_event(desk->screen.ui, &(SDL_Event){.key = {SDL_KEYUP, .keysym.scancode = code}});
    desk_run(desk, 0.3f);
}

static void button(const Desk *desk, SDL_GameControllerButton which) {
    input_take_event(desk->screen.ui,
                     &(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = (Uint8)which}});
    desk_run(desk, 0.1f);
}

static void hold(const Desk *desk, Vec2 point) {
    Ui *ui = desk->screen.ui;
    mouse(ui, SDL_MOUSEBUTTONDOWN, ui_pixel(ui, point));
    desk_run(desk, 0.5f);
    mouse(ui, SDL_MOUSEBUTTONUP, ui->pointer.at);
}

static const Sprite *soldier(const Desk *desk, int rank) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    assert_in_range(ui_list_squad(desk->screen.ui, squad), rank + 1, MAX_SQUAD_SOLDIERS);
    return playback_find(&desk->screen.ui->playback, view_entity_id(squad[rank]));
}

// The server's own list, by the first letters of its orders. A capital is a wait.
static void assert_plan(const Desk *desk, const char *wanted) {
    SquadPlan plan;
    char letters[COUNT_OF(plan.orders) + 1] = "";
    for (int i = sim_list_orders(rig_sim(desk->rig), 0, plan.orders) - 1; i >= 0; i--) {
        letters[i] = (plan.orders[i].code ? code_name(plan.orders[i].code).text
                                          : order_form(plan.orders[i].kind)->name)[0];
    }
    assert_string_equal(letters, wanted);
}

static Vec2 step_at(const Desk *desk, int number) {
    return desk->screen.ui->session.status.plans[0].orders[number].vector;
}

TEST(a_route_is_drawn_and_changed_while_paused_and_then_walked) {
    Desk *desk = begin(screen_open(1, 1), "", "");
    Vec2 other = soldier(desk, 0)->at;
    key(desk, SDL_SCANCODE_P);
    drag(desk, (Vec2[]){soldier(desk, 1)->at, {2.5f, 8}, {10, 8}}, 3);
    assert_plan(desk, "mm");
    drag(desk, (Vec2[]){step_at(desk, 0), {5, 7.5f}}, 2);
    drag(desk, (Vec2[]){step_at(desk, 1), {15, 8}}, 2);
    click(desk, step_at(desk, 0));
    press(desk, desk->screen.ui->offers->count + 2);
    click(desk, step_at(desk, 0));
    choose(desk, "aim.throw", "flash");
    click(desk, vec2(11, 8));
    assert_plan(desk, "mBtm");
    click(desk, step_at(desk, 3));
    choose(desk, "offer.face", "");
    click(desk, vec2(15, 7));
    key(desk, SDL_SCANCODE_P);
    desk_run(desk, 4);
    assert_true(vec2_within(soldier(desk, 1)->at, vec2(5, 7.5f), 0.3f));
    assert_plan(desk, "Btm");
    key(desk, SDL_SCANCODE_O);
    desk_run(desk, 12);
    assert_int_equal(inventory_count(&desk->screen.ui->session.status.inventory, "flash"), 1);
    assert_true(vec2_within(soldier(desk, 1)->at, vec2(15, 8), 0.3f));
    assert_float_equal(soldier(desk, 1)->facing, 0.75f, 0.03f);
    assert_true(vec2_within(soldier(desk, 0)->at, other, 0.5f));
    end(desk);
}

TEST(a_scribble_leaves_room_in_the_queue_and_a_full_one_loses_nothing) {
    Desk *desk = begin(screen_open(1, 1), "", "");
    Vec2 points[20] = {soldier(desk, 0)->at};
    for (int i = 1; i < COUNT_OF(points); i++) {
        points[i] = vec2(2 + (float)i, i % 2 ? 7.2f : 8.8f);
    }
    key(desk, SDL_SCANCODE_P);
    drag(desk, points, COUNT_OF(points));
    for (int i = 0; i < 6; i++) {
        click(desk, step_at(desk, 2 * i));
        press(desk, desk->screen.ui->offers->count + 1);
    }
    assert_plan(desk, "mAmAmAmAmAmmmmmmm");
    click(desk, step_at(desk, 0));
    choose(desk, "offer.remove", "");
    assert_plan(desk, "mAmAmAmAmmmmmmm");
    end(desk);
}

TEST(a_change_further_on_plants_no_second_charge) {
    Desk *desk = begin(screen_open(1, 1), "", "");
    Ui *ui = desk->screen.ui;
    click(desk, WALL);
    press(desk, ui->offers->count + 1);
    choose(desk, "aim.breach_with", "charge");
    hold(desk, vec2(14, 2));
    press(desk, ui->offers->count + GO_CODES + 1);
    choose(desk, "offer.move", "");
    desk_run(desk, 14);
    assert_int_equal(inventory_count(&ui->session.status.inventory, "charge"), 1);
    drag(desk, (Vec2[]){step_at(desk, 1), {20, 7}}, 2);
    desk_run(desk, 4);
    assert_plan(desk, "Am");
    assert_int_equal(tilemap_at(&ui->session.map, WALL), TILE_WALL);
    key(desk, SDL_SCANCODE_O);
    desk_run(desk, 12);
    assert_int_equal(tilemap_at(&ui->session.map, WALL), TILE_EMPTY);
    assert_int_equal(inventory_count(&ui->session.status.inventory, "charge"), 1);
    assert_true(vec2_within(soldier(desk, 0)->at, vec2(20, 7), 1.5f));
    end(desk);
}

TEST(a_gamepad_has_the_same_menu) {
    Desk *desk = begin(screen_open(1, 1), "", "");
    Ui *ui = desk->screen.ui;
    ui->gamepad->has_aimed = true;
    ui->pointer.at = ui_pixel(ui, WINDOW);
    button(desk, SDL_CONTROLLER_BUTTON_A);
    button(desk, SDL_CONTROLLER_BUTTON_B);
    assert_false(ui->offers->is_open);
    const SDL_GameControllerButton PRESSES[] = {
        SDL_CONTROLLER_BUTTON_A,         SDL_CONTROLLER_BUTTON_DPAD_UP,
        SDL_CONTROLLER_BUTTON_DPAD_UP,   SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
        SDL_CONTROLLER_BUTTON_A,         SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A};
    for (int i = 0; i < COUNT_OF(PRESSES); i++) {
        button(desk, PRESSES[i]);
    }
    desk_run(desk, 8);
    assert_plan(desk, "C");
    key(desk, SDL_SCANCODE_O);
    desk_run(desk, 1);
    assert_int_equal(tilemap_at(&ui->session.map, WINDOW), TILE_STAIRS);
    assert_string_equal(subject_at(ui, WINDOW).title, "subject.broken_window");
    end(desk);
}

TEST(pace_can_be_changed_twice_in_one_pause) {
    Desk *desk = begin(screen_open(1, 1), "", "");
    key(desk, SDL_SCANCODE_P);
    key(desk, SDL_SCANCODE_GRAVE);
    assert_true(orders_are_quiet(desk->screen.ui));
    key(desk, SDL_SCANCODE_2);
    key(desk, SDL_SCANCODE_GRAVE);
    key(desk, SDL_SCANCODE_P);
    desk_run(desk, 1);
    assert_int_equal(soldier(desk, 0)->entity.stance, STANCE_QUIET);
    assert_int_equal(soldier(desk, 1)->entity.stance, 0);
    end(desk);
}

TEST(the_fallen_bleed_and_are_carried_and_put_down) {
    Desk *desk = begin(
        screen_open(1, 1), "'bleed_out': 90, 'revive_time': 60",
        ", {'type': 'hostile', 'at': [21.5, 1.5], 'units': 'cutthroat:1', 'facing': 'south'}");
    key(desk, SDL_SCANCODE_2);
    key(desk, SDL_SCANCODE_G);
    drag(desk, (Vec2[]){soldier(desk, 1)->at, {3, 8}, {21, 8}, {21, 4}}, 4);
    for (int waited = 0; soldier(desk, 1)->entity.hp > 0; waited++) {
        assert_in_range(waited, 0, 40);
        desk_run(desk, 1);
    }
    assert_in_range(soldier(desk, 1)->entity.bleeding, 85, 90);
    key(desk, SDL_SCANCODE_ESCAPE);
    orders_send(desk->screen.ui, (Order){ORDER_ATTACK_MOVE, .vector = {17, 8}});
    desk_run(desk, 20);
    click(desk, soldier(desk, 1)->at);
    choose(desk, "offer.carry", "");
    desk_run(desk, 5);
    assert_true(soldier(desk, 1)->entity.stance & STANCE_CARRIED);
    hold(desk, vec2(14, 8));
    choose(desk, "offer.drop", "");
    desk_run(desk, 8);
    assert_true(!soldier(desk, 1)->entity.stance &&
                vec2_within(soldier(desk, 1)->at, vec2(14, 8), 0.5f));
    end(desk);
}

static int brightness(const Desk *desk, Vec2 point) {
    const SDL_Surface *surface = desk->screen.surface;
    Vec2 at = ui_pixel(desk->screen.ui, point);
    SDL_RenderFlush(desk->screen.ui->canvas->renderer);
    return ((const SDL_Color *)surface->pixels)[(int)at.y * surface->w + (int)at.x].g;
}

TEST(light_stops_at_walls_and_doors_and_a_peek_lifts_the_fog) {
    Screen screen = screen_open(640, 480);
    assert_true(ui_resize(screen.ui, vec2(640, 480), &(Error){0}));
    Desk *desk = begin(screen, "",
                       ", {'type': 'dark', 'at': [9, 5], 'size': [18, 10]}, {'type': 'lamp', 'at': "
                       "[9.5, 1.5], 'light': 8}");
    camera_look_at(&screen.ui->camera, vec2(12, 5));
    desk_run(desk, 0);
    const Vec2 lit = {11.3f, 3.3f};
    int dark = brightness(desk, vec2(9.5f, 8.3f)); // in line of sight, and behind the lamp's wall
    int fogged = brightness(desk, lit);
    assert_in_range(dark, 20, 36);
    assert_true(brightness(desk, vec2(3.3f, 5.3f)) > 3 * dark / 2);  // within dark_sight
    assert_true(brightness(desk, vec2(20.3f, 4.3f)) > 3 * dark / 2); // by day
    assert_true(fogged > 3 * dark / 2);
    click(desk, DOOR);
    choose(desk, "offer.peek", "");
    desk_run(desk, 3);
    assert_true(door_state_is_shut(
        status_of_object(&screen.ui->session.status, subject_at(screen.ui, DOOR).object)));
    assert_true(brightness(desk, lit) > fogged + 30);
    click(desk, vec2(7.2f, 3.5f)); // just in front of the one who peeks
    assert_true(screen.ui->offers->is_open);
    key(desk, SDL_SCANCODE_ESCAPE);
    click(desk, LAMP);
    choose(desk, "offer.switch_off", "");
    desk_run(desk, 5);
    assert_in_range(brightness(desk, vec2(15.3f, 4.3f)), 20, 36);
    end(desk);
}

TEST(a_mark_keeps_its_age_while_others_come_and_go) {
    ContactAges ages = {0};
    contacts_follow(&ages, &(Contacts){.count = 1, .all = {{{3, 3}, CONTACT_LAST_SEEN}}}, 5);
    contacts_follow(
        &ages,
        &(Contacts){.count = 2, .all = {{{3, 3}, CONTACT_SHOT}, {{3, 3}, CONTACT_LAST_SEEN}}}, 9);
    assert_true(ages.since[0] == 9 && ages.since[1] == 5);
}

TEST(a_quiet_squad_at_a_window_holds_its_fire_until_the_go) {
    Desk *desk =
        begin(screen_open(1, 1), "",
              ", {'type': 'hostile', 'at': [12.5, 3], 'units': 'cutthroat:1', 'facing': 'north'}");
    Ui *ui = desk->screen.ui;
    key(desk, SDL_SCANCODE_GRAVE);
    key(desk, SDL_SCANCODE_L);
    click(desk, WINDOW);
    choose(desk, "offer.breach", "");
    desk_run(desk, 12);
    assert_int_equal(view_entity_go_code(&soldier(desk, 0)->entity), 1);
    assert_int_equal(ui->stains->counts[STAIN_BODY], 0);
    key(desk, SDL_SCANCODE_O);
    desk_run(desk, 3);
    assert_int_equal(ui->stains->counts[STAIN_BODY], 1);
    end(desk);
}

static void touch(const Desk *desk, Vec2 point, Uint32 milliseconds) {
    Ui *ui = desk->screen.ui;
    Vec2 at = ui_pixel(ui, point);
    SDL_Event event = {
        .tfinger = {SDL_FINGERDOWN, .x = at.x / ui->camera.size.x, .y = at.y / ui->camera.size.y}};
    input_take_event(ui, &event);
    event.type = SDL_FINGERUP;
    event.tfinger.timestamp = milliseconds;
    input_take_event(ui, &event);
    desk_run(desk, 0.3f);
}

TEST(a_finger_that_is_held_has_it_too) {
    Desk *desk = begin(screen_open(1, 1), "", "");
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    touch(desk, DOOR, 600);
    assert_true(desk->screen.ui->offers->is_open &&
                desk->screen.ui->offers->subject.kind == SUBJECT_DOOR);
    touch(desk, vec2(3, 8), 50);
    assert_false(desk->screen.ui->offers->is_open);
    assert_plan(desk, "");
    SDL_Quit();
    end(desk);
}

RUN_TESTS(CASE(a_finger_that_is_held_has_it_too),
          CASE(a_quiet_squad_at_a_window_holds_its_fire_until_the_go),
          CASE(a_route_is_drawn_and_changed_while_paused_and_then_walked),
          CASE(a_scribble_leaves_room_in_the_queue_and_a_full_one_loses_nothing),
          CASE(a_change_further_on_plants_no_second_charge), CASE(a_gamepad_has_the_same_menu),
          CASE(pace_can_be_changed_twice_in_one_pause),
          CASE(the_fallen_bleed_and_are_carried_and_put_down),
          CASE(light_stops_at_walls_and_doors_and_a_peek_lifts_the_fog),
          CASE(a_mark_keeps_its_age_while_others_come_and_go))
