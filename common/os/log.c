#include "common/os/log.h"

#include "common/base/text.h"

#include <stdarg.h>

void log_line(const Log *log, LogLevel level, const char *format, ...) {
    static const char *const LABELS[] = {"", "warning: ", "error: "};
    if (!log->stream) {
        return;
    }
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_plain(text);
    fprintf(log->stream, "%s: %s%s\n", log->program, LABELS[level], text);
}

int log_exit(const Log *log, const Error *error, int status) {
    log_line(log, LOG_ERROR, "%s", error->text);
    return status;
}
