#include "client/ui/world/sight.h"

#include "common/map/raycast.h"

#define FOG_HEIGHT 272 // of the first, in its own pixels
#define RAYS 400
#define SEEN_OF_WALL 0.5f // how deep; less where the tiles are small, and so the walls thin
#define EYES_APART 0.9f   // two that are nearer see much the same

enum {
    BLAST_RAYS = 96,
    LIGHT_RAYS = 32,
    CONE_RAYS = 28, // or more, for a wide one
    MAX_EYES = 10,
    MAX_CLOUDS = 16
};

// In pixels.
static Vec2 end_of_ray(const Ui *ui, Circle from, float turns, float *fraction) {
    Vec2 far = vec2_along(from.at, direction_of_turns(turns), from.radius);
    if (!raycast_hits(&ui->session.walls, from.at, far, fraction)) {
        *fraction = 1;
    }
    return ui_pixel(ui, vec2_lerp(from.at, far, *fraction));
}

void draw_reach(const Ui *ui, Circle blast, SDL_Color colour) {
    Vec2 centre = ui_pixel(ui, blast.at);
    float fraction;
    Vec2 last = end_of_ray(ui, blast, 0, &fraction);
    for (int ray = 1; ray <= BLAST_RAYS; ray++) {
        Vec2 end = end_of_ray(ui, blast, (float)ray / (float)BLAST_RAYS, &fraction);
        canvas_triangle(ui->canvas, centre, last, end, faded(colour, 0.16f));
        canvas_line(ui->canvas, last, end, float_max(2.5f, 0.045f * ui->camera.pixels_per_unit),
                    colour);
        last = end;
    }
}

void draw_light(const Ui *ui, Circle light, SDL_Color colour) {
    Vec2 centre = ui_pixel(ui, light.at);
    float last_fraction;
    Vec2 last = end_of_ray(ui, light, 0, &last_fraction);
    for (int ray = 1; ray <= LIGHT_RAYS; ray++) {
        float fraction;
        Vec2 end = end_of_ray(ui, light, (float)ray / (float)LIGHT_RAYS, &fraction);
        canvas_wedge(ui->canvas, centre, last, end, colour,
                     faded(colour, 1 - (fraction + last_fraction) / 2));
        last = end;
        last_fraction = fraction;
    }
}

void draw_cone(const Ui *ui, Circle sight, float facing, float field_of_view, SDL_Color colour) {
    Vec2 eye = ui_pixel(ui, sight.at);
    float sweep = field_of_view / 360;
    int rays = int_max(CONE_RAYS, (int)(sweep * (float)BLAST_RAYS) - CONE_RAYS);
    float fraction;
    Vec2 last = end_of_ray(ui, sight, facing - sweep / 2, &fraction);
    for (int ray = 1; ray <= rays; ray++) {
        Vec2 end =
            end_of_ray(ui, sight, facing + sweep * ((float)ray / (float)rays - 0.5f), &fraction);
        canvas_wedge(ui->canvas, eye, last, end, faded(colour, 0.2f),
                     faded(colour, 0.2f - 0.15f * fraction));
        last = end;
    }
}

void draw_view_cones(const Ui *ui) {
    for (int i = 0, drawn = 0; i < ui->playback.sprite_count && drawn < MOST_CONES; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (entity->marks & MARK_UNAWARE && ui_is_enemy(ui, entity) && entity->hp > 0 &&
            camera_shows(&ui->camera, sprite->at, ui_unit_of(ui, entity)->sight)) {
            const Unit *unit = ui_unit_of(ui, entity);
            draw_cone(ui, (Circle){sprite->at, unit->sight}, sprite->facing, unit->field_of_view,
                      COLOUR_ENEMY);
            drawn++;
        }
    }
}

// Makes them again if `width` has changed. False if the renderer cannot draw into a texture.
static bool fog_fit(Fog *fog, SDL_Renderer *renderer, int width) {
    int old_width = 0;
    SDL_QueryTexture(fog->stages[0], NULL, NULL, &old_width, NULL);
    for (int stage = 0; old_width != width && stage < FOG_STAGES; stage++) {
        SDL_DestroyTexture(fog->stages[stage]);
        fog->stages[stage] =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                              width >> stage, FOG_HEIGHT >> stage);
        SDL_SetTextureBlendMode(fog->stages[stage],
                                stage == FOG_STAGES - 1 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
        SDL_SetTextureScaleMode(fog->stages[stage], SDL_ScaleModeLinear);
    }
    return fog->stages[0];
}

void fog_free(Fog *fog) {
    for (int stage = 0; stage < FOG_STAGES; stage++) {
        SDL_DestroyTexture(fog->stages[stage]);
    }
}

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

static void cut_out_sight(const Ui *ui, const Clouds *clouds, Vec2 eye, float shrink) {
    Vec2 centre = vec2_scale(ui_pixel(ui, eye), shrink);
    Vec2 turn = direction_of_turns(1.0f / RAYS);
    Vec2 direction = {1, 0};
    Vec2 last = centre;
    for (int ray = 0; ray <= RAYS; ray++, direction = vec2_rotate(direction, turn)) {
        float reach = sight_along(&ui->session.walls, clouds, eye, direction);
        Vec2 end = vec2_along(centre, direction, reach * ui->camera.pixels_per_unit * shrink);
        canvas_triangle(ui->canvas, centre, last, end, faded(COLOUR_VOID, 0));
        last = end;
    }
}

void draw_fog(const Ui *ui) {
    SDL_Renderer *renderer = ui->canvas->renderer;
    Vec2 eyes[MAX_EYES];
    int count = choose_eyes(ui, eyes);
    float shrink = FOG_HEIGHT / ui->camera.size.y;
    canvas_flush(ui->canvas);
    if ((count == 0 && ui_only_watches(ui)) ||
        !fog_fit(ui->fog, renderer, 4 * ceil_to_int(ui->camera.size.x * shrink / 4))) {
        return;
    }
    SDL_SetRenderTarget(renderer, ui->fog->stages[0]);
    SDL_SetRenderDrawColor(renderer, COLOUR_VOID.r, COLOUR_VOID.g, COLOUR_VOID.b, 150);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
    Clouds clouds = find_clouds(ui);
    for (int i = 0; i < count; i++) {
        cut_out_sight(ui, &clouds, eyes[i], shrink);
    }
    canvas_flush(ui->canvas);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    for (int stage = 0; stage < FOG_STAGES; stage++) {
        SDL_SetRenderTarget(renderer, stage + 1 < FOG_STAGES ? ui->fog->stages[stage + 1] : NULL);
        SDL_RenderCopy(renderer, ui->fog->stages[stage], NULL, NULL);
    }
}
