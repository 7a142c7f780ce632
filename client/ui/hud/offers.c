#include "client/ui/hud/offers.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/selection.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/effects.h"
#include "client/ui/world/openings.h"
#include "client/ui/world/plans.h"
#include "client/ui/world/things.h"

#define FALLEN_REACH 0.6f
#define USUAL_CHARGE "charge"
#define OFFER_ROW 1.5f // in lines, as is the next
#define NARROWEST 11.0f

enum {
    MOST_KINDS = 3 // of grenade, in one menu
};

// NULL if the squad has fewer kinds than that.
static const char *held_item(const Ui *ui, unsigned kinds, int number) {
    const Inventory *held = &ui->session.status.inventory;
    for (const Stock *stock = held->stocks; stock != END_OF(held->stocks, held->count); stock++) {
        if (stock->count > 0 &&
            armoury_find_gear(session_armoury(&ui->session), stock->item, kinds) != NO_GEAR &&
            number-- == 0) {
            return stock->item;
        }
    }
    return NULL;
}

static bool find_fallen(const Ui *ui, Vec2 point, Subject *subject) {
    float reach = FALLEN_REACH;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (entity->kind == KIND_SOLDIER && entity->hp == 0 && !ui_is_enemy(ui, entity) &&
            !(entity->stance & STANCE_CARRIED) && vec2_within(sprite->at, point, reach)) {
            bool is_dead = entity->stance & STANCE_DEAD || view_entity_is_neutral(entity);
            *subject =
                (Subject){SUBJECT_FALLEN, is_dead ? "subject.dead" : "subject.fallen", sprite->at,
                          .soldier = view_entity_id(entity), .is_barred = is_dead};
            reach = vec2_distance(sprite->at, point);
        }
    }
    return subject->kind;
}

static bool find_door(const Ui *ui, Vec2 point, Subject *subject) {
    const HungDoor *door = doors_at(ui->doors, point);
    ObjectState state = door ? status_of_object(&ui->session.status, door->object) : OBJECT_USED;
    if (state != OBJECT_USED) {
        const char *needs = ui_missing_key(ui, door->object);
        *subject = (Subject){SUBJECT_DOOR,
                             state == OBJECT_OPEN ? "door.open" : "door.shut",
                             box_centre(door->box),
                             door->object,
                             .is_shut = state != OBJECT_OPEN,
                             .is_barred = needs || state == OBJECT_LOCKED,
                             .needs = needs};
    }
    return subject->kind;
}

static bool find_thing(const Ui *ui, Vec2 point, Subject *subject) {
    for (int i = 0; i < ui->session.status.object_count && !subject->kind; i++) {
        const ObjectView *view = &ui->session.status.objects[i];
        if (view->id && !view->carrier &&
            (view->marks & OBJECT_IS_USABLE || thing_is_hostile(ui, i)) &&
            vec2_within(view->at, point, thing_radius(ui, i) + CLICK_MARGIN)) {
            *subject = (Subject){SUBJECT_THING, thing_title(ui, i), view->at, .object = i};
        }
    }
    return subject->kind;
}

static bool find_opening(const Ui *ui, Vec2 point, Subject *subject) {
    static const char *const TITLES[BROKEN_BY_COUNT] = {"subject.cracked_wall", "subject.weak_wall",
                                                        "subject.window"};
    Opening way;
    if (openings_find(ui, point, &way)) {
        bool is_wall = way.by != BROKEN_BY_HAND;
        *subject = (Subject){is_wall ? SUBJECT_WALL : SUBJECT_WINDOW,
                             way.is_whole ? TITLES[way.by] : "subject.broken_window",
                             way.at,
                             way.object,
                             .is_shut = way.is_whole,
                             .is_barred = is_wall,
                             .needs = way.by == BROKEN_BY_CHARGE && !held_item(ui, CHARGES, 0)
                                          ? USUAL_CHARGE
                                          : NULL};
    }
    return subject->kind;
}

// A route that is drawn through a doorway does not hide the door.
Subject subject_at(const Ui *ui, Vec2 point) {
    Subject subject = {SUBJECT_FLOOR, "subject.floor", .at = point};
    Order step;
    if (!find_fallen(ui, point, &subject) && !find_thing(ui, point, &subject) &&
        !find_door(ui, point, &subject) && !find_opening(ui, point, &subject) &&
        planning_find_step(ui, point, &step)) {
        subject = (Subject){SUBJECT_STEP, "subject.step", .at = step.vector};
    }
    return subject;
}

Sentence subject_say_what_bars(const Ui *ui, const Subject *subject) {
    bool is_locked = subject->kind == SUBJECT_DOOR && subject->is_barred;
    return words_fill(&ui->words,
                      subject->needs ? "door.needs"
                      : is_locked    ? "prompt.locked"
                                     : "",
                      subject->needs ? ui_item_label(ui, subject->needs) : NULL, NULL);
}

// The last place is kept for taking a step out.
static Offer *offer(Offers *offers, const char *key, OrderKind kind, const char *item) {
    Offer *added = &offers->all[int_min(offers->count, MAX_OFFERS - 2)];
    offers->count = (int)(added - offers->all) + 1;
    *added = (Offer){key, .order = {kind, .vector = offers->subject.at}};
    TEXT_COPY(added->order.item, item);
    return added;
}

static void offer_grenades(const Ui *ui, const char *key, OrderKind kind, PlanEdit edit) {
    for (int i = 0; i < MOST_KINDS && held_item(ui, THROWABLES, i); i++) {
        offer(ui->offers, key, kind, held_item(ui, THROWABLES, i))->edit = edit;
    }
}

static void offer_ways_in(const Ui *ui, const Subject *way) {
    Offers *offers = ui->offers;
    const char *charge =
        way->is_shut && way->kind != SUBJECT_WINDOW ? held_item(ui, CHARGES, 0) : NULL;
    if (way->kind == SUBJECT_DOOR && way->is_shut) {
        offer(offers, "offer.peek", ORDER_PEEK, "");
    }
    if (way->kind == SUBJECT_DOOR && !way->is_barred) {
        offer(offers, way->is_shut ? "prompt.open" : "prompt.shut", ORDER_INTERACT_AT, "");
    } else if (way->kind == SUBJECT_WINDOW && way->is_shut) {
        offer(offers, "offer.smash", ORDER_SMASH, "");
    }
    if (!way->is_barred) {
        offer(offers, "offer.breach", ORDER_BREACH, "");
        offer_grenades(ui, "aim.breach_with", ORDER_BREACH, EDIT_NONE);
    }
    if (charge) {
        offer(offers, "aim.breach_with", ORDER_BREACH, charge);
        offer(offers, "offer.plant", ORDER_PLANT, charge);
    }
    offer(offers, "offer.watch", ORDER_WATCH, "");
}

static Selection selected_carriers(const Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    Selection carriers = {0};
    for (int i = ui_list_squad(ui, squad) - 1; i >= 0; i--) {
        if (squad[i]->stance & STANCE_CARRYING &&
            selection_has(ui->selection, view_entity_id(squad[i]))) {
            selection_add(&carriers, view_entity_id(squad[i]));
        }
    }
    return carriers;
}

static void offer_floor(const Ui *ui) {
    if (selected_carriers(ui).count > 0) {
        offer(ui->offers, "offer.drop", ORDER_DROP, "");
    }
    offer(ui->offers, "offer.move", ORDER_MOVE, "");
    offer(ui->offers, "bind.attack_move", ORDER_ATTACK_MOVE, "");
    offer(ui->offers, "offer.watch", ORDER_WATCH, "");
    offer(ui->offers, "offer.suppress", ORDER_SUPPRESS, "");
    offer_grenades(ui, "aim.throw", ORDER_THROW, EDIT_NONE);
}

static void offer_thing(const Ui *ui, int object) {
    const ObjectView *view = &ui->session.status.objects[object];
    if (view->marks & OBJECT_IS_USABLE) {
        offer(ui->offers,
              view->light <= 0 ? "prompt.use"
              : view->is_lit   ? "offer.switch_off"
                               : "offer.switch_on",
              ORDER_INTERACT_AT, "");
    }
    if (thing_is_hostile(ui, object)) {
        offer(ui->offers, "offer.shoot", ORDER_ATTACK, "")->order.subject = view->id;
    }
}

static bool is_a_walk(const Order *step) {
    return step->kind == ORDER_MOVE || step->kind == ORDER_ATTACK_MOVE;
}

static void offer_edits(const Ui *ui, const Order *step) {
    if (is_a_walk(step)) {
        offer(ui->offers, "offer.face", ORDER_WATCH, "")->edit = EDIT_FACING;
        offer_grenades(ui, "aim.throw", ORDER_THROW, EDIT_THROW);
    }
    if (step_can_be_moved(step)) {
        offer(ui->offers, "offer.place", ORDER_MOVE, "")->edit = EDIT_PLACE;
    }
}

void offers_open(Ui *ui) {
    Offers *offers = ui->offers;
    Vec2 point = camera_to_world(&ui->camera, ui->pointer.at);
    *offers = (Offers){true, .pixel = ui->pointer.at, .subject = subject_at(ui, point)};
    const Subject *subject = &offers->subject;
    bool has_step = planning_find_step(ui, subject->at, &offers->step);
    if (subject->kind == SUBJECT_FLOOR) {
        offer_floor(ui);
    } else if (subject->kind == SUBJECT_STEP) {
        offer_edits(ui, &offers->step);
    } else if (subject->kind == SUBJECT_THING) {
        offer_thing(ui, subject->object);
    } else if (subject->kind == SUBJECT_FALLEN) {
        if (!subject->is_barred) {
            offer(offers, "offer.help", ORDER_MOVE, "");
        }
        offer(offers, "offer.carry", ORDER_CARRY, "")->order.subject = subject->soldier;
    } else {
        offer_ways_in(ui, subject);
    }
    if (has_step) {
        offers->all[offers->count++] = (Offer){"offer.remove", .removes = true};
    }
    ui->hotspots->focus = 0;
}

// Those who carry go there first.
static void put_down(Ui *ui, Order order) {
    Selection selected = *ui->selection;
    *ui->selection = selected_carriers(ui);
    order.kind = ORDER_MOVE;
    if (ui->selection->count > 0 && orders_send(ui, order)) {
        orders_send(ui, (Order){ORDER_DROP, .queue = true});
    }
    *ui->selection = selected;
}

static void choose(Ui *ui, int number) {
    Offers *offers = ui->offers;
    Offer chosen = offers->all[number];
    offers->is_open = false;
    chosen.order.queue = offers->queues;
    if (chosen.removes) {
        planning_remove(ui, &offers->step);
    } else if (chosen.edit) {
        planning_begin(ui->planning, chosen.edit, &offers->step, chosen.order.item);
    } else if (chosen.order.kind == ORDER_DROP) {
        put_down(ui, chosen.order);
    } else if (orders_send(ui, chosen.order)) {
        sparks_add_marker(ui->sparks, chosen.order.vector, MARKER_MOVE, ui->now);
    }
}

static void choose_code(Ui *ui, int code) {
    if (ui->offers->subject.kind == SUBJECT_STEP) {
        ui->offers->is_open = false;
        planning_set_wait(ui, &ui->offers->step, (uint32_t)code);
    } else {
        ui->orders->code = (uint32_t)code;
    }
}

static void toggle_queueing(Ui *ui, int number) {
    (void)number;
    ui->offers->queues = !ui->offers->queues;
}

static Sentence words_of(const Ui *ui, const Offer *offer) {
    return words_fill(&ui->words, offer->key, ui_item_label(ui, offer->order.item), NULL);
}

// Returns the room for what it shows.
static Column draw_choice(const Ui *ui, Column cell, Click click, int number, bool is_on) {
    float line = ui->fonts.line;
    Box box = {cell.at, vec2_add(cell.at, vec2(cell.width, (OFFER_ROW - 0.1f) * line))};
    if (!cell.only_measures) {
        bool has_focus = hotspots_add(
            ui->hotspots, (Hotspot){box.low, box.high, click, number, .takes_focus = true});
        widget_edged_plate(ui, box,
                           has_focus ? COLOUR_OWN
                           : is_on   ? COLOUR_FIRE
                                     : COLOUR_CARD,
                           has_focus ? COLOUR_BUTTON_LIT : COLOUR_CARD);
    }
    return layout_inset(cell, 0.3f * line, 0.2f * line);
}

static Box cut_icon(const Ui *ui, Column *row) {
    Vec2 corner = layout_cut_left(row, ui->fonts.line, 0.4f * ui->fonts.line).at;
    return (Box){corner, vec2_along(corner, vec2(1, 1), ui->fonts.line)};
}

static void draw_offer(const Ui *ui, Column row, const Offer *offer) {
    Box icon = cut_icon(ui, &row);
    Stamp stamp = offer->removes ? STAMP_CROSS : icon_of_order(offer->order.kind);
    widget_label(ui, row, COLOUR_TEXT, words_of(ui, offer).text);
    if (!row.only_measures && offer->order.item[0]) {
        draw_item(ui, offer->order.item, icon);
    } else if (!row.only_measures) {
        ui_stamp(ui, stamp == STAMP_COUNT ? STAMP_GO : stamp,
                 (Circle){box_centre(icon), 0.45f * ui->fonts.line}, vec2(1, 0), COLOUR_WHITE);
    }
}

static void lay_out_codes(const Ui *ui, Column *column, const char *key, uint32_t chosen) {
    float line = ui->fonts.line;
    layout_row(column, 0.2f * line);
    widget_paragraph(ui, column, ui->fonts.small, COLOUR_FAINT, ui_words(ui, key));
    Column row = layout_row(column, OFFER_ROW * line);
    for (int code = 0; code <= GO_CODES; code++) {
        bool is_on = (uint32_t)code == chosen;
        Column cell = draw_choice(ui, layout_cell(row, code, GO_CODES + 1, 0.1f * line),
                                  choose_code, code, is_on);
        widget_centred_label(ui, cell, is_on ? COLOUR_FIRE : COLOUR_TEXT,
                             code ? code_name((uint32_t)code).text : "–");
    }
}

static void lay_out_offers(const Ui *ui, Column *column) {
    const Offers *offers = ui->offers;
    float line = ui->fonts.line;
    Sentence bar = subject_say_what_bars(ui, &offers->subject);
    widget_label(ui, layout_row(column, ROW * line), COLOUR_FIRE,
                 ui_words(ui, offers->subject.title));
    if (bar.text[0]) {
        widget_paragraph(ui, column, ui->fonts.small, COLOUR_WARNING, bar.text);
    }
    for (int i = 0; i < offers->count; i++) {
        draw_offer(ui, draw_choice(ui, layout_row(column, OFFER_ROW * line), choose, i, false),
                   &offers->all[i]);
    }
    if (offers->subject.kind == SUBJECT_STEP) {
        lay_out_codes(ui, column, "offer.wait_after", planning_wait_after(ui, &offers->step));
        return;
    }
    lay_out_codes(ui, column, "offer.wait", ui->orders->code);
    bool queues = offers->queues || bindings_is_held(&ui->settings->bindings, ACTION_QUEUE);
    Column row = draw_choice(ui, layout_row(column, OFFER_ROW * line), toggle_queueing, 0, queues);
    Box icon = cut_icon(ui, &row);
    widget_label(ui, row, queues ? COLOUR_FIRE : COLOUR_TEXT, ui_words(ui, "offer.queue"));
    if (!row.only_measures) {
        ui_stamp(ui, queues ? STAMP_TICK : STAMP_SQUARE, (Circle){box_centre(icon), 0.45f * line},
                 vec2(1, 0), queues ? COLOUR_FIRE : COLOUR_WALL_DARK);
    }
}

// It is beside the place, and never over it.
void draw_offers(const Ui *ui) {
    const Offers *offers = ui->offers;
    float line = ui->fonts.line;
    if (!offers->is_open) {
        return;
    }
    Vec2 size = {font_width(ui->fonts.body, ui_words(ui, "offer.queue")), 0};
    for (int i = 0; i < offers->count; i++) {
        size.x = float_max(size.x, font_width(ui->fonts.body, words_of(ui, &offers->all[i]).text));
    }
    size.x = float_clamp(size.x + 2.2f * line, NARROWEST * line, 2 * NARROWEST * line);
    size.y = widget_measure(ui, (Column){.width = size.x}, lay_out_offers);
    Vec2 at = vec2_along(offers->pixel, vec2(2.4f, -2), line);
    at.x = at.x + size.x + line < ui->camera.size.x ? at.x : offers->pixel.x - size.x - 2.4f * line;
    at = box_nearest(
        (Box){{line, line}, vec2_along(vec2_sub(ui->camera.size, size), vec2(1, 1), -line)}, at);
    canvas_ring(ui->canvas, ui_pixel(ui, offers->subject.at), 0.9f * line, 0.12f * line,
                COLOUR_FIRE);
    widget_card(ui, at, size);
    hotspots_take_focus_from_here(ui->hotspots);
    lay_out_offers(ui, &(Column){at, .width = size.x});
}
