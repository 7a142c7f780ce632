// What the squad has done since the game or the round began, and how the last one ended.
#pragma once

#include "client/ui/ui.h"

typedef enum Feat {
    FEAT_KILL,
    FEAT_LOSS,
    FEAT_THROW,
    FEAT_COUNT,
} Feat;

typedef struct Tally {
    int counts[FEAT_COUNT];
    double seconds;
} Tally;

typedef enum Ending {
    ENDING_OVER,     // with no winner
    ENDING_COMPLETE, // the world's last objective is done
    ENDING_WON,
    ENDING_LOST,
} Ending;

// Zeroed is ready.
typedef struct Debrief {
    Tally running, last;
    Tally before_map;         // the part of `running` that was done elsewhere
    uint32_t objectives_done; // when last seen
    bool has_ended;
    Ending ending;
    char winner[MAX_LABEL_BYTES + 1]; // a team's name, or empty
    char text[MAX_PROSE_BYTES + 1];
} Debrief;

// The next tally starts from nothing.
void debrief_end(Debrief *debrief, Ending ending, const char *winner, const char *text);

// A round is one map's, so the walk from a base is no part of it. Whoever only watches has neither
// won nor lost.
void debrief_end_round(Ui *ui, const Event *event);

// Targets do not count, so that practice is no part of it.
void debrief_count(Ui *ui, const Event *event, const ViewEntity *by, const ViewEntity *on);

// Once a frame. It sounds each objective that is done, and ends the game at the last.
void debrief_update(Ui *ui, double seconds);
