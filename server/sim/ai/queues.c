#include "server/sim/ai/queues.h"

void queue_join(Sim *sim, Queue *queue, int soldier) {
    Ticket *tickets = sim->planner.tickets;
    if (tickets[soldier].queue == queue) {
        return;
    }
    queue_leave(sim, soldier);
    int last = queue->count++ > 0 ? queue->last : NOBODY;
    tickets[soldier] = (Ticket){queue, last, NOBODY, sim->age};
    *(last == NOBODY ? &queue->first : &tickets[last].next) = soldier;
    queue->last = soldier;
}

void queue_leave(Sim *sim, int soldier) {
    Ticket *tickets = sim->planner.tickets;
    Ticket ticket = tickets[soldier];
    if (ticket.queue) {
        *(ticket.previous == NOBODY ? &ticket.queue->first : &tickets[ticket.previous].next) =
            ticket.next;
        *(ticket.next == NOBODY ? &ticket.queue->last : &tickets[ticket.next].previous) =
            ticket.previous;
        ticket.queue->count--;
        tickets[soldier].queue = NULL;
    }
}
