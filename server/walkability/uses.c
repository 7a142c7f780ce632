#include "server/walkability/uses.h"

#include "common/map/raycast.h"
#include "server/sim/reach.h"
#include "server/sim/rules.h"

static bool can_aim(const Survey *survey, const void *object, Vec2 at) {
    return reach_by_aiming(&survey->map, object, at);
}

static bool can_step(const Survey *survey, const void *object, Vec2 at) {
    return reach_by_stepping(&survey->map, object, at);
}

static bool has_lane(const Survey *survey, const void *object, Vec2 at) {
    Vec2 enemy = ((const LevelObject *)object)->at;
    return vec2_within(at, enemy, rules_default().weapon_range) &&
           raycast_clear(&survey->map, at, enemy);
}

static bool within(const Survey *survey, const LevelObject *object, float distance,
                   SampleTest *suits) {
    Vec2 margin = {distance, distance};
    return survey_any_reached(survey, vec2_sub(object->at, margin), vec2_add(object->at, margin),
                              suits, object);
}

static bool gets_to(const Survey *survey, Vec2 point) {
    int patch = survey_patch_near(survey, point);
    return patch != NO_PATCH && survey->patches[patch].is_reached;
}

// Each search looks close by first, where the answer nearly always is.
bool uses_can_reach(const Survey *survey, const LevelObject *object) {
    Use use = family_row(object->family)->use;
    if (use != USE_NONE) {
        SampleTest *suits = use == USE_BY_AIMING ? can_aim : can_step;
        return within(survey, object, 0.6f, suits) ||
               within(survey, object, reach_of(object), suits);
    }
    if (object->family == FAMILY_TARGET || object->family == FAMILY_HOSTILE) {
        return within(survey, object, 0.3f, has_lane) ||
               within(survey, object, rules_default().weapon_range, has_lane);
    }
    for (int i = 0; object->family == FAMILY_ROUTE && i < object->outline.count; i++) {
        if (!gets_to(survey, object->outline.points[i])) {
            return false;
        }
    }
    return object->family != FAMILY_SPAWN || gets_to(survey, object->at);
}
