#include "client/ui/world/draw_world.h"

#include "client/ui/art/art_layers.h"
#include "client/ui/world/draw_aim.h"
#include "client/ui/world/draw_badges.h"
#include "client/ui/world/draw_doors.h"
#include "client/ui/world/draw_fog.h"
#include "client/ui/world/draw_grenades.h"
#include "client/ui/world/draw_ground.h"
#include "client/ui/world/draw_objects.h"
#include "client/ui/world/draw_plans.h"
#include "client/ui/world/draw_reach.h"
#include "client/ui/world/draw_soldiers.h"
#include "client/ui/world/draw_sparks.h"
#include "client/ui/world/draw_stains.h"
#include "client/ui/world/draw_ways.h"

void draw_world(Ui *ui) {
    if (!ui->art.has_ground) {
        draw_ground(ui);
    }
    art_draw_layers(ui_art(ui), &ui->camera, ART_UNDER);
    draw_stains(ui);
    draw_props(ui);
    draw_fog(ui);
    draw_flashes(ui);
    draw_view_cones(ui);
    draw_doors(ui);
    draw_objects(ui);
    draw_course(ui);
    draw_plans(ui);
    draw_entities(ui);
    draw_grenades(ui);
    draw_sparks(ui);
    draw_clouds(ui);
    art_draw_layers(ui_art(ui), &ui->camera, ART_OVER); // all that follows must stay readable
    draw_badges(ui);
    draw_aim(ui);
    draw_markers(&ui->sparks, &ui->canvas, &ui->camera, ui->now);
    draw_objective_marker(ui);
}
