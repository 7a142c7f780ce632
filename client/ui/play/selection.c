#include "client/ui/play/selection.h"

#define DRAG_LINES 0.4f // the pointer must move this far for a click to be a drag

bool selection_has(const Selection *selection, EntityId id) {
    bool found = selection->count == 0;
    for (int i = 0; i < selection->count; i++) {
        found |= selection->ids[i] == id;
    }
    return found;
}

void selection_add(Selection *selection, EntityId id) {
    if (selection->count == 0 ||
        (selection->count < MAX_SQUAD_SOLDIERS && !selection_has(selection, id))) {
        selection->ids[selection->count++] = id;
    }
}

// Selects the player's standing soldiers within `margin` of the box with these opposite corners, or
// only the nearest of them if the box is a point. If there are none, it selects the whole squad.
static void selection_pick(Ui *ui, Vec2 a, Vec2 b, float margin, bool adds) {
    Selection *selection = ui->selection;
    const Playback *playback = &ui->playback;
    selection->count = adds ? selection->count : 0;
    EntityId nearest = 0;
    for (const Sprite *sprite = playback->sprites;
         sprite != END_OF(playback->sprites, playback->sprite_count); sprite++) {
        float distance = vec2_distance(sprite->at, box_nearest(box_round(a, b, 0), sprite->at));
        if (!session_owns(&ui->session, &sprite->entity) || sprite->entity.hp == 0 ||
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

void selection_follow(Ui *ui, float seconds) {
    const Playback *playback = &ui->playback;
    const Sprite *chosen = NULL;
    Vec2 sum = {0, 0};
    for (int i = playback->sprite_count - 1; i >= 0; i--) {
        const Sprite *sprite = &playback->sprites[i];
        sum = vec2_add(sum, sprite->at);
        if (ui_owns(ui, &sprite->entity) && (sprite->entity.hp > 0 || !ui->camera.placed) &&
            (!chosen || !selection_has(ui->selection, view_entity_id(&chosen->entity)) ||
             selection_has(ui->selection, view_entity_id(&sprite->entity)))) {
            chosen = sprite;
        }
    }
    Vec2 subject = chosen                   ? chosen->at
                   : ui->camera.placed      ? ui->camera.subject
                   : playback->sprite_count ? vec2_scale(sum, 1 / (float)playback->sprite_count)
                                            : vec2_scale(tilemap_extent(&ui->session.map), 0.5f);
    camera_follow(&ui->camera, subject, seconds);
}

void selection_use_group(Ui *ui, int number) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    uint32_t places = ui->groups->places[number] ? ui->groups->places[number] : 1u << number;
    if (bindings_is_held(&ui->settings->bindings, ACTION_MODIFY)) {
        places = 0;
        for (int i = 0; i < count; i++) {
            places |= (uint32_t)selection_has(ui->selection, view_entity_id(squad[i])) << i;
        }
        ui->groups->places[number] = places;
        ui->settings->bindings.is_latched[ACTION_MODIFY] = false;
    }
    *ui->selection = (Selection){0};
    for (int i = 0; i < count; i++) {
        if (places >> i & 1) {
            selection_add(ui->selection, view_entity_id(squad[i]));
        }
    }
}

void selection_next(Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = ui_list_squad(ui, squad);
    int next = 0;
    for (int i = 0; ui->selection->count == 1 && i < count; i++) {
        next = view_entity_id(squad[i]) == ui->selection->ids[0] ? i + 1 : next;
    }
    *ui->selection = next < count ? (Selection){1, {view_entity_id(squad[next])}} : (Selection){0};
}

void selection_finish_drag(Ui *ui) {
    bool dragged =
        !vec2_within(ui->pointer.at, ui->pointer.drag_start, DRAG_LINES * ui->fonts.line);
    Vec2 end = camera_to_world(&ui->camera, ui->pointer.at);
    Vec2 start = dragged ? camera_to_world(&ui->camera, ui->pointer.drag_start) : end;
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    float margin = 0;
    for (int i = ui_list_squad(ui, squad) - 1; i >= 0; i--) {
        margin = float_max(margin, ui_radius_of(ui, squad[i]) + (dragged ? 0 : CLICK_MARGIN));
    }
    selection_pick(ui, start, end, margin, bindings_is_held(&ui->settings->bindings, ACTION_QUEUE));
}
