#include "server/host/feed/panel_feed.h"

#include "server/host/feed/updates.h"

enum {
    WIDGETS_A_TICK = 16 // over time; a panel itself goes all at once
};

// The player needs the world's word for each item of a price.
static void name_the_price(HostCore *core, int seat, const Widget *widget) {
    Goods price = {0};
    if (widget->flags & IS_PRESSABLE && widget->kind != WIDGET_FIELD) {
        goods_add_list(&price, widget->detail, 1, &(Error){0});
    }
    for (int i = 0; i < price.count; i++) {
        updates_send_item(core, seat, price.stocks[i].item);
    }
}

// Releases the panel.
static void send_slot(PanelsSent *sent, HostCore *core, int seat, PanelSlot slot, Panel panel,
                      uint32_t *hashes) {
    int peer = core->seats.players[seat].peer;
    int changes = 0;
    for (int i = 0; i < panel.count; i++) {
        uint32_t hash = (uint32_t)widget_hash(&panel.widgets[i]);
        if (i >= sent->counts[slot] || hashes[i] != hash) {
            name_the_price(core, seat, &panel.widgets[i]);
            links_send(&core->links, peer,
                       &(Message){MESSAGE_WIDGET, .panel = {slot, (uint32_t)i, panel.widgets[i]}});
            changes++;
        }
        hashes[i] = hash;
    }
    if (changes > 0 || panel.count != sent->counts[slot] || !sent->has_begun) {
        links_send(&core->links, peer,
                   &(Message){MESSAGE_PANEL, .panel = {slot, .number = (uint32_t)panel.count}});
    }
    sent->counts[slot] = panel.count;
    sent->rest_ticks += changes / WIDGETS_A_TICK;
    panel_free(&panel);
}

// Rivals' spectators see the gauges that are for everyone, but no objective.
static Panel gauges_for(const HostCore *core, int seat, int map) {
    Panel gauges = world_gauges(core->game.world, map, seat, core->seats.players[seat].language);
    for (int i = core_blindfolds(core, seat) ? gauges.count - 1 : -1; i >= 0; i--) {
        if (gauges.widgets[i].team || gauges.widgets[i].kind == WIDGET_OBJECTIVE) {
            panel_remove(&gauges, i);
        }
    }
    return gauges;
}

void panel_feed_send(PanelsSent *sent, HostCore *core, int seat, const Instance *instance) {
    const World *world = core->game.world;
    const char *language = core->seats.players[seat].language;
    if (sent->rest_ticks > 0) {
        sent->rest_ticks--;
        return;
    }
    bool is_its_turn = (world_tick(world) + (Tick)seat) % TICKS_PER_SECOND == 0;
    bool may_have_moved = is_its_turn && sent->counts[SLOT_OF_GAUGES] > 0;
    if (!sent->has_begun || may_have_moved ||
        sent->board_version != world_board_version(world, instance->map)) {
        sent->board_version = world_board_version(world, instance->map);
        send_slot(sent, core, seat, SLOT_OF_GAUGES, gauges_for(core, seat, instance->map),
                  sent->gauges);
    }
    if (!sent->has_begun || sent->panel_version != world_panel_version(world, seat)) {
        sent->panel_version = world_panel_version(world, seat);
        send_slot(sent, core, seat, SLOT_OF_PANEL, world_panel(world, seat, language), sent->panel);
    }
    if (!sent->has_begun ||
        (is_its_turn && sent->object_count != sim_level(instance->sim)->object_count)) {
        sent->object_count = sim_level(instance->sim)->object_count;
        send_slot(sent, core, seat, SLOT_OF_LABELS, world_labels(world, instance->map, language),
                  sent->labels);
    }
    sent->has_begun = true;
}
