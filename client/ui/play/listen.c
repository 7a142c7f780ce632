#include "client/ui/play/listen.h"

static void on_map(void *context) {
    Ui *ui = context;
    playback_reset(&ui->playback, ui->session.welcome.tick_rate, ui->session.welcome.snapshot_rate);
    selection_clear(&ui->selection);
    camera_forget_place(&ui->camera);
    sparks_clear_events(&ui->sparks);
    course_clear(&ui->course);
    network_begin_map(&ui->network);
    minimap_clear(&ui->minimap);
    tactics_cancel(&ui->tactics);
    stains_clear(&ui->stains);
    ground_clear(&ui->ground);
    doors_hang(&ui->doors, &ui->session);
    if (ui->connection.transport) {
        session_send(&ui->session, &(Message){.type = MESSAGE_WATCH_PLAYERS});
    }
    if (ui->watching.is_spectator) {
        session_send(&ui->session, &(Message){MESSAGE_FOLLOW, .follow = ui->watching.followed});
    }
}

static void on_view(void *context) {
    Ui *ui = context;
    timeline_set_snapshot_rate(&ui->playback.timeline, ui->session.welcome.snapshot_rate);
    playback_add_view(&ui->playback, &ui->session.mirror.view,
                      watching_clock(&ui->watching, ui->now));
    watching_note_own_squad(&ui->watching, ui->session.welcome.squad);
    network_note_view(&ui->network, ui->now);
    progress_note(&ui->progress, &ui->session.status, ui->sound);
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
                            : event->amount == REJECTION_NO_ENEMY ? "rejected.no_enemy"
                                                                  : "rejected.other");
    }
    return event->type == EVENT_STUCK         ? ui_words(ui, "news.stuck")
           : event->type == EVENT_UNREACHABLE ? ui_words(ui, "news.unreachable")
                                              : NULL;
}

static void tell_of_signal(Ui *ui, const Event *event) {
    const ViewEntity *caller = view_find(&ui->session.mirror.view, event->by);
    if (event->type == EVENT_ALARM) {
        ui_notify(ui, COLOUR_ENEMY, ui_words(ui, "news.alarm"));
    } else if (event->type == EVENT_GO && !(caller && entity_is_enemy(caller))) {

        const char *name = ui_player_name(ui, event->squad);
        ui_notify(ui, COLOUR_FIRE,
                  words_fill(&ui->words, "news.go", name ? name : ui_words(ui, "hud.squad"),
                             code_name(event->amount).text)
                      .text);
    }
}

static void on_event(void *context, const Event *event) {
    Ui *ui = context;
    if (!event_is_private(event)) {
        sparks_add_event(&ui->sparks, event);
        if (!event_is_effect(event)) {
            tell_of_signal(ui, event);
        }
    } else if (event->type == EVENT_REPLACED) {
        ui_notify(ui, COLOUR_WARNING,
                  words_fill(&ui->words, "news.replaced", event->subject, event->text).text);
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
    Ui *ui = context;
    hotspots_focus_first(&ui->hotspots);
}

SessionListener ui_listener(Ui *ui) {
    return (SessionListener){
        ui, on_map, on_view, on_event, on_chat, .on_talk = on_talk, .on_ping = on_ping};
}
