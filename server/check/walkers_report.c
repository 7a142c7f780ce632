// What the walkers found, for a person or for a program.
#include "protocol/codec/json_form.h"
#include "server/check/walkers.h"

enum {
    STALLS_PRINTED = 50
};

bool walk_result_passes(const WalkResult *result) {
    bool passes = 199 * (int64_t)result->stuck <= result->arrived;
    for (int i = 0; i < result->route_count; i++) {
        passes &= result->routes[i].is_finished;
    }
    return passes;
}

static const char *map_of(const WalkResult *result, Goal goal) {
    return result->atlas->maps[goal.map].name;
}

json_t *walk_result_json(const WalkResult *result) {
    json_t *stalls = json_array();
    for (const Stall *stall = result->stalls; stall != END_OF(result->stalls, result->stall_count);
         stall++) {
        json_array_append_new(
            stalls,
            json_pack("{ss so ss so sb}", "map", map_of(result, stall->at), "at",
                      json_from_point(stall->at.at), "goal_map", map_of(result, stall->goal),
                      "goal", json_from_point(stall->goal.at), "stuck", stall->ended_trip));
    }
    json_t *routes = json_array();
    for (const RouteWalk *walk = result->routes;
         walk != END_OF(result->routes, result->route_count); walk++) {
        json_array_append_new(routes,
                              json_pack("{ss ss so? so}", "map", map_of(result, walk->next), "name",
                                        walk->name.text, "not_reached",
                                        walk->is_finished ? NULL : json_from_point(walk->next.at),
                                        "stray", json_from_float(walk->stray)));
    }
    return json_pack("{si si si si so so}", "trips", result->arrived + result->stuck, "arrived",
                     result->arrived, "stuck", result->stuck, "crossings", result->crossings,
                     "stalls", stalls, "routes", routes);
}

void walk_result_print(const WalkResult *result, FILE *stream) {
    for (const RouteWalk *walk = result->routes;
         walk != END_OF(result->routes, result->route_count); walk++) {
        fprintf(stream, "%s: route %s: strayed up to %.2f", map_of(result, walk->next),
                walk->name.text, walk->stray);
        fprintf(stream, walk->is_finished ? "\n" : ", and did not get to %g, %g\n", walk->next.at.x,
                walk->next.at.y);
    }
    for (int i = 0; i < int_min(result->stall_count, STALLS_PRINTED); i++) {
        const Stall *stall = &result->stalls[i];
        fprintf(stream, "%s: %s at %.2f, %.2f, on the way to %.2f, %.2f of %s\n",
                map_of(result, stall->at), stall->ended_trip ? "stuck" : "stalled", stall->at.at.x,
                stall->at.at.y, stall->goal.at.x, stall->goal.at.y, map_of(result, stall->goal));
    }
    fprintf(stream, "%d trips: %d arrived, %d stuck; %d stalls, %d portal crossings\n",
            result->arrived + result->stuck, result->arrived, result->stuck, result->stall_count,
            result->crossings);
}
