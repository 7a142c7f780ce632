#include "client/ui/look/materials.h"

#include "client/ui/media/palette.h"

#define SEAM 0.03f
#define COPING 0.2f // the pale edge of a wall, which is all that there is of a thin one

// From 0 to 1.
static float chance(int x, int y) {
    uint32_t mixed = (uint32_t)x * 0x9e3779b1u ^ (uint32_t)y * 0x85ebca77u;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6du;
    return (float)(mixed >> 16) / 65535;
}

static float fraction(float value) {
    return value - (float)floor_to_int(value);
}

static float cell_chance(Vec2 at, float across, float down) {
    return chance(floor_to_int(at.x * across), floor_to_int(at.y * down));
}

float material_noise(Vec2 at) {
    int x = floor_to_int(at.x);
    int y = floor_to_int(at.y);
    float right = at.x - (float)x;
    float down = at.y - (float)y;
    right *= right * (3 - 2 * right);
    down *= down * (3 - 2 * down);
    return (chance(x, y) * (1 - right) + chance(x + 1, y) * right) * (1 - down) +
           (chance(x, y + 1) * (1 - right) + chance(x + 1, y + 1) * right) * down;
}

static SDL_Color blend(SDL_Color from, SDL_Color to, float share) {
    share = float_clamp(share, 0, 1);
    return (SDL_Color){(Uint8)((float)from.r + (float)(to.r - from.r) * share),
                       (Uint8)((float)from.g + (float)(to.g - from.g) * share),
                       (Uint8)((float)from.b + (float)(to.b - from.b) * share), 255};
}

// The lightness of slabs of that size, each row set along from the last by `stagger` of one.
static float slabs(Vec2 at, Vec2 size, float stagger, float variety) {
    Vec2 place = {at.x / size.x + stagger * (float)floor_to_int(at.y / size.y), at.y / size.y};
    bool is_seam = fraction(place.x) * size.x < SEAM || fraction(place.y) * size.y < SEAM;
    return (is_seam ? 0.8f : 1) * (1 - variety * cell_chance(place, 1, 1));
}

static float wear(Vec2 at) {
    return 1 - 0.12f * material_noise(vec2_scale(at, 0.8f)) - 0.05f * cell_chance(at, 24, 24);
}

static SDL_Color grass(Vec2 at) {
    float lushness = 0.65f * material_noise(vec2_scale(at, 0.35f)) +
                     0.35f * material_noise(vec2_scale(at, 2.1f));
    float blade = cell_chance(at, 26, 11);
    return darkened(blend(RGB(0x45603d), RGB(0x6b7c47), lushness),
                    blade > 0.93f ? 1 : 0.82f + 0.1f * blade);
}

static SDL_Color asphalt(Vec2 at) {
    float cracking =
        material_noise(vec2_scale(at, 0.6f)) + 0.15f * material_noise(vec2_scale(at, 5));
    bool is_crack = fabsf(cracking - 0.6f) < 0.006f && material_noise(vec2_scale(at, 0.3f)) > 0.6f;
    return darkened(RGB(0x5c6066), is_crack ? 0.62f : wear(at) - 0.06f * cell_chance(at, 40, 40));
}

static SDL_Color water(Vec2 at, float depth) {
    float swell = material_noise(vec2(1.1f * at.x, 3.2f * at.y));
    SDL_Color colour = blend(RGB(0x4b8794), RGB(0x27566f), depth * 2.2f - 0.25f * swell);
    bool is_foam = depth < 0.04f + 0.07f * swell;
    return blend(colour, RGB(0xb5d9de),
                 is_foam                         ? 0.55f
                 : fabsf(swell - 0.72f) < 0.025f ? 0.22f
                                                 : 0);
}

static SDL_Color crate(Vec2 at) {
    float x = fabsf(fraction(at.x) - 0.5f);
    float y = fabsf(fraction(at.y) - 0.5f);
    float out = float_max(x, y);
    float brace = fabsf(fraction(at.x) - fraction(at.y));
    float light = out > 0.475f                   ? 0.4f
                  : out > 0.36f                  ? 1
                  : brace < 0.09f                ? 0.95f
                  : out > 0.33f || brace < 0.13f ? 0.55f
                                                 : 0.8f * slabs(at, vec2(1, 1.0f / 6), 0, 0.12f);
    return darkened(RGB(0xb98a52), light * wear(at));
}

static SDL_Color crops(Vec2 at) {
    float ridge = 1 - 2 * fabsf(fraction(1.5f * at.y) - 0.5f);
    float growth = ridge + 0.5f * material_noise(vec2_scale(at, 6));
    return darkened(growth > 0.72f ? blend(RGB(0x9a8c3e), RGB(0xc9b25a), cell_chance(at, 22, 14))
                                   : RGB(0x5d4830),
                    wear(at));
}

static SDL_Color marble(Vec2 at) {
    bool is_dark = (floor_to_int(0.75f * (at.x + at.y)) + floor_to_int(0.75f * (at.x - at.y))) & 1;
    float vein = fabsf(material_noise(vec2_scale(at, 1.3f)) +
                       0.2f * material_noise(vec2_scale(at, 6)) - 0.6f);
    return darkened(is_dark ? RGB(0x7f948b) : RGB(0xb9b4a4),
                    vein < 0.015f ? 0.85f : wear(at) + 0.04f);
}

// Steel, with a tread.
static SDL_Color plate(Vec2 at, SDL_Color paint) {
    bool is_raised = fabsf(fraction(5 * at.x) - 0.5f) + fabsf(fraction(5 * at.y) - 0.5f) < 0.22f;
    return darkened(paint, slabs(at, vec2(2, 1), 0, 0.1f) * wear(at) * (is_raised ? 1 : 0.88f));
}

static SDL_Color wall(Vec2 at, float depth) {
    if (depth < COPING) {
        return darkened(RGB(0xc3c7cc), wear(at));
    }
    return depth < COPING + 0.05f                ? RGB(0x12161c)
           : fraction(3 * (at.x + at.y)) < 0.16f ? RGB(0x2d343f)
                                                 : RGB(0x232932);
}

SDL_Color material_colour(Material material, Vec2 at, float depth) {
    bool is_odd = (floor_to_int(2 * at.x) + floor_to_int(2 * at.y)) & 1;
    switch (material) {
    case MATERIAL_CONCRETE:
        return darkened(RGB(0x737679), slabs(at, vec2(2, 2), 0, 0.07f) * wear(at));
    case MATERIAL_GRASS:
        return grass(at);
    case MATERIAL_TRACK:
        return darkened(RGB(0x8b7e68), wear(at) - 0.16f * (float)(cell_chance(at, 13, 13) > 0.96f));
    case MATERIAL_ASPHALT:
        return asphalt(at);
    case MATERIAL_BOARDS:
        return darkened(RGB(0x8c6a49), slabs(at, vec2(1.75f, 0.25f), 0.37f, 0.17f) *
                                           (1 - 0.12f * material_noise(vec2(2 * at.x, 22 * at.y))));
    case MATERIAL_FLAGSTONES:
        return darkened(RGB(0x7d7c78), slabs(at, vec2(1, 0.5f), 0.5f, 0.12f) * wear(at));
    case MATERIAL_CHEQUER:
        return darkened(is_odd ? RGB(0x948e80) : RGB(0x6f7068),
                        slabs(at, vec2(0.5f, 0.5f), 0, 0.05f) * wear(at));
    case MATERIAL_MOSAIC:
        return darkened(RGB(0x6e8c8e), slabs(at, vec2(0.25f, 0.25f), 0, 0.12f) * wear(at));
    case MATERIAL_CARPET:
        return darkened(RGB(0x686479), wear(at));
    case MATERIAL_CROPS:
        return crops(at);
    case MATERIAL_STRAW:
        return darkened(blend(RGB(0x7a6238), RGB(0xb59c52),
                              material_noise(vec2(3 * at.x + 9 * at.y, 14 * at.x))),
                        wear(at));
    case MATERIAL_GRAVEL:
        return darkened(RGB(0x7c7a66),
                        wear(at) - 0.2f * cell_chance(at, 11, 11) * material_noise(at));
    case MATERIAL_MARBLE:
        return marble(at);
    case MATERIAL_PLATE:
    case MATERIAL_DECK:
        return plate(at, material == MATERIAL_DECK ? RGB(0x96574a) : RGB(0x6f7f7c));
    case MATERIAL_RUG:
        return darkened(fabsf(fraction(2 * at.x) - 0.5f) + fabsf(fraction(2 * at.y) - 0.5f) < 0.3f
                            ? RGB(0x5b7268)
                            : RGB(0x445a58),
                        wear(at));
    case MATERIAL_RUG_BORDER:
        return darkened(RGB(0xa39673), wear(at));
    case MATERIAL_STAIRS:
        return darkened(RGB(0x92928d), (0.6f + 0.4f * fraction(3 * at.y)) * wear(at));
    case MATERIAL_WATER:
        return water(at, depth);
    case MATERIAL_CRATE:
        return crate(at);
    case MATERIAL_TIMBER:
        return darkened(RGB(0xbb935f), 1 - 0.22f * material_noise(vec2_scale(at, 7)));
    case MATERIAL_SILL:
        return RGB(0x8993a0);
    case MATERIAL_GLASS:
        return fraction(1.5f * (at.x + at.y)) < 0.22f ? RGB(0xe2f6fc) : RGB(0x93d2e6);
    default:
        return wall(at, depth);
    }
}
