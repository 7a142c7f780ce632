#include "server/formats/tiled/properties.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "protocol/types/limits.h"
#include "server/formats/tiled/node.h"

#include <math.h>
#include <stdio.h>

typedef struct PropertyVisit {
    PropertyVisitor *visit;
    void *context;
    Error *error;
} PropertyVisit;

static bool visit_all(const PropertyVisit *visit, const char *outer, const json_t *properties);

static bool visit_value(const PropertyVisit *visit, const char *outer, const char *name,
                        const json_t *value) {
    char path[MAX_LABEL_BYTES + 1];
    snprintf(path, sizeof path, "%s%s%s", outer, outer[0] ? "." : "", name);
    if (json_is_object(value) || json_is_array(value)) {
        return visit_all(visit, path[0] ? path : ".", value);
    }
    char number[32];
    snprintf(number, sizeof number, "%.15g", json_number_value(value));
    const char *text = json_is_string(value)    ? json_string_value(value)
                       : json_is_number(value)  ? number
                       : json_is_boolean(value) ? json_is_true(value) ? "true" : "false"
                                                : "";
    return visit->visit(visit->context, path, text, visit->error);
}

// The documents' own limit on nesting bounds this recursion.
static bool visit_all(const PropertyVisit *visit, const char *outer, const json_t *properties) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)properties, key, value) {
        if (!visit_value(visit, outer, key, value)) {
            return false;
        }
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *item = json_array_get(properties, i);
        const json_t *nested = json_object_get(item, "properties");
        char index[24];
        snprintf(index, sizeof index, "%zu", i);
        if (!visit_value(visit, outer, node_text(item, "name")[0] ? node_text(item, "name") : index,
                         nested                 ? nested
                         : json_is_object(item) ? json_object_get(item, "value")
                                                : item)) {
            return false;
        }
    }
    return true;
}

bool properties_visit(const json_t *properties, PropertyVisitor *visit, void *context,
                      Error *error) {
    if (properties && !json_is_null(properties) && !json_is_object(properties) &&
        !json_is_array(properties)) {
        return FAIL(error, "properties is not a list");
    }
    return visit_all(&(PropertyVisit){visit, context, error}, "", properties);
}

static bool is_true(const char *value) {
    double number;
    return text_equal_folded(value, "true") ||
           (node_parse_number(value, &number, NULL) && number == 1);
}

typedef struct Switch {
    const char *name;
    bool is_on;
} Switch;

static bool read_switch(void *context, const char *name, const char *value, Error *error) {
    Switch *wanted = context;
    (void)error;
    wanted->is_on = text_equal_folded(name, wanted->name) ? is_true(value) : wanted->is_on;
    return true;
}

bool properties_switch(const json_t *node, const char *name, bool usual) {
    Switch wanted = {name, usual};
    properties_visit(json_object_get(node, "properties"), read_switch, &wanted, &(Error){0});
    return wanted.is_on;
}

static bool read_trait(void *context, const char *name, const char *value, Error *error) {
    static const char *const WALL[] = {"collides", "collide", "collision", "collidable",
                                       "solid",    "blocked", "wall",      "ge_collide"};
    Traits *traits = context;
    traits->wall |= text_find(name, WALL, COUNT_OF(WALL)) >= 0 && is_true(value);
    traits->low |= text_equal_folded(name, "low") && is_true(value);
    traits->stairs |= text_equal_folded(name, "stairs") && is_true(value);
    if (!text_equal_folded(name, "height")) {
        return true;
    }
    double height;
    if (!node_parse_number(value, &height, NULL) || fabs(height) > MAX_COORDINATE) {
        return FAIL(error,
                    "the property height is '%.40s'; it must be a number, such as 0.5, within ±%g",
                    value, MAX_COORDINATE);
    }
    traits->has_height = true;
    traits->height = (float)height;
    return true;
}

bool properties_read_traits(const json_t *properties, Traits *traits, Error *error) {
    return properties_visit(properties, read_trait, traits, error);
}

bool class_means_wall(const char *name) {
    static const char *const CLASSES[] = {"wall",    "collision", "collider",
                                          "blocker", "obstacle",  "solid"};
    char *trimmed = text_trimmed_copy(name);
    bool is_wall = text_find(trimmed, CLASSES, COUNT_OF(CLASSES)) >= 0;
    free(trimmed);
    return is_wall;
}
