#include "client/ui/world/draw_objects.h"

typedef struct Piece {
    Canvas *canvas;
    Vec2 at;    // in pixels
    float size; // its radius, likewise
    ObjectState state;
    float pulse; // goes round from 0 to 1
} Piece;

static Vec2 point_of(const Piece *figure, float x, float y) {
    return vec2_along(figure->at, vec2(x, y), figure->size);
}

static void slab(const Piece *figure, Vec2 low, Vec2 high, SDL_Color colour) {
    Vec2 corners[] = {point_of(figure, low.x, low.y), point_of(figure, high.x, low.y),
                      point_of(figure, high.x, high.y), point_of(figure, low.x, high.y)};
    canvas_polygon(figure->canvas, corners, COUNT_OF(corners), colour);
}

static void draw_chest(const Piece *figure) {
    bool is_empty = figure->state == OBJECT_USED;
    slab(figure, vec2(-1.05f, -0.75f), vec2(1.05f, 0.75f), is_empty ? COLOUR_SPENT : COLOUR_OBJECT);
    if (is_empty) {
        slab(figure, vec2(-0.8f, -0.5f), vec2(0.8f, 0.5f), COLOUR_VOID);
    } else {
        slab(figure, vec2(-1.05f, -0.2f), vec2(1.05f, -0.08f), COLOUR_SPENT);
        slab(figure, vec2(-0.18f, -0.35f), vec2(0.18f, 0.2f), COLOUR_FIRE);
    }
}

static void draw_sign(const Piece *figure) {
    slab(figure, vec2(-0.12f, 0), vec2(0.12f, 1), COLOUR_SPENT);
    slab(figure, vec2(-1, -0.95f), vec2(1, 0.35f), COLOUR_PAPER);
    slab(figure, vec2(-0.65f, -0.6f), vec2(0.65f, -0.52f), COLOUR_SPENT);
    slab(figure, vec2(-0.65f, -0.15f), vec2(0.3f, -0.07f), COLOUR_SPENT);
}

static void draw_npc(const Piece *figure) {
    canvas_disc(figure->canvas, figure->at, figure->size, COLOUR_NPC);
    canvas_disc(figure->canvas, point_of(figure, 0, -0.25f), 0.32f * figure->size, COLOUR_PANEL);
    canvas_arc(figure->canvas, point_of(figure, 0, 0.85f), 0.55f * figure->size,
               0.28f * figure->size, 0.58f, 0.34f, COLOUR_PANEL);
}

static void draw_prop(const Piece *figure) {
    canvas_disc(figure->canvas, figure->at, figure->size, COLOUR_PROP);
    canvas_ring(figure->canvas, figure->at, 0.65f * figure->size, 1.5f,
                faded(COLOUR_SHADOW, 0.45f));
}

static void draw_portal(const Piece *figure) {
    bool is_open = figure->state == OBJECT_READY;
    SDL_Color colour = is_open ? COLOUR_PORTAL : COLOUR_FAINT;
    canvas_disc(figure->canvas, figure->at, figure->size, faded(colour, 0.16f));
    canvas_ring(figure->canvas, figure->at, figure->size, 0.1f * figure->size, colour);
    if (is_open) {
        canvas_ring(figure->canvas, figure->at, (1 - figure->pulse) * figure->size,
                    0.08f * figure->size, faded(colour, 1 - figure->pulse));
    }
}

static void draw_padlock(const Piece *figure) {
    canvas_arc(figure->canvas, point_of(figure, 0, -0.15f), 0.25f * figure->size,
               0.12f * figure->size, 0.5f, 0.5f, COLOUR_WARNING);
    slab(figure, vec2(-0.38f, -0.15f), vec2(0.38f, 0.42f), COLOUR_WARNING);
}

void draw_objects(Ui *ui) {
    static void (*const DRAW[FAMILY_COUNT])(const Piece *figure) = {
        [FAMILY_CHEST] = draw_chest, [FAMILY_SIGN] = draw_sign,     [FAMILY_NPC] = draw_npc,
        [FAMILY_PROP] = draw_prop,   [FAMILY_PORTAL] = draw_portal,
    };
    const Level *level = &ui->session.level;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        float radius = object->family == FAMILY_PORTAL ? 0.45f : float_max(object->radius, 0.15f);
        if (!DRAW[object->family] || !camera_shows(&ui->camera, object->at, 2 * radius)) {
            continue;
        }
        Piece figure = {&ui->canvas, camera_to_pixels(&ui->camera, object->at),
                         radius * ui->camera.pixels_per_unit,
                         status_of_object(&ui->session.status, i),
                         (float)micros_to_seconds(ui->now % (2 * SECOND)) / 2};
        DRAW[object->family](&figure);
        if (figure.state == OBJECT_LOCKED) {
            draw_padlock(&figure);
        }
    }
}
