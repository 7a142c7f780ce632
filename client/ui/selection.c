#include "client/ui/selection.h"

#include <string.h>

bool selection_has(const Selection *selection, EntityId id) {
    bool found = selection->count == 0;
    for (int i = 0; i < selection->count; i++) {
        found |= selection->ids[i] == id;
    }
    return found;
}

static void add(Selection *selection, EntityId id) {
    if (selection->count == 0 ||
        (selection->count < MAX_SQUAD_SOLDIERS && !selection_has(selection, id))) {
        selection->ids[selection->count++] = id;
    }
}

static float distance_to_box(Vec2 a, Vec2 b, Vec2 point) {
    return vec2_distance(point,
                         vec2(float_clamp(point.x, float_min(a.x, b.x), float_max(a.x, b.x)),
                              float_clamp(point.y, float_min(a.y, b.y), float_max(a.y, b.y))));
}

void selection_pick(Selection *selection, const Session *session, const Playback *playback, Vec2 a,
                    Vec2 b, float margin, bool adds) {
    selection->count = adds ? selection->count : 0;
    EntityId nearest = 0;
    for (const Sprite *sprite = playback->sprites;
         sprite != END_OF(playback->sprites, playback->sprite_count); sprite++) {
        float distance = distance_to_box(a, b, sprite->at);
        if (!session_owns(session, &sprite->entity) || sprite->entity.hp == 0 ||
            distance > margin) {
            continue;
        }
        if (vec2_within(a, b, 0)) {
            nearest = view_entity_id(&sprite->entity);
            margin = distance;
        } else {
            add(selection, view_entity_id(&sprite->entity));
        }
    }
    if (nearest) {
        add(selection, nearest);
    }
}

void selection_apply(const Selection *selection, Order *order) {
    order->soldier_count = (uint32_t)selection->count;
    memcpy(order->soldiers, selection->ids, sizeof order->soldiers);
}
