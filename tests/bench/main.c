// sortie-bench: runs the benchmarks, or those named, and prints their rows.
#include "common/os/disk.h"
#include "common/os/log.h"
#include "common/os/options.h"
#include "common/os/path.h"
#include "common/os/process.h"
#include "tests/bench/bench.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Bench {
    const char *name;
    void (*run)(Table *table);
    bool only_if_named;
} Bench;

static const Bench BENCHES[] = {
    {"world", bench_world},
    {"maps", bench_maps},
    {"survey", bench_survey},
#ifdef HAS_CLIENT
    {"frame", bench_frame},
#endif
    {"marching", bench_marching},
    {"rays", bench_rays},
    {"paths", bench_paths},
    {"lockstep", bench_lockstep},
    {"fight", bench_fight},
    {"batch", bench_batch},
    {"snapshots", bench_snapshots},
    {"thousand", bench_thousand},
    {"empty", bench_empty},
    {"crowds", bench_crowds},
    {"ages", bench_ages},
    {"threads", bench_threads},
    {"full", bench_full},
    {"operations", bench_operations},
    {"quiet", bench_quiet},
    {"ground", bench_ground},
    {"idle", bench_idle},
    {"saving", bench_saving},
    {"browsers", bench_browsers},
    {"churn", bench_churn, true},
    {"missions", bench_missions, true},
};

static const Bench *find(const char *name) {
    for (const Bench *bench = BENCHES; bench < BENCHES + COUNT_OF(BENCHES); bench++) {
        if (strcmp(name, bench->name) == 0) {
            return bench;
        }
    }
    return NULL;
}

// In a process of its own, so that its memory is not what earlier ones have left in the heap.
static bool meets_its_targets(const Bench *bench, Table *table) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        bench->run(table);
        exit(table->missed > 0 ? EXIT_FAILED : EXIT_OK);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv) {
    Table table = {0};
    const Option options[] = {
        {"json", NULL, "print each row as a JSON object", .flag = &table.json},
        {"against", "COMMIT", "take turns with that commit, once ./run bench has built it",
         .text = &table.commit}};
    const Command command = {
        "sortie-bench",
        "[NAME...] [--json] [--against COMMIT]",
        "Runs the benchmarks, and exits with 1 if one misses its target. They are world, maps,\n"
        "survey, frame, marching, rays, paths, lockstep, fight, batch, snapshots, thousand,\n"
        "empty, crowds, ages, threads, full, operations, quiet, ground, idle, saving and "
        "browsers;\n"
        "and, only if they are named, missions, and churn, which takes twenty minutes.",
        "sortie-bench rays paths",
        options,
        COUNT_OF(options),
        MAX_OPERANDS};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    for (int i = 0; i < operands.count; i++) {
        if (!find(operands.at[i])) {
            return options_refuse(&command, "there is no benchmark '%s'", operands.at[i]);
        }
    }
    Path against;
    if (table.commit) {
        char relative[96];
        snprintf(relative, sizeof relative, "../against/%.40s/build/bin", table.commit);
        if (!path_beside_program(&against, relative, &(Error){0}) ||
            access(against.text, X_OK) != 0) {
            return options_refuse(&command, "%s has not been built; use ./run bench", table.commit);
        }
        table.against = against.text;
    }
    pages_return_when_freed(); // as the server does
    table_print_head(&table);
    bool ok = true;
    for (int i = 0; i < (operands.count > 0 ? operands.count : COUNT_OF(BENCHES)); i++) {
        if (operands.count > 0 || !BENCHES[i].only_if_named) {
            ok &=
                meets_its_targets(operands.count > 0 ? find(operands.at[i]) : &BENCHES[i], &table);
        }
    }
    return ok ? EXIT_OK : EXIT_FAILED;
}
