#include "client/ui/art/art.h"

#include "client/core/session.h"
#include "common/os/file.h"
#include "common/os/path.h"

#define INSET 0.02f // of a pixel, so that a tile's edge never shows its neighbour
// SDL's own rasteriser works in small integers, and a scaled copy may be made whole first.
#define FARTHEST_ON_SCREEN 8192.0f

static SDL_Texture *make_texture(SDL_Renderer *renderer, const Bitmap *image) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    if (texture) {
        SDL_UpdateTexture(texture, NULL, image->rgba, 4 * image->width);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    }
    return texture;
}

static void textures_free(Textures *textures) {
    for (int i = 0; i < textures->count; i++) {
        SDL_DestroyTexture(textures->by_file[i]);
    }
    free((void *)textures->by_file);
    memset(textures, 0, sizeof *textures);
}

// Makes those that have come since, and drops all if the shelf has another list.
static void textures_follow(Textures *textures, SDL_Renderer *renderer, const Shelf *shelf) {
    if (textures->serial != shelf->serial) {
        textures_free(textures);
        textures->serial = shelf->serial;
    }
    if (!shelf_list(shelf) || textures->ready_count == shelf->in_state[SLOT_READY]) {
        return;
    }
    textures->renderer = renderer;
    textures->ready_count = shelf->in_state[SLOT_READY];
    if (!textures->by_file) {
        textures->count = shelf_list(shelf)->list.file_count;
        textures->by_file = ALLOC(SDL_Texture *, textures->count);
    }
    for (int i = 0; i < textures->count; i++) {
        const Asset *asset = shelf_file(shelf, (uint32_t)i);
        if (asset && asset->image.rgba && !textures->by_file[i]) {
            textures->by_file[i] = make_texture(renderer, &asset->image);
            textures->has_failed |= !textures->by_file[i];
        }
    }
}

static SDL_Color colour_of(uint32_t tint) {
    return (SDL_Color){(Uint8)(tint >> 24), (Uint8)(tint >> 16), (Uint8)(tint >> 8), (Uint8)tint};
}

static void set_colour(SDL_Texture *texture, SDL_Color colour) {
    SDL_SetTextureColorMod(texture, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(texture, colour.a);
}

// Along one axis: the pixels of the tile that are in the window, and where they go. Each edge is
// rounded by itself, so that neighbours meet with no seam.
static void clip_span(float start, float length, int window, int *from, int *from_count, int *to,
                      int *to_count) {
    float step = length / (float)*from_count;
    int first = floor_to_int(float_clamp(-start / step, 0, (float)*from_count));
    int end = ceil_to_int(float_clamp(((float)window - start) / step, 0, (float)*from_count));
    float low = float_clamp(start + (float)first * step, -FARTHEST_ON_SCREEN, FARTHEST_ON_SCREEN);
    float high = float_clamp(start + (float)end * step, -FARTHEST_ON_SCREEN, FARTHEST_ON_SCREEN);
    *from += first;
    *from_count = end - first;
    *to = round_to_int(low);
    *to_count = round_to_int(high) - *to;
}

static void copy_upright(SDL_Renderer *renderer, SDL_Texture *texture, const ArtQuad *quad) {
    const ArtTile *tile = quad->tile;
    SDL_Rect from = {(int)tile->x, (int)tile->y, (int)tile->width, (int)tile->height};
    SDL_Rect window;
    SDL_Rect to;
    SDL_RenderGetViewport(renderer, &window);
    clip_span(quad->corner.x, quad->across.x, window.w, &from.x, &from.w, &to.x, &to.w);
    clip_span(quad->corner.y, quad->down.y, window.h, &from.y, &from.h, &to.y, &to.h);
    if (to.w > 0 && to.h > 0) {
        set_colour(texture, colour_of(quad->tint));
        SDL_RenderCopy(renderer, texture, &from, &to);
    }
}

static void draw_turned(SDL_Renderer *renderer, SDL_Texture *texture, const ArtQuad *quad) {
    static const int TRIANGLES[] = {0, 1, 3, 0, 3, 2};
    const ArtTile *tile = quad->tile;
    bool is_square_on = quad->across.x == 0 || quad->across.y == 0;
    int width;
    int height;
    SDL_QueryTexture(texture, NULL, NULL, &width, &height);
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        Vec2 share = {(float)(i & 1), (float)(i >> 1)};
        Vec2 at = vec2_along(vec2_along(quad->corner, quad->across, share.x), quad->down, share.y);
        if (fabsf(at.x) > FARTHEST_ON_SCREEN || fabsf(at.y) > FARTHEST_ON_SCREEN) {
            return;
        }
        at = is_square_on ? vec2(floorf(at.x + 0.5f), floorf(at.y + 0.5f)) : at;
        corners[i] = (SDL_Vertex){
            {at.x, at.y},
            colour_of(quad->tint),
            {((float)tile->x + INSET + share.x * ((float)tile->width - 2 * INSET)) / (float)width,
             ((float)tile->y + INSET + share.y * ((float)tile->height - 2 * INSET)) /
                 (float)height}};
    }
    set_colour(texture, colour_of(NO_TINT));
    SDL_RenderGeometry(renderer, texture, corners, 4, TRIANGLES, COUNT_OF(TRIANGLES));
}

// The quad is in the window's pixels. False if its image is not there.
static bool textures_draw(const Textures *textures, const ArtQuad *quad) {
    SDL_Texture *texture =
        (int)quad->tile->file < textures->count ? textures->by_file[quad->tile->file] : NULL;
    bool is_upright =
        quad->across.x > INSET && quad->down.y > INSET && quad->across.y == 0 && quad->down.x == 0;
    if (texture) {
        (is_upright ? copy_upright : draw_turned)(textures->renderer, texture, quad);
    }
    return texture != NULL;
}

void art_open(Art *art, Session *session, const char *replay_path) {
    art_close(art);
    Path cache;
    bool has_cache = !replay_path && path_in_cache_folder(&cache, "art/", &(Error){0});
    *art = (Art){art_fetch_create(has_cache ? cache.text : NULL, true), .session = session};
    if (replay_path) {
        art_fetch_read_recording(art->fetch, replay_path);
    }
    session_use_art(session, art->fetch);
}

void art_close(Art *art) {
    textures_free(&art->map);
    textures_free(&art->looks);
    art_fetch_destroy(art->fetch);
    free(art->is_pictured);
    *art = (Art){0};
}

static void take_map(Art *art, const ArtList *list) {
    art->has_map = true;
    art->is_pictured = ALLOC(bool, MAX_MAP_OBJECTS);
    for (int i = 0; i < list->layer_count; i++) {
        art->has_ground |= !list->layers[i].is_over && list->layers[i].width > 0;
    }
    for (int i = 0; i < list->piece_count; i++) {
        if (list->pieces[i].object) {
            art->is_pictured[list->pieces[i].object - 1] = true;
        }
    }
}

// A map's art shows all at once, since a floor with no walls yet would mislead.
void art_update(Art *art, SDL_Renderer *renderer, Micros now) {
    if (!art->fetch) {
        return;
    }
    art->time_ms = now / MILLISECOND;
    art_fetch_update(art->fetch, art->session->status.map_serial);
    const Shelf *map = art_fetch_map(art->fetch);
    if (art->map.serial != map->serial) {
        free(art->is_pictured);
        art->is_pictured = NULL;
        art->has_map = art->has_ground = false;
    }
    textures_follow(&art->map, renderer, map);
    textures_follow(&art->looks, renderer, art_fetch_looks(art->fetch));
    if (!art->has_map && shelf_is_whole(map) && !art->map.has_failed) {
        take_map(art, &shelf_list(map)->list);
    }
}

ArtProgress art_progress(const Art *art) {
    return art->fetch ? art_fetch_progress(art->fetch) : (ArtProgress){0};
}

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

#define DIMMED 0x808080ffu
#define RIGHTWARDS ((Vec2){1, 0})

static const ArtList *looks_of(const Art *art) {
    const Asset *asset = art->fetch ? shelf_list(art_fetch_looks(art->fetch)) : NULL;
    return asset ? &asset->list : NULL;
}

const Look *art_look(const Art *art, LookSubject subject, const char *name, LookRole role) {
    const ArtList *list = looks_of(art);
    const Look *look = list && name[0] ? art_list_find_look(list, subject, name, role) : NULL;
    if (!look) {
        return NULL;
    }
    uint32_t file = role == ROLE_SOUND ? look->number : list->tiles[look->number].file;
    return shelf_file(art_fetch_looks(art->fetch), file) ? look : NULL;
}

const Look *art_unit_look(const Art *art, uint32_t unit, LookRole role) {
    const Armoury *armoury = looks_of(art) ? session_armoury(art->session) : NULL;
    return armoury ? art_look(art, LOOK_UNIT, armoury_unit(armoury, unit)->name, role) : NULL;
}

const Look *art_gear_look(const Art *art, uint32_t gear, LookRole role) {
    const Armoury *armoury = looks_of(art) ? session_armoury(art->session) : NULL;
    return armoury ? art_look(art, LOOK_GEAR, armoury_gear(armoury, gear)->name, role) : NULL;
}

const Look *art_object_look(const Art *art, int object, LookRole role) {
    if (!looks_of(art) || object < 0 || object >= art->session->level.object_count) {
        return NULL;
    }
    const LevelObject *own = &art->session->level.objects[object];
    const Look *named = art_look(art, LOOK_OBJECT, own->name, role);
    return named ? named : art_look(art, LOOK_OBJECT, own->type, role);
}

const Look *art_speaker_look(const Art *art, LookRole role) {
    return art->fetch ? art_look(art, LOOK_SPEAKER, art_fetch_speaker(art->fetch), role) : NULL;
}

static const ArtTile *tile_now(const Art *art, const Look *look) {
    const ArtList *list = looks_of(art);
    return art_list_frame(list, &list->tiles[look->number], art->time_ms);
}

// `across` is its top edge, in pixels.
static bool draw_centred(const Art *art, const ArtTile *tile, Vec2 centre, Vec2 across,
                         uint32_t tint) {
    Vec2 down = vec2_scale(vec2_right(across), (float)tile->height / (float)tile->width);
    Vec2 corner = vec2_along(centre, vec2_add(across, down), -0.5f);
    return textures_draw(&art->looks, &(ArtQuad){tile, corner, across, down, .tint = tint});
}

// In the world. `facing` is a unit vector. NULL draws nothing.
static bool draw_tinted(const Art *art, const Look *look, const Camera *camera, Vec2 at,
                        Vec2 facing, uint32_t tint) {
    if (!look || look->role == ROLE_SOUND) {
        return false;
    }
    Vec2 across =
        vec2_scale(look->turns ? facing : RIGHTWARDS, look->size * camera->pixels_per_unit);
    return draw_centred(art, tile_now(art, look), camera_to_pixels(camera, at), across, tint);
}

bool art_draw_in_box(const Art *art, const Look *look, Box box) {
    if (!look || look->role == ROLE_SOUND) {
        return false;
    }
    const ArtTile *tile = tile_now(art, look);
    Vec2 room = vec2_sub(box.high, box.low);
    float width = float_min(room.x, room.y * (float)tile->width / (float)tile->height);
    return draw_centred(art, tile, box_centre(box), vec2(width, 0), NO_TINT);
}

// With no picture of its own for being down or used, it is its usual one, darker.
static bool draw_spent(const Art *art, const Look *own, const Look *usual, const Camera *camera,
                       Vec2 at, Vec2 facing) {
    return draw_tinted(art, own ? own : usual, camera, at, facing, own ? NO_TINT : DIMMED);
}

static bool draw_soldier(const Art *art, const Camera *camera, const ViewEntity *entity, Vec2 at,
                         Vec2 facing, bool is_walking) {
    const Look *usual = art_unit_look(art, entity->sort, ROLE_SPRITE);
    if (entity->hp == 0) {
        return draw_spent(art, art_unit_look(art, entity->sort, ROLE_DOWN), usual, camera, at,
                          facing);
    }
    const Look *walk = is_walking ? art_unit_look(art, entity->sort, ROLE_WALK) : NULL;
    if (!draw_tinted(art, walk ? walk : usual, camera, at, facing, NO_TINT)) {
        return false;
    }
    uint32_t weapon = armoury_unit(session_armoury(art->session), entity->sort)->weapon;
    draw_tinted(art, art_gear_look(art, weapon, ROLE_SPRITE), camera, at, facing, NO_TINT);
    return true;
}

bool art_draw_entity(const Art *art, const Camera *camera, const ViewEntity *entity, Vec2 at,
                     Vec2 facing, bool is_walking) {
    if (entity->kind == KIND_SOLDIER) {
        return draw_soldier(art, camera, entity, at, facing, is_walking);
    }
    if (entity->kind == KIND_GRENADE) {
        return draw_tinted(art, art_gear_look(art, entity->sort, ROLE_SPRITE), camera, at, facing,
                           NO_TINT);
    }
    const char *type = entity->kind == KIND_TARGET ? family_row(FAMILY_TARGET)->type : "";
    const Look *usual = art_look(art, LOOK_OBJECT, type, ROLE_SPRITE);
    return entity->hp > 0 ? draw_tinted(art, usual, camera, at, facing, NO_TINT)
                          : draw_spent(art, art_look(art, LOOK_OBJECT, type, ROLE_USED), usual,
                                       camera, at, facing);
}

bool art_draw_object(const Art *art, const Camera *camera, int object) {
    const Look *usual = art_object_look(art, object, ROLE_SPRITE);
    if (!usual) {
        return art->is_pictured && art->is_pictured[object];
    }
    const LevelObject *own = &art->session->level.objects[object];
    ObjectState state = status_of_object(&art->session->status, object);
    const Look *used = art_object_look(art, object, ROLE_USED);
    if (own->family == FAMILY_TARGET) { // it is drawn as an entity
        return true;
    }
    if (state != OBJECT_USED && state != OBJECT_OPEN) {
        return draw_tinted(art, usual, camera, own->at, RIGHTWARDS, NO_TINT);
    }
    return ((own->family == FAMILY_DOOR || own->family == FAMILY_NPC) && !used) ||
           draw_spent(art, used, usual, camera, own->at, RIGHTWARDS);
}

const Wave *art_sound(const Art *art, const Look *look) {
    return look && look->role == ROLE_SOUND
               ? &shelf_file(art_fetch_looks(art->fetch), look->number)->sound
               : NULL;
}
