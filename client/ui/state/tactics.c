#include "client/ui/state/tactics.h"

#include "common/base/text.h"

#include <string.h>

// The place after the last stock stands for no item.
static bool will_do(AimKind aim, int place, const Inventory *held, const Armoury *armoury) {
    if (place == held->count) {
        return aim == AIM_BREACH;
    }
    const Stock *stock = &held->stocks[place];
    return stock->count > 0 &&
           (aim == AIM_GIVE || armoury_find_gear(armoury, stock->item, THROWABLES) != NO_GEAR);
}

bool tactics_aim(Tactics *tactics, AimKind aim, int step, const Inventory *held,
                 const Armoury *armoury) {
    int place = held->count;
    for (int i = 0; tactics->aim == aim && i < held->count; i++) {
        place = strcmp(held->stocks[i].item, tactics->item) == 0 ? i : place;
    }
    // A breach starts with bare hands, so that nothing is spent unasked.
    bool stays = tactics->aim != aim && aim == AIM_BREACH;
    tactics->has_focus = false;
    for (int tried = 0; tried <= held->count; tried++) {
        place = stays ? place : (place + step + held->count + 1) % (held->count + 1);
        if (will_do(aim, place, held, armoury)) {
            tactics->aim = aim;
            TEXT_COPY(tactics->item, place < held->count ? held->stocks[place].item : "");
            return true;
        }
    }
    tactics->aim = AIM_NONE;
    return false;
}

void tactics_stop_aiming(Tactics *tactics) {
    tactics->aim = AIM_NONE;
}

void tactics_next_code(Tactics *tactics) {
    tactics->code = (tactics->code + 1) % (GO_CODES + 1);
}

uint32_t tactics_take_code(Tactics *tactics) {
    uint32_t code = tactics->code;
    tactics->last_code = code ? code : tactics->last_code;
    tactics->code = 0;
    return code;
}

void tactics_set_focus(Tactics *tactics, bool has_focus) {
    tactics->has_focus = has_focus;
}

void tactics_cancel(Tactics *tactics) {
    *tactics = (Tactics){.last_code = tactics->last_code};
}
