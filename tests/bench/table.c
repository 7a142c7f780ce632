#include <string.h>

#include "protocol/codec/json_form.h"
#include "tests/bench/bench.h"

#define TARGETS_COMMIT "3563e49"

typedef struct Row {
    const char *what, *unit;
    double measured, beside; // the second is zero for a limit
    double target;           // a ratio or a limit; negative for none
    bool is_met;
} Row;

typedef struct Column {
    char text[24];
} Column;

static Column ratio_text(const char *prefix, double ratio) {
    Column column;
    snprintf(column.text, sizeof column.text, ratio < 0.5 ? "%s1/%.3g" : "%s%.3gx", prefix,
             ratio < 0.5 ? 1 / ratio : ratio);
    return column;
}

static void print_text(const Row *row) {
    Column beside = {""};
    Column ratio = {""};
    Column target = {""};
    if (row->beside != 0) {
        snprintf(beside.text, sizeof beside.text, "%.5g", row->beside);
        ratio = ratio_text("", row->measured / row->beside);
        target = row->target < 0 ? target : ratio_text("<= ", row->target);
    } else {
        snprintf(target.text, sizeof target.text, "<= %g", row->target);
    }
    printf("%-82s %9.4g %9s %-4s %7s %9s%s\n", row->what, row->measured, beside.text, row->unit,
           ratio.text, target.text, row->is_met ? "" : "  MISSED");
}

static json_t *number_if(bool is_there, double number) {
    return is_there ? json_real(number) : json_null();
}

static void add(Table *table, Row row) {
    table->missed += !row.is_met;
    if (table->json) {
        json_write_line(json_pack("{ss sf so ss so so sb}", "what", row.what, "measured",
                                  row.measured, "beside", number_if(row.beside != 0, row.beside),
                                  "unit", row.unit, "ratio",
                                  number_if(row.beside != 0, row.measured / row.beside), "target",
                                  number_if(row.target >= 0, row.target), "met", row.is_met),
                        stdout);
    } else {
        print_text(&row);
    }
    fflush(stdout);
}

void table_print_head(const Table *table) {
    if (!table->json) {
        printf("%-82s %9s %9s %-4s %7s %9s\n", "", "measured", "beside", "", "ratio", "target");
    }
}

void table_add(Table *table, const char *what, double measured, double beside, const char *unit) {
    add(table, (Row){what, unit, measured, beside, -1, true});
}

void table_add_target(Table *table, const char *what, double measured, double beside,
                      const char *unit, double ratio) {
    add(table, (Row){what, unit, measured, beside, ratio, measured <= ratio * beside});
}

void table_add_limit(Table *table, const char *what, double measured, double limit,
                     const char *unit) {
    add(table, (Row){what, unit, measured, 0, limit, measured <= limit});
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double table_quantile(double *values, int count, double share) {
    qsort(values, (size_t)count, sizeof *values, by_value);
    return values[(int)ceil(share * (count - 1))];
}

static double ratio_of(const Turn *turn) {
    return turn->measured / turn->beside;
}

static int by_ratio(const void *a, const void *b) {
    return by_value(&(double){ratio_of(a)}, &(double){ratio_of(b)});
}

void table_add_turns(Table *table, const char *what, Turn *turns, int count, const char *unit,
                     double ratio) {
    qsort(turns, (size_t)count, sizeof *turns, by_ratio);
    char name[160];
    snprintf(name, sizeof name, "%s (%.2f to %.2f)", what, ratio_of(&turns[count / 10]),
             ratio_of(&turns[count - 1 - count / 10]));
    const Turn *median = &turns[count / 2];
    add(table, (Row){name, unit, median->measured, median->beside, ratio,
                     ratio < 0 || ratio_of(median) <= ratio});
}

void table_add_against(Table *table, const char *what, Turn *turns, int count, const char *unit,
                       double ratio) {
    if (table->against) {
        char name[96];
        snprintf(name, sizeof name, "%s, beside %s", what, table->commit);
        bool has_target = strncmp(table->commit, TARGETS_COMMIT, strlen(TARGETS_COMMIT)) == 0;
        table_add_turns(table, name, turns, count, unit, has_target ? ratio : NO_TARGET);
    }
}
