// Which pictures of a list show in a box, in the order that they are drawn. The work depends on the
// size of the box, and not on that of the map.
#pragma once

#include "protocol/types/art_list.h"

// Where to look for what. Zeroed is that of an empty list; release with art_index_free.
typedef struct ArtIndex {
    Box *reaches; // by layer: how far its tiles go from their cells' bottom left corners
    // Each piece is chained from the square that holds its centre, unless it is larger than one.
    Vec2 corner;
    float square;
    int columns, rows;
    int *firsts, *nexts; // by square and by piece: one more than a piece's number, or zero
    int first_large;
} ArtIndex;

ArtIndex art_index_make(const ArtList *list);
void art_index_free(ArtIndex *index);

// A tile's top left corner goes to `corner`, its top edge along `across` and its left along `down`.
typedef struct ArtQuad {
    const ArtTile *tile;
    Vec2 corner, across, down;
    uint32_t tint;
    uint32_t object; // as a piece's
} ArtQuad;

typedef enum ArtDepth {
    ART_UNDER = 1,
    ART_OVER = 2,
} ArtDepth;

typedef struct ArtView {
    Box box;
    unsigned depths;
    int64_t time_ms;
    int64_t most_cells; // to look at, since a hostile list could put millions in any box
    bool (*draw)(void *context, const ArtQuad *quad); // false to stop
    void *context;
    const bool *is_shown; // by layer; NULL for all
} ArtView;

void art_view_draw(const ArtList *list, const ArtIndex *index, const ArtView *view);

ArtQuad art_piece_quad(const ArtList *list, const ArtLayer *layer, ArtPiece piece, int64_t time_ms);

Box art_quad_bounds(const ArtQuad *quad);
