#include "client/ui/state/debrief.h"

#include "common/base/text.h"

void debrief_count(Debrief *debrief, Feat feat) {
    debrief->running.counts[feat]++;
}

void debrief_pass_time(Debrief *debrief, double seconds) {
    debrief->running.seconds += seconds;
}

void debrief_end(Debrief *debrief, Ending ending, const char *winner, const char *text) {
    *debrief = (Debrief){.last = debrief->running, .has_ended = true, .ending = ending};
    TEXT_COPY(debrief->winner, winner);
    TEXT_COPY(debrief->text, text);
}

const char *debrief_title(const Debrief *debrief) {
    static const char *const KEYS[] = {"debrief.over", "hud.ending", "debrief.won", "debrief.lost"};
    return KEYS[debrief->ending];
}
