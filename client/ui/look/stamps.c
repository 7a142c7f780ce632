#include "client/ui/look/stamps.h"

#include "client/ui/look/strokes.h"
#include "common/base/alloc.h"

// clang-format off
static const Stroke GLOW[] = {HAZE(0, 0, 1, WHITE, 1)};
static const Stroke POOL[] = {HAZE(0, 0, 1, WHITE, 1), HAZE(0, 0, 1, WHITE, 1), HAZE(0, 0, 1, WHITE, 0.6f)};
static const Stroke PUFF[] = {
    HAZE(0.1f, 0.15f, 0.85f, GREY, 1), HAZE(0.4f, 0.25f, 0.55f, GREY, 0.9f),
    HAZE(-0.35f, 0.35f, 0.55f, PALE, 0.9f), HAZE(0.3f, -0.35f, 0.55f, PALE, 0.9f),
    HAZE(-0.35f, -0.25f, 0.6f, WHITE, 0.9f), HAZE(0, -0.05f, 0.45f, WHITE, 0.7f)};
static const Stroke FLAME[] = {
    HAZE(-0.3f, 0, 0.7f, 0xff9a30, 0.9f), LINE(-0.7f, 0, 0.85f, 0, 0.06f, 0xffb84a),
    LINE(-0.7f, 0, -0.15f, 0.5f, 0.07f, 0xffb84a), LINE(-0.7f, 0, -0.15f, -0.5f, 0.07f, 0xffb84a),
    LINE(-0.55f, 0, 0.1f, 0, 0.2f, BRASS), LINE(-0.6f, 0, -0.1f, 0, 0.13f, WHITE)};
static const Stroke SPLASH[] = {
    SPOT(-0.2f, 0, 0.42f, WHITE), SPOT(0.15f, 0.2f, 0.3f, WHITE), SPOT(0.1f, -0.25f, 0.24f, WHITE),
    SPOT(-0.5f, 0.3f, 0.2f, WHITE), LINE(0.2f, 0, 0.62f, -0.1f, 0.08f, WHITE),
    SPOT(0.85f, -0.15f, 0.07f, WHITE), SPOT(0.65f, 0.42f, 0.09f, WHITE),
    SPOT(0.45f, -0.6f, 0.06f, WHITE), SPOT(-0.55f, -0.55f, 0.07f, WHITE)};
static const Stroke CHIP[] = {
    HAZE(0.1f, 0, 0.9f, 0x15171c, 0.55f), SPOT(0.15f, 0, 0.3f, 0x15171c), SPOT(-0.75f, 0.35f, 0.1f, PALE),
    SPOT(-0.85f, -0.3f, 0.08f, PALE)};
static const Stroke CASING[] = {LINE(-0.55f, 0, 0.55f, 0, 0.4f, 0x6b5420), LINE(-0.5f, -0.05f, 0.5f, -0.05f, 0.26f, 0xe0b84e)};

static const Stroke BOOT[] = {LIMB(-0.2f, 0, 0.22f, 0, 0.2f, 0x33363d)};
static const Stroke TROOPER[] = {
    SLAB(-0.92f, -0.45f, -0.3f, 0.45f, 0.18f, DUSK), PANE(-0.86f, -0.28f, -0.66f, 0.28f, 0.06f, GREY),
    LIMB(0.5f, -0.62f, 1.15f, 0.05f, 0.18f, PALE), LIMB(0.4f, 0.72f, 0.68f, 0.3f, 0.18f, PALE),
    LIMB(-0.08f, -0.6f, -0.08f, 0.6f, 0.46f, WHITE),
    LINE(0, -0.74f, 0.5f, -0.62f, 0.24f, WHITE), LINE(0, 0.76f, 0.38f, 0.72f, 0.24f, WHITE),
    PANE(-0.52f, -0.56f, 0.36f, 0.56f, 0.2f, DUSK), LINE(-0.45f, -0.46f, 0.28f, -0.46f, 0.035f, GREY),
    LINE(-0.45f, 0.46f, 0.28f, 0.46f, 0.035f, GREY), LINE(-0.32f, -0.86f, -0.4f, -0.7f, 0.05f, PALE),
    LINE(-0.32f, 0.86f, -0.4f, 0.7f, 0.05f, PALE)};
static const Stroke RAIDER[] = {
    SLAB(-0.75f, -0.38f, -0.3f, 0.38f, 0.1f, SOOT),
    LIMB(0.3f, -0.7f, 1.15f, 0.05f, 0.17f, GREY), LIMB(0.3f, 0.72f, 0.68f, 0.3f, 0.17f, GREY),
    SLAB(-0.48f, -0.7f, 0.34f, 0.7f, 0.2f, 0x484848), SLAB(-0.42f, -1.02f, 0.36f, -0.5f, 0.06f, WHITE),
    SLAB(-0.42f, 0.5f, 0.36f, 1.02f, 0.06f, WHITE), PANE(-0.42f, -1.02f, -0.26f, -0.5f, 0.04f, PALE),
    PANE(-0.42f, 0.5f, -0.26f, 1.02f, 0.04f, PALE)};
static const Stroke HELMET[] = {
    LIMB(0.4f, -0.18f, 0.4f, 0.18f, 0.14f, SOOT), BALL(0.02f, 0, 0.43f, PALE),
    SPOT(0, -0.03f, 0.37f, WHITE)};
static const Stroke HOOD[] = {
    LIMB(-0.3f, 0, -0.9f, 0.26f, 0.08f, WHITE), LIMB(-0.3f, 0, -0.8f, -0.16f, 0.07f, PALE),
    BALL(0.04f, 0, 0.41f, WHITE), SPOT(0.08f, 0, 0.29f, SOOT), HAZE(0.02f, -0.08f, 0.22f, GREY, 0.6f)};
static const Stroke FALLEN[] = {
    LIMB(-0.3f, -0.22f, -1.35f, -0.5f, 0.21f, DUSK), LIMB(-0.3f, 0.22f, -0.85f, 0.55f, 0.22f, DUSK),
    LIMB(-0.85f, 0.55f, -1.3f, 0.3f, 0.19f, DUSK), BALL(-1.5f, -0.56f, 0.19f, SOOT),
    BALL(-1.45f, 0.24f, 0.19f, SOOT), LIMB(0.55f, -0.5f, 1.15f, -0.95f, 0.17f, PALE),
    LIMB(0.5f, 0.5f, 0, 1, 0.17f, PALE), SLAB(-0.4f, -0.5f, 0.75f, 0.5f, 0.26f, WHITE),
    PANE(-0.32f, -0.48f, -0.18f, 0.48f, 0, DUSK), BALL(1.05f, 0.1f, 0.36f, GREY)};
static const Stroke CIVILIAN[] = {
    LIMB(0, -0.75f, 0.4f, -0.7f, 0.2f, PALE), LIMB(0, 0.75f, 0.4f, 0.7f, 0.2f, PALE),
    LIMB(-0.1f, -0.55f, -0.1f, 0.55f, 0.48f, WHITE)};
static const Stroke HAIR[] = {BALL(0, 0, 0.38f, WHITE)};

#define HANDS BALL(1.18f, 0.1f, 0.14f, SKIN), BALL(0.68f, 0.3f, 0.14f, SKIN)

static const Stroke RIFLE[] = {
    HANDS, LIMB(1.3f, 0.2f, 2, 0.2f, 0.05f, STEEL), SLAB(0.25f, 0.09f, 1.5f, 0.31f, 0.04f, GUNMETAL),
    PANE(0.7f, 0.16f, 1.35f, 0.24f, 0, STEEL)};
static const Stroke SHOTGUN[] = {
    HANDS, SLAB(0.9f, 0.02f, 1.75f, 0.38f, 0.03f, BRIGHT_STEEL), PANE(0.9f, 0.17f, 1.75f, 0.23f, 0, SOOT),
    SLAB(0.25f, 0.05f, 1.05f, 0.35f, 0.08f, WOOD)};
static const Stroke LONG_GUN[] = {
    HANDS, LIMB(1.3f, 0.2f, 2.7f, 0.2f, 0.05f, STEEL), SLAB(2.5f, 0.12f, 2.8f, 0.28f, 0, GUNMETAL),
    SLAB(0.25f, 0.09f, 1.65f, 0.31f, 0.08f, OLIVE), LIMB(0.75f, 0.2f, 1.25f, 0.2f, 0.09f, SOOT),
    SPOT(1.3f, 0.2f, 0.09f, 0x9fe3ff)};
static const Stroke MACHINE_GUN[] = {
    HANDS, LIMB(1.8f, 0.2f, 2.1f, -0.15f, 0.03f, STEEL), LIMB(1.8f, 0.2f, 2.1f, 0.55f, 0.03f, STEEL),
    LIMB(1.3f, 0.2f, 2.25f, 0.2f, 0.09f, STEEL), SLAB(0.8f, 0.3f, 1.25f, 0.85f, 0.05f, OLIVE),
    SLAB(0.25f, 0.03f, 1.55f, 0.37f, 0.04f, GUNMETAL), PANE(0.92f, 0.1f, 1.12f, 0.62f, 0, BRASS)};
static const Stroke SIDEARM[] = {HANDS, SLAB(0.85f, 0.1f, 1.55f, 0.3f, 0.03f, STEEL)};
static const Stroke BLADE[] = {
    LIMB(0.62f, 0.36f, 1.2f, 0.05f, 0.07f, DARK_WOOD), HANDS,
    LIMB(2, -0.42f, 2.42f, -0.72f, 0.05f, BRIGHT_STEEL), LIMB(1.35f, -0.04f, 2.1f, -0.5f, 0.13f, BRIGHT_STEEL),
    LINE(1.4f, -0.02f, 2.1f, -0.45f, 0.04f, STEEL), LIMB(1.16f, -0.28f, 1.46f, 0.24f, 0.05f, BRASS)};

static const Stroke PLATES[] = {
    SLAB(-0.5f, -1.2f, 0.4f, -0.72f, 0.16f, STEEL), SLAB(-0.5f, 0.72f, 0.4f, 1.2f, 0.16f, STEEL),
    PANE(-0.36f, -1.08f, 0.26f, -0.96f, 0.05f, BRIGHT_STEEL),
    PANE(-0.36f, 0.84f, 0.26f, 0.96f, 0.05f, BRIGHT_STEEL), SLAB(-0.85f, -0.5f, -0.5f, 0.5f, 0.1f, STEEL)};
static const Stroke MEDIC_PACK[] = {
    SLAB(-1.3f, -0.48f, -0.42f, 0.48f, 0.14f, WHITE), PANE(-1.18f, -0.11f, -0.54f, 0.11f, 0, 0x1f9d55),
    PANE(-0.97f, -0.33f, -0.75f, 0.33f, 0, 0x1f9d55)};
static const Stroke CHEVRON[] = {
    LINE(-0.14f, -0.22f, 0.18f, 0, 0.08f, 0x10131a), LINE(-0.14f, 0.22f, 0.18f, 0, 0.08f, 0x10131a)};
static const Stroke BOMB[] = {
    SLAB(0.5f, -0.3f, 1.2f, 0.3f, 0.1f, STEEL), BALL(0, 0, 0.85f, OLIVE), SPOT(-0.2f, -0.25f, 0.3f, 0xa5b56e)};
static const Stroke CANISTER[] = {
    SLAB(-1.1f, -0.55f, 1.1f, 0.55f, 0.2f, WHITE), PANE(0.2f, -0.55f, 0.6f, 0.55f, 0, DUSK)};

static const Stroke TARGET[] = {
    LIMB(-0.85f, -0.85f, 0.85f, 0.85f, 0.13f, DARK_WOOD), LIMB(-0.85f, 0.85f, 0.85f, -0.85f, 0.13f, DARK_WOOD),
    BALL(0, 0, 1, RED), SPOT(0, 0, 0.66f, PAPER), SPOT(0, 0, 0.38f, RED)};
static const Stroke CHEST[] = {
    SLAB(-1.15f, -0.8f, 1.15f, 0.8f, 0.12f, WOOD), PANE(-1.05f, -0.7f, 1.05f, -0.05f, 0.08f, PALE_WOOD),
    PANE(-0.8f, -0.8f, -0.58f, 0.8f, 0, GUNMETAL), PANE(0.58f, -0.8f, 0.8f, 0.8f, 0, GUNMETAL),
    PANE(-1.15f, 0.34f, 1.15f, 0.42f, 0, DARK_WOOD), SLAB(-0.17f, 0.2f, 0.17f, 0.65f, 0.06f, BRASS)};
static const Stroke EMPTY_CHEST[] = {
    SLAB(-1.15f, -1.2f, 1.15f, -0.7f, 0.1f, DARK_WOOD), SLAB(-1.15f, -0.7f, 1.15f, 0.8f, 0.12f, WOOD),
    PANE(-0.92f, -0.48f, 0.92f, 0.58f, 0.06f, 0x241a10)};
static const Stroke SIGN[] = {
    SLAB(-0.12f, 0, 0.12f, 1.1f, 0, DARK_WOOD), SLAB(-1.05f, -0.95f, 1.05f, 0.45f, 0.1f, WOOD),
    PANE(-0.88f, -0.8f, 0.88f, 0.3f, 0.04f, PAPER), LINE(-0.6f, -0.48f, 0.6f, -0.48f, 0.06f, DARK_WOOD),
    LINE(-0.6f, -0.08f, 0.25f, -0.08f, 0.06f, DARK_WOOD)};
static const Stroke RADIO[] = {
    SLAB(-1.05f, -0.55f, 1.05f, 0.85f, 0.14f, LEAF), PANE(-0.85f, -0.35f, 0.15f, 0.1f, 0.04f, 0xffd866),
    LINE(-0.85f, 0.35f, 0.15f, 0.35f, 0.05f, GUNMETAL), LINE(-0.85f, 0.6f, 0.15f, 0.6f, 0.05f, GUNMETAL),
    BALL(0.6f, 0.4f, 0.24f, STEEL), LIMB(0.6f, -0.25f, 1, -1.1f, 0.06f, STEEL), BALL(1, -1.1f, 0.11f, 0xe8564a)};
static const Stroke BARREL[] = {
    BALL(0, 0, 1, STEEL), SPOT(0, 0, 0.86f, GUNMETAL), SPOT(0.03f, 0.03f, 0.76f, 0x58707a),
    HAZE(-0.25f, -0.25f, 0.6f, WHITE, 0.25f), BALL(0.35f, -0.25f, 0.1f, STEEL)};
static const Stroke TABLE[] = {
    BALL(0, 0, 1, WOOD), SPOT(-0.03f, -0.03f, 0.9f, PALE_WOOD), LINE(-0.85f, -0.3f, 0.8f, -0.3f, 0.015f, WOOD),
    LINE(-0.85f, 0.3f, 0.8f, 0.3f, 0.015f, WOOD), SPOT(-0.35f, 0.2f, 0.3f, WHITE), SPOT(-0.35f, 0.2f, 0.19f, PALE),
    PANE(0.12f, -0.55f, 0.55f, 0, 0.02f, PAPER), BALL(0.42f, 0.42f, 0.1f, 0x58707a)};
static const Stroke PLANT[] = {
    BALL(0, 0, 0.78f, 0xa85f3c), SPOT(0, 0, 0.62f, 0x33241a), LIMB(0, 0, 0.8f, 0.3f, 0.2f, LEAF),
    LIMB(0, 0, -0.7f, 0.5f, 0.2f, LEAF), LIMB(0, 0, -0.1f, -0.85f, 0.2f, LEAF),
    LIMB(0, 0, 0.1f, 0.7f, 0.18f, PALE_LEAF), LIMB(0, 0, -0.65f, -0.3f, 0.18f, PALE_LEAF),
    LIMB(0, 0, 0.55f, -0.45f, 0.18f, PALE_LEAF)};
static const Stroke TREE[] = {
    BALL(0.55f, 0.3f, 0.5f, DARK_LEAF), BALL(-0.05f, 0.62f, 0.48f, DARK_LEAF),
    BALL(-0.6f, 0.2f, 0.48f, DARK_LEAF), BALL(-0.35f, -0.5f, 0.52f, DARK_LEAF),
    BALL(0.42f, -0.42f, 0.52f, DARK_LEAF), SPOT(0, 0, 0.8f, DARK_LEAF), SPOT(-0.35f, -0.45f, 0.4f, LEAF),
    SPOT(0.35f, -0.42f, 0.38f, LEAF), SPOT(-0.52f, 0.12f, 0.36f, LEAF), SPOT(0.1f, 0.12f, 0.48f, LEAF),
    SPOT(-0.38f, -0.5f, 0.22f, PALE_LEAF), SPOT(-0.02f, -0.05f, 0.25f, PALE_LEAF),
    SPOT(0.3f, -0.52f, 0.15f, PALE_LEAF), SPOT(-0.6f, 0.04f, 0.14f, PALE_LEAF)};
static const Stroke PADLOCK[] = {
    SLAB(-0.5f, -1, 0.5f, 0.2f, 0.48f, BRIGHT_STEEL), PANE(-0.24f, -0.74f, 0.24f, 0, 0.24f, 0x10131a),
    SLAB(-0.78f, -0.2f, 0.78f, 0.95f, 0.18f, 0xffa94d), LINE(0, 0.22f, 0, 0.55f, 0.13f, 0x10131a)};

static const Stroke COWERING[] = {
    BALL(-0.35f, 0, 0.66f, WHITE), BALL(0.32f, 0, 0.37f, DARK_WOOD), LIMB(-0.1f, -0.58f, 0.62f, -0.46f, 0.2f, PALE),
    LIMB(-0.1f, 0.58f, 0.62f, 0.46f, 0.2f, PALE), LIMB(0.62f, -0.46f, 0.34f, -0.14f, 0.14f, SKIN),
    LIMB(0.62f, 0.46f, 0.34f, 0.14f, 0.14f, SKIN)};
static const Stroke BLOCK[] = {
    SLAB(-1, -1, 1, 1, 0.2f, 0x6d7580), PANE(-0.84f, -0.86f, 0.8f, 0.74f, 0.12f, 0xa9b0b8),
    PANE(-0.62f, -0.64f, 0.58f, 0.52f, 0.06f, 0x939ba5), SPOT(-0.72f, -0.74f, 0.06f, GUNMETAL),
    SPOT(0.68f, -0.74f, 0.06f, GUNMETAL), SPOT(-0.72f, 0.62f, 0.06f, GUNMETAL), SPOT(0.68f, 0.62f, 0.06f, GUNMETAL)};
static const Stroke SANDBAGS[] = {
    SLAB(0.05f, -1, 0.9f, 0.02f, 0.32f, 0x8d7b55), SLAB(0.1f, -0.02f, 0.95f, 1, 0.32f, 0xa08d63),
    SLAB(-0.92f, -1, -0.02f, 0.02f, 0.32f, 0xa08d63), SLAB(-0.88f, -0.02f, 0.05f, 1, 0.32f, 0x8d7b55),
    SLAB(-0.45f, -0.68f, 0.45f, 0.68f, 0.34f, 0xc2b083), LINE(-0.25f, -0.42f, 0.25f, -0.42f, 0.025f, DARK_WOOD)};
static const Stroke CAMERA[] = {
    BALL(-0.55f, 0, 0.6f, GUNMETAL), SLAB(0.7f, -0.36f, 1.3f, 0.36f, 0.08f, SOOT),
    PANE(1.16f, -0.28f, 1.3f, 0.28f, 0.04f, 0x9fe3ff), SLAB(-0.75f, -0.5f, 0.9f, 0.5f, 0.14f, BRIGHT_STEEL),
    PANE(0.55f, -0.5f, 0.72f, 0.5f, 0, STEEL)};
static const Stroke TURRET[] = {
    LIMB(-0.85f, -0.85f, 0.85f, 0.85f, 0.19f, DUSK), LIMB(-0.85f, 0.85f, 0.85f, -0.85f, 0.19f, DUSK),
    BALL(0, 0, 0.92f, WHITE), SPOT(0, 0, 0.72f, SOOT)};
static const Stroke CANNON[] = {
    LIMB(0.3f, -0.17f, 1.7f, -0.17f, 0.09f, STEEL), LIMB(0.3f, 0.17f, 1.7f, 0.17f, 0.09f, STEEL),
    SLAB(1.3f, -0.33f, 1.52f, 0.33f, 0.04f, GUNMETAL), SLAB(-0.6f, 0.35f, 0.1f, 0.8f, 0.06f, OLIVE),
    SLAB(-0.7f, -0.48f, 0.62f, 0.48f, 0.2f, STEEL), PANE(0.3f, -0.4f, 0.5f, 0.4f, 0.04f, GUNMETAL)};
static const Stroke MINE[] = {
    LIMB(-1.1f, 0, 1.1f, 0, 0.12f, STEEL), LIMB(0, -1.1f, 0, 1.1f, 0.12f, STEEL), BALL(0, 0, 0.92f, OLIVE),
    SPOT(0, 0, 0.6f, GUNMETAL)};
static const Stroke FLAG[] = {
    SLAB(0.8f, -1.95f, 1.7f, -0.85f, 0.06f, PALE), SLAB(0, -2.15f, 1, -1.05f, 0.04f, WHITE),
    LIMB(0, 0.1f, 0, -2.2f, 0.08f, GREY), BALL(0, -2.25f, 0.15f, WHITE)};
static const Stroke CONSOLE[] = {
    SLAB(-1, -0.85f, 1, 0.85f, 0.14f, STEEL), PANE(-0.8f, -0.66f, 0.8f, 0.15f, 0.06f, 0x10131a),
    LINE(-0.6f, -0.42f, 0.3f, -0.42f, 0.06f, 0x5eead4), LINE(-0.6f, -0.12f, -0.1f, -0.12f, 0.06f, 0x5eead4),
    BALL(-0.55f, 0.5f, 0.14f, RED), BALL(-0.1f, 0.5f, 0.14f, BRASS), PANE(0.25f, 0.38f, 0.8f, 0.62f, 0.04f, GUNMETAL)};
static const Stroke TIME_BOMB[] = {
    LIMB(-0.8f, -0.55f, 0.8f, -0.55f, 0.28f, RED), LIMB(-0.8f, 0.55f, 0.8f, 0.55f, 0.28f, RED), LIMB(-0.8f, 0, 0.8f, 0, 0.28f, RED),
    PANE(-0.7f, -0.85f, -0.52f, 0.85f, 0, SOOT), PANE(0.52f, -0.85f, 0.7f, 0.85f, 0, SOOT), LINE(0.3f, -0.3f, 0.95f, -0.9f, 0.05f, BRASS),
    SLAB(-0.42f, -0.35f, 0.42f, 0.35f, 0.08f, GUNMETAL), PANE(-0.3f, -0.16f, 0.3f, 0.16f, 0, 0x5eead4)};
static const Stroke SAFE[] = {
    SLAB(-1, -1, 1, 1, 0.16f, GUNMETAL), PANE(-0.8f, -0.8f, 0.8f, 0.8f, 0.08f, 0x5d6b62), BALL(-0.15f, 0, 0.42f, BRASS),
    SPOT(-0.15f, 0, 0.2f, SOOT), LIMB(0.55f, -0.35f, 0.55f, 0.35f, 0.08f, BRIGHT_STEEL)};
static const Stroke CRACKS[] = {
    SLAB(-0.9f, -0.9f, 0.9f, 0.9f, 0.08f, 0xa8765a), LINE(-0.85f, -0.3f, 0.85f, -0.3f, 0.025f, PAPER),
    LINE(-0.85f, 0.3f, 0.85f, 0.3f, 0.025f, PAPER), LINE(0.1f, -0.85f, 0.1f, -0.3f, 0.025f, PAPER),
    LINE(0.5f, -0.3f, 0.5f, 0.3f, 0.025f, PAPER), LINE(-0.4f, 0.3f, -0.4f, 0.85f, 0.025f, PAPER),
    LINE(0, 0, -0.4f, -0.3f, 0.06f, SOOT), LINE(-0.4f, -0.3f, -0.5f, -0.85f, 0.04f, SOOT),
    LINE(-0.4f, -0.3f, -0.9f, -0.2f, 0.03f, SOOT), LINE(0, 0, 0.45f, -0.2f, 0.06f, SOOT),
    LINE(0.45f, -0.2f, 0.75f, -0.75f, 0.04f, SOOT), LINE(0.45f, -0.2f, 0.9f, 0.15f, 0.03f, SOOT),
    LINE(0, 0, -0.1f, 0.45f, 0.06f, SOOT), LINE(-0.1f, 0.45f, 0.35f, 0.88f, 0.04f, SOOT),
    LINE(-0.1f, 0.45f, -0.7f, 0.7f, 0.03f, SOOT)};
static const Stroke LATH[] = {
    PANE(-1.1f, -1.1f, 1.1f, 1.1f, 0, 0xe6d6c0), LINE(-1, 1, 1, -1, 0.26f, 0xb0583f),
    LINE(-2, 0, 0, -2, 0.26f, 0xb0583f), LINE(0, 2, 2, 0, 0.26f, 0xb0583f)};
static const Stroke LAMP[] = {
    BALL(0, 0, 0.9f, DUSK), SPOT(0, 0, 0.68f, WHITE), LINE(-0.8f, 0, 0.8f, 0, 0.05f, DUSK),
    LINE(0, -0.8f, 0, 0.8f, 0.05f, DUSK), SPOT(0, 0, 0.36f, WHITE)};
static const Stroke CHARGE[] = {
    SLAB(-1.15f, -0.75f, 1.15f, 0.75f, 0.14f, PAPER), PANE(-0.85f, -0.75f, -0.6f, 0.75f, 0, RED),
    PANE(0.6f, -0.75f, 0.85f, 0.75f, 0, RED), SLAB(-0.38f, -0.42f, 0.38f, 0.42f, 0.08f, SOOT), SPOT(0, 0, 0.18f, RED)};

static const Stroke MEDKIT[] = {
    SLAB(-1.1f, -0.85f, 1.1f, 0.85f, 0.2f, WHITE), PANE(-0.6f, -0.2f, 0.6f, 0.2f, 0, 0x1f9d55),
    PANE(-0.2f, -0.6f, 0.2f, 0.6f, 0, 0x1f9d55)};
static const Stroke KEY[] = {
    LINE(-0.2f, 0, 1.1f, 0, 0.16f, BRASS), LINE(0.95f, 0, 0.95f, 0.5f, 0.13f, BRASS),
    LINE(0.5f, 0, 0.5f, 0.4f, 0.13f, BRASS), SPOT(-0.65f, 0, 0.6f, BRASS), SPOT(-0.65f, 0, 0.26f, 0x10131a)};
static const Stroke COIN[] = {BALL(0, 0, 1, 0xc99a2e), SPOT(-0.05f, -0.05f, 0.75f, BRASS)};
static const Stroke PARCEL[] = {
    SLAB(-0.95f, -0.85f, 0.95f, 0.85f, 0.1f, PALE_WOOD), PANE(-0.18f, -0.85f, 0.18f, 0.85f, 0, PAPER)};

static const Stroke BUST[] = {
    SLAB(-0.92f, 0.55f, 0.92f, 1.6f, 0.36f, WHITE), PANE(-0.5f, 0.55f, 0.5f, 1.2f, 0.05f, DUSK),
    LINE(-0.5f, 0.6f, -0.5f, 1.1f, 0.06f, SOOT), LINE(0.5f, 0.6f, 0.5f, 1.1f, 0.06f, SOOT)};
static const Stroke FACE[] = {
    SLAB(-0.2f, 0.2f, 0.2f, 0.72f, 0.14f, PALE), BALL(-0.45f, -0.02f, 0.1f, PALE), BALL(0.45f, -0.02f, 0.1f, PALE),
    LIMB(0, -0.22f, 0, 0.08f, 0.43f, WHITE), LINE(0, -0.02f, 0.02f, 0.14f, 0.045f, PALE)};
static const Stroke FEATURES[] = {
    SPOT(-0.18f, -0.05f, 0.055f, SOOT), SPOT(0.18f, -0.05f, 0.055f, SOOT),
    LINE(-0.28f, -0.19f, -0.1f, -0.15f, 0.028f, SOOT), LINE(0.28f, -0.19f, 0.1f, -0.15f, 0.028f, SOOT),
    LINE(-0.11f, 0.3f, 0.11f, 0.3f, 0.026f, 0x5a2f28)};
static const Stroke LOCKS[] = {
    LINE(-0.42f, -0.4f, -0.43f, -0.14f, 0.075f, WHITE), LINE(0.42f, -0.4f, 0.43f, -0.14f, 0.075f, WHITE),
    LINE(-0.26f, -0.5f, 0.26f, -0.52f, 0.2f, WHITE), LINE(-0.1f, -0.6f, 0.12f, -0.6f, 0.17f, WHITE)};
static const Stroke BEARD[] = {
    LINE(-0.37f, 0.1f, -0.2f, 0.38f, 0.08f, WHITE), LINE(0.37f, 0.1f, 0.2f, 0.38f, 0.08f, WHITE),
    LINE(-0.12f, 0.42f, 0.12f, 0.42f, 0.12f, WHITE), LINE(-0.16f, 0.22f, 0.16f, 0.22f, 0.045f, WHITE)};
static const Stroke HEADGEAR[] = {
    SLAB(-0.56f, -0.5f, -0.42f, 0.1f, 0.06f, GREY), SLAB(0.42f, -0.5f, 0.56f, 0.1f, 0.06f, GREY),
    SLAB(-0.52f, -0.88f, 0.52f, -0.3f, 0.29f, WHITE), SLAB(-0.58f, -0.42f, 0.58f, -0.27f, 0.05f, PALE),
    PANE(-0.3f, -0.66f, 0.3f, -0.5f, 0.07f, SOOT)};

#define STEPS(a, b, c, d, e) \
    SLAB(-1, -1, 1, 1, 0.02f, SOOT), PANE(-0.85f, 0.62f, 0.85f, 0.96f, 0, a), PANE(-0.85f, 0.22f, 0.85f, 0.56f, 0, b), \
    PANE(-0.85f, -0.18f, 0.85f, 0.16f, 0, c), PANE(-0.85f, -0.58f, 0.85f, -0.24f, 0, d), PANE(-0.85f, -0.98f, 0.85f, -0.64f, 0, e), \
    SLAB(-1, -1, -0.86f, 1, 0.03f, WOOD), SLAB(0.86f, -1, 1, 1, 0.03f, WOOD)
static const Stroke STAIRS_UP[] = {STEPS(0x74746f, 0x8b8b85, 0xa2a29b, 0xbabab2, 0xd4d4cb)};
static const Stroke STAIRS_DOWN[] = {STEPS(0x1d1d1e, 0x333333, 0x4c4c4a, 0x676763, 0x85857f)};

static const Stroke DISC[] = {SPOT(0, 0, 0.85f, WHITE)};
static const Stroke SQUARE[] = {PANE(-0.75f, -0.75f, 0.75f, 0.75f, 0.05f, WHITE)};
static const Stroke WEDGE[] = {
    LINE(-0.7f, 0.6f, 0, -0.65f, 0.24f, WHITE), LINE(0.7f, 0.6f, 0, -0.65f, 0.24f, WHITE),
    LINE(-0.7f, 0.6f, 0.7f, 0.6f, 0.24f, WHITE), SPOT(0, 0.15f, 0.35f, WHITE)};
static const Stroke BARS[] = {PANE(-0.9f, -0.75f, 0.9f, -0.2f, 0.05f, WHITE), PANE(-0.9f, 0.2f, 0.9f, 0.75f, 0.05f, WHITE)};
static const Stroke PLUS[] = {PANE(-0.9f, -0.28f, 0.9f, 0.28f, 0.05f, WHITE), PANE(-0.28f, -0.9f, 0.28f, 0.9f, 0.05f, WHITE)};

static const Stroke BREACH[] = {
    SLAB(-0.15f, -0.92f, 0.9f, 0.92f, 0.05f, WOOD), PANE(0, -0.76f, 0.75f, -0.1f, 0.03f, PALE_WOOD), SPOT(0.68f, 0.15f, 0.09f, BRASS),
    LIMB(-0.9f, 0.1f, 0.15f, 0.1f, 0.13f, WHITE), LINE(-0.2f, -0.3f, 0.22f, 0.1f, 0.13f, WHITE), LINE(-0.2f, 0.5f, 0.22f, 0.1f, 0.13f, WHITE)};
static const Stroke CLOCK[] = {
    SPOT(0, 0, 0.9f, WHITE), SPOT(0, 0, 0.7f, 0x10131a), LINE(0, 0, 0, -0.48f, 0.09f, WHITE), LINE(0, 0, 0.33f, 0.2f, 0.09f, WHITE)};
static const Stroke GO[] = {
    LINE(-0.7f, -0.65f, -0.1f, 0, 0.17f, WHITE), LINE(-0.7f, 0.65f, -0.1f, 0, 0.17f, WHITE),
    LINE(0.1f, -0.65f, 0.7f, 0, 0.17f, WHITE), LINE(0.1f, 0.65f, 0.7f, 0, 0.17f, WHITE)};
static const Stroke STAR[] = {
    LINE(0, -0.85f, 0.53f, 0.78f, 0.09f, WHITE), LINE(0.53f, 0.78f, -0.86f, -0.23f, 0.09f, WHITE),
    LINE(-0.86f, -0.23f, 0.86f, -0.23f, 0.09f, WHITE), LINE(0.86f, -0.23f, -0.53f, 0.78f, 0.09f, WHITE),
    LINE(-0.53f, 0.78f, 0, -0.85f, 0.09f, WHITE), SPOT(0, 0.05f, 0.48f, WHITE)};
static const Stroke TICK[] = {LINE(-0.7f, 0.05f, -0.2f, 0.58f, 0.18f, WHITE), LINE(-0.2f, 0.58f, 0.72f, -0.55f, 0.18f, WHITE)};
static const Stroke CROSS[] = {LINE(-0.6f, -0.6f, 0.6f, 0.6f, 0.16f, WHITE), LINE(-0.6f, 0.6f, 0.6f, -0.6f, 0.16f, WHITE)};
static const Stroke PENNANT[] = {SLAB(-0.55f, -0.85f, 0.8f, 0.1f, 0.06f, WHITE), LIMB(-0.6f, -0.85f, -0.6f, 0.88f, 0.09f, PALE)};
static const Stroke SKULL[] = {
    SPOT(0, -0.2f, 0.72f, WHITE), PANE(-0.42f, 0.2f, 0.42f, 0.88f, 0.12f, WHITE), SPOT(-0.3f, -0.08f, 0.2f, 0x10131a),
    SPOT(0.3f, -0.08f, 0.2f, 0x10131a), LINE(-0.14f, 0.58f, -0.14f, 0.9f, 0.04f, 0x10131a), LINE(0.14f, 0.58f, 0.14f, 0.9f, 0.04f, 0x10131a)};
static const Stroke EYE[] = {
    LINE(-0.9f, 0, -0.35f, -0.48f, 0.1f, WHITE), LINE(-0.35f, -0.48f, 0.35f, -0.48f, 0.1f, WHITE),
    LINE(0.35f, -0.48f, 0.9f, 0, 0.1f, WHITE), LINE(-0.9f, 0, -0.35f, 0.48f, 0.1f, WHITE),
    LINE(-0.35f, 0.48f, 0.35f, 0.48f, 0.1f, WHITE), LINE(0.35f, 0.48f, 0.9f, 0, 0.1f, WHITE), SPOT(0, 0, 0.27f, WHITE)};
static const Stroke SIGHTS[] = {
    SPOT(0, 0, 0.7f, WHITE), SPOT(0, 0, 0.53f, 0x10131a), LINE(-0.9f, 0, -0.3f, 0, 0.09f, WHITE),
    LINE(0.3f, 0, 0.9f, 0, 0.09f, WHITE), LINE(0, -0.9f, 0, -0.3f, 0.09f, WHITE), LINE(0, 0.3f, 0, 0.9f, 0.09f, WHITE)};
static const Stroke FOOTPRINTS[] = {
    LINE(-0.42f, -0.18f, -0.38f, 0.15f, 0.27f, WHITE), SPOT(-0.33f, 0.7f, 0.2f, WHITE),
    LINE(0.42f, -0.65f, 0.38f, -0.32f, 0.27f, WHITE), SPOT(0.33f, 0.23f, 0.2f, WHITE)};
static const Stroke SPEECH[] = {
    PANE(-0.88f, -0.7f, 0.88f, 0.42f, 0.35f, WHITE), LINE(-0.2f, 0.3f, -0.48f, 0.75f, 0.14f, WHITE),
    SPOT(-0.42f, -0.14f, 0.13f, 0x10131a), SPOT(0, -0.14f, 0.13f, 0x10131a), SPOT(0.42f, -0.14f, 0.13f, 0x10131a)};
static const Stroke BANG[] = {
    SPOT(0, 0, 0.4f, WHITE), LINE(-0.9f, 0, 0.9f, 0, 0.09f, WHITE), LINE(0, -0.9f, 0, 0.9f, 0.09f, WHITE),
    LINE(-0.52f, -0.52f, 0.52f, 0.52f, 0.09f, WHITE), LINE(-0.52f, 0.52f, 0.52f, -0.52f, 0.09f, WHITE)};

#define ICON(name) ROW(name, 1.1f, 0.36f)
#define LIKENESS(name) ROW(name, 1, 0.8f)
#define ROW(name, reach, radius) [STAMP_##name] = {name, COUNT_OF(name), reach, radius}
#define FIGURE(name, reach) ROW(name, reach, 0.34f)

static const Drawing DRAWINGS[STAMP_COUNT] = {
    ROW(GLOW, 1, 0.8f), ROW(PUFF, 1, 1), ROW(FLAME, 1, 0.4f), ROW(SPLASH, 1, 0.6f), ROW(CHIP, 1, 0.13f),
    FIGURE(BOOT, 0.6f), FIGURE(TROOPER, 1.5f), FIGURE(RAIDER, 1.5f), FIGURE(HELMET, 0.7f),
    FIGURE(HOOD, 1.1f), FIGURE(FALLEN, 1.9f), FIGURE(CIVILIAN, 1.2f), FIGURE(HAIR, 0.7f),
    FIGURE(RIFLE, 2.2f), FIGURE(SHOTGUN, 1.9f), FIGURE(LONG_GUN, 3), FIGURE(MACHINE_GUN, 2.5f),
    FIGURE(SIDEARM, 1.7f), FIGURE(BLADE, 2.7f), FIGURE(PLATES, 1.4f), FIGURE(MEDIC_PACK, 1.5f),
    FIGURE(CHEVRON, 0.4f), ROW(BOMB, 1.5f, 0.25f), ROW(CANISTER, 1.5f, 0.25f), ROW(TARGET, 1.2f, 0.4f),
    ROW(CHEST, 1.4f, 0.3f), ROW(EMPTY_CHEST, 1.4f, 0.3f), ROW(SIGN, 1.3f, 0.3f), ROW(BARREL, 1.2f, 0.3f),
    ROW(RADIO, 1.4f, 0.3f), ROW(TABLE, 1.2f, 0.4f), ROW(PLANT, 1.2f, 0.3f), ROW(TREE, 1.2f, 0.8f), ROW(PADLOCK, 1.3f, 0.2f),
    FIGURE(COWERING, 1.2f), ROW(BLOCK, 1.2f, 0.5f), ROW(SANDBAGS, 1.2f, 0.5f), ROW(CAMERA, 1.5f, 0.3f), ROW(TURRET, 1.2f, 0.4f),
    ROW(CANNON, 2, 0.4f), ROW(MINE, 1.4f, 0.22f), ROW(FLAG, 2.6f, 0.35f), ROW(CONSOLE, 1.2f, 0.35f), ROW(TIME_BOMB, 1.3f, 0.35f), ROW(SAFE, 1.2f, 0.35f), ROW(CRACKS, 1, 0.5f),
    ROW(CASING, 1.1f, 0.06f), ROW(MEDKIT, 1.4f, 0.2f), ROW(KEY, 1.4f, 0.2f), ROW(COIN, 1.3f, 0.25f), ROW(PARCEL, 1.3f, 0.25f),
    LIKENESS(BUST), LIKENESS(FACE), LIKENESS(FEATURES), LIKENESS(LOCKS), LIKENESS(BEARD), LIKENESS(HEADGEAR),
    ROW(STAIRS_UP, 1.1f, 0.55f), ROW(STAIRS_DOWN, 1.1f, 0.55f),
    ROW(DISC, 1, 0.2f), ROW(SQUARE, 1, 0.2f), ROW(WEDGE, 1, 0.2f), ROW(BARS, 1, 0.2f), ROW(PLUS, 1, 0.2f),
    ICON(BREACH), ICON(CLOCK), ICON(GO), ICON(STAR), ICON(TICK), ICON(CROSS), ICON(PENNANT), ICON(SKULL),
    ICON(EYE), ICON(SIGHTS), ICON(FOOTPRINTS), ICON(SPEECH), ICON(BANG),
    ROW(POOL, 1, 1.5f), ROW(LATH, 1, 0.3f), ROW(LAMP, 1.1f, 0.25f), ROW(CHARGE, 1.4f, 0.25f),
};
// clang-format on

const Drawing *drawing_of(Stamp stamp) {
    return &DRAWINGS[stamp];
}

#define FINER 1.4f    // than they are shown, since turning a picture blurs it
#define FINEST 220.0f // pixels to a unit
#define LEEWAY 1.25f

enum {
    WIDTH = 2048,
    GAP = 2
};

// In rows, from the top left. Returns the height that they take.
static int lay_out(float scale, SDL_Rect cells[STAMP_COUNT]) {
    SDL_Point next = {GAP, GAP};
    int height = 0;
    for (int i = 0; i < STAMP_COUNT; i++) {
        const Drawing *drawing = drawing_of((Stamp)i);
        int side = ceil_to_int(2 * drawing->reach * drawing->usual_radius * scale);
        next = next.x + side + GAP > WIDTH ? (SDL_Point){GAP, height} : next;
        cells[i] = (SDL_Rect){next.x, next.y, side, side};
        next.x += side + GAP;
        height = int_max(height, next.y + side + GAP);
    }
    return height;
}

void stamps_fit(Stamps *stamps, SDL_Renderer *renderer, float pixels_per_unit) {
    float scale = float_clamp(FINER * pixels_per_unit, 16, FINEST);
    if (scale < stamps->pixels_per_unit * LEEWAY && scale > stamps->pixels_per_unit / LEEWAY) {
        return;
    }
    SDL_Rect cells[STAMP_COUNT];
    int height = lay_out(scale, cells);
    SDL_Color *pixels = ALLOC(SDL_Color, WIDTH * height);
    for (int i = 0; i < STAMP_COUNT; i++) {
        SDL_Rect cell = cells[i];
        paint_drawing(drawing_of((Stamp)i), pixels + cell.y * WIDTH + cell.x, cell.w, WIDTH);
        stamps->parts[i] = (Box){
            {(float)cell.x / (float)WIDTH, (float)cell.y / (float)height},
            {(float)(cell.x + cell.w) / (float)WIDTH, (float)(cell.y + cell.h) / (float)height}};
    }
    stamps_free(stamps);
    stamps->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                        WIDTH, height);
    stamps->pixels_per_unit = scale;
    SDL_UpdateTexture(stamps->texture, NULL, pixels, WIDTH * (int)sizeof *pixels);
    SDL_SetTextureBlendMode(stamps->texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(stamps->texture, SDL_ScaleModeLinear);
    free(pixels);
}

void stamps_free(Stamps *stamps) {
    SDL_DestroyTexture(stamps->texture);
    stamps->texture = NULL;
    stamps->pixels_per_unit = 0;
}
