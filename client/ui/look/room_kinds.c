#include "client/ui/look/room_kinds.h"

#include <string.h>

// The first that has a word in a room's name; the last suits any.
// clang-format off
static const RoomKind KINDS[] = {
    {"bath wash ", MATERIAL_MOSAIC, false, {PIECE_FRIDGE, PIECE_TUB},
     {PIECE_TUB, PIECE_TOILET, PIECE_BASIN, PIECE_RADIATOR}},
    {"kitchen ", MATERIAL_CHEQUER, false, {PIECE_STOVE, PIECE_COUNTER},
     {PIECE_COUNTER, PIECE_STOVE, PIECE_FRIDGE, PIECE_RACK, PIECE_RADIATOR}},
    {"shop ", MATERIAL_CHEQUER, false, {PIECE_CABINET, PIECE_RACK},
     {PIECE_RACK, PIECE_RACK, PIECE_DESK, PIECE_SACKS, PIECE_RACK, PIECE_FRIDGE}},
    {"bed ", MATERIAL_CARPET, false, {PIECE_DRAWERS, PIECE_BED},
     {PIECE_BED, PIECE_DRAWERS, PIECE_DESK, PIECE_BOOKCASE, PIECE_RADIATOR, PIECE_PAPERS}},
    {"office ", MATERIAL_CARPET, false, {PIECE_CABINET, PIECE_DESK},
     {PIECE_DESK, PIECE_CABINET, PIECE_BOOKCASE, PIECE_DESK, PIECE_CABINET, PIECE_PAPERS, PIECE_RADIATOR}},
    {"depot store warehouse ", MATERIAL_CONCRETE, false, {PIECE_NONE, PIECE_NONE},
     {PIECE_RACK, PIECE_RACK, PIECE_SACKS, PIECE_CABINET, PIECE_RACK, PIECE_PAPERS}},
    {"living ", MATERIAL_BOARDS, true, {PIECE_ARMCHAIR, PIECE_SOFA},
     {PIECE_SOFA, PIECE_TELEVISION, PIECE_BOOKCASE, PIECE_ARMCHAIR, PIECE_DRAWERS, PIECE_RADIATOR, PIECE_PAPERS}},
    {"house cottage ", MATERIAL_BOARDS, true, {PIECE_ARMCHAIR, PIECE_SOFA},
     {PIECE_BED, PIECE_COUNTER, PIECE_STOVE, PIECE_BOOKCASE, PIECE_ARMCHAIR, PIECE_DRAWERS}},
    {"lobby ", MATERIAL_FLAGSTONES, true, {PIECE_PLANTER, PIECE_DESK},
     {PIECE_SOFA, PIECE_BENCH, PIECE_CABINET, PIECE_RADIATOR, PIECE_PAPERS}},
    {"hall corridor ", MATERIAL_FLAGSTONES, false, {PIECE_CABINET, PIECE_BENCH},
     {PIECE_RADIATOR, PIECE_PAPERS, PIECE_BENCH}},
    {"stair ", MATERIAL_FLAGSTONES, false, {PIECE_NONE, PIECE_NONE}, {PIECE_RADIATOR}},
    {"street road ", MATERIAL_ASPHALT, false, {PIECE_NONE, PIECE_SKIP}, {PIECE_NONE}},
    {"square ", MATERIAL_FLAGSTONES, false, {PIECE_PLANTER, PIECE_PLANTER}, {PIECE_NONE}},
    {"yard ", MATERIAL_TRACK, false, {PIECE_NONE, PIECE_NONE}, {PIECE_NONE}},
    {"garden ", MATERIAL_GRASS, false, {PIECE_PLANTER, PIECE_PLANTER}, {PIECE_NONE}},
    {"", MATERIAL_BOARDS, false, {PIECE_NONE, PIECE_NONE},
     {PIECE_SACKS, PIECE_RACK, PIECE_BENCH, PIECE_SACKS, PIECE_PAPERS, PIECE_BENCH}}};
// clang-format on

static bool has_any_word(const char *name, const char *words) {
    for (; *words; words += strcspn(words, " ") + 1) {
        for (const char *rest = name; *rest; rest++) {
            if (SDL_strncasecmp(rest, words, strcspn(words, " ")) == 0) {
                return true;
            }
        }
    }
    return false;
}

const RoomKind *room_kind_of(const char *name) {
    const RoomKind *kind = KINDS;
    while (kind->words[0] && !has_any_word(name, kind->words)) {
        kind++;
    }
    return kind;
}
