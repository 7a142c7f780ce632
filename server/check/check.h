// server/check: telling an author whether a map or a world can be walked.
//
//   check         what is wrong with one map, in words;  check_world: following the portals
//   check_report  as text and JSON;  check_picture: as ASCII and PNG
//   walkers       real soldiers on real trips;  itinerary: their goals, and the portals between
#pragma once

#include "common/os/bitmap.h"
#include "server/walkability/standing.h"

typedef struct CheckDesc {
    Probe probe;
    bool has_from;
    Vec2 from;
    Progress progress;
} CheckDesc;

typedef enum Topic {
    TOPIC_ROOM,
    TOPIC_OBJECT,
    TOPIC_FLOOR, // free ground that the flood does not get to
    TOPIC_ROUTE,
} Topic;

typedef struct Remark {
    Topic topic;
    int index; // of the room or the object
    Vec2 at;
    ObjectKey name;
    char what[160];
    bool is_fault, is_unreachable;
    bool has_widest;
    float widest; // radius of the widest body that would get there; zero if none would
} Remark;

// It points to the level and to itself. Release with check_free.
typedef struct Check {
    Rooms rooms;
    Walls walls;
    Survey survey;
    Standing *standings;
    Remark *remarks;
    int remark_count;
} Check;

// The places that a flood starts from. With none, it takes the largest free region.
typedef struct Starts {
    Vec2 *points;
    int count;
} Starts;

bool check_is_possible(const Level *level, Probe probe, Error *error);
Survey check_flood(const Level *level, const Rooms *rooms, Probe probe, Starts starts,
                   Progress progress);

void check_map(Check *check, const Level *level, Starts starts, const CheckDesc *desc);
void check_free(Check *check);

// A room's name or, if it has none, its key.
ObjectKey check_room_name(const Check *check, int room);

// One character a sample. `row` has room for them and a terminator.
void check_draw_row(const Survey *survey, int y, char *row);
Bitmap check_draw_picture(const Check *check);
