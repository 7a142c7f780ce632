// Keeping a player's panel, gauges and labels up to date. Only the widgets that change are sent.
#pragma once

#include "server/host/core.h"

// What one connection has been told since it came to its map. Zeroed is nothing.
typedef struct PanelsSent {
    bool has_begun;
    uint32_t panel_version, board_version;
    int rest_ticks; // before more is sent, so that a busy script cannot flood the connection
    int counts[PANEL_SLOT_COUNT];
    int object_count; // when the labels were last made
    uint32_t panel[MAX_WIDGETS], gauges[MAX_GAUGES], labels[MAX_LABELS]; // a hash of each widget
} PanelsSent;

// Each tick, for a player who has the map.
void panel_feed_send(PanelsSent *sent, HostCore *core, int seat, const Instance *instance);
