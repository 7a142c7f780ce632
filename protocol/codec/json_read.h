// Reading JSON that a person or another program wrote. Every error names the key and says what was
// expected, and a key that nothing reads is an error, so that a misspelling is never ignored.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/base/vec2.h"

#include <jansson.h>

// Accepts a BOM; refuses duplicate keys. NULL on failure; release with json_decref.
json_t *json_parse(Bytes text, Error *error);

// Checks that `object` is one, with no key outside the space-separated list.
bool json_check_keys(const json_t *object, const char *allowed, Error *error);
bool json_require(const json_t *object, const char *key, Error *error);

// Each of these leaves its result as it is when the key is absent.
bool json_read_number(const json_t *object, const char *key, double least, double most,
                      double *result, Error *error);
bool json_read_int(const json_t *object, const char *key, int least, int most, int *result,
                   Error *error);
bool json_read_bool(const json_t *object, const char *key, bool *result, Error *error);
bool json_read_text(const json_t *object, const char *key, const char **result, Error *error);
bool json_read_list(const json_t *object, const char *key, size_t most, const json_t **result,
                    Error *error);

// [x, y], within MAX_COORDINATE.
bool json_read_point(const json_t *object, const char *key, Vec2 *result, Error *error);

// One of `names`, as its position among them. NULL names are skipped.
bool json_read_choice(const json_t *object, const char *key, const char *const *names, int count,
                      int *result, Error *error);
