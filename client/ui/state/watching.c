#include "client/ui/state/watching.h"

enum {
    SLOWEST = -2,
    FASTEST = 4,
    LEAD_IN_TICKS = 4, // the picture runs this far behind the newest snapshot
};

#define LONGEST_FRAME (SECOND / 4)

Micros watching_clock(const Watching *watching, Micros now) {
    return watching->replay ? watching->clock : now;
}

void watching_note_own_squad(Watching *watching, uint32_t squad) {
    watching->followed = watching->is_spectator ? watching->followed : squad;
}

bool watching_has_lost_squad(const Watching *watching, const Status *status) {
    Presence presence = watching->followed < (uint32_t)status->player_count
                            ? status->players[watching->followed].presence
                            : PRESENCE_GONE;
    return watching->is_spectator &&
           (presence == PRESENCE_GONE || presence == PRESENCE_WATCHING ||
            !status_is_friend(status, status->players[watching->followed].team));
}

bool watching_follow_next(Watching *watching, Session *session) {
    const Status *status = &session->status;
    for (int i = 1; i <= status->player_count; i++) {
        uint32_t squad = (watching->followed + (uint32_t)i) % (uint32_t)status->player_count;
        if (status->players[squad].presence == PRESENCE_PLAYING &&
            status_is_friend(status, status->players[squad].team)) {
            watching->followed = squad;
            session_send(session, &(Message){MESSAGE_FOLLOW, .follow = squad});
            return true;
        }
    }
    return false;
}

bool watching_open_replay(Watching *watching, const char *path, Session *session,
                          SessionListener listener, Error *error) {
    watching->replay = replay_open(path, session, listener, error);
    return watching->replay;
}

void watching_close_replay(Watching *watching) {
    replay_close(watching->replay);
    watching->replay = NULL;
}

static void run_clock(Watching *watching, const Session *session, Playback *playback, Micros time) {
    Micros end = watching->clock + time;
    while (watching->next_tick <= end) {
        watching->clock = watching->next_tick;
        watching->next_tick += SECOND / session->welcome.tick_rate;
        replay_step(watching->replay);
        playback_advance(playback, watching->clock);
    }
    watching->clock = end;
}

void watching_advance(Watching *watching, const Session *session, Playback *playback,
                      Micros elapsed) {
    if (watching->replay && !watching->is_paused) {
        Micros frame = elapsed < LONGEST_FRAME ? elapsed : LONGEST_FRAME;
        run_clock(watching, session, playback, (Micros)ldexp((double)frame, watching->speed));
    }
}

void watching_seek(Watching *watching, const Session *session, Playback *playback, int position) {
    replay_seek(watching->replay, position - LEAD_IN_TICKS);
    watching->next_tick = watching->clock + SECOND / session->welcome.tick_rate;
    run_clock(watching, session, playback, LEAD_IN_TICKS * SECOND / session->welcome.tick_rate);
}

void watching_toggle_pause(Watching *watching) {
    watching->is_paused = !watching->is_paused;
}

void watching_change_speed(Watching *watching, int doublings) {
    watching->speed = int_clamp(watching->speed + doublings, SLOWEST, FASTEST);
}
