// What the window does when its session has news.
#include "client/ui/palette.h"
#include "client/ui/ui.h"
#include "common/base/text.h"

#include <string.h>

#define NOTICE_TIME (5 * SECOND)
#define READING_TIME (45 * MILLISECOND) // for each byte

void ui_notify(Ui *ui, SDL_Color colour, const char *text) {
    if (strcmp(text, ui->notices[0].text) != 0) {
        memmove(&ui->notices[1], &ui->notices[0], (MAX_NOTICES - 1) * sizeof(Notice));
    }
    ui->notices[0] = (Notice){
        .colour = colour, .expires = ui->now + NOTICE_TIME + READING_TIME * (Micros)strlen(text)};
    TEXT_COPY(ui->notices[0].text, text);
}

static void on_map(void *context) {
    Ui *ui = context;
    playback_reset(&ui->playback, ui->session.welcome.tick_rate, ui->session.welcome.snapshot_rate);
    ui->selection = (Selection){0};
    ui->camera.placed = ui->camera.is_free = false;
    ui->sparks.event_count = ui->sparks.next_event = ui->course.count = 0;
    ui->network.last_view = 0;
    SDL_DestroyTexture(ui->minimap);
    ui->minimap = NULL;
    if (ui->transport) {
        session_send(&ui->session, &(Message){.type = MESSAGE_WATCH_PLAYERS});
    }
    if (ui->watching.is_spectator) {
        session_send(&ui->session, &(Message){MESSAGE_FOLLOW, .follow = ui->followed});
    }
}

static void note_progress(Ui *ui) {
    const Status *status = &ui->session.status;
    if (status->objective_count > 0 && status->objectives_done != ui->objectives_done) {
        sound_play(ui->sound, NOISE_PROGRESS,
                   ui->objectives_done < status->objectives_done ? 1.0f : 0.0f, 0);
        ui->objectives_done = status->objectives_done;
    }
}

static void on_view(void *context) {
    Ui *ui = context;
    timeline_set_snapshot_rate(&ui->playback.timeline, ui->session.welcome.snapshot_rate);
    playback_add_view(&ui->playback, &ui->session.mirror.view, watching_clock(ui));
    ui->followed = ui->watching.is_spectator ? ui->followed : ui->session.welcome.squad;
    Network *network = &ui->network;
    if (network->last_view) {
        network->gaps[network->next] = (float)(ui->now - network->last_view) / MILLISECOND;
        network->next = (network->next + 1) % NETWORK_SAMPLES;
    }
    network->last_view = ui->now;
    note_progress(ui);
}

const char *ui_item_label(const Ui *ui, const char *item) {
    const Status *status = &ui->session.status;
    for (int i = 0; i < status->inventory.count; i++) {
        if (strcmp(status->inventory.stocks[i].item, item) == 0 && status->labels[i][0]) {
            return status->labels[i];
        }
    }
    return words_in_group(&ui->words, "item", item);
}

static void tell_of_goods(Ui *ui, const Event *event) {
    char amount[16];
    snprintf(amount, sizeof amount, "%u", event->amount);
    const char *key = event->type == EVENT_GAINED ? "news.gained" : "news.spent";
    ui_notify(ui, COLOUR_FIRE,
              words_fill(&ui->words, key, ui_item_label(ui, event->subject), amount).text);
    sound_play(ui->sound, NOISE_LOOT, 1, 0);
}

static const char *words_for_trouble(const Ui *ui, const Event *event) {
    if (event->type == EVENT_REFUSED) {
        return words_in_group(&ui->words, "refused", refusal_name(event->amount));
    }
    if (event->type == EVENT_REJECTED) {
        return ui_words(ui, event->amount == REJECTION_QUEUE_FULL ? "rejected.queue_full"
                            : event->amount == REJECTION_TOO_FAST ? "rejected.too_fast"
                                                                  : "rejected.other");
    }
    return event->type == EVENT_STUCK         ? ui_words(ui, "news.stuck")
           : event->type == EVENT_UNREACHABLE ? ui_words(ui, "news.unreachable")
                                              : NULL;
}

static void on_event(void *context, const Event *event) {
    Ui *ui = context;
    if (!event_is_private(event)) {
        sparks_add_event(&ui->sparks, event);
    } else if (event->text && event->text[0]) {
        ui_notify(ui, event->type == EVENT_REFUSED ? COLOUR_WARNING : COLOUR_TEXT, event->text);
    } else if (event->type == EVENT_GAINED || event->type == EVENT_SPENT) {
        tell_of_goods(ui, event);
    } else if (words_for_trouble(ui, event)) {
        ui_notify(ui, COLOUR_WARNING, words_for_trouble(ui, event));
    }
}

static void on_chat(void *context, const Chat *chat) {
    Ui *ui = context;
    ui_notify(ui, COLOUR_FRIEND, words_fill(&ui->words, "news.chat", chat->name, chat->text).text);
    sound_play(ui->sound, NOISE_CALL, 1, 0);
}

static void on_ping(void *context, const Ping *ping) {
    Ui *ui = context;
    sparks_add_marker(&ui->sparks, ping->at, MARKER_PING, ui->now);
    ui_notify(ui, COLOUR_NPC, words_fill(&ui->words, "news.ping", ping->name, NULL).text);
    sound_play(ui->sound, NOISE_CALL, 1, 0);
}

static void on_talk(void *context) {
    ((Ui *)context)->focus = 0;
}

SessionListener ui_listener(Ui *ui) {
    return (SessionListener){
        ui, on_map, on_view, on_event, on_chat, .on_talk = on_talk, .on_ping = on_ping};
}
