// Items that a script gives a use to: what would come of aiming one (though the server has the last
// word), and the wait until it can be used again.
#pragma once

#include "client/ui/gui/widgets.h"

// Zeroed is ready.
typedef struct Cooldowns {
    Tick began[MAX_GEAR];
    int ticks[MAX_GEAR];
} Cooldowns;

void cooldowns_hear(Ui *ui, const Event *event);

// In an item's row of the inventory. False, with nothing drawn, unless it is cooling down.
bool draw_cooldown(const Ui *ui, const char *item, Column icon, Column row);

// NULL if the item is none.
const Gear *ability_of(const Ui *ui, const char *item);
bool abilities_are_held(const Ui *ui);

typedef struct AbilityForecast {
    Vec2 at;
    const Sprite *user; // the soldier who is best placed; NULL if all are down
    Refusal refusal;
} AbilityForecast;

AbilityForecast forecast_ability(const Ui *ui, const char *item, Vec2 point);

// Empty if nothing is wrong.
const char *words_for_forecast(const Ui *ui, AbilityForecast forecast);

void draw_ability_aim(const Ui *ui, const char *item, Vec2 point);
