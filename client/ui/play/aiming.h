// Throws, breaches, gifts and go-codes: choosing one, and giving the order.
#pragma once

#include "client/ui/ui.h"

// Whether there is anything for Esc to cancel.
static inline bool aiming_is_under_way(const Ui *ui) {
    return ui->tactics.aim || ui->tactics.code || ui->tactics.has_focus;
}

// False if it is none of these, or they are not on offer.
bool aiming_act(Ui *ui, Action action);

// As tactics_aim, but it tells the player if there is nothing to aim with.
void aiming_choose(Ui *ui, AimKind aim, int step);

// Aims a stock that can be thrown, and uses any other. `number` is a place in the inventory.
void aiming_pick_stock(Ui *ui, int number);

// Gives the order that is being aimed. A gift is of one, unless it is of `all`.
void aiming_finish(Ui *ui, Vec2 point, bool all);
