// How the picture is coming: the connection, the network's graph, and a recording's controls.
#include "client/ui/widgets.h"

#define GRAPH_TOP_MS 150.0f

void draw_connection(Ui *ui) {
    const Session *session = &ui->session;
    bool loading = session->phase == SESSION_LOADING;
    if (loading && ui_has_world(ui) && ui->now - session->phase_began < SECOND / 3) {
        return; // through a portal, it would only flash
    }
    Sentence words = words_fill(&ui->words,
                                loading                 ? "link.loading"
                                : session->reconnecting ? "link.reconnecting"
                                                        : "link.connecting",
                                ui->login.server, NULL);
    Vec2 size = vec2(font_width(ui->font, words.text), (loading ? 2.0f : 1.0f) * ui->line);
    Vec2 at = vec2_scale(vec2_sub(ui->camera.size, size), 0.5f);
    canvas_box(&ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
    widget_panel(ui, at, size);
    widget_text(ui, at, session->reconnecting ? COLOUR_WARNING : COLOUR_TEXT, words.text);
    if (loading) {
        widget_bar(ui, vec2(at.x, at.y + 1.5f * ui->line), vec2(size.x, 0.5f * ui->line),
                   session_map_progress(session), COLOUR_OWN);
    }
}

static void draw_figure(Ui *ui, Vec2 at, float width, const char *key, double value,
                        const char *unit) {
    char number[32];
    snprintf(number, sizeof number, "%.0f", value);
    widget_text(ui, at, COLOUR_FAINT, ui_words(ui, key));
    widget_text_ending_at(ui, vec2(at.x + width, at.y), COLOUR_TEXT,
                          words_fill(&ui->words, unit, number, NULL).text);
}

static void draw_graph(Ui *ui, PeerStatus status) {
    const Network *network = &ui->network;
    Vec2 size = {11 * ui->line, (4 * ROW + 3) * ui->line};
    Vec2 at = {ui->camera.size.x - size.x - ui->line, ui->camera.size.y - size.y - 3.3f * ui->line};
    widget_panel(ui, at, size);
    float usual = 1000.0f / (float)ui->session.welcome.snapshot_rate;
    for (int i = 0; i < NETWORK_SAMPLES; i++) {
        float gap = network->gaps[(network->next + i) % NETWORK_SAMPLES];
        Vec2 foot = {at.x + size.x * (float)i / NETWORK_SAMPLES, at.y + size.y};
        canvas_box(&ui->canvas,
                   vec2(foot.x, foot.y - 3 * ui->line * float_min(1, gap / GRAPH_TOP_MS)),
                   vec2(foot.x + size.x / NETWORK_SAMPLES, foot.y),
                   gap > 1.8f * usual ? COLOUR_WARNING : COLOUR_FRIEND);
    }
    Vec2 row = {0, ROW * ui->line};
    draw_figure(ui, at, size.x, "net.ping", (double)status.round_trip / MILLISECOND, "unit.ms");
    draw_figure(ui, vec2_along(at, row, 1), size.x, "net.loss", 100 * ui->playback.timeline.loss,
                "unit.percent");
    draw_figure(ui, vec2_along(at, row, 2), size.x, "net.delay",
                10 * round(100 * timeline_delay(&ui->playback.timeline)), "unit.ms");
    draw_figure(ui, vec2_along(at, row, 3), size.x, "net.rate", network->bytes_a_second / 1000,
                "unit.kbs");
}

void draw_network(Ui *ui) {
    Network *network = &ui->network;
    Sentence hint = words_fill(&ui->words, "hud.help", ui_name_of_control(ui, ACTION_HELP), NULL);
    widget_note(
        ui,
        vec2_sub(ui->camera.size, vec2(font_width(ui->font, hint.text) + ui->line, 2 * ui->line)),
        ui->camera.size.x, COLOUR_FAINT, hint.text);
    if (!ui->transport) {
        return;
    }
    PeerStatus status = transport_status(ui->transport, 0);
    if (ui->now - network->measured_at >= SECOND) {
        network->bytes_a_second =
            status.bytes_received < network->bytes_then
                ? 0
                : (float)((double)(status.bytes_received - network->bytes_then) /
                          micros_to_seconds(ui->now - network->measured_at));
        network->bytes_then = status.bytes_received;
        network->measured_at = ui->now;
    }
    if (network->is_shown) {
        draw_graph(ui, status);
    }
}

static Hotspot place_of_timeline(const Ui *ui) {
    float width = 34 * ui->line;
    Vec2 low = {(ui->camera.size.x - width) / 2, ui->camera.size.y - 2 * ui->line};
    return (Hotspot){low, vec2(low.x + width, low.y + ui->line), .drags = true};
}

static void seek_to_pointer(Ui *ui, int unused) {
    (void)unused;
    Hotspot bar = place_of_timeline(ui);
    watching_seek(ui, (int)((ui->pointer.at.x - bar.low.x) / (bar.high.x - bar.low.x) *
                            (float)replay_length(ui->watching.replay)));
}

static void draw_timeline(Ui *ui) {
    const Watching *watching = &ui->watching;
    Hotspot bar = place_of_timeline(ui);
    float width = bar.high.x - bar.low.x;
    int now = replay_position(watching->replay) / TICKS_PER_SECOND;
    int all = replay_length(watching->replay) / TICKS_PER_SECOND;
    char text[64];
    Vec2 at = {bar.low.x, bar.low.y - ROW * ui->line};
    widget_panel(ui, at, vec2(width, (ROW + 1) * ui->line));
    snprintf(text, sizeof text, "×%g", ldexp(1, watching->speed));
    widget_text(ui, at, COLOUR_TEXT, watching->is_paused ? ui_words(ui, "hud.paused") : text);
    snprintf(text, sizeof text, "%d:%02d / %d:%02d", now / 60, now % 60, all / 60, all % 60);
    widget_text_ending_at(ui, vec2(bar.high.x, at.y), COLOUR_TEXT, text);
    widget_bar(ui, vec2(bar.low.x, bar.low.y + 0.25f * ui->line), vec2(width, 0.5f * ui->line),
               (float)replay_position(watching->replay) /
                   float_max(1, (float)replay_length(watching->replay)),
               COLOUR_OWN);
    bar.click = seek_to_pointer;
    widget_hotspot(ui, bar);
}

void draw_watching(Ui *ui) {
    if (ui->watching.replay) {
        draw_timeline(ui);
    } else if (ui->watching.is_spectator) {
        Sentence hint =
            words_fill(&ui->words, "hud.spectating", ui_name_of_control(ui, ACTION_NEXT), NULL);
        widget_note(ui,
                    vec2((ui->camera.size.x - font_width(ui->font, hint.text)) / 2,
                         ui->camera.size.y - 2 * ui->line),
                    ui->camera.size.x, COLOUR_TEXT, hint.text);
    }
}
