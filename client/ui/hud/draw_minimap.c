#include "client/ui/hud/draw_minimap.h"

#include "client/ui/hud/widgets.h"

static Vec2 place_on(MinimapFrame frame, Vec2 point) {
    Vec2 within = vec2_scale(point, frame.pixels_per_unit);
    return vec2_add(frame.at, vec2(float_clamp(within.x, 0, frame.size.x),
                                   float_clamp(within.y, 0, frame.size.y)));
}

static void draw_dot(Ui *ui, MinimapFrame frame, Vec2 point, SDL_Color colour) {
    Vec2 at = place_on(frame, point);
    Vec2 half = {0.1f * ui->fonts.line, 0.1f * ui->fonts.line};
    canvas_box(&ui->canvas, vec2_sub(at, half), vec2_add(at, half), colour);
}

static void draw_cross(Ui *ui, Vec2 at, SDL_Color colour) {
    for (int arm = 0; arm < 2; arm++) {
        Vec2 half = vec2_scale(arm ? vec2(0.25f, 0.07f) : vec2(0.07f, 0.25f), ui->fonts.line);
        canvas_box(&ui->canvas, vec2_sub(at, half), vec2_add(at, half), colour);
    }
}

static void draw_marks(Ui *ui, MinimapFrame frame) {
    const Level *level = &ui->session.level;
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if ((object->family == FAMILY_PORTAL || object->family == FAMILY_NPC) &&
            status_of_object(&ui->session.status, (int)(object - level->objects)) != OBJECT_USED) {
            draw_dot(ui, frame, object->at,
                     object->family == FAMILY_NPC ? COLOUR_NPC : COLOUR_PORTAL);
        }
    }
    for (int i = 0; i < ui->doors.count; i++) {
        if (door_state_is_shut(status_of_object(&ui->session.status, ui->doors.all[i].object))) {
            draw_dot(ui, frame, box_centre(ui->doors.all[i].box), COLOUR_DOOR);
        }
    }
    for (const Sprite *sprite = ui->playback.sprites;
         sprite != END_OF(ui->playback.sprites, ui->playback.sprite_count); sprite++) {
        const ViewEntity *entity = &sprite->entity;
        if (entity->hp > 0 && (ui_is_friend(ui, entity) || ui_is_enemy(ui, entity))) {
            draw_dot(ui, frame, sprite->at, ui_colour_of(ui, entity));
        } else if (ui_is_friend(ui, entity)) {
            draw_cross(ui, place_on(frame, sprite->at), COLOUR_TEXT);
        }
    }
    for (const Marker *marker = ui->sparks.markers;
         marker != END_OF(ui->sparks.markers, MAX_MARKERS); marker++) {
        if (marker->kind == MARKER_PING && marker_life(marker, ui->now) > 0) {
            canvas_ring(&ui->canvas, place_on(frame, marker->at), 0.45f * ui->fonts.line,
                        0.1f * ui->fonts.line, COLOUR_NPC);
        }
    }
    if (!vec2_is_zero(ui->session.status.marker)) {
        canvas_ring(&ui->canvas, place_on(frame, ui->session.status.marker),
                    MINIMAP_RING * ui->fonts.line, 0.1f * ui->fonts.line, COLOUR_FIRE);
    }
}

float draw_minimap(Ui *ui) {
    MinimapFrame frame = ui_minimap_frame(ui);
    SDL_Texture *tiles = minimap_tiles(&ui->minimap, ui->canvas.renderer, &ui->session.map);
    const char *title = ui->session.status.title.text;
    Vec2 at = {ui->camera.size.x - (MINIMAP_WIDTH + 1) * ui->fonts.line, frame.at.y};
    Vec2 size = {MINIMAP_WIDTH * ui->fonts.line,
                 frame.size.y + (title[0] ? 1.2f * ui->fonts.line : 0)};
    widget_panel(ui, at, size);
    widget_centred_label(ui, vec2(at.x, at.y + frame.size.y + 0.35f * ui->fonts.line), size.x,
                         COLOUR_FAINT, title);
    hotspots_add(&ui->hotspots,
                 (Hotspot){frame.at, vec2_add(frame.at, frame.size), CLICK_LOOK, .drags = true});
    canvas_flush(&ui->canvas);
    SDL_RenderCopyF(ui->canvas.renderer, tiles, NULL,
                    &(SDL_FRect){frame.at.x, frame.at.y, frame.size.x, frame.size.y});
    draw_marks(ui, frame);
    Vec2 low = place_on(frame, camera_to_world(&ui->camera, vec2(0, 0)));
    Vec2 high = place_on(frame, camera_to_world(&ui->camera, ui->camera.size));
    const Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (int i = 0; i < 4; i++) {
        canvas_line(&ui->canvas, corners[i], corners[i + 1], 1, faded(COLOUR_TEXT, 0.5f));
    }
    return size.y;
}
