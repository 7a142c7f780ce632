#include "client/ui/world/conditions.h"

#include "client/ui/gui/widgets.h"
#include "client/ui/world/sight.h"
#include "client/ui/world/soldiers.h"

#define DIAL 0.62f // its radius, in lines

enum {
    LAST_SECONDS = 10
};

// A ring that has filled that far, round a few letters, over a figure's head.
static Circle draw_dial(const Ui *ui, Circle figure, float share, SDL_Color colour,
                        const char *text) {
    float line = ui->fonts.line;
    Circle dial = {{figure.at.x, figure.at.y - 1.7f * figure.radius - DIAL * line}, DIAL * line};
    canvas_disc(ui->canvas, dial.at, dial.radius + 0.16f * line, faded(COLOUR_PANEL, 0.85f));
    canvas_ring(ui->canvas, dial.at, dial.radius, 0.18f * line, faded(colour, 0.25f));
    canvas_arc(ui->canvas, dial.at, dial.radius, 0.18f * line, -0.25f, float_min(share, 1), colour);
    widget_caption(ui, vec2(dial.at.x, dial.at.y + font_height(ui->fonts.small) / 2), COLOUR_WHITE,
                   text);
    return dial;
}

// A friend who can be revived has a medic's cross. The dial is of the last minute.
static void draw_fallen(const Ui *ui, const ViewEntity *entity, Circle figure) {
    if (entity->stance & STANCE_DEAD) {
        ui_stamp(ui, STAMP_SKULL, (Circle){figure.at, 0.7f * figure.radius}, vec2(1, 0),
                 COLOUR_TEXT);
        return;
    }
    if (entity->stance & STANCE_CARRIED) {
        return;
    }
    ui_stamp(ui, STAMP_PLUS, (Circle){figure.at, 0.55f * figure.radius}, vec2(1, 0), COLOUR_TEXT);
    canvas_arc(ui->canvas, figure.at, 1.5f * figure.radius, 0.12f * figure.radius, ui_seconds(ui),
               entity->state == STATE_REVIVING ? 0.6f : 1, faded(ui_colour_of(ui, entity), 0.9f));
    if (entity->bleeding) {
        char seconds[4];
        snprintf(seconds, sizeof seconds, "%d", entity->bleeding);
        draw_dial(ui, figure, (float)entity->bleeding / 60,
                  entity->bleeding <= LAST_SECONDS ? COLOUR_ENEMY : COLOUR_WARNING, seconds);
    }
}

static void draw_caller(const Ui *ui, const ViewEntity *entity, Circle figure) {
    Circle dial = draw_dial(ui, figure, (float)entity->suspicion / 100, COLOUR_ENEMY, "!");
    for (int i = 0; i < 4; i++) {
        float out = fmodf(2 * ui_seconds(ui) + (i < 2 ? 0 : 0.5f), 1);
        canvas_arc(ui->canvas, dial.at, (1.5f + 1.2f * out) * dial.radius, 0.2f * dial.radius,
                   i % 2 ? 0.42f : -0.08f, 0.16f, faded(COLOUR_ENEMY, 1.4f - 1.4f * out));
    }
}

static void draw_probe(const Ui *ui, const Sprite *soldier, Circle figure) {
    Vec2 eye = ui_pixel(ui, eye_of_soldier(ui, soldier));
    SDL_Color colour = ui_colour_of(ui, &soldier->entity);
    canvas_line(ui->canvas, vec2_along(figure.at, vec2_direction(figure.at, eye), figure.radius),
                eye, 0.15f * figure.radius, colour);
    canvas_disc(ui->canvas, eye, 0.3f * figure.radius, colour);
}

void draw_conditions(const Ui *ui) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (entity->kind != KIND_SOLDIER ||
            (entity->hp > 0 && !entity->stance && !entity->suspicion) ||
            !camera_shows(&ui->camera, sprite->at, 2)) {
            continue;
        }
        Circle figure = ui_place(ui, sprite->at, FIGURE_SCALE * ui_radius_of(ui, entity));
        float sure = (float)entity->suspicion / 100;
        if (entity->hp == 0 && ui_is_friend(ui, entity)) {
            draw_fallen(ui, entity, figure);
        } else if (entity->stance & STANCE_CALLING) {
            draw_caller(ui, entity, figure);
        } else if (entity->stance & STANCE_PEEKING) {
            draw_probe(ui, sprite, figure);
        } else if (sure > 0 && sure < 1) {
            draw_dial(ui, figure, sure, blended(COLOUR_FIRE, COLOUR_ENEMY, sure * sure), "?");
        }
    }
}
