// Words that are shown for as long as they take to read: lines of chat and news, and the banner
// at the top for an announcement or a map's title.
#pragma once

#include "client/ui/gui/widgets.h"

enum {
    MAX_NOTICES = 5
};

typedef struct Notice {
    char text[MAX_PROSE_BYTES + 1];
    SDL_Color colour;
    Micros expires;
} Notice;

typedef struct Notices {
    Notice lines[MAX_NOTICES]; // the newest first
} Notices;

// Zeroed is none.
typedef struct Banner {
    char text[MAX_PROSE_BYTES + 1];
    Micros shown, expires;
    char title[MAX_LABEL_BYTES + 1]; // of the last map
} Banner;

// It takes the place of the last, and stays for as long as it takes to read.
void banner_show(Banner *banner, const char *text, Micros now);
// Shows it if it is not the last map's, and nothing else is being shown.
void banner_note_title(Banner *banner, const char *title, Micros now);

void ui_notify(Ui *ui, SDL_Color colour, const char *text);

// The same, with words from the catalogue. Either of their values may be NULL.
void ui_tell(Ui *ui, SDL_Color colour, const char *key, const char *first, const char *second);

// As many of the newest as fit above `floor`, the oldest first.
void draw_notices(const Ui *ui, Column place, float floor);

void draw_banner(const Ui *ui, float left, float right, float top);

// One that has not been read yet goes among the notices.
void announce(Ui *ui, const char *text);
