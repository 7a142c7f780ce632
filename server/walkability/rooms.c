#include "server/walkability/rooms.h"

#include "common/base/text.h"

#include <string.h>

#define COMMON_NAME "common"

static int compare_zones(const void *a, const void *b) {
    return strcmp((*(const Room *const *)a)->zone_name, (*(const Room *const *)b)->zone_name);
}

static int compare_sizes(const void *a, const void *b) {
    const Room *rooms[] = {*(const Room *const *)a, *(const Room *const *)b};
    float areas[2];
    for (int i = 0; i < 2; i++) {
        areas[i] = (rooms[i]->high.x - rooms[i]->low.x) * (rooms[i]->high.y - rooms[i]->low.y);
    }
    return areas[0] != areas[1] ? (areas[0] < areas[1] ? 1 : -1) : (int)(rooms[0] - rooms[1]);
}

static Room describe(const LevelObject *object) {
    const char *zone = level_object_text(object, "zone");
    const char *role = level_object_text(object, "role");
    Room room = {object, zone && !text_equal_folded(zone, COMMON_NAME) ? zone : COMMON_NAME,
                 .is_hall = role && text_equal_folded(role, "hall")};
    outline_bounds(&object->outline, &room.low, &room.high);
    return room;
}

Rooms rooms_of(const Level *level) {
    Rooms rooms = {.zone_count = COMMON + 1};
    for (int i = 0; i < level->object_count; i++) {
        if (level->objects[i].family == FAMILY_ROOM) {
            *APPEND(rooms.all, rooms.count) = describe(&level->objects[i]);
        }
    }
    Room **sorted = ALLOC(Room *, rooms.count);
    for (int i = 0; i < rooms.count; i++) {
        sorted[i] = &rooms.all[i];
    }
    qsort(sorted, (size_t)rooms.count, sizeof(Room *), compare_zones);
    for (int i = 0; i < rooms.count; i++) {
        if (strcmp(sorted[i]->zone_name, COMMON_NAME) != 0) {
            rooms.zone_count += i == 0 || compare_zones(&sorted[i - 1], &sorted[i]) != 0;
            sorted[i]->zone = rooms.zone_count - 1;
        }
    }
    qsort(sorted, (size_t)rooms.count, sizeof(Room *), compare_sizes);
    rooms.by_size = (const Room **)sorted;
    return rooms;
}

void rooms_free(Rooms *rooms) {
    FREE_ALL(rooms->all, (void *)rooms->by_size);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void paint_polygon(const Vec2 *corners, int count, Lattice lattice, float y, int room,
                          int *owners) {
    float crossings[MAX_SHAPE_POINTS];
    int crossed = 0;
    for (int i = 0; i < count; i++) {
        Vec2 a = corners[i];
        Vec2 b = corners[(i + 1) % count];
        if ((a.y > y) != (b.y > y)) {
            crossings[crossed++] = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        }
    }
    qsort(crossings, (size_t)crossed, sizeof(float), compare_floats);
    for (int i = 0; i + 1 < crossed; i += 2) {
        int end = lattice_from(lattice, crossings[i + 1], lattice.width);
        for (int x = lattice_from(lattice, crossings[i], lattice.width); x < end; x++) {
            owners[x] = room;
        }
    }
}

void rooms_paint_row(const Rooms *rooms, Lattice lattice, int row, int *owners) {
    float y = lattice_place(lattice, row);
    memset(owners, NO_ROOM, (size_t)lattice.width * sizeof *owners); // -1 in each byte is -1
    for (int i = 0; i < rooms->count; i++) {
        const Room *room = rooms->by_size[i];
        if (y < room->low.y || y >= room->high.y) {
            continue;
        }
        const Outline *outline = &room->object->outline;
        for (int first = 0; outline->corners > 0 && first < outline->count;
             first += outline->corners) {
            paint_polygon(outline->points + first, outline->corners, lattice, y,
                          (int)(room - rooms->all), owners);
        }
    }
}

int *rooms_of_tiles(const Rooms *rooms, const Level *level) {
    Lattice centres = {level->tile_size, level->tile_size / 2, level->width, level->height};
    int *owners = ALLOC(int, level->width * level->height);
    for (int y = 0; y < level->height; y++) {
        rooms_paint_row(rooms, centres, y, owners + y * level->width);
    }
    return owners;
}
