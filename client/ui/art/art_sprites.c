#include "client/ui/art/art_sprites.h"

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

static bool draw_tinted(const Art *art, const Look *look, const Camera *camera, Vec2 at,
                        Vec2 facing, uint32_t tint) {
    if (!look || look->role == ROLE_SOUND) {
        return false;
    }
    Vec2 across =
        vec2_scale(look->turns ? facing : RIGHTWARDS, look->size * camera->pixels_per_unit);
    return draw_centred(art, tile_now(art, look), camera_to_pixels(camera, at), across, tint);
}

bool art_draw_look(const Art *art, const Look *look, const Camera *camera, Vec2 at, Vec2 facing) {
    return draw_tinted(art, look, camera, at, facing, NO_TINT);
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
    if (!art_draw_look(art, walk ? walk : usual, camera, at, facing)) {
        return false;
    }
    uint32_t weapon = armoury_unit(session_armoury(art->session), entity->sort)->weapon;
    art_draw_look(art, art_gear_look(art, weapon, ROLE_SPRITE), camera, at, facing);
    return true;
}

bool art_draw_entity(const Art *art, const Camera *camera, const ViewEntity *entity, Vec2 at,
                     Vec2 facing, bool is_walking) {
    if (entity->kind == KIND_SOLDIER) {
        return draw_soldier(art, camera, entity, at, facing, is_walking);
    }
    if (entity->kind == KIND_GRENADE) {
        return art_draw_look(art, art_gear_look(art, entity->sort, ROLE_SPRITE), camera, at,
                             facing);
    }
    const char *type = entity->kind == KIND_TARGET ? family_row(FAMILY_TARGET)->type : "";
    const Look *usual = art_look(art, LOOK_OBJECT, type, ROLE_SPRITE);
    return entity->hp > 0 ? art_draw_look(art, usual, camera, at, facing)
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
        return art_draw_look(art, usual, camera, own->at, RIGHTWARDS);
    }
    return ((own->family == FAMILY_DOOR || own->family == FAMILY_NPC) && !used) ||
           draw_spent(art, used, usual, camera, own->at, RIGHTWARDS);
}

const Wave *art_sound(const Art *art, const Look *look) {
    return look && look->role == ROLE_SOUND
               ? &shelf_file(art_fetch_looks(art->fetch), look->number)->sound
               : NULL;
}
