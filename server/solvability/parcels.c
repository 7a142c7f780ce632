#include "server/solvability/parcels.h"

#include "common/map/raycast.h"
#include "server/sim/reach.h"

#define LANES_APART 0.5f

static bool is_lock(const LevelObject *object) {
    return object->family == FAMILY_DOOR && !level_object_switch(object, "open", false) &&
           (level_object_text(object, "needs") || level_object_text(object, "requires"));
}

// Never so thin that it could fall between two samples.
static void outline_lock(const Level *level, TileBox tiles, Probe probe, LevelObject *room) {
    float margin = float_max(0.9f * probe.radius, probe.step / 2);
    Box box = box_of_tiles(tiles, level->tile_size);
    box = (Box){vec2_sub(box.low, vec2(margin, margin)), vec2_add(box.high, vec2(margin, margin))};
    Vec2 *corners = ALLOC(Vec2, 4);
    corners[0] = box.low;
    corners[1] = vec2(box.high.x, box.low.y);
    corners[2] = box.high;
    corners[3] = vec2(box.low.x, box.high.y);
    *room = (LevelObject){FAMILY_ROOM, .outline = {corners, 4, 4}};
}

void parcels_open(Parcels *parcels, Puzzle *puzzle, const Level *level) {
    *parcels = (Parcels){.outlines = ALLOC(LevelObject, level->object_count),
                         .doors = ALLOC(int, level->object_count),
                         .first_place = puzzle->place_count};
    TileBox *boxes = ALLOC(TileBox, level->object_count);
    int count = 0;
    for (int i = 0; i < level->object_count && count < MAX_MAP_DOORS; i++) {
        TileBox tiles = is_lock(&level->objects[i]) ? level_door_tiles(level, &level->objects[i])
                                                    : reach_opening_of(level, &level->objects[i]);
        if (tiles.left <= tiles.right && tiles.top <= tiles.bottom) {
            outline_lock(level, tiles, puzzle->probe, &parcels->outlines[count]);
            boxes[count] = tiles;
            parcels->doors[count++] = i;
        }
    }
    parcels->locks = rooms_of(&(Level){.objects = parcels->outlines, .object_count = count});
    parcels->survey = survey_make(level, &parcels->locks, puzzle->probe, (Progress){0});
    parcels->shut = tilemap_with_doors(&parcels->survey.map, boxes, count);
    for (int i = 0; i < count; i++) {
        tilemap_set_door(&parcels->shut, &parcels->survey.map, boxes[i], true);
    }
    puzzle->place_count += parcels->survey.patch_count;
    free(boxes);
}

void parcels_close(Parcels *parcels) {
    for (int i = 0; i < parcels->locks.count; i++) {
        free(parcels->outlines[i].outline.points);
    }
    tilemap_free(&parcels->shut);
    survey_free(&parcels->survey);
    rooms_free(&parcels->locks);
    FREE_ALL(parcels->outlines, parcels->doors);
}

int parcels_place_near(const Parcels *parcels, Vec2 point) {
    int patch = survey_patch_near(&parcels->survey, point);
    return patch == NO_PATCH ? NOTHING : parcels->first_place + patch;
}

static bool can_use(const Parcels *parcels, const LevelObject *object, Vec2 from, float range) {
    if (object->family == FAMILY_HOSTILE) {
        return vec2_within(from, object->at, range) &&
               raycast_clear(&parcels->shut, from, object->at);
    }
    return level_object_use(object) != USE_BY_STEPPING
               ? reach_by_aiming(&parcels->shut, object, from)
               : reach_by_stepping(&parcels->shut, object, from);
}

// Standing in a lock gains nothing that the ground beyond it does not, unless the object is there.
static bool is_worth_trying(const Parcels *parcels, const Vantages *found, int patch,
                            bool in_lock) {
    bool is = patch != NO_PATCH && found->count < MAX_VANTAGES &&
              (parcels->survey.patches[patch].room != NO_ROOM) == in_lock;
    for (int i = 0; i < found->count; i++) {
        is &= found->places[i] != parcels->first_place + patch;
    }
    return is;
}

Vantages parcels_vantages(const Parcels *parcels, const LevelObject *object, float weapon_range) {
    Lattice lattice = parcels->survey.lattice;
    bool is_hostile = object->family == FAMILY_HOSTILE;
    float reach = is_hostile ? weapon_range : reach_of(object);
    int stride = is_hostile ? int_max(1, floor_to_int(LANES_APART / lattice.step)) : 1;
    TileBox box = {lattice_from(lattice, object->at.x - reach, lattice.width),
                   lattice_from(lattice, object->at.y - reach, lattice.height),
                   lattice_from(lattice, object->at.x + reach, lattice.width) - 1,
                   lattice_from(lattice, object->at.y + reach, lattice.height) - 1};
    Vantages found = {0};
    int own = is_hostile ? parcels_place_near(parcels, object->at) : NOTHING;
    found.places[0] = own;
    found.count = own != NOTHING;
    for (int in_lock = 0; in_lock <= (found.count == 0); in_lock++) {
        for (int y = box.top; y <= box.bottom; y += stride) {
            for (int x = box.left; x <= box.right; x += stride) {
                int patch = survey_patch_at(&parcels->survey, x, y);
                Vec2 at = {lattice_place(lattice, x), lattice_place(lattice, y)};
                if (is_worth_trying(parcels, &found, patch, in_lock) &&
                    can_use(parcels, object, at, weapon_range)) {
                    found.places[found.count++] = parcels->first_place + patch;
                }
            }
        }
    }
    return found;
}
