#include "server/host/feed/plans.h"

#include "common/base/hash.h"

enum {
    PLAN_TICKS = TICKS_PER_SECOND / 6
};

// Zero for one with no orders.
static uint64_t digest_plan(const SquadPlan *plan) {
    uint64_t hash = hash_word(HASH_START, plan->squad);
    for (const Order *order = plan->orders; order < plan->orders + plan->count; order++) {
        hash = hash_vec2(hash_vec2(hash_text(hash, order->item), order->vector), order->facing);
        hash = hash_word(hash_word(hash, order->kind << 4 | order->code << 1 | order->queue),
                         order->subject + order->count);
        for (uint32_t i = 0; i < order->soldier_count; i++) {
            hash = hash_word(hash, order->soldiers[i]);
        }
    }
    return plan->count > 0 ? hash : 0;
}

static void send_plans(Feed *feed, HostCore *core, int seat, const Sim *sim) {
    int squads[MAX_PLANS_SHOWN];
    int count = core_blindfolds(core, seat) ? 0 : sim_list_planners(sim, seat, squads);
    for (int slot = 0; slot < MAX_PLANS_SHOWN; slot++) {
        SquadPlan plan;
        plan.squad = slot < count ? (uint32_t)squads[slot] : 0;
        plan.count = slot < count ? sim_list_orders(sim, squads[slot], plan.orders) : 0;
        uint64_t digest = digest_plan(&plan);
        for (int i = 0; digest != feed->status.plan_digests[slot] && i < int_max(1, plan.count);
             i++) {
            Planned news = {feed->map_serial,     (uint32_t)slot,
                            plan.squad,           (uint32_t)i,
                            (uint32_t)plan.count, plan.count > 0 ? plan.orders[i] : (Order){0}};
            links_send(&core->links, core->seats.players[seat].peer,
                       &(Message){MESSAGE_PLANNED, .planned = news});
        }
        feed->status.plan_digests[slot] = digest;
    }
}

void plans_feed_everyone(Feeds *feeds, HostCore *core) {
    feeds->first_for_plans = (feeds->first_for_plans + 1) % PLAN_TICKS;
    for (int seat = feeds->first_for_plans; seat < core->seats.top; seat += PLAN_TICKS) {
        Feed *feed = &feeds->by_seat[seat];
        bool is_due =
            feed->watches_orders && feed->ready && player_is_connected(&core->seats.players[seat]);
        const Instance *instance = is_due ? instance_of_seat(core, seat) : NULL;
        if (instance && instance->serial == feed->instance) {
            send_plans(feed, core, seat, instance->sim);
        }
    }
}
