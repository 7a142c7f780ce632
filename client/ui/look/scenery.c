#include "client/ui/look/scenery.h"

#include "client/ui/look/strokes.h"
#include "common/base/text.h"

enum {
    MOST_STROKES = 24,
    PAINT = 0xff00ff, // stands for a colour that its place chooses
};

// Each lies along x, in shares of its box.
// clang-format off
#define WASH(x0, y0, x1, y1, radius, rgb, opacity) {STROKE_SLAB, {x0, y0}, {x1, y1}, radius, rgb, opacity, false}
#define RIB(x) WASH(x, 0.1f, (x) + 0.035f, 0.9f, 0, 0, 0.22f)
#define STRIPE(x, length) WASH(x, 0.05f, (x) + (length), 0.95f, 0, PAPER, 0.7f)
#define DASH(x) WASH(x, 0.47f, (x) + 0.045f, 0.53f, 0, PAPER, 0.6f)
#define BAG(x, y, rgb) SLAB(x, y, (x) + 0.25f, (y) + 0.55f, 0.22f, rgb)
enum { GLASS = 0x2b3d4c, HAY = 0xc9ae52, YELLOW = 0xd9a62e, STONE = 0xbdb8a8, KHAKI = 0xa08d63 };

static const Stroke CAR[] = {
    SLAB(0.14f, 0, 0.3f, 1, 0.08f, SOOT), SLAB(0.7f, 0, 0.86f, 1, 0.08f, SOOT), SLAB(0, 0.05f, 1, 0.95f, 0.5f, PAINT),
    PANE(0.16f, 0.14f, 0.72f, 0.86f, 0.3f, GLASS), PANE(0.26f, 0.19f, 0.58f, 0.81f, 0.15f, PAINT),
    WASH(0.26f, 0.19f, 0.58f, 0.81f, 0.15f, WHITE, 0.15f), SPOT(0.96f, 0.26f, 0.1f, PAPER), SPOT(0.96f, 0.74f, 0.1f, PAPER)};
static const Stroke VAN[] = {
    SLAB(0, 0, 1, 1, 0.25f, 0x3c5446), PANE(0.72f, 0.12f, 0.82f, 0.88f, 0.08f, GLASS), SLAB(0.03f, 0.08f, 0.69f, 0.92f, 0.1f, 0x4f6b5a),
    SPOT(0.36f, 0.5f, 0.55f, YELLOW), SPOT(0.36f, 0.5f, 0.4f, 0x4f6b5a), LINE(0.36f, 0.38f, 0.36f, 0.62f, 0.08f, YELLOW),
    BALL(0.66f, 0.5f, 0.12f, 0xffa94d)};
static const Stroke TRUCK[] = {
    SLAB(0.7f, 0.05f, 1, 0.95f, 0.25f, 0x5a6638), PANE(0.84f, 0.14f, 0.9f, 0.86f, 0.05f, GLASS), SLAB(0, 0, 0.69f, 1, 0.12f, 0x77794e),
    RIB(0.1f), RIB(0.25f), RIB(0.4f), RIB(0.55f), WASH(0.01f, 0.35f, 0.68f, 0.65f, 0, WHITE, 0.1f)};
static const Stroke TRACTOR[] = {
    SLAB(0, 0, 0.45f, 0.24f, 0.12f, SOOT), SLAB(0, 0.76f, 0.45f, 1, 0.12f, SOOT), SLAB(0.7f, 0.1f, 0.95f, 0.9f, 0.1f, SOOT),
    SLAB(0.05f, 0.22f, 0.5f, 0.78f, 0.1f, 0xb0382e), SLAB(0.45f, 0.3f, 1, 0.7f, 0.15f, 0xc9473a),
    SLAB(0.12f, 0.36f, 0.28f, 0.64f, 0.12f, YELLOW), BALL(0.4f, 0.5f, 0.17f, GUNMETAL), BALL(0.72f, 0.4f, 0.08f, STEEL)};
static const Stroke CONTAINER[] = {
    SLAB(0, 0, 1, 1, 0.02f, PAINT), RIB(0.06f), RIB(0.145f), RIB(0.23f), RIB(0.315f), RIB(0.4f), RIB(0.485f), RIB(0.57f),
    RIB(0.655f), RIB(0.74f), RIB(0.825f), RIB(0.91f)};
static const Stroke BOAT[] = {
    SLAB(0, 0, 1, 1, 1.4f, PALE), PANE(0.04f, 0.1f, 0.96f, 0.9f, 1.1f, WOOD), SLAB(0.3f, 0.24f, 0.6f, 0.76f, 0.2f, PAINT),
    PANE(0.54f, 0.3f, 0.58f, 0.7f, 0.05f, GLASS), BALL(0.16f, 0.5f, 0.3f, RED), SPOT(0.16f, 0.5f, 0.15f, WOOD)};
static const Stroke HATCH[] = {
    SLAB(0, 0, 1, 1, 0.05f, 0x4d6a5e), RIB(0.15f), RIB(0.37f), RIB(0.59f), RIB(0.81f)};
static const Stroke RAILS[] = {
    WASH(0, 0.1f, 1, 0.16f, 0, YELLOW, 0.8f), LIMB(0, 0.35f, 1, 0.35f, 0.04f, STEEL), LIMB(0, 0.8f, 1, 0.8f, 0.04f, STEEL)};
static const Stroke HAYSTACK[] = {
    SLAB(0, 0, 1, 1, 0.35f, HAY), SPOT(0.5f, 0.5f, 0.75f, 0xb0953f), SPOT(0.5f, 0.5f, 0.66f, HAY),
    SPOT(0.5f, 0.5f, 0.42f, 0xb0953f), SPOT(0.5f, 0.5f, 0.33f, 0xd9c06a)};
static const Stroke SILO[] = {
    BALL(0.5f, 0.5f, 2.5f, STEEL), SPOT(0.5f, 0.5f, 2.25f, 0x8792a0), HAZE(0.36f, 0.36f, 1.5f, WHITE, 0.5f),
    LINE(0.06f, 0.5f, 0.94f, 0.5f, 0.02f, DUSK), LINE(0.5f, 0.06f, 0.5f, 0.94f, 0.02f, DUSK),
    LINE(0.19f, 0.19f, 0.81f, 0.81f, 0.02f, DUSK), LINE(0.19f, 0.81f, 0.81f, 0.19f, 0.02f, DUSK), BALL(0.5f, 0.5f, 0.45f, 0xb0382e)};
static const Stroke FOUNTAIN[] = {
    BALL(0.5f, 0.5f, 3, STONE), BALL(0.5f, 0.5f, 2.6f, 0x3f7f93), HAZE(0.5f, 0.5f, 2, 0xb5d9de, 0.8f), BALL(0.5f, 0.5f, 0.9f, STONE),
    SPOT(0.5f, 0.5f, 0.65f, 0x6fb0c0), BALL(0.5f, 0.5f, 0.25f, BRASS)};
static const Stroke PILLAR[] = {BALL(0.5f, 0.5f, 0.55f, STONE), SPOT(0.5f, 0.5f, 0.4f, 0x9d9888), SPOT(0.48f, 0.48f, 0.33f, PAPER)};
static const Stroke TILLS[] = {
    SLAB(0, 0, 1, 1, 0.08f, DARK_WOOD), PANE(0.01f, 0.12f, 0.99f, 0.88f, 0.04f, 0x3f6a58), LINE(0.02f, 0.5f, 0.98f, 0.5f, 0.03f, BRASS),
    SLAB(0.1f, 0.2f, 0.16f, 0.8f, 0.04f, GUNMETAL), SLAB(0.35f, 0.2f, 0.41f, 0.8f, 0.04f, GUNMETAL),
    SLAB(0.6f, 0.2f, 0.66f, 0.8f, 0.04f, GUNMETAL), SLAB(0.85f, 0.2f, 0.91f, 0.8f, 0.04f, GUNMETAL)};
static const Stroke CREST[] = {
    SPOT(0.5f, 0.5f, 1.9f, 0xb9983f), SPOT(0.5f, 0.5f, 1.7f, 0x3f5a50), LINE(0.5f, 0.2f, 0.5f, 0.8f, 0.07f, 0xb9983f),
    LINE(0.64f, 0.32f, 0.4f, 0.31f, 0.13f, 0xb9983f), LINE(0.4f, 0.31f, 0.37f, 0.45f, 0.13f, 0xb9983f),
    LINE(0.37f, 0.45f, 0.63f, 0.55f, 0.13f, 0xb9983f), LINE(0.63f, 0.55f, 0.6f, 0.69f, 0.13f, 0xb9983f),
    LINE(0.6f, 0.69f, 0.36f, 0.68f, 0.13f, 0xb9983f)};
static const Stroke SANDBAGS[] = {
    BAG(0, 0, KHAKI), BAG(0.25f, 0, KHAKI), BAG(0.5f, 0, KHAKI), BAG(0.75f, 0, KHAKI), BAG(0, 0.45f, KHAKI), BAG(0.25f, 0.45f, KHAKI),
    BAG(0.5f, 0.45f, KHAKI), BAG(0.75f, 0.45f, KHAKI), BAG(0.12f, 0.2f, 0xc2b083), BAG(0.37f, 0.2f, 0xc2b083), BAG(0.62f, 0.2f, 0xc2b083)};
static const Stroke DISH[] = {
    BALL(0.5f, 0.5f, 2, PALE), SPOT(0.52f, 0.52f, 1.75f, GREY), HAZE(0.6f, 0.6f, 1.3f, WHITE, 0.7f), LIMB(0.12f, 0.3f, 0.42f, 0.42f, 0.04f, GUNMETAL),
    LIMB(0.85f, 0.25f, 0.42f, 0.42f, 0.04f, GUNMETAL), LIMB(0.45f, 0.92f, 0.42f, 0.42f, 0.04f, GUNMETAL), BALL(0.42f, 0.42f, 0.22f, RED)};
static const Stroke HELIPAD[] = {
    PANE(0, 0, 1, 1, 0.6f, 0x55595d), SPOT(0.5f, 0.5f, 3.5f, 0xb59a3e), SPOT(0.5f, 0.5f, 3.2f, 0x55595d), PANE(0.3f, 0.26f, 0.38f, 0.74f, 0, PALE),
    PANE(0.62f, 0.26f, 0.7f, 0.74f, 0, PALE), PANE(0.3f, 0.46f, 0.7f, 0.54f, 0, PALE)};
static const Stroke PLAYGROUND[] = {
    PANE(0, 0, 1, 1, 0.8f, 0x8f5a4a), SLAB(0.08f, 0.08f, 0.45f, 0.45f, 0.1f, WOOD), PANE(0.11f, 0.11f, 0.42f, 0.42f, 0.05f, 0xcdb984),
    BALL(0.73f, 0.28f, 0.9f, 0x4a78a8), LINE(0.6f, 0.28f, 0.86f, 0.28f, 0.04f, YELLOW), LINE(0.73f, 0.15f, 0.73f, 0.41f, 0.04f, YELLOW),
    LIMB(0.15f, 0.68f, 0.5f, 0.82f, 0.12f, YELLOW), PANE(0.64f, 0.58f, 0.74f, 0.68f, 0, PAPER), PANE(0.75f, 0.69f, 0.85f, 0.79f, 0, PAPER),
    PANE(0.64f, 0.8f, 0.74f, 0.9f, 0, PAPER)};
static const Stroke RALLY[] = {
    WASH(0, 0, 1, 1, 1.5f, 0x5eead4, 0.25f), WASH(0.06f, 0.06f, 0.94f, 0.94f, 1.3f, 0, 0.2f), LINE(0.4f, 0.28f, 0.4f, 0.72f, 0.05f, 0x5eead4),
    PANE(0.4f, 0.28f, 0.68f, 0.48f, 0.03f, 0x5eead4)};
static const Stroke CROSSING[] = {
    STRIPE(0.03f, 0.08f), STRIPE(0.2f, 0.08f), STRIPE(0.37f, 0.08f), STRIPE(0.54f, 0.08f), STRIPE(0.71f, 0.08f), STRIPE(0.88f, 0.08f)};
static const Stroke MARKINGS[] = {
    DASH(0.02f), DASH(0.12f), DASH(0.22f), DASH(0.32f), DASH(0.42f), DASH(0.52f), DASH(0.62f), DASH(0.72f), DASH(0.82f), DASH(0.92f)};

#define ROW(style, strokes, stands) {style, {strokes, COUNT_OF(strokes), 1, 1}, stands}

typedef struct Sight {
    const char *style;
    Drawing drawing;
    float shadow; // the radius of its corners; zero if it lies flat
} Sight;

static const Sight SIGHTS[] = {
    ROW("car", CAR, 0.5f), ROW("van", VAN, 0.25f), ROW("truck", TRUCK, 0.2f), ROW("tractor", TRACTOR, 0.6f),
    ROW("container", CONTAINER, 0.05f), ROW("boat", BOAT, 1.4f), ROW("hatch", HATCH, 0.05f), ROW("rails", RAILS, 0),
    ROW("hay", HAYSTACK, 0.35f), ROW("silo", SILO, 2.5f), ROW("fountain", FOUNTAIN, 3), ROW("pillar", PILLAR, 0.5f),
    ROW("tills", TILLS, 0.1f), ROW("crest", CREST, 0), ROW("sandbags", SANDBAGS, 0.25f), ROW("dish", DISH, 2),
    ROW("helipad", HELIPAD, 0), ROW("playground", PLAYGROUND, 0), ROW("crossing", CROSSING, 0), ROW("markings", MARKINGS, 0),
    ROW("rally", RALLY, 0)};
// clang-format on

static const Sight *sight_of(const LevelObject *object) {
    const char *style = object->family == FAMILY_SCENERY && object->outline.corners > 0
                            ? level_object_text(object, STYLE_PROPERTY)
                            : NULL;
    for (int i = 0; style && i < COUNT_OF(SIGHTS); i++) {
        if (text_equal_folded(style, SIGHTS[i].style)) {
            return &SIGHTS[i];
        }
    }
    return NULL;
}

bool scenery_bounds(const LevelObject *object, Box *box) {
    if (sight_of(object)) {
        outline_bounds(&object->outline, &box->low, &box->high);
    }
    return sight_of(object);
}

static void paint_sight(const Plate *plate, const Sight *sight, Box box) {
    static const uint32_t PAINTS[] = {0xa8483c, 0x3f6a9a, 0xc08a34, 0x4c8060,
                                      0xb4b4ac, 0x7a4f78, 0x3f8790};
    int luck = abs(round_to_int(5 * box.low.x + 3 * box.low.y));
    Stroke strokes[MOST_STROKES];
    for (int i = 0; i < sight->drawing.count; i++) {
        strokes[i] = sight->drawing.strokes[i];
        strokes[i].rgb = strokes[i].rgb == PAINT ? PAINTS[luck % COUNT_OF(PAINTS)] : strokes[i].rgb;
    }
    bool is_wide = box.high.x - box.low.x >= box.high.y - box.low.y;
    Vec2 back = is_wide ? vec2(0, -1) : vec2(-1, 0);
    if (sight->shadow > 0) {
        Stroke shadow = WASH(0, 0, 1, 1, sight->shadow, 0, 0.3f);
        Vec2 offset = {0.2f, 0.2f};
        paint_in_box(plate, &(Drawing){&shadow, .count = 1},
                     (Box){vec2_add(box.low, offset), vec2_add(box.high, offset)}, back);
    }
    paint_in_box(plate, &(Drawing){strokes, .count = sight->drawing.count}, box, back);
}

void scenery_paint(const Plate *plate, const Level *level) {
    float side = (float)plate->side / plate->pixels_per_unit;
    Vec2 middle = vec2_along(plate->corner, vec2(1, 1), side / 2);
    for (int i = 0; i < level->object_count; i++) {
        Box box;
        if (scenery_bounds(&level->objects[i], &box) && box_within(box, middle, side + 1)) {
            paint_sight(plate, sight_of(&level->objects[i]), box);
        }
    }
}
