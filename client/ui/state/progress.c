#include "client/ui/state/progress.h"

void progress_forget(Progress *progress) {
    progress->objectives_done = UINT32_MAX;
}

bool progress_note(Progress *progress, const Status *status) {
    if (status->objective_count == 0) {
        return false;
    }
    bool is_more = progress->objectives_done < status->objectives_done;
    progress->objectives_done = status->objectives_done;
    return is_more;
}
