#include "client/ui/world/sight.h"

#include "client/ui/world/doors.h"
#include "common/map/raycast.h"

#define LIT_OF_WALL 0.3f
#define LIGHT_STEP 0.28f // from one ray's end to the next
#define PEEKING_REACH 2.0f
#define RAYS 400
#define SEEN_OF_WALL 0.5f // how deep; less where the tiles are small, and so the walls thin
#define EYES_APART 0.9f   // two that are nearer see much the same

enum {
    BLAST_RAYS = 96,
    FOG_HEIGHT = 272, // in its own pixels
    CONE_RAYS = 28,   // or more, for a wide one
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

void draw_light(const Ui *ui, Stamp stamp, Circle light, SDL_Color colour) {
    const Tilemap *walls = &ui->session.walls;
    Circle place = ui_place(ui, light.at, light.radius);
    int rays = int_clamp((int)(2 * (float)M_PI * light.radius / LIGHT_STEP), CONE_RAYS, RAYS);
    float depth = float_min(LIT_OF_WALL, walls->tile_size) / light.radius;
    Vec2 last = place.at;
    Vec2 turn = direction_of_turns(1 / (float)rays);
    Vec2 way = {1, 0};
    for (int ray = 0; ray <= rays; ray++, way = ray == rays ? vec2(1, 0) : vec2_rotate(way, turn)) {
        float fraction;
        bool hits =
            raycast_hits(walls, light.at, vec2_along(light.at, way, light.radius), &fraction);
        Vec2 end =
            vec2_along(place.at, way, place.radius * (hits ? float_min(1, fraction + depth) : 1));
        canvas_picture_wedge(ui->canvas, ui->stamps.texture, ui->stamps.parts[stamp], place, last,
                             end, colour);
        last = end;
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
            bool is_hampered = entity->stance & STANCE_IN_DARK && unit->dark_sight < unit->sight;
            draw_cone(ui, (Circle){sprite->at, unit->sight}, sprite->facing, unit->field_of_view,
                      faded(COLOUR_ENEMY, is_hampered ? 0.35f : 1));
            if (is_hampered) {
                draw_cone(ui, (Circle){sprite->at, unit->dark_sight}, sprite->facing,
                          unit->field_of_view, COLOUR_ENEMY);
            }
            drawn++;
        }
    }
}

Vec2 eye_of_soldier(const Ui *ui, const Sprite *soldier) {
    const HungDoor *door = NULL;
    Vec2 ahead = direction_of_turns(soldier->facing);
    for (int step = 1; soldier->entity.stance & STANCE_PEEKING && !door && step <= 8; step++) {
        door = doors_at(ui->doors, vec2_along(soldier->at, ahead, PEEKING_REACH * (float)step / 8));
    }
    if (!door) {
        return soldier->at;
    }
    Vec2 centre = box_centre(door->box);
    Vec2 inward = vec2_right(door->across);
    float depth = fabsf(vec2_dot(vec2_sub(door->box.high, centre), inward)) + 0.1f;
    return vec2_along(centre, inward,
                      copysignf(depth, vec2_dot(vec2_sub(centre, soldier->at), inward)));
}

static int choose_eyes(const Ui *ui, Vec2 eyes[MAX_EYES]) {
    int count = 0;
    for (int own = 1; own >= 0; own--) {
        for (int i = 0; i < ui->playback.sprite_count && count < MAX_EYES; i++) {
            const Sprite *sprite = &ui->playback.sprites[i];
            bool sees = ui_is_friend(ui, &sprite->entity) && sprite->entity.hp > 0 &&
                        ui_owns(ui, &sprite->entity) == own;
            if (sees && sprite->entity.stance & STANCE_PEEKING && count < MAX_EYES - 1) {
                eyes[count++] = eye_of_soldier(ui, sprite);
            }
            for (int eye = 0; sees && !(sprite->entity.stance & STANCE_PEEKING) && eye < count;
                 eye++) {
                sees = !vec2_within(eyes[eye], sprite->at, own ? EYES_APART : 4 * EYES_APART) ||
                       !raycast_clear(&ui->session.walls, eyes[eye], sprite->at);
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

static void cut_out_sight(const Ui *ui, const Clouds *clouds, Vec2 eye, SDL_Color clear) {
    Vec2 centre = ui_pixel(ui, eye);
    Vec2 turn = direction_of_turns(1.0f / RAYS);
    Vec2 direction = {1, 0};
    Vec2 last = centre;
    for (int ray = 0; ray <= RAYS; ray++, direction = vec2_rotate(direction, turn)) {
        float reach = sight_along(&ui->session.walls, clouds, eye, direction);
        Vec2 end = vec2_along(centre, direction, reach * ui->camera.pixels_per_unit);
        canvas_triangle(ui->canvas, centre, last, end, clear);
        last = end;
    }
}

bool fog_prepare(const Ui *ui, SDL_Color colour) {
    Vec2 eyes[MAX_EYES];
    int count = choose_eyes(ui, eyes);
    if ((count == 0 && ui_only_watches(ui)) ||
        !veil_begin(ui->fog, ui->canvas, ui->camera.size, FOG_HEIGHT, colour)) {
        return false;
    }
    SDL_SetRenderDrawBlendMode(ui->canvas->renderer, SDL_BLENDMODE_NONE);
    Clouds clouds = find_clouds(ui);
    for (int i = 0; i < count; i++) {
        cut_out_sight(ui, &clouds, eyes[i], faded(colour, 0));
    }
    veil_end(ui->fog, ui->canvas);
    SDL_SetRenderDrawBlendMode(ui->canvas->renderer, SDL_BLENDMODE_BLEND);
    return true;
}
