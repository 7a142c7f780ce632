#include "client/ui/hud/draw_prompt.h"

#include "client/ui/hud/widgets.h"

// A leader who is carrying out an order passes many things, and the player means none of them.
static bool is_passing_by(const Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    return vec2_is_zero(ui->marching.steering) && ui_list_squad(ui, squad) > 0 &&
           squad[0]->state == STATE_MOVING;
}

void draw_prompt(Ui *ui) {
    const Prompt *prompt = &ui->session.status.prompt;
    if (!prompt->key[0] || ui_is_talking(ui) || is_passing_by(ui)) {
        return;
    }
    Vec2 centre = camera_to_pixels(&ui->camera, cell_centre(prompt->cell));
    float half = 0.5f * ui->camera.pixels_per_unit;
    for (int quarter = 0; quarter < 4; quarter++) {
        Vec2 along = vec2_compass(4 * quarter);
        Vec2 corner = vec2_along(centre, vec2_add(along, vec2_right(along)), half);
        canvas_line(&ui->canvas, corner, vec2_along(corner, along, -0.5f * half), 2, COLOUR_FIRE);
        canvas_line(&ui->canvas, corner, vec2_along(corner, vec2_right(along), -0.5f * half), 2,
                    COLOUR_FIRE);
    }
    const char *missing = ui_missing_key(ui, (int)prompt->object);
    const Level *level = &ui->session.level;
    bool is_radio = prompt->object < (uint32_t)level->object_count &&
                    ui_is_radio(&level->objects[prompt->object]) &&
                    strcmp(prompt->key, "prompt.read") == 0;
    const char *verb = is_radio ? "prompt.radio" : prompt->key;
    Sentence words = words_fill(&ui->words, missing ? "door.needs" : verb,
                                missing ? ui_item_label(ui, missing) : NULL, NULL);
    char text[256];
    snprintf(text, sizeof text, "[%s] %.200s", ui_name_of_control(ui, ACTION_USE), words.text);
    Vec2 size = vec2(font_width(ui->fonts.body, text), ui->fonts.line);
    bool is_above_leader = camera_to_pixels(&ui->camera, ui->camera.subject).y >= centre.y - half;
    Vec2 at = vec2(centre.x - size.x / 2, is_above_leader ? centre.y - half - 1.7f * size.y
                                                          : centre.y + half + 0.7f * size.y);
    widget_panel(ui, at, size);
    widget_text(ui, at, COLOUR_FIRE, text);
}
