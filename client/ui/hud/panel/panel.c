#include "client/ui/hud/panel/panel.h"

#include "client/ui/gui/widgets.h"

#define TYPING_TIME (250 * MILLISECOND) // between reports of what is in a field
#define WHEEL_LINES 3.0f

static void send_press(Ui *ui, const char *id, uint32_t stamp, const char *text) {
    Message message = {MESSAGE_PRESS, .press = {.stamp = stamp}};
    TEXT_COPY(message.press.id, id);
    TEXT_COPY(message.press.text, text);
    if (id[0] && ui->session.phase == SESSION_PLAYING) {
        session_send(&ui->session, &message);
    }
}

// What a field would refuse is rubbed out as it is typed.
static void report_typing(Ui *ui, bool is_due) {
    for (Typed *typed = ui->panel->typed; typed < ui->panel->typed + MAX_PANEL_FIELDS; typed++) {
        const Widget *field = panel_find(ui_panel(ui), typed->id);
        while (field && typed->text[0] && !widget_takes_text(field, typed->text)) {
            field_erase(&(Hotspot){.text = typed->text});
        }
        if (field && is_due && widget_takes_presses(field) &&
            strcmp(typed->text, typed->sent) != 0) {
            TEXT_COPY(typed->sent, typed->text);
            ui->panel->typed_at = ui->now;
            send_press(ui, field->id, field->stamp, typed->text);
        }
    }
}

// The script's own value wins, unless the player is still typing.
static void follow_field(Ui *ui, Typed *typed, const Widget *field) {
    const Hotspot *focused = hotspots_focused(ui->hotspots);
    bool is_another = strcmp(typed->id, field->id) != 0;
    bool is_in_use = (focused && focused->text == typed->text) ||
                     strcmp(typed->text, typed->sent) != 0 ||
                     ui->now - ui->panel->typed_at < 4 * TYPING_TIME;
    if (is_another || (!is_in_use && strcmp(typed->given, field->detail) != 0)) {
        TEXT_COPY(typed->id, field->id);
        TEXT_COPY(typed->text, field->detail);
        text_make_plain(typed->text);
        TEXT_COPY(typed->sent, typed->text);
        TEXT_COPY(typed->given, field->detail);
    }
}

bool panel_update(Ui *ui) {
    PanelView *view = ui->panel;
    const Panel *panel = ui_panel(ui);
    if (panel->count == 0) {
        ui->closed_panel = 0;
        return false;
    }
    bool is_new = view->opening != panel->widgets[0].stamp;
    if (is_new) {
        memset(view, 0, sizeof *view);
        view->opening = panel->widgets[0].stamp;
    }
    if (view->version != ui->session.status.panel_version) {
        view->version = ui->session.status.panel_version;
        view->window = vec2(0, 0);
        view->seeks_focus = true;
    }
    int counts[WIDGET_KIND_COUNT] = {[WIDGET_LIST] = 1};
    for (int i = 0; i < panel->count; i++) {
        view->placed[i].number = counts[panel->widgets[i].kind]++;
        if (panel->widgets[i].kind == WIDGET_FIELD) {
            follow_field(ui, &view->typed[view->placed[i].number], &panel->widgets[i]);
        }
    }
    report_typing(ui, ui->now - view->typed_at > TYPING_TIME);
    return is_new;
}

// The panel may have changed since the frame in which that was drawn.
static bool is_current(const Ui *ui, int number) {
    return ui->panel->version == ui->session.status.panel_version && number < ui_panel(ui)->count;
}

void panel_press(Ui *ui, int number) {
    if (is_current(ui, number) && widget_takes_presses(&ui_panel(ui)->widgets[number])) {
        report_typing(ui, true);
        send_press(ui, ui_panel(ui)->widgets[number].id, ui_panel(ui)->widgets[number].stamp, "");
        sound_play(ui->sound, NOISE_ORDER, 1, 0);
    }
}

void panel_choose_tab(Ui *ui, int number) {
    const Widget *widgets = ui_panel(ui)->widgets;
    int before = 0;
    for (int i = number - 1; is_current(ui, number) && i > 0; i--) {
        before += widgets[i].depth == widgets[number].depth;
        if (widgets[i].depth < widgets[number].depth) {
            ui->panel->tabs[ui->panel->placed[i].number] = before;
            return;
        }
    }
}

void panel_enter_field(Ui *ui, int number) {
    (void)number;
    report_typing(ui, true);
    hotspots_step_focus(ui->hotspots, 1);
}

// The mouse drags it. A key or a button turns a page, and from the last goes back to the top.
void panel_use_scrollbar(Ui *ui, int number) {
    const Placed *list = &ui->panel->placed[number];
    const Hotspot *bar = hotspots_find(ui->hotspots, ui->pointer.at);
    float *scrolled = &ui->panel->scrolled[list->number];
    if (ui->pointer.drag == DRAG_HOTSPOT && bar) {
        *scrolled = list->hidden *
                    (1.2f * (ui->pointer.at.y - bar->low.y) / (bar->high.y - bar->low.y) - 0.1f);
    } else {
        *scrolled =
            *scrolled >= list->hidden ? 0 : *scrolled + 0.8f * (list->box.high.y - list->box.low.y);
    }
}

void panel_close(Ui *ui, int number) {
    (void)number;
    if (ui_shows_panel(ui) && ui->session.phase == SESSION_PLAYING) {
        report_typing(ui, true);
        ui->closed_panel = ui_panel(ui)->widgets[0].stamp;
        send_press(ui, CLOSE_ID, ui->closed_panel, "");
    }
}

void panel_turn_wheel(Ui *ui, int clicks) {
    ui->panel->scrolled[ui->panel->hovered] -= (float)clicks * WHEEL_LINES * ui->fonts.line;
}
