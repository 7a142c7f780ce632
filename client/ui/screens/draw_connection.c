#include "client/ui/screens/draw_connection.h"

#include "client/ui/hud/widgets.h"

void draw_connection(Ui *ui) {
    const Session *session = &ui->session;
    bool loading = session->phase == SESSION_LOADING;
    if (loading && ui_has_world(ui) && ui->now - session->phase_began < SECOND / 3) {
        return; // through a portal, it would only flash
    }
    Sentence words = words_fill(&ui->words,
                                loading                                ? "link.loading"
                                : session->goodbye == GOODBYE_SHUTDOWN ? "link.stopped"
                                : session->reconnecting                ? "link.reconnecting"
                                                                       : "link.connecting",
                                ui->connection.login.server, NULL);
    Vec2 size =
        vec2(font_width(ui->fonts.body, words.text), (loading ? 2.0f : 1.0f) * ui->fonts.line);
    Vec2 at = vec2_scale(vec2_sub(ui->camera.size, size), 0.5f);
    canvas_box(&ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
    widget_panel(ui, at, size);
    widget_text(ui, at, session->reconnecting ? COLOUR_WARNING : COLOUR_TEXT, words.text);
    if (loading) {
        widget_bar(ui, vec2(at.x, at.y + 1.5f * ui->fonts.line),
                   vec2(size.x, 0.5f * ui->fonts.line), session_map_progress(session), COLOUR_OWN);
    }
}
