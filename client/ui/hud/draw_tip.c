#include "client/ui/hud/draw_tip.h"

#include "client/ui/forecast.h"
#include "client/ui/hud/widgets.h"

static void draw_lines(Ui *ui, const char *title, SDL_Color colour, const char *detail) {
    float line = ui->fonts.line;
    float width = float_max(font_width(ui->fonts.body, title), font_width(ui->fonts.body, detail));
    Vec2 size = {width + 0.8f * line, (detail[0] ? 2.5f : 1.4f) * line};
    Vec2 at = vec2_along(ui->pointer.at, vec2(1, 1.1f), line);
    at = vec2(float_min(at.x, ui->camera.size.x - size.x),
              float_min(at.y, ui->camera.size.y - size.y));
    canvas_box(&ui->canvas, at, vec2_add(at, size), faded(COLOUR_PANEL, 0.82f));
    widget_text(ui, vec2_along(at, vec2(0.4f, 0.2f), line), COLOUR_TEXT, title);
    widget_text(ui, vec2_along(at, vec2(0.4f, 1.3f), line), colour, detail);
}

// Empty if there is nothing to say against opening it.
static Sentence say_what_bars(const Ui *ui, const HungDoor *door) {
    const char *missing = door ? ui_missing_key(ui, door->object) : NULL;
    bool is_locked = door && status_of_object(&ui->session.status, door->object) == OBJECT_LOCKED;
    return missing ? words_fill(&ui->words, "door.needs", ui_item_label(ui, missing), NULL)
                   : words_fill(&ui->words, is_locked ? "prompt.locked" : "", NULL, NULL);
}

static void draw_aim_tip(Ui *ui, Vec2 point) {
    static const char *const VERDICTS[] = {[VERDICT_CLEAR] = "",
                                           [VERDICT_MUST_WALK] = "aim.must_walk",
                                           [VERDICT_IN_WALL] = "aim.in_wall",
                                           [VERDICT_FRIEND_NEAR] = "aim.friend_near"};
    const Tactics *tactics = &ui->tactics;
    const char *item = ui_item_label(ui, tactics->item);
    if (tactics->aim == AIM_THROW) {
        draw_lines(ui, words_fill(&ui->words, "aim.throw", item, NULL).text, COLOUR_WARNING,
                   ui_words(ui, VERDICTS[forecast_throw(ui, point).verdict]));
    } else if (tactics->aim == AIM_BREACH) {
        Vec2 centre;
        Sentence bar = say_what_bars(ui, doors_at(&ui->doors, point));
        draw_lines(
            ui, words_fill(&ui->words, item[0] ? "aim.breach_with" : "aim.breach", item, NULL).text,
            COLOUR_WARNING,
            forecast_doorway(ui, point, &centre) ? bar.text : ui_words(ui, "aim.no_doorway"));
    } else {
        const Sprite *receiver = forecast_receiver(ui, point);
        const char *name = receiver ? ui_player_name(ui, receiver->entity.squad) : NULL;
        draw_lines(ui, words_fill(&ui->words, "aim.give", item, NULL).text,
                   name ? COLOUR_FRIEND : COLOUR_WARNING,
                   name ? name : ui_words(ui, "aim.no_friend"));
    }
}

static bool draw_soldier_tip(Ui *ui, Vec2 point) {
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
            canvas_ring(&ui->canvas, range.at, range.radius, 1.5f,
                        faded(ui_colour_of(ui, entity), 0.4f));
            draw_lines(ui, ui_unit_label(ui, unit), COLOUR_FAINT, health);
            return true;
        }
    }
    return false;
}

void draw_tip(Ui *ui) {
    Vec2 point = camera_to_world(&ui->camera, ui->pointer.at);
    if (ui->tactics.aim) {
        draw_aim_tip(ui, point);
        return;
    }
    // A gamepad's pointer rests on the leader.
    bool is_resting = ui->gamepad.is_in_use && !ui->gamepad.has_pointed;
    if (is_resting || hotspots_find(&ui->hotspots, ui->pointer.at) || ui->pointer.drag ||
        ui->menu.sheet || draw_soldier_tip(ui, point)) {
        return;
    }
    const HungDoor *door = doors_at(&ui->doors, point);
    ObjectState state = door ? status_of_object(&ui->session.status, door->object) : OBJECT_USED;
    if (state != OBJECT_USED) {
        draw_lines(ui, ui_words(ui, state == OBJECT_OPEN ? "door.open" : "door.shut"),
                   COLOUR_WARNING, say_what_bars(ui, door).text);
    }
}
