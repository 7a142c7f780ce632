#include "protocol/codec/art_pack.h"

#include "protocol/codec/compress.h"
#include "protocol/codec/message.h"

enum {
    CELL_BYTES = 4,
    MAX_PLAIN_BYTES = 96 << 20, // enough for a list at all its limits
    // Unpacked, a long array takes many times its size. So no message may be much over a row.
    MAX_RECORD_BYTES = 2 * CELL_BYTES * MAX_LAYER_SIDE,
};

static void write_tile(const ArtList *list, const ArtTile *tile, Buffer *out) {
    int32_t numbers[2 * MAX_TILE_FRAMES];
    Ints pairs = {.values = numbers};
    for (int i = 0; i < tile->frame_count; i++) {
        const ArtFrame *frame = &list->frames[tile->first_frame + i];
        numbers[pairs.count++] = frame->tile;
        numbers[pairs.count++] = frame->ends_ms - (i > 0 ? frame[-1].ends_ms : 0);
    }
    message_write(&(Message){MESSAGE_ART_TILE, .art_tile = {*tile, pairs}}, out);
}

static void write_layer(const ArtList *list, const ArtLayer *layer, Buffer *out) {
    message_write(&(Message){MESSAGE_ART_LAYER, .art_layer = *layer}, out);
    for (int i = 0; i < layer->name_count; i++) {
        message_write(
            &(Message){MESSAGE_LAYER_NAME, .layer_name = list->names[layer->first_name + i]}, out);
    }
    uint8_t row[CELL_BYTES * MAX_LAYER_SIDE];
    for (size_t y = 0; y < layer->height; y++) {
        for (size_t x = 0; x < layer->width; x++) {
            bytes_write_le(row + CELL_BYTES * x, CELL_BYTES, layer->cells[y * layer->width + x]);
        }
        message_write(&(Message){MESSAGE_ART_ROW, .art_row = {row, CELL_BYTES * layer->width}},
                      out);
    }
    for (int i = 0; i < layer->piece_count; i++) {
        ArtPiece piece = list->pieces[layer->first_piece + i];
        message_write(&(Message){MESSAGE_ART_PIECE, .art_piece = piece}, out);
        if (piece.facing) {
            message_write(&(Message){MESSAGE_ART_FACING, .art_piece = piece}, out);
        }
    }
}

void art_pack(const ArtList *list, Buffer *out) {
    Buffer plain = {0};
    if (list->layer_count > 0) {
        message_write(&(Message){MESSAGE_ART_SCALE, .art_scale = list->pixels_per_unit}, &plain);
    }
    for (int i = 0; i < list->file_count; i++) {
        message_write(&(Message){MESSAGE_ART_FILE, .art_file = art_file_record(&list->files[i])},
                      &plain);
    }
    for (int i = 0; i < list->tile_count; i++) {
        write_tile(list, &list->tiles[i], &plain);
    }
    for (int i = 0; i < list->layer_count; i++) {
        write_layer(list, &list->layers[i], &plain);
    }
    for (int i = 0; i < list->look_count; i++) {
        message_write(&(Message){MESSAGE_LOOK, .look = list->looks[i]}, &plain);
    }
    compress_append(buffer_bytes(&plain), out);
    buffer_free(&plain);
}

static bool read_row(ArtList *list, Bytes row, uint32_t y, Error *error) {
    ArtLayer *layer = list->layer_count > 0 ? &list->layers[list->layer_count - 1] : NULL;
    if (!layer || y >= layer->height || row.size != CELL_BYTES * layer->width) {
        return FAIL(error, "a row does not fit its layer");
    }
    for (size_t x = 0; x < layer->width; x++) {
        uint32_t cell = (uint32_t)bytes_read_le(row.data + CELL_BYTES * x, CELL_BYTES);
        if (cell && !art_list_has_cell(list, cell)) {
            return FAIL(error, "a cell has no tile");
        }
        layer->cells[(size_t)y * layer->width + x] = cell;
    }
    return true;
}

// `rows` counts those that the last layer has had.
static bool read_record(Message *message, ArtList *list, uint32_t *rows, Error *error) {
    switch (message->type) {
    case MESSAGE_ART_SCALE:
        list->pixels_per_unit = message->art_scale;
        return true;
    case MESSAGE_ART_FILE: {
        ArtFile file = art_file_from(&message->art_file);
        return art_list_add_file(list, &file, error);
    }
    case MESSAGE_ART_TILE:
        message->art_tile.tile.frame_count = message->art_tile.frames.count / 2;
        return art_list_add_tile(list, message->art_tile.tile, message->art_tile.frames.values,
                                 error);
    case MESSAGE_ART_LAYER:
        *rows = 0;
        return (list->pixels_per_unit.x > 0 || FAIL(error, "a layer comes before the scale")) &&
               art_list_add_layer(list, message->art_layer, error);
    case MESSAGE_ART_ROW:
        return read_row(list, message->art_row, (*rows)++, error);
    case MESSAGE_ART_PIECE:
        message->art_piece.facing = 0;
        return art_list_add_piece(list, message->art_piece, error);
    case MESSAGE_ART_FACING:
        if (list->piece_count > 0) {
            list->pieces[list->piece_count - 1].facing = message->art_piece.facing;
        }
        return list->piece_count > 0 || FAIL(error, "a facing has no piece");
    case MESSAGE_LAYER_NAME:
        return art_list_add_name(list, message->layer_name, error);
    case MESSAGE_LOOK:
        return art_list_add_look(list, message->look, error);
    default:
        return FAIL(error, "a %s message is out of place", message_name(message->type));
    }
}

bool art_unpack(Bytes packed, ArtList *list, Error *error) {
    *list = (ArtList){0};
    Buffer plain = {0};
    Reader *reader = reader_create(FROM_FILE);
    uint32_t rows = 0;
    bool ok = decompress(packed, MAX_PLAIN_BYTES, &plain, error);
    for (Bytes rest = buffer_bytes(&plain); ok && rest.size > 0;) {
        Message message;
        Bytes front = {rest.data, rest.size < MAX_RECORD_BYTES ? rest.size : MAX_RECORD_BYTES};
        ok = reader_next(reader, &front, &message, error) &&
             read_record(&message, list, &rows, error);
        rest = bytes_after(rest, (size_t)(front.data - rest.data));
    }
    reader_destroy(reader);
    buffer_free(&plain);
    if (!ok) {
        art_list_free(list);
    }
    return ok;
}
