// sortie-bench: runs the benchmarks, or those named, and prints their rows.
#include "common/os/options.h"
#include "common/os/process.h"
#include "protocol/codec/json_form.h"
#include "tests/bench/bench.h"

#include <string.h>
#include <unistd.h>

struct Table {
    bool json;
};

void table_add(Table *table, const char *what, double measured, double beside, const char *unit) {
    if (table->json) {
        json_write_line(json_pack("{ss sf sf ss sf}", "what", what, "measured", measured, "beside",
                                  beside, "unit", unit, "ratio", measured / beside),
                        stdout);
    } else {
        printf("%-72s %9.3f %9.3f %-4s %7.3fx\n", what, measured, beside, unit, measured / beside);
    }
    fflush(stdout);
}

double bench_memory(void) {
    char line[128] = "0 0";
    FILE *file = fopen("/proc/self/statm", "r");
    const char *resident = fgets(line, sizeof line, file) ? strchr(line, ' ') : "0";
    fclose(file);
    return strtod(resident, NULL) * getpagesize() / (1 << 20);
}

static const struct {
    const char *name;
    void (*run)(Table *table);
} BENCHES[] = {
    {"world", bench_world},   {"maps", bench_maps},
    {"survey", bench_survey}, {"marching", bench_marching},
#ifdef HAS_CLIENT
    {"frame", bench_frame},
#endif
};

int main(int argc, char **argv) {
    Table table = {0};
    const Option options[] = {
        {"json", NULL, "print each row as a JSON object", .flag = &table.json}};
    const Command command = {"sortie-bench",
                             "[NAME] [--json]",
                             "Runs every benchmark, or one: world, maps, survey or marching.",
                             "sortie-bench world",
                             options,
                             COUNT_OF(options),
                             1};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    process_return_freed_memory(); // as the server does
    int ran = 0;
    for (int i = 0; i < COUNT_OF(BENCHES); i++) {
        if (!operands.at[0] || strcmp(operands.at[0], BENCHES[i].name) == 0) {
            BENCHES[i].run(&table);
            ran++;
        }
    }
    return ran > 0 ? 0 : options_refuse(&command, "there is no benchmark '%s'", operands.at[0]);
}
