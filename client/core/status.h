// What the server has told the player outside snapshots: objects' states, the prompt, the
// objective, the inventory and the dialogue.
#pragma once

#include "protocol/codec/message.h"
#include "protocol/types/goods.h"

typedef struct Line {
    char text[MAX_PROSE_BYTES + 1];
} Line;

typedef struct Label {
    char text[MAX_LABEL_BYTES + 1];
} Label;

typedef struct LayerSwitch {
    Label name;
    bool is_shown;
} LayerSwitch;

// Zeroed is empty. Release with status_free.
typedef struct Status {
    uint32_t map_serial;
    int object_count, object_capacity;
    uint8_t *states;     // an ObjectState each
    ObjectView *objects; // one that has no id is not there
    uint32_t objects_version;
    LayerSwitch *layers; // of the picture, that a script has had a say in
    int layer_count;
    Prompt prompt;
    Contacts contacts;
    SquadPlan *plans; // MAX_PLANS_SHOWN of them; NULL until the server has sent one

    Line objective;
    uint32_t objectives_done, objective_count;
    Vec2 marker;             // zero for none
    uint32_t progress, goal; // within the objective; the second is zero if it has no parts
    float radius;            // of the area round the marker
    Scores scores;
    Panel panels[PANEL_SLOT_COUNT]; // each has passed panel_check
    Panel drafts[PANEL_SLOT_COUNT]; // the same, with the widgets that have come since
    uint32_t panel_version;         // changes with the first of them
    Label title;                    // of the map; may be empty
    TeamInfo teams[MAX_TEAMS];      // none in a world where all players are friends
    int team_count, team;           // the second is the player's own
    PauseVotes pause;
    EntityId named[MAX_SQUAD_SOLDIERS]; // soldiers of the player's own
    Label names[MAX_SQUAD_SOLDIERS];
    int next_named;

    Inventory inventory;
    char **labels; // the world's word for each of its stocks, or empty

    Armoury *armoury;                        // NULL until the server has sent one, or a welcome
    char (*row_labels)[MAX_LABEL_BYTES + 1]; // the world's words for the gear, and then the units

    PlayerInfo *players; // by squad, once they have been asked for
    int player_count;

    Line speaker, speech, answers[2 * MAX_ANSWERS]; // those on offer, and then those too dear
    Label prices[2 * MAX_ANSWERS], price_words[2 * MAX_ANSWERS]; // as goods, and for people
    int answers_heard, answer_count, barred_count;
} Status;

void status_free(Status *status);
void status_forget_player(Status *status); // all but the armoury, which the last view still needs
void status_begin_map(Status *status, uint32_t serial, int object_count);
void status_make_room(Status *status, int object_count);

// Ignores a message that is not its business. True if the dialogue has changed, and is all here.
bool status_take(Status *status, const Message *message);

static inline ObjectState status_of_object(const Status *status, int object) {
    return object < status->object_count ? (ObjectState)status->states[object] : OBJECT_READY;
}

// Its number, or -1 if that is no object which is known to be there.
static inline int status_find_object(const Status *status, EntityId id) {
    int object = (int)entity_slot(id) - FIRST_OBJECT_SLOT;
    return object >= 0 && object < status->object_count && status->objects[object].id == id ? object
                                                                                            : -1;
}

// What the world calls a unit, or gear; empty if it has no word for it.
static inline const char *status_unit_label(const Status *status, uint32_t unit) {
    return status->row_labels[MAX_GEAR + armoury_unit(status->armoury, unit)->base];
}

static inline const char *status_gear_label(const Status *status, uint32_t gear) {
    return status->row_labels[gear % MAX_GEAR];
}

static inline bool status_is_friend(const Status *status, uint32_t team) {
    return team < (uint32_t)status->team_count
               ? status->teams[team].side == status->teams[status->team].side
               : team == (uint32_t)status->team;
}

static inline bool status_is_paused(const Status *status) {
    return status->pause.wanting > 0 && status->pause.wanting == status->pause.players;
}

// What a script calls one of the player's soldiers; empty if nothing.
const char *status_soldier_name(const Status *status, EntityId id);

// Both point into `status`.
Talk status_talk(const Status *status);
Aim status_aim(const Status *status);

static inline bool status_has_armoury(const Status *status) {
    return status->armoury && status->armoury->gear_count > 0 && status->armoury->unit_count > 0;
}
