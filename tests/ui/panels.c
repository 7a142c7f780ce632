// The shop, the roster, the debrief and the war map of docs/examples/panels, by each kind of hand.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/notices.h"
#include "client/ui/hud/storeys.h"
#include "client/ui/screens/keypad.h"
#include "client/ui/screens/menu.h"
#include "tests/support/window.h"

static void take(const Desk *desk, SDL_Event event) {
    input_take_event(desk->screen.ui, &event);
    desk_run(desk, 0.04f);
    ui_draw(desk->screen.ui);
}

static void press_button(const Desk *desk, SDL_GameControllerButton button) {
    take(desk, (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = (Uint8)button}});
}

// By its id or, for a tab, its title.
static const Hotspot *spot_of(const Ui *ui, const char *name) {
    const Panel *panel = ui_panel(ui);
    for (const Hotspot *spot = ui->hotspots->spots;
         spot < ui->hotspots->spots + ui->hotspots->count; spot++) {
        const char *own = spot->click == panel_press         ? panel->widgets[spot->number].id
                          : spot->click == panel_choose_tab  ? panel->widgets[spot->number].text
                          : spot->click == panel_enter_field ? ui->panel->typed[0].id
                          : spot->click == panel_close       ? CLOSE_ID
                                                             : "";
        if (strcmp(own, name) == 0) {
            return spot;
        }
    }
    fail_msg("there is no %s", name);
    abort();
}

// It turns the wheel until that is in sight.
static void use_by_mouse(const Desk *desk, const char *name) {
    const Ui *ui = desk->screen.ui;
    for (int turns = 0; spot_of(ui, name)->high.y - spot_of(ui, name)->low.y < ui->fonts.line;
         turns++) {
        assert_in_range(turns, 0, 20);
        take(desk, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -1}});
    }
    Vec2 at = box_centre((Box){spot_of(ui, name)->low, spot_of(ui, name)->high});
    take(desk, (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT,
                                      .x = (int)at.x, .y = (int)at.y}});
    take(desk, (SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT}});
    desk_run(desk, 0.5f);
}

// The first press of the D-pad on a shortest way there.
static SDL_GameControllerButton way_to(const Hotspots *now, const Hotspot *goal) {
    static const SDL_GameControllerButton BUTTONS[] = {
        SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_UP,
        SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_DOWN};
    static const Vec2 WAYS[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
    Hotspots trial = *now;
    int firsts[MAX_HOTSPOTS] = {0};
    int queue[MAX_HOTSPOTS] = {now->focus};
    for (int next = 0, end = 1; next < end; next++) {
        for (int way = 0; way < 4; way++) {
            trial.focus = queue[next];
            if (!hotspots_move_focus(&trial, WAYS[way]) || trial.focus == now->focus ||
                firsts[trial.focus]) {
                continue;
            }
            firsts[trial.focus] = next == 0 ? way + 1 : firsts[queue[next]];
            queue[end++] = trial.focus;
            if (hotspots_focused(&trial) - trial.spots == goal - now->spots) {
                return BUTTONS[firsts[trial.focus] - 1];
            }
        }
    }
    fail_msg("the D-pad cannot get there");
    abort();
}

static void use_by_gamepad(const Desk *desk, const char *name) {
    const Ui *ui = desk->screen.ui;
    for (int presses = 0; hotspots_focused(ui->hotspots) != spot_of(ui, name); presses++) {
        assert_in_range(presses, 0, 30);
        press_button(desk, way_to(ui->hotspots, spot_of(ui, name)));
    }
    assert_true(spot_of(ui, name)->high.y - spot_of(ui, name)->low.y >=
                ui->fonts.line); // it is in sight
    press_button(desk, SDL_CONTROLLER_BUTTON_A);
    desk_run(desk, 0.5f);
}

// The keypad's first key is 1.
static void type_ones(const Desk *desk, int count) {
    bool has_keypad = keypad_is_open(desk->screen.ui->keypad);
    for (int i = 0; i < count; i++) {
        if (has_keypad) {
            press_button(desk, SDL_CONTROLLER_BUTTON_A);
        } else {
            take(desk, (SDL_Event){.text = {SDL_TEXTINPUT, .text = "1"}});
        }
    }
    if (has_keypad) {
        press_button(desk, SDL_CONTROLLER_BUTTON_START);
    }
    desk_run(desk, 0.5f);
}

static int count_of(const Ui *ui, const char *item) {
    return inventory_count(&ui->session.status.inventory, item);
}

static void play(void (*use)(const Desk *desk, const char *name)) {
    Screen screen = screen_open(1, 1);
    Desk *desk = desk_open(screen, PANELS_WORLD);
    Ui *ui = screen.ui;
    desk_visit(desk, "Clerk");
    press_button(desk, SDL_CONTROLLER_BUTTON_B); // it is required, so this only brings the menu
    assert_true(ui_shows_panel(ui) && ui->menu->sheet == SHEET_MENU);
    press_button(desk, SDL_CONTROLLER_BUTTON_B);
    use(desk, "pay");
    assert_true(count_of(ui, "gold") == 60 && !ui_shows_panel(ui));

    desk_visit(desk, "Quartermaster");
    use(desk, "frag");
    use(desk, "Medicine");
    use(desk, "medkit");
    use(desk, "medkit"); // which is now too dear
    assert_true(count_of(ui, "gold") == 15 && count_of(ui, "frag") == 1 &&
                count_of(ui, "medkit") == 1);
    assert_string_equal(panel_find_kind(ui_panel(ui), WIDGET_FIGURE)->detail, "15");
    use(desk, CLOSE_ID);
    assert_int_equal(ui_panel(ui)->count, 0);

    desk_visit(desk, "Sergeant");
    use(desk, "soldier 9");
    use(desk, "blade");
    use(desk, "name");
    type_ones(desk, 14);
    use(desk, "rename");
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int changed = 0;
    for (int i = ui_list_squad(ui, squad) - 1; i >= 0; i--) {
        bool is_renamed = strcmp(status_soldier_name(&ui->session.status, view_entity_id(squad[i])),
                                 "111111111111") == 0;
        assert_string_equal(ui_unit_of(ui, squad[i])->name, is_renamed ? "blade" : "rifle");
        changed += is_renamed;
    }
    assert_true(changed == 1 && count_of(ui, "gold") == 10);
    press_button(desk, SDL_CONTROLLER_BUTTON_B);

    desk_visit(desk, "Officer");
    use(desk, "The bunker");
    use(desk, "seed");
    type_ones(desk, 2);
    use(desk, "go");
    assert_string_equal(ui->banner->text, "The bunker, seed 11");
    desk_close(desk);
    screen_close(screen);
}

TEST(by_mouse) {
    play(use_by_mouse);
}

TEST(by_gamepad) {
    play(use_by_gamepad);
}

// Whatever a server sends that passes the check can be laid out, drawn and pressed.
TEST(any_panel_that_passes_the_check_is_safe_to_draw) {
    static const char *const TEXTS[] = {"",         "a",   "gold:5", "rifle", "frag:1,gold:2",
                                        "Вот\nтак", "star"};
    static const float NUMBERS[] = {0, 0, 0, 1e-30f, 0.5f, 3, 40, MAX_COORDINATE};
    Screen screen = screen_open(1, 1);
    Desk *desk = desk_open(screen, PANELS_WORLD);
    Ui *ui = screen.ui;
    Rng rng = {1};
    for (uint32_t round = 1; round <= 60; round++) {
        Panel *panel = &ui->session.status.panels[SLOT_OF_PANEL];
        panel_truncate(panel, 0);
        for (int tries = 0; tries < 1500 && panel->count < (round % 20 ? 40 : MAX_WIDGETS);
             tries++) {
#define PICK(list) (list)[rng_next(&rng) % COUNT_OF(list)]
            uint32_t depth = panel->count ? panel->widgets[panel->count - 1].depth + 1 -
                                                (uint32_t)rng_next(&rng) % 3
                                          : 0;
            Widget widget = {panel->count ? (uint32_t)rng_next(&rng) % WIDGET_OBJECTIVE : 0,
                             depth,
                             (uint16_t)rng_next(&rng),
                             .stamp = round + 9,
                             PICK(NUMBERS),
                             PICK(NUMBERS),
                             {PICK(NUMBERS), -PICK(NUMBERS)},
                             {PICK(NUMBERS), PICK(NUMBERS)},
                             {PICK(NUMBERS), PICK(NUMBERS)},
                             PICK(TEXTS),
                             PICK(TEXTS),
                             PICK(TEXTS),
                             PICK(TEXTS)};
            panel_put(panel, panel->count, &widget);
            panel_truncate(panel, panel->count - !panel_check(panel, SLOT_OF_PANEL, &(Error){0}));
        }
        ui->session.status.panel_version++;
        panel_update(ui);
        ui_draw(ui);
        for (int i = 0; i < panel->count; i++) {
            assert_true(
                isfinite(ui->panel->placed[i].box.high.x + ui->panel->placed[i].box.high.y));
        }
        assert_in_range(ui->hotspots->count, 1, MAX_HOTSPOTS - 1);
        for (int i = 0; i < ui->hotspots->count; i++) {
            if (ui->hotspots->spots[i].takes_focus) {
                ui_click(ui, &ui->hotspots->spots[i]);
            }
        }
        session_discard_orders(&ui->session);
    }
    desk_close(desk);
    screen_close(screen);
}

TEST(solid_ground_parts_two_storeys_and_a_wall_does_not) {
    uint8_t tiles[40 * 4];
    for (int i = 0; i < COUNT_OF(tiles); i++) {
        tiles[i] = i % 40 == 5 || (i % 40 >= 12 && i % 40 < 22) ? TILE_WALL : TILE_EMPTY;
    }
    Tilemap map = tilemap_make(40, 4, 1, tiles);
    Storeys storeys = storeys_find(&map);
    assert_int_equal(storeys.count, 2);
    assert_true(storeys_at(&storeys, vec2(1, 1)) == 0 && storeys_at(&storeys, vec2(10, 1)) == 0 &&
                storeys_at(&storeys, vec2(23, 1)) == 1);
    tilemap_free(&map);
}

RUN_TESTS(CASE(by_mouse), CASE(by_gamepad), CASE(any_panel_that_passes_the_check_is_safe_to_draw),
          CASE(solid_ground_parts_two_storeys_and_a_wall_does_not))
