#include "client/ui/play/listen.h"

#include "client/ui/hud/abilities.h"
#include "client/ui/hud/chat.h"
#include "client/ui/hud/minimap.h"
#include "client/ui/hud/network.h"
#include "client/ui/hud/notices.h"
#include "client/ui/hud/pause.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/play/planning.h"
#include "client/ui/play/selection.h"
#include "client/ui/screens/debrief.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/callouts.h"
#include "client/ui/world/cues.h"
#include "client/ui/world/doors.h"
#include "client/ui/world/effects.h"
#include "client/ui/world/ground.h"
#include "client/ui/world/things.h"

#define OBJECT_REACH 3.0f

static void on_map(void *context) {
    Ui *ui = context;
    playback_reset(&ui->playback, ui->session.welcome.tick_rate, ui->session.welcome.snapshot_rate);
    *ui->selection = (Selection){0};
    camera_begin_map(&ui->camera, tilemap_extent(&ui->session.map));
    ui->sparks->event_count = ui->sparks->next_event = 0;
    ui->planning->heard_by = 0;
    ui->pausing->is_asked = false; // the server may have forgotten, as it does after a drop
    ui->network->last_view = 0;
    if (!ui->session.reconnecting) {
        ui->debrief->before_map = ui->debrief->running;
    }
    minimap_clear(ui->minimap);
    tactics_cancel(ui);
    memset(ui->stains, 0, sizeof(Stains));
    *ui->cues = (Cues){0};
    *ui->callouts = (Callouts){0};
    ground_clear(ui->ground);
    *ui->things = (Things){0};
    doors_hang(ui->doors, &ui->session);
    if (ui->connection.transport) {
        session_send(&ui->session, &(Message){.type = MESSAGE_WATCH_PLAYERS});
        session_watch_orders(&ui->session);
    }
    if (ui->watching.is_spectator) {
        session_send(&ui->session, &(Message){MESSAGE_FOLLOW, .follow = ui->watching.followed});
    }
}

static void on_view(void *context) {
    Ui *ui = context;
    timeline_set_snapshot_rate(&ui->playback.timeline, ui->session.welcome.snapshot_rate);
    playback_add_view(&ui->playback, &ui->session.mirror.view, ui_clock(ui));
    ui->watching.followed =
        ui->watching.is_spectator ? ui->watching.followed : ui->session.welcome.squad;
    network_note_view(ui->network, ui->now);
}

static void tell_of_goods(Ui *ui, const Event *event) {
    char amount[16];
    snprintf(amount, sizeof amount, "%u", event->amount);
    const char *key = event->type == EVENT_GAINED ? "news.gained" : "news.spent";
    const char *item = event->subject ? event->subject : "";
    bool is_spent = event->type == EVENT_SPENT;
    int gear = armoury_find_gear(session_armoury(&ui->session), item, THROWABLES);
    // A throw, a charge or a remedy is plain to see, and no time for reading. A panel shows its own
    // prices.
    if (!ui_shows_panel(ui) &&
        (!is_spent || armoury_find_gear(session_armoury(&ui->session), item,
                                        THROWABLES | CHARGES | REMEDIES) == NO_GEAR)) {
        ui_tell(ui, COLOUR_FIRE, key, ui_item_label(ui, item), amount);
    }
    // A grenade's own sound is that of its blast.
    ui_play(ui, gear == NO_GEAR ? art_look(&ui->art, LOOK_GEAR, item, ROLE_SOUND) : NULL,
            NOISE_LOOT, is_spent ? 0.5f : 1, 0);
}

// The event does not say which it was, but it is the nearest of its family.
static void sound_object(Ui *ui, uint32_t family) {
    const Level *level = &ui->session.level;
    int nearest = -1;
    float reach = OBJECT_REACH;
    for (int i = 0; i < level->object_count; i++) {
        if (level->objects[i].family == family &&
            vec2_within(level->objects[i].at, ui->camera.subject, reach)) {
            nearest = i;
            reach = vec2_distance(level->objects[i].at, ui->camera.subject);
        }
    }
    ui_play(ui, art_object_look(&ui->art, nearest, ROLE_SOUND), NOISE_COUNT, 1, 0);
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

static void tell_of_fall(Ui *ui, const ViewEntity *fallen) {
    const View *view = &ui->session.mirror.view;
    const char *name = ui_player_name(ui, fallen->squad);
    bool is_wiped = true;
    for (const ViewEntity *other = view->entities; other != END_OF(view->entities, view->count);
         other++) {
        is_wiped &= other == fallen || !entity_is_in_squad(other, fallen->squad) || other->hp == 0;
    }
    if (name) {
        ui_tell(ui, COLOUR_WARNING, is_wiped ? "news.wiped" : "news.fallen", name, NULL);
    }
}

static void tell_of_go(Ui *ui, const Event *event) {
    const char *name = ui_player_name(ui, event->squad);
    ui_tell(ui, COLOUR_FIRE, "news.go", name ? name : ui_words(ui, "hud.squad"),
            code_name(event->amount).text);
}

// Where the alarm has stages, it is news once, however many more squads shout it.
static bool raises_alarm(const Ui *ui, const Event *event) {
    return event->type == EVENT_ALERT
               ? event->amount == ALARM_RAISED
               : event->type == EVENT_ALARM && ui->session.status.contacts.alarm == ALARM_NONE;
}

static void tell_of_find(Ui *ui, const Event *event) {
    const char *name = ui_player_name(ui, event->squad);
    char goods[MAX_LABEL_BYTES + 16];
    snprintf(goods, sizeof goods, "%.255s ×%u",
             event->text && event->text[0]
                 ? event->text
                 : ui_item_label(ui, event->subject ? event->subject : ""),
             event->amount);
    ui_tell(ui, COLOUR_FRIEND, "news.found", name ? name : ui_words(ui, "hud.squad"), goods);
}

static void tell_of_casualty(Ui *ui, const Event *event) {
    const char *name = ui_player_name(ui, event->squad);
    if (name) {
        bool has_died = event->type == EVENT_DIED;
        ui_tell(ui, has_died ? COLOUR_ENEMY : COLOUR_FRIEND,
                has_died ? "news.died" : "news.rescued", name, NULL);
    }
}

// For each event that is not private to the squad.
static void tell_of_event(Ui *ui, const Event *event) {
    if (event_is_effect(event)) {
        return;
    }
    const ViewEntity *by = view_find(&ui->session.mirror.view, event->by);
    const ViewEntity *on = view_find(&ui->session.mirror.view, event->on);
    debrief_count(ui, event, by, on);
    if (event->type == EVENT_KILLED && on && ui_is_friend(ui, on) && !ui_owns(ui, on)) {
        tell_of_fall(ui, on);
    } else if (raises_alarm(ui, event)) {
        ui_notify(ui, COLOUR_ENEMY, ui_words(ui, "news.alarm"));
    } else if (event->type == EVENT_GO && !(by && ui_is_enemy(ui, by))) {
        tell_of_go(ui, event);
    } else if (event->type == EVENT_THROWN) {
        callouts_hear_throw(ui, event, by);
    } else if (event->type == EVENT_NOTICED) {
        callouts_hear_notice(ui, event, by);
    } else if (event->type == EVENT_ALERT && event->amount == ALARM_CALLING) {
        ui_notify(ui, COLOUR_WARNING, ui_words(ui, "news.calling"));
        sound_play(ui->sound, NOISE_CALL, 1, 0);
    } else if (event->type == EVENT_DIED || event->type == EVENT_RESCUED) {
        tell_of_casualty(ui, event);
    } else if (event->type == EVENT_CUE) {
        cues_take(ui, event);
    } else if (event->type == EVENT_FOUND) {
        tell_of_find(ui, event);
    } else if (event->type == EVENT_ENDED) {
        debrief_end_round(ui, event);
    } else if (event->type == EVENT_ANNOUNCED && event->text && event->text[0]) {
        announce(ui, event->text);
        sound_play(ui->sound, NOISE_BANNER, 1, 0);
    }
}

static void on_event(void *context, const Event *event) {
    Ui *ui = context;
    things_hear(ui->things, event);
    cooldowns_hear(ui, event);
    if (event->type == EVENT_INTERACTED && event->amount != FAMILY_DOOR) {
        sound_object(ui, event->amount);
    }
    if (!event_is_private(event)) {
        sparks_add_event(ui->sparks, event);
        tell_of_event(ui, event);
    } else if (event->type == EVENT_REPLACED) {
        ui_tell(ui, COLOUR_WARNING, "news.replaced", event->subject, event->text);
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
    ui_tell(ui,
            chat->is_for_team || ui->session.status.team_count == 0 ? COLOUR_FRIEND : COLOUR_TEXT,
            chat->is_for_team ? "news.team_chat" : "news.chat", chat->name, chat->text);
    sound_play(ui->sound, NOISE_CALL, 1, 0);
}

static void on_ping(void *context, const Ping *ping) {
    Ui *ui = context;
    sparks_add_marker(ui->sparks, ping->at, MARKER_PING, ui->now);
    ui_tell(ui, COLOUR_NPC, "news.ping", ping->name, NULL);
    sound_play(ui->sound, NOISE_CALL, 1, 0);
}

static void on_talk(void *context) {
    Ui *ui = context;
    ui->hides_talk = false;
    if (!ui->menu->sheet && !ui->chat->is_open) {
        ui->hotspots->focus = 0;
    }
    if (ui_is_talking(ui)) {
        ui_play(ui, art_speaker_look(&ui->art, ROLE_SOUND), NOISE_COUNT, 1, 0);
    }
}

static void on_tile(void *context, const TileChange *tile) {
    Ui *ui = context;
    ground_change_tile(ui->ground, &ui->session.level, (int)tile->column, (int)tile->row);
    minimap_change_tile(ui->minimap, &ui->session.map, (int)tile->column, (int)tile->row);
}

SessionListener ui_listener(Ui *ui) {
    return (SessionListener){ui,
                             on_map,
                             on_view,
                             on_event,
                             on_chat,
                             .on_talk = on_talk,
                             .on_ping = on_ping,
                             .on_tile = on_tile};
}
