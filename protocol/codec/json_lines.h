// Events, entities and views as the JSON of traces, the bridge and lock-step. Each function adds
// members to an object that the caller opens and closes.
#pragma once

#include "protocol/codec/json_out.h"
#include "protocol/codec/message.h"
#include "protocol/types/panel.h"
#include "protocol/types/types.h"

// Indexed by EventType.
extern const char *const EVENT_NAMES[EVENT_TYPE_COUNT];

// The event must be of a type that this version has. To a bot, an order that is rejected is
// one more bad line, so the second calls that an "error".
void out_event(Buffer *out, const Event *event, const Armoury *armoury);
void out_event_for_bot(Buffer *out, const Event *event, const Armoury *armoury);

// Stands for an EVENT_DIALOGUE, which does not itself say what is said.
void out_talk(Buffer *out, uint32_t squad, const Talk *talk);

// An entity, as a trace and a view list it.
typedef struct Listing {
    ViewEntity entity;
    Vec2 at, facing; // as exactly as they are known
    bool is_own;     // so its private fields are told
    const char *map; // if it is not the frame's
} Listing;

// One of a view's, as seen by that squad's player.
Listing listing_of_entity(const ViewEntity *entity, uint32_t squad);

// "soldiers", "targets", "grenades" and "clouds".
void out_listings(Buffer *out, const Listing *listings, int count, const Armoury *armoury);

// One item of the list "objects"; and "ground", unless that would be empty.
void out_object(Buffer *out, const Level *level, int number, const ObjectView *view, uint8_t state);
void out_ground(Buffer *out, const TileChange *tiles, int count);

// One item of a list, as a scenario would give it.
void out_order(Buffer *out, const Order *order);

// All that one player knows.
typedef struct Outlook {
    const View *view;
    uint32_t squad;
    const Armoury *armoury;
    const Level *level;
    int object_count;      // that players are told of
    const uint8_t *states; // an ObjectState for each of those
    const Inventory *inventory;
    Prompt prompt;
    Aim aim;
    const Scores *scores;
    const ObjectView *objects; // by number, like the states
    const TileChange *ground;  // that has changed since the last view
    int ground_count;
    const Contacts *contacts;
    const SquadPlan *plans; // MAX_PLANS_SHOWN of them; NULL if they have not been asked for
    const Panel *panel, *gauges;
} Outlook;

void out_view(Buffer *out, const Outlook *outlook);
