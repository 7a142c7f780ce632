// Prints the cost of a frame, for ./run browser to compare a browser's with.
#include "tests/bench/bench.h"

#include <stdio.h>

int main(void) {
    printf("%f\n", bench_median_frame());
    return 0;
}
