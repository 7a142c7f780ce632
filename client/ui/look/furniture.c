#include "client/ui/look/furniture.h"

#include "client/ui/look/strokes.h"
#include "common/base/text.h"

#include <string.h>

// Duller than what is drawn over it, so that soldiers and chests stand out.
// clang-format off
enum {
    OAK = 0x7d5a38, PALE_OAK = 0x96724a, WALNUT = 0x4f3826, LINEN = 0xc4bfb0, BLANKET = 0x7c4a48,
    FOLD = 0x94605a, CLOTH = 0x4e6658, CUSHION = 0x62806c, ENAMEL = 0xbcc3c5, SHADED = 0x8e9b9f,
    WORKTOP = 0xa39c8a, IRON = 0x2e333a, TIN = 0x6f7a82, WATER = 0x6f9ba6, HESSIAN = 0xa08d63,
    CARD = 0x9c7b4e, OCHRE = 0xa88b48, SLATE = 0x4c5f78,
};

static const Stroke BED[] = {
    SLAB(0, 0, 1, 1, 0.04f, WALNUT), PANE(0.05f, 0.04f, 0.98f, 0.96f, 0.06f, LINEN),
    SLAB(0.08f, 0.18f, 0.24f, 0.82f, 0.09f, 0xd8d4c8), PANE(0.32f, 0.02f, 0.985f, 0.98f, 0.05f, BLANKET),
    PANE(0.32f, 0.02f, 0.44f, 0.98f, 0.03f, FOLD), LINE(0.6f, 0.2f, 0.72f, 0.5f, 0.012f, FOLD),
    LINE(0.8f, 0.55f, 0.88f, 0.85f, 0.012f, FOLD)};
static const Stroke SOFA[] = {
    SLAB(0, 0, 1, 1, 0.08f, CLOTH), SLAB(0.11f, 0.32f, 0.49f, 0.97f, 0.06f, CUSHION),
    SLAB(0.51f, 0.32f, 0.89f, 0.97f, 0.06f, CUSHION), LIMB(0.18f, 0.5f, 0.23f, 0.38f, 0.09f, OCHRE)};
static const Stroke ARMCHAIR[] = {SLAB(0, 0, 1, 1, 0.1f, CLOTH), SLAB(0.22f, 0.3f, 0.78f, 0.97f, 0.06f, CUSHION)};
static const Stroke BOOKCASE[] = {
    SLAB(0, 0, 1, 1, 0.01f, WALNUT), PANE(0.05f, 0.15f, 0.14f, 0.85f, 0, BLANKET),
    PANE(0.15f, 0.15f, 0.21f, 0.7f, 0, LINEN), PANE(0.22f, 0.15f, 0.34f, 0.8f, 0, SLATE),
    PANE(0.35f, 0.15f, 0.42f, 0.88f, 0, OCHRE), PANE(0.55f, 0.15f, 0.66f, 0.75f, 0, CUSHION),
    PANE(0.67f, 0.15f, 0.74f, 0.85f, 0, FOLD), PANE(0.75f, 0.15f, 0.82f, 0.7f, 0, LINEN),
    PANE(0.83f, 0.15f, 0.95f, 0.82f, 0, SLATE)};
static const Stroke DRAWERS[] = {
    SLAB(0, 0, 1, 1, 0.02f, OAK), PANE(0.04f, 0.08f, 0.96f, 0.82f, 0.01f, PALE_OAK),
    HAZE(0.25f, 0.45f, 0.7f, 0xffdf9e, 0.3f), BALL(0.25f, 0.45f, 0.12f, 0xe9d9a8),
    PANE(0.55f, 0.25f, 0.8f, 0.65f, 0, SLATE)};
static const Stroke TELEVISION[] = {
    SLAB(0, 0, 1, 1, 0.02f, OAK), PANE(0.4f, 0.2f, 0.6f, 0.8f, 0.03f, IRON),
    SLAB(0.1f, 0.35f, 0.9f, 0.55f, 0.01f, IRON), PANE(0.12f, 0.52f, 0.88f, 0.6f, 0, WATER)};
static const Stroke DESK[] = {
    SLAB(0, 0, 1, 1, 0.02f, OAK), PANE(0.03f, 0.05f, 0.97f, 0.92f, 0.01f, PALE_OAK),
    SLAB(0.34f, 0.16f, 0.66f, 0.28f, 0.01f, IRON), PANE(0.36f, 0.5f, 0.62f, 0.74f, 0.01f, TIN),
    PANE(0.08f, 0.3f, 0.23f, 0.75f, 0, LINEN), BALL(0.82f, 0.55f, 0.05f, FOLD)};
static const Stroke CABINET[] = {
    SLAB(0, 0, 1, 1, 0.02f, TIN), PANE(0.06f, 0.06f, 0.94f, 0.82f, 0.01f, SHADED),
    PANE(0.2f, 0.2f, 0.6f, 0.65f, 0, LINEN), PANE(0.35f, 0.88f, 0.65f, 0.96f, 0, IRON)};
static const Stroke COUNTER[] = {
    SLAB(0, 0, 1, 1, 0.02f, WORKTOP), PANE(0, 0.9f, 1, 1, 0, OAK), SLAB(0.1f, 0.2f, 0.42f, 0.76f, 0.06f, ENAMEL),
    PANE(0.13f, 0.28f, 0.39f, 0.68f, 0.05f, TIN), LIMB(0.26f, 0.1f, 0.26f, 0.36f, 0.015f, BRIGHT_STEEL),
    PANE(0.56f, 0.28f, 0.76f, 0.7f, 0.02f, PALE_OAK), SPOT(0.88f, 0.4f, 0.1f, LINEN)};
static const Stroke STOVE[] = {
    SLAB(0, 0, 1, 1, 0.02f, ENAMEL), PANE(0.07f, 0.07f, 0.93f, 0.82f, 0.02f, IRON),
    SPOT(0.3f, 0.26f, 0.08f, TIN), SPOT(0.7f, 0.26f, 0.07f, TIN), SPOT(0.3f, 0.62f, 0.07f, TIN),
    BALL(0.7f, 0.6f, 0.1f, FOLD)};
static const Stroke FRIDGE[] = {
    SLAB(0, 0, 1, 1, 0.04f, ENAMEL), PANE(0, 0.78f, 1, 0.82f, 0, TIN), PANE(0.1f, 0.04f, 0.9f, 0.14f, 0, SHADED)};
static const Stroke TUB[] = {
    SLAB(0, 0, 1, 1, 0.06f, ENAMEL), PANE(0.05f, 0.13f, 0.95f, 0.87f, 0.22f, SHADED),
    PANE(0.08f, 0.22f, 0.92f, 0.82f, 0.18f, WATER), LIMB(0.03f, 0.5f, 0.11f, 0.5f, 0.02f, BRIGHT_STEEL)};
static const Stroke TOILET[] = {
    SLAB(0.08f, 0.2f, 0.92f, 1, 0.17f, ENAMEL), PANE(0.26f, 0.42f, 0.74f, 0.87f, 0.1f, WATER),
    SLAB(0, 0, 1, 0.28f, 0.04f, ENAMEL)};
static const Stroke BASIN[] = {
    SLAB(0, 0, 1, 1, 0.1f, ENAMEL), PANE(0.15f, 0.28f, 0.85f, 0.86f, 0.1f, SHADED),
    LIMB(0.5f, 0.1f, 0.5f, 0.4f, 0.015f, BRIGHT_STEEL)};
static const Stroke BENCH[] = {
    SLAB(0, 0, 1, 1, 0.02f, WALNUT), PANE(0.01f, 0.04f, 0.99f, 0.3f, 0, PALE_OAK),
    PANE(0.01f, 0.37f, 0.99f, 0.63f, 0, OAK), PANE(0.01f, 0.7f, 0.99f, 0.96f, 0, PALE_OAK)};
static const Stroke RADIATOR[] = {
    SLAB(0, 0.2f, 1, 1, 0.03f, ENAMEL), LINE(0.2f, 0.3f, 0.2f, 0.9f, 0.012f, TIN),
    LINE(0.4f, 0.3f, 0.4f, 0.9f, 0.012f, TIN), LINE(0.6f, 0.3f, 0.6f, 0.9f, 0.012f, TIN),
    LINE(0.8f, 0.3f, 0.8f, 0.9f, 0.012f, TIN)};
static const Stroke RACK[] = {
    SLAB(0, 0, 1, 1, 0.01f, TIN), PANE(0.02f, 0.08f, 0.98f, 0.92f, 0, IRON), SLAB(0.05f, 0.15f, 0.3f, 0.85f, 0, CARD),
    PANE(0.16f, 0.15f, 0.19f, 0.85f, 0, LINEN), SLAB(0.35f, 0.2f, 0.52f, 0.7f, 0, SLATE),
    BALL(0.62f, 0.35f, 0.07f, FOLD), BALL(0.64f, 0.7f, 0.07f, SHADED), SLAB(0.74f, 0.15f, 0.95f, 0.8f, 0, OCHRE)};
static const Stroke SACKS[] = {
    SLAB(0, 0.02f, 0.34f, 0.95f, 0.13f, HESSIAN), SLAB(0.66f, 0, 1, 0.9f, 0.13f, HESSIAN),
    SLAB(0.33f, 0.08f, 0.67f, 1, 0.13f, 0x8d7b55), SLAB(0.18f, 0.1f, 0.72f, 0.68f, 0.13f, 0xb3a175),
    LINE(0.27f, 0.22f, 0.27f, 0.56f, 0.012f, WALNUT)};
static const Stroke SKIP[] = {
    SLAB(0, 0, 1, 1, 0.03f, 0x3f5c4c), SLAB(0.04f, 0.12f, 0.48f, 0.92f, 0.03f, 0x54745f),
    SLAB(0.52f, 0.12f, 0.96f, 0.92f, 0.03f, 0x54745f), PANE(0.18f, 0.78f, 0.34f, 0.84f, 0, IRON),
    PANE(0.66f, 0.78f, 0.82f, 0.84f, 0, IRON)};
static const Stroke PLANTER[] = {
    SLAB(0, 0, 1, 1, 0.02f, WORKTOP), SLAB(0.07f, 0.1f, 0.93f, 0.9f, 0.2f, DARK_LEAF),
    SPOT(0.3f, 0.42f, 0.22f, LEAF), SPOT(0.52f, 0.58f, 0.24f, LEAF), SPOT(0.72f, 0.42f, 0.2f, LEAF),
    SPOT(0.28f, 0.36f, 0.1f, PALE_LEAF), SPOT(0.5f, 0.52f, 0.12f, PALE_LEAF), SPOT(0.7f, 0.36f, 0.05f, LINEN),
    SPOT(0.4f, 0.7f, 0.04f, LINEN)};
static const Stroke PAPERS[] = {
    {STROKE_SLAB, {0.05f, 0.25f}, {0.3f, 0.7f}, 0, LINEN, 0.7f, false},
    {STROKE_SLAB, {0.2f, 0.55f}, {0.55f, 0.88f}, 0, LINEN, 0.55f, false},
    {STROKE_LIMB, {0.75f, 0.3f}, {0.9f, 0.5f}, 0.035f, CUSHION, 0.9f, false}};
static const Stroke BALE[] = {
    SLAB(0, 0, 1, 1, 0.1f, 0xc2a84e), LINE(0.08f, 0.3f, 0.92f, 0.3f, 0.012f, OCHRE), LINE(0.08f, 0.65f, 0.92f, 0.65f, 0.012f, OCHRE),
    LINE(0.3f, 0.02f, 0.3f, 0.98f, 0.02f, WALNUT), LINE(0.7f, 0.02f, 0.7f, 0.98f, 0.02f, WALNUT)};
static const Stroke BULLION[] = {
    SLAB(0, 0, 1, 1, 0.01f, OAK), SLAB(0.1f, 0.1f, 0.48f, 0.32f, 0.02f, 0xd8b13c), SLAB(0.52f, 0.1f, 0.9f, 0.32f, 0.02f, BRASS),
    SLAB(0.1f, 0.39f, 0.48f, 0.61f, 0.02f, BRASS), SLAB(0.52f, 0.39f, 0.9f, 0.61f, 0.02f, 0xd8b13c),
    SLAB(0.1f, 0.68f, 0.48f, 0.9f, 0.02f, 0xd8b13c), SLAB(0.52f, 0.68f, 0.9f, 0.9f, 0.02f, BRASS)};
static const Stroke MACHINE[] = {
    SLAB(0, 0, 1, 1, 0.04f, 0x55624c), PANE(0.08f, 0.15f, 0.5f, 0.85f, 0.02f, IRON), LINE(0.14f, 0.35f, 0.44f, 0.35f, 0.02f, TIN),
    LINE(0.14f, 0.65f, 0.44f, 0.65f, 0.02f, TIN), BALL(0.74f, 0.4f, 0.1f, LINEN), SPOT(0.66f, 0.78f, 0.04f, FOLD), SPOT(0.84f, 0.78f, 0.04f, OCHRE)};
static const Stroke BUNK[] = {
    SLAB(0, 0, 1, 1, 0.02f, IRON), PANE(0.04f, 0.08f, 0.96f, 0.92f, 0.03f, OLIVE), SLAB(0.07f, 0.2f, 0.22f, 0.8f, 0.06f, LINEN),
    PANE(0.3f, 0.08f, 0.38f, 0.92f, 0, CUSHION)};
static const Stroke PIPES[] = {
    LIMB(0, 0.3f, 1, 0.3f, 0.05f, TIN), LIMB(0, 0.8f, 1, 0.8f, 0.035f, BLANKET), SLAB(0.2f, 0, 0.23f, 1, 0, IRON),
    SLAB(0.77f, 0, 0.8f, 1, 0, IRON), BALL(0.5f, 0.5f, 0.1f, FOLD)};

#define ROW(name, width, depth) [PIECE_##name] = {{name, COUNT_OF(name), 1, 1}, width, depth}

static const Furniture FURNITURE[PIECE_COUNT] = {
    ROW(BED, 1.9f, 0.95f), ROW(SOFA, 1.8f, 0.68f), ROW(ARMCHAIR, 0.75f, 0.66f), ROW(BOOKCASE, 1.3f, 0.3f),
    ROW(DRAWERS, 0.9f, 0.42f), ROW(TELEVISION, 1.2f, 0.36f), ROW(DESK, 1.3f, 0.58f), ROW(CABINET, 0.6f, 0.42f),
    ROW(COUNTER, 1.6f, 0.55f), ROW(STOVE, 0.6f, 0.55f), ROW(FRIDGE, 0.6f, 0.55f), ROW(TUB, 1.5f, 0.68f),
    ROW(TOILET, 0.4f, 0.6f), ROW(BASIN, 0.55f, 0.4f), ROW(BENCH, 1.3f, 0.34f), ROW(RADIATOR, 0.9f, 0.15f),
    ROW(RACK, 1.6f, 0.44f), ROW(SACKS, 1.2f, 0.55f), ROW(SKIP, 1.8f, 1), ROW(PLANTER, 1.8f, 1),
    ROW(PAPERS, 0.7f, 0.55f), ROW(BALE, 1.1f, 0.45f), ROW(BULLION, 1, 1), ROW(MACHINE, 1.1f, 0.45f),
    ROW(BUNK, 1.9f, 0.8f), ROW(PIPES, 2.4f, 0.26f),
};
// clang-format on

const Furniture *furniture_of(Piece piece) {
    return &FURNITURE[piece];
}

// The first that has a word in a room's name; the last suits any.
// clang-format off
static const RoomKind KINDS[] = {
    {"bath", MATERIAL_MOSAIC, false, {PIECE_FRIDGE, PIECE_TUB},
     {PIECE_TUB, PIECE_TOILET, PIECE_BASIN, PIECE_RADIATOR}},
    {"kitchen", MATERIAL_CHEQUER, false, {PIECE_STOVE, PIECE_COUNTER},
     {PIECE_COUNTER, PIECE_STOVE, PIECE_FRIDGE, PIECE_RACK, PIECE_RADIATOR}},
    {"shop", MATERIAL_CHEQUER, false, {PIECE_CABINET, PIECE_RACK},
     {PIECE_RACK, PIECE_RACK, PIECE_DESK, PIECE_SACKS, PIECE_RACK, PIECE_FRIDGE}},
    {"bedroom", MATERIAL_CARPET, false, {PIECE_DRAWERS, PIECE_BED},
     {PIECE_BED, PIECE_DRAWERS, PIECE_DESK, PIECE_BOOKCASE, PIECE_RADIATOR, PIECE_PAPERS}},
    {"office", MATERIAL_CARPET, false, {PIECE_CABINET, PIECE_DESK},
     {PIECE_DESK, PIECE_CABINET, PIECE_BOOKCASE, PIECE_DESK, PIECE_CABINET, PIECE_PAPERS, PIECE_RADIATOR}},
    {"store", MATERIAL_CONCRETE, false, {PIECE_NONE, PIECE_NONE},
     {PIECE_RACK, PIECE_RACK, PIECE_SACKS, PIECE_CABINET, PIECE_RACK, PIECE_PAPERS}},
    {"living", MATERIAL_BOARDS, true, {PIECE_ARMCHAIR, PIECE_SOFA},
     {PIECE_SOFA, PIECE_TELEVISION, PIECE_BOOKCASE, PIECE_ARMCHAIR, PIECE_DRAWERS, PIECE_RADIATOR, PIECE_PAPERS}},
    {"cottage", MATERIAL_BOARDS, true, {PIECE_ARMCHAIR, PIECE_SOFA},
     {PIECE_BED, PIECE_COUNTER, PIECE_STOVE, PIECE_BOOKCASE, PIECE_ARMCHAIR, PIECE_DRAWERS}},
    {"lobby", MATERIAL_FLAGSTONES, true, {PIECE_PLANTER, PIECE_DESK},
     {PIECE_SOFA, PIECE_BENCH, PIECE_CABINET, PIECE_RADIATOR, PIECE_PAPERS}},
    {"corridor", MATERIAL_FLAGSTONES, false, {PIECE_CABINET, PIECE_BENCH},
     {PIECE_RADIATOR, PIECE_PAPERS, PIECE_BENCH}},
    {"stairs", MATERIAL_FLAGSTONES, false, {PIECE_NONE, PIECE_NONE}, {PIECE_RADIATOR}},
    {"barn", MATERIAL_STRAW, false, {PIECE_BALE, PIECE_BALE}, {PIECE_BALE, PIECE_SACKS, PIECE_BALE, PIECE_BENCH}},
    {"marble", MATERIAL_MARBLE, false, {PIECE_PLANTER, PIECE_SOFA}, {PIECE_BENCH, PIECE_BENCH, PIECE_DRAWERS}},
    {"vault", MATERIAL_PLATE, false, {PIECE_BULLION, PIECE_BULLION},
     {PIECE_CABINET, PIECE_CABINET, PIECE_CABINET, PIECE_CABINET, PIECE_CABINET, PIECE_CABINET}},
    {"plate", MATERIAL_PLATE, false, {PIECE_MACHINE, PIECE_MACHINE}, {PIECE_PIPES, PIECE_MACHINE, PIECE_CABINET, PIECE_PAPERS}},
    {"barracks", MATERIAL_CONCRETE, false, {PIECE_CABINET, PIECE_BUNK}, {PIECE_BUNK, PIECE_CABINET, PIECE_PIPES, PIECE_CABINET}},
    {"tunnel", MATERIAL_CONCRETE, false, {PIECE_NONE, PIECE_NONE}, {PIECE_PIPES, PIECE_PIPES, PIECE_PIPES}},
    {"deck", MATERIAL_DECK, false, {PIECE_NONE, PIECE_NONE}, {PIECE_NONE}},
    {"pier", MATERIAL_BOARDS, false, {PIECE_NONE, PIECE_NONE}, {PIECE_NONE}},
    {"quay", MATERIAL_CONCRETE, false, {PIECE_NONE, PIECE_NONE}, {PIECE_NONE}},
    {"field", MATERIAL_CROPS, false, {PIECE_BALE, PIECE_BALE}, {PIECE_NONE}},
    {"gravel", MATERIAL_GRAVEL, false, {PIECE_NONE, PIECE_SACKS}, {PIECE_NONE}},
    {"street", MATERIAL_ASPHALT, false, {PIECE_NONE, PIECE_SKIP}, {PIECE_NONE}},
    {"square", MATERIAL_FLAGSTONES, false, {PIECE_PLANTER, PIECE_PLANTER}, {PIECE_NONE}},
    {"yard", MATERIAL_TRACK, false, {PIECE_NONE, PIECE_NONE}, {PIECE_NONE}},
    {"garden", MATERIAL_GRASS, false, {PIECE_PLANTER, PIECE_PLANTER}, {PIECE_NONE}},
    {NULL, MATERIAL_BOARDS, false, {PIECE_NONE, PIECE_NONE},
     {PIECE_SACKS, PIECE_RACK, PIECE_BENCH, PIECE_SACKS, PIECE_PAPERS, PIECE_BENCH}}};
// clang-format on

const RoomKind *room_kind_of(const LevelObject *room) {
    const char *style = level_object_text(room, STYLE_PROPERTY);
    const RoomKind *kind = KINDS;
    while (kind->style && !(style && text_equal_folded(style, kind->style))) {
        kind++;
    }
    return kind;
}
