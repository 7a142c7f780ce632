#include "client/ui/play/forecast.h"

#include "client/ui/play/selection.h"
#include "client/ui/world/doors.h"
#include "common/map/raycast.h"

#define GAP_STEP 0.05f
#define RECEIVER_REACH 3.0f

bool forecast_endangers(const Ui *ui, const Gear *gear, Vec2 to, const Sprite *sprite) {
    return gear->kind == GEAR_EXPLOSIVE && ui_is_friend(ui, &sprite->entity) &&
           sprite->entity.hp > 0 && vec2_within(to, sprite->at, gear->radius + THROWING_SAFETY) &&
           raycast_clear(&ui->session.map, to, sprite->at);
}

ThrowForecast forecast_throw(const Ui *ui, const char *item, Vec2 to) {
    int number = armoury_find_gear(session_armoury(&ui->session), item, THROWABLES);
    if (number == NO_GEAR) {
        return (ThrowForecast){0};
    }
    ThrowForecast forecast = {ui_gear(ui, (uint32_t)number), NULL, VERDICT_MUST_WALK};
    float least = INFINITY;
    bool endangers = false;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        endangers |= forecast_endangers(ui, forecast.gear, to, sprite);
        if (!ui_owns(ui, &sprite->entity) || sprite->entity.hp == 0 ||
            !selection_has(ui->selection, view_entity_id(&sprite->entity))) {
            continue;
        }
        bool has_line = vec2_within(sprite->at, to, forecast.gear->range) &&
                        raycast_clear(&ui->session.walls, sprite->at, to);
        float cost = vec2_distance(sprite->at, to) + (has_line ? 0 : MAX_COORDINATE);
        if (cost < least) {
            least = cost;
            forecast.thrower = sprite;
            forecast.verdict = has_line ? VERDICT_CLEAR : VERDICT_MUST_WALK;
        }
    }
    forecast.verdict = tilemap_at(&ui->session.walls, to) == TILE_WALL ? VERDICT_IN_WALL
                       : endangers                                     ? VERDICT_FRIEND_NEAR
                                                                       : forecast.verdict;
    return forecast;
}

static float floor_along(const Tilemap *map, Vec2 from, Vec2 direction) {
    int steps = 0;
    while ((float)steps * GAP_STEP < WIDEST_DOORWAY &&
           tile_is_floor(tilemap_at(map, vec2_along(from, direction, (float)steps * GAP_STEP)))) {
        steps++;
    }
    return (float)steps * GAP_STEP;
}

bool forecast_doorway(const Ui *ui, Vec2 at, Vec2 *centre) {
    const HungDoor *door = doors_at(ui->doors, at);
    *centre = door ? box_centre(door->box) : at;
    float narrowest = WIDEST_DOORWAY;
    for (int side = 0; !door && side < 2; side++) {
        Vec2 axis = vec2_compass(4 * side);
        float ahead = floor_along(&ui->session.map, at, axis);
        float behind = floor_along(&ui->session.map, at, vec2_scale(axis, -1));
        if (ahead > 0 && ahead + behind < narrowest) {
            narrowest = ahead + behind;
            *centre = vec2_along(at, axis, (ahead - behind) / 2);
        }
    }
    return door || narrowest < WIDEST_DOORWAY;
}

const Sprite *forecast_receiver(const Ui *ui, Vec2 point) {
    const Sprite *nearest = NULL;
    float reach = RECEIVER_REACH;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (ui_is_friend(ui, &sprite->entity) && !ui_owns(ui, &sprite->entity) &&
            vec2_within(sprite->at, point, reach)) {
            nearest = sprite;
            reach = vec2_distance(sprite->at, point);
        }
    }
    return nearest;
}
