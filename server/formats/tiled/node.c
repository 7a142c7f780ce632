#include "server/formats/tiled/node.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "protocol/types/limits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define LARGEST_NUMBER 1e12
#define SPACES " \t\r\n"

const char *node_text(const json_t *node, const char *key) {
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}

const char *node_class(const json_t *node) {
    return node_text(node, node_text(node, "class")[0] ? "class" : "type");
}

bool node_is_true(const json_t *node, const char *key) {
    const json_t *value = json_object_get(node, key);
    const char *text = node_text(node, key);
    return json_is_true(value) || json_number_value(value) == 1 || strcmp(text, "1") == 0 ||
           strcmp(text, "true") == 0;
}

bool node_is_hidden(const json_t *node) {
    return json_object_get(node, "visible") && !node_is_true(node, "visible");
}

// The program never sets a locale, so the decimal mark is always a point.
bool node_parse_number(const char *text, double *number, const char **end) {
    text += strspn(text, SPACES);
    char *rest;
    *number = strtod(text, &rest);
    bool is_decimal = rest != text && (size_t)(rest - text) <= strspn(text, "+-.0123456789eE");
    rest += strspn(rest, SPACES);
    if (end) {
        *end = rest;
    }
    return is_decimal && fabs(*number) <= LARGEST_NUMBER && (end || *rest == '\0');
}

bool node_number(const json_t *node, const char *key, double *result, Error *error) {
    const json_t *value = json_object_get(node, key);
    if (json_is_string(value)) {
        return node_parse_number(json_string_value(value), result, NULL) ||
               FAIL(error, "%s is '%.40s', which is not a number within ±%g", key,
                    json_string_value(value), LARGEST_NUMBER);
    }
    if (!value || json_is_null(value)) {
        return true;
    }
    *result = json_number_value(value);
    return (json_is_number(value) && fabs(*result) <= LARGEST_NUMBER) ||
           FAIL(error, "%s is not a number within ±%g", key, LARGEST_NUMBER);
}

bool node_integer(const json_t *node, const char *key, int64_t least, int64_t most, int64_t *result,
                  Error *error) {
    double number = (double)*result;
    if (!node_number(node, key, &number, error)) {
        return false;
    }
    *result = (int64_t)number;
    if (number == floor(number) && *result >= least && *result <= most) {
        return true;
    }
    return json_object_get(node, key)
               ? FAIL(error, "%s is %.15g; it must be a whole number from %" PRId64 " to %" PRId64,
                      key, number, least, most)
               : FAIL(error, "%s is missing", key);
}

bool node_list(const json_t *node, const char *key, const json_t **result, Error *error) {
    *result = json_object_get(node, key);
    if (*result && !json_is_array(*result) && !json_is_null(*result)) {
        return FAIL(error, "%s is not a list", key);
    }
    for (size_t i = 0; i < json_array_size(*result); i++) {
        if (!json_is_object(json_array_get(*result, i))) {
            return FAIL(error, "item %zu of %s is not an object", i + 1, key);
        }
    }
    return true;
}

bool node_path(const json_t *node, const char *key, const char *from, Path *path, Error *error) {
    Path name;
    TEXT_COPY(name.text, node_text(node, key));
    for (char *slash = name.text; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return (name.text[0] || FAIL(error, "%s names no file", key)) &&
           path_beside(path, from, name.text, error);
}

bool node_fail_at(const json_t *node, const char *what, Error *error) {
    const json_t *id = json_object_get(node, "id");
    const char *name = node_text(node, "name");
    if (name[0]) {
        error_prepend(error, "%s '%.60s'", what, name);
    } else if (json_is_string(id)) {
        error_prepend(error, "%s %.20s", what, json_string_value(id));
    } else if (id) {
        error_prepend(error, "%s %.0f", what, json_number_value(id));
    } else {
        error_prepend(error, "%s", what);
    }
    const json_t *line = json_object_get(node, LINE_KEY);
    if (line) {
        error_prepend(error, "line %d", (int)json_integer_value(line));
    }
    return false;
}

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
