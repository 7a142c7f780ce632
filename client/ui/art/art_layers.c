#include "client/ui/art/art_layers.h"

#include "client/ui/art/art_sprites.h"

// A server could send a list that would take minutes to draw. Past these, the rest is left out.
enum {
    MOST_CELLS = 4 << 20,
    MOST_QUADS = 1 << 18,
    MOST_WINDOWFULS = 48,
};

typedef struct Pass {
    const Art *art;
    Vec2 origin, scale; // from the map's pixels to the window's
    Box window;
    int quads_left;
    float area_left;
} Pass;

static Vec2 scaled(Vec2 v, Vec2 scale) {
    return vec2(v.x * scale.x, v.y * scale.y);
}

// A tile object follows what it shows: an open door is gone, and an emptied chest is dark.
static bool follow_object(const Art *art, ArtQuad *quad) {
    int object = (int)quad->object - 1;
    if (object < 0 || object >= art->session->level.object_count) {
        return true;
    }
    ObjectState state = status_of_object(&art->session->status, object);
    if (state == OBJECT_USED) {
        quad->tint = (quad->tint >> 1 & 0x7f7f7f00u) | (quad->tint & UINT8_MAX);
    }
    return !art_object_look(art, object, ROLE_SPRITE) &&
           (art->session->level.objects[object].family != FAMILY_DOOR || door_state_is_shut(state));
}

static bool draw_quad(void *context, const ArtQuad *given) {
    Pass *pass = context;
    ArtQuad quad = *given;
    quad.corner = vec2_add(pass->origin, scaled(quad.corner, pass->scale));
    quad.across = scaled(quad.across, pass->scale);
    quad.down = scaled(quad.down, pass->scale);
    if (follow_object(pass->art, &quad)) {
        Box seen = box_clip(art_quad_bounds(&quad), pass->window);
        pass->area_left -= (seen.high.x - seen.low.x) * (seen.high.y - seen.low.y);
        textures_draw(&pass->art->map, &quad);
    }
    return --pass->quads_left > 0 && pass->area_left > 0;
}

void art_draw_layers(const Art *art, const Camera *camera, ArtDepth depth) {
    const Asset *map = art->has_map ? shelf_list(art_fetch_map(art->fetch)) : NULL;
    if (!map || map->list.layer_count == 0) {
        return;
    }
    Vec2 density = map->list.pixels_per_unit;
    Pass pass = {art,
                 camera_to_pixels(camera, vec2(0, 0)),
                 {camera->pixels_per_unit / density.x, camera->pixels_per_unit / density.y},
                 {{0, 0}, camera->size},
                 MOST_QUADS,
                 (float)MOST_WINDOWFULS * camera->size.x * camera->size.y};
    Box box = {scaled(camera_to_world(camera, vec2(0, 0)), density),
               scaled(camera_to_world(camera, camera->size), density)};
    art_view_draw(&map->list, &map->index,
                  &(ArtView){box, depth, art->time_ms, MOST_CELLS, draw_quad, &pass});
}
