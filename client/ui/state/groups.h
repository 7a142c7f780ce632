// Control groups. A group holds places in the squad and not ids, which change from map to map. One
// that has not been set is the soldier of that number.
#pragma once

#include "client/ui/settings/actions.h"
#include "client/ui/state/selection.h"

typedef struct Groups {
    uint32_t places[CONTROL_GROUPS]; // a bit for each
} Groups;

// Makes a group of the selected soldiers, and selects it.
void groups_set(Groups *groups, int number, const ViewEntity *const *squad, int count,
                Selection *selection);

void groups_select(const Groups *groups, int number, const ViewEntity *const *squad, int count,
                   Selection *selection);
