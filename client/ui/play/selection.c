#include "client/ui/play/selection.h"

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

void selection_address(const Selection *selection, Order *order) {
    order->soldier_count = (uint32_t)selection->count;
    memcpy(order->soldiers, selection->ids, sizeof order->soldiers);
}

Selection selection_of_order(const Order *order) {
    Selection selection = {.count = (int)order->soldier_count};
    memcpy(selection.ids, order->soldiers, sizeof selection.ids);
    return selection;
}

uint32_t selection_places(const Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    uint32_t places = 0;
    for (int i = ui_list_squad(ui, squad) - 1; i >= 0; i--) {
        places |= (uint32_t)selection_has(ui->selection, view_entity_id(squad[i])) << i;
    }
    return places;
}

EntityId selection_find_soldier(const Ui *ui, Vec2 point, float margin) {
    EntityId nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (session_owns(&ui->session, &sprite->entity) && sprite->entity.hp > 0 &&
            vec2_within(sprite->at, point,
                        float_min(least, ui_radius_of(ui, &sprite->entity) + margin))) {
            nearest = view_entity_id(&sprite->entity);
            least = vec2_distance(sprite->at, point);
        }
    }
    return nearest;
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
        places = selection_places(ui);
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

// If it finds nobody, it selects the whole squad.
void selection_finish_drag(Ui *ui) {
    Vec2 end = camera_to_world(&ui->camera, ui->pointer.at);
    Box box = box_round(camera_to_world(&ui->camera, ui->pointer.drag_start), end, 0);
    EntityId clicked = selection_find_soldier(ui, end, CLICK_MARGIN);
    ui->selection->count =
        bindings_is_held(&ui->settings->bindings, ACTION_QUEUE) ? ui->selection->count : 0;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (session_owns(&ui->session, entity) && entity->hp > 0 &&
            (ui->pointer.has_slid ? box_within(box, sprite->at, ui_radius_of(ui, entity))
                                  : view_entity_id(entity) == clicked)) {
            selection_add(ui->selection, view_entity_id(entity));
        }
    }
}
