#include "client/ui/state/gaits.h"

#define STRIDE 1.5f // units, for both feet
#define WALKING_SPEED 0.4f
#define SETTLE_SECONDS 0.12f

void gaits_update(Gaits *gaits, const Playback *playback, float seconds) {
    for (int i = 0; i < playback->sprite_count; i++) {
        const Sprite *sprite = &playback->sprites[i];
        Gait *gait = &gaits->all[sprite->entity.slot % MAX_SPRITES];
        EntityId id = view_entity_id(&sprite->entity);
        if (gait->id != id) {
            *gait = (Gait){id, sprite->at, {1, 0}, 0.37f * (float)(id % 8), 0};
        }
        float moved = vec2_distance(gait->at, sprite->at);
        bool walks = moved > WALKING_SPEED * seconds;
        gait->heading = walks ? vec2_direction(gait->at, sprite->at) : gait->heading;
        gait->phase += moved / STRIDE;
        gait->phase -= floorf(gait->phase);
        gait->vigour =
            float_clamp(gait->vigour + (walks ? seconds : -seconds) / SETTLE_SECONDS, 0, 1);
        gait->at = sprite->at;
    }
}
