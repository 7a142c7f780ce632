// What the squad has done since the game or the round began, and how the last one ended.
#pragma once

#include "protocol/types/limits.h"

#include <stdbool.h>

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
    bool has_ended;
    Ending ending;
    char winner[MAX_LABEL_BYTES + 1]; // a team's name, or empty
    char text[MAX_PROSE_BYTES + 1];
} Debrief;

void debrief_count(Debrief *debrief, Feat feat);
void debrief_pass_time(Debrief *debrief, double seconds);

// The next tally starts from nothing.
void debrief_end(Debrief *debrief, Ending ending, const char *winner, const char *text);

// A key in the catalogues.
const char *debrief_title(const Debrief *debrief);
