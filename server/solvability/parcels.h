// A map's ground as places. Each lock is a place too: where a body would touch the door.
#pragma once

#include "server/solvability/puzzle.h"

enum {
    MAX_VANTAGES = 16
};

// It points to the level and to itself. Release with parcels_close.
typedef struct Parcels {
    Rooms locks; // each room is a locked door
    LevelObject *outlines;
    int *doors; // by lock: its place among the level's objects
    Survey survey;
    Tilemap shut; // with every lock shut
    int first_place;
} Parcels;

typedef struct Vantages {
    int places[MAX_VANTAGES];
    int count;
} Vantages;

void parcels_open(Parcels *parcels, Puzzle *puzzle, const Level *level);
void parcels_close(Parcels *parcels);

// NOTHING if no body fits near there.
int parcels_place_near(const Parcels *parcels, Vec2 point);

// The places from which an object can be used, or a hostile fired at.
Vantages parcels_vantages(const Parcels *parcels, const LevelObject *object, float weapon_range);
