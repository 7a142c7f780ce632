#include "client/ui/world/draw_fog.h"

#include "common/map/raycast.h"

#define RAYS 400

enum {
    MAX_EYES = 10,
    MAX_CLOUDS = 16
};

#define SEEN_IN_SMOKE 1.2f
#define SEEN_OF_WALL 0.5f // how deep; less where the tiles are small, and so the walls thin
#define EYES_APART 0.9f   // two that are nearer see much the same

static int choose_eyes(const Ui *ui, Vec2 eyes[MAX_EYES]) {
    int count = 0;
    for (int own = 1; own >= 0; own--) {
        for (int i = 0; i < ui->playback.sprite_count && count < MAX_EYES; i++) {
            const Sprite *sprite = &ui->playback.sprites[i];
            bool sees = ui_is_friend(ui, &sprite->entity) && sprite->entity.hp > 0 &&
                        ui_owns(ui, &sprite->entity) == own;
            for (int eye = 0; sees && eye < count; eye++) {
                sees = !vec2_within(eyes[eye], sprite->at, own ? EYES_APART : 4 * EYES_APART);
            }
            if (sees) {
                eyes[count++] = sprite->at;
            }
        }
    }
    return count;
}

typedef struct Clouds {
    Circle all[MAX_CLOUDS];
    int count;
} Clouds;

static Clouds find_clouds(const Ui *ui) {
    Clouds clouds = {0};
    for (int i = 0; i < ui->playback.sprite_count && clouds.count < MAX_CLOUDS; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (sprite->entity.kind == KIND_CLOUD) {
            clouds.all[clouds.count++] =
                (Circle){sprite->at, ui_gear(ui, sprite->entity.sort)->radius};
        }
    }
    return clouds;
}

// In units.
static float sight_along(const Tilemap *walls, const Clouds *clouds, Vec2 eye, Vec2 direction) {
    Vec2 far = vec2_along(eye, direction, VIEW_RADIUS);
    float fraction;
    float reach = raycast_hits(walls, eye, far, &fraction)
                      ? fraction * VIEW_RADIUS + float_min(SEEN_OF_WALL, 1.5f * walls->tile_size)
                      : VIEW_RADIUS;
    for (const Circle *cloud = clouds->all; cloud < clouds->all + clouds->count; cloud++) {
        if (raycast_hits_cloud(walls, eye, far, *cloud, &fraction)) {
            reach = float_min(reach, float_max(SEEN_IN_SMOKE, fraction * VIEW_RADIUS));
        }
    }
    return reach;
}

static void cut_out_sight(Ui *ui, const Clouds *clouds, Vec2 eye, float shrink) {
    Vec2 centre = vec2_scale(camera_to_pixels(&ui->camera, eye), shrink);
    Vec2 turn = direction_of_turns(1.0f / RAYS);
    Vec2 direction = {1, 0};
    Vec2 last = centre;
    for (int ray = 0; ray <= RAYS; ray++, direction = vec2_rotate(direction, turn)) {
        float reach = sight_along(&ui->session.walls, clouds, eye, direction);
        Vec2 end = vec2_along(centre, direction, reach * ui->camera.pixels_per_unit * shrink);
        canvas_triangle(&ui->canvas, centre, last, end, faded(COLOUR_VOID, 0));
        last = end;
    }
}

void draw_fog(Ui *ui) {
    SDL_Renderer *renderer = ui->canvas.renderer;
    Vec2 eyes[MAX_EYES];
    int count = choose_eyes(ui, eyes);
    float shrink = FOG_HEIGHT / ui->camera.size.y;
    canvas_flush(&ui->canvas);
    if ((count == 0 && ui_only_watches(ui)) ||
        !fog_fit(&ui->fog, renderer, 4 * ceil_to_int(ui->camera.size.x * shrink / 4))) {
        return;
    }
    SDL_SetRenderTarget(renderer, ui->fog.stages[0]);
    SDL_SetRenderDrawColor(renderer, COLOUR_VOID.r, COLOUR_VOID.g, COLOUR_VOID.b, 150);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
    Clouds clouds = find_clouds(ui);
    for (int i = 0; i < count; i++) {
        cut_out_sight(ui, &clouds, eyes[i], shrink);
    }
    canvas_flush(&ui->canvas);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    for (int stage = 0; stage < FOG_STAGES; stage++) {
        SDL_SetRenderTarget(renderer, stage + 1 < FOG_STAGES ? ui->fog.stages[stage + 1] : NULL);
        SDL_RenderCopy(renderer, ui->fog.stages[stage], NULL, NULL);
    }
}
