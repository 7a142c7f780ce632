#include "server/formats/tiled/tilesets.h"

#include "server/formats/tiled/node.h"
#include "server/formats/tiled/parse.h"

#include <math.h>

enum {
    MAX_TILESETS = 4096
};

static void add_tile(Tileset *tileset, TileInfo tile) {
    tile.has_shape =
        json_array_size(json_object_get(json_object_get(tile.node, "objectgroup"), "objects")) > 0;
    tile.traits.wall = class_means_wall(node_class(tile.node));
    tile.is_faulty = !properties_read_traits(tile.properties, &tile.traits, &(Error){0});
    *APPEND(tileset->tiles, tileset->tile_count) = tile;
}

static bool read_tile_list(Tileset *tileset, Error *error) {
    const json_t *list;
    if (!node_list(tileset->node, "tiles", &list, error)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *node = json_array_get(list, i);
        TileInfo tile = {-1, node, .properties = json_object_get(node, "properties")};
        if (!node_integer(node, "id", 0, GID_MASK, &tile.id, error)) {
            return node_fail_at(node, "tile", error);
        }
        add_tile(tileset, tile);
    }
    return true;
}

// Before Tiled 1.2, "tiles" and "tileproperties" were two objects, each keyed by tile id.
static bool read_tiles_by_key(Tileset *tileset, json_t *keyed, const json_t *already_read,
                              Error *error) {
    const char *key;
    json_t *ignored;
    json_object_foreach(keyed, key, ignored) {
        double id;
        if (!node_parse_number(key, &id, NULL) || id < 0 || id > GID_MASK || id != floor(id)) {
            return FAIL(error, "'%.40s' is not a tile's id", key);
        }
        const json_t *node = json_object_get(json_object_get(tileset->node, "tiles"), key);
        const json_t *properties =
            json_object_get(json_object_get(tileset->node, "tileproperties"), key);
        TileInfo tile = {(int64_t)id, node,
                         .properties =
                             properties ? properties : json_object_get(node, "properties")};
        if (!json_object_get(already_read, key)) {
            add_tile(tileset, tile);
        }
    }
    return true;
}

static int compare_ids(const void *a, const void *b) {
    return (int)(((const TileInfo *)a)->id - ((const TileInfo *)b)->id);
}

static bool read_tileset(Tileset *tileset, Error *error) {
    json_t *tiles = json_object_get(tileset->node, "tiles");
    if (json_object_get(tileset->node, "source")) {
        return FAIL(error, "a tileset file cannot refer to another, which could make a cycle");
    }
    const json_t *offset = json_object_get(tileset->node, "tileoffset");
    if (!node_number(offset, "x", &tileset->offset.x, error) ||
        !node_number(offset, "y", &tileset->offset.y, error) ||
        !(json_is_object(tiles) ? read_tiles_by_key(tileset, tiles, NULL, error)
                                : read_tile_list(tileset, error)) ||
        !read_tiles_by_key(tileset, json_object_get(tileset->node, "tileproperties"), tiles,
                           error)) {
        return false;
    }
    if (tileset->tiles) {
        qsort(tileset->tiles, (size_t)tileset->tile_count, sizeof *tileset->tiles, compare_ids);
    }
    return true;
}

static bool find_or_read(Tilesets *tilesets, const json_t *node, const char *path, int *index,
                         Error *error) {
    for (*index = 0; *index < tilesets->count; ++*index) {
        if (tilesets->all[*index].node == node) {
            return true;
        }
    }
    if (tilesets->count == MAX_TILESETS) {
        return FAIL(error, "there are over the limit of %d tilesets", MAX_TILESETS);
    }
    Tileset *tileset = APPEND(tilesets->all, tilesets->count);
    tileset->node = node;
    tileset->path = alloc_text(path);
    return read_tileset(tileset, error);
}

bool tilesets_read_use(Tilesets *tilesets, Documents *documents, const json_t *reference,
                       const char *path, TilesetUse *use, Error *error) {
    *use = (TilesetUse){0};
    Path source;
    bool ok = node_integer(reference, "firstgid", 1, GID_MASK, &use->first_gid, error);
    if (ok && json_object_get(reference, "source")) {
        const json_t *node = node_path(reference, "source", path, &source, error)
                                 ? parse_file(documents, source.text, "tileset", error)
                                 : NULL;
        ok = node && (find_or_read(tilesets, node, source.text, &use->tileset, error) ||
                      FAIL_AT(error, "%s", source.text));
    } else if (ok) {
        ok = find_or_read(tilesets, reference, path, &use->tileset, error);
    }
    return ok || node_fail_at(reference, "tileset", error);
}

static int compare_uses(const void *a, const void *b) {
    const TilesetUse *first = a;
    const TilesetUse *second = b;
    return first->first_gid != second->first_gid ? (int)(first->first_gid - second->first_gid)
                                                 : first->order - second->order;
}

bool tilesets_read(Tilesets *tilesets, Documents *documents, const json_t *map, const char *path,
                   Error *error) {
    const json_t *list;
    if (!node_list(map, "tilesets", &list, error)) {
        return false;
    }
    if (json_array_size(list) > MAX_TILESETS) {
        return FAIL(error, "there are over the limit of %d tilesets", MAX_TILESETS);
    }
    tilesets->uses = ALLOC(TilesetUse, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        TilesetUse *use = &tilesets->uses[tilesets->use_count++];
        if (!tilesets_read_use(tilesets, documents, json_array_get(list, i), path, use, error)) {
            return false;
        }
        use->order = (int)i;
    }
    qsort(tilesets->uses, (size_t)tilesets->use_count, sizeof *tilesets->uses, compare_uses);
    return true;
}

void tilesets_free(Tilesets *tilesets) {
    for (int i = 0; i < tilesets->count; i++) {
        FREE_ALL(tilesets->all[i].tiles, tilesets->all[i].path);
    }
    free(tilesets->all);
    free(tilesets->uses);
    *tilesets = (Tilesets){0};
}

// Its tile count is not looked at: ids may have gaps and run past it.
const TilesetUse *tilesets_use_of(const Tilesets *tilesets, uint32_t gid) {
    int low = 0;
    for (int high = tilesets->use_count; low < high;) {
        int middle = (low + high) / 2;
        if (tilesets->uses[middle].first_gid <= (gid & GID_MASK)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &tilesets->uses[low - 1] : NULL;
}

const TileInfo *tilesets_tile(const Tilesets *tilesets, const TilesetUse *use, uint32_t gid) {
    return use ? tileset_tile(&tilesets->all[use->tileset], (gid & GID_MASK) - use->first_gid)
               : NULL;
}

const TileInfo *tileset_tile(const Tileset *tileset, int64_t id) {
    if (!tileset->tiles) {
        return NULL;
    }
    TileInfo wanted = {.id = id};
    return bsearch(&wanted, tileset->tiles, (size_t)tileset->tile_count, sizeof wanted,
                   compare_ids);
}

// In a collection, a tile may be only a part of its image.
Point tileset_image_size(const Tileset *tileset, const TileInfo *tile) {
    const json_t *node = tile ? tile->node : NULL;
    Point size = {0, 0};
    Error unread;
    node_number(tileset->node, "tilewidth", &size.x, &unread);
    node_number(tileset->node, "tileheight", &size.y, &unread);
    node_number(node, json_object_get(node, "width") ? "width" : "imagewidth", &size.x, &unread);
    node_number(node, json_object_get(node, "height") ? "height" : "imageheight", &size.y, &unread);
    return size;
}
