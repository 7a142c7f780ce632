#include "server/host/feed/news.h"

#include "server/runner/changes.h"

#include <stdlib.h>

enum {
    CHANGES_A_TICK = 256,        // and only while
    CHANGES_BACKLOG = 128 << 10, // fewer bytes than this are on their way
    BITS_A_KIND = MAX_MAP_OBJECTS,
    WORDS = UPDATE_KIND_COUNT * BITS_A_KIND / 64,
};
static_assert((int)MAX_CHANGED_TILES <= BITS_A_KIND, "each change has a bit");

typedef struct Telling {
    HostCore *core;
    const Instance *instance;
    int peer, side;
    uint32_t map_serial;
} Telling;

void news_free(News *news) {
    free(news->owed);
    news->owed = NULL;
}

static int bit_of(MapUpdate update) {
    return (int)update.kind * BITS_A_KIND + update.index;
}

bool news_is_owed(const News *news, MapUpdate update) {
    return news->owed && news->owed[bit_of(update) / 64] >> bit_of(update) % 64 & 1;
}

static void owe(News *news, MapUpdate update) {
    news->owed_count += !news_is_owed(news, update);
    news->owed = news->owed ? news->owed : ALLOC(uint64_t, WORDS);
    news->owed[bit_of(update) / 64] |= 1ull << bit_of(update) % 64;
}

static void tell(const Telling *to, MapUpdate update) {
    int32_t figures[MAX_FIGURES];
    Message message =
        changes_describe(to->instance->sim, to->side, update, to->map_serial, figures);
    links_send(&to->core->links, to->peer, &message);
}

// Any word of an object's state came before the player knew of the object, and so is said again.
static void tell_late(const Telling *to, MapUpdate update) {
    const uint8_t *states = to->instance->audiences[to->side]->knowledge.states;
    tell(to, update);
    if (update.kind == UPDATE_OBJECT && states[update.index] != OBJECT_READY) {
        int32_t pair[] = {update.index, states[update.index]};
        links_send(&to->core->links, to->peer,
                   &(Message){MESSAGE_STATES, .states = {to->map_serial, {pair, .count = 2}}});
    }
}

// The bits go round, so that none waits for ever behind those that keep changing.
static void pay_off(News *news, const Telling *to, int room) {
    while (room > 0 && news->owed_count > 0) {
        uint64_t *word = &news->owed[news->next_word];
        for (; *word; *word &= *word - 1, news->owed_count--, room--) {
            int bit = news->next_word * 64 + __builtin_ctzll(*word);
            tell_late(to, (MapUpdate){(UpdateKind)(bit / BITS_A_KIND), .index = bit % BITS_A_KIND});
        }
        news->next_word = (news->next_word + 1) % WORDS;
    }
    if (news->owed_count == 0) {
        news_free(news);
    }
}

static int room_for(const Telling *to) {
    return transport_status(to->core->links.transport, to->peer).backlog < CHANGES_BACKLOG
               ? CHANGES_A_TICK
               : 0;
}

// A variant never waits, since the next snapshot may show a soldier who is one.
void news_send(News *news, HostCore *core, int seat, const Instance *instance,
               uint32_t map_serial) {
    Telling to = {core, instance, core->seats.players[seat].peer,
                  world_side_of(core->game.world, seat), map_serial};
    MapUpdate update;
    MapUpdate old = {0};
    int sent = 0;
    for (int cursor = 0; news->has_begun
                             ? changes_next_new(instance->sim, to.side, &cursor, &update)
                             : changes_next(instance->sim, to.side, &old, &update);) {
        if (update.kind == UPDATE_VARIANT || sent < room_for(&to)) {
            tell(&to, update);
            sent++;
        } else {
            owe(news, update);
        }
    }
    news->has_begun = true;
    if (news->owed) {
        pay_off(news, &to, room_for(&to) - sent);
    }
}
