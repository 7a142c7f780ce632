#include "client/ui/world/draw_fog.h"

#include "common/map/raycast.h"

#define RAYS 320

enum {
    MAX_EYES = 10
};

#define EYES_APART 0.9f // two that are nearer see much the same

static int choose_eyes(const Ui *ui, Vec2 eyes[MAX_EYES]) {
    int count = 0;
    for (int own = 1; own >= 0; own--) {
        for (int i = 0; i < ui->playback.sprite_count && count < MAX_EYES; i++) {
            const Sprite *sprite = &ui->playback.sprites[i];
            bool sees = !entity_is_enemy(&sprite->entity) && sprite->entity.hp > 0 &&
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

static void cut_out_sight(Ui *ui, Vec2 eye, float shrink) {
    Vec2 centre = vec2_scale(camera_to_pixels(&ui->camera, eye), shrink);
    Vec2 turn = direction_of_turns(1.0f / RAYS);
    Vec2 direction = {1, 0};
    Vec2 last = centre;
    for (int ray = 0; ray <= RAYS; ray++, direction = vec2_rotate(direction, turn)) {
        float fraction = 1;
        Vec2 far = vec2_along(eye, direction, VIEW_RADIUS);
        fraction = raycast_hits(&ui->session.map, eye, far, &fraction) ? fraction : 1;
        Vec2 end = vec2_along(centre, direction,
                              fraction * VIEW_RADIUS * ui->camera.pixels_per_unit * shrink + 2);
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
    SDL_SetRenderDrawColor(renderer, COLOUR_VOID.r, COLOUR_VOID.g, COLOUR_VOID.b, 165);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
    for (int i = 0; i < count; i++) {
        cut_out_sight(ui, eyes[i], shrink);
    }
    canvas_flush(&ui->canvas);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    for (int stage = 0; stage < FOG_STAGES; stage++) {
        SDL_SetRenderTarget(renderer, stage + 1 < FOG_STAGES ? ui->fog.stages[stage + 1] : NULL);
        SDL_RenderCopy(renderer, ui->fog.stages[stage], NULL, NULL);
    }
}
