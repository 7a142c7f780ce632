// The ground, and everyone on it.
#include "client/ui/draw_ground.h"
#include "client/ui/draw_objects.h"
#include "client/ui/palette.h"

static SDL_Color colour_of(const Ui *ui, const ViewEntity *entity, int own_team) {
    return session_owns(&ui->session, entity) ? COLOUR_OWN
           : entity->team == own_team         ? COLOUR_FRIEND
                                              : COLOUR_ENEMY;
}

static void draw_health(Ui *ui, Vec2 at, float radius, float share) {
    if (share >= 1) {
        return;
    }
    float unit = ui->camera.pixels_per_unit;
    Vec2 low = vec2(roundf(at.x - 0.45f * unit), roundf(at.y - radius - 0.24f * unit));
    Vec2 size = vec2(roundf(0.9f * unit), float_max(2, roundf(0.1f * unit)));
    canvas_box(&ui->canvas, vec2_sub(low, vec2(1, 1)), vec2_add(vec2_add(low, size), vec2(1, 1)),
               COLOUR_SHADOW);
    canvas_box(&ui->canvas, low, vec2_add(low, vec2(ceilf(size.x * share), size.y)),
               share > 0.3f ? COLOUR_FRIEND : COLOUR_WARNING);
}

static void draw_target(Ui *ui, const Sprite *sprite) {
    Vec2 at = camera_to_pixels(&ui->camera, sprite->at);
    float radius = ui->session.welcome.target_radius * ui->camera.pixels_per_unit;
    canvas_disc(&ui->canvas, at, radius, COLOUR_TARGET);
    canvas_disc(&ui->canvas, at, 0.66f * radius, COLOUR_TEXT);
    canvas_disc(&ui->canvas, at, 0.36f * radius, COLOUR_TARGET);
    draw_health(ui, at, radius, (float)sprite->entity.hp / ui->session.welcome.target_hp);
}

// A rifle is a disc with a barrel and a blade is an arrowhead, so that they differ without colour.
static void draw_body(Canvas *canvas, const Sprite *sprite, Vec2 at, float radius,
                      SDL_Color colour) {
    Vec2 facing = direction_of_turns(sprite->facing);
    if (sprite->entity.kind == KIND_BLADE) {
        static const Vec2 OUTLINE[] = {{1.55f, 0}, {-0.45f, 1}, {-1, 0}, {-0.45f, -1}};
        Vec2 corners[COUNT_OF(OUTLINE)];
        for (int i = 0; i < COUNT_OF(OUTLINE); i++) {
            corners[i] = vec2_along(at, vec2_rotate(OUTLINE[i], facing), radius);
        }
        canvas_polygon(canvas, corners, COUNT_OF(corners), colour);
    } else {
        canvas_line(canvas, at, vec2_along(at, facing, 1.8f * radius), 0.42f * radius, COLOUR_TEXT);
        canvas_disc(canvas, at, radius, colour);
    }
    if (sprite->entity.leader) {
        canvas_disc(canvas, at, 0.36f * radius, COLOUR_PANEL);
    }
}

static void draw_soldier(Ui *ui, const Sprite *sprite, int own_team) {
    const ViewEntity *entity = &sprite->entity;
    Vec2 at = camera_to_pixels(&ui->camera, sprite->at);
    float radius = ui->session.welcome.soldier_radius * ui->camera.pixels_per_unit;
    if (entity->hp == 0) {
        canvas_ring(&ui->canvas, at, 0.8f * radius, 2,
                    faded(colour_of(ui, entity, own_team), 0.4f));
        return;
    }
    if (session_owns(&ui->session, entity) &&
        selection_has(&ui->selection, view_entity_id(entity))) {
        canvas_ring(&ui->canvas, at, 1.45f * radius, 1.2f, faded(COLOUR_TEXT, 0.55f));
    }
    draw_body(&ui->canvas, sprite, at, radius, colour_of(ui, entity, own_team));
    draw_health(ui, at, radius, (float)entity->hp / ui->session.welcome.soldier_hp);
}

static void draw_selection_box(Ui *ui) {
    Vec2 a = ui->pointer.drag_start;
    Vec2 b = ui->pointer.at;
    const Vec2 corners[] = {a, vec2(b.x, a.y), b, vec2(a.x, b.y), a};
    canvas_box(&ui->canvas, a, b, faded(COLOUR_OWN, 0.12f));
    for (int i = 0; i < 4; i++) {
        canvas_line(&ui->canvas, corners[i], corners[i + 1], 1, COLOUR_OWN);
    }
}

void draw_world(Ui *ui) {
    const Playback *playback = &ui->playback;
    const ViewEntity *leader = session_leader(&ui->session);
    draw_ground(ui);
    draw_objects(ui);
    draw_plans(ui);
    for (const Sprite *sprite = playback->sprites;
         sprite < playback->sprites + playback->sprite_count; sprite++) {
        if (!camera_shows(&ui->camera, sprite->at, 2)) {
            continue;
        }
        if (kind_is_soldier(sprite->entity.kind)) {
            draw_soldier(ui, sprite, leader ? leader->team : 0);
        } else if (sprite->entity.kind == KIND_TARGET && sprite->entity.hp > 0) {
            draw_target(ui, sprite);
        }
    }
    sparks_draw_events(&ui->sparks, &ui->canvas, &ui->camera, playback, &ui->session.welcome);
    sparks_draw_markers(&ui->sparks, &ui->canvas, &ui->camera, ui->now);
    draw_prompt(ui);
    if (ui->pointer.pressed) {
        draw_selection_box(ui);
    }
}
