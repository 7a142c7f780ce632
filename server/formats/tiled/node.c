#include "server/formats/tiled/node.h"

#include "common/base/text.h"

#include <inttypes.h>
#include <math.h>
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
