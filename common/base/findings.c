#include "common/base/findings.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

void findings_add(Findings *findings, const char *format, ...) {
    if (findings && findings->total++ < MAX_FINDINGS_KEPT) {
        Error *line = APPEND(findings->lines, findings->count);
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line->text, sizeof line->text, format, arguments);
        va_end(arguments);
        text_make_plain(line->text);
    }
}

void findings_free(Findings *findings) {
    free(findings->lines);
    *findings = (Findings){0};
}
