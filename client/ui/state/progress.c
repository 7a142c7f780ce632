#include "client/ui/state/progress.h"

void progress_forget(Progress *progress) {
    progress->objectives_done = UINT32_MAX;
}

void progress_note(Progress *progress, const Status *status, Sound *sound) {
    if (status->objective_count > 0 && status->objectives_done != progress->objectives_done) {
        sound_play(sound, NOISE_PROGRESS,
                   progress->objectives_done < status->objectives_done ? 1.0f : 0.0f, 0);
        progress->objectives_done = status->objectives_done;
    }
}
