#include "server/formats/world/source_fields.h"

#include "protocol/types/goods.h"
#include "server/sim/conditions.h"

#include <string.h>

bool source_read_prose(const json_t *object, const char *key, char **copy, Error *error) {
    const char *text = NULL;
    if (!json_read_text(object, key, &text, error)) {
        return false;
    }
    *copy = text ? alloc_text(text) : NULL;
    return !text || strlen(text) <= MAX_PROSE_BYTES ||
           FAIL(error, "\"%.60s\" is over the limit of %d bytes", key, MAX_PROSE_BYTES);
}

bool source_read_goods(const json_t *object, const char *key, char **copy, Error *error) {
    Goods goods = {0};
    return source_read_prose(object, key, copy, error) &&
           (goods_add_list(&goods, *copy, 1, error) || FAIL_AT(error, "\"%s\"", key));
}

bool source_read_condition(const json_t *object, const char *key, char **copy, Error *error) {
    return source_read_prose(object, key, copy, error) &&
           (condition_check(*copy, error) || FAIL_AT(error, "\"%s\"", key));
}
