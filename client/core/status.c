#include "client/core/status.h"

#include "common/base/text.h"
#include "protocol/codec/armoury_form.h"

#include <string.h>

void status_free(Status *status) {
    for (int i = 0; i < status->inventory.count; i++) {
        free(status->labels[i]);
    }
    FREE_ALL(status->armoury, status->row_labels, status->states, status->objects, status->layers,
             status->labels, status->players, status->plans);
    inventory_free(&status->inventory);
    for (int slot = 0; slot < PANEL_SLOT_COUNT; slot++) {
        panel_free(&status->panels[slot]);
        panel_free(&status->drafts[slot]);
    }
    *status = (Status){0};
}

void status_forget_player(Status *status) {
    Status kept = {.armoury = status->armoury,
                   .row_labels = status->row_labels,
                   .panel_version = status->panel_version + 1};
    status->armoury = NULL;
    status->row_labels = NULL;
    status_free(status);
    *status = kept;
}

void status_make_room(Status *status, int object_count) {
    if (object_count >= status->object_capacity) {
        int capacity = object_count + object_count / 2 + 1;
        RESIZE(status->states, status->object_capacity, capacity);
        RESIZE(status->objects, status->object_capacity, capacity);
        status->object_capacity = capacity;
    }
    status->object_count = object_count;
}

void status_begin_map(Status *status, uint32_t serial, int object_count) {
    FREE_ALL(status->states, status->objects, status->layers, status->plans);
    status->plans = NULL;
    status->contacts = (Contacts){0};
    status->states = NULL;
    status->objects = NULL;
    status->layers = NULL;
    status->object_capacity = status->layer_count = 0;
    status_make_room(status, object_count);
    status->map_serial = serial;
    status->prompt = (Prompt){0};
    status->marker = vec2(0, 0);
    status->title = (Label){""};
    status->scores.count = 0;
    status->panel_version++;
    for (int slot = 0; slot < PANEL_SLOT_COUNT; slot++) {
        panel_free(&status->panels[slot]);
    }
    memset(status->named, 0, sizeof status->named);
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

static int rank_of(const Status *status, const Stock *stock) {
    return status->armoury ? armoury_find_gear(status->armoury, stock->item, ~0u) : NO_GEAR;
}

static bool comes_before(const Status *status, const Stock *a, const Stock *b) {
    int lead = rank_of(status, b) - rank_of(status, a);
    return lead ? lead > 0 : strcmp(a->item, b->item) < 0;
}

// Plain goods are kept by name, and then gear as in the armoury, so that the same keys choose the
// same item however they were come by.
static void take_item(Status *status, const ItemUpdate *news) {
    int known = status->inventory.count;
    inventory_set(&status->inventory, news->item, (int32_t)news->count);
    if (status->inventory.count == known) {
        return;
    }
    Stock *stocks = status->inventory.stocks;
    Stock stock = stocks[known];
    int place = known;
    *APPEND(status->labels, known) = NULL;
    for (; place > 0 && comes_before(status, &stock, &stocks[place - 1]); place--) {
        stocks[place] = stocks[place - 1];
        status->labels[place] = status->labels[place - 1];
    }
    stocks[place] = stock;
    status->labels[place] = alloc_text(news->label);
}

static void take_armoury(Status *status, const Message *message) {
    if (!status->armoury) {
        status->armoury = ALLOC(Armoury, 1);
        status->row_labels = alloc_zeroed(MAX_GEAR + MAX_UNITS, sizeof *status->row_labels);
    }
    uint32_t number = message->row.number;
    armoury_take(status->armoury, message);
    TEXT_COPY(status->row_labels[message->type == MESSAGE_GEAR ? number % MAX_GEAR
                                                               : MAX_GEAR + number % MAX_UNITS],
              message->row.label);
}

static void take_team(Status *status, const TeamInfo *news) {
    status->teams[news->team] = *news;
    status->team_count = (int)news->team + 1;
    status->team = news->is_yours ? (int)news->team : news->team == 0 ? 0 : status->team;
}

// A tree that makes no sense is shown as none.
static void take_panel(Status *status, const PanelUpdate *news) {
    Panel *draft = &status->drafts[news->slot];
    Panel *shown = &status->panels[news->slot];
    panel_truncate(draft, (int)news->number);
    panel_free(shown);
    bool is_good =
        draft->count == (int)news->number && panel_check(draft, (PanelSlot)news->slot, &(Error){0});
    for (int i = 0; is_good && i < draft->count; i++) {
        panel_put(shown, i, &draft->widgets[i]);
    }
    status->panel_version += news->slot == SLOT_OF_PANEL;
}

// False if it is not about how the game stands.
static bool take_standing(Status *status, const Message *message) {
    if (message->type == MESSAGE_OBJECTIVE) {
        TEXT_COPY(status->objective.text, message->objective.text);
        status->objectives_done = message->objective.done;
        status->objective_count = message->objective.count;
        status->marker = message->objective.marker;
        status->progress = message->objective.progress;
        status->goal = message->objective.goal;
        status->radius = message->objective.radius;
    } else if (message->type == MESSAGE_WIDGET) {
        Panel *draft = &status->drafts[message->panel.slot];
        panel_put(draft, int_min((int)message->panel.number, draft->count), &message->panel.widget);
    } else if (message->type == MESSAGE_PANEL) {
        take_panel(status, &message->panel);
    } else if (message->type == MESSAGE_SCORE) {
        status->scores.count = (int)message->score.count;
        status->scores.rows[message->score.number] = message->score.score;
    } else if (message->type == MESSAGE_TITLE) {
        TEXT_COPY(status->title.text, message->title);
    } else if (message->type == MESSAGE_TEAM) {
        take_team(status, &message->team);
    } else if (message->type == MESSAGE_PAUSED) {
        status->pause = message->paused;
    } else if (message->type == MESSAGE_NAME) {
        status->next_named = (status->next_named + 1) % MAX_SQUAD_SOLDIERS;
        status->named[status->next_named] = message->name.soldier;
        TEXT_COPY(status->names[status->next_named].text, message->name.name);
    } else {
        return false;
    }
    return true;
}

static bool take_answer(Status *status, const AnswerInfo *news) {
    int number = status->answers_heard;
    if (number == status->answer_count + status->barred_count) {
        return false;
    }
    TEXT_COPY(status->answers[number].text, news->text);
    TEXT_COPY(status->prices[number].text, news->price);
    TEXT_COPY(status->price_words[number].text, news->price_words);
    return ++status->answers_heard == status->answer_count + status->barred_count;
}

static void take_contacts(Contacts *contacts, const ContactsUpdate *news) {
    *contacts = (Contacts){.alarm = news->alarm};
    for (int i = 0; i + 3 <= news->list.count && contacts->count < MAX_CONTACTS; i += 3) {
        const int32_t *in = news->list.values + i;
        contacts->all[contacts->count++] =
            (Contact){position_from_steps(int_clamp(in[1], 0, MAX_POSITION),
                                          int_clamp(in[2], 0, MAX_POSITION)),
                      (uint32_t)in[0] % CONTACT_KIND_COUNT};
    }
}

// A plan comes in order, and takes the place of the last one step by step.
static void take_planned(Status *status, const Planned *news) {
    status->plans = status->plans ? status->plans : ALLOC(SquadPlan, MAX_PLANS_SHOWN);
    SquadPlan *plan = &status->plans[news->slot];
    plan->squad = news->squad;
    plan->orders[news->number] = order_is_valid(&news->order) ? news->order : (Order){0};
    plan->count = (int)(news->number < news->count ? news->number + 1 : news->count);
}

bool status_take(Status *status, const Message *message) {
    if (take_standing(status, message)) {
        return false;
    }
    if (message->type == MESSAGE_GEAR || message->type == MESSAGE_UNIT) {
        take_armoury(status, message);
    } else if (message->type == MESSAGE_STATES &&
               message->states.map_serial == status->map_serial) {
        take_states(status, message->states.pairs);
    } else if (message->type == MESSAGE_PROMPT &&
               message->prompt.map_serial == status->map_serial) {
        const Prompt *prompt = &message->prompt.prompt;
        status->prompt = (int)prompt->object < status->object_count ? *prompt : (Prompt){0};
    } else if (message->type == MESSAGE_CONTACTS &&
               message->contacts.map_serial == status->map_serial) {
        take_contacts(&status->contacts, &message->contacts);
    } else if (message->type == MESSAGE_PLANNED &&
               message->planned.map_serial == status->map_serial) {
        take_planned(status, &message->planned);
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
        status->barred_count = (int)message->dialogue.barred_count;
        status->answers_heard = 0;
        return status->answer_count + status->barred_count == 0;
    } else if (message->type == MESSAGE_ANSWER) {
        return take_answer(status, &message->answer);
    }
    return false;
}

Talk status_talk(const Status *status) {
    if (!status->speech.text[0]) {
        return (Talk){0};
    }
    Talk talk = {status->speaker.text, status->speech.text,
                 .answer_count = int_min(status->answers_heard, status->answer_count)};
    talk.barred_count = status->answers_heard - talk.answer_count;
    for (int i = 0; i < status->answers_heard; i++) {
        talk.answers[i] = status->answers[i].text;
        talk.prices[i] = status->prices[i].text;
    }
    return talk;
}

Aim status_aim(const Status *status) {
    return (Aim){status->objective.text, status->objectives_done, status->objective_count,
                 status->marker,         status->progress,        status->goal,
                 status->radius};
}

// The latest word counts.
const char *status_soldier_name(const Status *status, EntityId id) {
    for (int age = 0; age < MAX_SQUAD_SOLDIERS; age++) {
        int i = (status->next_named - age + MAX_SQUAD_SOLDIERS) % MAX_SQUAD_SOLDIERS;
        if (status->named[i] == id) {
            return status->names[i].text;
        }
    }
    return "";
}
