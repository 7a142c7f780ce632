#include "client/ui/gui/hotspots.h"

#include "common/base/box.h"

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

void hotspots_focus_on_field(Hotspots *hotspots, const char *text) {
    for (int i = 0; i < hotspots->count; i++) {
        if (hotspots->spots[i].text == text) {
            hotspots_focus_on(hotspots, &hotspots->spots[i]);
        }
    }
}

bool hotspots_move_focus(Hotspots *hotspots, Vec2 way) {
    const float round_trip = 1e5f; // pixels: more than any window
    const Hotspot *from = hotspots_focused(hotspots);
    const Hotspot *best = NULL;
    float least = INFINITY;
    for (int i = 0; from && i < hotspots->count; i++) {
        const Hotspot *spot = &hotspots->spots[i];
        Vec2 centre = box_centre((Box){from->low, from->high});
        Vec2 offset = vec2_sub(box_nearest((Box){spot->low, spot->high}, centre), centre);
        float ahead = vec2_dot(offset, way);
        float aside = fabsf(vec2_dot(offset, vec2_right(way)));
        float cost = ahead + (ahead < 0 ? round_trip : 0) + 2 * aside;
        bool is_in_line = way.y != 0 || aside == 0;
        if (spot->takes_focus && ahead != 0 && is_in_line && cost < least) {
            best = spot;
            least = cost;
        }
    }
    hotspots_focus_on(hotspots, best);
    return best != NULL;
}
