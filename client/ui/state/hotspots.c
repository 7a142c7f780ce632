#include "client/ui/state/hotspots.h"

void hotspots_begin_frame(Hotspots *hotspots) {
    hotspots->count = hotspots->focusable_count = 0;
}

bool hotspots_add(Hotspots *hotspots, Hotspot hotspot) {
    if (hotspots->count == MAX_HOTSPOTS) {
        return false;
    }
    hotspots->spots[hotspots->count++] = hotspot;
    return hotspot.takes_focus && hotspots->focusable_count++ == hotspots->focus;
}

void hotspots_take_focus_from_here(Hotspots *hotspots) {
    for (int i = 0; i < hotspots->count; i++) {
        hotspots->spots[i].takes_focus = false;
    }
    hotspots->focusable_count = 0;
}

void hotspots_end_frame(Hotspots *hotspots) {
    hotspots->focus = hotspots->focus < hotspots->focusable_count ? hotspots->focus : 0;
}

void hotspots_clear(Hotspots *hotspots) {
    *hotspots = (Hotspots){0};
}

const Hotspot *hotspots_find(const Hotspots *hotspots, Vec2 at) {
    for (int i = hotspots->count - 1; i >= 0; i--) {
        const Hotspot *spot = &hotspots->spots[i];
        if (at.x >= spot->low.x && at.y >= spot->low.y && at.x < spot->high.x &&
            at.y < spot->high.y) {
            return spot;
        }
    }
    return NULL;
}

const Hotspot *hotspots_focused(const Hotspots *hotspots) {
    for (int i = 0, number = 0; i < hotspots->count; i++) {
        if (hotspots->spots[i].takes_focus && number++ == hotspots->focus) {
            return &hotspots->spots[i];
        }
    }
    return NULL;
}

void hotspots_step_focus(Hotspots *hotspots, int step) {
    hotspots->focus = (hotspots->focus + step + hotspots->focusable_count) %
                      int_max(1, hotspots->focusable_count);
}

void hotspots_focus_on(Hotspots *hotspots, const Hotspot *spot) {
    for (int i = 0, number = 0; spot && spot->takes_focus && i < hotspots->count; i++) {
        hotspots->focus = spot == &hotspots->spots[i] ? number : hotspots->focus;
        number += hotspots->spots[i].takes_focus;
    }
}

void hotspots_focus_first(Hotspots *hotspots) {
    hotspots->focus = 0;
}
