#include "server/store/batch.h"

void exchange_free(Exchange *exchange) {
    for (int i = 0; i < exchange->join_count; i++) {
        inventory_free(&exchange->joins[i].player.inventory);
        notes_free(&exchange->joins[i].player.notes);
    }
    saved_free(&exchange->afresh);
    FREE_ALL(exchange->releases, exchange->given_up, exchange->joins, exchange->map_requests,
             exchange->told, exchange->heard, exchange->maps, exchange->servers);
    *exchange = (Exchange){0};
}
