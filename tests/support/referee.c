#include "tests/support/referee.h"

double referee_clearance(const Level *level, Vec2 at, double reach) {
    double size = level->tile_size;
    double nearest = reach;
    for (int y = (int)floor((at.y - reach) / size); y <= (int)floor((at.y + reach) / size); y++) {
        for (int x = (int)floor((at.x - reach) / size); x <= (int)floor((at.x + reach) / size);
             x++) {
            bool inside = x >= 0 && y >= 0 && x < level->width && y < level->height;
            if (!inside || !tile_is_floor(level->tiles[y * level->width + x])) {
                double dx = fmax(0, fmax(x * size - at.x, at.x - (x + 1) * size));
                double dy = fmax(0, fmax(y * size - at.y, at.y - (y + 1) * size));
                nearest = fmin(nearest, sqrt(dx * dx + dy * dy));
            }
        }
    }
    return nearest;
}

double referee_distance_to_segment(Vec2 from, Vec2 to, Vec2 point) {
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double along =
        ((point.x - from.x) * dx + (point.y - from.y) * dy) / fmax(dx * dx + dy * dy, 1e-12);
    along = along < 0 ? 0 : along > 1 ? 1 : along;
    dx = from.x + along * dx - point.x;
    dy = from.y + along * dy - point.y;
    return sqrt(dx * dx + dy * dy);
}

static int index_of(const Stage *stage, EntityId id) {
    for (int i = 0; i < stage->body_count; i++) {
        if (stage->bodies[i].id == id) {
            return i;
        }
    }
    fail_msg("an event names %u, which is nobody", id);
    return 0;
}

// The tests' doors have no size, so each fills its cell.
static void set_door(Stage *stage, Vec2 at, bool is_shut) {
    int split = (int)lroundf(1 / stage->level.tile_size);
    for (int i = 0; i < split * split; i++) {
        int x = (int)at.x * split + i % split;
        int y = (int)at.y * split + i / split;
        stage->walls.tiles[y * stage->walls.width + x] = is_shut ? TILE_WALL : TILE_EMPTY;
    }
}

void referee_begin(Stage *stage) {
    const Level *level = &stage->level;
    size_t size = (size_t)level->width * (size_t)level->height;
    stage->walls = (Level){.width = level->width,
                           .height = level->height,
                           .tile_size = level->tile_size,
                           .tiles = memcpy(ALLOC(uint8_t, size), level->tiles, size)};
    for (int i = 0; i < level->object_count; i++) {
        if (level->objects[i].family == FAMILY_DOOR) {
            set_door(stage, level->objects[i].at, true);
        }
    }
}

static bool has_wall_between(const Stage *stage, Vec2 from, Vec2 to) {
    const Level *walls = &stage->walls;
    for (int i = 0; i <= 400; i++) {
        double x = (from.x + (to.x - from.x) * (float)i / 400.0) / walls->tile_size;
        double y = (from.y + (to.y - from.y) * (float)i / 400.0) / walls->tile_size;
        if (walls->tiles[(int)y * walls->width + (int)x] == TILE_WALL) {
            return true;
        }
    }
    return false;
}

static void watch_blast(Stage *stage, const Event *blast, const Gear *gear) {
    stage->frags++;
    for (const BodyReport *body = stage->bodies; body < stage->bodies + stage->soldier_count;
         body++) {
        if (body->hp > 0 && body->team == stage->bodies[index_of(stage, blast->by)].team &&
            vec2_within(body->at, blast->at, gear->radius) &&
            !has_wall_between(stage, blast->at, body->at)) {
            stage->friends_caught++;
            print_message("%s tick %d: a friend at (%.2f, %.2f) is caught from (%.2f, %.2f)\n",
                          stage->label, stage->ticks, body->at.x, body->at.y, blast->at.x,
                          blast->at.y);
        }
    }
}

static void watch_bodies(Stage *stage, const BodyReport *before, uint64_t climbers,
                         bool has_door_swung) {
    const Rules *rules = sim_rules(stage->sim);
    for (int i = 0; i < stage->body_count; i++) {
        const BodyReport *body = &stage->bodies[i];
        bool soldier = i < stage->soldier_count;
        if (stage->ticks > 1 && vec2_within(body->at, before[i].at, 0)) {
            continue;
        }
        double radius = soldier ? body->unit->radius : rules->target_radius;
        CHECK(referee_clearance(&stage->walls, body->at, radius) >= radius - 0.002,
              "%s tick %d: body %d is in a wall at (%f, %f)", stage->label, stage->ticks, i,
              body->at.x, body->at.y);
        bool came_back = before[i].hp == 0 && body->hp > 0;
        bool has_climbed =
            soldier && (climbers >> body->squad % 64 & 1 ||
                        (body->team == NEUTRAL_TEAM && !vec2_within(body->at, before[i].at, 8)));
        bool is_borne =
            body->carrier || (body->hp == 0 && has_door_swung); // or dragged out of a doorway
        CHECK(!soldier || came_back || has_climbed || is_borne ||
                  vec2_within(body->at, before[i].at, body->unit->speed * TICK_SECONDS + 0.002f),
              "%s tick %d: soldier %d is too fast", stage->label, stage->ticks, i);
        for (int j = 0; soldier && body->hp > 0 && j < stage->soldier_count; j++) {
            if (j != i && stage->bodies[j].hp > 0 &&
                vec2_within(body->at, stage->bodies[j].at, stage->closest)) {
                stage->closest = vec2_distance(body->at, stage->bodies[j].at);
            }
        }
    }
}

// Triggers are pulled earlier in a tick than the fallen get up.
static bool has_just_got_up(const Stage *stage, const BodyReport *body) {
    int count;
    const Event *events = sim_events(stage->sim, &count);
    for (int i = 0; i < count; i++) {
        if (events[i].type == EVENT_RESPAWNED && events[i].on == body->id) {
            return true;
        }
    }
    return false;
}

// The first standing friend of `shooter` whose body the segment touches, or -1.
static int friend_on(const Stage *stage, int shooter, Vec2 from, Vec2 to) {
    for (int i = 0; i < stage->soldier_count; i++) {
        const BodyReport *other = &stage->bodies[i];
        if (i != shooter && other->hp > 0 &&
            (other->team == stage->bodies[shooter].team ||
             (other->team == NEUTRAL_TEAM && stage->bodies[shooter].team == PLAYERS_TEAM)) &&
            referee_distance_to_segment(from, to, other->at) < other->unit->radius &&
            !has_just_got_up(stage, other)) {
            return i;
        }
    }
    return -1;
}

static void watch_event(Stage *stage, const Event *event) {
    const Gear *gear = armoury_gear(sim_armoury(stage->sim), event->gear);
    stage->events[event->type]++;
    if (event->type == EVENT_DOOR) {
        set_door(stage, event->at, door_state_is_shut(event->amount));
    }
    if (event->type == EVENT_BLAST && gear->kind == GEAR_EXPLOSIVE) {
        watch_blast(stage, event, gear);
    }
    if (event->type == EVENT_HIT) {
        stage->blows += gear->kind == GEAR_BLADE;
        CHECK(stage->bodies[index_of(stage, event->by)].team !=
                  stage->bodies[index_of(stage, event->on)].team,
              "%s a friend was hurt", stage->label);
    }
    if (event->type != EVENT_SHOT) {
        return;
    }
    int shooter = index_of(stage, event->by);
    Vec2 from = stage->bodies[shooter].at;
    Vec2 foe = event->on ? stage->bodies[index_of(stage, event->on)].at : from; // none, to suppress
    stage->shots_by[shooter]++;
    CHECK(vec2_within(from, foe, gear->range + 0.001f), "%s a shot out of range", stage->label);
    CHECK(friend_on(stage, shooter, from, foe) < 0 &&
              friend_on(stage, shooter, from, event->to) < 0,
          "%s tick %d: soldier %d fired through a friend", stage->label, stage->ticks, shooter);
    assert_true(stage->flight_count < STAGE_FLIGHTS);
    // Followed past its aim and through enemies, so this can only count too many.
    stage->flights[stage->flight_count++] =
        (Flight){from, vec2_direction(from, event->to), vec2_distance(from, event->to) + 0.5f,
                 shooter, gear->speed};
}

static void watch_flights(Stage *stage) {
    int kept = 0;
    for (int i = 0; i < stage->flight_count; i++) {
        Flight flight = stage->flights[i];
        float stretch = float_min(flight.left, flight.speed * TICK_SECONDS);
        Vec2 from = flight.at;
        flight.at = vec2_along(from, flight.direction, stretch);
        flight.left -= stretch;
        if (friend_on(stage, flight.by, from, flight.at) >= 0) {
            stage->bullets_into_friends++;
        } else if (flight.left > 0) {
            stage->flights[kept++] = flight;
        }
    }
    stage->flight_count = kept;
}

static void follow_ground(Stage *stage) {
    int count;
    for (const MapUpdate *update = sim_updates(stage->sim, &count); count-- > 0; update++) {
        if (update->kind == UPDATE_TILE) {
            KnownTile tile = sim_changed_tile(stage->sim, update->index, ALL_SEEING);
            stage->walls.tiles[tile.y * stage->walls.width + tile.x] = (uint8_t)tile.now;
        }
    }
}

void referee_watch(Stage *stage, const BodyReport *before) {
    int count;
    const Event *events = sim_events(stage->sim, &count);
    uint64_t climbers = 0;
    int doors = stage->events[EVENT_DOOR];
    follow_ground(stage);
    for (int i = 0; i < count; i++) {
        watch_event(stage, &events[i]);
        climbers |= (uint64_t)(events[i].type == EVENT_TRAVELLED) << events[i].squad % 64;
    }
    watch_bodies(stage, before, climbers, stage->events[EVENT_DOOR] > doors);
    watch_flights(stage);
}
