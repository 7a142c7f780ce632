#include "client/ui/world/draw_stains.h"

#include "client/ui/world/draw_figure.h"

static void draw_stain(Ui *ui, StainKind kind, const Stain *stain) {
    Circle place = ui_place(ui, stain->place.at, stain->place.radius);
    if (kind == STAIN_SCORCH) {
        ui_stamp(ui, STAMP_PUFF, place, stain->facing, faded(COLOUR_SHADOW, 0.6f));
    } else if (kind == STAIN_BLOOD) {
        ui_stamp(ui, STAMP_SPLASH, place, stain->facing,
                 faded(COLOUR_BLOOD, 0.3f + stain->place.radius * 0.6f));
    } else if (kind == STAIN_CASING) {
        ui_stamp(ui, STAMP_CASING, place, stain->facing, COLOUR_WHITE);
    } else if (kind == STAIN_CHIP) {
        ui_stamp(ui, STAMP_CHIP, place, stain->facing, COLOUR_WHITE);
    } else if (!playback_find(&ui->playback, view_entity_id(&stain->of)) &&
               !art_draw_entity(ui_art(ui), &ui->camera, &stain->of, stain->place.at, stain->facing,
                                false)) {
        draw_fallen_figure(ui, (Circle){place.at, FIGURE_SCALE * place.radius}, stain->facing,
                           COLOUR_ENEMY);
    }
}

void draw_stains(Ui *ui) {
    for (int kind = 0; kind < STAIN_KIND_COUNT; kind++) {
        for (int i = 0; i < ui->stains.counts[kind]; i++) {
            const Stain *stain = &ui->stains.all[kind][i];
            if (camera_shows(&ui->camera, stain->place.at, 3 * stain->place.radius)) {
                draw_stain(ui, (StainKind)kind, stain);
            }
        }
    }
}
