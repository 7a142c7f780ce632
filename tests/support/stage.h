// A scene for tests of the simulation, with a referee. The referee sees only positions and events,
// and checks every tick that nobody is in a wall or too fast and that no shot goes through a
// friend.
#pragma once

#include "common/base/alloc.h"
#include "common/base/rng.h"
#include "server/sim/sim.h"
#include "tests/support/check.h"

enum {
    STAGE_BODIES = 1024,
    STAGE_SQUADS = 128,
    STAGE_FLIGHTS = 2048
};

typedef struct StageDesc {
    // Rows split by '/'. Letters other than T, S and C are floor that stage_mark can find.
    const char *rows;
    const Level *level; // instead of rows
    int rotation;       // quarter turns clockwise
    int split;          // tiles to a cell's side; zero for one
    uint64_t seed;
    const Rules *rules;
    const Armoury *draft;
} StageDesc;

typedef struct Flight {
    Vec2 at, direction;
    float left;
    int by;
    float speed;
} Flight;

typedef struct Stage {
    StageDesc desc;
    Vec2 extent; // before rotation
    Level level;
    Sim *sim;
    Rng rng;
    char label[96]; // for messages

    int squad_count, soldier_count, body_count;
    BodyReport bodies[STAGE_BODIES]; // soldiers in the order added, then targets
    Input inputs[STAGE_SQUADS * 2];
    int input_count;

    int ticks;
    int events[EVENT_TYPE_COUNT];
    int shots_by[STAGE_BODIES];
    int blows;
    float closest; // that two soldiers' centres have come
    int bullets_into_friends;
    int frags, friends_caught; // within a blast of their own team's
    Level walls;               // its tiles, with the doors that are shut
    Inventory goods;           // every squad's, which never run out
    Flight flights[STAGE_FLIGHTS];
    int flight_count;
} Stage;

Stage *stage_open(StageDesc desc);
void stage_close(Stage *stage);

// A point of the scene as it was written, in the rotated map; and back.
Vec2 stage_point(const Stage *stage, float x, float y);
Vec2 stage_unturn(const Stage *stage, Vec2 point);

// The centre of the nth cell with that letter, moved by up to `jitter` each way.
Vec2 stage_mark(Stage *stage, char letter, int nth, float jitter);

// Each returns the squad's number.
int stage_add(Stage *stage, SquadDesc desc);
int stage_add_marked(Stage *stage, char letter, const char *unit);

void stage_order(Stage *stage, int squad, Order order);
void stage_move(Stage *stage, int squad, Vec2 to);
void stage_hold_fire(Stage *stage, int squad);

void stage_step(Stage *stage);
void stage_run(Stage *stage, float seconds);

// Steps until nobody has moved for a second. Fails if that takes longer than `seconds`.
void stage_settle(Stage *stage, float seconds);

// Fails if anyone moves more than 0.01 in any of the next three seconds.
void stage_check_still(Stage *stage);

void stage_check_near(const Stage *stage, int body, Vec2 point, float within);

static inline const BodyReport *stage_target(const Stage *stage, int nth) {
    return &stage->bodies[stage->soldier_count + nth];
}

// Calls `scene` for each of four rotations and `seeds` seeds.
typedef void Scene(StageDesc desc);
void stage_each(Scene *scene, const char *rows, int split, int seeds);

// A map of rooms `room` tiles a side with doors `door` wide, or with `maze` only enough doors to
// join them all. Release with level_free.
Level level_of_rooms(int rooms, int room, int door, bool maze, uint64_t seed);
