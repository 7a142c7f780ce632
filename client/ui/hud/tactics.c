#include "client/ui/hud/tactics.h"

#include "client/ui/hud/abilities.h"
#include "client/ui/hud/hud.h"
#include "client/ui/hud/notices.h"
#include "client/ui/hud/offers.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/selection.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/effects.h"
#include "client/ui/world/objects.h"
#include "client/ui/world/openings.h"
#include "client/ui/world/sight.h"
#include "common/map/raycast.h"

#define GAP_STEP 0.05f
#define RECEIVER_REACH 3.0f
#define ARC 0.2f         // its height, for each unit of its length
#define WIDE_BUTTON 4.2f // in lines, which has room for its words
#define NARROW_BUTTON 2.9f
#define WIDE_WINDOW 68.0f

// Whether that would keep a soldier from throwing there.
static bool forecast_endangers(const Ui *ui, const Gear *gear, Vec2 to, const Sprite *sprite) {
    return gear->kind == GEAR_EXPLOSIVE && ui_is_friend(ui, &sprite->entity) &&
           sprite->entity.hp > 0 && vec2_within(to, sprite->at, gear->radius + THROWING_SAFETY) &&
           raycast_clear(&ui->session.map, to, sprite->at);
}

ThrowForecast forecast_throw(const Ui *ui, const char *item, Vec2 to) {
    int number = armoury_find_gear(session_armoury(&ui->session), item, THROWABLES);
    if (number == NO_GEAR) {
        return (ThrowForecast){0};
    }
    ThrowForecast forecast = {ui_gear(ui, (uint32_t)number), NULL, VERDICT_MUST_WALK};
    float least = INFINITY;
    bool endangers = false;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        endangers |= forecast_endangers(ui, forecast.gear, to, sprite);
        if (!ui_owns(ui, &sprite->entity) || sprite->entity.hp == 0 ||
            !selection_has(ui->selection, view_entity_id(&sprite->entity))) {
            continue;
        }
        bool has_line = vec2_within(sprite->at, to, forecast.gear->range) &&
                        raycast_clear(&ui->session.walls, sprite->at, to);
        float cost = vec2_distance(sprite->at, to) + (has_line ? 0 : MAX_COORDINATE);
        if (cost < least) {
            least = cost;
            forecast.thrower = sprite;
            forecast.verdict = has_line ? VERDICT_CLEAR : VERDICT_MUST_WALK;
        }
    }
    forecast.verdict = tilemap_at(&ui->session.walls, to) == TILE_WALL ? VERDICT_IN_WALL
                       : endangers                                     ? VERDICT_FRIEND_NEAR
                                                                       : forecast.verdict;
    return forecast;
}

static float floor_along(const Tilemap *map, Vec2 from, Vec2 direction) {
    int steps = 0;
    while ((float)steps * GAP_STEP < WIDEST_DOORWAY &&
           tile_is_floor(tilemap_at(map, vec2_along(from, direction, (float)steps * GAP_STEP)))) {
        steps++;
    }
    return (float)steps * GAP_STEP;
}

bool forecast_doorway(const Ui *ui, Vec2 at, Vec2 *centre) {
    const HungDoor *door = doors_at(ui->doors, at);
    Opening opening;
    if (!door && openings_find(ui, at, &opening)) {
        *centre = opening.at;
        return true;
    }
    *centre = door ? box_centre(door->box) : at;
    float narrowest = WIDEST_DOORWAY;
    for (int side = 0; !door && side < 2; side++) {
        Vec2 axis = vec2_compass(4 * side);
        float ahead = floor_along(&ui->session.map, at, axis);
        float behind = floor_along(&ui->session.map, at, vec2_scale(axis, -1));
        if (ahead > 0 && ahead + behind < narrowest) {
            narrowest = ahead + behind;
            *centre = vec2_along(at, axis, (ahead - behind) / 2);
        }
    }
    return door || narrowest < WIDEST_DOORWAY;
}

const Sprite *forecast_receiver(const Ui *ui, Vec2 point) {
    const Sprite *nearest = NULL;
    float reach = RECEIVER_REACH;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (ui_is_friend(ui, &sprite->entity) && !ui_owns(ui, &sprite->entity) &&
            vec2_within(sprite->at, point, reach)) {
            nearest = sprite;
            reach = vec2_distance(sprite->at, point);
        }
    }
    return nearest;
}

enum {
    ARC_STEPS = 24
};

// The place after the last stock stands for no item.
static bool will_do(AimKind aim, int place, const Inventory *held, const Armoury *armoury) {
    if (place == held->count) {
        return aim == AIM_BREACH;
    }
    const Stock *stock = &held->stocks[place];
    return stock->count > 0 &&
           (aim == AIM_GIVE || armoury_find_gear(armoury, stock->item,
                                                 aim == AIM_ABILITY  ? ABILITIES
                                                 : aim == AIM_BREACH ? THROWABLES | CHARGES
                                                                     : THROWABLES) != NO_GEAR);
}

bool tactics_aim(Tactics *tactics, AimKind aim, int step, const Inventory *held,
                 const Armoury *armoury) {
    int place = held->count;
    for (int i = 0; tactics->aim == aim && i < held->count; i++) {
        place = strcmp(held->stocks[i].item, tactics->item) == 0 ? i : place;
    }
    // A breach starts with bare hands, so that nothing is spent unasked.
    bool stays = tactics->aim != aim && aim == AIM_BREACH;
    tactics->has_focus = false;
    for (int tried = 0; tried <= held->count; tried++) {
        place = stays ? place : (place + step + held->count + 1) % (held->count + 1);
        if (will_do(aim, place, held, armoury)) {
            tactics->aim = aim;
            TEXT_COPY(tactics->item, place < held->count ? held->stocks[place].item : "");
            return true;
        }
    }
    tactics->aim = AIM_NONE;
    return false;
}

void tactics_choose(Ui *ui, AimKind aim, int step) {
    ui->pointer.is_armed = ui->offers->is_open = false;
    ui->planning->edit = EDIT_NONE;
    if (!tactics_aim(ui->tactics, aim, step, &ui->session.status.inventory,
                     session_armoury(&ui->session))) {
        ui_notify(ui, COLOUR_WARNING,
                  ui_words(ui, aim == AIM_GIVE      ? "news.nothing_to_give"
                               : aim == AIM_ABILITY ? "news.no_ability"
                                                    : "news.nothing_to_throw"));
    }
}

bool tactics_act(Ui *ui, Action action) {
    if (ui_only_watches(ui) || action < ACTION_THROW || action > ACTION_TACTICS) {
        return false;
    }
    if (action <= ACTION_ABILITY) {
        tactics_choose(ui, (AimKind)(AIM_THROW + (int)(action - ACTION_THROW)), 1);
    } else if (action == ACTION_CODE) {
        ui->orders->code = (ui->orders->code + 1) % (GO_CODES + 1);
    } else if (action == ACTION_QUIET) {
        orders_toggle_pace(ui);
    } else if (action == ACTION_TACTICS) {
        ui->offers->is_open = false;
        ui->tactics->has_focus = !ui->tactics->has_focus;
        ui->hotspots->focus = 0;
    } else {
        ui->tactics->has_focus = false;
        orders_send(ui, (Order){ORDER_GO, .code = action == ACTION_GO
                                                      ? orders_go_code(ui)
                                                      : (uint32_t)(action - ACTION_GO)});
    }
    return true;
}

void tactics_pick_stock(Ui *ui, int number) {
    const Inventory *held = &ui->session.status.inventory;
    if (number >= held->count || held->stocks[number].count <= 0) {
        return;
    }
    const char *item = held->stocks[number].item;
    bool is_thrown = armoury_find_gear(session_armoury(&ui->session), item, THROWABLES) != NO_GEAR;
    const Gear *ability = ability_of(ui, item);
    bool is_charge = armoury_find_gear(session_armoury(&ui->session), item, CHARGES) != NO_GEAR;
    bool is_aimed = is_thrown || is_charge || (ability && ability->aim != (float)AIM_AT_NOTHING);
    AimKind aim = ui->tactics->aim;
    if (ui_only_watches(ui) || (!is_aimed && aim != AIM_GIVE)) {
        orders_use_stock(ui, number);
        return;
    }
    aim = aim == AIM_GIVE || (aim == AIM_BREACH && is_thrown) ? aim
          : is_thrown                                         ? AIM_THROW
          : is_charge                                         ? AIM_BREACH
                                                              : AIM_ABILITY;
    do {
        tactics_choose(ui, aim, 1);
    } while (strcmp(ui->tactics->item, item) != 0);
}

// It stays aimed while any are left, so that each click gives one more.
static void give(Ui *ui, Order order, bool all) {
    const Sprite *receiver = forecast_receiver(ui, order.vector);
    int32_t held = inventory_count(&ui->session.status.inventory, order.item);
    if (!receiver) {
        ui_notify(ui, COLOUR_WARNING, ui_words(ui, "refused.no_friend"));
        return;
    }
    order.kind = ORDER_GIVE;
    order.subject = receiver->entity.squad;
    order.count = (uint32_t)(all ? int_max(1, held) : 1);
    orders_send(ui, order);
    if (all || held <= 1) {
        ui->tactics->aim = AIM_NONE;
    }
}

// What would be refused is not sent, so that the player can try elsewhere.
static void use_ability(Ui *ui, Order order) {
    AbilityForecast forecast = forecast_ability(ui, order.item, order.vector);
    order.kind = ORDER_USE;
    order.vector = forecast.at;
    if (forecast.refusal) {
        ui_notify(ui, COLOUR_WARNING, words_for_forecast(ui, forecast));
    } else if (orders_send(ui, order)) {
        sparks_add_marker(ui->sparks, order.vector, MARKER_MOVE, ui->now);
        ui->tactics->aim = AIM_NONE;
    }
}

void tactics_finish(Ui *ui, Vec2 point, bool all) {
    AimKind aim = ui->tactics->aim;
    Order order = {aim == AIM_THROW ? ORDER_THROW : ORDER_BREACH, .vector = point};
    TEXT_COPY(order.item, ui->tactics->item);
    if (aim == AIM_GIVE) {
        give(ui, order, all);
    } else if (aim == AIM_ABILITY) {
        use_ability(ui, order);
    } else if (aim == AIM_BREACH && !forecast_doorway(ui, point, &order.vector)) {
        ui_notify(ui, COLOUR_WARNING, ui_words(ui, "aim.no_doorway"));
    } else if (orders_send(ui, order)) {
        sparks_add_marker(ui->sparks, order.vector, MARKER_ATTACK, ui->now);
        ui->tactics->aim = AIM_NONE;
    }
}

static void draw_ring_at(const Ui *ui, Vec2 at, float radius, SDL_Color colour) {
    Circle place = ui_place(ui, at, radius);
    canvas_ring(ui->canvas, place.at, place.radius, 0.06f * ui->camera.pixels_per_unit, colour);
}

// It is broken unless the throw can be made from here.
static void draw_arc(const Ui *ui, Vec2 from, Vec2 to, bool is_whole, SDL_Color colour) {
    float top = ARC * float_min(vec2_distance(from, to), VIEW_RADIUS);
    Vec2 last = pixel_in_air(ui, from, 0);
    for (int step = 1; step <= ARC_STEPS; step++) {
        float flown = (float)step / (float)ARC_STEPS;
        Vec2 next = pixel_in_air(ui, vec2_lerp(from, to, flown), 4 * top * flown * (1 - flown));
        if (is_whole || step % 2 == 0) {
            canvas_line(ui->canvas, last, next, 0.06f * ui->camera.pixels_per_unit, colour);
        }
        last = next;
    }
    canvas_line(ui->canvas, pixel_in_air(ui, from, 0), last, 1.5f, faded(COLOUR_SHADOW, 0.4f));
}

static void draw_throw(const Ui *ui, Vec2 to) {
    ThrowForecast forecast = forecast_throw(ui, ui->tactics->item, to);
    if (!forecast.thrower) {
        return;
    }
    SDL_Color colour = forecast.verdict == VERDICT_CLEAR       ? COLOUR_FIRE
                       : forecast.verdict == VERDICT_MUST_WALK ? COLOUR_TEXT
                                                               : COLOUR_ENEMY;
    Circle range = ui_place(ui, forecast.thrower->at, forecast.gear->range);
    for (int dash = 0; dash < 48; dash++) {
        canvas_arc(ui->canvas, range.at, range.radius, 1.5f, (float)dash / 48, 0.011f,
                   faded(COLOUR_TEXT, 0.5f));
    }
    if (forecast.verdict != VERDICT_IN_WALL) {
        draw_reach(ui, (Circle){to, forecast.gear->radius}, colour);
    }
    draw_arc(ui, forecast.thrower->at, to, forecast.verdict == VERDICT_CLEAR, colour);
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (forecast_endangers(ui, forecast.gear, to, sprite)) {
            draw_ring_at(ui, sprite->at, 2.2f * ui_radius_of(ui, &sprite->entity), COLOUR_ENEMY);
        }
    }
}

void draw_aim(const Ui *ui) {
    Vec2 point = camera_to_world(&ui->camera, ui->pointer.at);
    const Sprite *receiver = ui->tactics->aim == AIM_GIVE ? forecast_receiver(ui, point) : NULL;
    Vec2 doorway;
    if (ui->tactics->aim == AIM_THROW) {
        draw_throw(ui, point);
    } else if (ui->tactics->aim == AIM_ABILITY) {
        draw_ability_aim(ui, ui->tactics->item, point);
    } else if (ui->tactics->aim == AIM_BREACH && forecast_doorway(ui, point, &doorway)) {
        draw_ring_at(ui, doorway, 0.85f + 0.05f * sinf(6 * ui_seconds(ui)), COLOUR_FIRE);
    } else if (receiver) {
        draw_ring_at(ui, receiver->at, 2.4f * ui_radius_of(ui, &receiver->entity), COLOUR_FIRE);
    }
}

typedef struct Button {
    Action action;
    const char *key;
    Stamp icon;
    bool is_on;
    uint32_t code; // that its words name
} Button;

static void press_button(Ui *ui, int action) {
    tactics_act(ui, (Action)action);
}

// Returns whether the player is considering it.
static bool draw_button(const Ui *ui, const Button *button, Vec2 at, float width) {
    float line = ui->fonts.line;
    Hotspot spot = {at,
                    {at.x + width, at.y + STRIP_HEIGHT * line},
                    press_button,
                    (int)button->action,
                    .takes_focus = ui->tactics->has_focus};
    Box box = {spot.low, spot.high};
    bool is_lit = hotspots_add(ui->hotspots, spot) ||
                  (!ui->tactics->has_focus && box_within(box, ui->pointer.at, 0));
    if (button->is_on || is_lit) {
        widget_edged_plate(ui, box, button->is_on ? COLOUR_FIRE : COLOUR_OWN,
                           is_lit ? COLOUR_BUTTON_LIT : COLOUR_BUTTON);
    } else {
        widget_glass(ui, box);
    }
    Column cell = {at, .width = width};
    Action control = !ui->pointer.is_gamepad  ? button->action
                     : ui->tactics->has_focus ? ACTION_USE
                                              : ACTION_TACTICS;
    const char *key = ui_name_of_control(ui, control);
    Sentence words = words_fill(&ui->words, button->key, code_name(button->code).text, NULL);
    ui_stamp(ui, button->icon,
             (Circle){{at.x + width / 2, at.y + 1.8f * line},
                      (button->icon < STAMP_BREACH ? 0.55f : 0.68f) * line},
             vec2(1, 0), COLOUR_WHITE);
    if (font_width(ui->fonts.small, key) <= width) {
        widget_centred_text(ui, layout_inset(cell, 0, 0.15f * line), ui->fonts.small, COLOUR_FAINT,
                            key);
    }
    CodeName code = code_name(button->code);
    const char *shown = font_width(ui->fonts.small, words.text) <= width ? words.text
                        : button->code                                   ? code.text
                                                                         : "";
    widget_centred_text(ui, layout_inset(cell, 0, 2.55f * line), ui->fonts.small,
                        button->is_on ? COLOUR_FIRE : COLOUR_TEXT, shown);
    return is_lit;
}

static void draw_hint(const Ui *ui, float *floor) {
    AimKind aim = ui->tactics->aim;
    Action again = (Action)(ACTION_THROW + (int)(aim - AIM_THROW));
    Sentence hint =
        !aim ? words_fill(&ui->words, "tactics.will_wait", code_name(ui->orders->code).text, NULL)
             : words_fill(&ui->words, ui->pointer.is_gamepad ? "tactics.pad_hint" : "tactics.hint",
                          ui_name_of_control(ui, again), NULL);
    widget_hint(ui, floor, COLOUR_FAINT, hint.text);
}

float draw_tactics(const Ui *ui, float *floor) {
    const Tactics *tactics = ui->tactics;
    const Button buttons[] = {
        {ACTION_THROW, "tactics.throw", STAMP_BOMB, tactics->aim == AIM_THROW, 0},
        {ACTION_BREACH, "tactics.breach", STAMP_BREACH, tactics->aim == AIM_BREACH, 0},
        {ACTION_GIVE, "tactics.give", STAMP_PARCEL, tactics->aim == AIM_GIVE, 0},
        {ACTION_CODE, ui->orders->code ? "tactics.code" : "tactics.no_code", STAMP_CLOCK,
         ui->orders->code > 0, ui->orders->code},
        {ACTION_QUIET, "tactics.quiet", STAMP_FOOTPRINTS, orders_are_quiet(ui), 0},
        {ACTION_GO, "tactics.go", STAMP_GO, false, orders_go_code(ui)},
        {ACTION_ABILITY, "tactics.ability", STAMP_STAR, tactics->aim == AIM_ABILITY, 0}};
    int count = COUNT_OF(buttons) - !abilities_are_held(ui);
    float line = ui->fonts.line;
    float pitch =
        roundf((ui->camera.size.x >= WIDE_WINDOW * line ? WIDE_BUTTON : NARROW_BUTTON) * line);
    Vec2 at = {roundf(ui->camera.size.x - 0.25f * line) - (float)count * pitch,
               roundf(ui->camera.size.y - (STRIP_HEIGHT + 0.5f) * line)};
    if (tactics->aim || ui->orders->code) {
        draw_hint(ui, floor);
    }
    for (int i = 0; i < count; i++) {
        if (draw_button(ui, &buttons[i], vec2(at.x + (float)i * pitch, at.y),
                        pitch - 0.25f * line) &&
            !buttons[i].is_on) {
            widget_hint(ui, floor, COLOUR_TEXT, ui_name_of_action(ui, buttons[i].action).text);
        }
    }
    return at.x;
}

bool tactics_is_under_way(const Ui *ui) {
    return ui->tactics->aim || ui->orders->code || ui->tactics->has_focus || ui->offers->is_open ||
           ui->planning->edit;
}

void tactics_cancel(Ui *ui) {
    *ui->tactics = (Tactics){0};
    ui->offers->is_open = false;
    ui->planning->edit = EDIT_NONE;
    ui->orders->code = 0;
}
