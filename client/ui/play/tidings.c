#include "client/ui/play/tidings.h"

#include <stdio.h>
#include <string.h>

// One that has not been read yet goes among the notices.
static void announce(Ui *ui, const char *text) {
    if (ui->now - ui->banner.shown < SECOND && ui->banner.expires > ui->now &&
        strcmp(ui->banner.text, ui->banner.title) != 0) {
        ui_notify(ui, COLOUR_TEXT, ui->banner.text);
    }
    banner_show(&ui->banner, text, ui->now);
}

// It waits in the menu if the player is busy with another sheet, or typing.
static void end_game(Ui *ui, Ending ending, const char *winner, const char *text) {
    debrief_end(&ui->debrief, ending, winner, text);
    sound_play(ui->sound, ending == ENDING_LOST ? NOISE_DEFEAT : NOISE_VICTORY, 1, 0);
    if (menu_takes_keys(&ui->menu) || ui->chat.is_open || ui->watching.replay) {
        announce(ui, text[0] ? text : ui_words(ui, debrief_title(&ui->debrief)));
    } else {
        ui_show_sheet(ui, SHEET_DEBRIEF);
    }
}

static void follow_objectives(Ui *ui) {
    const Status *status = &ui->session.status;
    if (ui_is_talking(ui) && status->objectives_done >= status->objective_count) {
        return; // the last words come before the debrief
    }
    if (!progress_note(&ui->progress, status)) {
        return;
    }
    if (status->objectives_done >= status->objective_count) {
        end_game(ui, ENDING_COMPLETE, "", status->objective.text);
    } else {
        sound_play(ui->sound, NOISE_PROGRESS, 1, 0);
    }
}

void tidings_update(Ui *ui, double seconds) {
    int cursor = 0;
    for (const Attendee *player;
         (player = arrivals_next_change(&ui->arrivals, &ui->session, ui->now, &cursor));) {
        ui_notify(ui, player->is_here ? COLOUR_FRIEND : COLOUR_FAINT,
                  words_fill(&ui->words, player->is_here ? "news.joined" : "news.left",
                             player->name, NULL)
                      .text);
    }
    follow_objectives(ui);
    banner_note_title(&ui->banner, ui->session.status.title.text, ui->now);
    debrief_pass_time(&ui->debrief, seconds);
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
        ui_notify(ui, COLOUR_WARNING,
                  words_fill(&ui->words, is_wiped ? "news.wiped" : "news.fallen", name, NULL).text);
    }
}

static void tell_of_signal(Ui *ui, const Event *event, const ViewEntity *caller) {
    const char *name = ui_player_name(ui, event->squad);
    if (event->type == EVENT_ALARM) {
        ui_notify(ui, COLOUR_ENEMY, ui_words(ui, "news.alarm"));
    } else if (!(caller && ui_is_enemy(ui, caller))) {
        ui_notify(ui, COLOUR_FIRE,
                  words_fill(&ui->words, "news.go", name ? name : ui_words(ui, "hud.squad"),
                             code_name(event->amount).text)
                      .text);
    }
}

static void tell_of_find(Ui *ui, const Event *event) {
    const char *name = ui_player_name(ui, event->squad);
    char goods[MAX_LABEL_BYTES + 16];
    snprintf(goods, sizeof goods, "%.255s ×%u",
             event->text && event->text[0]
                 ? event->text
                 : ui_item_label(ui, event->subject ? event->subject : ""),
             event->amount);
    ui_notify(
        ui, COLOUR_FRIEND,
        words_fill(&ui->words, "news.found", name ? name : ui_words(ui, "hud.squad"), goods).text);
}

// Whoever only watches has neither won nor lost.
static void tell_of_end(Ui *ui, const Event *event) {
    const Status *status = &ui->session.status;
    uint32_t team = event->amount - 1;
    Ending ending = event->amount == 0    ? (status->team_count > 1 ? ENDING_OVER : ENDING_LOST)
                    : ui_only_watches(ui) ? ENDING_OVER
                    : status_is_friend(status, team) ? ENDING_WON
                                                     : ENDING_LOST;
    end_game(ui, ending,
             status->team_count > 1 && team < (uint32_t)status->team_count
                 ? status->teams[team].name
                 : "",
             event->text ? event->text : "");
}

// Targets do not count, so that practice is no part of it.
static void count_feat(Ui *ui, const Event *event, const ViewEntity *by, const ViewEntity *on) {
    bool is_ours = by && ui_owns(ui, by);
    bool is_on_foe = on && on->kind == KIND_SOLDIER && ui_is_enemy(ui, on);
    if (event->type == EVENT_KILLED && on && ui_owns(ui, on)) {
        debrief_count(&ui->debrief, FEAT_LOSS);
    } else if (is_ours && event->type == EVENT_KILLED && is_on_foe) {
        debrief_count(&ui->debrief, FEAT_KILL);
    } else if (is_ours && event->type == EVENT_THROWN) {
        debrief_count(&ui->debrief, FEAT_THROW);
    }
}

void tidings_take_event(Ui *ui, const Event *event) {
    if (event_is_effect(event)) {
        return;
    }
    const ViewEntity *by = view_find(&ui->session.mirror.view, event->by);
    const ViewEntity *on = view_find(&ui->session.mirror.view, event->on);
    count_feat(ui, event, by, on);
    if (event->type == EVENT_KILLED && on && ui_is_friend(ui, on) && !ui_owns(ui, on)) {
        tell_of_fall(ui, on);
    } else if (event->type == EVENT_ALARM || event->type == EVENT_GO) {
        tell_of_signal(ui, event, by);
    } else if (event->type == EVENT_FOUND) {
        tell_of_find(ui, event);
    } else if (event->type == EVENT_ENDED) {
        tell_of_end(ui, event);
    } else if (event->type == EVENT_ANNOUNCED && event->text && event->text[0]) {
        announce(ui, event->text);
        sound_play(ui->sound, NOISE_BANNER, 1, 0);
    }
}
