#include "client/ui/hud/pictures.h"

#include "client/ui/world/doors.h"
#include "client/ui/world/people.h"
#include "client/ui/world/soldiers.h"
#include "client/ui/world/things.h"

// The first that the world has of that name.
static bool draw_own(const Ui *ui, const char *name, Box box, bool is_portrait) {
    static const LookSubject SUBJECTS[] = {LOOK_PICTURE, LOOK_GEAR, LOOK_UNIT, LOOK_SPEAKER};
    for (int i = 0; i < 2 * COUNT_OF(SUBJECTS); i++) {
        const Look *look = art_look(&ui->art, SUBJECTS[i / 2], name,
                                    i % 2 != is_portrait ? ROLE_PORTRAIT : ROLE_SPRITE);
        if (look && art_draw_in_box(ui_art(ui), look, box)) {
            return true;
        }
    }
    return false;
}

void draw_icon(const Ui *ui, const char *name, Box box, SDL_Color colour) {
    static const char *const NAMES[] = {"star",  "tick", "cross", "flag", "skull",
                                        "clock", "door", "go",    "lock"};
    static const Stamp STAMPS[] = {STAMP_STAR,    STAMP_TICK,  STAMP_CROSS,
                                   STAMP_PENNANT, STAMP_SKULL, STAMP_CLOCK,
                                   STAMP_BREACH,  STAMP_GO,    STAMP_PADLOCK};
    if (draw_own(ui, name, box, false)) {
        return;
    }
    const Armoury *armoury = session_armoury(&ui->session);
    Circle place = {box_centre(box), (box.high.y - box.low.y) / 2};
    int sign = text_find(name, NAMES, COUNT_OF(NAMES));
    int unit = armoury_find_unit(armoury, name);
    int number =
        unit != NO_UNIT ? (int)armoury->units[unit].weapon : armoury_find_gear(armoury, name, ~0u);
    const Gear *gear = number == NO_GEAR ? NULL : ui_gear(ui, (uint32_t)number);
    if (gear && gear_is(gear, WEAPONS)) {
        Arms arms = arms_of(gear);
        Vec2 slant = vec2_unit(vec2(1, -0.5f));
        float radius = 2.1f * place.radius / float_max(arms.muzzle - 0.25f, 1.6f);
        Vec2 middle = vec2_rotate(vec2((arms.muzzle + 0.25f) / 2, 0.15f), slant);
        ui_stamp(ui, STAMP_GLOW, (Circle){place.at, 1.2f * place.radius}, slant,
                 faded(COLOUR_TEXT, 0.45f));
        ui_stamp(ui, arms.stamp, (Circle){vec2_along(place.at, middle, -radius), radius}, slant,
                 COLOUR_WHITE);
    } else if (sign >= 0 && !gear) {
        ui_stamp(ui, STAMPS[sign], (Circle){place.at, 0.9f * place.radius}, vec2(1, 0), colour);
    } else {
        draw_item(ui, name, box);
    }
}

void draw_portrait(const Ui *ui, const char *subject, const char *name, Box box, SDL_Color colour) {
    Circle place = {box_centre(box), (box.high.y - box.low.y) / 2};
    Features features = features_of(last_word(name));
    bool is_soldier = armoury_find_unit(session_armoury(&ui->session), subject) != NO_UNIT;
    canvas_box(ui->canvas, box.low, box.high, blended(COLOUR_CARD, colour, 0.16f));
    if (draw_own(ui, subject, box, true)) {
        return;
    }
    ui_stamp(ui, STAMP_BUST, place, vec2(1, 0), is_soldier ? colour : features.clothes);
    ui_stamp(ui, STAMP_FACE, place, vec2(1, 0), features.skin);
    if (features.has_beard) {
        ui_stamp(ui, STAMP_BEARD, place, vec2(1, 0), features.hair);
    }
    ui_stamp(ui, STAMP_FEATURES, place, vec2(1, 0), COLOUR_WHITE);
    ui_stamp(ui, is_soldier ? STAMP_HEADGEAR : STAMP_LOCKS, place, vec2(1, 0),
             is_soldier ? colour : features.hair);
}

void draw_emblem(const Ui *ui, uint32_t squad, Circle place) {
    ui_stamp(ui, ui_player_emblem(squad), place, vec2(1, 0), ui_player_colour(squad));
}
