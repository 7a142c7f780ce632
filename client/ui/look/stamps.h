// The default look of everything that stands on the ground, as strokes. All are painted into one
// texture at about the size that they are shown, so a crowd is one batch of squares. What is drawn
// in white and greys takes a colour when it is used.
#pragma once

#include "client/ui/look/paint.h"
#include "client/ui/media/canvas.h"

typedef enum Stamp {
    STAMP_GLOW,
    STAMP_POOL, // of light
    STAMP_PUFF,
    STAMP_FLAME,
    STAMP_SPLASH,
    STAMP_CHIP,
    STAMP_CASING,
    STAMP_BOOT,
    STAMP_TROOPER,
    STAMP_RAIDER,
    STAMP_HELMET,
    STAMP_HOOD,
    STAMP_FALLEN,
    STAMP_CIVILIAN,
    STAMP_HAIR,
    STAMP_RIFLE,
    STAMP_SHOTGUN,
    STAMP_LONG_GUN,
    STAMP_MACHINE_GUN,
    STAMP_SIDEARM,
    STAMP_BLADE,
    STAMP_PLATES,
    STAMP_MEDIC_PACK,
    STAMP_CHEVRON,
    STAMP_BOMB,
    STAMP_CANISTER,
    STAMP_TARGET,
    STAMP_CHEST,
    STAMP_EMPTY_CHEST,
    STAMP_SIGN,
    STAMP_RADIO,
    STAMP_BARREL,
    STAMP_TABLE,
    STAMP_PLANT,
    STAMP_TREE,
    STAMP_PADLOCK,
    STAMP_COWERING,
    STAMP_BLOCK,
    STAMP_SANDBAGS,
    STAMP_CAMERA,
    STAMP_TURRET,
    STAMP_CANNON,
    STAMP_MINE,
    STAMP_FLAG,
    STAMP_CONSOLE,
    STAMP_TIME_BOMB,
    STAMP_SAFE,
    STAMP_CRACKS,
    STAMP_LATH,
    STAMP_LAMP,
    STAMP_CHARGE,
    STAMP_MEDKIT,
    STAMP_KEY,
    STAMP_COIN,
    STAMP_PARCEL,
    STAMP_BUST, // these six make a portrait
    STAMP_FACE,
    STAMP_FEATURES,
    STAMP_LOCKS,
    STAMP_BEARD,
    STAMP_HEADGEAR,
    STAMP_STAIRS_UP,
    STAMP_STAIRS_DOWN,
    STAMP_DISC, // these five are players' emblems
    STAMP_SQUARE,
    STAMP_WEDGE,
    STAMP_BARS,
    STAMP_PLUS,
    STAMP_BREACH,
    STAMP_CLOCK,
    STAMP_GO,
    STAMP_STAR,
    STAMP_TICK,
    STAMP_CROSS,
    STAMP_PENNANT,
    STAMP_SKULL,
    STAMP_EYE,
    STAMP_SIGHTS,
    STAMP_FOOTPRINTS,
    STAMP_SPEECH,
    STAMP_BANG,
    STAMP_COUNT,
} Stamp;

const Drawing *drawing_of(Stamp stamp);

// Zeroed is empty. Free it before the renderer.
typedef struct Stamps {
    SDL_Texture *texture;
    float pixels_per_unit;
    Box parts[STAMP_COUNT];
} Stamps;

// Paints them again if the scale has changed by much. Call it before a frame is begun.
void stamps_fit(Stamps *stamps, SDL_Renderer *renderer, float pixels_per_unit);
void stamps_free(Stamps *stamps);

// `place` is in pixels. White leaves its colours as they were drawn.
static inline void stamps_draw(const Stamps *stamps, Canvas *canvas, Stamp stamp, Circle place,
                               Vec2 facing, SDL_Color tint) {
    place.radius *= drawing_of(stamp)->reach;
    canvas_picture(canvas, stamps->texture, stamps->parts[stamp], place, facing, tint);
}
