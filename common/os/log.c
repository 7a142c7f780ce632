#include "common/os/log.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <time.h>

enum {
    LINE_BYTES = 1024
};

const char *const LOG_LEVEL_NAMES[LOG_ERROR + 1] = {"info", "warning", "error"};

// The text is plain, so only two characters need escaping.
static void write_timed(const Log *log, LogLevel level, const char *text) {
    struct timespec now;
    struct tm parts;
    char time[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    char escaped[2 * LINE_BYTES];
    char *end = escaped;
    for (; *text; *end++ = *text++) {
        if (log->form == LOG_JSON && (*text == '"' || *text == '\\')) {
            *end++ = '\\';
        }
    }
    *end = '\0';
    fprintf(log->stream,
            log->form == LOG_JSON
                ? "{\"time\": \"%s.%03ldZ\", \"level\": \"%s\", \"message\": \"%s\"}\n"
                : "%s.%03ldZ %s: %s\n",
            time, now.tv_nsec / 1000000, LOG_LEVEL_NAMES[level], escaped);
}

void log_line(const Log *log, LogLevel level, const char *format, ...) {
    static const char *const LABELS[] = {"", "warning: ", "error: "};
    if (!log->stream || level < log->least) {
        return;
    }
    char text[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_plain(text);
    if (log->form == LOG_PLAIN) {
        fprintf(log->stream, "%s: %s%s\n", log->program, LABELS[level], text);
    } else {
        write_timed(log, level, text);
    }
}

int log_exit(const Log *log, const Error *error, int status) {
    log_line(log, LOG_ERROR, "%s", error->text);
    return status;
}
