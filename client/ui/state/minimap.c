#include "client/ui/state/minimap.h"

#include "client/ui/media/palette.h"
#include "common/base/alloc.h"

enum {
    MOST_TEXELS = 512 // a side
};

MinimapFrame minimap_frame(const Tilemap *map, Vec2 window_size, float line) {
    Vec2 extent = tilemap_extent(map);
    float scale = MINIMAP_WIDTH * line / float_max(extent.x, extent.y);
    Vec2 size = vec2_scale(extent, scale);
    return (MinimapFrame){
        {window_size.x - (MINIMAP_WIDTH / 2 + 1) * line - size.x / 2, line}, size, scale};
}

// Solid rock is dark, or it would be the brightest thing on the screen. `reach` is in tiles.
static SDL_Color colour_at(const Tilemap *map, int x, int y, int reach) {
    const SDL_Color colours[] = {COLOUR_FLOOR, COLOUR_WALL_LIT, COLOUR_LOW, COLOUR_STAIRS};
    for (int i = 0; i < 9; i++) {
        if (tilemap_get(map, x + (i % 3 - 1) * reach, y + (i / 3 - 1) * reach) != TILE_WALL) {
            return colours[tilemap_get(map, x, y)];
        }
    }
    return COLOUR_PANEL;
}

static SDL_Texture *draw_tiles(SDL_Renderer *renderer, const Tilemap *map) {
    int zoom =
        int_max(1, MOST_TEXELS / 2 / int_max(map->width, map->height)); // so that it is not blurred
    int width = int_min(map->width * zoom, MOST_TEXELS);
    int height = int_min(map->height * zoom, MOST_TEXELS);
    SDL_Color *texels = ALLOC(SDL_Color, width * height);
    int reach = 1 + int_max(map->width, map->height) / (MOST_TEXELS / 2);
    for (int i = 0; i < width * height; i++) {
        texels[i] =
            colour_at(map, i % width * map->width / width, i / width * map->height / height, reach);
    }
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, texels, width * (int)sizeof *texels);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    free(texels);
    return texture;
}

SDL_Texture *minimap_tiles(Minimap *minimap, SDL_Renderer *renderer, const Tilemap *map) {
    minimap->tiles = minimap->tiles ? minimap->tiles : draw_tiles(renderer, map);
    return minimap->tiles;
}

void minimap_clear(Minimap *minimap) {
    SDL_DestroyTexture(minimap->tiles);
    minimap->tiles = NULL;
}
