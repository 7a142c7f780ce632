// How a scenario's squad differs from one seed to the next.
#pragma once

#include "protocol/codec/json_read.h"
#include "protocol/types/armoury.h"
#include "protocol/types/squad.h"

enum {
    MAX_UNIT_CHOICES = 16
};

// Zeroed is none.
typedef struct Variety {
    Vec2 scatter, own_scatters[MAX_SQUAD_SOLDIERS]; // the most that it, and each soldier, is moved
    int units[MAX_UNIT_CHOICES], unit_count;
    uint32_t undecided; // a bit for each soldier who is one of those
} Variety;

// From a squad's JSON, once its soldiers have been checked.
bool variety_read(const json_t *squad, const Armoury *draft, Variety *variety, Error *error);

// `extent` is the map's. Squads with the same list of units draw the same ones.
void variety_apply(const Variety *variety, const Armoury *draft, Vec2 extent, uint32_t seed,
                   int number, SquadDesc *squad);
