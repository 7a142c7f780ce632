#include "client/ui/world/draw_objects.h"

#include "client/ui/world/draw_figure.h"

#define PORTAL_RADIUS 0.45f
#define TREE_RADIUS 0.45f // and over
#define TABLE_RADIUS 0.36f

static void draw_portal(Ui *ui, Circle place, bool is_open) {
    SDL_Color colour = is_open ? COLOUR_PORTAL : COLOUR_FAINT;
    float left = 1 - (float)micros_to_seconds(ui->now % (2 * SECOND)) / 2;
    ui_stamp(ui, STAMP_GLOW, (Circle){place.at, 2.2f * place.radius}, vec2(1, 0),
             faded(colour, 0.5f));
    canvas_disc(&ui->canvas, place.at, place.radius, faded(COLOUR_PANEL, 0.6f));
    canvas_ring(&ui->canvas, place.at, place.radius, 0.1f * place.radius, colour);
    if (is_open) {
        canvas_ring(&ui->canvas, place.at, left * place.radius, 0.08f * place.radius,
                    faded(colour, left));
    }
}

// People turn to whoever is being followed, once they are near.
static void draw_person(Ui *ui, const LevelObject *person, Circle place) {
    Vec2 facing = vec2_direction(person->at, ui->camera.subject);
    facing = vec2_within(person->at, ui->camera.subject, 4) && !vec2_is_zero(facing) ? facing
                                                                                     : vec2(0, 1);
    place.radius *= 1.2f;
    ui_stamp(ui, STAMP_CIVILIAN, place, facing, COLOUR_NPC);
    ui_stamp(ui, STAMP_HAIR, place, facing, COLOUR_WHITE);
}

// A map says only how large a prop is, so that and its place decide what it is.
static Stamp stamp_of_prop(const LevelObject *prop) {
    Cell cell = cell_at(prop->at);
    return prop->radius >= TREE_RADIUS    ? STAMP_TREE
           : prop->radius >= TABLE_RADIUS ? STAMP_TABLE
           : (cell.x + cell.y) % 2        ? STAMP_PLANT
                                          : STAMP_BARREL;
}

static void draw_object(Ui *ui, const LevelObject *object, Circle place, ObjectState state) {
    if (object->family == FAMILY_PORTAL) {
        draw_portal(ui, place, state == OBJECT_READY);
        return;
    }
    if (object->family == FAMILY_NPC && state == OBJECT_USED) { // they have left
        return;
    }
    draw_shadow(ui, place);
    if (object->family == FAMILY_NPC) {
        draw_person(ui, object, place);
        return;
    }
    Stamp stamp = object->family == FAMILY_PROP   ? stamp_of_prop(object)
                  : ui_is_radio(object)           ? STAMP_RADIO
                  : object->family == FAMILY_SIGN ? STAMP_SIGN
                  : state == OBJECT_USED          ? STAMP_EMPTY_CHEST
                                                  : STAMP_CHEST;
    ui_stamp(ui, stamp, place, vec2(1, 0), COLOUR_WHITE);
}

static void draw_some(Ui *ui, bool are_props) {
    const Level *level = &ui->session.level;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        bool is_portal = object->family == FAMILY_PORTAL;
        float radius = is_portal ? PORTAL_RADIUS : float_max(object->radius, 0.15f);
        bool has_body = is_portal || family_row(object->family)->radius > 0;
        if ((object->family == FAMILY_PROP) != are_props || object->family == FAMILY_DOOR ||
            !camera_shows(&ui->camera, object->at, float_max(3 * radius, MOST_LOOK_SIZE / 2))) {
            continue;
        }
        ObjectState state = status_of_object(&ui->session.status, i);
        if (!art_draw_object(ui_art(ui), &ui->camera, i) && has_body) {
            draw_object(ui, object, ui_place(ui, object->at, radius), state);
        }
        if (has_body && state == OBJECT_LOCKED) {
            ui_stamp(ui, STAMP_PADLOCK, ui_place(ui, object->at, 0.2f), vec2(1, 0), COLOUR_WHITE);
        }
    }
}

void draw_objects(Ui *ui) {
    draw_some(ui, false);
}

void draw_props(Ui *ui) {
    draw_some(ui, true);
}
