#include "common/net/faults.h"

#include <string.h>

Micros faults_delay(const Faults *faults, Rng *rng) {
    return faults->delay + (Micros)(rng_next(rng) % (uint64_t)(faults->jitter + 1));
}

Parcel *delay_line_put(DelayLine *line, Micros due, Bytes bytes) {
    Parcel *parcel = alloc_zeroed(1, sizeof *parcel + bytes.size);
    parcel->due = due;
    parcel->size = bytes.size;
    if (bytes.size > 0) {
        memcpy(parcel->bytes, bytes.data, bytes.size);
    }
    Parcel **place = line->last && line->last->due <= due ? &line->last->next : &line->first;
    while (*place && (*place)->due <= due) {
        place = &(*place)->next;
    }
    parcel->next = *place;
    *place = parcel;
    line->last = parcel->next ? line->last : parcel;
    line->count++;
    return parcel;
}

Parcel *delay_line_take(DelayLine *line, Micros now) {
    Parcel *parcel = line->first;
    if (!parcel || parcel->due > now) {
        return NULL;
    }
    line->first = parcel->next;
    line->last = line->first ? line->last : NULL;
    line->count--;
    return parcel;
}

void delay_line_clear(DelayLine *line) {
    for (Parcel *parcel; (parcel = delay_line_take(line, INT64_MAX));) {
        free(parcel);
    }
}
