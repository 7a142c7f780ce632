// What soldiers call out, in words over their heads. It is worked out from what is seen.
#pragma once

#include "client/ui/ui.h"

typedef enum CalloutKind {
    CALLOUT_CONTACT,
    CALLOUT_RELOADING,
    CALLOUT_THROWING,
    CALLOUT_GRENADE, // an enemy's
    CALLOUT_DOOR,    // these three are what a hostile has noticed
    CALLOUT_LAMP,
    CALLOUT_BODY,
    CALLOUT_KIND_COUNT,
} CalloutKind;

// One of each kind is shown at a time, so a fight is never hidden by talk. Zeroed is ready.
typedef struct Callouts {
    struct {
        EntityId by;
        Micros began;
    } last[CALLOUT_KIND_COUNT];
    Micros enemy_seen;
    bool was_reloading[MAX_SPRITES]; // by slot
} Callouts;

void callouts_update(Ui *ui);
void callouts_hear_throw(Ui *ui, const Event *event, const ViewEntity *by);
void callouts_hear_notice(Ui *ui, const Event *event, const ViewEntity *by);
void draw_callouts(const Ui *ui);
