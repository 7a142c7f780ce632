#include "server/formats/json_fields.h"

#include "protocol/types/goods.h"
#include "server/sim/conditions.h"

#include <string.h>

bool json_read_each(const json_t *object, const char *key, size_t most, ItemReader *read_item,
                    void *context, Error *error) {
    const json_t *list = NULL;
    if (!json_read_list(object, key, most, &list, error)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_item(json_array_get(list, i), context, error)) {
            return FAIL_AT(error, "%s[%zu]", key, i);
        }
    }
    return true;
}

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
