// Which of the player's soldiers the next order is for, and whom the camera follows.
#pragma once

#include "client/ui/ui.h"

// Zeroed is the whole squad.
typedef struct Selection {
    int count;
    EntityId ids[MAX_SQUAD_SOLDIERS];
} Selection;

// For one of the player's own soldiers.
bool selection_has(const Selection *selection, EntityId id);

// To the whole squad, this is the first of a new selection.
void selection_add(Selection *selection, EntityId id);

// These two go between a selection and the soldiers that an order names.
void selection_address(const Selection *selection, Order *order);
Selection selection_of_order(const Order *order);

// A bit for each selected place in the squad.
uint32_t selection_places(const Ui *ui);

// The nearest of the player's standing soldiers that is within `margin` of the point, or none.
EntityId selection_find_soldier(const Ui *ui, Vec2 point, float margin);

// A group holds places in the squad and not ids, which change from map to map. One that has not
// been set is the soldier of that number.
typedef struct Groups {
    uint32_t places[CONTROL_GROUPS]; // a bit for each
} Groups;

// The camera follows the first selected soldier, who is also the one that is driven. With the whole
// squad down it stays; with no squad at all it shows the middle of what is in view.
void selection_follow(Ui *ui, float seconds);
void selection_use_group(Ui *ui, int number);
// Each soldier in turn, and then all of them.
void selection_next(Ui *ui);
void selection_finish_drag(Ui *ui);
