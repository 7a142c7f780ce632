// The throw, breach or gift that the player is aiming, and the go-code for the next order.
#pragma once

#include "protocol/types/armoury.h"

typedef enum AimKind {
    AIM_NONE,
    AIM_THROW,
    AIM_BREACH,
    AIM_GIVE,
} AimKind;

// Zeroed is ready.
typedef struct Tactics {
    AimKind aim;
    char item[MAX_ITEM_BYTES + 1]; // empty for a breach with nothing thrown
    uint32_t code;                 // that the next order will wait for, or zero
    uint32_t last_code;            // that an order was given with
    bool has_focus;                // its bar is being stepped through with the gamepad
} Tactics;

typedef struct CodeName {
    char text[2];
} CodeName;

// A to D, as orders in JSON have them.
static inline CodeName code_name(uint32_t code) {
    return (CodeName){{(char)('A' + (code + GO_CODES - 1) % GO_CODES), '\0'}};
}

// Starts aiming with the first item that will do. If that is the aim already, it goes `step` items
// on. False, and it aims at nothing, if the squad has no such item.
bool tactics_aim(Tactics *tactics, AimKind aim, int step, const Inventory *held,
                 const Armoury *armoury);
void tactics_stop_aiming(Tactics *tactics);

// Each in turn, and then none.
void tactics_next_code(Tactics *tactics);

// Returns the code for an order that is being given. The one after that will have none.
uint32_t tactics_take_code(Tactics *tactics);
void tactics_set_focus(Tactics *tactics, bool has_focus);

// Leaves nothing half done.
void tactics_cancel(Tactics *tactics);
