#include "client/ui/state/pausing.h"

void pausing_toggle(Pausing *pausing) {
    pausing->is_wanted = !pausing->is_wanted;
}

void pausing_ask_again(Pausing *pausing) {
    pausing->is_asked = false;
}

static bool is_alone(const Status *status) {
    int playing = 0;
    for (int i = 0; i < status->player_count; i++) {
        playing += status->players[i].presence == PRESENCE_PLAYING;
    }
    return playing == 1;
}

void pausing_update(Pausing *pausing, Session *session, bool is_away, Micros elapsed) {
    const Status *status = &session->status;
    bool is_paused = status_is_paused(status);
    // Once one friend has played on, the next pause is agreed afresh.
    pausing->is_wanted &= !(pausing->was_paused && !is_paused && status->pause.wanting > 0);
    pausing->was_paused = is_paused;
    pausing->stood += is_paused ? elapsed : 0;
    bool wants = pausing->is_wanted || (is_away && is_alone(status));
    if (wants != pausing->is_asked && session->phase == SESSION_PLAYING &&
        session_ask_pause(session, wants)) {
        pausing->is_asked = wants;
    }
}
