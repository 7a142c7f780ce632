// Reading a plan, and welding its rooms. Its walls are built by plan_build.
#include "server/formats/map/plan_file.h"

#include "common/base/groups.h"
#include "common/base/text.h"
#include "protocol/codec/json_form.h"
#include "server/formats/json_fields.h"
#include "server/walkability/openings.h"

#include <string.h>

#define EXTENSION ".plan.json"

enum {
    MAX_PLAN_RECTS = 4096,
    MAX_ROOM_RECTS = 256,
    MAX_PLAN_COVER =
        8 * MAX_MAP_TILES_A_SIDE * MAX_MAP_TILES_A_SIDE, // tiles, overlaps counted twice
};

typedef struct Rect {
    float edges[2][2]; // by axis: the low edge and the high
    int room;
} Rect;

typedef struct Draft {
    Rect *rects;
    int rect_count;
} Draft;

const char *plan_extension(const char *name) {
    const char *tail = name + strlen(name) - int_min((int)strlen(name), sizeof EXTENSION - 1);
    return text_equal_folded(tail, EXTENSION) ? tail : NULL;
}

static bool mentions(Bytes text, const char *words) {
    return memmem(text.data, text.size, words, strlen(words));
}

bool plan_is_likely(Bytes text, const char *path) {
    text = text_trim(text);
    return plan_extension(path) ||
           (text.size > 0 && text.data[0] == '{' && !mentions(text, "\"layers\"") &&
            mentions(text, "\"rooms\"") && mentions(text, "\"rect"));
}

static bool read_rect(const json_t *list, int room, Draft *draft, Error *error) {
    double numbers[4];
    bool ok = json_array_size(list) == 4;
    for (size_t i = 0; ok && i < 4; i++) {
        numbers[i] = json_number_value(json_array_get(list, i));
        ok = json_is_number(json_array_get(list, i)) && numbers[i] <= MAX_MAP_UNITS_A_SIDE &&
             (i < 2 ? numbers[i] >= 0 : numbers[i] > 0);
    }
    if (!ok) {
        return FAIL(
            error,
            "a rect is [x, y, width, height], with no number below 0 or above %d, and some size",
            MAX_MAP_UNITS_A_SIDE);
    }
    if (draft->rect_count == MAX_PLAN_RECTS) {
        return FAIL(error, "the plan has over the limit of %d rects", MAX_PLAN_RECTS);
    }
    *APPEND(draft->rects, draft->rect_count) =
        (Rect){{{(float)numbers[0], (float)(numbers[0] + numbers[2])},
                {(float)numbers[1], (float)(numbers[1] + numbers[3])}},
               room};
    return true;
}

static bool read_room(const json_t *item, Draft *draft, Level *level, Error *error) {
    const char *name = "";
    const char *zone = "common";
    const char *role = NULL;
    const char *style = NULL;
    const json_t *one = json_object_get(item, "rect");
    const json_t *many = NULL;
    int number = level->object_count;
    bool ok =
        json_check_keys(item, "name zone role style rect rects", error) &&
        json_read_text(item, "name", &name, error) && json_read_text(item, "zone", &zone, error) &&
        json_read_text(item, "role", &role, error) &&
        json_read_text(item, "style", &style, error) &&
        json_read_list(item, "rects", MAX_ROOM_RECTS, &many, error) &&
        (!one != !json_array_size(many) || FAIL(error, "give either \"rect\" or \"rects\"")) &&
        (!one || read_rect(one, number, draft, error));
    for (size_t i = 0; ok && i < json_array_size(many); i++) {
        ok = read_rect(json_array_get(many, i), number, draft, error);
    }
    LevelObject *room = ok ? level_add_object(level, "room", name, vec2(0, 0), error) : NULL;
    return room && level_object_set(room, "zone", zone, error) &&
           (!role || level_object_set(room, "role", role, error)) &&
           (!style || level_object_set(room, STYLE_PROPERTY, style, error));
}

static float length_along(const Rect *rect, int axis) {
    return rect->edges[axis][1] - rect->edges[axis][0];
}

// Edges that face each other across a small gap become one, where the longest of them was.
static void weld(Draft *draft, int axis) {
    Rect *rects = draft->rects;
    int count = 2 * draft->rect_count; // edge 2n is rect n's low one
    int *groups = ALLOC(int, count);
    groups_reset(groups, count);
    for (int a = 0; a < draft->rect_count; a++) {
        for (int b = 0; b < draft->rect_count; b++) {
            float shared = float_min(rects[a].edges[!axis][1], rects[b].edges[!axis][1]) -
                           float_max(rects[a].edges[!axis][0], rects[b].edges[!axis][0]);
            float gap = fabsf(rects[b].edges[axis][0] - rects[a].edges[axis][1]);
            if (shared > WELDED_GAP && gap <= WELDED_GAP &&
                gap < length_along(&rects[a], axis) / 2 &&
                gap < length_along(&rects[b], axis) / 2) {
                groups_join(groups, 2 * a + 1, 2 * b);
            }
        }
    }
    int *longest = ALLOC(int, count);
    groups_reset(longest, count);
    for (int edge = 0; edge < count; edge++) {
        int *best = &longest[groups_find(groups, edge)];
        *best = length_along(&rects[edge / 2], !axis) > length_along(&rects[*best / 2], !axis)
                    ? edge
                    : *best;
    }
    for (int edge = 0; edge < count; edge++) {
        int best = longest[groups_find(groups, edge)];
        rects[edge / 2].edges[axis][edge % 2] = rects[best / 2].edges[axis][best % 2];
    }
    FREE_ALL(groups, longest);
}

// A room stands at the centre of its largest rect.
static bool shape_room(const Rect *rects, int count, LevelObject *room, Error *error) {
    Vec2 corners[4 * MAX_ROOM_RECTS];
    float largest = -1;
    for (int i = 0; i < count; i++) {
        for (int corner = 0; corner < 4; corner++) {
            corners[4 * i + corner] =
                vec2(rects[i].edges[0][corner == 1 || corner == 2], rects[i].edges[1][corner >= 2]);
        }
        float area = length_along(&rects[i], 0) * length_along(&rects[i], 1);
        room->at = area > largest ? vec2_lerp(corners[4 * i], corners[4 * i + 2], 0.5f) : room->at;
        largest = float_max(largest, area);
    }
    return level_object_shape(room, (Outline){corners, 4 * count, 4}, error);
}

static bool lay_out(Draft *draft, float tile_size, float wall, Level *level, Error *error) {
    weld(draft, 0);
    weld(draft, 1);
    Vec2 extent = {0, 0};
    float cover = 0;
    for (int first = 0, end = 0; first < draft->rect_count; first = end) {
        for (; end < draft->rect_count && draft->rects[end].room == draft->rects[first].room;
             end++) {
            const Rect *rect = &draft->rects[end];
            extent = vec2(float_max(extent.x, rect->edges[0][1]),
                          float_max(extent.y, rect->edges[1][1]));
            cover += length_along(rect, 0) * length_along(rect, 1) / (tile_size * tile_size);
        }
        if (!shape_room(&draft->rects[first], end - first,
                        &level->objects[draft->rects[first].room], error)) {
            return false;
        }
    }
    return level_set_size(level, ceil_to_int((extent.x + wall) / tile_size - 0.01f),
                          ceil_to_int((extent.y + wall) / tile_size - 0.01f), tile_size, error) &&
           (cover <= (float)MAX_PLAN_COVER ||
            FAIL(error, "the rooms overlap, and cover over the limit of %d tiles", MAX_PLAN_COVER));
}

static bool read_gaps(const json_t *root, const char *key, const char *keys, Gaps *gaps,
                      Error *error) {
    const json_t *list = NULL;
    bool ok = json_read_list(root, key, MAX_PLAN_RECTS, &list, error);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        Opening *gap = APPEND(gaps->all, gaps->count);
        double width = USUAL_GAP_WIDTH;
        ok = (json_check_keys(item, keys, error) && json_require(item, "at", error) &&
              json_read_point(item, "at", &gap->at, error) &&
              json_read_number(item, "width", MIN_TILE_SIZE, 64, &width, error)) ||
             FAIL_AT(error, "%s[%zu]", key, i);
        gap->width = (float)width;
    }
    return ok;
}

// A door has a leaf if it says so, if the plan does, or if it has anything that only a leaf could.
static bool hang_leaf(json_t *item, bool has_leaf, TileBox cut, Level *level, Error *error) {
    json_t *leaf = json_copy(item);
    json_object_del(leaf, "width");
    json_object_del(leaf, "leaf");
    bool needs_leaf = json_object_size(leaf) > 1;
    has_leaf |= needs_leaf;
    bool ok = json_read_bool(item, "leaf", &has_leaf, error) &&
              (has_leaf || !needs_leaf ||
               FAIL(error, "with no leaf it can have only \"at\" and \"width\""));
    if (ok && has_leaf && cut.right >= cut.left) {
        Box box = box_of_tiles(cut, level->tile_size);
        json_object_update_new(leaf, json_pack("{ss so so}", "type", "door", "at",
                                               json_from_point(box_centre(box)), "size",
                                               json_from_point(vec2_sub(box.high, box.low))));
        ok = json_read_object(leaf, level, error);
    }
    json_decref(leaf);
    return ok;
}

static TileBox *no_cuts(int count) {
    TileBox *cuts = ALLOC(TileBox, count);
    for (int i = 0; i < count; i++) {
        cuts[i].right = -1;
    }
    return cuts;
}

static bool build(const json_t *root, float wall, Gaps doors, Gaps windows, Level *level,
                  Error *error) {
    bool have_leaves = false;
    bool is_weak = false;
    bool *break_open = ALLOC(bool, windows.count);
    bool ok = json_read_bool(root, "leaves", &have_leaves, error) &&
              json_read_bool(root, "weak", &is_weak, error);
    for (int i = 0; ok && i < windows.count; i++) {
        ok = json_read_bool(json_array_get(json_object_get(root, "windows"), (size_t)i), "breaks",
                            &break_open[i], error) ||
             FAIL_AT(error, "windows[%d]", i);
    }
    doors.cuts = no_cuts(doors.count);
    windows.cuts = no_cuts(windows.count);
    windows.break_open = break_open;
    plan_build(level, wall, doors, windows);
    for (int i = 0; ok && i < doors.count; i++) {
        ok = hang_leaf(json_array_get(json_object_get(root, "doors"), (size_t)i), have_leaves,
                       doors.cuts[i], level, error) ||
             FAIL_AT(error, "doors[%d]", i);
    }
    for (int i = 0; ok && i < windows.count; i++) {
        ok = !break_open[i] ||
             level_add_breakable(level, windows.cuts[i], BROKEN_BY_HAND, true, error);
    }
    FREE_ALL(doors.cuts, windows.cuts, break_open);
    return ok && (!is_weak || plan_weaken(level, error));
}

bool plan_read_map(Bytes text, Level *level, Error *error) {
    json_t *root = json_parse(text, error);
    const json_t *rooms = NULL;
    double tile_size = 0.1;
    double wall = 0.2;
    Draft draft = {0};
    Gaps doors = {0};
    Gaps windows = {0};
    bool ok =
        root &&
        json_check_keys(root, "tile_size wall rooms doors leaves windows weak objects about",
                        error) &&
        json_read_number(root, "tile_size", MIN_TILE_SIZE, MAX_TILE_SIZE, &tile_size, error) &&
        json_read_number(root, "wall", 0.01, 1, &wall, error) &&
        json_read_list(root, "rooms", MAX_PLAN_RECTS, &rooms, error) &&
        (json_array_size(rooms) > 0 || FAIL(error, "the plan has no \"rooms\""));
    for (size_t i = 0; ok && i < json_array_size(rooms); i++) {
        ok = read_room(json_array_get(rooms, i), &draft, level, error) ||
             FAIL_AT(error, "rooms[%zu]", i);
    }
    ok = ok && lay_out(&draft, (float)tile_size, (float)wall, level, error) &&
         read_gaps(root, "doors", "at width leaf name open needs requires locked blowable", &doors,
                   error) &&
         read_gaps(root, "windows", "at width breaks", &windows, error) &&
         build(root, (float)wall, doors, windows, level, error) &&
         json_read_objects(root, "objects", level, error);
    FREE_ALL(draft.rects, doors.all, windows.all);
    json_decref(root);
    return ok;
}
