// Objects whose look comes from what they can do: blocks, cover, cameras, turrets, mines, flags,
// lamps and pickups. Also what any object may have: a cone, wounds, and someone using it.
#pragma once

#include "client/ui/ui.h"

enum {
    MAX_AIMS = 64
};

// Zeroed is ready.
typedef struct Things {
    struct {
        EntityId id;
        Vec2 way;
    } aims[MAX_AIMS]; // of turrets' last shots. Two whose ids clash only lose their aim
    Event labour;     // the squad's last `using`; it has no amount once that is interrupted
} Things;

void things_hear(Things *things, const Event *event);

// Where it is drawn, which is on its carrier if it has one.
Vec2 thing_place(const Ui *ui, int object);

// In units: of its picture, which need not be solid.
float thing_radius(const Ui *ui, int object);

// A key of the catalogues, by its picture.
const char *thing_title(const Ui *ui, int object);

// It can be hurt, and is no friend's.
bool thing_is_hostile(const Ui *ui, int object);

// False if it is none of those kinds. `place` is in pixels.
bool draw_thing(const Ui *ui, int object, Circle place);

// The world's own picture, or else one for what the item does.
void draw_item(const Ui *ui, const char *item, Box box);

void draw_thing_cones(const Ui *ui);
void draw_thing_badges(const Ui *ui);
