#include "server/store/batch.h"

#include <stdlib.h>

void exchange_free(Exchange *exchange) {
    for (int i = 0; i < exchange->join_count; i++) {
        inventory_free(&exchange->joins[i].player.inventory);
        notes_free(&exchange->joins[i].player.notes);
    }
    for (int i = 0; i < exchange->heard_count; i++) {
        free(exchange->heard[i].table);
    }
    json_decref(exchange->known_maps);
    json_decref(exchange->keys);
    json_decref(exchange->map_parts);
    saved_free(&exchange->afresh);
    FREE_ALL(exchange->stray_keys, exchange->releases, exchange->given_up, exchange->joins,
             exchange->map_requests, exchange->told, exchange->heard, exchange->maps,
             exchange->servers);
    *exchange = (Exchange){0};
}
