#include "client/ui/hud/abilities.h"

#include "client/ui/world/doors.h"
#include "common/map/collide.h"
#include "common/map/raycast.h"

enum {
    RANGE_DASHES = 48
};

static int number_of(const Ui *ui, const char *item) {
    return armoury_find_gear(session_armoury(&ui->session), item, ABILITIES);
}

const Gear *ability_of(const Ui *ui, const char *item) {
    int gear = number_of(ui, item);
    return gear == NO_GEAR ? NULL : ui_gear(ui, (uint32_t)gear);
}

bool abilities_are_held(const Ui *ui) {
    const Inventory *held = &ui->session.status.inventory;
    bool are = false;
    for (int i = 0; i < held->count; i++) {
        are |= held->stocks[i].count > 0 && ability_of(ui, held->stocks[i].item);
    }
    return are;
}

void cooldowns_hear(Ui *ui, const Event *event) {
    int gear =
        event->type == EVENT_USED && event->subject ? number_of(ui, event->subject) : NO_GEAR;
    if (gear != NO_GEAR) {
        ui->cooldowns->began[gear] = event->tick;
        ui->cooldowns->ticks[gear] = (int)event->amount;
    }
}

// The event may come before the snapshot of its tick.
static int ticks_to_wait(const Ui *ui, int gear) {
    if (gear == NO_GEAR) {
        return 0;
    }
    int passed = ticks_between(ui->cooldowns->began[gear], ui->session.mirror.view.tick);
    return passed < -TICKS_PER_SECOND ? 0
                                      : int_max(0, ui->cooldowns->ticks[gear] - int_max(0, passed));
}

bool draw_cooldown(const Ui *ui, const char *item, Column icon, Column row) {
    int gear = number_of(ui, item);
    int left = ticks_to_wait(ui, gear);
    if (left == 0) {
        return false;
    }
    float half = ui->fonts.line / 2;
    Vec2 centre = vec2_add(icon.at, vec2(half, half));
    canvas_disc(ui->canvas, centre, 1.1f * half, faded(COLOUR_PANEL, 0.7f));
    canvas_arc(ui->canvas, centre, half, 0.3f * half, -0.25f,
               (float)left / (float)ui->cooldowns->ticks[gear], COLOUR_WARNING);
    widget_pair(
        ui, row, ui_item_label(ui, item), COLOUR_WARNING,
        words_count(&ui->words, "ability.wait", (left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND, 0)
            .text);
    return true;
}

static bool is_free(const Ui *ui, Circle place) {
    const Status *status = &ui->session.status;
    const HungDoor *door = doors_at(ui->doors, place.at);
    bool is = !door && !collide_touches(&ui->session.map, place.at, place.radius);
    for (int i = 0; is && i < status->object_count; i++) {
        const ObjectView *view = &status->objects[i];
        is = view->radius == 0 || !vec2_within(view->at, place.at, place.radius + view->radius);
    }
    for (int i = 0; is && i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        bool has_body = sprite->entity.kind == KIND_SOLDIER || sprite->entity.kind == KIND_TARGET;
        is = !has_body || sprite->entity.hp == 0 ||
             !vec2_within(sprite->at, place.at, place.radius + ui_radius_of(ui, &sprite->entity));
    }
    return is;
}

AbilityForecast forecast_ability(const Ui *ui, const char *item, Vec2 point) {
    const Gear *ability = ability_of(ui, item);
    if (!ability) {
        return (AbilityForecast){point, NULL, REFUSAL_NO_ITEM};
    }
    bool builds = ability->aim == (float)AIM_AT_A_PLACE;
    AbilityForecast forecast = {builds ? cell_centre(cell_at(point)) : point, NULL,
                                REFUSAL_OUT_OF_REACH};
    float least = INFINITY;
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (!ui_owns(ui, &sprite->entity) || sprite->entity.hp == 0) {
            continue;
        }
        forecast.at =
            ability->aim == (float)AIM_AT_NOTHING && !forecast.user ? sprite->at : forecast.at;
        bool reaches = vec2_within(sprite->at, forecast.at, ability->range) &&
                       (!builds || raycast_clear(&ui->session.walls, sprite->at, forecast.at));
        float cost = vec2_distance(sprite->at, forecast.at) + (reaches ? 0 : MAX_COORDINATE);
        if (cost < least) {
            least = cost;
            forecast.user = sprite;
            forecast.refusal = reaches ? REFUSAL_NONE : REFUSAL_OUT_OF_REACH;
        }
    }
    if (ticks_to_wait(ui, number_of(ui, item)) > 0) {
        forecast.refusal = REFUSAL_NOT_READY;
    } else if (builds && !is_free(ui, (Circle){forecast.at, ability->radius - BUILDING_SLACK})) {
        forecast.refusal = REFUSAL_IN_THE_WAY;
    }
    return forecast;
}

const char *words_for_forecast(const Ui *ui, AbilityForecast forecast) {
    return forecast.refusal ? words_in_group(&ui->words, "refused", refusal_name(forecast.refusal))
                            : "";
}

static void draw_cell(const Ui *ui, Vec2 at, SDL_Color colour, bool is_crossed) {
    Circle cell = ui_place(ui, at, 0.5f);
    Box box = box_round(cell.at, cell.at, cell.radius);
    Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    canvas_box(ui->canvas, box.low, box.high, faded(colour, 0.25f));
    for (int i = 0; i < 4; i++) {
        canvas_line(ui->canvas, corners[i], corners[(i + 1) % 4], 0.16f * cell.radius, colour);
        if (is_crossed) {
            canvas_line(ui->canvas, corners[i], cell.at, 0.12f * cell.radius, colour);
        }
    }
}

void draw_ability_aim(const Ui *ui, const char *item, Vec2 point) {
    AbilityForecast forecast = forecast_ability(ui, item, point);
    if (!forecast.user) {
        return;
    }
    const Gear *ability = ability_of(ui, item);
    SDL_Color colour = forecast.refusal ? COLOUR_ENEMY : COLOUR_FRIEND;
    Circle range = ui_place(ui, forecast.user->at, ability->range);
    Circle area = ui_place(ui, forecast.at, ability->radius);
    for (int dash = 0; ability->aim != (float)AIM_AT_NOTHING && dash < RANGE_DASHES; dash++) {
        canvas_arc(ui->canvas, range.at, range.radius, 1.5f, (float)dash / (float)RANGE_DASHES,
                   0.011f, faded(COLOUR_TEXT, 0.5f));
    }
    if (ability->aim == (float)AIM_AT_A_PLACE) {
        draw_cell(ui, forecast.at, colour, forecast.refusal);
    }
    if (ability->aim != (float)AIM_AT_A_PLACE || ability->radius > 0.5f) {
        canvas_disc(ui->canvas, area.at, area.radius, faded(colour, 0.16f));
        canvas_ring(ui->canvas, area.at, area.radius, 0.08f * ui->camera.pixels_per_unit, colour);
    }
}
