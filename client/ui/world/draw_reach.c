#include "client/ui/world/draw_reach.h"

#include "common/map/raycast.h"

enum {
    BLAST_RAYS = 96,
    LIGHT_RAYS = 32,
    CONE_RAYS = 28,
    MOST_CONES = 32
};

// In pixels.
static Vec2 end_of_ray(const Ui *ui, Circle from, float turns, float *fraction) {
    Vec2 far = vec2_along(from.at, direction_of_turns(turns), from.radius);
    if (!raycast_hits(&ui->session.walls, from.at, far, fraction)) {
        *fraction = 1;
    }
    return camera_to_pixels(&ui->camera, vec2_lerp(from.at, far, *fraction));
}

void draw_reach(Ui *ui, Circle blast, SDL_Color colour) {
    Vec2 centre = camera_to_pixels(&ui->camera, blast.at);
    float fraction;
    Vec2 last = end_of_ray(ui, blast, 0, &fraction);
    for (int ray = 1; ray <= BLAST_RAYS; ray++) {
        Vec2 end = end_of_ray(ui, blast, (float)ray / (float)BLAST_RAYS, &fraction);
        canvas_triangle(&ui->canvas, centre, last, end, faded(colour, 0.16f));
        canvas_line(&ui->canvas, last, end, float_max(2.5f, 0.045f * ui->camera.pixels_per_unit),
                    colour);
        last = end;
    }
}

void draw_light(Ui *ui, Circle light, SDL_Color colour) {
    Vec2 centre = camera_to_pixels(&ui->camera, light.at);
    float last_fraction;
    Vec2 last = end_of_ray(ui, light, 0, &last_fraction);
    for (int ray = 1; ray <= LIGHT_RAYS; ray++) {
        float fraction;
        Vec2 end = end_of_ray(ui, light, (float)ray / (float)LIGHT_RAYS, &fraction);
        canvas_wedge(&ui->canvas, centre, last, end, colour,
                     faded(colour, 1 - (fraction + last_fraction) / 2));
        last = end;
        last_fraction = fraction;
    }
}

static void draw_cone(Ui *ui, const Sprite *hostile, const Unit *unit) {
    Circle sight = {hostile->at, unit->sight};
    Vec2 eye = camera_to_pixels(&ui->camera, hostile->at);
    float sweep = unit->field_of_view / 360;
    float fraction;
    Vec2 last = end_of_ray(ui, sight, hostile->facing - sweep / 2, &fraction);
    for (int ray = 1; ray <= CONE_RAYS; ray++) {
        Vec2 end = end_of_ray(
            ui, sight, hostile->facing + sweep * ((float)ray / (float)CONE_RAYS - 0.5f), &fraction);
        canvas_wedge(&ui->canvas, eye, last, end, faded(COLOUR_ENEMY, 0.2f),
                     faded(COLOUR_ENEMY, 0.2f - 0.15f * fraction));
        last = end;
    }
}

void draw_view_cones(Ui *ui) {
    for (int i = 0, drawn = 0; i < ui->playback.sprite_count && drawn < MOST_CONES; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (entity->marks & MARK_UNAWARE && ui_is_enemy(ui, entity) && entity->hp > 0 &&
            camera_shows(&ui->camera, sprite->at, ui_unit_of(ui, entity)->sight)) {
            draw_cone(ui, sprite, ui_unit_of(ui, entity));
            drawn++;
        }
    }
}
