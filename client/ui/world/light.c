#include "client/ui/world/light.h"

#include "client/ui/world/doors.h"
#include "client/ui/world/effects.h"
#include "client/ui/world/sight.h"
#include "client/ui/world/things.h"
#include "common/map/raycast.h"

#define NIGHT RGB(0x3a4678)
#define DARK_SIGHT RGB(0x7c9ce0)
#define LAMPLIGHT RGB(0xf2cf9c)
#define BULB RGB(0xfffaec)
#define MOONLIGHT RGB(0xd2dcf2)
#define SPILL 1.25f // a pool fades out past the edge of what it lights
#define LONGEST_SHADOW 2.6f
#define FINEST_CELL 0.25f // by which the edge of a dark area is found

enum {
    LIGHT_HEIGHT = 480, // in its own pixels
    MAX_LAMPS = 96,     // in view, as are the next two
    MAX_DARKS = 256,
    MAX_POOLS = 32,
    MOST_CELLS = 160, // across the window
};

bool map_has_dark(const Ui *ui) {
    for (int i = 0; i < ui->session.level.object_count; i++) {
        if (ui->session.level.objects[i].family == FAMILY_DARK) {
            return true;
        }
    }
    return false;
}

// One that is set in a wall shines from each face of it.
static int list_lamps(const Ui *ui, Circle lamps[MAX_LAMPS]) {
    const Tilemap *map = &ui->session.map;
    int count = 0;
    for (int i = 0; i < ui->session.status.object_count; i++) {
        const ObjectView *view = &ui->session.status.objects[i];
        if (!view->is_lit || !camera_shows(&ui->camera, thing_place(ui, i), SPILL * view->light)) {
            continue;
        }
        Vec2 at = thing_place(ui, i);
        int faces = tilemap_at(map, at) == TILE_WALL ? 4 : 1;
        for (int face = 0; face < faces && count < MAX_LAMPS; face++) {
            Vec2 out = vec2_along(cell_centre(cell_at(at)), vec2_compass(4 * face), 0.52f);
            lamps[count] = (Circle){faces > 1 ? out : at, float_min(view->light, VIEW_RADIUS)};
            count += lamps[count].radius > 0 && tilemap_at(map, lamps[count].at) != TILE_WALL;
        }
    }
    return count;
}

static bool stands_in_view(const Ui *ui, const Sprite *sprite, float margin) {
    return sprite->entity.kind == KIND_SOLDIER && sprite->entity.hp > 0 &&
           camera_shows(&ui->camera, sprite->at, margin);
}

static void light_dark_sight(const Ui *ui) {
    for (int own = 1, drawn = 0; own >= 0; own--) {
        for (int i = 0; i < ui->playback.sprite_count && drawn < MAX_POOLS; i++) {
            const Sprite *sprite = &ui->playback.sprites[i];
            float reach = SPILL * ui_unit_of(ui, &sprite->entity)->dark_sight;
            if (reach <= 0 || !stands_in_view(ui, sprite, reach) ||
                !ui_is_friend(ui, &sprite->entity) || ui_owns(ui, &sprite->entity) != own) {
                continue;
            }
            draw_light(ui, STAMP_POOL, (Circle){sprite->at, reach}, faded(DARK_SIGHT, 0.7f));
            if (sprite->entity.stance & STANCE_PEEKING) {
                draw_light(ui, STAMP_POOL, (Circle){eye_of_soldier(ui, sprite), reach}, DARK_SIGHT);
            }
            drawn++;
        }
    }
}

// Only a picture: nobody can hide in another's.
static void cast_shadows(const Ui *ui, Circle lamp) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (!vec2_within(sprite->at, lamp.at, lamp.radius) || !stands_in_view(ui, sprite, 2) ||
            !raycast_clear(&ui->session.walls, lamp.at, sprite->at)) {
            continue;
        }
        Vec2 away = vec2_direction(lamp.at, sprite->at);
        Vec2 side = vec2_scale(vec2_right(away), 1.5f * ui_radius_of(ui, &sprite->entity));
        float length = float_min(LONGEST_SHADOW, 0.8f + vec2_distance(lamp.at, sprite->at));
        canvas_wedge(ui->canvas, ui_pixel(ui, vec2_along(sprite->at, away, length)),
                     ui_pixel(ui, vec2_add(sprite->at, side)),
                     ui_pixel(ui, vec2_sub(sprite->at, side)), faded(NIGHT, 0.25f),
                     faded(NIGHT, 0.85f));
    }
}

// Whoever is seen can be made out, however dark it is.
static void light_figures(const Ui *ui) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (stands_in_view(ui, sprite, 1)) {
            ui_stamp(ui, STAMP_POOL,
                     ui_place(ui, sprite->at, 2.3f * ui_radius_of(ui, &sprite->entity)), vec2(1, 0),
                     sprite->entity.stance & STANCE_IN_DARK ? MOONLIGHT : BULB);
        }
    }
}

typedef struct Darks {
    const LevelObject *all[MAX_DARKS];
    Box bounds[MAX_DARKS];
    int count;
} Darks;

static bool darks_hold(const Darks *darks, Vec2 at) {
    for (int i = 0; i < darks->count; i++) {
        if (box_within(darks->bounds[i], at, 0) && level_object_darkens(darks->all[i], at)) {
            return true;
        }
    }
    return false;
}

// False if one of them covers the whole map.
static bool find_darks(const Ui *ui, Box window, Darks *darks) {
    const Level *level = &ui->session.level;
    darks->count = 0;
    for (const LevelObject *dark = level->objects;
         dark != END_OF(level->objects, level->object_count) && darks->count < MAX_DARKS; dark++) {
        if (dark->family != FAMILY_DARK) {
            continue;
        }
        if (dark->outline.corners == 0) {
            return false;
        }
        Box *bounds = &darks->bounds[darks->count];
        outline_bounds(&dark->outline, &bounds->low, &bounds->high);
        *bounds = box_clip(*bounds, window);
        darks->all[darks->count] = dark;
        darks->count += bounds->low.x < bounds->high.x && bounds->low.y < bounds->high.y;
    }
    return true;
}

// Row by row, each run of cells that no dark area holds.
static void light_by_day(const Ui *ui) {
    Box window = box_round(camera_to_world(&ui->camera, vec2(0, 0)),
                           camera_to_world(&ui->camera, ui->camera.size), 1);
    Darks darks;
    if (!find_darks(ui, window, &darks)) {
        return;
    }
    float cell =
        FINEST_CELL * ceilf((window.high.x - window.low.x) / FINEST_CELL / (float)MOST_CELLS);
    int right = floor_to_int(window.high.x / cell);
    for (int y = floor_to_int(window.low.y / cell); y <= floor_to_int(window.high.y / cell); y++) {
        for (int x = floor_to_int(window.low.x / cell); x <= right; x++) {
            int first = x;
            while (x <= right &&
                   !darks_hold(&darks, box_centre(box_of_tiles((TileBox){x, y, x, y}, cell)))) {
                x++;
            }
            Box run = box_of_tiles((TileBox){first, y, x - 1, y}, cell);
            if (x > first) {
                canvas_box(ui->canvas, ui_pixel(ui, run.low), ui_pixel(ui, run.high), COLOUR_WHITE);
            }
        }
    }
}

// They stand out of the fog, as they do by day.
static void light_doors(const Ui *ui) {
    for (const HungDoor *door = ui->doors->all; door != END_OF(ui->doors->all, ui->doors->count);
         door++) {
        Vec2 middle = box_centre(door->box);
        if (door->swing == 0 && camera_shows(&ui->camera, middle, door->half_width)) {
            canvas_line(ui->canvas,
                        ui_pixel(ui, vec2_along(middle, door->across, -door->half_width)),
                        ui_pixel(ui, vec2_along(middle, door->across, door->half_width)),
                        0.24f * ui->camera.pixels_per_unit, MOONLIGHT);
        }
    }
}

static void gather_light(const Ui *ui, const Circle *lamps, int count) {
    light_dark_sight(ui);
    for (int i = 0; i < count; i++) {
        draw_light(ui, STAMP_POOL, (Circle){lamps[i].at, SPILL * lamps[i].radius}, LAMPLIGHT);
    }
    for (int i = 0; i < count; i++) {
        draw_light(ui, STAMP_GLOW, lamps[i], BULB);
    }
    for (int i = 0; i < count; i++) {
        cast_shadows(ui, lamps[i]);
    }
    light_figures(ui);
    draw_flashes(ui, true);
    light_by_day(ui);
}

// Multiplying can only darken.
void draw_lamplight(const Ui *ui) {
    Circle lamps[MAX_LAMPS];
    for (int i = list_lamps(ui, lamps) - 1; i >= 0; i--) {
        draw_light(ui, STAMP_GLOW, (Circle){lamps[i].at, 0.8f * lamps[i].radius},
                   faded(RGB(0xffe2a8), 0.36f));
    }
}

// The fog has the colour of the night, so the dark that is in line of sight looks no better seen.
void draw_night(const Ui *ui) {
    Circle lamps[MAX_LAMPS];
    int count = list_lamps(ui, lamps);
    bool has_fog = fog_prepare(ui, faded(NIGHT, 0.66f));
    if (!veil_begin(ui->light, ui->canvas, ui->camera.size, LIGHT_HEIGHT, NIGHT)) {
        return;
    }
    gather_light(ui, lamps, count);
    if (has_fog) {
        veil_lay(ui->fog, ui->canvas, SDL_BLENDMODE_BLEND);
    }
    for (int i = 0; i < count; i++) { // or the fog would turn their light grey
        draw_light(ui, STAMP_GLOW, (Circle){lamps[i].at, SPILL * lamps[i].radius},
                   faded(RGB(0xffa850), 0.24f));
    }
    light_doors(ui);
    veil_end(ui->light, ui->canvas);
    veil_lay(ui->light, ui->canvas, SDL_BLENDMODE_MOD);
    for (int i = 0; i < count; i++) {
        ui_stamp(ui, STAMP_GLOW, ui_place(ui, lamps[i].at, 0.9f), vec2(1, 0),
                 faded(LAMPLIGHT, 0.45f));
        ui_stamp(ui, STAMP_GLOW, ui_place(ui, lamps[i].at, 0.3f), vec2(1, 0), BULB);
    }
}
