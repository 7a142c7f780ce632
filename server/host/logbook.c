#include "server/host/logbook.h"

#include <stdarg.h>

enum {
    LOG_BURST = 200,
    LOG_LINES_PER_SECOND = 5
};

void logbook_note(Logbook *logbook, Micros now, const char *format, ...) {
    if (!bucket_take(&logbook->lines, RATE_PER_SECOND(LOG_BURST, LOG_LINES_PER_SECOND), now)) {
        return;
    }
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    log_line(&logbook->log, LOG_INFO, "%s", text);
}
