// Panels, text and buttons. Each is drawn and declared afresh every frame, and sized in lines of
// text, so the layout follows the window.
#pragma once

#include "client/ui/ui.h"

#define ROW 1.3f // lines, from one row of a list to the next

// The box is that of its contents; the margin goes round it. Clicks on it go no further.
void widget_panel(Ui *ui, Vec2 at, Vec2 size);

void widget_text(Ui *ui, Vec2 at, SDL_Color colour, const char *text);
void widget_text_ending_at(Ui *ui, Vec2 end, SDL_Color colour, const char *text);
void widget_bar(Ui *ui, Vec2 at, Vec2 size, float share, SDL_Color colour);

// A panel of wrapped text, no wider than it need be. Returns the height of the text.
float widget_note(Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text);

// A panel in the middle of the window, with a title. Returns where the rows start.
Vec2 widget_sheet(Ui *ui, float width, int rows, const char *title);

// A column of controls. Each is put at `at`, which then moves down.
typedef struct Column {
    Vec2 at;
    float width;
} Column;

void widget_button(Ui *ui, Column *column, const char *text, Click click, int number);

typedef struct TextField {
    const char *label, *hint; // the second is shown while it is empty
    char *text;
    size_t capacity;
    bool is_secret;
    Click submit;
} TextField;

void widget_field(Ui *ui, Column *column, TextField field);
