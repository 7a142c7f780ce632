#include "common/base/text.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_lines.h"

#include <string.h>

enum {
    SAY = ORDER_KIND_COUNT,
    PRESS,
};

const char *const GO_CODE_NAMES[GO_CODES + 1] = {NULL, "a", "b", "c", "d"};

static const char *const MODES[FIRE_MODE_COUNT] = {"free", "hold"};
static const char *const PACES[PACE_MODE_COUNT] = {"run", "quiet"};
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
    const char *item = NULL;
    bool ok =
        json_read_text(object, "item", &item, error) && (!item || item_name_check(item, error));
    TEXT_COPY(order->item, item ? item : "");
    return ok;
}

static bool read_code(const json_t *object, const char *key, Order *order, Error *error) {
    return json_read_choice(object, key, GO_CODE_NAMES, GO_CODES + 1, (int *)&order->code, error);
}

// The form has said which keys there are, and only `to` and `mode` have two meanings.
static bool read_arguments(const json_t *object, Order *order, Error *error) {
    int *choice = (int *)&order->choice;
    bool gives = order->kind == ORDER_GIVE;
    order->count = order->kind == ORDER_WATCH ? USUAL_ARC : gives;
    return (gives ? json_read_int(object, "to", 0, MAX_SQUADS - 1, (int *)&order->subject, error)
                  : json_read_point(object, "to", &order->vector, error)) &&
           json_read_point(object, "at", &order->vector, error) &&
           json_read_point(object, "dir", &order->vector, error) &&
           json_read_choice(object, "mode", order->kind == ORDER_PACE ? PACES : MODES,
                            COUNT_OF(MODES), choice, error) &&
           json_read_int(object, "arc", 1, 360, (int *)&order->count, error) &&
           json_read_choice(object, "shape", SHAPES, COUNT_OF(SHAPES), choice, error) &&
           json_read_int(object, "option", 0, MAX_ANSWERS - 1, choice, error) &&
           json_read_int(object, "count", 1, MAX_ITEM_COUNT, (int *)&order->count, error) &&
           read_code(object, "code", order, error);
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

static bool read_press(const json_t *object, const char *other_keys, Press *press, Error *error) {
    const char *id = "";
    const char *text = "";
    char keys[64];
    snprintf(keys, sizeof keys, "%s%sorder id text", other_keys, other_keys[0] ? " " : "");
    bool ok = json_check_keys(object, keys, error) && json_require(object, "id", error) &&
              json_read_text(object, "id", &id, error) &&
              json_read_text(object, "text", &text, error);
    TEXT_COPY(press->id, id);
    TEXT_COPY(press->text, text);
    return ok &&
           ((id[0] && strlen(id) <= MAX_ID_BYTES && text_is_plain(id, strlen(id))) ||
            FAIL(error, "\"id\" must be one line of 1 to %d bytes", MAX_ID_BYTES)) &&
           ((strlen(text) <= MAX_TYPED_BYTES && text_is_plain(text, strlen(text))) ||
            FAIL(error, "\"text\" must be one line of up to %d bytes", MAX_TYPED_BYTES));
}

static bool read_kind(const json_t *object, int *kind, Error *error) {
    const char *names[PRESS + 1] = {[SAY] = "say", [PRESS] = "press"};
    for (uint32_t i = 0; i < ORDER_KIND_COUNT; i++) {
        names[i] = i == ORDER_INTERACT_AT ? NULL : order_form(i)->name;
    }
    bool ok = json_require(object, "order", error) &&
              json_read_choice(object, "order", names, COUNT_OF(names), kind, error);
    *kind = *kind == ORDER_INTERACT && json_object_get(object, "at") ? ORDER_INTERACT_AT : *kind;
    return ok;
}

static bool check_form(const json_t *object, int kind, const char *other_keys, Error *error) {
    const OrderForm *form =
        kind == SAY ? &(OrderForm){.needs = "text", .takes = "team"} : order_form((uint32_t)kind);
    char keys[160];
    snprintf(keys, sizeof keys, "%s%sorder %s%s%s%s%squeue soldiers ref", other_keys,
             other_keys[0] ? " " : "", form->needs, form->needs[0] ? " " : "", form->takes,
             form->takes[0] ? " " : "", kind == ORDER_GO || kind == SAY ? "" : "wait ");
    bool ok = json_check_keys(object, keys, error);
    if (ok && json_object_get(object, "id")) {
        return !json_object_get(object, "at") || FAIL(error, "give either \"at\" or \"id\"");
    }
    for (Bytes rest = text_bytes(form->needs), key;
         ok && rest.size > 0 && text_next_field(&rest, ' ', &key);) {
        snprintf(keys, sizeof keys, "%.*s", (int)key.size, key.data);
        ok = json_require(object, keys, error);
    }
    return ok;
}

bool json_read_order(const json_t *object, const char *other_keys, Message *message, Error *error) {
    int kind = 0;
    if (!read_kind(object, &kind, error)) {
        return false;
    }
    if (kind == PRESS) {
        *message = (Message){.type = MESSAGE_PRESS, .press = {.id = ""}};
        return read_press(object, other_keys, &message->press, error);
    }
    if (!check_form(object, kind, other_keys, error)) {
        return false;
    }
    if (kind == SAY) {
        *message = (Message){.type = MESSAGE_SAY, .chat = {.text = ""}};
        return read_say(object, &message->chat, error) &&
               json_read_bool(object, "team", &message->chat.is_for_team, error);
    }
    *message = (Message){.type = MESSAGE_ORDER, .order = {.kind = (uint32_t)kind}};
    Order *order = &message->order;
    return read_arguments(object, order, error) && read_item(object, order, error) &&
           json_read_int(object, "id", 1, INT32_MAX, (int *)&order->subject, error) &&
           json_read_int(object, "ref", 0, INT32_MAX, (int *)&order->ref, error) &&
           read_code(object, "wait", order, error) &&
           json_read_bool(object, "queue", &order->queue, error) &&
           json_read_point(object, "facing", &order->facing, error) &&
           read_soldiers(object, order, error);
}

void out_order(Buffer *out, const Order *order) {
    const OrderForm *form = order_form(order->kind);
    out_open(out, NULL, '{');
    out_text(out, "order", form->name);
    if (order->subject && order->kind != ORDER_GIVE) {
        out_int(out, "id", order->subject);
    } else if (form->has_point) {
        out_point(out, form->needs[0] == 't' ? "to" : "at", order->vector);
    }
    if (!vec2_is_zero(order->facing)) {
        out_point(out, "facing", order->facing);
    }
    if (order->kind == ORDER_WATCH) {
        out_int(out, "arc", order->count);
    }
    out_text_if(out, "item", order->item);
    out_text_if(out, order->kind == ORDER_GO ? "code" : "wait", GO_CODE_NAMES[order->code]);
    out_bool(out, "queue", order->queue);
    out_open(out, "soldiers", '[');
    for (uint32_t i = 0; i < order->soldier_count; i++) {
        out_int(out, NULL, order->soldiers[i]);
    }
    out_close(out, ']');
    out_close(out, '}');
}
