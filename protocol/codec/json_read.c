#include "protocol/codec/json_read.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "protocol/types/limits.h"

#include <string.h>

json_t *json_parse(Bytes text, Error *error) {
    text = text_skip_bom(text);
    json_error_t failure;
    json_t *value = json_loadb(text.size ? (const char *)text.data : "", text.size,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &failure);
    if (!value && text.size >= 2 && (text.data[0] >= 0xfe || !text.data[0] || !text.data[1])) {
        error_format(error, "this looks like UTF-16; save it as UTF-8");
    } else if (!value) {
        error_format(error, "line %d, column %d: not valid JSON: %s", failure.line, failure.column,
                     failure.text);
    }
    return value;
}

static bool is_listed(const char *key, const char *list) {
    size_t length = strlen(key);
    for (const char *word = list; *word; word += strspn(word, " ")) {
        size_t word_length = strcspn(word, " ");
        if (word_length == length && memcmp(word, key, length) == 0) {
            return true;
        }
        word += word_length;
    }
    return false;
}

static bool refuse_key(const char *key, const char *allowed, Error *error) {
    char *words = alloc_text(allowed);
    Guess guess = {.typed = key};
    for (char *rest = words, *word; (word = strsep(&rest, " "));) {
        guess_consider(&guess, word);
    }
    error_format(error, "unknown key \"%.64s\" (expected: %s)%s", key, allowed,
                 guess_hint(&guess).text);
    free(words);
    return false;
}

bool json_check_keys(const json_t *object, const char *allowed, Error *error) {
    if (!json_is_object(object)) {
        return FAIL(error, "expected an object, {...}");
    }
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        if (!is_listed(key, allowed)) {
            return refuse_key(key, allowed, error);
        }
    }
    return true;
}

bool json_require(const json_t *object, const char *key, Error *error) {
    if (!json_is_object(object)) {
        return FAIL(error, "expected an object, {...}");
    }
    return json_object_get(object, key) || FAIL(error, "\"%s\" is missing", key);
}

static bool is_number_within(const json_t *value, double least, double most) {
    return json_is_number(value) && json_number_value(value) >= least &&
           json_number_value(value) <= most;
}

bool json_read_number(const json_t *object, const char *key, double least, double most,
                      double *result, Error *error) {
    const json_t *value = json_object_get(object, key);
    if (value && !is_number_within(value, least, most)) {
        return FAIL(error, "\"%s\" must be a number from %.7g to %.7g", key, least, most);
    }
    *result = value ? json_number_value(value) : *result;
    return true;
}

bool json_read_int(const json_t *object, const char *key, int least, int most, int *result,
                   Error *error) {
    double number = *result;
    if (!json_read_number(object, key, least, most, &number, error) || number != (int)number) {
        return FAIL(error, "\"%s\" must be a whole number from %d to %d", key, least, most);
    }
    *result = (int)number;
    return true;
}

bool json_read_bool(const json_t *object, const char *key, bool *result, Error *error) {
    const json_t *value = json_object_get(object, key);
    *result = value ? json_is_true(value) : *result;
    return !value || json_is_boolean(value) || FAIL(error, "\"%s\" must be true or false", key);
}

bool json_read_text(const json_t *object, const char *key, const char **result, Error *error) {
    const json_t *value = json_object_get(object, key);
    *result = json_is_string(value) ? json_string_value(value) : *result;
    return !value || json_is_string(value) || FAIL(error, "\"%s\" must be a string", key);
}

bool json_read_list(const json_t *object, const char *key, size_t most, const json_t **result,
                    Error *error) {
    const json_t *value = json_object_get(object, key);
    if (value && (!json_is_array(value) || json_array_size(value) > most)) {
        return FAIL(error, "\"%s\" must be a list of at most %zu", key, most);
    }
    *result = value ? value : *result;
    return true;
}

bool json_read_point(const json_t *object, const char *key, Vec2 *result, Error *error) {
    const json_t *value = json_object_get(object, key);
    const json_t *x = json_array_get(value, 0);
    const json_t *y = json_array_get(value, 1);
    if (!value) {
        return true;
    }
    if (json_array_size(value) != 2 || !is_number_within(x, -MAX_COORDINATE, MAX_COORDINATE) ||
        !is_number_within(y, -MAX_COORDINATE, MAX_COORDINATE)) {
        return FAIL(error, "\"%s\" must be [x, y], each from %g to %g", key, -MAX_COORDINATE,
                    MAX_COORDINATE);
    }
    *result = vec2((float)json_number_value(x), (float)json_number_value(y));
    return true;
}

bool json_read_choice(const json_t *object, const char *key, const char *const *names, int count,
                      int *result, Error *error) {
    const char *text = NULL;
    if (!json_read_text(object, key, &text, error)) {
        return false;
    }
    int found = text ? text_find(text, names, count) : *result;
    if (!text || found >= 0) {
        *result = found;
        return true;
    }
    Guess guess = {.typed = text};
    error_format(error, "\"%s\" is \"%.64s\"; it must be one of:", key, text);
    for (int i = 0; i < count; i++) {
        if (names[i]) {
            error_format(error, "%s %s", error->text, names[i]);
            guess_consider(&guess, names[i]);
        }
    }
    error_format(error, "%s%s", error->text, guess_hint(&guess).text);
    return false;
}
