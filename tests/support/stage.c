#include "tests/support/stage.h"

#include "server/formats/map/text_grid.h"
#include "tests/support/referee.h"

static Vec2 turn(Vec2 point, Vec2 extent, int quarters) {
    for (int i = 0; i < quarters; i++) {
        point = vec2(extent.y - point.y, point.x);
        extent = vec2(extent.y, extent.x);
    }
    return point;
}

Vec2 stage_point(const Stage *stage, float x, float y) {
    return turn(vec2(x, y), stage->extent, stage->desc.rotation);
}

Vec2 stage_unturn(const Stage *stage, Vec2 point) {
    Vec2 extent = stage->desc.rotation % 2 ? vec2(stage->extent.y, stage->extent.x) : stage->extent;
    return turn(point, extent, (4 - stage->desc.rotation) % 4);
}

static Level level_from_rows(const char *rows) {
    char *text = alloc_text(rows);
    for (char *c = text; *c; c++) {
        *c = (char)(*c == '/' ? '\n' : strchr("#=TSC+", *c) ? *c : '.');
    }
    Level level = {.name = "m"};
    Error error;
    CHECK(text_grid_read(BYTES_OF_TEXT(text), &level, &error), "%s", error.text);
    free(text);
    return level;
}

static void copy_turned(Stage *stage, const Level *from) {
    int split = int_max(stage->desc.split, 1);
    int width = from->width * split;
    int height = from->height * split;
    bool sideways = stage->desc.rotation % 2;
    Level *to = &stage->level;
    Error error;
    stage->extent = vec2_scale(vec2((float)from->width, (float)from->height), from->tile_size);
    assert_true(level_set_size(to, sideways ? height : width, sideways ? width : height,
                               from->tile_size / (float)split, &error));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Vec2 at = turn(vec2((float)x + 0.5f, (float)y + 0.5f),
                           vec2((float)width, (float)height), stage->desc.rotation);
            to->tiles[(int)at.y * to->width + (int)at.x] =
                from->tiles[y / split * from->width + x / split];
        }
    }
    for (const LevelObject *object = from->objects;
         object != END_OF(from->objects, from->object_count); object++) {
        LevelObject *copy = level_add_object(
            to, object->type, object->name, stage_point(stage, object->at.x, object->at.y), &error);
        assert_non_null(copy);
        for (int i = 0; i < object->property_count; i++) {
            assert_true(level_object_set(copy, object->properties[i].name,
                                         object->properties[i].value, &error));
        }
    }
}

static void read_bodies(Stage *stage) {
    stage->body_count = stage->soldier_count = 0;
    for (int cursor = 0; sim_next_body(stage->sim, &cursor, &stage->bodies[stage->body_count]);) {
        stage->soldier_count += stage->bodies[stage->body_count++].kind == KIND_SOLDIER;
        assert_true(stage->body_count < STAGE_BODIES);
    }
}

Stage *stage_open(StageDesc desc) {
    Stage *stage = ALLOC(Stage, 1);
    stage->desc = desc;
    stage->rng.state = desc.seed * 4 + (uint64_t)desc.rotation;
    stage->closest = INFINITY;
    snprintf(stage->label, sizeof stage->label, "[rotation %d, split %d, seed %d]", desc.rotation,
             desc.split, (int)desc.seed);
    Level written = desc.rows ? level_from_rows(desc.rows) : (Level){0};
    copy_turned(stage, desc.rows ? &written : desc.level);
    level_free(&written);
    Error error;
    stage->sim = sim_create(&(SimDesc){.level = &stage->level,
                                       .rules = desc.rules ? *desc.rules : rules_default(),
                                       .seed = desc.seed,
                                       .draft = desc.draft,
                                       .max_squads = STAGE_SQUADS,
                                       .max_soldiers = STAGE_BODIES},
                            &error);
    CHECK(stage->sim, "%s", error.text);
    referee_begin(stage);
    read_bodies(stage);
    return stage;
}

void stage_close(Stage *stage) {
    sim_destroy(stage->sim);
    level_free(&stage->level);
    inventory_free(&stage->goods);
    free(stage->walls.tiles);
    free(stage);
}

static bool find_mark(Stage *stage, char letter, int nth, float jitter, Vec2 *at) {
    Vec2 cell = {0.5f, 0.5f};
    for (const char *c = stage->desc.rows; *c; c++) {
        if (*c == letter && nth-- == 0) {
            float x = cell.x + rng_between(&stage->rng, -jitter, jitter);
            *at = stage_point(stage, x, cell.y + rng_between(&stage->rng, -jitter, jitter));
            return true;
        }
        cell = *c == '/' ? vec2(0.5f, cell.y + 1) : vec2(cell.x + 1, cell.y);
    }
    return false;
}

Vec2 stage_mark(Stage *stage, char letter, int nth, float jitter) {
    Vec2 at;
    CHECK(find_mark(stage, letter, nth, jitter, &at), "no mark %c", letter);
    return at;
}

int stage_add(Stage *stage, SquadDesc desc) {
    assert_true(sim_add_squad(stage->sim, stage->squad_count, &desc));
    sim_lend_inventory(stage->sim, stage->squad_count, &stage->goods);
    read_bodies(stage);
    return stage->squad_count++;
}

int stage_add_marked(Stage *stage, char letter, const char *unit) {
    SquadDesc desc = {0};
    for (Vec2 at; find_mark(stage, letter, desc.soldier_count, 0.15f, &at);) {
        desc.soldiers[desc.soldier_count].at = at;
        TEXT_COPY(desc.soldiers[desc.soldier_count].unit, unit);
        desc.soldier_count++;
    }
    return stage_add(stage, desc);
}

void stage_order(Stage *stage, int squad, Order order) {
    assert_true(stage->input_count < COUNT_OF(stage->inputs));
    stage->inputs[stage->input_count++] = (Input){INPUT_ORDER, (uint32_t)squad, .order = order};
}

void stage_move(Stage *stage, int squad, Vec2 to) {
    stage_order(stage, squad, (Order){.kind = ORDER_MOVE, .vector = to});
}

void stage_hold_fire(Stage *stage, int squad) {
    stage_order(stage, squad, (Order){.kind = ORDER_FIRE, .choice = FIRE_HOLD});
}

void stage_step(Stage *stage) {
    BodyReport before[STAGE_BODIES];
    int count_before = stage->body_count;
    memcpy(before, stage->bodies, (size_t)count_before * sizeof *before);
    sim_step(stage->sim, stage->inputs, stage->input_count);
    stage->input_count = 0;
    stage->ticks++;
    int count;
    for (const Request *request = sim_requests(stage->sim, &count); count-- > 0; request++) {
        if (request->kind == REQUEST_THROW) {
            sim_settle_throw(stage->sim, request->grenade, true);
        }
    }
    read_bodies(stage);
    referee_watch(stage, count_before == stage->body_count ? before : stage->bodies);
}

void stage_run(Stage *stage, float seconds) {
    for (int tick = 0; tick < ticks_from_seconds(seconds); tick++) {
        stage_step(stage);
    }
}

// Steps once and adds each soldier's step to `walked`. Returns who has walked farthest.
static int step_and_measure(Stage *stage, float *walked) {
    Vec2 before[STAGE_BODIES] = {0};
    for (int i = 0; i < stage->soldier_count; i++) {
        before[i] = stage->bodies[i].at;
    }
    stage_step(stage);
    int farthest = 0;
    for (int i = 0; i < stage->soldier_count; i++) {
        walked[i] += vec2_distance(before[i], stage->bodies[i].at);
        farthest = walked[i] > walked[farthest] ? i : farthest;
    }
    return farthest;
}

void stage_settle(Stage *stage, float seconds) {
    for (int tick = 0, still = 0; still < TICKS_PER_SECOND; tick++) {
        float walked[STAGE_BODIES] = {0};
        int mover = step_and_measure(stage, walked);
        still = walked[mover] > 0 ? 0 : still + 1;
        Vec2 at = stage_unturn(stage, stage->bodies[mover].at);
        CHECK(tick - still < ticks_from_seconds(seconds),
              "%s soldier %d still moves at (%.2f, %.2f)", stage->label, mover, at.x, at.y);
    }
}

void stage_check_still(Stage *stage) {
    for (int second = 0; second < 3; second++) {
        float walked[STAGE_BODIES] = {0};
        int mover = 0;
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
            mover = step_and_measure(stage, walked);
        }
        CHECK(walked[mover] <= 0.01f, "%s soldier %d moved %.3f at rest", stage->label, mover,
              walked[mover]);
    }
}

void stage_check_near(const Stage *stage, int body, Vec2 point, float within) {
    Vec2 at = stage_unturn(stage, stage->bodies[body].at);
    Vec2 wanted = stage_unturn(stage, point);
    CHECK(vec2_within(at, wanted, within),
          "%s tick %d: body %d is at (%.2f, %.2f), not within %g of (%.2f, %.2f)", stage->label,
          stage->ticks, body, at.x, at.y, within, wanted.x, wanted.y);
}

void stage_each(Scene *scene, const char *rows, int split, int seeds) {
    for (int i = 0; i < 4 * seeds; i++) {
        scene(
            (StageDesc){.rows = rows, .rotation = i % 4, .split = split, .seed = (uint64_t)i / 4});
    }
}
