#include "client/ui/play/planning.h"

#include "client/ui/hud/notices.h"
#include "client/ui/play/orders.h"
#include "client/ui/play/selection.h"

#define STEP_REACH 0.45f
#define TRAIL_SPACING 0.2f
#define STRAYING 0.4f // of a route from the line that was drawn, if there are legs enough
#define SHORTEST_ROUTE 0.7f
#define ANSWER_TIME (500 * MILLISECOND)

enum {
    MOST_LEGS = MAX_QUEUED_ORDERS - 4 // which leaves room for throws and waits
};

static const SquadPlan *own_plan(const Ui *ui) {
    static const SquadPlan NONE;
    const SquadPlan *told = ui->session.status.plans;
    return ui->now < ui->planning->heard_by && ui->planning->trail_count == 0 ? &ui->planning->draft
           : told && told->squad == ui->session.welcome.squad                 ? told
                                                                              : &NONE;
}

static bool is_for_any(const Order *order, Selection soldiers) {
    bool is = false;
    for (uint32_t i = 0; i < order->soldier_count; i++) {
        is |= selection_has(&soldiers, order->soldiers[i]);
    }
    return is;
}

// The plan moves on while a step is being changed. Returns its place now, or -1 if it is over.
static int find(const SquadPlan *plan, const Order *step) {
    for (int i = 0; i < plan->count; i++) {
        const Order *order = &plan->orders[i];
        if (order->kind == step->kind && vec2_within(order->vector, step->vector, 0) &&
            is_for_any(order, selection_of_order(step))) {
            return i;
        }
    }
    return -1;
}

// The place of its soldiers' next order, or the end.
static int find_next(const SquadPlan *plan, int step) {
    int next = step + 1;
    while (next < plan->count &&
           !(plan->orders[next].queue &&
             is_for_any(&plan->orders[next], selection_of_order(&plan->orders[step])))) {
        next++;
    }
    return next;
}

// A wait is a stop that is queued for a go-code.
static uint32_t wait_at(const SquadPlan *plan, int place) {
    return place < plan->count && plan->orders[place].kind == ORDER_STOP ? plan->orders[place].code
                                                                         : 0;
}

// The server would refuse the last of the orders, and so lose it.
static bool has_room(const SquadPlan *plan, const Order *order) {
    int queued = 0;
    int shared = 0;
    for (int i = 0; i < plan->count; i++) {
        queued += plan->orders[i].queue;
        shared += plan->orders[i].queue && is_for_any(&plan->orders[i], selection_of_order(order));
    }
    return queued < MAX_SQUAD_ORDERS && shared < MAX_QUEUED_ORDERS &&
           plan->count < COUNT_OF(plan->orders);
}

// It is for the soldiers of `step`.
static bool insert(SquadPlan *plan, int step, int place, Order order) {
    Selection soldiers = selection_of_order(&plan->orders[step]);
    selection_address(&soldiers, &order);
    order.queue = true;
    if (!has_room(plan, &order)) {
        return false;
    }
    memmove(plan->orders + place + 1, plan->orders + place,
            (size_t)(plan->count++ - place) * sizeof order);
    plan->orders[place] = order;
    return true;
}

static void take_out(SquadPlan *plan, int place) {
    memmove(plan->orders + place, plan->orders + place + 1,
            (size_t)(--plan->count - place) * sizeof(Order));
}

// False if there is no room for it.
static bool apply_edit(const Planning *planning, SquadPlan *plan, int step, Vec2 point) {
    Order *order = &plan->orders[step];
    if (planning->edit == EDIT_THROW) {
        Order throw = {ORDER_THROW, .vector = point};
        TEXT_COPY(throw.item, planning->item);
        int next = find_next(plan, step);
        return insert(plan, step, next + (wait_at(plan, next) > 0), throw);
    }
    order->facing =
        planning->edit == EDIT_FACING ? vec2_direction(order->vector, point) : order->facing;
    order->vector = planning->edit == EDIT_PLACE ? point : order->vector;
    return true;
}

void planning_preview(const Ui *ui, Vec2 point, SquadPlan *plan) {
    *plan = *own_plan(ui);
    int step = ui->planning->edit > EDIT_ROUTE ? find(plan, &ui->planning->step) : -1;
    if (step >= 0) {
        apply_edit(ui->planning, plan, step, point);
    }
}

// Of two in one place, that of a selected soldier.
bool planning_find_step(const Ui *ui, Vec2 point, Order *step) {
    const SquadPlan *plan = own_plan(ui);
    float least = INFINITY;
    for (const Order *order = plan->orders; order < plan->orders + plan->count; order++) {
        float distance = vec2_distance(order->vector, point);
        float cost = distance + (is_for_any(order, *ui->selection) ? 0 : STEP_REACH);
        if (order_form(order->kind)->has_point && distance < STEP_REACH && cost <= least) {
            *step = *order;
            least = cost;
        }
    }
    return least < INFINITY;
}

bool step_can_be_moved(const Order *step) {
    return step->kind == ORDER_MOVE || step->kind == ORDER_ATTACK_MOVE ||
           step->kind == ORDER_THROW || step->kind == ORDER_WATCH || step->kind == ORDER_SUPPRESS;
}

void planning_begin(Planning *planning, PlanEdit edit, const Order *step, const char *item) {
    planning->edit = edit;
    planning->step = *step;
    planning->heard_by = planning->trail_count > 0 ? 0 : planning->heard_by; // it left no draft
    planning->trail_count = 0;
    TEXT_COPY(planning->item, item);
}

bool planning_grab(Ui *ui, Vec2 point) {
    Planning *planning = ui->planning;
    EntityId soldier = selection_find_soldier(ui, point, CLICK_MARGIN);
    Order step = {0};
    if (!soldier && !(planning_find_step(ui, point, &step) && step_can_be_moved(&step))) {
        return false;
    }
    planning->extends = bindings_is_held(&ui->settings->bindings, ACTION_QUEUE);
    planning_begin(planning, soldier || planning->extends ? EDIT_ROUTE : EDIT_PLACE, &step, "");
    if (planning->edit == EDIT_ROUTE) {
        bool is_one_of_them = ui->selection->count > 0 && selection_has(ui->selection, soldier);
        *ui->selection = !soldier         ? selection_of_order(&step)
                         : is_one_of_them ? *ui->selection
                                          : (Selection){1, {soldier}};
        planning->trail[planning->trail_count++] = point;
    }
    return true;
}

void planning_point(Ui *ui, Vec2 point) {
    Planning *planning = ui->planning;
    if (planning->edit == EDIT_ROUTE && planning->trail_count < MAX_TRAIL &&
        !vec2_within(point, planning->trail[planning->trail_count - 1], TRAIL_SPACING) &&
        tile_is_floor(tilemap_at(&ui->session.map, point))) {
        planning->trail[planning->trail_count++] = point;
    }
}

// The point of the trail that is farthest from the legs between its corners, or 0 if none strays.
static int find_stray(const Planning *planning, const bool *is_corner) {
    int stray = 0;
    float most = STRAYING;
    for (int i = 1, from = 0, to = 0; i < planning->trail_count; i++) {
        for (from = to < i ? to : from; to < i || !is_corner[to];) {
            to++;
        }
        Vec2 at = planning->trail[i];
        float off =
            vec2_distance(at, segment_nearest(planning->trail[from], planning->trail[to], at));
        stray = off > most ? i : stray;
        most = float_max(most, off);
    }
    return stray;
}

static void send_route(Ui *ui) {
    Planning *planning = ui->planning;
    int last = planning->trail_count - 1;
    bool is_corner[MAX_TRAIL] = {true};
    is_corner[last] = true;
    for (int legs = 1; legs < MOST_LEGS; legs++) {
        is_corner[find_stray(planning, is_corner)] = true;
    }
    bool fights = bindings_is_held(&ui->settings->bindings, ACTION_MODIFY);
    Order leg = {fights ? ORDER_ATTACK_MOVE : ORDER_MOVE, .queue = planning->extends};
    selection_address(ui->selection, &leg);
    for (int i = 1, sent = 0; i <= last; i++) {
        leg.vector = planning->trail[i];
        if (is_corner[i] &&
            (sent > 0 || !vec2_within(leg.vector, planning->trail[0], SHORTEST_ROUTE))) {
            sent += sent == 0 ? orders_send(ui, leg) : orders_send_as_is(ui, &leg);
            leg.queue = true;
        }
    }
    planning->heard_by = ui->now + ANSWER_TIME;
}

// `stopped` is an order that is under way and must not go on as it is, or NULL.
static void send_plan(Ui *ui, const SquadPlan *plan, const Order *stopped) {
    orders_send_as_is(ui, &(Order){.kind = ORDER_CLEAR});
    if (stopped) {
        Order stop = {.kind = ORDER_STOP};
        Selection soldiers = selection_of_order(stopped);
        selection_address(&soldiers, &stop);
        orders_send_as_is(ui, &stop);
    }
    for (const Order *order = plan->orders; order < plan->orders + plan->count; order++) {
        if (order->queue || order == stopped) {
            orders_send_as_is(ui, order);
        }
    }
    sound_play(ui->sound, NOISE_ORDER, 1, 0);
    ui->planning->draft = *plan;
    ui->planning->trail_count = 0;
    ui->planning->heard_by = ui->now + ANSWER_TIME;
}

void planning_finish(Ui *ui, Vec2 point) {
    Planning *planning = ui->planning;
    SquadPlan plan = *own_plan(ui);
    int step = planning->edit > EDIT_ROUTE ? find(&plan, &planning->step) : -1;
    if (planning->edit == EDIT_ROUTE) {
        planning_point(ui, point);
        send_route(ui);
    } else if (step >= 0 && apply_edit(planning, &plan, step, point)) {
        bool restarts = planning->edit != EDIT_THROW && !plan.orders[step].queue;
        send_plan(ui, &plan, restarts ? &plan.orders[step] : NULL);
    } else if (planning->edit) {
        ui_notify(ui, COLOUR_WARNING,
                  ui_words(ui, step < 0 ? "plan.too_late" : "rejected.queue_full"));
    }
    planning->edit = EDIT_NONE;
}

// The wait after it goes too.
void planning_remove(Ui *ui, const Order *step) {
    SquadPlan plan = *own_plan(ui);
    int place = find(&plan, step);
    if (place >= 0) {
        Order removed = plan.orders[place];
        if (wait_at(&plan, find_next(&plan, place))) {
            take_out(&plan, find_next(&plan, place));
        }
        take_out(&plan, place);
        send_plan(ui, &plan, removed.queue ? NULL : &removed);
    }
}

uint32_t planning_wait_after(const Ui *ui, const Order *step) {
    const SquadPlan *plan = own_plan(ui);
    int place = find(plan, step);
    return place < 0 ? 0 : wait_at(plan, find_next(plan, place));
}

void planning_set_wait(Ui *ui, const Order *step, uint32_t code) {
    SquadPlan plan = *own_plan(ui);
    int place = find(&plan, step);
    int next = place < 0 ? plan.count : find_next(&plan, place);
    if (wait_at(&plan, next)) {
        take_out(&plan, next);
    }
    if (place >= 0 && (!code || insert(&plan, place, next, (Order){ORDER_STOP, .code = code}))) {
        ui->orders->last_code = code ? code : ui->orders->last_code;
        send_plan(ui, &plan, NULL);
    } else {
        ui_notify(ui, COLOUR_WARNING,
                  ui_words(ui, place < 0 ? "plan.too_late" : "rejected.queue_full"));
    }
}
