// What can be done at a place, as one small menu: at a door, a weak wall, a window, a lamp, a
// fallen friend, a step of the plan, or the open floor.
#pragma once

#include "client/ui/play/planning.h"

enum {
    MAX_OFFERS = 10
};

typedef enum SubjectKind {
    SUBJECT_FLOOR,
    SUBJECT_STEP,
    SUBJECT_DOOR,
    SUBJECT_WALL,
    SUBJECT_WINDOW,
    SUBJECT_THING, // that can be used or shot
    SUBJECT_FALLEN,
} SubjectKind;

typedef struct Subject {
    SubjectKind kind;
    const char *title; // a key of the catalogue
    Vec2 at;
    int object;
    EntityId soldier;
    bool is_shut, is_barred; // of a way in
    const char *needs;       // an item that the squad lacks, or NULL
} Subject;

Subject subject_at(const Ui *ui, Vec2 point);

// Empty if nothing bars it.
Sentence subject_say_what_bars(const Ui *ui, const Subject *subject);

typedef struct Offer {
    const char *key;
    Order order;   // whose item its words name
    PlanEdit edit; // of the step, in place of giving that
    bool removes;
} Offer;

// Zeroed is closed.
typedef struct Offers {
    bool is_open, queues;
    Vec2 pixel;
    Subject subject;
    Order step;
    Offer all[MAX_OFFERS];
    int count;
} Offers;

// At the pointer.
void offers_open(Ui *ui);
void draw_offers(const Ui *ui);
