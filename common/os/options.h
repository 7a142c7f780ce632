// A command line, declared as a table that drives its parsing, its checks and its --help.
#pragma once

#include "common/base/error.h"

// Exactly one of the four destinations is set. Whatever it holds beforehand is the default.
typedef struct Option {
    const char *name;     // without the dashes
    const char *argument; // its name in the help; NULL for a flag
    const char *help;
    bool *flag;
    int *integer;
    double *number;
    const char **text;
    double min, max; // for integers and numbers
    int *repeats;    // counts a text that may be given up to `max` times, into an array
} Option;

enum {
    MAX_OPTIONS = 48,
    MAX_OPERANDS = 128
};

typedef struct Command {
    const char *program;
    const char *usage;   // what follows the program's name
    const char *about;   // a few lines, without a final newline
    const char *example; // a whole command line
    const Option *options;
    int option_count;
    int max_operands;
} Command;

// The arguments that are not options, in order; NULL past the last.
typedef struct Operands {
    const char *at[MAX_OPERANDS + 1];
    int count;
    bool given[MAX_OPTIONS]; // by place in the command's options
} Operands;

// False means that the program is done and should return `status`: it has printed its help, its
// version, or a line that says what was wrong.
bool options_parse(const Command *command, int argc, char **argv, Operands *operands, int *status);

// Says what was wrong with the command line and returns the status to exit with.
int options_refuse(const Command *command, const char *format, ...) PRINTF_LIKE(2);

// For an option that takes a number, which the error calls `label`.
bool options_check_number(const Option *option, const char *label, const char *value,
                          double *number, Error *error);
void options_put_number(const Option *option, double number);

// Reads a whole string as a number from `min` to `max`.
bool options_read_number(const char *text, double min, double max, double *number);
