#include "common/os/options.h"

#include "common/os/log.h"

#include <assert.h>
#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// What getopt_long returns: an operand, or one of ours, kept clear of the short options' letters.
enum {
    CODE_OPERAND = 1,
    CODE_HELP = 256,
    CODE_VERSION,
    CODE_FIRST_OPTION
};

static void print_option(const char *name, const char *argument, const char *help) {
    char left[64];
    snprintf(left, sizeof left, "--%s %s", name, argument ? argument : "");
    printf("  %-28s %s\n", left, help);
}

static void print_help(const Command *command) {
    printf("Usage: %s %s\n\n%s\n\nOptions:\n", command->program, command->usage, command->about);
    for (int i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        print_option(option->name, option->argument, option->help);
    }
    print_option("help", NULL, "show this text");
    print_option("version", NULL, "show the version");
    printf("\nExample:\n  %s\n", command->example);
}

int options_refuse(const Command *command, const char *format, ...) {
    Error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.text, sizeof error.text, format, arguments);
    va_end(arguments);
    Log log = log_to_stderr(command->program);
    log_line(&log, LOG_ERROR, "%s (see --help)", error.text);
    return EXIT_BAD_INPUT;
}

bool options_read_number(const char *text, double min, double max, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && *number >= min && *number <= max;
}

bool options_check_number(const Option *option, const char *label, const char *value,
                          double *number, Error *error) {
    return (options_read_number(value, option->min, option->max, number) &&
            (!option->integer || *number == floor(*number))) ||
           FAIL(error, "%s takes a %snumber from %.10g to %.10g, not '%s'", label,
                option->integer ? "whole " : "", option->min, option->max, value);
}

void options_put_number(const Option *option, double number) {
    if (option->integer) {
        *option->integer = (int)number;
    } else {
        *option->number = number;
    }
}

static bool store(const Option *option, const char *value, Error *error) {
    char label[64];
    snprintf(label, sizeof label, "--%s", option->name);
    double number;
    if (option->flag) {
        *option->flag = true;
    } else if (option->repeats) {
        if (*option->repeats == (int)option->max) {
            return FAIL(error, "%s may be given at most %d times", label, *option->repeats);
        }
        option->text[(*option->repeats)++] = value;
    } else if (option->text) {
        *option->text = value;
    } else if (options_check_number(option, label, value, &number, error)) {
        options_put_number(option, number);
    } else {
        return false;
    }
    return true;
}

static bool add_operand(const Command *command, Operands *operands, const char *text,
                        Error *error) {
    if (operands->count == command->max_operands) {
        return FAIL(error, "unexpected argument '%s'", text);
    }
    operands->at[operands->count++] = text;
    return true;
}

static bool take(const Command *command, int code, char **argv, Operands *operands, Error *error) {
    if (code == CODE_OPERAND) {
        return add_operand(command, operands, optarg, error);
    }
    if (code >= CODE_FIRST_OPTION) {
        operands->given[code - CODE_FIRST_OPTION] = true;
        return store(&command->options[code - CODE_FIRST_OPTION], optarg, error);
    }
    if (code == ':') {
        return FAIL(error, "%s needs a value", argv[optind - 1]);
    }
    if (optopt > 0 && optopt < CODE_HELP) {
        return FAIL(error, "unknown option '-%c'", optopt);
    }
    return FAIL(error, optopt ? "%s takes no value" : "unknown option '%s'", argv[optind - 1]);
}

static void list_for_getopt(const Command *command, struct option *list) {
    assert(command->option_count <= MAX_OPTIONS && command->max_operands <= MAX_OPERANDS);
    list[0] = (struct option){"help", no_argument, NULL, CODE_HELP};
    list[1] = (struct option){"version", no_argument, NULL, CODE_VERSION};
    for (int i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        list[i + 2] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                      NULL, CODE_FIRST_OPTION + i};
    }
}

bool options_parse(const Command *command, int argc, char **argv, Operands *operands, int *status) {
    struct option list[MAX_OPTIONS + 3] = {0};
    list_for_getopt(command, list);
    *operands = (Operands){0};
    *status = EXIT_OK;
    optind = 0;
    Error error;
    bool ok = true;
    for (int code; ok && (code = getopt_long(argc, argv, "-:h", list, NULL)) != -1;) {
        if (code == CODE_HELP || code == 'h') {
            print_help(command);
            return false;
        }
        if (code == CODE_VERSION) {
            printf("%s %s\n", command->program, SORTIE_VERSION);
            return false;
        }
        ok = take(command, code, argv, operands, &error);
    }
    for (int i = optind; ok && i < argc; i++) { // those after "--"
        ok = add_operand(command, operands, argv[i], &error);
    }
    *status = ok ? EXIT_OK : options_refuse(command, "%s", error.text);
    return ok;
}
