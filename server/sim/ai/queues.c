#include "server/sim/ai/queues.h"

#include "common/base/hash.h"

#include <assert.h>

enum {
    CAMPS_TURN = 4 // while players are waiting, a camp is served only one time in this many
};

// Its links are in the soldiers' tickets.
typedef struct Queue {
    int first, last, count;
} Queue;

typedef struct QueueEntry {
    Queue *queue; // NULL if it is in none
    int previous, next;
    Age since;
} QueueEntry;

typedef struct SearchQueue {
    Queue players, camps;
    int calls, serving;
} SearchQueue;

typedef struct Queues {
    SearchQueue lines[DESK_COUNT];
    QueueEntry *tickets; // by soldier
    int capacity;
} Queues;

void queues_open(Sim *sim) {
    sim->queues = ALLOC(Queues, 1);
    for (int desk = 0; desk < DESK_COUNT; desk++) {
        sim->queues->lines[desk].serving = NOBODY;
    }
}

void queues_reserve(Sim *sim) {
    RESIZE(sim->queues->tickets, sim->queues->capacity, sim->roll.body_capacity);
    sim->queues->capacity = sim->roll.body_capacity;
}

void queues_unshare(Sim *sim) {
    const char *original = (const char *)sim->queues;
    Queues *queues = UNSHARE(sim->queues, 1, 1);
    UNSHARE(queues->tickets, queues->capacity, queues->capacity);
    for (int i = 0; i < queues->capacity; i++) {
        Queue **queue = &queues->tickets[i].queue;
        *queue = *queue ? (Queue *)((char *)queues + ((const char *)*queue - original)) : NULL;
    }
}

void queues_close(Sim *sim) {
    FREE_ALL(sim->queues->tickets, sim->queues);
}

float queues_longest_path(int desk) {
    static const float LONGEST[DESK_COUNT] = {32, 160, INFINITY};
    assert(desk >= 0 && desk < DESK_COUNT);
    return LONGEST[desk];
}

static void leave(QueueEntry *tickets, int soldier) {
    QueueEntry ticket = tickets[soldier];
    if (ticket.queue) {
        *(ticket.previous == NOBODY ? &ticket.queue->first : &tickets[ticket.previous].next) =
            ticket.next;
        *(ticket.next == NOBODY ? &ticket.queue->last : &tickets[ticket.next].previous) =
            ticket.previous;
        ticket.queue->count--;
        tickets[soldier].queue = NULL;
    }
}

// One who is already in that queue keeps its place.
static void join(Sim *sim, int desk, int soldier) {
    SearchQueue *line = &sim->queues->lines[desk];
    Queue *queue = squad_is_camp(sim, sim->soldiers[soldier].squad) ? &line->camps : &line->players;
    QueueEntry *tickets = sim->queues->tickets;
    if (tickets[soldier].queue == queue) {
        return;
    }
    leave(tickets, soldier);
    int last = queue->count++ > 0 ? queue->last : NOBODY;
    tickets[soldier] = (QueueEntry){queue, last, NOBODY, sim->age};
    *(last == NOBODY ? &queue->first : &tickets[last].next) = soldier;
    queue->last = soldier;
}

Vec2 queues_destination(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    return soldier->request == PATH_TASK ? task_destination(sim, task_of(sim, index))
                                         : soldier->walk.goal;
}

void queues_request(Sim *sim, int index, PathRequest request) {
    SearchQueue *lines = sim->queues->lines;
    bool was_waiting = sim->soldiers[index].request != PATH_NONE;
    sim->soldiers[index].request = request;
    for (int desk = 0; was_waiting && desk < DESK_COUNT; desk++) {
        lines[desk].serving = lines[desk].serving == index ? NOBODY : lines[desk].serving;
    }
    if (request == PATH_NONE) {
        return; // it keeps its place for now, in case it asks again at once
    }
    int desk = 0;
    while (!vec2_within(sim->bodies[index].at, queues_destination(sim, index),
                        queues_longest_path(desk))) {
        desk++;
    }
    join(sim, desk, index);
}

int queues_call_next(Sim *sim, int desk) {
    SearchQueue *line = &sim->queues->lines[desk];
    bool is_camps_turn =
        line->players.count == 0 || (line->camps.count > 0 && ++line->calls % CAMPS_TURN == 0);
    int soldier = is_camps_turn ? line->camps.first : line->players.first;
    leave(sim->queues->tickets, soldier);
    line->serving = sim->soldiers[soldier].request == PATH_NONE ? NOBODY : soldier;
    return line->serving;
}

int queues_serving(const Sim *sim, int desk) {
    return sim->queues->lines[desk].serving;
}

void queues_pass_on(Sim *sim, int desk) {
    join(sim, desk + 1, queues_serving(sim, desk));
    sim->queues->lines[desk].serving = NOBODY;
}

int queues_waiting(const Sim *sim, int desk) {
    return sim->queues->lines[desk].players.count + sim->queues->lines[desk].camps.count;
}

Age queues_longest_wait(const Sim *sim, int desk) {
    const Queue *players = &sim->queues->lines[desk].players;
    return players->count > 0 ? sim->age - sim->queues->tickets[players->first].since : 0;
}

uint64_t queues_hash(const Sim *sim, uint64_t hash) {
    for (int i = 0; i < 2 * DESK_COUNT; i++) {
        const SearchQueue *line = &sim->queues->lines[i / 2];
        const Queue *queue = i % 2 ? &line->camps : &line->players;
        hash = hash_int(hash_int(hash, line->serving), line->calls);
        for (int at = queue->count > 0 ? queue->first : NOBODY; at != NOBODY;
             at = sim->queues->tickets[at].next) {
            hash = hash_int(hash, at);
        }
    }
    return hash;
}
