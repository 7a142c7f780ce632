#include "client/ui/hud/network.h"

#include "client/ui/gui/widgets.h"

#define GRAPH_TOP_MS 150.0f

void network_note_view(Network *network, Micros now) {
    if (network->last_view) {
        network->gaps[network->next] = (float)(now - network->last_view) / MILLISECOND;
        network->next = (network->next + 1) % NETWORK_SAMPLES;
    }
    network->last_view = now;
}

static void draw_reading(const Ui *ui, Column *column, const char *key, double value,
                         const char *unit) {
    Column row = layout_row(column, ROW * ui->fonts.line);
    widget_text(ui, row.at, COLOUR_FAINT, ui_words(ui, key));
    widget_text_at_end(ui, &row, 0, COLOUR_TEXT,
                       words_count(&ui->words, unit, llrint(value), 0).text);
}

void draw_network(const Ui *ui) {
    const Network *network = ui->network;
    if (!ui->connection.transport || !network->is_shown) {
        return;
    }
    PeerStatus status = transport_status(ui->connection.transport, 0);
    Vec2 size = {11 * ui->fonts.line, (4 * ROW + 3) * ui->fonts.line};
    Vec2 at = {ui->camera.size.x - size.x - ui->fonts.line,
               ui->camera.size.y - size.y - 6.6f * ui->fonts.line};
    widget_panel(ui, at, size);
    float usual = 1000.0f / (float)ui->session.welcome.snapshot_rate;
    for (int i = 0; i < NETWORK_SAMPLES; i++) {
        float gap = network->gaps[(network->next + i) % NETWORK_SAMPLES];
        Vec2 foot = {at.x + size.x * (float)i / NETWORK_SAMPLES, at.y + size.y};
        canvas_box(ui->canvas,
                   vec2(foot.x, foot.y - 3 * ui->fonts.line * float_min(1, gap / GRAPH_TOP_MS)),
                   vec2(foot.x + size.x / NETWORK_SAMPLES, foot.y),
                   gap > 1.8f * usual ? COLOUR_WARNING : COLOUR_FRIEND);
    }
    Column column = {at, .width = size.x};
    draw_reading(ui, &column, "net.ping", (double)status.round_trip / MILLISECOND, "unit.ms");
    draw_reading(ui, &column, "net.loss", 100 * ui->playback.timeline.loss, "unit.percent");
    draw_reading(ui, &column, "net.delay", 10 * round(100 * timeline_delay(&ui->playback.timeline)),
                 "unit.ms");
    draw_reading(ui, &column, "net.rate", network->bytes_a_second / 1000, "unit.kbs");
}

void network_update(Ui *ui) {
    Network *network = ui->network;
    if (ui->connection.transport && ui->now - network->measured_at >= SECOND) {
        uint64_t bytes = transport_status(ui->connection.transport, 0).bytes_received;
        double seconds = micros_to_seconds(ui->now - network->measured_at);
        network->bytes_a_second = bytes < network->bytes_then
                                      ? 0
                                      : (float)((double)(bytes - network->bytes_then) / seconds);
        network->bytes_then = bytes;
        network->measured_at = ui->now;
    }
}
