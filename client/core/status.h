// What the server has told the player outside snapshots: objects' states, the prompt, the
// objective, the inventory and the dialogue.
#pragma once

#include "protocol/codec/message.h"
#include "protocol/types/goods.h"

typedef struct Line {
    char text[MAX_PROSE_BYTES + 1];
} Line;

// Zeroed is empty. Release with status_free.
typedef struct Status {
    uint32_t map_serial;
    int object_count;
    uint8_t *states; // an ObjectState each
    Prompt prompt;

    Line objective;
    uint32_t objectives_done, objective_count;
    Vec2 marker; // zero for none

    Inventory inventory;
    char **labels; // the world's word for each of its stocks, or empty

    Armoury *armoury;                        // NULL until the server has sent one, or a welcome
    char (*row_labels)[MAX_LABEL_BYTES + 1]; // the world's words for the gear, and then the units

    PlayerNews *players; // by squad, once they have been asked for
    int player_count;

    Line speaker, speech, answers[MAX_ANSWERS];
    int answers_heard, answer_count;
} Status;

void status_free(Status *status);
void status_forget_player(Status *status); // all but the armoury, which the last view still needs
void status_begin_map(Status *status, uint32_t serial, int object_count);

// Ignores a message that is not its business. True if the dialogue has changed, and is all here.
bool status_take(Status *status, const Message *message);

static inline ObjectState status_of_object(const Status *status, int object) {
    return object < status->object_count ? (ObjectState)status->states[object] : OBJECT_READY;
}

// What the world calls a unit, or gear; empty if it has no word for it.
static inline const char *status_unit_label(const Status *status, uint32_t unit) {
    return status->row_labels[MAX_GEAR + unit % MAX_UNITS];
}

static inline const char *status_gear_label(const Status *status, uint32_t gear) {
    return status->row_labels[gear % MAX_GEAR];
}

// It points into `status`.
Talk status_talk(const Status *status);
