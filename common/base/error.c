#include "common/base/error.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(Error *error, const char *format, ...) {
    Error fresh = {0}; // an argument may be the old text
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    text_make_plain(fresh.text);
    *error = fresh;
}

void error_prepend(Error *error, const char *format, ...) {
    char place[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    bool may_pass = error->may_pass;
    error_format(error, "%s: %s", place, error->text);
    error->may_pass = may_pass;
}
