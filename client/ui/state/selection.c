#include "client/ui/state/selection.h"

#include <string.h>

bool selection_has(const Selection *selection, EntityId id) {
    bool found = selection->count == 0;
    for (int i = 0; i < selection->count; i++) {
        found |= selection->ids[i] == id;
    }
    return found;
}

void selection_clear(Selection *selection) {
    *selection = (Selection){0};
}

void selection_add(Selection *selection, EntityId id) {
    if (selection->count == 0 ||
        (selection->count < MAX_SQUAD_SOLDIERS && !selection_has(selection, id))) {
        selection->ids[selection->count++] = id;
    }
}

void selection_set_one(Selection *selection, EntityId id) {
    *selection = (Selection){1, {id}};
}

void selection_step(Selection *selection, const ViewEntity *const *squad, int count) {
    int next = 0;
    for (int i = 0; selection->count == 1 && i < count; i++) {
        next = view_entity_id(squad[i]) == selection->ids[0] ? i + 1 : next;
    }
    *selection = next < count ? (Selection){1, {view_entity_id(squad[next])}} : (Selection){0};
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
            selection_add(selection, view_entity_id(&sprite->entity));
        }
    }
    if (nearest) {
        selection_add(selection, nearest);
    }
}

void selection_apply(const Selection *selection, Order *order) {
    order->soldier_count = (uint32_t)selection->count;
    memcpy(order->soldiers, selection->ids, sizeof order->soldiers);
}
