// Items, which are only names and counts.
#pragma once

#include "common/base/error.h"
#include "protocol/types/limits.h"

#include <stdint.h>

typedef struct Stock {
    char item[MAX_ITEM_BYTES + 1];
    int32_t count;
} Stock;

// What changes hands at one time. A negative count is something given up.
typedef struct Goods {
    int count;
    Stock stocks[MAX_GOODS_KINDS];
} Goods;

bool item_name_check(const char *item, Error *error);

// False if that would pass the limit on kinds, or on one count.
bool goods_add(Goods *goods, const char *item, int32_t count);

#define USUAL_MONEY "gold" // what a chest pays unless its world says otherwise

// Adds a list such as "gold:10, medkit:1", each count times `sign`. NULL is an empty list.
bool goods_add_list(Goods *goods, const char *list, int sign, Error *error);
int32_t goods_count(const Goods *goods, const char *item);

// What a player has. A kind that runs out stays, with a count of zero. Zeroed is empty.
typedef struct Inventory {
    Stock *stocks;
    int count;
} Inventory;

int32_t inventory_count(const Inventory *inventory, const char *item);

// Both allocate only for a new kind, and ignore one past MAX_INVENTORY_KINDS.
void inventory_set(Inventory *inventory, const char *item, int32_t count);
void inventory_add(Inventory *inventory, const Goods *goods);
void inventory_free(Inventory *inventory);
