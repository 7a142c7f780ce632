#include "protocol/types/art_list.h"

#include "common/base/text.h"

void art_list_free(ArtList *list) {
    for (int i = 0; i < list->layer_count; i++) {
        free(list->layers[i].cells);
    }
    for (int i = 0; i < list->look_count; i++) {
        free((void *)list->looks[i].name);
    }
    for (int i = 0; i < list->name_count; i++) {
        free((void *)list->names[i].text);
    }
    FREE_ALL(list->names, list->files, list->tiles, list->frames, list->layers, list->pieces,
             list->looks);
    *list = (ArtList){0};
}

static bool is_within(int64_t total, int limit, const char *what, Error *error) {
    return total <= limit || FAIL(error, "the art has over the limit of %d %s", limit, what);
}

static bool are_near(const Vec2 *points, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        if (!(fabsf(points[i].x) <= FARTHEST_PIXEL && fabsf(points[i].y) <= FARTHEST_PIXEL)) {
            return FAIL(error, "a picture reaches past the limit of %.0f pixels", FARTHEST_PIXEL);
        }
    }
    return true;
}

static bool has_file(const ArtList *list, uint32_t file, ArtKind kind) {
    return file < (uint32_t)list->file_count && list->files[file].kind == kind;
}

bool art_list_add_file(ArtList *list, const ArtFile *file, Error *error) {
    bool is_sound = file->kind == ART_SOUND;
    if (file->kind > ART_SOUND || file->size < 1 || file->size > MAX_ART_FILE_BYTES ||
        file->width < 1 || file->width > (is_sound ? MAX_LOOP_SAMPLES : MAX_IMAGE_SIDE) ||
        file->height < 1 || file->height > (is_sound ? 1 : MAX_IMAGE_SIDE) ||
        file->width * file->height > MAX_IMAGE_PIXELS) {
        return FAIL(error, "a file is not an image or a sound within the limits");
    }
    int64_t pixels = list->pixels + file->width * file->height;
    if (!is_within(list->file_count + 1, MAX_ART_FILES, "files", error) ||
        !is_within(list->bytes + file->size, MAX_WORLD_ART_BYTES, "bytes", error) ||
        !is_within(pixels, MAX_ART_PIXELS, "pixels", error)) {
        return false;
    }
    list->bytes += file->size;
    list->pixels = pixels;
    *APPEND(list->files, list->file_count) = *file;
    return true;
}

static bool check_tile(const ArtList *list, const ArtTile *tile, const int32_t *frames,
                       Error *error) {
    if (!has_file(list, tile->file, ART_IMAGE) || tile->width < 1 || tile->height < 1 ||
        (int64_t)tile->x + tile->width > list->files[tile->file].width ||
        (int64_t)tile->y + tile->height > list->files[tile->file].height) {
        return FAIL(error, "a tile is not inside its image");
    }
    for (int i = 0; i < 2 * tile->frame_count; i += 2) {
        if (frames[i] < 0 || frames[i] >= list->tile_count || frames[i + 1] < 1 ||
            frames[i + 1] > MAX_FRAME_MS) {
            return FAIL(error, "a frame has no tile, or does not last from 1 ms to an hour");
        }
    }
    return are_near((Vec2[]){tile->shift, tile->size}, 2, error) &&
           is_within(list->tile_count + 1, MAX_ART_TILES, "different tiles", error) &&
           is_within(tile->frame_count, MAX_TILE_FRAMES, "frames in one animation", error) &&
           is_within(list->frame_count + tile->frame_count, MAX_ART_FRAMES, "frames", error);
}

bool art_list_add_tile(ArtList *list, ArtTile tile, const int32_t *frames, Error *error) {
    if (!check_tile(list, &tile, frames, error)) {
        return false;
    }
    tile.first_frame = list->frame_count;
    for (int i = 0, ends_ms = 0; i < 2 * tile.frame_count; i += 2) {
        ends_ms += frames[i + 1];
        *APPEND(list->frames, list->frame_count) = (ArtFrame){frames[i], ends_ms};
    }
    *APPEND(list->tiles, list->tile_count) = tile;
    return true;
}

bool art_list_add_layer(ArtList *list, ArtLayer layer, Error *error) {
    if (!is_within(list->layer_count + 1, MAX_ART_LAYERS, "layers", error) ||
        !is_within(layer.width > layer.height ? layer.width : layer.height, MAX_LAYER_SIDE,
                   "tiles along a layer's side", error) ||
        !is_within(list->cells + layer.width * layer.height, MAX_ART_CELLS, "tiles in all layers",
                   error) ||
        !are_near((Vec2[]){layer.corner, layer.cell_size}, 2, error)) {
        return false;
    }
    if (layer.cell_size.x < 1 || layer.cell_size.y < 1) {
        return FAIL(error, "a layer's cells are smaller than a pixel");
    }
    list->cells += layer.width * layer.height;
    layer.cells = ALLOC(uint32_t, layer.width * layer.height);
    layer.first_piece = list->piece_count;
    layer.first_name = list->name_count;
    layer.piece_count = layer.name_count = 0;
    *APPEND(list->layers, list->layer_count) = layer;
    return true;
}

bool art_list_add_piece(ArtList *list, ArtPiece piece, Error *error) {
    if (list->layer_count == 0 || !art_list_has_cell(list, piece.cell)) {
        return FAIL(error, "a piece has no layer or no tile");
    }
    if (!is_within(list->piece_count + 1, MAX_ART_PIECES, "tile objects", error) ||
        !are_near((Vec2[]){piece.corner, piece.across, piece.down}, 3, error)) {
        return false;
    }
    *APPEND(list->pieces, list->piece_count) = piece;
    list->layers[list->layer_count - 1].piece_count++;
    return true;
}

bool art_list_add_name(ArtList *list, LayerName name, Error *error) {
    if (list->layer_count == 0) {
        return FAIL(error, "a name has no layer");
    }
    if (!is_within(list->name_count + 1, MAX_ART_NAMES, "names of layers and their groups",
                   error)) {
        return false;
    }
    name.text = alloc_text(name.text);
    *APPEND(list->names, list->name_count) = name;
    list->layers[list->layer_count - 1].name_count++;
    return true;
}

bool art_list_add_look(ArtList *list, Look look, Error *error) {
    if (look.role == ROLE_SOUND ? !has_file(list, look.number, ART_SOUND)
                                : look.number >= (uint32_t)list->tile_count) {
        return FAIL(error, "a look has no tile or no sound");
    }
    if (!is_within(list->look_count + 1, MAX_ART_LOOKS, "sprites, portraits and sounds", error)) {
        return false;
    }
    look.name = alloc_text(look.name);
    *APPEND(list->looks, list->look_count) = look;
    return true;
}

const ArtTile *art_list_frame(const ArtList *list, const ArtTile *tile, int64_t time_ms) {
    if (tile->frame_count == 0) {
        return tile;
    }
    const ArtFrame *frame = &list->frames[tile->first_frame];
    for (time_ms %= frame[tile->frame_count - 1].ends_ms; frame->ends_ms <= time_ms;) {
        frame++;
    }
    return &list->tiles[frame->tile];
}

const Look *art_list_find_look(const ArtList *list, LookSubject subject, const char *name,
                               LookRole role) {
    for (int i = 0; i < list->look_count; i++) {
        const Look *look = &list->looks[i];
        if (look->subject == subject && look->role == role && text_equal_folded(look->name, name)) {
            return look;
        }
    }
    return NULL;
}
