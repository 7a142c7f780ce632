#include "client/ui/hud/draw_pointer.h"

#include "client/ui/world/draw_ways.h"

void draw_pointer(Ui *ui) {
    const Pointer *pointer = &ui->pointer;
    Vec2 a = pointer->drag_start;
    Vec2 b = pointer->at;
    if (pointer->drag == DRAG_SELECT) {
        const Vec2 corners[] = {a, vec2(b.x, a.y), b, vec2(a.x, b.y), a};
        canvas_box(&ui->canvas, a, b, faded(COLOUR_OWN, 0.12f));
        for (int i = 0; i < 4; i++) {
            canvas_line(&ui->canvas, corners[i], corners[i + 1], 1, COLOUR_OWN);
        }
    } else if (pointer->drag == DRAG_ORDER && !vec2_within(a, b, ui->fonts.line)) {
        Vec2 place = camera_to_pixels(&ui->camera, pointer->ordered);
        Vec2 tip = vec2_add(place, vec2_sub(b, a));
        canvas_line(&ui->canvas, place, tip, 0.1f * ui->fonts.line, COLOUR_OWN);
        draw_arrow(&ui->canvas, (Circle){tip, 0.45f * ui->fonts.line}, vec2_direction(a, b),
                   COLOUR_OWN);
    }
    for (int arm = 0; (pointer->is_armed || ui->tactics.aim || ui->gamepad.is_in_use) && arm < 4;
         arm++) {
        Vec2 out = vec2_scale(vec2_compass(4 * arm), ui->fonts.line);
        canvas_line(&ui->canvas, vec2_along(b, out, 0.3f), vec2_along(b, out, 0.8f),
                    0.12f * ui->fonts.line, pointer->is_armed ? COLOUR_WARNING : COLOUR_TEXT);
    }
}
