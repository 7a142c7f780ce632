// What the window does when its session has news.
#include "client/ui/ui.h"

#include <stdarg.h>
#include <string.h>

#define NOTICE_TIME (8 * SECOND)

void ui_notify(Ui *ui, const char *format, ...) {
    Notice notice = {.expires = ui->now + NOTICE_TIME};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.text, sizeof notice.text, format, arguments);
    va_end(arguments);
    if (strcmp(notice.text, ui->notices[0].text) != 0) {
        memmove(&ui->notices[1], &ui->notices[0], (MAX_NOTICES - 1) * sizeof notice);
    }
    ui->notices[0] = notice;
}

static void on_map(void *context) {
    Ui *ui = context;
    playback_reset(&ui->playback, ui->session.welcome.tick_rate, ui->session.welcome.snapshot_rate);
    ui->selection = (Selection){0};
    ui->camera.placed = false;
    ui->sparks.event_count = ui->sparks.next_event = 0;
}

static void on_view(void *context) {
    Ui *ui = context;
    playback_add_view(&ui->playback, &ui->session.mirror.view, ui->now);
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

static void on_event(void *context, const Event *event) {
    Ui *ui = context;
    char amount[16];
    snprintf(amount, sizeof amount, "%u", event->amount);
    if (event->text && event->text[0]) {
        ui_notify(ui, "%s", event->text);
    } else if (event->type == EVENT_UNREACHABLE || event->type == EVENT_STUCK) {
        ui_notify(
            ui, "%s",
            words_get(&ui->words, event->type == EVENT_STUCK ? "news.stuck" : "news.unreachable"));
    } else if (event->type == EVENT_REFUSED) {
        ui_notify(ui, "%s", words_in_group(&ui->words, "refused", refusal_name(event->amount)));
    } else if (event->type == EVENT_GAINED || event->type == EVENT_SPENT) {
        ui_notify(ui, "%s",
                  words_fill(&ui->words, event->type == EVENT_GAINED ? "news.gained" : "news.spent",
                             ui_item_label(ui, event->subject), amount)
                      .text);
    } else if (event->type == EVENT_REJECTED) {
        ui_notify(ui, "Order not carried out: %s.", rejection_text(event->amount));
    } else {
        sparks_add_event(&ui->sparks, event);
    }
}

static void on_chat(void *context, const Chat *chat) {
    ui_notify(context, "%s: %s", chat->name, chat->text);
}

SessionListener ui_listener(Ui *ui) {
    return (SessionListener){ui, on_map, on_view, on_event, .on_chat = on_chat};
}
