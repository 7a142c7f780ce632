#include "client/ui/state/groups.h"

static void select_places(uint32_t places, const ViewEntity *const *squad, int count,
                          Selection *selection) {
    selection_clear(selection);
    for (int i = 0; i < count; i++) {
        if (places >> i & 1) {
            selection_add(selection, view_entity_id(squad[i]));
        }
    }
}

void groups_set(Groups *groups, int number, const ViewEntity *const *squad, int count,
                Selection *selection) {
    groups->places[number] = 0;
    for (int i = 0; i < count; i++) {
        groups->places[number] |= (uint32_t)selection_has(selection, view_entity_id(squad[i])) << i;
    }
    select_places(groups->places[number], squad, count, selection);
}

void groups_select(const Groups *groups, int number, const ViewEntity *const *squad, int count,
                   Selection *selection) {
    select_places(groups->places[number] ? groups->places[number] : 1u << number, squad, count,
                  selection);
}
