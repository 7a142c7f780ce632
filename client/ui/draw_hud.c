// What is drawn over the world: the squad, notices, the controls and the state of the connection.
// Sizes are in lines of text, so that they follow the font.
#include "client/ui/palette.h"
#include "client/ui/ui.h"

static const char *const HINTS[] = {
    "Right-click: move or attack    Ctrl: attack-move    Shift: queue    WASD: drive",
    "H hold    X stop    F fire    G hold fire    Z C V formations    F3 plans",
};

static const char *const REASONS[HOLD_REASON_COUNT] = {[HOLD_RANGE] = "out of range",
                                                       [HOLD_WALL] = "wall in the way",
                                                       [HOLD_FRIEND] = "friend in the way",
                                                       [HOLD_ORDERED] = "holding fire"};

void draw_panel(Ui *ui, Vec2 at, Vec2 size) {
    float pad = 0.45f * font_height(ui->font);
    canvas_box(&ui->canvas, vec2_sub(at, vec2(pad, pad)),
               vec2_add(vec2_add(at, size), vec2(pad, pad)), faded(COLOUR_PANEL, 0.82f));
}

static void draw_squad_row(Ui *ui, const ViewEntity *soldier, Vec2 at) {
    float line = font_height(ui->font);
    bool selected = selection_has(&ui->selection, view_entity_id(soldier));
    float health = float_min(1, (float)soldier->hp / ui->session.welcome.soldier_hp);
    const char *reason = soldier->holding < HOLD_REASON_COUNT ? REASONS[soldier->holding] : NULL;
    font_draw(ui->font, &ui->canvas, at, selected ? COLOUR_OWN : COLOUR_FAINT,
              entity_kind_name(soldier->kind));
    Vec2 bar = vec2(roundf(at.x + 2.9f * line), roundf(at.y + 0.4f * line));
    canvas_box(&ui->canvas, bar, vec2_add(bar, vec2(2.4f * line, 0.3f * line)), COLOUR_WALL);
    canvas_box(&ui->canvas, bar, vec2_add(bar, vec2(2.4f * line * health, 0.3f * line)),
               COLOUR_FRIEND);
    font_draw(ui->font, &ui->canvas, vec2(at.x + 5.9f * line, at.y), COLOUR_TEXT,
              soldier_state_name(soldier->state));
    font_draw(ui->font, &ui->canvas, vec2(at.x + 11 * line, at.y),
              soldier->holding == HOLD_FRIEND ? COLOUR_WARNING : COLOUR_FAINT,
              reason ? reason : "");
}

static void draw_squad(Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    int count = 0;
    for (int i = 0; i < ui->playback.sprite_count && count < MAX_SQUAD_SOLDIERS; i++) {
        if (session_owns(&ui->session, &ui->playback.sprites[i].entity)) {
            squad[count++] = &ui->playback.sprites[i].entity;
        }
    }
    float line = font_height(ui->font);
    Vec2 at = vec2(line, ui->camera.size.y - line - (float)(count + 1) * 1.15f * line);
    draw_panel(ui, at, vec2(18 * line, (float)(count + 1) * 1.15f * line));
    font_draw(ui->font, &ui->canvas, at, COLOUR_TEXT, ui->session.welcome.name);
    for (int i = 0; i < count; i++) {
        draw_squad_row(ui, squad[i], vec2(at.x, at.y + (float)(i + 1) * 1.15f * line));
    }
}

static void draw_hints(Ui *ui) {
    float line = font_height(ui->font);
    Vec2 size = vec2(font_width(ui->font, HINTS[0]), 1.15f * line * COUNT_OF(HINTS));
    Vec2 at = vec2_sub(vec2_sub(ui->camera.size, size), vec2(line, line));
    if (at.x < 20.5f * line) {
        return; // the squad's panel needs the room
    }
    draw_panel(ui, at, size);
    for (int i = 0; i < COUNT_OF(HINTS); i++) {
        font_draw(ui->font, &ui->canvas, vec2(at.x, at.y + 1.15f * line * (float)i), COLOUR_FAINT,
                  HINTS[i]);
    }
}

static void draw_notices(Ui *ui) {
    float line = font_height(ui->font);
    Vec2 at = vec2(line, line);
    for (int i = MAX_NOTICES - 1; i >= 0; i--) {
        if (ui->notices[i].expires > ui->now) {
            const char *text = ui->notices[i].text;
            float width = float_min(font_width(ui->font, text) + 2, 0.4f * ui->camera.size.x);
            float height = font_draw_wrapped(ui->font, NULL, at, width, COLOUR_TEXT, text);
            draw_panel(ui, at, vec2(width, height));
            font_draw_wrapped(ui->font, &ui->canvas, at, width, COLOUR_TEXT, text);
            at.y += height + line;
        }
    }
}

static void draw_connection(Ui *ui) {
    const Session *session = &ui->session;
    bool loading = session->phase == SESSION_LOADING;
    char text[400];
    snprintf(text, sizeof text, "%s %s…",
             loading                 ? "Loading the map from"
             : session->reconnecting ? "Connection lost. Reconnecting to"
                                     : "Connecting to",
             ui->server);
    float line = font_height(ui->font);
    Vec2 size = vec2(font_width(ui->font, text), loading ? 2 * line : line);
    Vec2 at = vec2_scale(vec2_sub(ui->camera.size, size), 0.5f);
    canvas_box(&ui->canvas, vec2(0, 0), ui->camera.size, faded(COLOUR_VOID, 0.6f));
    draw_panel(ui, at, size);
    font_draw(ui->font, &ui->canvas, at, session->reconnecting ? COLOUR_WARNING : COLOUR_TEXT,
              text);
    if (loading) {
        Vec2 bar = vec2(at.x, at.y + 1.5f * line);
        canvas_box(&ui->canvas, bar, vec2_add(bar, vec2(size.x, 0.5f * line)), COLOUR_WALL);
        canvas_box(&ui->canvas, bar,
                   vec2_add(bar, vec2(size.x * session_map_progress(session), 0.5f * line)),
                   COLOUR_OWN);
    }
}

static void draw_inventory(Ui *ui) {
    const Inventory *inventory = &ui->session.status.inventory;
    float line = font_height(ui->font);
    Vec2 at = vec2(ui->camera.size.x - 12 * line, line);
    for (const Stock *stock = inventory->stocks; stock < inventory->stocks + inventory->count;
         stock++) {
        char text[MAX_LABEL_BYTES + 16];
        snprintf(text, sizeof text, "%s ×%d", ui_item_label(ui, stock->item), stock->count);
        if (stock->count > 0) {
            draw_panel(ui, at, vec2(11 * line, line));
            font_draw(ui->font, &ui->canvas, at, COLOUR_TEXT, text);
            at.y += 2 * line;
        }
    }
}

static float lay_out_talk(Ui *ui, Canvas *canvas, const Talk *talk, Vec2 at, float width) {
    float y = at.y + font_draw_wrapped(ui->font, canvas, at, width, COLOUR_NPC, talk->speaker);
    y += font_draw_wrapped(ui->font, canvas, vec2(at.x, y), width, COLOUR_TEXT, talk->text);
    for (int i = 0; i < talk->answer_count; i++) {
        char text[MAX_PROSE_BYTES + 16];
        snprintf(text, sizeof text, "%d. %s", i + 1, talk->answers[i]);
        y += font_draw_wrapped(ui->font, canvas, vec2(at.x, y), width, COLOUR_FIRE, text);
    }
    return y - at.y;
}

static void draw_talk(Ui *ui) {
    Talk talk = status_talk(&ui->session.status);
    if (talk.text) {
        Vec2 at = vec2(0.3f * ui->camera.size.x, 0.6f * ui->camera.size.y);
        float width = 0.4f * ui->camera.size.x;
        draw_panel(ui, at, vec2(width, lay_out_talk(ui, NULL, &talk, at, width)));
        lay_out_talk(ui, &ui->canvas, &talk, at, width);
    }
}

void draw_hud(Ui *ui) {
    if (ui_has_world(ui)) {
        draw_squad(ui);
        draw_hints(ui);
        draw_inventory(ui);
        draw_talk(ui);
    }
    draw_notices(ui);
    if (ui->session.phase < SESSION_PLAYING) {
        draw_connection(ui);
    }
}
