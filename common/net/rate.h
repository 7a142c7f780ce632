// Token buckets: a burst at once, and after that one each interval.
#pragma once

#include "common/net/address.h"
#include "common/os/clock.h"

typedef struct Rate {
    int burst;
    Micros interval;
} Rate;

#define RATE_PER_SECOND(burst, per_second) ((Rate){(burst), SECOND / (per_second)})

// Zeroed is full. Instead of a count it keeps the time at which it will be full again.
typedef struct Bucket {
    Micros full_at;
} Bucket;

static inline bool bucket_has_token(const Bucket *bucket, Rate rate, Micros now) {
    return bucket->full_at - now <= (rate.burst - 1) * rate.interval;
}

static inline bool bucket_take(Bucket *bucket, Rate rate, Micros now) {
    if (!bucket_has_token(bucket, rate, now)) {
        return false;
    }
    bucket->full_at = (bucket->full_at > now ? bucket->full_at : now) + rate.interval;
    return true;
}

// A bucket for each address, in fixed memory. Addresses that collide share one, which errs towards
// refusing.
enum {
    ADDRESS_BUCKET_BITS = 12
};
typedef struct AddressBuckets {
    Bucket buckets[1 << ADDRESS_BUCKET_BITS];
} AddressBuckets;

static inline Bucket *bucket_of_address(AddressBuckets *table, Address address) {
    return &table->buckets[(address_number(address) * 2654435761u) >> (32 - ADDRESS_BUCKET_BITS)];
}
