// The samples at which a body fits, as patches and the links between them, and the flood over them.
#pragma once

#include "common/base/progress.h"
#include "common/map/tilemap.h"
#include "server/nav/nav.h"
#include "server/walkability/rooms.h"

enum {
    NO_PATCH = -1,
    MAX_SAMPLES = 1 << 29
};

typedef struct Probe {
    float radius, step;
    float origin; // of the first sample
} Probe;

static inline Probe probe_at_half_steps(float radius, float step) {
    return (Probe){radius, step, step / 2};
}

// Free samples side by side in one row and one room.
typedef struct RowSpan {
    int first, last;
    int patch;
} RowSpan;

// A 4-connected part of one room, or of the floor that is in none.
typedef struct Patch {
    int room;
    int size; // in samples
    Vec2 at;  // one of them
    bool is_start, is_reached;
} Patch;

typedef struct RoomLink {
    int a, b; // patches that touch
} RoomLink;

// It points to the level and its rooms. Release with survey_free.
typedef struct Survey {
    const Level *level;
    const Rooms *rooms;
    Tilemap map;
    Probe probe;
    Lattice lattice;
    RowSpan *spans;
    int *row_starts; // each row's first span, and one past the end
    Patch *patches;
    RoomLink *links;
    int span_count, patch_count, link_count;
    int *regions; // by patch: the first of those that it is connected to
    int free, reached;
} Survey;

// Whether it is within MAX_SAMPLES, as it must be for survey_make.
bool survey_is_possible(const Level *level, Probe probe);

Survey survey_make(const Level *level, const Rooms *rooms, Probe probe, Progress progress);
void survey_free(Survey *survey);

// The patch of the free sample nearest to a point, with no wall between; NO_PATCH if none is near.
int survey_patch_near(const Survey *survey, Vec2 point);
int survey_patch_at(const Survey *survey, int column, int row); // of one sample, or NO_PATCH
int survey_largest_region(const Survey *survey);                // a patch of it, or NO_PATCH

// Marks all that is connected to a patch as reached. NO_PATCH does nothing.
void survey_flood(Survey *survey, int patch);

bool survey_reaches(const Survey *survey, Vec2 point); // the patch near it

// Whether `suits` says yes to some reached sample in the box.
typedef bool SampleTest(const Survey *survey, const void *context, Vec2 at);
bool survey_any_reached(const Survey *survey, Vec2 low, Vec2 high, SampleTest *suits,
                        const void *context);

// Sets each of `fits` to what nav_fits says of that point, at far less than the cost of asking.
void fits_mark_row(const Nav *nav, Lattice lattice, int row, uint8_t *fits);
