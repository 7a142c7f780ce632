#include "client/ui/look/arms.h"

#define LONG_RANGE 10.0f
#define SHORT_RANGE 5.5f
#define BELT_ROUNDS 45.0f
#define RAPID_RELOAD 0.15f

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
