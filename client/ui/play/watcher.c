#include "client/ui/play/watcher.h"

enum {
    SKIP_TICKS = 10 * TICKS_PER_SECOND
};

void watcher_seek(Ui *ui, int position) {
    Camera before = ui->camera;
    uint32_t serial = ui->session.map_header.serial;
    watching_seek(&ui->watching, &ui->session, &ui->playback, position);
    if (before.is_free && serial == ui->session.map_header.serial) {
        camera_look_at(&ui->camera, before.centre);
    }
}

static void spectate_next(Ui *ui) {
    if (watching_follow_next(&ui->watching, &ui->session)) {
        camera_resume_following(&ui->camera);
    }
}

void watcher_update(Ui *ui, Micros elapsed) {
    watching_advance(&ui->watching, &ui->session, &ui->playback, elapsed);
    if (watching_has_lost_squad(&ui->watching, &ui->session.status)) {
        spectate_next(ui);
    }
}

// A gamepad's buttons for orders serve for the recording.
bool watcher_act(Ui *ui, Action action) {
    Watching *watching = &ui->watching;
    if (action == ACTION_NEXT && watching->is_spectator) {
        spectate_next(ui);
        return true;
    }
    if (!watching->replay) {
        return false;
    }
    if (action == ACTION_NEXT) {
        replay_follow_next(watching->replay);
        watcher_seek(ui, replay_position(watching->replay));
    } else if (action == ACTION_PAUSE || action == ACTION_USE) {
        watching_toggle_pause(watching);
    } else if (action == ACTION_SLOWER || action == ACTION_HEAL) {
        watching_change_speed(watching, -1);
    } else if (action == ACTION_FASTER || action == ACTION_NEXT_SHAPE) {
        watching_change_speed(watching, 1);
    } else if (action == ACTION_REWIND || action == ACTION_TOGGLE_FIRE) {
        watcher_seek(ui, replay_position(watching->replay) - SKIP_TICKS);
    } else if (action == ACTION_SKIP || action == ACTION_PING) {
        watcher_seek(ui, replay_position(watching->replay) + SKIP_TICKS);
    } else {
        return false;
    }
    return true;
}
