#include "client/ui/world/draw_doors.h"

#define THICKNESS 0.15f
#define WIDEST_LEAF 1.35f // a wider door has two
#define OPEN_TURNS 0.235f

static void draw_plank(Ui *ui, Vec2 from, Vec2 to, float thickness, SDL_Color colour) {
    float unit = ui->camera.pixels_per_unit;
    Vec2 a = camera_to_pixels(&ui->camera, from);
    Vec2 b = camera_to_pixels(&ui->camera, to);
    Vec2 shade = {0.05f * unit, 0.07f * unit};
    Vec2 rim = vec2_scale(vec2_direction(a, b), 0.03f * unit);
    canvas_line(&ui->canvas, vec2_add(a, shade), vec2_add(b, shade), (thickness + 0.06f) * unit,
                faded(COLOUR_SHADOW, 0.3f));
    canvas_line(&ui->canvas, a, b, (thickness + 0.06f) * unit, COLOUR_PANEL);
    canvas_line(&ui->canvas, vec2_add(a, rim), vec2_sub(b, rim), thickness * unit, colour);
}

// `side` is -1 or 1, for the end of the doorway that it hangs from.
static void draw_leaf(Ui *ui, const HungDoor *door, float side, float length, SDL_Color colour) {
    Vec2 hinge = vec2_along(box_centre(door->box), door->across,
                            side * (door->half_width - fabsf(door->swing) * THICKNESS / 2));
    Vec2 along = vec2_rotate(vec2_scale(door->across, -side),
                             direction_of_turns(-side * door->swing * OPEN_TURNS));
    Vec2 handle = vec2_along(hinge, along, 0.84f * length);
    draw_plank(ui, vec2_along(handle, vec2_right(along), -THICKNESS - 0.02f),
               vec2_along(handle, vec2_right(along), THICKNESS + 0.02f), 0.04f, COLOUR_TEXT);
    draw_plank(ui, hinge, vec2_along(hinge, along, length), THICKNESS, colour);
}

static void draw_splinters(Ui *ui, const HungDoor *door) {
    for (int i = 0; i < 6; i++) {
        Vec2 at = vec2_along(box_centre(door->box), door->across,
                             door->half_width * ((float)i / 3.2f - 0.8f));
        at = vec2_along(at, vec2_right(door->across), 0.3f * (float)(i * 5 % 4 - 1) * door->swing);
        draw_plank(ui, at,
                   vec2_along(at, direction_of_turns(0.37f * (float)(i + door->object)),
                              0.16f + 0.07f * (float)(i % 3)),
                   0.05f, darkened(COLOUR_DOOR, 0.65f));
    }
}

static void draw_door(Ui *ui, const HungDoor *door) {
    ObjectState state = status_of_object(&ui->session.status, door->object);
    if (state == OBJECT_USED) {
        draw_splinters(ui, door);
        return;
    }
    bool is_barred = state == OBJECT_LOCKED || ui_missing_key(ui, door->object);
    bool is_double = 2 * door->half_width > WIDEST_LEAF;
    for (int side = -1; side <= (is_double ? 1 : -1); side += 2) {
        draw_leaf(ui, door, (float)side, (is_double ? 1.0f : 2.0f) * door->half_width,
                  is_barred ? COLOUR_STEEL : COLOUR_DOOR);
    }
    if (is_barred) {
        ui_stamp(ui, STAMP_PADLOCK, ui_place(ui, box_centre(door->box), 0.22f), vec2(1, 0),
                 COLOUR_WHITE);
    }
}

void draw_doors(Ui *ui) {
    for (int i = 0; i < ui->doors.count; i++) {
        const HungDoor *door = &ui->doors.all[i];
        if (camera_shows(&ui->camera, box_centre(door->box), 2 * door->half_width + 1)) {
            draw_door(ui, door);
        }
    }
}
