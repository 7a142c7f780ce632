// Playing a recording, on a clock of its own, and choosing whom to spectate.
#include "client/ui/ui.h"

enum {
    SLOWEST = -2,
    FASTEST = 4,
    SKIP_TICKS = 10 * TICKS_PER_SECOND,
    LEAD_IN_TICKS = 4, // the picture runs this far behind the newest snapshot
};

#define LONGEST_FRAME (SECOND / 4)

Micros watching_clock(const Ui *ui) {
    return ui->watching.replay ? ui->watching.clock : ui->now;
}

static void run_clock(Ui *ui, Micros time) {
    Watching *watching = &ui->watching;
    Micros end = watching->clock + time;
    while (watching->next_tick <= end) {
        watching->clock = watching->next_tick;
        watching->next_tick += SECOND / ui->session.welcome.tick_rate;
        replay_step(watching->replay);
        playback_advance(&ui->playback, watching->clock);
    }
    watching->clock = end;
}

void watching_seek(Ui *ui, int position) {
    Camera camera = ui->camera;
    uint32_t serial = ui->session.map_header.serial;
    replay_seek(ui->watching.replay, position - LEAD_IN_TICKS);
    ui->watching.next_tick = ui->watching.clock + SECOND / ui->session.welcome.tick_rate;
    run_clock(ui, LEAD_IN_TICKS * SECOND / ui->session.welcome.tick_rate);
    if (camera.is_free && serial == ui->session.map_header.serial) {
        ui->camera = camera;
    }
}

static void spectate_next(Ui *ui) {
    const Status *status = &ui->session.status;
    for (int i = 1; i <= status->player_count; i++) {
        uint32_t squad = (ui->followed + (uint32_t)i) % (uint32_t)status->player_count;
        if (status->players[squad].presence == PRESENCE_PLAYING) {
            ui->followed = squad;
            ui->camera.is_free = false;
            session_send(&ui->session, &(Message){MESSAGE_FOLLOW, .follow = squad});
            return;
        }
    }
}

void watching_update(Ui *ui, Micros elapsed) {
    const Watching *watching = &ui->watching;
    const Status *status = &ui->session.status;
    if (watching->replay && !watching->is_paused) {
        run_clock(ui, (Micros)ldexp((double)(elapsed < LONGEST_FRAME ? elapsed : LONGEST_FRAME),
                                    watching->speed));
    }
    Presence presence = ui->followed < (uint32_t)status->player_count
                            ? status->players[ui->followed].presence
                            : PRESENCE_GONE;
    if (watching->is_spectator && (presence == PRESENCE_GONE || presence == PRESENCE_WATCHING)) {
        spectate_next(ui);
    }
}

// A gamepad's buttons for orders serve for the recording.
bool watching_act(Ui *ui, Action action) {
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
        watching_seek(ui, replay_position(watching->replay));
    } else if (action == ACTION_PAUSE || action == ACTION_USE) {
        watching->is_paused = !watching->is_paused;
    } else if (action == ACTION_SLOWER || action == ACTION_MEDKIT) {
        watching->speed = int_max(watching->speed - 1, SLOWEST);
    } else if (action == ACTION_FASTER || action == ACTION_NEXT_SHAPE) {
        watching->speed = int_min(watching->speed + 1, FASTEST);
    } else if (action == ACTION_REWIND || action == ACTION_TOGGLE_FIRE) {
        watching_seek(ui, replay_position(watching->replay) - SKIP_TICKS);
    } else if (action == ACTION_SKIP || action == ACTION_PING) {
        watching_seek(ui, replay_position(watching->replay) + SKIP_TICKS);
    } else {
        return false;
    }
    return true;
}
