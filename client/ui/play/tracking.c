#include "client/ui/play/tracking.h"

void tracking_update(Ui *ui, float seconds) {
    const Playback *playback = &ui->playback;
    const Sprite *chosen = NULL;
    Vec2 sum = {0, 0};
    for (int i = playback->sprite_count - 1; i >= 0; i--) {
        const Sprite *sprite = &playback->sprites[i];
        sum = vec2_add(sum, sprite->at);
        if (ui_owns(ui, &sprite->entity) && (sprite->entity.hp > 0 || !ui->camera.placed) &&
            (!chosen || !selection_has(&ui->selection, view_entity_id(&chosen->entity)) ||
             selection_has(&ui->selection, view_entity_id(&sprite->entity)))) {
            chosen = sprite;
        }
    }
    Vec2 subject = chosen                   ? chosen->at
                   : ui->camera.placed      ? ui->camera.subject
                   : playback->sprite_count ? vec2_scale(sum, 1 / (float)playback->sprite_count)
                                            : vec2_scale(tilemap_extent(&ui->session.map), 0.5f);
    camera_follow(&ui->camera, subject, seconds);
}
