#include "client/ui/state/notices.h"

#include "common/base/text.h"

#include <string.h>

#define NOTICE_TIME (5 * SECOND)
#define READING_TIME (45 * MILLISECOND) // for each byte

void notices_add(Notices *notices, SDL_Color colour, const char *text, Micros now) {
    if (strcmp(text, notices->lines[0].text) != 0) {
        memmove(&notices->lines[1], &notices->lines[0], (MAX_NOTICES - 1) * sizeof(Notice));
    }
    notices->lines[0] = (Notice){
        .colour = colour, .expires = now + NOTICE_TIME + READING_TIME * (Micros)strlen(text)};
    TEXT_COPY(notices->lines[0].text, text);
}

void notices_clear(Notices *notices) {
    memset(notices, 0, sizeof *notices);
}
