#include "client/ui/state/arrivals.h"

#include "common/base/text.h"

#include <string.h>

#define LIST_TIME SECOND

const Attendee *arrivals_next_change(Arrivals *arrivals, const Session *session, Micros now,
                                     int *cursor) {
    const Status *status = &session->status;
    if (status->player_count == 0) { // as it is again after a drop
        arrivals->news_from = 0;
    } else if (arrivals->news_from == 0) {
        memset(arrivals->all, 0, sizeof arrivals->all);
        arrivals->news_from = now + LIST_TIME;
    }
    for (; *cursor < status->player_count; ++*cursor) {
        const PlayerNews *player = &status->players[*cursor];
        Attendee *known = &arrivals->all[*cursor];
        bool is_here = player->presence == PRESENCE_PLAYING || player->presence == PRESENCE_AWAITED;
        if (is_here == known->is_here) {
            continue;
        }
        known->is_here = is_here;
        if (is_here) {
            TEXT_COPY(known->name, player->name);
        }
        if (now >= arrivals->news_from && (uint32_t)*cursor != session->welcome.squad) {
            return known;
        }
    }
    return NULL;
}
