// server/check: telling an author whether a map or a world can be walked, and finished.
//
//   check_report  a whole world, as text and JSON;  map_render: as ASCII and PNG
//   check         what is wrong with one map, in words
//   walkers       real soldiers on real trips
#pragma once

#include "server/walkability/walkability.h"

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

// The name of a room or a route that has one; otherwise the object's key.
ObjectKey check_name_of(const Level *level, const LevelObject *object);
