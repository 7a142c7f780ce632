#include "common/base/text.h"
#include "protocol/codec/json_form.h"

#include <string.h>

enum {
    SAY = ORDER_KIND_COUNT
};

static const char *const NAMES[] = {
    [ORDER_MOVE] = "move",
    [ORDER_ATTACK_MOVE] = "attack_move",
    [ORDER_ATTACK] = "attack",
    [ORDER_HOLD] = "hold",
    [ORDER_STOP] = "stop",
    [ORDER_FIRE] = "fire",
    [ORDER_FORMATION] = "formation",
    [ORDER_STEER] = "steer",
    [ORDER_FACE] = "face",
    [SAY] = "say",
    [ORDER_INTERACT] = "interact",
    [ORDER_CHOOSE] = "choose",
    [ORDER_USE] = "use",
};

// The key of each order's one argument.
static const char *const ARGUMENTS[] = {
    [ORDER_MOVE] = "to",         [ORDER_ATTACK_MOVE] = "to",
    [ORDER_ATTACK] = "at",       [ORDER_HOLD] = NULL,
    [ORDER_STOP] = NULL,         [ORDER_FIRE] = "mode",
    [ORDER_FORMATION] = "shape", [ORDER_STEER] = "dir",
    [ORDER_FACE] = "dir",        [SAY] = "text",
    [ORDER_INTERACT_AT] = "at",  [ORDER_CHOOSE] = "option",
    [ORDER_USE] = "item",
};

static const char *const MODES[FIRE_MODE_COUNT] = {"free", "hold"};
static const char *const SHAPES[SHAPE_COUNT] = {"wedge", "line", "column"};

static bool read_soldiers(const json_t *object, Order *order, Error *error) {
    const json_t *list = NULL;
    if (!json_read_list(object, "soldiers", MAX_SQUAD_SOLDIERS, &list, error)) {
        return false;
    }
    if (list && json_array_size(list) == 0) {
        return FAIL(error, "\"soldiers\" is empty; leave it out to mean the whole squad");
    }
    for (; order->soldier_count < json_array_size(list); order->soldier_count++) {
        double id = json_number_value(json_array_get(list, order->soldier_count));
        if (id < 1 || id > INT32_MAX || id != (int)id) {
            return FAIL(error, "\"soldiers\" must hold soldiers' ids");
        }
        order->soldiers[order->soldier_count] = (EntityId)id;
    }
    return true;
}

static bool read_item(const json_t *object, Order *order, Error *error) {
    const char *item = "";
    bool ok = json_read_text(object, "item", &item, error) && item_name_check(item, error);
    TEXT_COPY(order->item, item);
    return ok;
}

static bool read_argument(const json_t *object, const char *key, Order *order, Error *error) {
    int *choice = (int *)&order->choice;
    switch (order->kind) {
    case ORDER_FIRE:
        return json_read_choice(object, key, MODES, COUNT_OF(MODES), choice, error);
    case ORDER_FORMATION:
        return json_read_choice(object, key, SHAPES, COUNT_OF(SHAPES), choice, error);
    case ORDER_CHOOSE:
        return json_read_int(object, key, 0, MAX_ANSWERS - 1, choice, error);
    case ORDER_USE:
        return read_item(object, order, error);
    default:
        return json_read_point(object, key, &order->vector, error);
    }
}

static bool read_say(const json_t *object, Chat *chat, Error *error) {
    const char *text = "";
    if (!json_read_text(object, "text", &text, error)) {
        return false;
    }
    size_t size = strlen(text);
    if (size == 0 || size > MAX_CHAT_BYTES) {
        return FAIL(error, "\"text\" has %zu bytes; it must have from 1 to %d", size,
                    MAX_CHAT_BYTES);
    }
    TEXT_COPY(chat->text, text);
    return text_is_plain(text, size) || FAIL(error, "\"text\" has control characters");
}

bool json_read_order(const json_t *object, const char *other_keys, Message *message, Error *error) {
    int kind = 0;
    if (!json_require(object, "order", error) ||
        !json_read_choice(object, "order", NAMES, COUNT_OF(NAMES), &kind, error)) {
        return false;
    }
    kind = kind == ORDER_INTERACT && json_object_get(object, "at") ? ORDER_INTERACT_AT : kind;
    const char *key = ARGUMENTS[kind];
    char keys[128];
    snprintf(keys, sizeof keys, "%s%sorder %s%s%squeue soldiers", other_keys,
             other_keys[0] ? " " : "", key ? key : "", key ? " " : "",
             kind <= ORDER_ATTACK_MOVE ? "facing " : "");
    if (!json_check_keys(object, keys, error) || (key && !json_require(object, key, error))) {
        return false;
    }
    if (kind == SAY) {
        *message = (Message){.type = MESSAGE_SAY, .chat = {.text = ""}};
        return read_say(object, &message->chat, error);
    }
    *message = (Message){.type = MESSAGE_ORDER, .order = {.kind = (uint32_t)kind}};
    return (!key || read_argument(object, key, &message->order, error)) &&
           json_read_bool(object, "queue", &message->order.queue, error) &&
           json_read_point(object, "facing", &message->order.facing, error) &&
           read_soldiers(object, &message->order, error);
}
