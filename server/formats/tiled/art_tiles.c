#include "server/formats/tiled/art_tiles.h"

#include "server/formats/tiled/node.h"

#include <inttypes.h>

bool art_parse_colour(const char *text, uint32_t *colour) {
    text += text[0] == '#';
    size_t length = strlen(text);
    if ((length != 6 && length != 8) || strspn(text, "0123456789abcdefABCDEF") != length) {
        return false;
    }
    *colour = (uint32_t)strtoul(text, NULL, 16) | (length == 6 ? 0xff000000u : 0);
    return true;
}

// Another game's files may have anything here, which must not keep the rest from being drawn.
static int64_t count_in(const json_t *node, const char *key, int64_t usual) {
    int64_t count = usual;
    return node_integer(node, key, 0, INT32_MAX, &count, &(Error){0}) ? count : usual;
}

// Makes `tile` the whole of the image that `owner`, in the file at `from`, has. With no image, its
// width stays zero.
static bool open_image(ArtReading *reading, const json_t *owner, const char *from, ArtTile *tile,
                       Found *found) {
    Path path;
    uint32_t key;
    int file = NO_ART;
    if (node_path(owner, "image", from, &path, &(Error){0})) {
        bool has_key = art_parse_colour(node_text(owner, "transparentcolor"), &key);
        WantedFile wanted = {ART_IMAGE, path.text,
                             has_key ? (int32_t)(key & 0xffffff) : NO_COLOUR_KEY,
                             .place = path_file_name(from)};
        if (!gathering_add_file(reading->gathering, &wanted, reading->list, &file,
                                reading->error)) {
            return false;
        }
    }
    found->is_missing = file == NO_ART;
    if (file != NO_ART) {
        const ArtFile *image = &reading->list->files[file];
        *tile = (ArtTile){(uint32_t)file, .width = image->width, .height = image->height};
    }
    return true;
}

static void cut(ArtTile *tile, int64_t x, int64_t y, int64_t width, int64_t height) {
    bool fits = width > 0 && height > 0 && x + width <= tile->width && y + height <= tile->height;
    *tile = fits ? (ArtTile){tile->file, (uint32_t)x, (uint32_t)y, (uint32_t)width,
                             .height = (uint32_t)height}
                 : (ArtTile){0};
}

// The columns are counted from the image as it is, whatever the tileset says that it was.
static void cut_from_sheet(ArtTile *tile, const json_t *tileset, int64_t id) {
    int64_t width = count_in(tileset, "tilewidth", 0);
    int64_t height = count_in(tileset, "tileheight", 0);
    int64_t margin = count_in(tileset, "margin", 0);
    int64_t spacing = count_in(tileset, "spacing", 0);
    int64_t columns = width > 0 ? (tile->width - margin + spacing) / (width + spacing) : 0;
    if (columns < 1) {
        *tile = (ArtTile){0};
        return;
    }
    cut(tile, margin + id % columns * (width + spacing), margin + id / columns * (height + spacing),
        width, height);
}

static void place_in_cell(const ArtReading *reading, const Tileset *tileset, ArtTile *tile) {
    Vec2 own = {(float)tile->width, (float)tile->height};
    Vec2 grid = {(float)reading->tile.x, (float)reading->tile.y};
    tile->shift = vec2((float)tileset->offset.x, (float)tileset->offset.y);
    tile->size = own;
    if (strcmp(node_text(tileset->node, "tilerendersize"), "grid") != 0) {
        return;
    }
    tile->size = strcmp(node_text(tileset->node, "fillmode"), "preserve-aspect-fit") == 0
                     ? vec2_scale(own, float_min(grid.x / own.x, grid.y / own.y))
                     : grid;
    tile->shift = vec2(tile->shift.x * tile->size.x / own.x + (grid.x - tile->size.x) / 2,
                       tile->shift.y * tile->size.y / own.y - (grid.y - tile->size.y) / 2);
}

static bool add_tile(ArtReading *reading, ArtTile tile, const int32_t *frames, Found *found) {
    found->cell = tile.width > 0 ? (uint32_t)reading->list->tile_count + 1 : 0;
    return !found->cell || art_list_add_tile(reading->list, tile, frames, reading->error);
}

static bool add_still(ArtReading *reading, const Tileset *tileset, int64_t id, Found *found) {
    const TileInfo *info = tileset_tile(tileset, id);
    const json_t *own = info && node_text(info->node, "image")[0] ? info->node : NULL;
    ArtTile tile = {0};
    if (!open_image(reading, own ? own : tileset->node, tileset->path, &tile, found)) {
        return false;
    }
    if (own) {
        cut(&tile, count_in(own, "x", 0), count_in(own, "y", 0), count_in(own, "width", tile.width),
            count_in(own, "height", tile.height));
    } else {
        cut_from_sheet(&tile, tileset->node, id);
    }
    if (tile.width > 0) {
        place_in_cell(reading, tileset, &tile);
    }
    return add_tile(reading, tile, NULL, found);
}

typedef struct TileKey {
    char text[48];
} TileKey;

static TileKey key_of(const ArtReading *reading, const Tileset *tileset, int64_t id, char sort) {
    TileKey key;
    snprintf(key.text, sizeof key.text, "%d%c%" PRId64, (int)(tileset - reading->tilesets.all),
             sort, id);
    return key;
}

static bool recall(const ArtReading *reading, TileKey key, Found *found) {
    const json_t *cell = json_object_get(reading->cells_by_tile, key.text);
    found->cell = (uint32_t)json_integer_value(cell);
    return cell != NULL;
}

// Only what the list has, so that its limit bounds this too.
static bool remember(ArtReading *reading, TileKey key, const Found *found) {
    if (found->cell) {
        json_object_set_new(reading->cells_by_tile, key.text, json_integer(found->cell));
    }
    return true;
}

static bool find_still(ArtReading *reading, const Tileset *tileset, int64_t id, Found *found) {
    TileKey key = key_of(reading, tileset, id, 's');
    return recall(reading, key, found) ||
           (add_still(reading, tileset, id, found) && remember(reading, key, found));
}

// `found` starts as the tile at rest, whose size and place every frame takes.
static bool add_animation(ArtReading *reading, const Tileset *tileset, const json_t *frames,
                          Found *found) {
    if (json_array_size(frames) > MAX_TILE_FRAMES) {
        return FAIL(reading->error, "an animation has over the limit of %d frames",
                    MAX_TILE_FRAMES);
    }
    int32_t pairs[2 * MAX_TILE_FRAMES];
    int count = 0;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *node = json_array_get(frames, i);
        int duration = (int)count_in(node, "duration", 0);
        Found frame = {0};
        if (!find_still(reading, tileset, count_in(node, "tileid", 0), &frame)) {
            return false;
        }
        if (frame.cell) { // Tiled stays on a frame that has no duration
            pairs[count++] = (int32_t)frame.cell - 1;
            pairs[count++] = duration > 0 ? int_min(duration, MAX_FRAME_MS) : MAX_FRAME_MS;
        }
    }
    ArtTile tile = reading->list->tiles[found->cell - 1];
    tile.frame_count = count / 2;
    return add_tile(reading, tile, pairs, found);
}

bool art_tiles_find(ArtReading *reading, const Tileset *tileset, int64_t id, Found *found) {
    *found = (Found){0};
    if (reading->is_for_players && !properties_switch(tileset->node, "art", true)) {
        return true;
    }
    const TileInfo *info = tileset_tile(tileset, id);
    const json_t *frames = info ? json_object_get(info->node, "animation") : NULL;
    if (json_array_size(frames) == 0) {
        return find_still(reading, tileset, id, found);
    }
    TileKey key = key_of(reading, tileset, id, 'a');
    return recall(reading, key, found) ||
           (find_still(reading, tileset, id, found) &&
            (!found->cell || add_animation(reading, tileset, frames, found)) &&
            remember(reading, key, found));
}

bool art_tiles_find_image(ArtReading *reading, const json_t *image_layer, Found *found) {
    *found = (Found){0};
    ArtTile tile = {0};
    if (node_text(image_layer, "image")[0] &&
        !open_image(reading, image_layer, reading->path, &tile, found)) {
        return false;
    }
    tile.size = vec2((float)tile.width, (float)tile.height);
    return add_tile(reading, tile, NULL, found);
}
