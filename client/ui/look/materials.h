// What the ground can be made of, and the pattern of each.
#pragma once

#include "common/base/vec2.h"

#include <SDL.h>

typedef enum Material {
    MATERIAL_CONCRETE,
    MATERIAL_GRASS,
    MATERIAL_TRACK,
    MATERIAL_ASPHALT,
    MATERIAL_BOARDS,
    MATERIAL_FLAGSTONES,
    MATERIAL_CHEQUER,
    MATERIAL_MOSAIC,
    MATERIAL_CARPET,
    MATERIAL_CROPS,
    MATERIAL_STRAW,
    MATERIAL_GRAVEL,
    MATERIAL_MARBLE,
    MATERIAL_PLATE,
    MATERIAL_DECK,
    MATERIAL_RUG,
    MATERIAL_RUG_BORDER,
    MATERIAL_STAIRS,
    MATERIAL_WATER,
    MATERIAL_CRATE, // from here on they stand above the floor
    MATERIAL_TIMBER,
    MATERIAL_SILL,
    MATERIAL_GLASS,
    MATERIAL_WALL,
} Material;

// `depth` is how far the point is from the edge of the water or the wall. All is in units.
SDL_Color material_colour(Material material, Vec2 at, float depth);

// Smooth, from 0 to 1, with a feature to about each unit.
float material_noise(Vec2 at);
