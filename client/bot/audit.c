#include "client/bot/audit.h"

#include "common/map/collide.h"

// A position is rounded to 1/64 on each axis, and a step may be a hair long.
#define ROUNDING 0.012f
#define STEP_SLACK 0.0015f

static bool audit_place(const Session *session, const ViewEntity *entity, Error *error) {
    float radius = entity->kind == KIND_SOLDIER
                       ? armoury_unit(session_armoury(session), entity->sort)->radius
                       : session->welcome.target_radius;
    Vec2 at = view_entity_position(entity);
    return !collide_touches(&session->map, at, radius - ROUNDING) ||
           FAIL(error, "entity %u is in a wall at (%.2f, %.2f)", entity->slot, at.x, at.y);
}

static bool audit_speed(const Session *session, const ViewEntity *before, const ViewEntity *entity,
                        Error *error) {
    int ticks = ticks_between(before->tick, entity->tick);
    float speed = armoury_unit(session_armoury(session), entity->sort)->speed;
    float step = speed / (float)session->welcome.tick_rate + STEP_SLACK;
    float distance = vec2_distance(view_entity_position(before), view_entity_position(entity));
    return distance <= (float)ticks * step + 2 * ROUNDING ||
           FAIL(error, "entity %u moved %.2f in %d ticks", entity->slot, distance, ticks);
}

// `before` is NULL for one that has just come into view.
static bool audit_entity(const Session *session, const ViewEntity *before, const ViewEntity *entity,
                         Error *error) {
    if (tick_is_after(entity->tick, session->mirror.view.tick) ||
        (before && tick_is_after(before->tick, entity->tick))) {
        return FAIL(error, "entity %u is out of step with time", entity->slot);
    }
    bool walked = before && view_entity_continues(before, entity);
    if (walked && before->x == entity->x && before->y == entity->y) {
        return true;
    }
    if (entity->kind == KIND_SOLDIER) {
        return audit_place(session, entity, error) &&
               (!walked || audit_speed(session, before, entity, error));
    }
    // An author may put a target where it does not fit, but it must never be knocked there.
    return entity->kind != KIND_TARGET || !walked || audit_place(session, entity, error);
}

bool audit_view(const Session *session, Error *error) {
    const View *view = &session->mirror.view;
    const View *previous = &session->mirror.previous;
    if (previous->count > 0 && !tick_is_after(view->tick, previous->tick)) {
        return FAIL(error, "tick %u came after tick %u", view->tick, previous->tick);
    }
    int own = 0;
    for (int i = 0, cursor = 0; i < view->count; i++) {
        const ViewEntity *entity = &view->entities[i];
        own += session_owns(session, entity) && entity->tick == view->tick;
        if (!audit_entity(session, view_seek(previous, &cursor, entity->slot), entity, error)) {
            return FAIL_AT(error, "tick %u", view->tick);
        }
    }
    return own > 0 || FAIL(error, "tick %u has no news of our own squad", view->tick);
}
