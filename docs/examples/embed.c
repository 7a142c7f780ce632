// Runs a scenario to its end, and prints its hash. It is both C and C++:
//
//   cc embed.c $(pkg-config --cflags --libs sortie) -o embed && ./embed SCENARIO.json
#include <inttypes.h>
#include <sortie.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: %s SCENARIO.json\n", argv[0]);
        return 2;
    }
    sortie_error error;
    sortie_run *run = sortie_open(argv[1], &error);
    if (!run) {
        fprintf(stderr, "%s\n", error.text);
        return 2;
    }
    while (sortie_step(run, 30) > 0) {
        fputs(sortie_log(run), stderr);
    }
    printf("%016" PRIx64 "\n", sortie_hash(run));
    sortie_close(run);
    return 0;
}
