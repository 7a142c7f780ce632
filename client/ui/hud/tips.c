// Hints about things in the world: what the leader faces, and what the pointer is on.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/abilities.h"
#include "client/ui/hud/hud.h"
#include "client/ui/hud/offers.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/play/orders.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/objects.h"

// A leader who is carrying out an order passes many things, and the player means none of them.
static bool is_passing_by(const Ui *ui) {
    const ViewEntity *squad[MAX_SQUAD_SOLDIERS];
    return vec2_is_zero(ui->orders->steering) && ui_list_squad(ui, squad) > 0 &&
           squad[0]->state == STATE_MOVING;
}

void draw_prompt(const Ui *ui, float *floor) {
    const Prompt *prompt = &ui->session.status.prompt;
    if (!prompt->key[0] || ui_is_talking(ui) || is_passing_by(ui)) {
        return;
    }
    Vec2 centre = ui_pixel(ui, cell_centre(prompt->cell));
    float half = 0.5f * ui->camera.pixels_per_unit;
    for (int quarter = 0; quarter < 4; quarter++) {
        Vec2 along = vec2_compass(4 * quarter);
        Vec2 corner = vec2_along(centre, vec2_add(along, vec2_right(along)), half);
        canvas_line(ui->canvas, corner, vec2_along(corner, along, -0.5f * half), 2, COLOUR_FIRE);
        canvas_line(ui->canvas, corner, vec2_along(corner, vec2_right(along), -0.5f * half), 2,
                    COLOUR_FIRE);
    }
    const char *missing = ui_missing_key(ui, (int)prompt->object);
    const Level *level = &ui->session.level;
    bool is_sign = prompt->object < (uint32_t)level->object_count &&
                   strcmp(prompt->key, family_row(FAMILY_SIGN)->prompt) == 0;
    const char *verb = is_sign ? sign_style(&level->objects[prompt->object]).prompt : prompt->key;
    Sentence words = words_fill(&ui->words, missing ? "door.needs" : verb,
                                missing ? ui_item_label(ui, missing) : NULL, NULL);
    char text[256];
    snprintf(text, sizeof text, "[%s] %.200s", ui_name_of_control(ui, ACTION_USE), words.text);
    widget_hint(ui, floor, COLOUR_FIRE, text);
}

static void draw_lines(const Ui *ui, float *floor, const char *title, SDL_Color colour,
                       const char *detail) {
    char text[2 * sizeof(Sentence) + 8];
    snprintf(text, sizeof text, "%s%s%s", title, detail[0] ? "  ·  " : "", detail);
    widget_hint(ui, floor, detail[0] ? colour : COLOUR_TEXT, text);
}

static void draw_aim_tip(const Ui *ui, float *floor, Vec2 point) {
    static const char *const VERDICTS[] = {[VERDICT_CLEAR] = "",
                                           [VERDICT_MUST_WALK] = "aim.must_walk",
                                           [VERDICT_IN_WALL] = "aim.in_wall",
                                           [VERDICT_FRIEND_NEAR] = "aim.friend_near"};
    const Tactics *tactics = ui->tactics;
    const char *item = ui_item_label(ui, tactics->item);
    if (tactics->aim == AIM_THROW) {
        draw_lines(ui, floor, words_fill(&ui->words, "aim.throw", item, NULL).text, COLOUR_WARNING,
                   ui_words(ui, VERDICTS[forecast_throw(ui, ui->tactics->item, point).verdict]));
    } else if (tactics->aim == AIM_ABILITY) {
        draw_lines(ui, floor, item, COLOUR_WARNING,
                   words_for_forecast(ui, forecast_ability(ui, tactics->item, point)));
    } else if (tactics->aim == AIM_BREACH) {
        Vec2 centre;
        Subject way = subject_at(ui, point);
        Sentence bar = subject_say_what_bars(ui, &way);
        draw_lines(
            ui, floor,
            words_fill(&ui->words, item[0] ? "aim.breach_with" : "aim.breach", item, NULL).text,
            COLOUR_WARNING,
            forecast_doorway(ui, point, &centre) ? bar.text : ui_words(ui, "aim.no_doorway"));
    } else {
        const Sprite *receiver = forecast_receiver(ui, point);
        const char *name = receiver ? ui_player_name(ui, receiver->entity.squad) : NULL;
        draw_lines(ui, floor, words_fill(&ui->words, "aim.give", item, NULL).text,
                   name ? COLOUR_FRIEND : COLOUR_WARNING,
                   name ? name : ui_words(ui, "aim.no_friend"));
    }
}

static bool draw_soldier_tip(const Ui *ui, float *floor, Vec2 point) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (entity->kind == KIND_SOLDIER && entity->hp > 0 &&
            vec2_within(sprite->at, point, 1.3f * ui_radius_of(ui, entity))) {
            const Unit *unit = ui_unit_of(ui, entity);
            char health[32];
            snprintf(health, sizeof health, "%d / %.0f", entity->hp, unit->hp);
            Circle range = ui_place(
                ui, sprite->at,
                ui_gear(ui, unit->weapon)->range +
                    (ui_gear(ui, unit->weapon)->kind == GEAR_BLADE ? 2 * unit->radius : 0));
            canvas_ring(ui->canvas, range.at, range.radius, 1.5f,
                        faded(ui_colour_of(ui, entity), 0.4f));
            draw_lines(ui, floor, ui_unit_label(ui, unit), COLOUR_TEXT, health);
            return true;
        }
    }
    return false;
}

static void draw_subject_tip(const Ui *ui, float *floor, Vec2 point) {
    Subject subject = subject_at(ui, point);
    if (!subject.kind) {
        return;
    }
    if (!ui_only_watches(ui)) {
        canvas_ring(ui->canvas, ui_pixel(ui, subject.at), 0.9f * ui->fonts.line,
                    0.08f * ui->fonts.line, faded(COLOUR_TEXT, 0.7f));
    }
    Sentence bar = subject_say_what_bars(ui, &subject);
    const char *how = ui_words(ui, ui_only_watches(ui) || ui->pointer.is_touch ? ""
                                   : ui->pointer.is_gamepad                    ? "offer.pad_hint"
                                   : subject.kind == SUBJECT_STEP              ? "plan.step_hint"
                                                                               : "offer.hint");
    draw_lines(ui, floor, ui_words(ui, subject.title), bar.text[0] ? COLOUR_WARNING : COLOUR_TEXT,
               bar.text[0] ? bar.text : how);
}

void draw_tip(const Ui *ui, float *floor) {
    Vec2 point = camera_to_world(&ui->camera, ui->pointer.at);
    if (ui->tactics->aim) {
        draw_aim_tip(ui, floor, point);
        return;
    }
    if (ui->planning->edit && !ui->pointer.drag) {
        widget_hint(ui, floor, COLOUR_TEXT,
                    ui_words(ui, ui->pointer.is_gamepad ? "plan.pad_hint" : "plan.hint"));
        return;
    }
    // A gamepad's pointer rests on the leader.
    bool is_resting = ui->pointer.is_gamepad && !ui->pointer.has_pointed;
    if (is_resting || hotspots_find(ui->hotspots, ui->pointer.at) || ui->pointer.drag ||
        ui->menu->sheet || ui->offers->is_open || draw_soldier_tip(ui, floor, point)) {
        return;
    }
    draw_subject_tip(ui, floor, point);
}
