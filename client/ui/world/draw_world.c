#include "client/ui/world/draw_world.h"

#include "client/ui/world/draw_fog.h"
#include "client/ui/world/draw_ground.h"
#include "client/ui/world/draw_objects.h"
#include "client/ui/world/draw_plans.h"
#include "client/ui/world/draw_soldiers.h"
#include "client/ui/world/draw_sparks.h"
#include "client/ui/world/draw_ways.h"

void draw_world(Ui *ui) {
    draw_floor(ui);
    draw_fog(ui);
    draw_walls(ui);
    draw_objects(ui);
    draw_course(ui);
    draw_plans(ui);
    draw_entities(ui);
    draw_sparks(&ui->sparks, &ui->canvas, &ui->camera, &ui->playback, &ui->session.welcome);
    draw_markers(&ui->sparks, &ui->canvas, &ui->camera, ui->now);
    draw_objective_marker(ui);
}
