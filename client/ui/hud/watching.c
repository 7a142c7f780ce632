#include "client/ui/hud/watching.h"

#include "client/core/replay.h"
#include "client/ui/gui/widgets.h"

#define LONGEST_FRAME (SECOND / 4)

enum {
    SLOWEST = -2,
    FASTEST = 4,
    LEAD_IN_TICKS = 4, // the picture runs this far behind the newest snapshot
    SKIP_TICKS = 10 * TICKS_PER_SECOND
};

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

// A camera that has been panned away stays there, unless the map changes.
static void watching_seek(Ui *ui, int position) {
    Camera before = ui->camera;
    uint32_t serial = ui->session.map_header.serial;
    replay_seek(ui->watching.replay, position - LEAD_IN_TICKS);
    ui->watching.next_tick = ui->watching.clock + SECOND / ui->session.welcome.tick_rate;
    run_clock(ui, LEAD_IN_TICKS * SECOND / ui->session.welcome.tick_rate);
    if (before.is_free && serial == ui->session.map_header.serial) {
        camera_look_at(&ui->camera, before.centre);
    }
}

static void spectate_next(Ui *ui) {
    if (watching_follow_next(&ui->watching, &ui->session)) {
        ui->camera.is_free = false;
    }
}

void watching_update(Ui *ui, Micros elapsed) {
    if (ui->watching.replay && !ui->watching.is_paused) {
        Micros frame = elapsed < LONGEST_FRAME ? elapsed : LONGEST_FRAME;
        run_clock(ui, (Micros)ldexp((double)frame, ui->watching.speed));
    }
    if (watching_has_lost_squad(&ui->watching, &ui->session.status)) {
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
    } else if (action == ACTION_SLOWER || action == ACTION_HEAL) {
        watching->speed = int_clamp(watching->speed - 1, SLOWEST, FASTEST);
    } else if (action == ACTION_FASTER || action == ACTION_NEXT_SHAPE) {
        watching->speed = int_clamp(watching->speed + 1, SLOWEST, FASTEST);
    } else if (action == ACTION_REWIND || action == ACTION_TOGGLE_FIRE) {
        watching_seek(ui, replay_position(watching->replay) - SKIP_TICKS);
    } else if (action == ACTION_SKIP || action == ACTION_PING) {
        watching_seek(ui, replay_position(watching->replay) + SKIP_TICKS);
    } else {
        return false;
    }
    return true;
}

static Box place_of_timeline(const Ui *ui) {
    float width = 34 * ui->fonts.line;
    Vec2 low = {float_max(TIMELINE_LEFT * ui->fonts.line, (ui->camera.size.x - width) / 2),
                ui->camera.size.y - 2 * ui->fonts.line};
    return (Box){low, vec2(low.x + width, low.y + ui->fonts.line)};
}

static void seek_to_pointer(Ui *ui, int number) {
    (void)number;
    Box bar = place_of_timeline(ui);
    float share = (ui->pointer.at.x - bar.low.x) / (bar.high.x - bar.low.x);
    watching_seek(ui, (int)(share * (float)replay_length(ui->watching.replay)));
}

static void draw_timeline(const Ui *ui) {
    const Watching *watching = &ui->watching;
    Box bar = place_of_timeline(ui);
    int now = replay_position(watching->replay) / TICKS_PER_SECOND;
    int all = replay_length(watching->replay) / TICKS_PER_SECOND;
    char text[64];
    Column column = {{bar.low.x, bar.low.y - ROW * ui->fonts.line},
                     .width = bar.high.x - bar.low.x};
    widget_panel(ui, column.at, vec2_sub(bar.high, column.at));
    Column head = layout_row(&column, (ROW + 0.25f) * ui->fonts.line);
    snprintf(text, sizeof text, "×%g", ldexp(1, watching->speed));
    widget_text(ui, head.at, COLOUR_TEXT, watching->is_paused ? ui_words(ui, "hud.paused") : text);
    snprintf(text, sizeof text, "%d:%02d / %d:%02d", now / 60, now % 60, all / 60, all % 60);
    widget_text_at_end(ui, &head, 0, COLOUR_TEXT, text);
    widget_bar(ui, column, 0.5f,
               (float)replay_position(watching->replay) /
                   float_max(1, (float)replay_length(watching->replay)),
               COLOUR_OWN);
    hotspots_add(ui->hotspots, (Hotspot){bar.low, bar.high, seek_to_pointer, .drags = true});
}

void draw_watching(const Ui *ui, float *floor) {
    if (ui->watching.replay) {
        draw_timeline(ui);
    } else if (ui->watching.is_spectator) {
        Sentence hint =
            words_fill(&ui->words, "hud.spectating", ui_name_of_control(ui, ACTION_NEXT), NULL);
        widget_hint(ui, floor, COLOUR_TEXT, hint.text);
    }
}
