#include "client/ui/hud/draw_network.h"

#include "client/ui/hud/widgets.h"

#define GRAPH_TOP_MS 150.0f

static void draw_reading(Ui *ui, Vec2 at, float width, const char *key, double value,
                         const char *unit) {
    char number[32];
    snprintf(number, sizeof number, "%.0f", value);
    widget_text(ui, at, COLOUR_FAINT, ui_words(ui, key));
    widget_text_ending_at(ui, vec2(at.x + width, at.y), COLOUR_TEXT,
                          words_fill(&ui->words, unit, number, NULL).text);
}

static void draw_graph(Ui *ui, PeerStatus status) {
    const Network *network = &ui->network;
    Vec2 size = {11 * ui->fonts.line, (4 * ROW + 3) * ui->fonts.line};
    Vec2 at = {ui->camera.size.x - size.x - ui->fonts.line,
               ui->camera.size.y - size.y - 3.3f * ui->fonts.line};
    widget_panel(ui, at, size);
    float usual = 1000.0f / (float)ui->session.welcome.snapshot_rate;
    for (int i = 0; i < NETWORK_SAMPLES; i++) {
        float gap = network->gaps[(network->next + i) % NETWORK_SAMPLES];
        Vec2 foot = {at.x + size.x * (float)i / NETWORK_SAMPLES, at.y + size.y};
        canvas_box(&ui->canvas,
                   vec2(foot.x, foot.y - 3 * ui->fonts.line * float_min(1, gap / GRAPH_TOP_MS)),
                   vec2(foot.x + size.x / NETWORK_SAMPLES, foot.y),
                   gap > 1.8f * usual ? COLOUR_WARNING : COLOUR_FRIEND);
    }
    Vec2 row = {0, ROW * ui->fonts.line};
    draw_reading(ui, at, size.x, "net.ping", (double)status.round_trip / MILLISECOND, "unit.ms");
    draw_reading(ui, vec2_along(at, row, 1), size.x, "net.loss", 100 * ui->playback.timeline.loss,
                 "unit.percent");
    draw_reading(ui, vec2_along(at, row, 2), size.x, "net.delay",
                 10 * round(100 * timeline_delay(&ui->playback.timeline)), "unit.ms");
    draw_reading(ui, vec2_along(at, row, 3), size.x, "net.rate", network->bytes_a_second / 1000,
                 "unit.kbs");
}

void draw_network(Ui *ui) {
    if (!ui->connection.transport) {
        return;
    }
    PeerStatus status = transport_status(ui->connection.transport, 0);
    network_note_bytes(&ui->network, status.bytes_received, ui->now);
    if (ui->network.is_shown) {
        draw_graph(ui, status);
    }
}
