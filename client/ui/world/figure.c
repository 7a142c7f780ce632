#include "client/ui/world/figure.h"

#define LONG_RANGE 10.0f
#define SHORT_RANGE 5.5f
#define BELT_ROUNDS 45.0f
#define RAPID_RELOAD 0.15f

void draw_shadow(const Ui *ui, Circle place) {
    ui_stamp(ui, STAMP_GLOW,
             (Circle){vec2_along(place.at, vec2(0.25f, 0.35f), place.radius), 1.75f * place.radius},
             vec2(1, 0), faded(COLOUR_SHADOW, 0.6f));
}

void draw_figure(const Ui *ui, const Unit *unit, const Gear *weapon, const Pose *pose) {
    Circle place = pose->place;
    for (int side = -1; side <= 1 && !vec2_is_zero(pose->stride); side += 2) {
        Vec2 foot = vec2_along(pose->stride, vec2_right(pose->facing), -0.36f);
        ui_stamp(ui, STAMP_BOOT,
                 (Circle){vec2_along(place.at, foot, (float)side * place.radius), place.radius},
                 pose->facing, COLOUR_WHITE);
    }
    // The shoulders swing against the feet.
    Vec2 chest = vec2_unit(vec2_along(pose->facing, vec2_right(pose->facing),
                                      -0.12f * vec2_dot(pose->stride, pose->facing)));
    ui_stamp(ui, pose->is_enemy ? STAMP_RAIDER : STAMP_TROOPER, place, chest, pose->colour);
    if (unit->armour > 0) {
        ui_stamp(ui, STAMP_PLATES, place, chest, COLOUR_WHITE);
    }
    if (unit->heals > 0) {
        ui_stamp(ui, STAMP_MEDIC_PACK, place, chest, COLOUR_WHITE);
    }
    ui_stamp(ui, arms_of(weapon).stamp, place, pose->facing, COLOUR_WHITE);
    ui_stamp(ui, pose->is_enemy ? STAMP_HOOD : STAMP_HELMET, place, pose->facing, pose->colour);
    if (pose->leads) {
        ui_stamp(ui, STAMP_CHEVRON, place, pose->facing, COLOUR_WHITE);
    }
}

void draw_fallen_figure(const Ui *ui, Circle place, Vec2 facing, SDL_Color colour) {
    ui_stamp(ui, STAMP_FALLEN, place, vec2_scale(facing, -1), darkened(colour, 0.62f));
}

Arms arms_of(const Gear *weapon) {
    if (weapon->kind == GEAR_BLADE) {
        return (Arms){STAMP_BLADE, NOISE_BLOW, 2.4f};
    }
    if (weapon->pellets > 1) {
        return (Arms){STAMP_SHOTGUN, NOISE_SHOTGUN, 1.75f};
    }
    if (weapon->magazine >= BELT_ROUNDS ||
        (weapon->magazine == 0 && weapon->reload <= RAPID_RELOAD)) {
        return (Arms){STAMP_MACHINE_GUN, NOISE_MACHINE_GUN, 2.3f};
    }
    if (weapon->range >= LONG_RANGE) {
        return (Arms){STAMP_LONG_GUN, NOISE_LONG_GUN, 2.8f};
    }
    return weapon->range <= SHORT_RANGE ? (Arms){STAMP_SIDEARM, NOISE_SIDEARM, 1.55f}
                                        : (Arms){STAMP_RIFLE, NOISE_SHOT, 2};
}
