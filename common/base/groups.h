// Disjoint sets of the numbers from 0, as an array of parents. A set goes by its lowest member.
#pragma once

#include "common/base/scalar.h"

static inline void groups_reset(int *parents, int count) {
    for (int i = 0; i < count; i++) {
        parents[i] = i;
    }
}

static inline int groups_find(int *parents, int member) {
    while (parents[member] != member) {
        member = parents[member] = parents[parents[member]];
    }
    return member;
}

static inline void groups_join(int *parents, int a, int b) {
    a = groups_find(parents, a);
    b = groups_find(parents, b);
    parents[int_max(a, b)] = int_min(a, b);
}
