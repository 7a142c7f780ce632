// Drawing a route, and changing the squad's plan. The plan is the server's: to change it, the queue
// is cleared and sent again, and soldiers go on with whatever has not changed.
#pragma once

#include "client/ui/ui.h"

enum {
    MAX_TRAIL = 512
};

// What the pointer is doing to the plan.
typedef enum PlanEdit {
    EDIT_NONE,
    EDIT_ROUTE, // drawing one for the selected soldiers
    EDIT_PLACE, // of a step, as are the next
    EDIT_FACING,
    EDIT_THROW, // from there
} PlanEdit;

// Zeroed is ready. A step is an order of the plan.
typedef struct Planning {
    PlanEdit edit;
    Order step;
    char item[MAX_ITEM_BYTES + 1]; // to throw
    Vec2 trail[MAX_TRAIL];
    int trail_count;
    bool extends;    // the route is to come after the orders that there are
    SquadPlan draft; // as it was last changed. It and the trail are shown
    Micros heard_by; // until the server has surely answered
} Planning;

// The squad's own, as it would be if the edit were finished at that point.
void planning_preview(const Ui *ui, Vec2 point, SquadPlan *plan);

// The one that a click at that point means.
bool planning_find_step(const Ui *ui, Vec2 point, Order *step);

// Whether it is for a place, and not for a thing that is there.
bool step_can_be_moved(const Order *step);

// For a drag that starts there: it draws a route from a soldier, or moves a step. With the key to
// queue, it draws on from either. False if neither is there.
bool planning_grab(Ui *ui, Vec2 point);

void planning_begin(Planning *planning, PlanEdit edit, const Order *step, const char *item);
void planning_point(Ui *ui, Vec2 point);
void planning_finish(Ui *ui, Vec2 point);

void planning_remove(Ui *ui, const Order *step);

// The go-code that is waited for once that step is done, or zero for none.
uint32_t planning_wait_after(const Ui *ui, const Order *step);
void planning_set_wait(Ui *ui, const Order *step, uint32_t code);
