#include "client/core/status.h"

#include "common/base/text.h"
#include "protocol/codec/armoury_form.h"

#include <string.h>

void status_free(Status *status) {
    for (int i = 0; i < status->inventory.count; i++) {
        free(status->labels[i]);
    }
    FREE_ALL(status->armoury, status->row_labels, status->states, status->labels, status->players);
    inventory_free(&status->inventory);
    *status = (Status){0};
}

void status_forget_player(Status *status) {
    Status kept = {.armoury = status->armoury, .row_labels = status->row_labels};
    status->armoury = NULL;
    status->row_labels = NULL;
    status_free(status);
    *status = kept;
}

void status_begin_map(Status *status, uint32_t serial, int object_count) {
    free(status->states);
    status->states = ALLOC(uint8_t, object_count);
    status->object_count = object_count;
    status->map_serial = serial;
    status->prompt = (Prompt){0};
    status->marker = vec2(0, 0);
}

static void take_states(Status *status, Ints pairs) {
    for (int i = 0; i + 1 < pairs.count; i += 2) {
        int32_t object = pairs.values[i];
        int32_t state = pairs.values[i + 1];
        if (object >= 0 && object < status->object_count && state >= 0 &&
            state < OBJECT_STATE_COUNT) {
            status->states[object] = (uint8_t)state;
        }
    }
}

static void take_item(Status *status, const ItemNews *news) {
    int known = status->inventory.count;
    inventory_set(&status->inventory, news->item, (int32_t)news->count);
    if (status->inventory.count > known) {
        *APPEND(status->labels, known) = alloc_text(news->label);
    }
}

// A server that sends no armoury has the two units that its welcome describes.
static void take_armoury(Status *status, const Message *message) {
    if (!status->armoury) {
        status->armoury = ALLOC(Armoury, 1);
        status->row_labels = alloc_zeroed(MAX_GEAR + MAX_UNITS, sizeof *status->row_labels);
    }
    if (message->type != MESSAGE_WELCOME) {
        uint32_t number = message->row.number;
        armoury_take(status->armoury, message);
        TEXT_COPY(status->row_labels[message->type == MESSAGE_GEAR ? number % MAX_GEAR
                                                                   : MAX_GEAR + number % MAX_UNITS],
                  message->row.label);
    } else if (status->armoury->unit_count == 0 || message->welcome.edition < TACTICS_EDITION) {
        armoury_from_welcome(status->armoury, &message->welcome);
    }
}

bool status_take(Status *status, const Message *message) {
    if (message->type == MESSAGE_GEAR || message->type == MESSAGE_UNIT ||
        message->type == MESSAGE_WELCOME) {
        take_armoury(status, message);
    } else if (message->type == MESSAGE_STATES &&
               message->states.map_serial == status->map_serial) {
        take_states(status, message->states.pairs);
    } else if (message->type == MESSAGE_PROMPT &&
               message->prompt.map_serial == status->map_serial) {
        const Prompt *prompt = &message->prompt.prompt;
        status->prompt = (int)prompt->object < status->object_count ? *prompt : (Prompt){0};
    } else if (message->type == MESSAGE_OBJECTIVE) {
        TEXT_COPY(status->objective.text, message->objective.text);
        status->objectives_done = message->objective.done;
        status->objective_count = message->objective.count;
        status->marker = message->objective.marker;
    } else if (message->type == MESSAGE_PLAYER) {
        while (status->player_count <= (int)message->player.squad) {
            APPEND(status->players, status->player_count)->presence = PRESENCE_GONE;
        }
        status->players[message->player.squad] = message->player;
    } else if (message->type == MESSAGE_ITEM) {
        take_item(status, &message->item);
    } else if (message->type == MESSAGE_DIALOGUE) {
        TEXT_COPY(status->speaker.text, message->dialogue.speaker);
        TEXT_COPY(status->speech.text, message->dialogue.text);
        status->answer_count = (int)message->dialogue.answer_count;
        status->answers_heard = 0;
        return status->answer_count == 0;
    } else if (message->type == MESSAGE_ANSWER && status->answers_heard < status->answer_count) {
        Line *answer = &status->answers[status->answers_heard++];
        TEXT_COPY(answer->text, message->answer);
        return status->answers_heard == status->answer_count;
    }
    return false;
}

Talk status_talk(const Status *status) {
    if (!status->speech.text[0]) {
        return (Talk){0};
    }
    Talk talk = {status->speaker.text, status->speech.text, .answer_count = status->answers_heard};
    for (int i = 0; i < talk.answer_count; i++) {
        talk.answers[i] = status->answers[i].text;
    }
    return talk;
}
