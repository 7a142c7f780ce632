#include "common/os/log.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <time.h>

enum {
    LINE_BYTES = 1024,
    DRESSED_BYTES = 2 * LINE_BYTES + 128, // escaped, with a time and a level
    MOST_KEPT_BYTES = 1 << 20,
};

const char *const LOG_LEVEL_NAMES[LOG_ERROR + 1] = {"info", "warning", "error"};

// The text is plain, so only two characters need escaping.
static void dress_with_time(const Log *log, LogLevel level, const char *text, char *line) {
    struct timespec now;
    struct tm parts;
    char time[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    char escaped[2 * LINE_BYTES];
    char *end = escaped;
    for (; *text; *end++ = *text++) {
        if (log->form == LOG_JSON && (*text == '"' || *text == '\\')) {
            *end++ = '\\';
        }
    }
    *end = '\0';
    snprintf(line, DRESSED_BYTES,
             log->form == LOG_JSON
                 ? "{\"time\": \"%s.%03ldZ\", \"level\": \"%s\", \"message\": \"%s\"}\n"
                 : "%s.%03ldZ %s: %s\n",
             time, now.tv_nsec / 1000000, LOG_LEVEL_NAMES[level], escaped);
}

static void write_line(const Log *log, LogLevel level, const char *text) {
    static const char *const LABELS[] = {"", "warning: ", "error: "};
    char line[DRESSED_BYTES];
    if (log->kept) {
        int size = snprintf(line, sizeof line, "%s%s\n", LABELS[level], text);
        buffer_append(log->kept, line, log->kept->size < MOST_KEPT_BYTES ? (size_t)size : 0);
        return;
    }
    if (log->form == LOG_PLAIN) {
        snprintf(line, sizeof line, "%s: %s%s\n", log->program, LABELS[level], text);
    } else {
        dress_with_time(log, level, text, line);
    }
    if (log->spool) {
        spool_add(log->spool, text_bytes(line), &(Error){0});
    } else {
        fputs(line, log->stream);
    }
}

static void own_up_to_dropped_lines(const Log *log) {
    int dropped = log->spool ? spool_take_dropped(log->spool) : 0;
    if (dropped > 0) {
        char text[96];
        snprintf(text, sizeof text, "%d lines were dropped, because the log was not being read",
                 dropped);
        write_line(log, LOG_WARNING, text);
    }
}

void log_line(const Log *log, LogLevel level, const char *format, ...) {
    if (!(log->stream || log->kept) || level < log->least) {
        return;
    }
    char text[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_plain(text);
    own_up_to_dropped_lines(log);
    write_line(log, level, text);
}

int log_exit(const Log *log, const Error *error, int status) {
    log_line(log, LOG_ERROR, "%s", error->text);
    return error->may_pass ? EXIT_FAILED : status;
}
