#include "protocol/types/art_view.h"

enum {
    MOST_SQUARES_A_SIDE = 128,
    WORD_BITS = 64,
};

#define LEAST_SQUARE_UNITS 16.0f

typedef struct ArtPass {
    const ArtList *list;
    const ArtView *view;
    int64_t cells_left;
    uint64_t near[MAX_ART_PIECES / WORD_BITS]; // a bit a piece, which keeps them in order
} ArtPass;

Box art_quad_bounds(const ArtQuad *quad) {
    Vec2 far = vec2_add(quad->corner, quad->across);
    Box box = box_with(box_with((Box){far, far}, quad->corner), vec2_add(far, quad->down));
    return box_with(box, vec2_add(quad->corner, quad->down));
}

static Box piece_bounds(const ArtPiece *piece) {
    return art_quad_bounds(&(ArtQuad){NULL, piece->corner, piece->across, .down = piece->down});
}

static const ArtTile *tile_of(const ArtList *list, uint32_t cell) {
    return &list->tiles[(cell & ~CELL_FLIPS) - 1];
}

// A large tile stands on the bottom left corner of its cell, however it is turned.
static ArtPiece piece_in_cell(const ArtList *list, uint32_t cell, Vec2 foot) {
    const ArtTile *tile = tile_of(list, cell);
    Vec2 size = cell & CELL_TRANSPOSES ? vec2(tile->size.y, tile->size.x) : tile->size;
    return (ArtPiece){cell,
                      {foot.x + tile->shift.x, foot.y + tile->shift.y - size.y},
                      {size.x, 0},
                      .down = {0, size.y}};
}

static Box reach_of(const ArtList *list, const ArtLayer *layer) {
    Box reach = {{0, 0}, {0, 0}};
    for (uint32_t i = 0, last = 0; i < layer->width * layer->height; last = layer->cells[i++]) {
        if (layer->cells[i] && layer->cells[i] != last) {
            ArtPiece piece = piece_in_cell(list, layer->cells[i], vec2(0, 0));
            Box box = piece_bounds(&piece);
            reach = box_with(box_with(reach, box.low), box.high);
        }
    }
    return reach;
}

// Of `count` in a row, the one that holds the distance; or -1 or `count`, beyond the ends.
static int step_at(float distance, float step, int count) {
    return floor_to_int(float_clamp(distance / step, -1, (float)count));
}

static TileBox cells_in(Box box, Vec2 corner, Vec2 size, int columns, int rows) {
    return (TileBox){int_max(step_at(box.low.x - corner.x, size.x, columns), 0),
                     int_max(step_at(box.low.y - corner.y, size.y, rows), 0),
                     int_min(step_at(box.high.x - corner.x, size.x, columns), columns - 1),
                     int_min(step_at(box.high.y - corner.y, size.y, rows), rows - 1)};
}

static void lay_out_squares(ArtIndex *index, const ArtList *list) {
    Box all = {{0, 0}, {0, 0}};
    for (int i = 0; i < list->piece_count; i++) {
        all = box_with(all, box_centre(piece_bounds(&list->pieces[i])));
    }
    Vec2 extent = vec2_sub(all.high, all.low);
    index->corner = all.low;
    index->square = float_max(float_max(LEAST_SQUARE_UNITS * list->pixels_per_unit.x, 1),
                              float_max(extent.x, extent.y) / (float)MOST_SQUARES_A_SIDE);
    index->columns = floor_to_int(extent.x / index->square) + 1;
    index->rows = floor_to_int(extent.y / index->square) + 1;
}

ArtIndex art_index_make(const ArtList *list) {
    ArtIndex index = {.reaches = ALLOC(Box, list->layer_count)};
    for (int i = 0; i < list->layer_count; i++) {
        index.reaches[i] = reach_of(list, &list->layers[i]);
    }
    lay_out_squares(&index, list);
    index.firsts = ALLOC(int, (index.columns * index.rows));
    index.nexts = ALLOC(int, list->piece_count);
    for (int i = 0; i < list->piece_count; i++) {
        Box box = piece_bounds(&list->pieces[i]);
        TileBox home = cells_in((Box){box_centre(box), box_centre(box)}, index.corner,
                                vec2(index.square, index.square), index.columns, index.rows);
        bool is_large = float_max(box.high.x - box.low.x, box.high.y - box.low.y) > index.square;
        int *first =
            is_large ? &index.first_large : &index.firsts[home.bottom * index.columns + home.right];
        index.nexts[i] = *first;
        *first = i + 1;
    }
    return index;
}

void art_index_free(ArtIndex *index) {
    FREE_ALL(index->reaches, index->firsts, index->nexts);
    *index = (ArtIndex){0};
}

static void mark_chain(ArtPass *drawing, const ArtIndex *index, int link) {
    for (; link; link = index->nexts[link - 1]) {
        drawing->near[(link - 1) / WORD_BITS] |= UINT64_C(1) << (link - 1) % WORD_BITS;
    }
}

static void mark_near_pieces(ArtPass *drawing, const ArtIndex *index) {
    Vec2 square = {index->square, index->square};
    Box box = {vec2_along(drawing->view->box.low, square, -0.5f),
               vec2_along(drawing->view->box.high, square, 0.5f)};
    TileBox squares = cells_in(box, index->corner, square, index->columns, index->rows);
    for (int y = squares.top; y <= squares.bottom; y++) {
        for (int x = squares.left; x <= squares.right; x++) {
            mark_chain(drawing, index, index->firsts[y * index->columns + x]);
        }
    }
    mark_chain(drawing, index, index->first_large);
}

ArtQuad art_piece_quad(const ArtList *list, const ArtLayer *layer, ArtPiece piece,
                       int64_t time_ms) {
    if (piece.cell & CELL_FLIPS_X) {
        piece.corner = vec2_add(piece.corner, piece.across);
        piece.across = vec2_scale(piece.across, -1);
    }
    if (piece.cell & CELL_FLIPS_Y) {
        piece.corner = vec2_add(piece.corner, piece.down);
        piece.down = vec2_scale(piece.down, -1);
    }
    bool transposes = piece.cell & CELL_TRANSPOSES;
    return (ArtQuad){art_list_frame(list, tile_of(list, piece.cell), time_ms),
                     piece.corner,
                     transposes ? piece.down : piece.across,
                     transposes ? piece.across : piece.down,
                     layer->tint,
                     piece.object};
}

static bool draw_piece(const ArtPass *drawing, const ArtLayer *layer, ArtPiece piece) {
    const ArtView *view = drawing->view;
    Box box = piece_bounds(&piece);
    if (box.high.x <= view->box.low.x || box.low.x >= view->box.high.x ||
        box.high.y <= view->box.low.y || box.low.y >= view->box.high.y) {
        return true;
    }
    ArtQuad quad = art_piece_quad(drawing->list, layer, piece, view->time_ms);
    return view->draw(view->context, &quad);
}

static bool draw_cells(ArtPass *drawing, const ArtLayer *layer, Box reach) {
    Box feet = {vec2_sub(drawing->view->box.low, reach.high),
                vec2_sub(drawing->view->box.high, reach.low)};
    Vec2 size = layer->cell_size;
    Vec2 first_foot = {layer->corner.x, layer->corner.y + size.y};
    TileBox cells = cells_in(feet, first_foot, size, (int)layer->width, (int)layer->height);
    for (int row = 0; row <= cells.bottom - cells.top; row++) {
        int y = layer->goes_up ? cells.bottom - row : cells.top + row;
        for (int column = 0; column <= cells.right - cells.left; column++) {
            int x = layer->goes_left ? cells.right - column : cells.left + column;
            uint32_t cell = layer->cells[y * (int)layer->width + x];
            Vec2 foot = {first_foot.x + (float)x * size.x, first_foot.y + (float)y * size.y};
            if (drawing->cells_left-- <= 0 ||
                (cell && !draw_piece(drawing, layer, piece_in_cell(drawing->list, cell, foot)))) {
                return false;
            }
        }
    }
    return true;
}

static bool draw_pieces(const ArtPass *drawing, const ArtLayer *layer) {
    for (int i = layer->first_piece; i < layer->first_piece + layer->piece_count; i++) {
        uint64_t rest = drawing->near[i / WORD_BITS] >> i % WORD_BITS;
        if (rest == 0) {
            i |= WORD_BITS - 1;
        } else if (rest & 1 && !draw_piece(drawing, layer, drawing->list->pieces[i])) {
            return false;
        }
    }
    return true;
}

void art_view_draw(const ArtList *list, const ArtIndex *index, const ArtView *view) {
    ArtPass drawing = {list, view, .cells_left = view->most_cells};
    if (list->piece_count > 0) {
        mark_near_pieces(&drawing, index);
    }
    for (int i = 0; i < list->layer_count; i++) {
        const ArtLayer *layer = &list->layers[i];
        if (view->depths & (layer->is_over ? ART_OVER : ART_UNDER) &&
            (!view->is_shown || view->is_shown[i]) &&
            !(draw_cells(&drawing, layer, index->reaches[i]) && draw_pieces(&drawing, layer))) {
            return;
        }
    }
}
