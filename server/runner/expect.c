#include "server/runner/expect.h"

#include "protocol/codec/json_form.h"
#include "protocol/codec/json_lines.h"

static bool read_event_count(const json_t *item, Expectation *expectation, Error *error) {
    int exactly = -1;
    expectation->least = json_object_get(item, "at_most") ? 0 : 1;
    bool ok = json_check_keys(item, "event at_s count at_least at_most", error) &&
              json_read_choice(item, "event", EVENT_NAMES, EVENT_TYPE_COUNT, &expectation->event,
                               error) &&
              json_read_int(item, "at_least", 0, INT32_MAX, &expectation->least, error) &&
              json_read_int(item, "at_most", 0, INT32_MAX, &expectation->most, error) &&
              json_read_int(item, "count", 0, INT32_MAX, &exactly, error);
    if (exactly >= 0) {
        expectation->least = expectation->most = exactly;
    }
    return ok;
}

static bool read_body_state(const json_t *item, Expectation *expectation, Error *error) {
    int hp = -1;
    expectation->within = json_object_get(item, "near") ? 0.1 : -1;
    bool ok = json_check_keys(item, "id at_s hp near within", error) &&
              json_require(item, "id", error) &&
              json_read_int(item, "id", 1, INT32_MAX, &expectation->id, error) &&
              json_read_int(item, "hp", 0, UINT16_MAX, &hp, error) &&
              json_read_point(item, "near", &expectation->near, error) &&
              json_read_number(item, "within", 0, MAX_COORDINATE, &expectation->within, error);
    if (hp >= 0) {
        expectation->least = expectation->most = hp;
    }
    return ok &&
           (hp >= 0 || json_object_get(item, "near") || FAIL(error, "give \"hp\" or \"near\""));
}

bool expect_read(const json_t *item, int last_tick, Expectation *expectation, Error *error) {
    *expectation = (Expectation){.event = -1, .most = INT32_MAX};
    double seconds = (double)last_tick / TICKS_PER_SECOND;
    if (!json_read_number(item, "at_s", 0, seconds + 1e-6, &seconds, error)) {
        return false;
    }
    expectation->tick = int_max(1, (int)(seconds * TICKS_PER_SECOND + 0.5));
    if (expectation->tick > last_tick) {
        return FAIL(error, "a run of no ticks can expect nothing");
    }
    return json_object_get(item, "event") ? read_event_count(item, expectation, error)
                                          : read_body_state(item, expectation, error);
}

static bool check_body(const Expectation *expectation, const Sim *sim, Error *error) {
    BodyReport body;
    for (int cursor = 0; sim_next_body(sim, &cursor, &body);) {
        if (body.id != (EntityId)expectation->id) {
            continue;
        }
        if (body.hp < expectation->least || body.hp > expectation->most) {
            return FAIL(error, "%d has %d hp, not %d", expectation->id, body.hp,
                        expectation->least);
        }
        return expectation->within < 0 ||
               vec2_within(body.at, expectation->near, (float)expectation->within) ||
               FAIL(error, "%d is at [%.2f, %.2f], not within %g of [%g, %g]", expectation->id,
                    body.at.x, body.at.y, expectation->within, expectation->near.x,
                    expectation->near.y);
    }
    return FAIL(error, "nothing has the id %d", expectation->id);
}

bool expect_check(Expectation *expectation, const World *world, const Sim *sim, Error *error) {
    const Event *event;
    for (EventCursor cursor = {0}; (event = world_next_event(world, &cursor));) {
        expectation->seen += (int)event->type == expectation->event;
    }
    if (sim_tick(sim) != (Tick)expectation->tick) {
        return true;
    }
    if (expectation->event < 0) {
        return check_body(expectation, sim, error);
    }
    bool too_few = expectation->seen < expectation->least;
    return (!too_few && expectation->seen <= expectation->most) ||
           FAIL(error, "there were %d %s events; expected at %s %d", expectation->seen,
                EVENT_NAMES[expectation->event], too_few ? "least" : "most",
                too_few ? expectation->least : expectation->most);
}
