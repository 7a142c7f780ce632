// Throws, breaches, gifts, pace, go-codes: the bar that offers them, aiming one, what would come of
// it (though the server has the last word), and giving the order.
#pragma once

#include "client/ui/ui.h"

typedef enum Verdict {
    VERDICT_CLEAR,
    VERDICT_MUST_WALK, // to get a line, or into range
    VERDICT_IN_WALL,
    VERDICT_FRIEND_NEAR,
} Verdict;

typedef struct ThrowForecast {
    const Gear *gear;      // NULL if the chosen item cannot be thrown
    const Sprite *thrower; // NULL if nobody could
    Verdict verdict;
} ThrowForecast;

ThrowForecast forecast_throw(const Ui *ui, const char *item, Vec2 to);

// Whether there is a door there, a way in to be made, or a gap that is narrow enough to breach.
bool forecast_doorway(const Ui *ui, Vec2 at, Vec2 *centre);

// The soldier of another player's squad who is nearest to the point, or NULL if none is near it.
const Sprite *forecast_receiver(const Ui *ui, Vec2 point);

// In the order of their actions.
typedef enum AimKind {
    AIM_NONE,
    AIM_THROW,
    AIM_BREACH,
    AIM_GIVE,
    AIM_ABILITY,
} AimKind;

// Zeroed is ready.
typedef struct Tactics {
    AimKind aim;
    char item[MAX_ITEM_BYTES + 1]; // empty for a breach with nothing thrown
    bool has_focus;                // its bar is being stepped through with the gamepad
} Tactics;

// Starts aiming with the first item that will do. If that is the aim already, it goes `step` items
// on. False, and it aims at nothing, if the squad has no such item.
bool tactics_aim(Tactics *tactics, AimKind aim, int step, const Inventory *held,
                 const Armoury *armoury);

// False if it is none of these, or they are not on offer.
bool tactics_act(Ui *ui, Action action);

// As tactics_aim, but it tells the player if there is nothing to aim with.
void tactics_choose(Ui *ui, AimKind aim, int step);

// Aims a stock that is thrown or is an ability that needs a point, and uses any other. `number` is
// a place in the inventory.
void tactics_pick_stock(Ui *ui, int number);

// Gives the order that is being aimed. A gift is of one, unless it is of `all`.
void tactics_finish(Ui *ui, Vec2 point, bool all);

void draw_aim(const Ui *ui);

// The bar is in the bottom right corner, and adds to the pile of hints. Returns its left edge.
float draw_tactics(const Ui *ui, float *floor);

// Whether there is anything for Esc to cancel.
bool tactics_is_under_way(const Ui *ui);

// Leaves nothing half done.
void tactics_cancel(Ui *ui);
