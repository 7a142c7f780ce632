#include "server/host/feed/art_feed.h"

#include "common/base/hash.h"
#include "common/base/text.h"

enum {
    PART_OVERHEAD = 12,
    PARTS_A_PLAYER = 32, // about a megabyte a second
    PARTS_A_TICK = 128,  // for all together, so that the tick is not held up
    LEAST_BACKLOG = 8 << 10,
    MOST_BACKLOG = 64 << 10,
    COPIES_ALLOWED = 2, // a client that asks for the same again and again gets no more
};

#define QUEUE_SECONDS 0.25f // that an event or a new map may wait behind art
#define RATE_SMOOTHING 0.1f

void art_feed_take(ArtSent *sent, const Message *message) {
    if (message->type == MESSAGE_WATCH_ART) {
        sent->watches = true;
        return;
    }
    const ArtRequest *request = &message->want_art;
    sent->request = request->number;
    sent->offset = request->skipped;
    sent->wanted_count = (int)(request->digests.size / DIGEST_BYTES);
    sent->done_count = 0;
    for (int i = 0; i < sent->wanted_count; i++) {
        memcpy(sent->wanted[i].bytes, request->digests.data + (size_t)i * DIGEST_BYTES,
               DIGEST_BYTES);
    }
}

static void announce(Feed *feed, HostCore *core, int peer, const Instance *instance) {
    const Atlas *atlas = core->game.atlas;
    feed->art.map_serial = feed->map_serial;
    feed->art.allowance = COPIES_ALLOWED * atlas->gallery.bytes;
    feed->art.wanted_count = 0;
    ArtLists news = {feed->map_serial, art_file_record(&atlas->maps[instance->map].art),
                     art_file_record(&atlas->looks)};
    links_send(&core->links, peer, &(Message){MESSAGE_ART, .art = news});
}

// A dialogue has its speaker in the player's language, and looks go by the author's.
static void name_the_speaker(ArtSent *sent, HostCore *core, int seat) {
    const char *speaker = world_talk(core->game.world, seat).speaker;
    uint64_t hash = speaker ? hash_text(HASH_START, speaker) : 0;
    if (hash != sent->speaker) {
        char name[MAX_LABEL_BYTES + 1];
        TEXT_COPY(name, speaker ? speaker : "");
        text_make_plain(name);
        sent->speaker = hash;
        links_send(&core->links, core->seats.players[seat].peer,
                   &(Message){MESSAGE_SPEAKER, .speaker = name});
    }
}

// All reliable messages share one queue, so it is kept to what this line clears in a moment.
static bool has_room(const ArtSent *sent, const PeerStatus *status) {
    float seconds = (float)micros_to_seconds(status->round_trip) + QUEUE_SECONDS;
    return status->backlog < MOST_BACKLOG &&
           (float)(status->backlog - LEAST_BACKLOG) < sent->rate * seconds;
}

// Returns how many bytes it sent. A request ends at a file that the world does not have.
static size_t send_part(ArtSent *sent, HostCore *core, int peer) {
    PeerStatus status = transport_status(core->links.transport, peer);
    if (sent->done_count >= sent->wanted_count || !has_room(sent, &status)) {
        return 0;
    }
    const GalleryFile *file =
        gallery_find(&core->game.atlas->gallery, &sent->wanted[sent->done_count]);
    if (!file || sent->offset >= file->contents.size || sent->allowance <= 0) {
        sent->wanted_count = 0;
        return 0;
    }
    Bytes part = bytes_after(buffer_bytes(&file->contents), sent->offset);
    size_t room = (size_t)(status.max_packet - PART_OVERHEAD);
    bool is_last = part.size <= room;
    part.size = is_last ? part.size : room;
    links_send(&core->links, peer, &(Message){MESSAGE_ART_PART, .art_part = {sent->request, part}});
    sent->offset = is_last ? 0 : sent->offset + part.size;
    sent->done_count += is_last;
    sent->allowance -= (int64_t)part.size;
    return part.size;
}

// Returns how many it sent.
static int send_parts(ArtSent *sent, HostCore *core, int peer, int most) {
    int parts = 0;
    size_t bytes = 0;
    for (size_t size; parts < most && (size = send_part(sent, core, peer)) > 0; parts++) {
        bytes += size;
    }
    sent->rate += ((float)(bytes * TICKS_PER_SECOND) - sent->rate) * RATE_SMOOTHING;
    return parts;
}

// Whoever was left out of one tick comes first in the next.
void art_feed_everyone(Feeds *feeds, HostCore *core) {
    int parts_left = PARTS_A_TICK;
    int first = feeds->first_for_art;
    for (int turn = 0; turn < core->seats.top; turn++) {
        int seat = (first + turn) % core->seats.top;
        Feed *feed = &feeds->by_seat[seat];
        const Player *player = &core->seats.players[seat];
        const Instance *instance =
            feed->art.watches && player_is_connected(player) ? instance_of_seat(core, seat) : NULL;
        if (!instance) {
            continue;
        }
        if (feed->art.map_serial != feed->map_serial) {
            announce(feed, core, player->peer, instance);
        }
        name_the_speaker(&feed->art, core, seat);
        if (feed->ready && parts_left > 0) {
            parts_left -=
                send_parts(&feed->art, core, player->peer, int_min(parts_left, PARTS_A_PLAYER));
            feeds->first_for_art = seat + 1;
        }
    }
}
