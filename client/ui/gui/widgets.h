// Panels, text and buttons. Each is drawn and declared afresh every frame, and sized in lines of
// text, so the layout follows the window.
#pragma once

#include "client/ui/gui/hotspots.h"
#include "client/ui/ui.h"

#define ROW 1.3f // lines, from one row of a list to the next

// The box is that of its contents; the margin goes round it. Clicks on it go no further.
void widget_panel(const Ui *ui, Vec2 at, Vec2 size);

// The same, but nothing shows through it.
void widget_card(const Ui *ui, Vec2 at, Vec2 size);

void widget_text(const Ui *ui, Vec2 at, SDL_Color colour, const char *text);
void widget_text_ending_at(const Ui *ui, Vec2 end, SDL_Color colour, const char *text);

// One line within `width`: in smaller letters if it must be, and failing that cut short.
void widget_label(const Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text);
void widget_centred_label(const Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text);

// A label on the left, and on the right a value, which has up to half of the width.
void widget_pair(const Ui *ui, Vec2 at, float width, const char *label, SDL_Color colour,
                 const char *value);

void widget_bar(const Ui *ui, Vec2 at, Vec2 size, float share, SDL_Color colour);

// A panel of wrapped text, no wider than it need be. Returns the height of the text.
float widget_note(const Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text);

// The same in the middle of the window's width, with its top at `y`.
void widget_centred_note(const Ui *ui, float y, SDL_Color colour, const char *text);

// A column of controls. Each is put at `at`, which then moves down.
typedef struct Column {
    Vec2 at;
    float width;
    bool is_tight; // each is a row of a list, and not a full button
} Column;

#define CONTROL_PITCH 2.3f // in lines
#define TIGHT_PITCH 1.15f

// A card in the middle of the window, with a title. The size is that of what goes under the title,
// in lines, and it is narrower if the window is.
Column widget_sheet(const Ui *ui, float width, float height, const char *title);

// Returns whether it has the focus.
bool widget_button(const Ui *ui, Column *column, const char *text, Click click, int number);

// A button of two lines, which the caller writes: it returns the room that there is for them.
Column widget_tall_button(const Ui *ui, Column *column, Click click, int number);

// A button with a value on its right. If the hotspot `turns`, arrows turn it either way.
void widget_setting(const Ui *ui, Column *column, const char *label, const char *value,
                    Hotspot hotspot);

typedef struct TextField {
    const char *label, *hint; // the second is shown while it is empty
    char *text;
    size_t capacity;
    bool is_secret;
    Click submit;
} TextField;

void widget_field(const Ui *ui, Column *column, TextField field);

// What has been typed, with a caret if it `is_live`. Of a text that is too long, it shows the end.
void widget_typed_text(const Ui *ui, Vec2 at, float width, const Hotspot *field, bool is_live);

// An arrow or the D-pad: it turns the setting that has the focus, or moves the focus.
void ui_nudge(Ui *ui, const Hotspot *focused, Vec2 way);

// The two things that are done to any field. What does not fit is left off.
void field_type(const Hotspot *field, const char *text);

void field_erase(const Hotspot *field);

// In the middle of the window if there is room there, and otherwise as near to it as can be.
float place_between(const Ui *ui, float width, float left, float right);

void ui_click(Ui *ui, const Hotspot *clicked);
