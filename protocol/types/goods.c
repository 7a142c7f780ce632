#include "protocol/types/goods.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

// `count` if it is not there.
static int find_stock(const Stock *stocks, int count, const char *item) {
    int index = 0;
    while (index < count && strcmp(stocks[index].item, item) != 0) {
        index++;
    }
    return index;
}

bool item_name_check(const char *item, Error *error) {
    size_t size = strlen(item);
    return (size > 0 && size <= MAX_ITEM_BYTES && text_is_plain(item, size) &&
            strcspn(item, ",:") == size) ||
           FAIL(error, "'%.40s' is not an item's name, which has 1 to %d bytes and no , or :", item,
                MAX_ITEM_BYTES);
}

bool goods_add(Goods *goods, const char *item, int32_t count) {
    int index = find_stock(goods->stocks, goods->count, item);
    int64_t total = (int64_t)goods_count(goods, item) + count;
    if (index == MAX_GOODS_KINDS || total > MAX_ITEM_COUNT || total < -MAX_ITEM_COUNT) {
        return false;
    }
    goods->count += index == goods->count;
    TEXT_COPY(goods->stocks[index].item, item);
    goods->stocks[index].count = (int32_t)total;
    return true;
}

static bool read_count(Bytes digits, int32_t *count) {
    int64_t value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        value = 10 * value + digits.data[i] - '0';
        if (digits.data[i] < '0' || digits.data[i] > '9' || value > MAX_ITEM_COUNT) {
            return false;
        }
    }
    *count = (int32_t)value;
    return value > 0;
}

static bool add_entry(Goods *goods, Bytes entry, int sign, Error *error) {
    Bytes digits = entry;
    Bytes name;
    text_next_field(&digits, ':', &name);
    int32_t count;
    if (!read_count(text_trim(digits), &count)) {
        return FAIL(error, "'%.*s' is not item:count, with a count from 1 to %d",
                    (int)(entry.size < 60 ? entry.size : 60), entry.data, MAX_ITEM_COUNT);
    }
    char item[2 * MAX_ITEM_BYTES];
    snprintf(item, sizeof item, "%.*s", (int)name.size, name.data);
    return item_name_check(item, error) &&
           (goods_add(goods, item, sign * count) ||
            FAIL(error, "the limits are %d kinds of item at once, and %d of each", MAX_GOODS_KINDS,
                 MAX_ITEM_COUNT));
}

bool goods_add_list(Goods *goods, const char *list, int sign, Error *error) {
    Bytes rest = text_bytes(list ? list : "");
    for (Bytes entry; text_next_field(&rest, ',', &entry);) {
        if (entry.size > 0 && !add_entry(goods, entry, sign, error)) {
            return false;
        }
    }
    return true;
}

int32_t goods_count(const Goods *goods, const char *item) {
    int index = find_stock(goods->stocks, goods->count, item);
    return index < goods->count ? goods->stocks[index].count : 0;
}

int32_t inventory_count(const Inventory *inventory, const char *item) {
    int index = find_stock(inventory->stocks, inventory->count, item);
    return index < inventory->count ? inventory->stocks[index].count : 0;
}

void inventory_set(Inventory *inventory, const char *item, int32_t count) {
    int index = find_stock(inventory->stocks, inventory->count, item);
    if (index < MAX_INVENTORY_KINDS) {
        Stock *stock = index < inventory->count ? &inventory->stocks[index]
                                                : APPEND(inventory->stocks, inventory->count);
        TEXT_COPY(stock->item, item);
        stock->count = count;
    }
}

void inventory_add(Inventory *inventory, const Goods *goods) {
    for (const Stock *stock = goods->stocks; stock < goods->stocks + goods->count; stock++) {
        inventory_set(inventory, stock->item,
                      inventory_count(inventory, stock->item) + stock->count);
    }
}

void inventory_free(Inventory *inventory) {
    free(inventory->stocks);
    *inventory = (Inventory){0};
}
