#include "server/host/others.h"

#include "common/base/text.h"

#include <string.h>

void others_free(Others *others) {
    free(others->all);
}

const Other *others_find(const Others *others, const PublicKey *key, const char *name) {
    for (const Other *other = others->all; other != END_OF(others->all, others->count); other++) {
        if (other->news.presence != PRESENCE_GONE &&
            (key ? key_equal(&other->key, key) : text_equal_folded(other->news.name, name))) {
            return other;
        }
    }
    return NULL;
}

static Other *find_room(Others *others) {
    for (int i = 0; i < others->count; i++) {
        if (others->all[i].news.presence == PRESENCE_GONE) {
            return &others->all[i];
        }
    }
    return APPEND(others->all, others->count);
}

void others_hear(Others *others, const News *presence) {
    Other heard = {presence->epoch,
                   .news = {.presence = (uint32_t)presence->number,
                            .team = (uint32_t)int_clamp(presence->team, 0, MAX_TEAMS - 1)}};
    memcpy(heard.key.bytes, presence->key, KEY_BYTES);
    TEXT_COPY(heard.news.name, presence->name);
    TEXT_COPY(heard.news.map, presence->text);
    const Other *known = others_find(others, &heard.key, NULL);
    if (known) {
        others->all[known - others->all] = heard;
    } else if (heard.news.presence != PRESENCE_GONE) {
        *find_room(others) = heard;
    }
}

void others_keep(Others *others, const Colleague *servers, int count) {
    for (Other *other = others->all; other != END_OF(others->all, others->count); other++) {
        int server = 0;
        while (server < count && servers[server].epoch != other->epoch) {
            server++;
        }
        other->news.presence = server < count ? other->news.presence : PRESENCE_GONE;
    }
}
