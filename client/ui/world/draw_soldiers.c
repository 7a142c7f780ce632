#include "client/ui/world/draw_soldiers.h"

static const Vec2 ARROWHEAD[] = {{1.6f, 0}, {-0.3f, 0.95f}, {-0.8f, 0.6f},
                                 {-1, 0},   {-0.8f, -0.6f}, {-0.3f, -0.95f}};
static const Vec2 DIAMOND[] = {{1.3f, 0}, {0, 1.3f}, {-1.3f, 0}, {0, -1.3f}};
static const Vec2 SPIKE[] = {{1.8f, 0}, {-0.9f, 1.15f}, {-0.9f, -1.15f}};

void draw_soldier_shape(Canvas *canvas, const ViewEntity *entity, Circle place, Vec2 facing,
                        SDL_Color colour) {
    bool is_hostile = entity_is_enemy(entity);
    if (entity->kind == KIND_BLADE) {
        canvas_shape(canvas, is_hostile ? SPIKE : ARROWHEAD,
                     is_hostile ? COUNT_OF(SPIKE) : COUNT_OF(ARROWHEAD), place, facing, colour);
    } else {
        canvas_line(canvas, place.at, vec2_along(place.at, facing, 1.9f * place.radius),
                    0.4f * place.radius, COLOUR_TEXT);
        if (is_hostile) {
            canvas_shape(canvas, DIAMOND, COUNT_OF(DIAMOND), place, facing, colour);
        } else {
            canvas_disc(canvas, place.at, place.radius, colour);
        }
    }
    if (entity->leader && !is_hostile) {
        canvas_disc(canvas, place.at, 0.36f * place.radius, COLOUR_PANEL);
    }
}

static void stroke(Canvas *canvas, Circle place, Vec2 from, Vec2 to, SDL_Color colour) {
    canvas_line(canvas, vec2_along(place.at, from, place.radius),
                vec2_along(place.at, to, place.radius), 0.36f * place.radius, colour);
}

// A cross for a friend in the way, two courses of brick for a wall, a chevron for range, and a
// pause for orders.
void draw_hold_icon(Canvas *canvas, uint8_t reason, Circle place) {
    static const Vec2 STROKES[][4] = {
        [HOLD_RANGE] = {{-0.4f, -0.7f}, {0.4f, 0.05f}, {0.4f, -0.05f}, {-0.4f, 0.7f}},
        [HOLD_WALL] = {{-0.7f, -0.3f}, {0.7f, -0.3f}, {-0.7f, 0.3f}, {0.7f, 0.3f}},
        [HOLD_FRIEND] = {{-0.6f, -0.6f}, {0.6f, 0.6f}, {-0.6f, 0.6f}, {0.6f, -0.6f}},
        [HOLD_ORDERED] = {{-0.35f, -0.65f}, {-0.35f, 0.65f}, {0.35f, -0.65f}, {0.35f, 0.65f}}};
    if (reason >= HOLD_RANGE && reason <= HOLD_ORDERED) {
        SDL_Color colour = reason >= HOLD_FRIEND ? COLOUR_WARNING : COLOUR_FAINT;
        canvas_disc(canvas, place.at, 1.25f * place.radius, faded(COLOUR_PANEL, 0.8f));
        stroke(canvas, place, STROKES[reason][0], STROKES[reason][1], colour);
        stroke(canvas, place, STROKES[reason][2], STROKES[reason][3], colour);
    }
}

static void draw_health(Ui *ui, Circle place, float share, SDL_Color colour) {
    if (share >= 1) {
        return;
    }
    float unit = ui->camera.pixels_per_unit;
    Vec2 low =
        vec2(roundf(place.at.x - 0.36f * unit), roundf(place.at.y - place.radius - 0.28f * unit));
    Vec2 size = vec2(roundf(0.72f * unit), float_max(2, roundf(0.08f * unit)));
    canvas_box(&ui->canvas, vec2_sub(low, vec2(1, 1)), vec2_add(vec2_add(low, size), vec2(1, 1)),
               COLOUR_SHADOW);
    canvas_box(&ui->canvas, low, vec2_add(low, vec2(ceilf(size.x * share), size.y)), colour);
}

static void draw_target(Ui *ui, const Sprite *sprite) {
    Circle place = {camera_to_pixels(&ui->camera, sprite->at),
                    ui->session.welcome.target_radius * ui->camera.pixels_per_unit};
    canvas_disc(&ui->canvas, place.at, place.radius, COLOUR_TARGET);
    canvas_disc(&ui->canvas, place.at, 0.66f * place.radius, COLOUR_TEXT);
    canvas_disc(&ui->canvas, place.at, 0.36f * place.radius, COLOUR_TARGET);
    draw_health(ui, place, (float)sprite->entity.hp / ui->session.welcome.target_hp, COLOUR_ENEMY);
}

// A friend who can be revived is a medic's cross; a hostile, crossed out.
static void draw_fallen(Ui *ui, const ViewEntity *entity, Circle place) {
    bool is_hostile = entity_is_enemy(entity);
    SDL_Color colour = faded(ui_colour_of(ui, entity), is_hostile ? 0.35f : 0.8f);
    Vec2 arm = vec2_scale(vec2_compass(is_hostile ? 2 : 0), 0.8f);
    stroke(&ui->canvas, place, arm, vec2_scale(arm, -1), colour);
    stroke(&ui->canvas, place, vec2_right(arm), vec2_scale(vec2_right(arm), -1), colour);
    if (!is_hostile) {
        float turn = (float)micros_to_seconds(ui->now % SECOND);
        canvas_arc(&ui->canvas, place.at, 1.3f * place.radius, 0.15f * place.radius, turn,
                   entity->state == STATE_REVIVING ? 0.6f : 1, colour);
    }
}

static void draw_soldier(Ui *ui, const Sprite *sprite) {
    const ViewEntity *entity = &sprite->entity;
    Circle place = {camera_to_pixels(&ui->camera, sprite->at),
                    ui->session.welcome.soldier_radius * ui->camera.pixels_per_unit};
    if (entity->hp == 0) {
        draw_fallen(ui, entity, place);
        return;
    }
    bool is_own = ui_owns(ui, entity);
    if (is_own && selection_has(&ui->selection, view_entity_id(entity))) {
        canvas_ring(&ui->canvas, place.at, 1.5f * place.radius, 0.13f * place.radius,
                    faded(COLOUR_TEXT, 0.55f));
    }
    draw_soldier_shape(&ui->canvas, entity, place, direction_of_turns(sprite->facing),
                       ui_colour_of(ui, entity));
    draw_health(ui, place, (float)entity->hp / ui->session.welcome.soldier_hp,
                entity_is_enemy(entity) ? COLOUR_ENEMY : COLOUR_FRIEND);
    if (is_own) {
        draw_hold_icon(
            &ui->canvas, entity->holding,
            (Circle){vec2_along(place.at, vec2(1.5f, 1.4f), place.radius), 0.55f * place.radius});
    }
}

// The fallen go under the rest.
void draw_entities(Ui *ui) {
    const Playback *playback = &ui->playback;
    for (int standing = 0; standing < 2; standing++) {
        for (const Sprite *sprite = playback->sprites;
             sprite != END_OF(playback->sprites, playback->sprite_count); sprite++) {
            if ((sprite->entity.hp > 0) != standing || !camera_shows(&ui->camera, sprite->at, 2)) {
                continue;
            }
            if (kind_is_soldier(sprite->entity.kind)) {
                draw_soldier(ui, sprite);
            } else if (sprite->entity.kind == KIND_TARGET && standing) {
                draw_target(ui, sprite);
            }
        }
    }
}
