#include "client/ui/art/art.h"

#include "client/core/session.h"
#include "client/ui/media/canvas.h"
#include "common/base/text.h"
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
    free(art->piece_of);
    *art = (Art){0};
}

// `switches` overrule what the map's file says.
static bool layer_shows(const ArtList *list, const ArtLayer *layer, const LayerSwitch *switches,
                        int count) {
    bool shows = true;
    for (int i = layer->first_name; i < layer->first_name + layer->name_count; i++) {
        bool is_shown = list->names[i].is_shown;
        for (int k = 0; k < count; k++) {
            is_shown = text_equal_folded(switches[k].name.text, list->names[i].text)
                           ? switches[k].is_shown
                           : is_shown;
        }
        shows &= is_shown;
    }
    return shows;
}

// NULL until all of it has come.
static const ArtList *layers_of(const Art *art) {
    const Asset *map = art->has_map ? shelf_list(art_fetch_map(art->fetch)) : NULL;
    return map ? &map->list : NULL;
}

static void take_map(Art *art, const ArtList *list) {
    art->has_map = true;
    art->piece_of = ALLOC(int, MAX_MAP_OBJECTS);
    for (int i = 0; i < list->layer_count; i++) {
        const ArtLayer *layer = &list->layers[i];
        art->has_ground |= !layer->is_over && layer->width > 0 && layer_shows(list, layer, NULL, 0);
    }
    for (int i = 0; i < list->piece_count; i++) {
        if (list->pieces[i].object) {
            art->piece_of[list->pieces[i].object - 1] = i + 1;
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
        free(art->piece_of);
        art->piece_of = NULL;
        art->has_map = art->has_ground = false;
    }
    textures_follow(&art->map, renderer, map);
    textures_follow(&art->looks, renderer, art_fetch_looks(art->fetch));
    if (!art->has_map && shelf_is_whole(map) && !art->map.has_failed) {
        take_map(art, &shelf_list(map)->list);
    }
    const ArtList *list = layers_of(art);
    const Status *status = &art->session->status;
    for (int i = 0; list && i < list->layer_count; i++) {
        art->is_shown[i] = layer_shows(list, &list->layers[i], status->layers, status->layer_count);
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

#define SAME_PLACE 0.02f // units

typedef struct Pass {
    const Art *art;
    Vec2 density;       // the map's pixels to a unit
    Vec2 origin, scale; // from those to the window's
    Box window;
    bool is_over;
    int quads_left;
    float area_left;
} Pass;

static Vec2 scaled(Vec2 v, Vec2 scale) {
    return vec2(v.x * scale.x, v.y * scale.y);
}

static Pass begin_pass(const Art *art, const Camera *camera) {
    Vec2 density = layers_of(art)->pixels_per_unit;
    return (Pass){art,
                  density,
                  camera_to_pixels(camera, vec2(0, 0)),
                  {camera->pixels_per_unit / density.x, camera->pixels_per_unit / density.y},
                  {{0, 0}, camera->size},
                  .quads_left = MOST_QUADS,
                  .area_left = (float)MOST_WINDOWFULS * camera->size.x * camera->size.y};
}

// In units.
static Vec2 centre_of(const Pass *pass, const ArtQuad *quad) {
    Vec2 centre = box_centre(art_quad_bounds(quad));
    return vec2(centre.x / pass->density.x, centre.y / pass->density.y);
}

// NULL unless it is there, and is the one that was drawn as a tile object.
static const ArtPiece *piece_of(const Art *art, int object) {
    const Status *status = &art->session->status;
    const ArtList *list = layers_of(art);
    bool has_one = list && object < status->object_count && art->piece_of[object] &&
                   status->objects[object].id && !(status->objects[object].marks & OBJECT_IS_MADE);
    return has_one ? &list->pieces[art->piece_of[object] - 1] : NULL;
}

// Only then does its layer draw it.
static bool is_as_drawn(const Pass *pass, const ArtQuad *quad) {
    const ArtPiece *piece = piece_of(pass->art, (int)quad->object - 1);
    const ObjectView *view = piece ? &pass->art->session->status.objects[quad->object - 1] : NULL;
    return view && !view->carrier && view->facing == piece->facing &&
           vec2_within(centre_of(pass, quad), view->at, SAME_PLACE);
}

// A tile object follows what it shows: an open door and a taken pickup are gone, and an emptied
// chest is dark.
static bool follow_state(const Art *art, ArtQuad *quad) {
    int object = (int)quad->object - 1;
    ObjectState state = status_of_object(&art->session->status, object);
    FamilyId family = art->session->level.objects[object].family;
    if (state == OBJECT_USED) {
        quad->tint = (quad->tint >> 1 & 0x7f7f7f00u) | (quad->tint & UINT8_MAX);
    }
    return !art_object_look(art, object, ROLE_SPRITE) &&
           (family != FAMILY_DOOR || door_state_is_shut(state)) &&
           (family != FAMILY_PICKUP || state != OBJECT_USED);
}

// The top of a wall may be drawn over the soldiers, and must go with the wall.
static bool tops_a_fallen_wall(const Pass *pass, const ArtQuad *quad) {
    const Session *session = pass->art->session;
    const Tilemap *map = &session->map;
    if (!pass->is_over || !session->drawn_tiles) {
        return false;
    }
    Vec2 at = centre_of(pass, quad);
    Box box = art_quad_bounds(quad);
    return box.high.x - box.low.x < 1.5f * map->tile_size * pass->density.x &&
           tilemap_at(map, at) != TILE_WALL &&
           session->drawn_tiles[tilemap_index(map, at.y) * map->width + tilemap_index(map, at.x)] ==
               TILE_WALL;
}

static void put_quad(Pass *pass, ArtQuad quad) {
    if (quad.object && !follow_state(pass->art, &quad)) {
        return;
    }
    quad.corner = vec2_add(pass->origin, scaled(quad.corner, pass->scale));
    quad.across = scaled(quad.across, pass->scale);
    quad.down = scaled(quad.down, pass->scale);
    Box seen = box_clip(art_quad_bounds(&quad), pass->window);
    pass->area_left -= (seen.high.x - seen.low.x) * (seen.high.y - seen.low.y);
    textures_draw(&pass->art->map, &quad);
}

static bool draw_quad(void *context, const ArtQuad *quad) {
    Pass *pass = context;
    if (quad->object ? is_as_drawn(pass, quad) : !tops_a_fallen_wall(pass, quad)) {
        put_quad(pass, *quad);
    }
    return --pass->quads_left > 0 && pass->area_left > 0;
}

static void draw_part(const Art *art, const Camera *camera, Box box, ArtDepth depth,
                      const bool *is_shown) {
    Pass pass = begin_pass(art, camera);
    pass.is_over = depth == ART_OVER;
    box = (Box){scaled(box.low, pass.density), scaled(box.high, pass.density)};
    art_view_draw(layers_of(art), &shelf_list(art_fetch_map(art->fetch))->index,
                  &(ArtView){box, depth, art->time_ms, MOST_CELLS, draw_quad, &pass, is_shown});
}

void art_draw_layers(const Art *art, const Camera *camera, ArtDepth depth) {
    if (layers_of(art) && layers_of(art)->layer_count > 0) {
        draw_part(art, camera,
                  (Box){camera_to_world(camera, vec2(0, 0)), camera_to_world(camera, camera->size)},
                  depth, art->is_shown);
    }
}

// Tile objects stay where they stand.
void art_draw_patch(const Art *art, const Camera *camera, Box box, Vec2 shift) {
    const ArtList *list = layers_of(art);
    if (!list) {
        return;
    }
    bool of_cells[MAX_ART_LAYERS];
    bool of_pieces[MAX_ART_LAYERS];
    for (int i = 0; i < list->layer_count; i++) {
        of_cells[i] = art->is_shown[i] && list->layers[i].width > 0;
        of_pieces[i] = art->is_shown[i] && !of_cells[i];
    }
    Vec2 low = camera_to_pixels(camera, box.low);
    Vec2 high = camera_to_pixels(camera, box.high);
    SDL_Rect clip = {round_to_int(low.x), round_to_int(low.y),
                     round_to_int(high.x) - round_to_int(low.x),
                     round_to_int(high.y) - round_to_int(low.y)};
    Camera shifted = *camera;
    shifted.centre = vec2_add(camera->centre, shift);
    SDL_RenderSetClipRect(art->map.renderer, &clip);
    draw_part(art, &shifted, (Box){vec2_add(box.low, shift), vec2_add(box.high, shift)}, ART_UNDER,
              of_cells);
    draw_part(art, camera, box, ART_UNDER, of_pieces);
    SDL_RenderSetClipRect(art->map.renderer, NULL);
}

// An image layer, whose cells are large, says nothing of any one tile.
bool art_is_redrawn_at(const Art *art, Vec2 at) {
    const ArtList *list = layers_of(art);
    for (int i = 0; list && i < list->layer_count; i++) {
        const ArtLayer *layer = &list->layers[i];
        Vec2 within = vec2_sub(scaled(at, list->pixels_per_unit), layer->corner);
        uint32_t x = (uint32_t)floor_to_int(within.x / layer->cell_size.x);
        uint32_t y = (uint32_t)floor_to_int(within.y / layer->cell_size.y);
        if (!layer->is_over && x < layer->width && y < layer->height &&
            layer->cells[y * layer->width + x] &&
            layer->cell_size.x < 1.5f * art->session->map.tile_size * list->pixels_per_unit.x &&
            art->is_shown[i] != layer_shows(list, layer, NULL, 0)) {
            return true;
        }
    }
    return false;
}

// False if it is no tile object. One that has moved or turned is drawn here, and not by its layer.
static bool draw_tile_object(const Art *art, const Camera *camera, int object, Vec2 at) {
    const ArtPiece *piece = piece_of(art, object);
    if (!piece) {
        return false;
    }
    const ArtList *list = layers_of(art);
    const ArtLayer *layer = list->layers;
    while (piece - list->pieces >= layer->first_piece + layer->piece_count) {
        layer++;
    }
    Pass pass = begin_pass(art, camera);
    ArtQuad quad = art_piece_quad(list, layer, *piece, art->time_ms);
    if (art->is_shown[layer - list->layers] && !is_as_drawn(&pass, &quad)) {
        uint32_t turned = (art->session->status.objects[object].facing - piece->facing) % 256;
        Vec2 turn = direction_of_turns((float)turned / 256);
        quad.across = vec2_rotate(quad.across, turn);
        quad.down = vec2_rotate(quad.down, turn);
        quad.corner = vec2_along(scaled(at, pass.density), vec2_add(quad.across, quad.down), -0.5f);
        put_quad(&pass, quad);
    }
    return true;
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
    return armoury ? art_look(art, LOOK_UNIT,
                              armoury_unit(armoury, armoury_unit(armoury, unit)->look)->name, role)
                   : NULL;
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
    if (!view_entity_is_neutral(entity)) {
        draw_tinted(art, art_gear_look(art, weapon, ROLE_SPRITE), camera, at, facing, NO_TINT);
    }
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

bool art_draw_object(const Art *art, const Camera *camera, int object, Vec2 at) {
    const Look *usual = art_object_look(art, object, ROLE_SPRITE);
    if (!usual) {
        return art->has_map && draw_tile_object(art, camera, object, at);
    }
    const LevelObject *own = &art->session->level.objects[object];
    ObjectState state = status_of_object(&art->session->status, object);
    const Look *used = art_object_look(art, object, ROLE_USED);
    Vec2 facing = direction_of_turns((float)art->session->status.objects[object].facing / 256);
    if (own->family == FAMILY_TARGET) { // it is drawn as an entity
        return true;
    }
    if (state != OBJECT_USED && state != OBJECT_OPEN) {
        return draw_tinted(art, usual, camera, at, facing, NO_TINT);
    }
    return ((own->family == FAMILY_DOOR || own->family == FAMILY_NPC ||
             own->family == FAMILY_PICKUP) &&
            !used) ||
           draw_spent(art, used, usual, camera, at, facing);
}

const Wave *art_sound(const Art *art, const Look *look) {
    return look && look->role == ROLE_SOUND
               ? &shelf_file(art_fetch_looks(art->fetch), look->number)->sound
               : NULL;
}
