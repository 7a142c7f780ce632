// What would come of the order that is being aimed. The server has the last word.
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

// Whether that would keep a soldier from throwing there.
bool forecast_endangers(const Ui *ui, const Gear *gear, Vec2 to, const Sprite *sprite);

// Whether there is a door there, or a gap in a wall that is narrow enough to breach.
bool forecast_doorway(const Ui *ui, Vec2 at, Vec2 *centre);

// The soldier of another player's squad who is nearest to the point, or NULL if none is near it.
const Sprite *forecast_receiver(const Ui *ui, Vec2 point);
